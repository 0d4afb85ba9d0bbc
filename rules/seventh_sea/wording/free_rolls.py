"""Roll & Keep that was thrown with /r."""

from rules.dice.rolling import ThrownDie
from rules.dice.sums import Result
from rules.dice.wording import Description, verdict
from rules.language.translate import tr
from rules.seventh_sea.content.roll_and_keep import Chain, was_rerolled, worth
from rules.seventh_sea.rolling.notation import FreeRoll
from rules.seventh_sea.wording.dice import throw_lines


def _thrown(chain: Chain, *, dropped: bool = False) -> ThrownDie:
    rerolled, faces = (chain[:1], chain[1:]) if was_rerolled(chain) else ((), chain)
    return ThrownDie(10, faces, worth(chain), rerolled, len(faces) > 1, dropped)


def _verdict(result: FreeRoll) -> str:
    own, *opposed = result.throws
    if not result.formula.raises and any(other.total == own.total for other in opposed):
        return ": " + tr("a tie")
    return verdict(result.success)


def describe(result: Result) -> Description | None:
    if not isinstance(result, FreeRoll):
        return None
    own, *opposed = result.throws
    reading = tr("Read as Roll & Keep {formula}", formula=result.formula)
    total = tr("Total {total}", total=own.total)
    lines = [reading, *throw_lines(own)]
    for other in opposed:
        total = tr("Total {total} against {other}", total=own.total, other=other.total)
        lines += [tr("Against:"), *throw_lines(other)]
    dice = [*(_thrown(chain) for chain in own.kept), *(_thrown(chain, dropped=True) for chain in own.dropped)]
    return Description(total + _verdict(result), reading, lines, dice)
