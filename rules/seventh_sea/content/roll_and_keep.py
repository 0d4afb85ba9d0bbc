"""Roll & Keep: pools, the Ten Dice Rule and exploding dice."""

import re
from collections.abc import Iterable
from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.core import limits
from rules.core.errors import Refusal
from rules.core.faces import Dice
from rules.core.model import Model
from rules.language.translate import tr

RAISE = 5
MOST_DICE = 10
LONGEST_CHAIN = 100
"""Fair dice never get here. It bounds the work if the dice are not fair."""
NEVER = 11
"""The face on which dice explode when they do not."""

Chain = tuple[int, ...]
"""One die's faces. A 1 never explodes, so a 1 followed by more faces was rerolled for an Emphasis."""

_POOL = re.compile(r"(?:([+-]?)(\d{1,2})k(\d{1,2}))?(?:(?:^|(?=[+-]))([+-]?\d{1,3}))?")
_LARGEST = 10_000
_Count = Annotated[int, Field(ge=-_LARGEST, le=_LARGEST)]


class Pool(Model):
    rolled: _Count = 0
    kept: _Count = 0
    flat: _Count = 0

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        found = _POOL.fullmatch(value.lower().replace(" ", ""))
        if found is None:
            raise ValueError(tr("dice are written as 3k2, -1k0 or 2k1+5"))
        sign = -1 if found[1] == "-" else 1
        return {"rolled": sign * int(found[2] or 0), "kept": sign * int(found[3] or 0), "flat": int(found[4] or 0)}

    @classmethod
    def read(cls, typed: str) -> Self:
        try:
            return cls.model_validate(typed)
        except ValueError:
            raise Refusal(
                tr("“{typed}” is not dice. Type something like 3k2, -1k0 or +5.", typed=typed[: limits.NAME]),
                "not-dice",
            ) from None

    def __str__(self) -> str:
        if not (self.rolled or self.kept):
            return str(self.flat)
        return f"{self.rolled}k{self.kept}" + (f"{self.flat:+}" if self.flat else "")


def ten_dice(pool: Pool, *, odd_die_pays: bool = False) -> Pool:
    """The dice really thrown. Past ten, two rolled dice make a kept one, and past 10k10 each die is worth 2."""
    rolled, kept, flat = max(1, pool.rolled), max(1, pool.kept), pool.flat
    if rolled >= MOST_DICE:
        pairs = min((rolled - MOST_DICE) // 2, max(0, MOST_DICE - kept))
        rolled, kept = rolled - 2 * pairs, kept + pairs
        if kept >= MOST_DICE or odd_die_pays:
            flat += 2 * (rolled - MOST_DICE + max(0, kept - MOST_DICE))
        rolled = MOST_DICE
    # A GM's own effects can add up to anything.
    return Pool(rolled=rolled, kept=min(kept, rolled), flat=max(-_LARGEST, min(_LARGEST, flat)))


def was_rerolled(chain: Chain) -> bool:
    return chain[0] == 1 and len(chain) > 1


def worth(chain: Chain) -> int:
    return sum(chain) - was_rerolled(chain)


class Throw(Model):
    kept: tuple[Chain, ...] = ()
    dropped: tuple[Chain, ...] = ()
    flat: int = 0
    real: bool = False
    extras: tuple[tuple[str, int], ...] = ()
    """What was added apart from the pool, such as a Blessing Die, and how much."""
    auspices: tuple[str, ...] = ()
    """The names of the druids whose Auspices are among those."""

    @property
    def total(self) -> int:
        return sum(map(worth, self.kept)) + self.flat + sum(amount for _, amount in self.extras)


def throw(dice: Dice, pool: Pool, *, explode_on: int = 10, emphasis: bool = False, lowest: bool = False) -> Throw:
    """Throw the whole pool, then follow each die in turn. An explosion adds to its own die."""
    chains = [[dice.roll(10)] for _ in range(pool.rolled)]
    for chain in chains:
        if emphasis and chain[0] == 1:
            chain.append(dice.roll(10))
        while chain[-1] >= explode_on and len(chain) < LONGEST_CHAIN:
            chain.append(dice.roll(10))
    return keep(map(tuple, chains), pool, lowest=lowest)


def keep(chains: Iterable[Chain], pool: Pool, *, lowest: bool) -> Throw:
    ordered = tuple(sorted(chains, key=worth, reverse=not lowest))
    return Throw(kept=ordered[: pool.kept], dropped=ordered[pool.kept :], flat=pool.flat)


def lead(raises: int) -> int:
    """A contest is won by leading, and by at least 5 for each Raise called."""
    return max(1, RAISE * raises)


def wins(total: int, raises: int, other: int) -> bool:
    return total - other >= lead(raises)
