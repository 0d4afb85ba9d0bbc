"""The chronicle as one person may read it: without secrets, and without what was played where they cannot look."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence

import discord
from discord import app_commands

from bot.cards import text
from bot.cards.card import MENU_SIZE, Menu, Option
from bot.cards.routes import Route
from bot.ui import replies
from bot.ui.actions import Interaction
from bot.ui.progress import Progress
from rules.chronicle.moments import Moment, seen, was_public
from rules.chronicle.outline import Chapter, Outline
from rules.core import names
from rules.core.errors import Refusal
from rules.core.table import AnyTable
from rules.language.translate import tr

_READING = discord.Permissions(view_channel=True, read_message_history=True)


class Reader:
    def __init__(
        self, interaction: Interaction, table: AnyTable, *, public: bool = False, within: Iterable[int] | None = None
    ) -> None:
        """With `public`, the reader is anyone who can see the channels `within`, by default the interaction's."""
        self.table = table.in_public() if public else table
        self._interaction = interaction
        self._public = public
        self._witnessed = dict.fromkeys(
            filter(None, (table.actor.channel, table.actor.parent)) if within is None else within, True
        )

    async def moments(
        self, first: int, last: int, *, backwards: bool = False, headings: bool = False
    ) -> AsyncIterator[Moment]:
        table = self.table
        stored = self._interaction.client.journal.moments(
            table.game, table.campaign.id, first, last, backwards=backwards, headings=headings
        )
        async for whole in stored:
            moment = seen(table, whole, witnessed=await self.witnesses(whole.channel))
            if moment.events:
                yield moment

    async def read(self, outline: Outline, chapter: Chapter) -> AsyncIterator[Moment]:
        progress = Progress(self._interaction, tr("Reading the story…"))
        async for moment in self.moments(chapter.first, chapter.last):
            await progress((moment.number - chapter.first) / (chapter.last - chapter.first + 1))
            if outline.holds(chapter, moment):
                yield moment
                # Setting a whole batch of long speeches would hold up other tables.
                await asyncio.sleep(0)

    async def outline(self) -> Outline:
        headings = [moment async for moment in self.moments(1, self.table.campaign.moves, headings=True)]
        return Outline(self.table, headings)

    async def witnesses(self, channel: int) -> bool:
        if channel not in self._witnessed:
            self._witnessed[channel] = self.table.is_gm or await self._can_read(channel)
        return self._witnessed[channel]

    async def _can_read(self, channel_id: int) -> bool:
        """When Discord cannot say, as for a deleted channel, the answer is no."""
        if (public := was_public(channel_id)) is not None:
            return public
        guild, member = self._interaction.guild, self._interaction.user
        if guild is None or not isinstance(member, discord.Member):
            return False
        if channel := guild.get_channel(channel_id):
            allowed = channel.permissions_for(guild.default_role if self._public else member)
            barred = self._public and any(each.pair()[1].value & _READING.value for each in channel.overwrites.values())
            return allowed >= _READING and not barred
        try:
            thread = await self._thread(guild, channel_id)
            if thread is None or not await self.witnesses(thread.parent_id) or (thread.is_private() and self._public):
                return False
            if thread.is_private():
                await thread.fetch_member(member.id)
        except discord.HTTPException:
            return False
        return True

    async def _thread(self, guild: discord.Guild, channel_id: int) -> discord.Thread | None:
        """An archived one must be asked for, so the answer is kept."""
        known = self._interaction.client.threads
        if channel_id not in known:
            try:
                found = guild.get_thread(channel_id) or await self._interaction.client.fetch_channel(channel_id)
            except discord.NotFound:
                known[channel_id] = None
            else:
                known[channel_id] = found if isinstance(found, discord.Thread) else None
        return known[channel_id]


async def public_channels(interaction: Interaction, table: AnyTable, visitors: Mapping[int, set[int]]) -> list[int]:
    """The channels that every player may read, given the seats that have made moves in each.

    Discord does not tell this bot who has a role. So a linked channel that is kept for a role counts if it is the only
    one, or if most of the players have played in it.
    """
    settings = table.settings
    players = {character.seat for character in table.characters() if character.is_players} - set(settings.gms)
    shared = [
        channel
        for channel in settings.channels
        if len(settings.channels) == 1 or 2 * len(players & visitors.get(channel, set())) > len(players)
    ]
    reader = Reader(interaction, table, public=True, within=shared)
    return [channel for channel in sorted({*visitors, *shared}) if channel and await reader.witnesses(channel)]


async def offer_chapters(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    try:
        outline = await Reader(interaction, await replies.current_table(interaction)).outline()
    except Refusal:
        return []
    offered = names.suggest(typed, outline.choices())[:MENU_SIZE]
    return [app_commands.Choice(name=text.fit(choice.label, 100), value=choice.value.key) for choice in offered]


def chapter_menu(outline: Outline, shown: Chapter, route: Route) -> Menu:
    """The latest chapters. Earlier ones are reached through the command's `of:` option."""
    items: Sequence[Option] = [
        Option(choice.label, choice.value.key, selected=choice.value is shown)
        for choice in outline.choices()[:MENU_SIZE]
    ]
    return Menu(tr("Another scene or session"), route, items)
