"""What buttons, menus and forms do. A component's id holds the whole call, so it works after any restart.

discord.py's `DynamicItem` does this for buttons and menus only, and merely logs their exceptions. Routing all
three from `on_interaction` lets forms outlive a restart too, and gives them the commands' error handler.
"""

from __future__ import annotations

import inspect
from collections.abc import Awaitable, Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, TypeAlias

import discord
from pydantic import TypeAdapter

from bot.cards import way_back
from bot.cards.routes import Route
from rules.core.errors import Refusal
from rules.language.translate import Message

if TYPE_CHECKING:
    from bot.client import Chronicler

    Interaction: TypeAlias = discord.Interaction[Chronicler]
else:
    Interaction = discord.Interaction

P = ParamSpec("P")
Handler: TypeAlias = Callable[Concatenate[Interaction, P], Awaitable[None]]

_ACTIONS: dict[str, Action[...]] = {}
_STALE = Message("That button belongs to another campaign or an older Chronicler. Use the command, or /help.")


class Action(Generic[P]):
    """Calling an action gives the route for a component; `run` performs it at once."""

    def __init__(self, name: str, handler: Handler[P]) -> None:
        self.name = name
        self.run = handler
        parameters = list(inspect.signature(handler, eval_str=True).parameters.values())[1:]
        self._types = [TypeAdapter(parameter.annotation) for parameter in parameters]

    def __call__(self, *arguments: P.args, **keywords: P.kwargs) -> Route:
        if keywords or any(":" in str(argument) for argument in arguments):
            raise TypeError("A component's id holds only positional arguments with no colon in them")
        return Route(self.name, arguments)

    def parse(self, arguments: list[str]) -> list[Any]:
        try:
            adapters = self._types[: len(arguments)]
            parsed = [adapter.validate_strings(text) for adapter, text in zip(adapters, arguments, strict=True)]
            inspect.signature(self.run).bind(None, *parsed)
        except (ValueError, TypeError):
            raise Refusal(_STALE()) from None
        return parsed


def action(name: str) -> Callable[[Handler[P]], Action[P]]:
    """Register a handler that takes numbers, flags and short words. Old messages hold `name`, so it never changes."""

    def register(handler: Handler[P]) -> Action[P]:
        if name in _ACTIONS:
            raise ValueError(f"Two actions are called {name}")
        _ACTIONS[name] = registered = Action(name, handler)
        return registered

    return register


async def _is_of_another_game(client: Chronicler, called: Action[...], campaign: int) -> bool:
    """An action belongs to the game whose package holds it. Its name may be from before both games shared it."""
    for game, ui in client.uis.items():
        package = type(ui).__module__.rpartition(".")[0]
        if called.run.__module__.startswith(f"{package}."):
            return (await client.play.campaign(campaign)).game != game
    return False


async def dispatch(interaction: Interaction, campaign: int | None) -> None:
    data: Mapping[str, Any] = interaction.data or {}
    name, *rest = data["custom_id"].split(":")
    # A card drawn outside any campaign, such as the welcome, names no record, and so works in all of them.
    if name not in _ACTIONS or len(rest) < 2 or rest[0] not in ("0", str(campaign)):
        raise Refusal(_STALE())
    if campaign and await _is_of_another_game(interaction.client, _ACTIONS[name], campaign):
        raise Refusal(_STALE())
    if way_back.ACTION in chosen(interaction):
        name, rest = way_back.ACTION, []
    await _ACTIONS[name].run(interaction, *_ACTIONS[name].parse(rest[2:]))


def pressed(interaction: Interaction) -> str:
    """The name of the action behind a button, menu or form."""
    data: Mapping[str, Any] = interaction.data or {}
    return str(data.get("custom_id", "")).partition(":")[0]


def chosen(interaction: Interaction) -> list[str]:
    """The values picked in a menu."""
    data: Mapping[str, Any] = interaction.data or {}
    return list(data.get("values", ()))


def filled(interaction: Interaction) -> dict[str, str]:
    """A submitted form, by field, with mentions as names."""
    answer = interaction.client.answers.get(interaction.id)
    return as_typed(interaction) | (answer.form if answer else {})


def as_typed(interaction: Interaction) -> dict[str, str]:
    """A submitted form, with its mentions intact. Several choices in one field are joined as a typed list."""
    return {
        field["custom_id"]: str(field.get("value") or "; ".join(field.get("values") or ()))
        for field in _fields(interaction.data or {})
    }


def uploaded(interaction: Interaction, answer: str) -> discord.Attachment | None:
    """The file that a form's field was answered with."""
    data: Mapping[str, Any] = interaction.data or {}
    if answer not in data.get("resolved", {}).get("attachments", {}):
        return None
    # discord.py builds an attachment only for a command's options, or for a form that it keeps in memory.
    files = discord.app_commands.Namespace(
        interaction, data["resolved"], [{"type": 11, "name": "file", "value": answer}]
    )
    file: discord.Attachment = files.file
    return file


def _fields(node: Mapping[str, Any]) -> Iterator[Mapping[str, Any]]:
    for child in node.get("components", ()):
        yield child.get("component", child)
