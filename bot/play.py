"""The one write path."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from cachetools import LRUCache

from bot.concurrency import Errands, Locks
from bot.store.campaigns import CampaignStore
from rules import undo
from rules.campaign import Campaign, Change, Prompt, Settings, Who, changes
from rules.dice import Dice
from rules.game import Game
from rules.move import AnyMove, Rule, make
from rules.refusal import Refusal
from rules.table import AnyTable, Table

CACHED_RECORDS = 10_000


@dataclass(frozen=True, slots=True)
class Played:
    """A move that is on disk."""

    before: Campaign
    move: AnyMove
    changes: list[Change]


def _weight(campaign: Campaign) -> int:
    # Capped so that even the largest campaign fits.
    return min(sum(map(len, campaign.shelves.values())), CACHED_RECORDS // 2)


class Play:
    def __init__(self, store: CampaignStore, games: Mapping[str, Game[Any, Any]], dice: Dice, errands: Errands) -> None:
        self.store = store
        self.dice = dice
        self.channels: dict[int, int] = {}
        self.closed: LRUCache[tuple[int, int], Prompt] = LRUCache(1_000)
        """The last state of recently ended prompts, so that a slower edit cannot leave a card looking open."""
        self._games = games
        self._errands = errands
        self._cache: LRUCache[int, Campaign] = LRUCache(CACHED_RECORDS, _weight)
        self._locks = Locks()

    async def open(self) -> None:
        self.channels = await self.store.channels()

    def campaign_at(self, who: Who) -> int | None:
        return self.channels.get(who.channel) or self.channels.get(who.parent or 0)

    def cached(self, campaign_id: int) -> Campaign | None:
        return self._cache.get(campaign_id)

    async def campaign(self, campaign_id: int) -> Campaign:
        if campaign := self.cached(campaign_id):
            return campaign
        async with self._locks[campaign_id]:
            return await self._load(campaign_id)

    def table(self, campaign: Campaign, who: Who) -> AnyTable:
        return Table(self._games[campaign.game], campaign, who)

    async def _load(self, campaign_id: int) -> Campaign:
        campaign = self.cached(campaign_id) or await self.store.load(campaign_id)
        if campaign is None:
            raise Refusal("That campaign has been deleted. Start another with /campaign start.")
        self._cache[campaign_id] = campaign
        return campaign

    def commit(
        self, campaign: int | Campaign, who: Who, rule: Rule | None, interaction: int | None
    ) -> asyncio.Task[Played]:
        """Make a move in a stored campaign, or the first in a new one. With no rule, the move is an undo.

        It is a task of its own. Wait for it with `patiently` or `asyncio.shield`, neither of which passes on a
        cancellation, so that nothing can part the disk from the cache.
        """
        return self._errands.start(self._commit(campaign, who, rule, interaction))

    async def _commit(self, campaign: int | Campaign, who: Who, rule: Rule | None, interaction: int | None) -> Played:
        async with self._locks[campaign if isinstance(campaign, int) else campaign.id]:
            before = await self._load(campaign) if isinstance(campaign, int) else campaign
            rule = rule or partial(undo.undo, standing=await self.store.standing(before))
            move = make(self._games[before.game], before, who, self.dice, rule)
            changed = changes(before, move.campaign)
            if changed or move.events:
                move.campaign = replace(move.campaign, moves=before.moves + 1)
                await self.store.save(before, move, changed, interaction)
                self._cache[before.id] = move.campaign
                self.closed.update({(before.id, key): prompt for key, prompt in move.closed.items()})
                for _, old, new in changed:
                    if isinstance(new, Settings):
                        self._relink(before.id, old.channels if isinstance(old, Settings) else (), new.channels)
            return Played(before, move, changed)

    def _relink(self, campaign_id: int, old: tuple[int, ...], new: tuple[int, ...]) -> None:
        for channel in old:
            del self.channels[channel]
        self.channels.update(dict.fromkeys(new, campaign_id))

    async def delete(self, campaign_id: int) -> None:
        await asyncio.shield(self._errands.start(self._delete(campaign_id)))

    async def _delete(self, campaign_id: int) -> None:
        async with self._locks[campaign_id]:
            settings = self.table(await self._load(campaign_id), Who(user=0, channel=0)).settings
            await self.store.delete(campaign_id)
            self._cache.pop(campaign_id, None)
            self._relink(campaign_id, settings.channels, ())
