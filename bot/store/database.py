"""One SQLite file: opening it, migrating it, and transactions that never interleave."""

import asyncio
import sqlite3
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any

import aiosqlite

Statement = tuple[str, Sequence[Sequence[object]]]
"""SQL, and the rows of parameters to run it with."""

MIGRATIONS = sorted((files("bot.store") / "migrations").iterdir(), key=lambda script: script.name)


class StorageError(Exception):
    """The database cannot be used. The message is one sentence for the host."""


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = asyncio.Lock()
        self._connection: aiosqlite.Connection | None = None

    @property
    def _db(self) -> aiosqlite.Connection:
        if self._connection is None:
            raise StorageError("The database is closed.")
        return self._connection

    async def open(self) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = await aiosqlite.connect(self.path)
            await self._migrate()
        except (sqlite3.Error, OSError) as error:
            raise StorageError(
                f"Cannot open {self.path} ({error}); set CHRONICLER_DATABASE to a writable file."
            ) from error

    async def _migrate(self) -> None:
        [(version,)] = await self.read("PRAGMA user_version")
        if version > len(MIGRATIONS):
            raise StorageError(f"{self.path} was written by a newer Chronicler; upgrade this one to open it.")
        await self._db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON")
        if 0 < version < len(MIGRATIONS):
            async with aiosqlite.connect(self.path.with_name(f"{self.path.name}.format-{version}")) as copy:
                await self._db.backup(copy)
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            await self._db.executescript(f"BEGIN; {script.read_text('utf-8')}; PRAGMA user_version = {number}; COMMIT")

    async def close(self) -> None:
        async with self._lock:
            if self._connection is not None:
                await self._connection.close()
                self._connection = None

    async def read(self, sql: str, *parameters: object) -> list[Any]:
        # Under the lock, because on one connection a read would see another task's uncommitted rows.
        async with self._lock:
            return list(await self._db.execute_fetchall(sql, parameters))

    async def write(self, *statements: Statement) -> None:
        """Run statements as one transaction."""
        async with self._lock:
            try:
                for sql, rows in statements:
                    if rows:
                        await self._db.executemany(sql, rows)
                await self._db.commit()
            except BaseException:
                await asyncio.shield(self._db.rollback())
                raise

    async def fact(self, name: str) -> str | None:
        return next((value for (value,) in await self.read("SELECT value FROM facts WHERE name = ?", name)), None)

    async def set_fact(self, name: str, value: str) -> None:
        await self.write(("INSERT OR REPLACE INTO facts VALUES (?, ?)", [(name, value)]))
