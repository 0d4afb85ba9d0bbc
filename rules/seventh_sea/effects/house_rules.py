"""The GM's own rules: what fills a blank in the book, and house Advantages and techniques.

Stats are worked out from a sheet alone, so each hero carries a copy of the rules that apply to them. That is also how
those rules travel with an exported hero.
"""

from typing import Annotated, Literal

from pydantic import Field

from rules.core import names
from rules.core.events import Event
from rules.core.model import FreeText, Record
from rules.language.translate import tr, tr_plural
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaMove, SeaTable
from rules.seventh_sea.content import spans
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.effects import Feature
from rules.seventh_sea.effects.effective_stats import sources

Kind = Literal["blank", "Advantage", "Disadvantage", "technique"]
SOLD_AS = {"Advantage": "House Advantage", "Disadvantage": "House Disadvantage", "technique": "House Technique"}


class HouseRule(Record):
    tag = "HouseRule"

    kind: Kind
    feature: Feature
    xp: Annotated[int, Field(ge=0, le=100)] = 0
    said: tuple[FreeText, ...] = ()
    """Each effect as the GM entered it."""


class RuleWritten(Event):
    tag = "RuleWritten"

    rule: int
    name: str
    terms: tuple[str, ...]


def _heading(rule: HouseRule) -> str:
    match rule.kind:
        case "blank":
            return tr("Fills a blank in the book")
        case "Advantage":
            return tr("A house Advantage, which costs {xp} XP", xp=rule.xp)
        case "Disadvantage":
            return tr("A house Disadvantage, which pays {xp} XP", xp=rule.xp)
        case "technique":
            return tr("A house technique, which costs {xp} XP", xp=rule.xp)


def describe(rule: HouseRule) -> list[str]:
    feature = rule.feature
    costs = (
        tr("{amount} Soul", amount=feature.soul) if feature.soul else "",
        tr("{amount} Drama", amount=feature.drama) if feature.drama else "",
        tr_plural("{count} Simple Action", "{count} Simple Actions", feature.actions) if feature.actions else "",
        spans.uses_text(feature.uses, feature.per) if feature.uses else "",
    )
    terms = ", ".join(filter(None, costs))
    lines = [
        _heading(rule),
        feature.note,
        tr("Each use: {costs}", costs=terms) if terms else "",
        *(rule.said or [tr("/rule gives its effects") if feature.effects else tr("No effects: it changes no roll")]),
    ]
    return list(filter(None, lines))


def rules(table: SeaTable) -> list[HouseRule]:
    return table.all(HouseRule)


def find(table: SeaTable, key: str) -> HouseRule | None:
    return next((rule for rule in rules(table) if names.same(rule.feature.id, key)), None)


def filled(table: SeaTable, key: str) -> Feature | None:
    return rule.feature if (rule := find(table, key)) else None


def entries(table: SeaTable) -> list[Feature]:
    return [rule.feature for rule in rules(table)]


def for_sale(table: SeaTable) -> list[HouseRule]:
    return [rule for rule in rules(table) if rule.kind != "blank"]


def _carried(content: Content, feature: Feature) -> Feature:
    """A Hubris or a Flaw is set off by the other side, so its holder has nothing of it to use."""
    if feature.id in content.arcana and content.arcana[feature.id].tempts:
        return feature.but(effects=tuple(effect for effect in feature.effects if effect.on != "use"), drama=0)
    return feature


def applied(table: SeaTable, hero: Hero) -> Hero:
    """The sheet with this campaign's rules for all that it holds. Its other features stay as they are."""
    own = {names.identity(feature.id): _carried(table.content, feature) for feature in entries(table)}
    if not own:
        return hero
    held = {names.identity(source.feature.id) for source in sources(table.content, hero.but(features=(), lasting=()))}
    held.update(names.identity(each.detail) for each in hero.advantages if each.name in SOLD_AS.values())
    others = (feature for feature in hero.features if names.identity(feature.id) not in own)
    return hero.but(features=(*others, *(feature for name, feature in own.items() if name in held)))


def apply_to_all(move: SeaMove) -> None:
    for hero in move.all(Hero):
        if (current := applied(move, hero)) != hero:
            move.put(current)
