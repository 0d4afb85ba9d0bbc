"""The card behind /character lend."""

from bot.cards import text
from bot.cards.card import MENU_SIZE, Button, Card, Menu, Row, button_rows, options
from bot.ui import replies, stories
from bot.ui.actions import Interaction, action, chosen
from bot.ui.moves import play
from rules.by_post import lending
from rules.campaigns import roster
from rules.core import names
from rules.core.errors import Refusal
from rules.core.table import ref
from rules.language.translate import Message, tr

_MOST_LOANS = 6


async def show_loans(interaction: Interaction, typed: str) -> None:
    """The loans that this person can end, and the friends to whom they could lend."""
    table = await replies.current_table(interaction)
    loans = lending.loans(table)[:_MOST_LOANS]
    lines: list[str] = [
        text.sentence(
            Message("{character} is played by {player}"),
            character=each.name,
            player=stories.people(table, [each.player or 0]),
        )
        for each in loans
    ]
    labels = (
        tr("Hand {character} back", character=each.name)
        if each.lent_to == table.seat
        else tr("Take {character} back", character=each.name)
        for each in loans
    )
    rows: list[Row] = button_rows(
        [Button(label, take_back(each.id)) for label, each in zip(labels, loans, strict=True)], 3
    )
    character = table.subject(typed) if typed or not loans else table.active(table.seat)
    if character and character not in loans:
        lending.lendable(table, ref(character.id))
        friends = [each for each in roster.other_players(table) if each.value != character.seat]
        rows.append(
            Menu(
                tr("Lend {character} to", character=character.name), lend_to(character.id), options(friends)[:MENU_SIZE]
            )
        )
        lines.append(
            tr(
                "A friend plays {character} until you take them back. Your notes stay your own.",
                character=character.name,
            )
        )
        lines.append(tr("If they have no character here, name them in /character lend."))
    await replies.show(interaction, Card(tr("Lend a character"), lines, rows))


@action("lend.to")
async def lend_to(interaction: Interaction, character_id: int) -> None:
    table = await replies.current_table(interaction)
    user = table.campaign.user(names.pick(chosen(interaction)[0], roster.other_players(table), tr("player")))
    if user is None:
        raise Refusal(tr("That player has left the campaign. Choose another."))
    await play(interaction, lending.lend, ref(character_id), user)


@action("lend.take-back")
async def take_back(interaction: Interaction, character_id: int) -> None:
    await play(interaction, lending.take_back, ref(character_id))
