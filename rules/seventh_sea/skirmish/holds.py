"""What a maneuver does once it has hit: a Bind, and the contests of Strength to knock down or disarm."""

from typing import Literal

from rules.core.events import Event
from rules.language.translate import tr_context
from rules.seventh_sea.adventuring import conditions, gear
from rules.seventh_sea.character import arms
from rules.seventh_sea.character.fight import Hold
from rules.seventh_sea.character.sheet import Hero, Item
from rules.seventh_sea.character.state import SeaMove, change_fight
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.rolling import plans, rolls
from rules.seventh_sea.rolling.plans import Plan, RollRequest
from rules.seventh_sea.rolling.rolls import Roll, RollFollowUp
from rules.seventh_sea.skirmish import grapples
from rules.seventh_sea.skirmish.blows import Blow
from rules.seventh_sea.skirmish.grapples import wrestling


class BindMade(Event):
    tag = "BindMade"

    name: str
    weapon: str
    foe: int
    foe_name: str
    foe_weapon: str
    """Empty if the foe had nothing in hand."""


class BindEnded(Event):
    tag = "BindEnded"

    name: str
    how: Literal["escaped", "released"]


class DisarmDecided(Event):
    """The character lost the weapon in hand or, after a reroll, has it after all."""

    tag = "DisarmDecided"

    name: str
    weapon: str
    dropped: bool


class CalledShotLanded(Event):
    tag = "CalledShotLanded"

    maneuver: str


def fencing_sword(content: Content, hero: Hero) -> Item | None:
    return next(
        (
            item
            for item in arms.in_hand(content, hero)
            if {"Fencing", "Swordsmanship"} <= set(arms.words(content, item))
        ),
        None,
    )


def release_bind(move: SeaMove, hero: Hero) -> None:
    hold = move.fresh(hero).fight.bind
    for party in (hero, move.get(Hero, hold.foe)) if hold else ():
        if party:
            change_fight(move, party, bind=None)


def _bind(move: SeaMove, hero: Hero, item: Item, foe: Hero, extra: int) -> None:
    for party in (hero, foe):
        release_bind(move, party)
    theirs = fencing_sword(move.content, foe) or foe.at("hand")
    change_fight(move, hero, bind=Hold(foe=foe.id, item=item.name, leads=True, extra=extra))
    change_fight(move, foe, bind=Hold(foe=hero.id, item=theirs.name if theirs else ""))
    made = BindMade(
        character=hero.id,
        name=hero.name,
        weapon=item.name,
        foe=foe.id,
        foe_name=foe.name,
        foe_weapon=theirs.name if theirs else "",
    )
    move.emit(made, hero)


def _strength(move: SeaMove, hero: Hero, foe: Hero, title: str, *tags: str, weapon: Item | None = None) -> Plan:
    request = RollRequest(
        trait="Strength", target=foe.id, tags=("roll:contest", *tags), purpose="maneuver", title=title
    )
    return plans.plan(move, move.fresh(hero), request, weapon=weapon)


def _knock_down(move: SeaMove, hero: Hero, item: Item, foe: Hero, card: int) -> None:
    if "Prone" not in move.fresh(foe).conditions:
        # Translators: tries to knock a foe down, who "braces" against it.
        mine = _strength(move, hero, foe, tr_context("after a name", "bears down"), "roll:knockdown", weapon=item)
        theirs = _strength(move, foe, hero, tr_context("after a name", "braces"))
        rolls.contest(move, mine, theirs, RollFollowUp(name="knockdown", card=card), brief=True)


def _knocked_down(move: SeaMove, roll: Roll, then: RollFollowUp, won: bool) -> None:
    if foe := move.get(Hero, roll.plan.target):
        conditions.set_level(move, foe, "Prone", int(won))
        if won:
            conditions.set_level(move, foe, "Mounted", 0)


def _disarm(move: SeaMove, hero: Hero, foe: Hero, card: int) -> None:
    if item := move.fresh(foe).at("hand"):
        # Translators: pulls at a foe's weapon, to Disarm them.
        mine = _strength(move, hero, foe, tr_context("after a name", "wrenches"))
        theirs = _strength(move, foe, hero, tr_context("after a name", "holds on"))
        rolls.contest(move, mine, theirs, RollFollowUp(name="disarm", text=item.name, card=card), brief=True)


def _disarmed(move: SeaMove, roll: Roll, then: RollFollowUp, won: bool) -> None:
    foe = move.get(Hero, roll.plan.target)
    item = next(
        (i for i in (foe.items if foe else ()) if (i.name, i.place) == (then.text, "hand" if won else "ground")), None
    )
    if foe and item and (won or not foe.at("hand")):
        gear.replace(move, foe, item, item.but(place="ground" if won else "hand"))
        move.emit(DisarmDecided(character=foe.id, name=foe.name, weapon=item.name, dropped=won), foe)
        if won:
            release_bind(move, foe)


def follow_through(move: SeaMove, blow: Blow, card: int) -> None:
    """What the maneuvers of a blow do once it has landed."""
    hero, target = move.character(blow.attacker), move.character(blow.target)
    for name in blow.maneuvers:
        bash = name == "Shield Bash" and arms.weapon(move.content, blow.weapon).size != "Small"
        if name == "Knockdown" or bash or (name in move.content.feats and move.content.feats[name].knocks_down):
            _knock_down(move, hero, blow.weapon, target, card)
        elif name == "Disarm":
            _disarm(move, hero, target, card)
        elif name == "Bind":
            _bind(move, hero, blow.weapon, target, blow.damage_raises)
        elif name == "Grapple":
            grapples.seize(move, hero, blow.weapon, target)
        elif name in blow.called_shots:
            move.emit(CalledShotLanded(character=hero.id, maneuver=name), hero)


def escape_bind(move: SeaMove, hero: Hero) -> None:
    hero = move.fresh(hero)
    assert hero.fight.bind
    foe = move.character(hero.fight.bind.foe)
    assert foe.fight.bind
    mine = wrestling(move, hero, hero.fight.bind, tr_context("after a name", "pulls at the Bind"))
    theirs = wrestling(move, foe, foe.fight.bind, tr_context("after a name", "holds the Bind"))
    rolls.contest(move, mine, theirs, RollFollowUp(name="bind"), brief=True)


def _escaped(move: SeaMove, roll: Roll, then: RollFollowUp, won: bool) -> None:
    if won:
        hero = move.character(roll.plan.character)
        release_bind(move, hero)
        move.emit(BindEnded(character=hero.id, name=hero.name, how="escaped"), hero)
        rolls.close(move, roll)


CONTESTS = {"knockdown": _knocked_down, "disarm": _disarmed, "bind": _escaped}
