"""The words for what happens in a conflict."""

from collections.abc import Mapping, Sequence
from typing import Any, assert_never

from rules.chronica.character.sheet import Table
from rules.chronica.conflict.events import (
    Conceded,
    ConditionPlaced,
    ConflictEnded,
    ConflictStarted,
    Defeated,
    ExchangeOpened,
    Fate,
    InitiativeOrdered,
    InitiativeRerolled,
    InjuryWorded,
    Landed,
    LegCancelled,
    LongMoveMade,
    Mishap,
    Result,
    RoundBegan,
    StageOpened,
    ThiefHeld,
)
from rules.chronica.conflict.legs import LegRun, TerrainOffered, TerrainPicked
from rules.chronica.rolling.pool import listed
from rules.core import names
from rules.core.name_lists import grouped_names
from rules.core.narration import Wording
from rules.language.translate import tr

FATES: Mapping[Fate, str] = {
    "out": "out",
    "discovered": "discovered",
    "led-astray": "led astray",
    "caught": "caught",
    "left-behind": "left behind",
}


def _everyone(called: Sequence[str]) -> str:
    return names.listing(grouped_names(called))


def _started(_: Table, event: ConflictStarted) -> list[str]:
    return [f"A {event.arena} begins: {event.stakes}" if event.stakes else tr("A {arena} begins", arena=event.arena)]


def _stage_opened(_: Table, event: StageOpened) -> list[str]:
    return [
        tr(
            "Stage {stage} of {stages}: {guards}",
            stage=event.stage,
            stages=event.stages,
            guards=names.listing(event.guards),
        )
    ]


def _conceded(_: Table, event: Conceded) -> list[str]:
    who, several = _everyone(event.names), len(event.names) > 1
    if event.arena == "chase":
        return [tr("{who} give up the chase", who=who) if several else tr("{who} gives up the chase", who=who)]
    return [tr("{who} concede", who=who) if several else tr("{who} concedes", who=who)]


def ending(event: ConflictEnded) -> str:
    match event.how:
        case "won" if event.stakes:
            return tr(
                "The {arena} goes to {everyone}: {stakes}",
                arena=event.arena,
                everyone=_everyone(event.winners),
                stakes=event.stakes,
            )
        case "won":
            return tr("The {arena} goes to {everyone}", arena=event.arena, everyone=_everyone(event.winners))
        case "compromise":
            return f"A compromise: {event.compromise}"
        case "nobody-standing":
            return tr("Nobody is left standing. The GM rules on the stakes.")
        case "stopped":
            return tr("The {arena} is over", arena=event.arena)
        case "scene-ended":
            return tr("It ended with the scene.")
        case _:
            assert_never(event.how)


def _order(_: Table, event: InitiativeOrdered) -> list[str]:
    return [f"Order: {'; '.join(f'{name} {listed(faces)}' for name, faces in event.order)}"]


def _long_move(_: Table, event: LongMoveMade) -> list[str]:
    if event.arrived:
        return [
            tr(
                "{name} may act on arrival for 1 Ardor. With miniatures: {yards} yards.",
                name=event.name,
                yards=event.yards,
            )
        ]
    return [
        tr(
            "{name} arrives next round, and acts then at no cost. With miniatures: {yards} yards.",
            name=event.name,
            yards=event.yards,
        )
    ]


def _opened(_: Table, event: ExchangeOpened) -> list[str]:
    actor = event.actors[0]
    if event.effect is None:
        actors, targets = _everyone(event.actors), _everyone(event.targets)
        return [
            tr("{actors} attack {targets}", actors=actors, targets=targets)
            if len(event.actors) > 1
            else tr("{actors} attacks {targets}", actors=actors, targets=targets)
        ]
    if event.purpose == "negate":
        return [tr("{actor} tries to end {effect}", actor=actor, effect=event.effect)]
    if event.purpose == "curse":
        return [tr("{actor} curses {targets}", actor=actor, targets=event.targets[0])]
    return [
        tr(
            "{actor} maneuvers: {effect}, on {targets}",
            actor=actor,
            effect=event.effect.name,
            targets=names.listing(event.targets),
        )
    ]


