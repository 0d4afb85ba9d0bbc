"""Money and belongings."""

import pytest

from rules.seventh_sea.adventuring import gear, shopping
from rules.seventh_sea.adventuring.gear import ItemRequest
from rules.seventh_sea.character.sheet import Item
from rules.seventh_sea.content.book import BOOK
from rules.seventh_sea.creation import sheet_entry
from rules.seventh_sea.effects import defences
from rules.seventh_sea.effects.effective_stats import EffectiveStats
from rules.seventh_sea.effects.points import PointsMoved, Reason
from tests.rules.seventh_sea.creation.making import hero, planned
from tests.rules.seventh_sea.facts import public, tokens
from tests.rules.seventh_sea.skirmish.arena import Arena

GUILDERS = {
    1: "Partial Armor, Small Club",
    2: "Throwing Blade, Staff, Whip",
    3: "Blowgun",
    4: "Buckler, Flail",
    5: "Shortbow, Panzerhand",
    6: "Hand Axe, Mace, Dagger, Stiletto",
    7: "Small Shield, Shortsword",
    8: "Longbow, Light Crossbow, Heavy Club, Main Gauche, Ranseur, War Scythe, Shortspear, Falchion",
    10: "Large Shield, Hand Crossbow, Battle Axe, Morning Star, Lance, Basket-hilt Claymore, Broadsword",
    12: "Heavy Crossbow",
    13: "Greatsword",
    14: "Longspear",
    15: "Pistol, Rapier, Saber",
    18: "Smallsword",
    20: "Avalon Longbow, Musket, Halberd",
    25: "Light Armor",
    50: "Heavy Armor, Tower Shield",
    200: "Half-Plate",
    350: "Full Plate",
}
CENTS = {"Standard": 5, "Armor Piercing": 10, "Flesh Cutter": 25, "Rope Cutter": 15, "Signal": 25}


def shopper(sea, sheet="Guilders 30"):
    sea.wat.does(sheet_entry.create, "Anne", sheet)
    sea.hawise.does(sheet_entry.create, "Bo", "Guns 1")
    return sea.wat


def kit(sea, name="Anne"):
    """Each item's name, with its place unless it is in the pack."""
    return [item.name if item.place == "pack" else (item.name, item.place) for item in sea.sheet(name).items]


def test_everything_for_sale_has_the_books_price():
    prices = {name: f"{price} guilders" for price, listed in GUILDERS.items() for name in listed.split(", ")}
    prices |= dict.fromkeys(GUILDERS[1].split(", "), "1 guilder")
    prices |= {f"{name} Arrow": f"{price} cents" for name, price in CENTS.items()}
    on_sale = {
        name: tag
        for stall in shopping.stalls(BOOK).values()
        for name in stall
        if (tag := shopping.price_tag(BOOK, name))
    }
    assert on_sale == prices


def test_buying_takes_the_price_down_to_the_last_coin(sea):
    anne = shopper(sea)
    assert tokens(anne.does(shopping.buy, "", "pist", 2)) == [("Anne", "Guilders", -30, 0, Reason.PURCHASE)]
    assert (kit(sea), sea.sheet("Anne").purse) == ([("Pistol", "hand"), "Pistol"], {"guilders": 0})
    assert anne.refused(shopping.buy, "", "Small Club") == "not-enough-money"
    anne.is_allowed(shopping.buy, "", "Small Club")
    assert sea.sheet("Anne").purse == {"guilders": 0}


def test_arrows_take_cents_and_the_gm_changes_money(sea):
    anne = shopper(sea)
    assert anne.refused(shopping.buy, "", "Standard Arrow", 12) == "not-enough-money"
    assert anne.refused(shopping.earn, "Anne", 100, "cents") == "gm-only"
    sea.gm.does(shopping.earn, "Anne", 100, "cents")
    anne.does(shopping.buy, "", "Standard Arrow", 12)
    anne.does(shopping.buy, "", "Standard Arrow")
    [arrows] = sea.sheet("Anne").items
    assert (arrows.name, arrows.count, sea.sheet("Anne").purse) == ("Standard Arrow", 13, {"guilders": 30, "cents": 35})


