"""What each spelling of a modifier means. Where the common dice bots disagree, the choice is made here."""

import re
from collections.abc import Sequence
from dataclasses import replace

from lark import Token

from rules.core import limits
from rules.core.errors import Refusal
from rules.dice.expressions import Comparison, Cut, Explosion, Reroll, Term
from rules.dice.sums import LARGEST_NUMBER, number
from rules.language.translate import tr

MOST_SIDES = 1_000

_DICE = re.compile(r"([0-9]*).(.+)")
_MODIFIER = re.compile(r"([^<>=\d]*)([<>=]*)(-?\d*)")


def _parts(token: Token) -> tuple[str, str, int | None]:
    """The letters, the sign of comparison and the number."""
    found = _MODIFIER.fullmatch(token.lower())
    assert found, "the grammar allows no other shape"
    return found[1], found[2], number(found[3], tr("number in a modifier"), least=-LARGEST_NUMBER) if found[3] else None


def comparison(token: Token, unsigned: str, default: int = 0) -> Comparison:
    """`unsigned` is how a number with no sign of its own compares."""
    _, sign, value = _parts(token)
    return Comparison(sign or unsigned, default if value is None else value)


def _reroll(token: Token) -> Reroll:
    """`r2` is Dice Maiden's: 2 or less, once. `r` and `r<3` are rpg-dice-roller's: as often as it takes."""
    letters, sign, value = _parts(token)
    unsigned = ">=" if letters.endswith("g") else "=" if letters in ("ro", "rr") or value in (None, 1) else "<="
    once = letters in ("ro", "rg") or (letters == "r" and not sign and value is not None)
    return Reroll(comparison(token, unsigned, 1), once)


def _explosion(token: Token, term: Term) -> Explosion:
    letters, sign, value = _parts(token)
    tens_kept = term.sides == 10 and [cut[:2] for cut in term.cuts] == [(True, True)]
    unclear = letters == "ra" or (letters == "x" and not sign and value is not None)
    if unclear and not (tens_kept and value in (None, 8, 9, 10)):
        raise Refusal(tr("“{modifier}” is unclear. Multiply with *, or explode with !.", modifier=token), "ambiguous")
    # Kept d10s that explode are Roll & Keep however they are spelt, and there a ten adds to its own die.
    new_die = (letters.endswith("e") and not tens_kept) or (letters in ("!", "x") and term.success is not None)
    return Explosion(comparison(token, ">=", term.sides), new_die, letters.endswith("p"))


def _cut(token: Token) -> Cut:
    letters, _, many = _parts(token)
    keep = token.type == "KEEP"
    return Cut(keep, "l" not in letters if keep else "h" in letters, 1 if many is None else many)


def dice(token: Token) -> Term:
    found = _DICE.fullmatch(token.lower())
    assert found, "the grammar allows no other shape"
    count, sides = number(found[1] or "1", tr("number of dice"), least=1, most=limits.DICE), found[2]
    if sides.startswith("f"):
        return Term(count, 3, fudge=True)
    return Term(count, 100 if sides == "%" else number(sides, tr("number of sides"), least=2, most=MOST_SIDES))


def modified(term: Term, tokens: Sequence[Token]) -> Term:
    """The order in which modifiers are typed does not matter."""
    given = {token.type: token for token in tokens}
    if len(given) < len(tokens):
        cuts = {_cut(token)[:2] for token in tokens if token.type in ("KEEP", "DROP")}
        if len(given.keys() - {"KEEP", "DROP"}) + len(cuts) < len(tokens):
            raise Refusal(tr("Those dice have the same kind of modifier twice. Give each kind once."), "said-twice")
    success, failure, reroll = given.get("SUCCESS"), given.get("FAILURE"), given.get("REROLL")
    term = replace(
        term,
        cuts=tuple(_cut(token) for token in tokens if token.type in ("KEEP", "DROP")),
        reroll=_reroll(reroll) if reroll else None,
        least=_parts(given["LEAST"])[2] if "LEAST" in given else None,
        most=_parts(given["MOST"])[2] if "MOST" in given else None,
        success=comparison(success, "<=" if "l" in success.lower() else ">=") if success else None,
        failure=comparison(failure, "<=") if failure else None,
    )
    return replace(term, explosion=_explosion(given["EXPLOSION"], term)) if "EXPLOSION" in given else term
