"""What happened in a move, as facts. Cards, the log and statistics are all drawn from events."""

from collections.abc import Iterable
from typing import ClassVar, Literal

from rules.core.model import Tagged
from rules.language.translate import tr_name

Tone = Literal["plain", "good", "bad", "asking"]


class Event(Tagged):
    journaled: ClassVar[bool] = True
    """False for a kind of event that is shown once and never stored."""

    character: int | None = None
    secret: bool = False
    """Seen only by the GM and by whoever made the move."""
    veiled: bool = False
    """A secret that a player's move set off about something hidden from them, so that only the GM sees it."""
    card: int | None = None
    """The prompt whose card tells of this, so that it needs no message of its own."""

    @property
    def tone(self) -> Tone:
        return "plain"

    @property
    def roll_label(self) -> str:
        """For a roll, what the roller said that it is for."""
        return ""


class Told(Event):
    """A passing remark, stored as its sentence. Nothing is ever decided or counted from one."""

    tag = "Told"

    text: str


class Recounted(Event):
    """A part of the story of which format 1 stored only the sentence. No rule emits one."""

    tag = "Recounted"

    text: str
    kind: Literal["opening", "injury", "outcome"]


class Receipt(Event):
    """A remark about something of a person's own, such as a macro. It is not stored, so erasing the thing is enough."""

    tag = "Receipt"
    journaled = False

    secret: bool = True
    text: str


class RolledInSecret(Event):
    """The public stub of a secret roll."""

    tag = "RolledInSecret"

    name: str


class Overruled(Event):
    """The GM let this move break a rule."""

    tag = "Overruled"

    code: str
    refusal: str
    """What the rule had answered."""


class Undone(Event):
    """An earlier move was taken back."""

    tag = "Undone"

    number: int
    summary: str
    """The first line of that move's card."""
    also: tuple[int, ...] = ()
    """The other moves of its exchange."""

    @property
    def numbers(self) -> tuple[int, ...]:
        return (self.number, *self.also)


class Redone(Event):
    """Moves that had been taken back were restored."""

    tag = "Redone"

    numbers: tuple[int, ...]
    summary: str


class TokenMoved(Event):
    """A change to a count of tokens. Each game subclasses it with its reasons, and words each as a short phrase."""

    name: str
    token: str
    """Its English name."""
    change: int
    after: int
    reason: str

    @property
    def token_label(self) -> str:
        return tr_name(self.token)

    @property
    def counted_as(self) -> str:
        """The token under which statistics count it. A pool set aside for one purpose overrides this."""
        return self.token

    @property
    def counts_towards(self) -> Literal["earned", "spent"] | None:
        """Which total the change adjusts. Taking a gift back lowers what was earned, and a reset adjusts neither."""
        raise NotImplementedError


def by_token(events: Iterable[Event]) -> dict[tuple[int | None, str], list[TokenMoved]]:
    """The changes among these events, by character and token, in the order that each first moved."""
    moved: dict[tuple[int | None, str], list[TokenMoved]] = {}
    for event in events:
        if isinstance(event, TokenMoved):
            moved.setdefault((event.character, event.token), []).append(event)
    return moved
