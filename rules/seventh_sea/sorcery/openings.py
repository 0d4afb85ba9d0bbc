"""The powers that answer something that has just happened, so that a card can offer them at that moment."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.core.events import Event, TokenMoved
from rules.language.translate import colon, tr
from rules.seventh_sea.character import heritage
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.effects import wounds
from rules.seventh_sea.effects.effective_stats import EffectiveStats
from rules.seventh_sea.rolling import rolls
from rules.seventh_sea.rolling.rolls import Roll
from rules.seventh_sea.skirmish.exchanges import Exchange
from rules.seventh_sea.sorcery import druidism, glamour, powers, rune_gifts
from rules.seventh_sea.sorcery.events import StrandsSensed


class Opening(NamedTuple):
    """A power that a card offers with a button, with the target and the roll that it would answer."""

    label: str
    hero: Hero
    power: str
    target: int = 0
    roll: int = 0


def _ready(content: Content, hero: Hero, name: str) -> bool:
    power = content.powers[name]
    return (
        powers.knows(content, hero, power)
        and powers.uses_left(content, hero, power) != 0
        and EffectiveStats(content, hero).soul >= power.soul
    )


def _players(table: SeaTable, sorcery: str) -> list[Hero]:
    """The players' sorcerers of one kind. The GM's are left out, since a public button would give them away."""
    trained = (hero for hero in table.cast() if hero.is_players and heritage.degree(table.content, hero, sorcery))
    return [hero for hero in trained if not wounds.level(table, hero).out]


def after_roll(table: SeaTable, roll: Roll) -> Iterator[Opening]:
    hero = table.get(Hero, roll.plan.character)
    if hero is None or not hero.is_players or not rolls.find(table, roll.id):
        return
    failed = roll.plan.is_check and glamour.failed(table, roll)
    if failed and glamour.SECOND_CHANCE not in roll.plan.watched and _ready(table.content, hero, glamour.SECOND_CHANCE):
        yield Opening(tr("Berek's luck (1 Soul)"), hero, glamour.SECOND_CHANCE, roll=roll.id)
    if (
        hero.fight.round
        and rune_gifts.bearing(table.content, hero, "Kyndighet")
        and _ready(table.content, hero, "Reroll a die")
    ):
        yield Opening(tr("Kyndighet: reroll a die"), hero, "Reroll a die", roll=roll.id)
    for druid in _players(table, "Druidism") if failed and not roll.plan.secret else ():
        if druid.id != hero.id and _ready(table.content, druid, "Auspices") and not druidism.has_auspices(druid, roll):
            knack = druid.sorcery.ascendant or ""
            rank = heritage.ranks(table.content, druid).get(knack)
            worth = f"{colon()}+{rank} {table.content.knack_name(knack)}" if rank else "…"
            yield Opening(tr("{druid}'s Auspices", druid=druid.name) + worth, druid, "Auspices", hero.id, roll.id)


def for_hero(table: SeaTable, hero: Hero) -> Iterator[Opening]:
    if not hero.is_players:
        return
    if heritage.at_work(hero, glamour.GREEN_OFFER):
        yield Opening(tr("{hero}: take it (1 Soul)", hero=hero.name), hero, "Take the Green Man's offer")
    if heritage.at_work(hero, rune_gifts.TO_SHARE):
        yield Opening(tr("Share Storsæd's dice…"), hero, "Share Storsæd's dice")
    if heritage.at_work(hero, "Villskap"):
        yield Opening(tr("Throw lightning…"), hero, "Throw lightning")
    if _ready(table.content, hero, "Iron Meg Master") and glamour.can_shrug(table, hero):
        yield Opening(tr("Iron Meg: ignore it (1 Soul)"), hero, "Iron Meg Master")
    if _ready(table.content, hero, glamour.RISING) and glamour.can_rise(table, hero):
        yield Opening(tr("Mad Jack: rise at dawn (3 Soul)"), hero, glamour.RISING)


def in_exchange(table: SeaTable, exchange: Exchange) -> Iterator[Opening]:
    if target := table.get(Hero, exchange.blow.target):
        yield from for_hero(table, target)
    for roll in filter(None, (exchange.attack, exchange.parry, exchange.damage)):
        yield from after_roll(table, roll)


def after(table: SeaTable, events: Sequence[Event]) -> Iterator[Opening]:
    for key in dict.fromkeys(event.character for event in events):
        if (hero := table.get(Hero, key)) and (heritage.ranks(table.content, hero) or hero.sorcery.workings):
            yield from for_hero(table, hero)
    for event in events:
        if isinstance(event, StrandsSensed) and (witch := table.get(Hero, event.character)) and witch.is_players:
            yield Opening(tr("Note a strand…"), witch, "Note a strand", event.subject)
    spent = (e.character for e in events if isinstance(e, TokenMoved) and e.token == "Soul" and e.change < 0)
    if spender := next((hero for key in spent if (hero := table.get(Hero, key)) and not hero.is_players), None):
        for mage in _players(table, "Glamour"):
            if _ready(table.content, mage, "Blessing of Good Fortune"):
                yield Opening(
                    tr("{mage}: drain their Soul", mage=mage.name), mage, "Blessing of Good Fortune", spender.id
                )
