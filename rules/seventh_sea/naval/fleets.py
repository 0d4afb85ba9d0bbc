"""Fleets, built from the Warlord features."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Annotated, ClassVar

from pydantic import Field

from rules.core import limits
from rules.core.errors import Breach, Refusal, WrongField
from rules.core.table import ref
from rules.language.translate import Message, tr, tr_name, tr_plural
from rules.seventh_sea.character.state import SeaMove, SeaTable
from rules.seventh_sea.content import catalogue
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.naval_tables import Unit
from rules.seventh_sea.naval import engagements, forces
from rules.seventh_sea.naval.events import FleetTotals, FleetUnitsStated, ForceKind, ForceLaunched
from rules.seventh_sea.naval.forces import Force, ForceWords

MOST_OF_A_KIND = 100


class Fleet(Force):
    tag = "Fleet"

    kind: ClassVar[ForceKind] = "fleet"
    words: ClassVar[ForceWords] = ForceWords(
        noun=Message("fleet"),
        how_many=Message("number of fleets"),
        officer=Message("Admiral of {name}"),
        gone=Message("That fleet is gone from the campaign. Choose another."),
        none_yet=Message("There is no fleet in this campaign. Make one with /fleet add."),
        not_yours=Message("{name} is the GM's fleet. Leave that to them."),
        no_commander=Message("{name} has no admiral. Name one with /fleet edit admiral:."),
        two_commanders=Message("Give admiral: for a character, or officer: to make one. Leave the other out."),
        commander_hidden=Message("{character} is hidden, and {name} is not. Use /npc reveal, or hide the fleet."),
        name_taken=Message("There is already a fleet called {name}. Choose another name."),
        only_gm_makes=Message("Only the GM can make a hidden fleet, or one that is not the party's."),
        only_gm_gives=Message("Only the GM can say whose a fleet is."),
        only_gm_hides=Message("Only the GM can hide or reveal a fleet."),
        only_gm_removes=Message("Only the GM can remove a fleet."),
        removed=Message("Removed the fleet {name}"),
    )

    units: Mapping[str, Annotated[int, Field(ge=1, le=MOST_OF_A_KIND)]] = {}
    budget: Annotated[int, Field(ge=0, le=10_000)] = 0
    """The most points that it may cost, or 0 for no limit. The book leaves this to another."""
    level: Annotated[int, Field(ge=1, le=3)] = 3
    """The highest level of feature that it may have."""

    def check(self, content: Content) -> None:
        if unknown := self.units.keys() - content.units.keys():
            raise WrongField(
                "units", tr("there is no Warlord feature called “{name}”", name=min(unknown)[: limits.NAME])
            )

    def total(self, content: Content, amount: Callable[[Unit], int]) -> int:
        return sum(amount(content.units[name]) * count for name, count in self.units.items())

    def defense_of(self, content: Content, unit: Unit) -> int:
        return unit.defense + (self.total(content, lambda each: each.ships_defense) if unit.kind == "Vessel" else 0)

    def vessels(self, content: Content) -> int:
        return self.total(content, lambda unit: unit.kind == "Vessel")

    def points(self, content: Content) -> int:
        return self.total(content, lambda unit: unit.points)

    def strength(self, content: Content) -> int:
        return self.total(content, lambda unit: unit.strength)

    def defense(self, content: Content) -> int:
        return self.total(content, lambda unit: self.defense_of(content, unit))

    def totals(self, content: Content) -> FleetTotals:
        return FleetTotals(
            name=self.name,
            units=self.units,
            strength=self.strength(content),
            defense=self.defense(content),
            points=self.points(content),
        )

    def with_count(self, content: Content, name: str, count: int) -> "Fleet":
        counts = {**self.units, name: count}
        return self.but(units={each: counts[each] for each in content.units if counts.get(each)})


def must_be_manned(table: SeaTable, fleet: Fleet) -> None:
    vessels, crews = fleet.vessels(table.content), fleet.units.get(table.content.crewmen.id, 0)
    table.require(
        crews >= vessels,
        tr(
            "A fleet needs one Crewmen unit for each ship, and {fleet} has {crews} for {vessels}. Give it {example}.",
            fleet=fleet.name,
            crews=crews,
            vessels=vessels,
            example=f"{table.content.crewmen.label} {vessels}",
        ),
        Breach("too-few-crewmen", "Fleets", fleet.leader, table.content.crewmen.id),
    )


def _with_units(table: SeaTable, fleet: Fleet, typed: str) -> Fleet:
    """The fleet with the counts that were typed. New ships bring their Crewmen, unless a count of those is given."""
    vessels, crews_given = fleet.vessels(table.content), False
    for name, number in forces.counted(typed, f"{table.content.crewmen.label} 4"):
        unit = catalogue.pick(name, table.content.units, tr("Warlord feature"))
        crews_given |= unit.mans_a_ship
        count = limits.amount(
            1 if number is None else number, tr("number of {unit}", unit=unit.label), least=0, most=MOST_OF_A_KIND
        )
        table.require(
            count <= (unit.most or count),
            tr("A fleet has {unit} {most} at most. Take fewer.", unit=unit.label, most=unit.most),
            Breach("too-many-of-a-unit", "Fleets", fleet.leader, unit.id),
        )
        table.require(
            unit.level <= fleet.level or not count,
            tr(
                "{unit} is a level {level} Warlord feature, and {fleet} is limited to level {limit}. Choose another.",
                unit=unit.label,
                level=unit.level,
                fleet=fleet.name,
                limit=fleet.level,
            ),
            Breach("level-too-high", "Fleets", fleet.leader, unit.id),
        )
        fleet = fleet.with_count(table.content, unit.id, count)
    if fleet.vessels(table.content) > vessels and not crews_given:
        fleet = fleet.with_count(
            table.content,
            table.content.crewmen.id,
            min(MOST_OF_A_KIND, max(fleet.vessels(table.content), fleet.units.get(table.content.crewmen.id, 0))),
        )
    table.require(
        fleet.points(table.content) <= (fleet.budget or fleet.points(table.content)),
        tr_plural(
            "Those Warlord features cost {count} point, and {fleet} has {budget}. Take fewer.",
            "Those Warlord features cost {count} points, and {fleet} has {budget}. Take fewer.",
            fleet.points(table.content),
            fleet=fleet.name,
            budget=fleet.budget,
        ),
        Breach("over-budget", "Fleets", fleet.leader),
    )
    return fleet


def _limited(table: SeaTable, fleet: Fleet, budget: int | None, level: int | None) -> Fleet:
    if budget is not None:
        table.gm_only(tr("Only the GM can set a fleet's budget."))
        fleet = fleet.but(budget=limits.amount(budget, tr("budget"), least=0, most=10_000))
    if level is not None:
        table.gm_only(tr("Only the GM can set a fleet's level."))
        fleet = fleet.but(level=limits.amount(level, tr("level"), most=3))
    return fleet


def _tell(move: SeaMove, fleet: Fleet, *, new_officer: bool) -> None:
    move.emit(FleetUnitsStated(fleet=fleet.totals(move.content), secret=not fleet.party), fleet)
    # An officer made on the spot is named for the post, and has just been announced.
    if not new_officer:
        forces.state_commander(move, fleet)


def add(
    move: SeaMove,
    name: str,
    units: str = "",
    *,
    admiral: str = "",
    officer: str = "",
    party: bool | None = None,
    hidden: bool = False,
) -> None:
    fleet = _with_units(
        move, forces.launch(move, Fleet(id=0, name=limits.name(name)), party=party, hidden=hidden), units
    )
    must_be_manned(move, fleet)
    if admiral and party is None and move.find(admiral).is_players:
        fleet = fleet.but(party=True)
    move.emit(ForceLaunched(kind="fleet", name=fleet.name, party=fleet.party), fleet)
    _tell(move, move.put(forces.appoint(move, fleet, admiral, officer)), new_officer=bool(officer))


@dataclass(frozen=True)
class FleetChanges:
    """What to change about a fleet. Whatever is not given stays as it is."""

    units: str = ""
    name: str = ""
    admiral: str = ""
    officer: str = ""
    budget: int | None = None
    level: int | None = None
    party: bool | None = None
    hidden: bool | None = None


def edit(move: SeaMove, typed: str, changes: FleetChanges) -> None:
    before = forces.must_command(move, forces.find(move, Fleet, typed))
    fleet = _limited(
        move,
        forces.amend(move, before, name=changes.name, party=changes.party, hidden=changes.hidden),
        changes.budget,
        changes.level,
    )
    if changes.units:
        fleet = _with_units(move, fleet, changes.units)
        # In a battle this is how the GM settles odd casualties, which may well fall on the crews.
        if engagements.engagement_of(move, fleet.id):
            move.gm_only(tr("Only the GM can change a fleet's units during a battle."))
        else:
            must_be_manned(move, fleet)
    fleet = forces.appoint(move, fleet, changes.admiral, changes.officer)
    if fleet == before:
        raise Refusal(
            tr(
                "That changes nothing about {fleet}. Give units: such as {example}.",
                fleet=fleet.name,
                example=f"{tr_name('Marines')} 2; {tr_name('Archers')} 0",
            ),
            "no-change",
        )
    move.tell(
        tr("{old_name} is now called {fleet}", old_name=before.name, fleet=fleet.name)
        if changes.name
        else tr("{fleet} is changed", fleet=fleet.name),
        fleet,
    )
    _tell(move, move.put(fleet), new_officer=bool(changes.officer))
    move.game.carry_on(move)


def recruit(move: SeaMove, key: int, name: str, change: int) -> None:
    """Add or dismiss one unit."""
    fleet = forces.get(move, Fleet, key)
    unit = catalogue.pick(name, move.content.units, tr("Warlord feature"))
    # Only whoever is at the menus sees each step.
    with move.in_secret():
        edit(move, ref(key), FleetChanges(units=f"{unit.name} {max(0, fleet.units.get(unit.id, 0) + change)}"))
