"""Commands by taps alone: menus whose entries open a form that is drawn from a command's own options."""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Flag, auto
from typing import Any, Self

import discord
from discord import app_commands

from bot.cards import option_labels, text
from bot.cards.card import MENU_SIZE, Button, Card, Menu, Option, menus, options
from bot.cards.routes import Route
from bot.ui import replies, saved_commands
from bot.ui.actions import Interaction, action, as_typed, chosen
from bot.ui.forms import Field, show_form
from cogs.common.options import Offer, Paragraphs, spelling
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.names import Choice
from rules.language import languages
from rules.language.translate import tr

_MOST_PICKS = 5 * MENU_SIZE
_VALUE_LIMIT = 100
_GAMES_MARK = re.compile(r"^[^:]{1,20}:\s*(.)")
_ONE_GAMES = ("Chronica: ", "7th Sea: ")
"""How a shared command marks an option of one game. A form has only the options of the game in play."""


class Moment(Flag):
    """Where play stands, which decides what More… and GM… offer first."""

    NEVER = 0
    FIGHT = auto()
    SCENE = auto()
    """In a scene, with no fight."""
    BETWEEN_SCENES = auto()
    BETWEEN_SESSIONS = auto()
    IN_PLAY = FIGHT | SCENE
    BETWEEN = BETWEEN_SCENES | BETWEEN_SESSIONS


@dataclass(frozen=True, slots=True)
class MenuCommand:
    """A command as an entry of a menu, with the options that it asks for."""

    label: Callable[[], str]
    """A `Message`, unless it was read back from a card."""
    command: str
    pick: tuple[str, ...] = field(default=(), kw_only=True)
    """Options chosen from a list, one by one, before the form opens. A list can then be long, and the form can offer
    what follows from it. When there is only one to pick, nobody is asked."""
    ask: tuple[str, ...] = field(default=(), kw_only=True)
    """The fields of its form, five at most."""
    given: Mapping[str, str] = field(default_factory=dict, kw_only=True)
    """Options that are already answered."""
    when: Moment = field(default=Moment.NEVER, kw_only=True)
    """When it has a button on the first card of More… or GM…. It is always under its topic."""

    @property
    def route(self) -> Route:
        return begin(self.command, self.encoded)

    @property
    def button(self) -> Button:
        return Button(self.label(), self.route)

    def answered(self, answers: Mapping[str, str]) -> Self:
        """The same entry, with whichever of these options it has already answered."""
        own = {option: value for option, value in answers.items() if option in (*self.pick, *self.ask, *self.given)}
        return replace(
            self,
            pick=tuple(option for option in self.pick if option not in own),
            ask=tuple(option for option in self.ask if option not in own),
            given={**self.given, **own},
        )

    @property
    def encoded(self) -> str:
        """Its options as a component's id holds them, such as `as=#3 injury? terms`. Old messages hold this form."""
        given = (f"{option}={value}" for option, value in self.given.items())
        return " ".join([*given, *(f"{option}?" for option in self.pick), *self.ask])

    @classmethod
    def decoded(cls, command: str, encoded: str, label: str = "") -> Self:
        words = [word for word in encoded.split() if "=" not in word]
        return cls(
            lambda: label or f"/{command}",
            command,
            pick=tuple(word.removesuffix("?") for word in words if word.endswith("?")),
            ask=tuple(word for word in words if not word.endswith("?")),
            given=dict(word.split("=", 1) for word in encoded.split() if "=" in word),
        )


def menu(placeholder: str, entries: Sequence[MenuCommand]) -> Menu:
    return Menu(placeholder, pick(), [Option(entry.label(), f"{entry.command}:{entry.encoded}") for entry in entries])


def _as_typed(offered: Sequence[Choice[object]]) -> list[Option]:
    spell = spelling(offered)
    return [
        Option(each.label, spell(each) if each.id is None and text.width(spell(each)) <= _VALUE_LIMIT else each.key)
        for each in offered
    ]


def _hint(description: str) -> str:
    hint = languages.current().commands.gettext(description)
    if description.startswith(_ONE_GAMES):
        return _GAMES_MARK.sub(lambda found: found[1].upper(), hint)
    return hint


