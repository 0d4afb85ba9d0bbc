"""Sorcery on a card: who worked it, what it does, and how long it lasts."""

from bot.cards import text
from bot.cards.card import Card
from bot.cards.dice import DiceLine, Face
from bot.cards.events import byline
from rules.core.events import Event
from rules.core.narration import describe
from rules.language.translate import tr_text
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.sorcery import events
from rules.seventh_sea.wording import workings
from rules.seventh_sea.wording.sorcery import sickness


def _power_card(table: SeaTable, event: events.PowerUsed) -> Card:
    title, *lines = describe(table, event)
    school = table.content.sorceries.get(table.content.powers[event.power].school)
    who = byline(table, event.character, event.name, school.label if school else "")
    return Card(title, lines, byline=who, topic="Sorcery")


def as_subject(table: SeaTable, event: Event) -> Card | None:
    match event:
        case events.PowerUsed():
            return _power_card(table, event)
        case events.AnchorsSensed() | events.StrandNoted() | events.StrandsSensed() | events.WorkingsEnded():
            title, *lines = describe(table, event) or [""]
            return Card(title, lines, byline=byline(table, event.character, event.name) if title else None)
        case events.WorkingLaid() if hero := table.get(Hero, event.character):
            title, *lines = describe(table, event)
            return Card(title, lines, byline=byline(table, hero.id, hero.name), topic="Sorcery")
    return None


def as_lines(table: SeaTable, event: Event) -> list[str] | None:
    match event:
        case events.WorkingLaid() if (rune := table.content.runes.get(event.working.name)) and not rune.weather:
            return [text.bold(workings.as_laid(table.content, event)), tr_text(rune.note)]
        case events.PortalSicknessRolled():
            return [DiceLine([Face(10, event.face)], sickness(event))]
        case events.UsesLeft():
            return [*map(text.quiet, describe(table, event))]
    return None
