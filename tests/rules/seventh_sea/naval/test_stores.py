import pytest

from rules.seventh_sea.adventuring import gear
from rules.seventh_sea.character.goods import PartyStore
from rules.seventh_sea.naval import ships, stores
from rules.seventh_sea.naval.stores import GoodsRequest
from tests.rules.seventh_sea.facts import public
from tests.rules.seventh_sea.quay import Quay


@pytest.fixture
def quay():
    quay = Quay("Candles x6; Dagger x2; Full Plate; 30 guilders")
    quay.add("Bess", "Guns 1", quay.hawise)
    return quay


def counts(items):
    return [(item.name, item.count) for item in items]


def test_money_and_goods_pass_through_the_partys_store_and_none_is_made_or_lost(quay):
    for _ in range(2):
        quay.wat.does(stores.put_in, "", GoodsRequest("Candles", 2, amount=10))
    quay.hawise.does(stores.take_out, "", GoodsRequest("candles", 3, amount=5))
    quay.hawise.does(stores.spend, GoodsRequest(amount=4))
    goods, bess = quay.only(PartyStore).goods, quay.sheet("Bess")
    assert [each.purse["guilders"] for each in (quay.anne, bess, goods)] == [10, 5, 11]
    assert counts(pile.item for pile in goods.piles) == [("Candles", 1)]
    assert ("Candles", 2) in counts(quay.anne.items) and counts(bess.items) == [("Candles", 3)]


def test_what_is_not_there_or_not_theirs_is_refused(quay):
    quay.gm.does(stores.stock, GoodsRequest("Rum", 2, amount=5))
    for rule, request, code in (
        (stores.put_in, GoodsRequest(), "nothing-given"),
        (stores.put_in, GoodsRequest(amount=31), "not-enough-money"),
        (stores.put_in, GoodsRequest(amount=-1), "out-of-range"),
        (stores.put_in, GoodsRequest("Candles", 7), "out-of-range"),
        (stores.take_out, GoodsRequest(amount=6), "not-enough-money"),
        (stores.take_out, GoodsRequest("Rum", 3), "out-of-range"),
        (stores.take_out, GoodsRequest("Gold"), "unknown-name"),
    ):
        assert quay.wat.refused(rule, "", request) == code
    assert quay.wat.refused(stores.stock, GoodsRequest(amount=1)) == "gm-only"
    assert quay.stranger.refused(stores.spend, GoodsRequest(amount=1)) == "no-character"


def test_stored_plate_still_fits_only_its_owner(quay):
    for seat, who, unfitted in ((quay.wat, "Anne", False), (quay.hawise, "Bess", True)):
        quay.wat.does(stores.put_in, "", GoodsRequest("Full Plate"))
        seat.does(stores.take_out, "", GoodsRequest("Full Plate"))
        assert [item.unfitted for item in quay.sheet(who).items if item.name == "Full Plate"] == [unfitted]


def test_each_ship_has_a_hold_and_the_gms_are_secret(quay):
    quay.wat.does(ships.add, "Gull")
    quay.gm.does(ships.add, "Vipera")
    assert public(quay.wat.does(stores.put_in, "", GoodsRequest(amount=7, ship="Gull")))
    assert not public(quay.gm.does(stores.stock, GoodsRequest(amount=900, ship="Vipera")))
    assert quay.wat.refused(stores.take_out, "", GoodsRequest(amount=1, ship="Vipera")) == "not-your-force"
    assert [store.goods.purse for store in stores.known(quay.wat.view)] == [{}, {"guilders": 7}]


def test_gear_is_handed_over_in_lists(quay):
    quay.wat.does(gear.remove, "", "Dagger; Dagger 2; Candles, Candles", "Bess")
    assert sorted(counts(quay.sheet("Bess").items)) == [("Candles", 2), ("Dagger", 1), ("Dagger", 1)]
    assert quay.wat.refused(gear.remove, "", "Full Plate; Full Plate") == "none-left"
    quay.hawise.does(gear.add, "", gear.ItemRequest("A map; A parrot, green"))
    assert counts(quay.sheet("Bess").items[-2:]) == [("A map", 1), ("A parrot, green", 1)]


def test_a_store_with_no_goods_is_named(quay):
    assert str(quay.gm.refusal(stores.spend, GoodsRequest("Rum"))).startswith("Party store has no goods.")
