import gc
import logging

import pytest
from hypothesis import settings

from tests import pseudo
from tests.harness import ScriptedDice, simulated_table

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# By default the garbage collector takes a tenth of the run, mostly in walking the games and the tests themselves.
gc.set_threshold(50_000)


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture
def dice():
    return ScriptedDice()


@pytest.fixture
def made_up():
    """The code of the made-up language, which the bot has during the test."""
    with pseudo.installed():
        yield pseudo.CODE


@pytest.fixture
async def server(tmp_path, dice, caplog):
    """A server with no campaign yet. A test fails if the bot logs an error or leaves scripted faces unthrown."""
    async with simulated_table(tmp_path / "chronicler.db", dice) as table:
        yield table
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors, "\n".join(map(logging.Formatter().format, errors))
    assert not dice.faces, f"never thrown: {list(dice.faces)}"


@pytest.fixture
async def table(server):
    """A Chronica campaign with two protagonists.

    Wat: Climb, Sneak, Steal, Aim, Hide, Hunt, Boat, Navigate and Swim at d6; a bow, a rope and soft shoes.
    Hawise: Fitness d10, Strike and Parry d8; a sword, a kite shield, mail and a helm.
    """
    await server.gm.does("campaign start", game="chronica", name="The Salt Road")
    await server.wat.does(
        "character create", name="Wat", mentors="thief; hunter; sailor", aspects="Roof-runner; In debt; Soft on strays"
    )
    await server.hawise.does(
        "character create", name="Hawise", mentors="knight; guard; soldier", aspects="Loyal; Blunt; Mason's daughter"
    )
    return server
