"""Grapples: who is in one, and who has control of it."""

from rules.core import names
from rules.core.errors import Refusal
from rules.core.events import Event
from rules.language.languages import ENGLISH, speaking
from rules.language.translate import tr, tr_context
from rules.seventh_sea.adventuring import conditions
from rules.seventh_sea.character import arms
from rules.seventh_sea.character.fight import Hold
from rules.seventh_sea.character.sheet import Hero, Item
from rules.seventh_sea.character.state import SeaMove, SeaTable, change_fight
from rules.seventh_sea.content import labels
from rules.seventh_sea.content.effects import Lasting, RaiseEffect
from rules.seventh_sea.effects import triggers
from rules.seventh_sea.rolling import plans, rolls
from rules.seventh_sea.rolling.plans import Part, Plan
from rules.seventh_sea.rolling.rolls import Roll, RollFollowUp
from rules.seventh_sea.skirmish import blows

_AMONG_SEVERAL = "grapple of several"


class GrappleControlled(Event):
    """A character began or joined a grapple, or won the roll for control of it."""

    tag = "GrappleControlled"

    name: str


def _hold(hero: Hero) -> Hold:
    assert hero.fight.grapple
    return hero.fight.grapple


def others(table: SeaTable, hero: Hero) -> list[Hero]:
    keys = hero.fight.grapple.foes if hero.fight.grapple else ()
    return [other for key in keys if (other := table.get(Hero, key)) and other.fight.grapple]


def controller(table: SeaTable, hero: Hero) -> Hero | None:
    """Who controls the hero's grapple. If that one leaves, nobody does until the next grappler's turn."""
    return next((one for one in (hero, *others(table, hero)) if one.fight.grapple and one.fight.grapple.leads), None)


def opponents(table: SeaTable, hero: Hero) -> list[Hero]:
    """Whom a Hit or a Throw is likely meant for."""
    rest = others(table, hero)
    return [other for other in rest if other.is_players != hero.is_players] or rest


def victim(table: SeaTable, hero: Hero, typed: str) -> Hero:
    meant = [table.find(typed)] if typed else opponents(table, hero)
    if len(meant) != 1 or meant[0].id not in _hold(hero).foes:
        grappling = names.listing([other.name for other in others(table, hero) if not other.hidden])
        raise Refusal(
            tr(
                "{hero} is grappling with {foes}. Name one of those in target:.",
                hero=hero.name,
                foes=grappling,
            ),
            "no-grapple-target",
        )
    return meant[0]


def _is_armed(hold: Hold) -> bool:
    return hold.item not in ("", arms.UNARMED.name)


def has_caught_the_whip(hero: Hero, foe: Hero) -> bool:
    """Whether the hero controls a grapple that the foe began with a weapon, and so may try to Disarm."""
    mine, theirs = hero.fight.grapple, foe.fight.grapple
    return bool(mine and theirs and mine.leads and foe.id in mine.foes and _is_armed(theirs))


def settle(move: SeaMove, hero: Hero) -> None:
    """Close the rolls for control to rerolls, once control has been used or the grapplers have changed."""
    for one in (hero, *others(move, hero)):
        rolls.close_all(move, one.id, _AMONG_SEVERAL)


def _let_go(move: SeaMove, hero: Hero) -> None:
    change_fight(move, hero, grapple=None)
    conditions.set_level(move, hero, "Grappled", 0)


def leave(move: SeaMove, hero: Hero) -> None:
    hero = move.fresh(hero)
    if not hero.fight.grapple:
        return
    settle(move, hero)
    _let_go(move, hero)
    for other in others(move, hero):
        if left := [key for key in _hold(other).foes if key != hero.id]:
            change_fight(move, other, grapple=_hold(other).but(foe=left[0], others=tuple(left[1:])))
        else:
            _let_go(move, other)


