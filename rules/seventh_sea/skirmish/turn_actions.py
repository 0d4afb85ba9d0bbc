"""Everything that a turn can hold besides an attack."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TypedDict

from rules.core import limits, names
from rules.core.errors import Breach, Refusal
from rules.core.events import Event
from rules.core.names import Choice
from rules.dice.labels import read_label, tell_label
from rules.language.translate import book_name, tr, tr_context, tr_name
from rules.seventh_sea.adventuring import actions, conditions, gear
from rules.seventh_sea.adventuring.actions import COMPLEX, SIMPLE
from rules.seventh_sea.character import arms
from rules.seventh_sea.character.fight import Hold
from rules.seventh_sea.character.sheet import Hero, Item
from rules.seventh_sea.character.state import SeaMove, change_fight
from rules.seventh_sea.content import catalogue
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.effects import Act, Lasting, StatEffect
from rules.seventh_sea.effects import triggers, wounds
from rules.seventh_sea.effects.effective_stats import EffectiveStats
from rules.seventh_sea.rolling import roll_requests
from rules.seventh_sea.skirmish import attacks, grapples, holds, resolution, stances, turns
from rules.seventh_sea.skirmish.blows import Blow

TERRAIN = {book_name("basic"): 0, book_name("moderate"): 1, book_name("difficult"): 2}
TERRAIN_CHOICES = [names.from_book(kind, kind) for kind in TERRAIN]
GUARDED, GUARDING = 10, -5
"""What Guard adds to the Armor TN of the one guarded, and of the guard."""


class TurnAction(StrEnum):
    """The values are what /skirmish act takes, so buttons and macros hold them."""

    FREE_MOVE = book_name("Free move")
    SIMPLE_MOVE = book_name("Simple move")
    STEALTHY_MOVE = book_name("Stealthy move")
    STEALTHY_FREE_MOVE = book_name("Stealthy free move")
    STAND = book_name("Stand up")
    RELOAD = book_name("Reload")
    GUARD = book_name("Guard", "action")
    MOUNT = book_name("Mount")
    DISMOUNT = book_name("Dismount")
    STRING_BOW = book_name("String a bow")
    STRUGGLE = book_name("Struggle free")
    LEAVE_BIND = book_name("Escape or release a Bind")
    HIT = book_name("Hit in a grapple")
    THROW = book_name("Throw from a grapple")
    BREAK = book_name("Break from a grapple")
    OTHER_FREE = book_name("Other Free Action")
    OTHER_SIMPLE = book_name("Other Simple Action")
    OTHER_COMPLEX = book_name("Other Complex Action")

    @property
    def label(self) -> str:
        return tr_name(self.value, "action")


def choices(offered: Iterable[TurnAction]) -> list[Choice[TurnAction]]:
    return [names.from_book(action.value, action, context="action") for action in offered]


class Moved(Event):
    tag = "Moved"

    name: str
    feet: int
    stealthy: bool


class Guarded(Event):
    tag = "Guarded"

    name: str
    ward: int
    ward_name: str


class Reloaded(Event):
    tag = "Reloaded"

    name: str
    weapon: Item
    finished: bool


class ActionSpent(Event):
    """An action whose result is the table's to describe."""

    tag = "ActionSpent"

    name: str
    cost: int
    strings_bow: bool = False


class FoeThrown(Event):
    tag = "FoeThrown"

    name: str
    foe: int
    foe_name: str


class BrokeAway(Event):
    """The controller of a grapple left it."""

    tag = "BrokeAway"

    name: str


@dataclass(frozen=True)
class ActionRequest:
    """An action other than an attack, as it was typed."""

    action: str
    target: str = ""
    item: str = ""
    terrain: str = ""
    tn: int | None = None
    free_raises: int = 0
    label: str = ""


class _Subject(TypedDict):
    character: int
    name: str


@dataclass(frozen=True, slots=True)
class _Acting:
    """One character in the course of taking an action."""

    move: SeaMove
    hero: Hero
    request: ActionRequest

    def spend(self, cost: int, phrase: str, *, aggressive: bool = False) -> None:
        caught = cost and not aggressive and "Entangled" in self.hero.conditions
        self.move.require(
            not caught,
            # Translators: {action} is an infinitive, such as "reload". It may be set off in brackets.
            tr("{hero} is Entangled and cannot {action}. Struggle free first.", hero=self.hero.name, action=phrase),
            Breach("entangled", "Actions", self.hero.id, "Entangled"),
        )
        actions.spend(self.move, self.hero, cost, phrase, aggressive=aggressive)

    @property
    def subject(self) -> _Subject:
        """The fields that say whom an event is about."""
        return {"character": self.hero.id, "name": self.hero.name}


