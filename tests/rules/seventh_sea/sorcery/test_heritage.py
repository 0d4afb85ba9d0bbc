from collections import Counter

import pytest

from rules.core.errors import Refusal, WrongField
from rules.seventh_sea.character import heritage
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.content import sorceries
from rules.seventh_sea.content.book import BOOK
from rules.seventh_sea.content.effects import Feature
from rules.seventh_sea.creation import advancement, drafts, purchases, shelves
from rules.seventh_sea.effects.amount_dice import AmountThrown
from rules.seventh_sea.effects.house_rules import HouseRule
from rules.seventh_sea.game import SEVENTH_SEA
from rules.seventh_sea.house import blanks
from rules.seventh_sea.house.blanks import RuleRequest
from rules.seventh_sea.sorcery import events, powers
from tests.rules.seventh_sea.creation.making import strictly
from tests.rules.seventh_sea.facts import public, results
from tests.rules.seventh_sea.sorcery.circle import Circle, bought, rolled


def test_the_catalogue_has_the_books_counts():
    knacks = Counter(knack.school for knack in BOOK.knacks.values())
    assert (len(BOOK.sorceries), len(BOOK.degrees)) == (6, 18)
    assert [knacks[school] for school in ("Druidism", "Glamour", "Porté", "Sorte")] == [5, 15, 6, 5]
    assert sorted({rune.order for rune in BOOK.runes.values()}) == list(range(1, 25))
    assert {rune.slot for rune in BOOK.runes.values()} == {"", "Stans", "Velstand", "Nød"}
    types = Counter(knack.slot for knack in BOOK.knacks.values() if knack.school == "Glamour")
    assert types == dict.fromkeys(("Brawn", "Finesse", "Panache", "Resolve", "Wits"), 3)
    assert len({(power.knack, power.degree) for power in BOOK.legend_powers.values()}) == 45
    jack = BOOK.powers["Jack Apprentice"], BOOK.powers["Jack Master"]
    assert [len(jack[0].choices), len(BOOK.forms), len(jack[1].choices)] == [9, 5, 10]


def test_every_entry_is_summed_up_and_names_only_what_exists():
    entries = [
        *BOOK.sorceries.values(),
        *BOOK.degrees.values(),
        *BOOK.knacks.values(),
        *BOOK.workings.values(),
    ]
    assert all(entry.note for entry in entries)
    assert {power.handler for power in BOOK.powers.values()} - {""} == set(powers.HANDLERS)
    assert {power.knack for power in BOOK.powers.values()} - {""} <= set(BOOK.knacks)
    assert len(BOOK.workings) == len(BOOK.powers) + len(BOOK.runes) + len(BOOK.marks)


def test_a_sorcerer_made_by_the_book():
    answers = ["Vestenmannavnjar", "Stamina", "Noble", "Sorcerer", "Lærdom", "Divination", "Medicine", "Staves"]
    answers += ["Brash", "Unlucky 1", "Sorcerous Heritage: laerdom", "Virtue: Focused", "Intelligence 3", "Soul 3"]
    answers += ["Lore: Sorcery 2", "Divination 2", "Divination (Runes)", "Sterk 2", "Krieg 2", "Villskap 2", "styrke"]
    circle = Circle("Traits 2")
    hero = drafts.question(circle.wat.view, drafts.Draft(id=0, seat=1, name="Runa", answers=answers), 0).hero
    assert (hero.xp, heritage.knack_xp(BOOK, hero, "Lærdom")) == (0, 0)
    assert hero.sorcery.knacks == {"Sterk": 2, "Krieg": 2, "Villskap": 2, "Styrke": 1}

    circle.put("Ana", **{field: getattr(hero, field) for field in ("traits", "skills", "advantages", "sorcery")})
    assert circle.figure().insight == 129
    pools = [circle.preview(rune) for rune in hero.sorcery.knacks]
    assert pools == ["5k3 TN 20", "5k3 TN 15", "5k3 TN 15", "4k3 TN 15"]
    assert (
        str(circle.cast("Sterk", 5, 4, 4, 1, 1, 1, 1).one(AmountThrown).pool) == "2k2"
        and circle.latest().total == 20 - 7
    )
    assert circle.cast("Sterk", 7, 7, 7, 1, 1).one(events.UsesLeft).left == 1 and circle.armor_tn() == 20
    circle.cast("Villskap", 7, 7, 7, 1, 1)
    assert circle.preview("Throw lightning", target="Rook", number=25) == "3k1 TN 15"
    assert circle.refused("Throw lightning", target="Rook", number=26) == "beyond-reach"


