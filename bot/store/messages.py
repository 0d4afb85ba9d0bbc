"""The bot's own messages."""

from typing import Literal, NamedTuple

from bot.store.database import Database

Role = Literal["story", "prompt", "ping", "tracker"]


class Posted(NamedTuple):
    id: int
    campaign: int
    channel: int
    role: Role
    subject: int
    """The move that a story tells, or the record that any other message shows."""
    character: int | None = None
    digest: str = ""


class MessageStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def remember(self, posted: Posted) -> None:
        # The campaign may have been deleted while the message was on its way.
        sql = "INSERT OR REPLACE INTO messages SELECT ?, ?, ?, ?, ?, ?, ? FROM campaigns WHERE id = ?"
        statement = (sql, [(*posted, posted.campaign)])
        # A story card lost in a crash only stops answering to reactions. Any other would be posted twice.
        if posted.role == "story":
            self._database.write_soon(statement)
        else:
            await self._database.write(statement)

    async def forget(self, message: int) -> None:
        await self._database.write(("DELETE FROM messages WHERE id = ?", [(message,)]))

    async def find(self, message: int) -> Posted | None:
        return next(map(Posted._make, await self._database.read("SELECT * FROM messages WHERE id = ?", message)), None)

    async def showing(self, campaign: int, subject: int, *roles: Role) -> list[Posted]:
        marks = ", ".join("?" * len(roles))
        sql = f"SELECT * FROM messages WHERE campaign = ? AND subject = ? AND role IN ({marks}) ORDER BY id"
        return [Posted._make(row) for row in await self._database.read(sql, campaign, subject, *roles)]

    async def trackers(self, campaign: int) -> list[Posted]:
        sql = "SELECT * FROM messages WHERE campaign = ? AND role = 'tracker' ORDER BY id"
        return [Posted._make(row) for row in await self._database.read(sql, campaign)]
