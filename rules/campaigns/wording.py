"""The words for the events that both games share."""

from typing import Any

from rules.by_post import wording as by_post
from rules.campaigns.administration import CampaignStarted, GmsChanged
from rules.campaigns.approvals import ApprovalAsked
from rules.campaigns.notes import Handout, NoteChanged, NotePassed
from rules.campaigns.roster import Assigned, Revealed
from rules.campaigns.scenes import SceneEnded, ScenePictured, SceneStarted
from rules.campaigns.sessions import DaysPassed, SessionEnded, SessionStarted, SessionSummed
from rules.campaigns.speech import Reworded, Said
from rules.core import names
from rules.core.events import Overruled, Receipt, Recounted, Redone, RolledInSecret, Told, Undone
from rules.core.narration import Wording
from rules.core.table import AnyTable
from rules.language.translate import Message, headed, tr


def _approval_asked(_: AnyTable, event: ApprovalAsked) -> list[str]:
    return [tr("{character}'s sheet waits for the GM", character=event.name), *(each.text for each in event.unusual)]


def _campaign_started(_: AnyTable, event: CampaignStarted) -> list[str]:
    game = [] if event.name == event.title else [tr("A campaign of {game}.", game=event.title)]
    return [tr("{campaign} begins", campaign=event.name), *game, tr("Players: make a character, then roll.")]


_NOTE_CHANGED = {
    "added": Message("Noted: {title}"),
    "edited": Message("Changed the note {title}"),
    "removed": Message("Removed the note {title}"),
}


def _handout(_: AnyTable, event: Handout) -> list[str]:
    return [tr("Handout: {title}", title=event.title), *event.text.splitlines()]


def _said(_: AnyTable, event: Said) -> list[str]:
    first, *rest = event.words.split("\n")
    return [headed(event.name, first), *rest]


def _session_ended(_: AnyTable, event: SessionEnded) -> list[str]:
    return [tr("Session {number} ends", number=event.number) if event.number else tr("The session ends")]


def _undone(_: AnyTable, event: Undone) -> list[str]:
    return [
        tr("Undone: {move}", move=event.summary),
        *([tr("The whole exchange is taken back.")] if event.also else []),
    ]


WORDINGS: tuple[Wording[Any], ...] = (
    *by_post.WORDINGS,
    Wording(ApprovalAsked, _approval_asked),
    Wording(Assigned, lambda _, event: [tr("{character} has a new player", character=event.name)]),
    Wording(CampaignStarted, _campaign_started),
    Wording(DaysPassed, lambda _, event: [tr("Day {day} of the story", day=event.day)]),
    Wording(GmsChanged, lambda _, event: [tr("The GM's chair changes")]),
    Wording(Handout, _handout),
    Wording(NoteChanged, lambda _, event: [_NOTE_CHANGED[event.change](title=event.title)]),
    Wording(
        NotePassed, lambda _, event: [tr("A note is passed to {characters}", characters=names.listing(event.names))]
    ),
    Wording(Overruled, lambda _, event: [tr("The GM overruled: {refusal}", refusal=event.refusal)]),
    Wording(Receipt, lambda _, event: [event.text]),
    Wording(Recounted, lambda _, event: [event.text]),
    Wording(Redone, lambda _, event: [tr("Restored: {move}", move=event.summary)]),
    Wording(Revealed, lambda _, event: [tr("{character} appears", character=event.name)]),
    Wording(Reworded, lambda _, event: [tr("A speech is edited")]),
    Wording(RolledInSecret, lambda _, event: [tr("{character} rolls in secret", character=event.name)]),
    Wording(Said, _said),
    Wording(SceneEnded, lambda _, event: [tr("End of scene: {scene}", scene=event.name)]),
    Wording(ScenePictured, lambda _, event: [tr("A picture of {scene}", scene=event.name)]),
    Wording(SceneStarted, lambda _, event: [tr("Scene: {scene}", scene=event.name)]),
    Wording(SessionEnded, _session_ended),
    Wording(SessionStarted, lambda _, event: [tr("Session {number} begins", number=event.number)]),
    Wording(SessionSummed, lambda _, event: [tr("The session in brief"), *event.summary.splitlines()]),
    Wording(Told, lambda _, event: [event.text]),
    Wording(Undone, _undone),
)
