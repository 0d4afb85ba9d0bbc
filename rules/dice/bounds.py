"""How low and how high an expression can come out, found without rolling it."""

from typing import NamedTuple

from rules.core.errors import Refusal
from rules.dice.expressions import LONGEST_CHAIN, OPERATE, Addition, Expression, KeepPool, Product, Term
from rules.language.translate import tr

LARGEST_TOTAL = 10**15


class Bounds(NamedTuple):
    """No outcome lies outside them. Not every number between them need be an outcome."""

    low: int
    high: int

    @property
    def size(self) -> int:
        return self.high - self.low + 1


def of_die(term: Term, chain: int) -> Bounds:
    """What one kept die adds, if it shows at most `chain` faces."""
    if term.success:
        return Bounds(-1 if term.failure else 0, 1)
    faces = chain if term.explosion and not term.grows else 1
    return Bounds(term.clamp(term.faces[0]), term.clamp(term.faces[-1] * faces))


def _of_term(term: Term, chain: int) -> Bounds:
    counts = [len(term.kept(dice)) for dice in (term.count, term.count * chain if term.grows else term.count)]
    totals = [dice * value for dice in counts for value in of_die(term, chain)]
    return Bounds(min(totals), max(totals))


def combined(left: Bounds, step: str, right: Bounds) -> Bounds:
    if step in "/%" and right.low <= 0 <= right.high:
        raise Refusal(tr("That could divide by 0. Divide by something that is never 0."), "divides-by-zero")
    if step == "%":
        return Bounds(min(0, right.low + 1), max(0, right.high - 1))
    # An even power is least where its base is nearest to 0.
    bases = (*left, max(left.low, min(0, left.high)))
    corners = [OPERATE[step](base, other) for base in bases for other in right]
    return Bounds(min(corners), max(corners))


def of(expression: Expression, chain: int = LONGEST_CHAIN) -> Bounds:
    """Refuses an expression that could divide by 0 or grow too large, or that only a game can work out."""
    match expression:
        case int():
            return Bounds(expression, expression)
        case Term():
            return _of_term(expression, chain)
        case KeepPool():
            raise Refusal(
                tr(
                    "Roll & Keep takes only other pools and numbers, with + or -, and a TN to reach. Try {example}.",
                    example="7k3+2 tn 25",
                ),
                "pool-in-sum",
            )
        case Addition():
            ends = [sorted(sign * end for end in of(value, chain)) for sign, value in expression.addends]
            return Bounds(sum(low for low, _ in ends), sum(high for _, high in ends))
        case Product():
            bounds = of(expression.first, chain)
            for step, value in expression.steps:
                bounds = combined(bounds, step, of(value, chain))
                if max(map(abs, bounds)) > LARGEST_TOTAL:
                    raise Refusal(
                        tr("That could pass {limit:,}. Use smaller numbers.", limit=LARGEST_TOTAL),
                        "total-too-large",
                    )
            return bounds
