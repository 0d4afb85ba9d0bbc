"""What the cards, buttons and refusals say of sorcery."""

import pytest

from rules.core.errors import Refusal
from rules.seventh_sea.content.book import BOOK
from rules.seventh_sea.house import blanks
from rules.seventh_sea.house.blanks import RuleRequest
from rules.seventh_sea.naval import crews, ships
from rules.seventh_sea.sorcery import casting, openings
from rules.seventh_sea.sorcery.power_handlers import Cast
from rules.seventh_sea.wording import workings
from tests.rules.seventh_sea.sorcery.circle import Circle, bought, mage

WON = (9, 9, 9, 9, 9, 1)
THIRTY_TWO = (8, 8, 8, 8, 1, 1)
SKJAEREN = "Willpower 5; Intelligence 5; Soul 3; Full-Blooded: Lærdom 3"
PORTE = "Willpower 5; Stamina 5; Soul 6; Full-Blooded: Porté 3; Blooding 1; Bring 1; Walk 1; Pocket 2"
WITCH = "Willpower 4; Full-Blooded: Sorte 3; Cups 2"


def labels(circle, by="Ana"):
    return [each.label for each in circle.offered(by)]


@pytest.mark.parametrize(
    ("power", "said"),
    [
        ("Iron Meg Adept", "One poison"),
        ("Mad Jack O'Bannon Adept", "300 feet"),
        ("Stone Knight Apprentice", "Up to 3 friends"),
        ("Thomas Apprentice", "rank 3 or less"),
        ("Thomas Adept", "rank 3 or less"),
    ],
)
def test_a_power_that_the_gm_narrates_says_what_it_does(power, said):
    told = mage(power.rpartition(" ")[0]).cast(power)
    assert told.startswith(f"Ana uses {power}\n") and said in told


def test_jacks_trinkets_forms_and_houses():
    circle = mage("Jack")
    assert "Until dawn: Rock ×5\n" in circle.cast("Jack Apprentice", choice="Rock", number=5)
    assert "Until dawn: Rock\n" in circle.cast("Jack Apprentice", choice="Rock")
    assert "from 1 to 15" in str(circle.refusal("Jack Apprentice", choice="Guilder", number=16))
    assert "from 1 to 5" in str(circle.refusal("Jack Apprentice", choice="Card", number=6))
    assert "Bo takes the form of The Hag until dawn" in circle.cast("Jack Adept", choice="Hag", target="Bo")
    assert "A full pantry" in circle.cast("Jack Master", text="Mill", choice="pantry, no ageing")
    assert "The Hag ends for Bo" in circle.days()


@pytest.mark.parametrize(
    ("faces", "who"),
    [((10, 9, 1, 1, 1, 10, 1), "A Seelie"), ((6, 5, 1, 1, 1), "Nobody"), ((5, 5, 1, 1, 1), "Unseelie")],
)
def test_who_answers_elilodd(faces, who):
    assert who in mage("King Elilodd").cast("King Elilodd Adept", *faces)


def test_a_drain_is_offered_and_says_when_it_cancels_the_point_being_spent():
    circle = mage("Jack", rook="Soul 4")
    spent = circle.roll("Agility", 1, 1, 1, by="Rook", soul="dice").move
    assert [each.label for each in openings.after(spent, spent.events)] == ["Ana: drain their Soul"]
    assert "does nothing" not in circle.cast("Blessing of Good", target="Rook")
    assert "does nothing" in circle.allowed("Blessing of Good", target="Rook")


def test_the_buttons_of_glamour_name_their_price():
    circle = mage("Iron Meg", "Jeremiah Berek 1; Mad Jack O'Bannon 1; Green Man 1")
    circle.cast("Green Man Master", target="Bo")
    assert labels(circle, "Bo") == ["Bo: take it (1 Soul)"]
    circle.roll("Agility", 5, 5, tn=15)
    assert labels(circle) == ["Berek's luck (1 Soul)"]
    assert "first roll stands" in circle.cast("Jeremiah Berek Master", 1, 1)
    circle.attack("Rook", "Ana", 9, 9)
    circle.defend(None, 7, 1)
    assert "past Iron Meg's 6" in str(circle.refusal("Iron Meg Master"))
    circle.take()
    circle.attack("Rook", "Ana", 9, 9)
    circle.defend(None, 6, 1)
    assert labels(circle) == ["Iron Meg: ignore it (1 Soul)"]
    circle.cast("Iron Meg Master")
    circle.hurt(99)
    assert labels(circle) == ["Mad Jack: rise at dawn (3 Soul)"]


