"""The buttons that throw a roll again: a reroll, Fortunate and the Integrity Roll."""

from collections.abc import Sequence

from bot.cards.card import Button, Option, Row, button_rows, menus
from bot.ui import replies
from bot.ui.actions import Interaction, action, chosen
from bot.ui.moves import play
from rules.core.events import Event
from rules.core.table import ref
from rules.language.translate import Message, tr
from rules.seventh_sea.adventuring import drama
from rules.seventh_sea.arcana import arcana_handlers, virtues
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.rolling import rolls
from rules.seventh_sea.rolling.rolls import Roll, Rolled

# The second label of each is for a card with several rolls.
_REROLL = Message("Reroll (1 Drama)"), Message("Reroll: {hero}'s {total} (1 Drama)")
_FORTUNATE = Message("Fortunate (1 Drama)"), Message("Fortunate: {hero}'s {total} (1 Drama)")
_INTEGRITY = Message("Integrity Roll"), Message("Integrity Roll: {hero}'s {total}")


def reroll_buttons(table: SeaTable, made: Sequence[Roll]) -> list[Button]:
    """The buttons for each of these rolls that can still be thrown again."""
    still_open = [roll for roll in made if rolls.find(table, roll.id)]
    buttons = []
    for roll in still_open:
        if (hero := table.get(Hero, roll.plan.character)) is None:
            continue
        several, whose = len(still_open) > 1, {"hero": hero.name, "total": roll.total}
        buttons.append(Button(_REROLL[several](**whose), reroll(roll.id)))
        # A villain's Wile is the GM's secret, so it gets no button.
        if hero.is_players and arcana_handlers.may_be_fortunate(table.content, hero, roll):
            buttons.append(Button(_FORTUNATE[several](**whose), fortunate(hero.id, roll.id)))
        if hero.is_players and drama.may_roll_integrity(hero, roll):
            buttons.append(Button(_INTEGRITY[several](**whose), integrity_roll(roll.id)))
    return buttons


def follow_ups(table: SeaTable, events: Sequence[Event]) -> list[Row]:
    made = [event.roll for event in events if isinstance(event, Rolled)]
    if made[1:] and all(roll.plan.purpose == "initiative" for roll in made):
        # A button for each fighter would take more room than the card.
        items = [Option(f"{roll.plan.name}: {roll.total}", str(roll.id)) for roll in made]
        return menus(tr("Reroll Initiative (1 Drama)"), reroll_chosen(), items)
    return button_rows(reroll_buttons(table, made))[:2]


@action("sea.reroll")
async def reroll(interaction: Interaction, roll: int) -> None:
    await play(interaction, drama.reroll, roll)


@action("sea.reroll.chosen")
async def reroll_chosen(interaction: Interaction) -> None:
    await reroll.run(interaction, int(chosen(interaction)[0]))


@action("sea.fortunate")
async def fortunate(interaction: Interaction, hero: int, roll: int) -> None:
    rolls.rerollable(await replies.current_table(interaction), roll)
    await play(interaction, virtues.use, ref(hero))


@action("sea.integrity-roll")
async def integrity_roll(interaction: Interaction, roll: int) -> None:
    await play(interaction, drama.integrity_roll, roll)
