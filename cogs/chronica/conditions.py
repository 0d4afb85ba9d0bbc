"""/maneuver, /condition and /curse."""

from discord import app_commands

from bot.ui.actions import Interaction
from bot.ui.moves import perform, play
from cogs.chronica import options as offer
from cogs.chronica.builder import open_builder, roll_now
from cogs.chronica.saved_commands import typed_command
from cogs.common import options as shared
from cogs.common.cog import command
from rules.chronica.conflict.maneuvers import Curse, Maneuver, Negation
from rules.chronica.rolling import conditions
from rules.chronica.rolling.pool_builder import RollRequest

IN_CONFLICT = {
    "extra": "In a conflict: take it as an extra action, for 1 Ardor",
    "rush": "Ignore the Vigor limit and penalties, and lose 1 Vigor on a failure",
}


class Conditions(offer.ChronicaCog):
    condition = app_commands.Group(name="condition", description="Temporary aspects.")

    @command(repeatable=True)
    @app_commands.rename(as_="as")
    @app_commands.describe(
        condition="The condition to create, such as Off balance",
        skill="The skill to roll; leave it out to build the roll",
        target="Characters, or the scene (default: yourself)",
        vs="A number, a die, a character who opposes, or automatic (default: an opponent resists, else 4)",
        oppose="The skill with which it is resisted",
        hinders="Skills whose rolls endure the condition without being asked",
        **offer.ROLL_OPTIONS,
        **IN_CONFLICT,
    )
    async def maneuver(
        self,
        interaction: Interaction,
        condition: str,
        skill: offer.RolledSkill = "",
        target: offer.Bearers = "",
        vs: offer.ManeuverVersus = "",
        oppose: offer.AnySkill = "",
        tool: offer.Wielded = "",
        invoke: offer.Sources = "",
        endure: offer.Sources = "",
        hinders: offer.AnySkills = "",
        as_: shared.ControlledCrowd = "",
        extra: bool = False,
        rush: bool = False,
        label: str = "",
    ) -> None:
        """Put a condition on yourself, on others or on the scene."""
        maneuver = Maneuver(condition, target, as_, vs, oppose, hinders, extra)
        request = RollRequest(label=label, skill=skill, tool=tool, invoke=invoke, endure=endure, rush=rush)
        if maneuver.is_automatic:
            await perform(interaction, maneuver.without_a_roll, saved=typed_command(maneuver, request))
        elif skill:
            await roll_now(interaction, maneuver, request, typed_command(maneuver, request))
        else:
            await open_builder(interaction, maneuver, request)

    @command(condition)
    @app_commands.describe(
        condition="The condition, such as Prone",
        target="Characters, or the scene (default: yourself)",
        die="Its rank (default: d6)",
        hinders="Skills whose rolls endure it without being asked",
        free="Who holds its free invocation",
    )
    async def add(
        self,
        interaction: Interaction,
        condition: str,
        target: offer.Bearers = "",
        die: offer.Rank = "",
        hinders: offer.AnySkills = "",
        free: shared.Anyone = "",
    ) -> None:
        """Add a condition with no roll."""
        await play(interaction, conditions.add, condition, target, die, hinders, free)

    @command(condition)
    @app_commands.rename(as_="as")
    @app_commands.describe(
        condition="The condition to end",
        skill="The skill to roll; leave it out to build the roll",
        vs="A character who opposes, or a number (default: the condition's own die)",
        oppose="The skill with which it is resisted",
        **offer.ROLL_OPTIONS,
        **IN_CONFLICT,
    )
    async def negate(
        self,
        interaction: Interaction,
        condition: offer.Condition,
        skill: offer.RolledSkill = "",
        vs: offer.Versus = "",
        oppose: offer.AnySkill = "",
        tool: offer.Wielded = "",
        invoke: offer.Sources = "",
        endure: offer.Sources = "",
        as_: shared.Controlled = "",
        extra: bool = False,
        rush: bool = False,
        label: str = "",
    ) -> None:
        """Roll to end a condition."""
        request = RollRequest(label=label, skill=skill, tool=tool, invoke=invoke, endure=endure, rush=rush)
        negation = Negation(condition, who=as_, vs=vs, oppose=oppose, extra=extra)
        await (roll_now if skill else open_builder)(interaction, negation, request)

    @command(condition, name="pass")
    @app_commands.describe(condition="A condition whose free invocation you hold", to="The ally who gets it")
    async def pass_(self, interaction: Interaction, condition: offer.Passable, to: shared.Anyone) -> None:
        """Hand a free invocation to an ally."""
        await play(interaction, conditions.pass_on, condition, to)

    @command(condition)
    @app_commands.describe(
        condition="The conditions whose cause has ended, separated by ;", character="Whose, if several have it"
    )
    async def remove(
        self, interaction: Interaction, condition: offer.Conditions, character: shared.Anyone = ""
    ) -> None:
        """End a condition with no roll."""
        await play(interaction, conditions.remove, condition, character)

    @command()
    @app_commands.rename(as_="as")
    @app_commands.describe(
        label=shared.LABEL,
        target="The victim, who must hear it before a crowd",
        curse="The aspect that the victim would gain",
        terms="What would fulfil it",
        sacrifice="A cockerel or a black cat is sacrificed: a d6 tool",
        invoke="Aspects of witchcraft or dark lore, 1 Ardor each",
        brand="The aspect that marks the curser as a witch: one they have, or the wording of a new one",
        as_="Act for another character",
        extra=IN_CONFLICT["extra"],
        build=offer.BUILD,
    )
    async def curse(
        self,
        interaction: Interaction,
        target: shared.Anyone,
        curse: str,
        terms: str = "",
        sacrifice: bool = False,
        invoke: offer.Sources = "",
        brand: str = "",
        as_: shared.Controlled = "",
        extra: bool = False,
        build: bool = False,
        label: str = "",
    ) -> None:
        """Curse someone before a crowd: Command against Will. It brands the curser a witch."""
        cursing = Curse(curse, target, as_, extra=extra, terms=terms, sacrifice=sacrifice, brand=brand)
        await (open_builder if build else roll_now)(
            interaction, cursing, RollRequest(label=label, skill="Command", invoke=invoke)
        )
