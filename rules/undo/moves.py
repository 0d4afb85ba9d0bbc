"""/undo and /redo, which are moves themselves. Each takes the journal's latest entries, newest first."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from rules.core import limits, names
from rules.core.errors import Refusal
from rules.core.events import Redone, Undone
from rules.core.move import AnyMove
from rules.core.names import Choice
from rules.core.table import AnyTable
from rules.language.translate import tr
from rules.undo import exchanges, reversing
from rules.undo.fields import Obstacle
from rules.undo.history import Entry, Step, in_force, steps


def choices(table: AnyTable, recent: Iterable[Entry]) -> list[Choice[int]]:
    """The moves that the GM can name."""
    offered = ((entry.number, entry.summary(table)) for entry in recent if table.is_gm and entry.on_offer(table))
    return [
        Choice(f"{number}. {summary[: limits.NAME]}", number, (str(number),), number) for number, summary in offered
    ]


@contextmanager
def _naming_obstacles(move: AnyMove, opening: str, later: Sequence[Step]) -> Iterator[None]:
    """`later` is oldest first."""
    try:
        yield
    except Obstacle as obstacle:
        key = obstacle.record
        about = (
            s.entry for s in reversed(later) if key in s.changes or any(e.character == key for e in s.entry.events)
        )
        if key is not None and (entry := next(about, None)):
            advice = tr(
                "Undo “{move}” (move {number}) first, or have the GM set things by hand.",
                move=entry.summary(move),
                number=entry.number,
            )
        else:
            advice = tr("Have the GM set things by hand.")
        raise Refusal(f"{opening} {obstacle} {advice}", obstacle.code) from None


def _cannot_undo(table: AnyTable, entry: Entry) -> str:
    return tr("“{move}” cannot be undone.", move=entry.summary(table))


def _take_back(move: AnyMove, group: Sequence[Step], history: Sequence[Step]) -> None:
    first, *rest = (step.entry for step in group)
    public = bool(first.seen_from(move.in_public()))
    summary = first.summary(move.in_public() if public else move)
    move.emit(Undone(number=first.number, also=tuple(each.number for each in rest), summary=summary, secret=not public))
    later = [step for step in in_force(history, first.number) if step.entry not in rest]
    with _naming_obstacles(move, _cannot_undo(move, first), later), move.in_secret(not public):
        reversing.take_out(move, group, history)
    move.voided = exchanges.cards(move, group) & exchanges.opened(group)
    move.undid, move.undoable = first.number, False


def undo(move: AnyMove, recent: Iterable[Entry]) -> None:
    """Take back the latest move made here."""
    since: list[Step] = []
    for step in steps(move.campaign, recent):
        if step.entry.on_offer(move):
            break
        since.append(step)
    else:
        raise Refusal(
            tr(
                "There is nothing to undo here. Undo reaches this scene's moves among the campaign's last {limit}.",
                limit=limits.UNDO_DEPTH,
            ),
            "nothing-to-undo",
        )
    target, summary = step.entry, step.entry.summary(move)
    if not move.is_gm and target.seat != move.seat:
        raise Refusal(
            tr("The latest move here, “{move}”, is not yours. Ask the GM to undo it.", move=summary),
            "not-your-move",
        )
    if not move.is_gm and target.threw:
        raise Refusal(
            tr("“{move}” threw dice, and players cannot take dice back. Ask the GM to undo it.", move=summary),
            "move-threw-dice",
        )
    for later, changes in since:
        if later.stands and changes.keys() & target.before.keys():
            raise Refusal(
                tr(
                    "“{move}” cannot be undone: “{later_move}” has since changed the same things. Undo that first, "
                    "where it was made, or have the GM name this move with /undo move:.",
                    move=summary,
                    later_move=later.summary(move),
                ),
                "changed-since",
            )
    _take_back(move, [step], since)


def undo_named(move: AnyMove, recent: Iterable[Entry], named: int | str) -> None:
    """Take back one earlier move, with the rest of its exchange. Later moves stand."""
    move.gm_only(tr("Only the GM can take back an earlier move."))
    history = list(steps(move.campaign, recent))
    offered = choices(move, (step.entry for step in history))
    if (
        isinstance(named, str)
        and (digits := named.removeprefix("#").partition(". ")[0]).isdecimal()
        and len(digits) < 10
    ):
        named = int(digits)
    number = names.pick(named, offered, tr("move")) if isinstance(named, str) else named
    target = next((step for step in history if step.entry.number == number), None)
    if target and target.entry.undone:
        raise Refusal(tr("That move has already been undone. /redo restores the latest undo."), "already-undone")
    if target is None or not target.entry.on_offer(move):
        raise Refusal(
            tr(
                "That move cannot be undone here. Undo reaches this scene's moves among the campaign's last {limit}. "
                "/undo move: lists them.",
                limit=limits.UNDO_DEPTH,
            ),
            "out-of-reach",
        )
    with _naming_obstacles(move, _cannot_undo(move, target.entry), ()):
        group = exchanges.whole(move, history, target)
    _take_back(move, group, history)


def redo(move: AnyMove, recent: Iterable[Entry], number: int | None = None) -> None:
    """Take back the latest undo made here. A button gives the `number` of the undo that it was drawn for."""
    history = list(steps(move.campaign, recent))
    undos = (
        (step, event)
        for step in history
        for event in step.entry.seen_from(move)
        if isinstance(event, Undone) and step.entry.made_here(move) and not step.entry.undone
    )
    if (found := next((each for each in undos if number in (None, each[0].entry.number)), None)) is None:
        raise Refusal(
            tr("There is nothing to redo here. /redo restores what /undo has just taken back."), "nothing-to-redo"
        )
    (entry, changes), undone = found
    if not move.is_gm and entry.seat != move.seat:
        raise Refusal(
            tr("Someone else undid “{move}”. Ask the GM to restore it.", move=undone.summary), "not-your-move"
        )
    opening, later = tr("“{move}” cannot be restored.", move=undone.summary), in_force(history, entry.number)
    altered = {key for key, _, after in changes.values() if move.campaign.record(key) != after}
    if altered or any(step.entry.on_offer(move) for step in later):
        blocking = (step.entry for step in later if step.entry.on_offer(move) or altered & step.changes.keys())
        since = next((each.summary(move) for each in blocking), tr("another move"))
        raise Refusal(
            tr(
                "“{move}” cannot be restored. Play has moved on with “{later_move}”. Make the move again instead.",
                move=undone.summary,
                later_move=since,
            ),
            "changed-since",
        )
    current = move.campaign
    for key, before, _ in changes.values():
        reversing.restore(move, key, before)
    if later:
        with _naming_obstacles(move, opening, later):
            reversing.check(move, current)
    exchanges.redraw_finished(move, history, [step for step in history if step.entry.number in undone.numbers])
    move.emit(Redone(numbers=undone.numbers, summary=undone.summary, secret=undone.secret))
    move.undid, move.undoable = entry.number, False
