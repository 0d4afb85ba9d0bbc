"""The card that tells what a move did."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards import text
from bot.cards.card import ROW_SIZE, Button, Card, Menu, paged, with_overflow
from bot.cards.events import in_full
from bot.cards.language_menu import language_menu
from bot.cards.notes import own_card
from bot.cards.routes import Route
from bot.ui import replies, topics
from bot.ui.actions import Interaction, action
from bot.ui.game_ui import AnyGameUI
from bot.ui.saved_commands import again
from rules.by_post.lending import Lent
from rules.campaigns.administration import CampaignStarted, GmsChanged
from rules.campaigns.roster import Assigned
from rules.campaigns.scenes import SceneEnded, ScenePictured, SceneStarted
from rules.core import limits
from rules.core.errors import Breach, Refusal
from rules.core.events import Event, RolledInSecret, Undone
from rules.core.table import AnyTable
from rules.language.translate import Message, tr
from rules.undo.history import Entry

UNDO, REDO = "undo", "redo"
"""The actions that take a move back and restore it. Each takes a move's number."""

_MOST_ROWS = 5
_LONGEST_LABEL = 40
_CARD_SPAN = 300
"""How many moves, from the one that opened it, are searched for what a prompt's card has told."""


def people(table: AnyTable, seats: Sequence[int]) -> text.Markup:
    users = (table.campaign.user(seat) for seat in seats)
    return text.join(*(text.mention(user) if user else tr("someone who has left") for user in users), between=", ")


def gms_line(table: AnyTable, seats: Sequence[int]) -> text.Markup:
    return text.sentence(Message("GM: {people}"), people=people(table, seats))


def _implied(events: Sequence[Event]) -> list[Event]:
    """A new campaign implies its first scene, and a new scene the end of the last."""
    if any(isinstance(event, CampaignStarted) for event in events):
        return [event for event in events if isinstance(event, SceneStarted)]
    if any(isinstance(event, SceneStarted) for event in events):
        return [event for event in events if isinstance(event, SceneEnded)]
    return []


def story(ui: AnyGameUI, table: AnyTable, events: Sequence[Event]) -> Card:
    pictures = [event for event in events if isinstance(event, ScenePictured)]
    unsaid = [*pictures, *_implied(events)]
    card = ui.story(table, [event for event in events if event not in unsaid] or events)
    card = replace(card, picture=pictures[-1].picture) if pictures else card
    lines = [*card.lines]
    for event in events:
        if isinstance(event, GmsChanged):
            lines.append(gms_line(table, event.gms))
        elif isinstance(event, Assigned | Lent):
            lines.append(text.sentence(Message("Played by {player}"), player=people(table, [event.seat])))
    return replace(card, lines=lines)


def story_with_buttons(ui: AnyGameUI, table: AnyTable, events: Sequence[Event], *, repeatable: bool = False) -> Card:
    """The story of the move just made."""
    card, rows, number = story(ui, table, events), ui.follow_ups(table, events), table.campaign.moves
    if any(isinstance(event, RolledInSecret) for event in events):
        own = [Button(tr("Peek"), peek(number))]
    elif any(isinstance(event, Undone) for event in events):
        own = [Button(tr("Redo"), Route(REDO, (number,)))]
    else:
        own = [Button(tr("Again"), again(number))] if repeatable else []
        own += [Button(tr("Details"), read_move(number, 0))] if card.details else []
    if any(isinstance(event, CampaignStarted) for event in events):
        rows = [*rows, language_menu(table.settings.language)]
    return with_overflow(with_buttons(replace(card, rows=rows), own), read_move(number, 0))


def public_cards(ui: AnyGameUI, table: AnyTable, events: Sequence[Event], *, repeatable: bool) -> list[Card]:
    """The move's story, and then each card that one of its events has to itself."""
    drawn = [(event, own_card(table, event)) for event in events]
    together = [event for event, card in drawn if card is None]
    told = [story_with_buttons(ui, table, together, repeatable=repeatable)] if together else []
    return [*told, *(card for _, card in drawn if card)]


def with_buttons(card: Card, buttons: Sequence[Button]) -> Card:
    """The card with more buttons at its foot, if it has room for them."""
    rows = [row for row in card.rows if (row.options if isinstance(row, Menu) else row)]
    if rows and not isinstance(last := rows[-1], Menu) and len(last) + len(buttons) <= ROW_SIZE:
        rows[-1] = [*last, *buttons]
    elif buttons and len(rows) < _MOST_ROWS:
        rows.append(buttons)
    return replace(card, rows=rows)


def undone(card: Card) -> Card:
    return Card(
        tr("Undone: {summary}", summary=card.title), [text.struck(line) for line in card.lines], byline=card.byline
    )


def _rule_buttons(table: AnyTable, topic_id: str) -> list[Button]:
    found = table.game.reference.behind(Breach("", topic_id), table) if topic_id else []
    return [
        Button(tr("Rule: {topic}", topic=topic.title), topics.read(table.campaign.game, topic.key)) for topic in found
    ]


def _details(interaction: Interaction, table: AnyTable, events: Sequence[Event], move: Entry) -> Card:
    rule = _rule_buttons(table, interaction.client.ui(table).story(table, events).topic)
    in_reach = table.campaign.moves - move.number < limits.UNDO_DEPTH
    undoable = table.is_gm and in_reach and move.on_offer(table)
    label = tr("Undo: {summary}", summary=move.summary(table))
    undo = Button(text.fit(label, _LONGEST_LABEL), Route(UNDO, (move.number,)), "danger")
    return replace(in_full(table, events), rows=[rule, [undo] if undoable else []])


@action("read-move")
async def read_move(interaction: Interaction, number: int, page: int) -> None:
    table = await replies.current_table(interaction)
    entry = await interaction.client.play.store.entry(table.campaign, number)
    events = [event for event in entry.seen_from(table) if not isinstance(event, RolledInSecret)]
    card = _details(interaction, table, events, entry)
    await replies.show(interaction, paged(card, page, lambda to: read_move(number, to)))


@action("read-card")
async def read_card(interaction: Interaction, prompt_id: int, page: int) -> None:
    """The Details of a prompt's card. They come from the journal, so they outlast the prompt."""
    table, journal = await replies.current_table(interaction), interaction.client.journal
    first = await journal.move_that_made(table.campaign.id, prompt_id)
    events = [
        event
        async for moment in journal.moments(table.game, table.campaign.id, first, first + _CARD_SPAN)
        for event in table.seen_events(moment.events, moment.seat)
        if event.card == prompt_id
    ]
    if not events:
        raise Refusal(
            tr("What that card told has been undone or erased, so it has no details. /log shows what stands.")
        )
    card = _details(interaction, table, events, await interaction.client.play.store.entry(table.campaign, first))
    await replies.show(interaction, paged(card, page, lambda to: read_card(prompt_id, to)))


@action("peek")
async def peek(interaction: Interaction, number: int) -> None:
    table = await replies.current_table(interaction)
    entry = await interaction.client.play.store.entry(table.campaign, number)
    if not any(event.secret for event in entry.seen_from(table)):
        raise Refusal(tr("That roll is secret. Only whoever rolled it and the GM can peek."))
    await read_move.run(interaction, number, 0)
