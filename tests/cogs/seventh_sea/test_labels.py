"""Every roll can say what it is for."""

import pytest

from tests.rules.seventh_sea.skirmish.arena import SteadyDice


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
