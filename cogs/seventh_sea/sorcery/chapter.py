"""What sorcery adds to the desk."""

from collections.abc import Sequence

from bot.ui.cards import Button, Row
from cogs.deeds import Deed
from cogs.seventh_sea.chapter import Chapter
from cogs.seventh_sea.sorcery import casting, sheet
from rules.events import Event
from rules.seventh_sea.rolls import Rolled
from rules.seventh_sea.sorcery import heritage, openings
from rules.seventh_sea.state import SeaTable

_DEEDS = [Deed("Work sorcery", "sea cast"), Deed("End a working of sorcery", "sea dispel", "working")]


def _follow_ups(table: SeaTable, events: Sequence[Event]) -> list[Row]:
    made = [event.roll for event in events if isinstance(event, Rolled)]
    offered = [*(each for roll in made for each in openings.after_roll(table, roll)), *openings.after(table, events)]
    return [casting.buttons(offered)]


def _tracker_buttons(table: SeaTable) -> list[Button]:
    sorcerers = (hero for hero in table.cast() if hero.is_players and (heritage.degrees(hero) or hero.sorcery.objects))
    return [Button("Cast", casting.open_grimoire())] if any(sorcerers) else []


CHAPTER = Chapter(
    cogs=(casting.Casting,),
    follow_ups=_follow_ups,
    tracker_buttons=_tracker_buttons,
    sheet=sheet.sections,
    players={"Sorcery and ships": _DEEDS},
    gms={"Sorcery and ships": _DEEDS},
)
