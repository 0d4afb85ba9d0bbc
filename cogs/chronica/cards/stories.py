"""The card that tells what a move did, and the changes listed at the foot of an exchange or a leg of a chase."""

from collections.abc import Sequence
from functools import partial

from bot.cards.card import Card
from bot.cards.dice import DiceLine
from bot.cards.events import byline, compose, token_lines
from cogs.chronica.cards import dice
from rules.chronica.adventuring.purse import PurseRolled
from rules.chronica.character.creation import CharacterCreated
from rules.chronica.character.sheet import Table, aspect_label
from rules.chronica.character.supplies import SupplyRolled
from rules.chronica.character.vigor import VigorChanged
from rules.chronica.conflict.events import Defeated, ExchangeOpened, InitiativeOrdered, InitiativeRerolled
from rules.chronica.conflict.state import Ongoing
from rules.chronica.content.labels import label_of
from rules.chronica.rolling.checks import Checked
from rules.chronica.rolling.pool import OUTCOMES
from rules.chronica.rolling.rolls import PoolThrown
from rules.chronica.rolling.training import LearningRolled
from rules.chronica.wording.conflict import DEFEATS
from rules.core import names
from rules.core.events import Event
from rules.core.name_lists import grouped_names
from rules.core.narration import describe
from rules.language.translate import Message, tr, tr_name

_PURPOSES = {
    "treatment": Message("treating {injury}"),
    "long-move": Message("a long move"),
    "rowing": Message("at the oars"),
}
_TOPICS = {"check": "Successes", "treatment": "Healing", "long-move": "Combat", "rowing": "Chases"}
_EXCHANGE_TOPICS = {"attack": "Attacks", "maneuver": "Maneuvers", "negate": "Maneuvers", "curse": "Curses"}


def _checked(table: Table, event: Checked) -> Card:
    roll = event.roll
    rolled = tr("Rowing") if event.purpose == "rowing" else table.content.skill_name(roll.skill)
    caption = dice.against(rolled, event.target)
    lines = dice.pool_lines(table, roll, caption, event.target)
    if opposed := event.opposed:
        resisting = tr(
            "{defender} resists with {skill}", defender=opposed.name, skill=table.content.skill_name(opposed.skill)
        )
        lines += dice.short_pool_lines(table, opposed, resisting, event.target)
    elif event.difficulty:
        lines.append(
            DiceLine(
                [dice.face(event.difficulty, event.target)],
                tr("The difficulty, a d{die}", die=event.difficulty),
            )
        )
    doing = _PURPOSES[event.purpose](injury=aspect_label(event.injury)) if event.purpose in _PURPOSES else ""
    purpose = " · ".join(filter(None, (roll.label, doing)))
    by = byline(table, roll.character, roll.name, purpose)
    return Card(OUTCOMES[event.successes](), lines, byline=by, details=True, topic=_TOPICS[event.purpose])


def _pool_thrown(table: Table, event: PoolThrown, earlier: Sequence[Event]) -> Card:
    roll, skill = event.roll, table.content.skill_name(event.roll.skill)
    if not earlier:
        by = byline(table, roll.character, roll.name, roll.label)
        return Card(
            tr("{character} rolls {skill}", character=roll.name, skill=skill),
            dice.pool_lines(table, roll, skill),
            byline=by,
            details=True,
        )
    if isinstance(lesson := earlier[-1], LearningRolled):
        return Card("", dice.pool_lines(table, roll, dice.against(skill, lesson.needed), lesson.needed), details=True)
    return Card(
        "",
        dice.short_pool_lines(table, roll, tr("{character} rolls {skill}", character=roll.name, skill=skill)),
        details=True,
    )


def _learning_rolled(table: Table, event: LearningRolled) -> Card:
    skill = table.content.skill_name(event.skill)
    if event.risen_to:
        return Card(
            tr("Success: {skill} rises to d{die}", skill=skill, die=event.risen_to),
            tone="good",
            topic="Training",
        )
    return Card(tr("Failure: {skill} stays in training", skill=skill), tone="bad", topic="Training")


def purse_card(table: Table, event: PurseRolled) -> Card:
    lines = [
        DiceLine([dice.face(event.purse_die, event.purse_face, counted=event.won)], tr("The purse")),
        DiceLine([dice.face(event.item_die, event.item_face)], tr("The price")),
    ]
    by = byline(table, event.character, event.name, tr("bargaining for the {tool}", tool=label_of(event.item)))
    return Card(OUTCOMES[event.won](), lines, byline=by, details=True, topic="Buying")


def _created(table: Table, event: CharacterCreated) -> Card:
    by = byline(table, event.character, event.name, ", ".join(map(tr_name, dict.fromkeys(event.mentors))))
    return Card(
        tr("{character} joins the story", character=event.name),
        [aspect.label for aspect in event.aspects],
        byline=by,
        details=True,
    )


def _ordered(event: InitiativeOrdered) -> Card:
    first, *later = (name for name, _ in event.order)
    if later:
        return Card(
            tr("{character} acts first, then {others}.", character=first, others=names.listing(later)), details=True
        )
    return Card(tr("{character} acts first, unless someone rolls higher.", character=first), details=True)


def _is_uneventful(event: Event) -> bool:
    return isinstance(event, SupplyRolled) and event.left == event.die


def _draw(events: Sequence[Event], table: Table, event: Event) -> Card | None:
    match event:
        case Checked():
            return _checked(table, event)
        case PoolThrown():
            return _pool_thrown(table, event, events[: events.index(event)])
        case LearningRolled():
            return _learning_rolled(table, event)
        case PurseRolled():
            return purse_card(table, event)
        case CharacterCreated():
            return _created(table, event)
        case InitiativeRerolled():
            return Card(
                "",
                [DiceLine([dice.face(event.die, event.face)], tr("{character} breaks the tie", character=event.name))],
            )
        case InitiativeOrdered():
            return _ordered(event)
        case ExchangeOpened():
            return Card(describe(table, event)[0], topic=_EXCHANGE_TOPICS[event.purpose])
    return Card("", details=True) if _is_uneventful(event) else None


def story_card(table: Table, events: Sequence[Event]) -> Card:
    return compose(table, events, partial(_draw, events))


def _merged(notes: Sequence[Event]) -> list[Event]:
    """Several blows on one character make one change of Vigor, and a defeat stands for the last of it."""
    merged: list[Event] = []
    for note in notes:
        last = merged[-1] if merged else None
        if (
            isinstance(note, VigorChanged)
            and isinstance(last, VigorChanged)
            and (last.character, last.reason) == (note.character, note.reason)
        ):
            merged[-1] = last.but(after=note.after)
        else:
            merged.append(note)
    defeated = {note.name for note in notes if isinstance(note, Defeated)}
    return [note for note in merged if not (isinstance(note, VigorChanged) and note.name in defeated)]


def _note_lines(table: Table, note: Event, notes: Sequence[Event]) -> Sequence[str]:
    """All who meet one fate are named together, where the last of them falls."""
    alike = [one for one in notes if isinstance(one, Defeated) and isinstance(note, Defeated) and one.fate == note.fate]
    if len(alike) < 2:
        return describe(table, note)
    fallen = names.listing(grouped_names(one.name for one in alike))
    return [DEFEATS[alike[0].fate](who=fallen, count=len(alike))] if note is alike[-1] else []


def aftermath(table: Table, ongoing: Ongoing) -> list[str]:
    notes = _merged([note for note in ongoing.notes if not _is_uneventful(note)])
    return [*token_lines(ongoing.tokens), *(line for note in notes for line in _note_lines(table, note, notes))]
