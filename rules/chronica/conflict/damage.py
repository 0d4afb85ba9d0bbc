"""What a successful blow does: lost Vigor and injuries, or a condition or curse."""

from typing import NamedTuple

from rules.chronica.character import aspects, vigor
from rules.chronica.character.sheet import UNNAMED, Aspect, Character, Holder, Move, Table
from rules.chronica.conflict import state
from rules.chronica.conflict.events import Defeated, Result
from rules.chronica.conflict.exchange import Exchange, finish, update
from rules.chronica.rolling.conditions import BY_SUCCESSES

CURSE_BY_SUCCESSES = (0, 8, 10, 12)


class Damage(NamedTuple):
    """One way to take a hit: the Vigor lost, and the rank of the injury if there is one."""

    vigor: int
    injury: int | None


def ways_to_take(hits: int, current: int, *, injuries: bool = True) -> list[Damage]:
    """The ways to take a hit, the most Vigor first. Whatever Vigor does not pay makes one injury."""
    most = min(hits, current)
    if not injuries:
        return [Damage(most, None)]
    return [Damage(paid, {0: None, 1: 8}.get(hits - paid, 12)) for paid in range(most, 0, -1) or [0]]


def ways_open(table: Table, exchange: Exchange, index: int) -> list[Damage]:
    blow = exchange.blows[index]
    return ways_to_take(blow.hits, vigor.of(table, table.character(blow.defender or 0)), injuries=exchange.injuries)


def by_orders(options: list[Damage], victim: Character, current: int) -> Damage:
    if victim.orders.injury == "always":
        return options[-1]
    staying = [way for way in options if way.vigor < current]
    return staying[0] if staying and victim.orders.injury == "to stay in" else options[0]


def suffer(move: Move, exchange: Exchange, index: int, way: Damage) -> None:
    blow = move.fresh(exchange).blows[index]
    victim = move.character(blow.defender or 0)
    vigor.shift(move, victim, -way.vigor)
    injury = None
    if way.injury:
        unnamed = Aspect(name=UNNAMED, die=way.injury, kind="injury", unnamed=True, mental=exchange.arena == "parley")
        injury = aspects.inflict(move, victim, unnamed)
    conflict = state.current(move)
    if conflict and conflict.has_thieves and way.vigor and not vigor.of(move, victim):
        move.emit(Defeated(character=victim.id, name=victim.name, fate=conflict.fate(victim.id)), victim)
    update(move, exchange, index, injury=injury)
    finish(move, exchange, index, Result(kind="hit"), vigor_lost=way.vigor)


def bearer(table: Table, target: int | None) -> Holder:
    return table.open_scene() if target is None else table.character(target)


def land(move: Move, exchange: Exchange, index: int, hits: int) -> None:
    """Apply the successes of a blow that has met all its opposition."""
    blow = update(move, exchange, index, hits=hits)
    effect, holder = exchange.effect, bearer(move, blow.target)
    if not hits:
        finish(move, exchange, index, Result(kind="stopped" if blow.reaction or blow.passive else "failed"))
    elif effect is None:
        update(move, exchange, index, stage="injure")
    elif exchange.purpose == "negate":
        if condition := aspects.named(holder, effect.name):
            aspects.replace(move, holder, condition, None)
        finish(move, exchange, index, Result(kind="negated", name=effect.name))
    elif exchange.purpose == "curse":
        curse = aspects.inflict(move, holder, effect.but(die=CURSE_BY_SUCCESSES[hits]))
        finish(move, exchange, index, Result(kind="cursed", name=curse.name, die=curse.die))
    else:
        maker, twin = move.fresh(exchange).rolls[blow.roll], aspects.named(holder, effect.name)
        condition = aspects.inflict(move, holder, effect.but(die=BY_SUCCESSES[hits], free_for=maker.character))
        displaced = twin if twin and twin.kind == "condition" and not twin.hidden else None
        update(move, exchange, index, displaced=displaced)
        finish(move, exchange, index, Result(kind="condition", name=condition.name, die=condition.die))
