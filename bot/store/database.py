"""One SQLite file: opening it, migrating it, and transactions that never interleave."""

import asyncio
import sqlite3
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import aiosqlite

from bot.store import files
from bot.store.files import StorageError

T = TypeVar("T")

Statement = tuple[str, Sequence[Sequence[object]]]
"""SQL, and the rows of parameters to run it with."""

LONGEST_UNWRITTEN = 2.0
MOST_UNWRITTEN = 100


class _Connection(aiosqlite.Connection):
    async def in_thread(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Run a whole transaction in one visit to the connection's thread.

        It is then never open across an await, so nothing can interleave with it or cancel it halfway.
        """
        result: T = await self._execute(work, self._conn)  # type: ignore[no-untyped-call]
        return result


class _Write(NamedTuple):
    statements: Sequence[Statement]
    done: asyncio.Future[None] | None


def _commit(batch: Sequence[_Write], connection: sqlite3.Connection) -> list[Exception | None]:
    """Commit several writes with one sync of the disk, which is what a move mostly waits for. Gives their errors."""
    try:
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            for write in batch:
                for sql, rows in write.statements:
                    if rows:
                        connection.executemany(sql, rows)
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
        self._queue: list[_Write] = []
        self._writing_alone = False
        self._bookkeeping: list[Statement] = []
        self._committer: asyncio.Task[None] | None = None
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
        with suppress(StorageError):
            await self.flush()
        connections, self._reader, self._writer = (self._reader, self._writer), None, None
        for connection in filter(None, connections):
            await connection.close()

    async def read(self, sql: str, *parameters: object) -> list[Any]:
        if self._reader is None:
            raise StorageError("The database is closed.")
        with files.explained(self.path):
            return list(await self._reader.execute_fetchall(sql, parameters))

    async def write(self, *statements: Statement) -> None:
        """Run statements all or not at all. When this returns they are on the disk."""
        if self._busy:
            done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
            self._queue.append(_Write(statements, done))
            await done
            return
        # Alone, a write goes straight to the thread. Those that arrive meanwhile gather behind it.
        self._writing_alone = True
        try:
            [error] = await self._outcomes([_Write(statements, None)])
        finally:
            self._writing_alone = False
            self._carry_on()
        if error:
            raise error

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
            loop.call_soon_threadsafe(self._write_bookkeeping)

    async def flush(self) -> None:
        """Have reads see all that was given to `write_soon`."""
        self._write_bookkeeping()
        if self._busy:
            await self.write()

    def _write_bookkeeping(self) -> None:
        if self._reminder:
            self._reminder.cancel()
        statements, self._bookkeeping, self._reminder = self._bookkeeping, [], None
        if statements:
            self._queue.append(_Write(statements, None))
            self._carry_on()

    @property
    def _busy(self) -> bool:
        return self._writing_alone or not (self._committer is None or self._committer.done())

    def _carry_on(self) -> None:
        if self._queue and not self._busy:
            self._committer = asyncio.create_task(self._commit_queue())

    async def _commit_queue(self) -> None:
        while self._queue:
            batch, self._queue = self._queue, []
            for write, error in zip(batch, await self._outcomes(batch), strict=True):
                if write.done is None or write.done.cancelled():
                    continue
                if error:
                    write.done.set_exception(error)
                else:
                    write.done.set_result(None)

    async def _outcomes(self, batch: Sequence[_Write]) -> Sequence[Exception | None]:
        try:
            if self._writer is None:
                raise StorageError("The database is closed.")
            with files.explained(self.path):
                return await self._writer.in_thread(partial(_commit, batch))
        except Exception as error:
            return [error] * len(batch)

    async def fact(self, name: str) -> str | None:
        return next((value for (value,) in await self.read("SELECT value FROM facts WHERE name = ?", name)), None)

    async def set_fact(self, name: str, value: str) -> None:
        await self.write(("INSERT OR REPLACE INTO facts VALUES (?, ?)", [(name, value)]))
