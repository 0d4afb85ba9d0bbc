"""Making, advancing and equipping heroes by cards and commands."""

import json

import pytest

from rules.seventh_sea.content.book import BOOK
from rules.seventh_sea.creation import shelves

SPY = "Vodacce; Agility; Merchant; Spy; Knives; Stiletto"
KIND = "What kind of thing?"


async def picks(person, card, *labels):
    """Pick each option in turn, from whichever menu has it. Every card on the way shows the XP."""
    for label in labels:
        menu = next(name for name in card.menus if any(offer.startswith(label) for offer in card.offers(name)))
        answer = await person.picks(card, menu, label)
        assert " XP" in card or "guilders left" in card
    return answer


async def test_a_swordsman_is_made_by_taps_across_a_restart(sea):
    me = sea.stranger
    card = await me.does("character create", name="Odile")
    assert card.private and "50 XP" in card
    await picks(me, card, "Eisen", "Intelligence")
    await me.presses(card, "Back")
    await picks(me, card, "Strength", "Noble", "Squire")
    await sea.restart()
    await picks(me, card, "Swordsmanship", "Lore")
    await me.fills(await me.presses(card, "Type one"), word="*Sieges*")
    card = await me.does("character create", name="Odile")
    await picks(me, card, "Defense", "Greatsword", "Agility 3", "Swordsman schools", "Drexel")
    assert "28 XP left" in card and "Zweihander Positions to choose, at no cost: 2" in card
    await picks(me, card, "Zweihander Position: Bittner", "Zweihander Position: Metzger")
    await picks(me, card, "Skills", "Swordsmanship 2", "Games", "Chess", "Emphases", "Swordsmanship (Greatsword)")
    await picks(me, card, "Advantages", "Languages", "Théan · 2 XP", "Arcana", "Hubris: Rash · pays 10 XP")
    await picks(me, card, "Disadvantages")
    await me.fills(await picks(me, card, "Phobia"), word="deep water")
    await picks(me, card, "Skills", "Craft")
    await me.fills(await picks(me, card, "…"), word="Clocks")
    assert "31 XP left" in card and "Arcana" not in card.offers(KIND)
    await me.presses(card, "Take back")
    await picks(me, card, "Agility 3")
    await me.presses(card, "Create")
    odile = await sea.sheet("Odile")
    assert "Odile · Eisen, Noble, Squire\nOdile joins the story" in sea.last
    assert card.buttons == ["Roll", "Sheet", "Buy gear"]
    assert (odile.xp, odile.bought("Agility"), odile.at("hand").name) == (43, 2, "Greatsword")
    assert {"Lore: *Sieges*", "Games: Chess", "Craft: Clocks"} <= set(odile.skills)
    sheet = await me.does("sheet")
    assert all(
        fact in sheet for fact in ("Drexel", "Languages: Théan", "Phobia: deep water 1", "Rash", "43 XP unspent")
    )


async def test_a_heritage_leads_on_to_its_knacks_which_have_their_own_xp(sea):
    me = sea.stranger
    card = await me.does("character create", name="Runa", choices="Vesten; Stamina; Noble; Sorcerer")
    await picks(me, card, "Lærdom", "Divination", "Medicine", "Staves", "Sorcery", "Sorcerous Heritage: Lærdom")
    assert "40 XP left" in card and "Lærdom: 20 Knack XP left" in card
    await picks(me, card, "Sterk 1", "Sterk 2", "Sterk 3", "Sterk 4", "Sterk 5 · 10 XP")
    assert "30 XP left" in card and "Knacks: Sterk 5" in card and "Knack XP" not in card


async def test_what_the_rules_forbid_is_refused_until_the_gm_overrules(sea):
    me = sea.stranger
    card = await me.does("character create", name="Odile", choices=SPY)
    await picks(me, card, "Soul 3", "Soul 4")
    short = await sea.refuses(picks(me, card, "Reflexes 3"))
    assert "Reflexes 3 costs 12 XP, and Odile has 8" in short
    banned = await sea.refuses(me.fills(await me.presses(card, "Type"), typed="Luck; Magic Resistance"))
    assert "Magic Resistance is not available in Théah" in banned and "8 XP left" in card
    await me.presses(short, "Ask the GM")
    asking = sea.last
    assert "Only the GM" in await sea.refuses(me.presses(asking, "Overrule"))
    await sea.gm.presses(asking, "Overrule")
    await picks(me, card, "Disadvantages", "Blind")
    assert "2 XP left" in card and "Reflexes 3" in card
    await me.presses(card, "Create")
    assert (await sea.sheet("Odile")).xp == 2


