"""What a character can hold."""

from collections.abc import Mapping, Sequence
from typing import Literal

from rules.chronica.character.sheet import Character
from rules.chronica.content.skills import PARTS
from rules.chronica.content.tools import Tool
from rules.language.translate import Message

Grip = Literal["two hands", "main hand", "either hand"]


GRIPS: Mapping[Grip, Message] = {
    "two hands": Message("two hands"),
    "main hand": Message("main hand"),
    "either hand": Message("either hand"),
}


def _handling(tool: Tool, character: Character, usual: str) -> int:
    """The rank of the book's skill for arms, or of a better one of the table's for which this tool was made."""
    return max(map(character.skill, (usual, *(skill for skill in tool.skills if skill not in PARTS))))


def grip(tool: Tool, character: Character) -> Grip:
    if tool.kind == "shield":
        return "either hand"
    equal_to = sum(tool.die <= rank for rank in (character.skill("Fitness"), _handling(tool, character, "Strike")))
    if tool.two_handed or not equal_to:
        return "two hands"
    return "main hand" if equal_to == 1 else "either hand"


def fit(tools: Sequence[Tool], character: Character) -> bool:
    grips = [grip(tool, character) for tool in tools]
    return len(grips) + grips.count("two hands") <= 2 and grips.count("main hand") <= 1


def in_hand(character: Character) -> list[Tool]:
    return [tool for tool in character.tools if tool.in_hand]


def holding(character: Character, tools: Sequence[Tool]) -> Character:
    """The character with exactly these in hand."""
    held = {tool.name for tool in tools}
    return character.but(
        tools=tuple(
            tool.but(in_hand=True, stowed=False) if tool.name in held else tool.but(in_hand=False)
            for tool in character.tools
        )
    )


def _as_many_as_fit(character: Character, tools: Sequence[Tool]) -> Character:
    held: list[Tool] = []
    for tool in tools:
        if fit([*held, tool], character):
            held.append(tool)
    return holding(character, held)


def draw(character: Character, tool: Tool) -> Character:
    """Take a tool in hand, putting away whatever no longer fits. A shield is the last thing let go."""
    others = sorted(
        (other for other in in_hand(character) if other.name != tool.name), key=lambda t: t.kind != "shield"
    )
    return _as_many_as_fit(character, [tool, *others])


def at_the_ready(character: Character) -> Character:
    """Whatever is already in hand, or else the best weapon, and the best shield that goes with it."""
    if in_hand(character):
        return character
    arms = sorted(
        (tool for tool in character.tools if tool.is_arms and not tool.stowed),
        key=lambda tool: -tool.die - _handling(tool, character, "Strike" if tool.kind == "weapon" else "Aim"),
    )
    weapons = [tool for tool in arms if tool.kind != "shield"]
    return _as_many_as_fit(character, [*weapons[:1], *[tool for tool in arms if tool.kind == "shield"][:1]])
