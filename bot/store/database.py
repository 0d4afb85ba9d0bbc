"""One SQLite file: opening it, migrating it, and transactions that never interleave."""

import asyncio
import sqlite3
import threading
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import aiosqlite

from bot.store import files
from bot.store.files import StorageError

Statement = tuple[str, Sequence[Sequence[object]]]
"""SQL, and the rows of parameters to run it with."""

LONGEST_UNWRITTEN = 2.0
MOST_UNWRITTEN = 100


class _Connection(aiosqlite.Connection):
    def start(self, work: Callable[[sqlite3.Connection], None]) -> None:
        """Run a whole transaction in one visit to the connection's thread.

        It is then never open across an await, so nothing can interleave with it or cancel it halfway.
        """
        self._tx.put_nowait((None, partial(work, self._conn)))


class _Outcome(asyncio.Future[Exception | None]):
    def cancel(self, msg: object = None) -> bool:
        """The thread cannot be called back. A task that is cancelled meanwhile is told once the write has ended."""
        return False


class _Write(NamedTuple):
    statements: Sequence[Statement]
    outcome: _Outcome
    meanwhile: Callable[[], None] | None


def _tell(batch: Sequence[_Write], errors: Sequence[Exception | None]) -> None:
    for write, error in zip(batch, errors, strict=True):
        write.outcome.set_result(error)


def _commit(batch: Sequence[_Write], connection: sqlite3.Connection) -> list[Exception | None]:
    """Commit several writes with one sync of the disk, which is what a move mostly waits for. Gives their errors."""
    try:
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            for write in batch:
                for sql, rows in write.statements:
                    if rows:
                        connection.executemany(sql, rows)
            # No sooner, or it would compete with these statements for the interpreter. With several writes the loop is
            # busy already.
            if len(batch) == 1 and batch[0].meanwhile:
                batch[0].outcome.get_loop().call_soon_threadsafe(batch[0].meanwhile)
    except (sqlite3.IntegrityError, OverflowError, UnicodeError) as error:
        # One write is at fault, and it must not take the others down with it.
        return [error] if len(batch) == 1 else [outcome for write in batch for outcome in _commit([write], connection)]
    return [None] * len(batch)


class Database:
    """One connection writes and another reads, so that neither a sync nor a long query holds up the other."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._writer: _Connection | None = None
        self._reader: _Connection | None = None
        self._queue: deque[_Write] = deque()
        self._latest: _Outcome | None = None
        self._bookkeeping: list[Statement] = []
        self._reminder: threading.Timer | None = None

    async def open(self) -> None:
        with files.explained(self.path):
            # Any refusal comes before a connection has a thread, which would outlive a failed start.
            await asyncio.to_thread(lambda: files.open_for_play(self.path).close())
            self._writer = _Connection(partial(files.open_for_play, self.path), iter_chunk_size=64)
            await self._writer
            self._reader = _Connection(partial(sqlite3.connect, self.path), iter_chunk_size=64)
            await self._reader

    async def close(self) -> None:
        if self._reminder:
            self._reminder.cancel()
            self._reminder = None
        await self.flush()
        connections, self._reader, self._writer = (self._reader, self._writer), None, None
        for connection in filter(None, connections):
            await connection.close()

    async def read(self, sql: str, *parameters: object) -> list[Any]:
        if self._reader is None:
            raise StorageError("The database is closed.")
        with files.explained(self.path):
            return list(await self._reader.execute_fetchall(sql, parameters))

    async def write(self, *statements: Statement, meanwhile: Callable[[], None] | None = None) -> None:
        """Run statements all or not at all. When this returns they are on the disk.

        A cancellation is put off until the caller's next await, so that it can always act on what the disk now holds.
        The event loop may call `meanwhile` while it would otherwise only wait for the sync.
        """
        outcome = self._start(statements, meanwhile)
        try:
            await outcome
        except asyncio.CancelledError:
            if task := asyncio.current_task():
                task.uncancel()
                task.cancel()
        if error := outcome.result():
            raise error

    def _start(self, statements: Sequence[Statement], meanwhile: Callable[[], None] | None = None) -> _Outcome:
        outcome = self._latest = _Outcome()
        if self._writer is None:
            outcome.set_result(StorageError("The database is closed."))
        else:
            self._queue.append(_Write(statements, outcome, meanwhile))
            self._writer.start(self._commit_queue)
        return outcome

    def _commit_queue(self, connection: sqlite3.Connection) -> None:
        """In the writer's thread: whatever gathered during the last sync shares the next."""
        if batch := [self._queue.popleft() for _ in range(len(self._queue))]:
            try:
                with files.explained(self.path):
                    errors = _commit(batch, connection)
            except Exception as error:
                errors = [error] * len(batch)
            batch[0].outcome.get_loop().call_soon_threadsafe(_tell, batch, errors)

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
            await self._latest

    def _write_bookkeeping(self) -> None:
        statements, self._bookkeeping = self._bookkeeping, []
        if statements:
            self._start(statements)

    async def fact(self, name: str) -> str | None:
        return next((value for (value,) in await self.read("SELECT value FROM facts WHERE name = ?", name)), None)

    async def set_fact(self, name: str, value: str) -> None:
        await self.write(("INSERT OR REPLACE INTO facts VALUES (?, ?)", [(name, value)]))