async def test_membership_takes_the_price_that_the_gm_agrees(sea):
    card = await sea.gm.does("npc add", name="Rook", villain=True, hidden=True)
    await picks(sea.gm, card, "Fencer", "Swordsman schools")
    refused = await sea.gm.fills(await picks(sea.gm, card, "Membership"), price="0")
    await sea.gm.presses(refused, "Overrule")
    await sea.gm.presses(card, "Create")
    assert "That card was behind" in card and "Membership: Swordsman's Guild" in card
    await sea.gm.presses(card, "Create")
    rook = await sea.sheet("Rook")
    assert (rook.is_players, rook.hidden, rook.has("Membership")) == (False, True, True)
    assert not any("Rook" in message for message in sea.public())


async def test_old_cards_and_second_taps_buy_nothing_and_discarding_asks_first(sea):
    me = sea.stranger
    card = await me.does("character create", name="Odile", choices=SPY)
    await sea.at_once(*(me.picks(card, "Raise a Trait", "Strength 3") for _ in range(2)))
    traits = card.menu("Raise a Trait")
    assert "38 XP left" in card
    await me.presses(card, "Discard")
    await me.presses(card, "Back")
    assert "38 XP left" in card
    await me.presses(card, "Discard")
    await me.presses(card, "Discard")
    assert "thrown away" in await sea.refuses(me.presses_old(card, traits, [traits["options"][0]["value"]]))
    assert "Use one way" in await me.is_refused("character create", name="Odile", choices=SPY, sheet="Guns 1")
    assert "one villain" in await sea.gm.is_refused("npc add", name="Rook", villain=True, count=2)


async def test_xp_is_awarded_by_form_spent_from_the_shelves_and_listed(sea):
    await sea.gm.fills(await sea.gm.does("sea xp"), award="9", why="The siege")
    assert "Inés: 9 XP" in sea.last and "Bram: 9 XP" in sea.last
    assert "Only the GM" in await sea.ines.is_refused("sea xp", award=9)
    assert "Athletics 3" in await sea.ines.is_offered("sea xp", "buy", "athl")
    card = await sea.ines.does("sea xp")
    await picks(sea.ines, card, "Skills", "Athletics 3")
    assert "6 XP left" in card and "Inés spends 3 XP" in sea.last
    await sea.ines.does("sea xp", buy="Luck")
    assert "costs 12 XP, and Inés has 3" in await sea.ines.is_refused("sea xp", buy="Strength")
    await sea.ines.presses(card, "Ledger")
    assert card.text.splitlines() == ["Inés's ledger: 3 XP left", "-3 Luck 1", "-3 Athletics 3", "+9 The siege"]
    assert "Bram" in await sea.ines.is_refused("sea xp", character="Bram")


async def test_every_offer_of_a_crowded_sheet_is_on_some_menu(sea):
    lore = "; ".join(f"Lore: Field {letter}{digit}x 1" for letter in "abcdef" for digit in range(10))
    await sea.ines.does("character edit", sheet=lore)
    card, offered = await sea.ines.does("sea xp"), 0
    for shelf in card.offers(KIND):
        await sea.ines.picks(card, KIND, shelf)
        offered += sum(len(card.offers(menu)) for menu in card.menus if menu != KIND)
    assert "Skills, part 2" in card.offers(KIND)
    assert offered == sum(map(len, shelves.stock(BOOK, await sea.sheet("Inés"), creating=False).values()))


