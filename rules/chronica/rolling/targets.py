"""The three kinds of target number."""

from collections.abc import Sequence

from rules.chronica.character.sheet import Character, Move, Table
from rules.chronica.content.ladder import LADDER, STANDARD_TARGET, Die, read_die
from rules.core import limits, names
from rules.core.model import Model
from rules.core.names import Choice
from rules.core.table import choices
from rules.dice.sums import number
from rules.language.translate import tr, tr_context

HIGHEST_TARGET = 20


class Target(Model):
    """A fixed number, or a difficulty die whose face is the number."""

    number: int = STANDARD_TARGET
    die: Die | None = None

    def __str__(self) -> str:
        return tr("difficulty d{die}", die=self.die) if self.die else str(self.number)

    @property
    def against(self) -> int | tuple[int, ...]:
        return (self.die,) if self.die else self.number

    def throw(self, move: Move) -> int:
        return move.roll(self.die) if self.die else self.number


STANDARD = Target()


def read_target(table: Table, typed: str | None) -> Target | Character:
    """A bare number is the target itself, `d8` is a difficulty die, and anything else is an opponent."""
    if not typed or not (typed := limits.text(typed, tr_context("number to reach", "target"))):
        return STANDARD
    plain = typed.lower().removeprefix("vs").strip()
    if plain.removeprefix("-").isdecimal():
        return Target(number=number(plain, tr_context("number to reach", "target"), least=1, most=HIGHEST_TARGET))
    if plain.removeprefix("1").startswith("d") and plain.removeprefix("1")[1:].isdecimal():
        return Target(die=read_die(plain, tr("A difficulty die")))
    return table.find(typed)


def target_choices(table: Table) -> Sequence[Choice[object]]:
    return [*names.plain([str(STANDARD_TARGET), *(f"d{die}" for die in LADDER)]), *choices(table.cast())]
