"""A ship and its crew."""

from dataclasses import dataclass
from typing import Annotated, ClassVar, NamedTuple

from pydantic import Field

from rules.by_post import positions
from rules.core import limits, names
from rules.core.errors import Refusal
from rules.language.translate import Message, book_name, tr, tr_context, tr_name
from rules.seventh_sea.character.goods import Goods
from rules.seventh_sea.character.sheet import Count
from rules.seventh_sea.character.state import SeaMove, SeaTable
from rules.seventh_sea.naval import forces
from rules.seventh_sea.naval.events import CommanderStated, ForceKind, ForceLaunched, ShipStatChanged, ShipTraitsStated
from rules.seventh_sea.naval.forces import Force, ForceWords

MEN_A_RANK = 10
SHORT_HANDED_TN = 5
MOST = 100

Rating = Annotated[int, Field(ge=0, le=MOST)]


class Ship(Force):
    tag = "Ship"

    kind: ClassVar[ForceKind] = "ship"
    words: ClassVar[ForceWords] = ForceWords(
        noun=Message("ship"),
        how_many=Message("number of ships"),
        officer=Message("Captain of {name}"),
        gone=Message("That ship is gone from the campaign. Choose another."),
        none_yet=Message("There is no ship in this campaign. Make one with /ship add."),
        not_yours=Message("{name} is the GM's ship. Leave that to them."),
        no_commander=Message("{name} has no captain. Name one with /ship edit captain:."),
        two_commanders=Message("Give captain: for a character, or officer: to make one. Leave the other out."),
        commander_hidden=Message("{character} is hidden, and {name} is not. Use /npc reveal, or hide the ship."),
        name_taken=Message("There is already a ship called {name}. Choose another name."),
        only_gm_makes=Message("Only the GM can make a hidden ship, or one that is not the party's."),
        only_gm_gives=Message("Only the GM can say whose a ship is."),
        only_gm_hides=Message("Only the GM can hide or reveal a ship."),
        only_gm_removes=Message("Only the GM can remove a ship."),
        removed=Message("Removed the ship {name}"),
    )

    cannons: Rating = 2
    hull: Annotated[int, Field(ge=1, le=MOST)] = 2
    rudder: Rating = 2
    sail: Rating = 2
    crew: Rating = 2
    legend: Rating = 0
    combat: Rating = 2
    proficiency: Rating = 2
    discipline: Rating = 2
    size: Rating = 2
    gun_decks: Rating = 1
    boarding_parties: Rating = 1
    plating: Annotated[int, Field(ge=0, le=3)] = 0
    chain_shot: Annotated[int, Field(ge=0, le=1)] = 0
    grape_shot: Annotated[int, Field(ge=0, le=1)] = 0
    destiny: Annotated[int, Field(ge=1, le=MOST)] = 3
    incognito: Annotated[int, Field(ge=0, le=1)] = 0
    """1 while nobody believes that its captain is in command, so that their Reputation adds nothing."""
    reputation: Rating = 0
    """A gift of St. Rogers. Each rank is a Soul Point a day."""
    soul_spent: Count = 0
    wounds: Count = 0
    aboard: tuple[int, ...] = ()
    goods: Goods = Goods()

    @property
    def wounds_a_level(self) -> int:
        return self.hull * self.destiny

    @property
    def levels_filled(self) -> int:
        return self.wounds // self.wounds_a_level

    @property
    def soul(self) -> int:
        return max(0, self.reputation - self.soul_spent)

    @property
    def short_handed(self) -> int:
        """What is added to every TN for want of crew."""
        return SHORT_HANDED_TN * max(0, self.crew - self.size)


class Stat(NamedTuple):
    field: str
    least: int = 0
    most: int = MOST
    aliases: tuple[str, ...] = ()


STATS = {
    book_name("Cannons"): Stat("cannons"),
    book_name("Hull"): Stat("hull", least=1),
    book_name("Rudder"): Stat("rudder"),
    book_name("Sail"): Stat("sail", aliases=("Sails",)),
    book_name("Crew"): Stat("crew"),
    book_name("Legend"): Stat("legend", aliases=("Fame",)),
    book_name("Combat"): Stat("combat", aliases=("Warfare",)),
    book_name("Proficiency"): Stat("proficiency"),
    book_name("Discipline"): Stat("discipline"),
    book_name("Size"): Stat("size"),
    book_name("Gun Decks"): Stat("gun_decks"),
    book_name("Boarding Parties"): Stat("boarding_parties", aliases=("Boarding Party",)),
    book_name("Hull Plating"): Stat("plating", most=3),
    book_name("Chain Shot"): Stat("chain_shot", most=1),
    book_name("Grape Shot"): Stat("grape_shot", most=1),
    book_name("Destiny Rank"): Stat("destiny", least=1),
    book_name("Incognito"): Stat("incognito", most=1),
    book_name("Reputation"): Stat("reputation"),
    book_name("Wounds"): Stat("wounds", most=100_000),
}
SHIP_TRAITS = ("Cannons", "Hull", "Rudder", "Sail", "Crew", "Legend")
CREW_TRAITS = ("Combat", "Proficiency", "Discipline", "Size")
STAT_CHOICES = [names.from_book(name, name, stat.aliases) for name, stat in STATS.items()]


