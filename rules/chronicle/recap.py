"""The turning points of the last session, and where things stood when it broke off."""

from collections.abc import Hashable, Sequence

from rules.campaigns.speech import Said
from rules.chronicle.moments import Moment
from rules.chronicle.outline import Chapter, Outline
from rules.chronicle.passages import Speech, speech
from rules.chronicle.telling import Telling, telling
from rules.core import names
from rules.core.table import AnyTable
from rules.language.translate import headed, tr

MOST_TURNING_POINTS = 10
_LAST_ASIDES = 3


class TurningPoints:
    """Gathers them from a session's moments, the latest first."""

    def __init__(self, table: AnyTable) -> None:
        self._table = table
        self._found: list[Telling] = []
        self._asides: list[Telling | Speech] = []
        self._matters: set[Hashable] = set()

    def read(self, moment: Moment) -> None:
        for event in reversed(moment.events):
            told = speech(event) if isinstance(event, Said) else telling(self._table, event)
            if told is None:
                continue
            if isinstance(told, Speech) or not told.weight:
                if len(self._asides) < _LAST_ASIDES:
                    self._asides.append(told)
            elif not (told.provisional and told.matter in self._matters):
                self._found.append(told)
                self._matters.add(told.matter)

    def chosen(self) -> list[Telling]:
        """The weightiest, and of equals the latest, in the order that they happened."""
        ranked = sorted(enumerate(self._found), key=lambda each: -each[1].weight)[:MOST_TURNING_POINTS]
        return [told for _, told in sorted(ranked, key=lambda each: -each[0])]

    def last_asides(self) -> list[Telling | Speech]:
        """With speeches among them, for a session that had no turning point."""
        return self._asides[::-1]


def scenes_played(outline: Outline, session: Chapter) -> list[str]:
    titles = [scene.title for scene in outline.scenes if scene.first <= session.last and scene.last > session.first]
    return [tr("Scenes: {scenes}", scenes=names.listing(titles))] if len(titles) > 1 else []


def state_of_play(table: AnyTable) -> list[str]:
    """The day, the scene and who is in it, and what ails the players' characters."""
    scene, day = table.scene, table.settings.day
    lines = [tr("Day {day}, {scene}", day=day, scene=scene.name) if scene else tr("Day {day}, between scenes", day=day)]
    if present := list(dict.fromkeys(_present(table))):
        lines.append(tr("Here: {characters}", characters=names.listing(present)))
    for character in table.characters():
        if character.is_players and (troubles := table.game.statistics.troubles(table, character)):
            lines.append(headed(character.name, names.listing(troubles)))
    return lines


def _present(table: AnyTable) -> Sequence[str]:
    groups = [character.group for character in table.cast()]
    return [
        f"{one.group} ×{groups.count(one.group)}" if one.group and groups.count(one.group) > 1 else one.name
        for one in table.cast()
    ]
