"""The one write path."""

import asyncio
import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from cachetools import LRUCache

from bot.concurrency import Locks, Report, unreported
from bot.store import discarding
from bot.store.campaigns import DELETED, CampaignStore, adoption, timing
from bot.store.database import Statement
from bot.store.files import Damaged, StorageError
from rules.by_post import deadlines, waits
from rules.by_post.waits import OpenWait
from rules.campaigns import privacy
from rules.core.campaign import Actor, Campaign, Change, Character, Prompt, Settings, changes
from rules.core.errors import Refusal
from rules.core.faces import Dice
from rules.core.game import AnyGame
from rules.core.move import AnyMove, Rule, make
from rules.core.table import NOBODY, AnyTable, Table
from rules.language.translate import tr
from rules.undo.history import Entry

log = logging.getLogger(__name__)

JournalRule = Callable[[AnyMove, Iterable[Entry]], None]
"""A rule that also reads the journal's latest entries, newest first."""

CACHE = 6_500
"""In units of about 2 KiB: a character takes some twenty in memory, and another record one or two."""


@dataclass(frozen=True, slots=True)
class Played:
    """A move that has been made."""

    before: Campaign
    move: AnyMove
    changes: list[Change]


def _weight(campaign: Campaign) -> int:
    records_by_kind = campaign.records_by_kind.items()
    # Capped so that even the largest campaigns fit beside the others.
    return min(
        sum(len(records) * (10 if issubclass(kind, Character) else 1) for kind, records in records_by_kind), CACHE // 4
    )


async def _unhurried(recent: Iterable[Entry]) -> list[Entry]:
    entries = []
    for entry in recent:
        entries.append(entry)
        await asyncio.sleep(0)
    return entries


