"""Maneuvers and curses outside conflict."""

import pytest

from rules.campaigns import scenes, sessions
from rules.chronica.adventuring import cast, orders
from rules.chronica.adventuring.cast import NpcRequest
from rules.chronica.adventuring.checks import Check
from rules.chronica.character import alterations, aspects
from rules.chronica.character.aspect_events import AspectEnded, FreeInvocationLapsed
from rules.chronica.character.aspects import AspectEdit
from rules.chronica.character.sheet import Imposed
from rules.chronica.conflict import answers
from rules.chronica.conflict.exchange import Exchange
from rules.chronica.conflict.maneuvers import Curse, Maneuver, Negation
from rules.chronica.rolling import conditions
from rules.chronica.rolling.checks import Checked
from rules.chronica.rolling.pool_builder import RollRequest
from rules.core.errors import Forbidden
from tests.rules.chronica.pools import sources


@pytest.fixture(autouse=True)
def guard(table):
    table.gm.does(cast.add, NpcRequest("Guard", die="d6"))


def gained(table, name):
    holder = table.gm.view.scene if name == "scene" else table.sheet(name)
    return {aspect.name: aspect.die for aspect in holder.aspects[3 if name in ("Wat", "Hawise") else 0 :]}


@pytest.mark.parametrize(("faces", "die"), [((3, 3, 3), None), ((4, 3, 3), 6), ((4, 4, 3), 8), ((4, 4, 4), 10)])
def test_a_conditions_rank_follows_the_successes(table, dice, faces, die):
    dice.will(*faces)
    table.wat.does(Maneuver("High up").make, RollRequest(skill="Climb", invoke="Roof"))
    assert gained(table, "Wat").get("High up") == die


def test_the_books_grab_and_the_struggle_against_it(table, dice):
    dice.will(6, 1, 3)
    table.hawise.does(Maneuver("Held", "Guard").make, RollRequest(skill="Brawl", invoke="Blunt"))
    assert (gained(table, "Guard"), table.gm.view.scene.lost, table.sheet("Hawise").ardor) == ({"Held": 6}, {}, 2)
    dice.will(3, 5, 4)
    struggle = Check("Guard", "Hawise", RollRequest(skill="Brawl", invoke="Held"))
    assert table.gm.does(struggle.make, RollRequest(skill="Brawl")).one(Checked).successes == 0
    assert (dice.thrown, table.sheet("Hawise").ardor) == ([8, 4, 6, 6, 6, 4], 2)


@pytest.mark.parametrize(("resists", "held"), [(4, {"Held": 6}), (5, {})])
def test_only_a_strictly_higher_face_stops_a_condition(table, dice, resists, held):
    dice.will(4, resists)
    table.wat.does(Maneuver("Held", "Guard").make, RollRequest(skill="Brawl"))
    assert gained(table, "Guard") == held


def test_faces_are_split_among_targets_who_each_resist(table, dice):
    table.gm.does(cast.add, NpcRequest("Porter", die="d6"))
    dice.will(5, 4, 2, 1)
    table.hawise.does(
        Maneuver("Distracted", "Guard; Porter", oppose="Will").make, RollRequest(skill="Aim", invoke="Blunt")
    )
    exchange = table.only(Exchange)
    table.hawise.does(answers.split, exchange.id, exchange.revision, None)
    assert gained(table, "Guard") == gained(table, "Porter") == {"Distracted": 6}


def test_a_maneuver_on_the_scene_against_a_die_or_with_no_roll(table, dice):
    dice.will(4, 4)
    table.wat.does(Maneuver("Smoke", "scene", vs="d8").make, RollRequest(skill="Will"))
    candle = Maneuver("Dark", "the scene", vs="automatic").without_a_roll
    assert isinstance(table.wat.refusal(candle), Forbidden)
    table.wat.is_allowed(candle)
    assert (gained(table, "scene"), dice.thrown) == ({"Smoke": 6, "Dark": 6}, [4, 8])


def test_the_first_invocation_is_free_and_later_ones_cost(table, dice):
    dice.will(4, 1, 1, 1, 1)
    table.wat.does(Maneuver("Ready").make, RollRequest(skill="Will"))
    roll = table.wat.does(Check().make, RollRequest(skill="Will", invoke="Ready")).one(Checked).roll
    assert (roll.aspects, dice.thrown[-2:]) == (("Ready",), [6, 4])
    assert table.sheet("Wat").ardor == 3
    table.wat.does(Check().make, RollRequest(skill="Will", invoke="Ready"))
    assert table.sheet("Wat").ardor == 2


