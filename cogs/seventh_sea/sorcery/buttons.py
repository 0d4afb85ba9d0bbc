"""The sorcery buttons that other cards and the tracker offer."""

from collections.abc import Sequence

from bot.cards.card import Button, Row
from cogs.seventh_sea.sorcery import casting
from rules.core.events import Event
from rules.language.translate import tr_context
from rules.seventh_sea.character import heritage
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.rolling.rolls import Rolled
from rules.seventh_sea.sorcery import openings


def follow_ups(table: SeaTable, events: Sequence[Event]) -> list[Row]:
    made = [event.roll for event in events if isinstance(event, Rolled)]
    offered = [*(each for roll in made for each in openings.after_roll(table, roll)), *openings.after(table, events)]
    return [casting.buttons(table.content, offered)]


def tracker_buttons(table: SeaTable) -> list[Button]:
    sorcerers = (
        hero
        for hero in table.cast()
        if hero.is_players and (heritage.degrees(table.content, hero) or hero.sorcery.objects)
    )
    return [Button(tr_context("work sorcery", "Cast"), casting.show_powers())] if any(sorcerers) else []
