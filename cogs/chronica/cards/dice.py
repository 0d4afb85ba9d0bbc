"""A thrown pool on a card."""

from collections.abc import Iterable

from bot.cards import text
from bot.cards.dice import DiceLine, Face
from rules.chronica.character.sheet import Table
from rules.chronica.rolling.pool import Roll
from rules.chronica.wording.rolls import notes
from rules.core import names
from rules.core.name_lists import grouped_names
from rules.language.translate import Message, headed


def face(die: int, number: int, *, counted: bool = True) -> Face:
    return Face(die, number, "counted" if counted else "dropped")


def faces(roll: Roll, target: int = 0) -> list[Face]:
    """Those that reach the target count."""
    return [face(thrown.die, thrown.face, counted=thrown.face >= target) for thrown in roll.dice]


def against(skill: str, target: int) -> text.Markup:
    return text.sentence(Message("{skill} against {target}"), skill=skill, target=text.bold(str(target)))


def sources(table: Table, roll: Roll) -> list[str]:
    """A quiet line that says where each face came from, unless the skill's own die was the whole pool."""
    if [thrown.name for thrown in roll.dice] == [table.content.english_name(roll.skill)]:
        return []
    return [text.quiet(" · ".join(f"{roll.source(thrown)} {thrown.face}" for thrown in roll.dice))]


def pool_lines(table: Table, roll: Roll, caption: str, target: int = 0) -> list[str]:
    """The dice, their sources, and whatever took a die away."""
    return [DiceLine(faces(roll, target), caption), *sources(table, roll), *notes(roll)]


def short_pool_lines(table: Table, roll: Roll, caption: str, target: int = 0) -> list[str]:
    """For a card with several pools, where sources are given only if an aspect was among them."""
    invoked = any(thrown.name in roll.aspects for thrown in roll.dice)
    return [DiceLine(faces(roll, target), caption), *(sources(table, roll) if invoked else ()), *notes(roll)]


def crowd_notes(rolls: Iterable[Roll]) -> list[str]:
    """What took dice away, said once for all to whom it happened."""
    affected: dict[str, list[str]] = {}
    for roll in rolls:
        for note in notes(roll):
            affected.setdefault(note, []).append(roll.name)
    return [headed(names.listing(grouped_names(called)), note) for note, called in affected.items()]
