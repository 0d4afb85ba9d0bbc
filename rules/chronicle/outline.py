"""The stretches of a campaign that can be read on their own: the whole, each game session and each scene."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from rules.campaigns.note_reading import THIS_SCENE
from rules.campaigns.scenes import SceneEnded, SceneStarted
from rules.campaigns.sessions import SessionStarted, SessionSummed
from rules.chronicle.moments import Moment
from rules.core import names
from rules.core.errors import Refusal
from rules.core.names import Choice
from rules.core.table import AnyTable
from rules.language.translate import Message, book_name, tr

_WHOLE = Message("The whole campaign")
_BEFORE_SESSIONS = Message("Before the first session")
_ONLY_SESSION = Message("This session")
_NUMBERED_SESSION = Message("This session ({session})")
_SCENE_HERE = Message("This scene ({scene})")
_UNDONE = {
    "session": Message("That session has been undone, and is no longer in the chronicle. Choose another with /log."),
    "scene": Message("That scene has been undone, and is no longer in the chronicle. Choose another with /log."),
}


@dataclass(slots=True)
class Chapter:
    kind: Literal["campaign", "session", "scene"]
    title: str
    first: int
    last: int
    number: int = 0
    """Of a session."""

    @property
    def key(self) -> str:
        return f"{self.kind}-{self.first}"

    @property
    def names(self) -> tuple[str, ...]:
        """Its title, and a session's in English too."""
        english = f"Session {self.number}" if self.number else _BEFORE_SESSIONS.english
        return (self.title, english) if self.kind == "session" else (self.title,)


class Outline:
    def __init__(self, table: AnyTable, headings: Iterable[Moment]) -> None:
        """`headings` are the moments, as this reader sees them, that bound or sum up a chapter, oldest first."""
        self.table = table
        self._here = table.place
        self.whole = Chapter("campaign", _WHOLE(), 1, table.campaign.moves)
        self.sessions = [Chapter("session", _BEFORE_SESSIONS(), 1, self.whole.last)]
        self.scenes: list[Chapter] = []
        self.summaries: dict[int, str] = {}
        """By session number."""
        self._by_place: dict[int, list[Chapter]] = {}
        for moment in headings:
            self._mark(moment)

    def _mark(self, moment: Moment) -> None:
        earlier = self._scene_at(moment.channel, moment.number)
        for event in moment.events:
            if isinstance(event, SessionStarted):
                self.sessions[-1].last = moment.number - 1
                self.sessions.append(
                    Chapter(
                        "session",
                        tr("Session {number}", number=event.number),
                        moment.number,
                        self.whole.last,
                        event.number,
                    )
                )
            elif isinstance(event, SessionSummed):
                self.summaries[event.number] = event.summary
            elif isinstance(event, SceneStarted):
                if earlier:
                    earlier.last = moment.number - 1
                self.scenes.append(Chapter("scene", event.name, moment.number, self.whole.last))
                self._by_place.setdefault(moment.channel, []).append(self.scenes[-1])
            elif isinstance(event, SceneEnded) and earlier and earlier.title == event.name:
                earlier.last = min(earlier.last, moment.number)

    def _scene_at(self, place: int, number: int) -> Chapter | None:
        scenes = self._by_place.get(place, [])
        at = bisect_right(scenes, number, key=lambda scene: scene.first)
        return scenes[at - 1] if at and number <= scenes[at - 1].last else None

    def scene_of(self, moment: Moment) -> Chapter | None:
        return self._scene_at(moment.channel, moment.number) or self._scene_at(moment.place, moment.number)

    def holds(self, chapter: Chapter, moment: Moment) -> bool:
        """Scenes in other channels may run at the same time, so a scene is more than a range of moves."""
        if chapter.kind == "scene":
            return self.scene_of(moment) is chapter
        return chapter.first <= moment.number <= chapter.last

    def choices(self) -> list[Choice[Chapter]]:
        """The whole, then what is being played here, then everything else from the latest back."""
        session, scene = self.sessions[-1], next(reversed(self._by_place.get(self._here, [])), None)
        options = [names.worded(_WHOLE, self.whole, (book_name("campaign"), book_name("all")))]
        this_session = (book_name("session"), book_name("this session"))
        if len(self.sessions) > 1:
            options.append(
                names.worded(_NUMBERED_SESSION, session, (*this_session, *session.names), session=session.title)
            )
        else:
            options.append(names.worded(_ONLY_SESSION, session, this_session))
        if scene:
            options.append(names.worded(_SCENE_HERE, scene, (*THIS_SCENE, scene.title), scene=scene.title))
        taken: dict[str, int] = {}
        rest = []
        for chapter in sorted([*self.sessions[:-1], *self.scenes], key=lambda chapter: chapter.first):
            label = tr("Scene: {scene}", scene=chapter.title) if chapter.kind == "scene" else chapter.title
            count = taken[names.fold(label)] = taken.get(names.fold(label), 0) + 1
            if chapter is not scene:
                rest.append(Choice(label + (f" ({count})" if count > 1 else ""), chapter, chapter.names))
        return options + rest[::-1]

    def find(self, typed: str) -> Chapter:
        """A chapter by its key, its label or its name. With nothing typed, the whole campaign."""
        options = self.choices()
        for choice in options:
            if typed in ("", choice.value.key):
                return choice.value
        kind, _, number = typed.partition("-")
        if kind in _UNDONE and number.isdecimal():
            raise Refusal(_UNDONE[kind](), "chapter-undone")
        return names.pick(typed, options, tr("scene or session"))
