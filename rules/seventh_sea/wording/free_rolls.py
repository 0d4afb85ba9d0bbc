"""Roll & Keep that was thrown with /r."""

from rules.dice.rolling import ThrownDie
from rules.dice.sums import Result
from rules.dice.wording import VERDICTS, Description
from rules.language.translate import tr
from rules.seventh_sea.content.roll_and_keep import Chain, was_rerolled, worth
from rules.seventh_sea.rolling.notation import FreeRoll
from rules.seventh_sea.wording.dice import throw_lines


def _thrown(chain: Chain, *, dropped: bool = False) -> ThrownDie:
    rerolled, faces = (chain[:1], chain[1:]) if was_rerolled(chain) else ((), chain)
    return ThrownDie(10, faces, worth(chain), rerolled, len(faces) > 1, dropped)


def describe(result: Result) -> Description | None:
    if not isinstance(result, FreeRoll):
        return None
    own, *opposed = result.throws
    reading = tr("Read as Roll & Keep {formula}", formula=result.formula)
    outcome, verdict, lines = (
        tr("Total {total}", total=own.total),
        VERDICTS[result.success],
        [reading, *throw_lines(own)],
    )
    for other in opposed:
        outcome = tr("Total {total} against {total2}", total=own.total, total2=other.total)
        lines += ["Against:", *throw_lines(other)]
        if own.total == other.total and not result.formula.raises:
            verdict = tr(": a tie")
    dice = [*(_thrown(chain) for chain in own.kept), *(_thrown(chain, dropped=True) for chain in own.dropped)]
    return Description(outcome + verdict, reading, lines, dice)
