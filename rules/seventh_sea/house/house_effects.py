"""Reading an effect from the GM's form. The words are matched against lists and parsed, never run."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple, get_args

from pydantic import TypeAdapter, ValidationError

from rules.core import limits, names
from rules.core.errors import Refusal
from rules.core.names import Choice
from rules.language.translate import tr
from rules.seventh_sea.content import amounts, catalogue, traits
from rules.seventh_sea.content.amounts import Amount
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.effects import (
    Act,
    CheckEffect,
    Effect,
    Feature,
    FlagName,
    GrantName,
    PoolEffect,
    StatName,
)
from rules.seventh_sea.content.roll_and_keep import Pool

Fields = dict[str, Any]

_UNROLLED_RANKS = ("Insight Rank", "Integrity Rank", "Reputation Rank")
_ACTION_COSTS = [Choice(word, cost) for cost, word in enumerate(("Free", "Simple", "Complex"))]


def _tag(prefix: str, entry: Feature, suffix: str = "") -> Choice[str]:
    """An entry that is typed by its name, and written into an effect by its id."""
    return Choice(entry.name + suffix, prefix + entry.id, (entry.id + suffix,))


@lru_cache(maxsize=32)
def _values(content: Content) -> list[Choice[str]]:
    """What an amount may name."""
    ranks = [*(choice.value for choice in traits.ROLLABLE), *_UNROLLED_RANKS]
    return [*names.plain(ranks), *(_tag("", skill) for skill in content.skills.values() if not skill.fields)]


@lru_cache(maxsize=32)
def _stats(content: Content) -> list[Choice[str]]:
    return [
        *names.plain([*get_args(StatName), *traits.TRAITS]),
        *(_tag("skill:", skill) for skill in content.skills.values() if not skill.fields),
    ]


def _amount(content: Content, typed: str, *, dice: bool = False) -> Amount:
    """A typed amount as an effect holds it: a number, or a sum that `amounts` can work out."""
    typed = " ".join(typed.split())
    if re.fullmatch(r"[+-]? ?\d{1,4}", typed):
        return int(typed.replace(" ", ""))
    try:
        terms = amounts.terms(typed.lower())
    except ValueError as error:
        raise Refusal(f"{error}.", "unreadable-amount") from None
    spelled = []
    for times, name, divisor in terms:
        if amounts.DICE.fullmatch(name) and not dice:
            raise Refusal(
                tr("Only a pool or Wounds can be rolled. Give a number, or a name such as Insight Rank."),
                "dice-not-allowed",
            )
        if not (name.isdigit() or amounts.DICE.fullmatch(name)):
            name = names.pick(name, _values(content), tr("Trait, Ring or skill"))
        factor = f"{abs(times)}*" if abs(times) != 1 else ""
        spelled.append(f"{'-' if times < 0 else '+'}{factor}{name}{f'/{divisor}' if divisor > 1 else ''}")
    return "".join(spelled).removeprefix("+")


def _named_amount(what: str) -> tuple[str, str]:
    """The name and the amount in `Armor TN +5`, `Fear + Insight Rank` or `Willpower 20`."""
    if found := re.fullmatch(r"(.+?) ?([+-] ?.+|\d.*)", what):
        return found[1], found[2]
    raise Refusal(tr("It needs a name and then an amount."), "unreadable-amount")


def _among(typed: str, known: Iterable[str], what: str) -> str:
    return names.pick(typed, names.plain(known), what)


def _roll(content: Content, what: str) -> Fields:
    if what.lower().startswith("tn"):
        return {"tn": _amount(content, what[2:])}
    return dict(Pool.read(what)) if re.search(r"\dk\d", what.lower()) else {"flat": _amount(content, what)}


def _stat(content: Content, what: str) -> Fields:
    stat, amount = _named_amount(what)
    return {"stat": names.pick(stat, _stats(content), tr("figure")), "add": _amount(content, amount)}


def _raise(content: Content, what: str) -> Fields:
    return {"required": _amount(content, what[1:])} if what.startswith("-") else {"free": _amount(content, what)}


def _action(content: Content, what: str) -> Fields:
    act, _, cost = what.rpartition(" ")
    return {"act": _among(act or cost, get_args(Act), "action"), "cost": names.pick(cost, _ACTION_COSTS, tr("cost"))}


def _override(content: Content, what: str) -> Fields:
    if what.lower().startswith("dr"):
        return {"dr": Pool.read(what[2:])}
    faces = [Choice(tr("explode on 9"), 9), Choice(tr("explode on 10"), 10), Choice(tr("never explode"), 11)]
    return {"explode_on": names.pick(what, faces, tr("change"))}


def _grant(content: Content, what: str) -> Fields:
    grant, amount = _named_amount(what)
    return {"grant": _among(grant, get_args(GrantName), "grant"), "amount": _amount(content, amount)}


def _pool(content: Content, what: str) -> Fields:
    pool, amount = _named_amount(what)
    pools = get_args(PoolEffect.model_fields["pool"].annotation)
    return {"pool": _among(pool, pools, "pool"), "amount": _amount(content, amount, dice=True)}


def _check(content: Content, what: str) -> Fields:
    roll, tn = _named_amount(what)
    return {
        "roll": names.pick(
            roll, [choice for choice in _values(content) if choice.value not in _UNROLLED_RANKS], tr("skill or Trait")
        ),
        "tn": _amount(content, tn),
    }


class Kind(NamedTuple):
    key: str
    example: str
    read: Callable[[Content, str], Fields]
    instant: bool = False
    """It happens at a moment, where the others hold for a time."""


KINDS = {
    "Roll": Kind("roll", "+1k0, +5 or TN -5", _roll),
    "Stat": Kind("stat", "Armor TN +5, or Fear + Insight Rank", _stat),
    "Raise": Kind("raise", "1 for a Free Raise, -1 for a wasted one", _raise),
    "Action": Kind("action", "attack Simple, or reload Free", _action),
    "Flag": Kind("flag", "no wound penalty", lambda content, what: {"flag": _among(what, get_args(FlagName), "flag")}),
    "Override": Kind("override", "explode on 9, or DR 3k2", _override),
    "Grant": Kind("grant", "Civil discount 1", _grant),
    "Pool": Kind("pool", "Drama +1, or Soul -1", _pool, True),
    "Wounds": Kind(
        "wounds", "2k1 to deal, -5 to heal", lambda content, what: {"amount": _amount(content, what, dice=True)}, True
    ),
    "Condition": Kind(
        "condition",
        "Dazed",
        lambda content, what: {"condition": catalogue.pick(what, content.conditions, tr("condition")).id},
        True,
    ),
    "Check": Kind("check", "Willpower 20", _check, True),
    "Note": Kind("note", "any reminder", lambda content, what: {"text": what}, True),
}

_TARGET = {"to": "target"}
MOMENTS: Mapping[str, Fields] = {
    "Always": {},
    "Always, on rolls against its holder": {"side": "foe"},
    "When used": {"on": "use"},
    "When used, on its target": {"on": "use", **_TARGET},
    "On a hit": {"on": "hit"},
    "On a hit, on the foe": {"on": "hit", **_TARGET},
    "On a miss": {"on": "miss"},
    "When hit": {"on": "was hit"},
    "When missed": {"on": "was missed"},
    "After a Parry": {"on": "parried"},
    "As a session starts": {"on": "session"},
    "As a skirmish starts": {"on": "skirmish"},
    "As a round starts": {"on": "round"},
    "If the check succeeds": {"after": "success"},
    "If the check succeeds, on its target": {"after": "success", **_TARGET},
    "If the check fails": {"after": "failure"},
}
"""By what the GM types or picks, which old forms and macros hold."""


class Duration(NamedTuple):
    fields: Fields
    said: str


def _for_the(span: str) -> Duration:
    return Duration({"lasts": span}, tr("for the {span}", span=span))


DURATIONS: Mapping[str, Duration] = {
    "One roll": Duration({"once": True, "lasts": "scene"}, "one roll"),
    "Until the next turn": Duration({"lasts": "turn"}, "until the next turn"),
    **{f"The {span}": _for_the(span) for span in ("round", "skirmish", "scene", "day", "session")},
}

_ROLLS = ("attack", "damage", "parry", "initiative", "contest", "fear", "healing")


@lru_cache(maxsize=32)
def _tags(content: Content) -> list[Choice[str]]:
    return [
        *(Choice(word, f"roll:{word}") for word in _ROLLS),
        *(Choice(word, f"attack:{word}") for word in ("melee", "ranged")),
        *(_tag("skill:", each) for each in content.skills.values()),
        *(Choice(name, f"group:{name}") for name in ("Civil", "Martial", "Weapon", "Merchant", "Low", "Social")),
        *(Choice(choice.label, f"trait:{choice.value}") for choice in traits.ROLLABLE),
        *(_tag("stance:", each, " stance") for each in content.stances.values()),
        *(_tag("condition:", each) for each in content.conditions.values()),
        *(_tag("maneuver:", each) for each in content.maneuvers.values()),
        *(
            Choice(
                f"{verb} {name}", f"{space}:{word}", (f"{verb} {word}", *((name, word) if space == "weapon" else ()))
            )
            for word in dict.fromkeys(w for e in content.weapons.values() for w in (e.id, e.skill, *e.keywords))
            for name in [content.skill_name(content.item_name(word))]
            for verb, space in (("with", "weapon"), ("holding", "holding"))
        ),
        Choice(tr("with Unarmed"), "weapon:Unarmed", ("Unarmed",)),
    ]


def _clause(content: Content, typed: str) -> str:
    """One clause of an effect's `when`, from `Rapier or Saber`, `not Prone`, or `if` and any circumstance."""
    first, _, rest = typed.partition(" ")
    if first.lower() == "if":
        return "about:" + limits.name(re.sub("[|,]", " ", rest), tr("circumstance"))
    negated = first.lower() == "not"
    words = [rest if negated else typed]
    if not names.exactly(words[0], _tags(content)):
        words = re.split(" or ", words[0], flags=re.IGNORECASE)
    return ("!" if negated else "") + "|".join(
        names.pick(word, _tags(content), tr("skill, Trait, weapon or kind of roll")) for word in words
    )


