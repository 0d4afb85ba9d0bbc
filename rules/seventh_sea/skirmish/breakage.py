"""Weapons that break: in a panzerhand's grip, or with the force of their own blow."""

from rules.core.events import Event
from rules.language.translate import tr_context
from rules.seventh_sea.adventuring import gear
from rules.seventh_sea.character import arms
from rules.seventh_sea.character.state import SeaMove
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.rolling import rolls
from rules.seventh_sea.rolling.rolls import RollFollowUp
from rules.seventh_sea.skirmish import blows
from rules.seventh_sea.skirmish.blows import Blow

SHATTERS_PAST = 30


class WeaponBroke(Event):
    tag = "WeaponBroke"

    name: str
    weapon: str
    """Its id."""


class WeaponUnbreakable(Event):
    """A panzerhand gripped a weapon of dracheneisen, which it cannot break."""

    tag = "WeaponUnbreakable"

    weapon: str


def toughness(content: Content, blow: Blow) -> int:
    """How many steps harder than a plain one this weapon is to break."""
    return blow.weapon.quality + bool({"Heavy Weapons", "Claymore"} & set(arms.words(content, blow.weapon)))


def grip(move: SeaMove, blow: Blow, raises: int, card: int) -> None:
    """The defender, having parried with a panzerhand, tries to break the weapon."""
    hero = move.character(blow.target)
    if blow.weapon.dracheneisen:
        move.emit(WeaponUnbreakable(character=hero.id, weapon=blow.weapon.name), hero)
        return
    gauntlet = arms.held(move.content, hero, "Panzerhand")
    squeeze = blows.damage_plan(
        move, Blow(attacker=hero.id, target=blow.attacker, weapon=gauntlet, damage_raises=raises)
    )
    assert not isinstance(squeeze, int)
    tn = 10 + 5 * toughness(move.content, blow)
    plan = squeeze.but(
        purpose="maneuver",
        title=tr_context("after a name", "grips the {item}", item=move.content.item_name(blow.weapon.name)),
        base_tn=tn,
        tn=tn,
    )
    rolls.make(move, plan, RollFollowUp(name="break", card=card), brief=True)


def shatter(move: SeaMove, blow: Blow) -> None:
    owner = move.character(blow.attacker)
    if blow.weapon in owner.items:
        gear.replace(move, owner, blow.weapon, blow.weapon.but(broken=True, place="pack"))
        move.emit(WeaponBroke(character=owner.id, name=owner.name, weapon=blow.weapon.name), owner)


def strain(move: SeaMove, blow: Blow, wounds: int) -> None:
    """Break a weapon, such as a lance, that cannot stand the Wounds that it has dealt."""
    if wounds > SHATTERS_PAST and blows.attacker_stats(move, blow).flag("shatters"):
        shatter(move, blow)
