"""Step dice in free notation: `d8 d6 d6`, `d8+2d6 vs 4`, `d8 d6 vs d10 d6`."""

from dataclasses import dataclass, replace

from rules.chronica.content.ladder import LADDER, STANDARD_TARGET
from rules.chronica.rolling import pool
from rules.chronica.rolling.odds import chances
from rules.chronica.rolling.pool import Entry, Roll
from rules.core.errors import Refusal
from rules.core.events import Tone
from rules.core.faces import Dice
from rules.dice import odds
from rules.dice.expressions import Addend, Comparison, ParsedRoll, ParsedSide, Term
from rules.dice.odds import Bar, Odds
from rules.dice.sums import within
from rules.language.translate import tr, tr_context

NEW_ASPECT = 8


def _listed(dice: tuple[int, ...]) -> str:
    return " ".join(f"{dice.count(die) if dice.count(die) > 1 else ''}d{die}" for die in dict.fromkeys(dice))


@dataclass(frozen=True, slots=True)
class FreeRoll:
    formula: "StepDice"
    roll: Roll
    target: int
    opposed: Roll | None

    @property
    def tone(self) -> Tone:
        return "good" if self.roll.primary >= self.target else "bad"


@dataclass(frozen=True, slots=True)
class StepDice:
    own: tuple[int, ...]
    against: int | tuple[int, ...] = STANDARD_TARGET
    may_be_a_sum: bool = False

    @property
    def dice(self) -> int:
        return len(self.own) + (0 if isinstance(self.against, int) else len(self.against))

    def __str__(self) -> str:
        return f"{_listed(self.own)} vs {self.against if isinstance(self.against, int) else _listed(self.against)}"

    def throw(self, dice: Dice) -> FreeRoll:
        def thrown(sides: tuple[int, ...]) -> Roll:
            return pool.throw(pool.Pool(tuple(Entry("", die) for die in sides)), dice)

        roll = thrown(self.own)
        if isinstance(self.against, int):
            return FreeRoll(self, roll=roll, target=self.against, opposed=None)
        opposed = thrown(self.against)
        return FreeRoll(self, roll=roll, target=opposed.primary, opposed=opposed)

    def chance(self) -> float:
        return odds.as_float(chances(self.own, self.against)[0])

    def odds(self) -> Odds:
        success, double, triple = map(odds.as_float, chances(self.own, self.against))
        invoked = StepDice((*self.own, NEW_ASPECT), self.against).chance()
        better = (Bar(tr("Double or better"), double), Bar(tr("Triple"), triple))
        lines = (
            tr("Read as the Chronica pool {dice}", dice=self),
            *odds.spelt_out(better),
            "",
            odds.instead(tr("1 Ardor for a d{die}, if Vigor allows", die=NEW_ASPECT), invoked, success),
        )
        bars = (
            Bar(tr("Success"), success, True),
            *better,
            Bar(tr("Success with a d{die} more", die=NEW_ASPECT), invoked),
        )
        return Odds(odds.of_success(success), lines, tr("Chance of each outcome"), bars)


def _dice(side: ParsedSide) -> tuple[int, ...] | None:
    """The sizes of a side that is nothing but step dice, or nothing but their bare numbers."""
    if side.words or side.explode_on:
        return None
    sizes: list[int] = []
    for sign, value in side.addends:
        if sign > 0 and isinstance(value, Term) and value.is_plain:
            sizes += [value.sides] * value.count
        elif isinstance(value, int) and not side.signed and isinstance(side.addends[-1].value, int):
            sizes.append(value)
        else:
            return None
    return tuple(sizes) if set(sizes) <= set(LADDER) else None


def _counted(parsed: ParsedRoll) -> StepDice | None:
    """`3d8>=5` counts the dice that reach 5, as a pool does."""
    match parsed:
        case ParsedRoll(ParsedSide((Addend(1, Term(success=Comparison(least=int(target))) as term),)), None, None):
            plain = replace(parsed.own, addends=(Addend(1, replace(term, success=None)),))
            if target > 0 and (own := _dice(plain)):
                return StepDice(own, target, may_be_a_sum=True)
    return None


def read(parsed: ParsedRoll) -> StepDice | None:
    """Nothing but step dice is a pool. A modifier, another die or the word `sum` makes it someone else's."""
    if parsed.raises is not None:
        return None
    own, against = _dice(parsed.own), _dice(parsed.opposed) if parsed.opposed else ()
    if own is None or against is None or not (own or parsed.opposed):
        return _counted(parsed)
    if not own or (parsed.opposed and not against):
        raise Refusal(
            tr(
                "Dice are missing there. Put yours before vs and the target after it: {example}.",
                example="d8 d6 vs d10",
            ),
            "no-dice",
        )
    if against:
        return StepDice(own, against)
    written_as_a_sum = parsed.own.joined and isinstance(parsed.own.addends[0].value, Term)
    if parsed.target is None:
        return StepDice(own, may_be_a_sum=written_as_a_sum)
    if parsed.target.least is None:
        return None
    target = within(parsed.target.least, tr_context("number to reach", "target"), least=1)
    return StepDice(own, target, may_be_a_sum=written_as_a_sum and len(own) > 1 and target > max(own))
