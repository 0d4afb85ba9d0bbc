"""/scene, /session, /day and /tracker."""

import discord
from discord import app_commands

from bot.cards import way_back
from bot.cards.card import Card, note
from bot.cards.notes import SCENE_PICTURE, scene_buttons
from bot.ui import replies
from bot.ui.actions import Interaction, action
from bot.ui.moves import perform, play
from bot.ui.shared_options import SceneAspectEdit
from bot.ui.stories import with_buttons
from cogs.campaign import note_cards
from cogs.chronicle import recap
from cogs.common import options as offer
from cogs.common import pictures, questions
from cogs.common.cog import Cog, command, game_ui
from rules.by_post import positions
from rules.campaigns import note_reading, scenes, sessions
from rules.core.campaign import Scene
from rules.core.errors import Refusal
from rules.language.translate import tr

_MOST_GUESSES = 3


async def _start(interaction: Interaction, name: str, who: str, picture: bytes | None) -> None:
    await play(interaction, scenes.start, name, who=who, picture=picture)
    table = await replies.current_table(interaction)
    if table.scene and any(held.hidden for held in note_reading.about(table, table.scene.id)):
        await note_cards.list_about.run(interaction, table.scene.id)


def _starting(name: str, who: str, picture: bytes | None) -> questions.Step:
    return lambda interaction: _start(interaction, name, who, picture)


async def _gms_picture(interaction: Interaction, upload: discord.Attachment | None) -> bytes | None:
    if upload:
        (await replies.current_table(interaction)).gm_only(tr("Only the GM can change a scene's picture."))
    return await pictures.taken(interaction, upload)


async def _show_picture(interaction: Interaction, scene: Scene | None) -> None:
    if scene is None or scene.picture is None:
        raise Refusal(tr("That scene has no picture, or has ended. The GM gives it one with /scene picture."))
    await replies.show(interaction, Card(scene.name, picture=scene.picture))


@action(SCENE_PICTURE)
async def show_picture(interaction: Interaction, scene_id: int) -> None:
    table = await replies.current_table(interaction)
    scene = table.get(table.game.scene, scene_id)
    await _show_picture(interaction, scene if scene and table.visible(scene) else None)


@action(way_back.ACTION)
async def show_tracker(interaction: Interaction, on_receipt: bool = False) -> None:
    """A private copy of the tracker, at the foot of the channel. `on_receipt` only marks the card that led here."""
    table = await replies.current_table(interaction)
    ui = interaction.client.ui(table)
    if table.scene:
        await replies.whisper(
            interaction, with_buttons(ui.tracker(table.in_public()), scene_buttons(table, table.scene))
        )
    else:
        await replies.whisper(interaction, note(tr("No scene is in play."), *ui.menu_buttons()))


