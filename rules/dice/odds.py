"""What /odds says, in either game: a chance in words, and the bars of its chart."""

import math
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple, Protocol

from rules.language.formats import number, upper_first
from rules.language.translate import Message, headed, tr

RUNGS = 7


class Bar(NamedTuple):
    label: str
    """Never a name that a person typed: the chart's font has few scripts."""
    chance: float
    asked: bool = False


class Odds(NamedTuple):
    headline: str
    lines: tuple[str, ...]
    """All that the chart shows is also here, for readers who get no chart."""
    caption: str
    bars: tuple[Bar, ...]


class Question(Hashable, Protocol):
    """A value that holds all that its answer depends on, so that it can be cached and sent to another process."""

    def odds(self) -> Odds:
        """This can take seconds."""


class Gamble(Hashable, Protocol):
    def chance(self) -> float | None:
        """Of success, or None when there is no target."""


def as_float(chance: Fraction, *, possible: bool = False, fallible: bool = False) -> float:
    """Never rounded to 0 or 1. The flags say what dice that explode can do beyond where they are followed."""
    least = math.nextafter(0, 1) if possible or chance > 0 else 0.0
    most = math.nextafter(1, 0) if fallible or chance < 1 else 1.0
    return max(least, min(float(chance), most))


def percent(chance: float | Fraction) -> str:
    """One decimal. Only what is impossible reads 0.0%, and only what is certain reads 100.0%."""
    rounded = f"{float(chance):.1%}"
    if chance > 0 and rounded == "0.0%":
        return tr("under {chance:.1%}", chance=0.001)
    if chance < 1 and rounded == "100.0%":
        return tr("over {chance:.1%}", chance=0.999)
    return number(float(chance), ".1%")


def of_success(chance: float | Fraction) -> str:
    return upper_first(tr("{percent} chance of success", percent=percent(chance)))


def instead(label: str, chance: float, otherwise: float) -> str:
    change = round(100 * chance, 1) - round(100 * otherwise, 1)
    shown = tr("no change") if chance == otherwise else number(change, "+.1f")
    return headed(label, f"{percent(chance)} ({shown})")


def spelt_out(bars: Iterable[Bar]) -> list[str]:
    return [headed(bar.label, percent(bar.chance)) for bar in bars]


def ladder(
    at_least: Callable[[int], float], rungs: Iterable[int], asked: int | None, label: Message
) -> tuple[Bar, ...]:
    """The chance of reaching each of some totals, and the one that was asked about. `label` shows a `total`."""
    totals = sorted({*rungs, *(() if asked is None else (asked,))})
    return tuple(Bar(label(total=total), at_least(total), total == asked) for total in totals)


class Option(NamedTuple):
    label: str
    short: str
    """For the chart."""
    gamble: Gamble


@dataclass(frozen=True, slots=True)
class Options:
    """A character's roll as it stands, beside what each thing that they could spend would make of it."""

    lines: tuple[str, ...]
    plain: Gamble
    others: tuple[Option, ...]
    notes: tuple[str, ...] = ()

    def odds(self) -> Odds:
        plain = self.plain.chance() or 0.0
        others = [(option, option.gamble.chance() or 0.0) for option in self.others]
        bought = [instead(option.label, chance, plain) for option, chance in others]
        bars = (Bar(tr("As it stands"), plain, True), *(Bar(option.short, chance) for option, chance in others))
        return Odds(of_success(plain), (*self.lines, "", *bought, *self.notes), tr("Chance of success"), bars)
