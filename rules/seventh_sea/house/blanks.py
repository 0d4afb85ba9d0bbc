"""What the book leaves blank, and the GM's moves that fill it or add to the book."""

from dataclasses import dataclass
from functools import lru_cache

from rules.core import limits, names
from rules.core.errors import Refusal
from rules.core.model import swap
from rules.core.names import Choice
from rules.language.translate import Message, tr, tr_name
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaMove, SeaTable
from rules.seventh_sea.content import catalogue, labels
from rules.seventh_sea.content.arcana import Arcanum
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.effects import Feature, Span
from rules.seventh_sea.creation import purchase_requests
from rules.seventh_sea.effects import house_rules
from rules.seventh_sea.effects.house_rules import SOLD_AS, HouseRule, Kind, RuleWritten
from rules.seventh_sea.house import entry_effects, house_effects

PERIODS: tuple[Span, ...] = ("round", "skirmish", "scene", "day", "session", "ever")
_ALREADY = {
    "Advantage": Message("{name} is already a house Advantage. Remove it first, or use another name."),
    "Disadvantage": Message("{name} is already a house Disadvantage. Remove it first, or use another name."),
    "technique": Message("{name} is already a house technique. Remove it first, or use another name."),
}
MOST_RULES = 2 * limits.ON_SHEET


@lru_cache(maxsize=32)
def in_the_book(content: Content) -> dict[str, Feature]:
    return {
        feature.id: feature
        for feature in (
            *(arcanum for arcanum in content.arcana.values() if arcanum.blank),
            *(content.techniques[f"Torres {rank}"] for rank in ("Apprentice", "Master")),
            *(technique for technique in content.degrees.values() if technique.school == "Pyeryem"),
            content.powers["St. Rogers Adept"],
            content.powers["St. Rogers Master"],
            *content.naval_blanks.values(),
        )
    }


def made(table: SeaTable) -> list[Choice[HouseRule]]:
    return [labels.choice(rule.feature.name, rule)._replace(id=rule.id) for rule in house_rules.rules(table)]


def nameable(table: SeaTable) -> list[Choice[str]]:
    """The rules already made, then the blanks still open."""
    blanks = in_the_book(table.content)
    every = {feature.id: feature for feature in house_rules.entries(table)} | blanks
    return [
        labels.choice(
            each.name, key, (key, each.word, each.detail, tr_name(each.word)) if isinstance(each, Arcanum) else (key,)
        )
        for key, each in every.items()
    ]


def check_name(name: str) -> None:
    if set(name) & set(":;,()|") or name[-1].isdigit():
        raise Refusal(
            tr("That name would be misread in a list of purchases. Leave out : ; , ( ) | and a last digit."),
            "name-unreadable",
        )


def _entry_meant(table: SeaTable, typed: str) -> entry_effects.Target | None:
    """A catalogue's entry, unless the name is as good a one for a house rule or a blank."""
    rules, entries = nameable(table), entry_effects.targets(table)
    if names.exactly(typed, rules):
        return None
    if names.matches(typed, rules) or not names.matches(typed, entries):
        return names.exactly(typed, entries)
    return names.pick(typed, entries, tr("entry"))


def _new(move: SeaMove, name: str, kind: Kind | None) -> HouseRule:
    limits.amount(len(house_rules.rules(move)) + 1, tr("number of house rules"), most=MOST_RULES)
    if blank := in_the_book(move.content).get(name):
        return HouseRule(
            id=move.mint(),
            kind="blank",
            feature=Feature(id=name, name=blank.name, drama=int(name in move.content.arcana)),
        )
    if kind is None:
        raise Refusal(
            tr(
                "“{name}” is none of the book's blanks. Pick one from the list, or give kind: for a new rule.",
                name=name,
            ),
            "not-a-blank",
        )
    if names.exactly(name, purchase_requests.purchasable(move.content), any_language=False) or names.exactly(
        name, catalogue.ids([*move.content.techniques.values(), *move.content.arcana.values()]), any_language=False
    ):
        raise Refusal(tr("This table already has {name}. Give yours another name.", name=name), "name-taken")
    check_name(name)
    return HouseRule(id=move.mint(), kind=kind, feature=Feature(name=name))


def _name(move: SeaMove, typed: str, kind: Kind | None) -> str:
    if kind is None and names.matches(typed, nameable(move)):
        return names.pick(typed, nameable(move), tr("rule"))
    whole_names = [choice._replace(aliases=(choice.value,)) for choice in nameable(move)]
    return names.exactly(typed, whole_names, any_language=False) or limits.name(typed)