def _move(acting: _Acting, dash: bool, stealthy: bool = False) -> None:
    move, hero, stats = acting.move, acting.hero, EffectiveStats(acting.move.content, acting.hero)
    level = wounds.level(move, hero).name
    held = stats.flag("no moving") or (tr_name(level) if level == "Down" else "")
    move.require(
        not held,
        tr("{hero} is {condition} and cannot move. Mend that first.", hero=hero.name, condition=held),
        Breach("cannot-move", "Actions", hero.id),
    )
    move.require(
        dash or not hero.fight.free_move,
        tr("The free move comes once a turn. Use a Simple move."),
        Breach("free-move-used", "Actions", hero.id),
    )
    usual = stats.stat("Pace", stats.trait("Sea"))
    pace = max(1, usual - max(0, stats.stat("Terrain", TERRAIN[acting.request.terrain or "basic"])))
    move.require(
        dash or not stealthy or stats.flag("sneaks freely"),
        tr("A stealthy free move takes Stealth 7. Use a Stealthy move."),
        Breach("cannot-sneak-freely", "Actions", hero.id, "Stealth"),
    )
    step = min(10 if dash else 5, stats.stat("Sneak", 1) if stealthy else 10)
    feet = pace * step + (0 if hero.fight.moved else stats.stat("Stride"))
    feet = min(feet, 20 * max(1, usual) - hero.fight.moved)
    move.require(
        feet > 0,
        tr("{hero} has moved Sea × 20 feet, the most in a round. End the turn.", hero=hero.name),
        Breach("moved-the-most", "Actions", hero.id),
    )
    acting.spend(dash + (level == "Crippled"), tr_context("infinitive", "move"), aggressive=True)
    if hero.fight.round:
        change_fight(move, hero, moved=hero.fight.moved + max(0, feet), free_move=hero.fight.free_move or not dash)
    move.emit(Moved(**acting.subject, feet=max(0, feet), stealthy=stealthy), hero)
    if dash:
        triggers.fire(move, EffectiveStats(acting.move.content, move.fresh(hero)), "dash")


def _change(acting: _Acting, act: Act, cost: int, condition: str, level: int) -> None:
    if (condition in acting.hero.conditions) == bool(level):
        name = acting.move.content.conditions[condition].label
        if level:
            raise Refusal(
                tr("{hero} is already {condition}. Choose another action.", hero=acting.hero.name, condition=name),
                "condition-held",
            )
        raise Refusal(
            tr("{hero} is not {condition}. Choose another action.", hero=acting.hero.name, condition=name),
            "condition-not-held",
        )
    stats = EffectiveStats(acting.move.content, acting.hero)
    acting.spend(stats.cost(act, cost), actions.VERBS[act]())
    conditions.set_level(acting.move, acting.hero, condition, level)
    for line in actions.quickened(stats, act, cost):
        acting.move.tell(line, acting.hero)


def _guard_effect(name: str, amount: int, guard: Hero) -> Lasting:
    effect = StatEffect(kind="stat", stat="Armor TN", add=amount, lasts="turn")
    return Lasting(name=name, effect=effect, ends_with=guard.id)


def _guard(acting: _Acting) -> None:
    if not acting.request.target or (ward := acting.move.find(acting.request.target)).id == acting.hero.id:
        raise Refusal(tr("Guard protects someone else within 5 feet. Name them in target:."), "no-target")
    if _guard_effect("Guarded", GUARDED, acting.hero) in ward.lasting:
        raise Refusal(
            tr("{hero} is already guarding {ward}. Choose another action.", hero=acting.hero.name, ward=ward.name),
            "already-guarding",
        )
    acting.spend(SIMPLE, tr_context("infinitive", "Guard"))
    for party, name, amount in ((ward, book_name("Guarded"), GUARDED), (acting.hero, book_name("Guarding"), GUARDING)):
        triggers.lay(acting.move, party, _guard_effect(name, amount, acting.hero))
    acting.move.emit(Guarded(**acting.subject, ward=ward.id, ward_name=ward.name), acting.hero, ward)


def _reload(acting: _Acting) -> None:
    hero = acting.hero
    empty = [choice for choice in gear.carried(acting.move.content, hero) if choice.value.unloaded]
    if not empty:
        raise Refusal(
            tr("{hero} has nothing that needs loading. Choose another action.", hero=hero.name), "nothing-to-reload"
        )
    item = names.pick(acting.request.item, empty, tr("unloaded weapon")) if acting.request.item else empty[0].value
    free = not attacks.loading(acting.move.content, hero, item)
    work = min(item.unloaded, COMPLEX) if hero.fight.round and not free else item.unloaded
    acting.spend(0 if free else work, actions.VERBS["reload"]())
    if free and hero.fight.round:
        change_fight(acting.move, hero, loaded_for_free=True)
    gear.replace(acting.move, hero, item, item.but(unloaded=item.unloaded - work))
    acting.move.emit(Reloaded(**acting.subject, weapon=item, finished=item.unloaded <= work), hero)


