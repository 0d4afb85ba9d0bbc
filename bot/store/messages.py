"""The bot's own messages, and the posts that have been added to the chronicle."""

from typing import Literal, NamedTuple

from cachetools import LRUCache

from bot.store.database import Database

Role = Literal["story", "prompt", "ping", "tracker", "kept"]
"""A `kept` message is someone else's."""


class Posted(NamedTuple):
    id: int
    campaign: int
    channel: int
    role: Role
    subject: int
    """The move that a story or a kept post tells, or the record that any other message shows."""
    character: int | None = None
    digest: str = ""


class MessageStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._stories: LRUCache[int, Posted] = LRUCache(1_000)
        """The latest story cards, which may not have reached the disk yet."""

    async def remember(self, posted: Posted) -> None:
        # The campaign may have been deleted while the message was on its way.
        sql = "INSERT OR REPLACE INTO messages SELECT ?, ?, ?, ?, ?, ?, ? FROM campaigns WHERE id = ?"
        statement = (sql, [(*posted, posted.campaign)])
        # A story card lost in a crash only stops answering to reactions. Any other would be posted twice.
        if posted.role == "story":
            self._stories[posted.id] = posted
            self._database.write_soon(statement)
        else:
            await self._database.write(statement)

    def redrawn(self, tracker: Posted) -> None:
        """Note a tracker's edit. A crash that loses this also loses the mark that the campaign is drawn."""
        self._database.write_soon(("UPDATE messages SET digest = ? WHERE id = ?", [(tracker.digest, tracker.id)]))

    async def forget(self, message: int) -> None:
        self._stories.pop(message, None)
        await self._database.write(("DELETE FROM messages WHERE id = ?", [(message,)]))

    async def forget_channel(self, campaign: int, channel: int) -> None:
        await self._database.write(("DELETE FROM messages WHERE campaign = ? AND channel = ?", [(campaign, channel)]))

    async def find(self, message: int) -> Posted | None:
        if story := self._stories.get(message):
            return story
        return next(map(Posted._make, await self._database.read("SELECT * FROM messages WHERE id = ?", message)), None)

    async def showing(self, campaign: int, subject: int, *roles: Role) -> list[Posted]:
        if "story" in roles:
            await self._database.flush()
        marks = ", ".join("?" * len(roles))
        sql = f"SELECT * FROM messages WHERE campaign = ? AND subject = ? AND role IN ({marks}) ORDER BY id"
        return [Posted._make(row) for row in await self._database.read(sql, campaign, subject, *roles)]

    async def trackers(self, campaign: int) -> list[Posted]:
        sql = "SELECT * FROM messages WHERE campaign = ? AND role = 'tracker' ORDER BY id"
        return [Posted._make(row) for row in await self._database.read(sql, campaign)]
