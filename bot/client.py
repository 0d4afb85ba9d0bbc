"""The Discord client."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import discord
from cachetools import LRUCache
from discord import app_commands
from discord.ext import commands

from bot import clock, locales, mentions, registration
from bot.cards.card import Card
from bot.concurrency import BackgroundTasks
from bot.delivery import UNDELIVERED
from bot.pictures.emoji import ApplicationEmoji
from bot.pictures.portraits import Portraits
from bot.play import Play
from bot.reminders import Reminders
from bot.store.campaigns import CampaignStore
from bot.store.database import Database
from bot.store.files import StorageError
from bot.store.journal import Journal
from bot.store.messages import MessageStore, Posted
from bot.store.pictures import PictureStore
from bot.store.servers import ServerStore
from bot.store.shards import Shards
from bot.transfer import jobs
from bot.ui import actions, answers, forms, picks, rendering, replies
from bot.ui.actions import Interaction
from bot.ui.answers import Answer
from bot.ui.game_ui import AnyGameUI
from bot.ui.prompts import PromptCards
from bot.ui.trackers import Trackers
from rules.campaigns.macros import FreeRoll
from rules.core.faces import Dice
from rules.core.table import AnyTable

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    read_message_history=True,
    attach_files=True,
    pin_messages=True,
    manage_webhooks=True,
)
HANG_UP = 1.0
SHUTDOWN_GRACE = 7.0
"""Seconds to finish work under way. Docker kills a container ten seconds after asking it to stop."""


class Tree(app_commands.CommandTree["Chronicler"]):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        if admitted := self.client.admit(interaction):
            await locales.speak_to(interaction)
        return admitted

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        await replies.report(interaction, error)


class Chronicler(commands.Bot):
    """On one shard. It keeps trying to resume a dropped session, so that what happened meanwhile still arrives."""

    def __init__(
        self,
        database: Path,
        dice: Dice,
        uis: Sequence[AnyGameUI],
        cogs: Sequence[Callable[["Chronicler"], commands.Cog]],
        shards: Shards | None,
        *,
        global_commands: bool,
    ) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=Tree,
            # Messages only to notice a deleted tracker and the notice of a pin; their content is never sent.
            intents=discord.Intents(guilds=True, guild_messages=True, guild_reactions=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            **self._shard_options(shards),
        )
        self.serves_every_server = shards is None or shards.is_everything
        self.assumed_language: str | None = None
        """Taken as every user's and server's, at the practice table: its simulator has no locale but American."""
        self.uis = {ui.game.key: ui for ui in uis}
        games = {key: ui.game for key, ui in self.uis.items()}
        self.database = Database(database)
        self.background = BackgroundTasks()
        self.play = Play(CampaignStore(self.database, games), games, dice)
        self.journal = Journal(self.database)
        self.messages = MessageStore(self.database)
        self.servers = ServerStore(self.database)
        self.registration = registration.Registration(self.tree, self.servers, by_server=not global_commands)
        self.emoji = ApplicationEmoji()
        self.pictures = PictureStore(self.database)
        self.portraits = Portraits(self, self.pictures)
        self.trackers = Trackers(self)
        self.prompt_cards = PromptCards(self)
        self.reminders = Reminders(self)
        self.play.on_alarm = self.reminders.wake_at
        self.held: LRUCache[str, object] = LRUCache(1_000)
        """Unfinished private business, such as a builder. Losing it loses no move."""
        self.free_rolls: LRUCache[tuple[int, int], FreeRoll] = LRUCache(5_000)
        """Each person's last /r, by campaign and user, in case they save it as a macro."""
        self.open_forms: LRUCache[tuple[int, str], forms.Form] = LRUCache(1_000)
        """By user and the form's id, in case one is refused and must be opened again."""
        self.private_cards: LRUCache[int, picks.PrivateCard] = LRUCache(1_000)
        """Those with a menu, by message."""
        self.answers: LRUCache[int, Answer] = LRUCache(5_000)
        """By interaction. One that is listed here has been delivered before."""
        self.threads: LRUCache[int, discord.Thread | None] = LRUCache(10_000)
        """Those of the journal's threads that have been looked up. Only their parent and their kind never change."""
        self._cog_classes = cogs

    def ui(self, table: AnyTable) -> AnyGameUI:
        return self.uis[table.campaign.game]

    @staticmethod
    def _shard_options(shards: Shards | None) -> dict[str, Any]:
        return {"shard_id": shards.first, "shard_count": shards.total} if shards else {}

    def render(self, card: Card, campaign_id: int | None, *, new: bool = False) -> dict[str, Any]:
        """A card as a message, with pictures unless its campaign has asked for words."""
        campaign = self.play.cached(campaign_id) if campaign_id else None
        in_words = campaign is not None and campaign.settings.cards == "words"
        if campaign_id and card.byline:
            address = self.portraits.address(campaign_id, card.byline.portrait)
            card = replace(card, byline=replace(card.byline, portrait=address))
        return rendering.render(card, campaign_id, None if in_words else self.emoji, new=new)

    def hold(self, business: object) -> str:
        token = secrets.token_hex(6)
        self.held[token] = business
        return token

    def message(self, posted: Posted) -> discord.PartialMessage:
        return self.get_partial_messageable(posted.channel).get_partial_message(posted.id)

    def admit(self, interaction: Interaction) -> bool:
        """Turn away a repeated delivery, and see that any other is answered in time, even during a shutdown."""
        if interaction.id in self.answers:
            return False
        self.answers[interaction.id] = Answer()
        answers.start_deadline(interaction)
        self.background.adopt_current()
        return True

    async def setup_hook(self) -> None:
        await self.database.open()
        await jobs.clear_leftovers(self.database.path)
        await self.play.open()
        await self.trackers.open()
        await self.portraits.open()
        await self.add_commands(self.application)
        await self.registration.open()

    async def add_commands(self, application: discord.AppInfo | None) -> None:
        game_of = {kind: key for key, ui in self.uis.items() for kind in ui.cogs}
        games: dict[str, set[str | None]] = {}
        for kind in self._cog_classes:
            await self.add_cog(cog := kind(self))
            for command in cog.get_app_commands():
                games.setdefault(command.name, set()).add(game_of.get(kind))
        # A group to which both games add is a shared command.
        self.registration.game_of = {name: game for name, (game, *others) in games.items() if game and not others}
        if application:
            registration.follow_installation(self.tree, application)

    async def on_ready(self) -> None:
        log.info("Ready in %d servers", len(self.guilds))
        await asyncio.gather(self.trackers.catch_up(), self.registration.catch_up(), self.upload_pictures())

    async def on_connect(self) -> None:
        self.reminders.start()

    async def on_resumed(self) -> None:
        self.reminders.start()

    async def on_disconnect(self) -> None:
        self.reminders.stop()

    async def upload_pictures(self) -> None:
        await self.emoji.upload_missing(self, stopping=lambda: self.background.finishing)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        log.info("Removed from server %d", guild.id)
        await self.servers.left([guild.id], clock.now())

    async def on_guild_join(self, guild: discord.Guild) -> None:
        log.info("Added to server %d", guild.id)
        await self.servers.joined([guild.id])
        self.reminders.wake_at(clock.now())
        if await self.servers.games(guild.id):
            await self.registration.update(guild.id, verify=True)

    async def forget_departed(self) -> None:
        """Delete the campaigns of servers that removed the bot long enough ago. One in an outage is still listed."""
        await self.servers.reconcile({guild.id for guild in self.guilds}, clock.now())
        for server in await self.servers.expired(clock.now()):
            if await self._has_commands(server):
                await self.servers.joined([server])
                continue
            for campaign in await self.play.store.in_server(server):
                await self.play.delete(campaign)
                log.info("Deleted campaign %d, whose server removed the bot", campaign)

    async def _has_commands(self, server: int) -> bool:
        """Whether the application is still installed there, as it can be with no bot user."""
        try:
            await self.tree.fetch_commands(guild=discord.Object(server))
        except (discord.Forbidden, discord.NotFound):
            return False
        return True

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.trackers.channel_deleted(self.play.channels.get(channel.id), channel.id)

    async def on_thread_join(self, thread: discord.Thread) -> None:
        self.trackers.thread_joined(thread)

    async def on_raw_thread_delete(self, payload: discord.RawThreadDeleteEvent) -> None:
        await self.trackers.channel_deleted(self.play.channels.get(payload.parent_id), payload.thread_id)

    async def on_interaction(self, interaction: Interaction) -> None:
        routed = (discord.InteractionType.component, discord.InteractionType.modal_submit)
        if interaction.type in routed and self.admit(interaction):
            card = self.private_cards.get(interaction.message.id) if interaction.message else None
            try:
                await locales.speak_to(interaction)
                forms.keep_answers(interaction)
                await mentions.name_in_form(interaction)
                await actions.dispatch(interaction, replies.campaign_here(interaction))
            except Exception as error:
                await replies.report(interaction, error)
            with suppress(*UNDELIVERED, StorageError):
                await picks.clear(interaction, card)

    async def on_message(self, message: discord.Message, /) -> None:
        # The tracker is pinned anew each round, and each pin would leave a notice in the story.
        if message.type is discord.MessageType.pins_add and message.author == self.user:
            with suppress(discord.HTTPException):
                await message.delete()

    async def on_raw_message_delete(self, payload: discord.RawMessageDeleteEvent) -> None:
        await self.trackers.deleted(payload.message_id)
        await self.portraits.deleted(payload.message_id)

    async def on_raw_bulk_message_delete(self, payload: discord.RawBulkMessageDeleteEvent) -> None:
        for message in payload.message_ids:
            await self.trackers.deleted(message)
            await self.portraits.deleted(message)

    async def on_error(self, event_method: str, /, *args: Any, **kwargs: Any) -> None:
        log.exception("The %s handler failed", event_method)

    async def close(self) -> None:
        self.background.finishing = True
        self.trackers.stop()
        self.reminders.stop()
        self.registration.stop()
        with suppress(TimeoutError):
            await asyncio.wait_for(self.background.finish(), SHUTDOWN_GRACE)
        try:
            await super().close()
        finally:
            await self.database.close()


class ShardedChronicler(Chronicler, commands.AutoShardedBot):
    """On several shards, or as many as Discord recommends. A shard that fails once to resume starts afresh."""

    @staticmethod
    def _shard_options(shards: Shards | None) -> dict[str, Any]:
        return {"shard_ids": [*range(shards.first, shards.last + 1)], "shard_count": shards.total} if shards else {}

    async def close(self) -> None:
        # Each shard listens in a task of its own. First stop those, or a busy bot would never run out of work.
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*(shard.disconnect() for shard in self.shards.values())), HANG_UP)
        await super().close()
