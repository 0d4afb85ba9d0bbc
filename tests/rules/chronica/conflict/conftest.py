import pytest

from tests.rules.chronica.conflict.field import Field


@pytest.fixture
def field(dice):
    """A scene with nobody in it."""
    return Field(dice)


@pytest.fixture
def cast(field):
    """Two protagonists and an antagonist who never reacts. Every skill not named is a d4."""
    arms = ("sword", "kite shield", "mail hauberk", "helm")
    field.player("Hawise", Strike=8, Parry=6, Fitness=8, Reflex=6, tools=arms, aspect=("Loyal d8", "Blunt d10"))
    field.player("Wat", Aim=8, Dash=8, Reflex=8, tools=("bow", "quiver of arrows", "dagger"), aspect=("Quick d8",))
    field.foe("Odo", Strike=8, Fitness=6, Aim=6, tools=("sword", "javelin"), aspect=("Proud d8",))
    return field


@pytest.fixture
def combat(cast):
    cast.start("combat", stakes="the ford")
    return cast
