"""The words for a throw of Roll & Keep dice."""

from rules.language.translate import tr
from rules.seventh_sea.content.roll_and_keep import Chain, Throw, was_rerolled, worth


def _die(chain: Chain) -> str:
    if len(chain) == 1:
        return str(chain[0])
    if was_rerolled(chain):
        return f"{worth(chain)} (1→{'+'.join(map(str, chain[1:]))})"
    return f"{worth(chain)} ({'+'.join(map(str, chain))})"


def throw_lines(throw: Throw) -> list[str]:
    """The dice kept, with whatever was added to them, and then the dice dropped."""
    lines = []
    if throw.kept:
        terms = list(map(_die, throw.kept))
        if throw.flat:
            terms.append(tr("then {bonus:+}", bonus=throw.flat))
        kept = ", ".join([*terms, *(f"{amount:+} {why}" for why, amount in throw.extras)])
        lines.append(tr("Kept {dice} (real dice, typed in)", dice=kept) if throw.real else tr("Kept {dice}", dice=kept))
    if throw.dropped:
        lines.append(tr("Dropped {dice}", dice=", ".join(map(_die, throw.dropped))))
    return lines
