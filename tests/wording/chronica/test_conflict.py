"""What a conflict's events and refusals say."""

import pytest

from rules.campaigns import roster
from rules.chronica.adventuring import gear
from rules.chronica.conflict import actions, chase, staging
from rules.chronica.conflict.answers import Defence
from rules.chronica.conflict.attacks import read_range
from rules.chronica.conflict.events import ConflictEnded, Result
from rules.chronica.conflict.maneuvers import AUTOMATIC, Maneuver
from rules.chronica.rolling.pool_builder import RollRequest
from rules.chronica.wording.conflict import ending, outcome
from rules.core.errors import Refusal
from tests.rules.chronica.conflict.field import Field, with_cast


@pytest.fixture
def cast(dice):
    return with_cast(Field(dice))


@pytest.fixture
def combat(cast):
    cast.start("combat", stakes="the ford")
    return cast


def says(words):
    return pytest.raises(Refusal, match=words)


def waits(field):
    return [wait.to for wait in field.exchange.waits]


@pytest.mark.parametrize(
    ("result", "words"),
    [
        (Result(kind="hit"), "hit for 2"),
        (Result(kind="stopped"), "stopped"),
        (Result(kind="failed"), "failed"),
        (Result(kind="already-out"), "already out"),
        (Result(kind="out-by-rush"), "out after a failed Rush"),
        (Result(kind="condition", name="Shaken", die=8), "Shaken d8 (free: Hawise)"),
        (Result(kind="negated", name="Hidden"), "Hidden ends"),
        (Result(kind="cursed", name="Withered", die=10), "cursed with Withered d10"),
        (Result(kind="conflict-ended"), "cancelled, as the conflict ended"),
        (Result(kind="scene-ended"), "cancelled, as the scene ended"),
        (Result(kind="character-gone", name="Odo"), "cancelled, as Odo is gone"),
    ],
)
def test_how_a_blow_ended(result, words):
    assert outcome(result, 2, "Hawise") == words


def test_a_conflict_from_its_start_to_each_of_its_ends(cast):
    assert str(cast.start("combat", stakes="the ford")) == "A combat begins: the ford"
    cast.foe("Pike")
    assert str(cast.gm.does(staging.join, "Pike")) == "Pike joins the combat: Side 2"
    assert "Round 2 begins." in str(cast.gm.does(actions.pass_turn, "Hawise; Wat; Odo; Pike"))
    assert str(cast.hawise.does(actions.concede)) == "Hawise concedes"
    for terms, words in [
        ({"compromise": "half the toll"}, "A compromise: half the toll"),
        ({"winner": "Odo"}, "The combat goes to Odo and Pike: the ford"),
        ({}, "The combat is over"),
    ]:
        assert str(cast.gm.does(staging.end, **terms)) == words
        cast.gm.undoes()


def test_a_subterfuges_sides_stages_and_fates(cast):
    cast.foe("Guard", count=2, kind="simple")
    cast.start("subterfuge", against="Guards", stages=2)
    assert [cast.conflict.side_name(side) for side in (0, 1)] == ["Thieves", "Guards"]
    assert str(cast.gm.does(actions.concede, "Guards")) == "Guard 1, 2 concede"
    assert "Stage 2 of 2: Odo" in str(cast.gm.does(staging.next_stage))
    cast.set("Wat", vigor_left=1)
    cast.attack("Odo", "Wat", 4)
    assert "Wat is discovered." in str(cast.stand(1))
    cast.set("Odo", vigor_left=1)
    assert "Odo is led astray.\n" in str(cast.attack("Hawise", "Odo", 4, 1))


def test_initiative_and_long_moves(combat):
    combat.initiative("Hawise", 5, 2, invoke="Loyal")
    assert "Order: Wat 7; Hawise 5, 2" in str(combat.initiative("Wat", 7))
    with says("Wat and Hawise must act before Odo"):
        combat.attack("Odo", "Wat")
    assert "Wat may act on arrival for 1 Ardor. With miniatures: 11 yards." in str(combat.long_move("Wat", 6))
    assert "Hawise arrives next round" in str(combat.long_move("Hawise", 3))


