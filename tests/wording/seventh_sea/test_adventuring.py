"""What the cards say of points, Wounds, rest, Reputation and belongings."""

import pytest

from rules.campaigns import roster, sessions
from rules.core.narration import describe
from rules.seventh_sea.adventuring import conditions, drama, gear, recovery, reputation, scene_details, shopping
from rules.seventh_sea.adventuring.gear import ItemRequest
from rules.seventh_sea.content.book import BOOK
from rules.seventh_sea.effects import points
from rules.seventh_sea.effects.points import PointsMoved, Reason
from rules.seventh_sea.skirmish import powers
from tests.rules.seventh_sea.quay import Quay


def test_every_reason_has_a_phrase_of_its_own():
    view, moved = Quay().gm.view, PointsMoved(name="Anne", token="Soul", change=1, after=1, reason="set", source="Jack")
    assert len({describe(view, moved.but(reason=reason))[0] for reason in Reason}) == len(Reason)


def test_points_are_tallied_at_the_foot_of_a_card():
    quay = Quay("Luck 2; Unlucky 1")
    assert "Anne: Drama 5; the GM has 1 against them\nGM: Drama 2" in quay.gm.does(sessions.start)
    assert quay.rolls("Sea", soul="dice").endswith("Soul 1 (-1 +1k1)")
    assert quay.rerolls().endswith("Anne: Drama 4 (-1 reroll)\nGM: Drama 3 (+1 from a reroll)")
    assert quay.gm.does(drama.adjust, "Anne", 2) == "Anne: Drama 6 (+2 from the GM)"
    assert quay.gm.does(drama.adjust, "Anne", 1, to=True) == "Anne: Drama 1 (-5 set)"
    told = quay.gm.does(points.spend_gm_drama, Reason.BID, amount=2, against=quay.anne)
    assert told == "GM: Drama against Anne 0 (-1 bid)\nGM: Drama 2 (-1 bid)"
    assert quay.gm.does(drama.spend, "", "Fog") == "The GM spends Drama: Fog\nGM: Drama 1 (-1 spent)"
    assert quay.gm.does(drama.spend, "Rook", "A trap") == "Rook spends Drama: A trap\nGM: Drama 0 (-1 spent)"
    quay.lay({"kind": "stat", "stat": "Drama against", "add": 1}, against="Rook", name="Taunt")
    told = quay.wat.does(points.spend_drama, quay.anne, Reason.SPENT, against=quay.rook)
    assert told == "Anne spends the Drama Point from Taunt"


def test_a_bid_says_whom_it_waits_for_and_how_it_ended():
    quay = Quay()

    def answers(seat, again):
        return seat.does(drama.answer_bid, quay.only(drama.Bid).id, quay.only(drama.Bid).bids, again)

    quay.wat.does(drama.spend, "", "A rope")
    assert quay.only(drama.Bid).waits[0].to == "allow or counter a Drama Point"
    assert quay.gm.does(drama.decline, quay.only(drama.Bid).id) == "The GM rules it out.\nAnne: Drama 3 (+1 returned)"
    quay.wat.does(drama.spend, "", "A rope")
    answers(quay.gm, True)
    assert quay.only(drama.Bid).waits[0].to == "give in or insist"
    assert answers(quay.wat, False) == "The GM has their way."
    quay.options(counter_rerolls=True)
    quay.rolls("Sea")
    quay.rerolls()
    assert quay.only(drama.Bid).text == "Reroll the 10"
    quay.rolls("Sky")
    assert answers(quay.gm, False) == "Anne has their way.\nAnne: Drama 2 (+1 returned: the roll was overtaken)"
    quay.wat.does(drama.spend, "", "A rope")
    assert "Cancelled" in quay.wat.does(roster.retire, None)


def test_the_options_are_listed_as_they_stand():
    quay = Quay()
    assert quay.options().splitlines() == [
        "The table's options",
        "An odd die past ten is lost",
        "A hero's reroll happens at once",
        "Each wound level after Healthy holds Land × 2",
    ]
    assert quay.options(odd_die=True, counter_rerolls=True, wounds=5).splitlines()[1:] == [
        "An odd die past ten is worth +2",
        "A hero's reroll waits for the GM to counter",
        "Each wound level after Healthy holds Land × 5",
    ]


def test_wounds_are_given_with_their_level_and_penalty():
    quay = Quay("Light Armor")

    def change(take="", heal=None, to=None, reduced=False):
        return quay.wat.does(recovery.change_wounds, "", take, heal, to, reduced=reduced)

    assert change("1") == "Anne takes 1: 1 Wound, Healthy"
    assert change("21", reduced=True) == "Reduction 3: 3 Light Armor\nAnne takes 18: 19 Wounds, Hurt (+5 TN)"
    assert change(heal=4) == "Anne heals 4: 15 Wounds, Grazed (+2 TN)"
    assert change(to=12) == "Anne now has 12 Wounds, Nicked"
    quay.dice.will(2, 10, 4, 3)
    assert change("3k1").startswith("Anne suffers 3k1: 13\nKept 13 (10+3); Dropped 4, 2\nAnne takes 13")


