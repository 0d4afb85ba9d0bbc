"""The GM's reaction, or Give token, gives a token for a post. Removing the reaction takes it back."""

import logging
from contextlib import suppress
from functools import partial

import discord
from discord.ext import commands

from bot import clock, logs
from bot.cards.card import MENU_SIZE, Button, Card, menus, note, options
from bot.cards.events import token_lines
from bot.client import Chronicler
from bot.concurrency import Locks
from bot.delivery import UNDELIVERED
from bot.play import Played
from bot.store.files import StorageError
from bot.store.messages import Posted
from bot.ui import replies
from bot.ui.actions import Interaction, action, chosen
from bot.ui.moves import play, present
from cogs.common.cog import Cog, author_of
from rules.campaigns import grants
from rules.campaigns.grants import Author
from rules.core.campaign import Actor
from rules.core.errors import Refusal
from rules.core.move import AnyMove, Rule
from rules.core.table import NOBODY, AnyTable, choices
from rules.language import languages
from rules.language.translate import tr

log = logging.getLogger(__name__)


async def _author(client: Chronicler, channel: int, message: int) -> Author | None:
    """None for one of the bot's own posts, whose name says nothing about the next, and for one that cannot be read."""
    posted = await client.messages.find(message)
    if posted is None or posted.role == "kept":
        with suppress(*UNDELIVERED):
            post = await client.get_partial_messageable(channel).fetch_message(message)
            return None if post.author == client.user else author_of(post)
    return None


async def _whose(client: Chronicler, table: AnyTable, message: int, author: Author | None) -> int | None:
    """The character of one of the bot's cards, or else of the post's author."""
    if author and author.user and (character := grants.character_of(table, author)):
        return character.id
    if (posted := await client.messages.find(message)) and posted.role != "kept":
        return posted.character
    author = author or await _author(client, table.actor.channel, message)
    return found.id if author and (found := grants.character_of(table, author)) else None


def _question(table: AnyTable, message: int) -> Card:
    candidates = options(choices(grants.recipients(table)))[: 4 * MENU_SIZE]
    if not candidates:
        raise Refusal(tr("No player has a character to give a token to. They make one with /character create."))
    # Translators: "Nobody's" answers "Whose post is that?"
    rows = [*menus(tr("Choose a character"), assign(message), candidates), [Button(tr("Nobody's"), dismiss())]]
    return Card(tr("Whose post is that? The GM chooses."), rows=rows, brief=True)


@action("token.assign")
async def assign(interaction: Interaction, message: int) -> None:
    client, table = interaction.client, await replies.current_table(interaction)
    table.gm_only(tr("Only the GM can say whose post that is."))
    emoji = table.settings.emoji
    grants.must_be_able_to_give(table, message, emoji)
    character, author = table.find(chosen(interaction)[0]), await _author(client, table.actor.channel, message)
    remembered = author is not None and grants.can_be_remembered(table, author)

    def give(move: AnyMove) -> None:
        grants.give(move, message, emoji, character_id=character.id)
        if author and remembered:
            grants.remember(move, author, character.id)

    played = await client.play.commit(table.campaign.id, table.actor, give, interaction.id)
    if author and remembered:
        said = tr("Posts by {author} are {character}'s from now on.", author=author.name, character=character.name)
    else:
        said = tr("That post is {character}'s.", character=character.name)
    with suppress(*UNDELIVERED):
        await replies.replace_pressed(interaction, note(said))
    await present(interaction, played)


@action("token.dismiss")
async def dismiss(interaction: Interaction) -> None:
    (await replies.current_table(interaction)).gm_only(tr("Only the GM can say whose post that is."))
    await replies.replace_pressed(interaction, note(tr("No token was given.")))


async def _give_token(interaction: Interaction, message: discord.Message) -> None:
    """Give a token for a post, as the GM's reaction does (GM)."""
    table = await replies.current_table(interaction)
    table.gm_only(tr("Only the GM can give a token for a post."))
    grants.must_be_able_to_give(table, message.id, table.settings.emoji)
    if character := await _whose(interaction.client, table, message.id, author_of(message)):
        await play(interaction, grants.give, message.id, table.settings.emoji, character_id=character)
    else:
        await replies.show(interaction, _question(table, message.id))


