"""Format 1 kept how blows and conflicts ended as sentences. Each must come back as the fact that it told."""

import pytest

from rules.chronica.conflict.events import Landed, Result
from rules.chronica.conflict.exchange import Exchange
from rules.chronica.conflict.legs import Leg
from rules.chronica.conflict.state import Conflict
from rules.core.events import Told
from rules.saving.upgrades.chain import Upgrade

UPGRADE = Upgrade("chronica", 1)
PROMPT = {"id": 9, "channel": 1, "since": 0, "scene": 2}


def upgraded(kind, **fields):
    body = {**PROMPT, **fields}
    UPGRADE.record(kind.tag, body)
    return kind.model_validate(body)


@pytest.mark.parametrize(
    ("purpose", "said", "result"),
    [
        ("attack", "hit for 2", Result(kind="hit")),
        ("attack", "stopped", Result(kind="stopped")),
        ("attack", "already out", Result(kind="already-out")),
        ("attack", "out after a failed Rush", Result(kind="out-by-rush")),
        ("attack", "cancelled, as the conflict ended", Result(kind="conflict-ended")),
        ("negate", "cancelled, as the scene ended", Result(kind="scene-ended")),
        ("negate", "cancelled, as Guard 2 is gone", Result(kind="character-gone", name="Guard 2")),
        ("maneuver", "failed", Result(kind="failed")),
        ("maneuver", "cancelled d4 d10 (free: Wat (2))", Result(kind="condition", name="cancelled d4", die=10)),
        ("negate", "Loose ends ends", Result(kind="negated", name="Loose ends")),
        ("curse", "cursed with Withered d12", Result(kind="cursed", name="Withered", die=12)),
    ],
)
def test_how_a_blow_ended(purpose, said, result):
    blow = {"target": 3, "target_name": "Odo", "defender": 3}
    blows = [{**blow, "stage": "done", "result": said}, {**blow, "stage": "defend", "result": ""}]
    assert [one.result for one in upgraded(Exchange, purpose=purpose, arena=None, blows=blows).blows] == [result, None]
    event = {"attacker": "Wat", "target": "Odo", "purpose": purpose, "hits": 2, "result": said}
    UPGRADE.event("Landed", event)
    assert Landed.model_validate(event).result == result


@pytest.mark.parametrize(
    ("said", "winner", "facts"),
    [
        ("The combat goes to Wat and Odo: a: b", 1, ("won", 1, ("Wat and Odo",), "")),
        ("A compromise: half the toll", None, ("compromise", None, (), "half the toll")),
        ("Nobody is left standing. The GM rules on the stakes.", None, ("nobody-standing", None, (), "")),
        ("The combat is over", None, ("stopped", None, (), "")),
    ],
)
def test_how_a_conflict_ended(said, winner, facts):
    ended = upgraded(Conflict, arena="combat", stakes="a: b", result=said, winner=winner).result
    assert (ended.how, ended.winner, ended.winners, ended.compromise) == facts
    assert (ended.arena, ended.stakes) == ("combat", "a: b")


def test_a_conflict_left_open_stays_open():
    assert upgraded(Conflict, arena="chase", result="", winner=None).result is None


def test_a_cards_notes_become_remarks():
    leg = upgraded(Leg, round=1, terrains=[{"name": "Road", "die": 6, "skill": "Dash"}], notes=["Wat is caught."])
    assert leg.notes == (Told(text="Wat is caught."),)


@pytest.mark.parametrize("note", [{"text": "no tag"}, {"tag": "SceneStarted", "name": "The inn"}, "a sentence"])
def test_a_note_of_no_known_kind_is_invalid(note):
    with pytest.raises(ValueError, match="notes"):
        Leg.model_validate({**PROMPT, "round": 1, "terrains": [], "notes": [note]})


def test_injuries_that_nobody_had_worded_are_marked():
    kinds = {"Unnamed injury 2": "injury", "Hurt pony": "injury", "Cut arm": "injury", "Hurt pride": "aspect"}
    body = {"name": "Wat", "aspects": [{"name": name, "die": 8, "kind": kind} for name, kind in kinds.items()]}
    UPGRADE.record("Character", body)
    assert [aspect.get("unnamed", False) for aspect in body["aspects"]] == [True, True, False, False]


def test_whoever_counted_as_a_witch_stays_branded():
    body = {"name": "Wat", "aspects": [{"name": name, "die": 8} for name in ("Witch's son", "In debt")]}
    UPGRADE.record("Character", body)
    assert [aspect.get("brand", False) for aspect in body["aspects"]] == [True, False]
