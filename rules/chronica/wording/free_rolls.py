"""A pool that was thrown with /r."""

from rules.chronica.rolling import pool
from rules.chronica.rolling.notation import FreeRoll
from rules.dice.rolling import ThrownDie
from rules.dice.sums import Result
from rules.dice.wording import Description
from rules.language.translate import tr


def _faces(roll: pool.Roll) -> str:
    return " · ".join(tr("{face} on a d{die}", face=thrown.face, die=thrown.die) for thrown in roll.dice)


def describe(result: Result) -> Description | None:
    if not isinstance(result, FreeRoll):
        return None
    lines = [tr("Needed {target}", target=result.target), _faces(result.roll)]
    if result.opposed:
        lines.append(tr("Against {faces}", faces=_faces(result.opposed)))
    dice = [ThrownDie(die.die, (die.face,), die.face, dropped=die.face < result.target) for die in result.roll.dice]
    outcome = pool.OUTCOMES[pool.successes(result.roll.faces, result.target)]()
    return Description(outcome, tr("Read as the Chronica pool {dice}", dice=result.formula), lines, dice)
