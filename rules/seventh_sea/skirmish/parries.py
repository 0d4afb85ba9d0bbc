"""Parry and Riposte: what a defender can do about a hit, and what their standing orders choose."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Literal, NamedTuple

from rules.core.errors import Breach, Forbidden
from rules.language.translate import Message, tr, tr_context
from rules.seventh_sea.adventuring import actions
from rules.seventh_sea.character import arms
from rules.seventh_sea.character.sheet import Hero, Item
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.effects import triggers
from rules.seventh_sea.effects.effective_stats import EffectiveStats
from rules.seventh_sea.rolling import plans
from rules.seventh_sea.rolling.plans import Plan, RollRequest, SoulUse
from rules.seventh_sea.skirmish import blows
from rules.seventh_sea.skirmish.blows import RIPOSTE_RAISES, Blow

How = Literal["parry", "riposte", "break", "catch"]
BREAK_RAISES = 2
TO_PARRY = Message("Parry", context="infinitive")
TAGS = ("roll:parry", "roll:contest", "maneuver:Parry")
_NOTHING_FREE: Mapping[How, Message] = {
    "parry": Message("That takes a weapon in hand, and {hero} has none free. Choose another answer."),
    "riposte": Message("That takes a Fencing weapon in hand, and {hero} has none free. Choose another answer."),
    "break": Message("That takes a panzerhand, against a weapon, and {hero} has none free. Choose another answer."),
}


class Parry(NamedTuple):
    how: How
    item: Item
    plan: Plan
    actions: int = actions.SIMPLE
    soul: int = 0


Catch = Callable[[SeaTable, Blow, int, SoulUse], Parry | None]
"""A way to catch a missile, given the attack's total."""


def bar(table: SeaTable, blow: Blow) -> Forbidden | None:
    hero = table.character(blow.target)
    if blow.ranged(table.content) or blows.UNAWARE in blow.about:
        return Forbidden(
            tr("Only a melee attack that is seen coming can be parried. Take the hit."),
            Breach("cannot-be-parried", "Parry", hero.id),
        )
    if helpless := EffectiveStats(table.content, hero).flag("helpless") or (
        table.content.conditions["Entangled"].label if "Entangled" in hero.conditions else ""
    ):
        return Forbidden(
            tr("{hero} is {condition} and cannot Parry. Take the hit.", hero=hero.name, condition=helpless),
            Breach("helpless", "Parry", hero.id),
        )
    return actions.bar(table, hero, actions.SIMPLE, TO_PARRY(), in_turn=False)


def means(table: SeaTable, blow: Blow, how: How) -> list[Item]:
    """The items that the defender can answer this way with.

    Bare hands will do against bare hands, or a beast's claws. Anyone else's own attack is taken to be a weapon.
    """
    hero, foe = table.character(blow.target), table.character(blow.attacker).profile
    bound = hero.fight.bind.item if hero.fight.bind else None
    items = [
        item
        for item in arms.in_hand(table.content, hero)
        if item.name != bound and not arms.weapon(table.content, item).range
    ]
    if how == "riposte":
        return [item for item in items if "Fencing" in arms.words(table.content, item) and item.place != "worn"]
    if how == "break":
        return [item for item in items if item.name == "Panzerhand" and blow.weapon.name != arms.UNARMED.name]
    claws = blow.natural and (foe.four_legged or foe.monster)
    return [*items, arms.UNARMED] if claws or blow.weapon == arms.UNARMED else items


def counterattack(blow: Blow, item: Item) -> Blow:
    return Blow(attacker=blow.target, target=blow.attacker, weapon=item, riposte=True)


