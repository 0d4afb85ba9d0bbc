"""Taking some moves' changes out of a campaign, and making sure that play can go on from what is left."""

from collections import Counter
from collections.abc import Sequence

from pydantic import ValidationError

from rules.core import limits, names
from rules.core.campaign import Campaign, Change, Character, Prompt, Scene, Settings, changes
from rules.core.events import TokenMoved
from rules.core.model import Record
from rules.core.move import AnyMove
from rules.core.table import Table
from rules.language.translate import tr
from rules.undo.fields import Obstacle, Reversal, Versions, built_on
from rules.undo.game_undo import Slip
from rules.undo.history import Step, in_force


def restore(move: AnyMove, key: int, record: Record | None) -> None:
    if record is not None:
        move.put(record)
    elif made := move.campaign.record(key):
        move.drop(made)


def _tokens_were_set(record: Record, later: Sequence[Step]) -> bool:
    holder = record.id if isinstance(record, Character) else None
    return any(
        isinstance(event, TokenMoved) and event.character == holder and event.counts_towards is None
        for step in later
        for event in step.entry.events
    ) or any(
        isinstance(old, Settings) and isinstance(new, Settings) and old.session != new.session
        for step in later
        for _, old, new in step.changes.values()
    )


def _reversed(move: AnyMove, change: Change, later: Sequence[Step]) -> Record | None:
    (key, before, after), rules = change, move.game.undoing
    now, since = move.campaign.record(key), [step.changes[key][1:] for step in later if key in step.changes]
    newcomer = before is None and isinstance(after, Character)
    if newcomer and any(event.character == key for step in later for event in step.entry.events):
        raise built_on(key)
    if now == after and not since:
        return before
    if isinstance(before or after, rules.exchanges) and before is None:
        return None
    if isinstance(before or after, rules.fleeting) or (before is None and isinstance(after, rules.made_on_first_use)):
        return now
    if before is None or (isinstance(before, Prompt) and not isinstance(before, rules.divisible)):
        raise built_on(key)
    try:
        found = Reversal(rules.kinds, _tokens_were_set(before, later)).of(Versions(before, after, now, since))
    except Obstacle as obstacle:
        obstacle.record = key
        raise
    return found if isinstance(found, Record) else None


def take_out(move: AnyMove, group: Sequence[Step], history: Sequence[Step]) -> None:
    """Reverse the moves of `group`, which is oldest first. Raises `Obstacle`."""
    current = Table(move.game, move.campaign, move.actor)
    numbers = {step.entry.number for step in group}
    others = [step for step in history if step.entry.number not in numbers]
    whole: dict[int, Change] = {}
    drifted = []
    for step in reversed(group):
        later = in_force(others, step.entry.number)
        for key, change in step.changes.items():
            if (now := move.campaign.record(key)) != change.after:
                drifted.append(Change(key, change.after, now))
            restore(move, key, _reversed(move, change, later))
            whole[key] = whole.get(key, change)._replace(before=change.before)
    since = [change for step in in_force(others, min(numbers)) for change in step.changes.values()]
    if since or drifted:
        move.game.undoing.mend(move, Slip(current, whole, [each for each in (*since, *drifted) if each.id in whole]))
        check(move, current.campaign)
        move.game.carry_on(move)


def check(move: AnyMove, current: Campaign) -> None:
    """Raise `Obstacle` unless the campaign, as the move has changed it from `current`, holds together."""
    alive = {record.id for record in move.campaign.records()}
    for record in move.campaign.records():
        if not alive.issuperset(record.needs):
            raise Obstacle(tr("A later move relies on what would be gone."), "relied-on", record.id)
    changed = changes(current, move.campaign)
    if not move.game.house.survives_undo(current, move, (new for _, _, new in changed if new)):
        raise Obstacle(tr("Something would be left with an entry that the setting lacks."), "relied-on")
    for key, old, new in changed:
        if new is None:
            continue
        try:
            type(new).model_validate_json(new.model_dump_json())
        except ValidationError:
            raise Obstacle(tr("It would leave a sheet or a scene past its limits."), "past-limits", key) from None
        if isinstance(new, Character) and not (isinstance(old, Character) and old.name == new.name):
            twins = (each for each in move.all(Character) if each.id != key and names.same(each.name, new.name))
            if twin := next(twins, None):
                raise Obstacle(tr("Two characters would have one name."), "name-taken", twin.id)
        if isinstance(new, Scene) and len(new.present) > limits.IN_SCENE:
            raise Obstacle(tr("The scene would have too many in it."), "past-limits", key)
    playing = Counter(scene.channel for scene in move.all(Scene) if scene.channel)
    for scene in reversed(move.all(Scene)):
        if scene.channel and playing[scene.channel] > 1:
            raise Obstacle(tr("Another scene has begun in its channel."), "scene-begun", scene.id)
    move.game.undoing.check(move)
