"""The story as a book: prose and handouts in full, rolls as asides, and none of the housekeeping."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.campaigns.notes import Handout
from rules.campaigns.roster import Revealed
from rules.campaigns.scenes import ScenePictured
from rules.campaigns.sessions import SessionStarted, SessionSummed
from rules.campaigns.speech import Said
from rules.chronicle.moments import Moment
from rules.chronicle.outline import Chapter, Outline
from rules.chronicle.passages import Heading, Speech, speech
from rules.chronicle.telling import Telling, telling
from rules.core.campaign import Character
from rules.core.events import Event
from rules.language.translate import tr

_MOST_IN_CAST = 60


@dataclass(frozen=True, slots=True)
class Aside:
    told: Telling
    secret: bool


Leaf = Heading | Speech | Aside | Handout | ScenePictured


class Book:
    """Takes moments in order. A scene gets its heading once something is told in it."""

    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._table = outline.table
        self._scene: Chapter | None = None
        self._headed: set[int] = set()
        self._seen: set[int | None] = set()
        self._featured: set[int | None] = set()

    def _leaf(self, event: Event) -> Leaf | None:
        if isinstance(event, Said | Revealed):
            self._featured.add(event.character)
        if isinstance(event, Said):
            return speech(event)
        if isinstance(event, Handout | ScenePictured):
            return event
        if told := telling(self._table, event):
            self._seen.add(event.character)
            return Aside(told, event.secret)
        return None

    def _headings(self, moment: Moment) -> list[Heading]:
        scene = self._outline.scene_of(moment)
        if scene is self._scene:
            return []
        self._scene = scene
        if scene is None:
            return [Heading("resumed", tr("Between scenes"), moment.at)]
        if scene.first in self._headed:
            return [Heading("resumed", tr("{scene}, continued", scene=scene.title), moment.at)]
        self._headed.add(scene.first)
        return [Heading("scene", scene.title, moment.at)]

    def _sums_up_the_opening(self, event: SessionSummed) -> bool:
        """Whether it is the latest summary of what was played before the first session, which has no heading."""
        return event.number == 0 and event.summary == self._outline.summaries.get(0)

    def tell(self, moment: Moment) -> list[Leaf]:
        leaves: list[Leaf] = []
        for event in moment.events:
            if isinstance(event, SessionStarted):
                summary = self._outline.summaries.get(event.number, "")
                leaves.append(Heading("session", tr("Session {number}", number=event.number), moment.at, summary))
                self._scene = None
            elif isinstance(event, SessionSummed) and self._sums_up_the_opening(event):
                leaves.append(Heading("resumed", tr("The session in brief"), moment.at, event.summary))
                self._scene = None
            elif leaf := self._leaf(event):
                leaves += [*self._headings(moment), leaf]
        return leaves

    def cast(self) -> Sequence[Character]:
        """The players' characters, then those of the GM's who speak, are revealed, or act and have a face."""

        def belongs(one: Character) -> bool:
            described = one.picture or one.description
            acted = one.id in self._seen and (one.is_players or described)
            return bool((one.is_players and not one.retired) or one.id in self._featured or acted)

        everyone: list[Character] = sorted(self._table.characters(retired=True), key=lambda one: one.id)
        listed = {one.group or one.id: one for one in everyone if not one.hidden and belongs(one)}
        return sorted(listed.values(), key=lambda one: not one.is_players)[:_MOST_IN_CAST]
