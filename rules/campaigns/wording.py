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
from rules.language.translate import tr


def _approval_asked(_: AnyTable, event: ApprovalAsked) -> list[str]:
    return [tr("{name}'s sheet waits for the GM", name=event.name), *(each.text for each in event.unusual)]


def _campaign_started(_: AnyTable, event: CampaignStarted) -> list[str]:
    game = [] if event.name == event.title else [tr("A campaign of {title}.", title=event.title)]
    return [tr("{name} begins", name=event.name), *game, tr("Players: make a character, then roll.")]


def _note_changed(_: AnyTable, event: NoteChanged) -> list[str]:
    sentences = {
        "added": tr("Noted: {{title}}"),
        "edited": tr("Changed the note {{title}}"),
        "removed": tr("Removed the note {{title}}"),
    }
    return [sentences[event.change].format(title=event.title)]


def _handout(_: AnyTable, event: Handout) -> list[str]:
    return [f"Handout: {event.title}", *event.text.splitlines()]


def _said(_: AnyTable, event: Said) -> list[str]:
    first, *rest = event.words.split("\n")
    return [f"{event.name}: {first}", *rest]


def _session_ended(_: AnyTable, event: SessionEnded) -> list[str]:
    return [tr("Session {number} ends", number=event.number) if event.number else tr("The session ends")]


def _undone(_: AnyTable, event: Undone) -> list[str]:
    return [f"Undone: {event.summary}", *([tr("The whole exchange is taken back.")] if event.also else [])]


WORDINGS: tuple[Wording[Any], ...] = (
    *by_post.WORDINGS,
    Wording(ApprovalAsked, _approval_asked),
    Wording(Assigned, lambda _, event: [tr("{name} has a new player", name=event.name)]),
    Wording(CampaignStarted, _campaign_started),
    Wording(DaysPassed, lambda _, event: [tr("Day {day} of the story", day=event.day)]),
    Wording(GmsChanged, lambda _, event: [tr("The GM's chair changes")]),
    Wording(Handout, _handout),
    Wording(NoteChanged, _note_changed),
    Wording(NotePassed, lambda _, event: [tr("A note is passed to {names}", names=names.listing(event.names))]),
    Wording(Overruled, lambda _, event: [tr("The GM overruled: {refusal}", refusal=event.refusal)]),
    Wording(Receipt, lambda _, event: [event.text]),
    Wording(Recounted, lambda _, event: [event.text]),
    Wording(Redone, lambda _, event: [f"Restored: {event.summary}"]),
    Wording(Revealed, lambda _, event: [tr("{name} appears", name=event.name)]),
    Wording(Reworded, lambda _, event: [tr("A speech is edited")]),
    Wording(RolledInSecret, lambda _, event: [tr("{name} rolls in secret", name=event.name)]),
    Wording(Said, _said),
    Wording(SceneEnded, lambda _, event: [tr("End of scene: {name}", name=event.name)]),
    Wording(ScenePictured, lambda _, event: [tr("A picture of {name}", name=event.name)]),
    Wording(SceneStarted, lambda _, event: [f"Scene: {event.name}"]),
    Wording(SessionEnded, _session_ended),
    Wording(SessionStarted, lambda _, event: [tr("Session {number} begins", number=event.number)]),
    Wording(SessionSummed, lambda _, event: [tr("The session in brief"), *event.summary.splitlines()]),
    Wording(Told, lambda _, event: [event.text]),
    Wording(Undone, _undone),
)
