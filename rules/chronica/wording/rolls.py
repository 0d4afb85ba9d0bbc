"""The words for dice and what came of them."""

from collections.abc import Collection, Iterable
from typing import Any

from rules.chronica.adventuring.calls import Result
from rules.chronica.adventuring.purse import PurseRolled
from rules.chronica.character.sheet import Table, aspect_label
from rules.chronica.character.supplies import SupplyRolled
from rules.chronica.content.labels import label_of
from rules.chronica.rolling.checks import Checked
from rules.chronica.rolling.pool import OUTCOMES, Adjustment, Effect, Roll, source_label
from rules.chronica.rolling.rolls import PoolThrown
from rules.chronica.rolling.training import LearningRolled
from rules.core.narration import Wording
from rules.dice import real_dice
from rules.dice.labels import label_lines
from rules.language.translate import Message, headed, tr, tr_context

_ADJUSTMENTS = {
    Effect.DROPPED: Message("Vigor {vigor} leaves out {source} d{die}"),
    Effect.LOST: Message("Lost {source} d{die} to {penalty}"),
    Effect.SHRANK: Message("{source} d{die} shrank to d4 under {penalty}"),
    Effect.ENDURED: Message("Endured {penalty}"),
    Effect.TOO_SMALL: Message("{penalty} is too small to hinder"),
    Effect.IGNORED: Message("Paid to ignore {penalty}"),
    Effect.RUSHED: Message("Vigor Rush: no limit, no penalty"),
}
_CHECKS = {
    "check": Message("{character} rolls {skill}"),
    "treatment": Message("{character} treats {injury}"),
    "long-move": Message("{character} moves"),
    "rowing": Message("{character} rows"),
}


def adjustments(made: Iterable[Adjustment], aspects: Collection[str]) -> list[str]:
    """`aspects` has the names of those in the roll."""
    return [
        _ADJUSTMENTS[each.effect](
            source=source_label(each.source, aspects),
            die=each.die,
            vigor=each.vigor,
            penalty=each.penalty and f"{source_label(each.penalty.name, aspects)} d{each.penalty.die}",
        )
        for each in made
    ]


def notes(roll: Roll) -> list[str]:
    """What a reader needs beside the faces: what was dropped and why, and whose dice they were."""
    lines = adjustments(roll.adjustments, roll.aspects)
    return [*lines, real_dice.NOTE()] if roll.real_dice else lines


def working(roll: Roll, target: int | None = None) -> list[str]:
    """Each die with its source and face, then the notes."""
    lines = []
    for thrown in roll.dice:
        die = f"{roll.source(thrown)} d{thrown.die}".strip()
        hit = target is not None and thrown.face >= target
        # Translators: "hit" says that this die reached the target.
        lines.append(tr("{face} · {die} · hit", face=thrown.face, die=die) if hit else f"{thrown.face} · {die}")
    return [*lines, *notes(roll)]


def needed(target: int, difficulty: int | None) -> str:
    return (
        tr("Needed {target} (difficulty d{die})", target=target, die=difficulty)
        if difficulty
        else tr("Needed {target}", target=target)
    )


def call_result(result: Result | None) -> str:
    if isinstance(result, int):
        return OUTCOMES[result]()
    return {
        None: tr("did not roll"),
        "secret": tr("rolled in secret"),
        "gone": tr_context("left before rolling", "gone"),
    }[result]


def _check_heading(table: Table, event: Checked) -> str:
    roll, outcome = event.roll, OUTCOMES[event.successes]()
    skill = table.content.skills.get(roll.skill)
    if event.purpose == "check" and skill and skill.verb:
        return headed(skill.done_by(roll.name), outcome)
    name = table.content.skill_name(roll.skill)
    return headed(_CHECKS[event.purpose](character=roll.name, skill=name, injury=aspect_label(event.injury)), outcome)


def _checked(table: Table, event: Checked) -> list[str]:
    heading, dice = _check_heading(table, event), working(event.roll, event.target)
    label = label_lines(event.roll.label)
    if opposed := event.opposed:
        target = tr(
            "Needed {target} ({opponent}'s {skill})",
            target=event.target,
            opponent=opposed.name,
            skill=table.content.skill_name(opposed.skill),
        )
        return [
            heading,
            *label,
            target,
            "",
            *dice,
            "",
            tr("{opponent} rolled", opponent=opposed.name),
            *working(opposed),
        ]
    return [heading, *label, needed(event.target, event.difficulty), "", *dice]


def _pool_thrown(table: Table, event: PoolThrown) -> list[str]:
    roll = event.roll
    return [
        tr("{character} rolls {skill}", character=roll.name, skill=table.content.skill_name(roll.skill)),
        *label_lines(roll.label),
        *working(roll),
    ]


def _learning_rolled(table: Table, event: LearningRolled) -> list[str]:
    skill, pupil = table.content.skill_name(event.skill), table.get(table.game.character, event.character)
    outcome = (
        tr("Success: {skill} rises to d{die}. Needed {target}.", skill=skill, die=event.risen_to, target=event.needed)
        if event.risen_to
        else tr("Failure: {skill} stays in training. Needed {target}.", skill=skill, target=event.needed)
    )
    return [f"{pupil.name} · {outcome}" if pupil else outcome]


def _purse_rolled(_: Table, event: PurseRolled) -> list[str]:
    return [
        tr(
            "{character} bargains for the {tool}: {outcome}",
            character=event.name,
            tool=label_of(event.item),
            outcome=OUTCOMES[event.won](),
        ),
        tr("{face} · purse d{die}", face=event.purse_face, die=event.purse_die),
        f"{event.item_face} · {label_of(event.item)} d{event.item_die}",
    ]


def _supply_rolled(_: Table, event: SupplyRolled) -> list[str]:
    supply = f"{label_of(event.supply)} d{event.die}"
    if event.left == event.die:
        return [tr("Supply: {supply} rolls {face} and holds", supply=supply, face=event.face)]
    if event.left:
        return [tr("Supply: {supply} rolls {face} and falls to d{die}", supply=supply, face=event.face, die=event.left)]
    return [tr("Supply: {supply} rolls {face} and runs out", supply=supply, face=event.face)]


WORDINGS: tuple[Wording[Any], ...] = (
    Wording(Checked, _checked),
    Wording(LearningRolled, _learning_rolled),
    Wording(PoolThrown, _pool_thrown),
    Wording(PurseRolled, _purse_rolled),
    Wording(SupplyRolled, _supply_rolled),
)
