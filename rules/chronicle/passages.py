"""Moments as the passages of the log, which tells every move."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from rules.campaigns.administration import CampaignStarted
from rules.campaigns.notes import Handout
from rules.campaigns.scenes import SceneEnded, SceneStarted
from rules.campaigns.sessions import SessionStarted, SessionSummed
from rules.campaigns.speech import Said
from rules.chronicle.moments import Moment
from rules.chronicle.outline import Chapter, Outline
from rules.core.events import Event, TokenMoved, Tone
from rules.core.narration import describe, narrate
from rules.core.table import AnyTable
from rules.dice.labels import label_lines
from rules.language.translate import tr


@dataclass(frozen=True, slots=True)
class Heading:
    kind: Literal["session", "scene", "resumed"]
    title: str
    at: int
    summary: str = ""


@dataclass(frozen=True, slots=True)
class Speech:
    name: str
    words: str
    narrated: bool
    markdown: bool = True
    character: int | None = None


@dataclass(frozen=True, slots=True)
class Beat:
    outcome: str
    working: Sequence[str] = ()
    tone: Tone = "plain"


@dataclass(frozen=True, slots=True)
class Action:
    beats: Sequence[Beat]
    secret: bool
    tokens: Sequence[str] = ()
    label: str = ""

    @property
    def gist(self) -> list[str]:
        """The outcomes and the label. A bare throw of dice is left out when something else says what came of it."""
        telling = [beat for beat in self.beats if beat.tone != "plain" or not beat.working]
        outcomes = [beat.outcome for beat in telling or self.beats]
        return [*outcomes[:1], *label_lines(self.label), *outcomes[1:]]


Passage = Heading | Speech | Action


def speech(said: Said) -> Speech:
    return Speech(said.name, said.words, said.character is None and not said.walk_on, said.markdown, said.character)


def _prose(table: AnyTable, event: Event) -> Speech | None:
    if isinstance(event, Handout | SessionSummed):
        return Speech(describe(table, event)[0], event.text if isinstance(event, Handout) else event.summary, False)
    return speech(event) if isinstance(event, Said) else None


def _action(table: AnyTable, events: Sequence[Event], secret: bool) -> Action:
    said = (
        (event, list(filter(None, describe(table, event)))) for event in events if not isinstance(event, TokenMoved)
    )
    beats = [Beat(lines[0], lines[1:], event.tone) for event, lines in said if lines]
    tokens = narrate(table, (event for event in events if isinstance(event, TokenMoved)))
    return Action(beats, secret, tokens, next((event.roll_label for event in events if event.roll_label), ""))


def told(table: AnyTable, moment: Moment) -> list[Speech | Action]:
    """What was said and done in a moment, without its headings."""
    headed: tuple[type[Event], ...] = (CampaignStarted, SceneStarted, SessionStarted, Said, Handout, SessionSummed)
    if any(isinstance(event, SceneStarted) for event in moment.events):
        headed += (SceneEnded,)
    passages: list[Speech | Action] = [found for event in moment.events if (found := _prose(table, event))]
    rest = (event for event in moment.events if not isinstance(event, headed))
    actions = (_action(table, list(events), secret) for secret, events in groupby(rest, lambda event: event.secret))
    return passages + [action for action in actions if action.beats or action.tokens]


class Teller:
    """Tells moments in order, with a heading whenever the story moves to another scene."""

    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._scene: Chapter | None = None

    def tell(self, moment: Moment) -> list[Passage]:
        sessions = [event for event in moment.events if isinstance(event, SessionStarted)]
        passages: list[Passage] = [
            Heading("session", tr("Session {number}", number=event.number), moment.at) for event in sessions
        ]
        scene, body = self._outline.scene_of(moment), told(self._outline.table, moment)
        if scene and scene.first == moment.number:
            passages.append(Heading("scene", scene.title, moment.at))
            self._scene = scene
        elif body and scene is not self._scene and not sessions:
            passages.append(
                Heading(
                    "resumed", tr("{scene}, continued", scene=scene.title) if scene else tr("Between scenes"), moment.at
                )
            )
            self._scene = scene
        return [*passages, *body]
