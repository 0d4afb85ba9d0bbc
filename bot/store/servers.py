"""Servers that have removed the bot."""

from collections.abc import Collection
from datetime import timedelta

from bot.store.database import Database

GRACE = timedelta(days=30)
"""How long a server's campaigns are kept after it removes the bot, in case that was a slip."""


class ServerStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def left(self, servers: Collection[int], now: int) -> None:
        sql = "UPDATE campaigns SET left_at = ? WHERE server = ? AND left_at IS NULL"
        await self._database.write((sql, [(now, server) for server in servers]))

    async def joined(self, servers: Collection[int]) -> None:
        sql = "UPDATE campaigns SET left_at = NULL WHERE server = ?"
        await self._database.write((sql, [(server,) for server in servers]))

    async def reconcile(self, present: Collection[int], now: int) -> None:
        """Discord says nothing of the servers that removed or added the bot while it was away."""
        known = await self._database.read("SELECT DISTINCT server, left_at IS NOT NULL FROM campaigns")
        await self.left([server for server, gone in known if not gone and server not in present], now)
        await self.joined([server for server, gone in known if gone and server in present])

    async def expired(self, now: int) -> list[int]:
        """The campaigns whose grace has run out."""
        sql = "SELECT id FROM campaigns WHERE left_at <= ?"
        return [key for (key,) in await self._database.read(sql, now - GRACE.total_seconds())]
