"""Copying a database, and putting a copy back."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import date, datetime
from glob import escape
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.store import files
from bot.store.files import StorageError

# Buttons posted after a backup was taken still hold their ids. Skipping ahead keeps them from naming new things.
_AFTER_RESTORE = """
    UPDATE campaigns SET counter = counter + 1000000, drawn = -1;
    UPDATE messages SET digest = '';
    DELETE FROM facts WHERE name = 'commands';
"""


@contextmanager
def staged(target: Path) -> Iterator[Path]:
    """A place beside `target` to build it, so that nothing half made ever bears its name."""
    with files.explained(target):
        target.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".unfinished-", dir=target.parent) as folder:
            draft = Path(folder) / target.name
            draft.touch(0o600)
            yield draft
            os.replace(draft, target)


def _copy(source: Path, draft: Path) -> None:
    with files.reading(source) as original, closing(sqlite3.connect(draft)) as copy:
        # In one step, which reads a single moment of a database that is being written to.
        original.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")
        files.verify(copy, source)


def back_up(database: Path, target: Path) -> Path:
    """Make a checked, self-contained copy of a database that may be in use."""
    if target.exists():
        raise StorageError(f"{target} already exists; give a new name for the backup.")
    with staged(target) as draft:
        _copy(database, draft)
    return target


def stamped(database: Path, folder: Path, now: datetime) -> Path:
    return folder / f"{database.stem}-{now:%Y-%m-%d-%H%M%S}.db"


def dailies(database: Path, folder: Path) -> list[Path]:
    """Oldest first."""
    return sorted(folder.glob(f"{escape(database.stem)}-daily-????-??-??.db"))


def daily(database: Path, folder: Path, keep: int, today: date) -> Path | None:
    """Make today's backup unless there is one. Older ones go only once a sound new one is there."""
    target = folder / f"{database.stem}-daily-{today}.db"
    if target.exists():
        return None
    back_up(database, target)
    with files.explained(folder):
        for old in [path for path in dailies(database, folder) if path != target][::-1][keep - 1 :]:
            old.unlink()
    return target


def restore(backup: Path, database: Path, now: datetime) -> Path | None:
    """Put a backup in a stopped database's place, and give the new name of what was there."""
    kept = database.with_name(f"{database.stem}-replaced-{now:%Y-%m-%d-%H%M%S}.db")
    if kept.exists():
        raise StorageError(f"{kept} already exists; wait a second and try again.")
    with files.exclusively(database), staged(database) as draft:
        _copy(backup, draft)
        with closing(files.open_for_play(draft)) as connection:
            connection.executescript(_AFTER_RESTORE)
        # Moved, not copied, since it may be too damaged to read. Its log holds its last moves, so that goes along.
        for suffix in ("", "-wal", "-shm"):
            if (part := Path(f"{database}{suffix}")).exists():
                part.rename(f"{kept}{suffix}")
    return kept if kept.exists() else None