def test_st_rogers_and_the_ships_soul():
    circle = mage("St. Rogers")
    circle.gm.does(ships.add, "Gull", "Legend 1; Wounds 12", captain="Ana")
    assert "to allow 5" in str(circle.refusal("St. Rogers Adept", number=5))
    circle.gm.does(blanks.write, RuleRequest("St. Rogers Adept", note="Four Wounds a rank."))
    assert "House rule: Four Wounds a rank.\nGull: Wounds 12 → 0" in circle.cast("St. Rogers Adept", number=12)
    assert circle.cast("Bestow", choice="Reputation", number=29).startswith("Ana bestows a gift on Gull: Reputation")
    told = circle.throwing([4, 4, 4], "Ana", crews.roll, "", soul=True)
    assert "3k3: 2k2 Proficiency, +1k1 the ship's Soul (1 left)" in told


def test_auspices_and_gesa():
    circle = Circle("Ordained; Druidic Training 3; Awareness 5; Soul 10; Spring 1; Autumn 3")
    circle.roll("Agility", 6, 6, by="Bo", tn=15)
    assert "(The ascendant Knack)" in str(circle.refusal("Auspices", target="Bo"))
    assert "2 left this session" in circle.cast("Auspices", target="Bo", choice="autumn")
    circle.roll("Agility", 6, 6, by="Bo", tn=15)
    assert labels(circle, "Bo") == ["Ana's Auspices: +3 Autumn"]
    told = circle.cast("Lesser Gesa", *WON, target="Bo", text="Hop", number=1, choice="Spring")
    assert "Bo has one more Soul Point while this is kept: Hop" in told
    assert circle.cast("Break a Gesa", by="Bo").startswith("Bo breaks a Gesa: Hop\nNo Soul returns until day 3")
    told = circle.days(2)
    assert "Bo can regain Soul again" in told and "ends for" not in told
    circle.cast("Greater Gesa", *WON, target="Bo", text="Salt")
    assert "alive" not in circle.hurt(38, "Bo") and "keeps Bo alive" in circle.hurt(500, "Bo")


@pytest.mark.parametrize(("degree", "reach"), [(1, "1 square mile"), (2, "3 square miles"), (3, "10 square miles")])
def test_the_reach_of_a_weather_rune(degree, reach):
    assert reach in Circle(f"Willpower 5; Full-Blooded: Lærdom {degree}; Kjølig 1").cast("Kjølig", *WON)


def test_runes_in_a_skirmish():
    circle = Circle(f"{SKJAEREN}; Sterk 1; Villskap 1")
    assert "Backlash for missing by 7, 2k2" in circle.cast("Sterk", 3, 3, 3, 2, 2, 1, 1, 1)
    circle.cast("Villskap", *WON)
    assert labels(circle) == ["Throw lightning…"]
    assert "reaches 75 feet" in str(circle.refusal("Throw lightning", target="Rook", number=76))
    circle.fight()
    assert "takes 3 rounds" in str(circle.refusal("Inscribe", choice="Sterk", text="Axe"))
    assert "takes 10 rounds" in str(circle.refusal("Become", choice="Sterk"))
    told = circle.cast("Sterk", *WON, raises=1)
    assert "Sterk (2 rounds)" in told and "Invoke: 2 left today" in told


def test_storsaeds_dice_are_counted():
    circle = Circle(f"{SKJAEREN}; Storsæd 1")
    circle.cast("Storsæd", *WON)
    assert "2 dice for those who saw it" in circle.roll("Willpower", 9, 9, 9, 9, 9, tn=10, raises=2)
    assert labels(circle) == ["Share Storsæd's dice…"]
    assert "Bo has +1k0 on their next roll" in circle.cast("Share", target="Bo", number=1)
    assert "has 1 die" in str(circle.refusal("Share", target="Bo", number=2))


