"""The naval rules that the book leaves out, and what the GM has entered for them.

Each is a sum over a ship's statistics, such as `5*Rudder + 5`, dice made of two such sums, or one of a few words.
"""

import re
from collections.abc import Mapping
from typing import Annotated, NamedTuple, Self

from pydantic import Field, model_validator

from rules.core import limits, names
from rules.core.errors import Refusal
from rules.core.model import Record
from rules.language.languages import ENGLISH, speaking
from rules.language.translate import Message, book_name, tr, tr_name
from rules.seventh_sea.character.state import SeaMove, SeaTable
from rules.seventh_sea.content import amounts, catalogue
from rules.seventh_sea.content.roll_and_keep import Pool
from rules.seventh_sea.naval import ships
from rules.seventh_sea.naval.events import SuggestedRulesAdopted
from rules.seventh_sea.naval.ships import Ship

_KEEP_WORD = book_name("keep")
_KEEP = re.compile(r"\bkeep\b|\bk\b|(?<=\d)k(?=\d)", re.IGNORECASE)


class Blank(NamedTuple):
    unfilled: Message
    """What happens until the GM enters something."""
    example: str = ""
    """A rule of our own, which the GM may take up."""
    words: tuple[str, ...] = ()
    dice: bool = False
    """Whether it takes dice, and not one sum."""

    @property
    def hint(self) -> str:
        if self.words:
            return names.listing([*map(tr_name, self.words)], "or")
        return tr("such as {example}", example=shown(self.example))


BLANKS = {
    book_name("Cannon attack"): Blank(
        Message("The GM says whether a shot hits."), "Combat + Cannons keep Combat", dice=True
    ),
    book_name("Ship Armor TN"): Blank(Message("The GM says whether a shot hits."), "5*Rudder + 5"),
    book_name("Cannon damage"): Blank(Message("Every Cannons die is kept."), "Cannons keep 2", dice=True),
    book_name("Ship Wound Levels"): Blank(
        Message("Levels are counted, and the GM says when a ship sinks."), "Hull + 2"
    ),
    book_name("Ship Wound penalty"): Blank(Message("Filled Wound Levels add nothing to a ship's TNs."), "5"),
    book_name("Boarding attack"): Blank(
        Message("The GM says whether boarders succeed."), "Combat + Size keep Combat", dice=True
    ),
    book_name("Boarding TN"): Blank(Message("The GM says whether boarders succeed."), "5*Combat + 5"),
    book_name("Boarding losses"): Blank(Message("The GM enters the Size that a crew loses."), "1"),
    book_name("Discipline cap"): Blank(Message("Discipline has no upper limit."), "10"),
    book_name("Plating protects"): Blank(
        Message("Hull Plating takes its points off the ship's Wounds."), words=("Wounds", "Size")
    ),
    book_name("Strength difference"): Blank(
        Message("The stronger fleet adds the difference as well as its whole Strength, as printed."),
        words=(book_name("on"), book_name("off")),
    ),
}
CHOICES = catalogue.words(BLANKS)


def _respelt(rule: str, spellings: Mapping[str, str]) -> str:
    """A rule with some of its words, or runs of words, replaced. The longest are tried first."""
    changed = {old.lower(): new for old, new in spellings.items() if old != new}
    if not changed:
        return rule
    words = "|".join(map(re.escape, sorted(changed, key=len, reverse=True)))
    return re.sub(rf"(?i)(?<![^\W\d])(?:{words})(?!\w)", lambda found: changed.get(found[0].lower(), found[0]), rule)


def _translations() -> dict[str, str]:
    return {word: tr_name(word) for word in (*ships.STATS, _KEEP_WORD)}


def shown(rule: str) -> str:
    """A stored rule, which is in English, as it is read and typed in the current language."""
    if any(rule in blank.words for blank in BLANKS.values()):
        return tr_name(rule)
    return _respelt(rule, _translations())


def _sum(typed: str) -> str:
    """A sum in the book's spelling."""
    formula = re.sub(r" *([*/+-]) *", r"\1", re.sub(r"(?<=\d) *[x×] *", "*", typed.strip(" ()")))
    formula = re.sub(r"([^\W\d][\w ]*?) *[*x×] *(\d+)", r"\2*\1", formula)
    try:
        terms = amounts.terms(formula)
    except ValueError:
        raise Refusal(
            tr(
                "“{typed}” is not a sum. Type numbers and statistics, such as {example}.",
                typed=typed.strip(),
                example=shown("5*Rudder + 5"),
            ),
            "not-a-sum",
        ) from None
    written = ""
    for times, name, divisor in terms:
        name = name if name.isdigit() else names.pick(name, ships.STAT_CHOICES, tr("ship statistic"))
        term = name if abs(times) == 1 else f"{abs(times)}*{name}"
        written += f" {'-' if times < 0 else '+'} {term if divisor == 1 else f'{term}/{divisor}'}"
    return written.removeprefix(" +").strip()


