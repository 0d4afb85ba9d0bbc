"""What is said of rolls, tokens, aspects and gear outside a conflict."""

import pytest

from rules.campaigns import roster, scenes, sessions
from rules.chronica.adventuring import calls, cast, gear, purse, scene_vigor
from rules.chronica.adventuring.cast import NpcRequest
from rules.chronica.adventuring.checks import Check
from rules.chronica.character import alterations, ardor, aspects, compels, creation, vigor
from rules.chronica.character.aspects import AspectEdit
from rules.chronica.conflict.maneuvers import Maneuver
from rules.chronica.rolling import conditions, healing, training
from rules.chronica.rolling.healing import Treatment
from rules.chronica.rolling.pool_builder import RollRequest
from rules.chronica.rolling.sources import Situation, source_choices
from rules.core.faces import FacesWanted
from rules.core.narration import narrate
from tests.moves import Seat
from tests.rules.chronica.conftest import table
from tests.rules.chronica.pools import refusal

__all__ = ["table"]


def rolled(table, faces, check=None, **request):
    table.dice.will(*faces)
    return str(table.wat.does((check or Check()).make, RollRequest(**request))).splitlines()


def test_a_roll_gives_its_outcome_its_dice_and_then_its_ardor(table):
    assert rolled(table, [3, 5], skill="Climb", invoke="In debt", endure="d6") == [
        "Wat climbs: Success",
        "Needed 4",
        "",
        "5 · Climb d6 · hit",
        "3 · In debt d8",
        "Lost rope d6 to Hindrance d6",
        "",
        "Ardor 3 (-1 invoked, +1 endured)",
    ]


def test_a_roll_names_what_set_its_target(table):
    assert rolled(table, [2, 3], Check(vs="d8"), skill="Will")[:2] == [
        "Wat rolls Will: Failure",
        "Needed 3 (difficulty d8)",
    ]
    opposed = rolled(table, [2, 3], Check(vs="Hawise"), skill="Command")
    assert (opposed[1], opposed[-2:]) == ("Needed 3 (Hawise's Will)", ["Hawise rolled", "3 · Will d4"])
    table.gm.does(cast.add, NpcRequest("Guard", die="d6"))
    assert Maneuver("Held", "Guard").preview(table.wat.view, RollRequest(skill="Brawl")).against == "Guard's Reflex"


@pytest.mark.parametrize(
    ("faces", "options", "line"),
    [
        ([1, 1], {"skill": "Climb", "endure": "Dew d4"}, "Dew d4 is too small to hinder"),
        ([1], {"skill": "Swim", "endure": "Mud d6"}, "Swim d6 shrank to d4 under Mud d6"),
        ([1], {"skill": "Will", "endure": "Mud d6"}, "Endured Mud d6"),
        ([1], {"skill": "Will", "ignore": "Mud d6"}, "Paid to ignore Mud d6"),
        ([1], {"skill": "Will", "ignore": "Mud d6"}, "Ardor 2 (-1 ignored a penalty)"),
        ([1, 1, 1], {"skill": "Climb", "invoke": "Roof; In debt"}, "Vigor 3 leaves out rope d6"),
        ([1, 1, 4], {"skill": "Aim"}, "Supply: quiver of arrows d10 rolls 4 and holds"),
        ([1, 1, 3], {"skill": "Aim"}, "Supply: quiver of arrows d10 rolls 3 and falls to d8"),
    ],
)
def test_a_roll_says_what_it_lost_and_why(table, faces, options, line):
    assert line in rolled(table, faces, **options)


def test_real_dice_are_asked_for_and_marked(table):
    table.gm.does(lambda move: move.change(move.settings, real_dice=True))

    def typing(*typed):
        seat = Seat(table, table.hawise.actor.but(typed=typed))
        return seat.does(Check().make, RollRequest(skill="Parry", tool="round"))

    assert "Real dice, typed in" in str(typing("3 4"))
    for typed, complaint in (((), ""), (("3 9",), "A d8 cannot show 9. "), (("3 0",), "A d8 cannot show 0. ")):
        with pytest.raises(FacesWanted) as wanted:
            typing(*typed)
        assert str(wanted.value) == f"{complaint}Parry: throw d10, d8. Type the faces in that order."


def test_tokens_are_told_with_their_reasons(table):
    wat = table.sheet("Wat")
    told = [
        table.gm.does(ardor.give, "Wat", 2),
        table.wat.does(ardor.spend, ""),
        table.gm.does(ardor.set_to, "Wat"),
        table.gm.does(ardor.shift, wat, 1, ardor.Reason.RECEIVED, table.sheet("Hawise")),
        table.wat.does(scene_vigor.lose),
        table.gm.does(vigor.shift, wat, -2, vigor.Reason.FAILED_RUSH),
    ]
    assert list(map(str, told)) == [
        "Wat: Ardor 5 (+2 from the GM)",
        "Wat: Ardor 4 (-1 spent)",
        "Wat: Ardor 3 (-1 set by the GM)",
        "Wat: Ardor 4 (+1 from Hawise)",
        "Wat: Vigor 3 → 2",
        "Wat: Vigor 2 → 0 (failed Rush), out",
    ]


