"""What the cards say of rolls, contests, calls and tasks."""

import pytest

from rules.core.faces import FacesWanted
from rules.seventh_sea.adventuring import drama
from rules.seventh_sea.content.roll_and_keep import Pool, Throw
from rules.seventh_sea.rolling import calls, checks, plans, rolls
from rules.seventh_sea.rolling.plans import RollRequest
from rules.seventh_sea.wording.rolls import working
from tests.rules.seventh_sea.quay import Quay

CLIMBER = "Strength 3; Athletics 2 (Climbing)"
CLIMBING = "5k3: 3k3 Strength, +2k0 Athletics"


@pytest.fixture
def quay():
    quay = Quay("Hunting 1", "Hunting 2")
    quay.add("Bess", "Hunting 3", quay.hawise)
    return quay


def test_a_roll_gives_its_outcome_then_its_dice_then_where_they_came_from(quay):
    assert quay.rolls("Hunting", 8, 2, 7, tn=15).splitlines() == [
        "Anne rolls Hunting: Success",
        "15 against TN 15",
        "Kept 8, 7",
        "Dropped 2",
        "3k2: 2k2 Perception, +1k0 Hunting",
    ]
    assert quay.rolls("Hunting", tn=11).startswith("Anne rolls Hunting: Failure\n10 against TN 11")
    assert quay.rolls("Hunting (Tracking)").startswith("Anne rolls Hunting (Tracking): 10\nKept")
    assert quay.rolls("Water", secret=True).public == "Anne rolls in secret"


def test_one_of_many_rolls_is_told_in_a_line(quay):
    told = quay.wat.does(rolls.make, quay.plan("Hunting", tn=10), brief=True)
    assert told == "Anne rolls Hunting: Success; 10 against TN 10; Kept 5, 5; 3k2: 2k2 Perception, +1k0 Hunting"


@pytest.mark.parametrize(
    ("sheet", "skill", "options", "lines"),
    [
        (CLIMBER, "Athletics (Climbing)", {}, [CLIMBING, "Climbing Emphasis: 1s are rerolled"]),
        (CLIMBER, "Athletics", {"lowest": True}, [CLIMBING, "Keeping the lowest dice"]),
        (CLIMBER, "Athletics", {"tn": 10, "raises": 2}, [CLIMBING, "TN 20: 10, +10 (2 Raises)"]),
        (CLIMBER, "Athletics", {"raises": 2}, [CLIMBING, "2 Raises: needs 10 more"]),
        (CLIMBER, "Athletics", {"raises": 1, "tags": checks.CONTEST}, [CLIMBING, "1 Raise: must win by 5"]),
        (
            CLIMBER,
            "Athletics",
            {"tn": 20, "raises": 1, "free_raises": 3},
            [CLIMBING, "TN 10: 20, -10 (2 Free Raises)", "Granted: 3 Free Raises"],
        ),
        ("Agility 3", "Stealth", {}, ["3k3: 3k3 Agility", "Unskilled: dice do not explode"]),
        ("Crafty", "Stealth", {"tn": 10, "raises": 1}, ["3k2: 2k2 Agility, +1k0 Crafty", "TN 15: 10, +5 (1 Raise)"]),
    ],
)
def test_the_working_names_each_part(sheet, skill, options, lines):
    assert working(Quay(sheet).plan(skill, **options)) == lines


@pytest.mark.parametrize(
    ("sheet", "effect", "options", "note"),
    [
        ("Hunting 10", None, {}, "Hunting 10: 1 Free Raise"),
        ("Hunting 4; Great Potential: Hunting", None, {"raises": 3}, "Great Potential: Hunting: up to 4 Raises"),
        ("Hunting 2; Paragon: Duty", None, {"soul": "duty"}, "Paragon: Duty: no TN penalties"),
        ("Hunting 2", None, {"bonus": "8k2"}, "Ten Dice Rule: 12k4 is 10k5"),
        ("Hunting 2", None, {"bonus": "6k10"}, "Ten Dice Rule: 10k12 is 10k10+4"),
        ("Hunting 2", {"kind": "raise", "required": 1}, {}, "Gift: 1 Raise more"),
        ("Hunting 2; Soul 3", {"kind": "raise", "least": 5}, {}, "Gift: 3 Raises must be called"),
        ("Hunting 2", {"kind": "override", "explode_on": 11}, {}, "Gift: dice explode never"),
        ("Hunting 2", {"kind": "override", "explode_on": 10}, {}, "Gift: dice explode on 10"),
        ("Hunting 2", {"kind": "override", "explode_on": 9}, {}, "Gift: dice explode on 9 and 10"),
    ],
)
def test_a_note_names_whatever_changed_the_roll(sheet, effect, options, note):
    quay = Quay(sheet)
    if effect:
        quay.gift(effect)
    assert quay.plan("Hunting", tn=10, **options).notes[0] == note


def test_a_wound_penalty_is_named_even_when_it_is_waived(quay):
    quay.set("Anne", wounds=19)
    assert working(quay.plan("Strength", tn=10)) == ["2k2: 2k2 Strength", "TN 15: 10, +5 Hurt"]
    assert working(quay.plan("Strength", bonus="+1")) == ["2k2-4: 2k2 Strength, +1 bonus, -5 Hurt"]
    quay.gift({"kind": "flag", "flag": "no wound penalty"})
    assert working(quay.plan("Strength", tn=10)) == ["2k2: 2k2 Strength", "Hurt, Gift: no penalty"]


def test_a_pool_given_outright_is_named_for_the_roll(quay):
    request = RollRequest(skill="Guns", trait="Agility", base=Pool.read("5k3+1"))
    shown = [working(plans.plan(quay.gm.view, quay.rook, request.but(title=title))) for title in ("bites", "")]
    assert shown == [["5k3+1: 5k3+1 bites"], ["5k3+1: 5k3+1 Guns"]]


