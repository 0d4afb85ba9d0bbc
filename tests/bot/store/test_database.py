import asyncio
import random
import sqlite3
import threading
from contextlib import closing

import pytest

from bot.store import database as module
from bot.store import files
from bot.store.database import Database
from bot.store.files import StorageError


@pytest.fixture
async def database(tmp_path):
    database = Database(tmp_path / "new folder" / "chronicler.db")
    await database.open()
    yield database
    await database.close()


def fact(name, value="kept"):
    return "INSERT INTO facts VALUES (?, ?)", [(name, value)]


async def names(database):
    return {name for (name,) in await database.read("SELECT name FROM facts")}


async def test_every_commit_is_synced_and_checks_foreign_keys(database):
    asked = "SELECT * FROM pragma_journal_mode, pragma_synchronous, pragma_foreign_keys"
    assert await database._writer.execute_fetchall(asked) == [("wal", 2, 1)]


async def test_waiting_writes_share_a_commit_and_one_at_fault_fails_alone(database):
    statements, syncing, synced = [], threading.Event(), threading.Event()

    def hold_the_first_commit(statement):
        statements.append(statement)
        if statement == "COMMIT":
            syncing.set()
            synced.wait()

    await database._writer.set_trace_callback(hold_the_first_commit)
    waiting = [asyncio.create_task(database.write(fact("0")))]
    await asyncio.to_thread(syncing.wait)
    for number in range(1, 50):
        waiting.append(asyncio.create_task(database.write(fact(str(number)))))
        await asyncio.sleep(0)
    synced.set()
    await asyncio.gather(*waiting)
    steps = [statement.split()[0] for statement in statements]
    assert steps == ["BEGIN", "INSERT", "COMMIT", "BEGIN", *["INSERT"] * 49, "COMMIT"]

    writes = [[fact("a")], [fact("b")], [fact("half"), fact("0")], [fact("huge", 2**70)], [fact("c")]]
    outcomes = await asyncio.gather(*(database.write(*write) for write in writes), return_exceptions=True)
    assert [type(outcome) for outcome in outcomes[2:4]] == [sqlite3.IntegrityError, OverflowError]
    assert await names(database) == {*map(str, range(50)), "a", "b", "c"}


@pytest.mark.parametrize("first", ["INSERT", "\n  INSERT", "WITH unused AS (SELECT 1) INSERT"])
async def test_a_write_is_all_or_nothing_however_it_begins(database, first):
    with pytest.raises(sqlite3.IntegrityError):
        await database.write((f"{first} INTO facts VALUES (?, '')", [("twice",)]), fact("twice"))
    assert await names(database) == set()


async def test_a_cancelled_writer_leaves_no_transaction_open(database):
    tasks = [asyncio.create_task(database.write(fact(name), fact(f"{name} too"))) for name in "abc"]
    await asyncio.sleep(0)
    tasks[0].cancel()
    tasks[1].cancel()
    await tasks[2]
    assert tasks[0].cancelled() and tasks[1].cancelled()
    assert await names(database) == {"a", "a too", "b", "b too", "c", "c too"}
    assert not database._writer.in_transaction


async def test_a_writer_cancelled_twice_still_learns_that_its_write_failed(database):
    await database.write(fact("taken"))
    task = asyncio.create_task(database.write(fact("half"), fact("taken")))
    for _ in range(2):
        await asyncio.sleep(0)
        task.cancel()
    with pytest.raises(sqlite3.IntegrityError):
        await task
    assert await names(database) == {"taken"}


async def test_bookkeeping_is_written_on_demand_in_time_and_at_the_close(database, monkeypatch):
    monkeypatch.setattr(module, "LONGEST_UNWRITTEN", 0)
    for name in ("in time", "and again"):
        database.write_soon(fact(name))
        await asyncio.to_thread(database._reminder.join)
        await database.write()
        assert name in await names(database)

    monkeypatch.setattr(module, "LONGEST_UNWRITTEN", 600)
    database.write_soon(fact("asked for"))
    assert "asked for" not in await names(database)
    await database.flush()
    assert "asked for" in await names(database)

    database.write_soon(fact("at the close"))
    await database.close()
    with pytest.raises(StorageError, match="closed"):
        await database.write(fact("too late"))
    await database.open()
    assert "at the close" in await names(database)


async def test_a_full_disk_says_so_and_writing_resumes_once_there_is_room(database):
    await database._writer.execute_fetchall("PRAGMA max_page_count = 1")
    with pytest.raises(StorageError, match="free some space"):
        await database.write(fact("small"), fact("big", "x" * 100_000))
    await database._writer.execute_fetchall("PRAGMA max_page_count = 100000")
    await database.write(fact("later", "x" * 100_000))
    assert await names(database) == {"later"}


@pytest.mark.parametrize(
    ("script", "said"),
    [
        (f"PRAGMA application_id = {files.APPLICATION_ID}; PRAGMA user_version = 99", "newer Chronicler"),
        ("CREATE TABLE recipes (name)", "another program's"),
        (None, "not a database"),
    ],
)
async def test_a_file_that_it_cannot_read_is_refused_untouched(tmp_path, script, said):
    path = tmp_path / "other.db"
    if script:
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(script)
    else:
        path.write_text("A letter, not a database. " * 20)
    before = path.read_bytes()
    with pytest.raises(StorageError, match=said):
        await Database(path).open()
    assert path.read_bytes() == before and list(tmp_path.iterdir()) == [path]


def test_an_older_format_is_copied_aside_and_upgraded_all_or_not_at_all(tmp_path, monkeypatch):
    path, script, old = tmp_path / "chronicler.db", tmp_path / "next.sql", len(files.MIGRATIONS)
    files.open_for_play(path).close()
    monkeypatch.setattr(files, "MIGRATIONS", [*files.MIGRATIONS, script])

    script.write_text("CREATE TABLE newer (id); SELECT nonsense")
    with pytest.raises(sqlite3.OperationalError):
        files.open_for_play(path)
    script.write_text("CREATE TABLE newer (id)")
    with closing(files.open_for_play(path)) as connection:
        assert files.version(connection, path) == old + 1
    with files.reading(tmp_path / f"chronicler.db.format-{old}") as copy:
        assert files.version(copy, path) == old


@pytest.mark.parametrize("when", ["at once", "later", "at the next start"])
async def test_scrubbing_leaves_no_copy_of_a_row_that_had_moved_between_pages(tmp_path, monkeypatch, when):
    if large := when == "at the next start":
        monkeypatch.setattr("bot.store.database.REBUILT_AT_ONCE", 0)
    chance, opened = random.Random(1), Database(tmp_path / "scrubbed.db")
    await opened.open()
    rows = [
        (key, ("secret " if key % 3 else "public ") * chance.randint(3, 150))
        for key in chance.choices(range(300), k=3_000)
    ]
    upsert = "INSERT INTO records VALUES (1, ?, '', ?) ON CONFLICT DO UPDATE SET body = excluded.body"
    await opened.write(("INSERT INTO campaigns (id, server, game) VALUES (1, 1, '')", [()]), (upsert, rows))
    await opened.write(("DELETE FROM records WHERE id % 3", [()]))
    assert await opened.scrub(rebuild=when != "later")
    assert (await opened.fact("rebuild due") is None) == (when == "at once")
    await opened.rebuild_if_due()
    assert (await opened.fact("rebuild due") is not None) == large
    if large:
        await opened.close()
        await opened.open()
    stored = b"".join(path.read_bytes() for path in tmp_path.glob("scrubbed.db*"))
    await opened.close()
    assert b"public" in stored and b"secret" not in stored
