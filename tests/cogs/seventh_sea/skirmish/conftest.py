import pytest

from tests.rules.seventh_sea.skirmish.arena import SteadyDice


@pytest.fixture
def dice():
    return SteadyDice()
