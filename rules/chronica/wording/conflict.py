"""The words for what happens in a conflict."""

from collections.abc import Mapping, Sequence
from typing import Any, assert_never

from rules.chronica.character.sheet import Table, aspect_label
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
    Purpose,
    Result,
    RoundBegan,
    StageOpened,
    ThiefHeld,
)
from rules.chronica.conflict.legs import LegRun, TerrainOffered, TerrainPicked
from rules.chronica.content.labels import label_of
from rules.chronica.content.skills import Arena
from rules.chronica.rolling.pool import listed
from rules.core import names
from rules.core.name_lists import grouped_names
from rules.core.narration import Wording
from rules.language.translate import Message, headed, tr, tr_context, tr_plural

FATES: Mapping[Fate, Message] = {
    "out": Message("out", context="at 0 Vigor"),
    "discovered": Message("discovered", context="at 0 Vigor"),
    "led-astray": Message("led astray", context="at 0 Vigor"),
    "caught": Message("caught", context="at 0 Vigor"),
    "left-behind": Message("left behind", context="at 0 Vigor"),
}
DEFEATS: Mapping[Fate, Message] = {
    "out": Message("{who} is out.", "{who} are out."),
    "discovered": Message("{who} is discovered.", "{who} are discovered."),
    "led-astray": Message("{who} is led astray.", "{who} are led astray."),
    "caught": Message("{who} is caught.", "{who} are caught."),
    "left-behind": Message("{who} is left behind.", "{who} are left behind."),
}
BEGINNINGS: Mapping[Arena, Message] = {
    "combat": Message("A combat begins"),
    "parley": Message("A parley begins"),
    "subterfuge": Message("A subterfuge begins"),
    "chase": Message("A chase begins"),
}
_STOPPED: Mapping[Arena, Message] = {
    "combat": Message("The combat is over"),
    "parley": Message("The parley is over"),
    "subterfuge": Message("The subterfuge is over"),
    "chase": Message("The chase is over"),
}
_ENDED_WITH_THE_SCENE: Mapping[Arena, Message] = {
    "combat": Message("The combat ended with the scene"),
    "parley": Message("The parley ended with the scene"),
    "subterfuge": Message("The subterfuge ended with the scene"),
    "chase": Message("The chase ended with the scene"),
}
_VICTORIES: Mapping[Arena, Message] = {
    "combat": Message("The combat goes to {winners}"),
    "parley": Message("The parley goes to {winners}"),
    "subterfuge": Message("The subterfuge goes to {winners}"),
    "chase": Message("The chase goes to {winners}"),
}
_BLOWS: Mapping[Purpose, Message] = {
    "attack": Message("{attacker}'s attack on {target}"),
    "maneuver": Message("{attacker}'s maneuver on {target}"),
    "negate": Message("{attacker}'s negate on {target}"),
    "curse": Message("{attacker}'s curse on {target}"),
}


def _everyone(called: Sequence[str]) -> str:
    return names.listing(grouped_names(called))


def _with_stakes(sentence: str, stakes: str) -> str:
    return headed(sentence, stakes) if stakes else sentence


def _started(_: Table, event: ConflictStarted) -> list[str]:
    return [_with_stakes(BEGINNINGS[event.arena](), event.stakes)]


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
    who, count = _everyone(event.names), len(event.names)
    if event.arena == "chase":
        return [tr_plural("{who} gives up the chase", "{who} give up the chase", count, who=who)]
    return [tr_plural("{who} concedes", "{who} concede", count, who=who)]


def ending(event: ConflictEnded) -> str:
    match event.how:
        case "won":
            return _with_stakes(_VICTORIES[event.arena](winners=_everyone(event.winners)), event.stakes)
        case "compromise":
            return tr("A compromise: {terms}", terms=event.compromise)
        case "nobody-standing":
            return tr("Nobody is left standing. The GM rules on the stakes.")
        case "stopped":
            return _STOPPED[event.arena]()
        case "scene-ended":
            return _ENDED_WITH_THE_SCENE[event.arena]()
        case _:
            assert_never(event.how)


def _order(_: Table, event: InitiativeOrdered) -> list[str]:
    return [tr("Order: {characters}", characters="; ".join(f"{name} {listed(faces)}" for name, faces in event.order))]