def test_the_free_invocation_can_be_passed_on_and_lapses_when_its_holder_acts(table, dice):
    dice.will(4, 1, 1)
    table.wat.does(Maneuver("Ready").make, RollRequest(skill="Will"))
    assert table.hawise.refused(conditions.pass_on, "Ready", "Hawise") == "not-your-character"
    table.wat.does(conditions.pass_on, "Ready", "Hawise")
    assert not table.wat.does(Check().make, RollRequest(skill="Will")).all(FreeInvocationLapsed)
    assert table.hawise.does(Check().make, RollRequest(skill="Will")).one(FreeInvocationLapsed).aspect.name == "Ready"
    assert table.sheet("Wat").aspects[-1].free_for is None


def test_the_same_condition_again_keeps_the_higher_rank(table):
    for die in ("d6", "d10", "d8"):
        table.gm.does(conditions.add, "Prone", "Guard", die)
    assert gained(table, "Guard") == {"Prone": 10}


@pytest.mark.parametrize(("face", "left"), [(3, {}), (2, {"Soaked": 8})])
def test_a_negation_is_rolled_against_the_conditions_die(table, dice, face, left):
    table.wat.does(conditions.add, "Soaked d8")
    dice.will(face, 3)
    table.wat.does(Negation("Soaked").make, RollRequest(skill="Will"))
    assert (gained(table, "Wat"), dice.thrown) == (left, [4, 8])


def test_a_negation_can_be_opposed_and_some_conditions_just_end(table, dice):
    table.gm.does(conditions.add, "Held", "Wat; Guard")
    dice.will(2, 3)
    table.wat.does(Negation("Held", "Wat", vs="Guard").make, RollRequest(skill="Brawl"))
    assert table.wat.refused(conditions.remove, "Held", "Guard") == "gm-ends-conditions"
    assert gained(table, "Wat") == {"Held": 6}
    ended = table.wat.does(conditions.remove, "Held", "Wat").one(AspectEnded)
    assert (ended.holder, ended.aspect.name, ended.by_edit) == ("Wat", "Held", False)
    assert (gained(table, "Wat"), gained(table, "Guard")) == ({}, {"Held": 6})


@pytest.mark.parametrize(("faces", "die"), [((2, 2, 2), None), ((3, 2, 2), 8), ((3, 3, 2), 10), ((3, 3, 3), 12)])
def test_a_curse_ranks_by_successes_and_brands_the_curser_either_way(table, dice, faces, die):
    dice.will(*faces, 3)
    table.wat.does(Curse("Barren fields", "Guard", sacrifice=True).make, RollRequest(invoke="In debt"))
    assert (gained(table, "Guard").get("Barren fields"), dice.thrown) == (die, [8, 6, 4, 6])
    assert gained(table, "Wat") == {"Known as a witch": 8}


def test_a_curse_works_as_an_aspect_and_stays_until_its_terms_are_met(table, dice):
    table.gm.does(aspects.award, "Guard", "Witch's son")
    table.hawise.does(orders.give, away=True)
    dice.will(4, 1)
    table.gm.does(Curse("Ill luck", "Hawise", "Guard", terms="Walk to Rome", brand="witch's son").make, RollRequest())
    curse = table.sheet("Hawise").aspects[-1]
    assert (curse.terms, curse.free_for, gained(table, "Guard")) == ("Walk to Rome", None, {"Witch's son": 6})
    dice.will(1, 1)
    assert sources(table.hawise.does(Check().make, RollRequest(skill="Will", invoke="Ill luck")))["Ill luck"] == 8
    table.gm.does(sessions.end)
    for change in ("to background", "remove", "reword"):
        assert table.hawise.refused(alterations.propose, change, "Ill luck", "Good luck") == "curse-stays"
    assert table.gm.refused(aspects.remove, "Ill luck") == "curse-stays"
    table.hawise.does(alterations.propose, "lower", "Ill luck")
    table.gm.does(alterations.rule_on, table.only(alterations.Alteration).id, True)
    assert gained(table, "Hawise") == {"Ill luck": 6}
    table.gm.does(aspects.edit, AspectEdit("Ill luck", fulfilled=True))
    table.gm.does(aspects.remove, "Ill luck")
    assert gained(table, "Hawise") == {}


def test_the_books_struggle_as_a_negation_which_the_maker_resists_with_the_free_invocation(table, dice):
    dice.will(4, 3)
    table.hawise.does(Maneuver("Held", "Guard").make, RollRequest(skill="Brawl"))
    dice.will(3)
    table.gm.does(Negation("Held", who="Guard", vs="Hawise", oppose="Brawl").make, RollRequest(skill="Brawl"))
    exchange = table.gm.view.all(Exchange)[-1]
    dice.will(5, 4)
    table.hawise.does(answers.Defence(exchange.id, exchange.blows[0].revision, False).make, RollRequest(invoke="Held"))
    assert (dice.thrown[-3:], gained(table, "Guard"), table.sheet("Hawise").ardor) == ([6, 6, 4], {"Held": 6}, 3)


