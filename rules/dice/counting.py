"""The exact distribution of an expression, and the limits on working it out."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import count

import icepool

from rules.core.errors import Refusal
from rules.dice import bounds, odds
from rules.dice.bounds import Bounds
from rules.dice.expressions import LONGEST_CHAIN, OPERATE, Addition, Comparison, Expression, Product, Term, terms
from rules.language.translate import Message, tr

MOST_FACES = 2_000
MOST_FACES_TO_SORT = 600
"""The limits on exact odds, in dice times sides. At either one they take about a second."""
MOST_PAIRS = 2_000_000
"""The limit on arithmetic, in pairs of outcomes to combine."""
MOST_TOTALS = 100_000
"""The limit on the different outcomes of any one step."""

_NEGLIGIBLE = 1e-7
_TOO_MANY_TO_SORT = (
    Message(
        "Dice times sides comes to {size:,}, and the limit on exact odds where some dice are dropped is {limit:,}."
    ),
    Message(
        "Dice times sides comes to {size:,}, with explosions, and the limit on exact odds where some dice are "
        "dropped is {limit:,}."
    ),
)
_TOO_MANY_TO_ADD = (
    Message("Dice times sides comes to {size:,}, and the limit on exact odds for a sum is {limit:,}."),
    Message("Dice times sides comes to {size:,}, with explosions, and the limit on exact odds for a sum is {limit:,}."),
)


def _rerolled(term: Term) -> "icepool.Die[int]":
    die = icepool.Die(term.faces)
    again = list(filter(term.reroll.on.holds, term.faces)) if term.reroll else []
    if term.reroll is None or len(again) == term.sides:
        return die
    return die.reroll(again, depth=1 if term.reroll.once else "inf")


@lru_cache(maxsize=128)
def _chance_to_explode(term: Term) -> float:
    if term.explosion is None:
        return 0.0
    exploding = set(filter(term.explosion.on.holds, term.faces))
    chance = len(exploding) / term.sides
    if not (term.grows and term.reroll):
        return chance
    again = set(filter(term.reroll.on.holds, term.faces))
    at_once, rerolled = len(exploding - again) / term.sides, len(again) / term.sides
    return at_once + rerolled * chance if term.reroll.once else at_once / (1 - rerolled)


def faces_expected(term: Term) -> float:
    """About how many faces one die shows on average. It is infinite for a die that never stops."""
    endless = term.reroll.on if term.reroll and not term.reroll.once else None
    standing = 1 - sum(map(endless.holds, term.faces)) / term.sides if endless else 1
    stopping = standing and standing * (1 - _chance_to_explode(term))
    return 1 / stopping if stopping > _NEGLIGIBLE else math.inf


def _depth(term: Term) -> int:
    """How many explosions of one die are followed."""
    chance = _chance_to_explode(term)
    return min(LONGEST_CHAIN, math.ceil(math.log(_NEGLIGIBLE, chance))) - 1 if chance else 0


def _most_new_dice(term: Term) -> int:
    """More new dice than this are too unlikely to follow."""
    chance, left = _chance_to_explode(term), 1.0
    for new in count():
        left -= math.comb(term.count + new - 1, new) * chance**new * (1 - chance) ** term.count
        if left < _NEGLIGIBLE:
            break
    return new


def _values(term: Term) -> "icepool.Die[int]":
    """One die, with whatever its explosions add to it."""
    first, explosion = _rerolled(term), term.explosion
    if explosion is None:
        return first.map(term.clamp)
    die, cost = icepool.d(term.sides), int(explosion.penetrates)
    further = die - cost
    for _ in range(_depth(term) - 1):
        further = die.map({face: further + face for face in term.faces if explosion.on.holds(face)}) - cost
    return first.map({face: further + face for face in term.faces if explosion.on.holds(face)}).map(term.clamp)


def _of_kept(term: Term, dice: "list[icepool.Die[int]]") -> "icepool.Die[int]":
    kept = term.kept(len(dice))
    pool = icepool.Pool(dice)[kept.start : kept.stop]
    return pool.sum(term.score) if term.success else pool.sum()


def _of_growing(term: Term, explodes: Comparison) -> "icepool.Die[int]":
    """Each first die ends in one die that does not explode, after any number that do."""
    die = _rerolled(term)
    exploding = [face for face in die if explodes.holds(face)]
    last = die.reroll(exploding, depth="inf").map(term.clamp)
    if not exploding:
        return _of_kept(term, [last] * term.count)
    earlier = die.filter(exploding, depth="inf").map(term.clamp)
    each = die.map(lambda face: int(explodes.holds(face))).explode([1], depth=_depth(term))
    if not term.cuts:
        return term.count @ (each @ earlier.map(term.score) + last.map(term.score))
    new = (term.count @ each).clip(None, _most_new_dice(term))
    return new.map(lambda more: _of_kept(term, [last] * term.count + [earlier] * more))


def _of_term(term: Term) -> "icepool.Die[int]":
    if term.explosion and term.grows:
        return _of_growing(term, term.explosion.on)
    die = _values(term)
    kept = term.kept(term.count)
    if len(kept) == term.count:
        return term.count @ die.map(term.score)
    if term.success or (kept.start and kept.stop < term.count):
        return _of_kept(term, [die] * term.count)
    return (die.highest if kept.start else die.lowest)(term.count, len(kept))


def totals(expression: Expression) -> "icepool.Die[int]":
    match expression:
        case Term():
            return _of_term(expression)
        case Addition():
            flat = sum(sign * value for sign, value in expression.addends if isinstance(value, int))
            others = (totals(value) * sign for sign, value in expression.addends if not isinstance(value, int))
            return sum(others, icepool.Die([flat]))
        case Product():
            result = totals(expression.first)
            for step, value in expression.steps:
                result = result.binary_operator(totals(value), OPERATE[step])
            return result
    assert isinstance(expression, int), "a sum holds no game's pool"
    return icepool.Die([expression])


def chance(expression: Expression, counted: "icepool.Die[int]", target: Comparison) -> float:
    """Explosions go on beyond where they are counted, so what they could reach is never called impossible."""
    near, far = bounds.of(expression, LONGEST_CHAIN // 2), bounds.of(expression)
    beyond = []
    if far.high > near.high:
        beyond += [max(target.number + above, counted.max_outcome() + 1) for above in (0, 1)]
    if far.low < near.low:
        beyond += [min(target.number - below, counted.min_outcome() - 1) for below in (0, 1)]
    exact, verdicts = counted.map(target.holds).probability(True), set(map(target.holds, beyond))
    return odds.as_float(exact, possible=True in verdicts, fallible=False in verdicts)


def _reach(term: Term) -> int:
    """The highest that one die can go, as far as it is followed."""
    return term.sides * (1 + _depth(term))


def _faces(term: Term) -> int:
    """The work of adding a term up."""
    kept, depth = len(term.kept(term.count)), _depth(term)
    if term.success and term.grows:
        # Long chains also lengthen the exact fractions.
        return max(kept * (1 + depth) * (1 + depth // 20), term.sides)
    if term.success:
        return max(kept, _reach(term))
    return kept * _reach(term)


def _faces_to_sort(term: Term) -> int:
    """The work of finding a term's kept dice. The one highest or lowest needs no sorting."""
    kept = term.kept(term.count)
    if term.grows and term.cuts:
        return (term.count + _most_new_dice(term)) * term.sides
    at_an_end = not kept.start or kept.stop == term.count
    if len(kept) == term.count or (len(kept) == 1 and at_an_end and not term.success):
        return 0
    # Sorting starts from the nearer end and stops at the last kept die, so the dice beyond it cost little.
    needed = min(kept.stop, term.count - kept.start)
    return min(term.count, needed + term.count // 25) * _reach(term)


def _outcomes(expression: Expression, steps: list[tuple[int, int]]) -> tuple[int, Bounds]:
    """At most how many outcomes there are, and where. Each operation adds its pairs and outcomes to `steps`."""
    parts: Sequence[tuple[str, Expression]]
    match expression:
        case Addition():
            outcomes, span = 1, Bounds(0, 0)
            parts = [("+", Product(value, (("*", sign),)) if sign < 0 else value) for sign, value in expression.addends]
        case Product():
            (outcomes, span), parts = _outcomes(expression.first, steps), expression.steps
        case _:
            span = bounds.of(expression, 1 + _depth(expression) if isinstance(expression, Term) else 1)
            return span.size, span
    for step, value in parts:
        others, other = _outcomes(value, steps)
        pairs = outcomes * others
        span = (
            Bounds(span.low + other.low, span.high + other.high) if step == "+" else bounds.combined(span, step, other)
        )
        outcomes = min(pairs, span.size)
        steps.append((pairs, outcomes))
    return outcomes, span


def must_be_countable(expressions: Sequence[Expression]) -> None:
    """Refuse, before any work is done, odds that would take more than a moment."""
    all_terms = [term for expression in expressions for term in terms(expression)]
    exploding = any(term.explosion for term in all_terms)
    for size, limit, plain, with_explosions in (
        (sum(map(_faces_to_sort, all_terms)), MOST_FACES_TO_SORT, *_TOO_MANY_TO_SORT),
        (sum(map(_faces, all_terms)), MOST_FACES, *_TOO_MANY_TO_ADD),
    ):
        if size > limit:
            cause = (with_explosions if exploding else plain)(size=size, limit=limit)
            raise Refusal(" ".join([cause, tr("Ask about fewer or smaller dice.")]), "too-large-to-count")
    steps: list[tuple[int, int]] = []
    for expression in expressions:
        _outcomes(expression, steps)
    if sum(pairs for pairs, _ in steps) > MOST_PAIRS or any(outcomes > MOST_TOTALS for _, outcomes in steps):
        raise Refusal(
            tr(
                "That arithmetic is past the limit on exact odds, which is {most_totals:,} totals from "
                "{most_pairs:,} pairs of outcomes. Ask about fewer or smaller dice.",
                most_totals=MOST_TOTALS,
                most_pairs=MOST_PAIRS,
            ),
            "too-large-to-count",
        )
