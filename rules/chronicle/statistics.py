"""Rolls, tokens and favourite aspects, counted from the events that a reader may see."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple, Protocol

from rules.core.campaign import Character
from rules.core.events import Event, TokenMoved
from rules.core.table import AnyTable

_LISTED = 3


@dataclass(slots=True)
class Figures:
    rolls: int = 0
    rerolls: int = 0
    dice: int = 0
    faces: int = 0
    sides: int = 0
    outcomes: Counter[int] = field(default_factory=Counter)
    """How many rolls had each number of successes. A failure has 0."""
    skills: Counter[str] = field(default_factory=Counter)
    aspects: Counter[str] = field(default_factory=Counter)
    earned: Counter[str] = field(default_factory=Counter)
    spent: Counter[str] = field(default_factory=Counter)

    def threw(self, sides: int, face: int) -> None:
        self.dice += 1
        self.faces += face
        self.sides += sides

    @property
    def succeeded(self) -> int:
        return self.outcomes.total() - self.outcomes[0]

    @property
    def average_face(self) -> float:
        return self.faces / self.dice

    @property
    def fair_average(self) -> float:
        """What the same dice would average in the long run."""
        return (self.sides + self.dice) / 2 / self.dice


def combined(parts: Iterable[Figures]) -> Figures:
    total = Figures()
    for part in parts:
        for name in (each.name for each in fields(Figures)):
            setattr(total, name, getattr(total, name) + getattr(part, name))
    return total


Ledger = defaultdict[int | None, Figures]
"""By character. The GM's own tokens are under None."""


class GameStatistics(Protocol):
    """What the chronicle needs of a game."""

    tokens: Sequence[str]
    """By their English names."""

    @property
    def outcomes(self) -> Sequence[str]:
        """What to call each number of successes, from 0 up."""

    def count(self, table: AnyTable, ledger: Ledger, event: Event) -> None:
        """Add an event's rolls to the ledger. Tokens are counted by the shared rules."""

    def aspects(self, table: AnyTable, character: Any) -> Sequence[str]:
        """The character's own aspects that this reader can see."""

    def skills(self, table: AnyTable, character: Any) -> Sequence[str]:
        """The names of the skills that the character has learnt."""

    def troubles(self, table: AnyTable, character: Any) -> Sequence[str]:
        """The hurts and conditions that this reader can see."""


class Usage(NamedTuple):
    """Names, each with the number of times that it was used."""

    most: list[tuple[str, int]]
    least: list[tuple[str, int]]


class Summary(NamedTuple):
    figures: Figures
    aspects: Usage
    skills: Usage


class TableSummary(NamedTuple):
    players: Summary
    each: list[tuple[Character, Figures]]
    gm: Figures
    """All of the GM's characters as one, so that nobody who is now hidden is named."""


def _usage(used: Counter[str], own: Iterable[str]) -> Usage:
    """The least used are looked for only on the sheet, and nothing is in both lists."""
    own = list(dict.fromkeys(own))
    most = dict(used.most_common(min(_LISTED, (len({*used, *own}) + 1) // 2)))
    least = sorted((name for name in own if name not in most), key=used.__getitem__)[:_LISTED]
    return Usage(list(most.items()), [(name, used[name]) for name in least])


class Statistics:
    def __init__(self, table: AnyTable) -> None:
        self._table = table
        self._game = table.game.statistics
        self._ledger: Ledger = defaultdict(Figures)

    def count(self, events: Iterable[Event]) -> None:
        for event in events:
            if not isinstance(event, TokenMoved):
                self._game.count(self._table, self._ledger, event)
            elif event.counts_towards == "earned":
                self._ledger[event.character].earned[event.counted_as] += event.change
            elif event.counts_towards == "spent":
                self._ledger[event.character].spent[event.counted_as] -= event.change

    def _summary(self, figures: Figures, characters: Sequence[Character]) -> Summary:
        aspects = (name for character in characters for name in self._game.aspects(self._table, character))
        skills = (name for character in characters for name in self._game.skills(self._table, character))
        return Summary(figures, _usage(figures.aspects, aspects), _usage(figures.skills, skills))

    def of(self, character: Character) -> Summary:
        return self._summary(self._ledger[character.id], [character])

    def of_table(self) -> TableSummary:
        everyone = self._table.characters(retired=True)
        party = [one for one in everyone if one.is_players and (not one.retired or one.id in self._ledger)]
        theirs = {character.id: self._ledger[character.id] for character in party}
        return TableSummary(
            self._summary(combined(theirs.values()), party),
            [(character, theirs[character.id]) for character in party],
            combined(figures for key, figures in self._ledger.items() if key not in theirs),
        )
