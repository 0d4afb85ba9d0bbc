"""What the commands that both games share need of a game."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol, cast

from discord import app_commands
from discord.ext import commands

from bot.client import Chronicler
from bot.front import Front
from bot.ui import replies
from bot.ui.actions import Interaction
from bot.ui.cards import Card
from rules.campaign import Character
from rules.names import Choice
from rules.refusal import Refusal
from rules.sums import Formula
from rules.table import AnyTable

Given = Mapping[str, Any]
"""A command's options, by name."""


class Desk(Front, Protocol):
    @property
    def cogs(self) -> Sequence[type["Cog"]]: ...

    def sheet(self, table: AnyTable, character: Any) -> Card: ...

    def summary(self, table: AnyTable, character: Any) -> str:
        """A character in a few words, for lists."""

    def guide(self) -> list[str]:
        """The first five minutes."""

    def instead(self, command: str) -> str:
        """What to use here in place of another game's command."""

    def read_notation(self, notation: str) -> Formula | None: ...

    def suggestions(self, table: AnyTable, option: str, given: Given) -> Sequence[Choice[object]]:
        """Autocomplete for an option of a shared command, such as `template`."""

    async def handle(self, interaction: Interaction, command: str, given: Given) -> None:
        """Carry out a shared command whose meaning is the game's, such as `npc add`."""


def desks(client: Chronicler) -> list[Desk]:
    return [cast(Desk, front) for front in client.fronts.values()]


def desk_for(interaction: Interaction, table: AnyTable) -> Desk:
    return cast(Desk, interaction.client.front(table))


async def hand_over(interaction: Interaction, command: str, **given: object) -> None:
    await desk_for(interaction, await replies.look(interaction)).handle(interaction, command, given)


class WrongGame(Refusal, app_commands.AppCommandError):
    """An `AppCommandError` too, because discord.py passes only those from a check to the error handler."""


class Cog(commands.Cog):
    game: str | None = None
    """The key of the one game that has these commands, or None if both do."""

    def __init__(self, bot: Chronicler) -> None:
        self.bot = bot

    async def interaction_check(self, interaction: Interaction, /) -> bool:  # type: ignore[override]
        if self.game and interaction.command and replies.campaign_here(interaction):
            table = await replies.look(interaction)
            if table.campaign.game != self.game:
                name = interaction.command.qualified_name
                advice = desk_for(interaction, table).instead(name)
                raise WrongGame(f"This campaign plays {table.game.title}, which has no /{name}. Use {advice}.")
        return True


def describe(desk: Desk, table: AnyTable, character: Character) -> str:
    marks = [mark for mark, on in (("hidden", character.hidden), ("retired", character.retired)) if on]
    return f"{character.name}: {', '.join([desk.summary(table, character), *marks])}"