def test_knack_xp_is_spent_first_and_only_on_knacks():
    hero = bought("Sorcerous Heritage: Porte", "Bring 3", "Blooding 2")
    assert (hero.xp, heritage.knack_xp(BOOK, hero, "Porté")) == (40, 2)
    offers = shelves.offers(BOOK, hero, shelves.Shelf.KNACKS, creating=True)
    assert ("Bring 4", 6) in [(offer.typed, offer.cost) for offer in offers]
    assert purchases.buy(BOOK, hero, "Bring", strictly).xp == 34


def test_twice_blooded_is_two_apprenticeships_with_12_knack_xp_each():
    both = ("Half-Blooded: Sorte", "Half-Blooded: Glamour")
    hero = bought(*both, "Staves Knack 3")
    assert (hero.xp, heritage.degrees(BOOK, hero)) == (50 - 12, {"Sorte": 1, "Glamour": 1})
    assert [heritage.knack_xp(BOOK, hero, school) for school in ("Sorte", "Glamour")] == [0, 12]
    assert "Staves" not in hero.skills


@pytest.mark.parametrize(
    ("purchases_", "code"),
    [
        (["Sterk"], "lacks-sorcery"),
        (["Half-Blooded: Sorte", "Cups 4"], "over-knack-cap"),
        (["Half-Blooded: Sorte", "Half-Blooded: Sorte"], "already-held"),
        (["Half-Blooded: Sorte", "Half-Blooded: Porté", "Half-Blooded: Glamour"], "too-many-of-advantage"),
        (["Half-Blooded: Sorte", "Full-Blooded: Sorte"], "excluded-by-advantage"),
        (["Full-Blooded: Sorte 2"], "needs-insight"),
        (["Full-Blooded: Druidism"], "unknown-name"),
        (["Full-Blooded: Lærdom", "Sterk 6"], "out-of-range"),
        (["Full-Blooded: Lærdom", "Nod"], "ambiguous-name"),
        (["Full-Blooded: Lærdom", "Stans: Emotion", "Stans: Weather"], "knack-slot-taken"),
        (["Full-Blooded: Glamour", "Iron Meg", "The Horned Hunter"], "knack-slot-taken"),
        (["Full-Blooded: Pyeryem", "Pyeryem Knack"], "detail-needed"),
        (["Full-Blooded: Lærdom", "Sterk 2", "Sterk 2"], "rank-not-higher"),
        (["Druidic Training"], "needs-advantage"),
        (["Ordained", "Druidic Training", "Full-Blooded: Glamour"], "excluded-by-advantage"),
    ],
)
def test_purchases_that_are_refused(purchases_, code):
    hero = bought(*purchases_[:-1])
    with pytest.raises(Refusal) as refusal:
        purchases.buy(BOOK, hero, purchases_[-1], strictly, creating=True)
    assert refusal.value.code == code


def test_heritage_needs_noble_blood_at_creation_and_later_degrees_give_no_knack_xp():
    with pytest.raises(Refusal) as refusal:
        bought("Full-Blooded: Sorte", sheet="Background: Peasant; XP 50")
    assert refusal.value.code == "needs-noble-blood"
    circle = Circle("Traits 3; Noble; Full-Blooded: Sorte; Cups 4; XP 30", "Noble; XP 30")
    assert circle.hawise.refused(advancement.spend, "", "Full-Blooded: Sorte") == "only-at-creation"
    circle.wat.does(advancement.spend, "", "Sorcerous Heritage: Sorte Adept; Cups 5")
    assert (circle["Ana"].xp, heritage.degree(BOOK, circle["Ana"], "Sorte")) == (30 - 10 - 10, 2)
    assert heritage.knack_xp(BOOK, bought("Ordained", "Druidic Training"), "Druidism") == 20


def test_pyeryem_is_the_gms_to_fill_in():
    circle = Circle("Stamina 3; Full-Blooded: Pyeryem; Pyeryem Knack: Bear 2")
    told = circle.cast("Roll a Pyeryem Knack", 5, 5, 5, 1, 1, text="stamina", number=15)
    assert results(told) == [("Ana", 15, 15)] and rolled(told) == "5k3 TN 15" and not circle.at_work()
    assert "Pyeryem Apprentice" in [source.feature.id for source in circle.figure().sources]


def test_a_sheet_takes_its_knacks_along_and_leaves_its_workings():
    circle = Circle("Full-Blooded: Lærdom; Krieg 2")
    circle.cast("Krieg", 9, 9, 1, 1)
    moved = SEVENTH_SEA.portable(circle.gm.view, circle["Ana"]).sorcery
    assert (moved.knacks, moved.workings, moved.today) == ({"Krieg": 2}, (), {})
    edited = Hero.model_validate({"id": 1, "name": "Ana", "sorcery": {"knacks": {"Fireball": 1}}})
    with pytest.raises(WrongField) as wrong:
        SEVENTH_SEA.checked(circle.campaign, edited)
    assert wrong.value.path == "sorcery.knacks.Fireball"


