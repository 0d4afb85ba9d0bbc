"""Roll & Keep as free notation, with the spellings of other dice bots."""

import re
from dataclasses import dataclass

from rules import limits
from rules.dice import Dice
from rules.events import Event, Tone
from rules.refusal import Refusal
from rules.seventh_sea.roll_and_keep import NEVER, RAISE, Pool, Throw, ten_dice, throw, wins
from rules.sums import number

_BANG = r"(?:!{1,2}|i?e|x)(?:>=?|=)?"
# 5d10!k3 and 5d10k3! both become 5k3x10. With no explosion, 5d10k3 is a plain sum.
_BEFORE = re.compile(rf"(\d+)d10 ?({_BANG})(\d*) ?kh?(\d+)")
_AFTER = re.compile(rf"(\d+)d10 ?kh?(\d+) ?({_BANG})(\d*)")
_OURS = re.compile(r"(?<![\dd])\d+k\d")
_POOL = re.compile(r"([+-]?)([ue]?)(\d+)k(\d+)(?:[x!]+(\d*))?")
_TN = re.compile(r"(?:\b(?:tn|vs|dc)|>=)[ :=]*(\d+)(?![\dk])")
_RAISES = re.compile(r"\b(\d+) ?raises?\b|\b(?:raises?[ :=]*|r)(\d+)\b")
_WORDS = {"emphasis": "e", "emph": "e", "e": "e", "unskilled": "u", "u": "u"}


class FreeRoll(Event):
    reading: str
    throws: tuple[Throw, ...]
    tn: int | None
    raises: int = 0

    @property
    def success(self) -> bool | None:
        total = self.throws[0].total
        if len(self.throws) > 1:
            return wins(total, self.raises, self.throws[1].total)
        return None if self.tn is None else total >= self.tn + RAISE * self.raises

    @property
    def tone(self) -> Tone:
        return "plain" if self.success is None else "good" if self.success else "bad"

    def lines(self) -> list[str]:
        totals = [thrown.total for thrown in self.throws]
        verdict = "" if self.success is None else ": Success" if self.success else ": Failure"
        if len(totals) > 1 and totals[0] == totals[1] and not self.raises:
            verdict = ": a tie"
        lines = [f"Total {' against '.join(map(str, totals))}{verdict}", f"Read as Roll & Keep {self.reading}"]
        for at, thrown in enumerate(self.throws):
            lines += ["Against:"] * at + thrown.lines()
        return lines


@dataclass(frozen=True, slots=True)
class Side:
    asked: Pool
    explode_on: int
    emphasis: bool

    @property
    def pool(self) -> Pool:
        return ten_dice(self.asked)

    def __str__(self) -> str:
        marks = {9: " exploding on 9", NEVER: " unskilled"}.get(self.explode_on, "") + " with Emphasis" * self.emphasis
        return f"{self.asked}{'' if self.pool == self.asked else f' = {self.pool}'}{marks}"


@dataclass(frozen=True, slots=True)
class RollAndKeep:
    sides: tuple[Side, ...]
    tn: int | None
    raises: int

    @property
    def dice(self) -> int:
        return sum(side.pool.rolled for side in self.sides)

    def __str__(self) -> str:
        tn = "" if self.tn is None else f", TN {self.tn}"
        return " vs ".join(map(str, self.sides)) + tn + (f", +{RAISE * self.raises} for Raises" if self.raises else "")

    def throw(self, dice: Dice) -> FreeRoll:
        throws = tuple(throw(dice, s.pool, explode_on=s.explode_on, emphasis=s.emphasis) for s in self.sides)
        return FreeRoll(reading=str(self), throws=throws, tn=self.tn, raises=self.raises)


def _explosion(digits: str) -> int:
    face = number(digits or "10", "exploding face")
    if face not in (9, 10):
        cause = "would explode for ever" if face <= 1 else "is not Roll & Keep"
        raise Refusal(f"Exploding on {face} {cause}: dice explode on 10, or on 9 and 10. Use x9, or leave it out.")
    return face


def _side(text: str) -> Side:
    rolled = kept = flat = 0
    explode_on, marks = 10, ""
    for word in re.sub(r"([+-]) *", r" \1", text).split():
        if found := _POOL.fullmatch(word):
            sign, least = -1 if found[1] == "-" else 1, 0 if found[1] and rolled else 1
            rolled += sign * number(found[3], "number of dice rolled", least=least, most=limits.DICE)
            kept += sign * number(found[4], "number of dice kept", least=least, most=limits.DICE)
            explode_on = min(explode_on, _explosion(found[5]))
            marks += found[2]
        elif re.fullmatch(r"[+-]\d+", word):
            flat += number(word[1:], "modifier", most=limits.AMOUNT) * (-1 if word[0] == "-" else 1)
        elif re.fullmatch(r"x\d+", word):
            explode_on = _explosion(word[1:])
        elif word in _WORDS:
            marks += _WORDS[word]
        else:
            raise Refusal(
                f"“{word[: limits.NAME]}” is not Roll & Keep. Try 7k3+2 tn 25 emphasis, and put words in label:."
            )
    limits.amount(rolled, "number of dice rolled", most=limits.DICE)
    limits.amount(kept, "number of dice kept", least=-limits.DICE, most=limits.DICE)
    limits.amount(flat, "modifier", least=-limits.AMOUNT)
    return Side(Pool(rolled=rolled, kept=kept, flat=flat), NEVER if "u" in marks else explode_on, "e" in marks)


def read(text: str) -> RollAndKeep | None:
    if re.search(r"\bsum\b", text):
        return None
    text = _AFTER.sub(r"\1k\2x\4", _BEFORE.sub(r"\1k\4x\3", text))
    if not _OURS.search(text):
        return None
    tns = _TN.findall(text)
    text = _TN.sub(" ", text)
    called = [number(before or after, "number of Raises", most=20) for before, after in _RAISES.findall(text)]
    parts = re.split(r"\bvs\b", _RAISES.sub(" ", text).replace(",", " "))
    if len(tns) + len(parts) > 2 or len(called) > 1:
        raise Refusal("That has more than one target or count of Raises. Give one TN, or one opposing pool.")
    sides = tuple(map(_side, parts))
    if any(called) and sides[0].explode_on == NEVER:
        raise Refusal("An unskilled roll cannot take Raises. Leave them out.")
    if any(called) and not tns and len(sides) == 1:
        raise Refusal("Raises add to a TN, and there is none. Add one, as in 7k3 tn 20 raises 2.")
    return RollAndKeep(sides, number(tns[0], "TN", most=limits.AMOUNT) if tns else None, sum(called))
