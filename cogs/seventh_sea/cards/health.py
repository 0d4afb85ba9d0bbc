"""Wounds on a card, as a bar beside their number."""

from bot.cards import text
from bot.cards.card import Card
from bot.cards.events import byline
from bot.cards.gauges import bar
from rules.language.translate import tr, tr_name, tr_plural
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.effects import wounds
from rules.seventh_sea.effects.effective_stats import EffectiveStats
from rules.seventh_sea.effects.wounds import Healed, Health, HealthChanged, Wounded
from rules.seventh_sea.wording.health import wounds_text

HealthEvent = Wounded | Healed | HealthChanged


def _in_words(health: Health) -> str:
    if health.level == "Healthy":
        return wounds_text(health.wounds) if health.wounds else tr("Unhurt")
    level = tr_name(health.level) + (f" +{health.penalty}" if health.penalty else "")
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


def takes_wounds(name: str, count: int) -> str:
    return tr_plural("{name} takes {count} Wound", "{name} takes {count} Wounds", count, name=name)


def _headline(event: HealthEvent) -> str:
    name = event.name
    if isinstance(event, HealthChanged):
        return tr_plural(
            "{name} now has {count} Wound", "{name} now has {count} Wounds", event.health.wounds, name=name
        )
    if isinstance(event, Wounded):
        return takes_wounds(name, event.amount)
    return tr_plural("{name} heals {count} Wound", "{name} heals {count} Wounds", event.amount, name=name)


def health_card(table: SeaTable, event: HealthEvent) -> Card:
    lines = [gauge(table, event.character, event.health)]
    return Card(_headline(event), lines, byline=byline(table, event.character, event.name), topic="Wounds")


def health_lines(table: SeaTable, event: HealthEvent) -> list[str]:
    return [_headline(event), gauge(table, event.character, event.health)]
