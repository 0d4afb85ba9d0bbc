"""When a wait earns a reminder, and when standing orders answer it. The time comes in with the actor."""

from typing import NamedTuple

from rules.by_post import waits
from rules.by_post.waits import OpenWait
from rules.core import limits
from rules.core.campaign import MOST_HOURS, Actor, Settings
from rules.core.errors import Refusal
from rules.core.events import Event
from rules.core.move import AnyMove
from rules.core.table import NOBODY, AnyTable
from rules.language.translate import tr, tr_plural

HOUR = 3_600
LATE = HOUR
"""A deadline that is noticed later than this fell during an outage, when nobody could have answered."""
ABANDONED = 30 * 24 * HOUR
"""After this long with no move by a person, a campaign is left in peace."""


class DeadlinePassed(Event):
    tag = "DeadlinePassed"

    name: str
    answered: bool = True
    """False if the rules left standing orders no way to answer."""


class TurnPassed(Event):
    """A turn went by without its player."""

    tag = "TurnPassed"

    name: str
    away: bool = False


class PaceSet(Event):
    tag = "PaceSet"

    remind: int
    deadline: int


class Alarm(NamedTuple):
    at: int
    is_deadline: bool
    waiting: OpenWait


def set_pace(move: AnyMove, remind: int | None, deadline: int | None) -> None:
    """Both are in hours, with 0 for never. None leaves one as it is."""
    move.gm_only(tr("Only the GM can set reminders and deadlines."))
    remind = move.settings.remind if remind is None else remind
    deadline = move.settings.deadline if deadline is None else deadline
    limits.amount(remind, tr("number of hours before a reminder"), least=0, most=MOST_HOURS)
    limits.amount(deadline, tr("number of hours before a deadline"), least=0, most=MOST_HOURS)
    if deadline and remind >= deadline:
        raise Refusal(
            tr_plural(
                "A reminder after {count} hour would not come before a deadline of {deadline}. Give a shorter "
                "remind: or a longer deadline:.",
                "A reminder after {count} hours would not come before a deadline of {deadline}. Give a shorter "
                "remind: or a longer deadline:.",
                remind,
                deadline=deadline,
            ),
            "reminder-after-deadline",
        )
    move.change(move.settings, remind=remind, deadline=deadline)
    move.emit(PaceSet(remind=remind, deadline=deadline))


def _grace(settings: Settings) -> int:
    """The time that a reminder always leaves for an answer."""
    return (settings.deadline - settings.remind) * HOUR


def deadline_of(table: AnyTable, waiting: OpenWait) -> int | None:
    """When standing orders will answer, if they will."""
    settings, time = table.settings, waiting.time
    if not (waits.is_timed(settings) and settings.deadline) or time.expired or waits.why_unanswerable(table, waiting):
        return None
    usual = max(time.since, table.campaign.wait_times.timed_from) + settings.deadline * HOUR
    return usual if time.reminded is None else max(usual, time.reminded + _grace(settings))


def _alarm(table: AnyTable, waiting: OpenWait) -> Alarm | None:
    remind, time, now = table.settings.remind, waiting.time, table.actor.now
    if remind and time.reminded is None:
        return Alarm(max(time.since, table.campaign.wait_times.timed_from) + remind * HOUR, False, waiting)
    deadline = deadline_of(table, waiting)
    return None if deadline is None else Alarm(deadline, now - deadline <= LATE, waiting)


def alarms(table: AnyTable) -> list[Alarm]:
    """What is next due for each wait, the soonest first."""
    if not waits.is_timed(table.settings) or table.actor.now - table.campaign.wait_times.last_played > ABANDONED:
        return []
    found = (_alarm(table, waiting) for waiting in waits.open_waits(table))
    return sorted(filter(None, found), key=lambda alarm: alarm.at)


def next_alarm(table: AnyTable) -> int | None:
    return next((alarm.at for alarm in alarms(table)), None)


def due(table: AnyTable, *, deadlines: bool) -> list[OpenWait]:
    """The waits that are now due their deadline, or else their reminder."""
    return [each.waiting for each in alarms(table) if each.at <= table.actor.now and each.is_deadline == deadlines]


def actor_for(table: AnyTable, waiting: OpenWait) -> Actor:
    """Who makes a deadline's move: no person, where the question was asked."""
    channel, place = waiting.prompt.channel, waits.channel_of(table, waiting.prompt)
    parent = None if place == channel else place
    return Actor(user=NOBODY, channel=channel, parent=parent, now=table.actor.now, by_deadline=True)


def answer_overdue(move: AnyMove) -> None:
    """Have standing orders answer every wait in this channel whose deadline has come."""
    named: set[int] = set()
    rules = move.game.wait_rules
    keys = {each.time.key for each in due(move, deadlines=True) if each.prompt.channel == move.actor.channel}
    # Each answer can end other waits, so the list is drawn up afresh. Questions come first: a turn may hang on one.
    while overdue := [each for each in waits.open_waits(move) if each.time.key in keys]:
        waiting = min(overdue, key=lambda each: rules[type(each.prompt)].is_turn(each.prompt, each.wait))
        keys.remove(waiting.time.key)
        move.campaign = waits.marked(move.campaign, [waiting], expired=True)
        character = move.character(waiting.wait.character or 0)
        campaign, actor, told, closed = move.campaign, move.actor, len(move.events), dict(move.closed)
        event = DeadlinePassed(character=character.id, name=character.name)
        try:
            if character.id not in named:
                move.emit(event, character)
            if answer := rules[type(waiting.prompt)].answer:
                answer(move, waiting.prompt, character)
            named.add(character.id)
        except Refusal:
            move.campaign, move.actor, move.closed, move.card = campaign, actor, closed, None
            del move.events[told:]
            move.emit(event.but(answered=False), character)