def test_a_maneuvers_chance_is_against_its_target_number_or_whoever_resists(table):
    assert Maneuver("Ready").preview(table.wat.view, RollRequest(skill="Will")).chances[0] * 4 == 1
    resisted = Maneuver("Held", "Guard").preview(table.wat.view, RollRequest(skill="Brawl"))
    assert resisted.chances[0] * 24 == 10


def test_a_curse_is_spoken_before_its_victim(table):
    table.gm.does(scenes.leave, "Guard")
    assert table.wat.refused(Curse("Ill luck", "Guard").make, RollRequest()) == "victim-not-present"


def test_a_curse_is_resisted_with_will_whatever_the_victim_offers(table, dice):
    dice.will(3)
    table.gm.does(Curse("Ill luck", "Hawise", "Guard").make, RollRequest())
    exchange = table.only(Exchange)
    dice.will(4)
    table.hawise.does(
        answers.Defence(exchange.id, exchange.blows[0].revision, False).make, RollRequest(skill="Fitness")
    )
    assert (dice.thrown, gained(table, "Hawise")) == ([6, 4], {})


def test_a_player_takes_a_condition_freely_but_any_other_with_no_roll_is_the_gms_call(table):
    table.wat.does(conditions.add, "Soaked")
    assert gained(table, "Wat") == {"Soaked": 6}
    for options in ({"target": "Guard"}, {"target": "the scene"}, {"target": "Wat; Hawise"}, {"free": "Wat"}):
        assert table.wat.refused(conditions.add, "Dazed", **options) == "gm-adds-conditions"
    table.gm.does(conditions.add, "Smoke", "the scene")
    assert table.wat.refused(conditions.remove, "Smoke") == "gm-ends-conditions"
    assert table.gm.refused(conditions.pass_on, "Smoke", "Wat") == "unknown-name"


def test_only_a_player_pays_to_make_only_the_gms_character_endure_even_the_scene(table):
    table.gm.does(aspects.set_on_scene, "Mud d8")
    assert table.wat.refused(conditions.impose, "Hawise", "Mud") == "wrong-victim"
    assert table.gm.refused(conditions.impose, "Guard", "Mud", who="Guard") == "wrong-victim"
    table.wat.does(conditions.impose, "Guard", "Mud")
    assert table.sheet("Guard").imposed == (Imposed(name="Mud", die=8),)
    assert table.sheet("Wat").ardor == 2


def test_a_maneuver_is_opposed_with_the_skill_named_and_never_by_its_maker(table, dice):
    assert table.wat.refused(Maneuver("High up", vs="Wat").make, RollRequest(skill="Climb")) == "hidden-or-self-opposed"
    dice.will(4, 1)
    table.wat.does(Maneuver("Fooled", "Guard", oppose="Sense").make, RollRequest(skill="Will"))
    assert table.gm.view.all(Exchange)[-1].blows[0].passive.skill == "Sense"


def test_a_sacrifice_adds_its_die_only_when_made_and_a_brand_is_worded_once(table, dice):
    for curse in ("Boils", "Warts"):
        dice.will(1, 6)
        table.wat.does(Curse(curse, "Guard", brand="Evil eye").make, RollRequest())
    assert (dice.thrown, gained(table, "Wat")) == ([4, 6, 4, 6], {"Evil eye": 8})


@pytest.mark.parametrize(("brand", "brands"), [("", {"Known as a witch": 8}), ("Twitchy", {})])
def test_a_curser_is_branded_once_whatever_their_aspects_say(table, dice, brand, brands):
    table.gm.does(aspects.award, "Wat", "Twitchy")
    for wording in (brand, "Evil eye", ""):
        dice.will(1, 6)
        table.wat.does(Curse("Boils", "Guard", brand=wording).make, RollRequest())
    assert gained(table, "Wat") == {"Twitchy": 6, **brands}


def test_a_scenes_aspect_is_the_gms_to_rank_hide_and_remove(table):
    table.gm.does(aspects.set_on_scene, "Mud d10")
    table.gm.does(aspects.set_on_scene, "mud", hinders="Dash")
    assert gained(table, "scene") == {"Mud": 10}
    table.gm.does(aspects.set_on_scene, "Mud d6")
    assert gained(table, "scene") == {"Mud": 6}
    assert table.wat.refused(aspects.set_on_scene, "Mud", remove=True) == "gm-only"
    assert table.wat.refused(aspects.edit, AspectEdit("In debt", hidden=True)) == "gm-only"
    assert table.wat.refused(aspects.remove, "In debt") == "gm-only"
