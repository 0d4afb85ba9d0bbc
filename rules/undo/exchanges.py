"""Finding all the moves of an exchange: the attack, the defence, the damage and whatever else its card tells."""

from collections.abc import Sequence

from rules.core.campaign import Character, Prompt, Scene
from rules.core.move import AnyMove
from rules.core.table import AnyTable
from rules.language.translate import tr
from rules.undo.fields import Obstacle
from rules.undo.history import Step


def _cards(table: AnyTable, step: Step) -> set[int]:
    """The cards of the exchanges that a move plays a part in. To end a scene or tidy one away is to play none."""
    changes = step.changes.values()
    if any(isinstance(before, Scene | Character) and after is None for _, before, after in changes):
        return set()
    told = {event.card for event in step.entry.events}
    return {
        prompt.shown_on
        for _, before, after in changes
        if isinstance(prompt := after or before, Prompt) and isinstance(prompt, table.game.undoing.exchanges)
        if after is not None or prompt.shown_on in told
    }


def cards(table: AnyTable, group: Sequence[Step]) -> set[int]:
    return {card for step in group for card in _cards(table, step)}


def opened(group: Sequence[Step]) -> set[int]:
    """The prompts that these moves made."""
    changes = (change for step in group for change in step.changes.values())
    return {key for key, before, after in changes if before is None and isinstance(after, Prompt)}


def whole(table: AnyTable, history: Sequence[Step], target: Step) -> list[Step]:
    """The move with the rest of its exchange, and of any riposte to that, oldest first."""
    shared, group = _cards(table, target), []
    for step in reversed(history):
        if step is target or (step.entry.stands and step.entry.undoable and shared & _cards(table, step)):
            group.append(step)
            shared |= _cards(table, step) & opened([step])
    if not shared <= opened(group):
        raise Obstacle(tr("Its exchange began before the moves that undo can reach."), "out-of-reach")
    return group


def redraw_finished(move: AnyMove, history: Sequence[Step], group: Sequence[Step]) -> None:
    """Give back their cards to the prompts of these restored moves that had ended before the undo."""
    made = {key for key in opened(group) if move.campaign.record(key) is None}
    last: dict[int, Prompt] = {}
    for entry, changes in reversed(history):
        for key, before, after in changes.values():
            if key in made and after is None and isinstance(before, Prompt) and entry.undid is None:
                outcome = tuple(event for event in entry.events if event.card == key and not event.secret)
                last[key] = before.but(outcome=outcome)
    shown = cards(move, group)
    for key, prompt in ((key, prompt) for key, prompt in last.items() if key in shown):
        others = [other for other in last.values() if other.shown_on == key != other.id]
        move.closed[key] = move.game.undoing.put_away(prompt, others)
