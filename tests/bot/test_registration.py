"""A server is offered the commands of the games that it plays."""

from bot import registration
from bot.assembly import assemble
from bot.command_translator import CommandTranslator

SERVERS = "/applications/*/guilds/*/commands"


def offered(table, server):
    """The names that Discord holds for a server, or globally."""
    return {name for name, _ in table.env.backend.commands.get(server and server.id, {})}


def sent(table):
    return [call.path for call in table.env.http_requests if call.method == "PUT" and call.path.endswith("/commands")]


async def restart(table, *, global_commands):
    await table.bot.database.close()
    await table.env.restart_bot(assemble(table.database, table.dice, global_commands=global_commands))


async def test_a_games_commands_come_with_its_first_campaign_and_go_with_its_last(server):
    assert {"campaign", "r"} <= offered(server, None) and not {"ardor", "sea"} & offered(server, None)
    elsewhere = server.env.create_guild()
    await server.gm.does("campaign start", game="chronica")
    assert "ardor" in offered(server, server.guild) and not {"sea", "campaign"} & offered(server, server.guild)
    assert not offered(server, elsewhere)

    before = sent(server)
    await server.gm.at(server.new_channel("second")).does("campaign start", game="chronica")
    await server.restart()
    assert sent(server) == before

    at_sea = server.gm.at(server.new_channel("sea"))
    await at_sea.does("campaign start", game="seventh-sea")
    assert {"ardor", "sea"} <= offered(server, server.guild)
    await at_sea.presses(await at_sea.does("campaign delete"), "Delete")
    assert "ardor" in offered(server, server.guild) and "sea" not in offered(server, server.guild)


async def test_an_import_brings_its_games_commands(table):
    saved = await (await table.gm.does("campaign export")).file.read()
    await table.gm.presses(await table.gm.does("campaign delete"), "Delete")
    assert not offered(table, table.guild)
    await table.gm.does("campaign import", file=("campaign.json", saved))
    assert "ardor" in offered(table, table.guild)


async def test_a_failure_is_said_and_tried_again_while_the_buttons_work(server):
    server.env.inject_error("PUT", SERVERS, times=2)
    await server.gm.does("campaign start", game="chronica")
    assert any("could not add" in seen for seen in server.gm.sees()) and not offered(server, server.guild)
    await server.wat.does("character create", name="Wat", mentors="thief; hunter; sailor", aspects="Quick; Poor; Kind")
    menu = await server.gm.presses(server.tracker, "GM…")
    await server.gm.fills(await server.gm.presses(menu, "Give Ardor"), character="Wat")
    assert (await server.sheet("Wat")).ardor == 4
    await server.env.advance_time(4 * registration.FIRST_PAUSE)
    assert "ardor" in offered(server, server.guild)


async def test_no_server_is_without_its_commands_while_they_move(table):
    before = len(sent(table))
    await restart(table, global_commands=True)
    assert {"ardor", "sea"} <= offered(table, None) and not offered(table, table.guild)
    assert ["guilds" in path for path in sent(table)[before:]] == [False, True]

    table.env.inject_error("PUT", SERVERS)
    await restart(table, global_commands=False)
    assert "ardor" in offered(table, None) and not offered(table, table.guild)
    await table.env.advance_time(2 * registration.FIRST_PAUSE)
    assert "ardor" not in offered(table, None) and "ardor" in offered(table, table.guild)


async def test_commands_that_discord_has_lost_come_back_at_the_next_start(table):
    table.env.backend.commands[table.guild.id].clear()
    await table.restart()
    assert "ardor" in offered(table, table.guild)


async def test_servers_that_play_the_same_games_share_one_description_of_their_commands(table, monkeypatch):
    described = []
    real = CommandTranslator.fitting_payloads

    async def counted(translator, commands, tree):
        described.append(commands)
        return await real(translator, commands, tree)

    monkeypatch.setattr(CommandTranslator, "fitting_payloads", counted)
    table.env.backend.commands[table.guild.id].clear()
    assert await table.bot.registration.update(table.guild.id, verify=True)
    assert "ardor" in offered(table, table.guild) and not described
