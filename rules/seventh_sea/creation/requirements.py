"""How a sheet is held to the rules while it is in no campaign, where there is no table to do it."""

from collections.abc import Callable

from rules.core.errors import Breach
from rules.language.translate import tr
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.content.effects import Feature

Require = Callable[[object, str, Breach], None]
"""Like `Table.require`: it is given whether a rule is kept, what to say if not, and which rule that is."""

QUALITIES = "Advantages and Disadvantages"
"""The id of their /rule topic."""


def not_barred(offered: bool, hero: Hero, entry: Feature, require: Require) -> None:
    require(
        offered,
        tr("{name} is barred at this table. Choose something else.", name=entry.label),
        Breach("barred-entry", "Making a hero", hero.id, entry.id),
    )


def anything_goes(allowed: object, message: str, breach: Breach) -> None:
    """Lets every breach pass: for a sheet that is copied, or a purchase that has been checked before."""
