"""The base of every cog, and the decorators that declare its commands."""

from collections.abc import Callable, Coroutine, Sequence
from dataclasses import fields
from functools import wraps
from typing import Any, ClassVar, Concatenate, ParamSpec, TypeVar

import discord
from discord import app_commands
from discord.ext import commands
from discord.utils import MISSING

from bot import mentions
from bot.client import Chronicler
from bot.store.campaigns import AlreadyDone
from bot.ui import replies
from bot.ui.actions import Interaction
from bot.ui.game_ui import AnyGameUI
from bot.ui.saved_commands import REPEATABLE
from bot.ui.shared_options import IN_EVERY_GAME, SharedOptions
from rules.campaigns.grants import Author
from rules.core.errors import Refusal
from rules.language.translate import tr

MessageMenu = Callable[[Interaction, discord.Message], Coroutine[Any, Any, None]]


def author_of(message: discord.Message) -> Author:
    persona = message.author.bot or message.webhook_id is not None
    return Author(message.author.display_name, None if persona else message.author.id)


def _message_menu(name: str, callback: MessageMenu) -> app_commands.ContextMenu:
    @wraps(callback)
    async def run(interaction: Interaction, message: discord.Message) -> None:
        try:
            await callback(interaction, message)
        except (Refusal, AlreadyDone) as refusal:
            await replies.report(interaction, refusal)

    return app_commands.ContextMenu(name=name, callback=run)


class Cog(commands.Cog):
    game: str | None = None
    """The key of the one game that has these commands, or None if both do."""
    message_menus: ClassVar[Sequence[tuple[str, MessageMenu]]] = ()
    """Its entries under a message's Apps. discord.py allows a bot five in all."""

    def __init__(self, bot: Chronicler) -> None:
        self.bot = bot

    async def cog_load(self) -> None:
        """discord.py gives a group to one cog, so each takes over the subcommands of those loaded before it."""
        for group in self.get_app_commands():
            if isinstance(group, app_commands.Group) and (earlier := self.bot.tree.remove_command(group.name)):
                assert isinstance(earlier, app_commands.Group)
                for command in earlier.commands:
                    group.add_command(command)
        for name, callback in self.message_menus:
            self.bot.tree.add_command(_message_menu(name, callback))

    async def cog_unload(self) -> None:
        for name, _ in self.message_menus:
            self.bot.tree.remove_command(name, type=discord.AppCommandType.message)

    async def must_be_played_here(self, interaction: Interaction, command: str) -> None:
        if self.game and replies.campaign_here(interaction):
            table = await replies.current_table(interaction)
            if table.campaign.game != self.game:
                advice = self.bot.ui(table).instead(command)
                raise Refusal(
                    # Translators: {advice} begins with a command, as in "/vigor or /injury".
                    tr(
                        "This campaign plays {game}, which has no /{command}. Use {advice}.",
                        game=table.game.title,
                        command=command,
                        advice=advice,
                    )
                )


G = TypeVar("G", bound=Cog)
P = ParamSpec("P")
Callback = Callable[Concatenate[G, Interaction, P], Coroutine[Any, Any, None]]


def command(
    group: app_commands.Group | None = None,
    *,
    name: str = MISSING,
    repeatable: bool = False,
    keeps_mentions: bool = False,
) -> Callable[[Callback[G, P]], app_commands.Command[G, P, None]]:
    """Declare a slash command, or a group's subcommand. A refusal is answered here, since it is no error.

    A macro can hold a `repeatable` command. Its callback gives `perform` the saved command, for Again. Mentions in
    its options arrive as names, unless it `keeps_mentions`.
    """

    def declare(callback: Callback[G, P]) -> app_commands.Command[G, P, None]:
        @wraps(callback)
        async def run(cog: G, interaction: Interaction, /, *args: P.args, **options: P.kwargs) -> None:
            try:
                await cog.must_be_played_here(interaction, declared.qualified_name)
                for option, value in () if keeps_mentions else options.items():
                    if isinstance(value, str):
                        options[option] = await mentions.as_names(interaction, value)
                await callback(cog, interaction, *args, **options)
            except (Refusal, AlreadyDone) as refusal:
                await replies.report(interaction, refusal)

        register = group.command if group else app_commands.command
        declared: app_commands.Command[G, P, None] = register(name=name, extras=REPEATABLE if repeatable else {})(run)
        return declared

    return declare


async def game_ui(interaction: Interaction, given: SharedOptions | None = None) -> AnyGameUI:
    """The game that is played here, once it is known to have every option that was filled in."""
    ui = interaction.client.ui(await replies.current_table(interaction))
    foreign = {option for other in interaction.client.uis.values() for option in other.own_options} - ui.own_options
    for option in sorted(foreign.intersection(field.name for field in fields(given))) if given else ():
        value = getattr(given, option)
        filled = value not in (None, "") and value is not False
        if filled and (type(given), option) not in IN_EVERY_GAME:
            raise Refusal(
                tr(
                    "This campaign plays {game}, which has no {option}: option. Leave it out.",
                    game=ui.game.title,
                    option=option,
                )
            )
    return ui
