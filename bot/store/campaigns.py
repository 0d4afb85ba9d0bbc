"""Campaigns, their records and their journal."""

import asyncio
import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from bot.concurrency import Report, unreported
from bot.store import decoding, discarding, pictures
from bot.store.database import Database, Statement
from bot.store.files import Damaged
from rules.campaigns import privacy
from rules.campaigns.scenes import SceneEnded, SceneStarted
from rules.campaigns.sessions import SessionEnded, SessionStarted, SessionSummed
from rules.campaigns.speech import Reworded, Said
from rules.core import limits
from rules.core.campaign import Campaign, Change, Settings, WaitTimes
from rules.core.errors import Refusal
from rules.core.events import Event, Redone, Undone
from rules.core.game import AnyGame
from rules.core.model import Record, Tagged
from rules.core.move import AnyMove
from rules.language.translate import Message, tr
from rules.saving import tags
from rules.undo.history import Entry

DELETED = Message("That campaign has been deleted. Start another with /campaign start.")
MOVES_ERASED_AT_ONCE = 500
_RECORDS_WITHOUT_A_PAUSE = 20

# As one row, since the reading thread waits its turn for the interpreter after each. JSON holds no bare line break.
CAMPAIGN = """
    SELECT server, game, counter, moves, wait_times,
        (SELECT json_group_array(json_array(user, seat)) FROM seats WHERE campaign = campaigns.id),
        (SELECT group_concat(kind || ' ' || body, char(10)) FROM records WHERE campaign = campaigns.id)
    FROM campaigns WHERE id = ?
"""
_ENTRY = """
    SELECT number, seat, place, at, events, {before}, threw, undoable, recipe, undid, undone
    FROM journal WHERE campaign = ?
"""
_FULL_ENTRY = _ENTRY.format(before="before")
_NEW_ENTRY = """
    INSERT INTO journal (campaign, number, counter, interaction, seat, place, channel, at, before,
        threw, undoable, undid, recipe, redraws, events, heading, speech)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
"""
# Words that were erased or taken back in the meantime stay gone.
_REWORDING = "UPDATE journal SET events = ? WHERE campaign = ? AND number = ? AND speech AND events != '[]'"
# An undo quotes the move that it took back, and so does the redo of that undo.
_QUOTING = """
    WITH theirs (number) AS (
        SELECT number FROM journal WHERE campaign = ?1 AND number BETWEEN ?2 AND ?3 AND seat = ?4
    ), revisions AS (
        SELECT number, undid FROM journal WHERE campaign = ?1 AND number BETWEEN ?2 AND ?3 + 2 * ?5 AND undid
    ), undos AS (SELECT number FROM revisions WHERE undid IN theirs)
    UPDATE journal SET events = '[]'
    WHERE campaign = ?1 AND number IN (SELECT number FROM revisions WHERE undid IN theirs OR undid IN undos)
"""
_HEADINGS = (SceneStarted, SceneEnded, SessionStarted, SessionEnded, SessionSummed)


class AlreadyDone(Exception):
    """Discord delivered an interaction twice, and the first delivery made the move."""


def _tagged(value: Tagged | None) -> str:
    return "null" if value is None else f'["{value.tag}",{value.model_dump_json()}]'


def _journaled(events: Iterable[Event]) -> str:
    return f"[{','.join(_tagged(event) for event in events if event.journaled)}]"


def _undone_marks(move: AnyMove) -> list[tuple[bool, int, int]]:
    revisions = (event for event in move.events if isinstance(event, Undone | Redone))
    return [(isinstance(event, Undone), move.campaign.id, number) for event in revisions for number in event.numbers]


def validated(record: Record) -> str:
    """A record's JSON, once it is known to read back: a changed copy skips validation."""
    body = record.model_dump_json()
    type(record).model_validate_json(body)
    return body


