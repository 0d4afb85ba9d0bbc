"""One campaign at one instant, read without the event loop, as a worker must."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from bot.store import decoding, files
from bot.store.campaigns import CAMPAIGN, DELETED, assembled
from rules.chronicle.moments import Moment
from rules.core.campaign import Campaign
from rules.core.errors import Refusal
from rules.core.events import Event
from rules.core.game import AnyGame

_MOVES = """
    SELECT number, seat, place, channel, at, events, recipe, undone OR undid IS NOT NULL FROM journal
    WHERE campaign = ? AND number BETWEEN ? AND ? ORDER BY number
"""


class StoredMove(NamedTuple):
    number: int
    seat: int
    place: int
    channel: int
    at: int
    events: str
    command: str | None
    undone: bool
    """Also true of the move that undid another, which is no part of the story either."""

    def moment(self, events: Sequence[Event]) -> Moment:
        return Moment(self.number, self.seat, self.place, self.channel, self.at, events)


class Snapshot:
    def __init__(self, connection: sqlite3.Connection, campaign: int) -> None:
        self._connection = connection
        self._id = campaign

    def campaign(self, game: AnyGame) -> Campaign:
        [(*head, lines)] = self._connection.execute(CAMPAIGN, (self._id,))
        return assembled(self._id, head, decoding.records(game, self._id, lines))

    def moves(self, first: int, last: int) -> list[StoredMove]:
        return [StoredMove._make(row) for row in self._connection.execute(_MOVES, (self._id, first, last))]

    def pictures(self) -> Iterator[tuple[int, int | None, bytes]]:
        """The id, uploader's seat and bytes of each one that is in use."""
        sql = "SELECT id, seat, data FROM pictures WHERE campaign = ? AND unused_since IS NULL ORDER BY id"
        return self._connection.execute(sql, (self._id,))


@contextmanager
def of(database: Path, campaign: int) -> Iterator[Snapshot]:
    with files.reading(database) as connection:
        connection.execute("BEGIN")
        if not connection.execute("SELECT 1 FROM campaigns WHERE id = ? AND server", (campaign,)).fetchone():
            raise Refusal(DELETED())
        yield Snapshot(connection, campaign)
