"""Reading an effect from the GM's form. The words are matched against lists and parsed, never run."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache, partial
from typing import Any, NamedTuple, get_args

from pydantic import TypeAdapter, ValidationError

from rules.core import limits, names
from rules.core.errors import Refusal
from rules.core.names import Choice
from rules.language import languages, validation
from rules.language.formats import joined
from rules.language.languages import Language
from rules.language.translate import Message, book_name, headed, tr, tr_context, tr_name
from rules.seventh_sea.content import amounts, catalogue, labels, traits
from rules.seventh_sea.content.amounts import Amount
from rules.seventh_sea.content.catalogue import Group
from rules.seventh_sea.content.content import BARE_HANDS, Content
from rules.seventh_sea.content.effects import (
    Act,
    CheckEffect,
    Effect,
    Feature,
    FlagName,
    GrantName,
    PoolName,
    StatName,
)
from rules.seventh_sea.content.roll_and_keep import Pool

Fields = dict[str, Any]

_UNROLLED_RANKS = (book_name("Insight Rank"), book_name("Integrity Rank"), book_name("Reputation Rank"))
_TN, _DR = book_name("TN"), book_name("DR")
_ACTION_COSTS = [
    names.worded(Message("Free", context="kind of action"), 0),
    names.worded(Message("Simple", context="kind of action"), 1),
    names.worded(Message("Complex", context="kind of action"), 2),
]
_EXPLOSIONS = [
    names.worded(Message("explode on 9"), 9),
    names.worded(Message("explode on 10"), 10),
    names.worded(Message("never explode"), 11),
]


def _tag(prefix: str, entry: Feature) -> Choice[str]:
    """An entry that is typed by its name, and written into an effect by its id."""
    return labels.choice(entry.name, prefix + entry.id, (entry.id,))


@lru_cache(maxsize=32)
def _values(content: Content) -> list[Choice[str]]:
    """What an amount may name."""
    ranks = [*(choice.value for choice in traits.ROLLABLE), *_UNROLLED_RANKS]
    return [*catalogue.words(ranks), *(_tag("", skill) for skill in content.skills.values() if not skill.fields)]


@lru_cache(maxsize=32)
def _stats(content: Content) -> list[Choice[str]]:
    return [
        *catalogue.words([*get_args(StatName), *traits.TRAITS], labels.FIGURE),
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
    # A translated name may hold hyphens, which are then no minus signs.
    hyphenated = re.fullmatch(r"([^\d+-]+(?:-[^\W\d][^\d+-]*?)+) ?([+-] ?.+|\d.*)", what)
    if hyphenated and names.in_english(hyphenated[1]):
        return hyphenated[1], hyphenated[2]
    if found := re.fullmatch(r"(.+?) ?([+-] ?.+|\d.*)", what):
        return found[1], found[2]
    raise Refusal(tr("It needs a name and then an amount."), "unreadable-amount")


def _among(typed: str, known: Iterable[str], what: str) -> str:
    return names.pick(typed, catalogue.words(known), what)


def _after(keyword: str, what: str) -> str | None:
    """What follows a leading keyword, in any language, or None if the text starts with something else."""
    if what.lower().startswith(keyword.lower()):
        return what[len(keyword) :]
    word = re.match(r"[^\W\d]+", what)
    return what[word.end() :] if word and names.means(word[0], keyword) else None


def _roll(content: Content, what: str) -> Fields:
    if (tn := _after(_TN, what)) is not None:
        return {"tn": _amount(content, tn)}
    return dict(Pool.read(what)) if re.search(r"\dk\d", what.lower()) else {"flat": _amount(content, what)}


def _stat(content: Content, what: str) -> Fields:
    stat, amount = _named_amount(what)
    return {"stat": names.pick(stat, _stats(content), tr("figure")), "add": _amount(content, amount)}


def _raise(content: Content, what: str) -> Fields:
    return {"required": _amount(content, what[1:])} if what.startswith("-") else {"free": _amount(content, what)}


def _action(content: Content, what: str) -> Fields:
    act, _, cost = what.rpartition(" ")
    return {
        "act": names.pick(act or cost, catalogue.words(get_args(Act), labels.VERB), tr("action")),
        "cost": names.pick(cost, _ACTION_COSTS, tr("cost")),
    }


def _override(content: Content, what: str) -> Fields:
    if (dice := _after(_DR, what)) is not None:
        return {"dr": Pool.read(dice)}
    return {"explode_on": names.pick(what, _EXPLOSIONS, tr("change"))}


def _grant(content: Content, what: str) -> Fields:
    grant, amount = _named_amount(what)
    return {"grant": _among(grant, get_args(GrantName), tr("grant")), "amount": _amount(content, amount)}


def _pool(content: Content, what: str) -> Fields:
    pool, amount = _named_amount(what)
    return {
        "pool": _among(pool, get_args(PoolName), tr_context("of points", "pool")),
        "amount": _amount(content, amount, dice=True),
    }


def _check(content: Content, what: str) -> Fields:
    roll, tn = _named_amount(what)
    return {
        "roll": names.pick(
            roll, [choice for choice in _values(content) if choice.value not in _UNROLLED_RANKS], tr("skill or Trait")
        ),
        "tn": _amount(content, tn),
    }


def _flag(_: Content, what: str) -> Fields:
    return {"flag": _among(what, get_args(FlagName), tr("flag"))}


def _wounds(content: Content, what: str) -> Fields:
    return {"amount": _amount(content, what, dice=True)}


def _condition(content: Content, what: str) -> Fields:
    return {"condition": catalogue.pick(what, content.conditions, tr("condition")).id}


def _either(first: str, second: str) -> str:
    return tr("{first}, or {second}", first=first, second=second)


class Kind(NamedTuple):
    key: str
    read: Callable[[Content, str], Fields]
    instant: bool = False
    """It happens at a moment, where the others hold for a time."""

    @property
    def example(self) -> str:
        """How one is typed, with the names of the current language."""
        free, simple, _ = (cost.label for cost in _ACTION_COSTS)
        return {
            "roll": joined(["+1k0", "+5", f"{tr_name(_TN)} -5"], "or"),
            "stat": _either(f"{tr_name('Armor TN')} +5", f"{tr_name('Fear')} + {tr_name('Insight Rank')}"),
            "raise": tr("1 for a Free Raise, -1 for a wasted one"),
            "action": _either(f"{tr_name('attack', labels.VERB)} {simple}", f"{tr_name('reload')} {free}"),
            "flag": tr_name("no wound penalty"),
            "override": _either(_EXPLOSIONS[0].label, f"{tr_name(_DR)} 3k2"),
            "grant": f"{tr_name('Civil discount')} 1",
            "pool": _either(f"{tr_name('Drama')} +1", f"{tr_name('Soul')} -1"),
            "wounds": tr("2k1 to deal, -5 to heal"),
            "condition": tr_name("Dazed"),
            "check": f"{tr_name('Willpower')} 20",
            "note": tr("any reminder"),
        }[self.key]


KINDS = {
    book_name("Roll"): Kind("roll", _roll),
    book_name("Stat"): Kind("stat", _stat),
    book_name("Raise"): Kind("raise", _raise),
    book_name("Action"): Kind("action", _action),
    book_name("Flag"): Kind("flag", _flag),
    book_name("Override"): Kind("override", _override),
    book_name("Grant"): Kind("grant", _grant),
    book_name("Pool"): Kind("pool", _pool, instant=True),
    book_name("Wounds"): Kind("wounds", _wounds, instant=True),
    book_name("Condition"): Kind("condition", _condition, instant=True),
    book_name("Check"): Kind("check", _check, instant=True),
    book_name("Note"): Kind("note", lambda _, what: {"text": what}, instant=True),
}

_TARGET = {"to": "target"}
MOMENTS: Mapping[str, Fields] = {
    book_name("Always"): {},
    book_name("Always, on rolls against its holder"): {"side": "foe"},
    book_name("When used"): {"on": "use"},
    book_name("When used, on its target"): {"on": "use", **_TARGET},
    book_name("On a hit"): {"on": "hit"},
    book_name("On a hit, on the foe"): {"on": "hit", **_TARGET},
    book_name("On a miss"): {"on": "miss"},
    book_name("When hit"): {"on": "was hit"},
    book_name("When missed"): {"on": "was missed"},
    book_name("After a Parry"): {"on": "parried"},
    book_name("As a session starts"): {"on": "session"},
    book_name("As a skirmish starts"): {"on": "skirmish"},
    book_name("As a round starts"): {"on": "round"},
    book_name("If the check succeeds"): {"after": "success"},
    book_name("If the check succeeds, on its target"): {"after": "success", **_TARGET},
    book_name("If the check fails"): {"after": "failure"},
}
"""By what the GM types or picks, which old forms and macros hold."""


class Duration(NamedTuple):
    fields: Fields
    said: Message


DURATIONS: Mapping[str, Duration] = {
    book_name("One roll"): Duration({"once": True, "lasts": "scene"}, Message("one roll")),
    book_name("Until the next turn"): Duration({"lasts": "turn"}, Message("until the next turn")),
    book_name("The round"): Duration({"lasts": "round"}, Message("for the round")),
    book_name("The skirmish"): Duration({"lasts": "skirmish"}, Message("for the skirmish")),
    book_name("The scene"): Duration({"lasts": "scene"}, Message("for the scene")),
    book_name("The day"): Duration({"lasts": "day"}, Message("for the day")),
    book_name("The session"): Duration({"lasts": "session"}, Message("for the session")),
}

_ROLLS = (
    book_name("attack"),
    book_name("damage"),
    book_name("parry"),
    book_name("initiative"),
    book_name("contest"),
    book_name("fear"),
    book_name("healing"),
)


def _weapon_tags(content: Content) -> Iterator[Choice[str]]:
    """A weapon, its skill or a keyword, as the one in use and as one that is held."""
    entries: dict[str, Feature] = {**content.skills, **content.weapons}
    words = (word for each in content.weapons.values() for word in (each.id, each.skill, *each.keywords))
    for word in dict.fromkeys((*words, BARE_HANDS)):
        name = entries[word].name if word in entries else word
        shown = tr_name(name)
        yield Choice(
            f"with {name}",
            f"weapon:{word}",
            (f"with {word}", f"with {shown}", name, word, shown),
            translated=partial(Message("with {name}"), name=shown),
        )
        yield Choice(
            f"holding {name}",
            f"holding:{word}",
            (f"holding {word}", f"holding {shown}"),
            translated=partial(Message("holding {name}"), name=shown),
        )


def _stance_tag(stance: Feature) -> Choice[str]:
    label = partial(Message("{stance} stance"), stance=stance.label)
    return Choice(f"{stance.name} stance", f"stance:{stance.id}", (f"{stance.id} stance",), translated=label)


@lru_cache(maxsize=32)
def _tags(content: Content, _: Language) -> list[Choice[str]]:
    return [
        *(names.from_book(word, f"roll:{word}") for word in _ROLLS),
        *(names.from_book(word, f"attack:{word}") for word in (book_name("melee"), book_name("ranged"))),
        *(_tag("skill:", each) for each in content.skills.values()),
        *(names.from_book(name, f"group:{name}", context=labels.GROUP) for name in get_args(Group)),
        *(names.from_book(choice.name, f"trait:{choice.value}") for choice in traits.ROLLABLE),
        *map(_stance_tag, content.stances.values()),
        *(_tag("condition:", each) for each in content.conditions.values()),
        *(_tag("maneuver:", each) for each in content.maneuvers.values()),
        *_weapon_tags(content),
    ]


def _clause(content: Content, typed: str) -> str:
    """One clause of an effect's `when`, from `Rapier or Saber`, `not Prone`, or `if` and any circumstance."""
    first, _, rest = typed.partition(" ")
    if first.lower() == "if":
        return "about:" + limits.name(re.sub("[|,]", " ", rest), tr("circumstance"))
    negated = first.lower() == "not"
    words, tags = [rest if negated else typed], _tags(content, languages.current())
    if not names.exactly(words[0], tags):
        words = re.split(" or ", words[0], flags=re.IGNORECASE)
    return ("!" if negated else "") + "|".join(
        names.pick(word, tags, tr("skill, Trait, weapon or kind of roll")) for word in words
    )