def seize(move: SeaMove, hero: Hero, item: Item, foe: Hero) -> None:
    """Begin a grapple, or join the one that the foe is in."""
    leave(move, hero)
    foe = move.fresh(foe)
    party = [foe, *others(move, foe)]
    settle(move, foe)
    hold = Hold(foe=foe.id, others=tuple(one.id for one in party[1:]), item=item.name, leads=True)
    change_fight(move, hero, grapple=hold)
    for one in party:
        old = one.fight.grapple
        change_fight(
            move, one, grapple=old.but(others=(*old.others, hero.id), leads=False) if old else Hold(foe=hero.id)
        )
    for one in (hero, foe):
        conditions.set_level(move, one, "Grappled", 1)
    move.emit(GrappleControlled(character=hero.id, name=hero.name), hero)


def wrestling(move: SeaMove, hero: Hero, hold: Hold, title: str) -> Plan:
    """The Strength roll to keep or to break a grapple or a Bind."""
    item = arms.held(move.content, hero, hold.item)
    request = blows.weapon_request(move.content, hero, item)
    request = request.but(
        trait="Strength",
        emphasis="Grappling" if item == arms.UNARMED else request.emphasis,
        target=hold.foe,
        tags=("roll:contest",),
        parts=(Part(tr("Raises on the Bind"), hold.extra),) if hold.extra else (),
        purpose="maneuver",
        title=title,
    )
    return plans.plan(move, hero, request, weapon=item)


def contest_control(move: SeaMove, hero: Hero) -> None:
    hero = move.fresh(hero)
    mine = wrestling(move, hero, _hold(hero), tr_context("after a name", "wrestles for control"))
    theirs = [
        wrestling(move, other, _hold(other), tr_context("after a name", "wrestles back"))
        for other in others(move, hero)
    ]
    if len(theirs) == 1:
        rolls.contest(move, mine, theirs[0], RollFollowUp(name="grapple"), brief=True)
        return
    for plan in (mine, *theirs):
        rolls.make(move, plan, RollFollowUp(name=_AMONG_SEVERAL, about=(hero.id,)), brief=True)
    if move.fresh(hero).fight.grapple:
        _give_control(move, _strongest(move, move.fresh(hero), hero.id))


def _strongest(move: SeaMove, hero: Hero, whose_turn: int) -> Hero:
    party = (hero, *others(move, hero))
    return max(party, key=lambda one: (_hold(one).total, one.id != whose_turn, _hold(one).leads, one.fight.initiative))


def _wrestled(move: SeaMove, roll: Roll, then: RollFollowUp, before: Roll | None) -> None:
    hero = move.character(roll.plan.character)
    if hero.fight.grapple:
        change_fight(move, hero, grapple=hero.fight.grapple.but(total=roll.total))
        if before and not _hold(winner := _strongest(move, move.fresh(hero), then.about[0])).leads:
            _give_control(move, winner)


def _controlled(move: SeaMove, roll: Roll, then: RollFollowUp, won: bool) -> None:
    hero, foe = move.character(roll.plan.character), move.get(Hero, roll.plan.target)
    if foe and others(move, hero) == [foe]:
        _give_control(move, hero if won else foe)


def _give_control(move: SeaMove, winner: Hero) -> None:
    losers = others(move, winner)
    change_fight(move, winner, grapple=_hold(winner).but(leads=True))
    move.emit(GrappleControlled(character=winner.id, name=winner.name), winner)
    for loser in losers:
        lost = _hold(loser)
        change_fight(move, loser, grapple=lost.but(leads=False))
        if lost.leads and _is_armed(lost):
            opening = RaiseEffect(kind="raise", free=2, when=("maneuver:Disarm",), lasts="next turn", once=True)
            with speaking(ENGLISH.code):
                shown = labels.CAUGHT(item=move.content.item_name(lost.item))
            triggers.lay(move, winner, Lasting(name=f"Caught {lost.item}", shown=shown, effect=opening))


FOLLOW_UPS = {_AMONG_SEVERAL: _wrestled}
CONTESTS = {"grapple": _controlled}
