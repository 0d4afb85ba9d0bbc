"""A campaign's journal in a file, and reading it back so that each reader sees what they saw before."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from pydantic import Field

from rules.chronicle import moments, passages
from rules.chronicle.moments import Moment
from rules.chronicle.statistics import Statistics
from rules.core import limits
from rules.core.events import Event, Redone, Undone
from rules.core.model import Model
from rules.core.saved_commands import SavedCommand
from rules.language.translate import tr
from rules.saving import documents, tags
from rules.saving.upgrades.chain import Malformed, Upgrade

if TYPE_CHECKING:
    from rules.saving.imports import Saved

_Channel = Annotated[int, Field(gt=-(2**63), lt=2**63)]


class _Entry(Model):
    seat: Annotated[int, Field(ge=0)]
    place: _Channel
    channel: _Channel
    at: Annotated[int, Field(ge=0, lt=10**10)]
    events: Annotated[list[tuple[str, dict[str, Any]]], Field(fail_fast=True)]
    command: dict[str, Any] | None = None
    undone: bool = False


class SavedMove(NamedTuple):
    moment: Moment
    command: SavedCommand | None
    undone: bool


def _unquoted(event: Event) -> Event:
    """An imported undo is no longer tied to the move that it quotes, so erasing that move would miss the quotation."""
    return event.but(summary="") if isinstance(event, Undone | Redone) else event


def exported(moment: Moment, command: SavedCommand | None, *, undone: bool) -> dict[str, object]:
    return {
        "seat": moment.seat,
        "place": moment.place,
        "channel": moment.channel,
        "at": moment.at,
        "events": [[event.tag, event.model_dump(mode="json")] for event in map(_unquoted, moment.events)],
        **({"command": command.model_dump(mode="json")} if command else {}),
        **({"undone": True} if undone else {}),
    }


@dataclass(frozen=True, slots=True)
class Channels:
    """Where a file's moves are said to have been made, once it is imported."""

    known: dict[int, int]
    """From the file's number for a channel to ours. It starts with those that are real here, and grows."""
    public: Collection[int]
    """The file's channels that every player could read."""
    same_server: bool
    """Whether Discord can still say who may read the others, such as an archived private thread."""

    def home(self, channel: int) -> int:
        if channel not in self.known:
            if len(self.known) >= limits.CHANNELS_IN_A_JOURNAL:
                raise documents.wrong(
                    "journal",
                    tr(
                        "it names over {limit:,} channels",
                        limit=limits.CHANNELS_IN_A_JOURNAL,
                    ),
                )
            public = channel in self.public
            kept = self.same_server and not public and channel >= 0
            self.known[channel] = channel if kept else moments.former_channel(len(self.known), public=public)
        return self.known[channel]


def _event(saved: Saved, upgrade: Upgrade, tag: str, body: dict[str, Any], where: str) -> Event:
    kind = tags.events(saved.game).get(upgrade.event(tag, body))
    if kind is None:
        raise documents.wrong(where, tr("it is not a kind of event in {game}", game=saved.game.title))
    return _unquoted(documents.validated(kind, body, where))


def read(saved: Saved, items: Sequence[object], first: int, channels: Channels) -> Iterator[SavedMove]:
    """Some of a file's journal, starting at move number `first`."""
    if first + len(items) - 1 > limits.MOVES:
        raise documents.wrong("journal", tr("it has over {limit:,} moves", limit=limits.MOVES))
    table, upgrade = saved.table(), Upgrade(saved.game.key, saved.format)
    statistics = Statistics(table)
    for number, item in enumerate(items, first):
        where = f"journal.{number - 1}"
        documents.bound(item, where, limits.VALUES_IN_A_MOVE)
        entry = documents.validated(_Entry, item, where)
        try:
            events = [_event(saved, upgrade, *told, f"{where}.events.{at}") for at, told in enumerate(entry.events)]
            upgrade.command(entry.command or {})
        except Malformed:
            raise documents.not_as_exported(where) from None
        command = documents.validated(SavedCommand, entry.command, f"{where}.command") if entry.command else None
        seat = saved.seat(entry.seat, where)
        moment = Moment(number, seat, channels.home(entry.place), channels.home(entry.channel), entry.at, events)
        # Events can be sound field by field and still be untellable, and one of those would break every /log.
        try:
            passages.told(table, moment)
            statistics.count(events)
        except Exception:
            raise documents.not_as_exported(where) from None
        yield SavedMove(moment, command, entry.undone)
