"""The order of turns, extra actions and movement."""

import pytest

from rules.campaigns import roster, scenes
from rules.chronica.conflict import actions, staging
from rules.chronica.conflict.attacks import Attack
from rules.chronica.conflict.events import Conceded, InitiativeOrdered, InitiativeRerolled, LongMoveMade, RoundBegan
from rules.chronica.conflict.maneuvers import AUTOMATIC, Maneuver
from rules.chronica.conflict.state import TO_ACT, TO_OFFER_TERRAIN, TO_OPEN_STAGE
from rules.chronica.conflict.turns import AlreadyActed
from rules.chronica.rolling import conditions
from rules.chronica.rolling.pool_builder import RollRequest
from tests.rules.chronica.conflict.field import refused


def punch(field, who="Hawise", **how):
    return field.attack(who, "Odo", 1, 6, skill="Brawl", **how)


def test_anyone_who_has_not_acted_may_and_the_round_turns_by_itself(combat):
    punch(combat, "Wat")
    punch(combat)
    with refused("turn-over"):
        punch(combat, "Wat")
    combat.dice.faces.clear()
    assert (combat.up, combat.conflict.round) == (["Odo"], 1)
    assert combat.gm.does(actions.pass_turn).one(RoundBegan).round == 2
    assert combat.up == ["Hawise", "Wat", "Odo"]


def test_whose_turn_it_is_can_be_read_from_any_channel(cast):
    def due():
        return list(cast.conflict.turns(cast.wat.at(999).view))

    cast.foe("Guard", count=2)
    cast.start("subterfuge", against="Guards", stages=2)
    cast.set("Hawise", vigor_left=0)
    assert due() == [(cast.sheet("Wat").id, TO_ACT()), (None, TO_ACT())]
    cast.gm.does(actions.concede, "Guards")
    assert due() == [(None, TO_OPEN_STAGE())]
    cast.gm.does(staging.end)
    assert due() == []
    cast.start("chase")
    assert due() == [(None, TO_OFFER_TERRAIN())]
    cast.terrain("Road d6")
    assert due() == []


def test_the_round_waits_for_the_last_exchange(combat):
    combat.passes("Hawise", "Wat")
    combat.attack("Odo", "Wat", 2, 1)
    assert combat.conflict.round == 1
    combat.stand(4)
    assert combat.conflict.round == 2
    assert combat.exchange.notes == (RoundBegan(round=2, card=combat.exchange.id),)


def test_nobody_acts_with_a_question_of_their_own_open_but_others_carry_on(combat):
    combat.attack("Odo", "Wat", 2, 1)
    with refused("question-open"):
        combat.attack("Wat", "Odo")
    with refused("question-open"):
        combat.passes("Wat")
    punch(combat)
    assert combat.up == ["Wat"]


def test_a_turn_is_one_action_and_the_gm_can_overrule_that(combat):
    combat.maneuver("Hawise", "Braced", 4, skill="Will")
    with pytest.raises(AlreadyActed):
        combat.attack("Hawise", "Odo")
    combat.dice.will(1, 1, 6)
    combat.hawise.is_allowed(Attack("Odo").make, RollRequest())
    assert (combat.exchange.purpose, combat.ardor("Hawise")) == ("attack", 3)


def test_extra_actions_cost_1_each_up_to_ones_vigor_and_only_on_ones_own_turn(combat):
    with refused("extra-action-out-of-turn"):
        combat.attack("Hawise", "Odo", extra=True)
    combat.set("Hawise", vigor_left=2)
    punch(combat)
    punch(combat, extra=True)
    punch(combat, extra=True)
    assert combat.ardor("Hawise") == 1
    with refused("too-many-extra-actions"):
        combat.attack("Hawise", "Odo", extra=True)
    combat.set("Hawise", vigor_left=3, ardor=0)
    with refused("not-enough-ardor"):
        combat.attack("Hawise", "Odo", extra=True)
    punch(combat, "Wat")
    with refused("extra-action-out-of-turn"):
        combat.attack("Hawise", "Odo", extra=True)