async def test_gear_is_bought_from_stalls_and_handed_round(sea):
    card = await sea.bram.does("gear buy")
    await sea.bram.picks(card, "Buy", "Dagger · 6 guilders", "Flail · 4 guilders")
    assert "10 guilders left" in card and "Bram buys Dagger, Flail" in sea.last
    assert "has 10 guilders, and this takes 20" in await sea.refuses(picks(sea.bram, card, "Halberd"))
    await picks(sea.bram, card, "Traveling Pack", "Rope", "Armor and shields", "Buckler")
    await sea.bram.fills(await sea.bram.presses(card, "Type"), item="A goat", price="2")
    await sea.gm.does("gear earn", character="Bram", amount=5)
    await sea.gm.does("gear add", character="Bram", item="Boathook", dr="1k2")
    assert "Bram pays Inés 3 guilders" in await sea.bram.does("gear pay", amount=3, to="Inés")
    await sea.bram.does("gear give", item="Dagger", to="Inés")
    await sea.bram.does("gear remove", item="Flail")
    await sea.ines.does("gear ready", item="Dagger", where="off hand")
    assert "Rapier (hand), Dagger (off hand)\n3 guilders" in await sea.ines.does("sheet")
    assert "Rope, Buckler (worn), A goat, Boathook (DR 1k2)\n6 guilders" in await sea.bram.does("sheet")


async def test_a_sheet_shows_what_is_derived_and_of_the_gms_characters_only_what_is_plain(sea):
    sheet = await sea.ines.does("sheet", character="Bram")
    for line in (
        "Land 2: Stamina 3, Willpower 2",
        "Native tongue: Eisen",
        "Armor TN 20, Reduction 3",
        "Healthy 10, Nicked 14",
        "Insight 105, Rank 1",
    ):
        assert line in sheet
    await sea.gm.does("npc add", name="Guard", sheet="Dagger; Fear 2", template="Guard")
    assert "Out at 15 Wounds" in await sea.gm.does("sheet", character="Guard")
    seen = await sea.ines.does("sheet", character="Guard")
    assert seen.text.split("\n") == ["Guard", "▰▰▰▰▰▰▰▰ Unhurt", "", "Carrying", "Halberd (hand)", "Light Armor (worn)"]


async def test_a_hero_goes_out_as_a_file_and_comes_back(sea):
    data = await (await sea.ines.does("character export")).file.read()
    assert json.loads(data)["character"]["skills"]["Swordsmanship"] == 3
    await sea.stranger.does("character import", file=("character.json", data))
    assert (await sea.sheet("Inés 2")).emphases == {"Swordsmanship": ("Rapier",)}


@pytest.mark.parametrize("words", ["The Musketeers of Company 7", "Hans, the innkeeper", "Bram (my cousin)", "A; Luck"])
async def test_words_typed_into_a_form_are_kept_whole_and_can_gain_a_rank(sea, words):
    await sea.gm.does("sea xp", award=9)
    card = await sea.ines.does("sea xp")
    await sea.ines.picks(card, KIND, "Advantages")
    menu = next(name for name in card.menus if any(label.startswith("Allies") for label in card.offers(name)))
    await sea.ines.fills(await sea.ines.picks(card, menu, "Allies"), word=words)
    assert [(held.detail, held.rank) for held in (await sea.sheet("Inés")).advantages] == [(words, 2)]
    [higher] = [value for name, value in (await sea.ines.is_offered("sea xp", "buy", "Allies")).items() if "3" in name]
    await sea.ines.does("sea xp", buy=higher)
    assert [(held.detail, held.rank) for held in (await sea.sheet("Inés")).advantages] == [(words, 3)]


async def test_no_more_xp_is_taken_back_than_is_unspent(sea):
    await sea.gm.does("sea xp", award=8)
    assert "has 8 XP unspent" in await sea.gm.is_refused("sea xp", award=-100)
    assert "Inés: 0 XP" in await sea.gm.does("sea xp", award=-8)


async def test_discarding_asks_first_among_the_first_questions_too(sea):
    card = await sea.stranger.does("character create", name="Odile", choices="Eisen")
    before = card.text
    await sea.stranger.presses(card, "Discard")
    assert "Throw away Odile" in card
    await sea.stranger.presses(card, "Back")
    assert card.text == before


async def test_the_builder_explains_a_question_with_no_menu_and_one_that_is_asked_again(sea):
    me = sea.stranger
    card = await me.does("character create", name="Odile")
    await picks(me, card, "Castille", "Intelligence", "Clergy", "Artist")
    for field in ("Drawing", "Poetry"):
        await picks(me, card, field)
        assert not card.menus and "Type your own" in card
        await me.fills(await me.presses(card, "Type one"), word="Satire")
    assert "Civil or Merchant skill" in card and "one more" not in card
    await picks(me, card, "Acting")
    assert "Civil or Merchant skill" in card and "one more" in card