class Scenes(Cog):
    scene = app_commands.Group(name="scene", description="Scenes, their aspects and who is in them.")
    session = app_commands.Group(name="session", description="An evening's play.")

    @command(scene, name="start")
    @app_commands.describe(
        name="What to call it, or a scene that you prepared",
        who="Only these come, and leave any other scene (default: the party)",
        picture="A map or a view, for all to see",
    )
    async def start_scene(
        self,
        interaction: Interaction,
        name: offer.SceneName = "",
        who: offer.Crowd = "",
        picture: discord.Attachment | None = None,
    ) -> None:
        """Open a new scene here. The players' characters come along (GM)."""
        shrunk = await _gms_picture(interaction, picture)
        similar = scenes.resembling(await replies.current_table(interaction), name)[:_MOST_GUESSES]
        if not similar:
            await _start(interaction, name, who, shrunk)
            return
        answers = {tr("Start {scene}", scene=scene.label): _starting(scene.name, who, shrunk) for scene in similar}
        question = tr("No prepared scene has exactly that name. Which do you mean?")
        await questions.ask(interaction, question, {**answers, tr("A new, empty scene"): _starting(name, who, shrunk)})

    @command(scene)
    @app_commands.describe(scene="Which one (default: the latest to end)")
    async def reopen(self, interaction: Interaction, scene: offer.EndedScene = "") -> None:
        """Open an ended scene again here, with its cast, aspects and notes (GM)."""
        await play(interaction, scenes.reopen, scene)

    @command(scene)
    @app_commands.describe(where="Such as on the wall (or none)", character="Who is there (default: yours)")
    async def place(self, interaction: Interaction, where: str, character: offer.ControlledCrowd = "") -> None:
        """Say where characters are, for the tracker."""
        await play(interaction, positions.set_place, character, where)

    @command(scene, name="range")
    @app_commands.describe(
        target="To whom",
        distance="Yards in Chronica, feet in 7th Sea; 0 forgets it",
        character="From whom (default: yours)",
    )
    async def range_(
        self, interaction: Interaction, target: offer.Crowd, distance: int, character: offer.ControlledCrowd = ""
    ) -> None:
        """Set the range between characters. Shots use it until someone changes it."""
        await play(interaction, positions.set_range, character, target, distance)

    @command(scene, name="end")
    async def end_scene(self, interaction: Interaction) -> None:
        """End this scene (GM)."""
        await play(interaction, scenes.end)

    @command(scene)
    @app_commands.describe(
        name="What to call it",
        cast="Characters who will be there",
        discard="Throw it away",
        text="Read out when it starts; Markdown works",
        picture="A map or a view, shown when it starts",
    )
    async def prepare(
        self,
        interaction: Interaction,
        name: offer.SceneName,
        cast: offer.GmsCrowd = "",
        discard: bool = False,
        text: offer.NoteText = "",
        picture: discord.Attachment | None = None,
    ) -> None:
        """Prepare a scene in secret, to start later (GM)."""
        shrunk = await _gms_picture(interaction, picture)
        await play(interaction, scenes.prepare, name, cast, discard=discard, text=text, picture=shrunk)

    @command(scene, name="picture")
    @app_commands.describe(
        picture="A new map or view (GM)", scene="A prepared scene (default: this scene)", remove="Take it away (GM)"
    )
    async def picture_(
        self,
        interaction: Interaction,
        picture: discord.Attachment | None = None,
        scene: offer.PreparedScene = "",
        remove: bool = False,
    ) -> None:
        """Look at the scene's picture, or change it."""
        if picture or remove:
            await play(interaction, scenes.set_picture, scene, await _gms_picture(interaction, picture))
        else:
            await _show_picture(interaction, scenes.chosen(await replies.current_table(interaction), scene))

    @command(scene)
    @app_commands.describe(
        name="The aspect, such as Sleet; an existing one is changed",
        die="Chronica: its rank (default: d6)",
        hinders="Chronica: skills whose rolls endure it without being asked",
        hidden="Keep it from the players, or reveal it",
        remove="Remove it",
        scene="A prepared scene (default: this scene)",
    )
    async def aspect(
        self,
        interaction: Interaction,
        name: offer.SceneAspect,
        die: offer.Rank = "",
        hinders: offer.Skills = "",
        hidden: bool | None = None,
        remove: bool = False,
        scene: offer.PreparedScene = "",
    ) -> None:
        """Add, change, reveal or remove an aspect of the scene (GM)."""
        given = SceneAspectEdit(name, die, hinders, hidden, remove, scene)
        await (await game_ui(interaction, given)).set_scene_aspect(interaction, given)

    @command(scene)
    @app_commands.describe(character="Who arrives (default: yours)")
    async def join(self, interaction: Interaction, character: offer.ControlledCrowd = "") -> None:
        """Bring characters into this scene."""
        await play(interaction, scenes.join, character)

    @command(scene)
    @app_commands.describe(character="Who goes (default: yours)")
    async def leave(self, interaction: Interaction, character: offer.ControlledCrowd = "") -> None:
        """Take characters out of this scene."""
        await play(interaction, scenes.leave, character)

    @command(session, name="start")
    async def start_session(self, interaction: Interaction) -> None:
        """Begin a game session: reset everyone's tokens, and recap the last one (GM)."""
        await play(interaction, sessions.start)
        await recap.post(interaction)

    @command(session, name="end")
    @app_commands.describe(summary="What happened, in a few lines; it opens the next recap. Leave it out to be asked")
    async def end_session(self, interaction: Interaction, summary: str = "") -> None:
        """End the game session, and offer the players their advancement (GM)."""
        await play(interaction, sessions.end, summary.strip())
        if not summary.strip():
            await recap.ask_for_summary(interaction)

    @command()
    @app_commands.describe(days="How many days pass (default: 1)")
    async def day(self, interaction: Interaction, days: int = 1) -> None:
        """Move the story on by a day (GM)."""
        await play(interaction, sessions.pass_days, days)

    @command()
    async def tracker(self, interaction: Interaction) -> None:
        """Bring the tracker down to the foot of the channel."""
        await perform(interaction, scenes.lower_tracker, then=lambda _: note(tr("The tracker is on its way down.")))