def test_whoever_acts_last_keeps_their_extra_actions_after_the_round_turns(combat):
    combat.passes("Wat", "Odo")
    punch(combat)
    punch(combat, extra=True)
    assert (combat.conflict.round, combat.up, combat.ardor("Hawise")) == (2, ["Hawise", "Wat", "Odo"], 2)


def test_at_0_vigor_a_character_takes_no_more_turns(combat):
    combat.set("Wat", vigor_left=0)
    with refused("out-of-conflict"):
        combat.attack("Wat", "Odo")
    combat.passes("Hawise", "Odo")
    assert (combat.conflict.round, combat.up) == (2, ["Hawise", "Odo"])


def test_a_pass_is_taken_once_and_an_old_rounds_button_does_nothing(combat):
    key = combat.conflict.id
    combat.wat.does(actions.pass_turn, "", key, 1)
    assert combat.wat.refused(actions.pass_turn, "", key, 1) == "turn-over"
    assert combat.wat.refused(actions.pass_turn, "Hawise") == "not-your-character"
    combat.gm.does(actions.pass_turn, "Hawise; Odo")
    assert combat.wat.refused(actions.pass_turn, "", key, 1) == "round-over"


def test_a_long_move_that_succeeds_allows_an_action_on_arrival_for_1_ardor(combat):
    moved = combat.long_move("Wat", 6).one(LongMoveMade)
    assert (moved.arrived, moved.yards) == (True, 11)
    assert (combat.thrown, combat.up) == ([8], ["Hawise", "Odo"])
    punch(combat, "Wat", extra=True)
    assert combat.ardor("Wat") == 2


def test_a_long_move_that_fails_arrives_next_round_at_no_cost(combat):
    with refused("not-a-movement-skill", entry="Will"):
        combat.long_move("Wat", skill="Will")
    assert not combat.long_move("Wat", 3, skill="Swim").one(LongMoveMade).arrived
    with refused("move-fell-short"):
        combat.attack("Wat", "Odo", extra=True)
    combat.passes("Hawise", "Odo")
    punch(combat, "Wat")
    assert combat.ardor("Wat") == 3
    punch(combat, "Wat", extra=True)
    assert combat.ardor("Wat") == 2


def test_standing_up_is_free(combat):
    combat.gm.does(conditions.add, "Prone", "Wat")
    combat.wat.does(conditions.remove, "Prone")
    assert (combat.marks("Wat", "condition"), combat.ardor("Wat"), combat.up) == ([], 3, ["Hawise", "Wat", "Odo"])


# Initiative


def test_contenders_act_by_their_reflex_rolls_and_the_rest_afterwards_every_round(combat):
    combat.initiative("Hawise", 5, 2, invoke="Loyal")
    assert (combat.thrown, combat.ardor("Hawise")) == ([8, 6], 2)
    assert combat.initiative("Wat", 7).one(InitiativeOrdered).order == (("Wat", (7,)), ("Hawise", (5, 2)))
    with refused("initiative-rolled"):
        combat.initiative("Wat")
    for _ in range(2):
        with refused("out-of-order"):
            combat.attack("Hawise", "Odo")
        with refused("out-of-order"):
            combat.attack("Odo", "Wat")
        for name in ("Wat", "Hawise", "Odo"):
            assert combat.up == [name]
            combat.passes(name)


def test_ties_go_to_the_next_face_and_then_to_a_reroll(combat):
    combat.initiative("Wat", 4)
    combat.initiative("Hawise", 4, 1, invoke="Loyal")
    told = combat.initiative("Odo", 4, *(2, 2), *(1, 3))
    assert told.one(InitiativeOrdered).order == (("Hawise", (4, 1)), ("Odo", (4,)), ("Wat", (4,)))
    rerolls = [(event.name, event.die, event.face) for event in told.all(InitiativeRerolled)]
    assert rerolls == [("Wat", 8, 2), ("Odo", 4, 2), ("Wat", 8, 1), ("Odo", 4, 3)]