@pytest.mark.parametrize(
    ("effect", "said"),
    [
        ({"kind": "wounds", "amount": 4}, "Gift takes effect\nAnne takes 4"),
        ({"kind": "wounds", "amount": "1k1", "rolled": 1}, "Gift 2k1: Kept 5; Dropped 5\nAnne takes 5"),
        ({"kind": "note", "text": "It glows."}, "Gift: It glows."),
        ({"kind": "pool", "pool": "Soul", "amount": -1}, "Soul 1 (-1 Gift)"),
    ],
)
def test_a_feature_is_named_beside_what_it_does(effect, said):
    quay = Quay()
    quay.gift(effect | {"on": "use"})
    assert said in quay.wat.does(powers.use, "", "Gift")


def test_conditions_fear_and_rest():
    quay = Quay()
    assert quay.gm.does(conditions.mark, "Anne", "Fasting").startswith("Anne is Fasting\n")
    assert quay.gm.does(recovery.rest, "") == "A night's rest for Anne\nAnne is fasting, so no Soul returns"
    assert "has rested on day 1" in str(quay.wat.refusal(recovery.rest, ""))
    assert quay.gm.does(conditions.mark, "Anne", "Fasting", remove=True) == "Anne is no longer Fasting"
    assert quay.gm.does(conditions.frighten, 3).endswith("Anne is at -3k0 for the encounter")
    assert quay.gm.does(conditions.frighten, 4).endswith("-4k0 for the encounter, and flees or cowers")
    quay.gm.does(scene_details.describe_scene, "Fog")
    assert quay.gm.does(scene_details.describe_scene, "F", remove=True) == "No longer true: Fog"


def test_integrity_and_reputation_are_given_in_ranks():
    quay = Quay("Traits 6; Integrity 6.5; Ascetic; Evangelism 1", "Integrity 2.9; Reputation 4.9; Infamy 2.5")
    assert quay.gm.does(reputation.judge, "Anne", "steal") == "Anne: Integrity 6.1 (-4 for stealing)"
    assert quay.gm.does(reputation.judge, "Anne", "", 100) == "Anne: Integrity 10.0 (+39 for the GM's ruling)"
    assert "halved by Ascetic" in quay.gm.does(reputation.spread, "Anne", "", 7)
    assert "needs a number: the loser's Reputation Rank" in str(quay.gm.refusal(reputation.spread, "Anne", "Duels"))
    assert quay.wat.does(reputation.discern, "", "Rook").endswith("Rook seems to have Integrity Rank 2")
    assert quay.wat.does(reputation.discern, "", "Rook", recognise=True).endswith("Rook: Reputation 4.9, Infamy 2.5")
    quay.gm.does(reputation.judge, "Rook", "", -4)
    quay.gm.does(reputation.judge, "Rook", "", -4)
    assert "Integrity 2.3 (+2 for confession)" in quay.wat.does(recovery.confession, "", "Rook")
    quay.gm.does(sessions.pass_days, 31)
    assert "the last 30 days" in str(quay.wat.refusal(recovery.confession, "", "Rook"))


def test_belongings_are_listed_with_their_marks():
    quay = Quay("Guilders 31; Cents 35; Candles")
    assert quay.wat.does(shopping.buy, "", "pist", 2) == "Anne buys Pistol ×2\nGuilders 1 (-30 paid)"
    assert shopping.purse(quay.anne) == "1 guilder, 35 cents"
    assert "has 1 guilder, and this takes 2" in str(quay.wat.refusal(shopping.buy, "", "Whip"))
    assert "no exchange rate" in str(quay.wat.refusal(shopping.buy, "", "Standard Arrow", 12))
    assert "Did you mean Rapier" in str(quay.wat.refusal(shopping.buy, "", "Rapeir"))
    assert quay.wat.does(shopping.pay, "", 1, to="Rook") == (
        "Anne pays Rook 1 guilder\nAnne: Guilders 0 (-1 to Rook)\nRook: Guilders 1 (+1 from Anne)"
    )
    assert quay.wat.does(shopping.take_from_stall, "", "Rope") == "Anne packs Rope"
    assert quay.wat.does(gear.remove, "", "Candles") == "Anne no longer has Candles"
    assert quay.wat.does(gear.equip, "", "Pistol", "ground") == "Anne drops Pistol"
    quay.gm.does(gear.add, "Anne", ItemRequest("Boathook", dr="1k2", count=2))
    quay.gm.does(gear.add, "Anne", ItemRequest("rapier", quality=3, dracheneisen=True))
    quay.gm.does(gear.add, "Anne", ItemRequest("Full Plate", unfitted=True))
    assert [gear.describe(BOOK, item) for item in quay.anne.items[2:]] == [
        "Pistol (dropped)",
        "Boathook ×2 (DR 1k2)",
        "Dracheneisen Rapier (hand, quality 3)",
        "Full Plate (worn, unfitted)",
    ]


def test_a_refusal_of_points_gives_the_figures_or_names_the_ban():
    quay = Quay(rook="Blackened Soul")

    def said(rule, *arguments, **options):
        return str(quay.gm.refusal(rule, *arguments, Reason.SPENT, **options))

    assert "Anne has 3 Drama, and this costs 6" in said(points.spend_drama, quay.anne, amount=6)
    assert "The GM has 2 Drama, and this costs 3" in said(points.spend_gm_drama, amount=3)
    assert "Anne has 2 Soul, and this costs 3" in said(points.spend_soul, quay.anne, amount=3)
    assert "Blackened Soul keeps Rook from spending Soul" in said(points.spend_soul, quay.rook)
    quay.gift({"kind": "flag", "flag": "no Drama"})
    assert "Gift keeps Anne from spending Drama" in said(points.spend_drama, quay.anne)
