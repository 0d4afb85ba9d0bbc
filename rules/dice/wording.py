"""Free dice that were thrown, in words."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.dice.expressions import Comparison, Product, Term, terms, walk
from rules.dice.notation import TwoResults
from rules.dice.rolling import ThrownDie, ThrownTerm
from rules.dice.sums import Result, Sum, SumRoll
from rules.language.languages import Language, current
from rules.language.translate import Message, headed, tr, tr_plural

_FACES = {
    ">=": Message("{total} or more"),
    ">": Message("more than {total}"),
    "<=": Message("{total} or less"),
    "<": Message("less than {total}"),
    "<>": Message("anything but {total}"),
}
_MARKS = {1: Message("{face} hit"), -1: Message("{face} botch")}


class Description(NamedTuple):
    outcome: str
    reading: str
    """How the notation was understood."""
    lines: list[str]
    """What stands under the outcome. The first says what was rolled for, and the rest show the dice."""
    dice: Sequence[ThrownDie] = ()
    """The roller's own dice, for a card to picture."""


Describer = Callable[[Result], Description | None]
"""A game's words for its own rolls. It returns None for any other."""


def verdict(success: bool | None) -> str:
    """What follows a total in its headline. It is empty for a roll with no target."""
    return "" if success is None else ": " + (tr("Success") if success else tr("Failure"))


def _faces(comparison: Comparison) -> str:
    return str(comparison.number) if comparison.sign == "=" else _FACES[comparison.sign](total=comparison.number)


def _die(term: Term, die: ThrownDie) -> str:
    shown = f"{die.value}!" if die.exploded and term.grows else str(die.value)
    if die.rerolled or die.faces != (die.value,):
        shown += f" ({'→'.join([*map(str, die.rerolled), '+'.join(map(str, die.faces))])})"
    score = term.score(die.value) if term.success and not die.dropped else 0
    return _MARKS[score](face=shown) if score else shown


def _working(thrown: ThrownTerm) -> str:
    term, dice = thrown.term, thrown.dice
    if any(die.dropped for die in dice):
        dice = tuple(sorted(dice, key=lambda die: die.value, reverse=term.kept(len(dice)).start > 0))
    line = headed(term, ", ".join(_die(term, die) for die in dice if not die.dropped))
    if dropped := ", ".join(_die(term, die) for die in dice if die.dropped):
        line = tr("{dice} (dropped {dropped})", dice=line, dropped=dropped)
    # Translators: "less" is minus: these dice are subtracted.
    return tr("less {dice}", dice=line) if thrown.subtracted else line


def _choices(term: Term) -> list[str]:
    """What other dice bots might read in another way."""
    said = []
    if term.reroll:
        faces = _faces(term.reroll.on)
        # Translators: {faces} is a number, or a phrase such as "8 or more".
        once = tr("Rerolled once on {faces}.", faces=faces)
        said.append(once if term.reroll.once else tr("Rerolled for as long as it shows {faces}.", faces=faces))
    if term.explosion and (term.cuts or term.success or term.explosion.on != (">=", term.sides)):
        faces = _faces(term.explosion.on)
        said.append(
            tr("A face of {faces} brings a new die.", faces=faces)
            if term.grows
            else tr("A face of {faces} explodes, adding to its own die.", faces=faces)
        )
    if term.success:
        said.append(tr("Each die of {faces} is a success.", faces=_faces(term.success)))
    if term.failure:
        said.append(tr("Each die of {faces} takes one away.", faces=_faces(term.failure)))
    return said


@lru_cache(maxsize=256)
def _reading(formula: Sum, language: Language) -> tuple[bool, str, str]:
    """Whether the sum only counts successes, how it was read, and the choices made in reading it.

    The current language is passed in for the cache's sake.
    """
    counts = all(term.success for term in terms(formula.expression))
    choices = [sentence for term in terms(formula.expression) for sentence in _choices(term)]
    products = (part for part in walk(formula.expression) if isinstance(part, Product))
    if any(step == "/" for product in products for step, _ in product.steps):
        choices.append(tr("Division rounds down."))
    reading = (
        tr("Read as the count {formula}", formula=formula)
        if counts
        else tr("Read as the sum {formula}", formula=formula)
    )
    return counts, reading, " ".join(dict.fromkeys(choices))


def _describe_sum(roll: SumRoll) -> Description:
    counts, reading, choices = _reading(roll.sum, current())
    outcome = (
        tr_plural("{count} success", "{count} successes", roll.total)
        if counts
        else tr("Total {total}", total=roll.total)
    )
    lines = [reading, *map(_working, roll.terms)]
    dice = [die for thrown in roll.terms for die in thrown.dice]
    return Description(outcome + verdict(roll.success), reading, [*lines, choices] if choices else lines, dice)


def describe(result: Result, games: Sequence[Describer]) -> Description:
    if isinstance(result, SumRoll):
        return _describe_sum(result)
    if isinstance(result, TwoResults):
        first, second = describe(result.first, games), describe(result.second, games)
        return first._replace(lines=[*first.lines, "", headed(second.reading, second.outcome)])
    return next(filter(None, (game(result) for game in games)))