@dataclass(frozen=True)
class RuleRequest:
    """A house rule's name and terms, as they were typed."""

    name: str
    note: str = ""
    kind: Kind | None = None
    xp: int | None = None
    soul: int | None = None
    drama: int | None = None
    actions: int | None = None
    uses: int | None = None
    per: str = ""


def _terms(request: RuleRequest) -> dict[str, object]:
    costs = {"soul": (request.soul, 10), "drama": (request.drama, 10), "actions": (request.actions, 2)}
    changes: dict[str, object] = {
        field: limits.amount(given, field, least=0, most=most)
        for field, (given, most) in costs.items()
        if given is not None
    }
    changes |= {"note": limits.text(request.note, tr("note"))} if request.note else {}
    changes |= (
        {"uses": limits.amount(request.uses, tr("number of uses"), least=0, most=100) or None}
        if request.uses is not None
        else {}
    )
    changes |= {"per": names.pick(request.per, catalogue.words(PERIODS), tr("period"))} if request.per else {}
    return changes


def write(move: SeaMove, request: RuleRequest) -> None:
    """Fill a blank, make a rule, or change the terms of either or of an entry. What is not given stays as it is."""
    move.gm_only(tr("Only the GM can make house rules."))
    if not request.kind and (target := _entry_meant(move, request.name)):
        if request.xp is not None:
            raise Refusal(
                tr("Its price is set with its own command, such as /house school. Leave xp: out."), "entry-price"
            )
        entry_effects.change(move, target, entry_effects.feature_of(move.content, target).but(**_terms(request)))
        return
    name = _name(move, request.name, request.kind)
    rule = house_rules.find(move, name) or _new(move, name, request.kind)
    if rule.kind == "blank" and (request.kind or request.xp is not None):
        raise Refusal(
            tr(
                "{feature} is the book's, and has the book's price. Leave kind: and xp: out.",
                feature=rule.feature.label,
            ),
            "blank-has-a-price",
        )
    if request.kind not in (None, rule.kind):
        raise Refusal(
            _ALREADY[rule.kind](name=name),
            "kind-differs",
        )
    price = rule.xp if request.xp is None else limits.amount(request.xp, "xp", least=0, most=100)
    _keep(move, rule.but(feature=rule.feature.but(**_terms(request)), xp=price))


def _keep(move: SeaMove, rule: HouseRule) -> None:
    move.put(rule)
    house_rules.apply_to_all(move)
    move.emit(RuleWritten(rule=rule.id, name=rule.feature.name, terms=tuple(house_rules.describe(rule))))
    move.game.carry_on(move)


def add_effect(move: SeaMove, typed: str, kind: str, what: str, when: str = "", on: str = "", lasts: str = "") -> None:
    move.gm_only(tr("Only the GM can make house rules."))
    if not typed.startswith("#") and (target := _entry_meant(move, typed)):
        entry_effects.add_effect(move, target, kind, what, when, on, lasts)
        return
    own = names.pick(typed, made(move), tr("house rule")) if typed.startswith("#") else None
    name = own.feature.id if own else names.pick(typed, nameable(move), tr("house rule or blank"))
    rule = house_rules.find(move, name) or _new(move, name, None)
    limits.amount(max(len(rule.said), len(rule.feature.effects)) + 1, tr("number of effects in a rule"), most=20)
    feature, said = house_effects.added(move.content, rule.feature, kind, what, when, on, lasts)
    _keep(move, rule.but(feature=feature, said=(*rule.said, said)))


def remove(move: SeaMove, typed: str, *, only_effects: bool = False) -> None:
    move.gm_only(tr("Only the GM can remove house rules."))
    rule = names.pick(typed, made(move), tr("house rule"))
    key, name = rule.feature.id, rule.feature.label
    if only_effects:
        _keep(move, rule.but(feature=rule.feature.but(effects=()), said=()))
        return
    move.drop(rule)
    move.tell(tr("The house rule {name} is withdrawn", name=name))
    for hero in move.all(Hero):
        if carried := next((feature for feature in hero.features if feature.id == key), None):
            move.change(hero, features=swap(hero.features, carried, None))
        if any(held.name in SOLD_AS.values() and held.detail == key for held in hero.advantages):
            move.tell(
                tr("{hero} keeps its name on the sheet, with no effect. /sea xp award: refunds it.", hero=hero.name),
                hero,
            )
