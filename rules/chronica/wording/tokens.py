"""The words for Ardor and Vigor."""

from typing import Any

from rules.chronica.character import vigor
from rules.chronica.character.ardor import ArdorMoved, Reason
from rules.chronica.character.sheet import Table
from rules.chronica.character.vigor import VigorChanged
from rules.core.narration import Wording
from rules.language.translate import tr

_ARDOR = {
    Reason.GIVEN: "from the GM",
    Reason.TAKEN_BACK: "taken back",
    Reason.SET: "set by the GM",
    Reason.NEW_SESSION: "new session",
    Reason.SPENT: "spent",
    Reason.RECEIVED: "from {source}",
    Reason.INVOKED: "invoked",
    Reason.ENDURED: "endured",
    Reason.IGNORED_PENALTY: "ignored a penalty",
    Reason.IMPOSED_PENALTY: "paid to hinder",
    Reason.EXTRA_ACTION: "extra action",
    Reason.EXTRA_REACTION: "extra reaction",
    Reason.OFFERED_COMPEL: "offered a compel",
    Reason.COMPELLED: "compelled",
    Reason.REFUSED_COMPEL: "refused a compel",
    Reason.DECLARED: "declared",
    Reason.WORDED_INJURY: "worded the injury",
}
_VIGOR = {
    vigor.Reason.FAILED_RUSH: "failed Rush",
    vigor.Reason.REGAINED: "regained",
    vigor.Reason.NEW_CONFLICT: "new conflict",
}


def _vigor_changed(_: Table, event: VigorChanged) -> list[str]:
    change = f"{event.before} → {event.after}"
    if event.reason:
        change = f"{change} ({_VIGOR[event.reason]})"
    return [
        tr("{name}: Vigor {change}", name=event.name, change=change)
        if event.after
        else tr("{name}: Vigor {change}, out", name=event.name, change=change)
    ]


WORDINGS: tuple[Wording[Any], ...] = (
    Wording(ArdorMoved, lambda _, event: [_ARDOR[event.reason].format(source=event.source)]),
    Wording(VigorChanged, _vigor_changed),
)
