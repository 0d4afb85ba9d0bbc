"""The upkeep of each scene's one pinned tracker."""

from __future__ import annotations

import logging
from contextlib import suppress
from typing import TYPE_CHECKING

import discord

from bot.play import Played
from bot.store.messages import Posted
from bot.ui import replies
from bot.ui.actions import Interaction, action
from bot.ui.cards import Card, paged, render, with_overflow
from rules.campaign import Campaign, Scene, Who
from rules.refusal import Refusal
from rules.table import NOBODY

if TYPE_CHECKING:
    from bot.client import Chronicler

log = logging.getLogger(__name__)

# Unknown message, too many edits to an old message, archived thread: a new post mends each of them.
_REPOST_CODES = {10008, 30046, 50083}


@action("read-tracker")
async def read_tracker(interaction: Interaction, page: int) -> None:
    table = await replies.look(interaction)
    table.open_scene()
    await replies.show(interaction, paged(interaction.client.front(table).tracker(table), page, read_tracker))


class Trackers:
    """Edits at once, and folds whatever happens during an edit into one more. The last state always wins."""

    def __init__(self, client: Chronicler) -> None:
        self._client = client
        self._due: dict[int, set[int]] = {}
        """Campaigns to redraw, each with the scenes whose tracker moves to the foot of its channel."""
        self._drawing: set[int] = set()

    def after(self, played: Played) -> None:
        move = played.move
        if played.changes or move.lowers_tracker:
            self.redraw(played.before.id, lower=move.scene.id if move.lowers_tracker and move.scene else None)
        self._client.prompt_cards.after(played)

    def redraw(self, campaign_id: int, *, lower: int | None = None) -> None:
        self._due.setdefault(campaign_id, set()).update([lower] if lower else [])
        if campaign_id not in self._drawing:
            self._drawing.add(campaign_id)
            self._client.errands.start(self._keep_up(campaign_id))

    async def catch_up(self) -> None:
        for campaign_id in await self._client.play.store.undrawn():
            self.redraw(campaign_id)

    async def deleted(self, message: int) -> None:
        posted = await self._client.messages.find(message)
        if posted and posted.role == "tracker":
            await self._client.messages.forget(message)
            self.redraw(posted.campaign)

    async def _keep_up(self, campaign_id: int) -> None:
        try:
            while campaign_id in self._due:
                lower = self._due.pop(campaign_id)
                with suppress(Refusal):  # The campaign has been deleted.
                    await self._draw(await self._client.play.campaign(campaign_id), lower)
        except Exception:
            log.exception("Could not keep a tracker up to date")
        finally:
            self._drawing.discard(campaign_id)

    async def _draw(self, campaign: Campaign, lower: set[int]) -> None:
        client = self._client
        onlooker = client.play.table(campaign, Who(user=NOBODY, channel=0))
        posts = await client.messages.trackers(campaign.id)
        scenes = {scene.id: scene for scene in onlooker.all(Scene) if scene.channel}
        latest = {posted.subject: posted for posted in posts if posted.subject in scenes}
        for posted in posts:
            if posted not in latest.values():
                await self.take_down(posted)
        current = True
        for scene in scenes.values():
            card = with_overflow(client.front(onlooker).tracker(onlooker.in_public(scene.channel)), read_tracker(0))
            try:
                await self._show(campaign, scene, card, latest.get(scene.id), lower=scene.id in lower)
            except discord.HTTPException as error:
                log.warning("Could not draw the tracker in channel %s (%s)", scene.channel, error.status)
                current = current and error.status < 500
        if current:
            client.play.store.mark_drawn(campaign)

    async def _show(self, campaign: Campaign, scene: Scene, card: Card, posted: Posted | None, *, lower: bool) -> None:
        client = self._client
        if posted and not lower:
            if posted.digest == card.digest:
                return
            try:
                await client.message(posted).edit(**render(card, campaign.id))
            except discord.HTTPException as error:
                if error.code not in _REPOST_CODES:
                    raise
            else:
                await client.messages.remember(posted._replace(digest=card.digest))
                return
        channel = client.get_partial_messageable(scene.channel or 0)
        message = await channel.send(**render(card, campaign.id))
        await client.messages.remember(
            Posted(message.id, campaign.id, channel.id, "tracker", scene.id, None, card.digest)
        )
        if posted:
            await self.take_down(posted)
        with suppress(discord.HTTPException):  # Without Pin Messages it is simply not pinned.
            await message.pin()

    async def take_down(self, posted: Posted) -> None:
        # Forgotten first, so that the deletion is not taken for an accident to mend.
        await self._client.messages.forget(posted.id)
        with suppress(discord.HTTPException):
            await self._client.message(posted).delete()
