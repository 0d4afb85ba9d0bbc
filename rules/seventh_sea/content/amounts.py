"""The amounts in effects: a number, or a sum such as `2*Wind + Insight Rank/2 + 1k1`. They are parsed, never run."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, Field

from rules.language.formats import joined
from rules.language.translate import tr, tr_name

_TERM = re.compile(r"([+-]) ?(?:(\d{1,4})\*)?(\d{1,2}k\d{1,2}|\d{1,4}|[^\W\d][\w :']*?)(?:/([1-9]\d?))? ?")
MOST = 10_000
DICE = re.compile(r"\d+k\d+")


class Term(NamedTuple):
    times: int
    name: str
    divisor: int


@lru_cache(maxsize=1_024)
def terms(formula: str) -> tuple[Term, ...]:
    found = []
    for piece in re.split(r"(?=[+-])", formula if formula.startswith(("+", "-")) else f"+{formula}")[1:]:
        term = _TERM.fullmatch(piece)
        if term is None:
            examples = joined([f"2*{tr_name('Wind')}", f"{tr_name('Insight Rank')}/2"], "or")
            raise ValueError(
                tr("“{typed}” is not a number, or a name such as {examples}", typed=piece, examples=examples)
            )
        found.append(Term(int(term[1] + (term[2] or "1")), term[3], int(term[4] or 1)))
    return tuple(found)


def _parses(formula: str) -> str:
    terms(formula)
    return formula


Amount = Annotated[int, Field(ge=-MOST, le=MOST)] | Annotated[str, Field(max_length=80), AfterValidator(_parses)]


def value(amount: Amount, look_up: Callable[[str], int]) -> int:
    """Division rounds down, as everything does that the book leaves unsaid."""
    if isinstance(amount, int):
        return amount
    return sum(times * ((int(name) if name.isdigit() else look_up(name)) // by) for times, name, by in terms(amount))
