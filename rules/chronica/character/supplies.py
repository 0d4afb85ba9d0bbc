"""Ammunition."""

from rules.chronica.character.sheet import Character, Move
from rules.chronica.content.catalogue import Content
from rules.chronica.content.ladder import STANDARD_TARGET, step_down
from rules.chronica.content.tools import Tool
from rules.core import names
from rules.core.errors import Breach, Forbidden
from rules.core.events import Event
from rules.core.model import swap
from rules.language.translate import tr, tr_name


class SupplyRolled(Event):
    tag = "SupplyRolled"

    supply: str
    die: int
    face: int
    left: int | None


def for_weapon(character: Character, weapon: Tool) -> Tool | None:
    supplies = (tool for tool in character.tools if tool.kind == "supply" and not tool.stowed)
    return next((tool for tool in supplies if names.same(tool.ammunition or "", weapon.ammunition or "")), None)


def is_empty(character: Character, tool: Tool) -> bool:
    return tool.kind != "supply" and tool.ammunition is not None and for_weapon(character, tool) is None


def out_of_ammunition(content: Content, character: Character, weapon: Tool) -> Forbidden:
    return Forbidden(
        tr(
            "The {weapon} has no {ammunition}. Restock with /tool add.",
            weapon=weapon.label,
            ammunition=tr_name(weapon.ammunition or ""),
        ),
        Breach("no-ammunition", "Supplies", character.id, content.tool_id(weapon)),
    )


def after_use(die: int, face: int) -> int | None:
    return die if face >= STANDARD_TARGET else step_down(die)


def use(move: Move, character: Character, weapon: Tool) -> None:
    """Loose a shot: the weapon is unloaded, and its supply is rolled."""
    character = move.fresh(character)
    tools = tuple(tool.but(loaded=False) if tool.name == weapon.name else tool for tool in character.tools)
    if supply := for_weapon(character, weapon):
        face = move.roll(supply.die)
        left = after_use(supply.die, face)
        tools = swap(tools, supply, supply.but(die=left) if left else None)
        move.emit(SupplyRolled(character=character.id, supply=supply.name, die=supply.die, face=face, left=left))
    move.change(character, tools=tools)