def _long_move(_: Table, event: LongMoveMade) -> list[str]:
    if event.arrived:
        return [
            tr_plural(
                "{character} may act on arrival for 1 Ardor. With miniatures: {count} yard.",
                "{character} may act on arrival for 1 Ardor. With miniatures: {count} yards.",
                event.yards,
                character=event.name,
            )
        ]
    return [
        tr_plural(
            "{character} arrives next round, and acts then at no cost. With miniatures: {count} yard.",
            "{character} arrives next round, and acts then at no cost. With miniatures: {count} yards.",
            event.yards,
            character=event.name,
        )
    ]


def _opened(_: Table, event: ExchangeOpened) -> list[str]:
    actor = event.actors[0]
    if event.effect is None:
        actors, targets = _everyone(event.actors), _everyone(event.targets)
        return [
            tr_plural(
                "{actors} attacks {targets}",
                "{actors} attack {targets}",
                len(event.actors),
                actors=actors,
                targets=targets,
            )
        ]
    if event.purpose == "negate":
        return [tr("{character} tries to end {condition}", character=actor, condition=event.effect)]
    if event.purpose == "curse":
        return [tr("{character} curses {target}", character=actor, target=event.targets[0])]
    return [
        tr(
            "{character} maneuvers: {condition}, on {targets}",
            character=actor,
            condition=event.effect.label,
            targets=names.listing(event.targets),
        )
    ]


def outcome(result: Result, hits: int, attacker: str) -> str:
    """How a blow ended, as a phrase to follow a colon."""
    match result.kind:
        case "hit":
            # Translators: {hits} is the number of successes, each of which costs the target 1 Vigor.
            return tr("hit for {hits}", hits=hits)
        case "stopped":
            return tr_context("of an attack", "stopped")
        case "failed":
            return tr_context("of an attack", "failed")
        case "already-out":
            return tr("already out")
        case "out-by-rush":
            return tr("out after a failed Rush")
        case "condition":
            # Translators: {character} may invoke it once at no cost.
            return tr(
                "{condition} d{die} (free: {character})",
                condition=aspect_label(result.name),
                die=result.die,
                character=attacker,
            )
        case "negated":
            return tr("{condition} ends", condition=aspect_label(result.name))
        case "cursed":
            return tr("cursed with {curse} d{die}", curse=result.name, die=result.die)
        case "conflict-ended":
            return tr("cancelled, as the conflict ended")
        case "scene-ended":
            return tr("cancelled, as the scene ended")
        case "character-gone":
            return tr("cancelled, as {character} is gone", character=result.name)
        case _:
            assert_never(result.kind)


def _landed(_: Table, event: Landed) -> list[str]:
    said = outcome(event.result, event.hits, event.attacker)
    heading = headed(_BLOWS[event.purpose](attacker=event.attacker, target=event.target), said)
    return [heading, tr("Needed {target}", target=event.needed)] if event.needed else [heading]


def _placed(_: Table, event: ConditionPlaced) -> list[str]:
    return [
        tr(
            "{character} puts {condition} on {targets}, and holds its free invocation",
            character=event.name,
            condition=event.condition,
            targets=names.listing(event.targets),
        )
    ]


def _terrain_offered(table: Table, event: TerrainOffered) -> list[str]:
    return [
        tr(
            "Terrain ahead: {terrains}",
            terrains="; ".join(terrain.described(table.content) for terrain in event.terrains),
        )
    ]


def _mishap(_: Table, event: Mishap) -> list[str]:
    if event.carrier:
        return [
            tr(
                "All 1s: {character}'s {carrier} takes a d{die} injury, for the GM to word.",
                character=event.name,
                carrier=label_of(event.carrier),
                die=event.die,
            )
        ]
    return [tr("All 1s: {character} takes a d{die} injury, for the GM to word.", character=event.name, die=event.die)]


WORDINGS: tuple[Wording[Any], ...] = (
    Wording(Conceded, _conceded),
    Wording(ConditionPlaced, _placed),
    Wording(ConflictEnded, lambda _, event: [ending(event)]),
    Wording(ConflictStarted, _started),
    Wording(Defeated, lambda _, event: [DEFEATS[event.fate](who=event.name, count=1)]),
    Wording(ExchangeOpened, _opened),
    Wording(InitiativeOrdered, _order),
    Wording(
        InitiativeRerolled,
        lambda _, event: [tr("Tied: {character} rolls again, {face}", character=event.name, face=event.face)],
    ),
    Wording(
        InjuryWorded,
        lambda _, event: [tr("{character}'s injury is {injury}", character=event.name, injury=event.injury)],
    ),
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
