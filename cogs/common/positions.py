"""Places and ranges, on a tracker."""

from bot.cards import text
from rules.core.name_lists import grouped_names
from rules.core.table import AnyTable
from rules.core.visibility import Hideable
from rules.language.translate import colon, tr

_MOST_RANGES = 6


def _listed(names: list[str]) -> str:
    return ", ".join(grouped_names(names))


def position_lines(table: AnyTable) -> list[str]:
    """Who is where, and the latest ranges. Those who share a place or a range share a line."""
    scene = table.open_scene()
    at: dict[str, list[str]] = {}
    for character in table.cast():
        if place := scene.places.get(character.id):
            at.setdefault(place, []).append(character.name)
    apart: dict[tuple[str, int], list[str]] = {}
    for each in scene.ranges:
        one, other = (_name(table, key) for key in sorted(each.between))
        if one and other:
            apart.setdefault((one, each.distance), []).append(other)
    ranges = [
        tr("{one} to {other}: {distance}", one=one, other=_listed(others), distance=table.game.distance(count=distance))
        for (one, distance), others in apart.items()
    ]
    return [
        *(text.join(_listed(names), colon(), text.quiet(place)) for place, names in at.items()),
        *ranges[-_MOST_RANGES:],
    ]


def _name(table: AnyTable, key: int) -> str:
    """Of a character or a ship, unless it is hidden or gone."""
    record = table.campaign.record(key)
    return str(getattr(record, "name", "")) if isinstance(record, Hideable) and table.visible(record) else ""
