"""The upkeep of each scene's one pinned tracker."""

from __future__ import annotations

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

import discord
from cachetools import LRUCache

from bot import clock, logs
from bot.cards.card import Card, note, paged, with_overflow
from bot.cards.notes import scene_buttons
from bot.delivery import UNDELIVERED
from bot.play import Played
from bot.store.files import StorageError
from bot.store.messages import Posted
from bot.ui import prompts, replies
from bot.ui.actions import Interaction, action
from bot.ui.stories import with_buttons
from rules.campaigns import relocation
from rules.core.campaign import Actor, Campaign, Prompt, Scene
from rules.core.errors import Refusal
from rules.core.table import NOBODY, AnyTable
from rules.language import languages
from rules.language.translate import Message

if TYPE_CHECKING:
    from bot.client import Chronicler

log = logging.getLogger(__name__)

RETRY_AFTER = (15.0, 120.0, 900.0)
"""Seconds between attempts while Discord or the disk is failing. After the last, the next move tries again."""

_UNKNOWN_CHANNEL = 10003
# Unknown message, too many edits to an old message, archived thread: a new post mends each of them.
_REPOST_CODES = {10008, 30046, 50083}
_NOT_ALLOWED = Message(
    "Your move is saved, but I may not keep the tracker here. "
    "Ask a server manager to give me View Channel, Send Messages and Embed Links, or to unlock the thread."
)
_NOT_IN_THREAD = Message(
    "Your move is saved, but I am not in this private thread, so I cannot keep a tracker or see reactions here. "
    "Mention me here once, and I will catch up."
)


def _is_shut_out(interaction: Interaction) -> bool:
    """Commands reach the bot from a private thread that it is not in, and Discord tells it nothing else of that one."""
    channel = interaction.channel
    return (
        isinstance(channel, discord.Thread) and channel.is_private() and not interaction.client.get_channel(channel.id)
    )


@action("read-tracker")
async def read_tracker(interaction: Interaction, page: int) -> None:
    table = await replies.current_table(interaction)
    table.open_scene()
    await replies.show(interaction, paged(interaction.client.ui(table).tracker(table), page, read_tracker))


@dataclass
class _Due:
    """What one campaign's next redraw has to do."""

    lower: set[int] = field(default_factory=set)
    """The scenes whose tracker moves to the foot of its channel."""
    afresh: bool = False
    """Whether what Discord shows is in doubt, as after a crash. The prompts' cards are then seen to as well."""
    failures: int = 0
    interaction: Interaction | None = None
    """Whom to tell if the tracker is not allowed."""