def journal_columns(events: Sequence[Event]) -> tuple[str, bool, bool]:
    """A move's `events`, `heading` and `speech`."""
    heading = any(isinstance(event, _HEADINGS) for event in events)
    return _journaled(events), heading, any(isinstance(event, Said) for event in events)


def assembled(campaign_id: int, head: Sequence[Any], records: Iterable[Record]) -> Campaign:
    """`head` is a row of `CAMPAIGN`, less its records."""
    server, game, counter, moves, times, seats = head
    records_by_kind: dict[type[Record], dict[int, Record]] = {}
    for record in records:
        records_by_kind.setdefault(type(record), {})[record.id] = record
    try:
        wait_times = WaitTimes.model_validate_json(times)
    except ValueError:
        # They are no part of the story, and the next move works them out again.
        wait_times = WaitTimes()
    return Campaign(campaign_id, server, game, records_by_kind, dict(json.loads(seats)), counter, moves, wait_times)


def timing(campaign: Campaign, alarm: int | None) -> Statement:
    sql = "UPDATE campaigns SET wait_times = ?, alarm = ? WHERE id = ?"
    return sql, [(campaign.wait_times.model_dump_json(), alarm, campaign.id)]


def adoption(campaign: Campaign) -> Statement:
    return "UPDATE campaigns SET server = ? WHERE id = ?", [(campaign.server, campaign.id)]


