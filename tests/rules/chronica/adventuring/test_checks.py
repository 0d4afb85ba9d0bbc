"""Rolls outside conflict. The numbers in the first table are those of the book's worked examples."""

import pytest

from rules.campaigns import scenes, sessions
from rules.chronica.adventuring import calls, cast, gear, scene_vigor
from rules.chronica.adventuring.cast import NpcRequest
from rules.chronica.adventuring.checks import Check
from rules.chronica.character import ardor, aspects, vigor
from rules.chronica.character.ardor import Reason
from rules.chronica.character.aspect_events import AspectChanged, AspectRevealed
from rules.chronica.character.aspects import AspectEdit
from rules.chronica.rolling import conditions
from rules.chronica.rolling.checks import Checked
from rules.chronica.rolling.pool import Adjustment, Effect
from rules.chronica.rolling.pool_builder import RollRequest
from tests.rules.chronica.pools import adjusted, ardor_moved, public, sources, vigor_changed


def roll(seat, skill, *, vs="", who="", harms="", danger=None, **request):
    return seat.does(Check(who=who, vs=vs, harms=harms, danger=danger).make, RollRequest(skill=skill, **request))


def adjustments(told):
    return adjusted(told.one(Checked).roll)


def ardor_of(table, name="Wat"):
    return table.sheet(name).ardor


@pytest.mark.parametrize(
    ("skill", "die", "options", "vs", "danger", "pool", "faces", "successes", "change"),
    [
        ("Aim", 4, {"tool": "hook"}, "", "", [6, 4], [4, 3], 1, 0),
        ("Climb", 6, {"invoke": "Roof", "endure": "Wet d6"}, "d8", "Fall d8", [8, 6, 8], [5, 3, 2], 2, 0),
        ("Sense", 4, {"invoke": "Roof"}, "", "", [8, 4], [1, 1], 0, -1),
        ("Sense", 6, {"endure": "In debt"}, "", "", [4], [1], 0, 1),
        ("Roof-runner", 0, {"invoke": "In debt"}, "", "", [8, 8], [1, 1], 0, -1),
        ("Fitness", 6, {"invoke": "helm"}, "", "", [8, 6, 6], [1, 1, 1], 0, -1),
        ("Swim", 4, {"endure": "mail; helm"}, "", "", [4], [1], 0, 1),
        ("Will", 4, {}, "", "", [4], [3], 0, 0),
        ("Dash", 6, {}, "d8", "Burns d10", [6, 6, 8], [6, 4, 5], 1, 0),
        ("Swim", 4, {}, "", "", [4], [4], 1, 0),
    ],
)
def test_the_books_worked_rolls(table, dice, skill, die, options, vs, danger, pool, faces, successes, change):
    for tool in ("iron hook", "mail hauberk", "helm", "boots"):
        table.wat.does(gear.add, tool)
    if die:
        table.gm.does(cast.correct, "Wat", skill=skill, die=str(die))
    dice.will(*faces)
    told = roll(table.wat, skill, vs=vs, danger=calls.read_danger(danger) if danger else None, **options)
    assert (dice.thrown, told.one(Checked).successes, ardor_of(table)) == (pool, successes, 3 + change)
    assert len(table.sheet("Wat").aspects) == 3


def test_a_penalty_too_small_to_reach_any_die_pays_nothing(table, dice):
    dice.will(1, 1)
    assert adjustments(roll(table.wat, "Climb", endure="Dew d4")) == [(Effect.TOO_SMALL, "", ("Dew", 4))]
    assert (dice.thrown, ardor_of(table)) == ([6, 6], 3)


def test_buying_off_one_hindrance_lets_the_next_apply_and_pay(table, dice):
    table.gm.does(aspects.set_on_scene, "Gale d10", hinders="Climb")
    table.gm.does(aspects.set_on_scene, "Sleet", hinders="Climb")
    dice.will(1)
    told = roll(table.wat, "Climb", ignore="Gale")
    assert adjustments(told)[-1] == (Effect.LOST, "rope", ("Sleet", 6))
    assert ardor_moved(told) == [("Wat", -1, 2, Reason.IGNORED_PENALTY), ("Wat", 1, 3, Reason.ENDURED)]


