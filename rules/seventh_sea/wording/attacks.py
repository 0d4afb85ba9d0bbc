"""The words for attacks, and for what they do to weapons and holds."""

from typing import Any

from rules.core.narration import Wording
from rules.core.table import AnyTable
from rules.language.translate import headed, tr, tr_context
from rules.seventh_sea.character import arms
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.content import labels
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.rolling import plans
from rules.seventh_sea.skirmish.blows import STANDARD_ARROW, Blow
from rules.seventh_sea.skirmish.breakage import WeaponBroke, WeaponUnbreakable
from rules.seventh_sea.skirmish.exchanges import (
    AttackDecided,
    AttackDeclared,
    DamageCounted,
    FeatureUsed,
    WeaponReadied,
)
from rules.seventh_sea.skirmish.grapples import GrappleControlled
from rules.seventh_sea.skirmish.holds import BindEnded, BindMade, CalledShotLanded, DisarmDecided
from rules.seventh_sea.skirmish.powers import FreeAttackGained
from rules.seventh_sea.skirmish.turn_actions import (
    BrokeAway,
    FoeThrown,
)


def manner(content: Content, blow: Blow) -> str:
    """How a blow is struck, such as `with Rapier: Feint, 1 Raise`. A creature's own plain attack has none."""
    how = []
    if blow.thrown:
        how.append(tr_context("weapon", "thrown"))
    if blow.riposte:
        how.append(tr("Riposte"))
    how += [content.all_maneuvers[key].label for key in blow.maneuvers]
    if blow.damage_raises:
        how.append(plans.raises_text(blow.damage_raises))
    if blow.arrow not in ("", STANDARD_ARROW):
        how.append(content.item_name(blow.arrow))
    if blow.natural or blow.bolt:
        return ", ".join(how)
    means = tr("unarmed") if blow.weapon == arms.UNARMED else tr("with {weapon}", weapon=blow.weapon.shown(content))
    return headed(means, ", ".join(how)) if how else means


def _feature_used(_: AnyTable, event: FeatureUsed) -> list[str]:
    feature = labels.shown(event.feature_name) + ("" if event.number is None else f" ({event.number})")
    if event.target_name:
        return [
            tr(
                "{name} uses {feature} on {target}",
                name=event.name,
                feature=feature,
                target=event.target_name,
            )
        ]
    return [tr("{name} uses {feature}", name=event.name, feature=feature)]


def _damage_counted(_: AnyTable, event: DamageCounted) -> list[str]:
    return [
        tr(
            "Damage {total}: {pool}, at {each_die} for each kept die",
            total=event.total,
            pool=event.pool,
            each_die=event.each_die,
        )
    ]


def _bind_made(table: SeaTable, event: BindMade) -> list[str]:
    weapon = table.content.item_name(event.weapon)
    if event.foe_weapon:
        return [
            tr(
                "{name}'s {weapon} binds {foe}'s {foe_weapon}",
                name=event.name,
                weapon=weapon,
                foe=event.foe_name,
                foe_weapon=table.content.item_name(event.foe_weapon),
            )
        ]
    return [tr("{name}'s {weapon} binds {foe}'s guard", name=event.name, weapon=weapon, foe=event.foe_name)]


def _bind_ended(_: AnyTable, event: BindEnded) -> list[str]:
    return [
        tr("{name} is free of the Bind", name=event.name)
        if event.how == "escaped"
        else tr("{name} releases the Bind", name=event.name)
    ]


def _disarm_decided(table: SeaTable, event: DisarmDecided) -> list[str]:
    weapon = table.content.item_name(event.weapon)
    return [
        tr("{name} drops the {weapon}", name=event.name, weapon=weapon)
        if event.dropped
        else tr("{name} keeps the {weapon}", name=event.name, weapon=weapon)
    ]


def _called_shot_landed(table: SeaTable, event: CalledShotLanded) -> list[str]:
    return [tr("{maneuver}. The GM says what it does.", maneuver=table.content.maneuvers[event.maneuver].label)]


WORDINGS: tuple[Wording[Any], ...] = (
    # An exchange's card says in its title who attacks whom, and how that came out.
    Wording(
        AttackDeclared,
        lambda _, event: [] if event.rolled else [tr("No attack roll is needed")],
        lambda event: tr("{attacker} attacks {target}", attacker=event.names[0], target=event.names[1]),
    ),
    Wording(AttackDecided, lambda _, event: []),
    Wording(BindEnded, _bind_ended),
    Wording(BindMade, _bind_made),
    Wording(BrokeAway, lambda _, event: [tr("{name} breaks away", name=event.name)]),
    Wording(CalledShotLanded, _called_shot_landed),
    Wording(DamageCounted, _damage_counted),
    Wording(DisarmDecided, _disarm_decided),
    Wording(FeatureUsed, _feature_used),
    Wording(FoeThrown, lambda _, event: [tr("{name} throws {foe}", name=event.name, foe=event.foe_name)]),
    Wording(
        FreeAttackGained,
        lambda _, event: [tr("{feature}: {name} may attack again at once", feature=event.source, name=event.name)],
    ),
    Wording(GrappleControlled, lambda _, event: [tr("{name} has control", name=event.name)]),
    Wording(
        WeaponBroke,
        lambda table, event: [
            tr("{name}'s {weapon} breaks", name=event.name, weapon=table.content.item_name(event.weapon))
        ],
    ),
    Wording(
        WeaponReadied,
        lambda table, event: [tr("{name} readies {weapon}", name=event.name, weapon=event.weapon.shown(table.content))],
    ),
    Wording(WeaponUnbreakable, lambda _, event: [tr("Dracheneisen cannot be broken this way")]),
)
