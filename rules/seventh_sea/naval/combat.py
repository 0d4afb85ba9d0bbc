"""The record of a naval combat, and the questions that rules and cards ask of it."""

from collections.abc import Iterable
from typing import Literal

from pydantic import Field

from rules.core import names
from rules.core.errors import Refusal, WrongField
from rules.core.model import Model
from rules.language.translate import tr
from rules.seventh_sea.character.state import SeaMove, SeaTable
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.naval import crews, engagements, forces
from rules.seventh_sea.naval.battle_table import SeaFight
from rules.seventh_sea.naval.events import Arm
from rules.seventh_sea.naval.ships import Ship

MOST_SHIPS = 10

Stage = Literal["tactics", "turns", "heroes", "morale", "rally"]


class Station(Model):
    """One ship's place in the combat."""

    ship: int
    ours: bool
    tactic: str | None = None
    initiative: int = 0
    acted: bool = False
    delayed: int = 0
    shots: int = 0
    boardings: int = 0
    plated: int = 0
    """The points that Hull Plating has stopped this round."""
    morale: int | None = None
    raises: int = 0
    called: int = 0


class Attack(Model):
    ship: int
    target: int
    arm: Arm
    shot: str = ""
    hit: bool = False
    """It has hit, and only its losses are left to the GM."""


class NavalCombat(SeaFight):
    tag = "NavalCombat"

    stage: Stage = "tactics"
    stations: tuple[Station, ...] = Field(default=(), max_length=MOST_SHIPS)
    attack: Attack | None = None
    """An attack that waits for the GM, because there is no rule to settle it."""

    @property
    def forces(self) -> tuple[int, ...]:
        return tuple(station.ship for station in self.stations)

    @property
    def heroes_act(self) -> bool:
        return self.stage == "heroes"

    @property
    def softened(self) -> bool:
        return True

    def check(self, content: Content) -> None:
        for at, station in enumerate(self.stations):
            if station.tactic is not None and station.tactic not in content.tactics:
                raise WrongField(f"stations.{at}.tactic", tr("there is no such Tactic"))

    def station(self, ship: int) -> Station:
        for station in self.stations:
            if station.ship == ship:
                return station
        raise Refusal(tr("That ship is not in this combat. The GM brings it in with /ship fight."), "not-in-this-fight")


def under_way(table: SeaTable) -> NavalCombat:
    if combat := engagements.here(table, NavalCombat):
        return combat
    raise Refusal(tr("There is no naval combat in this scene. The GM starts one with /ship fight."), "no-naval-combat")


def at_stage(table: SeaTable, key: int, stage: Stage, revision: int | None = None) -> NavalCombat:
    combat = table.prompt(NavalCombat, key)
    if combat.stage != stage or revision not in (None, combat.revision):
        raise Refusal(tr("The combat has moved on since that button. Use the card as it now stands."), "moved-on")
    return combat


def ship_at(table: SeaTable, station: Station) -> Ship:
    return forces.get(table, Ship, station.ship)


def fighting(table: SeaTable, combat: NavalCombat) -> list[Station]:
    """The ships still in it, in the order of their turns. On a tie the better Rudder goes first."""
    able = (station for station in combat.stations if not crews.fate(table, ship_at(table, station)))
    return sorted(able, key=lambda each: (each.delayed, -each.initiative, -ship_at(table, each).rudder))


def enemies(table: SeaTable, combat: NavalCombat, station: Station) -> list[Station]:
    return [other for other in fighting(table, combat) if other.ours != station.ours]


def decided(table: SeaTable, combat: NavalCombat) -> bool:
    return len({station.ours for station in fighting(table, combat)}) < 2


def current(table: SeaTable, combat: NavalCombat) -> Station | None:
    waiting = (station for station in fighting(table, combat) if not station.acted)
    return next(waiting, None) if combat.stage == "turns" else None


def commanded(table: SeaTable, combat: NavalCombat, among: Iterable[Station], typed: str = "") -> Station:
    """The ship named, or else the first of these that this person commands."""
    among = list(among)
    if typed:
        named = combat.station(forces.must_command(table, forces.find(table, Ship, typed)).id)
        if named in among:
            return named
        raise Refusal(
            tr("The combat is not waiting on {ship} for that. See its card.", ship=ship_at(table, named).name),
            "not-waiting-on-that-ship",
        )
    own = table.active(table.seat)
    among.sort(key=lambda each: not (own and ship_at(table, each).leader == own.id))
    for station in among:
        if forces.commands(table, ship_at(table, station)):
            return station
    waiting = names.listing([ship_at(table, station).name for station in among])
    raise Refusal(
        tr("That is for {ships}. Wait until the card asks you.", ships=waiting)
        if waiting
        else tr("That is for another stage of the round. Wait until the card asks you."),
        "not-waiting-on-you",
    )


def change_station(move: SeaMove, combat: NavalCombat, ship: int, **fields: object) -> NavalCombat:
    """Change a ship's station."""
    combat = move.fresh(combat)
    stations = (station.but(**fields) if station.ship == ship else station for station in combat.stations)
    return move.change(combat, stations=tuple(stations))