def test_an_inscribed_object_and_a_failed_brand():
    circle = Circle(f"{SKJAEREN}; Krieg 1; Intelligence 2")
    assert "Fang: Krieg for 2 rounds, 2 of 2 uses today" in circle.cast("Inscribe", *WON, text="Fang", raises=1)
    assert "1 of 2 uses today" in circle.cast("Fang")
    assert circle.cast("Pass on an object", target="Bo") == "Fang passes from Ana to Bo"
    circle.cast("Become", 7, 7, 7, 7, 7, 1, 3)
    assert "on day 8" in str(circle.refusal("Become"))
    assert "Krieg fades from Fang" in circle.days(365)


@pytest.mark.parametrize(("rank", "reach"), [*enumerate(["10 feet", "100 feet", "1 mile", "5 miles", "10 miles"], 1)])
def test_the_reach_of_attunement(rank, reach):
    assert f"within {reach}\n" in Circle(f"{PORTE}; Attunement {rank}").cast("Sense anchors")


def test_doorways_and_the_pocket():
    circle = Circle(PORTE, bo="Half-Blooded: Porté")
    assert "no anchor to Walk to" in circle.cast("Break a fall", *WON, number=9)
    circle.cast("Blood", *WON, text="Ring", raises=3)
    assert "must Walk" in circle.cast("Break a fall", *WON, number=9)
    assert "Ana has hold of Ring, and pulls it through" in circle.cast("Bring", *WON)
    assert "Bo has Ring" in circle.cast("Hand off", *WON, target="Bo", choice="twin")
    assert "20 of 20 lb" in circle.cast("Put in", text="Anvil", number=20)
    assert "Lost: Anvil and Keg" in circle.allowed("Put in", text="Keg", number=6)
    told = circle.cast("Walk", *WON, 5, 3, target="Rook")
    assert "takes Ana and Rook 2 rounds" in told and "Ana is not sick" in told and "for 3 rounds (a die of 3)" in told


def test_strands_arcana_and_fate_dice():
    circle = Circle(WITCH, rook="Wile: Prudent")
    assert "Bo's 3 strongest strands" in circle.cast("Sense strands", target="Bo")
    assert "Bo's strongest strand\n" in Circle("Full-Blooded: Sorte").cast("Sense strands", target="Bo")
    told = circle.cast("Read an Arcana", 9, 9, target="Rook")
    assert "Prudent" in told and "Prudent" not in told.public
    assert "Bo has no Arcana" in circle.cast("Read an Arcana", 9, 9, target="Bo")
    told = circle.cast("Note a strand", choice="Cups", target="Rook", text="bo", number=7)
    assert told == "Ana has seen Cups: Bo and Rook, strength 7"
    assert "Cups: Bo and Rook, strength -3 until day 3" in circle.cast("Tug", *THIRTY_TWO, number=-3)
    assert "Bo has +1k0" in circle.cast("Stretch", *THIRTY_TWO, choice="Cups", target="Bo", number=1)
    told = circle.cast("Bless", 10, 1, 1, 1, 1, 1, 10, 4, 1, 1, choice="Cups", target="Bo")
    assert "Bo gains 1 Cups Blessing Die\nAna gains 2 Cups Curse Dice" in told and "takes a Fate Lash" in told


def test_the_risk_of_a_lash_is_shown_before_the_roll():
    circle, kiss = Circle(WITCH), Cast(power="Bless", target="Bo", choice="Cups")
    bold, careful = (casting.preview(circle.wat.view, "", kiss.but(careful=care)) for care in (False, True))
    assert bold.notes[-1].startswith("5.9% risk") and "risk" not in careful.notes[-1]
    assert (casting.unreckoned(BOOK, bold), casting.unreckoned(BOOK, careful)) == ([], ["explosions"])


