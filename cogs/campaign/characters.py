"""/character, /sheet and /orders."""

import asyncio
from dataclasses import asdict, replace

import discord
from discord import app_commands

from bot.cards.card import Button, Card, menus, options, paged
from bot.cards.notes import notes_button
from bot.ui import replies
from bot.ui.actions import Interaction, action, chosen, filled
from bot.ui.forms import Field, show_form
from bot.ui.moves import play
from bot.ui.shared_options import CharacterEdit, NewCharacter, OrdersEdit
from bot.ui.stories import with_buttons
from cogs.campaign.lending import show_loans
from cogs.common import files, questions
from cogs.common import options as offer
from cogs.common.cog import Cog, command, game_ui
from cogs.common.typed_sheets import offer_correction
from rules.by_post import lending
from rules.campaigns import roster
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.move import AnyMove
from rules.core.table import choices, ref
from rules.language.translate import tr
from rules.saving import exports


@action("sheet")
async def show_sheet(interaction: Interaction, character_id: int, page: int) -> None:
    table = await replies.current_table(interaction)
    character = table.find(ref(character_id), retired=True)
    card = interaction.client.ui(table).sheet(table, character)
    if table.owns(character) and not character.retired:
        card = replace(card, rows=[*card.rows, [Button(tr("Describe"), ask_description(character_id))]])
    card = with_buttons(card, notes_button(table, character))
    await replies.show(interaction, paged(card, page, lambda to: show_sheet(character_id, to)))


@action("sheet.ask-description")
async def ask_description(interaction: Interaction, character_id: int) -> None:
    character = (await replies.current_table(interaction)).acting(ref(character_id))
    hint = tr("What anyone would see of them")
    field = Field("description", tr("Description"), hint, character.description, required=False, limit=limits.FREE_TEXT)
    await show_form(interaction, character.name, describe(character_id), field)


@action("sheet.describe")
async def describe(interaction: Interaction, character_id: int) -> None:
    await play(interaction, roster.describe, ref(character_id), filled(interaction).get("description", ""))


@action("sheet.own")
async def own_sheet(interaction: Interaction) -> None:
    table = await replies.current_table(interaction)
    if table.is_gm and table.cast():
        rows = menus(tr("Choose a character"), pick_sheet(), options(choices(table.cast())))
        await replies.show(interaction, Card(tr("Whose sheet?"), rows=rows))
    else:
        await show_sheet.run(interaction, table.subject(None).id, 0)


@action("sheet.pick")
async def pick_sheet(interaction: Interaction) -> None:
    await show_sheet.run(interaction, (await replies.current_table(interaction)).find(chosen(interaction)[0]).id, 0)