def test_every_reason_has_words_of_its_own(table):
    said = {str(table.gm.does(ardor.shift, table.sheet("Wat"), 0, reason)) for reason in ardor.Reason}
    assert len(said) == len(ardor.Reason)


def test_what_happens_to_aspects(table):
    told = [
        table.gm.does(aspects.set_on_scene, "Fog", hinders="Sense"),
        table.gm.does(aspects.set_on_scene, "Fog", remove=True),
        table.gm.does(aspects.award, "Wat", "Bastard", hidden=True),
        table.gm.does(aspects.edit, AspectEdit("Bastard", name="Royal blood", hidden=False)),
        table.gm.does(aspects.edit, AspectEdit("Royal", die="d8")),
        table.wat.does(aspects.edit, AspectEdit("In debt", hinders="Entice")),
        table.gm.does(aspects.remove, "Royal"),
        table.wat.does(conditions.add, "Soaked"),
        table.wat.does(conditions.remove, "Soaked"),
        table.wat.does(healing.injure, "Cut d12", permanent=True),
    ]
    assert list(map(str, told)) == [
        "Scene aspect: Fog d6 (hinders Sense)",
        "Gone from the scene: Fog d6",
        "Wat gains Bastard d6 (hidden)",
        "On Wat: Royal blood d6",
        "On Wat: Royal blood d8, was Royal blood d6",
        "On Wat: In debt d8 (hinders Entice)",
        "Gone from Wat: Royal blood d8",
        "Soaked d6 on Wat",
        "Soaked d6 ends for Wat",
        "Wat suffers Cut d12 (injury, permanent)",
    ]


def test_a_free_invocation_is_marked_and_its_lapse_is_told(table):
    table.gm.does(conditions.add, "Ready", "Wat", free="Wat")
    assert "1 · Ready (free) d6" in rolled(table, [1, 1], skill="Will", invoke="Ready")
    table.gm.does(conditions.add, "Ready", "Wat", free="Wat")
    assert "The free invocation of Ready lapses" in rolled(table, [1], skill="Will")


@pytest.mark.parametrize(
    ("injury", "permanent", "face", "said"),
    [
        ("Cut d8", False, 1, "worsens to d10"),
        ("Cut d12", False, 1, "can get no worse"),
        ("Cut d12", False, 4, "eases to d6"),
        ("Cut d8", False, 4, "is healed"),
        ("Cut d12", True, 4, "is now a lasting d8 aspect"),
    ],
)
def test_a_treatment_says_what_became_of_the_injury(table, dice, injury, permanent, face, said):
    table.wat.does(healing.injure, injury, permanent=permanent)
    assert Treatment("").title(table.hawise.view) == f"Hawise treats {injury}"
    dice.will(face, face, face, 2)
    told = str(table.hawise.does(Treatment("").make, RollRequest(invoke="Loyal; Blunt")))
    assert told.startswith("Hawise treats Cut: ") and f"Wat's {injury} {said}" in told


def test_a_call_and_its_danger(table, dice):
    assert str(table.gm.does(calls.call, "will", vs="3", danger="Shaken d6")) == "The GM calls for Will against 3"
    call = table.only(calls.Call)
    wats, hawises = (calls.Answer(call.id, wait.character) for wait in call.waits)
    assert (call.waits[0].to, wats.title(table.wat.view)) == ("roll Will", "Wat answers the call")
    assert "Avoided: Shaken d6" in rolled(table, [3], wats)
    dice.will(2)
    told = table.hawise.does(hawises.make, RollRequest())
    assert " suffers Shaken d6, a condition" in str(told)
    assert narrate(told.move, told.move.closed[call.id].outcome) == ["Everyone has rolled."]
    table.gm.does(calls.call, "Will")
    assert str(table.gm.does(calls.close, table.only(calls.Call).id)) == "The GM closed the call."


def test_how_a_compel_ends(table):
    def offered():
        assert "Hawise compels Wat: In debt" in str(table.hawise.does(compels.offer, "Wat", "In debt"))
        return table.only(compels.Compel).id

    assert str(table.wat.does(compels.accept, offered())).startswith("Wat accepts\n")
    assert str(table.wat.does(compels.refuse, offered())).startswith("Wat refuses\n")
    assert "excused by Roof-runner" in str(table.gm.does(compels.cite, offered(), "Roof"))
    assert str(table.hawise.does(compels.withdraw, offered())) == "Withdrawn"
    last = offered()
    move = table.wat.does(roster.retire, "").move
    assert narrate(move, move.closed[last].outcome) == ["Cancelled: Wat has retired."]


