"""Filling a new campaign in short transactions, so that other tables' moves pass between them."""

import sqlite3
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager

from bot.store import discarding
from bot.store.campaigns import AlreadyDone, journal_columns, validated
from bot.store.database import Database
from rules.core.errors import Refusal
from rules.core.model import Record
from rules.language.translate import tr
from rules.saving.journals import SavedMove

Row = tuple[object, ...]
"""Values for a table's columns, other than its campaign."""

MOVES_IN_A_WRITE = 250

_MOVE = """
    INSERT INTO journal (campaign, number, counter, seat, place, channel, at, recipe, undone, events, heading, speech,
        threw, undoable)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, FALSE, FALSE)
"""


def record_rows(records: Iterable[Record]) -> list[Row]:
    return [(record.id, record.tag, validated(record)) for record in records]


def move_row(move: SavedMove, counter: int) -> Row:
    moment, command = move.moment, move.command and move.command.model_dump_json()
    where = (moment.seat, moment.place, moment.channel, moment.at)
    return (moment.number, counter, *where, command, move.undone, *journal_columns(moment.events))


class Staging:
    def __init__(self, database: Database, campaign: int) -> None:
        self._database = database
        self._id = campaign

    async def _add(self, sql: str, rows: Sequence[Row], at_once: int) -> None:
        for start in range(0, len(rows), at_once):
            await self._database.write((sql, [(self._id, *row) for row in rows[start : start + at_once]]))

    async def add_records(self, rows: Sequence[Row]) -> None:
        await self._add("INSERT INTO records VALUES (?, ?, ?, ?)", rows, len(rows))

    async def add_moves(self, rows: Sequence[Row]) -> None:
        await self._add(_MOVE, rows, MOVES_IN_A_WRITE)

    async def add_pictures(self, rows: Sequence[Row]) -> None:
        try:
            await self._add("INSERT INTO pictures (campaign, id, seat, data) VALUES (?, ?, ?, ?)", rows, 1)
        except sqlite3.IntegrityError:
            raise Refusal(tr("The field pictures gives one id twice. Export the campaign again.")) from None


@asynccontextmanager
async def staging(database: Database, campaign: int, game: str, counter: int) -> AsyncIterator[Staging]:
    """The campaign belongs to no server. If the block fails before it has been given one, it is discarded."""
    sql = "INSERT INTO campaigns (id, server, game, counter) VALUES (?, ?, ?, ?)"
    try:
        await database.write((sql, [(campaign, discarding.NO_SERVER, game, counter)]))
    except sqlite3.IntegrityError:
        raise AlreadyDone from None
    try:
        yield Staging(database, campaign)
    except Exception:
        await discarding.discard(database, campaign)
        raise
