"""Being locked together, in a Bind or a grapple, and the contests of Strength that follow a hit."""

from typing import Literal

from rules.seventh_sea import arms, conditions, gear, plans, rolls, triggers
from rules.seventh_sea.effects import Lasting, RaiseEffect
from rules.seventh_sea.fight import Hold
from rules.seventh_sea.plans import Ask, Part, Plan
from rules.seventh_sea.rolls import Roll, Sequel
from rules.seventh_sea.schools import FEATS
from rules.seventh_sea.sheet import Hero, Item
from rules.seventh_sea.skirmish import blows
from rules.seventh_sea.skirmish.blows import Blow
from rules.seventh_sea.state import SeaMove, change_fight

Kind = Literal["bind", "grapple"]


def held(hero: Hero, name: str) -> Item:
    return next((item for item in arms.in_hand(hero) if item.name == name), arms.UNARMED)


def fencing_sword(hero: Hero) -> Item | None:
    return next((item for item in arms.in_hand(hero) if {"Fencing", "Swordsmanship"} <= set(arms.words(item))), None)


def has_caught_the_whip(hero: Hero, foe: Hero) -> bool:
    """Whoever takes control of a grapple that was begun with a weapon may try to Disarm."""
    theirs = foe.fight.grapple
    return bool(theirs and theirs.foe == hero.id and not theirs.leads and theirs.item not in ("", arms.UNARMED.name))


def release(move: SeaMove, hero: Hero, kind: Kind) -> None:
    hold: Hold | None = getattr(move.fresh(hero).fight, kind)
    for party in (hero, move.get(Hero, hold.foe)) if hold else ():
        if party:
            change_fight(move, party, **{kind: None})
            if kind == "grapple":
                conditions.set_level(move, party, "Grappled", 0)


def _lock(move: SeaMove, kind: Kind, hero: Hero, item: Item, foe: Hero, extra: int = 0) -> None:
    for party in (hero, foe):
        release(move, party, kind)
    theirs = (fencing_sword(foe) or foe.at("hand")) if kind == "bind" else None
    change_fight(move, hero, **{kind: Hold(foe=foe.id, item=item.name, leads=True, extra=extra)})
    change_fight(move, foe, **{kind: Hold(foe=hero.id, item=theirs.name if theirs else "")})
    if kind == "bind":
        move.tell(f"{hero.name}'s {item.name} binds {foe.name}'s {theirs.name if theirs else 'guard'}", hero)
    else:
        for party in (hero, foe):
            conditions.set_level(move, party, "Grappled", 1)
        move.tell(f"{hero.name} has control", hero)


def _strength(move: SeaMove, hero: Hero, foe: Hero, title: str, *tags: str, weapon: Item | None = None) -> Plan:
    ask = Ask(trait="Strength", target=foe.id, tags=("roll:contest", *tags), title=title)
    return plans.plan(move, move.fresh(hero), ask, weapon=weapon)


def _knock_down(move: SeaMove, hero: Hero, item: Item, foe: Hero, card: int) -> None:
    if "Prone" not in move.fresh(foe).conditions:
        mine = _strength(move, hero, foe, "bears down", "roll:knockdown", weapon=item)
        rolls.contest(move, mine, _strength(move, foe, hero, "braces"), Sequel(name="knockdown", card=card), brief=True)


@rolls.contest_sequel("knockdown")
def _knocked_down(move: SeaMove, roll: Roll, then: Sequel, won: bool) -> None:
    if foe := move.get(Hero, roll.plan.target):
        conditions.set_level(move, foe, "Prone", int(won))
        if won:
            conditions.set_level(move, foe, "Mounted", 0)


def _disarm(move: SeaMove, hero: Hero, foe: Hero, card: int) -> None:
    if item := move.fresh(foe).at("hand"):
        then = Sequel(name="disarm", text=item.name, card=card)
        rolls.contest(
            move, _strength(move, hero, foe, "wrenches"), _strength(move, foe, hero, "holds on"), then, brief=True
        )


