"""What /campaign start and /campaign import share."""

from functools import partial

import discord

from bot.cards import text
from bot.cards.card import note
from bot.client import PERMISSIONS
from bot.play import Played
from bot.ui import replies
from bot.ui.actions import Interaction
from bot.ui.moves import Then, present
from rules.campaigns import administration
from rules.core.campaign import Campaign
from rules.core.errors import Refusal
from rules.language.translate import tr


def must_have_bot_user(interaction: Interaction) -> None:
    if interaction.client.get_guild(interaction.guild_id or 0) is None:
        invite = discord.utils.oauth_url(interaction.application_id, permissions=PERMISSIONS)
        cause = tr("This server has my commands but not my bot user, so I could keep no tracker and see no reactions.")
        raise Refusal(text.join(cause, text.web_link(tr("Add the bot, then start again."), invite), between=" "))


async def found(interaction: Interaction, game: str, name: str, language: str, *, then: Then | None = None) -> None:
    """Make and show the first move of a new campaign in this channel."""
    must_have_bot_user(interaction)
    rule = partial(administration.start, name=name, language=language)
    new = Campaign(interaction.id, interaction.guild_id or 0, game)
    played = await interaction.client.play.found(new, replies.actor(interaction), rule, interaction.id)
    await open_table(interaction, played, then)


async def open_table(interaction: Interaction, played: Played, then: Then | None = None) -> None:
    """Show a campaign's first move here, and give the server its game's commands."""
    try:
        await present(interaction, played, then)
    finally:
        registered = await interaction.client.registration.update(played.before.server)
    if not registered:
        said = tr("I could not add this game's own commands yet, and will keep trying. The buttons all work meanwhile.")
        with replies.after_saving():
            await replies.whisper(interaction, note(said))
