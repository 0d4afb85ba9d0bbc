"""Describing a feature's effects in words, for /rule and the menus of what XP buys."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from rules.language.formats import joined, upper_first
from rules.language.translate import Message, headed, tr, tr_name, tr_plural, tr_text
from rules.seventh_sea.content import catalogue, labels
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
    Trigger,
    WoundsEffect,
)
from rules.seventh_sea.effects import triggers, wounds
from rules.seventh_sea.reference import circumstances, effect_phrases

_ALL_GONE = -100
"""More than anyone has."""
_OPERAND = re.compile(r"[^-+*/ ](?:[^-+*/]*[^-+*/ ])?")


def actions(cost: int) -> str:
    """A cost that is counted in Simple Actions."""
    if cost <= 2:
        return (tr("a Free Action"), tr("a Simple Action"), tr("a Complex Action"))[cost]
    if cost % 2:
        return tr_plural("{count} Simple Action", "{count} Simple Actions", cost)
    return tr_plural("{count} Complex Action", "{count} Complex Actions", cost // 2)


@dataclass(frozen=True)
class Formulas:
    """Shows amounts."""

    meanings: Mapping[str, str]
    """What to show for those words in them that stand for something particular, such as `rank`."""

    def _operand(self, found: re.Match[str]) -> str:
        name = found[0]
        return name if name[0].isdigit() else self.meanings.get(name) or labels.shown(name)

    def plain(self, given: Amount) -> str:
        return _OPERAND.sub(self._operand, str(given)).replace("*", " × ")

    def signed(self, given: Amount) -> str:
        return self.plain(given if str(given).startswith(("+", "-")) else f"+{given}")

    def bracketed(self, given: Amount) -> str:
        """An amount that can stand inside `XkY`."""
        return str(given) if isinstance(given, int) else f"({self.plain(given)})"


def count_of(amount: Amount) -> int:
    """The number that a noun after an amount agrees with. A formula takes the plural."""
    return amount if isinstance(amount, int) else 2


def _roll(effect: RollEffect, show: Formulas) -> Iterator[str]:
    if effect.rolled or effect.kept:
        counts = (effect.rolled, effect.kept)
        less = any(isinstance(each, int) and each < 0 for each in counts)
        yield ("-" if less else "+") + "k".join(show.bracketed(each).removeprefix("-") for each in counts)
    if effect.flat:
        yield tr("{amount} to the total", amount=show.signed(effect.flat))
    if effect.tn:
        yield tr("{amount} to the TN", amount=show.signed(effect.tn))


def _stat(content: Content, effect: StatEffect, show: Formulas) -> Iterator[str]:
    stat, levels = effect.stat, dict(enumerate(wounds.PENALTIES))
    name = (
        content.skill_name(stat.removeprefix("skill:")) if stat.startswith("skill:") else tr_name(stat, labels.FIGURE)
    )
    if stat == "Worst level" and isinstance(effect.becomes, int) and effect.becomes in levels:
        yield tr("Wounds count as no worse than {level}", level=tr_name(levels[effect.becomes]))
    elif effect.becomes is not None and stat in effect_phrases.STAT_VALUES:
        yield effect_phrases.STAT_VALUES[stat](amount=show.plain(effect.becomes))
    elif effect.becomes is not None:
        yield tr("{stat} is {amount}", stat=name, amount=show.plain(effect.becomes))
    if not effect.add:
        return
    if stat in effect_phrases.STAT_CUTS:
        yield effect_phrases.STAT_CUTS[stat](amount=show.plain(effect.add))
    elif stat in effect_phrases.STAT_CHANGES:
        yield effect_phrases.STAT_CHANGES[stat](amount=show.signed(effect.add), count=count_of(effect.add))
    elif effect.add == _ALL_GONE:
        yield tr("no {stat}", stat=name)
    elif stat == "Soul Points":
        count, amount = count_of(effect.add), show.signed(effect.add)
        yield tr_plural("{amount} Soul Point", "{amount} Soul Points", count, amount=amount)
    else:
        yield f"{show.signed(effect.add)} {name}"


def _raises(effect: RaiseEffect, show: Formulas) -> Iterator[str]:
    counted = (
        (effect.free, Message("{amount} Free Raise", "{amount} Free Raises")),
        (effect.required, Message("{amount} Raise more needed", "{amount} Raises more needed")),
        (effect.least, Message("at least {amount} Raise must be called", "at least {amount} Raises must be called")),
    )
    for amount, phrase in counted:
        if amount:
            yield phrase(amount=show.bracketed(amount), count=count_of(amount))


def _check(content: Content, effect: CheckEffect, show: Formulas) -> Iterator[str]:
    rolled = "/".join(map(content.skill_name, filter(None, (effect.roll, effect.trait))))
    rolled += f" {show.signed(effect.flat)}" if effect.flat else ""
    yield tr("roll {skill} at TN {amount}", skill=rolled, amount=show.plain(effect.tn))
    for effects, phrase in (
        (effect.success, Message("on success, {effects}")),
        (effect.failure, Message("on failure, {effects}")),
    ):
        if effects:
            yield phrase(effects=joined([_described(content, each, show, nested=True) for each in effects]))


def _wounds(effect: WoundsEffect, show: Formulas) -> Iterator[str]:
    size = show.plain(effect.amount).removeprefix("-")
    size += f" +{show.bracketed(effect.rolled)}k0" if effect.rolled else ""
    count = int(size) if size.isdigit() else 2
    if str(effect.amount).startswith("-"):
        yield tr_plural("{amount} Wound healed", "{amount} Wounds healed", count, amount=size)
    else:
        yield tr_plural("{amount} Wound", "{amount} Wounds", count, amount=size)
    if effect.reduced:
        yield tr("less Reduction")
    if effect.shared:
        # Translators: as many Wounds as the target takes.
        yield tr("as many to you")


def _does(content: Content, effect: Effect, show: Formulas) -> Iterator[str]:
    match effect:
        case RollEffect():
            yield from _roll(effect, show)
        case StatEffect():
            yield from _stat(content, effect, show)
        case RaiseEffect():
            yield from _raises(effect, show)
        case ActionEffect():
            yield effect_phrases.ACTS[effect.act](actions=actions(effect.cost))
        case FlagEffect():
            yield flag() if (flag := effect_phrases.FLAGS.get(effect.flag)) else tr_name(effect.flag)
        case OverrideEffect():
            yield from [effect_phrases.EXPLOSIONS[effect.explode_on]()] if effect.explode_on else []
            yield from [tr("DR {dice}", dice=effect.dr)] if effect.dr else []
        case GrantEffect():
            yield effect_phrases.GRANTS[effect.grant](amount=show.plain(effect.amount), count=count_of(effect.amount))
        case PoolEffect():
            amount, pool = show.signed(effect.amount), effect_phrases.POOLS.get(effect.pool)
            yield pool(amount=amount, count=count_of(effect.amount)) if pool else f"{amount} {tr_name(effect.pool)}"
        case WoundsEffect():
            yield from _wounds(effect, show)
        case BlowEffect():
            yield effect_phrases.BLOWS[effect.does]() + (f" ({show.plain(effect.amount)})" if effect.amount else "")
        case ConditionEffect():
            condition = catalogue.name_of(effect.condition, content.conditions)
            yield condition if effect.level else tr("no longer {condition}", condition=condition)
        case NoteEffect():
            yield tr_text(effect.text).rstrip(".")
        case CheckEffect():
            yield from _check(content, effect, show)


def _until(trigger: Trigger) -> str:
    if trigger in effect_phrases.UNTIL:
        return effect_phrases.UNTIL[trigger]()
    # Translators: follows how long an effect lasts. The moment is a phrase such as "after you parry".
    return tr("or it ends {moment}", moment=effect_phrases.TRIGGERS[trigger]())


def _lasts(effect: Effect) -> Iterator[str]:
    if isinstance(effect, triggers.AT_ONCE):
        return
    if effect.once:
        yield tr("once")
    if effect.personal:
        yield tr("between you two")
    yield " ".join([effect_phrases.SPANS[effect.lasts](), *map(_until, effect.until)])


def _described(content: Content, effect: Effect, show: Formulas, *, nested: bool = False) -> str:
    """A list of phrases: whom it affects, what it does, where it applies and how long it lasts."""
    parts = [tr("for the target")] if effect.to == "target" else []
    parts += [tr("for those who act against you")] if effect.side == "foe" else []
    does = ", ".join(_does(content, effect, show)) or tr("nothing")
    where = circumstances.phrases(content, effect.when, aimed_at_holder=effect.side == "foe")
    parts += [does, *where] if ", " in does or not where else [f"{does} {where[0]}", *where[1:]]
    parts += [] if effect.most is None else [tr("at most {amount}", amount=show.plain(effect.most))]
    if effect.on == "always":
        return ", ".join([*parts, *(_lasts(effect) if nested else ())])
    moment = [effect_phrases.TRIGGERS[effect.on](), *circumstances.phrases(content, effect.provided)]
    return headed(", ".join(moment), ", ".join([*parts, *_lasts(effect)]))


def sentence(content: Content, effect: Effect, rank: str = "") -> str:
    """`rank` says what that word stands for in its amounts."""
    return upper_first(_described(content, effect, Formulas({"rank": rank}))) + "."


def sentences(content: Content, effects: Sequence[Effect], rank: str = "") -> list[str]:
    """One for each different effect."""
    return list(dict.fromkeys(sentence(content, effect, rank) for effect in effects))


def _costs(feature: Feature) -> Iterator[str]:
    show = Formulas({})
    paid = [tr("{amount} Soul", amount=feature.soul)] if feature.soul else []
    paid += [tr("{amount} Drama", amount=feature.drama)] if feature.drama else []
    paid += [actions(feature.actions)] if feature.actions else []
    if paid:
        yield tr("Costs {costs}.", costs=joined(paid))
    if feature.uses is not None:
        yield effect_phrases.USES[feature.per](amount=show.plain(feature.uses))
    if feature.number is not None:
        yield tr("You choose the number, up to {amount}.", amount=show.plain(feature.number))
    if feature.optional:
        yield tr("It is offered, and you choose.")


def lines(content: Content, feature: Feature, rank: str = "", *, bullet: str = "• ") -> list[str]:
    """Its note, each of its effects, and what it costs."""
    said, note = sentences(content, feature.effects, rank), tr_text(feature.note)
    return [*([note] if note and note not in said else []), *(bullet + each for each in said), *_costs(feature)]


def paragraph(content: Content, feature: Feature) -> str:
    return " ".join(lines(content, feature, bullet=""))
