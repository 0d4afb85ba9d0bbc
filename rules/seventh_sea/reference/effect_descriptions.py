"""Describing a feature's effects in words, for /rule and the menus of what XP buys."""

import re
from collections.abc import Iterator, Mapping, Sequence

from rules.language.translate import tr
from rules.seventh_sea.content import catalogue
from rules.seventh_sea.content.amounts import Amount
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.effects import (
    ActionEffect,
    BlowEffect,
    CheckEffect,
    ConditionEffect,
    Effect,
    Feature,
    FlagEffect,
    GrantEffect,
    NoteEffect,
    OverrideEffect,
    PoolEffect,
    RaiseEffect,
    RollEffect,
    StatEffect,
    WoundsEffect,
)
from rules.seventh_sea.effects import wounds
from rules.seventh_sea.rolling import plans

# How a tag reads: by the whole tag, or else by its kind, with {} for the rest. `not` goes in front of any of them.
_TAGS = {
    "roll": "on {} rolls",
    "roll:check|roll:damage|roll:initiative|roll:healing": "on any roll",
    "roll:check": "on skill and Trait rolls",
    "roll:trait": "on bare Trait rolls",
    "roll:contest": "in contests",
    "roll:damage": "on damage",
    "roll:attack": "on attacks",
    "roll:initiative": "on Initiative",
    "roll:full defense": "on the Full Defense roll",
    "roll:parry": "on a Parry",
    "roll:fear": "against Fear",
    "attack:wounding": "if it deals Wounds",
    "attack:damaging": "if it rolls damage",
    "attack:with Strength": "where Strength is added",
    "soul:dice": "when Soul is spent on dice",
    "soul:skill": "when Soul is spent on that",
    "roll:together": "on cooperative and cumulative rolls",
    "roll:recognise": "on rolls to recognise someone",
    "skill": "with {}",
    "group": "with {} skills",
    "trait": "with {}",
    "using": "when using {}",
    "emphasis": "with the {} Emphasis",
    "weapon": "with {}",
    "holding": "holding {}",
    "hand": "with {} in the main hand",
    "off hand": "with {} in the off hand",
    "attack": "when the attack is {}",
    "attack:melee": "in melee",
    "attack:ranged": "at range",
    "attack:beyond 250": "beyond 250 feet",
    "attack:just loaded": "straight after loading",
    "attack:raised": "with a Raise",
    "against": "against {} attacks",
    "maneuver": "for {}",
    "stance": "in {}",
    "condition": "while {}",
    "has": "having {}",
    "is": "while {}",
    "is:fighting": "in a skirmish",
    "is:aboard": "aboard ship",
    "is:monster": "a monster",
    "is:Prey": "of a kind that you have studied",
    "turn": "in {}",
    "turn:own": "on your turn",
    "turn:first": "first to act this round",
    "turn:acted": "done acting this round",
    "turn:harmed": "hurt this round",
    "turn:held": "with an action held",
    "turn:round start": "as a round starts",
    "margin": "by {}",
    "soul": "when Soul is spent for {}",
    "about": "for {}",
}
_WEAPONS = {
    "Unarmed": "bare hands",
    "Improvised": "an improvised weapon",
    **{word: f"a {word} weapon" for word in ("Small", "Medium", "Large", "Fencing")},
}
_TRIGGERS = {
    "use": "when used",
    "bought": "when bought",
    "session": "each session",
    "month": "each month",
    "skirmish": "as a skirmish starts",
    "round": "as a round starts",
    "turn": "as your turn starts",
    "round end": "as a round ends",
    "hit": "after you hit",
    "miss": "after you miss",
    "was hit": "after you are hit",
    "was missed": "after you are missed",
    "parried": "after you parry",
    "dying": "when you would die",
    "dash": "after a Simple move",
    "acted": "after you act",
    "attacked": "after you attack",
    "damaging": "after a hit, in place of the Damage Roll",
    "wounding": "just before you take Wounds",
    "bested": "after a round in which you hit a foe who did not hit you",
}
_SPANS = {
    "turn": "until the next turn starts",
    "this turn": "for this turn",
    "next turn": "until the next turn ends",
    "ever": "from then on",
}
_STATS = {
    "Armor bonus": "Armor TN from armor",
    "Armor factor": "the multiple of the target's armor bonus",
    "Armor cut": "of the target's armor bonus",
    "Reduction cut": "of the target's Reduction",
    "Drama": "Drama each session",
    "Unlucky": "Drama for the GM each session, against you only",
    "Raise cap": "the most Raises that you may call",
    "Wound penalty": "to wound penalties",
    "Wound Land": "Land for Wound levels",
    "Rest": "Wounds healed by a night's rest",
    "Pace": "Sea for moving",
    "Range": "feet of range",
    "Range percent": "percent of range",
    "Stride": "feet on one move",
    "Terrain": "to the terrain penalty",
    "Ready": "the Simple Actions to ready it",
    "Boarding": "on your side's boarding rolls",
    "Integrity loss": "points on each Integrity loss",
    "Integrity gain": "points on each Integrity gain",
    "Confession months": "months for hearing a confession",
    "Sermon Soul": "Soul regained from a sermon",
    "Drama against": "Drama to spend against that foe",
    "Levels ignored": "Wound levels ignored",
    "Worst level": "the worst Wound level, counting Healthy as 0,",
    "Fear ignored": "ranks of Fear ignored",
}
_FLAGS = {
    "skilled": "a skill that you lack counts as rank 1",
    "helpless": "Armor TN is 5 + armor",
    "no Attack": "no Attack stance",
    "no Strength": "no Strength is added to damage",
    "no Healthy level": "the Healthy level is always full",
    "keeps Full Defense": "the last Full Defense roll may be kept",
    "acts in Full Defense": "one Simple Action other than an attack in Full Defense",
    "half Reputation": "Reputation gains are halved",
    "shatters": "it breaks if it deals too many Wounds at once",
    "charges mounted": "Full Attack is allowed while mounted",
    "finds an opening": "the foe's Armor TN is 5 + armor",
    "watches the roll": "it bears on the next roll",
}
_GRANTS = {
    "Civil discount": "each Civil rank costs {} less at creation",
    "Civil cap": "Civil skills may go {} higher at creation",
    "Civil surcharge": "Civil ranks cost {} more times their price",
    "Soul discount": "each rank of Soul costs {} less",
}
_ACTS = {"attack": "an attack", "ready": "readying it", "pick up": "picking it up", "string": "stringing it"}
_POOLS = {"skirmish Drama": "Drama for this skirmish", "attacks": "attack at once"}
_ALL_GONE = -100
"""More than anyone has."""


