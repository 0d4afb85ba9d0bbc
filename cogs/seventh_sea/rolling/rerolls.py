"""The buttons that throw a roll again: a reroll, Fortunate and the Integrity Roll."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from bot.cards.card import Button, Option, Row, button_rows, menus
from bot.ui import replies
from bot.ui.actions import Interaction, action, chosen
from bot.ui.moves import play
from rules.core.events import Event
from rules.core.table import ref
from rules.language.translate import Message, headed, tr
from rules.seventh_sea.adventuring import drama
from rules.seventh_sea.arcana import arcana_handlers, virtues
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.rolling import rolls
from rules.seventh_sea.rolling.rolls import Roll, Rolled

_Way = Literal["drama", "fortunate", "integrity"]

# The second label of each is for a card with several rolls.
_LABELS: Mapping[_Way, tuple[Message, Message]] = {
    "drama": (Message("Reroll (1 Drama)"), Message("Reroll: {hero}'s {total} (1 Drama)")),
    "fortunate": (Message("Fortunate (1 Drama)"), Message("Fortunate: {hero}'s {total} (1 Drama)")),
    "integrity": (Message("Integrity Roll"), Message("Integrity Roll: {hero}'s {total}")),
}


def _offers(table: SeaTable, made: Sequence[Roll]) -> Iterator[tuple[str, _Way, Roll]]:
    """Each way in which one of these rolls can still be thrown again, after its label."""
    still_open = [roll for roll in made if rolls.find(table, roll.id)]
    for roll in still_open:
        if (hero := table.get(Hero, roll.plan.character)) is None:
            continue
        ways: list[_Way] = ["drama"]
        # A villain's Wile is the GM's secret, so it is not offered.
        if hero.is_players and arcana_handlers.may_be_fortunate(table.content, hero, roll):
            ways.append("fortunate")
        if hero.is_players and drama.may_roll_integrity(hero, roll):
            ways.append("integrity")
        for way in ways:
            yield _LABELS[way][len(still_open) > 1](hero=hero.name, total=roll.total), way, roll


def reroll_buttons(table: SeaTable, made: Sequence[Roll]) -> list[Button]:
    """The buttons for each of these rolls that can still be thrown again."""
    buttons = []
    for label, way, roll in _offers(table, made):
        if way == "fortunate":
            buttons.append(Button(label, fortunate(roll.plan.character, roll.id)))
        else:
            buttons.append(Button(label, reroll(roll.id) if way == "drama" else integrity_roll(roll.id)))
    return buttons


def follow_ups(table: SeaTable, events: Sequence[Event]) -> list[Row]:
    made = [event.roll for event in events if isinstance(event, Rolled)]
    purposes = {roll.plan.purpose for roll in made}
    if len(made) < 2 or (len(made) == 2 and purposes.isdisjoint({"initiative", "fear"})):
        return button_rows(reroll_buttons(table, made))[:2]
    # A button for each roller would take more room than the card.
    if purposes == {"initiative"}:
        items = [Option(headed(roll.plan.name, roll.total), str(roll.id)) for roll in made]
        return menus(tr("Reroll Initiative (1 Drama)"), reroll_chosen(), items)
    # One hero may have made several of the rolls, so each option says which it means.
    items = [Option(label, f"{roll.id} {way}", roll.plan.title) for label, way, roll in _offers(table, made)]
    return menus(tr("Throw a roll again"), reroll_chosen(), items)[:3]


@action("sea.reroll")
async def reroll(interaction: Interaction, roll: int) -> None:
    await play(interaction, drama.reroll, roll)


@action("sea.reroll.chosen")
async def reroll_chosen(interaction: Interaction) -> None:
    key, _, way = chosen(interaction)[0].partition(" ")
    if way == "fortunate":
        roll = rolls.rerollable(await replies.current_table(interaction), int(key))
        await fortunate.run(interaction, roll.plan.character, roll.id)
    else:
        await (integrity_roll if way == "integrity" else reroll).run(interaction, int(key))


@action("sea.fortunate")
async def fortunate(interaction: Interaction, hero: int, roll: int) -> None:
    rolls.rerollable(await replies.current_table(interaction), roll)
    await play(interaction, virtues.use, ref(hero))


@action("sea.integrity-roll")
async def integrity_roll(interaction: Interaction, roll: int) -> None:
    await play(interaction, drama.integrity_roll, roll)