def test_this_rolls_penalty_comes_too_late_to_fund_its_invocation(table):
    table.gm.does(ardor.set_to, "Wat", 0)
    code = table.wat.refused(Check().make, RollRequest(skill="Climb", invoke="Roof", endure="In debt"))
    assert code == "not-enough-ardor"


def test_each_aspect_adds_one_die_and_the_scenes_and_others_can_be_invoked(table, dice):
    table.gm.does(aspects.set_on_scene, "Dark d10")
    dice.will(1, 1, 1)
    roll(table.wat, "Will", invoke="Dark; Loyal; dark")
    assert (dice.thrown, ardor_of(table), ardor_of(table, "Hawise")) == ([10, 8, 4], 1, 3)


def test_a_tagged_tool_hinders_until_it_is_stowed(table, dice):
    table.hawise.does(gear.edit, "mail", hinders="Swim")
    dice.will(1, 1)
    assert adjustments(roll(table.hawise, "Swim")) == [(Effect.ENDURED, "", ("mail hauberk", 8))]
    table.hawise.does(gear.stow, "mail")
    assert adjustments(roll(table.hawise, "Swim")) == []
    assert ardor_of(table, "Hawise") == 4


def test_the_vigor_limit_follows_current_vigor_and_0_cannot_roll(table, dice):
    table.wat.does(scene_vigor.lose, "", 2)
    dice.will(1)
    [dropped] = roll(table.wat, "Climb").one(Checked).roll.adjustments
    assert dropped == Adjustment(effect=Effect.DROPPED, source="rope", die=6, vigor=1)
    table.wat.does(scene_vigor.lose, "", 5)
    assert table.wat.refused(Check().make, RollRequest(skill="Climb")) == "no-vigor"
    table.wat.does(scene_vigor.regain, "", 9)
    assert vigor.of(table.wat.view, table.sheet("Wat")) == 3


@pytest.mark.parametrize(
    ("danger", "kind", "die"),
    [("Soaked d6", "condition", 6), ("Soaked d10 condition", "condition", 10), ("Fever d8", "injury", 8)],
)
def test_a_danger_is_suffered_on_a_failure(table, dice, danger, kind, die):
    dice.will(3)
    roll(table.wat, "Will", danger=calls.read_danger(danger))
    suffered = table.sheet("Wat").aspects[-1]
    assert (suffered.kind, suffered.die, suffered.free_for) == (kind, die, None)


def test_a_player_pays_for_the_gms_character_to_endure_once(table, dice):
    table.gm.does(cast.add, NpcRequest("Odo", template="young knight"))
    table.wat.does(conditions.impose, "Odo", "mail hauberk", "Dash")
    assert table.wat.refused(conditions.impose, "Odo", "mail hauberk", "Dash") == "already-imposed"
    dice.will(1, 1, 1)
    for skill in ("Perform", "Dash", "Dash"):
        roll(table.gm, skill, who="Odo")
    assert (dice.thrown, ardor_of(table)) == ([6, 4, 6], 2)


def test_ardor_has_no_ceiling_no_debt_and_no_pool_for_the_gm(table):
    table.gm.does(cast.add, NpcRequest("Guard", die="d6"))
    assert ardor_moved(table.gm.does(ardor.give, "Wat", 20)) == [("Wat", 20, 23, Reason.GIVEN)]
    assert ardor_moved(table.wat.does(ardor.spend, "")) == [("Wat", -1, 22, Reason.SPENT)]
    assert table.wat.refused(ardor.spend, "", 23) == "not-enough-ardor"
    assert ardor_moved(table.wat.does(ardor.spend, "", 22)) == [("Wat", -22, 0, Reason.SPENT)]
    assert ardor_moved(table.gm.does(ardor.set_to, "Wat")) == [("Wat", 3, 3, Reason.SET)]
    assert ardor_moved(table.gm.does(ardor.give, "Wat")) == [("Wat", 1, 4, Reason.GIVEN)]
    assert table.gm.refused(ardor.give, "Guard") == "gm-has-no-pool"
    assert table.wat.refused(ardor.give, "Wat") == "gm-only"
    assert table.wat.refused(ardor.set_to, "Wat") == "gm-only"
    assert table.wat.refused(ardor.spend, "Hawise") == "not-your-character"
    assert table.gm.refused(ardor.give, "Wat", -1) == "out-of-range"


