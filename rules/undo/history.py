"""The latest moves of the journal, each with what it changed."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.core.campaign import Campaign, Change
from rules.core.events import Event
from rules.core.model import Record
from rules.core.narration import summarise
from rules.core.saved_commands import SavedCommand
from rules.core.table import AnyTable
from rules.language.translate import tr


@dataclass(frozen=True, slots=True)
class Entry:
    """A move in the journal."""

    number: int
    seat: int
    place: int
    at: int
    events: Sequence[Event]
    before: Mapping[int, Record | None]
    threw: bool
    undoable: bool
    saved_command: SavedCommand | None = None
    undid: int | None = None
    """The move that this one took back. A redo takes back an undo."""
    undone: bool = False

    @property
    def stands(self) -> bool:
        """Whether it is part of the story."""
        return not self.undone and self.undid is None

    def seen_from(self, table: AnyTable) -> list[Event]:
        """The events that this person may see."""
        return table.seen_events(self.events, self.seat)

    def summary(self, table: AnyTable) -> str:
        """What it was, in one line, as this person sees it."""
        return summarise(table, self.seen_from(table)) or tr("another move")

    def made_here(self, table: AnyTable) -> bool:
        return self.place in (table.actor.channel, table.place)

    def on_offer(self, table: AnyTable) -> bool:
        """Whether /undo considers it, for this person in this channel."""
        return self.stands and self.undoable and self.made_here(table) and bool(self.seen_from(table))


class Step(NamedTuple):
    entry: Entry
    changes: Mapping[int, Change]


def steps(campaign: Campaign, recent: Iterable[Entry]) -> Iterator[Step]:
    """`recent` is newest first and leaves no move out, since a record after one move is the next one's "before"."""
    then: dict[int, Record | None] = {}
    for entry in recent:
        after = {key: then[key] if key in then else campaign.record(key) for key in entry.before}
        yield Step(entry, {key: Change(key, before, after[key]) for key, before in entry.before.items()})
        then.update(entry.before)


def in_force(history: Iterable[Step], number: int) -> list[Step]:
    """The moves after this one, oldest first, less those that cancel each other out."""
    later = (step for step in history if step.entry.number > number and not step.entry.undone)
    return sorted((step for step in later if (step.entry.undid or 0) < number), key=lambda step: step.entry.number)
