"""A Roll & Keep pool that a player threw by hand."""

from textwrap import shorten

from rules.core.errors import Refusal
from rules.dice import real_dice
from rules.language.formats import upper_first
from rules.language.translate import tr
from rules.seventh_sea.content.roll_and_keep import NEVER, Chain, Pool, Throw, keep


def asking(title: str, pool: Pool, *, explode_on: int, emphasis: bool) -> str:
    exploding = {NEVER: tr("Nothing explodes."), 10: tr("Tens explode: type 14 or 10+4.")}
    return " ".join(
        [
            # Discord shows 100 characters here, and the end says what explodes.
            tr(
                "{roll}: throw {dice}d10.",
                roll=shorten(upper_first(title), 26, placeholder="…"),
                dice=pool.rolled,
            ),
            *([tr("Reroll 1s once.")] if emphasis else []),
            exploding.get(explode_on, tr("{face} and up explodes: type each total.", face=explode_on)),
        ]
    )


def _chain(total: int, explode_on: int) -> Chain | None:
    """Faces that come to a die's total, the highest first, or None if no throw does."""
    chains: dict[int, Chain] = {face: (face,) for face in range(1, min(explode_on, 11))}
    for reached in range(explode_on, total + 1):
        for face in range(explode_on, 11):
            if reached - face in chains:
                chains[reached] = (face, *chains[reached - face])
    return chains.get(total)


def read(typed: str, pool: Pool, *, explode_on: int, lowest: bool) -> Throw:
    chains = []
    for total in real_dice.numbers(typed, pool.rolled):
        # Many ten-sided dice show their ten as 0.
        if (chain := _chain(total or 10, explode_on)) is None:
            cause = tr("No die stops at {total} on this roll.", total=total or 10)
            advice = tr("Throw it again and add.") if explode_on <= 10 else ""
            raise Refusal(f"{cause} {advice}".strip(), "impossible-face")
        chains.append(chain)
    return keep(chains, pool, lowest=lowest).but(real=True)