def test_everyone_sees_what_a_witch_of_the_gms_has_done_to_a_hero_but_not_to_herself():
    circle = Circle("Traits 2", rook=WITCH)
    circle.cast("Curse", *THIRTY_TWO, by="Rook", choice="Cups", target="Ana")
    circle.cast("Stretch", *THIRTY_TWO, by="Rook", choice="Cups", target="Ana", number=-2)
    assert workings.in_view(BOOK, circle["Ana"]) == ["Cups Curse ×2", "Cups stretched -2 (one roll)"]
    assert workings.in_view(BOOK, circle["Rook"]) == []


def test_pyeryem_says_that_the_book_has_no_rule():
    circle = Circle("Full-Blooded: Pyeryem; Pyeryem Knack: Bear 1")
    assert "no rule for Pyeryem" in circle.cast("Roll a Pyeryem Knack", 5, 5, 5, text="stamina", number=15)


def test_kyndighets_button():
    circle = Circle(f"{SKJAEREN}; Kyndighet 1")
    circle.cast("Become", *WON, 1, 1)
    circle.fight()
    circle.attack("Ana", "Rook", 8, 2)
    assert labels(circle) == ["Kyndighet: reroll a die"]


@pytest.mark.parametrize(
    ("sheet", "power", "given", "figure"),
    [
        ("Full-Blooded: Glamour; Iron Meg 1", "Iron Meg Adept", {}, "Glamour Adept"),
        ("Full-Blooded: Glamour; Iron Meg 1", "Jack Apprentice", {}, "rank in Jack"),
        ("Full-Blooded: Glamour 3; Jack 1", "Jack Master", {"text": "Mill", "choice": "pantry; no death"}, "1 of the"),
        ("Full-Blooded: Lærdom; Herje 1", "Herje", {}, "needs target"),
        ("Full-Blooded: Lærdom; Herje 1", "Herje", {"target": "Bo; Rook"}, "reaches 1 at most"),
        ("Full-Blooded: Lærdom; Krieg 1", "Krieg", {"target": "Bo"}, "takes no target"),
        ("Full-Blooded: Lærdom; Krieg 1", "Throw lightning", {"target": "Bo"}, "Villskap is not on Ana"),
        (
            "Ordained; Druidic Training 2",
            "Lesser Gesa",
            {"text": "Hop", "number": 4, "choice": "Moon", "target": "Bo"},
            "from 1 to 3",
        ),
    ],
)
def test_a_refused_power_names_what_it_lacks(sheet, power, given, figure):
    assert figure in str(Circle(sheet).refusal(power, **given))


def test_the_limit_on_anchors_is_named():
    circle = Circle("Willpower 5; Full-Blooded: Porté; Blooding 1")
    for name in ("Pin", "Ring", "Cup"):
        circle.cast("Blood", *WON, text=name)
    assert "can keep 3 anchors" in str(circle.refusal("Blood", text="Key"))


@pytest.mark.parametrize(
    ("purchases", "said"),
    [
        (["Sterk"], "Buy Sorcerous Heritage: Lærdom first"),
        (["Half-Blooded: Sorte", "Cups 4"], "stop at 3"),
        (["Full-Blooded: Sorte 2"], "needs Insight Rank 2"),
        (["Full-Blooded: Lærdom", "Sterk 6"], "from 1 to 5"),
        (["Full-Blooded: Lærdom", "Nod"], "Nød: Weather or Nød: Emotion"),
        (["Full-Blooded: Lærdom", "Stans: Emotion", "Stans: Weather"], "one focus of Stans"),
        (["Full-Blooded: Glamour", "Iron Meg", "The Horned Hunter"], "one Brawn Legend"),
        (["Druidic Training"], "needs the Ordained"),
    ],
)
def test_a_refused_purchase_of_sorcery_names_its_limit(purchases, said):
    with pytest.raises(Refusal, match=said):
        bought(*purchases)


@pytest.mark.parametrize(("power", "given", "unit"), [("Tug", {}, "points"), ("Stretch", {"target": "Bo"}, "dice")])
def test_a_strand_is_moved_by_one_to_ten_either_way(power, given, unit):
    circle = Circle(WITCH)
    circle.cast("Note a strand", choice="Cups", target="Rook", text="Bo")
    refusal = circle.refusal(power, choice="Cups", number=-11, **given)
    assert str(refusal).startswith(f"The number of {unit}, up or down, must be from 1 to 10, not 11.")
