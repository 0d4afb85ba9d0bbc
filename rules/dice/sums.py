"""Plain dice that are added up or counted, as most dice bots have them."""

from dataclasses import dataclass, replace
from itertools import count
from typing import Protocol

from rules.core import limits
from rules.core.errors import Refusal
from rules.core.events import Tone
from rules.core.faces import Dice
from rules.dice import bounds, counting, odds, rolling
from rules.dice.expressions import Addend, Addition, Comparison, Cut, Expression, ParsedRoll, Product, Term, Word, terms
from rules.dice.odds import Gamble, Odds, Question
from rules.dice.rolling import ThrownTerm
from rules.language.formats import joined
from rules.language.translate import Message, tr

LARGEST_NUMBER = 1_000_000
MOST_FACES_EXPECTED = 10
"""A die that would show more faces than this on average might well be stopped by the longest chain."""

EXAMPLES = ("d8 d6 vs 4", "7k3 tn 25", "2d6+3")
_AT_LEAST = Message("{total} or more")


class Result(Protocol):
    """A formula after it was thrown."""

    @property
    def tone(self) -> Tone: ...


class Formula(Question, Gamble, Protocol):
    """Free notation that has been understood. As text, it is how it was read."""

    @property
    def dice(self) -> int:
        """How many dice it starts by throwing."""

    @property
    def may_be_a_sum(self) -> bool:
        """A game has read it, but a stranger to that game would type the same for a sum."""

    def throw(self, dice: Dice) -> Result: ...


def examples() -> str:
    return joined(EXAMPLES, "or")


def within(value: int, what: str, *, least: int = 0, most: int = LARGEST_NUMBER) -> int:
    return limits.amount(value, what, least=least, most=most)


def number(digits: str, what: str, *, least: int = 0, most: int = LARGEST_NUMBER) -> int:
    if len(digits) > len(str(LARGEST_NUMBER)) + 2:
        raise Refusal(
            tr("The {what} is far past the limit of {limit:,}. Give a smaller number.", what=what, limit=most),
            "out-of-range",
        )
    return within(int(digits), what, least=least, most=most)


@dataclass(frozen=True, slots=True)
class Sum:
    expression: Expression
    target: Comparison | None = None

    @property
    def dice(self) -> int:
        return sum(term.count for term in terms(self.expression))

    @property
    def may_be_a_sum(self) -> bool:
        return False

    def __str__(self) -> str:
        if self.target is None:
            return str(self.expression)
        return f"{self.expression} {'vs' if self.target.sign == '>=' else self.target.sign} {self.target.number}"

    def throw(self, dice: Dice) -> "SumRoll":
        return SumRoll(self, *rolling.roll(self.expression, dice))

    def chance(self) -> float | None:
        if self.target is None:
            return None
        return counting.chance(self.expression, counting.totals(self.expression), self.target)

    def odds(self) -> Odds:
        totals = counting.totals(self.expression)
        low, high = totals.quantile_low(2), totals.quantile_high(98)
        steps = (step * 10**power for power in count() for step in (1, 2, 3, 5))
        step = next(step for step in steps if high - low < step * (odds.RUNGS + 1))
        bars = odds.ladder(
            lambda total: counting.chance(self.expression, totals, Comparison(">=", total)),
            range(low + -low % step, high + 1, step),
            self.target.least if self.target else None,
            _AT_LEAST,
        )
        average = tr("Average {average:.1f}", average=float(totals.mean()))
        lines = (tr("Read as the sum {formula}", formula=self), "", *odds.spelt_out(bars))
        if self.target is None:
            return Odds(average, lines, tr("Chance of each total"), bars)
        chance = odds.of_success(counting.chance(self.expression, totals, self.target))
        return Odds(chance, (lines[0], average, *lines[1:]), tr("Chance of each total"), bars)


@dataclass(frozen=True, slots=True)
class SumRoll:
    sum: Sum
    total: int
    terms: tuple[ThrownTerm, ...]

    @property
    def success(self) -> bool | None:
        return None if self.sum.target is None else self.sum.target.holds(self.total)

    @property
    def tone(self) -> Tone:
        return "plain" if self.success is None else "good" if self.success else "bad"


