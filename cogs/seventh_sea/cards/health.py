"""Wounds on a card, as a bar beside their number."""

from bot.cards import text
from bot.cards.card import Card
from bot.cards.events import byline
from bot.cards.gauges import bar
from rules.language.translate import tr
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.effects import wounds
from rules.seventh_sea.effects.effective_stats import EffectiveStats
from rules.seventh_sea.effects.wounds import Healed, Health, HealthChanged, Wounded

HealthEvent = Wounded | Healed | HealthChanged


def wounds_text(count: int) -> str:
    return "1 Wound" if count == 1 else tr("{count} Wounds", count=count)


def _in_words(health: Health) -> str:
    if health.level == "Healthy":
        return wounds_text(health.wounds) if health.wounds else "Unhurt"
    level = f"{health.level} +{health.penalty}" if health.penalty else health.level
    return f"{wounds_text(health.wounds)}, {level}"


def gauge(table: SeaTable, character: int | None, health: Health) -> str:
    """The bar is empty when the character is Out. One who has left the campaign has only the words."""
    hero = table.get(Hero, character)
    if hero is None:
        return _in_words(health)
    levels = wounds.track(table, EffectiveStats(table.content, hero))
    out_at = 1 + max(level.upto for level in levels if not level.out)
    return f"{bar(out_at - health.wounds, out_at)} {_in_words(health)}"


def health_line(table: SeaTable, event: HealthEvent) -> str:
    return text.join(text.bold(event.name), " ", gauge(table, event.character, event.health))


def _headline(event: HealthEvent) -> str:
    if isinstance(event, HealthChanged):
        return tr("{name} now has {wounds_text}", name=event.name, wounds_text=wounds_text(event.health.wounds))
    amount = wounds_text(event.amount)
    return (
        tr("{name} takes {amount}", name=event.name, amount=amount)
        if isinstance(event, Wounded)
        else tr("{name} heals {amount}", name=event.name, amount=amount)
    )


def health_card(table: SeaTable, event: HealthEvent) -> Card:
    lines = [gauge(table, event.character, event.health)]
    return Card(_headline(event), lines, byline=byline(table, event.character, event.name), topic="Wounds")


def health_lines(table: SeaTable, event: HealthEvent) -> list[str]:
    return [_headline(event), gauge(table, event.character, event.health)]
