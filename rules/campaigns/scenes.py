"""Scenes: opening and ending them, preparing them, and who is present."""

from collections import Counter
from collections.abc import Sequence

from rules.by_post import positions
from rules.campaigns import note_reading, notes, uploads
from rules.core import limits, names
from rules.core.campaign import Character, EndedScene, Prompt, Scene
from rules.core.errors import Refusal
from rules.core.events import Event
from rules.core.game import C, S
from rules.core.model import swap
from rules.core.move import AnyMove, Move
from rules.core.names import Choice
from rules.core.pictures import Picture
from rules.core.table import Table
from rules.language.translate import tr


class SceneStarted(Event):
    tag = "SceneStarted"

    name: str


class ScenePictured(Event):
    """A scene's picture is shown."""

    tag = "ScenePictured"

    name: str
    picture: Picture


class SceneEnded(Event):
    tag = "SceneEnded"

    name: str


def prepared(table: Table[C, S]) -> list[Choice[S]]:
    scenes = table.all(table.game.scene)
    return [Choice(scene.name, scene, id=scene.id) for scene in scenes if scene.hidden and table.visible(scene)]


def resembling(table: Table[C, S], name: str) -> list[Choice[S]]:
    """The prepared scenes that a name could be meant for, unless it is the very name of one."""
    ready = prepared(table)
    if not name.strip() or names.called(name, ready) is not None:
        return []
    near = names.nearest(name[: limits.NAME], ready)
    return names.matches(name, ready) or ([near] if near else [])


def chosen(table: Table[C, S], typed: str | None) -> S:
    """The prepared scene named, or else the one in play here."""
    return names.pick(typed, prepared(table), tr("prepared scene")) if typed else table.open_scene()


def prepare(
    move: Move[C, S],
    name: str,
    cast: str | None = None,
    *,
    discard: bool = False,
    text: str = "",
    picture: bytes | None = None,
) -> S:
    """`text` is read out when the scene starts."""
    move.gm_only(tr("Only the GM can prepare a scene."))
    if discard:
        scene = chosen(move, name)
        move.cancel_needing(scene, tr("Cancelled: the scene was discarded."))
        move.drop(scene)
        move.tell(tr("Discarded the prepared scene {scene}", scene=scene.name), scene)
        return scene
    scene = names.called(name, prepared(move)) or move.put(
        move.game.scene(id=move.mint(), name=limits.name(name), channel=None)
    )
    scene = enter(move, scene, move.find_all(cast))
    if text:
        notes.set_read_out(move, scene, text)
    if picture:
        scene = uploads.attach(move, scene, picture)
    move.tell(tr("Prepared: {scene}", scene=scene.name), scene)
    listed = names.listing([character.name for character in move.cast(scene)])
    move.tell(tr("Cast: {characters}", characters=listed) if listed else tr("Cast: nobody yet"), scene)
    if held := len(note_reading.about(move, scene.id)):
        move.tell(tr("Notes: {count}", count=held), scene)
    if scene.picture:
        move.tell(tr("Its picture is shown when it starts."), scene)
    move.tell(tr("The players will not see it until it starts."), scene)
    return scene


def start(move: Move[C, S], name: str | None, *, who: str = "", picture: bytes | None = None) -> None:
    """Open a scene here. The players' characters come along, and the GM's stay behind in the campaign.

    `who` splits the party: only those named come, and they leave any other scene that is in play.
    """
    move.gm_only(tr("Only the GM can start a scene."))
    ready = names.called(name, prepared(move)) if name else None
    title = ready.name if ready else limits.name(name or tr("A new scene"))
    named = move.find_all(who)
    along = named or _party(move)
    _make_way(move, title)
    for character in named:
        for other in of(move, character):
            if not other.hidden:
                with move.at(other):
                    depart(move, other, move.fresh(character))
    scene = ready or move.game.scene(id=move.mint(), name=title, channel=None)
    for key in scene.offstage:
        if key in scene.present:
            move.change(move.character(key), hidden=False)
    scene = move.put(scene.but(channel=move.actor.channel, offstage=()))
    for prompt in move.all(Prompt):
        # A scene that lost its channel was set aside with its conflict.
        if scene.id in prompt.needs:
            move.change(prompt, channel=move.actor.channel)
    enter(move, scene, named or along[: limits.IN_SCENE - len(scene.present)])
    _show_picture(move, uploads.attach(move, scene, picture) if picture else scene)
    notes.scene_started(move, scene)


def _party(table: Table[C, S]) -> list[C]:
    """The players' characters here, and those in no scene. Whoever has split off elsewhere stays there."""
    here = [table.character(key) for key in table.scene.present] if table.scene else []
    elsewhere = (scene for scene in table.all(table.game.scene) if here and not scene.hidden)
    split_off = {key for scene in elsewhere for key in scene.present}
    active = filter(None, map(table.active, table.campaign.seats.values()))
    along = (*here, *(character for character in active if character.id not in split_off))
    return list({character.id: character for character in along if character.is_players}.values())


def _make_way(move: Move[C, S], title: str) -> None:
    """Announce a scene, and end the one whose channel it takes."""
    previous = move.scene
    move.emit(SceneStarted(name=title))
    if previous and previous.channel == move.actor.channel:
        close(move, previous)
    _lapse_prompts(move)


def ended(table: Table[C, S]) -> list[Choice[EndedScene]]:
    """For the GM, the scenes that can be reopened, the latest first. Those that share a name are numbered."""
    found, seen = [], Counter[str]()
    for each in reversed(table.all(EndedScene)) if table.is_gm else ():
        name = each.scene.name
        seen[key := names.identity(name)] += 1
        found.append(Choice(name if seen[key] == 1 else f"{name} ({seen[key]})", each, id=each.id))
    return found


