"""What the cards and refusals say of the GM's own rules."""

import pytest

from rules.seventh_sea.arcana import virtues
from rules.seventh_sea.creation import sheet_entry
from rules.seventh_sea.house import blanks
from rules.seventh_sea.house.blanks import RuleRequest
from tests.rules.seventh_sea.quay import Quay


def test_a_filled_blank_lists_its_terms_and_its_note_is_told_when_it_is_used():
    quay = Quay("Virtue: Passionate")
    quay.gm.does(blanks.write, RuleRequest("passionate", note="For love", drama=2, uses=1, per="scene"))
    quay.gm.does(blanks.add_effect, "passionate", "roll", "+2k0", "attack", "", "one roll")
    assert quay.gm.does(blanks.add_effect, "passionate", "stat", "Armor TN +5").splitlines() == [
        "House rule: Virtue: Passionate",
        "Fills a blank in the book",
        "For love",
        "Each use: 2 Drama, 1 a scene",
        "Roll: +2k0 (attack). When used, one roll",
        "Stat: Armor TN +5. When used, for the scene",
    ]
    told = quay.wat.does(virtues.use)
    assert "For love" in told and "no rule" not in told
    assert "left this scene" in str(quay.wat.refusal(virtues.use))


def test_a_rule_tells_its_reminder_and_what_is_left_once_it_is_withdrawn():
    quay = Quay()
    quay.gm.does(blanks.write, RuleRequest("Flair", kind="technique"))
    quay.gm.does(blanks.add_effect, "Flair", "Note", "Take a bow")
    quay.gm.does(sheet_entry.edit, "Anne", sheet="Flair")
    assert "Flair: Take a bow" in quay.use("Flair")
    assert "No effects" in quay.gm.does(blanks.remove, "Flair", only_effects=True)
    assert "Anne keeps its name on the sheet" in quay.gm.does(blanks.remove, "Flair")


@pytest.mark.parametrize(
    ("effect", "field"),
    [
        (("Spell", "+1k0"), "kind"),
        (("Stat", "Charm +1"), "what"),
        (("Roll", "+1k0", "; ".join(f"if {n}" for n in range(11))), "when"),
        (("Wounds", "3", "", "Always"), "on"),
        (("Wounds", "3", "", "If the check fails"), "on"),
        (("Wounds", "3", "", "", "The round"), "lasts"),
    ],
)
def test_a_wrong_effect_names_its_field(effect, field):
    assert str(Quay().gm.refusal(blanks.add_effect, "Loyal", *effect)).startswith(f"The field {field} is wrong.")


@pytest.mark.parametrize(("per", "ending"), [("day", "left this day. Wait for the next."), ("ever", "left.")])
def test_a_spent_virtue_says_whether_its_uses_come_back(per, ending):
    quay = Quay("Virtue: Passionate")
    quay.gm.does(blanks.write, RuleRequest("passionate", note="For love", uses=1, per=per))
    quay.wat.does(virtues.use)
    assert str(quay.wat.refusal(virtues.use)).endswith(f"has no uses of Passionate {ending}")
