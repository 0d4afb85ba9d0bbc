"""Features that their holder chooses to use, and the pools that effects add to."""

from rules import limits, names
from rules.names import Choice
from rules.refusal import Refusal
from rules.seventh_sea import checks, gear, points, standing, triggers
from rules.seventh_sea.effects import Effect, PoolEffect
from rules.seventh_sea.figure import Figure, Source
from rules.seventh_sea.skirmish import actions
from rules.seventh_sea.state import SeaMove, change_fight


def usable(figure: Figure) -> list[Choice[tuple[Source, list[Effect]]]]:
    return [Choice(source.feature.name, (source, effects)) for source, effects in triggers.waiting(figure, "use")]


def use(move: SeaMove, who: str, typed: str, target: str = "", number: int = 0) -> None:
    hero = checks.able(move, move.acting(who))
    other = move.find(target) if target else None
    figure = Figure(hero, foe=other, values={"number": limits.amount(number, "number", least=0, most=100)})
    source, effects = names.pick(typed, usable(figure), "feature to use")
    feature = source.feature
    if other is None and any(effect.to == "target" or effect.personal for effect in effects):
        raise Refusal(f"{feature.name} is used on someone. Name them in target:.")
    move.require(
        triggers.uses_left(figure, source) != 0,
        f"{hero.name} has no use of {feature.name} left this {feature.per}. Wait for the next.",
    )
    with move.in_secret(hero.hidden or bool(other and other.hidden)):
        if feature.actions:
            actions.spend(move, hero, feature.actions, feature.name)
        move.tell(f"{hero.name} uses {feature.name}" + (f" on {other.name}" if other else ""), hero)
        if feature.note:
            move.tell(feature.note, hero)
        triggers.set_off(move, figure, source, effects)
    move.game.carry_on(move)


@triggers.perform.register
def _pool(effect: PoolEffect, firing: triggers.Firing) -> None:
    move, why, amount = firing.move, firing.name, firing.value(effect.amount)
    hero = firing.subject(effect)
    match effect.pool:
        case "Drama" | "skirmish Drama":
            points.move_drama(move, hero, amount, why, for_skirmish=effect.pool != "Drama" and amount > 0)
        case "Soul":
            points.move_soul(move, hero, amount, why)
        case "guilders":
            gear.move_money(move, hero, amount, "guilders", why)
        case "Initiative":
            change_fight(move, hero, initiative=hero.fight.initiative + amount)
            move.tell(f"{hero.name}: Initiative {amount:+} for {why}", hero)
        case "attacks":
            change_fight(move, hero, attacks=max(0, hero.fight.attacks + amount))
            move.tell(f"{why}: {hero.name} may attack again at once", hero)
        case score:
            standing.shift(move, hero, score, amount, why)
