"""/character, /sheet and /orders."""

import discord
from discord import app_commands

from bot.ui import replies
from bot.ui.actions import Interaction, action, chosen
from bot.ui.cards import Card, menus, options, paged
from bot.ui.moves import play
from cogs import options as offer
from cogs.campaigns import fetch, send_json
from cogs.desk import Cog, desk_for, hand_over
from rules import exports, roster
from rules.refusal import Refusal
from rules.table import choices, ref


@action("sheet")
async def show_sheet(interaction: Interaction, character_id: int, page: int) -> None:
    table = await replies.look(interaction)
    card = desk_for(interaction, table).sheet(table, table.find(ref(character_id), retired=True))
    await replies.show(interaction, paged(card, page, lambda to: show_sheet(character_id, to)))


@action("sheet.own")
async def own_sheet(interaction: Interaction) -> None:
    table = await replies.look(interaction)
    if table.is_gm and table.cast():
        rows = menus("Choose a character", pick_sheet(), options(choices(table.cast())))
        await replies.show(interaction, Card("Whose sheet?", rows=rows))
    else:
        await show_sheet.run(interaction, table.subject(None).id, 0)


@action("sheet.pick")
async def pick_sheet(interaction: Interaction) -> None:
    await show_sheet.run(interaction, (await replies.look(interaction)).find(chosen(interaction)[0]).id, 0)


class Characters(Cog):
    character = app_commands.Group(name="character", description="Make and manage players' characters.")

    @character.command()
    @app_commands.describe(
        name="The character's name",
        mentors="Chronica: three mentors, such as thief; hunter; sailor",
        aspects="Chronica: three aspects, separated by ;",
        backgrounds="Chronica: up to three backgrounds, separated by ;",
    )
    async def create(
        self, interaction: Interaction, name: str, mentors: offer.Mentors = "", aspects: str = "", backgrounds: str = ""
    ) -> None:
        """Make a character. With only a name, a guided builder opens."""
        await hand_over(
            interaction, "character create", name=name, mentors=mentors, aspects=aspects, backgrounds=backgrounds
        )

    @character.command()
    @app_commands.describe(
        character="Whose sheet (default: yours)",
        name="A new name",
        skill="A skill to set",
        die="The skill's new rank",
        backgrounds="Chronica: all the backgrounds, separated by ; (or none)",
    )
    async def edit(
        self,
        interaction: Interaction,
        character: offer.Controlled = "",
        name: str = "",
        skill: offer.Skill = "",
        die: offer.Rank = "",
        backgrounds: str = "",
    ) -> None:
        """Rename a character, or correct its sheet."""
        await hand_over(
            interaction, "character edit", character=character, name=name, skill=skill, die=die, backgrounds=backgrounds
        )

    @character.command()
    @app_commands.describe(character="One of your characters, retired ones included")
    async def switch(self, interaction: Interaction, character: offer.Own) -> None:
        """Play another of your characters in this scene."""
        await play(interaction, roster.switch, character)

    @character.command()
    @app_commands.describe(character="The character to hand over", user="Its new player")
    async def assign(self, interaction: Interaction, character: offer.Anyone, user: discord.Member) -> None:
        """Hand a character to a player (GM)."""
        if user.bot:
            raise Refusal("A bot cannot play a character. Name a person.")
        await play(interaction, roster.assign, character, user.id)

    @character.command()
    @app_commands.describe(character="Who retires (default: yours)")
    async def retire(self, interaction: Interaction, character: offer.Controlled = "") -> None:
        """Take a character out of play, keeping its sheet."""
        await play(interaction, roster.retire, character)

    @character.command()
    @app_commands.describe(character="Whose sheet (default: yours)")
    async def export(self, interaction: Interaction, character: offer.Controlled = "") -> None:
        """Download a character as a JSON file."""
        table = await replies.look(interaction)
        sheet = table.find(character, retired=True) if character else table.subject(None)
        said = f"{sheet.name}, ready for /character import in another campaign."
        await send_json(interaction, said, "character.json", exports.character(table, sheet))

    @character.command(name="import")
    @app_commands.describe(file="A file made by /character export")
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        """Bring in a character from a JSON file."""
        replies.require_campaign(interaction)
        await play(interaction, exports.import_character, await fetch(interaction, file))

    @app_commands.command()
    @app_commands.describe(character="Whose sheet (default: yours)")
    async def sheet(self, interaction: Interaction, character: offer.Anyone = "") -> None:
        """Show a character's sheet, privately."""
        table = await replies.look(interaction)
        found = table.find(character, retired=True) if character else table.subject(None)
        await show_sheet.run(interaction, found.id, 0)

    @app_commands.command()
    @app_commands.describe(
        character="Whose orders (default: yours)",
        away="While away, the orders answer every attack",
        reaction="How to react to an attack",
        injury="When to take an injury in place of lost Vigor",
        ask="For the GM's characters: ask the GM instead of following orders",
    )
    async def orders(
        self,
        interaction: Interaction,
        character: offer.ControlledCrowd = "",
        away: bool | None = None,
        reaction: offer.Reaction = "",
        injury: offer.InjuryOrder = "",
        ask: bool | None = None,
    ) -> None:
        """Show or set the standing orders that answer for a character whose player is away."""
        await hand_over(
            interaction, "orders", character=character, away=away, reaction=reaction, injury=injury, ask=ask
        )