def _other(acting: _Acting, cost: int) -> None:
    acting.spend(cost, tr_context("infinitive", "act"))
    acting.move.emit(ActionSpent(**acting.subject, cost=cost), acting.hero)


def _string_a_bow(acting: _Acting) -> None:
    cost = EffectiveStats(acting.move.content, acting.hero).cost("string", COMPLEX)
    acting.spend(cost, tr_context("infinitive", "string a bow"))
    acting.move.emit(ActionSpent(**acting.subject, cost=cost, strings_bow=True), acting.hero)


def _break_free(acting: _Acting) -> None:
    if "Entangled" not in acting.hero.conditions:
        raise Refusal(tr("{hero} is not Entangled. Choose another action.", hero=acting.hero.name), "not-entangled")
    if acting.request.tn is None:
        raise Refusal(tr("The GM sets the TN to struggle free. Give it in tn:."), "no-tn")
    acting.spend(COMPLEX, tr_context("infinitive", "struggle free"), aggressive=True)
    conditions.break_free(acting.move, acting.hero, limits.amount(acting.request.tn, tr("TN")))


def _leave_bind(acting: _Acting) -> None:
    move, hero, bind = acting.move, acting.hero, acting.hero.fight.bind
    if bind is None:
        raise Refusal(tr("{hero} is not in a Bind. Choose another action.", hero=hero.name), "not-in-a-bind")
    binder = hero if bind.leads else move.character(bind.foe)
    locked = (
        "Locking Grip"
        in arms.held(acting.move.content, binder, binder.fight.bind.item if binder.fight.bind else "").modifications
    )
    if bind.leads:
        acting.spend(COMPLEX * locked, tr_context("infinitive", "release the Bind"))
        holds.release_bind(move, hero)
        move.emit(holds.BindEnded(**acting.subject, how="released"), hero)
    else:
        move.require(
            not locked,
            tr("A Locking Grip cannot be escaped. Fight with the other hand."),
            Breach("locking-grip", "Two weapons", hero.id, "Locking Grip"),
        )
        acting.spend(COMPLEX, tr_context("infinitive", "escape the Bind"), aggressive=True)
        holds.escape_bind(move, hero)


def _in_control(acting: _Acting, cost: int, phrase: str) -> Hold:
    hold = acting.hero.fight.grapple
    if hold is None:
        raise Refusal(
            tr("{hero} is not in a grapple. Start one with /sea attack maneuver:Grapple.", hero=acting.hero.name),
            "not-in-a-grapple",
        )
    acting.move.require(
        hold.leads,
        # Translators: {action} is an infinitive, such as "reload". It may be set off in brackets.
        tr(
            "{hero} does not control the grapple, so cannot {action}. End the turn.",
            hero=acting.hero.name,
            action=phrase,
        ),
        Breach("grapple-not-controlled", "Grappling", acting.hero.id),
    )
    acting.spend(cost, phrase, aggressive=True)
    grapples.settle(acting.move, acting.hero)
    return hold


def _grapple_hit(acting: _Acting) -> None:
    hold = _in_control(acting, COMPLEX, tr_context("infinitive", "Hit"))
    foe = grapples.victim(acting.move, acting.hero, acting.request.target)
    item = arms.held(acting.move.content, acting.hero, hold.item)
    weapon = (
        item
        if "Grappling" in arms.words(acting.move.content, item)
        else arms.held(acting.move.content, acting.hero, "Panzerhand")
    )
    blow = Blow(attacker=acting.hero.id, target=foe.id, weapon=weapon, damage_raises=acting.request.free_raises)
    resolution.begin(acting.move, blow.but(label=read_label(acting.request.label)), rolled=False)


def _grapple_throw(acting: _Acting) -> None:
    _in_control(acting, COMPLEX, tr_context("infinitive", "Throw"))
    foe = grapples.victim(acting.move, acting.hero, acting.request.target)
    acting.move.emit(FoeThrown(**acting.subject, foe=foe.id, foe_name=foe.name), acting.hero)
    grapples.leave(acting.move, foe)
    conditions.set_level(acting.move, foe, "Prone", 1)


def _grapple_break(acting: _Acting) -> None:
    # Translators: to break away from a grapple.
    _in_control(acting, SIMPLE, tr_context("infinitive", "Break"))
    acting.move.emit(BrokeAway(**acting.subject), acting.hero)
    grapples.leave(acting.move, acting.hero)


