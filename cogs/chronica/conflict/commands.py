"""/conflict and /chase."""

from typing import Literal

from discord import app_commands

from bot.ui.actions import Interaction
from bot.ui.moves import play
from cogs.chronica import options as offer
from cogs.chronica.builder import open_builder, roll_now
from cogs.chronica.conditions import IN_CONFLICT
from cogs.common import options as shared
from cogs.common.cog import command
from rules.chronica.conflict import actions, chase, staging
from rules.chronica.conflict.initiative import Initiative
from rules.chronica.conflict.staging import ConflictRequest
from rules.chronica.content.skills import Arena
from rules.chronica.rolling.pool_builder import RollRequest

_AS = "Who (default: your character)"


class Conflicts(offer.ChronicaCog):
    conflict = app_commands.Group(name="conflict", description="Combat, parley, subterfuge and chase.")

    @command(conflict)
    @app_commands.describe(
        arena="The kind of conflict",
        stakes="What each side wants, and what it will do with the beaten",
        who="The first side (default: every player here)",
        against="The other side (default: your characters here)",
        players="In subterfuge or a chase, the first side's part (default: thieves)",
        stages="In subterfuge, how many posts of guards there are to pass",
        injuries="Whether hits can injure (default: yes, except in subterfuge)",
        drawn="In combat, whether weapons start in hand (default: yes)",
    )
    async def start(
        self,
        interaction: Interaction,
        arena: Arena,
        stakes: str = "",
        who: shared.Crowd = "",
        against: shared.Crowd = "",
        players: Literal["thieves", "guards"] = "thieves",
        stages: int = 1,
        injuries: bool | None = None,
        drawn: bool = True,
    ) -> None:
        """Set the players against your characters in this scene (GM)."""
        await play(
            interaction,
            staging.start,
            ConflictRequest(
                arena,
                stakes=stakes,
                who=who,
                against=against,
                players=players,
                stages=stages,
                injuries=injuries,
                drawn=drawn,
            ),
        )

    @command(conflict)
    @app_commands.describe(character=_AS, side="1 for the first side or the thieves, 2 for the other, up to 4")
    async def join(
        self, interaction: Interaction, character: shared.ControlledCrowd = "", side: int | None = None
    ) -> None:
        """Join the conflict late, or change sides."""
        await play(interaction, staging.join, character, side)

    @command(conflict)
    @app_commands.describe(character="Those in the conflict are dropped, and the others brought in")
    async def cast(self, interaction: Interaction, character: shared.Crowd) -> None:
        """Drop characters from the conflict, or bring them in (GM)."""
        await play(interaction, staging.recast, None, character)

    @command(conflict)
    @app_commands.describe(stakes="What each side wants", injuries="Whether hits can injure")
    async def stakes(self, interaction: Interaction, stakes: str = "", injuries: bool | None = None) -> None:
        """Change the stakes, or switch injuries on or off (GM)."""
        await play(interaction, staging.set_terms, stakes, injuries)

    @command(conflict)
    @app_commands.rename(as_="as")
    @app_commands.describe(
        label=shared.LABEL,
        as_="Who contends (default: your character)",
        invoke=offer.ROLL_OPTIONS["invoke"],
        build=offer.BUILD,
    )
    async def initiative(
        self,
        interaction: Interaction,
        as_: shared.ControlledCrowd = "",
        invoke: offer.Sources = "",
        build: bool = False,
        label: str = "",
    ) -> None:
        """Roll Reflex when the order of turns is disputed."""
        await (open_builder if build else roll_now)(
            interaction, Initiative(as_), RollRequest(label=label, invoke=invoke)
        )

    @command(conflict, name="pass")
    @app_commands.rename(as_="as")
    @app_commands.describe(as_="Who passes; the GM can skip anyone")
    async def pass_(self, interaction: Interaction, as_: shared.ControlledCrowd = "") -> None:
        """Let your turn go by."""
        await play(interaction, actions.pass_turn, as_)

    @command(conflict)
    @app_commands.rename(as_="as")
    @app_commands.describe(as_=_AS)
    async def concede(self, interaction: Interaction, as_: shared.ControlledCrowd = "") -> None:
        """Give up, and count as out."""
        await play(interaction, actions.concede, as_)

    @command(conflict)
    @app_commands.rename(as_="as")
    @app_commands.describe(
        skill="Dash (default), Swim, Climb or Ride", build=offer.BUILD, **IN_CONFLICT, **offer.ROLL_OPTIONS
    )
    async def move(
        self,
        interaction: Interaction,
        skill: offer.AnySkill = "",
        tool: offer.Wielded = "",
        invoke: offer.Sources = "",
        endure: offer.Sources = "",
        as_: shared.ControlledCrowd = "",
        extra: bool = False,
        rush: bool = False,
        build: bool = False,
        label: str = "",
    ) -> None:
        """Spend an action on a long move in combat. Closing in, backing off and standing up are free."""
        request = RollRequest(label=label, skill=skill, tool=tool, invoke=invoke, endure=endure, rush=rush)
        await (open_builder if build else roll_now)(interaction, actions.LongMove(as_, extra), request)

    @command(conflict)
    @app_commands.describe(character="Who is hemmed in", cornered="False once they have room again")
    async def corner(self, interaction: Interaction, character: shared.Crowd, cornered: bool = True) -> None:
        """Rule that someone has no room to dodge (GM)."""
        await play(interaction, actions.corner, character, cornered)

    @command(conflict)
    @app_commands.rename(as_="as")
    @app_commands.describe(
        crew="A full crew rolls a d10, and half a crew a d6", as_="The captain (default: your character)"
    )
    async def row(self, interaction: Interaction, crew: Literal["full", "half"], as_: shared.Controlled = "") -> None:
        """Have a longship's rowers pull for speed in a chase."""
        await play(interaction, chase.row, crew, as_)

    @command(conflict)
    @app_commands.describe(guards="The next guards (default: their share of those not yet met)")
    async def stage(self, interaction: Interaction, guards: shared.GmsCrowd = "") -> None:
        """Open the next stage of a subterfuge. Nobody regains Vigor (GM)."""
        await play(interaction, staging.next_stage, guards)

    @command(conflict)
    @app_commands.describe(
        winner="Anyone on the side that takes the stakes", compromise="The terms that were agreed, if nobody wins"
    )
    async def end(self, interaction: Interaction, winner: shared.Anyone = "", compromise: str = "") -> None:
        """End the conflict now, with a winner, a compromise or neither (GM)."""
        await play(interaction, staging.end, winner, compromise)

    @command(name="chase")
    @app_commands.describe(
        terrain="The ways ahead, such as Cliff Climb d10; Stream Swim d8",
        endure="What your runners endure: a tool, a condition, or a die such as d6",
    )
    async def chase_(self, interaction: Interaction, terrain: str, endure: str = "") -> None:
        """Offer the terrain for a round of the chase (GM)."""
        await play(interaction, chase.offer, terrain, endure)
