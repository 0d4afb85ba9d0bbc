"""The words for Wounds, conditions and Fear."""

from typing import Any

from rules.core.narration import Wording
from rules.core.table import AnyTable
from rules.language.translate import tr
from rules.seventh_sea.adventuring.conditions import ConditionChanged, Frightened
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.effects.wounds import DamageReduced, Healed, Health, HealthChanged, Wounded


def status(health: Health) -> str:
    wounds = "1 Wound" if health.wounds == 1 else tr("{wounds} Wounds", wounds=health.wounds)
    return f"{wounds}, {health.level} (+{health.penalty} TN)" if health.penalty else f"{wounds}, {health.level}"


def _condition_changed(table: SeaTable, event: ConditionChanged) -> list[str]:
    condition = table.content.conditions[event.condition].name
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
            tr("{name} heals {amount}: {status}", name=event.name, amount=event.amount, status=status(event.health))
        ],
    ),
    Wording(
        HealthChanged, lambda _, event: [tr("{name} now has {status}", name=event.name, status=status(event.health))]
    ),
    Wording(
        Wounded,
        lambda _, event: [
            tr("{name} takes {amount}: {status}", name=event.name, amount=event.amount, status=status(event.health))
        ],
    ),
)
