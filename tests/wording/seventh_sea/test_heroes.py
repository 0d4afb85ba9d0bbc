"""What the cards and refusals say of making a hero, typed sheets and XP."""

import json

import pytest

from rules.seventh_sea.content.book import BOOK
from rules.seventh_sea.creation import advancement, drafts, sheet_entry, shelves
from rules.seventh_sea.creation.shelves import Shelf
from rules.seventh_sea.game import SEVENTH_SEA
from tests.moves import PureTable, import_character
from tests.rules.seventh_sea.creation.making import SPY, hero, refusal
from tests.rules.seventh_sea.skirmish.arena import Arena


@pytest.fixture
def sea(dice):
    return PureTable(SEVENTH_SEA, dice)


@pytest.mark.parametrize(
    ("sheet", "typed", "cause"),
    [
        ("", "Agility 5", "Agility cannot pass 4 at creation"),
        ("", "Courtier 5", "Courtier cannot pass 4 at creation"),
        ("Guns 2 (Pistol)", "Guns (Musket)", "Guns 2 holds at most 1"),
        ("Knives 4", "Knives (Knife, Stiletto, Main Gauche)", "Knives 4 holds at most 2"),
        ("", "Blind; Lame; Phobia: Rats 1", "That makes 11 points of Disadvantages"),
        ("Eisen", "Castillian Education", "only for heroes of Castille"),
        ("Avalon; Noble", "Dracheneisen: Lock", "only for heroes of Eisen"),
        ("Integrity 5.9", "Sacrosanct", "needs Integrity 6"),
        ("Small", "Large", "Large cannot be taken with Small"),
        ("", "Druidic Training", "needs the Ordained Advantage"),
        ("", "Sovereign's Path", "needs the World of Lordship Advantage"),
        ("Gentry", "Sorcerous Heritage: Porté", "needs noble blood"),
        ("Noble; Half-Blooded: Sorte; Half-Blooded: Porté", "Half-Blooded: Glamour", "another needs the GM"),
        ("Eisen", "Aldana", "a school of Castille"),
        ("Castille; Aldana", "Torres", "another needs the GM"),
        ("Castille; Traits 3", "Aldana Master", "needs Insight Rank 3, and Anne has 2"),
        ("Sailor; Guns 1", "Doubt: Guns", "Doubt is of a Profession skill"),
        ("", "Moto Curse", "not available"),
        ("", "Membership: The Masons 3", "gives no price"),
    ],
)
def test_a_purchase_that_needs_the_gm_names_the_rule_and_its_numbers(sheet, typed, cause):
    assert cause in str(refusal(sheet, typed))