class Play:
    def __init__(self, store: CampaignStore, games: Mapping[str, AnyGame], dice: Dice) -> None:
        self.store = store
        self.games = games
        self.dice = dice
        self.channels: dict[int, int] = {}
        self.closed: LRUCache[tuple[int, int], Prompt] = LRUCache(1_000)
        """The last state of recently ended prompts, so that a slower edit cannot leave a card looking open."""
        self.on_alarm: Callable[[int], None] = lambda _: None
        """Is told when a campaign is next due a reminder or a deadline, after each move that changes its waits."""
        self._cache: LRUCache[int, Campaign] = LRUCache(CACHE, _weight)
        self._locks = Locks()

    async def open(self) -> None:
        await self.store.finish_interrupted()
        self.channels = await self.store.channels()

    def campaign_at(self, channel: int, parent: int | None) -> int | None:
        return self.channels.get(channel) or self.channels.get(parent or 0)

    def cached(self, campaign_id: int) -> Campaign | None:
        return self._cache.get(campaign_id)

    async def campaign(self, campaign_id: int) -> Campaign:
        if campaign := self.cached(campaign_id):
            return campaign
        async with self._locks[campaign_id]:
            return await self._load(campaign_id)

    async def readable(self, campaign_ids: Iterable[int]) -> tuple[list[Campaign], list[Damaged]]:
        """Those of several campaigns that can be loaded, and what is wrong with the others."""
        campaigns, damage = [], []
        for campaign_id in campaign_ids:
            try:
                campaigns.append(await self.campaign(campaign_id))
            except Damaged as error:
                log.error("%s", error)
                damage.append(error)
        return campaigns, damage

    def table(self, campaign: Campaign, actor: Actor) -> AnyTable:
        return Table(self.games[campaign.game], campaign, actor)

    async def _load(self, campaign_id: int) -> Campaign:
        if campaign := self.cached(campaign_id):
            return campaign
        if campaign := await self.store.load(campaign_id):
            self._cache[campaign_id] = campaign
            return campaign
        raise Refusal(DELETED())

    async def commit(self, campaign_id: int, actor: Actor, rule: Rule, interaction: int | None) -> Played:
        """Make a move. The id of its `interaction` keeps a repeated delivery from making it twice.

        A write cannot be cancelled, and nothing is awaited between it and the swap of the cache, so the two agree.
        """
        async with self._locks[campaign_id]:
            return await self._apply(await self._load(campaign_id), actor, rule, interaction)

    async def revise(
        self, campaign_id: int, actor: Actor, rule: JournalRule, interaction: int | None, *, latest: bool = False
    ) -> Played:
        """Undo or redo. The journal is read under the lock, so that no other move can come between.

        A rule that wants only the `latest` entries decodes them as it goes. For any other, that is done with pauses.
        """
        async with self._locks[campaign_id]:
            before = await self._load(campaign_id)
            recent = await self.store.history(before)
            entries = recent if latest else await _unhurried(recent)
            return await self._apply(before, actor, lambda move: rule(move, entries), interaction)

    async def mark_reminded(self, campaign_id: int, reminded: Sequence[OpenWait], now: int) -> None:
        """Note reminders, and the campaign's next alarm. It is no move, so it is not in the journal."""
        async with self._locks[campaign_id]:
            campaign = waits.marked(await self._load(campaign_id), reminded, reminded=now)
            table = self.table(campaign, Actor(user=NOBODY, channel=0, now=now))
            await self.store.save_timing(campaign, deadlines.next_alarm(table))
            self._cache[campaign_id] = campaign

    async def found(self, new: Campaign, actor: Actor, rule: Rule, interaction: int | None) -> Played:
        """Make the first move of a new campaign."""
        async with self._locks[new.id]:
            return await self._apply(new, actor, rule, interaction)

    async def adopt(
        self,
        staged: Campaign,
        actor: Actor,
        rule: Callable[[AnyMove, AnyTable | None], None],
        interaction: int,
        *,
        replacing: int | None,
    ) -> Played:
        """Make the move that opens an imported campaign. Its transaction unlists the one that it is `replacing`."""
        async with self._locks[replacing or staged.id]:
            replaced = self.table(await self._load(replacing), actor) if replacing else None
            first = [*(discarding.unlisting(replacing) if replacing else ()), adoption(staged)]
            # The rule gives out the seats, so the move need not make one for the importer.
            staged = replace(staged, seats={actor.user: NOBODY})
            move = (await self._apply(staged, actor, lambda move: rule(move, replaced), interaction, first=first)).move
            if replacing:
                self._forget(replacing)
        # To its players all of it is new, so each prompt is posted.
        nothing = Campaign(staged.id, staged.server, staged.game)
        return Played(nothing, move, changes(nothing, move.campaign))

    async def _apply(
        self,
        before: Campaign,
        actor: Actor,
        rule: Rule,
        interaction: int | None,
        *,
        first: Sequence[Statement] = (),
        last: Sequence[Statement] = (),
    ) -> Played:
        """`first` and `last` share the move's transaction."""
        move = make(self.games[before.game], before, actor, self.dice, rule)
        changed = changes(before, move.campaign)
        played = Played(before, move, changed)
        if changed or move.events:
            move.campaign = replace(move.campaign, moves=before.moves + 1, wait_times=waits.times_after(before, move))
            alarm = deadlines.next_alarm(move)
            if alarm or move.campaign.wait_times != before.wait_times:
                last = [*last, timing(move.campaign, alarm)]
            try:
                await self.store.save(before, move, changed, interaction, first, last)
            except StorageError:
                # After a failed sync only the file knows what it holds.
                self._cache.pop(before.id, None)
                raise
            self._cache[before.id] = move.campaign
            if alarm:
                self.on_alarm(alarm)
            for key, prompt in move.closed.items():
                self.closed[before.id, key] = prompt
            for _, old, new in changed:
                if isinstance(new, Settings):
                    self._relink(before.id, old.channels if isinstance(old, Settings) else (), new.channels)
        return played

    def _relink(self, campaign_id: int, old: tuple[int, ...], new: tuple[int, ...]) -> None:
        for channel in old:
            if self.channels.get(channel) == campaign_id:
                del self.channels[channel]
        self.channels.update(dict.fromkeys(new, campaign_id))

    def _forget(self, campaign_id: int) -> None:
        """Without reading the campaign, so that a damaged one can be deleted too."""
        self._cache.pop(campaign_id, None)
        self._relink(campaign_id, tuple(key for key, linked in self.channels.items() if linked == campaign_id), ())

    async def delete(self, campaign_id: int, report: Report = unreported) -> None:
        async with self._locks[campaign_id]:
            await self.store.unlist(campaign_id)
            self._forget(campaign_id)
        await self.store.discard(campaign_id, report)

    async def erase(
        self, campaign_id: int, actor: Actor, report: Report = unreported, *, with_characters: bool
    ) -> Played:
        """Take a person out of a campaign's records and its journal."""
        async with self._locks[campaign_id]:
            before = await self._load(campaign_id)
            if actor.user not in before.seats:
                raise Refusal(tr("That has already been erased. /privacy shows what is left."))
            rule = partial(privacy.erase, with_characters=with_characters)
            last = await self.store.erasure(
                before, privacy.seats(self.table(before, actor)), report, with_moves=with_characters
            )
            return await self._apply(before, actor.but(channel=0, parent=None), rule, None, last=last)