def stat(ship: Ship, name: str) -> int:
    rating: int = getattr(ship, STATS[name].field)
    return rating


def legend(table: SeaTable, ship: Ship) -> int:
    """A ship's Legend, plus half of whatever its captain's Reputation Rank exceeds that by."""
    captain = None if ship.incognito else forces.in_command(table, ship)
    return ship.legend + (max(0, captain.reputation // 10 - ship.legend) // 2 if captain else 0)


def rated(ship: Ship, typed: str) -> Ship:
    for name, number in forces.counted(typed, f"{tr_name('Hull')} 4"):
        name = names.pick(name, STAT_CHOICES, tr("ship statistic"))
        field, least, most, _ = STATS[name]
        if number is None and most > 1:
            raise Refusal(
                tr("{statistic} needs its number. Type it as {statistic} 3.", statistic=tr_name(name)), "number-missing"
            )
        ship = ship.but(
            **{field: limits.amount(1 if number is None else number, tr_name(name), least=least, most=most)}
        )
    return ship


def ratings(ship: Ship, stats: tuple[str, ...]) -> dict[str, int]:
    return {name: stat(ship, name) for name in stats}


def add(
    move: SeaMove,
    name: str,
    traits: str = "",
    *,
    captain: str = "",
    officer: str = "",
    party: bool | None = None,
    hidden: bool = False,
) -> None:
    ship = rated(forces.launch(move, Ship(id=0, name=limits.name(name)), party=party, hidden=hidden), traits)
    if captain and party is None and move.find(captain).is_players:
        ship = ship.but(party=True)
    move.emit(ForceLaunched(kind="ship", name=ship.name, party=ship.party), ship)
    ship = move.put(forces.appoint(move, ship, captain, officer))
    if ship.party or ship.hidden:
        move.emit(ShipTraitsStated(ship=ratings(ship, SHIP_TRAITS), crew=ratings(ship, CREW_TRAITS)), ship)
    # An officer made on the spot is named for the post, and has just been announced.
    if not officer:
        forces.state_commander(move, ship)


@dataclass(frozen=True)
class ShipChanges:
    """What to change about a ship. Whatever is not given stays as it is."""

    traits: str = ""
    name: str = ""
    captain: str = ""
    officer: str = ""
    aboard: str = ""
    party: bool | None = None
    hidden: bool | None = None


def edit(move: SeaMove, typed: str, changes: ShipChanges) -> None:
    before = forces.must_command(move, forces.find(move, Ship, typed))
    ship = rated(
        forces.amend(move, before, name=changes.name, party=changes.party, hidden=changes.hidden), changes.traits
    )
    ship = forces.appoint(move, ship, changes.captain, changes.officer)
    boarding = [hero for hero in move.find_all(changes.aboard) if hero.is_players]
    if changes.aboard:
        keys = tuple(hero.id for hero in boarding)
        for other in move.all(Ship):
            move.change(other, aboard=tuple(key for key in other.aboard if key not in keys))
        ship = ship.but(aboard=keys)
    if ship == before:
        raise Refusal(
            tr(
                "That changes nothing about {ship}. Give traits: such as {example}, or captain:.",
                ship=ship.name,
                example=f"{tr_name('Hull')} 4; {tr_name('Wounds')} 0",
            ),
            "no-change",
        )
    move.put(ship)
    move.tell(
        tr("{old_name} is now called {ship}", old_name=before.name, ship=ship.name)
        if changes.name
        else tr("{ship} is changed", ship=ship.name),
        ship,
    )
    for each in STATS:
        if stat(ship, each) != stat(before, each):
            changed = ShipStatChanged(
                name=ship.name, stat=each, before=stat(before, each), after=stat(ship, each), secret=not ship.party
            )
            move.emit(changed, ship)
    if ship.leader != before.leader and not changes.officer:
        move.emit(CommanderStated(kind="ship", commander=forces.leader(move, ship).name, party=ship.party), ship)
    if changes.aboard:
        aboard = names.listing([hero.name for hero in boarding])
        move.tell(tr("Aboard: {heroes}", heroes=aboard) if aboard else tr("Aboard: no hero"), ship)
    move.game.carry_on(move)


def set_range(move: SeaMove, typed: str, target: str, feet: int) -> None:
    """The book has no rule for range at sea, so this is only shown, for the GM to judge by."""
    limits.amount(feet, tr_context("distance", "range"), least=0, most=limits.FARTHEST)
    ship, other = forces.must_command(move, forces.find(move, Ship, typed)), forces.find(move, Ship, target)
    if ship.id == other.id:
        raise Refusal(tr("A range is between two ships. Name another in target:."), "no-target")
    positions.remember_range(move, ship.id, other.id, feet)
    positions.tell_range(move, ship.name, other.name, feet, ship, other)
