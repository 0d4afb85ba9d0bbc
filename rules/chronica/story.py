"""Chronica Feudalis as the recap and the chronicle tell it."""

from collections.abc import Mapping

from rules.chronica.adventuring.checks import DangerAvoided
from rules.chronica.adventuring.purse import PurseRolled
from rules.chronica.character.aspect_events import AspectGained, AspectRevealed, Cause
from rules.chronica.character.compels import AspectUsed
from rules.chronica.character.sheet import Aspect, Table, aspect_label
from rules.chronica.conflict import events as conflict
from rules.chronica.conflict.legs import LegRun, TerrainPicked
from rules.chronica.content.labels import label_of
from rules.chronica.content.skills import Arena
from rules.chronica.rolling.checks import Checked
from rules.chronica.rolling.healing import InjuryTreated
from rules.chronica.rolling.pool import OUTCOMES, Roll
from rules.chronica.rolling.rolls import PoolThrown
from rules.chronica.wording.conflict import BEGINNINGS, ending
from rules.chronicle.telling import ShownDie, Telling, Weight, as_worded
from rules.core import names
from rules.core.events import Event
from rules.core.narration import describe
from rules.language.translate import Message, headed, tr

_ASIDES = (
    conflict.Conceded,
    conflict.Defeated,
    conflict.ThiefHeld,
    DangerAvoided,
    InjuryTreated,
    TerrainPicked,
)
_COMPROMISES: Mapping[Arena, Message] = {
    "combat": Message("The combat ends in a compromise: {terms}"),
    "parley": Message("The parley ends in a compromise: {terms}"),
    "subterfuge": Message("The subterfuge ends in a compromise: {terms}"),
    "chase": Message("The chase ends in a compromise: {terms}"),
}
_NOBODY_STANDING: Mapping[Arena, Message] = {
    "combat": Message("The combat ends with nobody left standing"),
    "parley": Message("The parley ends with nobody left standing"),
    "subterfuge": Message("The subterfuge ends with nobody left standing"),
    "chase": Message("The chase ends with nobody left standing"),
}
_NO_WINNER: Mapping[Arena, Message] = {
    "combat": Message("The combat ends with no winner"),
    "parley": Message("The parley ends with no winner"),
    "subterfuge": Message("The subterfuge ends with no winner"),
    "chase": Message("The chase ends with no winner"),
}


def _dice(roll: Roll, target: int = 0) -> list[ShownDie]:
    return [ShownDie(thrown.die, thrown.face, thrown.face >= target) for thrown in roll.dice]


def _checked(table: Table, event: Checked) -> Telling:
    caption = (
        tr("against {opponent}'s {number}", opponent=event.opposed.name, number=event.target)
        if event.opposed
        else tr("against {target}", target=event.target)
    )
    dice = _dice(event.roll, event.target)
    return Telling(describe(table, event)[0], dice=dice, caption=caption, label=event.roll.label)


def _injury(name: str, injury: Aspect) -> Telling:
    """In a recap, its wording takes the place of the blow that left it unworded."""
    if injury.unnamed:
        return Telling(
            tr("{character} is injured", character=name), Weight.INJURY, matter=(name, injury.die), provisional=True
        )
    return Telling(
        tr("{character} is injured: {injury}", character=name, injury=injury.label),
        Weight.INJURY,
        matter=(name, injury.die),
    )


def _landed(event: conflict.Landed) -> Telling | None:
    attacker, target, result = event.attacker, event.target, event.result
    match result.kind:
        case "hit" if event.injury:
            sentence = tr("{attacker} injures {target}", attacker=attacker, target=target)
        case "hit":
            sentence = tr("{attacker} hits {target} for {hits}", attacker=attacker, target=target, hits=event.hits)
        case "stopped":
            sentence = tr("{target} holds off {attacker}", target=target, attacker=attacker)
        case "failed":
            sentence = tr("{attacker} fails against {target}", attacker=attacker, target=target)
        case "condition":
            sentence = tr(
                "{attacker} puts {condition} on {target}",
                attacker=attacker,
                condition=aspect_label(result.name),
                target=target,
            )
        case "negated":
            sentence = tr(
                "{attacker} puts an end to {condition}", attacker=attacker, condition=aspect_label(result.name)
            )
        case "cursed":
            sentence = tr(
                "{attacker} curses {target} with {curse}",
                attacker=attacker,
                target=target,
                curse=aspect_label(result.name),
            )
        case _:
            return None
    defence = event.needed or max((*event.reaction, *event.passive), default=0)
    return Telling(
        headed(sentence, event.injury.label) if event.injury and not event.injury.unnamed else sentence,
        Weight.INJURY if event.injury else Weight.ASIDE,
        dice=[ShownDie(None, face, at < event.hits) for at, face in enumerate(sorted(event.faces, reverse=True))],
        caption=tr("against {target}", target=defence) if defence else "",
        matter=(target, event.injury.die) if event.injury else None,
        provisional=bool(event.injury and event.injury.unnamed),
    )


