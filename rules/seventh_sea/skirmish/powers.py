"""Features that their holder chooses to use, and the pools that effects add to."""

from typing import NamedTuple

from rules.core import limits, names
from rules.core.errors import Breach, Forbidden, Refusal
from rules.core.events import Event
from rules.core.names import Choice
from rules.dice.labels import tell_label
from rules.language.translate import tr, tr_context, tr_plural, tr_text
from rules.seventh_sea.adventuring import actions, reputation, shopping
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaMove, SeaTable, change_fight
from rules.seventh_sea.content import catalogue, labels, spans
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.effects import Effect, Feature, PoolEffect
from rules.seventh_sea.effects import points, triggers, wounds
from rules.seventh_sea.effects.effective_stats import EffectiveStats, Source
from rules.seventh_sea.effects.points import Reason
from rules.seventh_sea.rolling import checks
from rules.seventh_sea.skirmish import turns
from rules.seventh_sea.skirmish.exchanges import FeatureUsed


class InitiativeChanged(Event):
    tag = "InitiativeChanged"

    name: str
    change: int
    source: str
    """The name of the feature, as it was shown."""


class FreeAttackGained(Event):
    tag = "FreeAttackGained"

    name: str
    source: str
    """The name of the feature, as it was shown."""


class Power(NamedTuple):
    source: Source
    effects: list[Effect]

    @property
    def feature(self) -> Feature:
        return self.source.feature

    @property
    def targeted(self) -> bool:
        return any(effect.to == "target" or effect.personal for effect in self.effects)


def _waiting(stats: EffectiveStats) -> list[Power]:
    """The features whose moment it is. One that answers Wounds is among them just after Wounds from no attack."""
    wounding = triggers.waiting(stats, "wounding") if stats.hero.fresh_wounds else []
    return [Power(*pair) for pair in (*triggers.waiting(stats, "use"), *wounding)]


def usable(table: SeaTable, hero: Hero) -> list[Choice[Power]]:
    """What a character can use, and pay for, at this moment."""
    stats = EffectiveStats(table.content, hero)
    able = (power for power in _waiting(stats) if triggers.affordable(table, stats, power.source))
    return [labels.choice(power.feature.name, power, power.feature.other_names) for power in able]


def price(content: Content, hero: Hero, source: Source) -> str:
    feature, left = source.feature, triggers.uses_left(EffectiveStats(content, hero), source)
    costs = []
    if feature.soul:
        costs.append(tr("{amount} Soul", amount=feature.soul))
    if feature.drama:
        costs.append(tr("{amount} Drama", amount=feature.drama))
    if feature.actions:
        costs.append(actions.NAMES[min(feature.actions, actions.COMPLEX)]())
    if left is not None:
        # Translators: how many uses of a technique remain.
        costs.append(tr_plural("{count} left", "{count} left", left))
    return ", ".join(costs)


def most_number(stats: EffectiveStats, source: Source) -> int:
    """The highest number that a feature can now be used with, or 0 if it takes none."""
    feature = source.feature
    if feature.number is None:
        return 0
    most, left = stats.value(feature.number, source.rank), triggers.uses_left(stats, source)
    return max(1, min(most, left) if feature.counts_number and left else most)


def _chosen(move: SeaMove, stats: EffectiveStats, typed: str) -> Power:
    """The feature named. One that is held but cannot be used now is refused for that reason, and not as unknown."""
    now = {power.feature.id: power for power in _waiting(stats)}
    held = {s.feature.id: s.feature for s in stats.sources if any(e.on != "always" for e in s.feature.effects)}
    exact = names.exactly(typed, catalogue.choices(held.values()))
    usual = catalogue.choices(power.feature for power in now.values())
    feature = exact or names.pick(
        typed, usual if names.matches(typed, usual) else catalogue.choices(held.values()), tr("feature to use")
    )
    if feature.id in now:
        return now[feature.id]
    effects: list[Effect] = [effect for effect in feature.effects if effect.on == "use"]
    refusal = tr(
        "This is not the moment for {feature}. It is offered on the card when it can be used.", feature=feature.label
    )
    if not effects:
        raise Refusal(refusal, "not-the-moment")
    move.forbid(Forbidden(refusal, Breach("not-the-moment", "Swordsman schools", stats.hero.id, feature.id)))
    return Power(next(source for source in stats.sources if source.feature is feature), effects)


def use(move: SeaMove, who: str, typed: str, target: str = "", number: int = 0, label: str = "") -> None:
    hero, other = turns.actor(move, who), move.find(target) if target else None
    unhurt = hero.but(wounds=max(0, hero.wounds - hero.fresh_wounds))
    values = {
        "number": limits.amount(number, tr("number"), least=0, most=100) or 1,
        "Wounds": hero.fresh_wounds,
        "new penalty": wounds.penalty(move, EffectiveStats(move.content, hero))[1]
        - wounds.penalty(move, EffectiveStats(move.content, unhurt))[1],
    }
    stats = EffectiveStats(move.content, hero, foe=other, values=values)
    power = _chosen(move, stats, typed)
    feature, left = power.feature, triggers.uses_left(stats, power.source)
    checks.able(move, unhurt if power.effects[0].on == "wounding" else hero)
    if other is None and power.targeted:
        raise Refusal(tr("{feature} is used on someone. Name them in target:.", feature=feature.label), "no-target")
    if feature.number is not None:
        most = max(1, stats.value(feature.number, power.source.rank))
        limits.amount(values["number"], tr("number for {feature}", feature=feature.label), most=most)
    if left is not None and left < (values["number"] if feature.counts_number else 1):
        refusal = spans.too_few_uses(hero.name, feature.label, feature.per, left)
        move.forbid(Forbidden(refusal, Breach("too-few-uses", "Limited uses", hero.id, feature.id)))
    with move.in_secret(hero.hidden or bool(other and other.hidden)):
        if feature.actions:
            actions.spend(move, hero, feature.actions, tr_context("infinitive", "use {feature}", feature=feature.label))
        used = FeatureUsed(
            character=hero.id,
            name=hero.name,
            feature=feature.id,
            feature_name=feature.name,
            number=None if feature.number is None else values["number"],
            target_name=other.name if other else "",
        )
        move.emit(used, hero)
        tell_label(move, label)
        if feature.note:
            move.tell(tr_text(feature.note), hero)
        triggers.set_off(move, stats, power.source, power.effects)
    move.game.carry_on(move)


def perform_pool(effect: PoolEffect, firing: triggers.Firing) -> None:
    move, why, amount = firing.move, firing.label, firing.value(effect.amount)
    hero = firing.subject(effect)
    match effect.pool:
        case "Drama" | "skirmish Drama":
            points.move_drama(
                move, hero, amount, Reason.FEATURE, why, for_skirmish=effect.pool != "Drama" and amount > 0
            )
        case "Soul":
            points.move_soul(move, hero, amount, Reason.FEATURE, why)
        case "guilders":
            shopping.move_money(move, hero, amount, "guilders", Reason.FEATURE, why)
        case "Initiative":
            change_fight(move, hero, initiative=hero.fight.initiative + amount)
            move.emit(InitiativeChanged(character=hero.id, name=hero.name, change=amount, source=why), hero)
        case "attacks":
            change_fight(move, hero, attacks=max(0, hero.fight.attacks + amount))
            move.emit(FreeAttackGained(character=hero.id, name=hero.name, source=why), hero)
        case score:
            reputation.shift(move, hero, score, amount, why)
