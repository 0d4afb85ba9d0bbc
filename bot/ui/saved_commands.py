"""Running a command that nobody typed: from a form, a macro or the Again button."""

from collections.abc import Mapping
from typing import Any

import discord
from discord import app_commands

from bot.cards.option_labels import noun
from bot.ui import replies
from bot.ui.actions import Interaction, action, uploaded
from rules.core.errors import Refusal
from rules.core.names import fold
from rules.language.translate import tr

Command = app_commands.Command[Any, ..., None]

REPEATABLE = {"repeatable": True}
"""The `extras` of a command whose card offers Again, and which a macro can hold."""

_FLAGS = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}


def commands(interaction: Interaction) -> dict[str, Command]:
    found = interaction.client.tree.walk_commands()
    return {command.qualified_name: command for command in found if isinstance(command, app_commands.Command)}


def command_named(interaction: Interaction, name: str) -> Command:
    if command := commands(interaction).get(name):
        return command
    raise Refusal(tr("That is no longer a command. /help lists what there is."))


def parameters(command: Command) -> dict[str, app_commands.Parameter]:
    return {parameter.display_name: parameter for parameter in command.parameters}


def _value(parameter: app_commands.Parameter, typed: str) -> object:
    option = noun(parameter.command.qualified_name, parameter.display_name)
    if parameter.type is discord.AppCommandOptionType.boolean:
        flags = {fold(tr("Yes")): True, fold(tr("No")): False, **_FLAGS}
        if fold(typed) not in flags:
            # Translators: {option} is the label of a form's field.
            raise Refusal(tr("The {option} is yes or no. Type one of those.", option=option))
        return flags[fold(typed)]
    if parameter.type is discord.AppCommandOptionType.integer:
        try:
            return int(typed)
        except ValueError:
            raise Refusal(tr("The {option} must be a whole number. Type it in digits.", option=option)) from None
    return typed


def read_options(command: Command, options: Mapping[str, object]) -> dict[str, object]:
    """Options by the names that people see, with numbers and flags read from their text."""
    known = parameters(command)
    typed = {option: text for option, value in options.items() if (text := str(value).strip())}
    if unknown := sorted(typed.keys() - known.keys()):
        raise Refusal(
            tr(
                "/{command} has no option {option}. It has {options}.",
                command=command.qualified_name,
                option=unknown[0],
                options=", ".join(known),
            )
        )
    if missing := [option for option, parameter in known.items() if parameter.required and option not in typed]:
        raise Refusal(tr("The {option} is empty. Fill it in.", option=noun(command.qualified_name, missing[0])))
    return {option: _value(known[option], value) for option, value in typed.items()}


async def run(interaction: Interaction, name: str, options: Mapping[str, object]) -> None:
    command = command_named(interaction, name)
    known = parameters(command)
    given = {known[option].name: value for option, value in read_options(command, options).items()}
    for parameter in known.values():
        if parameter.type is discord.AppCommandOptionType.attachment and parameter.name in given:
            given[parameter.name] = uploaded(interaction, str(given[parameter.name]))
    callback: Any = command.callback
    await callback(command.binding, interaction, **given)


@action("again")
async def again(interaction: Interaction, number: int) -> None:
    table = await replies.current_table(interaction)
    entry = await interaction.client.play.store.entry(table.campaign, number)
    if entry.saved_command is None or entry.seat != table.seat:
        raise Refusal(tr("That roll is someone else's. Make your own from the tracker."))
    await run(interaction, entry.saved_command.command, entry.saved_command.options)
