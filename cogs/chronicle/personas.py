"""Posting, editing and deleting words under a character's name and portrait, through the channel's webhook."""

import logging

import discord

from bot import logs
from bot.cards import text
from bot.cards.card import Card
from bot.concurrency import Locks
from bot.delivery import UNDELIVERED
from bot.store.messages import Posted
from bot.ui import replies
from bot.ui.actions import Interaction
from rules.language.translate import tr

log = logging.getLogger(__name__)

_in_order = Locks()
"""By channel, so that two first speakers make one webhook between them."""


class NoPersona(Exception):
    """The words cannot go out under the character's name. The message tells the speaker why."""


def card(name: str, words: str) -> Card:
    """What is posted where no webhook can be."""
    return Card(name, prose=text.Markup(words))


async def _webhook(interaction: Interaction) -> discord.Webhook:
    """Looked up each time: people delete and move webhooks, and so no webhook's token is ever kept."""
    client, actor = interaction.client, replies.actor(interaction)
    channel = client.get_channel(actor.parent or actor.channel)
    if not isinstance(channel, discord.TextChannel | discord.ForumChannel | discord.VoiceChannel):
        raise NoPersona(tr("It is on a card, because this kind of channel has no webhooks."))
    ours = (hook for hook in await channel.webhooks() if hook.token and hook.user == client.user)
    return next(ours, None) or await channel.create_webhook(name="Chronicler", reason=tr("To post /say as a character"))


def _thread(interaction: Interaction) -> discord.abc.Snowflake:
    actor = replies.actor(interaction)
    return discord.Object(actor.channel) if actor.parent else discord.utils.MISSING


async def post(interaction: Interaction, name: str, portrait: str, words: str) -> int:
    actor = replies.actor(interaction)
    try:
        async with _in_order[actor.parent or actor.channel]:
            message = await (await _webhook(interaction)).send(
                words,
                username=name,
                avatar_url=portrait or discord.utils.MISSING,
                thread=_thread(interaction),
                allowed_mentions=discord.AllowedMentions.none(),
                suppress_embeds=not interaction.permissions.embed_links,
                wait=True,
            )
    except UNDELIVERED as error:
        log.warning("A webhook failed (%s); posting a card", logs.cause(error))
        if getattr(error, "status", None) == 400:
            raise NoPersona(tr("It is on a card, because Discord refused the name or portrait.")) from None
        raise NoPersona(tr("It is on a card, because Discord refused the webhook.")) from None
    return message.id


async def _is_card(interaction: Interaction, posted: Posted) -> bool:
    # An answer to an interaction has a webhook's id too, but the bot is its author.
    return (await interaction.client.message(posted).fetch()).author == interaction.client.user


async def edit(interaction: Interaction, posted: Posted, name: str, words: str) -> bool:
    """False if Discord would not, as when the post's webhook has been deleted."""
    client = interaction.client
    try:
        if await _is_card(interaction, posted):
            await client.message(posted).edit(**client.render(card(name, words), posted.campaign))
        else:
            await (await _webhook(interaction)).edit_message(
                posted.id, content=words, thread=_thread(interaction), allowed_mentions=discord.AllowedMentions.none()
            )
    except (*UNDELIVERED, NoPersona):
        return False
    return True


async def delete(interaction: Interaction, posted: Posted) -> bool:
    """False if Discord would not."""
    try:
        if await _is_card(interaction, posted):
            await interaction.client.message(posted).delete()
        else:
            await (await _webhook(interaction)).delete_message(posted.id, thread=_thread(interaction))
    except (*UNDELIVERED, NoPersona):
        return False
    return True
