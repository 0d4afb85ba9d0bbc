"""Turning events into words. Each kind of event has one wording, which is written apart from the rule that emits it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Generic, TypeVar

from rules.core.events import Event, TokenMoved, by_token
from rules.core.game import AnyGame
from rules.core.table import AnyTable

E = TypeVar("E", bound=Event)


@dataclass(frozen=True, slots=True)
class Wording(Generic[E]):
    """A kind of event, and how to tell one as lines of plain text, the outcome first."""

    kind: type[E]
    lines: Callable[[AnyTable, E], list[str]]
    summary: Callable[[E], str] | None = None
    """Names the event in a list of moves, where its first line would not do without the card around it."""


# Bounded, since each forecast brings its worker processes a new copy of the game.
@lru_cache(maxsize=8)
def _by_kind(game: AnyGame) -> Mapping[type[Event], Wording[Any]]:
    return {wording.kind: wording for wording in game.wordings}


def describe(table: AnyTable, event: Event) -> list[str]:
    """One event's lines."""
    return _by_kind(table.game)[type(event)].lines(table, event)


def _tally(table: AnyTable, moved: Sequence[TokenMoved], *, named: bool) -> str:
    """One line for all that happened to one character's tokens: `Ardor 3 (-1 invoked, +1 endured)`."""
    totals: dict[str, int] = {}
    for event in moved:
        [reason] = describe(table, event)
        totals[reason] = totals.get(reason, 0) + event.change
    reasons = ", ".join(f"{change:+} {reason}".strip() for reason, change in totals.items())
    last = moved[-1]
    return f"{last.name + ': ' if named else ''}{last.token_label} {last.after} ({reasons})"


def narrate(table: AnyTable, events: Iterable[Event]) -> list[str]:
    """The events as lines, with the tokens that moved gathered at the foot."""
    lines: list[str] = []
    subjects: set[int | None] = set()
    events = tuple(events)
    moved = by_token(events)
    for event in events:
        if not isinstance(event, TokenMoved) and (said := describe(table, event)):
            lines += said
            subjects.add(event.character)
    if moved and len(lines) > 2:
        lines.append("")
    # A card about one character need not name them twice.
    alone = len(subjects) == 1 and None not in subjects and subjects == {character for character, _ in moved}
    return lines + [_tally(table, group, named=not alone) for group in moved.values()]


def summarise(table: AnyTable, events: Sequence[Event]) -> str:
    """One line by which to know a move. It is empty if the events have no words."""
    for event in events:
        if summary := _by_kind(table.game)[type(event)].summary:
            return summary(event)
        if not isinstance(event, TokenMoved) and any(describe(table, event)):
            break
    return next(filter(None, narrate(table, events)), "")