def _field(name: str, read: Callable[[], Any], advice: str = "") -> Any:
    try:
        return read()
    except Refusal as refusal:
        raise Refusal(
            tr("The field {name} is wrong. {refusal}{advice}", name=name, refusal=refusal, advice=advice),
            f"wrong-{name}",
        ) from None


def _chosen(field: str, typed: str, known: Iterable[str]) -> str:
    return str(_field(field, lambda: _among(typed, known, "choice")))


def _timing(feature: Feature, kind: Kind, on: str, lasts: str) -> tuple[Fields, list[str]]:
    chosen_by_cost = kind.instant or lasts or feature.soul or feature.drama or feature.uses or feature.actions
    moment = _chosen("on", on, MOMENTS) if on else tr("When used") if chosen_by_cost else "Always"
    constant = not MOMENTS[moment].keys() & {"on", "after"}
    if constant and kind.instant:
        raise Refusal(
            tr(
                "The field on is wrong. A {key} effect happens at a moment. Choose one, such as When used.",
                key=kind.key,
            ),
            "wrong-on",
        )
    if constant or kind.instant:
        if lasts:
            raise Refusal(
                tr("The field lasts is wrong. That effect does not run out. Leave lasts empty."), "wrong-lasts"
            )
        return dict(MOMENTS[moment]), [moment]
    duration = DURATIONS[_chosen("lasts", lasts, DURATIONS)] if lasts else _for_the("scene")
    return MOMENTS[moment] | duration.fields, [moment, duration.said]