_HANDLERS: dict[TurnAction, Callable[[_Acting], None]] = {
    TurnAction.FREE_MOVE: lambda acting: _move(acting, dash=False),
    TurnAction.SIMPLE_MOVE: lambda acting: _move(acting, dash=True),
    TurnAction.STEALTHY_MOVE: lambda acting: _move(acting, dash=True, stealthy=True),
    TurnAction.STEALTHY_FREE_MOVE: lambda acting: _move(acting, dash=False, stealthy=True),
    TurnAction.STAND: lambda acting: _change(acting, "stand", SIMPLE, "Prone", 0),
    TurnAction.RELOAD: _reload,
    TurnAction.GUARD: _guard,
    TurnAction.MOUNT: lambda acting: _change(acting, "mount", COMPLEX, "Mounted", 1),
    TurnAction.DISMOUNT: lambda acting: _change(acting, "dismount", SIMPLE, "Mounted", 0),
    TurnAction.STRING_BOW: _string_a_bow,
    TurnAction.STRUGGLE: _break_free,
    TurnAction.LEAVE_BIND: _leave_bind,
    TurnAction.HIT: _grapple_hit,
    TurnAction.THROW: _grapple_throw,
    TurnAction.BREAK: _grapple_break,
    TurnAction.OTHER_FREE: lambda acting: _other(acting, 0),
    TurnAction.OTHER_SIMPLE: lambda acting: _other(acting, SIMPLE),
    TurnAction.OTHER_COMPLEX: lambda acting: _other(acting, COMPLEX),
}


def _called_for(hero: Hero) -> dict[TurnAction, bool]:
    fight, held = hero.fight, hero.conditions
    return {
        **dict.fromkeys(
            (TurnAction.HIT, TurnAction.THROW, TurnAction.BREAK), bool(fight.grapple and fight.grapple.leads)
        ),
        TurnAction.STRUGGLE: "Entangled" in held,
        TurnAction.LEAVE_BIND: fight.bind is not None,
        TurnAction.STAND: "Prone" in held,
        TurnAction.RELOAD: any(item.unloaded for item in hero.items),
    }


def pressing(hero: Hero) -> list[TurnAction]:
    """The actions that a character's situation calls for, such as standing up when Prone."""
    return [name for name, called in _called_for(hero).items() if called]


def likely(content: Content, hero: Hero) -> list[TurnAction]:
    """The actions that are worth offering to a character now."""
    free, mounted = not EffectiveStats(content, hero).flag("no moving"), "Mounted" in hero.conditions
    only_if = {
        **_called_for(hero),
        TurnAction.FREE_MOVE: free and not hero.fight.free_move,
        TurnAction.SIMPLE_MOVE: free,
        TurnAction.STEALTHY_MOVE: free,
        TurnAction.STEALTHY_FREE_MOVE: free
        and not hero.fight.free_move
        and EffectiveStats(content, hero).flag("sneaks freely"),
        TurnAction.MOUNT: not mounted,
        TurnAction.DISMOUNT: mounted,
        TurnAction.STRING_BOW: any(arms.weapon(content, item).skill == "Archery" for item in hero.items),
    }
    return [name for name in _HANDLERS if only_if.get(name, True)]


def perform(move: SeaMove, hero: Hero, action: TurnAction) -> None:
    """Take an action that needs nothing more to be said."""
    _HANDLERS[action](_Acting(move, hero, ActionRequest(action)))


def act(move: SeaMove, who: str, request: ActionRequest) -> None:
    request = replace(request, terrain=names.pick(request.terrain or "basic", TERRAIN_CHOICES, tr("terrain")))
    action = names.pick(request.action, choices(TurnAction), tr("action"))
    if roll_requests.checked_raises(request.free_raises) and action is not TurnAction.HIT:
        raise Refusal(
            tr("Of these actions, only a Hit in a grapple takes Free Raises. Leave free_raises: out."),
            "takes-no-free-raises",
        )
    heroes = move.find_all(who) or [turns.actor(move, "")]
    for hero in heroes:
        with move.in_secret(hero.hidden):
            _HANDLERS[action](_Acting(move, move.must_control(move.fresh(hero)), request))
    # A Hit has a card of its own, which shows the label.
    if action is not TurnAction.HIT:
        tell_label(move, request.label, secret=all(hero.hidden for hero in heroes))
    move.game.carry_on(move)


def take_stance(move: SeaMove, who: str, typed: str = "", position: str = "") -> None:
    for hero in move.find_all(who) or [turns.actor(move, "")]:
        if position:
            stances.take_position(move, move.must_control(move.fresh(hero)), position)
        if typed:
            stance = catalogue.pick(typed, move.content.stances, tr("stance")).id
            stances.adopt(move, move.must_control(move.fresh(hero)), stance)
    move.game.carry_on(move)
