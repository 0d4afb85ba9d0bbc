"""/tool and /buy."""

from dataclasses import replace

from discord import app_commands

from bot.cards.card import Button, Card
from bot.ui.actions import Interaction, action
from bot.ui.moves import play
from cogs.chronica import options as offer
from cogs.chronica.cards.stories import purse_card
from cogs.common import options as shared
from cogs.common.cog import command
from rules.chronica.adventuring import gear, purse
from rules.chronica.adventuring.purse import Bargain
from rules.chronica.character.sheet import Table
from rules.chronica.content.ladder import step_down
from rules.language.translate import tr

_WHOSE = "Whose (default: yours)"
_EXTRA = "In combat: take it as an extra action, for 1 Ardor"


def bargain_card(table: Table, bargain: Bargain) -> Card:
    buttons = [
        Button(tr("Lower the purse and buy"), decide(bargain.id, True), "primary"),
        Button(tr("Walk away"), decide(bargain.id, False)),
    ]
    question = tr("Buy it anyway, and lower the purse a step?")
    if step_down(bargain.rolled.purse_die) is None:
        question = tr("Buy it anyway, and empty the purse?")
    rolled = purse_card(table, bargain.rolled)
    return replace(rolled, rows=[buttons], tone="asking", question=[question], character=bargain.character)


@action("chronica.bargain")
async def decide(interaction: Interaction, bargain: int, buying: bool) -> None:
    await play(interaction, purse.decide, bargain, buying)


class Gear(offer.ChronicaCog):
    tool = app_commands.Group(name="tool", description="Tools, supplies and purses.")

    @command(tool)
    @app_commands.describe(
        name="A tool from the book's table (or one of your own; separate several with ;)",
        character="Who gains it (default: yours)",
        die="Its rank, if it is not in the table or differs",
        skills="The skills that it was made for",
        kind="What it is, if it is not in the table",
        ammunition="What it shoots, or what this supply holds",
    )
    async def add(
        self,
        interaction: Interaction,
        name: offer.BookTool,
        character: shared.ControlledCrowd = "",
        die: offer.Rank = "",
        skills: offer.AnySkills = "",
        kind: offer.KindOfTool = "",
        ammunition: str = "",
    ) -> None:
        """Gain a tool. A purse or a supply merges with the one you have."""
        await play(interaction, gear.add, name, character, die, skills, kind, ammunition)

    @command(tool)
    @app_commands.describe(tool="The tool", name="Its new name", character=_WHOSE)
    async def rename(
        self, interaction: Interaction, tool: offer.Carried, name: str, character: shared.Controlled = ""
    ) -> None:
        """Rename a tool."""
        await play(interaction, gear.edit, tool, character, name=name)

    @command(tool)
    @app_commands.describe(
        tool="The tool",
        character=_WHOSE,
        die="A new rank (GM)",
        skills="The skills that it was made for (or none)",
        hinders="Skills whose rolls endure it without being asked (or none)",
    )
    async def edit(
        self,
        interaction: Interaction,
        tool: offer.Carried,
        character: shared.Controlled = "",
        die: offer.Rank = "",
        skills: offer.AnySkills = "",
        hinders: offer.AnySkills = "",
    ) -> None:
        """Say what a tool helps or hinders."""
        await play(interaction, gear.edit, tool, character, die=die, skills=skills, hinders=hinders)

    @command(tool)
    @app_commands.describe(
        tool="The tools, separated by ;", to="Who gets it", character="Who gives it (default: yours)"
    )
    async def give(
        self, interaction: Interaction, tool: offer.AllCarried, to: shared.Anyone, character: shared.Controlled = ""
    ) -> None:
        """Give a tool to someone."""
        await play(interaction, gear.give, tool, to, character)

    @command(tool)
    @app_commands.describe(tool="The tools, or a vessel whose voyage is over, separated by ;", character=_WHOSE)
    async def drop(self, interaction: Interaction, tool: offer.AllCarried, character: shared.Controlled = "") -> None:
        """Give up a tool."""
        await play(interaction, gear.drop, tool, character)

    @command(tool)
    @app_commands.describe(tool="What to take in hand or put back on, separated by ;", character=_WHOSE, extra=_EXTRA)
    async def ready(
        self, interaction: Interaction, tool: offer.AllCarried, character: shared.Controlled = "", extra: bool = False
    ) -> None:
        """Draw a weapon or shield. In combat, two hands or two weapons take an action."""
        await play(interaction, gear.ready, tool, character, extra)

    @command(tool)
    @app_commands.describe(tool="The tools, separated by ;", character=_WHOSE)
    async def stow(self, interaction: Interaction, tool: offer.AllCarried, character: shared.Controlled = "") -> None:
        """Sheathe a weapon, or take something off so that it neither helps nor hinders."""
        await play(interaction, gear.stow, tool, character)

    @command(tool)
    @app_commands.describe(character=_WHOSE, extra=_EXTRA)
    async def load(self, interaction: Interaction, character: shared.Controlled = "", extra: bool = False) -> None:
        """Load a crossbow. In combat it takes an action."""
        await play(interaction, gear.load, character, extra)

    @command(tool)
    @app_commands.describe(change="Coins gained, or lost if negative", character=_WHOSE)
    async def coins(self, interaction: Interaction, change: int, character: shared.Controlled = "") -> None:
        """Count coins, at a table that prefers them to the purse."""
        await play(interaction, purse.count_coins, change, character)

    @command()
    @app_commands.describe(
        item="What the GM says is for sale, or a boat to hire",
        die="Its rank, if it is not in the book's table",
        price="Pay this many coins instead of rolling the purse",
        character="Who buys (default: yours)",
    )
    async def buy(
        self,
        interaction: Interaction,
        item: offer.BookTool,
        die: offer.Rank = "",
        price: int | None = None,
        character: shared.Controlled = "",
    ) -> None:
        """Roll your purse to buy a tool or hire a boat."""
        await play(interaction, purse.buy, item, character, die, price)
