"""/sea rest, heal, devotion and sermon."""

from collections.abc import Sequence
from typing import cast

from discord import app_commands

from bot.cards.card import Button, Row
from bot.ui.actions import Interaction, action
from bot.ui.moves import play
from cogs.common import options as shared
from cogs.common.cog import command
from cogs.seventh_sea import options as offer
from rules.campaigns.sessions import DaysPassed
from rules.core.events import Event
from rules.language.translate import tr, tr_plural
from rules.seventh_sea.adventuring import recovery
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.effects import points
from rules.seventh_sea.rolling.plans import SoulUse

_AS = offer.ROLL_OPTIONS["as_"]


def follow_ups(table: SeaTable, events: Sequence[Event]) -> list[Row]:
    """When days pass, their nights are offered to whoever has not rested in them."""
    return [
        [
            Button(
                tr("Rest that night")
                if e.days == 1
                else tr_plural("Rest that {count:,} night", "Rest those {count:,} nights", e.days),
                rest_through(e.days, e.day),
            )
        ]
        for e in events
        if isinstance(e, DaysPassed) and any(recovery.unslept(hero, e.days, e.day) for hero in points.party(table))
    ]


@action("sea.rest-through")
async def rest_through(interaction: Interaction, nights: int, day: int) -> None:
    await play(interaction, recovery.rest_through, nights, day)


class Rest(offer.SeaCog):
    sea = offer.sea_group()

    @command(sea)
    @app_commands.describe(
        character="Who rests (default: yours, or from the GM every hero here)",
        nights="How many nights. More than one moves the story on as many days",
    )
    async def rest(self, interaction: Interaction, character: shared.ControlledCrowd = "", nights: int = 1) -> None:
        """Sleep the night, or rest for longer: Soul returns and Wounds heal."""
        await play(interaction, recovery.rest, character, nights)

    @command(sea)
    @offer.SOUL
    @app_commands.rename(as_="as")
    @app_commands.describe(
        label=shared.LABEL,
        patient="Who (default: yourself)",
        raises="Each heals 1k0 more",
        soul=offer.ROLL_OPTIONS["soul"],
        as_=_AS,
    )
    async def heal(
        self,
        interaction: Interaction,
        patient: shared.Anyone = "",
        raises: int = 0,
        soul: str = "",
        as_: shared.Controlled = "",
        label: str = "",
    ) -> None:
        """Treat Wounds with Medicine, once a day for each patient."""
        await play(interaction, recovery.treat, as_, patient, raises, cast(SoulUse, soul), label)

    @command(sea)
    @app_commands.rename(as_="as")
    @app_commands.describe(as_=_AS, label=shared.LABEL)
    async def devotion(self, interaction: Interaction, as_: shared.Controlled = "", label: str = "") -> None:
        """Pray for half an hour, to regain a Soul Point."""
        await play(interaction, recovery.devotion, as_, label)

    @command(sea)
    @app_commands.rename(as_="as")
    @app_commands.describe(
        flock="Who listens (default: every hero here)",
        size="How many take part in all",
        raises="Each lowers the listeners' TN by 1",
        noise="TN added for distractions",
        as_=_AS,
        label=shared.LABEL,
    )
    async def sermon(
        self,
        interaction: Interaction,
        flock: shared.Crowd = "",
        size: int = 0,
        raises: int = 0,
        noise: int = 0,
        as_: shared.Controlled = "",
        label: str = "",
    ) -> None:
        """Preach for an hour, so that listeners may regain Soul."""
        await play(interaction, recovery.sermon, as_, flock, size=size, raises=raises, noise=noise, label=label)