@pytest.mark.parametrize(
    ("sheet", "typed", "cause"),
    [
        ("", "Agilty", "Did you mean Agility?"),
        ("", "Agility 2", "already has Agility 2"),
        ("", "Agility 11", "from 1 to 10"),
        ("", "Agility (Dodging)", "takes only a rank"),
        ("", "Lore 2", "Type it as Lore: Agriculture"),
        ("", "Guns: Pistol", "Type it as Guns (Pistol)"),
        ("", "Guns (Pistol)", "needs a rank in Guns"),
        ("Guns 1", "Guns (Cannon)", "no Guns Emphasis called “Cannon”"),
        ("Guns 3 (Pistol)", "Guns (pistol)", "already has that Emphasis"),
        ("", "Luck 4", "from 1 to 3"),
        ("", "Allies: A friend 1", "from 2 to 8"),
        ("Luck 3", "Luck", "already has Luck 3"),
        ("Silent", "Silent", "already has Silent"),
        ("", "Silent: Very", "takes no detail"),
        ("", "Phobia", "Type it as Phobia: the fear"),
        ("", "Phobia: rats|mice", "cannot contain a |"),
        ("", "Languages: Elvish", "no language called “Elvish”"),
        ("Virtue: Focused", "Hubris: Rash", "nobody has two Arcana"),
        ("Eisen; Noble", "Dracheneisen: Spikes", "Buy Dracheneisen: Panzerhand first"),
        ("Eisen; Noble", "Dracheneisen: Longbow", "no item called “Longbow”"),
    ],
)
def test_a_mistaken_purchase_says_what_is_wrong(sheet, typed, cause):
    assert cause in str(refusal(sheet, typed))


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (" ; ,", "has no entries"),
        ("Agility", "Agility needs its rank"),
        ("Agility 0", "rank of Agility must be from 1 to 10"),
        ("Guns 11", "rank of Guns must be from 1 to 10"),
        ("Integrity 10.1", "integrity in points must be from 0 to 100"),
        ("Guilders 1,000,001", "number of guilders must be from 0 to 1,000,000"),
        ("Rapier x0", "count of Rapier must be from 1 to 100"),
        ("Agility 3; Sky 3", "Sky is the lower of Agility and Intelligence, which makes it 2, not 3"),
        ("Guns 2; Insight 100", "makes it 102, not 100"),
        ("Insight Rank 2", "makes it 1, not 2"),
        ("Avalon; Languages: Théan, Eisen", "gives the nation twice, as “Avalon” and “Eisen”"),
        ("Wounds 5", "“Wounds 5” is for the GM's opponents"),
        ("Armor TN 20", "“Armor TN 20” is for the GM's opponents"),
        ("Wealthy", "not available in Théah"),
        ("Profession skill: Guns", "no skill on this sheet called “Guns”"),
        ("Charisma 3", "called “Charisma”"),
        ("Guns 1; " * 501, "the limit is 4,000"),
    ],
)
def test_a_wrong_entry_is_named(sea, typed, cause):
    assert cause in str(sea.wat.refusal(sheet_entry.create, "Anne", typed))


@pytest.mark.parametrize(
    ("field", "cause"),
    [
        ({"nation": "Atlantis"}, "character.nation is wrong: there is no nation called “Atlantis”"),
        ({"traits": {"Agility": 11}}, "character.traits.Agility"),
        ({"skills": {"Juggling": 1}}, "no skill called “Juggling”"),
        ({"skills": {"Guns: Big": 1}}, "no skill called “Guns: Big”"),
        ({"advantages": [{"name": "Wealthy"}]}, "no Advantage or Disadvantage called “Wealthy”"),
        ({"advantages": [{"name": "Luck", "rank": 4}]}, "Luck has at most 3"),
        ({"advantages": [{"name": "Swordsman Training", "detail": "Aldanna"}]}, "Did you mean Aldana?"),
        ({"skills": {"Guns": 1}, "emphases": {"Guns": ["Cannon"]}}, "no Guns Emphasis called “Cannon”"),
        ({"purse": {"florins": 1}}, "character.purse.florins"),
    ],
)
def test_a_wrong_field_in_a_file_is_named(sea, field, cause):
    document = {"format": 1, "game": "seventh-sea", "character": {"name": "Anne", **field}}
    assert cause in str(sea.wat.refusal(import_character, json.dumps(document).encode()))


@pytest.mark.parametrize(
    ("held", "number", "failing"),
    [
        ("Read Lips", 39, "The words are lost"),
        ("Read Lips", 40, "The words are lost"),
        ("Brash", 0, "Must attack"),
        ("Can't Lie", 0, "Must correct the lie"),
        ("Compulsion: dice 1", 0, "Gives in"),
        ("Compulsion: dice 3", 0, "Gives in"),
        ("Contrary", 15, "Must weigh in"),
        ("Epilepsy", 0, "A seizure"),
        ("Lunacy 2", 0, "Loses control"),
        ("Overconfident", 0, "Stands and fights"),
        ("Rumormonger", 3, "Spreads it"),
        ("Soft-Hearted", 0, "Cannot do it"),
    ],
)
def test_a_failed_roll_for_a_disadvantage_says_what_follows(held, number, failing):
    arena = Arena(f"{held}; Integrity 4")
    told = arena.use(arena.usable[0], number=number)
    assert failing in str(told)