def test_what_an_exchange_waits_for(combat):
    assert str(combat.attack("Odo", "Hawise", 4, 4)).startswith("Odo attacks Hawise\n")
    assert waits(combat) == ["defend"]
    with says("Hawise has yet to defend"):
        combat.attack("Hawise", "Odo")
    defence = Defence(combat.exchange.id, combat.asked.revision, reacting=False)
    assert defence.preview(combat.hawise.view, RollRequest()).against == "5, to stop it"
    combat.stand(1, 1)
    assert waits(combat) == ["choose an injury"]
    assert "Odo's attack on Hawise: hit for 2" in str(combat.lose(1))
    assert combat.sheet("Hawise").aspects[-1].name == "Unnamed injury"
    told = combat.maneuver("Odo", "Prone", 2, skill="Brawl", target="Hawise", extra=True)
    assert str(told).startswith("Odo maneuvers: Prone, on Hawise\n")
    assert waits(combat) == ["oppose"]
    combat.maneuver("Wat", "Ready", 5, 4, skill="Will", invoke="Quick", target="Wat; Hawise")
    assert waits(combat) == ["split the dice"]


def test_an_action_with_no_roll_says_that_it_was_one(cast):
    cast.start("combat", drawn=False)
    assert "takes an action" in str(cast.hawise.does(gear.ready, "sword; kite shield"))
    cast.maneuver("Odo", "Braced", 4, skill="Will")
    told = cast.gm.does(Maneuver("Dust", "Wat", "Odo", AUTOMATIC, extra=True).without_a_roll)
    assert "Odo puts Dust d6 on Wat, and holds its free invocation" in str(told)
    assert "The free invocation of Braced lapses" in str(told)


def test_refusals_say_what_would_do_instead(combat):
    with says("attacks with Strike, Brawl or Aim"):
        combat.attack("Hawise", "Odo", skill="Command")
    with says("from 1 to 1,000"):
        read_range("1001")
    combat.attack("Odo", "Wat", 3, 1)
    with says("Dash is no reaction to this attack. Use Parry or Reflex"):
        combat.react("Dash")
    with says("Parrying Strike takes a weapon or a shield in hand"):
        combat.react("Parry", tool="none")
    combat.gm.undoes()
    combat.attack("Odo", "Wat", 3, 1, skill="Aim")
    with says("Parrying Aim takes a shield in hand"):
        combat.react("Parry")


def test_refusals_give_the_figures(combat):
    combat.set("Hawise", ardor=1)
    combat.attack("Odo", "Hawise", 3, 1)
    combat.add("helm")
    with says("has 1 Ardor.* costs 2"):
        combat.react("Reflex", invoke="Loyal")
    combat.stand(8, 1, 1)
    combat.attack("Hawise", "Odo", 1, 6, skill="Brawl")
    with says("has 0 Ardor, and an extra action costs 1"):
        combat.attack("Hawise", "Odo", extra=True)
    combat.passes("Wat")
    assert "for round 1, and this is round 2" in str(combat.wat.refusal(actions.pass_turn, "", combat.conflict.id, 1))


def test_a_chase(cast):
    cast.foe("Guard", count=2, kind="simple")
    cast.start("chase")
    cast.set("Hawise", vigor_left=1)
    with says("from 1 to 5"):
        cast.terrain("a d4;" * 6)
    assert str(cast.terrain("Cliff Climb d10; Road d6")) == "Terrain ahead: Cliff: Climb d10; Road: Dash d6"
    assert str(cast.wat.does(chase.pick, cast.leg.id, 1)) == "The thieves make for Road"
    assert "already picked Road" in str(cast.wat.refusal(chase.pick, cast.leg.id, 0))
    with says("crossed with Dash or Ride, not Swim"):
        cast.run("Wat", skill="Swim")
    cast.run("Wat")
    told = str(cast.run("Hawise", 1, 8, 4, 4, 2, 3))
    assert "All 1s: Hawise takes a d8 injury" in told
    assert "Hawise is caught." in told and "Guard 2 is left behind." in told
    assert "Round 1 of that chase is over" in str(cast.gm.refusal(chase.resolve, cast.leg.id))
    assert "Guard 1 leaves the chase to hold Hawise" in str(cast.gm.does(chase.hold, cast.leg.id, "Guard 1"))
    assert "Wat gives up the chase\nThe chase goes to Odo" in str(cast.wat.does(actions.concede))


def test_a_vessels_injury_and_a_chase_that_nobody_wins(cast):
    cast.gm.does(roster.retire, "Hawise")
    cast.gm.does(gear.add, "rowboat", "Wat")
    cast.start("chase")
    for name in ("Wat", "Odo"):
        cast.set(name, vigor_left=1)
    cast.terrain("Firth Boat d8")
    told = str(cast.run("Wat", 1, 2, 8))
    assert "All 1s: Wat's rowboat takes a d8 injury" in told and "Nobody is left standing" in told
    assert cast.sheet("Wat").aspects[-1].name == "Hurt rowboat"


def test_a_conflict_that_ends_with_its_scene_is_named():
    assert ending(ConflictEnded(arena="chase", how="scene-ended")) == "The chase ended with the scene"
