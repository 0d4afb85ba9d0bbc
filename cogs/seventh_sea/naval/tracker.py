"""The party's ships on the tracker."""

from bot.cards import text
from cogs.seventh_sea.cards.naval import hull_gauge
from rules.language.translate import Message, tr
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.naval import crews
from rules.seventh_sea.naval.ships import Ship
from rules.seventh_sea.wording import naval as wording

_ON_THE_TRACKER = 3


def _ship_line(table: SeaTable, ship: Ship) -> str:
    state = wording.fate(crews.fate(table, ship)) or tr(
        "Discipline {discipline} · Size {size}", discipline=ship.discipline, size=ship.size
    )
    hull = [hull_gauge(crews.hull_damage(table, ship))] if ship.wounds else []
    return text.join(text.sentence(Message("Ship: {ship}"), ship=text.bold(ship.name)), *hull, state, between=" · ")


def partys_ships(table: SeaTable) -> list[str]:
    shared = [ship for ship in table.all(Ship) if ship.party and table.visible(ship)]
    return [_ship_line(table, ship) for ship in shared[:_ON_THE_TRACKER]]
