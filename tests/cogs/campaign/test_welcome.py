import random

import discord
import pytest

from bot.client import PERMISSIONS
from cogs.campaign.welcome import COSTS, lacking


def test_every_permission_asked_for_has_its_cost():
    assert discord.Permissions(**dict.fromkeys(COSTS, True)) == PERMISSIONS
    assert lacking(PERMISSIONS) == lacking(discord.Permissions(administrator=True)) == []


def welcomes(table):
    return [seen for seen in table.public() if "Start" in seen.buttons]


async def test_from_the_welcome_to_a_first_roll_of_chronica_by_taps(server):
    gm, wat = server.gm, server.wat
    server.dice.loose = random.Random(1)
    await server.adds_the_bot()
    await server.adds_the_bot()
    [welcome] = welcomes(server)
    assert "lack" not in welcome
    games, late = await gm.presses(welcome, "Start"), await wat.presses(welcome, "Start")
    guide = await gm.presses(games, "Chronica")
    assert "You are the GM" in guide
    assert "just started" in await server.refuses(wat.presses_old(late, late.button("Chronica")))

    builder = await wat.fills(await wat.presses(await wat.presses(welcome, "Start"), "Make a character"))
    for place, mentor in (("First", "Thief"), ("Second", "Hunter"), ("Third", "Sailor")):
        await wat.picks(builder, place, mentor)
    await wat.presses(builder, "Ready-made")
    await wat.presses(builder, "Create")

    roll = await wat.presses(await wat.presses(welcome, "Start"), "Roll")
    await wat.picks(roll, "Choose a skill", "Climb")
    await wat.presses(roll, "Roll")
    assert server.last.text.startswith("wat\n") and "Climb against" in server.last
    roll = await gm.picks(await gm.presses(guide, "Roll"), "Choose a character", "wat")
    await gm.picks(roll, "Choose a skill", "Swim")
    await gm.presses(roll, "Roll")
    assert server.last.text.startswith("wat\n") and "Swim against" in server.last


async def test_a_server_joined_while_offline_is_welcomed_once_and_told_what_is_missing(server):
    guild = server.env.create_guild()
    rules = server.new_channel("rules", guild, send_messages=False)
    hall = server.new_channel("hall", guild, pin_messages=False, manage_webhooks=False, embed_links=False)
    other = server.new_channel("other", guild)
    await server.restart()
    await server.restart()
    assert not server.public(rules) and not server.public(other)
    [welcome] = server.public(hall)
    assert not welcome.message.embeds
    lacks = [line.split(",")[0] for line in welcome.text.splitlines() if line.startswith("Without")]
    assert lacks == ["Without Embed Links", "Without Pin Messages", "Without Manage Webhooks"]
    assert "Without Pin Messages, the tracker is not pinned." in await server.new_person("ann", guild, hall).presses(
        welcome, "Start"
    )


async def test_from_the_welcome_to_a_first_roll_of_7th_sea_by_taps(server):
    gm, wat = server.gm, server.wat
    server.dice.loose = random.Random(1)
    await server.adds_the_bot()
    [welcome] = welcomes(server)
    guide = await gm.presses(await gm.presses(welcome, "Start"), "Legend of the 7th Sea")
    await server.restart()

    builder = await wat.fills(await wat.presses(await wat.presses(welcome, "Start"), "Make a character"))
    await wat.picks(builder, "Or take a ready-made", builder.offers("Or take a ready-made")[0])
    await wat.presses(builder, "Create")

    async def rolls(person, roll):
        thrown, skill = len(server.dice.thrown), roll.offers("Your skills")[0]
        await person.picks(roll, "Your skills", skill)
        await person.presses(roll, "Roll")
        who, outcome, _, said, *_ = server.last.text.splitlines()
        assert who == "wat" and outcome.startswith("Total") and said.startswith(skill.split()[0])
        assert len(server.dice.thrown) > thrown

    await rolls(wat, await wat.presses(await wat.presses(welcome, "Start"), "Roll"))
    await rolls(gm, await gm.picks(await gm.presses(guide, "Roll"), "Choose a character", "wat"))


@pytest.mark.parametrize("game", ["chronica", "seventh-sea"])
async def test_every_way_to_make_a_character_opens_a_form_of_one_title(server, game):
    await server.adds_the_bot()
    [welcome] = welcomes(server)
    await server.gm.does("campaign start", game=game)
    await server.gm.does("scene start")
    for card, button in ((welcome, "Start"), (server.tracker, "Roll")):
        form = await server.wat.presses(await server.wat.presses(card, button), "Make a character")
        assert form.result.modal["title"] == "Make a character"
