"""Setting events out on a card, in the order that all cards have: who, the outcome, the dice, and what changed."""

from collections.abc import Callable, Iterable, Sequence

from bot.cards import text
from bot.cards.card import Byline, Card
from rules.core.campaign import Character
from rules.core.events import Event, TokenMoved, by_token
from rules.core.narration import describe, narrate
from rules.core.table import AnyTable
from rules.language.translate import colon, headed, tr

Draw = Callable[[AnyTable, Event], Card | None]
"""A game's own drawing of one event, or None where the event's wording will do."""

_LONGEST_TITLE = 256


def byline(table: AnyTable, character_id: int | None, name: str, purpose: str = "") -> Byline:
    """`name` is the character's as the event has it, since the character may have gone or been renamed."""
    character: Character | None = table.get(table.game.character, character_id)
    return Byline(name, (character.picture or character.portrait) if character else "", purpose)


def token_lines(events: Iterable[Event], subject: int | None = None) -> list[str]:
    """One line for each count that moved, such as `Ardor 3 → 2`. The card's own subject is not named again."""
    lines = []
    for (character, _), changes in by_token(events).items():
        before, last = changes[0].after - changes[0].change, changes[-1]
        shown = last.token_label
        count = f"{shown} {before} → {last.after}"
        if before == last.after:
            count = tr("{token} stays at {amount}", token=shown, amount=last.after)
        lines.append(count if character == subject and subject is not None else headed(last.name, count))
    return lines


def _worded(table: AnyTable, event: Event) -> Card:
    title, *lines = describe(table, event) or [""]
    return Card(title, lines)


def _titled(title: str, lines: Sequence[str]) -> tuple[str, list[str]]:
    """A title that Discord would cut is given again in full."""
    return (
        (text.fit(title, 60), [title, *lines]) if text.width(text.escape(title)) > _LONGEST_TITLE else (title, [*lines])
    )


def in_full(table: AnyTable, events: Sequence[Event]) -> Card:
    """Every word that the events have, arithmetic included."""
    title, *lines = narrate(table, events) or [tr("Nothing changed")]
    lead = next((event for event in events if not isinstance(event, TokenMoved)), events[0] if events else Event())
    return Card(*_titled(title, lines), tone=lead.tone, character=lead.character)


def compose(table: AnyTable, events: Sequence[Event], draw: Draw) -> Card:
    """The card of a move. Its first event gives the title, and the others follow in order."""
    told = [event for event in events if not isinstance(event, TokenMoved)]
    if not told:
        title, *lines = token_lines(events) or [tr("Nothing changed")]
        return Card(title, lines, character=events[0].character if events else None, details=bool(events))
    drawn = [draw(table, event) for event in told]
    lead, *rest = (card or _worded(table, event) for card, event in zip(drawn, told, strict=True))
    title, lines = _titled(lead.title, lead.lines)
    for card in rest:
        heading = text.join(text.bold(card.byline.name), colon(), card.title) if card.byline else card.title
        lines += filter(None, (heading, *card.lines))
    alone = {event.character for event in told} == {told[0].character}
    tokens = token_lines(events, told[0].character if alone or lead.byline else None)
    return Card(
        title,
        [*lines, *tokens],
        tone=told[0].tone if lead.tone == "plain" else lead.tone,
        character=told[0].character,
        byline=lead.byline,
        topic=lead.topic,
        details=bool(tokens) or any(card and card.details for card in drawn),
    )
