"""The one scheduler of reminders and deadlines.

Each campaign's next alarm is an indexed column, written with its move. One timer is set for the earliest, so nothing
polls, no campaign is loaded before it is due, and a restart loses nothing.
"""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Sequence
from typing import TYPE_CHECKING

import discord
from cachetools import LRUCache

from bot import clock, logs
from bot.cards import text
from bot.cards.card import Button, Card
from bot.delivery import UNDELIVERED
from bot.store.files import StorageError
from bot.ui.presenting import Announcement
from bot.ui.prompts import read_prompt
from bot.ui.trackers import read_tracker
from rules.by_post import deadlines, waits
from rules.by_post.waits import OpenWait
from rules.core.campaign import Actor
from rules.core.errors import Refusal
from rules.core.table import NOBODY, AnyTable
from rules.language import languages
from rules.language.translate import Message, tr

if TYPE_CHECKING:
    from bot.client import Chronicler

log = logging.getLogger(__name__)

RETRY_AFTER = 1_800
"""Seconds before a campaign is tried again, when its reminder could not be posted or its move not made."""
NUDGE_EVERY = 600
"""Seconds, so that a double tap pings once."""
_MOST_LINES = 8
# Translators: {task} is a phrase in the infinitive, such as "answer a compel". {when} is such as "2 hours ago".
_WAITING = Message("{who} to {task} ({when})")
# Translators: {task} is a phrase in the infinitive, such as "answer a compel". {when} is such as "2 hours ago".
_WAITING_FOR_THE_GM = Message("the GM to {task} ({when})")
# Translators: {task} is a phrase in the infinitive, such as "answer a compel". {when} is such as "2 hours ago".
_STILL_WAITING = Message("Still waiting: {who} to {task} ({when})")
# Translators: {task} is a phrase in the infinitive, such as "answer a compel". {when} is such as "2 hours ago".
_STILL_WAITING_FOR_THE_GM = Message("Still waiting: the GM to {task} ({when})")


def waited_for(table: AnyTable, waiting: OpenWait) -> str:
    return tr("the GM") if waiting.wait.character is None else table.character(waiting.wait.character).name


def waiting_line(table: AnyTable, waiting: OpenWait, *, still: bool = False) -> text.Markup:
    if waiting.wait.character is None:
        wording = _STILL_WAITING_FOR_THE_GM if still else _WAITING_FOR_THE_GM
    else:
        wording = _STILL_WAITING if still else _WAITING
    return text.sentence(
        wording, who=waited_for(table, waiting), task=waiting.wait.to, when=text.ago(waiting.time.since)
    )


def distinct(listed: Sequence[OpenWait]) -> list[OpenWait]:
    """A gang's attacks can put one question to one character dozens of times, so only the first of each is kept."""
    first: dict[object, OpenWait] = {}
    for waiting in listed:
        first.setdefault((waiting.prompt.channel, waiting.wait), waiting)
    return list(first.values())


def _card(table: AnyTable, listed: Sequence[OpenWait]) -> Card:
    """A line of chat, so that a phone's notification shows all of it."""
    seats = {seat for waiting in listed for seat in table.seats_for(waiting.wait)}
    shown = distinct(listed)[:_MOST_LINES]
    first, *rest = (waiting_line(table, waiting, still=True) for waiting in shown)
    if ends := [at for waiting in listed if (at := deadlines.deadline_of(table, waiting))]:
        # Translators: {when} is such as "in 2 hours".
        rest.append(text.sentence(Message("Standing orders answer {when}."), when=text.ago(min(ends))))
    asked = [waiting for waiting in shown if waiting.wait in waiting.prompt.waits]
    buttons = [Button(tr("Answer"), read_prompt(waiting.prompt.shown_on, 0), "primary") for waiting in asked[:1]]
    if len(asked) < len(shown):
        buttons.append(Button(tr("Take the turn"), read_tracker(0), "primary"))
    ping = [user for user, seat in table.campaign.seats.items() if seat in seats]
    return Card(first, rest, [buttons], brief=True, ping=ping)


