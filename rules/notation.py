"""Free notation: each game reads its own, and what none of them claims is a plain sum."""

from collections.abc import Callable, Iterable

from anyascii import anyascii

from rules import limits, sums
from rules.refusal import Refusal
from rules.sums import Formula

MOST_ROLLS = 10

Reader = Callable[[str], Formula | None]
"""Takes lower-case ASCII. Returns None for notation that is not its own, and refuses its own when that is wrong."""


def read(typed: str, readers: Iterable[Reader]) -> list[Formula]:
    """One roll, or several separated by `;`."""
    parts = [part.strip() for part in anyascii(limits.text(typed, "notation")).lower().split(";") if part.strip()]
    if len(parts) > MOST_ROLLS:
        raise Refusal(f"That is {len(parts)} rolls, and the limit is {MOST_ROLLS} at once. Send fewer.")
    readers = list(readers)
    formulas = [
        next((formula for reader in readers if (formula := reader(part))), None) or sums.read(part)
        for part in parts or [""]
    ]
    limits.amount(sum(formula.dice for formula in formulas), "number of dice", most=limits.DICE)
    return formulas
