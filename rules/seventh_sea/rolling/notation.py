"""Roll & Keep as free notation, with the spellings of other dice bots."""

from collections.abc import Set
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from rules.core import limits
from rules.core.errors import Refusal
from rules.core.events import Tone
from rules.core.faces import Dice
from rules.dice import odds
from rules.dice.expressions import Comparison, KeepPool, ParsedRoll, ParsedSide, Reroll, Term, Word
from rules.dice.odds import Bar, Odds
from rules.dice.sums import within
from rules.language.translate import Message, tr
from rules.seventh_sea.content.roll_and_keep import MOST_DICE, NEVER, RAISE, Pool, Throw, ten_dice, throw, wins
from rules.seventh_sea.rolling.odds import chance, totals

EXPLODING_FACES = (10, 9, 8)
"""The lowest face on which dice may be said to explode."""

_WORDS = {Word.EMPHASIS, Word.UNSKILLED, Word.MASTERY}


@dataclass(frozen=True, slots=True)
class FreeRoll:
    formula: "RollAndKeep"
    throws: tuple[Throw, ...]

    @property
    def success(self) -> bool | None:
        total, tn, raises = self.throws[0].total, self.formula.tn, self.formula.raises
        if len(self.throws) > 1:
            return wins(total, raises, self.throws[1].total)
        return None if tn is None else total >= tn + RAISE * raises

    @property
    def tone(self) -> Tone:
        return "plain" if self.success is None else "good" if self.success else "bad"


@dataclass(frozen=True, slots=True)
class Side:
    asked: Pool
    explode_on: int = 10
    emphasis: bool = False
    lowest: bool = False

    @property
    def pool(self) -> Pool:
        return self.asked if 0 < self.asked.kept <= self.asked.rolled <= MOST_DICE else ten_dice(self.asked)

    @property
    def manner(self) -> dict[str, Any]:
        return {"explode_on": self.explode_on, "emphasis": self.emphasis, "lowest": self.lowest}

    def __str__(self) -> str:
        dice = str(self.asked) if (pool := self.pool) is self.asked else f"{self.asked} = {pool}"
        if self.explode_on == NEVER:
            dice = tr("{dice} unskilled", dice=dice)
        elif self.explode_on != 10:
            dice = tr("{dice} exploding on {face}", dice=dice, face=self.explode_on)
        return tr("{dice} with Emphasis", dice=dice) if self.emphasis else dice


