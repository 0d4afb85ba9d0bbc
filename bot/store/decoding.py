"""Turning stored JSON back into records and events, and naming any row that has been damaged."""

import json
import sqlite3
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from bot.store import files
from bot.store.files import Damaged
from rules.core.events import Event
from rules.core.game import AnyGame
from rules.core.model import Record
from rules.core.saved_commands import SavedCommand
from rules.language.translate import Message
from rules.saving import tags

MOST_NAMED = 5
# Translators: what in the database is damaged. {tag} is a programmer's word, such as Scene.
_RECORD = Message("a {tag} record")
_UNKNOWN_RECORD = Message("a record")
_MOVE = Message("move {number}")


@contextmanager
def _naming(campaign: int, named: Message, **values: object) -> Iterator[None]:
    try:
        yield
    except (LookupError, ValueError, TypeError, AttributeError) as error:
        part = named.english.format(**values)
        said = f"In campaign {campaign}, {part} cannot be read; {files.RESTORE}."
        raise Damaged(said, part, partial(named, **values)) from error


def record(game: AnyGame, campaign: int, tag: str, body: str) -> Record:
    classes = tags.records(game)
    with _naming(campaign, _RECORD if tag in classes else _UNKNOWN_RECORD, tag=tag):
        return classes[tag].model_validate_json(body)


def records(game: AnyGame, campaign: int, lines: str) -> Iterator[Record]:
    """From one line for each: its tag, a space and its body."""
    for line in lines.split("\n"):
        tag, _, body = line.partition(" ")
        yield record(game, campaign, tag, body)


def events(game: AnyGame, campaign: int, move: int, stored: str) -> list[Event]:
    classes = tags.events(game)
    with _naming(campaign, _MOVE, number=move):
        return [classes[tag].model_validate(body) for tag, body in json.loads(stored)]


def snapshots(game: AnyGame, campaign: int, move: int, stored: str | None) -> dict[int, Record | None]:
    """The records that a move changed, as they were before it."""
    classes = tags.records(game)
    with _naming(campaign, _MOVE, number=move):
        return {
            int(key): tagged and classes[tagged[0]].model_validate(tagged[1])
            for key, tagged in json.loads(stored or "{}").items()
        }


def command(campaign: int, move: int, stored: str | None) -> SavedCommand | None:
    with _naming(campaign, _MOVE, number=move):
        return SavedCommand.model_validate_json(stored) if stored else None


def _every_reading(
    connection: sqlite3.Connection, games: Mapping[str, AnyGame]
) -> Iterator[tuple[int, Callable[[], object]]]:
    joined = "JOIN campaigns ON campaigns.id = campaign"
    for campaign, game, tag, body in connection.execute(f"SELECT campaign, game, kind, body FROM records {joined}"):
        yield campaign, partial(record, games[game], campaign, tag, body)
    journal = f"SELECT campaign, game, number, events, before, recipe FROM journal {joined}"
    for campaign, game, move, told, before, asked in connection.execute(journal):
        yield campaign, partial(events, games[game], campaign, move, told)
        yield campaign, partial(snapshots, games[game], campaign, move, before)
        yield campaign, partial(command, campaign, move, asked)


def verify_rows(path: Path, games: Mapping[str, AnyGame]) -> None:
    """Read every record and move of a file. One in an older format is read when it is upgraded."""
    damage: dict[int, str] = {}
    with files.reading(path) as connection:
        if files.version(connection, path) == len(files.MIGRATIONS):
            for campaign, read in _every_reading(connection, games):
                try:
                    read()
                except Damaged as error:
                    damage.setdefault(campaign, f"{error.part} of campaign {campaign}")
    if damage:
        named = ", ".join(list(damage.values())[:MOST_NAMED])
        more = f", and parts of {len(damage) - MOST_NAMED:,} more" if len(damage) > MOST_NAMED else ""
        raise Damaged(f"In {path}, {named}{more} cannot be read. Other campaigns play on; {files.RESTORE}.", named)