class Characters(Cog):
    character = app_commands.Group(name="character", description="Make and manage players' characters.")

    @command(character)
    @app_commands.describe(
        name="The character's name",
        mentors="Chronica: three mentors, such as thief; hunter; sailor",
        aspects="Chronica: three aspects, separated by ;",
        backgrounds="Chronica: up to three backgrounds, separated by ;",
        choices="7th Sea: the builder's answers in order, such as Eisen; Strength; Noble; Knight",
        buy="7th Sea: after all the choices, what the 50 XP buy, such as Agility 3; Luck",
        sheet="A whole sheet from paper, such as Ride d10; Aspect: Bold d8, or in 7th Sea Eisen; Agility 3",
    )
    async def create(
        self,
        interaction: Interaction,
        name: str,
        mentors: offer.Mentors = "",
        aspects: str = "",
        backgrounds: str = "",
        choices: str = "",
        buy: str = "",
        sheet: offer.Sheet = "",
    ) -> None:
        """Make a character. With only a name, a guided builder opens."""
        given = NewCharacter(name, mentors, aspects, backgrounds, choices, buy, sheet)
        ui = await game_ui(interaction, given)

        async def make(asked: Interaction) -> None:
            offer_correction(asked, "character create", asdict(given))
            await ui.create_character(asked, given)

        namesake = roster.own_namesake(await replies.current_table(interaction), name)
        if namesake is None:
            await make(interaction)
            return
        answers: dict[str, questions.Step] = {
            tr("Play {character}", character=namesake.name): lambda press: play(press, roster.switch, ref(namesake.id)),
            tr("Make another"): make,
        }
        question = tr("You already have a character called {name}. A second one would be numbered.", name=namesake.name)
        await questions.ask(interaction, question, answers)

    @command(character)
    @app_commands.describe(
        character="Whose sheet (default: yours)",
        name="A new name",
        skill="Chronica: a skill to set",
        die="Chronica: the skill's new rank",
        backgrounds="Chronica: all the backgrounds, separated by ; (or none)",
        sheet="Entries to set, such as Ride d10; Tool: sword d8, or in 7th Sea Agility 3; Luck 0",
        description="What anyone would see of them, for the top of the sheet (or none)",
    )
    async def edit(
        self,
        interaction: Interaction,
        character: offer.Controlled = "",
        name: str = "",
        skill: offer.Skill = "",
        die: offer.Rank = "",
        backgrounds: str = "",
        sheet: offer.Sheet = "",
        description: str = "",
    ) -> None:
        """Rename or describe a character, or correct its sheet."""
        given = CharacterEdit(character, name, skill, die, backgrounds, sheet)
        ui = await game_ui(interaction, given)
        offer_correction(interaction, "character edit", {**asdict(given), "description": description})

        def edit(move: AnyMove) -> None:
            # The description comes first, while the name that was typed is still the character's.
            if description:
                roster.describe(move, character, description)
            if not description or given != CharacterEdit(character):
                ui.edit_character(move, given)

        await play(interaction, edit)

    @command(character)
    @app_commands.describe(character="One of your characters, retired ones included")
    async def switch(self, interaction: Interaction, character: offer.Own) -> None:
        """Play another of your characters in this scene."""
        await play(interaction, roster.switch, character)

    @command(character)
    @app_commands.describe(character="The character to hand over", user="Its new player")
    async def assign(self, interaction: Interaction, character: offer.Anyone, user: discord.Member) -> None:
        """Hand a character to a player (GM)."""
        if user.bot:
            raise Refusal(tr("A bot cannot play a character. Name a person."))
        await play(interaction, roster.assign, character, user.id)

    @command(character)
    @app_commands.describe(
        user="The friend who will play them", character="Whom to lend (default: yours)", take_back="End the loan"
    )
    async def lend(
        self,
        interaction: Interaction,
        user: discord.Member | None = None,
        character: offer.Controlled = "",
        take_back: bool = False,
    ) -> None:
        """Let a friend play a character until you take it back."""
        if user and take_back:
            raise Refusal(tr("That would both lend and take back. Give user: or take_back:, not both."))
        if user and user.bot:
            raise Refusal(tr("A bot cannot play a character. Name a person."))
        if user:
            await play(interaction, lending.lend, character, user.id)
        elif take_back:
            await play(interaction, lending.take_back, character)
        else:
            await show_loans(interaction, character)

    @command(character)
    @app_commands.describe(character="Who retires (default: yours)")
    async def retire(self, interaction: Interaction, character: offer.Controlled = "") -> None:
        """Take a character out of play, keeping its sheet."""
        await play(interaction, roster.retire, character)

    @command(character)
    @app_commands.describe(character="Whose sheet (default: yours)")
    async def export(self, interaction: Interaction, character: offer.Controlled = "") -> None:
        """Download a character as a JSON file."""
        table = await replies.current_table(interaction)
        sheet = table.find(character, retired=True) if character else table.subject(None)
        said = tr("{character}, ready for /character import in another campaign.", character=sheet.name)
        await files.send_json(interaction, said, "character.json", exports.character(table, sheet))

    @command(character, name="import")
    @app_commands.describe(file="A file made by /character export", name="A new name for the character")
    async def import_(self, interaction: Interaction, file: discord.Attachment, name: str = "") -> None:
        """Bring in a character from a JSON file."""
        game = (await replies.current_table(interaction)).game
        read = await asyncio.to_thread(exports.read_character, game, await files.fetch(file, limits.CHARACTER_BYTES))
        await play(interaction, exports.import_character, read, name)

    @command()
    @app_commands.describe(character="Whose sheet (default: yours)")
    async def sheet(self, interaction: Interaction, character: offer.Anyone = "") -> None:
        """Show a character's sheet, privately."""
        table = await replies.current_table(interaction)
        found = table.find(character, retired=True) if character else table.subject(None)
        await show_sheet.run(interaction, found.id, 0)

    @command()
    @app_commands.describe(
        character="Whose orders (default: yours)",
        away="While away, the orders answer every attack",
        reaction="Chronica: how to react to an attack",
        injury="Chronica: when to take an injury in place of lost Vigor",
        stance="7th Sea: the stance to take",
        parry="7th Sea: when to Parry",
        soul="7th Sea: when to spend Soul against Wounds",
        ask="For the GM's characters: ask the GM instead of following orders",
    )
    async def orders(
        self,
        interaction: Interaction,
        character: offer.ControlledCrowd = "",
        away: bool | None = None,
        reaction: offer.Reaction = "",
        injury: offer.InjuryOrder = "",
        stance: offer.StanceOrder = "",
        parry: offer.ParryOrder = "",
        soul: offer.SoulOrder = "",
        ask: bool | None = None,
    ) -> None:
        """Show or set the standing orders that answer for a character whose player is away."""
        given = OrdersEdit(character, away, reaction, injury, stance, parry, soul, ask)
        ui = await game_ui(interaction, given)
        if given != OrdersEdit(character):
            await ui.give_orders(interaction, given)
            return
        table = await replies.current_table(interaction)
        sheet = table.acting(character)
        await replies.show(
            interaction,
            Card(tr("{character}'s standing orders", character=sheet.name), ui.standing_orders(table, sheet)),
        )
