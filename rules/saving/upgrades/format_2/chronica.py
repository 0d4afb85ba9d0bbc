"""What format 2 changes in Chronica Feudalis: facts take the place of the sentences that format 1 stored."""

import re

from rules.saving.upgrades.conversions import Body, Conversions, objects_with
from rules.saving.upgrades.format_2 import chronica_conflicts

_ARDOR_REASONS = {
    "from the GM": "given",
    "taken back": "taken-back",
    "set by the GM": "set",
    "new session": "new-session",
    "spent": "spent",
    "invoked": "invoked",
    "endured": "endured",
    "ignored a penalty": "ignored-penalty",
    "paid to hinder": "imposed-penalty",
    "extra action": "extra-action",
    "extra reaction": "extra-reaction",
    "offered a compel": "offered-compel",
    "compelled": "compelled",
    "refused a compel": "refused-compel",
    "declared": "declared",
    "worded the injury": "worded-injury",
}
_VIGOR_REASONS = {"failed Rush": "failed-rush", "regained": "regained", "new conflict": "new-conflict"}
_DIE = r"(?P<source>.{1,90}) d(?P<die>\d\d?)"
_PENALTY = r"(?P<penalty>.{1,80}) d(?P<rank>\d\d?)"
_NOTES = {
    "shrank": f"{_DIE} shrank to d4 under {_PENALTY}",
    "too-small": f"{_PENALTY} is too small to hinder",
    "dropped": rf"Dropped {_DIE}: Vigor (?P<vigor>\d)",
    "lost": f"Lost {_DIE} to {_PENALTY}",
    "endured": f"Endured {_PENALTY}",
    "ignored": f"Paid to ignore {_PENALTY}",
    "rushed": "Vigor Rush: no limit, no penalty",
}
_CALL_RESULTS = {
    "Failure": 0,
    "Success": 1,
    "Double success": 2,
    "Triple success": 3,
    "rolled in secret": "secret",
}
_ALTERATION_BREACHES = {
    "Alterations do not touch a condition or an injury": "not-alterable",
    "A curse can be lowered": "curse-stays",
    "A permanent loss can be lowered": "permanent-loss",
    "Only a d4 aspect can be removed": "too-high-to-remove",
}


def _ardor_moved(body: Body) -> str:
    reason = body["reason"]
    if reason in _ARDOR_REASONS:
        body["reason"] = _ARDOR_REASONS[reason]
    elif reason.startswith("from "):
        body.update(reason="received", source=reason.removeprefix("from "))
    else:
        body["reason"] = "given" if body["change"] > 0 else "spent"
    return "ArdorMoved"


def _tokens_on_card(body: Body) -> None:
    for moved in body.get("tokens", ()):
        _ardor_moved(moved)


def _vigor_changed(body: Body) -> None:
    body["reason"] = _VIGOR_REASONS.get(body.get("reason", ""))


def _adjustment(note: str) -> Body | None:
    for effect, pattern in _NOTES.items():
        if found := re.fullmatch(pattern, note):
            facts: Body = {"effect": effect, **found.groupdict()}
            facts.update({field: int(facts[field]) for field in ("die", "vigor") if field in facts})
            if "penalty" in facts:
                facts["penalty"] = {"name": facts["penalty"], "die": int(facts.pop("rank"))}
            return facts
    return None


def _rolls(body: Body) -> None:
    for roll in objects_with(body, "dice", "notes"):
        notes = roll.pop("notes")
        roll["real_dice"] = "Real dice, typed in" in notes
        roll["adjustments"] = list(filter(None, map(_adjustment, notes)))


def _checked(body: Body) -> None:
    deed = body.pop("deed", "")
    if deed.startswith("treats "):
        body.update(purpose="treatment", injury=deed.removeprefix("treats "))
    else:
        body["purpose"] = {"moves": "long-move", "rows": "rowing"}.get(deed, "check")


def _aspect_used(body: Body) -> None:
    """A declaration's sentence did not name its maker, and its wording still does not."""
    name, accepts, _ = body.pop("text").rpartition(" accepts.")
    body.update(name=name, use="compel" if accepts else "declaration")


def _skill_name(body: Body) -> None:
    body["skill_name"] = body["skill"]


def _call_results(body: Body) -> None:
    body["results"] = {key: _CALL_RESULTS.get(result, "gone") for key, result in body.get("results", {}).items()}


def _alteration(body: Body) -> None:
    """Only the rules that are checked again at its approval need a key."""
    body["overruled"] = [
        f"{code}/{body['character']}/"
        for start, code in _ALTERATION_BREACHES.items()
        if any(refusal.startswith(start) for refusal in body["overruled"])
    ]


def _brands(body: Body) -> None:
    """Format 1 took any aspect with this word in it for a curser's brand."""
    for aspect in objects_with(body.get("aspects"), "name"):
        if "witch" in str(aspect["name"]).casefold():
            aspect["brand"] = True


CONVERSIONS = Conversions(
    records=[
        ("Alteration", _alteration),
        ("Call", _call_results),
        ("Call", _skill_name),
        ("Character", _brands),
        ("Exchange", _rolls),
        ("Exchange", _tokens_on_card),
        ("Leg", _rolls),
        ("Leg", _tokens_on_card),
        ("Lesson", _skill_name),
        *chronica_conflicts.RECORDS,
    ],
    events=[
        *chronica_conflicts.EVENTS,
        ("AspectUsed", _aspect_used),
        ("Checked", _checked),
        ("Checked", _rolls),
        ("PoolThrown", _rolls),
        ("TokenMoved", _ardor_moved),
        ("VigorChanged", _vigor_changed),
    ],
)