def read(name: str, typed: str) -> str:
    blank, what = BLANKS[name], tr("rule")
    if blank.words:
        choices = catalogue.words(blank.words)
        return names.pick(limits.name(typed, what), choices, tr("choice for {rule}", rule=tr_name(name)))
    # It is measured in English, so that a stored rule still fits when a longer language shows it.
    in_english = _respelt(limits.text(typed, what), {local: english for english, local in _translations().items()})
    sums = _KEEP.split(limits.name(in_english, what))
    if len(sums) != 1 + blank.dice:
        raise Refusal(
            tr(
                "{rule} takes dice, such as {example}. Type it that way.",
                rule=tr_name(name),
                example=shown(blank.example),
            )
            if blank.dice
            else tr(
                "{rule} takes one sum, such as {example}. Type it that way.",
                rule=tr_name(name),
                example=shown(blank.example),
            ),
            "wrong-kind-of-rule",
        )
    return limits.name(" keep ".join(map(_sum, sums)), tr("rule"))


class NavalRules(Record):
    tag = "NavalRules"

    entered: Annotated[Mapping[str, str], Field(max_length=len(BLANKS))] = {}

    @model_validator(mode="after")
    def _readable(self) -> Self:
        for name, rule in self.entered.items():
            try:
                with speaking(ENGLISH.code):
                    sound = name in BLANKS and read(name, rule) == rule
            except Refusal:
                sound = False
            if not sound:
                raise ValueError(tr("“{name}” is not a naval rule as /ship rule writes it", name=name[: limits.NAME]))
        return self


def entered(table: SeaTable) -> Mapping[str, str]:
    return next((rules.entered for rules in table.all(NavalRules)), {})


def _value(formula: str, ship: Ship) -> int:
    return max(0, min(limits.AMOUNT, amounts.value(formula, lambda name: ships.stat(ship, name))))


def number(table: SeaTable, name: str, ship: Ship) -> int | None:
    rule = entered(table).get(name)
    return None if rule is None else _value(rule, ship)


def dice(table: SeaTable, name: str, ship: Ship) -> Pool | None:
    if rule := entered(table).get(name):
        rolled, kept = rule.split(" keep ")
        return Pool(rolled=_value(rolled, ship), kept=_value(kept, ship))
    return None


def word(table: SeaTable, name: str) -> str:
    return entered(table).get(name, BLANKS[name].words[0])


def rule_text(name: str, rules: Mapping[str, str]) -> str:
    if name not in rules:
        return " ".join((tr("The book has no rule."), BLANKS[name].unfilled()))
    if rules[name] == BLANKS[name].example:
        return tr("Chronicler's suggestion, not the book's: {rule}.", rule=shown(rules[name]))
    return tr("House rule: {rule}.", rule=shown(rules[name]))


def suggestions(table: SeaTable) -> dict[str, str]:
    """Our own rule for each blank that the GM has not filled."""
    return {name: blank.example for name, blank in BLANKS.items() if blank.example and name not in entered(table)}


def store(move: SeaMove, rules: Mapping[str, str]) -> None:
    old = next(iter(move.all(NavalRules)), None)
    move.put(NavalRules(id=old.id if old else move.mint(), entered=rules))


def take_suggestions(move: SeaMove) -> None:
    """Fill every blank that is still empty. The GM's own rules stay."""
    move.gm_only(tr("Only the GM can fill in the naval rules."))
    if not (rules := suggestions(move)):
        raise Refusal(tr("Every blank has a rule already. Change one with /ship rule."), "no-blank-left")
    store(move, {**entered(move), **rules})
    move.emit(SuggestedRulesAdopted(rules=rules))


def fill(move: SeaMove, typed: str, rule: str) -> None:
    """Enter a rule, or with `none` take it out."""
    move.gm_only(tr("Only the GM can fill in the naval rules."))
    name = names.pick(typed, CHOICES, tr("naval rule"))
    rules = {key: value for key, value in entered(move).items() if key != name}
    if not names.means(rule, names.NONE):
        rules[name] = read(name, rule)
    store(move, rules)
    move.tell(tr_name(name))
    move.tell(rule_text(name, rules))
    move.game.carry_on(move)
