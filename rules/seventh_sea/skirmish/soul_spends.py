"""The ways to spend a Soul Point that belong to no roll."""

from enum import StrEnum

from rules.core import names
from rules.core.errors import Breach, Refusal
from rules.core.events import Event
from rules.language.translate import book_name, tr
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaMove, SeaTable, change_fight
from rules.seventh_sea.content.effects import Lasting, StatEffect
from rules.seventh_sea.effects import points, triggers, wounds
from rules.seventh_sea.effects.effective_stats import EffectiveStats
from rules.seventh_sea.effects.points import Reason
from rules.seventh_sea.skirmish import exchanges, turns


class SoulSpend(StrEnum):
    """The values are what /sea soul takes, so macros hold them."""

    ARMOR_TN = book_name("+10 Armor TN this round")
    INITIATIVE = book_name("+10 Initiative this skirmish")
    SWAP = book_name("Swap Initiative")
    CANCEL_WOUNDS = book_name("Cancel 10 Wounds")
    OTHER = book_name("Something else")


AT_ROUND_START = (SoulSpend.ARMOR_TN, SoulSpend.INITIATIVE, SoulSpend.SWAP)
"""Buttons name these by their places here."""
SPENDS = [names.from_book(spend.value, spend) for spend in SoulSpend]


class SoulSpent(Event):
    tag = "SoulSpent"

    name: str
    spend: SoulSpend


class InitiativeSwapped(Event):
    tag = "InitiativeSwapped"

    names: tuple[str, str]
    scores: tuple[int, int]
    """As they now are."""


def at_round_start(table: SeaTable, hero: Hero) -> bool:
    """The start of a round lasts until one's own turn is under way, but not while an attack waits on one."""
    attacked = any(each.blow.target == hero.id for each in exchanges.under_way(table, table.open_scene().id))
    return "turn:round start" in EffectiveStats(table.content, hero).tags and not attacked


def spend_soul(move: SeaMove, who: str, typed: str, partner: str = "") -> None:
    hero, spend = turns.actor(move, who), names.pick(typed, SPENDS, tr("use of Soul"))
    if spend is SoulSpend.CANCEL_WOUNDS and not hero.fresh_wounds:
        raise Refusal(
            tr("Soul cancels Wounds only as they are taken. An attack's card offers it at that moment."),
            "no-fresh-wounds",
        )
    if spend in AT_ROUND_START:
        if not hero.fight.round:
            raise Refusal(
                tr("{hero} is not in a skirmish. Spend Soul on a roll, with its soul: option.", hero=hero.name),
                "not-in-skirmish",
            )
        move.require(
            at_round_start(move, hero),
            tr(
                "That is spent at the start of a round, and for {hero} it is too late. Wait for the next.",
                hero=hero.name,
            ),
            Breach("round-start-passed", "Skirmishes", hero.id),
        )
    move.emit(SoulSpent(character=hero.id, name=hero.name, spend=spend), hero)
    points.spend_soul(move, hero, Reason.SPENT, tags=["soul:wounds"] if spend is SoulSpend.CANCEL_WOUNDS else [])
    match spend:
        case SoulSpend.ARMOR_TN:
            bonus = StatEffect(kind="stat", stat="Armor TN", add=10, lasts="round")
            triggers.lay(move, hero, Lasting(name=book_name("Soul Point"), effect=bonus))
        case SoulSpend.INITIATIVE:
            change_fight(move, hero, initiative=hero.fight.initiative + 10)
        case SoulSpend.SWAP:
            _swap(move, hero, partner)
        case SoulSpend.CANCEL_WOUNDS:
            wounds.heal(move, move.change(hero, fresh_wounds=0), min(exchanges.SOUL_CANCELS, hero.fresh_wounds))
    move.game.carry_on(move)


def _swap(move: SeaMove, hero: Hero, partner: str) -> None:
    other = move.find(partner) if partner else None
    if other is None or other.id == hero.id or other.id not in turns.under_way(move)[1].fighters:
        raise Refusal(
            tr("Initiative is swapped with someone else in the skirmish. Name them in with:."), "no-swap-partner"
        )
    move.require(
        other.is_players == hero.is_players,
        tr("{hero} must be willing, and is on the other side. Name an ally.", hero=other.name),
        Breach("swap-needs-an-ally", "Skirmishes", hero.id),
    )
    change_fight(move, hero, initiative=other.fight.initiative)
    change_fight(move, other, initiative=hero.fight.initiative)
    scores = (other.fight.initiative, hero.fight.initiative)
    move.emit(InitiativeSwapped(character=hero.id, names=(hero.name, other.name), scores=scores), hero)
