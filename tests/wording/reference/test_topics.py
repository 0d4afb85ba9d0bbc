import re
from typing import get_args

import pytest

from rules.chronica import game as chronica
from rules.core.errors import Breach
from rules.seventh_sea.content import effects
from rules.seventh_sea.content.book import BOOK
from rules.seventh_sea.content.effects import Feature
from rules.seventh_sea.game import SEVENTH_SEA
from rules.seventh_sea.reference import effect_descriptions

SEA = SEVENTH_SEA.reference


def said(reference, name):
    return "\n".join(reference.named(name)[0].lines)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Iron Meg", "Apprentice: Heal Land × rank Wounds."),
        ("Porté", "Adept: Six anchors."),
        ("Staves Knack", "authority"),
        ("Stone Knight Master", "It lasts 1 day."),
        ("Stone Knight Master", "Wounds count as no worse than Injured."),
        ("Thomas Master", "It lasts a round for each rank."),
        ("Green Man Apprentice", "+the best die to the total."),
        ("Jeremiah Berek Apprentice", "+2 × Knack rank to the total on any roll."),
        ("Broken Gesa", "• No Soul Points."),
    ],
)
def test_sorcery_reads_plainly(name, words):
    assert words in said(SEA, name)


def test_entries_give_the_books_numbers():
    assert "+2k1 on Initiative" in said(SEA, "Aldana Apprentice")
    assert "DR 5k3" in said(SEA, "Musket (weapon)")
    assert "Grazed +2, Hurt +5, Injured +10, Crippled +15, Down +30" in said(SEA, "Wounds")
    assert "Strength 2, Defense 3; may burn as a fire ship for Strength 5" in said(SEA, "Light Ship")
    assert "Aim, Fitness, Sense" in said(chronica.CHRONICA.reference, "archer (mentor)")
    assert "A d10 tool, wielded with Aim.\nIt needs bolts." in said(chronica.CHRONICA.reference, "crossbow")


WORDED = [
    ({"kind": "roll", "rolled": -2, "kept": -1, "tn": "5*rank"}, "-2k1, +5 × rank to the TN."),
    ({"kind": "roll", "rolled": "Raises/2", "when": ["!roll:attack"]}, "+(Raises/2)k0 not on attacks."),
    ({"kind": "stat", "stat": "Reduction cut", "add": 2}, "Ignores 2 of the target's Reduction."),
    (
        {"kind": "stat", "stat": "Fear", "add": 1, "on": "hit", "lasts": "scene"},
        "After you hit: +1 Fear, for the scene.",
    ),
    ({"kind": "raise", "free": 2, "when": ["weapon:Small|weapon:Whip"]}, "2 Free Raises with a Small weapon or Whip."),
    ({"kind": "action", "act": "attack", "cost": 1}, "An attack takes a Simple Action."),
    ({"kind": "flag", "flag": "no Soul", "side": "foe"}, "For those who act against you, no Soul."),
    ({"kind": "override", "explode_on": 9}, "Dice explode on 9 and 10."),
    ({"kind": "grant", "grant": "Soul discount", "amount": 2}, "Each rank of Soul costs 2 less."),
    ({"kind": "pool", "pool": "Drama", "amount": 1, "on": "session"}, "Each session: +1 Drama."),
    ({"kind": "wounds", "amount": "-1k1", "on": "use"}, "When used: 1k1 Wounds healed."),
    ({"kind": "blow", "does": "add damage", "amount": 3, "on": "hit"}, "After you hit: add damage (3)."),
    ({"kind": "condition", "condition": "Prone", "on": "hit", "to": "target"}, "After you hit: for the target, Prone."),
    ({"kind": "note", "text": "It glows."}, "It glows."),
    (
        {"kind": "check", "roll": "Land", "tn": 20, "failure": [{"kind": "wounds", "amount": 2}]},
        "Roll Land at TN 20, on failure, 2 Wounds.",
    ),
]


@pytest.mark.parametrize(("effect", "words"), WORDED)
def test_an_effect_is_told_from_its_own_fields(effect, words):
    assert effect_descriptions.sentence(BOOK, Feature(name="It", effects=[effect]).effects[0]) == words


@pytest.mark.parametrize(
    ("effect", "one", "two"),
    [
        ({"kind": "stat", "stat": "Confession months"}, "+1 month for", "+2 months for"),
        ({"kind": "stat", "stat": "Fear ignored"}, "+1 rank of", "+2 ranks of"),
        ({"kind": "stat", "stat": "Range"}, "+1 foot of", "+2 feet of"),
        ({"kind": "stat", "stat": "Rest"}, "+1 Wound healed", "+2 Wounds healed"),
        ({"kind": "stat", "stat": "Soul Points"}, "+1 Soul Point.", "+2 Soul Points."),
        ({"kind": "stat", "stat": "Stride"}, "+1 foot on", "+2 feet on"),
        ({"kind": "pool", "pool": "attacks", "on": "hit"}, "+1 attack at", "+2 attacks at"),
        ({"kind": "pool", "pool": "guilders", "on": "use"}, "+1 guilder.", "+2 guilders."),
        ({"kind": "grant", "grant": "Civil surcharge"}, "1 more time.", "2 more times."),
    ],
)
def test_a_noun_agrees_with_an_effects_amount(effect, one, two):
    field = "add" if effect["kind"] == "stat" else "amount"
    for amount, words in ((1, one), (2, two)):
        feature = Feature(name="It", effects=[{**effect, field: amount}])
        assert words in effect_descriptions.sentence(BOOK, feature.effects[0])


def test_every_kind_of_effect_is_worded():
    kinds = {get_args(kind.model_fields["kind"].annotation)[0] for kind in get_args(get_args(effects.Effect)[0])}
    assert kinds == {effect["kind"] for effect, _ in WORDED}


@pytest.mark.parametrize(
    ("reference", "breach", "labels"),
    [
        (chronica.CHRONICA.reference, Breach("no-rush", "Vigor Rush"), ["Vigor Rush"]),
        (chronica.CHRONICA.reference, Breach("no-arrows", "Supplies", entry="bow"), ["Supplies", "bow (tool)"]),
        (SEA, Breach("too-many-raises", "Raises"), ["Raises"]),
        (SEA, Breach("stance-barred", "Stances", entry="Attack"), ["Stances", "Attack (stance)"]),
    ],
)
def test_a_breach_leads_to_its_rule(reference, breach, labels):
    assert [topic.label for topic in reference.behind(breach)] == labels


@pytest.mark.parametrize("reference", [chronica.CHRONICA.reference, SEA], ids=["chronica", "seventh-sea"])
def test_no_topic_shows_the_notation_of_the_data_files(reference):
    topics = reference.topics()
    raw = re.compile(r"[{}$|?]|\b(?:roll|weapon|about|foe|is|turn):\w")
    assert [line for topic in topics for line in topic.lines if raw.search(line)] == []