@dataclass(frozen=True, slots=True)
class RollAndKeep:
    sides: tuple[Side, ...]
    tn: int | None
    raises: int = 0

    @property
    def dice(self) -> int:
        return sum(side.pool.rolled for side in self.sides)

    @property
    def may_be_a_sum(self) -> bool:
        return False

    def __str__(self) -> str:
        tn = "" if self.tn is None else tr("TN {tn}", tn=self.tn)
        raises = tr("+{amount} for Raises", amount=RAISE * self.raises) if self.raises else ""
        return ", ".join(filter(None, (" vs ".join(map(str, self.sides)), tn, raises)))

    def throw(self, dice: Dice) -> FreeRoll:
        throws = tuple(throw(dice, side.pool, **side.manner) for side in self.sides)
        return FreeRoll(self, throws)

    def _reaching(self, tn: int) -> float:
        return chance(self.sides[0].pool, tn, **self.sides[0].manner)

    def _leading(self, lead: int) -> float:
        own, other = (totals(side.pool, **side.manner) for side in self.sides)
        ways = sum(ways * own.quantity(">=", total + lead) for total, ways in other.items())
        exact = Fraction(ways, own.denominator() * other.denominator())
        explode = [side.explode_on != NEVER for side in self.sides]
        return odds.as_float(exact, possible=explode[0], fallible=explode[1])

    def chance(self) -> float | None:
        if self.sides[1:]:
            return self._leading(max(1, RAISE * self.raises))
        return None if self.tn is None else self._reaching(self.tn + RAISE * self.raises)

    def _purchases(self) -> list[Bar]:
        own, *other = self.sides
        souled = replace(own, asked=own.asked.but(rolled=own.asked.rolled + 1, kept=own.asked.kept + 1))
        bought = {tr("A Soul Point for +1k1"): replace(self, sides=(souled, *other))}
        if own.explode_on != NEVER:
            bought[tr("One more Raise")] = replace(self, raises=self.raises + 1)
            bought[tr("Both")] = replace(self, sides=(souled, *other), raises=self.raises + 1)
        return [Bar(label, roll.chance() or 0.0) for label, roll in bought.items()]

    def odds(self) -> Odds:
        own, success, reading = self.sides[0], self.chance(), tr("Read as Roll & Keep {dice}", dice=self)
        spread = totals(own.pool, **own.manner)
        average = tr("Average {average:.1f}", average=float(spread.mean()))
        # The rungs are the game's own steps of 5, around the middle total.
        first = max(RAISE, RAISE * (round(spread.median_low() / RAISE) - odds.RUNGS // 2))
        asked = None if self.tn is None else self.tn + RAISE * self.raises
        bars = odds.ladder(
            self._reaching, range(first, first + RAISE * odds.RUNGS, RAISE), asked, Message("TN {total}")
        )
        if success is None:
            return Odds(average, (reading, "", *odds.spelt_out(bars)), tr("Chance of reaching each TN"), bars)
        purchases = self._purchases()
        bought = [odds.instead(bar.label, bar.chance, success) for bar in purchases]
        if self.sides[1:]:
            tie = [] if self.raises else [tr("A tie: {chance}", chance=odds.percent(self._leading(0) - success))]
            bars = (Bar(tr("As it stands"), success, True), *purchases)
            return Odds(odds.of_success(success), (reading, *tie, "", *bought), tr("Chance of winning"), bars)
        lines = (reading, average, "", *bought, "", *odds.spelt_out(bars))
        return Odds(odds.of_success(success), lines, tr("Chance of reaching each TN"), bars)


def _must_explode_late(face: int) -> int:
    if face <= 1:
        raise Refusal(
            tr(
                "Exploding on {face} would explode for ever: dice explode on 10, or on 9 and 10, or at most from 8 up. "
                "Use x9, or leave it out.",
                face=face,
            ),
            "never-stops",
        )
    if face not in EXPLODING_FACES:
        raise Refusal(
            tr(
                "Exploding on {face} is not Roll & Keep: dice explode on 10, or on 9 and 10, or at most from 8 up. "
                "Use x9, or leave it out.",
                face=face,
            ),
            "not-roll-and-keep",
        )
    return face


def _spelt_as_d10s(term: Term, words: Set[Word]) -> Side | None:
    """`5d10!k3` is how a general dice bot writes 5k3. With no explosion, `5d10k3` is a plain sum."""
    if len(term.cuts) != 1 or not (term.cuts[0].keep and term.cuts[0].highest):
        return None
    explode_on = 10 if words else None
    if term.explosion and not term.explosion.penetrates:
        faces = list(filter(term.explosion.on.holds, term.faces))
        explode_on = next((face for face in EXPLODING_FACES if faces == list(range(face, 11))), None)
        term = replace(term, explosion=None)
    emphasis = term.reroll == Reroll(Comparison("=", 1))
    if explode_on is None or replace(term, cuts=(), reroll=None if emphasis else term.reroll) != Term(term.count, 10):
        return None
    return Side(
        Pool(rolled=term.count, kept=within(term.cuts[0].many, tr("number of dice kept"), most=limits.DICE)),
        explode_on,
        emphasis,
    )


def _side(parsed: ParsedSide) -> Side | None:
    """None unless it is pools and numbers, added and taken away."""
    pools: list[tuple[int, Side]] = []
    flat = 0
    for sign, value in parsed.addends:
        if isinstance(value, int):
            flat += sign * value
        elif isinstance(value, KeepPool):
            pools.append((sign, Side(Pool(rolled=value.rolled, kept=value.kept))))
        elif isinstance(value, Term) and sign > 0 and not pools and (spelt := _spelt_as_d10s(value, parsed.words)):
            pools.append((sign, spelt))
        else:
            return None
    if not pools or not parsed.words <= _WORDS:
        return None
    if pools[1:] and not parsed.joined:
        raise Refusal(
            tr("That has two pools. Join them with +, oppose them with vs, or separate them with ;."), "two-pools"
        )
    rolled = sum(sign * side.asked.rolled for sign, side in pools)
    kept = sum(sign * side.asked.kept for sign, side in pools)
    asked = Pool(
        rolled=within(rolled, tr("number of dice rolled"), least=1, most=limits.DICE),
        kept=within(kept, tr("number of dice kept"), least=1, most=limits.DICE),
        flat=within(flat, tr("modifier"), least=-limits.AMOUNT, most=limits.AMOUNT),
    )
    first = pools[0][1]
    explode_on = min(
        first.explode_on, _must_explode_late(parsed.explode_on or 10), 9 if Word.MASTERY in parsed.words else 10
    )
    return Side(
        asked, NEVER if Word.UNSKILLED in parsed.words else explode_on, first.emphasis or Word.EMPHASIS in parsed.words
    )


def read(parsed: ParsedRoll) -> RollAndKeep | None:
    sides = tuple(filter(None, map(_side, parsed.sides)))
    if sides and not all(side.addends for side in parsed.sides):
        raise Refusal(tr("Dice are missing there. Put yours before vs and theirs after it: 7k3 vs 6k3."), "no-dice")
    tn = parsed.target.least if parsed.target else None
    if len(sides) < len(parsed.sides) or (parsed.target and tn is None):
        return None
    if parsed.raises and sides[0].explode_on == NEVER:
        raise Refusal(tr("An unskilled roll cannot take Raises. Leave them out."), "unskilled-raises")
    if parsed.raises and tn is None and len(sides) == 1:
        raise Refusal(tr("Raises add to a TN, and there is none. Add one, as in 7k3 tn 20 raises 2."), "raises-need-tn")
    return RollAndKeep(sides, None if tn is None else within(tn, tr("TN"), most=limits.AMOUNT), parsed.raises or 0)
