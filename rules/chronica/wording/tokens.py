"""The words for Ardor and Vigor."""

from typing import Any

from rules.chronica.character import vigor
from rules.chronica.character.ardor import ArdorMoved, Reason
from rules.chronica.character.sheet import Table
from rules.chronica.character.vigor import VigorChanged
from rules.core.narration import Wording
from rules.language.translate import Message, tr

_ARDOR = {
    Reason.GIVEN: Message("from the GM", context="why Ardor changed"),
    Reason.TAKEN_BACK: Message("taken back", context="why Ardor changed"),
    Reason.SET: Message("set by the GM", context="why Ardor changed"),
    Reason.NEW_SESSION: Message("new session", context="why Ardor changed"),
    Reason.SPENT: Message("spent", context="why Ardor changed"),
    Reason.RECEIVED: Message("from {character}", context="why Ardor changed"),
    Reason.INVOKED: Message("invoked", context="why Ardor changed"),
    Reason.ENDURED: Message("endured", context="why Ardor changed"),
    Reason.IGNORED_PENALTY: Message("ignored a penalty", context="why Ardor changed"),
    Reason.IMPOSED_PENALTY: Message("paid to hinder", context="why Ardor changed"),
    Reason.EXTRA_ACTION: Message("extra action", context="why Ardor changed"),
    Reason.EXTRA_REACTION: Message("extra reaction", context="why Ardor changed"),
    Reason.OFFERED_COMPEL: Message("offered a compel", context="why Ardor changed"),
    Reason.COMPELLED: Message("compelled", context="why Ardor changed"),
    Reason.REFUSED_COMPEL: Message("refused a compel", context="why Ardor changed"),
    Reason.DECLARED: Message("declared", context="why Ardor changed"),
    Reason.WORDED_INJURY: Message("worded the injury", context="why Ardor changed"),
}
_VIGOR = {
    vigor.Reason.FAILED_RUSH: Message("failed Rush", context="why Vigor changed"),
    vigor.Reason.REGAINED: Message("regained", context="why Vigor changed"),
    vigor.Reason.NEW_CONFLICT: Message("new conflict", context="why Vigor changed"),
}


def _vigor_changed(_: Table, event: VigorChanged) -> list[str]:
    change = f"{event.before} → {event.after}"
    if event.reason:
        change = f"{change} ({_VIGOR[event.reason]()})"
    return [
        tr("{character}: Vigor {change}", character=event.name, change=change)
        if event.after
        else tr("{character}: Vigor {change}, out", character=event.name, change=change)
    ]


WORDINGS: tuple[Wording[Any], ...] = (
    Wording(ArdorMoved, lambda _, event: [_ARDOR[event.reason](character=event.source)]),
    Wording(VigorChanged, _vigor_changed),
)
