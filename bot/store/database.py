"""One SQLite file: opening it, migrating it, and transactions that never interleave."""

import asyncio
import sqlite3
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import Any

import aiosqlite

Statement = tuple[str, Sequence[Sequence[object]]]
"""SQL, and the rows of parameters to run it with."""

# A short log is reused sooner, and syncing a file that has not grown is quicker.
_PRAGMAS = """
    PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;
    PRAGMA temp_store = MEMORY; PRAGMA wal_autocheckpoint = 200
"""
LONGEST_UNWRITTEN = 10.0
MIGRATIONS = sorted((files("bot.store") / "migrations").iterdir(), key=lambda script: script.name)


class StorageError(Exception):
    """The database cannot be used. The message is one sentence for the host."""


class _Connection(aiosqlite.Connection):
    async def in_thread(self, work: Callable[[sqlite3.Connection], None]) -> None:
        """Run a whole transaction in one visit to the connection's thread.

        It is then never open across an await, so nothing can interleave with it or cancel it halfway.
        """
        await self._execute(work, self._conn)  # type: ignore[no-untyped-call]


@dataclass
class _Write:
    statements: Sequence[Statement]
    error: Exception | None = None


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._queue: deque[_Write] = deque()
        self._connection: _Connection | None = None
        self._reminder: asyncio.Task[None] | None = None

    @property
    def _db(self) -> _Connection:
        if self._connection is None:
            raise StorageError("The database is closed.")
        return self._connection

    async def open(self) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            connection = _Connection(partial(sqlite3.connect, self.path), iter_chunk_size=64)
            await connection
            self._connection = connection
            await self._migrate()
        except (sqlite3.Error, OSError) as error:
            raise StorageError(
                f"Cannot open {self.path} ({error}); set CHRONICLER_DATABASE to a writable file."
            ) from error

    async def _migrate(self) -> None:
        [(version,)] = await self.read("PRAGMA user_version")
        if version > len(MIGRATIONS):
            raise StorageError(f"{self.path} was written by a newer Chronicler; upgrade this one to open it.")
        await self._db.executescript(_PRAGMAS)
        if 0 < version < len(MIGRATIONS):
            async with aiosqlite.connect(self.path.with_name(f"{self.path.name}.format-{version}")) as copy:
                await self._db.backup(copy)
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            await self._db.executescript(f"BEGIN; {script.read_text('utf-8')}; PRAGMA user_version = {number}; COMMIT")

    async def close(self) -> None:
        if connection := self._connection:
            self._connection = None
            if self._reminder:
                self._reminder.cancel()
            await connection.in_thread(self._flush)
            await connection.close()

    async def read(self, sql: str, *parameters: object) -> list[Any]:
        if self._queue:
            await self._db.in_thread(self._flush)
        return list(await self._db.execute_fetchall(sql, parameters))

    def write_soon(self, *statements: Statement) -> None:
        """For bookkeeping that is not worth a sync of its own. It goes with the next read or write, or in seconds."""
        self._queue.append(_Write(statements))
        if self._reminder is None or self._reminder.done():
            self._reminder = asyncio.create_task(self._flush_later())

    async def _flush_later(self) -> None:
        await asyncio.sleep(LONGEST_UNWRITTEN)
        await self._db.in_thread(self._flush)

    async def write(self, *statements: Statement) -> None:
        """Run statements all or not at all. When this returns they are on the disk."""
        database, write = self._db, _Write(statements)
        self._queue.append(write)
        await database.in_thread(self._flush)
        if write.error:
            raise write.error

    def _flush(self, connection: sqlite3.Connection) -> None:
        """Commit whatever is waiting with one sync of the disk, which is what a move mostly waits for."""
        batch = [self._queue.popleft() for _ in range(len(self._queue))]
        if not batch:
            return
        try:
            connection.execute("BEGIN IMMEDIATE")
            for write in batch:
                connection.execute("SAVEPOINT write")
                try:
                    for sql, rows in write.statements:
                        if rows:
                            connection.executemany(sql, rows)
                except sqlite3.IntegrityError as error:
                    connection.execute("ROLLBACK TO write")
                    write.error = error
                connection.execute("RELEASE write")
            connection.commit()
        except Exception as error:
            for write in batch:
                write.error = error
            connection.rollback()

    async def fact(self, name: str) -> str | None:
        return next((value for (value,) in await self.read("SELECT value FROM facts WHERE name = ?", name)), None)

    async def set_fact(self, name: str, value: str) -> None:
        await self.write(("INSERT OR REPLACE INTO facts VALUES (?, ?)", [(name, value)]))
