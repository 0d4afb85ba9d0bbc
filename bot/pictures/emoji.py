"""The application's own emoji: which there are, and uploading those that Discord does not have yet."""

import asyncio
import logging
from collections.abc import Callable
from string import ascii_uppercase

import discord
from anyascii import anyascii

from bot import logs
from bot.cards.dice import Face, every_face
from bot.delivery import UNDELIVERED

log = logging.getLogger(__name__)

Subject = Face | str
"""A die's face, or an initial."""

SUBJECTS: dict[str, Subject] = {
    **{face.name: face for face in every_face()},
    **{f"initial_{letter}": letter for letter in ascii_uppercase},
}
"""By the emoji's name. An uploaded picture cannot be changed, so a new look needs new names."""


def draw(subject: Subject) -> bytes:
    # Once everything has been uploaded, the bot never needs Pillow for this again.
    from bot.pictures import drawing

    return drawing.die(subject) if isinstance(subject, Face) else drawing.initial(subject)


class ApplicationEmoji:
    def __init__(self) -> None:
        self.markup: dict[str, str] = {}
        """What a message holds to show each one, by name."""
        self.addresses: dict[str, str] = {}
        self.wanted = SUBJECTS
        self._uploading = False

    def initial(self, name: str) -> str | None:
        """The address of a picture of a name's first letter."""
        letter = next((letter for letter in anyascii(name).upper() if letter in ascii_uppercase), "")
        return self.addresses.get(f"initial_{letter}")

    async def upload_missing(self, client: discord.Client, stopping: Callable[[], bool]) -> None:
        """One at a time, at the pace that discord.py allows. Cards use words for whatever is still missing."""
        if self._uploading or self.markup.keys() >= self.wanted.keys():
            return
        self._uploading = True
        try:
            for emoji in await client.fetch_application_emojis():
                self._note(emoji)
            for name in [name for name in self.wanted if name not in self.markup]:
                if stopping():
                    return
                image = await asyncio.to_thread(draw, self.wanted[name])
                self._note(await client.create_application_emoji(name=name, image=image))
        except UNDELIVERED as error:
            log.warning("Could not upload the pictures of dice (%s); cards use words meanwhile", logs.cause(error))
        finally:
            self._uploading = False

    def _note(self, emoji: discord.Emoji) -> None:
        self.markup[emoji.name], self.addresses[emoji.name] = str(emoji), emoji.url