@pytest.mark.parametrize(
    ("power", "given", "code"),
    [
        ("Fireball", {}, "unknown-name"),
        ("Bless", {"target": "Bo", "choice": "Cups"}, "degree-lacking"),
        ("Inscribe", {"text": "Axe"}, "degree-lacking"),
        ("Sterk", {}, "knack-lacking"),
        ("Krieg", {"target": "Bo"}, "option-not-taken"),
        ("Krieg", {"careful": True}, "no-fate-lash"),
        ("Krieg", {"raises": 3}, "too-many-raises"),
        ("Krieg", {"raises": -1}, "out-of-range"),
        ("Invoke", {}, "option-missing"),
        ("Herje", {}, "option-missing"),
        ("Herje", {"target": "Bo; Rook"}, "too-many-targets"),
        ("Speak an object's name", {}, "nothing-to-use-on"),
        ("Throw lightning", {"target": "Rook"}, "rune-not-borne"),
    ],
)
def test_casts_that_are_refused(power, given, code):
    assert Circle("Full-Blooded: Lærdom; Krieg 2; Herje 1").refused(power, **given) == code


def test_a_hidden_sorcerer_leaves_no_trace():
    circle = Circle("Traits 2", rook="Full-Blooded: Lærdom; Herje 2")
    circle.put("Rook", hidden=True)
    assert not public(circle.cast("Herje", 9, 9, 1, 1, 1, by="Rook", target="Ana"))
    assert circle["Rook"].wounds == 1


def having(field, value, powers):
    return {name for name, power in powers.items() if getattr(power, field) == value}


def test_a_legends_power_is_a_free_action_for_one_soul_but_for_these():
    powers = BOOK.legend_powers
    assert powers.keys() - having("soul", 1, powers) == {"Green Man Master", "Mad Jack O'Bannon Master"}
    assert powers.keys() - having("actions", 0, powers) == having("actions", 1, powers)
    assert having("actions", 1, powers) == {"Jack Apprentice", "Jack Adept"}
    assert all(name == f"{power.knack} {sorceries.DEGREE_NAMES[power.degree - 1]}" for name, power in powers.items())


def test_the_other_powers_take_the_books_degrees_and_actions():
    powers = {name: power for name, power in BOOK.powers.items() if name not in BOOK.legend_powers}
    adepts = "Lesser Gesa; Blessing of Good Fortune; Inscribe; Walk; Break a fall; Tug a strand; Stretch a strand"
    masters = "Greater Gesa; Bestow on a ship; Become; Use your own rune; Make a gateway; Cut a strand; Spin a strand"
    assert [having("degree", degree, powers) for degree in (2, 3)] == [
        set(each.split("; ")) for each in (adepts, masters)
    ]
    # Counted in Simple Actions. Lightning is paid for as an attack, and a fall leaves no time.
    rolled = {name: power.actions for name, power in powers.items() if power.rolls and power.actions != 2}
    assert rolled == {"Inscribe": 6, "Become": 20, "Blood an object": 20, "Throw lightning": 0, "Break a fall": 0}
    assert having("actions", 1, powers) == {"Take from the Pocket"}


def test_the_gms_effects_for_a_degree_of_pyeryem_reach_only_those_who_have_it():
    circle = Circle("Full-Blooded: Pyeryem")
    fur = Feature(name="Pyeryem Apprentice", effects=[{"kind": "stat", "stat": "Armor TN", "add": 5}])
    circle.gm.does(blanks.write, RuleRequest(fur.name, note="Thick fur."))
    circle.gm.does(lambda move: move.change(move.all(HouseRule)[0], feature=fur))
    circle.gm.does(blanks.write, RuleRequest(fur.name, note="Thicker fur."))
    assert (circle.armor_tn(), circle.armor_tn("Bo")) == (20, 15)


def test_sorcery_takes_a_complex_action_unless_it_says_otherwise():
    simple_actions = {name: power.actions for name, power in BOOK.powers.items() if power.school != "Glamour"}
    assert {name: count for name, count in simple_actions.items() if count not in (0, 2)} == {
        "Inscribe": 6,
        "Become": 20,
        "Blood an object": 20,
        "Take from the Pocket": 1,
    }
    assert {name for name, count in simple_actions.items() if not count} == {
        *("Auspices", "Break a Gesa", "Face the weakness"),
        *("Speak an object's name", "Pass on an object", "Throw lightning", "Reroll a die", "Share Storsæd's dice"),
        *("Drop an anchor", "Break a fall", "Make a gateway"),
        *("Note a strand", "Mark a Court Card"),
    }