def reopen(move: AnyMove, typed: str = "") -> None:
    """Open an ended scene here, the latest by default, with those of its cast who are still in play."""
    move.gm_only(tr("Only the GM can reopen a scene."))
    if not (offered := ended(move)):
        raise Refusal(
            tr("No scene has ended yet, so there is none to reopen. Open one with /scene start."), "none-ended"
        )
    kept = names.pick(typed, offered, tr("ended scene")) if typed else offered[0].value
    move.drop(kept)
    _make_way(move, kept.scene.name)
    # Notes know their scene by its id, so it keeps that, unless a file has given the id to something else.
    is_free = 0 < kept.scene.id <= move.campaign.counter and move.campaign.record(kept.scene.id) is None
    key = kept.scene.id if is_free else move.mint()
    scene = move.put(kept.scene.but(id=key, channel=move.actor.channel, present=(), picture=kept.picture))
    cast = (move.get(move.game.character, key) for key in kept.scene.present)
    _show_picture(move, enter(move, scene, [character for character in cast if character and not character.retired]))


def _show_picture(move: AnyMove, scene: Scene) -> None:
    if scene.picture:
        move.emit(ScenePictured(name=scene.name, picture=scene.picture), scene)


def set_picture(move: AnyMove, typed: str, picture: bytes | None) -> None:
    """Give the scene here, or a prepared one, a picture or, with none, take it away."""
    move.gm_only(tr("Only the GM can change a scene's picture."))
    scene: Scene = chosen(move, typed)
    if picture:
        _show_picture(move, uploads.attach(move, scene, picture))
    elif scene.picture:
        move.tell(tr("{scene} has no picture now", scene=scene.name), move.change(scene, picture=None))
    else:
        raise Refusal(tr("{scene} has no picture to remove. Give one with picture:.", scene=scene.name), "no-picture")


def end(move: AnyMove) -> None:
    move.gm_only(tr("Only the GM can end a scene."))
    scene = move.open_scene()
    if scene.channel != move.actor.channel:
        raise Refusal(
            tr("This thread has no scene of its own. End the channel's scene from the channel."), "thread-has-no-scene"
        )
    close(move, scene)
    _lapse_prompts(move)


def _lapse_prompts(move: AnyMove) -> None:
    """Cancel what was asked here for the moment, before there was a scene for it to belong to."""
    for prompt in move.all(Prompt):
        in_a_scene = any(move.get(move.game.scene, key) for key in prompt.needs)
        if prompt.lapses and prompt.channel == move.actor.channel and not in_a_scene:
            with move.answering(prompt):
                move.tell(tr("Cancelled: the story has moved on."))


def close(move: Move[C, S], scene: S) -> None:
    move.emit(SceneEnded(name=scene.name))
    move.game.scene_ending(move, scene)
    move.cancel_needing(scene, tr("Cancelled: the scene has ended."))
    scene = move.fresh(scene)
    move.drop(scene)
    at_rest = scene.but(channel=None, picture=None, places={}, ranges=())
    move.put(move.game.ended_scene(id=move.mint(), scene=at_rest, picture=scene.picture))
    for old in move.all(EndedScene)[: -limits.ENDED_SCENES]:
        move.drop(old)


def enter(move: Move[C, S], scene: S, characters: Sequence[Character]) -> S:
    present = tuple(dict.fromkeys((*move.fresh(scene).present, *(character.id for character in characters))))
    if len(present) > limits.IN_SCENE:
        raise Refusal(
            tr(
                "A scene holds at most {limit} characters. Send some away with /scene leave.",
                limit=limits.IN_SCENE,
            ),
            "scene-full",
        )
    return move.change(scene, present=present)


def depart(move: Move[C, S], scene: S, character: C) -> None:
    move.game.leaving(move, character, scene)
    move.change(scene, present=swap(move.fresh(scene).present, character.id, None))
    positions.forget(move, scene, character.id)


def _movers(move: Move[C, S], typed: str | None, *, present: bool) -> list[C]:
    here = move.open_scene().present
    named = move.find_all(typed, prefer=lambda member: (member.id in here) == present) or [move.subject(None)]
    return [character for character in map(move.must_control, named) if (character.id in here) == present]


def join(move: Move[C, S], typed: str | None) -> None:
    scene = move.open_scene()
    arriving = _movers(move, typed, present=False)
    if not arriving:
        raise Refusal(tr("They are already in this scene. /tracker shows who is."), "already-in-scene")
    enter(move, scene, arriving)
    for character in arriving:
        move.tell(tr("{character} joins the scene", character=character.name), character)


def leave(move: Move[C, S], typed: str | None) -> None:
    scene = move.open_scene()
    going = _movers(move, typed, present=True)
    if not going:
        raise Refusal(tr("They are not in this scene. /tracker shows who is."), "not-in-scene")
    for character in going:
        move.tell(tr("{character} leaves the scene", character=character.name), character)
        depart(move, scene, character)


def of(table: Table[C, S], character: Character) -> list[S]:
    """Every scene, open or prepared, that a character is in."""
    scenes: list[S] = table.all(table.game.scene)
    return [scene for scene in scenes if character.id in scene.present]


def lower_tracker(move: AnyMove) -> Scene:
    """Have the tracker posted again at the foot of the channel."""
    move.lowers_tracker, move.undoable = True, False
    scene: Scene = move.open_scene()
    return scene
