"""Scenes that lose their channel. They wait among the prepared ones, conflict and all, for /scene start."""

from rules.core.campaign import Prompt, Scene
from rules.core.move import AnyMove
from rules.language.translate import tr

NOWHERE = 0
"""The channel of a prompt whose scene is waiting for one."""


def set_aside(move: AnyMove, scene: Scene) -> None:
    move.change(scene, channel=None)
    for prompt in move.all(Prompt):
        if scene.id in prompt.needs:
            move.change(prompt, channel=NOWHERE)


def channel_deleted(move: AnyMove, channel: int) -> None:
    """A campaign left with no channel can still be reached by /campaign link."""
    move.undoable = False
    # Discord says nothing of the archived threads that go with a channel.
    last = move.settings.channels == (channel,)
    for scene in move.all(Scene):
        if scene.channel == channel or (last and scene.channel):
            set_aside(move, scene)
            move.tell(
                tr("The channel of {scene} was deleted. /scene start takes the scene up elsewhere.", scene=scene.name)
            )
    if channel in move.settings.channels:
        move.change(move.settings, channels=tuple(kept for kept in move.settings.channels if kept != channel))