class Reminders:
    def __init__(self, client: Chronicler) -> None:
        self._client = client
        self._connected = False
        self._timer: asyncio.TimerHandle | None = None
        self._set_for: int | None = None
        self._working = asyncio.Lock()
        self._nudged: LRUCache[tuple[int, object], int] = LRUCache(1_000)

    def start(self) -> None:
        self._connected = True
        self._ring()

    def stop(self) -> None:
        """While the bot cannot hear an answer, no deadline passes."""
        self._connected = False
        self._cancel()

    def _cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._set_for = None

    def wake_at(self, moment: int) -> None:
        if self._connected and (self._set_for is None or moment < self._set_for):
            self._cancel()
            delay = max(0.0, moment - discord.utils.utcnow().timestamp())
            self._timer, self._set_for = asyncio.get_running_loop().call_later(delay, self._ring), moment

    def _ring(self) -> None:
        self._cancel()
        if not self._client.background.finishing:
            self._client.background.start(self._work())

    async def _work(self) -> None:
        """One campaign at a time: after an outage this may be thousands, and play goes on meanwhile."""
        store = self._client.play.store
        async with self._working:
            try:
                while self._connected and (earliest := await store.earliest_alarm()):
                    campaign_id, moment = earliest
                    if moment > clock.now():
                        self.wake_at(moment)
                        return
                    await self._try(campaign_id)
            except StorageError as error:
                log.error("Could not see to reminders: %s", logs.cause(error))
                self.wake_at(clock.now() + RETRY_AFTER)

    async def _try(self, campaign_id: int) -> None:
        now = clock.now()
        try:
            await self._attend(campaign_id, now)
        except (Refusal, StorageError, *UNDELIVERED) as error:
            log.warning("Could not see to the reminders of campaign %d: %s", campaign_id, logs.cause(error))
        except Exception:
            log.exception("The reminders of campaign %d failed", campaign_id)
        await self._client.play.store.postpone_alarm(campaign_id, now, now + RETRY_AFTER)

    async def _table(self, campaign_id: int, now: int) -> AnyTable:
        """The campaign as it stands. Its language is spoken until the next is taken up."""
        campaign = await self._client.play.campaign(campaign_id)
        languages.speak(campaign.settings.language)
        return self._client.play.table(campaign, Actor(user=NOBODY, channel=0, now=now))

    async def _attend(self, campaign_id: int, now: int) -> None:
        client, table = self._client, await self._table(campaign_id, now)
        overdue = {waiting.prompt.channel: waiting for waiting in deadlines.due(table, deadlines=True)}
        for waiting in overdue.values():
            actor = deadlines.actor_for(table, waiting)
            played = await client.play.commit(campaign_id, actor, deadlines.answer_overdue, None)
            try:
                await Announcement(client, played).post()
            finally:
                client.trackers.after(played)
        table = await self._table(campaign_id, now)
        by_person: dict[tuple[int, tuple[int, ...]], list[OpenWait]] = {}
        for waiting in deadlines.due(table, deadlines=False):
            key = waits.channel_of(table, waiting.prompt), table.seats_for(waiting.wait)
            by_person.setdefault(key, []).append(waiting._replace(time=waiting.time.but(reminded=now)))
        # A reminder counts only once it is posted, so a wait that cannot have one gets no deadline either.
        reminded = [waiting for listed in by_person.values() if await self._post(table, listed) for waiting in listed]
        await client.play.mark_reminded(campaign_id, reminded, now)

    async def _post(self, table: AnyTable, listed: Sequence[OpenWait]) -> bool:
        channel = waits.channel_of(table, listed[0].prompt)
        message = self._client.render(_card(table.in_public(channel), listed), table.campaign.id, new=True)
        try:
            await self._client.get_partial_messageable(channel).send(**message)
        except UNDELIVERED as error:
            log.warning("Could not post a reminder in channel %d: %s", channel, logs.cause(error))
            return False
        return True

    async def nudge(self, table: AnyTable, listed: Sequence[OpenWait]) -> None:
        """Post a reminder now, of one character's waits in one scene. It moves no deadline."""
        key, now = (table.campaign.id, listed[0].time.key), table.actor.now
        if key in self._nudged and now - self._nudged[key] < NUDGE_EVERY:
            raise Refusal(tr("They have only just been nudged. Give them ten minutes."))
        self._nudged[key] = now
        if not await self._post(table, listed):
            del self._nudged[key]
            raise Refusal(
                tr("I cannot post in that scene's channel. Ask a server manager to give me Send Messages there.")
            )
