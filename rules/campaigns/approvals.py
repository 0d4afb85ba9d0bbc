"""Sheets and self-given changes that are unusual. They wait for the GM, who sees what is unusual listed.

Each game says what is unusual, in `Game.unusual`. A rule that lets a player write on a sheet by hand or bring one in
does so inside `unless_unusual`.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from pydantic import ValidationError

from rules.campaigns import roster
from rules.core import limits
from rules.core.campaign import Campaign, Character, Prompt, Wait, changes
from rules.core.errors import Refusal, WrongField
from rules.core.events import Event
from rules.core.game import AnyGame
from rules.core.model import Model, Record, swap
from rules.core.move import AnyMove
from rules.house import adoption, editing
from rules.house.entries import Entry, setting_of, with_setting
from rules.language.translate import tr, tr_context


class Unusual(Model):
    """One thing that the GM should know before approving."""

    code: str
    text: str


class Approval(Prompt):
    """A sheet as a player would have it. Each game's subclass gives the sheets its own class."""

    seat: int
    sheet: Character
    before: Character | None
    """The sheet when the change was asked for, or None for one that is to join."""
    unusual: tuple[Unusual, ...]
    entries: tuple[Entry, ...] = ()
    """What the sheet brings from another setting, which approving it adopts."""

    @property
    def needs(self) -> Iterable[int]:
        return (self.before.id,) if self.before else ()

    @property
    def waits(self) -> tuple[Wait, ...]:
        return (Wait(None, tr_context("task", "approve {character}'s sheet", character=self.sheet.name)),)


class ApprovalAsked(Event):
    tag = "ApprovalAsked"

    name: str
    unusual: tuple[Unusual, ...]


@contextmanager
def unless_unusual(move: AnyMove, entries: tuple[Entry, ...] = ()) -> Iterator[None]:
    """Take back what happens inside, and ask the GM instead, if it leaves a sheet unusual. It must throw no dice.

    Inside, the setting has the `entries` that a new sheet brings. If it lacked any, even a GM is asked.
    """
    campaign, told = move.campaign, len(move.events)
    adopted = [
        Unusual(code="new-entry", text=tr("{entry}, which this table's setting would adopt", entry=choice.label))
        for choice in editing.choices(move, adoption.adopt(move, entries))
    ]
    yield
    if move.is_gm and not adopted:
        return
    held = [
        (before, after, found)
        for _, before, after in changes(campaign, move.campaign)
        if isinstance(after, Character) and move.plays(after)
        if (found := (*adopted, *move.game.unusual(move, before, after)))
    ]
    if held:
        move.campaign = campaign
        del move.events[told:]
    for before, after, found in held:
        if sum(each.seat == move.seat for each in move.all(Approval)) >= limits.APPROVALS:
            raise Refusal(
                tr(
                    "{limit} of your sheets or changes already wait for the GM. Withdraw one first.",
                    limit=limits.APPROVALS,
                ),
                "too-many-approvals",
            )
        asked = move.game.approval(
            **move.asking(), seat=move.seat, sheet=after, before=before, unusual=found, entries=entries
        )
        with move.on_card(move.put(asked).id):
            move.emit(ApprovalAsked(name=after.name, unusual=found))


def setting_for(game: AnyGame, campaign: Campaign, record: Record) -> Campaign:
    """The campaign whose content a record is checked against. A waiting sheet has the entries that it brings."""
    if not (isinstance(record, Approval) and record.entries):
        return campaign
    brought = {entry.ref: entry for entry in record.entries}
    if not game.house.is_sound(brought):
        raise WrongField("entries", tr("they are not as they were exported"))
    return with_setting(campaign, {**brought, **setting_of(campaign)}.values())


def _changed_since() -> Refusal:
    return Refusal(
        tr("That part of the sheet has changed since this was asked. Decline it, and make the change yourself."),
        "changed-since",
    )


def _merged(before: object, wanted: object, now: object) -> object:
    """`now`, with whatever differs between `before` and `wanted`, so that play in the meantime is not lost."""
    if wanted == before:
        return now
    if now == before:
        return wanted
    if isinstance(before, Model) and isinstance(wanted, Model) and isinstance(now, Model):
        return now.but(**{key: _merged(old, getattr(wanted, key), getattr(now, key)) for key, old in before})
    if isinstance(before, dict) and isinstance(wanted, dict) and isinstance(now, dict):
        merged = {key: _merged(before.get(key), wanted.get(key), now.get(key)) for key in {**now, **wanted}}
        return {key: value for key, value in merged.items() if value is not None}
    if isinstance(before, tuple) and isinstance(wanted, tuple) and isinstance(now, tuple):
        added = list(wanted)
        for old in before:
            if old in added:
                added.remove(old)
            elif old in now:
                now = swap(now, old, None)
            else:
                raise _changed_since()
        return (*now, *added)
    raise _changed_since()


def _apply(move: AnyMove, before: Character, wanted: Character) -> None:
    merged = _merged(before, wanted, move.character(before.id))
    assert isinstance(merged, Character)
    try:
        move.put(type(merged).model_validate_json(merged.model_dump_json()))
    except ValidationError:
        raise _changed_since() from None


def rule_on(move: AnyMove, prompt_id: int, approved: bool) -> None:
    move.gm_only(tr("Only the GM can approve or decline a sheet."))
    asked: Approval = move.prompt(move.game.approval, prompt_id)
    with move.answering(asked):
        if not approved:
            move.tell(tr("Declined. Nothing has changed."))
        elif asked.before:
            _apply(move, asked.before, asked.sheet)
            move.tell(
                tr("Approved: {character}'s sheet is changed.", character=asked.sheet.name),
                move.character(asked.before.id),
            )
        else:
            adoption.adopt(move, asked.entries)
            added = roster.add_players(move, asked.sheet, asked.seat)
            move.tell(tr("Approved: {character} joins the story.", character=added.name), added)
    move.game.carry_on(move)


def withdraw(move: AnyMove, prompt_id: int) -> None:
    asked: Approval = move.prompt(move.game.approval, prompt_id)
    if asked.seat != move.seat:
        raise Refusal(tr("Only whoever asked can withdraw that. The GM can decline it."), "not-your-request")
    with move.answering(asked):
        move.tell(tr("Withdrawn."))
