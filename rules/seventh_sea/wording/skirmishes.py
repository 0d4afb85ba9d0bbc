"""The words for a skirmish's start and end, its Initiative, turns, stances and actions."""

from typing import Any

from rules.core import names
from rules.core.name_lists import grouped_names
from rules.core.narration import Wording
from rules.core.table import AnyTable
from rules.language.translate import Message, tr, tr_name, tr_plural, tr_text
from rules.seventh_sea.adventuring.actions import COMPLEX, SIMPLE
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.content import labels
from rules.seventh_sea.skirmish.initiative import AMBUSHED, AmbushDecided, FearInspired, InitiativeOrdered
from rules.seventh_sea.skirmish.lifecycle import (
    SkirmishBegan,
    SkirmishDramaLost,
    SkirmishEnded,
    SkirmishJoined,
    SkirmishLeft,
)
from rules.seventh_sea.skirmish.powers import InitiativeChanged
from rules.seventh_sea.skirmish.soul_spends import InitiativeSwapped, SoulSpend, SoulSpent
from rules.seventh_sea.skirmish.stances import FullDefenseSet, PositionTaken, StanceTaken
from rules.seventh_sea.skirmish.turn_actions import (
    GUARDED,
    GUARDING,
    ActionSpent,
    Guarded,
    Moved,
    Reloaded,
)
from rules.seventh_sea.skirmish.turns import RoundBegan, SteppedIn, TurnEnded, TurnLost

_ACTION_SPENT = {
    0: Message("{name} takes a Free Action"),
    SIMPLE: Message("{name} takes a Simple Action"),
    COMPLEX: Message("{name} takes a Complex Action"),
}
_BOW_STRUNG = {
    0: Message("{name} takes a Free Action to string a bow"),
    SIMPLE: Message("{name} takes a Simple Action to string a bow"),
    COMPLEX: Message("{name} takes a Complex Action to string a bow"),
}


def _stakes(event: SkirmishBegan | SkirmishEnded) -> list[str]:
    return [tr("At stake: {stakes}", stakes=event.stakes)] if event.stakes else []


def _began(_: AnyTable, event: SkirmishBegan) -> list[str]:
    return [tr("A skirmish begins aboard ship") if event.aboard else tr("A skirmish begins"), *_stakes(event)]


def _ended(_: AnyTable, event: SkirmishEnded) -> list[str]:
    won = [tr("It goes to {winners}", winners=names.listing(grouped_names(event.winners)))] if event.winners else []
    return [tr("The skirmish ends in round {round}", round=event.round), *won, *_stakes(event)]


def _ambush_decided(_: AnyTable, event: AmbushDecided) -> list[str]:
    return [
        tr("The ambush works: -{penalty} Initiative", penalty=AMBUSHED) if event.worked else tr("The ambush is spotted")
    ]


def _fear_inspired(_: AnyTable, event: FearInspired) -> list[str]:
    sources = ", ".join(event.sources)
    if event.cancels:
        return [
            tr(
                "{features}: {name} has Fear {fear}, which cancels as much of the other side's",
                features=sources,
                name=event.name,
                fear=event.fear,
            )
        ]
    return [tr("{features}: {name} has Fear {fear}", features=sources, name=event.name, fear=event.fear)]


def _initiative_swapped(_: AnyTable, event: InitiativeSwapped) -> list[str]:
    return [
        tr(
            "{name} now has {initiative}, and {other} {other_initiative}",
            name=event.names[0],
            initiative=event.scores[0],
            other=event.names[1],
            other_initiative=event.scores[1],
        )
    ]


def _drama_lost(_: AnyTable, event: SkirmishDramaLost) -> list[str]:
    return [
        tr("{name} loses {amount} unspent Drama that was only for this skirmish", name=event.name, amount=event.amount)
    ]


def _turn_ended(_: AnyTable, event: TurnEnded) -> list[str]:
    match event.how:
        case "over":
            return [tr("{name}'s turn is over.", name=event.name)]
        case "delayed":
            return [tr("{name} will act later.", name=event.name)]
        case "overtaken":
            return [tr("{name} goes first.", name=event.ahead)]
        case "skirmish over":
            return [tr("The skirmish is over.")]