@pytest.mark.parametrize(("commerce", "least"), [(4, 25), (5, 20)])
def test_commerce_5_takes_up_to_a_fifth_off(sea, commerce, least):
    anne = shopper(sea, f"Guilders 30; Commerce {commerce}")
    assert anne.refused(shopping.buy, "", "Light Armor", price=least - 1) == "below-the-price"
    anne.does(shopping.buy, "", "Light Armor", price=least)
    sea.gm.does(shopping.buy, "Anne", "Full Plate", price=1)
    assert sea.sheet("Anne").purse == {"guilders": 29 - least}


def test_what_the_book_does_not_price_is_packed_for_nothing_or_bought_at_an_agreed_price(sea):
    anne = shopper(sea)
    assert anne.refused(shopping.buy, "", "Rope") == "no-price"
    assert anne.refused(shopping.buy, "", "Rapeir") == "unknown-name"
    assert not tokens(anne.does(shopping.take_from_stall, "", "Rope"))
    assert anne.refused(shopping.take_from_stall, "", "Light Armor", "Mace") == "not-enough-money"
    assert anne.does(shopping.take_from_stall, "", "Whip").one(PointsMoved).change == -2
    anne.does(shopping.buy, "", "A grey mare", price=20)
    assert (kit(sea), sea.sheet("Anne").purse) == (["Rope", ("Whip", "hand"), "A grey mare"], {"guilders": 8})


def test_only_the_gm_gives_what_has_a_price_or_figures_of_its_own(sea):
    anne = shopper(sea)
    assert anne.refused(gear.add, "", ItemRequest("rapier")) == "must-be-bought"
    for stats in ({"dr": "1k2"}, {"quality": 1}, {"dracheneisen": True}):
        assert anne.refused(gear.add, "", ItemRequest("Boathook", **stats)) == "gm-only"
    sea.gm.does(gear.add, "Anne", ItemRequest("Boathook", dr="1k2"))
    sea.gm.does(gear.add, "Anne", ItemRequest("rapier", quality=3, dracheneisen=True))
    assert sea.sheet("Anne").items == (
        Item(name="Boathook", dr="1k2"),
        Item(name="Rapier", place="hand", quality=3, dracheneisen=True),
    )


def test_money_and_goods_change_hands_and_plate_no_longer_fits(sea):
    anne = shopper(sea, "Guilders 30; Full Plate; Candles x2")
    assert anne.refused(shopping.pay, "", 31, to="Bo") == "not-enough-money"
    assert anne.refused(shopping.pay, "", -5, to="Bo") == "out-of-range"
    assert anne.refused(gear.remove, "", "Full Plate", "Anne") == "same-character"
    assert sea.hawise.refused(gear.remove, "Anne", "Full Plate", "Bo") == "not-your-character"
    paid = anne.does(shopping.pay, "", 12, to="Bo").all(PointsMoved)
    assert [(each.reason, each.source) for each in paid] == [(Reason.PAID, "Bo"), (Reason.RECEIVED, "Anne")]
    anne.does(gear.remove, "", "Full Plate", "Bo")
    anne.does(gear.remove, "", "Candles", "Bo")
    assert sea.sheet("Anne").items == (Item(name="Candles"),)
    assert sea.sheet("Bo").items == (Item(name="Full Plate", place="worn", unfitted=True), Item(name="Candles"))
    assert [sea.sheet(name).purse["guilders"] for name in ("Anne", "Bo")] == [18, 12]
    anne.does(gear.remove, "", "Candles")
    assert not sea.sheet("Anne").items


@pytest.mark.parametrize(
    ("sheet", "ready"),
    [
        ("Rapier; Mace; Light Armor; Heavy Armor; Small Shield; Buckler", "Rapier, Light Armor, Small Shield"),
        ("Greatsword; Small Shield", "Greatsword"),
        ("Small Shield; Greatsword", "Small Shield"),
        ("Greatsword; Buckler", "Greatsword, Buckler"),
        ("Lance; Large Shield", "Lance, Large Shield"),
    ],
)
def test_new_gear_is_readied_only_if_nothing_is_in_its_way(sea, sheet, ready):
    shopper(sea, sheet)
    assert ", ".join(item.name for item in sea.sheet("Anne").items if item.place != "pack") == ready


