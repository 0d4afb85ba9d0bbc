"""The effect engine's acting side: setting effects off, counting uses, and ending what has begun."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import singledispatch
from typing import Any

from rules.seventh_sea import amounts, points
from rules.seventh_sea.amounts import Amount
from rules.seventh_sea.effects import Effect, Lasting, NoteEffect, Span, Trigger, holds
from rules.seventh_sea.figure import Figure, Source
from rules.seventh_sea.roll_and_keep import Pool, ten_dice, throw
from rules.seventh_sea.sheet import Hero
from rules.seventh_sea.state import SeaMove

_AMOUNTS = ("rolled", "kept", "flat", "tn", "add", "becomes", "free", "required", "amount")


@dataclass(frozen=True, slots=True)
class Firing:
    """One feature going off."""

    move: SeaMove
    name: str
    holder: Hero
    target: Hero | None = None
    rank: int = 1
    values: Mapping[str, int] = field(default_factory=dict)
    origin: int | None = None

    def subject(self, effect: Effect) -> Hero:
        return self.move.fresh(self.target if effect.to == "target" and self.target else self.holder)

    def value(self, amount: Amount) -> int:
        figure = Figure(self.move.fresh(self.holder), values=self.values)

        def look_up(name: str) -> int:
            if not amounts.DICE.fullmatch(name):
                return figure.look_up(name, self.rank)
            thrown = throw(self.move, ten_dice(Pool.read(name)))
            self.move.tell(f"{self.name} {name}: {'; '.join(thrown.lines())}", self.holder)
            return thrown.total

        return amounts.value(amount, look_up)


@singledispatch
def perform(effect: Any, firing: Firing) -> None:
    """Begin a lasting effect. Each kind that happens at once registers its own way, beside the rule it belongs to."""
    subject = firing.subject(effect)
    other = firing.target if subject.id == firing.holder.id else firing.holder
    fixed = {key: firing.value(amount) for key in _AMOUNTS if isinstance(amount := getattr(effect, key, 0), str)}
    lasting = Lasting(
        name=firing.name,
        effect=effect.but(on="always", to="self", **fixed),
        against=other.id if effect.personal and other else None,
        origin=firing.origin,
    )
    lay(firing.move, subject, lasting)


@perform.register
def _note(effect: NoteEffect, firing: Firing) -> None:
    firing.move.tell(f"{firing.name}: {effect.text}", firing.holder)


def lay(move: SeaMove, hero: Hero, lasting: Lasting) -> None:
    move.change(hero, lasting=(*move.fresh(hero).lasting, lasting))


def lift(move: SeaMove, hero: Hero, ended: Callable[[Lasting], bool]) -> None:
    held = move.fresh(hero).lasting
    if any(map(ended, held)):
        move.change(hero, lasting=tuple(lasting for lasting in held if not ended(lasting)))


def expire(move: SeaMove, hero: Hero, *spans: Span) -> None:
    """End the effects, and restore the uses, that run for these spans."""
    lift(move, hero, lambda lasting: lasting.effect.lasts in spans)
    used = move.fresh(hero).used
    if used.keys() & set(spans):
        move.change(hero, used={span: counts for span, counts in used.items() if span not in spans})


def times_used(hero: Hero, name: str, per: Span) -> int:
    return hero.used.get(per, {}).get(name, 0)


def count_use(move: SeaMove, hero: Hero, name: str, per: Span) -> None:
    hero = move.fresh(hero)
    move.change(hero, used={**hero.used, per: {**hero.used.get(per, {}), name: times_used(hero, name, per) + 1}})


def uses_left(figure: Figure, source: Source) -> int | None:
    feature = source.feature
    if feature.uses is None:
        return None
    return max(0, figure.value(feature.uses, source.rank) - times_used(figure.hero, feature.name, feature.per))


def waiting(figure: Figure, trigger: Trigger) -> list[tuple[Source, list[Effect]]]:
    """The features that this trigger would set off, with their effects."""
    found = []
    for source in figure.sources:
        effects = [
            effect
            for effect in source.feature.effects
            if effect.on == trigger
            and holds(effect.provided, figure.tags)
            and (perform.dispatch(type(effect)) is _BEGIN or effect.fits(figure.tags))
        ]
        if effects:
            found.append((source, effects))
    return found


def set_off(move: SeaMove, figure: Figure, source: Source, effects: list[Effect], origin: int | None = None) -> None:
    """Pay for a feature, count the use and perform its effects."""
    feature, hero = source.feature, figure.hero
    if feature.soul:
        points.spend_soul(move, hero, feature.name, amount=feature.soul, technique=True)
    if feature.drama:
        points.spend_drama(move, hero, feature.name, amount=feature.drama, against=figure.foe)
    if feature.uses is not None:
        count_use(move, hero, feature.name, feature.per)
    for effect in effects:
        perform(effect, Firing(move, feature.name, hero, figure.foe, source.rank, figure.values, origin))


def fire(move: SeaMove, figure: Figure, trigger: Trigger, origin: int | None = None) -> None:
    """Set off whatever waits on a trigger and is free. A feature with a cost is its holder's choice."""
    for source, effects in waiting(figure, trigger):
        if not (source.feature.soul or source.feature.drama) and uses_left(figure, source) != 0:
            set_off(move, figure, source, effects, origin)


_BEGIN = perform.dispatch(object)
