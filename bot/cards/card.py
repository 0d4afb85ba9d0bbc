"""A card is what a message says and offers, free of Discord's limits until it is rendered."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import blake2s
from typing import Literal, TypeVar

from bot.cards import text
from bot.cards.routes import Route
from rules.core.events import Tone
from rules.core.names import Choice
from rules.core.pictures import Picture
from rules.language.translate import headed, tr

T = TypeVar("T")

MENU_SIZE = 25
ROW_SIZE = 5
PAGE = 3_500


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    route: Route
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"
    disabled: bool = False


@dataclass(frozen=True, slots=True)
class Option:
    label: str
    value: str
    note: str = ""
    selected: bool = False


@dataclass(frozen=True, slots=True)
class Menu:
    placeholder: str
    route: Route
    options: Sequence[Option]
    least: int = 1
    most: int = 1


Row = Sequence[Button] | Menu


@dataclass(frozen=True, slots=True)
class Byline:
    """Who a card is about, and what for."""

    name: str
    portrait: Picture | str = ""
    """A stored picture, or the address of one. Without either, the name's initial is shown."""
    purpose: str = ""


@dataclass(frozen=True)
class Card:
    title: str
    lines: Sequence[str] = ()
    rows: Sequence[Row] = ()
    tone: Tone = "plain"
    question: Sequence[str] = ()
    """What is being asked. It follows the lines, is never cut, and is all that a ping repeats."""
    character: int | None = None
    """Who gains a token when the GM reacts to this card."""
    brief: bool = False
    """Shown as an ordinary line of chat."""
    ping: Sequence[int] = field(default=(), repr=False)
    """Users to notify. An edit notifies nobody, so this is left out of the digest."""
    news: str = field(default="", repr=False)
    """What goes beside a ping, which is all that a phone's notification shows. By default it is the title."""
    byline: Byline | None = None
    details: bool = False
    """Whether it leaves out arithmetic that a Details button should give."""
    topic: str = ""
    """The id of the /rule topic that its Details lead to."""
    prose: text.Markup | None = None
    """A person's own Markdown, shown whole in place of lines."""
    picture: Picture | None = None
    """Attached when the card is sent through `replies`."""
    footer: str = ""
    optional: Sequence[str] = field(default=(), repr=False)
    """The actions whose controls do not answer the question, and so stay off a ping."""

    @property
    def digest(self) -> str:
        return blake2s(repr(self).encode(errors="replace"), digest_size=8).hexdigest()

    @cached_property
    def pages(self) -> list[str]:
        return text.pages(self.lines, PAGE - min(PAGE // 2, sum(text.width(text.escape(q)) for q in self.question)))


def note(message: str, *buttons: Button) -> Card:
    return Card(message, rows=[buttons], brief=True)


def answering_rows(card: Card) -> list[Row]:
    rows: list[Row] = []
    for row in card.rows:
        if not isinstance(row, Menu):
            rows.append([button for button in row if button.route.name not in card.optional])
        elif row.route.name not in card.optional:
            rows.append(row)
    return rows


def options(choices: Iterable[Choice[object]]) -> list[Option]:
    return [Option(choice.label, choice.key) for choice in choices]


def button_rows(buttons: Sequence[Button], size: int = ROW_SIZE) -> list[Row]:
    return [buttons[start : start + size] for start in range(0, len(buttons), size)]


def menus(placeholder: str, route: Route, items: Sequence[Option], *, many: bool = False) -> list[Row]:
    """As many menus as it takes to offer every item."""
    parts = [items[start : start + MENU_SIZE] for start in range(0, len(items), MENU_SIZE)]
    rows: list[Row] = []
    for number, part in enumerate(parts, 1):
        shown = placeholder
        if parts[1:]:
            span = f"{text.fit(part[0].label, 14)} – {text.fit(part[-1].label, 14)}"
            shown = headed(f"{placeholder} ({number})", span)
        rows.append(Menu(shown, route, part, most=len(part) if many else 1))
    return rows


def paged(card: Card, page: int, turn: Callable[[int], Route]) -> Card:
    """One page of a long card, with buttons to the others."""
    shown, turning = page_turns(card.pages, page, 1, turn)
    return replace(card, lines=[text.Markup(shown[0])], rows=[*card.rows[:4], turning]) if turning else card


def page_turns(
    items: Sequence[T], page: int, size: int, turn: Callable[[int], Route]
) -> tuple[Sequence[T], list[Button]]:
    """One page of items, and buttons to the others if there are any."""
    count = -(-len(items) // size)
    page = max(0, min(page, count - 1))
    buttons = [
        Button(tr("Previous"), turn(page - 1), disabled=page == 0),
        Button(tr("Next ({page} of {count})", page=page + 1, count=count), turn(page + 1), disabled=page == count - 1),
    ]
    return items[page * size : (page + 1) * size], buttons if count > 1 else []


def with_overflow(card: Card, route: Route) -> Card:
    """A public card cannot page for one reader, so what does not fit is a button away."""
    if len(card.pages) == 1:
        return card
    return replace(card, rows=[*card.rows[:4], [Button(tr("Read all"), route)]])