def actions(cost: int) -> str:
    if cost > 2:
        return tr("{cost} Complex Actions", cost=cost // 2) if cost % 2 == 0 else tr("{cost} Simple Actions", cost=cost)
    return tr("a {value} Action", value=("Free", "Simple", "Complex")[cost])


def amount(given: Amount) -> str:
    return str(given).replace("*", " × ").replace("$", tr("the one chosen"))


def _term(given: Amount) -> str:
    """An amount that can stand inside `XkY`."""
    return str(given) if isinstance(given, int) else f"({amount(given)})"


def signed(given: Amount) -> str:
    return f"{given:+}" if isinstance(given, int) else amount(given if given.startswith(("+", "-")) else f"+{given}")


def _shown(content: Content, kind: str, key: str) -> str:
    """The name of the entry that a tag gives the id of, if it gives one."""
    if kind in ("skill", "weapon", "holding", "hand", "off hand"):
        return content.skill_name(content.item_name(key))
    entries: dict[str, Mapping[str, Feature]] = {
        "maneuver": content.all_maneuvers,
        "stance": content.stances,
        "condition": content.conditions,
        "has": content.qualities,
    }
    return catalogue.name_of(key, entries.get(kind, {}))


def _tag(content: Content, tag: str, other: str) -> tuple[str, str]:
    """A tag as a pattern and what goes in it. `other` is how the other party is spoken of."""
    kind, _, rest = tag.partition(":")
    if kind == "foe":
        pattern, said = _tag(content, rest, other)
        return (
            tr("against {{}}")
            if rest.startswith("about:")
            else tr("if {other} {pattern}", other=other, pattern=pattern)
        ), said
    rest = _shown(content, kind, rest)
    if kind in ("weapon", "holding", "hand", "off hand"):
        rest = _WEAPONS.get(rest, rest)
    if kind == "about" and rest.startswith(("in ", "on ", "at ", "with ")):
        return "{}", rest
    return _TAGS.get(tag) or _TAGS.get(kind, "{}"), rest.replace("$", tr("the one chosen"))


def _clause(content: Content, clause: str, other: str) -> str:
    if "|" in clause and clause in _TAGS:
        return _TAGS[clause]
    patterns: dict[str, list[str]] = {}
    for tag in clause.removeprefix("!").split("|"):
        pattern, rest = _tag(content, tag, other)
        patterns.setdefault(pattern, []).append(rest)
    said = " or ".join(pattern.format(" or ".join(rests)) for pattern, rests in patterns.items())
    said = re.sub(r"\b(is|are) with\b", r"\1 fighting with", said.replace("is while", "is"))
    return tr("not {said}", said=said) if clause.startswith("!") else said


def circumstances(content: Content, when: Sequence[str], other: str = "the foe is") -> list[str]:
    return [_clause(content, clause, other) for clause in when]


def _roll(effect: RollEffect) -> Iterator[str]:
    if effect.rolled or effect.kept:
        less = any(isinstance(each, int) and each < 0 for each in (effect.rolled, effect.kept))
        dice = f"{_term(effect.rolled)}k{_term(effect.kept)}"
        yield "-" + re.sub(r"(?<![( \w])-|(?<=k)-", "", dice) if less else f"+{dice}"
    if effect.flat:
        yield tr("{signed} to the total", signed=signed(effect.flat))
    if effect.tn:
        yield tr("{signed} to the TN", signed=signed(effect.tn))


def _stat(content: Content, effect: StatEffect) -> Iterator[str]:
    name = _STATS.get(effect.stat) or content.skill_name(effect.stat.removeprefix("skill:")).replace(
        "$", tr("to the Trait chosen")
    )
    levels = dict(enumerate(wounds.PENALTIES))
    if effect.stat == "Worst level" and isinstance(effect.becomes, int) and effect.becomes in levels:
        yield tr("Wounds count as no worse than {levels}", levels=levels[effect.becomes])
    elif effect.becomes is not None:
        yield tr("{removeprefix} is {amount}", removeprefix=name.removeprefix("to "), amount=amount(effect.becomes))
    if effect.add and effect.stat in ("Armor cut", "Reduction cut"):
        yield tr("ignores {amount} {name}", amount=amount(effect.add), name=name)
    elif effect.add == _ALL_GONE:
        yield tr("no {name}", name=name)
    elif effect.add:
        yield f"{signed(effect.add)} {name}"


def _raises(count: Amount, kind: str = "") -> str:
    return plans.raises_text(count, kind) if isinstance(count, int) else f"{_term(count)} {kind}Raises"


def _check(content: Content, effect: CheckEffect) -> Iterator[str]:
    bonus = f" {signed(effect.flat)}" if effect.flat else ""
    rolled = "/".join(filter(None, (content.skill_name(effect.roll), effect.trait)))
    yield tr("roll {rolled}{bonus} at TN {amount}", rolled=rolled, bonus=bonus, amount=amount(effect.tn))
    for result, effects in (("success", effect.success), ("failure", effect.failure)):
        if effects:
            yield tr(
                "on {result}, {effects}",
                result=result,
                effects=" and ".join(_sentence(content, each, nested=True) for each in effects),
            )


def _wounds(effect: WoundsEffect) -> Iterator[str]:
    heals = str(effect.amount).startswith("-")
    more = f" +{_term(effect.rolled)}k0" if effect.rolled else ""
    size = f"{amount(effect.amount).removeprefix('-')}{more}"
    yield tr("{size} Wounds healed", size=size) if heals else tr("{size} Wounds", size=size)
    if effect.reduced:
        yield tr("less Reduction")
    if effect.shared:
        yield tr("as many to you")


def _does(content: Content, effect: Effect) -> Iterator[str]:
    match effect:
        case RollEffect():
            yield from _roll(effect)
        case StatEffect():
            yield from _stat(content, effect)
        case RaiseEffect():
            if effect.free:
                yield _raises(effect.free, "Free ")
            if effect.required:
                yield tr("{raises} more needed", raises=_raises(effect.required))
            if effect.least:
                yield tr("at least {raises} must be called", raises=_raises(effect.least))
        case ActionEffect():
            yield tr(
                "{get} takes {actions}", get=_ACTS.get(effect.act, f"to {effect.act}"), actions=actions(effect.cost)
            )
        case FlagEffect():
            yield _FLAGS.get(effect.flag, effect.flag)
        case OverrideEffect():
            explosions = {9: tr("dice explode on 9 and 10"), 10: tr("dice explode"), 11: tr("dice do not explode")}
            yield from [explosions[effect.explode_on]] if effect.explode_on else []
            yield from [f"DR {effect.dr}"] if effect.dr else []
        case GrantEffect():
            yield _GRANTS.get(effect.grant, effect.grant + " {}").format(amount(effect.amount))
        case PoolEffect():
            yield f"{signed(effect.amount)} {_POOLS.get(effect.pool, effect.pool)}"
        case WoundsEffect():
            yield from _wounds(effect)
        case BlowEffect():
            yield effect.does + (f" ({amount(effect.amount)})" if effect.amount else "")
        case ConditionEffect():
            condition = catalogue.name_of(effect.condition, content.conditions)
            yield condition if effect.level else tr("no longer {condition}", condition=condition)
        case NoteEffect():
            yield effect.text.rstrip(".")
        case CheckEffect():
            yield from _check(content, effect)


def _lasts(effect: Effect) -> list[str]:
    if isinstance(effect, PoolEffect | WoundsEffect | BlowEffect | ConditionEffect | NoteEffect | CheckEffect):
        return []
    ends = [
        tr("or until {removeprefix}", removeprefix=_TRIGGERS.get(each, each).removeprefix("after "))
        for each in effect.until
    ]
    span = _SPANS.get(effect.lasts, f"for the {effect.lasts}")
    return [
        *(["once"] if effect.once else []),
        *([tr("between you two")] if effect.personal else []),
        " ".join([span, *ends]),
    ]


def _sentence(content: Content, effect: Effect, *, nested: bool = False) -> str:
    begins = effect.on != "always"
    first, *rest = circumstances(content, effect.when, tr("you are") if effect.side == "foe" else tr("the foe is")) or [
        ""
    ]
    whose = tr("for the target, ") if effect.to == "target" else ""
    if effect.side == "foe":
        whose += tr("for those who act against you, ")
    does = ", ".join(_does(content, effect)) or "nothing"
    comma = "," if first and ", " in does else ""
    parts = [f"{whose}{does}{comma} {first}".strip(), *rest]
    parts += [tr("at most {amount}", amount=amount(effect.most))] if effect.most is not None else []
    said = ", ".join([*parts, *(_lasts(effect) if begins or nested else [])])
    if not begins:
        return said
    return f"{', '.join([_TRIGGERS.get(effect.on, effect.on), *circumstances(content, effect.provided)])}: {said}"


def sentence(content: Content, effect: Effect) -> str:
    said = _sentence(content, effect)
    return f"{said[0].upper()}{said[1:]}."


def sentences(content: Content, effects: Sequence[Effect], rank: str = "") -> list[str]:
    """One for each different effect. `rank` says what that word stands for in their amounts."""
    said = [sentence(content, effect) for effect in effects]
    if rank:
        said = [re.sub(r"(?<![^+( ×-])rank(?![ ]\d)\b", rank, each) for each in said]
    return list(dict.fromkeys(said))


def costs(feature: Feature) -> list[str]:
    paid = ([tr("{soul} Soul", soul=feature.soul)] if feature.soul else []) + (
        [tr("{drama} Drama", drama=feature.drama)] if feature.drama else []
    )
    paid += [actions(feature.actions)] if feature.actions else []
    span = tr("in all") if feature.per == "ever" else f"a {feature.per}"
    return [
        *([tr("Costs {paid}.", paid=" and ".join(paid))] if paid else []),
        *([] if feature.uses is None else [tr("Uses {span}: {amount}.", span=span, amount=amount(feature.uses))]),
        *(
            []
            if feature.number is None
            else [tr("You choose the number, up to {amount}.", amount=amount(feature.number))]
        ),
        *([tr("It is offered, and you choose.")] if feature.optional else []),
    ]


def lines(content: Content, feature: Feature, rank: str = "", *, bullet: str = "• ") -> list[str]:
    """Its note, each of its effects, and what it costs. `rank` names what that word means in its amounts."""
    said = sentences(content, feature.effects, rank)
    note = [feature.note] if feature.note and feature.note not in said else []
    return [*note, *(bullet + each for each in said), *costs(feature)]


def paragraph(content: Content, feature: Feature) -> str:
    return " ".join(lines(content, feature, bullet=""))
