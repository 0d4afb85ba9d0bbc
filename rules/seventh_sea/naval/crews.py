"""What a crew rolls, and what befalls it and its ship."""

from collections.abc import Sequence

from rules.core import limits, names
from rules.core.errors import Breach, Refusal
from rules.dice.labels import read_label
from rules.language.translate import Message, tr, tr_context, tr_name
from rules.seventh_sea.character.sheet import MOST
from rules.seventh_sea.character.state import SeaMove, SeaTable, table_options
from rules.seventh_sea.content import catalogue
from rules.seventh_sea.content.roll_and_keep import RAISE, Pool, ten_dice
from rules.seventh_sea.naval import blanks, forces, ships
from rules.seventh_sea.naval.events import CrewLost, DisciplineChanged, Fate, HullDamage, ShipDamaged, ShipDisabled
from rules.seventh_sea.naval.ships import Ship
from rules.seventh_sea.rolling import plans, roll_requests, rolls
from rules.seventh_sea.rolling.plans import Part, Plan

ROLLABLE = catalogue.words(("Proficiency", "Combat", "Discipline", "Rudder", "Sail", "Cannons"))
_CANNOT_FIGHT: dict[Fate, Message] = {
    "sunk": Message("{ship} is sunk and cannot fight. Set its Discipline, Size or Wounds with /ship edit."),
    "crewless": Message("{ship} is crewless and cannot fight. Set its Discipline, Size or Wounds with /ship edit."),
    # Translators: Its crew's Discipline has broken.
    "broken": Message("{ship} is broken and cannot fight. Set its Discipline, Size or Wounds with /ship edit."),
}


def penalties(table: SeaTable, ship: Ship) -> list[Part]:
    damage = ship.levels_filled * (blanks.number(table, "Ship Wound penalty", ship) or 0)
    parts = (Part(tr("short-handed"), tn=ship.short_handed), Part(tr("damage"), tn=damage))
    return [each for each in parts if each.tn]


def bare_plan(
    table: SeaTable, force: forces.Force, title: str, parts: Sequence[Part], tn: int | None = None, *, name: str = ""
) -> Plan:
    """Plan a ship's or a fleet's own roll. Its leader's sheet does not change it, but their Drama can reroll it."""
    rolled, kept, flat, shift = plans.total(parts)
    if tn is None:
        parts, flat = [each._replace(flat=each.flat - each.tn, tn=0) for each in parts], flat - shift
    asked = Pool.model_construct(rolled=min(rolled, limits.AMOUNT), kept=min(kept, limits.AMOUNT), flat=_bounded(flat))
    return Plan(
        character=forces.leader(table, force).id,
        name=name or force.name,
        purpose="naval",
        title=title,
        pool=ten_dice(asked, odd_die_pays=table_options(table).odd_die_pays),
        parts=tuple(each for each in parts if any(each.amounts)),
        base_tn=tn,
        tn=None if tn is None else tn + shift,
        secret=force.hidden,
    )


def _bounded(flat: int) -> int:
    return max(-5_000, min(5_000, flat))


def spend_soul(move: SeaMove, ship: Ship) -> Part:
    if not ship.soul:
        raise Refusal(
            tr("{ship} has no Soul Point. A ship has them, each day, only by the gift of St. Rogers.", ship=ship.name),
            "ship-has-no-soul",
        )
    left = move.change(ship, soul_spent=ship.soul_spent + 1).soul
    return Part(tr("the ship's Soul ({left} left)", left=left), 1, 1)


def roll(
    move: SeaMove,
    typed: str,
    trait: str = "",
    *,
    tn: int | None = None,
    bonus: str = "",
    soul: bool = False,
    label: str = "",
) -> None:
    """A crew's roll out of combat."""
    ship = forces.must_command(move, forces.find(move, Ship, typed))
    trait = names.pick(trait or "Proficiency", ROLLABLE, tr("Trait that a ship rolls"))
    rank = ships.stat(ship, trait)
    move.require(
        rank,
        tr("{ship} has {trait} 0, and so no dice. Raise it with /ship edit.", ship=ship.name, trait=tr_name(trait)),
        Breach("no-dice", "Ships", ship.leader, trait),
    )
    parts = [Part(tr_name(trait), rank, rank), *roll_requests.bonus_parts(bonus), *penalties(move, ship)]
    parts += [spend_soul(move, ship)] if soul else []
    plan = bare_plan(
        move,
        ship,
        tr_context("after a name", "rolls {trait}", trait=tr_name(trait)),
        parts,
        roll_requests.checked_tn(tn),
    )
    rolls.make(move, plan.but(label=read_label(label)))


def discipline_on_contact(total: int, tn: int) -> int:
    """The Discipline gained or lost on contact: 1 for each full 5 over or under."""
    return abs(total - tn) // RAISE * (1 if total >= tn else -1)


def shift_discipline(move: SeaMove, ship: Ship, change: int) -> None:
    ship = move.fresh(ship)
    cap = blanks.number(move, "Discipline cap", ship)
    most = max(ship.discipline, ships.MOST if cap is None else min(cap, ships.MOST))
    after = move.change(ship, discipline=max(0, min(most, ship.discipline + change)))
    move.emit(DisciplineChanged(name=ship.name, before=ship.discipline, after=after.discipline))


def hull_damage(table: SeaTable, ship: Ship) -> HullDamage:
    levels = blanks.number(table, "Ship Wound Levels", ship)
    return HullDamage(wounds=ship.wounds, wounds_a_level=ship.wounds_a_level, levels=levels)


def fate(table: SeaTable, ship: Ship) -> Fate | None:
    """Why a ship can fight no more, or None if it can."""
    if hull_damage(table, ship).sinks:
        return "sunk"
    if not ship.size:
        return "crewless"
    return None if ship.discipline else "broken"


def must_be_able(table: SeaTable, ship: Ship) -> None:
    if out := fate(table, ship):
        raise Refusal(_CANNOT_FIGHT[out](ship=ship.name), "ship-disabled")


def harm(move: SeaMove, ship: Ship, *, wounds: int = 0, size: int = 0) -> None:
    ship = move.fresh(ship)
    after = move.change(ship, wounds=min(MOST, ship.wounds + wounds), size=max(0, ship.size - size))
    if wounds or not size:
        move.emit(ShipDamaged(name=ship.name, amount=wounds, hull=hull_damage(move, after)))
    if size:
        move.emit(CrewLost(name=ship.name, before=ship.size, after=after.size, short_handed=after.short_handed))
    if (out := fate(move, after)) and out != fate(move, ship):
        move.emit(ShipDisabled(name=ship.name, fate=out))
