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
from rules.core.names import Choice
from rules.language.translate import tr
from rules.seventh_sea.character.state import SeaMove, SeaTable
from rules.seventh_sea.content import amounts
from rules.seventh_sea.content.roll_and_keep import Pool
from rules.seventh_sea.naval import ships
from rules.seventh_sea.naval.events import SuggestedRulesAdopted
from rules.seventh_sea.naval.ships import Ship

_KEEP = re.compile(r"\bkeep\b|\bk\b|(?<=\d)k(?=\d)", re.IGNORECASE)


class Blank(NamedTuple):
    unfilled: str
    """What happens until the GM enters something."""
    example: str = ""
    """A rule of our own, which the GM may take up."""
    words: tuple[str, ...] = ()
    dice: bool = False
    """Whether it takes dice, and not one sum."""

    @property
    def hint(self) -> str:
        return names.listing(self.words, "or") if self.words else tr("such as {example}", example=self.example)


BLANKS = {
    "Cannon attack": Blank("The GM says whether a shot hits.", "Combat + Cannons keep Combat", dice=True),
    "Ship Armor TN": Blank("The GM says whether a shot hits.", "5*Rudder + 5"),
    "Cannon damage": Blank("Every Cannons die is kept.", "Cannons keep 2", dice=True),
    "Ship Wound Levels": Blank("Levels are counted, and the GM says when a ship sinks.", "Hull + 2"),
    "Ship Wound penalty": Blank("Filled Wound Levels add nothing to a ship's TNs.", "5"),
    "Boarding attack": Blank("The GM says whether boarders succeed.", "Combat + Size keep Combat", dice=True),
    "Boarding TN": Blank("The GM says whether boarders succeed.", "5*Combat + 5"),
    "Boarding losses": Blank("The GM enters the Size that a crew loses.", "1"),
    "Discipline cap": Blank("Discipline has no upper limit.", "10"),
    "Plating protects": Blank("Hull Plating takes its points off the ship's Wounds.", words=("Wounds", "Size")),
    "Strength difference": Blank(
        "The stronger fleet adds the difference as well as its whole Strength, as printed.", words=("on", "off")
    ),
}
CHOICES = [Choice(name, name) for name in BLANKS]


def _sum(typed: str) -> str:
    """A sum in the book's spelling."""
    formula = re.sub(r" *([*/+-]) *", r"\1", re.sub(r"(?<=\d) *[x×] *", "*", typed.strip(" ()")))
    formula = re.sub(r"([^\W\d][\w ]*?) *[*x×] *(\d+)", r"\2*\1", formula)
    try:
        terms = amounts.terms(formula)
    except ValueError:
        raise Refusal(
            tr("“{typed}” is not a sum. Type numbers and statistics, such as 5*Rudder + 5.", typed=typed.strip()),
            "not-a-sum",
        ) from None
    written = ""
    for times, name, divisor in terms:
        name = name if name.isdigit() else names.pick(name, ships.STAT_CHOICES, tr("ship statistic"))
        term = name if abs(times) == 1 else f"{abs(times)}*{name}"
        written += f" {'-' if times < 0 else '+'} {term if divisor == 1 else f'{term}/{divisor}'}"
    return written.removeprefix(" +").strip()


def read(name: str, typed: str) -> str:
    blank, typed = BLANKS[name], limits.name(typed, tr("rule"))
    if blank.words:
        return names.pick(typed, names.plain(blank.words), tr("choice for {name}", name=name))
    sums = _KEEP.split(typed)
    if len(sums) != 1 + blank.dice:
        raise Refusal(
            tr(
                "{name} takes {value}, {hint}. Type it that way.",
                name=name,
                value="dice" if blank.dice else "one sum",
                hint=blank.hint,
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
                sound = name in BLANKS and read(name, rule) == rule
            except Refusal:
                sound = False
            if not sound:
                raise ValueError(f"“{name[: limits.NAME]}” is not a naval rule as /ship rule writes it")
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
        return tr("The book has no rule. {unfilled}", unfilled=BLANKS[name].unfilled)
    if rules[name] == BLANKS[name].example:
        return tr("Chronicler's suggestion, not the book's: {rules}.", rules=rules[name])
    return tr("House rule: {rules}.", rules=rules[name])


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
    if names.fold(rule) != "none":
        rules[name] = read(name, rule)
    store(move, rules)
    move.tell(name)
    move.tell(rule_text(name, rules))
    move.game.carry_on(move)