def outcome(result: Result, hits: int, attacker: str) -> str:
    """How a blow ended, as a phrase to follow a colon."""
    match result.kind:
        case "hit":
            return tr("hit for {hits}", hits=hits)
        case "stopped":
            return "stopped"
        case "failed":
            return "failed"
        case "already-out":
            return tr("already out")
        case "out-by-rush":
            return tr("out after a failed Rush")
        case "condition":
            return f"{result.name} d{result.die} (free: {attacker})"
        case "negated":
            return tr("{result} ends", result=result.name)
        case "cursed":
            return tr("cursed with {result} d{die}", result=result.name, die=result.die)
        case "conflict-ended":
            return tr("cancelled, as the conflict ended")
        case "scene-ended":
            return tr("cancelled, as the scene ended")
        case "character-gone":
            return tr("cancelled, as {result} is gone", result=result.name)
        case _:
            assert_never(result.kind)


def _landed(_: Table, event: Landed) -> list[str]:
    said = outcome(event.result, event.hits, event.attacker)
    heading = tr(
        "{attacker}'s {purpose} on {target}: {said}",
        attacker=event.attacker,
        purpose=event.purpose,
        target=event.target,
        said=said,
    )
    return [heading, tr("Needed {needed}", needed=event.needed)] if event.needed else [heading]


def _placed(_: Table, event: ConditionPlaced) -> list[str]:
    return [
        tr(
            "{name} puts {condition} on {targets}, and holds its free invocation",
            name=event.name,
            condition=event.condition,
            targets=names.listing(event.targets),
        )
    ]


def _terrain_offered(table: Table, event: TerrainOffered) -> list[str]:
    return [
        tr("Terrain ahead: {terrains}", terrains="; ".join(terrain.label(table.content) for terrain in event.terrains))
    ]


def _mishap(_: Table, event: Mishap) -> list[str]:
    if event.carrier:
        return [
            tr(
                "All 1s: {name}'s {carrier} takes a d{die} injury, for the GM to word.",
                name=event.name,
                carrier=event.carrier,
                die=event.die,
            )
        ]
    return [tr("All 1s: {name} takes a d{die} injury, for the GM to word.", name=event.name, die=event.die)]


WORDINGS: tuple[Wording[Any], ...] = (
    Wording(Conceded, _conceded),
    Wording(ConditionPlaced, _placed),
    Wording(ConflictEnded, lambda _, event: [ending(event)]),
    Wording(ConflictStarted, _started),
    Wording(Defeated, lambda _, event: [tr("{name} is {fates}.", name=event.name, fates=FATES[event.fate])]),
    Wording(ExchangeOpened, _opened),
    Wording(InitiativeOrdered, _order),
    Wording(
        InitiativeRerolled, lambda _, event: [tr("Tied: {name} rolls again, {face}", name=event.name, face=event.face)]
    ),
    Wording(InjuryWorded, lambda _, event: [tr("{name}'s injury is {injury}", name=event.name, injury=event.injury)]),
    Wording(Landed, _landed),
    Wording(LegCancelled, lambda _, event: [tr("The chase ended before this was run.")]),
    # The runners' rolls and their Vigor are told by events of their own.
    Wording(LegRun, lambda _, event: []),
    Wording(LongMoveMade, _long_move),
    Wording(Mishap, _mishap),
    Wording(RoundBegan, lambda _, event: [tr("Round {round} begins.", round=event.round)]),
    Wording(StageOpened, _stage_opened),
    Wording(TerrainOffered, _terrain_offered),
    Wording(TerrainPicked, lambda _, event: [tr("The thieves make for {terrain}", terrain=event.terrain.name)]),
    Wording(
        ThiefHeld,
        lambda _, event: [tr("{guard} leaves the chase to hold {thief}.", guard=event.guard, thief=event.thief)],
    ),
)