def test_a_session_sets_ardor_to_3_and_a_scene_refills_only_vigor(table):
    table.gm.does(ardor.set_to, "Wat", 5)
    table.gm.does(ardor.set_to, "Hawise", 0)
    table.gm.does(scene_vigor.lose, "Wat", 2)
    table.gm.does(scenes.start, "Later")
    assert (ardor_of(table), vigor.of(table.gm.view, table.sheet("Wat"))) == (5, 3)
    assert ("Wat", -2, 3, Reason.NEW_SESSION) in ardor_moved(table.gm.does(sessions.start))
    assert (ardor_of(table), ardor_of(table, "Hawise")) == (3, 3)


def test_players_suggest_a_scenes_aspect_and_the_gm_sets_it(table):
    assert table.wat.refused(aspects.set_on_scene, "Fog") == "gm-sets-scene-aspects"
    table.wat.is_allowed(aspects.set_on_scene, "Fog")
    table.gm.does(aspects.set_on_scene, "fog", die="10")
    assert list(map(str, table.gm.view.scene.aspects)) == ["Fog d10"]
    assert table.gm.refused(aspects.set_on_scene, "Fog", die="20") == "bad-rank"
    table.gm.does(aspects.set_on_scene, "Fog", remove=True)
    assert table.gm.view.scene.aspects == ()


def test_a_hidden_aspect_cannot_be_used_until_it_is_revealed(table, dice):
    table.gm.does(cast.add, NpcRequest("Odo", die="d6"))
    assert public(table.gm.does(aspects.award, "Odo", "Coward d10", hidden=True)) == []
    assert table.wat.refused(Check().make, RollRequest(skill="Command", invoke="Coward")) == "unknown-name"
    [shown] = public(table.gm.does(aspects.edit, AspectEdit("Coward", hidden=False)))
    assert (type(shown), shown.holder, shown.aspect.name) == (AspectRevealed, "Odo", "Coward")
    dice.will(1, 1)
    assert sources(roll(table.wat, "Command", invoke="Coward"))["Coward"] == 10


def test_an_opposed_roll_is_against_the_opponents_own_pool_and_a_tie_goes_to_the_actor(table, dice):
    check, request = Check(vs="Hawise", oppose=RollRequest(skill="Fitness")), RollRequest(skill="Brawl")
    # A d4 against the better of a d10 and a d8.
    assert check.preview(table.wat.view, request).chances[0] * 320 == 1 + 4 + 9 + 16
    dice.will(3, 2, 3)
    assert (table.wat.does(check.make, request).one(Checked).successes, dice.thrown) == (1, [4, 10, 8])
    assert table.wat.refused(Check(vs="Wat").make, request) == "opposing-oneself"


def test_an_aspect_invoked_against_its_owner_pays_them(table, dice):
    dice.will(1, 1, 1)
    roll(table.wat, "Deceive", vs="Hawise", invoke="Blunt")
    assert (ardor_of(table), ardor_of(table, "Hawise")) == (2, 4)


@pytest.mark.parametrize(("harms", "faces", "after"), [("Wat", (), (4, 3)), ("", (1,), (4, 3)), ("", (2,), (3, 4))])
def test_the_gms_invocation_pays_the_player_harmed_or_else_one_at_random(table, dice, harms, faces, after):
    table.gm.does(cast.add, NpcRequest("Odo", die="d6", kind="agent", aspects="Proud"))
    dice.will(1, 1, *faces)
    roll(table.gm, "Will", who="Odo", harms=harms, invoke="Proud")
    assert (ardor_of(table), ardor_of(table, "Hawise")) == after


