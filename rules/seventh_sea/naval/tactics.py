"""What a Tactic or a kind of shot does to a ship, once the GM has filled it in with effects."""

from collections.abc import Iterator
from typing import TypeVar

from rules.language.translate import tr_context
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.content import amounts, catalogue
from rules.seventh_sea.content.effects import Effect, FlagEffect, RollEffect, StatEffect
from rules.seventh_sea.effects.house_rules import filled
from rules.seventh_sea.naval import ships
from rules.seventh_sea.naval.events import Arm
from rules.seventh_sea.naval.ships import Ship
from rules.seventh_sea.rolling.plans import Part

E = TypeVar("E", bound=Effect)

ASSAULT, BOARDING = "Assault", "Boarding"


def name(table: SeaTable, key: str | None) -> str:
    """What is shown for a Tactic or a shot."""
    return table.content.naval_blanks[key].label if key else ""


def house_note(table: SeaTable, key: str) -> str | None:
    """The GM's note on a Tactic or a shot, or None if they have not filled it in."""
    entry = filled(table, key) if key else None
    return entry.note if entry else None


def attack_title(table: SeaTable, arm: Arm, shot: str, target: str) -> str:
    """What an attacking ship does, to follow its name."""
    if arm == "boarders":
        return tr_context("after a name", "boards {target}", target=target)
    return (
        tr_context("after a name", "fires {shot} on {target}", shot=name(table, shot), target=target)
        if shot
        else tr_context("after a name", "fires on {target}", target=target)
    )


def _effects(table: SeaTable, name: str | None, kind: type[E], *tags: str) -> Iterator[E]:
    entry = filled(table, name) if name else None
    for effect in entry.effects if entry else ():
        if isinstance(effect, kind) and effect.fits(set(tags)):
            yield effect


def _value(ship: Ship, amount: amounts.Amount) -> int:
    return amounts.value(amount, lambda name: ships.stat(ship, name) if name in ships.STATS else 0)


def parts(table: SeaTable, ship: Ship, name: str | None, *tags: str) -> list[Part]:
    return [
        Part(
            catalogue.name_of(name or "", table.content.naval_blanks),
            _value(ship, effect.rolled),
            _value(ship, effect.kept),
            _value(ship, effect.flat),
            _value(ship, effect.tn),
            "feature",
            name or "",
        )
        for effect in _effects(table, name, RollEffect, *tags)
    ]


def changed(table: SeaTable, ship: Ship, tactic: str | None, stat: str, base: int, *tags: str) -> int:
    for effect in _effects(table, tactic, StatEffect, *tags):
        if effect.stat == stat:
            base = (base if effect.becomes is None else _value(ship, effect.becomes)) + _value(ship, effect.add)
    return max(0, base)


def hexes(table: SeaTable, ship: Ship, tactic: str | None) -> int:
    return changed(table, ship, tactic, "Pace", ship.sail)


def forbids_attacks(table: SeaTable, tactic: str | None) -> bool:
    return any(effect.flag == "no attacks" for effect in _effects(table, tactic, FlagEffect))
