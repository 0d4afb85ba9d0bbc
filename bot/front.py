"""What the process needs of a game in order to draw it."""

from collections.abc import Sequence
from typing import Any, Protocol

from bot.ui.cards import Card, Row
from rules.campaign import Prompt
from rules.events import Event
from rules.game import Game
from rules.reference import Reference
from rules.table import AnyTable


class Front(Protocol):
    @property
    def game(self) -> Game[Any, Any]: ...

    @property
    def reference(self) -> Reference:
        """Its topics for /rule."""

    def tracker(self, table: AnyTable) -> Card:
        """The tracker of the scene in play at this table."""

    def prompt_card(self, table: AnyTable, prompt: Prompt) -> Card:
        """A prompt as it stands. One with an outcome has ended, and its characters may be gone."""

    def follow_ups(self, table: AnyTable, events: Sequence[Event]) -> list[Row]:
        """Buttons for the card that tells of these events."""
