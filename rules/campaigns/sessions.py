"""Game sessions and story days."""

from rules.core import limits, prose
from rules.core.campaign import Grant
from rules.core.errors import Refusal
from rules.core.events import Event
from rules.core.move import AnyMove
from rules.language.translate import tr


class SessionStarted(Event):
    tag = "SessionStarted"

    number: int


class SessionEnded(Event):
    tag = "SessionEnded"

    number: int


class SessionSummed(Event):
    """The GM's summary of a session. A later one takes its place."""

    tag = "SessionSummed"

    number: int
    summary: str


class DaysPassed(Event):
    tag = "DaysPassed"

    days: int
    day: int
    """The story day that it now is."""


def start(move: AnyMove) -> None:
    move.gm_only(tr("Only the GM can start a session."))
    settings = move.change(move.settings, session=move.settings.session + 1, between_sessions=False)
    move.emit(SessionStarted(number=settings.session))
    # Tokens are reset, so removing last session's reaction has nothing left to take back.
    for grant in move.all(Grant):
        move.drop(grant)
    move.game.session_started(move)


def sum_up(move: AnyMove, number: int, summary: str) -> None:
    move.gm_only(tr("Only the GM can sum up a session."))
    if not (words := prose.tidy(summary)):
        raise Refusal(tr("That summary is empty. Type a few lines, or leave it out."), "empty")
    if len(words) > limits.FREE_TEXT:
        raise Refusal(
            tr(
                "That summary has {count:,} characters, and the limit is {limit:,}. Shorten it.",
                count=len(words),
                limit=limits.FREE_TEXT,
            ),
            "too-long",
        )
    move.emit(SessionSummed(number=number, summary=words))


def end(move: AnyMove, summary: str = "") -> None:
    """For a session that has already ended, this only gives it the summary."""
    move.gm_only(tr("Only the GM can end a session."))
    if move.settings.between_sessions and summary:
        sum_up(move, move.settings.session, summary)
        return
    if move.settings.between_sessions:
        raise Refusal(tr("This session has already ended. Begin the next with /session start."), "session-over")
    move.change(move.settings, between_sessions=True)
    move.emit(SessionEnded(number=move.settings.session))
    move.game.session_ended(move)
    if summary:
        sum_up(move, move.settings.session, summary)


def pass_days(move: AnyMove, days: int = 1) -> None:
    move.gm_only(tr("Only the GM can move the story on."))
    advance(move, days)


def advance(move: AnyMove, days: int) -> None:
    """Move the story day on, for a rule that has already settled who may."""
    settings = move.change(move.settings, day=move.settings.day + limits.amount(days, tr("number of days")))
    move.emit(DaysPassed(days=days, day=settings.day))
    move.game.days_passed(move, days)
