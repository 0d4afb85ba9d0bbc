"""Plain dice that are added up, in the notation that most dice bots share."""

import re
from dataclasses import dataclass
from typing import Protocol

from rules import limits
from rules.dice import Dice
from rules.events import Event, Tone
from rules.refusal import Refusal

MOST_SIDES = 1_000
LARGEST_NUMBER = 1_000_000

_TERM = re.compile(r"([+-]?)(?:(\d*)d(\d+|f|%)(?:(kh|kl|k|dh|dl)(\d*))?|(\d+))")
_TARGET = re.compile(r"(?:\b(?:vs|tn|dc)|>=) ?(\d+)(?![\dd])")


class Formula(Protocol):
    """Free notation that has been understood."""

    @property
    def dice(self) -> int:
        """How many dice it starts by throwing."""

    def throw(self, dice: Dice) -> Event: ...


def number(digits: str, what: str, *, least: int = 0, most: int = LARGEST_NUMBER) -> int:
    if len(digits) > len(str(LARGEST_NUMBER)) + 2:
        raise Refusal(f"The {what} is far past the limit of {most:,}. Give a smaller number.")
    return limits.amount(int(digits), what, least=least, most=most)


@dataclass(frozen=True, slots=True)
class Term:
    sign: int
    count: int
    sides: int
    keep: int
    lowest: bool = False
    fudge: bool = False

    def __str__(self) -> str:
        kept = f"k{'l' if self.lowest else 'h'}{self.keep}" if self.keep != self.count else ""
        return f"{self.count if self.count > 1 else ''}d{'F' if self.fudge else self.sides}{kept}"


class Summed(Event):
    reading: str
    terms: tuple[tuple[str, tuple[int, ...], tuple[int, ...]], ...]
    """Each term with the faces that it kept and those that it dropped."""
    total: int
    target: int | None

    @property
    def tone(self) -> Tone:
        return "plain" if self.target is None else "good" if self.total >= self.target else "bad"

    def lines(self) -> list[str]:
        verdict = "" if self.target is None else f": {'Success' if self.total >= self.target else 'Failure'}"
        lines = [f"Total {self.total}{verdict}", f"Read as the sum {self.reading}"]
        for term, kept, dropped in self.terms:
            lost = f" (dropped {', '.join(map(str, dropped))})" if dropped else ""
            lines.append(f"{term}: {', '.join(map(str, kept))}{lost}")
        return lines


@dataclass(frozen=True, slots=True)
class Sum:
    terms: tuple[Term, ...]
    flat: int
    target: int | None

    @property
    def dice(self) -> int:
        return sum(term.count for term in self.terms)

    def __str__(self) -> str:
        dice = "".join(f"{'+' if term.sign > 0 else '-'}{term}" for term in self.terms).removeprefix("+")
        return dice + (f"{self.flat:+}" if self.flat else "") + ("" if self.target is None else f" vs {self.target}")

    def throw(self, dice: Dice) -> Summed:
        total, thrown = self.flat, []
        for term in self.terms:
            faces = [dice.roll(term.sides) - (2 if term.fudge else 0) for _ in range(term.count)]
            if term.keep != term.count:
                faces.sort(reverse=not term.lowest)
            total += term.sign * sum(faces[: term.keep])
            thrown.append((str(term), tuple(faces[: term.keep]), tuple(faces[term.keep :])))
        return Summed(reading=str(self), terms=tuple(thrown), total=total, target=self.target)


def _term(sign: int, count: str, sides: str, mode: str | None, how_many: str | None) -> Term:
    dice = number(count or "1", "number of dice", least=1, most=limits.DICE)
    faces = number({"f": "3", "%": "100"}.get(sides, sides), "number of sides", least=2, most=MOST_SIDES)
    keep = dice
    if mode and mode.startswith("d"):
        keep -= number(how_many or "1", "number of dice to drop", most=dice - 1)
    elif mode:
        keep = number(how_many or "1", "number of dice to keep", least=1, most=dice)
    return Term(sign, dice, faces, keep, lowest=mode in ("kl", "dh"), fudge=sides == "f")


def read(text: str) -> Sum:
    """Read lower-case notation such as `sum 2d6+3`, `d100`, `4d6kh3` or `4df vs 2`."""
    targets = _TARGET.findall(text)
    words = re.sub(r"([+-]) ", r"\1", re.sub(r"\bsum\b|,", " ", _TARGET.sub(" ", text)))
    terms: list[Term] = []
    flat = 0
    for word in re.sub(r"([+-])", r" \1", words).split():
        found = _TERM.fullmatch(word)
        if found is None or (found[6] and not found[1] and terms):
            raise Refusal(
                f"“{word[: limits.NAME]}” is not dice notation. Try d8 d6 vs 4, or sum 2d6+3, and put words in label:."
            )
        sign = -1 if found[1] == "-" else 1
        if found[6]:
            flat += sign * number(found[6], "modifier")
        else:
            terms.append(_term(sign, found[2], found[3], found[4], found[5]))
    if not terms:
        raise Refusal("There are no dice in that. Try d8 d6 vs 4, or sum 2d6+3.")
    if len(targets) > 1:
        raise Refusal("That has more than one target. Give one.")
    return Sum(tuple(terms), flat, number(targets[0], "target") if targets else None)