class Trackers:
    """Edits at once, and folds whatever happens during an edit into one more. The last state always wins."""

    def __init__(self, client: Chronicler) -> None:
        self._client = client
        self._due: dict[int, _Due] = {}
        self._drawing: dict[int, asyncio.Task[None]] = {}
        self._retries: dict[int, asyncio.TimerHandle] = {}
        self._posts: LRUCache[int, dict[int, Posted]] = LRUCache(2_000)
        """Each campaign's trackers by message, with what they show now. The disk learns of an edit a little later."""
        self._warned: LRUCache[int, None] = LRUCache(2_000)
        self._behind: set[int] = set()

    async def open(self) -> None:
        self._behind = set(await self._client.play.store.undrawn())

    def after(self, played: Played, interaction: Interaction | None = None) -> None:
        move = played.move
        if interaction and _is_shut_out(interaction):
            if move.lowers_tracker or move.actor.channel not in self._warned:
                self._client.background.start(self._advise(interaction, move.actor.channel, _NOT_IN_THREAD))
            interaction = None
        if move.lowers_tracker or any(change.shows for change in played.changes):
            self.redraw(played.before.id, lower=move.scene.id if move.lowers_tracker and move.scene else None)
            self._due[played.before.id].interaction = interaction
        self._client.prompt_cards.after(played)

    def redraw(self, campaign_id: int, *, lower: int | None = None, afresh: bool = False) -> asyncio.Task[None]:
        due = self._due.setdefault(campaign_id, _Due())
        due.lower.update([lower] if lower else [])
        due.afresh |= afresh or campaign_id in self._behind
        self._behind.discard(campaign_id)
        if campaign_id not in self._drawing:
            self._drawing[campaign_id] = self._client.background.start(self._keep_up(campaign_id))
        return self._drawing[campaign_id]

    async def catch_up(self) -> None:
        # One at a time: after a restore this is every campaign, and play goes on meanwhile.
        while self._behind and not self._client.background.finishing:
            await asyncio.shield(self.redraw(next(iter(self._behind))))

    def stop(self) -> None:
        for retry in self._retries.values():
            retry.cancel()

    async def deleted(self, message: int) -> None:
        posted = await self._client.messages.find(message)
        if posted and posted.role == "tracker":
            await self._forget(posted)
            self.redraw(posted.campaign)

    def thread_joined(self, thread: discord.Thread) -> None:
        channels = self._client.play.channels
        if thread.is_private() and (campaign_id := channels.get(thread.id) or channels.get(thread.parent_id)):
            self._warned.pop(thread.id, None)
            self.redraw(campaign_id, afresh=True)

    async def channel_deleted(self, campaign_id: int | None, channel: int) -> None:
        if campaign_id:
            actor = Actor(user=NOBODY, channel=channel, now=clock.now())
            rule = partial(relocation.channel_deleted, channel=channel)
            played = await self._client.play.commit(campaign_id, actor, rule, None)
            await self._client.messages.forget_channel(campaign_id, channel)
            self._posts.pop(campaign_id, None)
            if played.changes:
                log.info("Channel %d was deleted; campaign %d keeps its scene", channel, campaign_id)
                self.redraw(campaign_id)

    async def _keep_up(self, campaign_id: int) -> None:
        try:
            while due := self._due.pop(campaign_id, None):
                if retry := self._retries.pop(campaign_id, None):
                    retry.cancel()
                    due.afresh = True
                try:
                    await self._draw(await self._client.play.campaign(campaign_id), due)
                except (*UNDELIVERED, StorageError) as error:
                    log.warning("Could not draw the trackers of campaign %d: %s", campaign_id, logs.cause(error))
                    self._retry_later(campaign_id, due.failures)
        except Refusal:  # The campaign has been deleted.
            self._due.pop(campaign_id, None)
        except Exception:
            log.exception("Could not keep a tracker up to date")
        finally:
            del self._drawing[campaign_id]

    def _retry_later(self, campaign_id: int, failures: int) -> None:
        def retry() -> None:
            self.redraw(campaign_id)
            self._due[campaign_id].failures = failures + 1

        if failures < len(RETRY_AFTER) and not self._client.background.finishing:
            self._retries[campaign_id] = asyncio.get_running_loop().call_later(RETRY_AFTER[failures], retry)

    async def _known(self, campaign_id: int) -> dict[int, Posted]:
        if campaign_id not in self._posts:
            stored = await self._client.messages.trackers(campaign_id)
            self._posts[campaign_id] = {posted.id: posted for posted in stored}
        return self._posts[campaign_id]

    async def _draw(self, campaign: Campaign, due: _Due) -> None:
        # The task began in the language of whatever asked for the first redraw.
        languages.speak(campaign.settings.language)
        client = self._client
        onlooker = client.play.table(campaign, Actor(user=NOBODY, channel=0))
        known = (await self._known(campaign.id)).values()
        posts = [posted._replace(digest="") if due.afresh else posted for posted in known]
        scenes = {scene.id: scene for scene in onlooker.all(Scene) if scene.channel}
        latest = {p.subject: p for p in posts if p.subject in scenes and scenes[p.subject].channel == p.channel}
        for posted in posts:
            if posted not in latest.values():
                await self.take_down(posted)
        for scene in scenes.values():
            channel = scene.channel or 0
            view = onlooker.in_public(channel)
            card = with_buttons(client.ui(view).tracker(view), scene_buttons(view, scene))
            card = with_overflow(card, read_tracker(0))
            try:
                await self._show(campaign, scene, card, latest.get(scene.id), lower=scene.id in due.lower)
            except discord.HTTPException as error:
                if error.status == 429 or error.status >= 500:
                    raise
                if error.code == _UNKNOWN_CHANNEL:
                    await self.channel_deleted(campaign.id, channel)
                elif channel not in self._warned or scene.id in due.lower:
                    await self._warn(channel, error, due.interaction)
        if due.afresh:
            await self._draw_prompts(onlooker)
        client.play.store.mark_drawn(campaign)

    async def _warn(self, channel: int, error: discord.HTTPException, interaction: Interaction | None) -> None:
        log.warning("Discord refuses the tracker in channel %d: %s", channel, logs.cause(error))
        if (
            interaction
            and error.status == 403
            and channel in (interaction.channel_id, replies.actor(interaction).parent)
        ):
            await self._advise(interaction, channel, _NOT_ALLOWED)

    async def _advise(self, interaction: Interaction, channel: int, advice: Message) -> None:
        self._warned[channel] = None
        with suppress(*UNDELIVERED):
            await replies.whisper(interaction, note(advice()))

    async def _draw_prompts(self, table: AnyTable) -> None:
        """A crash can fall between a move and its cards, and nobody would know that they had been asked."""
        client, key = self._client, table.campaign.id
        for prompt in table.all(Prompt):
            if await client.messages.showing(key, prompt.id, "prompt"):
                await client.prompt_cards.refresh(key, prompt.id)
            elif prompt.shown_on == prompt.id and prompts.waits_on_card(table, prompt) and prompt.channel:
                card = prompts.draw(client.ui(table), table, prompt)
                with suppress(discord.Forbidden, discord.NotFound):  # /todo still offers it.
                    sent = await client.get_partial_messageable(prompt.channel).send(
                        **client.render(card, key, new=True)
                    )
                    posted = Posted(sent.id, key, prompt.channel, "prompt", prompt.id, card.character, card.digest)
                    await client.messages.remember(posted)

    async def _show(self, campaign: Campaign, scene: Scene, card: Card, posted: Posted | None, *, lower: bool) -> None:
        client, digest, known = self._client, card.digest, await self._known(campaign.id)
        if posted and not lower:
            if posted.digest == digest:
                return
            # An edit that seems to fail may yet have gone through.
            known[posted.id] = posted._replace(digest="")
            try:
                async with replies.editing[posted.channel]:
                    await client.message(posted).edit(**client.render(card, campaign.id))
            except discord.HTTPException as error:
                if error.code not in _REPOST_CODES:
                    raise
            else:
                if posted.id in known:
                    known[posted.id] = posted._replace(digest=digest)
                    client.messages.redrawn(known[posted.id])
                self._warned.pop(posted.channel, None)
                return
        channel = client.get_partial_messageable(scene.channel or 0)
        message = await channel.send(**client.render(card, campaign.id))
        known[message.id] = Posted(message.id, campaign.id, channel.id, "tracker", scene.id, None, digest)
        await client.messages.remember(known[message.id])
        if posted:
            await self.take_down(posted)
        with suppress(*UNDELIVERED):  # Without Pin Messages it is simply not pinned.
            await message.pin()

    async def _forget(self, posted: Posted) -> None:
        await self._client.messages.forget(posted.id)
        self._posts.get(posted.campaign, {}).pop(posted.id, None)

    async def take_down(self, posted: Posted) -> None:
        # Forgotten first, so that the deletion is not taken for an accident to mend.
        await self._forget(posted)
        with suppress(*UNDELIVERED):
            await self._client.message(posted).delete()