def added(
    content: Content, feature: Feature, kind_typed: str, what: str, when: str, on: str, lasts: str
) -> tuple[Feature, str]:
    """The feature with one more effect, and that effect in words."""
    name = _chosen("kind", kind_typed, KINDS)
    kind = KINDS[name]
    what = _field("what", lambda: limits.text(what, tr("effect"), 300) or limits.name(what, tr("effect")))
    fields = _field(
        "what",
        lambda: kind.read(content, what),
        tr(" A {key} effect is typed as {example}.", key=kind.key, example=kind.example),
    )
    conditions = _field("when", lambda: names.split(limits.text(when, "list", 300)))
    advice = tr(" For anything else, start with if: if outnumbered.")
    clauses = [_field("when", lambda: _clause(content, each), advice) for each in conditions]  # noqa: B023 - called at once
    if kind.key in ("roll", "raise") and not any(clause.startswith("roll:") for clause in clauses):
        # Unless they are named, damage and Initiative are left alone.
        clauses.append("roll:check")
    timing, timed = _timing(feature, kind, on, lasts)
    after = timing.pop("after", None)
    try:
        effect: Effect = TypeAdapter(Effect).validate_python({"kind": kind.key, "when": clauses, **fields, **timing})
    except ValidationError as error:
        first = error.errors()[0]
        field = "when" if "when" in first["loc"] else "what"
        raise Refusal(
            tr("The field {field} is wrong. {first}.", field=field, first=first["msg"]), f"wrong-{field}"
        ) from None
    said = f"{name}: {what}" + (f" ({'; '.join(conditions)})" if conditions else "") + f". {', '.join(timed)}"
    if after is None:
        return feature.but(effects=(*feature.effects, effect)), said
    checks = [at for at, each in enumerate(feature.effects) if isinstance(each, CheckEffect)]
    if not checks or isinstance(effect, CheckEffect):
        raise Refusal(
            tr("The field on is wrong. That follows a check, and is not one. Add the Check effect first."), "wrong-on"
        )
    effects, check = list(feature.effects), feature.effects[checks[-1]]
    effects[checks[-1]] = check.but(**{after: (*getattr(check, after), effect)})
    return feature.but(effects=tuple(effects)), said