FIELDS = {
    "kind": Message("Kind"),
    "what": Message("What"),
    "when": Message("When"),
    "on": Message("On"),
    "lasts": Message("Lasts"),
}
"""By the name of the command's option, its label in the form."""


def _field_name(field: str) -> str:
    """The form's label is translated and the command's option is not. Either may be where it was typed."""
    label = FIELDS[field]()
    return field if names.same(label, field) else f"{label} ({field})"


def _wrong(field: str, *sentences: str) -> Refusal:
    return Refusal(
        " ".join(filter(None, (tr("The field {field} is wrong.", field=_field_name(field)), *sentences))),
        f"wrong-{field}",
    )


def _field(name: str, read: Callable[[], Any], advice: str = "") -> Any:
    try:
        return read()
    except Refusal as refusal:
        raise _wrong(name, str(refusal), advice) from None


def _chosen(field: str, typed: str, known: Iterable[str]) -> str:
    return str(_field(field, lambda: _among(typed, known, tr("choice"))))


def _timing(feature: Feature, kind: Kind, on: str, lasts: str) -> tuple[Fields, list[str]]:
    chosen_by_cost = kind.instant or lasts or feature.soul or feature.drama or feature.uses or feature.actions
    moment = _chosen("on", on, MOMENTS) if on else "When used" if chosen_by_cost else "Always"
    constant = not MOMENTS[moment].keys() & {"on", "after"}
    if constant and kind.instant:
        raise _wrong(
            "on",
            tr(
                "A {kind} effect happens at a moment. Choose one, such as {example}.",
                kind=tr_name(kind.key),
                example=tr_name("When used"),
            ),
        )
    if constant or kind.instant:
        if lasts:
            raise _wrong("lasts", tr("That effect does not run out. Leave {field} empty.", field=_field_name("lasts")))
        return dict(MOMENTS[moment]), [tr_name(moment)]
    duration = DURATIONS[_chosen("lasts", lasts, DURATIONS) if lasts else "The scene"]
    return MOMENTS[moment] | duration.fields, [tr_name(moment), duration.said()]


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
        tr("A {kind} effect is typed as {example}.", kind=tr_name(kind.key), example=kind.example),
    )
    conditions = _field("when", lambda: names.split(limits.text(when, tr("list"), 300)))
    advice = tr("For anything else, start with {word}: {word} outnumbered.", word="if")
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
        raise _wrong(field, f"{validation.reason(first)}.") from None
    said = headed(tr_name(name), what) + (f" ({'; '.join(conditions)})" if conditions else "") + f". {', '.join(timed)}"
    if after is None:
        return feature.but(effects=(*feature.effects, effect)), said
    checks = [at for at, each in enumerate(feature.effects) if isinstance(each, CheckEffect)]
    if not checks or isinstance(effect, CheckEffect):
        raise _wrong("on", tr("That follows a check, and is not one. Add the Check effect first."))
    effects, check = list(feature.effects), feature.effects[checks[-1]]
    effects[checks[-1]] = check.but(**{after: (*getattr(check, after), effect)})
    return feature.but(effects=tuple(effects)), said
