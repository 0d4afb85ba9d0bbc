"""What a naval combat and a fleet battle have in common: their cards, whom they wait for, and their open rolls."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Any, NamedTuple, TypeVar

from rules.core.campaign import Wait
from rules.language.translate import Message
from rules.seventh_sea.character.state import Logged, SeaMove, SeaTable
from rules.seventh_sea.rolling import rolls


class Decision(StrEnum):
    """What a fight at sea can be waiting for. The values are stored."""

    TACTIC = "tactic"
    TURN = "turn"
    RULING = "ruling"
    ENGAGEMENT = "engagement"
    BATTLE_TABLE = "battle-table"
    GO_ON = "go-on"
    MORALE = "morale"
    RALLY = "rally"
    NEXT_ROUND = "next-round"
    END_COMBAT = "end-combat"
    TACTICS_ROLL = "tactics-roll"
    CASUALTIES = "casualties"
    TIE = "tie"
    END_BATTLE = "end-battle"


_ASKED_TO = {
    Decision.TACTIC: Message("choose a Tactic", context="task"),
    Decision.TURN: Message("take the ship's turn", context="task"),
    Decision.RULING: Message("rule on an attack", context="task"),
    Decision.ENGAGEMENT: Message("declare an engagement", context="task"),
    Decision.BATTLE_TABLE: Message("read the Battle Table", context="task"),
    Decision.GO_ON: Message("go on", context="task"),
    Decision.MORALE: Message("roll morale", context="task"),
    Decision.RALLY: Message("raise or lower Discipline", context="task"),
    Decision.NEXT_ROUND: Message("start the next round", context="task"),
    Decision.END_COMBAT: Message("end the naval combat", context="task"),
    Decision.TACTICS_ROLL: Message("roll tactics", context="task"),
    Decision.CASUALTIES: Message("assign casualties", context="task"),
    Decision.TIE: Message("settle a tie", context="task"),
    Decision.END_BATTLE: Message("end the battle or fight on", context="task"),
}


class Awaited(NamedTuple):
    character: int | None
    """Whose decision it is, or None when it is the GM's."""
    decision: Decision


class Engagement(Logged):
    """A naval combat or a fleet battle. Each round is a prompt of its own, with one card."""

    scene: int
    round: int = 1
    step: str = ""
    """Tells a wait from an earlier one of the same kind, so that each has a deadline of its own."""
    awaited: tuple[Awaited, ...] = ()
    """Stored, because who must answer depends on records other than this one."""

    @property
    def waits(self) -> tuple[Wait, ...]:
        return tuple(Wait(each.character, _ASKED_TO[each.decision]()) for each in self.awaited)

    @property
    def forces(self) -> tuple[int, ...]:
        raise NotImplementedError

    @property
    def needs(self) -> Iterable[int]:
        return (self.scene, *self.forces)


E = TypeVar("E", bound=Engagement)


def engagement_of(table: SeaTable, force: int) -> Engagement | None:
    return next((each for each in table.all(Engagement) if force in each.forces), None)


def here(table: SeaTable, kind: type[E]) -> E | None:
    scene = table.scene
    return next((each for each in table.all(kind) if scene and each.scene == scene.id), None)


def new_card(move: SeaMove) -> dict[str, Any]:
    """The fields of a new card."""
    return {**move.asking(), "log": ()}


def wait(move: SeaMove, engagement: Engagement, step: str, awaited: tuple[Awaited, ...]) -> None:
    """Ask whoever is due."""
    old = move.fresh(engagement)
    move.change(old, step=step, awaited=awaited, since=old.since if awaited == old.awaited else move.actor.now)


def close_rolls(move: SeaMove, engagement: Engagement, follow_ups: Sequence[str]) -> None:
    """Put this fight's rolls with these follow-ups past rerolling, because later steps now depend on them."""
    for kept in move.all(rolls.Recent):
        for roll in kept.rolls:
            if roll.sequel and roll.sequel.card == engagement.id and roll.sequel.name in follow_ups:
                rolls.close(move, roll)


def open_rolls(table: SeaTable, engagement: Engagement) -> list[rolls.Roll]:
    """The rolls of this fight that could still be thrown again, the newest first."""
    made = (roll for kept in table.all(rolls.Recent) for roll in kept.rolls)
    return sorted((roll for roll in made if roll.sequel and roll.sequel.card == engagement.id), key=lambda r: -r.id)
