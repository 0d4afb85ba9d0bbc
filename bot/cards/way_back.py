"""The way from a private card back to the tracker's buttons, which the story may have pushed off the screen."""

from dataclasses import replace

from bot.cards.card import MENU_SIZE, ROW_SIZE, Button, Card, Menu, Option, Row
from bot.cards.routes import Route
from rules.language.translate import Message

ACTION = "tracker.show"
"""The action's name, and its value where it is an entry of another action's menu."""
_LABEL = Message("Tracker")
_MOST_ROWS = 5


def button(*, on_receipt: bool = False) -> Button:
    return Button(_LABEL(), Route(ACTION, (on_receipt,)))


def is_on_receipt(custom_id: str) -> bool:
    parts = custom_id.split(":")
    return (parts[0], parts[-1]) == (ACTION, str(True))


def added(card: Card) -> Card:
    """As the last button, or as the last entry of a menu on a card that has no room for a button."""
    rows: list[Row] = [row for row in card.rows if (row.options if isinstance(row, Menu) else row)]
    if any(each.route.name == ACTION for row in rows if not isinstance(row, Menu) for each in row):
        return card
    full = len(rows) >= _MOST_ROWS
    for at, row in reversed([*enumerate(rows)]):
        if not isinstance(row, Menu) and len(row) < ROW_SIZE and (full or at == len(rows) - 1):
            return replace(card, rows=[*rows[:at], [*row, button()], *rows[at + 1 :]])
    if not full:
        return replace(card, rows=[*rows, [button()]])
    for at, row in reversed([*enumerate(rows)]):
        if isinstance(row, Menu) and len(row.options) < MENU_SIZE:
            longer = replace(row, options=[*row.options, Option(_LABEL(), ACTION)])
            return replace(card, rows=[*rows[:at], longer, *rows[at + 1 :]])
    return card
