"""/macro."""

import re

from discord import app_commands
from discord.app_commands import Transform

from bot.cards import text
from bot.cards.card import Card, Menu, Row, options, page_turns
from bot.ui import replies, saved_commands
from bot.ui.actions import Interaction, action, chosen
from bot.ui.moves import play
from cogs.common import options as offer
from cogs.common.cog import Cog, command
from cogs.dice import odds
from rules.campaigns import macros
from rules.core import limits, names
from rules.core.errors import Refusal
from rules.core.saved_commands import SavedCommand
from rules.dice import labels, notation
from rules.language.translate import tr, tr_context, tr_name

Saved = Transform[str, offer.Offer(lambda table, _: macros.offered(table))]

_OPTION = re.compile(r"(?:^|\s)([a-z_]+)\s*:", re.IGNORECASE)
_LISTED = 15


def _read(interaction: Interaction, typed: str) -> SavedCommand:
    """A command as Discord copies it, such as `/roll skill: Climb`, or else dice for /r."""
    head, *rest = _OPTION.split(limits.text(typed, tr_context("noun", "roll")))
    name = " ".join(head.removeprefix("/").lower().split())
    given = {option.lower(): value for option, value in zip(rest[::2], rest[1::2], strict=True)}
    repeatable = [
        key
        for key, command in saved_commands.commands(interaction).items()
        if command.extras == saved_commands.REPEATABLE
    ]
    if name.split()[:1] == ["r"]:
        name, given = "r", {"dice": head.removeprefix("/").strip()[2:], **given}
    elif name not in repeatable and (typed.startswith("/") or rest):
        known = names.listing([f"/{key}" for key in repeatable], "or")
        raise Refusal(
            tr(
                "A macro holds dice, or one of {commands} with its options. Type one like {example}.",
                commands=known,
                example=f"/roll skill:{tr_name('Climb')}",
            )
        )
    elif name not in repeatable:
        name, given = "r", {"dice": head}
    return SavedCommand.of(name, saved_commands.read_options(saved_commands.command_named(interaction, name), given))


async def _must_be_able_to_run(interaction: Interaction, saved: SavedCommand) -> None:
    """Refuse the other game's command, and dice that cannot be read. Names are left alone: they may yet be added."""
    cog = saved_commands.command_named(interaction, saved.command).binding
    if isinstance(cog, Cog):
        await cog.must_be_played_here(interaction, saved.command)
    if saved.command == "r":
        notation.read(labels.split(str(saved.options["dice"]))[0], *await odds.readers(interaction))


async def _run(interaction: Interaction, name: str, target: str = "") -> None:
    macro = macros.find(await replies.current_table(interaction), name)
    accepted = saved_commands.parameters(saved_commands.command_named(interaction, macro.recipe.command))
    saved = macros.ready(macro, list(accepted), target)
    with names.typed_earlier():
        await saved_commands.run(interaction, saved.command, saved.options)


@action("macro.pick")
async def pick(interaction: Interaction) -> None:
    await _run(interaction, chosen(interaction)[0])


@action("macro.list")
async def list_macros(interaction: Interaction, page: int) -> None:
    saved = macros.offered(await replies.current_table(interaction))
    shown, turns = page_turns(saved, page, _LISTED, list_macros)
    lines = [text.join(text.bold(text.fit(c.label, 40)), " ", text.fit(str(c.value.recipe), 70)) for c in shown]
    rows: list[Row] = [Menu(tr("Roll one"), pick(), options(shown)), turns]
    empty = [tr("None yet. Make a roll, then keep it with /macro save.")]
    await replies.show(interaction, Card(tr("Your macros ({count})", count=len(saved)), lines or empty, rows))


class Macros(Cog):
    macro = app_commands.Group(name="macro", description="Rolls and attacks saved under a name.")

    @command(macro)
    @app_commands.describe(
        name="What to call it; a macro of that name is replaced",
        roll="Dice, or a command such as /roll skill:Climb (default: your latest roll or attack)",
        character="Keep it with this character (default: with you, whoever you play)",
    )
    async def save(self, interaction: Interaction, name: str, roll: str = "", character: offer.Controlled = "") -> None:
        """Save your latest roll or attack, or one that you type, under a name."""
        table = await replies.current_table(interaction)
        if roll.strip():
            saved = _read(interaction, roll)
            await _must_be_able_to_run(interaction, saved)
        else:
            free = self.bot.free_rolls.get((table.campaign.id, interaction.user.id))
            saved = macros.latest(table, await self.bot.play.store.standing(table.campaign), free)
        await play(interaction, macros.save, name, saved, character)

    @command(macro)
    @app_commands.describe(name="The macro", target="Aim it at someone else this time")
    async def run(self, interaction: Interaction, name: Saved, target: offer.Crowd = "") -> None:
        """Make a saved roll or attack."""
        await _run(interaction, name, target)

    @command(macro, name="list")
    async def list_(self, interaction: Interaction) -> None:
        """List your macros, and roll one with a tap."""
        await list_macros.run(interaction, 0)

    @command(macro)
    @app_commands.describe(name="The macro")
    async def delete(self, interaction: Interaction, name: Saved) -> None:
        """Delete a macro."""
        await play(interaction, macros.delete, name)