@pytest.mark.parametrize(
    ("face", "said"),
    [(4, "Wat · Success: Will rises to d6. Needed 4."), (3, "Wat · Failure: Will stays in training. Needed 4.")],
)
def test_training_and_its_lesson(table, dice, face, said):
    assert "Ride (taught at d6)" in str(table.wat.does(training.train, "Ride", "Hawise"))
    told = str(table.wat.does(training.train, "Will"))
    assert "Will (self-trained)" in told and "replaces the mark on Ride" in told
    rolled(table, [1], skill="Will")
    table.gm.does(scenes.end)
    lesson = table.only(training.Lesson)
    assert lesson.waits[0].to == "roll to learn Will"
    dice.will(face)
    assert str(table.wat.does(training.learn, lesson.id)) == f"{said}\nWat rolls Will\n{face} · Will d4"


def test_an_alteration_is_summed_up(table):
    table.gm.does(sessions.end)
    assert "Lower In debt d8 to d6" in str(table.wat.does(alterations.propose, "lower", "In debt"))
    told = str(table.wat.does(alterations.propose, "to background", "In debt"))
    assert "Replaced" in told and "Turn In debt d8 into a background" in told


def test_gear_that_is_hired_readied_or_used_up(table, dice):
    dice.will(1, 2, 2, 2)
    assert "cannot be forced" in str(table.wat.does(purse.buy, "cog"))
    assert str(table.wat.does(purse.buy, "cog")).splitlines() == [
        "Wat bargains for the cog: Success",
        "2 · purse d4",
        "2 · cog d10",
        "Wat hires the cog d10 for one voyage",
    ]
    assert "sword (either hand) and kite shield" in str(table.hawise.does(gear.ready, "sword; kite"))
    table.gm.does(gear.edit, "quiver", "Wat", die="d4")
    assert "Supply: quiver of arrows d4 rolls 3 and runs out" in rolled(table, [1, 1, 3], skill="Aim")


def test_a_source_that_is_not_ones_own_names_its_holder(table):
    table.gm.does(aspects.set_on_scene, "Sleet")
    labels = [choice.label for choice in source_choices(table.wat.view, table.sheet("Wat"), "Climb")]
    assert {"In debt d8", "rope d6", "Sleet d6 (the scene)", "Loyal d8 (Hawise)"} <= set(labels)


@pytest.mark.parametrize(
    ("rule", "arguments", "said"),
    [
        (ardor.spend, ["", 4], "Wat has 3 Ardor, and that costs 4."),
        (aspects.set_on_scene, ["Fog"], "you can suggest Fog d6"),
        (creation.create, ["X", "minstrel (tuba); nun; nun", "A; B; C"], "drum"),
        (creation.create, ["X", "nun; nun; nun; nun", "A; B; C"], "4 mentors"),
        (creation.create, ["X", "nun; nun; nun", "A; B; C; D"], "4 aspects, and a new character has at most 3"),
        (purse.count_coins, [-7], "Wat has 0 coins, and that takes 7."),
        (scene_vigor.regain, [], "already has 3 of 3"),
        (scene_vigor.set_to, ["", 4], "from 0 to 3"),
        (Check().make, [RollRequest(skill="Climb", endure="Smoke d7")], "That hindrance's rank cannot be “d7”."),
        (Check().make, [RollRequest(skill="Will", invoke="Roof; In debt; Soft on; Loyal")], "invoking costs 4."),
    ],
)
def test_a_refusal_gives_its_figures(table, rule, arguments, said):
    assert said in str(table.wat.refusal(rule, *arguments))


def test_a_refusal_names_all_that_it_is_about(table):
    table.gm.does(ardor.set_to, "Wat", 2)
    extra = Situation(surcharge=ardor.Reason.EXTRA_ACTION)
    said = str(refusal(table, "Wat", "Will", extra, invoke="In debt; Soft on", ignore="d6"))
    assert said.startswith("Wat has 2 Ardor, and an extra action with invoking with ignoring a penalty costs 4.")
    table.hawise.does(scene_vigor.set_to, "", 1)
    wasteful = table.hawise.refusal(Check().make, RollRequest(skill="Will", invoke="Loyal; Blunt; helm"))
    assert "would drop Blunt d8, helm d6, and" in str(wasteful)
    table.wat.does(healing.injure, "Cut")
    table.hawise.does(healing.injure, "Sprain d10")
    assert "Cut d8 (Wat) or Sprain d10 (Hawise)" in str(table.hawise.refusal(Treatment("").make, RollRequest()))


def test_a_refusal_never_names_a_hidden_aspect(table):
    table.gm.does(aspects.award, "Hawise", "Coward d10", hidden=True)
    assert "Coward d10" not in str(table.wat.refusal(Check().make, RollRequest(skill="Command", invoke="Coward")))
