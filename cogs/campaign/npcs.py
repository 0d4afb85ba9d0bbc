"""/npc: the GM's characters."""

from dataclasses import asdict

from discord import app_commands

from bot.cards.card import Card, paged
from bot.ui import replies
from bot.ui.actions import Interaction, action
from bot.ui.game_ui import AnyGameUI
from bot.ui.moves import play
from bot.ui.shared_options import NewNpcs, NpcEdit
from cogs.common import options as offer
from cogs.common.cog import Cog, command, game_ui
from cogs.common.typed_sheets import offer_correction
from rules.campaigns import roster
from rules.core.campaign import Character
from rules.core.table import AnyTable
from rules.language.translate import headed, tr


def _describe(ui: AnyGameUI, table: AnyTable, character: Character) -> str:
    here = table.scene is not None and character.id in table.scene.present
    # Translators: of a character, whose gender is not known.
    states = (tr("hidden"), character.hidden), (tr("retired"), character.retired), (tr("here"), here)
    marks = [mark for mark, on in states if on]
    return headed(character.name, ", ".join([ui.summary(table, character), *marks]))


@action("npc.list")
async def list_npcs(interaction: Interaction, page: int) -> None:
    table = await replies.current_table(interaction)
    table.gm_only(tr("Only the GM can list the GM's characters."))
    ui = interaction.client.ui(table)
    lines = [_describe(ui, table, character) for character in table.characters() if not character.is_players]
    card = Card(
        tr("The GM's characters ({count})", count=len(lines)), lines or [tr("None yet. Add one with /npc add.")]
    )
    await replies.show(interaction, paged(card, page, list_npcs))


class Npcs(Cog):
    npc = app_commands.Group(name="npc", description="The GM's characters.")

    @command(npc)
    @app_commands.describe(
        name="Its name",
        template="A ready sheet: one of the game's, or one that you saved",
        die="Chronica: one die for everything, or four for chase, combat, parley and subterfuge",
        count="How many; they are numbered and can act as a group",
        hidden="Keep it from the players until /npc reveal",
        kind="Chronica: simple, agent, antagonist, mentor or animal",
        skills="Chronica: skills that differ, such as Strike d10; Ride d8",
        aspects="Chronica: its aspects, such as Proud d10; Lame",
        sheet="7th Sea: its figures, such as Attack 5k3; Damage 4k2; Armor TN 20; Wounds 30",
        villain="7th Sea: make it in the builder, as a hero is made",
        scene="A prepared scene to put it in (default: this scene)",
    )
    async def add(
        self,
        interaction: Interaction,
        name: str,
        template: offer.Template = "",
        die: offer.Rank = "",
        count: int = 1,
        hidden: bool = False,
        kind: offer.NpcKind = "",
        skills: str = "",
        aspects: str = "",
        sheet: offer.Sheet = "",
        villain: bool | None = None,
        scene: offer.PreparedScene = "",
    ) -> None:
        """Add characters of your own to the scene (GM)."""
        given = NewNpcs(
            name=name,
            template=template,
            count=count,
            hidden=hidden,
            scene=scene,
            die=die,
            kind=kind,
            skills=skills,
            aspects=aspects,
            sheet=sheet,
            villain=villain,
        )
        ui = await game_ui(interaction, given)
        offer_correction(interaction, "npc add", asdict(given))
        await ui.add_npcs(interaction, given)

    @command(npc)
    @app_commands.describe(
        character="The character, or a whole group",
        name="A new name",
        die="Chronica: one die for everything, or four by category",
        kind="Chronica: simple, agent, antagonist or mentor",
        skills="Chronica: skills to set, such as Strike d10; Ride d8",
        hidden="Hide it from the players, or show it",
        master="Chronica: the character to whom this animal lends its skill (or none)",
        sheet="7th Sea: entries to set, such as Agility 3; Guns 2; Wounds 20",
    )
    async def edit(
        self,
        interaction: Interaction,
        character: offer.GmsCrowd,
        name: str = "",
        die: offer.Rank = "",
        kind: offer.NpcKind = "",
        skills: str = "",
        hidden: bool | None = None,
        master: offer.Anyone = "",
        sheet: offer.Sheet = "",
    ) -> None:
        """Change one of your characters, or a group (GM)."""
        given = NpcEdit(character, name, die, kind, skills, hidden, master, sheet)
        ui = await game_ui(interaction, given)
        offer_correction(interaction, "npc edit", asdict(given))
        await ui.edit_npcs(interaction, given)

    @command(npc)
    @app_commands.describe(character="The character to copy", name="The template's name", remove="Delete it instead")
    async def save(
        self, interaction: Interaction, character: offer.Anyone = "", name: str = "", remove: bool = False
    ) -> None:
        """Save a sheet as a template for /npc add (GM)."""
        await (await game_ui(interaction)).save_template(interaction, character, name, remove=remove)

    @command(npc)
    @app_commands.describe(character="Who appears")
    async def reveal(self, interaction: Interaction, character: offer.GmsCrowd) -> None:
        """Show hidden characters to the players (GM)."""
        await play(interaction, roster.reveal, character)

    @command(npc)
    @app_commands.describe(character="Who goes")
    async def remove(self, interaction: Interaction, character: offer.Removable) -> None:
        """Remove characters from the campaign, yours or a player's (GM)."""
        await play(interaction, roster.remove, character)

    @command(npc, name="list")
    async def list_(self, interaction: Interaction) -> None:
        """List your characters, privately (GM)."""
        await list_npcs.run(interaction, 0)
