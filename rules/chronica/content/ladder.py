"""The step dice."""

import re
from typing import Annotated

from pydantic import BeforeValidator

from rules.core import limits, names
from rules.core.errors import Refusal
from rules.core.model import Model, Name
from rules.language.translate import tr

LADDER = (4, 6, 8, 10, 12, 20)
STANDARD_TARGET = 4

_DIE = re.compile(r"(?:1?d)? ?(\d{1,2})", re.IGNORECASE)
_RANKED = re.compile(r"(.*?)[\s(]+d(\d+)\)?", re.IGNORECASE)


def _read(typed: object) -> int:
    found = _DIE.fullmatch(str(typed).strip())
    if not found or int(found[1]) not in LADDER:
        raise ValueError(tr("a rank is d4, d6, d8, d10, d12 or d20"))
    return int(found[1])


Die = Annotated[int, BeforeValidator(lambda value: value if type(value) is int and value in LADDER else _read(value))]


class Ranked(Model):
    name: Name
    die: Die

    @property
    def label(self) -> str:
        """Its name as it is shown."""
        return self.name

    @property
    def english(self) -> str:
        """Its name and rank, the same in every language."""
        return f"{self.name} d{self.die}"

    def __str__(self) -> str:
        return f"{self.label} d{self.die}"


def read_die(typed: str, what: str = "", *, least: int = 4, most: int = 20) -> int:
    """A rank typed as `d8` or `8`."""
    allowed = [die for die in LADDER if least <= die <= most]
    found = _DIE.fullmatch(typed.strip())
    if not found or int(found[1]) not in allowed:
        ranks = names.listing([f"d{die}" for die in allowed], "or")
        raise Refusal(
            # Translators: {what} is the subject, with its article, such as "A die" or "A tool".
            tr(
                "{what} cannot be “{typed}”. Choose {ranks}.",
                what=what or tr("A die"),
                typed=typed[: limits.NAME],
                ranks=ranks,
            ),
            "bad-rank",
        )
    return int(found[1])


def read_rank(typed: str, what: str, *, least: int, most: int) -> int:
    """Like `read_die`, for the rank of something that `what` calls by a bare noun."""
    # Translators: the subject of "{what} cannot be ...". This {what} is a bare noun, which you may put in brackets.
    return read_die(typed, tr("That {what}'s rank", what=what), least=least, most=most)


def read_ranked(typed: str, what: str = "", *, least: int = 4, most: int = 20) -> tuple[str, int | None]:
    """A name that may end in its rank, as in `Sleet d6`."""
    what = what or tr("name")
    found = _RANKED.fullmatch(limits.text(typed, what))
    if not found:
        return limits.name(typed, what), None
    return limits.name(found[1], what), read_rank(f"d{found[2]}", what, least=least, most=most)


def step_up(die: int, steps: int = 1, *, most: int = 20) -> int:
    return min(LADDER[min(LADDER.index(die) + steps, len(LADDER) - 1)], most)


def step_down(die: int, steps: int = 1) -> int | None:
    """None once it falls below a d4."""
    at = LADDER.index(die) - steps
    return LADDER[at] if at >= 0 else None


def merge(one: int, other: int) -> int:
    """Two purses or supplies make one: a step up if they are equal, or else the higher."""
    return step_up(one) if one == other else max(one, other)