def test_the_schools_on_offer_are_under_headings():
    offers = shelves.offers(BOOK, hero("Eisen; Drexel; Zweihander Position: Bittner"), Shelf.SCHOOLS, creating=False)
    assert [(offer.group, offer.cost) for offer in offers[2:6]] == [
        ("Choose a Zweihander Position", 0),
        ("Your school", None),
        ("Your school", 10),
        ("Others, with the GM's leave", 10),
    ]
    assert offers[4].typed == "Drexel Journeyman" and len(offers) == 3 + 1 + 19
    fresh = shelves.offers(BOOK, hero("Vodacce"), Shelf.SCHOOLS, creating=True)
    assert [offer.typed for offer in fresh if offer.group == "Join a school"] == [
        "Ambrogia Apprentice",
        "Rogers Apprentice",
    ]


@pytest.mark.parametrize(
    ("choices", "buy", "said"),
    [
        ("Eisen; Soul", "", "There is no Trait to raise called “Soul”"),
        ("Eisen", "Luck", "XP is spent last, and the Trait to raise is still to be chosen"),
        ("Eisen; Strength; Clergy; Knight", "", "Knight is for the Gentry or Noble Background"),
        ("Eisen; Strength; Peasant; Thug; Defense", "", "no Martial skill called “Defense”"),
        ("Eisen; Strength; Clergy; Scholar; Theology; Vaticine; Theology", "", "already has Lore: Theology"),
        (SPY, "Membership: Guild 1", "gives no price for Membership: Guild, so 1 XP needs the GM"),
        (SPY, "Soul 4; Courtier 3; Acting 2; Obtuse", "Acting 2 costs 4 XP, and Anne has 1"),
    ],
)
def test_the_builder_names_what_is_wrong(sea, choices, buy, said):
    assert said in str(sea.wat.refusal(drafts.begin, "Anne", choices, buy))


def test_a_purchase_that_cannot_be_taken_back_says_what_depends_on_it(sea):
    sea.wat.does(drafts.begin, "Anne", SPY)
    sea.wat.does(drafts.answer, sea.only(drafts.Draft).revision, "Hubris: Rash", "Guns 1", "Soul 4", "Strength 3")
    assert str(sea.wat.refusal(drafts.take_back, sea.only(drafts.Draft).revision, 0)) == (
        "Without Hubris: Rash, there is not enough XP for Strength 3. Take that back first."
    )


def test_a_new_hero_is_told_what_is_left_to_see_to(sea):
    told = str(sea.wat.does(drafts.begin, "Anne", "Montaigne; Reflexes; Merchant; Spy; Knives; Stiletto", "Valroux"))
    assert "40 XP unspent" in told and "Valroux asks for Membership" in told
    assert advancement.reminders(BOOK, hero("Half-Blooded: Porté; Bring 2")) == ["Porté: 6 Knack XP left"]


def test_a_typed_sheet_and_its_correction_are_announced(sea):
    assert "no XP was counted" in sea.wat.does(sheet_entry.create, "Anne", "Guns 1")
    assert "Anne's sheet is corrected: Guns 2" in sea.wat.does(sheet_entry.edit, "", sheet="Guns 2").public


def test_xp_is_told_with_what_it_was_for_and_what_it_bought(sea):
    sea.wat.does(sheet_entry.create, "Anne", "Traits 3; Soul 2; Guns 8")
    assert sea.gm.does(advancement.award, "", 27, "the siege") == "Anne: 27 XP (+27 for the siege)"
    assert sea.gm.does(advancement.award, "Anne", -2) == "Anne: 25 XP (-2)"
    assert sea.wat.does(advancement.spend, "", "Guns 10 (Pistol), Luck").splitlines() == [
        "Anne spends 24 XP, and has 1 left",
        "Guns 10 (Pistol): 21 XP",
        "Luck 1: 3 XP",
        "Insight Rank 2",
    ]
