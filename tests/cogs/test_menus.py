"""More… and GM… open on what fits the moment, and have everything else by topic."""

import random
from dataclasses import replace
from typing import get_args

import pytest

from bot.cards import option_labels
from bot.cards.card import MENU_SIZE
from bot.ui.saved_commands import parameters
from cogs.chronica import menus as chronica
from cogs.common import menu_commands, menus
from cogs.common.menu_commands import Moment
from cogs.common.menus import Topic
from cogs.seventh_sea import menus as sea
from rules.chronica.content.skills import Arena
from tests.stages import STAGES

EVERY_MENU = [
    *(
        menus.together({**chronica.PLAYERS, Topic.FIGHTS: chronica.off_turn(arena)}, menus.PLAYERS)
        for arena in get_args(Arena)
    ),
    menus.together(chronica.GMS, menus.GMS),
    menus.together(sea.PLAYERS, menus.PLAYERS),
    menus.together(sea.GMS, menus.GMS),
]
ENDS_THE_FIGHT = {"chronica": "End the conflict", "seventh-sea": "End the skirmish"}


def test_no_moment_and_no_topic_has_more_entries_than_its_card_shows():
    for topics in EVERY_MENU:
        assert all(len(entries) <= MENU_SIZE for entries in topics.values())
        for moment in Moment:
            assert 0 < len(menus.fitting(topics, moment)) <= menus.FIRST_BUTTONS, moment


async def test_every_entry_fits_its_command_and_discords_limits(server):
    commands = {command.qualified_name: command for command in server.bot.tree.walk_commands()}
    on_turn = [one for arena in get_args(Arena) for one in chronica.on_turn(arena, extra=True)]
    for one in (*on_turn, *(one for topics in EVERY_MENU for entries in topics.values() for one in entries)):
        options, asks = parameters(commands[one.command]), {*one.pick, *one.ask, *one.given}
        assert {name for name, option in options.items() if option.required} <= asks <= options.keys(), one
        assert len(one.ask) <= 5, one
        assert {*one.pick, *one.ask} <= option_labels.NOUNS.keys(), one
        picks = [(option, "#0123abcd") for option in one.pick]
        known = replace(one.answered(dict(picks)), ask=()).encoded
        routes = [menu_commands.answer(one.command, one.answered(dict(picks[:at])).encoded) for at in range(len(picks))]
        routes += [menu_commands.submit(one.command, known), *([one.route] if one.when else [])]
        assert all(len(route.custom_id(2**63, 20)) <= 100 for route in routes), one


@pytest.mark.parametrize("game", STAGES)
async def test_the_first_card_follows_play_from_a_fight_to_the_next_session(server, dice, game):
    dice.loose = random.Random(7)
    await STAGES[game](server, fighting=True)
    gm, tracker = server.gm, server.tracker
    # The tracker goes with its scene, so its button is pressed on a card that stays.
    button, lasting = tracker.button("GM…"), server.last

    async def opened():
        return await gm.presses_old(lasting, button)

    fight = await opened()
    assert "In a fight" in fight and "End the scene" not in fight.buttons
    assert "In a fight" in await server.wat.presses(tracker, "More…")
    if (asked := await gm.presses(fight, ENDS_THE_FIGHT[game])).result.modal:
        await gm.fills(asked)
    scene = await opened()
    assert "In a scene" in scene and {"Call for a roll", "Undo the last move"} <= {*scene.buttons}
    await gm.presses(scene, "End the scene")
    between = await opened()
    assert "Between scenes" in between and {"Start a scene", "Undo the last move"} <= {*between.buttons}
    await gm.presses(between, "End the session")
    await gm.presses(await opened(), "Start a session")
    assert "Between scenes" in await opened()


@pytest.mark.parametrize("game", STAGES)
async def test_every_entry_that_asks_anything_opens(server, game):
    await STAGES[game](server, fighting=False)
    for person, opener in ((server.wat, "More…"), (server.gm, "GM…")):
        card = await person.presses(server.tracker, opener)
        for topic in card.offers("Everything"):
            await person.picks(card, "Everything", topic)
            menu, back = card.menu("Choose"), card.button("Back")
            for value in (option["value"] for option in menu["options"] if option["value"].partition(":")[2]):
                answer = await person.presses_old(card, menu, [value])
                assert answer.result.modal or answer.text, value
                assert not (answer.id and "went wrong" in answer), value
            card = await person.presses_old(card, back)