def test_a_reroll_says_what_was_set_aside():
    quay = Quay("Hunting 1; Integrity 3.9")
    quay.rolls("Hunting", tn=15, raises=1)
    assert "The reroll made 10 (Kept 6, 4; Dropped 1), so the first roll stands" in quay.rerolls(6, 4, 1)
    assert "11 against TN 20\nRerolled from 10\nKept 6, 5" in quay.rerolls(6, 5, 1)
    quay.dice.will(10, 1, 7, 2)
    assert quay.wat.does(drama.integrity_roll, quay.latest().id).splitlines()[2:] == [
        "An Integrity Roll, in place of 11",
        "Kept 12 (10+2), 7, 1",
        "3k3: 3k3 Integrity Rank",
        "TN 20: 15, +5 (1 Raise)",
    ]


def test_an_overturned_success_is_left_to_the_gm(quay):
    quay.wat.does(rolls.make, quay.plan("Sea", tn=10), rolls.RollFollowUp(name="soul", text="devotion"))
    rethrow = rolls.Rethrow(cause="feature", was=10, remark="Fate")
    told = quay.gm.does(drama.overturn, quay.latest(), quay.latest().plan, Throw(), rethrow)
    assert "\nFate\n" in told and told.endswith("What the success gave is the GM's to take back.")


@pytest.mark.parametrize(
    ("faces", "raises", "verdict"),
    [
        ((5, 6, 5, 5), 0, "Anne wins, 11 to 10"),
        ((5, 4, 5, 5), 0, "Rook wins, 10 to 9"),
        ((5, 5, 5, 5), 0, "A tie at 10"),
        ((9, 5, 5, 5), 1, "Nobody wins, 14 to 10: the lead falls short of the Raises"),
    ],
)
def test_a_contest_leads_with_its_verdict(faces, raises, verdict):
    assert Quay().contests("Strength", "Rook", *faces, raises=raises).splitlines()[0] == verdict


def test_those_who_help_or_lead_or_fall_short_are_named(quay):
    assert "+3 Bess helps, +2 Rook helps" in quay.rolls("Hunting", helpers="Bess; Rook")
    told = quay.gm.does(checks.together, "Hunting", tn=13)
    assert told.startswith("Together: Bess fell short\n") and "+3 Bess leads" in told
    assert quay.gm.does(checks.together, "Hunting", tn=5).startswith("Together: Success\n")


def test_a_task_gives_its_progress(quay):
    quay.gm.does(checks.set_task, "Dig", 20)
    assert quay.rolls("Hunting", task="Dig").endswith("Dig: 10 of 20")
    assert quay.rolls("Hunting", task="Dig").endswith("Dig: 20 of 20, done in 2 rolls")
    quay.gm.does(checks.set_task, "Dig", 20)
    assert quay.gm.does(checks.set_task, "dig", 0) == "Dig is set aside"


def test_a_call_lists_each_result_as_it_now_stands_unless_it_is_secret(quay):
    quay.gm.does(calls.call, "Hunting", tn=12)
    key = quay.only(checks.Call).id
    quay.wat.does(calls.answer, key)
    assert quay.only(checks.Call).answered == ("Anne: Failure, 10",)
    quay.rerolls(7, 7)
    assert quay.only(checks.Call).answered == ("Anne: Success, 14",)
    quay.gm.does(calls.close, key)
    quay.gm.does(calls.call, "Hunting", tn=12)
    quay.dice.will(6, 6)
    assert quay.gm.does(calls.resolve, quay.only(checks.Call).id).startswith("Anne: Success, 12; Bess: Failure, 10\n")
    quay.gm.does(calls.call, "Hunting", secret=True)
    quay.wat.does(calls.answer, quay.only(checks.Call).id)
    assert quay.only(checks.Call).answered == ("Anne: rolled",)


def test_a_player_is_told_how_to_throw_real_dice():
    quay = Quay("Hunting 1 (Tracking)")
    quay.gm.does(lambda move: move.change(move.settings, real_dice=True))
    with pytest.raises(FacesWanted, match=r"^Rolls Hunting \(Tracking\): throw 3d10\. Reroll 1s once\. Tens explode"):
        quay.rolls("Hunting (Tracking)")
    with pytest.raises(FacesWanted, match="Nothing explodes"):
        quay.rolls("Stealth")


def test_a_refusal_gives_the_figures_and_names_what_is_in_the_way():
    quay = Quay("Hunting 4; Battle 4; Great Potential: Hunting")

    def said(skill, **options):
        return str(quay.roll_refusal(skill, **options))

    assert "at most 2 Raises (the Soul Ring), and this takes 3" in said("Battle", raises=3)
    assert "at most 4 Raises" in said("Hunting", raises=5)
    assert "no rank in Stealth" in said("Stealth", raises=1)
    assert "TN must be from 0 to 1,000" in said("Hunting", tn=-1)
    assert "Raises must be from 0 to 20" in said("Hunting", free_raises=21)
    assert "Athletics" in said("Atheltics") and "Athletics Emphasis" in said("Athletics (Baking)")
    quay.gift({"kind": "raise", "required": 1})
    assert "this takes 3" in said("Battle", raises=2)
    quay.gift({"kind": "flag", "flag": "no Raises"}, name="Gag")
    assert "Gag keeps Anne from making Raises" in said("Hunting", raises=1)
    quay.set("Rook", wounds=35)
    assert "Rook is Out" in said("Hunting", helpers="Rook")
    quay.set("Rook", hidden=True)
    assert "Rook" not in str(quay.wat.refusal(checks.contest, "", "Sea", "Roo"))
