"""The words for dice and what came of them."""

from collections.abc import Iterable
from typing import Any

from rules.chronica.adventuring.calls import Result
from rules.chronica.adventuring.purse import PurseRolled
from rules.chronica.character.sheet import Table
from rules.chronica.character.supplies import SupplyRolled
from rules.chronica.rolling.checks import Checked
from rules.chronica.rolling.pool import OUTCOMES, Adjustment, Effect, Roll
from rules.chronica.rolling.rolls import PoolThrown
from rules.chronica.rolling.training import LearningRolled
from rules.core.narration import Wording
from rules.dice import real_dice
from rules.dice.labels import label_lines
from rules.language.translate import tr

_ADJUSTMENTS = {
    Effect.DROPPED: "Vigor {vigor} leaves out {source} d{die}",
    Effect.LOST: "Lost {source} d{die} to {penalty}",
    Effect.SHRANK: "{source} d{die} shrank to d4 under {penalty}",
    Effect.ENDURED: "Endured {penalty}",
    Effect.TOO_SMALL: "{penalty} is too small to hinder",
    Effect.IGNORED: "Paid to ignore {penalty}",
    Effect.RUSHED: "Vigor Rush: no limit, no penalty",
}
_CHECKS = {
    "check": "{name} rolls {skill}: {outcome}",
    "treatment": "{name} treats {injury}: {outcome}",
    "long-move": "{name} moves: {outcome}",
    "rowing": "{name} rows: {outcome}",
}


def adjustments(made: Iterable[Adjustment]) -> list[str]:
    return [_ADJUSTMENTS[adjustment.effect].format_map(dict(adjustment)) for adjustment in made]


def notes(roll: Roll) -> list[str]:
    """What a reader needs beside the faces: what was dropped and why, and whose dice they were."""
    lines = adjustments(roll.adjustments)
    return [*lines, real_dice.NOTE] if roll.real_dice else lines


def working(roll: Roll, target: int | None = None) -> list[str]:
    """Each die with its source and face, then the notes."""
    lines = []
    for thrown in roll.dice:
        die = f"{thrown.name} d{thrown.die}".strip()
        hit = target is not None and thrown.face >= target
        lines.append(tr("{face} · {die} · hit", face=thrown.face, die=die) if hit else f"{thrown.face} · {die}")
    return [*lines, *notes(roll)]


def needed(target: int, difficulty: int | None) -> str:
    return (
        tr("Needed {target} (difficulty d{difficulty})", target=target, difficulty=difficulty)
        if difficulty
        else tr("Needed {target}", target=target)
    )


def call_result(result: Result | None) -> str:
    if isinstance(result, int):
        return OUTCOMES[result]
    return {None: tr("did not roll"), "secret": tr("rolled in secret"), "gone": "gone"}[result]


def _check_heading(table: Table, event: Checked) -> str:
    roll, outcome = event.roll, OUTCOMES[event.successes]
    skill = table.content.skills.get(roll.skill)
    if event.purpose == "check" and skill and skill.verb:
        return f"{roll.name} {skill.verb}: {outcome}"
    name = table.content.skill_name(roll.skill)
    return _CHECKS[event.purpose].format(name=roll.name, skill=name, injury=event.injury, outcome=outcome)


def _checked(table: Table, event: Checked) -> list[str]:
    heading, dice = _check_heading(table, event), working(event.roll, event.target)
    label = label_lines(event.roll.label)
    if opposed := event.opposed:
        target = tr(
            "Needed {target} ({opposed}'s {skill})",
            target=event.target,
            opposed=opposed.name,
            skill=table.content.skill_name(opposed.skill),
        )
        return [heading, *label, target, "", *dice, "", tr("{opposed} rolled", opposed=opposed.name), *working(opposed)]
    return [heading, *label, needed(event.target, event.difficulty), "", *dice]


def _pool_thrown(table: Table, event: PoolThrown) -> list[str]:
    roll = event.roll
    return [
        tr("{roll} rolls {skill}", roll=roll.name, skill=table.content.skill_name(roll.skill)),
        *label_lines(roll.label),
        *working(roll),
    ]


def _learning_rolled(table: Table, event: LearningRolled) -> list[str]:
    skill = table.content.skill_name(event.skill)
    if event.risen_to:
        return [
            tr(
                "Success: {skill} rises to d{risen_to}. Needed {needed}.",
                skill=skill,
                risen_to=event.risen_to,
                needed=event.needed,
            )
        ]
    return [tr("Failure: {skill} stays in training. Needed {needed}.", skill=skill, needed=event.needed)]


def _purse_rolled(_: Table, event: PurseRolled) -> list[str]:
    return [
        tr(
            "{name} bargains for the {item}: {outcomes}", name=event.name, item=event.item, outcomes=OUTCOMES[event.won]
        ),
        tr("{purse_face} · purse d{purse_die}", purse_face=event.purse_face, purse_die=event.purse_die),
        f"{event.item_face} · {event.item} d{event.item_die}",
    ]


def _supply_rolled(_: Table, event: SupplyRolled) -> list[str]:
    supply = f"{event.supply} d{event.die}"
    if event.left == event.die:
        return [tr("Supply: {supply} rolls {face} and holds", supply=supply, face=event.face)]
    if event.left:
        return [
            tr("Supply: {supply} rolls {face} and falls to d{left}", supply=supply, face=event.face, left=event.left)
        ]
    return [tr("Supply: {supply} rolls {face} and runs out", supply=supply, face=event.face)]


WORDINGS: tuple[Wording[Any], ...] = (
    Wording(Checked, _checked),
    Wording(LearningRolled, _learning_rolled),
    Wording(PoolThrown, _pool_thrown),
    Wording(PurseRolled, _purse_rolled),
    Wording(SupplyRolled, _supply_rolled),
)
