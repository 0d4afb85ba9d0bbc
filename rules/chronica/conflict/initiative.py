"""Initiative, which is rolled only when the order is disputed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from rules.chronica.character.sheet import Character, Move, Table
from rules.chronica.conflict import state, turns
from rules.chronica.conflict.events import InitiativeOrdered, InitiativeRerolled
from rules.chronica.rolling import rolls
from rules.chronica.rolling.pool_builder import RollRequest, build_pool
from rules.chronica.rolling.rolls import Preview
from rules.chronica.rolling.sources import Situation
from rules.core.errors import Breach, Refusal
from rules.language.translate import tr

MOST_REROLLS = 20


@dataclass(frozen=True, slots=True)
class Initiative:
    who: str = ""

    def _contenders(self, table: Table) -> list[Character]:
        conflict = state.under_way(table)
        if conflict.arena == "chase":
            raise Refusal(
                tr("In a chase everyone rolls at once, so there is no order to dispute. Press Run."),
                "no-initiative-in-chase",
            )
        contenders = state.still_in(table, conflict, state.controlled(table, self.who))
        for character in contenders:
            fighter = turns.must_stand(table, conflict, character)
            table.require(
                not fighter.initiative,
                tr("{character} has rolled initiative, and the order repeats each round.", character=character.name),
                Breach("initiative-rolled", "Initiative", character.id),
            )
        return contenders

    def actor(self, table: Table) -> Character:
        return self._contenders(table)[0]

    def title(self, table: Table) -> str:
        return tr("{character} rolls initiative", character=self.actor(table).name)

    def skills(self, table: Table) -> Sequence[str]:
        return [_reflex(table, self.actor(table))]

    def situation(self, table: Table, request: RollRequest) -> Situation:
        return Situation(state.opponents(table, state.under_way(table), self.actor(table)))

    def preview(self, table: Table, request: RollRequest) -> Preview:
        return Preview(
            build_pool(
                table, self.actor(table), request.but(skill=self.skills(table)[0]), self.situation(table, request)
            ),
            "",
            (),
        )

    def make(self, move: Move, request: RollRequest) -> None:
        situation = self.situation(move, request)
        pools = [
            build_pool(move, one, request.but(skill=_reflex(move, one)), situation) for one in self._contenders(move)
        ]
        rolls.warn(pools[0], request)
        move.tell(tr("Initiative"), *(built.character for built in pools))
        for built in pools:
            roll, conflict = rolls.throw_and_settle(move, built, action=False), state.under_way(move)
            # A late roller joins when that number next comes up, which may be next round.
            passed = any(
                f.acted and state.is_ordered(conflict, f) and f.initiative < roll.faces for f in conflict.fighters
            )
            state.update(move, built.character.id, initiative=roll.faces, ordered_from=conflict.round + passed)
        _break_ties(move, {built.character.id for built in pools})
        order = sorted((f for f in state.under_way(move).fighters if f.initiative), key=lambda f: f.rank, reverse=True)
        move.emit(InitiativeOrdered(order=tuple((move.character(f.character).name, f.initiative) for f in order)))
        turns.settle(move)


def _reflex(table: Table, character: Character) -> str:
    return character.best_at(table.content, "Reflex")


def _break_ties(move: Move, newcomers: set[int]) -> None:
    """Ties go to the next-highest face, and then the tied roll their Reflex dice again."""
    fighters = state.under_way(move).fighters
    contested = {fighter.initiative for fighter in fighters if fighter.character in newcomers}
    for fighter in fighters:
        if fighter.initiative in contested:
            state.update(move, fighter.character, tiebreak=())
    for _ in range(MOST_REROLLS):
        ranked = [fighter for fighter in state.under_way(move).fighters if fighter.initiative]
        counts = Counter(fighter.rank for fighter in ranked)
        for fighter in (fighter for fighter in ranked if counts[fighter.rank] > 1):
            character = move.character(fighter.character)
            die = character.skill(_reflex(move, character))
            face = move.roll(die)
            state.update(move, character.id, tiebreak=(*fighter.tiebreak, face))
            move.emit(InitiativeRerolled(character=character.id, name=character.name, die=die, face=face), character)
        if len(counts) == len(ranked):
            return
