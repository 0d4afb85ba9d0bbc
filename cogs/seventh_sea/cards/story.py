"""Which drawing each event gets: as the subject of a card, or as lines among others."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards import text
from bot.cards.card import Card
from bot.cards.events import byline, compose, token_lines
from cogs.seventh_sea.cards import health, naval, rolls, sorcery
from rules.core.events import Event, TokenMoved
from rules.core.narration import describe
from rules.dice.labels import label_lines
from rules.language.translate import tr
from rules.seventh_sea.arcana.virtues import ArcanumUsed
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.creation.advancement import XpSpent
from rules.seventh_sea.creation.drafts import HeroCreated
from rules.seventh_sea.effects.amount_dice import AmountThrown
from rules.seventh_sea.effects.wounds import DamageReduced, Healed, HealthChanged, Wounded
from rules.seventh_sea.rolling.rolls import ContestDecided, Rolled
from rules.seventh_sea.skirmish.initiative import InitiativeOrdered
from rules.seventh_sea.skirmish.turns import TurnEnded
from rules.seventh_sea.wording.advancement import starting_figures
from rules.seventh_sea.wording.arcana import what_it_does


def _as_subject(table: SeaTable, event: Event) -> Card | None:
    match event:
        case Rolled():
            return rolls.roll_card(table, event)
        case Wounded() | Healed() | HealthChanged():
            return health.health_card(table, event)
        case AmountThrown():
            title, who = (
                tr("Total {total}", total=max(0, event.throw.total)),
                byline(table, event.character, event.name),
            )
            return Card(title, [rolls.amount_line(event)], byline=who if event.name else None, details=True)
        case ArcanumUsed():
            lines: list[str] = [text.quiet(does)] if (does := what_it_does(event)) else []
            return Card(describe(table, event)[0], lines, byline=byline(table, event.character, event.name))
        case HeroCreated():
            who = byline(table, event.character, event.name, event.origins)
            return Card(describe(table, event)[0], [text.quiet(starting_figures(event))], byline=who)
        case XpSpent():
            title, *lines = describe(table, event)
            return Card(title, lines, byline=byline(table, event.character, event.name))
        case TurnEnded(how="over"):
            # The next turn's card says as much.
            return Card("")
    return naval.as_subject(table, event) or sorcery.as_subject(table, event)


def _as_lines(table: SeaTable, event: Event) -> list[str] | None:
    match event:
        case Rolled():
            return rolls.roll_lines(table, event)
        case Wounded() | Healed() | HealthChanged():
            return health.health_lines(table, event)
        case AmountThrown():
            return [rolls.amount_line(event)]
        case DamageReduced():
            return [tr("Reduction stops {wounds}", wounds=event.reduction.total)]
        case InitiativeOrdered():
            places = (text.join(text.bold(place.name), f" {place.initiative}") for place in event.places)
            return [text.join(*places, between=" · ")]
    at_sea = naval.as_lines(table, event)
    return sorcery.as_lines(table, event) if at_sea is None else at_sea


def _at_a_glance(events: Sequence[Event]) -> list[Event]:
    """The order of Initiative stands for its rolls, and Wounds lead the dice that were thrown for them."""
    ordered = any(isinstance(event, InitiativeOrdered) for event in events)
    shown = [e for e in events if not (ordered and isinstance(e, Rolled) and e.roll.plan.purpose == "initiative")]
    if len(shown) > 1 and isinstance(shown[0], AmountThrown) and isinstance(shown[1], Wounded | Healed):
        shown[:2] = shown[1], shown[0]
    return shown


def story(table: SeaTable, events: Sequence[Event]) -> Card:
    shown = _at_a_glance(events)
    subject = next((event for event in shown if not isinstance(event, TokenMoved)), None)

    def draw(_: SeaTable, event: Event) -> Card | None:
        if event is subject:
            return _as_subject(table, event)
        lines = _as_lines(table, event)
        return None if lines is None else Card("", lines, details=True)

    card = compose(table, shown, draw)
    labelled = (event.roll.plan for event in shown if isinstance(event, Rolled) and event.roll.plan.label)
    plan = next(labelled, None)
    if plan and isinstance(subject, ContestDecided):
        return replace(card, byline=byline(table, plan.character, plan.name, plan.label))
    if plan and plan.purpose == "fear":
        return replace(card, lines=[*label_lines(plan.label), *card.lines])
    return card


def event_lines(table: SeaTable, events: Sequence[Event]) -> list[str]:
    """Events as lines of a card that has a title of its own, such as a turn's."""
    lines: list[str] = []
    for event in _at_a_glance(events):
        if not isinstance(event, TokenMoved):
            drawn = _as_lines(table, event)
            lines += describe(table, event) if drawn is None else drawn
    return [*lines, *token_lines(events)]
