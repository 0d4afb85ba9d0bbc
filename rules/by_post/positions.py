"""Where people stand in a scene: a place in words, and the range between two of them. Neither book has a map."""

from collections.abc import Iterable

from rules.core import limits, names
from rules.core.campaign import Character, Range, Scene
from rules.core.errors import Refusal
from rules.core.move import AnyMove
from rules.core.table import AnyTable
from rules.core.visibility import Hideable
from rules.language.translate import headed, tr


def _present(move: AnyMove, characters: Iterable[Character]) -> None:
    here = move.open_scene().present
    if absent := next((each for each in characters if each.id not in here), None):
        raise Refusal(
            tr("{character} is not in this scene. Bring them in with /scene join.", character=absent.name),
            "not-in-scene",
        )


def _controlled(move: AnyMove, typed: str) -> list[Character]:
    characters: list[Character] = [move.must_control(each) for each in move.find_all(typed) or [move.subject(None)]]
    _present(move, characters)
    return characters


def set_place(move: AnyMove, typed: str, place: str) -> None:
    """No words, or the word `none`, takes a place away."""
    characters, scene = _controlled(move, typed), move.open_scene()
    place = (
        ""
        if not place.strip() or names.means(place, names.NONE, any_language=False)
        else limits.name(place, tr("place"))
    )
    places = {**scene.places, **{each.id: place for each in characters}}
    move.change(scene, places={key: words for key, words in places.items() if words})
    who = names.listing([each.name for each in characters])
    move.tell(headed(who, place) if place else tr("{characters}: nowhere in particular", characters=who), *characters)


def range_between(table: AnyTable, one: int, other: int) -> int | None:
    ranges = table.scene.ranges if table.scene else ()
    return next((each.distance for each in ranges if set(each.between) == {one, other}), None)


def remember_range(move: AnyMove, one: int, other: int, distance: int) -> None:
    """A distance of 0 forgets it. Past the limit, the range that was set longest ago is forgotten."""
    if (range_between(move, one, other) or 0) != distance:
        scene = move.open_scene()
        kept = [each for each in scene.ranges if set(each.between) != {one, other}]
        kept += [Range(between=(one, other), distance=distance)] if distance else []
        move.change(scene, ranges=tuple(kept[-limits.RANGES :]))


def tell_range(move: AnyMove, one: str, other: str, distance: int, *about: Hideable) -> None:
    if distance:
        move.tell(
            tr("{one} to {other}: {distance}", one=one, other=other, distance=move.game.distance(count=distance)),
            *about,
        )
    else:
        move.tell(tr("{one} to {other}: no range is kept", one=one, other=other), *about)


def set_range(move: AnyMove, typed: str, target: str, distance: int) -> None:
    """Set the range from each of some characters to each of some others."""
    limits.amount(distance, tr("range"), least=0, most=limits.FARTHEST)
    ours = _controlled(move, typed)
    theirs = [each for each in move.find_all(target) if each not in ours]
    if not theirs:
        raise Refusal(tr("A range is between two characters. Name someone else in target:."), "no-target")
    _present(move, theirs)
    limits.amount(len(ours) * len(theirs), tr("number of ranges"), most=limits.RANGES)
    for one in ours:
        for other in theirs:
            remember_range(move, one.id, other.id, distance)
    near, far = (names.listing([each.name for each in side]) for side in (ours, theirs))
    tell_range(move, near, far, distance, *ours, *theirs)


def forget(move: AnyMove, scene: Scene, key: int) -> None:
    """Drop the place and the ranges of a character or a ship that has gone."""
    scene = move.fresh(scene)
    places = {other: place for other, place in scene.places.items() if other != key}
    move.change(scene, places=places, ranges=tuple(each for each in scene.ranges if key not in each.between))
