"""The words for reminders, deadlines and loans."""

from typing import Any

from rules.by_post.deadlines import DeadlinePassed, PaceSet, TurnPassed
from rules.by_post.lending import Lent
from rules.core.narration import Wording
from rules.core.table import AnyTable
from rules.language.translate import tr, tr_plural


def pace(remind: int, deadline: int) -> list[str]:
    reminder = tr_plural("A reminder after {count} hour", "A reminder after {count} hours", remind)
    orders = tr_plural(
        "Standing orders answer after {count} hour", "Standing orders answer after {count} hours", deadline
    )
    return [reminder if remind else tr("No reminders"), orders if deadline else tr("No deadline")]


def _deadline_passed(_: AnyTable, event: DeadlinePassed) -> list[str]:
    if event.answered:
        return [tr("Time is up: standing orders answer for {character}", character=event.name)]
    return [
        tr(
            "Time is up for {character}, but standing orders cannot answer. It is for the GM to settle.",
            character=event.name,
        )
    ]


def _turn_passed(_: AnyTable, event: TurnPassed) -> list[str]:
    return [
        tr("{character} is away, and passes", character=event.name)
        if event.away
        else tr("{character} passes", character=event.name)
    ]


def _lent(_: AnyTable, event: Lent) -> list[str]:
    return [
        tr("{character} is back with their own player", character=event.name)
        if event.returned
        else tr("{character} is lent to a friend", character=event.name)
    ]


WORDINGS: tuple[Wording[Any], ...] = (
    Wording(DeadlinePassed, _deadline_passed),
    Wording(Lent, _lent),
    Wording(PaceSet, lambda _, event: pace(event.remind, event.deadline)),
    Wording(TurnPassed, _turn_passed),
)