def _stance_taken(table: SeaTable, event: StanceTaken) -> list[str]:
    stance = table.content.stances[event.stance].label
    if event.by_orders:
        return [tr("{name} is away, and holds the {stance} stance", name=event.name, stance=stance)]
    return [tr("{name} takes the {stance} stance", name=event.name, stance=stance)]


def _position_taken(table: SeaTable, event: PositionTaken) -> list[str]:
    position = table.content.positions[event.position]
    return [
        tr(
            "{name} takes the {position} Position: {note}",
            name=event.name,
            position=position.label,
            note=tr_text(position.note),
        )
    ]


def _moved(_: AnyTable, event: Moved) -> list[str]:
    if event.stealthy:
        return [
            tr_plural(
                "{name} sneaks up to {count} foot", "{name} sneaks up to {count} feet", event.feet, name=event.name
            )
        ]
    return [
        tr_plural("{name} moves up to {count} foot", "{name} moves up to {count} feet", event.feet, name=event.name)
    ]


def _guarded(_: AnyTable, event: Guarded) -> list[str]:
    return [
        tr(
            "{name} guards {ward}: Armor TN {bonus:+} for them and {penalty:+} for the guard",
            name=event.name,
            ward=event.ward_name,
            bonus=GUARDED,
            penalty=GUARDING,
        )
    ]


def _reloaded(table: SeaTable, event: Reloaded) -> list[str]:
    weapon = event.weapon.shown(table.content)
    if event.finished:
        return [tr("{name} reloads {weapon}", name=event.name, weapon=weapon)]
    return [tr("{name} reloads {weapon}, and needs another action", name=event.name, weapon=weapon)]


def _action_spent(_: AnyTable, event: ActionSpent) -> list[str]:
    return [(_BOW_STRUNG if event.strings_bow else _ACTION_SPENT)[event.cost](name=event.name)]


def _soul_spent(_: AnyTable, event: SoulSpent) -> list[str]:
    if event.spend is SoulSpend.OTHER:
        return [tr("{name} spends Soul: something else", name=event.name)]
    return [tr("{name} spends Soul: {spend}", name=event.name, spend=tr_name(event.spend.value))]


WORDINGS: tuple[Wording[Any], ...] = (
    Wording(ActionSpent, _action_spent),
    Wording(AmbushDecided, _ambush_decided),
    Wording(FearInspired, _fear_inspired),
    Wording(
        FullDefenseSet,
        lambda _, event: [tr("Full Defense adds {bonus} to {name}'s Armor TN", bonus=event.bonus, name=event.name)],
    ),
    Wording(Guarded, _guarded),
    Wording(
        InitiativeChanged,
        lambda _, event: [
            tr(
                "{name}: Initiative {change:+} for {feature}",
                name=event.name,
                change=event.change,
                feature=event.source,
            )
        ],
    ),
    Wording(InitiativeSwapped, _initiative_swapped),
    Wording(Moved, _moved),
    Wording(PositionTaken, _position_taken),
    Wording(Reloaded, _reloaded),
    Wording(SkirmishBegan, _began),
    Wording(SkirmishDramaLost, _drama_lost),
    Wording(SkirmishEnded, _ended),
    Wording(SkirmishJoined, lambda _, event: [tr("Joining the skirmish: {names}", names=names.listing(event.names))]),
    Wording(SkirmishLeft, lambda _, event: [tr("{name} leaves the skirmish", name=event.name)]),
    Wording(SoulSpent, _soul_spent),
    Wording(StanceTaken, _stance_taken),
    Wording(SteppedIn, lambda _, event: [tr("{name} steps in", name=event.name)]),
    Wording(TurnEnded, _turn_ended),
    Wording(
        TurnLost,
        lambda _, event: [tr("{name} loses the turn: {cause}", name=event.name, cause=labels.shown(event.cause_name))],
    ),
    # The tracker shows the order, and a turn's card its round.
    Wording(InitiativeOrdered, lambda _, event: []),
    Wording(RoundBegan, lambda _, event: []),
)
