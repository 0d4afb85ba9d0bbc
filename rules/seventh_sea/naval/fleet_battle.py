"""The record of a fleet battle, and the questions that rules and cards ask of it."""

from fractions import Fraction
from typing import Literal

from rules.core.errors import Refusal
from rules.core.model import Model, swap
from rules.language.translate import tr, tr_name
from rules.seventh_sea.character.state import SeaMove, SeaTable
from rules.seventh_sea.naval import blanks, engagements, forces
from rules.seventh_sea.naval.battle_table import SeaFight
from rules.seventh_sea.naval.events import Verdict
from rules.seventh_sea.naval.fleets import Fleet
from rules.seventh_sea.rolling.plans import Part

MASSACRE = 10
TRIUMPH = 2
Stage = Literal["tactics", "heroes", "casualties"]
Toll = Literal["1/6", "1/4", "1/3", "1/2", "2/3"]


class Side(Model):
    fleet: int
    fire_ships: int = 0
    terrain: int = 0
    tactics: int | None = None
    restaffed: bool = False
    """Whether the Command Staff's reroll has been taken."""
    resolution: int = 0
    lost: int = 0
    """The Defense of the units taken so far."""
    enemy_done: bool = False
    """Whether the other admiral has assigned their half."""


class FleetBattle(SeaFight):
    tag = "FleetBattle"

    stage: Stage = "tactics"
    sides: tuple[Side, Side]
    toll: Toll | None = None
    """The winner's share of the loser's casualties, where the GM has set one."""
    draw: int | None = None
    """Each side's casualties, where the GM has called a tie a draw."""

    @property
    def forces(self) -> tuple[int, ...]:
        return tuple(side.fleet for side in self.sides)

    @property
    def heroes_act(self) -> bool:
        return self.stage == "heroes"

    def side(self, fleet: int) -> Side:
        for side in self.sides:
            if side.fleet == fleet:
                return side
        raise Refusal(tr("That fleet is not in this battle. Use the card as it now stands."), "not-in-this-fight")

    def other(self, side: Side) -> Side:
        return self.sides[self.sides[0].fleet == side.fleet]

    @property
    def margin(self) -> int:
        return abs(self.sides[0].resolution - self.sides[1].resolution)

    @property
    def winner(self) -> Side | None:
        return max(self.sides, key=lambda side: side.resolution) if self.margin else None

    @property
    def share(self) -> Toll:
        return self.toll or ("1/6" if self.margin > MASSACRE else "1/4")

    def casualties(self, side: Side) -> int:
        if self.winner is None:
            return self.draw or 0
        return int(self.margin * Fraction(self.share)) if self.winner.fleet == side.fleet else self.margin


def under_way(table: SeaTable) -> FleetBattle:
    if battle := engagements.here(table, FleetBattle):
        return battle
    raise Refusal(
        tr("There is no fleet battle in this scene. The GM starts one with /fleet battle."), "no-fleet-battle"
    )


def at_stage(table: SeaTable, key: int, *stages: Stage) -> FleetBattle:
    battle = table.prompt(FleetBattle, key)
    if battle.stage not in stages:
        raise Refusal(tr("The battle has moved on since that button. Use the card as it now stands."), "moved-on")
    return battle


def fleet_of(table: SeaTable, side: Side) -> Fleet:
    return forces.get(table, Fleet, side.fleet)


def change_side(move: SeaMove, battle: FleetBattle, fleet: int, **fields: object) -> FleetBattle:
    battle = move.fresh(battle)
    side = battle.side(fleet)
    return move.change(battle, sides=swap(battle.sides, side, side.but(**fields)))


def strength(table: SeaTable, side: Side) -> int:
    return fleet_of(table, side).strength(table.content) + table.content.fire_ship.burning * side.fire_ships


def bonuses(table: SeaTable, battle: FleetBattle, side: Side) -> list[Part]:
    """All that is added to a Resolution Roll but the admiral's own ranks."""
    other, own = battle.other(side), strength(table, side)
    lead = max(0, own - strength(table, other)) if blanks.word(table, "Strength difference") == "on" else 0
    outwitted = 0 if side.tactics is None or other.tactics is None else max(0, side.tactics - other.tactics) // 2
    parts = (
        Part(tr_name("Strength"), flat=own),
        # Translators: A bonus for being the stronger fleet.
        Part(tr("stronger"), flat=lead),
        Part(tr("terrain and wind"), flat=side.terrain),
        Part(tr("tactics"), flat=outwitted),
        Part(tr("heroics"), flat=TRIUMPH * battle.triumphs(side.fleet)),
    )
    return [each for each in parts if each.flat]


def tied(battle: FleetBattle) -> bool:
    return battle.stage == "casualties" and not battle.margin and battle.draw is None


def verdict(table: SeaTable, battle: FleetBattle) -> Verdict:
    low, high = sorted(side.resolution for side in battle.sides)
    if battle.winner is None:
        return Verdict(outcome="tie" if tied(battle) else "draw", winner=None, high=high, low=low)
    winner = fleet_of(table, battle.winner).name
    return Verdict(outcome="massacre" if battle.margin > MASSACRE else "win", winner=winner, high=high, low=low)


class Due(Model):
    """Casualties that an admiral is to assign now."""

    fleet: int
    by: int
    defense: int
    units: tuple[str, ...]
    """Those that fit."""


def absorbed(table: SeaTable, battle: FleetBattle, side: Side) -> int:
    return min(battle.casualties(side), fleet_of(table, side).total(table.content, lambda unit: unit.absorbs))


def owed(table: SeaTable, battle: FleetBattle, side: Side) -> int:
    return battle.casualties(side) - absorbed(table, battle, side)


def due(table: SeaTable, battle: FleetBattle, side: Side) -> Due | None:
    """The enemy assigns half, rounded down. The fleet's own admiral assigns the rest, and what the enemy could not."""
    fleet, whole = fleet_of(table, side), owed(table, battle, side)
    shares = [] if side.enemy_done else [(battle.other(side).fleet, whole // 2)]
    for by, share in (*shares, (side.fleet, whole)):
        left = share - side.lost
        if fitting := tuple(
            name for name in fleet.units if 0 < fleet.defense_of(table.content, table.content.units[name]) <= left
        ):
            return Due(fleet=side.fleet, by=by, defense=left, units=fitting)
    return None


def dues(table: SeaTable, battle: FleetBattle) -> list[Due]:
    found = (due(table, battle, side) for side in battle.sides) if battle.stage == "casualties" else ()
    return [each for each in found if each]
