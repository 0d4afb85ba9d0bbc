"""Commands by taps alone: a menu of deeds, each a form drawn from a command's own options."""

import inspect
from collections.abc import Sequence
from typing import NamedTuple

import discord
from discord import app_commands

from bot.ui import recipes, replies
from bot.ui.actions import Interaction, Route, action, chosen, filled
from bot.ui.cards import MENU_SIZE, Menu, Option, options
from bot.ui.forms import Field, show_form
from cogs.options import Offer
from rules import limits


class Deed(NamedTuple):
    label: str
    command: str
    asks: str = ""
    """The options that its form asks for, up to five, separated by spaces."""

    @property
    def route(self) -> Route:
        return begin(self.command, self.asks)


def menu(placeholder: str, deeds: Sequence[Deed]) -> Menu:
    return Menu(placeholder, pick(), [Option(deed.label, f"{deed.command}:{deed.asks}") for deed in deeds])


async def _field(interaction: Interaction, command: recipes.Command, parameter: app_commands.Parameter) -> Field:
    offer = inspect.signature(command.callback).parameters[parameter.name].annotation
    items = [Option(choice.name, str(choice.value)) for choice in parameter.choices]
    if parameter.type is discord.AppCommandOptionType.boolean:
        items = [Option("Yes", "yes"), Option("No", "no")]
    elif isinstance(offer, Offer) and not offer.free:
        items = options(await offer.offered(interaction, {}))
    return Field(
        parameter.display_name,
        parameter.display_name.replace("_", " ").capitalize(),
        parameter.description,
        required=parameter.required,
        limit=limits.FREE_TEXT,
        options=items if len(items) <= MENU_SIZE else (),
        many=isinstance(offer, Offer) and offer.many,
    )


@action("deed.pick")
async def pick(interaction: Interaction) -> None:
    name, _, asks = chosen(interaction)[0].partition(":")
    await begin.run(interaction, name, asks)


@action("deed.begin")
async def begin(interaction: Interaction, name: str, asks: str) -> None:
    if not asks:
        await submit.run(interaction, name)
        return
    await replies.look(interaction)
    command = recipes.command_named(interaction, name)
    fields = [await _field(interaction, command, recipes.parameters(command)[option]) for option in asks.split()]
    await show_form(interaction, f"/{name}", submit(name), *fields)


@action("deed.submit")
async def submit(interaction: Interaction, name: str) -> None:
    await recipes.run(interaction, name, filled(interaction))
