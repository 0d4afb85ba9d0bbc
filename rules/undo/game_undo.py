"""What each game says about taking back a move that others have followed."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from rules.core.campaign import Change, Prompt
from rules.core.model import Record
from rules.core.move import AnyMove
from rules.core.table import AnyTable
from rules.language.translate import Message
from rules.undo.fields import Kinds

R = TypeVar("R", bound=Record)

TURN_IS_GONE = Message("A new round has begun since, so the turn itself is not given back.")


@dataclass(frozen=True, slots=True)
class Slip:
    """A move, or all the moves of one exchange, being taken back."""

    current: AnyTable
    """The table just before the undo."""
    changes: Mapping[int, Change]
    """From before its first move to after its last."""
    later: Sequence[Change]
    """What has happened to those records since."""

    def changed(self, kind: type[R]) -> Iterator[tuple[R, R, R]]:
        """Each record that it changed and that is still there: before, after, and just before the undo."""
        for key, before, after in self.changes.values():
            if isinstance(before, kind) and isinstance(after, kind) and (current := self.current.get(kind, key)):
                yield before, after, current


class GameUndo(Protocol):
    @property
    def kinds(self) -> Kinds: ...

    @property
    def exchanges(self) -> tuple[type[Prompt], ...]:
        """The prompts whose moves are taken back together."""

    @property
    def fleeting(self) -> tuple[type[Record], ...]:
        """Records that fights make and drop in passing. Once a later move has changed one, it stays as it is."""

    @property
    def divisible(self) -> tuple[type[Prompt], ...]:
        """The prompts that can be reversed field by field. A later change to any other is an obstacle."""

    @property
    def made_on_first_use(self) -> tuple[type[Record], ...]:
        """Records that no later move builds on by changing them, since it would have made them itself."""

    def mend(self, move: AnyMove, slip: Slip) -> None:
        """Put right what fields alone cannot, such as whose turn it is. Raises `Obstacle`."""

    def check(self, table: AnyTable) -> None:
        """Raise `Obstacle` unless play can go on from here."""

    def put_away(self, prompt: Prompt, others: Sequence[Prompt]) -> Prompt:
        """How a finished prompt is drawn, from its last stored state and those of the others on its card."""
