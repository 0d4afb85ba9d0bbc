"""Heroes made, typed and improved in a language other than English."""

import pytest

from rules.language.languages import speaking
from rules.language.translate import tr_name
from rules.seventh_sea.adventuring import gear
from rules.seventh_sea.content.book import BOOK
from rules.seventh_sea.creation import drafts, purchase_requests, shelves, stored_purchases
from rules.seventh_sea.rolling import roll_requests
from tests import pseudo
from tests.rules.seventh_sea.creation.making import SPY, hero


@pytest.fixture(autouse=True)
def made_up_language():
    with pseudo.installed():
        yield


def translated(english):
    with speaking(pseudo.CODE):
        typed = purchase_requests.example(english)
    assert not any(letter.isascii() and letter.isalpha() for letter in typed), typed
    return typed


@pytest.mark.parametrize(
    ("choices", "bought"),
    [
        (SPY, "Hubris: Rash; Guns 2 (Pistol); Lore: Law 1; Valroux Apprentice; Languages: Eisen; Agility 4"),
        ("Eisen; Strength; Clergy; Scholar; Theology; Vaticine; Law", ""),
        ("Eisen; Strength; Peasant; Soldier; Crossbows; Polearms; Lore: Law", ""),
    ],
)
def test_a_half_made_hero_is_stored_the_same_in_any_language(sea, choices, bought):
    def stored(spell):
        sea.wat.does(drafts.begin, "Anne", spell(choices))
        if bought:
            purchases = purchase_requests.split(spell(bought))
            sea.wat.is_allowed(drafts.answer, sea.only(drafts.Draft).revision, *purchases)
        return sea.only(drafts.Draft).answers

    english = stored(str)
    sea.gm.does(lambda move: move.change(move.settings, language=pseudo.CODE))
    assert stored(translated) == english
    assert len(english) == len(purchase_requests.split(f"{choices};{bought}"))


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("agil 3", "Agility 3"),
        ("guns (pistol) 2", "Guns 2 (Pistol)"),
        ("Aldana Journeyman", "Swordsman Training: Aldana 2"),
        ("Sworn Enemy: “Louis 14”", "Sworn Enemy: “Louis 14”"),
        ("Sworn Enemy: “the Count”", "Sworn Enemy: the Count"),
    ],
)
def test_a_purchase_is_stored_in_full(sea, typed, stored):
    assert stored_purchases.in_english(sea.wat.view, hero(), typed) == stored


def test_every_offer_is_bought_by_its_label_as_by_its_english(sea):
    sheet = hero("Eisen; Guns 3; Lore: Law 1; Drexel; Full-Blooded: Porté")
    english = [offer.typed for offers in shelves.stock(BOOK, sheet, creating=True).values() for offer in offers]
    with speaking(pseudo.CODE):
        offers = [offer for offers in shelves.stock(BOOK, sheet, creating=True).values() for offer in offers]
        assert sorted(offer.typed for offer in offers) == sorted(english)
        for offer in [offer for offer in offers if not offer.lacks][::5]:
            assert offer.label != offer.typed
            by_label, by_english = (
                stored_purchases.in_english(sea.wat.view, sheet, each) for each in (offer.label, offer.typed)
            )
            assert by_label == by_english


def test_a_sheet_is_typed_with_translated_keywords():
    with speaking(pseudo.CODE):
        entries = [
            translated("Nation: Eisen; Traits 3; Skills: Guns 2 (Pistol); Integrity 4; Armor TN 20; Four legs; Wind 3"),
            f"1.200 {tr_name('guilders')}",
            f"{tr_name('Item')} : {tr_name('Dagger')} ({gear.MARKS['off hand']()})",
        ]
        typed = hero("; ".join(entries))
    english = hero(
        "Eisen; Traits 3; Guns 2 (Pistol); Integrity 4; Armor TN 20; Four legs; 1,200 guilders; Dagger (off hand)"
    )
    assert typed.but(ledger=()) == english.but(ledger=())


def test_a_roll_that_is_typed_in_translation_is_saved_in_english():
    with speaking(pseudo.CODE):
        request = roll_requests.named(BOOK, hero("Guns 2 (Pistol)"), translated("Guns (Pistol)/Strength"))
        assert (request.typed(BOOK), request.trait) == ("Guns (Pistol)", "Strength")