class Reactions(Cog):
    """Uses the raw events, since the others come only for messages cached since the last restart."""

    message_menus = (("Give token", _give_token),)

    def __init__(self, bot: Chronicler) -> None:
        super().__init__(bot)
        # Taken before anything is awaited, so that a quick removal cannot overtake its own addition.
        self._in_order = Locks()

    async def _table(self, channel_id: int, user: int) -> AnyTable:
        """The campaign of a reaction, whose language is spoken from here on."""
        play = self.bot.play
        channel = self.bot.get_channel(channel_id)
        if channel is None and channel_id not in play.channels:
            with suppress(discord.HTTPException):
                channel = await self.bot.fetch_channel(channel_id)
        parent = channel.parent_id if isinstance(channel, discord.Thread) else None
        actor = Actor(user=user, channel=channel_id, parent=parent, now=clock.now())
        if key := play.campaign_at(actor.channel, actor.parent):
            campaign = await play.campaign(key)
            languages.speak(campaign.settings.language)
            return play.table(campaign, actor)
        raise Refusal(tr("There is no campaign here."))

    async def _reply(self, table: AnyTable, message: int, card: Card) -> discord.Message:
        channel = self.bot.get_partial_messageable(table.actor.channel)
        reference = channel.get_partial_message(message).to_reference(fail_if_not_exists=False)
        async with replies.sending[channel.id]:
            return await channel.send(**self.bot.render(card, table.campaign.id, new=True), reference=reference)

    async def _give(self, table: AnyTable, event: discord.RawReactionActionEvent) -> None:
        message, emoji, user = event.message_id, str(event.emoji), event.message_author_id
        grants.must_be_able_to_give(table, message, emoji)
        author = Author("", user) if user in table.campaign.seats else None
        if character := await _whose(self.bot, table, message, author):
            await self._play(table, message, partial(grants.give, message=message, emoji=emoji, character_id=character))
        elif not ((posted := await self.bot.messages.find(message)) and posted.role == "tracker"):
            with suppress(*UNDELIVERED):
                await self._reply(table, message, _question(table, message))

    async def _play(self, table: AnyTable, message: int, rule: Rule) -> None:
        try:
            played = await self.bot.play.commit(table.campaign.id, table.actor, rule, None)
        except StorageError as error:
            log.error("A reaction failed: %s", error)
            with suppress(*UNDELIVERED):
                said = note(tr("I cannot save just now, so that reaction changed nothing. Tell whoever hosts me."))
                await self.bot.get_partial_messageable(table.actor.channel).send(**self.bot.render(said, None))
            return
        # The tracker's edit would otherwise race the reply to Discord.
        try:
            await self._announce(table, message, played)
        finally:
            self.bot.trackers.after(played)

    async def _announce(self, table: AnyTable, message: int, played: Played) -> None:
        if public := [event for event in played.move.events if not event.secret]:
            try:
                sent = await self._reply(table, message, note(" · ".join(token_lines(public))))
            except UNDELIVERED as error:
                log.warning("Could not announce a token (%s); the tracker shows it", logs.cause(error))
            else:
                campaign = played.move.campaign
                await self.bot.messages.remember(Posted(sent.id, campaign.id, sent.channel.id, "story", campaign.moves))

    @commands.Cog.listener()
    async def on_raw_reaction_add(self, event: discord.RawReactionActionEvent) -> None:
        self.bot.background.adopt_current()
        async with self._in_order[event.message_id]:
            with suppress(Refusal):
                await self._give(await self._table(event.channel_id, event.user_id), event)

    @commands.Cog.listener()
    async def on_raw_reaction_remove(self, event: discord.RawReactionActionEvent) -> None:
        message, emoji = event.message_id, str(event.emoji)
        self.bot.background.adopt_current()
        async with self._in_order[message]:
            with suppress(Refusal):
                table = await self._table(event.channel_id, event.user_id)
                if grants.on_message(table, message, emoji, table.seat):
                    await self._play(table, message, lambda move: grants.take_back(move, message, emoji))

    @commands.Cog.listener("on_raw_reaction_clear")
    @commands.Cog.listener("on_raw_reaction_clear_emoji")
    async def on_clear(self, event: discord.RawReactionClearEvent | discord.RawReactionClearEmojiEvent) -> None:
        message = event.message_id
        emoji = str(event.emoji) if isinstance(event, discord.RawReactionClearEmojiEvent) else None
        async with self._in_order[message]:
            with suppress(Refusal):
                table = await self._table(event.channel_id, NOBODY)
                if grants.on_message(table, message, emoji):
                    await self._play(table, message, lambda move: grants.forget(move, message, emoji))
