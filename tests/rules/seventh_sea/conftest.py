import pytest

from rules.seventh_sea.game import SEVENTH_SEA
from tests.moves import PureTable


@pytest.fixture
def sea(dice):
    """A campaign with a scene and no heroes. A test fails if it leaves scripted faces unthrown."""
    yield PureTable(SEVENTH_SEA, dice)
    assert not dice.faces, f"never thrown: {list(dice.faces)}"
