"""Dice that are thrown for an amount, such as Wounds. They have no TN, and Drama cannot reroll them."""

from typing import Literal

from rules.core.events import Event
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaMove
from rules.seventh_sea.content import roll_and_keep
from rules.seventh_sea.content.roll_and_keep import Pool, Throw

Cause = Literal["feature", "mishap", "sorcery", "battle table"]


class AmountThrown(Event):
    tag = "AmountThrown"

    name: str
    cause: Cause
    source: str = ""
    """The feature, or the part of a sorcery, that called for the dice, as it was shown."""
    pool: Pool
    throw: Throw


def throw(move: SeaMove, hero: Hero, pool: Pool, cause: Cause, source: str = "") -> int:
    """Throw a pool under the Ten Dice Rule, and give its total."""
    thrown = roll_and_keep.throw(move, roll_and_keep.ten_dice(pool))
    move.emit(
        AmountThrown(character=hero.id, name=hero.name, cause=cause, source=source, pool=pool, throw=thrown), hero
    )
    return thrown.total
