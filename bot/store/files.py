"""Database files: their format, their health, and who has them open."""

import errno
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from importlib.resources import files
from pathlib import Path

import filelock

from bot.store import upgrading
from rules.language.translate import Message

MIGRATIONS = sorted((files("bot.store") / "migrations").iterdir(), key=lambda script: script.name)
APPLICATION_ID = int.from_bytes(b"CHRN")
BUSY_TIMEOUT = 5.0
OWNER_ONLY = 0o600

# A short log is reused sooner, and syncing a file that has not grown is quicker.
_PRAGMAS = """
    PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;
    PRAGMA temp_store = MEMORY; PRAGMA wal_autocheckpoint = 200
"""
RESTORE = "use a backup instead (chronicler restore)"
_PAGE = Message("a page of the database")
_REMEDIES = {
    sqlite3.SQLITE_FULL: "free some space on its disk",
    sqlite3.SQLITE_IOERR: "check that its disk is sound and has free space",
    sqlite3.SQLITE_BUSY: "close the other program that is writing to it",
    sqlite3.SQLITE_NOTADB: f"check the path, or {RESTORE}",
    sqlite3.SQLITE_CANTOPEN: "check the path, and that this user may write to the file and its folder",
    sqlite3.SQLITE_READONLY: "let this user write to the file and its folder",
}


class StorageError(Exception):
    """The database cannot be used. The message is one sentence for the host."""


class Damaged(StorageError):
    """Something stored cannot be read back."""

    def __init__(self, message: str, part: str = "", translated: Callable[[], str] | None = None) -> None:
        # Only the message is required, since an exception that leaves a worker is rebuilt from that alone.
        super().__init__(message)
        self.part = part
        """What is damaged, in English."""
        self._translated = translated

    @property
    def shown_part(self) -> str:
        """The same for a player."""
        return self._translated() if self._translated else self.part


def forgiving_text(stored: bytes) -> str:
    """sqlite3 would fail a whole query for one garbled byte, without saying in which row."""
    return stored.decode(errors="replace")


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn the faults that a host can mend into a sentence that says how."""
    try:
        yield
    except sqlite3.Error as error:
        # The low byte is the primary result code.
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code == sqlite3.SQLITE_CORRUPT:
            raise Damaged(f"{path} is damaged ({error}); {RESTORE}.", _PAGE.english, _PAGE) from error
        if remedy := _REMEDIES.get(code):
            raise StorageError(f"Cannot use {path} ({error}); {remedy}.") from error
        raise
    except OSError as error:
        remedy = "check the path, its free space, and that this user may write there"
        if error.errno == errno.EROFS:
            remedy = "under systemd, add its folder to the unit's ReadWritePaths=; otherwise use a writable disk"
        raise StorageError(f"Cannot use {error.filename or path} ({error.strerror}); {remedy}.") from error


@contextmanager
def exclusively(path: Path) -> Iterator[None]:
    """Keep other Chronicler processes off a database, since each would trust its own cache.

    The operating system holds the lock, so a crash releases it.
    """
    with explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = filelock.FileLock(f"{path.resolve()}.lock", blocking=False)
        try:
            lock.acquire()
        except filelock.Timeout:
            raise StorageError(f"Another Chronicler is using {path}; stop that one first.") from None
    try:
        yield
    finally:
        lock.release()


def version(connection: sqlite3.Connection, path: Path) -> int:
    """The file's format, which is 0 for an empty one. Anything that this Chronicler cannot read is refused."""
    [(number, application, tables)] = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version, pragma_application_id"
    )
    if tables and application != APPLICATION_ID:
        raise StorageError(f"{path} is another program's database; check the path.")
    if number > len(MIGRATIONS):
        raise StorageError(f"{path} was written by a newer Chronicler; upgrade this one to open it.")
    return int(number)


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """An existing Chronicler database, which may be in use. Nothing in it is changed."""
    if not path.is_file():
        raise StorageError(f"There is no database at {path}; check the path.")
    with explained(path), closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as connection:
        if not version(connection, path):
            raise StorageError(f"{path} is empty; check the path.")
        connection.text_factory = forgiving_text
        yield connection


def verify(connection: sqlite3.Connection, path: Path) -> None:
    [(verdict,)] = connection.execute("PRAGMA integrity_check(1)")
    if verdict != "ok" or connection.execute("PRAGMA foreign_key_check").fetchone():
        raise StorageError(f"{path} is damaged; {RESTORE}.")


def _copy_aside(connection: sqlite3.Connection, target: Path) -> None:
    target.unlink(missing_ok=True)
    target.touch(OWNER_ONLY)
    with closing(sqlite3.connect(target)) as copy:
        connection.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")


def _migrate(connection: sqlite3.Connection, path: Path, found: int) -> None:
    """Bring the tables and all that they hold up to date, in one transaction."""
    scripts = ";".join(script.read_text("utf-8") for script in MIGRATIONS[found:])
    stamp = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {len(MIGRATIONS)}"
    with connection:
        connection.executescript(f"BEGIN IMMEDIATE; {scripts}; {stamp}")
        if found:
            try:
                upgrading.upgrade_rows(connection, found)
            except upgrading.UnreadableRow as row:
                raise StorageError(f"{path} was not upgraded, as {row} cannot be read; {RESTORE}.") from row
    # The log may have grown as large as the database.
    connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _make_private(path: Path) -> None:
    """SQLite gives the `-wal` and `-shm` files that it makes later the database's own mode."""
    for suffix in ("", "-wal", "-shm"):
        # Another user's file, or one on a disk that has no modes, is left as it is.
        with suppress(OSError):
            Path(f"{path.resolve()}{suffix}").chmod(OWNER_ONLY)


def open_for_play(path: Path) -> sqlite3.Connection:
    """Open a database, creating it or bringing it up to date. An older format is copied aside first."""
    path.parent.mkdir(parents=True, exist_ok=True)
    connection = sqlite3.connect(path, timeout=BUSY_TIMEOUT)
    try:
        found = version(connection, path)
        _make_private(path)
        connection.executescript(_PRAGMAS)
        if found < len(MIGRATIONS):
            if found:
                _copy_aside(connection, Path(f"{path}.format-{found}"))
            _migrate(connection, path, found)
    except BaseException:
        connection.close()
        raise
    return connection
