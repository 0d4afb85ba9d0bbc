"""Step dice in free notation: `d8 d6 d6`, `d8+2d6 vs 4`, `d8 d6 vs d10 d6`."""

import re
from dataclasses import dataclass

from rules import limits
from rules.chronica import pool
from rules.chronica.ladder import LADDER, STANDARD_TARGET
from rules.chronica.pool import OUTCOMES, Entry, Roll
from rules.dice import Dice
from rules.events import Event, Tone
from rules.refusal import Refusal
from rules.sums import number

_DICE = re.compile(rf"(\d*)d({'|'.join(map(str, LADDER))})")
_TARGET = re.compile(r"(?:vs\.?|tn|>=) ?(\d+)(?![\dd])")


class FreeRoll(Event):
    roll: Roll
    target: int
    opposed: Roll | None

    @property
    def tone(self) -> Tone:
        return "good" if self.roll.primary >= self.target else "bad"

    def lines(self) -> list[str]:
        against = f" ({', '.join(f'd{d.die}: {d.face}' for d in self.opposed.dice)})" if self.opposed else ""
        outcome = OUTCOMES[pool.successes(self.roll.faces, self.target)]
        return [outcome, f"Needed {self.target}{against}", "", *self.roll.working(self.target)]


@dataclass(frozen=True, slots=True)
class StepDice:
    own: tuple[int, ...]
    against: int | tuple[int, ...]

    @property
    def dice(self) -> int:
        return len(self.own) + (0 if isinstance(self.against, int) else len(self.against))

    def throw(self, dice: Dice) -> FreeRoll:
        def thrown(sides: tuple[int, ...]) -> Roll:
            return pool.throw(pool.Pool(tuple(Entry("", die) for die in sides)), dice)

        roll = thrown(self.own)
        if isinstance(self.against, int):
            return FreeRoll(roll=roll, target=self.against, opposed=None)
        opposed = thrown(self.against)
        return FreeRoll(roll=roll, target=opposed.primary, opposed=opposed)


def _dice(text: str) -> tuple[int, ...] | None:
    sides: list[int] = []
    for word in re.sub(r"[+,]", " ", text).split():
        if not (found := _DICE.fullmatch(word)):
            return None
        sides += [int(found[2])] * number(found[1] or "1", "number of dice", least=1, most=limits.DICE)
    return tuple(sides)


def read(text: str) -> StepDice | None:
    """Nothing but step dice is a pool. A modifier, another die or the word `sum` makes it someone else's."""
    targets = _TARGET.findall(text)
    own, *others = (_dice(side) for side in re.split(r"vs\.?", _TARGET.sub(" ", text)))
    if own is None or None in others:
        return None
    if len(targets) + len(others) > 1:
        raise Refusal("That has more than one target. Give one vs.")
    if not own or () in others:
        raise Refusal("Dice are missing there. Put yours before vs and the target after it: d8 d6 vs d10.")
    opposed = others[0] if others else None
    return StepDice(own, opposed or (number(targets[0], "target", least=1) if targets else STANDARD_TARGET))
