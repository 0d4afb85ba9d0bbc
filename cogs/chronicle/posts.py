"""The message menus that edit and delete a speech, and that keep an ordinary post in the chronicle."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import discord
from discord.ext import commands

from bot import clock, mentions
from bot.cards import text
from bot.cards.card import Button, note
from bot.client import Chronicler
from bot.concurrency import Locks
from bot.store.messages import Posted
from bot.ui import replies
from bot.ui.actions import Interaction, action, as_typed
from bot.ui.forms import Field, show_form
from cogs.chronicle import personas
from cogs.common.cog import Cog, author_of
from rules.campaigns import speech
from rules.campaigns.speech import Said, Words
from rules.core.campaign import Actor
from rules.core.errors import Refusal
from rules.core.table import NOBODY, AnyTable
from rules.language.translate import Message, tr

_KEPT = Message("Kept in the chronicle, under {speaker}. If the post is edited, add it again.")

_in_order = Locks()
"""By message, so that a post is kept once, and its last edit is the same in Discord and in the chronicle."""


class _Post(NamedTuple):
    posted: Posted
    seat: int
    said: Said


def must_be_able_to_write(interaction: Interaction) -> None:
    """A webhook posts anywhere, and a form can be opened from a button in a channel where its user may not write."""
    allowed = interaction.permissions
    if not (allowed.send_messages_in_threads if replies.actor(interaction).parent else allowed.send_messages):
        raise Refusal(tr("You may not send messages here, so neither may your character. Speak in another channel."))


async def read_words(interaction: Interaction, typed: str, limit: int = speech.LONGEST) -> Words:
    posted = speech.tidy(typed, limit)
    return Words(posted, await mentions.as_names(interaction, posted, markdown=True))


async def _find(client: Chronicler, message: int) -> _Post | None:
    posted = await client.messages.find(message)
    if posted is None or posted.role not in ("story", "kept"):
        return None
    entry = await client.play.store.entry(await client.play.campaign(posted.campaign), posted.subject)
    return next((_Post(posted, entry.seat, event) for event in entry.events if isinstance(event, Said)), None)


async def _require(interaction: Interaction, message: int) -> tuple[AnyTable, _Post]:
    table, post = await replies.current_table(interaction), await _find(interaction.client, message)
    if post is None or post.posted.campaign != table.campaign.id:
        raise Refusal(
            tr(
                "That post is not in the chronicle, or has already been taken out. This works on what /say "
                "posts, and on what Add to chronicle has kept."
            )
        )
    return table, post


async def _strike(client: Chronicler, posted: Posted, actor: Actor) -> None:
    """Forgetting the post first means that the news of its deletion finds nothing left to do."""
    await client.messages.forget(posted.id)
    rule = partial(speech.take_back, number=posted.subject)
    await asyncio.shield(client.play.commit(posted.campaign, actor, rule, None))


async def _reword(interaction: Interaction, post: _Post, words: Words) -> None:
    rule = partial(speech.reword, number=post.posted.subject, said=post.said, words=words.stored)
    await interaction.client.play.commit(post.posted.campaign, replies.actor(interaction), rule, interaction.id)


@action("say.take-back")
async def take_back(interaction: Interaction, message: int) -> None:
    async with _in_order[message]:
        table, post = await _require(interaction, message)
        speech.must_have_spoken(table, post.seat)
        await _strike(interaction.client, post.posted, table.actor)
    if post.posted.role == "kept":
        said = tr("Erased from the chronicle. The post itself stays in the channel.")
    elif await personas.delete(interaction, post.posted):
        said = tr("Taken back.")
    else:
        said = tr("Struck from the chronicle, but I could not delete the post. A moderator can.")
    await replies.show(interaction, note(said))
    await interaction.client.database.scrub(rebuild=False)


async def _editable(interaction: Interaction, message: int) -> _Post:
    table, post = await _require(interaction, message)
    if post.posted.role == "kept":
        raise Refusal(tr("That is an ordinary post. Its author edits it in Discord, then uses Add to chronicle again."))
    speech.must_be_speaker(table, post.seat)
    must_be_able_to_write(interaction)
    return post


async def _ask_for_edit(interaction: Interaction, message: int, shown: str = "") -> None:
    """`shown` is the post's own text, in which mentions are still mentions."""
    said = (await _editable(interaction, message)).said
    words = (shown or said.words)[: speech.LONGEST]
    field = Field("words", tr("Words"), default=words, limit=speech.LONGEST, paragraphs=True)
    await show_form(interaction, tr("Edit what {speaker} said", speaker=said.name), save_edit(message), field)


