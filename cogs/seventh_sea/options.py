"""7th Sea's cogs, and its options that autocomplete."""

from collections.abc import Mapping, Sequence
from functools import partial

from discord import app_commands
from discord.app_commands import Transform

from bot.ui.shared_options import Suggested
from cogs.common.cog import Cog
from cogs.common.options import Given, Offer, Source
from rules.core import names
from rules.core.names import Choice
from rules.core.table import choices
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.content import labels, traits
from rules.seventh_sea.game import SEVENTH_SEA
from rules.seventh_sea.rolling import checks, plans, roll_requests

Choices = Sequence[Choice[object]]

SeaOffer = partial(Offer, game=SEVENTH_SEA.key)
SOUL = app_commands.choices(
    soul=[app_commands.Choice(name=said.english, value=use) for use, said in plans.SOUL_USES.items()]
)

ROLL_OPTIONS = {
    "raises": "Raises to call, 5 more on the TN for each",
    "soul": "Spend a Soul Point on this roll",
    "about": "Circumstances that bring an Advantage to bear, separated by ;",
    "bonus": "Dice or points that the GM grants, such as 1k0, -1k1 or +5",
    "as_": "Act for another character",
}


def sea_group() -> app_commands.Group:
    """A cog's share of /sea. It is declared in the class body as `sea = sea_group()`."""
    return app_commands.Group(name="sea", description="Legend of the 7th Sea.")


class SeaCog(Cog):
    game = SEVENTH_SEA.key


def actor(table: SeaTable, given: Given) -> Hero:
    """The character whose sheet the suggestions come from, who must be one that this person can act for."""
    return table.acting(given.get("as") or given.get("character"))


def _rollable(table: SeaTable, given: Given) -> Choices:
    return roll_requests.rollable(
        table.content, actor(table, given) if given.get("as") or table.active(table.seat) else None
    )


def _circumstances(table: SeaTable, given: Given) -> Choices:
    hero = actor(table, given)
    return labels.circumstance_choices(
        roll_requests.circumstances(
            table, hero, roll_requests.named(table.content, hero, given.get("skill", ""), given.get("trait", ""))
        )
    )


SOUL_USES = [names.worded(said, use, (use,)) for use, said in plans.SOUL_USES.items()]
ROLL_SUGGESTIONS: Mapping[Suggested, Source] = {
    "rolled skill": _rollable,
    "called skill": lambda table, given: roll_requests.rollable(table.content, None),
    "vs": lambda table, given: choices(table.cast()),
    "trait": lambda table, given: traits.ROLLABLE,
    "soul use": lambda table, given: SOUL_USES,
    "about": _circumstances,
    "task": lambda table, given: checks.tasks(table),
}

Rollable = Transform[str, SeaOffer(_rollable, free=True)]
AnySkill = Transform[str, SeaOffer(lambda table, given: roll_requests.rollable(table.content, None), free=True)]
Trait = Transform[str, SeaOffer(lambda table, given: traits.ROLLABLE)]
Circumstances = Transform[str, SeaOffer(_circumstances, many=True, free=True)]
Task = Transform[str, SeaOffer(lambda table, given: checks.tasks(table))]
