"""The words for reminders, deadlines and loans."""

from typing import Any

from rules.by_post.deadlines import DeadlinePassed, PaceSet, TurnPassed
from rules.by_post.lending import Lent
from rules.core.narration import Wording
from rules.core.table import AnyTable
from rules.language.translate import tr


def pace(remind: int, deadline: int) -> list[str]:
    reminder = {0: tr("No reminders"), 1: tr("A reminder after 1 hour")}.get(remind, f"A reminder after {remind} hours")
    orders = {0: tr("No deadline"), 1: tr("Standing orders answer after 1 hour")}
    return [reminder, orders.get(deadline, f"Standing orders answer after {deadline} hours")]


def _deadline_passed(_: AnyTable, event: DeadlinePassed) -> list[str]:
    if event.answered:
        return [tr("Time is up: standing orders answer for {name}", name=event.name)]
    return [
        tr("Time is up for {name}, but standing orders cannot answer. It is for the GM to settle.", name=event.name)
    ]


def _turn_passed(_: AnyTable, event: TurnPassed) -> list[str]:
    return [tr("{name} is away, and passes", name=event.name) if event.away else tr("{name} passes", name=event.name)]


def _lent(_: AnyTable, event: Lent) -> list[str]:
    return [
        tr("{name} is back with their own player", name=event.name)
        if event.returned
        else tr("{name} is lent to a friend", name=event.name)
    ]


WORDINGS: tuple[Wording[Any], ...] = (
    Wording(DeadlinePassed, _deadline_passed),
    Wording(Lent, _lent),
    Wording(PaceSet, lambda _, event: pace(event.remind, event.deadline)),
    Wording(TurnPassed, _turn_passed),
)
