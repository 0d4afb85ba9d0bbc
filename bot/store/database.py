"""One SQLite file: opening it, migrating it, and transactions that never interleave."""

import asyncio
import math
import sqlite3
import threading
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

import aiosqlite

from bot.store import files
from bot.store.files import StorageError

Statement = tuple[str, Sequence[Sequence[object]]]
"""SQL, and the rows of parameters to run it with."""

_Write = Sequence[Statement]

LONGEST_UNWRITTEN = 2.0
MOST_UNWRITTEN = 100
SCRUB_TRIES = 100
SCRUB_PAUSE = 0.2
REBUILT_AT_ONCE = 8 * 2**20
"""The most bytes in use for which rebuilding the file is too brief for other tables to notice."""
_REBUILD_DUE = "rebuild due"


async def _transact(connection: aiosqlite.Connection, statements: Iterable[Statement]) -> None:
    """Each await is a visit to the connection's thread, so neighbours with the same SQL are run together."""
    try:
        for sql, alike in groupby(filter(itemgetter(1), statements), key=itemgetter(0)):
            # Before an INSERT, sqlite3 begins the transaction itself, in the same visit.
            if not (connection.in_transaction or sql.lstrip().startswith("INSERT")):
                await connection.execute_fetchall("BEGIN IMMEDIATE")
            rows = [row for _, each in alike for row in each]
            if len(rows) == 1:
                await connection.execute_fetchall(sql, rows[0])
            else:
                # A cursor left for the garbage collector would keep the file open after the connection has closed.
                cursor = await connection.executemany(sql, rows)
                await cursor.close()
        await connection.commit()
    except BaseException:
        await connection.rollback()
        raise


async def _commit(connection: aiosqlite.Connection, batch: Sequence[_Write]) -> list[Exception | None]:
    """Commit several writes with one sync of the disk, which is what a move mostly waits for. Gives their errors."""
    try:
        await _transact(connection, chain.from_iterable(batch))
    except sqlite3.OperationalError as error:
        # The disk is full, locked or failing, for all of them alike.
        return [error] * len(batch)
    except Exception as error:
        if len(batch) == 1:
            return [error]
        # One write is at fault or meets a damaged page, and it must not take the others down with it.
        return [outcome for write in batch for outcome in await _commit(connection, [write])]
    return [None] * len(batch)


async def _rebuild(connection: aiosqlite.Connection, most: float) -> None:
    """Write the file afresh or, if it holds over `most` bytes, note that this is due.

    `secure_delete` overwrites a deleted row, but not the copies that it left in pages from which it had been moved.
    """
    [(size,)] = await connection.execute_fetchall(
        "SELECT (page_count - freelist_count) * page_size "
        "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
    )
    await _transact(connection, [("INSERT OR REPLACE INTO facts VALUES (?, '')", [(_REBUILD_DUE,)])])
    if size <= most:
        # With no room for the copy, it stays due.
        with suppress(sqlite3.OperationalError):
            await connection.execute_fetchall("VACUUM")
            await _transact(connection, [("DELETE FROM facts WHERE name = ?", [(_REBUILD_DUE,)])])


async def _empty_log(connection: aiosqlite.Connection) -> bool:
    """False while a reader needs the log. Waiting for one here would hold up every write."""
    await connection.execute_fetchall("PRAGMA busy_timeout = 0")
    try:
        [(busy, _, _)] = await connection.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
    finally:
        await connection.execute_fetchall(f"PRAGMA busy_timeout = {files.BUSY_TIMEOUT * 1_000:.0f}")
    return not busy


async def _wait_through_cancellation(work: asyncio.Task[Any]) -> None:
    """Wait for `work` to end. If the waiting task is cancelled meanwhile, it learns so at its next await."""
    waiter, cancelled = asyncio.current_task(), False
    while not work.done():
        try:
            await asyncio.wait([work])
        except asyncio.CancelledError:
            cancelled = True
    if waiter and cancelled:
        waiter.uncancel()
        waiter.cancel()