async def _field(
    interaction: Interaction,
    command: saved_commands.Command,
    option: str,
    given: Mapping[str, str],
    *,
    picked: bool = False,
) -> Field:
    parameter: app_commands.Parameter = saved_commands.parameters(command)[option]
    offer = inspect.signature(command.callback).parameters[parameter.name].annotation
    items = [
        Option(languages.current().commands.gettext(choice.name), str(choice.value)) for choice in parameter.choices
    ]
    if parameter.type is discord.AppCommandOptionType.boolean:
        items = [Option(tr("Yes"), "yes"), Option(tr("No"), "no")]
    elif isinstance(offer, Offer) and (picked or not offer.free):
        offered = await offer.offered(interaction, given)
        # A pick must fit in a component's id, so it is a key. A form sends what a person would type, such as a die.
        items = options(offered) if picked else _as_typed(offered)
    return Field(
        option,
        option_labels.heading(command.qualified_name, option),
        _hint(parameter.description),
        required=parameter.required,
        limit=offer.limit if isinstance(offer, Paragraphs) else limits.FREE_TEXT,
        options=items if picked or len(items) <= MENU_SIZE else (),
        many=isinstance(offer, Offer) and offer.many,
        paragraphs=isinstance(offer, Paragraphs),
        upload=parameter.type is discord.AppCommandOptionType.attachment,
    )


async def start(interaction: Interaction, entry: MenuCommand) -> None:
    """Ask the entry's next question, or run its command if none is left."""
    command = saved_commands.command_named(interaction, entry.command)
    if entry.encoded:
        await replies.current_table(interaction)
    for option in entry.pick:
        asked = await _field(interaction, command, option, entry.given, picked=True)
        if len(asked.options) > 1:
            rows = menus(tr("Choose"), answer(entry.command, entry.encoded), asked.options[:_MOST_PICKS])
            await replies.show(interaction, Card(asked.hint.partition(" (")[0], rows=rows, footer=entry.label()))
            return
        if asked.required and not asked.options:
            raise Refusal(
                tr(
                    "There is no {option} to choose just now. /tracker shows how things stand.",
                    option=option_labels.noun(entry.command, option),
                )
            )
        entry = entry.answered({option: asked.options[0].value if asked.options else ""})
    known = replace(entry, ask=()).encoded
    if fields := [await _field(interaction, command, option, entry.given) for option in entry.ask]:
        await show_form(interaction, entry.label(), submit(entry.command, known), *fields)
    else:
        await saved_commands.run(interaction, entry.command, entry.given)


def _tapped(interaction: Interaction) -> str:
    """The label of the button or option that was tapped, for which its id has no room."""
    data: Mapping[str, Any] = interaction.data or {}
    rows = interaction.message.components if interaction.message else []
    for item in (item for row in rows if isinstance(row, discord.ActionRow) for item in row.children):
        if item.custom_id == data.get("custom_id"):
            if isinstance(item, discord.SelectMenu):
                return next((option.label for option in item.options if option.value in chosen(interaction)), "")
            return item.label or ""
    return ""


def _footer(interaction: Interaction) -> str:
    """A card that asks for a pick has its entry's label there."""
    embeds = interaction.message.embeds if interaction.message else []
    return (embeds[0].footer.text or "") if embeds else ""


@action("deed.pick")
async def pick(interaction: Interaction) -> None:
    command, _, encoded = chosen(interaction)[0].partition(":")
    await start(interaction, MenuCommand.decoded(command, encoded, _tapped(interaction)))


@action("deed.begin")
async def begin(interaction: Interaction, command: str, encoded: str) -> None:
    await start(interaction, MenuCommand.decoded(command, encoded, _tapped(interaction)))


@action("deed.answer")
async def answer(interaction: Interaction, command: str, encoded: str) -> None:
    entry = MenuCommand.decoded(command, encoded, _footer(interaction))
    await start(interaction, entry.answered(dict.fromkeys(entry.pick[:1], chosen(interaction)[0])))


@action("deed.submit")
async def submit(interaction: Interaction, command: str, known: str = "") -> None:
    given = MenuCommand.decoded(command, known).given
    await saved_commands.run(interaction, command, {**given, **as_typed(interaction)})