@rolls.contest_sequel("disarm")
def _disarmed(move: SeaMove, roll: Roll, then: Sequel, won: bool) -> None:
    foe = move.get(Hero, roll.plan.target)
    item = next(
        (i for i in (foe.items if foe else ()) if (i.name, i.place) == (then.text, "hand" if won else "ground")), None
    )
    if foe and item and (won or not foe.at("hand")):
        gear.replace(move, foe, item, item.but(place="ground" if won else "hand"))
        move.tell(f"{foe.name} {'drops' if won else 'keeps'} the {item.name}", foe)
        if won:
            release(move, foe, "bind")


def follow_through(move: SeaMove, blow: Blow, card: int) -> None:
    """What the maneuvers of a blow do once it has landed."""
    hero, target = move.character(blow.attacker), move.character(blow.target)
    for name in blow.maneuvers:
        bash = name == "Shield Bash" and arms.weapon(blow.weapon).size != "Small"
        if name == "Knockdown" or bash or (name in FEATS and FEATS[name].knocks_down):
            _knock_down(move, hero, blow.weapon, target, card)
        elif name == "Disarm":
            _disarm(move, hero, target, card)
        elif name == "Bind":
            _lock(move, "bind", hero, blow.weapon, target, blow.damage_raises)
        elif name == "Grapple":
            _lock(move, "grapple", hero, blow.weapon, target)
        elif name.startswith("Called Shot"):
            move.tell(f"{name}. The GM says what it does.", hero)


def _wrestling(move: SeaMove, hero: Hero, hold: Hold, title: str) -> Plan:
    item = held(hero, hold.item)
    ask = blows.weapon_ask(hero, item)
    ask = ask.but(
        trait="Strength",
        emphasis="Grappling" if item == arms.UNARMED else ask.emphasis,
        target=hold.foe,
        tags=("roll:contest",),
        parts=(Part("Raises on the Bind", hold.extra),) if hold.extra else (),
        title=title,
    )
    return plans.plan(move, hero, ask, weapon=item)


def _struggle(move: SeaMove, hero: Hero, kind: Kind, title: str, answer: str) -> None:
    hero = move.fresh(hero)
    mine: Hold = getattr(hero.fight, kind)
    foe = move.character(mine.foe)
    theirs = _wrestling(move, foe, getattr(foe.fight, kind), answer)
    rolls.contest(move, _wrestling(move, hero, mine, title), theirs, Sequel(name=kind), brief=True)


def contest_control(move: SeaMove, hero: Hero) -> None:
    _struggle(move, hero, "grapple", "wrestles for control", "wrestles back")


@rolls.contest_sequel("grapple")
def _controlled(move: SeaMove, roll: Roll, then: Sequel, won: bool) -> None:
    hero = move.character(roll.plan.character)
    if not (mine := hero.fight.grapple) or not (theirs := (foe := move.character(mine.foe)).fight.grapple):
        return
    change_fight(move, hero, grapple=mine.but(leads=won))
    change_fight(move, foe, grapple=theirs.but(leads=not won))
    winner, lost = (hero, theirs) if won else (foe, mine)
    move.tell(f"{winner.name} has control", winner)
    if lost.leads and lost.item not in ("", arms.UNARMED.name):
        opening = RaiseEffect(kind="raise", free=2, when=("maneuver:Disarm",), lasts="next turn", once=True)
        triggers.lay(move, winner, Lasting(name=f"Caught {lost.item}", effect=opening))


def escape_bind(move: SeaMove, hero: Hero) -> None:
    _struggle(move, hero, "bind", "pulls at the Bind", "holds the Bind")


@rolls.contest_sequel("bind")
def _escaped(move: SeaMove, roll: Roll, then: Sequel, won: bool) -> None:
    if won:
        hero = move.character(roll.plan.character)
        release(move, hero, "bind")
        move.tell(f"{hero.name} is free of the Bind", hero)
        rolls.close(move, roll)
