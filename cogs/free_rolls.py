"""/r: dice with no campaign."""

from dataclasses import replace

from discord import app_commands

from bot.ui import replies
from bot.ui.actions import Interaction
from bot.ui.cards import Card
from cogs.desk import Cog, desks
from rules import limits, notation


class FreeRolls(Cog):
    @app_commands.command()
    @app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
    @app_commands.allowed_installs(guilds=True, users=True)
    @app_commands.describe(
        dice="Such as d8 d6 vs 4, or sum 2d6+3; separate several rolls with ;",
        label="What the roll is for",
        secret="Show it only to you",
    )
    async def r(self, interaction: Interaction, dice: str, label: str = "", secret: bool = False) -> None:
        """Roll any dice, anywhere."""
        label = limits.text(label, "label")
        formulas = notation.read(dice, [desk.read_notation for desk in desks(self.bot)])
        events = [formula.throw(self.bot.play.dice) for formula in formulas]
        title = "; ".join(event.lines()[0] for event in events)
        lines = [line for event in events for line in (*event.lines()[len(events) == 1 :], "")]
        card = Card(title, [label, *lines] if label else lines)
        if len(events) == 1:
            card = replace(card, tone=events[0].tone)
        await (replies.whisper(interaction, card) if secret else replies.announce(interaction, card))
