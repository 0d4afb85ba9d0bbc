"""Damage to the database is named, and stays within its campaign."""

import logging
import sqlite3
from contextlib import closing

import pytest

from bot.store.files import Damaged
from tests.pseudo import mark


@pytest.fixture
async def elsewhere(table):
    """Wat's player in a second campaign, which nothing damages."""
    channel = table.new_channel("elsewhere")
    await table.gm.at(channel).does("campaign start", game="chronica", name="The sound one")
    wat = table.wat.at(channel)
    await wat.does("character create", name="Odo", mentors="thief; hunter; sailor", aspects="A; B; C")
    return wat


@pytest.fixture
def errors(table, caplog):
    """Takes the errors logged so far, which would otherwise fail the test."""

    def allow_only_damage():
        assert all(isinstance(error.original, Damaged) for error in table.env.errors)

    def take():
        said = " ".join(record.getMessage() for record in caplog.records if record.levelno >= logging.ERROR)
        caplog.clear()
        return said

    table.env.raise_errors = allow_only_damage
    return take


async def spoil(table, sql):
    key = (await table.stored()).campaign.id
    await table.bot.database.write((sql, [(key,)]))
    await table.restart()
    return key


async def test_an_unreadable_sheet_leaves_privacy_working_elsewhere(table, elsewhere, errors, dice):
    dice.will(5, 3)
    key = await spoil(table, "UPDATE records SET body = '{}' WHERE kind = 'Character' AND campaign = ?")
    assert "a Character record cannot be read" in await table.wat.does("sheet")
    assert f"campaign {key}" in errors()
    assert "Odo" in await elsewhere.does("roll", skill="Climb")

    shown = await elsewhere.does("privacy")
    assert "The sound one" in shown and "a Character record in it is damaged" in shown
    erased = await elsewhere.presses(await elsewhere.presses(shown, "Erase…"), "Leave my characters")
    assert "is left out" in erased and "I keep nothing" not in erased
    assert await table.bot.database.read("SELECT campaign FROM seats WHERE user = ?", table.wat.id) == [(key,)]
    assert f"campaign {key}" in errors()

    await table.bot.play.delete(key)
    assert await table.stored() is None and key not in table.bot.play.channels.values()


async def test_a_garbled_move_is_named_and_play_goes_on(table, elsewhere, errors, dice):
    dice.will(5, 3)
    key = await spoil(table, "UPDATE journal SET events = '[[\"Sa' WHERE number = 2 AND campaign = ?")
    assert "move 2 cannot be read" in await table.wat.does("log")
    assert f"campaign {key}, move 2" in errors()
    assert "Wat" in await table.wat.does("roll", skill="Climb")
    assert "Odo" in await elsewhere.does("log")
    assert "All that I keep" in await table.wat.presses(await table.wat.does("privacy"), "Download")


async def test_a_damaged_page_is_not_reported_as_a_failure_to_save(table, errors):
    await table.bot.database.close()
    with closing(sqlite3.connect(table.database)) as connection:
        [(page, size)] = connection.execute(
            "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = 'journal'"
        )
    data = table.database.read_bytes()
    table.database.write_bytes(data[: (page - 1) * size] + bytes(size) + data[page * size :])
    await table.restart()
    told = await table.wat.does("log")
    assert "a page of the database cannot be read" in told and "cannot save" not in told
    assert "chronicler restore" in errors()
    assert "Wat" in await table.wat.does("sheet")


async def test_a_campaign_whose_language_cannot_be_read_says_so_in_the_users(table, errors, made_up):
    await spoil(table, "UPDATE records SET body = '{}' WHERE kind = 'Settings' AND campaign = ?")
    with table.locales(made_up):
        assert f"{mark('a')} Settings {mark('record cannot be read')}" in await table.wat.does("sheet")
    assert "a Settings record cannot be read" in errors()
