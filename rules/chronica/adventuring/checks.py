"""A plain roll against a target number or an opponent, as /roll asks for it."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.chronica.character import aspects
from rules.chronica.character.aspect_events import AspectGained, Cause, report
from rules.chronica.character.sheet import Aspect, Character, Move, Table
from rules.chronica.conflict import flow, state
from rules.chronica.rolling import odds, rolls
from rules.chronica.rolling.checks import roll_against
from rules.chronica.rolling.pool_builder import BuiltPool, RollRequest, build_pool
from rules.chronica.rolling.rolls import Preview
from rules.chronica.rolling.sources import Situation, base_die
from rules.chronica.rolling.targets import Target, read_target
from rules.core.errors import Breach, Refusal
from rules.core.events import Event, RolledInSecret
from rules.language.translate import tr


class DangerAvoided(Event):
    tag = "DangerAvoided"

    danger: Aspect


@dataclass(frozen=True, slots=True)
class Check:
    who: str = ""
    vs: str = ""
    oppose: RollRequest = RollRequest()  # noqa: RUF009
    """The opponent's roll, when `vs` is a character."""
    harms: str = ""
    """For one of the GM's characters: the player who is paid for its invocations."""
    secret: bool = False
    danger: Aspect | None = None

    def actor(self, table: Table) -> Character:
        return table.acting(self.who)

    def title(self, table: Table) -> str:
        return tr("{character} rolls", character=self.actor(table).name)

    def skills(self, table: Table) -> Sequence[str] | None:
        return None

    def situation(self, table: Table, request: RollRequest) -> Situation:
        return self._situation(table, self.actor(table), read_target(table, self.vs))

    def _situation(self, table: Table, actor: Character, target: Target | Character) -> Situation:
        against = [
            *([table.find(self.harms)] if self.harms else []),
            *([target] if isinstance(target, Character) else []),
        ]
        return Situation(against=against, may_rush=state.is_fighting(table, actor), public=False)

    def sides(self, table: Table, request: RollRequest) -> tuple[BuiltPool, Target | BuiltPool]:
        actor, target = self.actor(table), read_target(table, self.vs)
        base = base_die(table, actor, request.skill)
        table.require(
            not actor.has(table.content, base.skill) or actor.is_offered(table.content, base.skill),
            tr("This campaign bars {skill}. Roll another skill.", skill=base.label),
            Breach("skill-barred", "The pool", actor.id, base.skill),
        )
        if isinstance(target, Target):
            return build_pool(table, actor, request, self._situation(table, actor, target)), target
        if target.id == actor.id:
            raise Refusal(
                tr(
                    "{character} cannot oppose their own roll. Name someone else, a number or a die in vs:.",
                    character=actor.name,
                ),
                "opposing-oneself",
            )
        if self.oppose.invoke or self.oppose.endure:
            table.must_control(target)
        skill = self.oppose.skill or target.opposing(table.content, table.content.opposed_by(base.skill))
        resisting = Situation(against=[actor], public=False, limited=False)
        own = build_pool(table, actor, request, self._situation(table, actor, target))
        return own, build_pool(table, target, self.oppose.but(skill=skill), resisting)

    def preview(self, table: Table, request: RollRequest) -> Preview:
        own, against = self.sides(table, request)
        if isinstance(against, Target):
            return Preview(own, str(against), odds.chances(own.pool.dice, against.against))
        return Preview(own, against.opposition, odds.chances(own.pool.dice, against.pool.dice))

    def make(self, move: Move, request: RollRequest) -> None:
        self.resolve(move, request)

    def resolve(self, move: Move, request: RollRequest) -> int:
        """Make the roll, and give its successes."""
        own, against = self.sides(move, request)
        rolls.warn(own, request)
        unseen = own.secret or (isinstance(against, BuiltPool) and against.secret)
        if self.secret and not unseen:
            move.emit(RolledInSecret(character=own.character.id, name=own.character.name))
        with move.in_secret(self.secret or unseen):
            successes = roll_against(move, own, against).successes
            if self.danger and successes:
                move.emit(DangerAvoided(character=own.character.id, danger=self.danger))
            elif self.danger:
                suffered = aspects.inflict(move, own.character, self.danger)
                report(move, AspectGained, own.character, suffered, cause=Cause.DANGER)
        if own.rush:
            flow.carry_on(move)
        return successes
