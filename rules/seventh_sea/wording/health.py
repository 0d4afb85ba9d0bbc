"""The words for Wounds, conditions and Fear."""

from typing import Any

from rules.core.narration import Wording
from rules.core.table import AnyTable
from rules.language.translate import tr, tr_name, tr_plural
from rules.seventh_sea.adventuring.conditions import ConditionChanged, Frightened
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.effects.wounds import DamageReduced, Healed, Health, HealthChanged, Wounded


def wounds_text(count: int) -> str:
    return tr_plural("{count} Wound", "{count} Wounds", count)


def _level(health: Health) -> str:
    level = tr_name(health.level)
    return tr("{level} (+{penalty} TN)", level=level, penalty=health.penalty) if health.penalty else level


def status(health: Health) -> str:
    return f"{wounds_text(health.wounds)}, {_level(health)}"


def _condition_changed(table: SeaTable, event: ConditionChanged) -> list[str]:
    condition = table.content.conditions[event.condition].label
    return [
        tr("{name} is {condition}", name=event.name, condition=condition)
        if event.gained
        else tr("{name} is no longer {condition}", name=event.name, condition=condition)
    ]


def _frightened(_: AnyTable, event: Frightened) -> list[str]:
    if event.flees:
        return [tr("{name} is at -{dice}k0 for the encounter, and flees or cowers", name=event.name, dice=event.dice)]
    return [tr("{name} is at -{dice}k0 for the encounter", name=event.name, dice=event.dice)]


WORDINGS: tuple[Wording[Any], ...] = (
    Wording(ConditionChanged, _condition_changed),
    Wording(
        DamageReduced,
        lambda _, event: [
            tr("Reduction {total}: {working}", total=event.reduction.total, working=event.reduction.working)
        ],
    ),
    Wording(Frightened, _frightened),
    Wording(
        Healed,
        lambda _, event: [
            tr("{name} heals {wounds}: {status}", name=event.name, wounds=event.amount, status=status(event.health))
        ],
    ),
    Wording(
        HealthChanged,
        lambda _, event: [
            tr_plural(
                "{name} now has {count} Wound, {level}",
                "{name} now has {count} Wounds, {level}",
                event.health.wounds,
                name=event.name,
                level=_level(event.health),
            )
        ],
    ),
    Wording(
        Wounded,
        lambda _, event: [
            tr("{name} takes {wounds}: {status}", name=event.name, wounds=event.amount, status=status(event.health))
        ],
    ),
)