def test_readying_puts_away_what_is_in_the_way(sea):
    anne = shopper(sea, "Rapier; Small Shield; Dagger; Longbow; Light Armor; Heavy Armor")
    anne.does(gear.equip, "", "Dagger", "off hand")
    anne.does(gear.equip, "", "Heavy Armor")
    assert kit(sea) == [
        ("Rapier", "hand"),
        "Small Shield",
        "Longbow",
        "Light Armor",
        ("Dagger", "off hand"),
        ("Heavy Armor", "worn"),
    ]
    assert anne.refused(gear.equip, "", "Longbow", "off hand") == "bow-in-off-hand"
    anne.does(gear.equip, "", "Longbow")
    anne.does(gear.equip, "", "Heavy Armor", "ground")
    assert kit(sea) == [
        "Rapier",
        "Small Shield",
        "Light Armor",
        "Dagger",
        ("Longbow", "hand"),
        ("Heavy Armor", "ground"),
    ]


@pytest.mark.parametrize(
    ("worn", "armor_tn", "reduction", "stealth"),
    [
        ("Light Armor", 20, 3 + 1, 20),
        ("Heavy Armor", 25, 5 + 2, 20),
        ("Half-Plate", 25, 7 + 3, 25),
        ("Full Plate", 30, 10 + 4, 25),
        ("Buckler", 15 + 2 + 3, 0, 20),
        ("Tower Shield", 15 + 5 + 3, 0, 25),
    ],
)
def test_dracheneisen_protects_more_and_hinders_less(sea, worn, armor_tn, reduction, stealth):
    anne = hero(f"Stealth 1; Dracheneisen: {worn}")
    assert (defences.armor_tn(BOOK, anne).total, defences.reduction(BOOK, anne).total) == (armor_tn, reduction)
    assert planned(sea.gm.view, anne, "Stealth") == f"3k2 TN {stealth}"


@pytest.mark.parametrize(
    ("weapon", "damage"), [("Dagger", "4k1"), ("Mace", "5k3"), ("Halberd", "6k4"), ("Pistol", "4k2")]
)
def test_dracheneisen_adds_damage_by_a_melee_weapons_size(weapon, damage):
    assert Arena(f"Dracheneisen: {weapon}").damage() == damage


@pytest.mark.parametrize(("gun", "cuts"), [("Musket", [10 + 3, 10 + 2, 20]), ("Pistol", [10 + 2, 6 + 1, 20])])
def test_a_dracheneisen_gun_pierces_deeper_and_carries_further(gun, cuts):
    anne = hero(f"Dracheneisen: {gun}")
    assert [
        EffectiveStats(BOOK, anne, weapon=anne.items[0]).stat(name) for name in ("Armor cut", "Reduction cut", "Range")
    ] == cuts


def test_armor_is_not_changed_in_a_skirmish():
    arena = Arena("Light Armor")
    arena.begin()
    assert arena.wat.refused(gear.equip, "", "Light Armor", "pack") == "armor-in-a-skirmish"


def test_a_bound_sword_cannot_be_dropped_given_away_or_swapped_but_other_things_can():
    arena = Arena("Agility 4; Swordsmanship 3; Rapier; Dagger", "Swordsmanship 1; Rapier")
    arena.attack(maneuver="Bind", face=8)
    for rule, *arguments in ((gear.remove, "Rapier"), (gear.equip, "Rapier", "ground"), (gear.equip, "Dagger")):
        assert arena.wat.refused(rule, "", *arguments) == "weapon-bound"
    arena.wat.does(gear.remove, "", "Dagger")
    assert [item.name for item in arena.anne.items] == ["Rapier"]


def test_a_hidden_characters_money_moves_in_secret():
    arena = Arena()
    arena.gm.does(shopping.earn, "Anne; Rook", 10)
    arena.set("Rook", hidden=True)
    assert not public(arena.gm.does(shopping.pay, "Rook", 3)) and not public(
        arena.gm.does(shopping.pay, "Anne", 3, to="Rook")
    )
