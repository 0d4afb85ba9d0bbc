"""Free notation: each game claims its own, and what none of them claims is a plain sum."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from rules.core import limits
from rules.core.errors import Refusal
from rules.core.events import Tone
from rules.core.faces import Dice
from rules.dice import counting, labels, odds, parsing, sums
from rules.dice.expressions import ParsedRoll
from rules.dice.odds import Bar, Odds, Question
from rules.dice.sums import Formula, Result, Sum
from rules.language.languages import ENGLISH, current
from rules.language.translate import headed, tr, tr_plural

MOST_ROLLS = 10

Reader = Callable[[ParsedRoll], Formula | None]
"""Returns None for notation that is not its own, and refuses its own when that is wrong."""

_COMMAND = re.compile(r"^[/!.]r(?:oll)? ", re.IGNORECASE)
# A star multiplies, except before Roll & Keep, which cannot be multiplied.
_REPEAT = re.compile(r"([0-9]+)(?:#| ?[x×] ?| ?\* ?(?=[ue]?\d+k\d)| (?=\d+d[\df%]|[ue]?\d+k\d))", re.IGNORECASE)
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_PHONE_SIGNS = str.maketrans(
    {"–": "-", "—": "-", "−": "-", "×": "*", "÷": "/", "≥": ">=", "≤": "<=", "≠": "<>", "“": '"', "”": '"'}
)


class Roll(NamedTuple):
    formula: Formula
    label: str = ""


@dataclass(slots=True)
class _SameFaces:
    """Throws real dice once, and shows the same faces after each rewind."""

    dice: Dice
    faces: list[int] = field(default_factory=list)
    shown: int = 0

    def roll(self, sides: int) -> int:
        if self.shown == len(self.faces):
            self.faces.append(self.dice.roll(sides))
        self.shown += 1
        return self.faces[self.shown - 1]


@dataclass(frozen=True, slots=True)
class TwoResults:
    first: Result
    second: Result

    @property
    def tone(self) -> Tone:
        return self.first.tone


@dataclass(frozen=True, slots=True)
class TwoReadings:
    """Dice such as `2d6`, which are both a sum and a game's pool. The likelier reading is first."""

    first: Formula
    second: Formula

    @property
    def dice(self) -> int:
        return self.first.dice

    @property
    def may_be_a_sum(self) -> bool:
        return False

    def __str__(self) -> str:
        return str(self.first)

    def throw(self, dice: Dice) -> TwoResults:
        same = _SameFaces(dice)
        first = self.first.throw(same)
        same.shown = 0
        return TwoResults(first, self.second.throw(same))

    def chance(self) -> float | None:
        return self.first.chance()

    def odds(self) -> Odds:
        first, second = self.first.odds(), self.second.odds()
        return first._replace(lines=(*first.lines, "", headed(second.lines[0], second.headline)))


def read(typed: str, readers: Sequence[Reader], home: Reader | None = None) -> tuple[Roll, ...]:
    """One roll, or several: separated by `;`, or repeated as in `6x 4d6kh3`.

    `home` is the reader of the game that is played here, whose reading comes before a sum's.
    """
    text = limits.text(typed.replace("\n", ";"), tr("notation"))
    try:
        return _read(text, tuple(readers), home)
    except Refusal as refusal:
        quoted = text if len(text) <= limits.NAME else f"{text[: limits.NAME]}…"
        raise Refusal(tr("I cannot roll “{dice}”. {refusal}", dice=quoted, refusal=refusal), refusal.code) from None


@lru_cache(maxsize=256)
def _read(text: str, readers: tuple[Reader, ...], home: Reader | None) -> tuple[Roll, ...]:
    repeated: list[tuple[str, int]] = []
    for part in _COMMAND.sub("", text.translate(_FULL_WIDTH)).split(";"):
        if part := part.strip(' `"“”').rstrip(" +,"):
            repeat = _REPEAT.match(part)
            times = sums.number(repeat[1], tr("number of rolls"), least=1, most=MOST_ROLLS) if repeat else 1
            repeated.append((part[repeat.end() if repeat else 0 :].translate(_PHONE_SIGNS), times))
    sums.within(sum(times for _, times in repeated), tr("number of rolls"), most=MOST_ROLLS)
    rolls: list[Roll] = []
    for part, times in repeated or [("", 1)]:
        parsed = parsing.parse(part)
        rolls += [Roll(_formula(parsed, readers, home), parsed.label)] * times
        sums.within(sum(roll.formula.dice for roll in rolls), tr("number of dice"), least=1, most=limits.DICE)
    return tuple(rolls)


def _formula(parsed: ParsedRoll, readers: Sequence[Reader], home: Reader | None) -> Formula:
    for reader in readers:
        if formula := reader(parsed):
            if not formula.may_be_a_sum:
                return formula
            total = sums.read(parsed)
            return TwoReadings(formula, total) if reader == home else TwoReadings(total, formula)
    return sums.read(parsed)


def _after_colon(headline: str) -> str:
    """Other languages keep their capitals, which may be a noun's."""
    return headline.lower() if current() is ENGLISH else headline


@dataclass(frozen=True, slots=True)
class Several:
    formulas: tuple[Formula, ...]

    def odds(self) -> Odds:
        lines, bars = [], []
        for number, formula in enumerate(self.formulas, 1):
            chance = formula.chance()
            said = _after_colon(formula.odds().headline) if chance is None else odds.percent(chance)
            lines.append(tr("Roll {number}, {formula}: {chance}", number=number, formula=formula, chance=said))
            bars += [] if chance is None else [Bar(tr("Roll {number}", number=number), chance, True)]
        return Odds(
            tr_plural("{count} roll compared", "{count} rolls compared", len(self.formulas)),
            tuple(lines),
            tr("Chance of success"),
            tuple(bars),
        )


def question(typed: str, readers: Sequence[Reader], home: Reader | None = None) -> Question:
    """The odds that some notation asks for. Nothing is worked out yet."""
    formulas = tuple(dict.fromkeys(roll.formula for roll in read(labels.split(typed)[0], readers, home)))
    readings = [
        reading
        for formula in formulas
        for reading in ((formula.first, formula.second) if isinstance(formula, TwoReadings) else (formula,))
    ]
    counting.must_be_countable([reading.expression for reading in readings if isinstance(reading, Sum)])
    return Several(formulas) if formulas[1:] else formulas[0]