@action("say.edit")
async def edit(interaction: Interaction, message: int) -> None:
    await _ask_for_edit(interaction, message)


@action("say.save-edit")
async def save_edit(interaction: Interaction, message: int) -> None:
    async with _in_order[message]:
        post = await _editable(interaction, message)
        words = await read_words(interaction, as_typed(interaction)["words"])
        await _reword(interaction, post, words)
        changed = await personas.edit(interaction, post.posted, post.said.name, words.posted)
    said = (
        tr("Edited.")
        if changed
        else tr("Edited in the chronicle, but I could not change the post. A moderator can delete it.")
    )
    await replies.show(interaction, note(said, *buttons(message)))
    await interaction.client.database.scrub(rebuild=False)


def buttons(message: int) -> list[Button]:
    return [Button(tr("Edit"), edit(message)), Button(tr("Take it back"), take_back(message))]


@action("say.of-move")
async def of_move(interaction: Interaction, number: int, taking_back: bool) -> None:
    shown = await interaction.client.messages.showing(replies.require_campaign(interaction), number, "story")
    await (take_back if taking_back else edit).run(interaction, shown[0].id if shown else 0)


def buttons_of_move(number: int) -> list[Button]:
    """The same buttons, for a post that is still on its way."""
    return [Button(tr("Edit"), of_move(number, False)), Button(tr("Take it back"), of_move(number, True))]


async def _edit_post(interaction: Interaction, message: discord.Message) -> None:
    """Reword what you posted with /say."""
    await _ask_for_edit(interaction, message.id, message.content)


async def _delete_post(interaction: Interaction, message: discord.Message) -> None:
    """Delete a post of /say, or erase a kept post from the chronicle."""
    await take_back.run(interaction, message.id)


async def _add_to_chronicle(interaction: Interaction, message: discord.Message) -> None:
    """Keep an ordinary post in the story, or bring a kept one up to date."""
    client, table, author = interaction.client, await replies.current_table(interaction), author_of(message)
    async with _in_order[message.id]:
        known = await _find(client, message.id)
        if message.author == client.user or (known and known.posted.role == "story"):
            raise Refusal(tr("That is a post of mine, and its story is already kept. /log shows it."))
        speech.must_be_able_to_keep(table, author)
        if message.is_system() or not message.content.strip():
            raise Refusal(tr("That post has no words, and only words are kept. Hand out a picture with /note add."))
        words = await read_words(interaction, message.content, speech.LONGEST_KEPT)
        if known:
            await _reword(interaction, known, words)
            name = known.said.name
        else:
            # The move is its author's, whoever adds it, so that their erasure takes it too.
            actor = table.actor.but(user=author.user or table.actor.user)
            rule = partial(speech.keep, author=author, words=words.stored)
            move = (await client.play.commit(table.campaign.id, actor, rule, interaction.id)).move
            await client.messages.remember(
                Posted(message.id, table.campaign.id, actor.channel, "kept", move.campaign.moves)
            )
            name = speech.spoken(move.events).name
    said = text.sentence(_KEPT, speaker=text.bold(name))
    await replies.show(interaction, note(said, Button(tr("Erase it"), take_back(message.id))))
    if known:
        await client.database.scrub(rebuild=False)


class Posts(Cog):
    message_menus = (("Add to chronicle", _add_to_chronicle), ("Edit post", _edit_post), ("Delete post", _delete_post))

    async def _deleted(self, messages: Iterable[int]) -> None:
        """Words that are removed from the channel leave the chronicle too."""
        self.bot.background.adopt_current()
        struck = False
        for message in messages:
            async with _in_order[message]:
                with suppress(Refusal):
                    if post := await _find(self.bot, message):
                        actor = Actor(user=NOBODY, channel=post.posted.channel, now=clock.now())
                        await _strike(self.bot, post.posted, actor)
                        struck = True
        if struck:
            await self.bot.database.scrub(rebuild=False)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self._deleted([event.message_id])

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self._deleted(event.message_ids)