@pytest.mark.parametrize(("face", "next_up"), [(3, "Odo"), (1, "Hawise")])
def test_a_late_roller_joins_at_once_if_their_number_is_still_to_come(combat, face, next_up):
    combat.initiative("Wat", 7)
    combat.initiative("Hawise", 2)
    combat.passes("Wat")
    combat.initiative("Odo", face)
    assert combat.up == [next_up]


def test_a_late_roller_whose_number_has_passed_leads_from_the_next_round(combat):
    combat.initiative("Wat", 3)
    combat.initiative("Hawise", 2)
    combat.passes("Wat")
    combat.initiative("Odo", 4)
    assert combat.up == ["Hawise"]
    combat.passes("Hawise", "Odo")
    assert combat.up == ["Odo"]


def test_a_group_acts_as_far_as_initiative_lets_it(cast):
    cast.foe("Guard", count=3, kind="simple", die=6)
    cast.start("combat")
    cast.initiative("Guards", 6, 2, 5)
    cast.initiative("Wat", 4)
    cast.attack("Guards", "Hawise", 1, 1)
    assert ([roll.name for roll in cast.exchange.rolls], cast.up) == (["Guard 1", "Guard 3"], ["Wat"])
    with refused("out-of-order"):
        cast.attack("Guards", "Hawise")


@pytest.mark.parametrize("way", [roster.remove, scenes.leave])
@pytest.mark.parametrize(("gone", "left"), [("Abel", ["Bram", "Cole"]), ("Bram", ["Cole"]), ("Cole", ["Bram"])])
def test_removing_anyone_in_mid_round_skips_nobody_and_can_be_undone(cast, way, gone, left):
    for name in ("Abel", "Bram", "Cole"):
        cast.foe(name, Reflex=8)
    cast.start("combat", who="Wat", against="Abel; Bram; Cole")
    cast.initiative("Abel; Bram; Cole", 8, 7, 6)
    cast.passes("Abel")
    cast.gm.does(way, gone)
    for name in left:
        assert cast.up == [name]
        cast.passes(name)
    assert (cast.up, cast.conflict.round) == (["Wat"], 1)
    for _ in range(len(left) + 1):
        cast.gm.undoes()
    for name in ("Bram", "Cole", "Wat"):
        assert cast.up == [name]
        cast.passes(name)


def test_a_gms_extra_action_that_harms_no_player_pays_one_at_random(combat):
    combat.gm.does(Maneuver("Dust", "the scene", "Odo", AUTOMATIC).without_a_roll)
    combat.rolls("Odo", [2], Maneuver("Braced", "Odo", "Odo", AUTOMATIC, extra=True).without_a_roll)
    assert (combat.thrown, combat.ardor("Hawise") + combat.ardor("Wat")) == ([2], 7)


def test_the_gm_passes_for_anyone_out_of_order_and_a_player_cannot(combat):
    combat.initiative("Odo", 4)
    assert combat.wat.refused(actions.pass_turn, "Wat") == "out-of-order"
    combat.gm.does(actions.pass_turn, "Wat; Odo")
    assert combat.up == ["Hawise"]


def test_one_concedes_on_ones_own_turn_unless_the_gm_does_it(cast):
    cast.player("Edith")
    cast.start("combat")
    cast.passes("Wat")
    punch(cast)
    assert cast.wat.refused(actions.concede) == "concede-out-of-turn"
    assert cast.hawise.does(actions.concede).one(Conceded).names == ("Hawise",)
    assert cast.gm.does(actions.concede, "Wat").one(Conceded).names == ("Wat",)


def test_a_long_move_is_an_action_like_any_other_and_the_last_turns_the_round(combat):
    punch(combat)
    with refused("already-acted"):
        combat.long_move("Hawise")
    combat.long_move("Hawise", 4, extra=True)
    assert combat.ardor("Hawise") == 2
    combat.passes("Odo")
    combat.long_move("Wat", 4)
    assert combat.conflict.round == 2
