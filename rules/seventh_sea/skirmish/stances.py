"""Stances, the Full Defense roll, and the Zweihander Positions."""

from rules.core import names
from rules.core.errors import Breach, Forbidden
from rules.core.events import Event
from rules.core.names import Choice
from rules.language.translate import tr, tr_context
from rules.seventh_sea.adventuring import conditions
from rules.seventh_sea.character import schools
from rules.seventh_sea.character.fight import ACTIONS
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaMove, change_fight
from rules.seventh_sea.content import catalogue
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.effects import Feature
from rules.seventh_sea.effects.effective_stats import EffectiveStats
from rules.seventh_sea.rolling import plans, roll_requests, rolls
from rules.seventh_sea.rolling.rolls import Roll, RollFollowUp

FILLING = ("Center", "Full Defense")
"""The stances that take the whole turn. Any other can be changed until the first action."""


class StanceTaken(Event):
    tag = "StanceTaken"

    name: str
    stance: str
    by_orders: bool = False
    """Their player is away, so standing orders chose it."""


class PositionTaken(Event):
    """A Zweihander Position was declared."""

    tag = "PositionTaken"

    name: str
    position: str


class FullDefenseSet(Event):
    tag = "FullDefenseSet"

    name: str
    bonus: int
    """What it adds to Armor TN."""


def brace(move: SeaMove, hero: Hero, *, anew: bool = True) -> None:
    """Make this round's Full Defense roll, unless a mastery lets the last one stand."""
    hero = move.fresh(hero)
    fight = hero.fight
    if fight.stance != "Full Defense" or not fight.round or fight.defended_in == fight.round:
        return
    if anew or not (fight.defended_in and EffectiveStats(move.content, hero).flag("keeps Full Defense")):
        request = roll_requests.named(move.content, hero, "Defense").but(
            tags=("roll:full defense",), purpose="full defense", title=tr_context("after a name", "rolls Full Defense")
        )
        change_fight(move, hero, defended_in=fight.round)
        rolls.make(move, plans.plan(move, hero, request), RollFollowUp(name="full defense"), brief=True)


def _braced(move: SeaMove, roll: Roll, then: RollFollowUp, before: Roll | None) -> None:
    hero, bonus = move.character(roll.plan.character), max(0, -(-roll.total // 2))
    if hero.fight.stance == "Full Defense":
        change_fight(move, hero, full_defense=bonus)
        move.emit(FullDefenseSet(character=hero.id, name=hero.name, bonus=bonus), hero)


def may_choose(hero: Hero) -> bool:
    fight = hero.fight
    opening = fight.round == 1 and fight.turn == "waiting" and not fight.begun
    return not fight.round or opening or (fight.turn == "own" and not fight.committed)


def bar(content: Content, hero: Hero, stance: str) -> Forbidden | None:
    """Why a character cannot take a stance now, if anything.

    Nobody is asked for a stance before Initiative, so the opening one may be declared up to one's first turn.
    """
    fight = hero.fight
    wanted, held = content.stances[stance].label, content.stances[fight.stance].label
    if barred := conditions.stance_bar(EffectiveStats(content, hero), stance):
        return Forbidden(
            tr(
                "{hero} is {condition}, which forbids the {stance} stance. Choose another.",
                hero=hero.name,
                condition=barred,
                stance=wanted,
            ),
            Breach("stance-barred", "Stances", hero.id, stance),
        )
    if not may_choose(hero):
        return Forbidden(
            tr(
                "A stance is chosen at the start of one's turn, and {hero}'s is not starting. Wait for the next.",
                hero=hero.name,
            ),
            Breach("too-late-for-stance", "Stances", hero.id),
        )
    if fight.round == 1 and fight.stance not in ("Attack", "Full Attack", stance):
        return Forbidden(
            tr(
                "{hero} opened in the {stance} stance, which holds for the first round. Change it next turn.",
                hero=hero.name,
                stance=held,
            ),
            Breach("opening-stance-holds", "Stances", hero.id, fight.stance),
        )
    if stance in FILLING and fight.actions < ACTIONS:
        return Forbidden(
            tr(
                "{hero} has spent an action this round, and {stance} takes the whole turn. Choose another.",
                hero=hero.name,
                stance=wanted,
            ),
            Breach("stance-takes-whole-turn", "Stances", hero.id, stance),
        )
    return None


def adopt(move: SeaMove, hero: Hero, stance: str) -> None:
    """Take a stance. Before a skirmish this picks the opening one."""
    fight = hero.fight
    if refused := bar(move.content, hero, stance):
        move.forbid(refused)
    fixed = not fight.round or (fight.turn == "own" and stance in FILLING)
    # Within a round the first Full Defense roll stands, so stepping out and back in gains nothing.
    rolled = fight.defended_in if stance == fight.stance or fight.defended_in == fight.round else 0
    change_fight(move, hero, stance=stance, committed=fight.committed or fixed, defended_in=rolled)
    move.emit(StanceTaken(character=hero.id, name=hero.name, stance=stance), hero)
    brace(move, hero)


def positions(content: Content, hero: Hero) -> list[Choice[Feature]]:
    return catalogue.choices(content.positions[name] for name in schools.picked(hero, schools.POSITION))


def may_take_position(hero: Hero) -> bool:
    """A Position is declared with a stance, or on drawing the sword: on one's turn, while none is declared."""
    sword = hero.at("hand")
    drawn = hero.fight.turn == "own" and not hero.fight.position
    return bool(sword and sword.name == "Greatsword") and (may_choose(hero) or drawn)


def take_position(move: SeaMove, hero: Hero, typed: str) -> None:
    position = names.pick(typed, positions(move.content, hero), tr("Zweihander Position"))
    move.require(
        may_take_position(hero),
        tr("A Position is declared with a greatsword in hand, as it is drawn or with a stance. Wait for that."),
        Breach("cannot-take-position", "Stances", hero.id),
    )
    change_fight(move, hero, position=position.id)
    move.emit(PositionTaken(character=hero.id, name=hero.name, position=position.id), hero)


def follow_orders(move: SeaMove, hero: Hero) -> None:
    if not bar(move.content, hero, hero.orders.stance):
        change_fight(move, hero, stance=hero.orders.stance)


FOLLOW_UPS = {"full defense": _braced}