def test_a_tool_put_to_another_use_costs_1_and_none_wields_nothing(table, dice):
    dice.will(1, 1, 1)
    roll(table.hawise, "Climb", tool="sword")
    roll(table.hawise, "Fitness", tool="none")
    assert (dice.thrown, ardor_of(table, "Hawise")) == ([8, 4, 10], 2)


def test_paying_for_a_die_that_the_vigor_limit_drops_is_warned_of_and_not_refunded(table, dice):
    table.hawise.does(scene_vigor.set_to, "", 2)
    assert table.hawise.refused(Check().make, RollRequest(skill="Fitness", invoke="helm")) == "paid-die-dropped"
    dice.will(1, 1)
    roll(table.hawise, "Fitness", invoke="helm", warned=True)
    assert (dice.thrown, ardor_of(table, "Hawise")) == ([10, 8], 2)


def test_vigor_is_set_within_its_range_and_only_in_the_scene(table):
    assert table.wat.refused(scene_vigor.regain) == "no-change"
    assert table.wat.refused(scene_vigor.set_to, "", 4) == "out-of-range"
    assert vigor_changed(table.wat.does(scene_vigor.set_to, "", 0)) == [("Wat", 3, 0, None)]
    assert vigor_changed(table.wat.does(scene_vigor.regain)) == [("Wat", 0, 1, None)]
    assert vigor_changed(table.wat.does(scene_vigor.set_to)) == [("Wat", 1, 3, None)]
    table.wat.does(scenes.leave, "")
    assert table.wat.refused(scene_vigor.lose) == "not-in-scene"


def test_a_player_tags_their_own_aspect_and_the_rest_is_the_gms(table):
    changed = table.wat.does(aspects.edit, AspectEdit("In debt", hinders="Entice")).one(AspectChanged)
    assert changed.aspect == changed.before.but(hinders=("Entice",)) == table.sheet("Wat").aspects[1]
    assert table.wat.refused(aspects.edit, AspectEdit("In debt", die="d10")) == "gm-changes-aspects"
    assert table.wat.refused(aspects.edit, AspectEdit("Loyal", hinders="Will")) == "gm-only"
    assert table.gm.refused(aspects.edit, AspectEdit("In debt", die="d8")) == "no-change"


def test_a_new_aspect_never_betrays_a_hidden_one_of_the_same_name(table):
    table.gm.does(aspects.award, "Wat", "Marked d10", hidden=True)
    [gained] = table.wat.does(conditions.add, "Marked").move.events
    assert (gained.holder, gained.aspect.name, gained.aspect.die, gained.secret) == ("Wat", "Marked", 6, False)
    assert [(str(a), a.hidden) for a in table.sheet("Wat").aspects[3:]] == [
        ("Marked #2 d10", True),
        ("Marked d6", False),
    ]
    assert table.gm.refused(aspects.award, "Wat", "marked") == "aspect-name-taken"


def test_there_is_no_vigor_rush_outside_a_conflict(table):
    assert table.wat.refused(Check().make, RollRequest(skill="Will", rush=True)) == "rush-outside-conflict"


def test_the_gm_buying_off_a_penalty_pays_nobody(table, dice):
    table.gm.does(cast.add, NpcRequest("Odo", die="d6", aspects="Lame"))
    dice.will(1)
    roll(table.gm, "Dash", who="Odo", ignore="Lame")
    assert (dice.thrown, ardor_of(table), ardor_of(table, "Hawise")) == ([6], 3, 3)


def test_someone_at_0_vigor_still_resists_with_one_die(table, dice):
    table.hawise.does(scene_vigor.set_to, "", 0)
    dice.will(1, 1)
    table.wat.does(Check(vs="Hawise", oppose=RollRequest(skill="Fitness")).make, RollRequest(skill="Brawl"))
    assert dice.thrown == [4, 10]