def _ended(event: conflict.ConflictEnded) -> Telling:
    match event.how:
        case "won":
            sentence = ending(event.but(stakes=""))
        case "compromise":
            sentence = _COMPROMISES[event.arena](terms=event.compromise)
        case "nobody-standing":
            sentence = _NOBODY_STANDING[event.arena]()
        case _:
            sentence = _NO_WINNER[event.arena]()
    return Telling(sentence, Weight.OUTCOME, label=event.stakes and tr("At stake: {stakes}", stakes=event.stakes))


def _used(event: AspectUsed) -> Telling | None:
    if event.use == "compel":
        return Telling(
            tr("{character} gives in to “{aspect}”", character=event.name, aspect=aspect_label(event.aspect)),
            Weight.DISCOVERY,
            label=event.words,
        )
    return (
        Telling(tr("{character} declares: {fact}", character=event.name, fact=event.words), Weight.DISCOVERY)
        if event.words
        else None
    )


def _gained(event: AspectGained) -> Telling | None:
    if event.holder is None:
        return None
    if event.aspect.kind == "injury":
        return _injury(event.holder, event.aspect)
    if event.cause is Cause.BRAND:
        return Telling(
            tr("{holder} is branded: {aspect}", holder=event.holder, aspect=event.aspect.label), Weight.INJURY
        )
    return (
        Telling(tr("{holder} suffers {aspect}", holder=event.holder, aspect=event.aspect.label))
        if event.cause is Cause.DANGER
        else None
    )


def _leg(event: LegRun) -> Telling:
    runs = "; ".join(f"{run.name}, {OUTCOMES[run.successes]()}" for run in event.runs)
    return Telling(tr("The chase crosses {terrain}", terrain=event.terrain.name), caption=runs)


def tell(table: Table, event: Event) -> Telling | None:
    match event:
        case Checked():
            return _checked(table, event)
        case PoolThrown() if event.roll.label:
            return Telling(describe(table, event)[0], dice=_dice(event.roll), label=event.roll.label)
        case PurseRolled():
            return Telling(describe(table, event)[0], dice=[ShownDie(event.purse_die, event.purse_face, event.won)])
        case conflict.ConflictStarted():
            return Telling(
                BEGINNINGS[event.arena](),
                label=event.stakes and tr("At stake: {stakes}", stakes=event.stakes),
            )
        case conflict.ConflictEnded():
            return _ended(event)
        case conflict.Landed():
            return _landed(event)
        case conflict.InjuryWorded():
            return _injury(event.name, event.injury)
        case conflict.Mishap(carrier=str(carrier)):
            hurt = tr(
                "{character}'s {carrier} is injured in the chase", character=event.name, carrier=label_of(carrier)
            )
            return Telling(hurt, Weight.INJURY)
        case conflict.Mishap():
            return Telling(tr("{character} is injured in the chase", character=event.name), Weight.INJURY)
        case conflict.ConditionPlaced():
            return Telling(
                tr(
                    "{character} puts {condition} on {targets}",
                    character=event.name,
                    condition=event.condition.label,
                    targets=names.listing(event.targets),
                )
            )
        case LegRun():
            return _leg(event)
        case AspectUsed():
            return _used(event)
        case AspectGained():
            return _gained(event)
        case AspectRevealed(holder=None):
            return Telling(tr("Revealed: {aspect}", aspect=event.aspect.label), Weight.DISCOVERY)
        case AspectRevealed():
            return Telling(
                tr("Revealed about {holder}: {aspect}", holder=event.holder, aspect=event.aspect.label),
                Weight.DISCOVERY,
            )
    return as_worded(table, event) if isinstance(event, _ASIDES) else None
