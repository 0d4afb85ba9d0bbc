"""What a hero's techniques add to the sheet, and to the card of a wound."""

from collections.abc import Sequence

from bot.cards.card import Button, Row, button_rows
from cogs.seventh_sea.skirmish import acting
from rules.core.events import Event
from rules.language.translate import headed, tr
from rules.seventh_sea.character import schools
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.effects.effective_stats import Source
from rules.seventh_sea.effects.wounds import Wounded
from rules.seventh_sea.skirmish import powers
from rules.seventh_sea.skirmish.exchanges import SOUL_CANCELS, may_cancel


def after_wounds(table: SeaTable, events: Sequence[Event]) -> list[Row]:
    """Wounds from outside an attack have no exchange on which to offer Soul or a technique."""
    buttons = []
    for key in dict.fromkeys(event.character for event in events if isinstance(event, Wounded)):
        if (hero := table.get(Hero, key)) and hero.fresh_wounds and hero.asked:
            label = tr("{hero}: 1 Soul cancels {wounds}", hero=hero.name, wounds=min(SOUL_CANCELS, hero.fresh_wounds))
            buttons += [Button(label, acting.shrug_off(hero.id, ""))] if may_cancel(table.content, hero) else []
            for choice in powers.usable(table, hero):
                if choice.value.effects[0].on == "wounding":
                    buttons.append(Button(headed(hero.name, choice.label), acting.shrug_off(hero.id, choice.key)))
    return button_rows(buttons)[:2]


def sheet_sections(table: SeaTable, hero: Hero) -> dict[str, list[str]]:
    known = []
    for feature, rank in schools.learned(table.content, hero):
        price = powers.price(table.content, hero, Source(feature, rank))
        known.append(feature.label + (f" ({price})" if price else ""))
    return {tr("Techniques"): [*known, *schools.reminders(table.content, hero)]}
