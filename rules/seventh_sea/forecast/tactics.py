"""How characters fight in a forecast, where nobody is there to choose for them."""

from contextlib import suppress

from rules.core.errors import Refusal
from rules.language.translate import tr_context
from rules.seventh_sea.adventuring import actions, gear
from rules.seventh_sea.character import arms
from rules.seventh_sea.character.fight import Fight
from rules.seventh_sea.character.sheet import Hero, Item
from rules.seventh_sea.character.state import SeaMove
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.skirmish import attacks, blows, lifecycle, turn_actions
from rules.seventh_sea.skirmish.blows import Blow

MOST_ATTACKS = 5
"""In one turn. No technique gives this many, so it only bounds the work."""

_PASSING = ("Dazed", "Entangled", "Grappled", "Prone", "Stunned")


def _usable(content: Content, hero: Hero) -> list[Item]:
    """Weapons that this character can wield: those that are loaded first, and of those what is in hand."""
    carried = (choice.value for choice in blows.weapons(content, hero))
    real = (item for item in carried if (item.name in content.weapons or item.dr) and not item.broken)
    light = (item for item in real if arms.weapon(content, item).least_strength <= hero.bought("Strength"))
    return [] if hero.profile.attack else sorted(light, key=lambda item: _is_empty(content, item))


def _is_empty(content: Content, item: Item) -> bool:
    return bool(item.unloaded and arms.weapon(content, item).range)


def stand_ready(move: SeaMove, hero: Hero) -> None:
    """Out of any skirmish, on their feet, with a weapon in hand and a stance that can attack with it."""
    hero = move.change(hero, fight=Fight(position=hero.fight.position))
    if hero.lasting:
        lifecycle.stand_down(move, hero)
    weapon = next(iter(_usable(move.content, hero)), None)
    if weapon and weapon.place != "hand":
        gear.take_up(move, hero, weapon, "hand")
    bold = hero.orders.stance == "Full Attack" and not (weapon and arms.weapon(move.content, weapon).range)
    move.change(
        hero,
        away=False,
        orders=hero.orders.but(stance="Full Attack" if bold else "Attack", ask=False),
        conditions={name: level for name, level in hero.conditions.items() if name not in _PASSING},
    )


def _lawful(move: SeaMove, hero: Hero, foe: Hero) -> Blow | None:
    try:
        blow = blows.declare(move, move.fresh(hero), move.fresh(foe))
        attacks.check(move, blow)
    except Refusal:
        return None
    return blow


def _rearm(move: SeaMove, hero: Hero) -> None:
    weapon = _usable(move.content, hero)[0]
    if _is_empty(move.content, weapon):
        turn_actions.perform(move, hero, turn_actions.TurnAction.RELOAD)
    else:
        actions.spend(
            move,
            hero,
            actions.ready_cost(move.content, hero, weapon),
            tr_context("infinitive", "ready a weapon"),
            aggressive=True,
        )
        gear.take_up(move, hero, weapon, "hand")


def next_blow(move: SeaMove, hero: Hero, foe: Hero) -> Blow | None:
    """A plain attack, if the turn has room for one. A fired weapon is changed for another, or else reloaded."""
    hero = move.fresh(hero)
    if blow := _lawful(move, hero, foe):
        return blow
    if (held := hero.at("hand")) and _is_empty(move.content, held) and _usable(move.content, hero):
        with suppress(Refusal):
            _rearm(move, hero)
            return _lawful(move, hero, foe)
    return None