class CampaignStore:
    def __init__(self, database: Database, games: Mapping[str, AnyGame]) -> None:
        self._database = database
        self._games = games

    async def channels(self) -> dict[int, int]:
        """Each linked channel's campaign."""
        return dict(await self._database.read("SELECT id, campaign FROM channels"))

    async def in_server(self, server: int) -> list[int]:
        return [key for (key,) in await self._database.read("SELECT id FROM campaigns WHERE server = ?", server)]

    async def load(self, campaign_id: int) -> Campaign | None:
        rows = await self._database.read(f"{CAMPAIGN} AND server != ?", campaign_id, discarding.NO_SERVER)
        return await self._decoded(campaign_id, rows[0]) if rows else None

    async def load_staged(self, campaign_id: int, server: int) -> Campaign:
        """A campaign that an import has just filled, as it will be in this server."""
        [row] = await self._database.read(CAMPAIGN, campaign_id)
        return replace(await self._decoded(campaign_id, row), server=server)

    async def _decoded(self, campaign_id: int, row: Sequence[Any]) -> Campaign:
        *head, lines = row
        records = []
        for record in decoding.records(self._games[head[1]], campaign_id, lines):
            records.append(record)
            if len(records) % _RECORDS_WITHOUT_A_PAUSE == 0:
                await asyncio.sleep(0)
        return assembled(campaign_id, head, records)

    async def save(
        self,
        before: Campaign,
        move: AnyMove,
        changes: Sequence[Change],
        interaction: int | None,
        first: Sequence[Statement] = (),
        last: Sequence[Statement] = (),
    ) -> None:
        """Write a move's records and its journal entry in one transaction, between `first` and `last`."""
        after, key = move.campaign, before.id
        if unknown := (
            {type(event) for event in move.events}.difference(tags.events(move.game).values())
            | {type(c.after) for c in changes if c.after}.difference(tags.records(move.game).values())
        ):
            raise TypeError(f"{unknown} could not be read back; list it in the game's records or wordings")
        entry = (
            *(key, after.moves, after.counter, interaction, move.seat, move.place, move.actor.channel, move.actor.now),
            "{" + ",".join(f'"{change.id}":{_tagged(change.before)}' for change in changes) + "}",
            *(move.threw, move.undoable, move.undid, move.saved_command and move.saved_command.model_dump_json()),
            any(change.shows for change in changes),
            *journal_columns(move.events),
        )
        statements: list[Statement] = [
            (
                "INSERT INTO campaigns (id, server, game) VALUES (?, ?, ?)",
                [] if before.records_by_kind else [(key, after.server, after.game)],
            ),
            (_NEW_ENTRY, [entry]),
            (
                "INSERT INTO records VALUES (?, ?, ?, ?) "
                "ON CONFLICT (campaign, id) DO UPDATE SET kind = excluded.kind, body = excluded.body",
                [(key, c.id, c.after.tag, validated(c.after)) for c in changes if c.after],
            ),
            ("DELETE FROM records WHERE campaign = ? AND id = ?", [(key, c.id) for c in changes if not c.after]),
            (_REWORDING, [(_journaled([e.said]), key, e.number) for e in move.events if isinstance(e, Reworded)]),
            ("UPDATE journal SET undone = ? WHERE campaign = ? AND number = ?", _undone_marks(move)),
            *pictures.saving(move, changes),
        ]
        if after.seats is not before.seats:
            statements += [
                ("DELETE FROM seats WHERE campaign = ?", [(key,)]),
                ("INSERT INTO seats VALUES (?, ?, ?)", [(key, *seated) for seated in after.seats.items()]),
            ]
        if any(isinstance(change.after, Settings) for change in changes):
            statements += [
                ("DELETE FROM channels WHERE campaign = ?", [(key,)]),
                ("INSERT INTO channels VALUES (?, ?)", [(channel, key) for channel in move.settings.channels]),
            ]
        try:
            await self._database.write(*first, *statements, *last)
        except sqlite3.IntegrityError as error:
            if "channels.id" in str(error):
                raise Refusal(tr("That channel already has a campaign. Unlink it there, or use another.")) from None
            if "journal.interaction" in str(error) or "campaigns.id" in str(error):
                raise AlreadyDone from None
            raise

    async def save_timing(self, campaign: Campaign, alarm: int | None) -> None:
        await self._database.write(timing(campaign, alarm))

    async def earliest_alarm(self) -> tuple[int, int] | None:
        """The campaign that is next due a reminder or a deadline, and when."""
        sql = "SELECT id, alarm FROM campaigns WHERE alarm IS NOT NULL AND left_at IS NULL ORDER BY alarm LIMIT 1"
        return next(((key, alarm) for key, alarm in await self._database.read(sql)), None)

    async def postpone_alarm(self, campaign_id: int, now: int, until: int) -> None:
        """Only if it is still due."""
        sql = "UPDATE campaigns SET alarm = ? WHERE id = ? AND alarm <= ?"
        await self._database.write((sql, [(until, campaign_id, now)]))

    async def unlist(self, campaign_id: int) -> None:
        await self._database.write(*discarding.unlisting(campaign_id))

    async def discard(self, campaign_id: int, report: Report = unreported) -> None:
        """Remove every trace of a campaign that has been unlisted."""
        await discarding.discard(self._database, campaign_id, report)
        await self._database.scrub()

    async def finish_interrupted(self) -> None:
        await discarding.finish_interrupted(self._database)

    async def erasure(
        self, campaign: Campaign, seats: Sequence[int], report: Report, *, with_moves: bool
    ) -> list[Statement]:
        """Erase seats from a long journal in short transactions, but for the last of those, which is given.

        That one goes beside the move that empties the seat. Until then the person can ask again, as after a crash.
        """
        *earlier, latest = range(1, campaign.moves + 2, MOVES_ERASED_AT_ONCE)
        for first in earlier:
            await self._database.write(*await self._erasure(campaign, seats, first, with_moves=with_moves))
            await report(first / campaign.moves)
        return [
            *await self._erasure(campaign, seats, latest, with_moves=with_moves),
            pictures.erasure(campaign.id, seats),
        ]

    async def _erasure(
        self, campaign: Campaign, seats: Sequence[int], first: int, *, with_moves: bool
    ) -> list[Statement]:
        """Undo would bring the records back, so it stops here."""
        span, within = (campaign.id, first, first + MOVES_ERASED_AT_ONCE - 1), "campaign = ? AND number BETWEEN ? AND ?"
        theirs, spoken = [(*span, seat) for seat in seats], "" if with_moves else " AND speech"
        frames = [frame for row in theirs if with_moves for frame in await self._frames(campaign, row)]
        return [
            # A kept post's id would lead back to its author.
            (
                "DELETE FROM messages WHERE campaign = ? AND role = 'kept' "
                f"AND subject IN (SELECT number FROM journal WHERE {within} AND seat = ?)",
                [(campaign.id, *row) for row in theirs],
            ),
            (f"UPDATE journal SET interaction = NULL, recipe = NULL WHERE {within} AND seat = ?", theirs),
            (f"UPDATE journal SET events = '[]' WHERE {within} AND seat = ?{spoken}", theirs),
            ("UPDATE journal SET events = ? WHERE campaign = ? AND number = ?", frames),
            (_QUOTING, [(campaign.id, first, span[2], seat, limits.UNDO_DEPTH) for seat in seats if with_moves]),
            (f"UPDATE journal SET before = NULL, undoable = 0 WHERE {within} AND before IS NOT NULL", [span]),
        ]

    async def _frames(self, campaign: Campaign, span_and_seat: Sequence[int]) -> list[tuple[str, int, int]]:
        """What stays of each move with which a seat started or ended a scene or session. A damaged one keeps none."""
        sql = """
            SELECT number, events FROM journal INDEXED BY journal_headings
            WHERE campaign = ? AND heading AND number BETWEEN ? AND ? AND seat = ?
        """
        frames = []
        for number, stored in await self._database.read(sql, *span_and_seat):
            with suppress(Damaged):
                events = decoding.events(self._games[campaign.game], campaign.id, number, stored)
                frames.append((_journaled(privacy.frame(events)), campaign.id, number))
        return frames

    async def standing(self, campaign: Campaign) -> Iterator[Entry]:
        """The moves within reach of undo that have not been undone, newest first."""
        rows = await self._database.read(
            f"{_FULL_ENTRY} AND number > ? AND NOT undone AND undid IS NULL ORDER BY number DESC",
            campaign.id,
            campaign.moves - limits.UNDO_DEPTH,
        )
        return (self._entry(campaign, row) for row in rows)

    async def history(self, campaign: Campaign, *, records: bool = True) -> Iterator[Entry]:
        """Every move within reach of undo, newest first. An import or an erasure leaves none before it."""
        rows = await self._database.read(
            f"{_ENTRY.format(before='before' if records else 'NULL')} AND number > ? AND before IS NOT NULL "
            "ORDER BY number DESC",
            campaign.id,
            campaign.moves - limits.UNDO_DEPTH,
        )
        return (self._entry(campaign, row) for row in rows)

    async def entry(self, campaign: Campaign, number: int) -> Entry:
        if not 0 < number <= campaign.moves:
            raise Refusal(
                tr("That move is not in the journal, as happens after a backup is restored. /log shows what is.")
            )
        [row] = await self._database.read(f"{_FULL_ENTRY} AND number = ?", campaign.id, number)
        return self._entry(campaign, row)

    def _entry(self, campaign: Campaign, row: Sequence[Any]) -> Entry:
        number, seat, place, at, events, before, threw, undoable, command, undid, undone = row
        game = self._games[campaign.game]
        told = decoding.events(game, campaign.id, number, events)
        records = decoding.snapshots(game, campaign.id, number, before)
        asked = decoding.command(campaign.id, number, command)
        return Entry(number, seat, place, at, told, records, bool(threw), bool(undoable), asked, undid, bool(undone))

    async def undrawn(self) -> list[int]:
        """Campaigns whose trackers are behind their last move."""
        return [key for (key,) in await self._database.read("SELECT id FROM campaigns WHERE drawn < changed")]

    def mark_drawn(self, campaign: Campaign) -> None:
        self._database.write_soon(("UPDATE campaigns SET drawn = ? WHERE id = ?", [(campaign.moves, campaign.id)]))
