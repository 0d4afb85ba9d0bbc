"""Reaching a campaign from any channel of its server, so that one with no GM or no channel is never stranded."""

from contextlib import suppress

import discord
from discord import app_commands

from bot.cards import text
from bot.cards.card import MENU_SIZE
from bot.delivery import UNDELIVERED
from bot.ui import replies
from bot.ui.actions import Interaction
from rules.campaigns import administration
from rules.core import names
from rules.core.campaign import Scene
from rules.core.errors import Refusal
from rules.core.names import Choice
from rules.core.table import AnyTable
from rules.language.translate import tr

WHICH = "Which campaign (default: this channel's)"


async def _choices(interaction: Interaction) -> list[Choice[AnyTable]]:
    """This server's campaigns that the caller runs. For a server manager, that is all of them."""
    play, actor = interaction.client.play, replies.actor(interaction)
    campaigns, _ = await play.readable(await play.store.in_server(interaction.guild_id or 0))
    tables = filter(administration.may_administer, (play.table(campaign, actor) for campaign in campaigns))
    choices: list[Choice[AnyTable]] = []
    for table in tables:
        name = table.settings.name
        namesakes = sum(names.same(earlier.value.settings.name, name) for earlier in choices)
        choices.append(Choice(f"{name} ({namesakes + 1})" if namesakes else name, table, id=table.campaign.id))
    return choices


async def administered(interaction: Interaction, typed: str) -> AnyTable:
    """The campaign named, or else this channel's, or else the only one that the caller could mean."""
    if not typed and replies.campaign_here(interaction):
        return await replies.current_table(interaction)
    choices = await _choices(interaction)
    if not choices:
        raise Refusal(tr("You are not the GM of a campaign in this server. Start one with /campaign start."))
    if not typed and len(choices) > 1:
        raise Refusal(
            tr(
                "That could be {campaigns}. Name one with campaign:.",
                campaigns=names.listing([c.label for c in choices], "or"),
            )
        )
    return names.pick(typed, choices, tr("campaign")) if typed else choices[0].value


async def offer_campaigns(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    offered = names.suggest(typed, await _choices(interaction))[:MENU_SIZE]
    return [app_commands.Choice(name=text.fit(choice.label, 100), value=choice.key) for choice in offered]


async def threads_in_play(interaction: Interaction, table: AnyTable, parent: int) -> set[int]:
    """The threads of a channel that hold a scene. An archived one must be asked for."""
    client, found = interaction.client, set()
    for scene in table.all(Scene):
        if scene.channel and scene.channel not in table.settings.channels:
            with suppress(*UNDELIVERED):
                thread = client.get_channel(scene.channel) or await client.fetch_channel(scene.channel)
                if isinstance(thread, discord.Thread) and thread.parent_id == parent:
                    found.add(thread.id)
    return found