class Database:
    """One connection writes and another reads, so that neither a sync nor a long query holds up the other."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._writer: aiosqlite.Connection | None = None
        self._reader: aiosqlite.Connection | None = None
        self._turn = asyncio.Lock()
        self._waiting: list[_Write] = []
        """The writes that arrived during the current sync, and will share the next."""
        self._latest: asyncio.Task[list[Exception | None]] | None = None
        self._bookkeeping: list[Statement] = []
        self._reminder: threading.Timer | None = None

    async def open(self) -> None:
        with files.explained(self.path):
            # Any refusal comes before a connection has a thread, which would outlive a failed start.
            await asyncio.to_thread(lambda: files.open_for_play(self.path).close())
            self._writer = await aiosqlite.Connection(partial(files.open_for_play, self.path), iter_chunk_size=64)
            self._reader = await aiosqlite.connect(self.path)
            self._reader.text_factory = files.forgiving_text
            if await self.fact(_REBUILD_DUE) is not None:
                # The copy may be too large for memory.
                await self._writer.execute_fetchall("PRAGMA temp_store = FILE")
                await _rebuild(self._writer, math.inf)
                await self._writer.execute_fetchall("PRAGMA temp_store = MEMORY")
                await _empty_log(self._writer)

    async def close(self) -> None:
        if self._reminder:
            self._reminder.cancel()
            self._reminder = None
        await self.flush()
        async with self._turn:
            connections, self._reader, self._writer = (self._reader, self._writer), None, None
        for connection in filter(None, connections):
            await connection.close()

    async def read(self, sql: str, *parameters: object) -> list[Any]:
        if self._reader is None:
            raise StorageError("The database is closed.")
        with files.explained(self.path):
            return list(await self._reader.execute_fetchall(sql, parameters))

    async def write(self, *statements: Statement) -> None:
        """Run statements all or not at all. When this returns they are on the disk.

        A cancellation is put off until the caller's next await, so that it can always act on what the disk now holds.
        """
        commit, position = self._enqueue(statements)
        await _wait_through_cancellation(commit)
        if error := commit.result()[position]:
            with files.explained(self.path):
                raise error

    def _enqueue(self, write: _Write) -> tuple[asyncio.Task[list[Exception | None]], int]:
        """Add a write to the next commit. Gives that commit, and the write's position in it."""
        if self._latest is None or not self._waiting:
            self._latest = asyncio.create_task(self._commit_waiting())
        self._waiting.append(write)
        return self._latest, len(self._waiting) - 1

    async def _commit_waiting(self) -> list[Exception | None]:
        """A task of its own, so that no caller's cancellation can stop a transaction halfway."""
        async with self._turn:
            batch, self._waiting = self._waiting, []
            if self._writer is None:
                return [StorageError("The database is closed.")] * len(batch)
            return await _commit(self._writer, batch)

    async def scrub(self, *, rebuild: bool = True) -> bool:
        """Clear the file and its `-wal` of what has been deleted. False if a backup kept them in use too long.

        Rebuilding the file holds up every server's writes. Without `rebuild` it is left to `rebuild_if_due`.
        """
        async with self._turn:
            with files.explained(self.path):
                if self._writer:
                    await _rebuild(self._writer, REBUILT_AT_ONCE if rebuild else 0)
        for _ in range(SCRUB_TRIES):
            async with self._turn:
                with files.explained(self.path):
                    if self._writer is None or await _empty_log(self._writer):
                        return True
            await asyncio.sleep(SCRUB_PAUSE)
        return False

    async def rebuild_if_due(self) -> None:
        """A file that is too large stays due until the next start."""
        if await self.fact(_REBUILD_DUE) is not None:
            await self.scrub()

    def write_soon(self, statement: Statement) -> None:
        """For bookkeeping that no move should wait for, and that a crash may lose. It is written within seconds."""
        self._bookkeeping.append(statement)
        if len(self._bookkeeping) >= MOST_UNWRITTEN:
            self._write_bookkeeping()
        elif self._reminder is None:
            # Not one of the loop's timers, which the practice table would wait for after every roll.
            self._reminder = threading.Timer(LONGEST_UNWRITTEN, self._remind, [asyncio.get_running_loop()])
            self._reminder.daemon = True
            self._reminder.start()

    def _remind(self, loop: asyncio.AbstractEventLoop) -> None:
        with suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(self._reminded)

    def _reminded(self) -> None:
        self._reminder = None
        self._write_bookkeeping()

    async def flush(self) -> None:
        """Have reads see all that was given to `write_soon`."""
        self._write_bookkeeping()
        if self._latest and not self._latest.done():
            await asyncio.wait([self._latest])

    def _write_bookkeeping(self) -> None:
        statements, self._bookkeeping = self._bookkeeping, []
        if statements:
            self._enqueue(statements)

    async def fact(self, name: str) -> str | None:
        return next((value for (value,) in await self.read("SELECT value FROM facts WHERE name = ?", name)), None)

    async def set_fact(self, name: str, value: str) -> None:
        await self.write(("INSERT OR REPLACE INTO facts VALUES (?, ?)", [(name, value)]))