def _planned(table: SeaTable, blow: Blow, total: int, how: How, item: Item, added: RollRequest) -> Parry:
    hero = table.character(blow.target)
    raises = added.raises + {"parry": 0, "riposte": RIPOSTE_RAISES, "break": BREAK_RAISES}[how]
    tags = (*TAGS, *(["maneuver:Riposte"] if how == "riposte" else []))
    tags += tuple(f"foe:weapon:{word}" for word in arms.words(table.content, blow.weapon))
    request = blows.weapon_request(table.content, hero, item).but(
        tn=total, raises=raises, target=blow.attacker, tags=tags
    )
    request = request.but(
        soul=added.soul, about=added.about, parts=added.parts, free_raises=added.free_raises, label=added.label
    )
    if how == "riposte":
        if cause := EffectiveStats(table.content, hero).flagged_by("no attacks"):
            refusal = tr("{cause} allows no attack, so no Riposte. Parry instead.", cause=cause.label)
            table.forbid(Forbidden(refusal, Breach("no-riposte", "Attacks", hero.id, cause.id)))
        blows.attack_plan(table, counterattack(blow, item))
    title = tr_context("after a name", "parries with {item}", item=table.content.item_name(item.name))
    return Parry(how, item, plans.plan(table, hero, request.but(purpose="parry", title=title), weapon=item))


def _rough_score(parry: Parry) -> int:
    """A rough score, for choosing between two weapons: a kept die is worth about 6, and an unkept one 2."""
    pool = parry.plan.pool
    return 4 * pool.kept + 2 * pool.rolled + pool.flat - (parry.plan.tn or 0) - parry.plan.explode_on


def _sets_off_technique(table: SeaTable, blow: Blow, parry: Parry) -> bool:
    """Whether a technique follows a Parry made with this item."""
    tags = (f"foe:weapon:{word}" for word in arms.words(table.content, blow.weapon))
    return bool(
        triggers.waiting(
            EffectiveStats(table.content, table.character(blow.target), tags, weapon=parry.item), "parried"
        )
    )


def best(table: SeaTable, blow: Blow, total: int, how: How, added: RollRequest | None = None) -> Parry:
    """The Parry with whichever item in hand gives the best roll, unless a `with:` tag gives an item's id."""
    added = added or RollRequest()
    if how == "catch":
        if caught := next(
            filter(None, (way(table, blow, total, added.soul) for way in table.game.hooks.catches)), None
        ):
            return caught
        raise Forbidden(
            tr("{hero} has no way to catch that now. Take the hit.", hero=table.character(blow.target).name),
            Breach("cannot-catch", "Parry", blow.target),
        )
    if refusal := bar(table, blow):
        table.forbid(refusal)
    hero, found = table.character(blow.target), []
    refused = Forbidden(_NOTHING_FREE[how](hero=hero.name), Breach(f"nothing-to-{how}-with", "Parry", hero.id))
    free = means(table, blow, how)
    chosen = [item for item in free if f"with:{item.name}" in added.tags]
    if not free:
        table.forbid(refused)
    for item in chosen or free or [arms.UNARMED]:
        try:
            found.append(_planned(table, blow, total, how, item, added))
        except Forbidden as error:
            refused = error
    if not found:
        raise refused
    return max(found, key=lambda parry: (_rough_score(parry), _sets_off_technique(table, blow, parry)))


def open_to(table: SeaTable, blow: Blow, total: int) -> dict[How, Parry]:
    """Each answer that the rules allow the defender, against an attack of this total."""
    found: dict[How, Parry] = {}
    hows: tuple[How, ...] = () if bar(table, blow) else ("parry", "riposte", "break")
    for how in ("catch",) if blow.ranged(table.content) else hows:
        with suppress(Forbidden):
            found[how] = best(table, blow, total, how)
    return found


def by_orders(hero: Hero, blow: Blow, options: Mapping[How, Parry]) -> Parry | None:
    """The answer that standing orders choose. `spare` parries only with an action that could not be an attack."""
    order, fight = hero.orders.parry, hero.fight
    spare = fight.round and (fight.turn == "acted" or fight.actions == 1 or fight.stance == "Defense")
    if order == "never" or (order == "spare" and not spare):
        return None
    if caught := options.get("catch"):
        return None if caught.soul and hero.orders.soul != "always" else caught
    # Two sets of orders must not riposte each other for ever.
    return (options.get("riposte") if order == "riposte" and not blow.riposte else None) or options.get("parry")
