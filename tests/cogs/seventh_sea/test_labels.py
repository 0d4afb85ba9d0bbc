"""Every roll can say what it is for."""

import pytest

from tests.rules.seventh_sea.skirmish.arena import SteadyDice

ALDANA_MASTER = "Swordsman Training: Aldana 3; Commerce 9; Sailing 9; Hunting 9; Soul 4"


@pytest.fixture
def dice():
    return SteadyDice()


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("sea fear", {"rating": 2}),
        ("sea wounds", {"character": "Inés; Bram", "take": "2k1"}),
        ("sea devotion", {"as_": "Inés"}),
        ("sea sermon", {"as_": "Inés"}),
        ("skirmish act", {"as_": "Inés", "action": "Other Simple Action"}),
        ("hero discern", {"as_": "Inés", "target": "Bram"}),
        ("hero recognise", {"as_": "Inés", "target": "Bram"}),
    ],
)
async def test_a_label_is_shown_once(sea, command, options):
    await sea.ines.does("sea roll", skill="Athletics", soul="dice")
    card = await sea.gm.does(command, label="in the crypt", **options)
    assert not card.private and card.text.count("in the crypt") == 1


async def test_the_builders_label_reaches_a_parry(sea, dice):
    dice.face = 7
    card = await sea.bram.does("sea attack", target="Inés", bonus="+20")
    builder = await sea.ines.presses(card, "More")
    await sea.ines.fills(await sea.ines.presses(builder, "Label"), label="with a flourish")
    await sea.ines.presses(builder, "Roll")
    assert "“with a flourish”" in card


async def shown_once_and_logged(sea, label):
    return sum(card.text.count(label) for card in sea.public()) == 1 and label in await sea.gm.does("log")


async def test_initiative_says_what_it_is_for(sea):
    await sea.gm.does("skirmish start", label="on the quay")
    assert await shown_once_and_logged(sea, "“on the quay”")
    await sea.gm.does("npc add", name="Ox", sheet="Reflexes 1")
    await sea.gm.does("skirmish join", character="Ox", label="from the rigging")
    assert await shown_once_and_logged(sea, "“from the rigging”")


async def test_a_struggle_says_what_it_is_for(sea):
    await sea.gm.does("sea condition", condition="Entangled", character="Inés")
    await sea.ines.does("skirmish act", action="Struggle free", tn=10, label="out of the net")
    assert await shown_once_and_logged(sea, "“out of the net”")


async def test_a_hit_in_a_grapple_says_what_it_is_for(sea, dice):
    await sea.gm.does("npc add", name="Ox", sheet="Reflexes 1; Strength 1; Stamina 9; Willpower 9")
    await sea.gm.does("skirmish start", who="Inés; Ox")
    await sea.ines.does("sea attack", target="Ox", maneuver="Grapple", bonus="+40")
    await sea.gm.does("skirmish pass")
    await sea.ines.does("skirmish act", action="Hit in a grapple", label="an elbow")
    assert await shown_once_and_logged(sea, "“an elbow”")


async def test_a_technique_says_what_it_is_for(sea):
    await sea.gm.does("character edit", character="Inés", sheet=ALDANA_MASTER)
    await sea.gm.does("skirmish start")
    await sea.ines.does("sea use", feature="Aldana Master", label="to the music")
    assert await shown_once_and_logged(sea, "“to the music”")


async def test_a_label_waits_on_the_turns_menu_for_one_action(sea):
    await sea.gm.does("skirmish start")
    menu = await sea.ines.does("skirmish act", label="over the rail")
    await sea.ines.picks(menu, "In the Attack stance", "Defense stance")
    assert "“over the rail”" in menu
    for _ in range(2):
        await sea.ines.picks(menu, "Something else", "Other Simple Action")
    assert await shown_once_and_logged(sea, "“over the rail”")


async def test_a_label_goes_from_the_turns_menu_to_an_attack(sea):
    await sea.gm.does("npc add", name="Ox", sheet="Reflexes 1; Stamina 9; Willpower 9")
    await sea.gm.does("skirmish start")
    menu = await sea.ines.does("skirmish act", label="for my father")
    for button in ("Ox", "Back", "Ox", "Roll"):
        await sea.ines.presses(menu, button)
    assert await shown_once_and_logged(sea, "for my father")


async def test_a_label_goes_through_the_menu_and_form_of_a_technique(sea):
    await sea.gm.does("character edit", character="Inés", sheet=ALDANA_MASTER)
    await sea.gm.does("skirmish start")
    menu = await sea.ines.does("sea use", label="to the music")
    await sea.ines.fills(await sea.ines.picks(menu, "Choose", "Aldana Master"), number="1")
    assert await shown_once_and_logged(sea, "“to the music”")


async def test_a_turns_menu_outlives_its_label(sea):
    await sea.gm.does("skirmish start")
    menu = await sea.ines.does("skirmish act", label="over the rail")
    await sea.restart()
    await sea.ines.picks(menu, "Something else", "Other Simple Action")
    assert "One Simple Action left" in menu
