"""Injuries and their treatment. A lingering disease is an injury like any other."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.chronica.character import aspects
from rules.chronica.character.aspect_events import AspectGained, Cause, report
from rules.chronica.character.aspects import Held
from rules.chronica.character.sheet import HIGHEST_ASPECT, Aspect, Character, Move, Table
from rules.chronica.content.ladder import step_down, step_up
from rules.chronica.rolling import checks, odds, rolls
from rules.chronica.rolling.pool_builder import BuiltPool, RollRequest, build_pool
from rules.chronica.rolling.rolls import Preview
from rules.chronica.rolling.sources import Situation
from rules.chronica.rolling.targets import Target
from rules.core import names
from rules.core.errors import Breach, Refusal
from rules.core.events import Event
from rules.core.names import Choice
from rules.language.translate import tr

LEAST_INJURY = 8


class InjuryTreated(Event):
    """What a treatment did to an injury. Its character is the healer."""

    tag = "InjuryTreated"

    patient: str
    before: Aspect
    after: Aspect | None
    """None once it is healed."""


def injure(
    move: Move,
    name: str,
    character: str = "",
    die: str = "",
    hinders: str = "",
    mental: bool = False,
    permanent: bool = False,
) -> None:
    victim = move.acting(character)
    injury = aspects.read(name, die, LEAST_INJURY, "injury")
    move.require(
        injury.die >= LEAST_INJURY,
        tr("A new injury is d8, d10 or d12. Something slighter is a condition."),
        Breach("injury-too-slight", "Injuries", victim.id),
    )
    if permanent:
        aspects.must_allow_permanence(move, victim, injury)
    injury = aspects.inflict(
        move, victim, injury.but(hinders=move.content.read_skills(hinders), mental=mental, permanent=permanent)
    )
    report(move, AspectGained, victim, injury, cause=Cause.INJURY)


def after_treatment(injury: Aspect, successes: int) -> Aspect | None:
    """A step down for each success, or up for a failure. A permanent loss stops at d8 and becomes an aspect."""
    if not successes:
        return injury.but(die=step_up(injury.die, most=HIGHEST_ASPECT))
    die = step_down(injury.die, successes)
    if injury.permanent and (die or 0) <= LEAST_INJURY:
        return injury.but(die=LEAST_INJURY, kind="aspect")
    return injury.but(die=die) if die else None


def injuries(table: Table) -> list[Choice[Held]]:
    return aspects.held(table, table.characters(), "injury")


@dataclass(frozen=True, slots=True)
class Treatment:
    injury: str
    patient: str = ""
    who: str = ""

    def _case(self, table: Table) -> Held:
        options = aspects.held(table, [table.find(self.patient)], "injury") if self.patient else injuries(table)
        if not options:
            raise Refusal(tr("There is no injury to treat. /injury records one."), "no-injury")
        if not self.injury and len(options) > 1:
            raise Refusal(
                tr(
                    "Which injury? Name {injuries}.", injuries=names.listing([choice.label for choice in options], "or")
                ),
                "which-injury",
            )
        return names.pick(self.injury, options, tr("injury")) if self.injury else options[0].value

    def actor(self, table: Table) -> Character:
        return table.acting(self.who)

    def title(self, table: Table) -> str:
        return tr("{healer} treats {injury}", healer=self.actor(table).name, injury=self._case(table).aspect)

    def skills(self, table: Table) -> Sequence[str]:
        return [self.actor(table).best_at(table.content, "Empathy" if self._case(table).aspect.mental else "Heal")]

    def situation(self, table: Table, request: RollRequest) -> Situation:
        case = self._case(table)
        own = case.holder.id == self.actor(table).id and not case.aspect.carrier
        return Situation(unavoidable=[case.aspect] if own else [], public=False)

    def _build(self, table: Table, request: RollRequest) -> BuiltPool:
        case = self._case(table)
        injury = case.aspect
        table.require(
            injury.treated_on != table.settings.day,
            tr(
                "{injury} has been treated today, and each injury gets one try a day. The GM moves on with /day.",
                injury=injury.label,
            ),
            Breach("treated-today", "Healing", case.holder.id),
        )
        return build_pool(
            table, self.actor(table), request.but(skill=self.skills(table)[0]), self.situation(table, request)
        )

    def preview(self, table: Table, request: RollRequest) -> Preview:
        built, target = self._build(table, request), Target(die=self._case(table).aspect.die)
        return Preview(built, str(target), odds.chances(built.pool.dice, target.against))

    def make(self, move: Move, request: RollRequest) -> None:
        case, built = self._case(move), self._build(move, request)
        rolls.warn(built, request)
        injury = case.aspect
        with move.in_secret(built.secret or injury.hidden or case.holder.hidden):
            successes = checks.roll_against(move, built, Target(die=injury.die), "treatment", injury.name).successes
            after = after_treatment(injury.but(treated_on=move.settings.day), successes)
            aspects.replace(move, case.holder, injury, after)
            move.emit(InjuryTreated(character=built.character.id, patient=case.holder.name, before=injury, after=after))