def _must_be_rollable(term: Term) -> None:
    for cut in term.cuts:
        if cut.keep:
            within(cut.many, tr("number of dice to keep"), least=1, most=term.count)
        else:
            within(cut.many, tr("number of dice to drop"), most=term.count - 1)
    if not term.kept(term.count):
        raise Refusal(tr("That drops every die. Keep at least one."), "drops-every-die")
    if term.fudge and (term.reroll or term.explosion):
        raise Refusal(
            tr("Fate dice neither explode nor are rerolled. Try {example}.", example="4dF+2"), "fate-dice-stand"
        )
    if term.failure and not term.success:
        raise Refusal(
            tr("Failures are taken from successes, and none are counted. Try {example}.", example="5d10>=8f1"),
            "no-successes",
        )
    for change in (term.reroll, term.explosion):
        if change and not any(map(change.on.holds, term.faces)):
            raise Refusal(
                tr(
                    "No face of a d{sides} is {comparison}. Name one that it has.",
                    sides=term.sides,
                    comparison=change.on,
                ),
                "no-such-face",
            )
    if round(counting.faces_expected(term), 6) > MOST_FACES_EXPECTED:
        raise Refusal(tr("Those dice would be thrown again for ever, or nearly. Name fewer faces."), "never-stops")


def _replaced(expression: Expression, old: Term, new: Term) -> Expression:
    match expression:
        case Addition():
            return Addition(tuple(Addend(sign, _replaced(value, old, new)) for sign, value in expression.addends))
        case Product():
            steps = tuple((step, _replaced(value, old, new)) for step, value in expression.steps)
            return Product(_replaced(expression.first, old, new), steps)
    return new if expression is old else expression


def _with_advantage(expression: Expression, *, highest: bool) -> Expression:
    """Advantage is the d20's, or else the first die's."""
    term = min(terms(expression), key=lambda term: term.sides != 20)
    if term.count > 1 or term.cuts:
        raise Refusal(
            tr(
                "Advantage and disadvantage are for one die, as in {example}. For more, use {several}.",
                example="d20+5 adv",
                several="4d6kh3",
            ),
            "advantage-needs-one-die",
        )
    return _replaced(expression, term, replace(term, count=2, cuts=(Cut(True, highest, 1),)))


def read(parsed: ParsedRoll) -> Sum:
    """Whatever no game has claimed."""
    own = parsed.own
    expression: Expression = Addition(own.addends)
    bounds.of(expression)
    if parsed.opposed:
        raise Refusal(
            tr(
                "Only step dice or Roll & Keep can follow vs. Give a sum a number to reach: {example}.",
                example="2d6+3 vs 8",
            ),
            "opposed-sum",
        )
    if not terms(expression):
        raise Refusal(tr("There are no dice in that. Try {examples}.", examples=examples()), "no-dice")
    if own.words & {Word.EMPHASIS, Word.UNSKILLED, Word.MASTERY} or own.explode_on or parsed.raises is not None:
        raise Refusal(
            tr(
                "Raises, {emphasis}, {mastery}, {unskilled} and x9 are for Roll & Keep, as in {example}. To "
                "multiply, use *.",
                emphasis="emphasis",
                mastery="mastery",
                unskilled="unskilled",
                example="7k3 emphasis",
            ),
            "not-roll-and-keep",
        )
    if not (own.joined or Word.SUM in own.words):
        # Most likely a pool with a slip in it, and a pool is never added up.
        raise Refusal(
            tr(
                "A pool holds only d4, d6, d8, d10, d12 and d20, with no modifier. To add dice up, join them "
                "with + or start with {keyword}.",
                keyword="sum",
            ),
            "not-a-pool",
        )
    if own.words & {Word.ADVANTAGE, Word.DISADVANTAGE}:
        expression = _with_advantage(expression, highest=Word.ADVANTAGE in own.words)
    result = Sum(expression, parsed.target)
    within(result.dice, tr("number of dice"), least=1, most=limits.DICE)
    for term in terms(expression):
        _must_be_rollable(term)
    return result
