"""Maneuvers that make or negate a condition, and curses, which are rolled the same way."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle

from rules.chronica.character import aspects
from rules.chronica.character.ardor import Reason
from rules.chronica.character.aspect_events import AspectGained, Cause, report
from rules.chronica.character.sheet import OWN_ASPECTS, WITCH, Aspect, Character, Holder, Move, Table
from rules.chronica.conflict import actions, state, turns
from rules.chronica.conflict.attacks import open_exchange, pair_off
from rules.chronica.conflict.defence import Threat
from rules.chronica.conflict.events import ConditionPlaced, ExchangeOpened, Purpose
from rules.chronica.conflict.exchange import Blow, Exchange
from rules.chronica.conflict.state import Conflict
from rules.chronica.content.labels import stored_name
from rules.chronica.content.tools import Tool
from rules.chronica.rolling import conditions, odds, rolls
from rules.chronica.rolling.pool_builder import BuiltPool, RollRequest, build_pool
from rules.chronica.rolling.rolls import Preview
from rules.chronica.rolling.sources import Situation
from rules.chronica.rolling.targets import Target, read_target
from rules.core import limits, names
from rules.core.errors import Breach, Refusal
from rules.core.narration import describe
from rules.language.translate import book_name, tr, tr_context

# Translators: typed as a maneuver's target number, to say that it needs no roll.
AUTOMATIC = book_name("automatic")
SACRIFICE = Tool(name=book_name("sacrifice"), die=6, skills=("Command",))
BRAND = Aspect(name=WITCH, die=8, brand=True)


@dataclass(frozen=True, slots=True)
class Maneuver:
    condition: str
    target: str = ""
    who: str = ""
    vs: str = ""
    oppose: str = ""
    hinders: str = ""
    extra: bool = False

    @property
    def purpose(self) -> Purpose:
        return "maneuver"

    @property
    def is_automatic(self) -> bool:
        return self.purpose == "maneuver" and (names.means(self.vs, AUTOMATIC) or names.fold(self.vs) == "auto")

    def _conflict(self, table: Table) -> Conflict | None:
        """The conflict whose turn this takes. Someone who is not in it acts outside its order."""
        conflict = state.current(table)
        named = actions.actors(table, conflict, self.who, extra=self.extra)
        return conflict if conflict and conflict.fighter(named[0].id) else None

    def _is_extra(self, table: Table) -> bool:
        """A runner never stops, so in a chase a maneuver is always an extra action."""
        conflict = self._conflict(table)
        return conflict is not None and (self.extra or conflict.arena == "chase")

    def _actors(self, table: Table) -> list[Character]:
        table.open_scene()
        conflict = self._conflict(table)
        acting = actions.actors(table, conflict, self.who, extra=self.extra)
        if conflict:
            turns.check(table, conflict, acting, extra=self._is_extra(table))
        return acting

    def actor(self, table: Table) -> Character:
        return self._actors(table)[0]

    def _effect(self, table: Table) -> Aspect:
        return Aspect(
            name=stored_name(limits.name(self.condition, tr("condition")), OWN_ASPECTS),
            die=conditions.UNRANKED,
            kind="condition",
            hinders=table.content.read_skills(self.hinders),
        )

    def _holders(self, table: Table, actor: Character) -> list[Holder]:
        return (conditions.targets(table, self.target) if self.target else []) or [actor]

    def _opposition(self, table: Table) -> Target | Character | None:
        return read_target(table, self.vs) if self.vs and not self.is_automatic else None

    def _declaration(self, table: Table) -> ExchangeOpened:
        actors = self._actors(table)
        return ExchangeOpened(
            character=actors[0].id,
            purpose=self.purpose,
            actors=tuple(actor.name for actor in actors),
            targets=tuple(aspects.whose(holder) for holder in self._holders(table, actors[0])),
            effect=self._effect(table),
        )

    def title(self, table: Table) -> str:
        return describe(table, self._declaration(table))[0]

    def skills(self, table: Table) -> Sequence[str] | None:
        return None

    def _is_foe(self, table: Table, actor: Character, other: Character) -> bool:
        conflict = state.current(table)
        if conflict and conflict.fighter(actor.id) and conflict.fighter(other.id):
            return conflict.side_of(actor.id) != conflict.side_of(other.id)
        return actor.is_players != other.is_players

    def _blow(self, table: Table, actor: Character, holder: Holder) -> Blow:
        """An opponent resists for free. An ally, or anyone when a number is given, does not resist."""
        opposition, conflict = self._opposition(table), self._conflict(table)
        target = holder if isinstance(holder, Character) else None
        defender = opposition if isinstance(opposition, Character) else None
        if target and opposition is None and self._is_foe(table, actor, target):
            defender = target
        if holder.hidden or (defender and (defender.hidden or defender.id == actor.id)):
            raise Refusal(
                tr("A maneuver cannot involve someone hidden, or be opposed by its own maker. Name another."),
                "hidden-or-self-opposed",
            )
        return Blow(
            target=target.id if target else None,
            target_name=aspects.whose(holder),
            defender=defender.id if defender else None,
            defender_name=defender.name if defender else "",
            free=defender is None or defender == target or conflict is None or self.purpose == "negate",
        )

    def _situation(self, table: Table, actor: Character, blows: Sequence[Blow]) -> Situation:
        targets = (table.character(blow.target) for blow in blows if blow.target is not None)
        return Situation(
            [
                *(target for target in targets if self._is_foe(table, actor, target)),
                *(table.character(blow.defender) for blow in blows if blow.defender is not None),
            ],
            surcharge=Reason.EXTRA_ACTION if self._is_extra(table) else None,
            may_rush=state.is_fighting(table, actor),
            offered=self._offered(),
        )

    def _offered(self) -> list[Tool]:
        return []

    def situation(self, table: Table, request: RollRequest) -> Situation:
        actor = self.actor(table)
        return self._situation(table, actor, [self._blow(table, actor, one) for one in self._holders(table, actor)])

    def _prepare(self, table: Table, request: RollRequest, key: int) -> tuple[Exchange, list[BuiltPool]]:
        acting, conflict, opposition = self._actors(table), self._conflict(table), self._opposition(table)
        if len(acting) == 1:
            aimed = [[self._blow(table, acting[0], holder) for holder in self._holders(table, acting[0])]]
        else:
            places = cycle(range(len(self._holders(table, acting[0]))))
            aimed = [[self._blow(table, one, self._holders(table, one)[next(places)])] for one in acting]
        pools = [
            build_pool(table, one, request, self._situation(table, one, blows))
            for one, blows in zip(acting, aimed, strict=True)
        ]
        exchange = Exchange(
            id=key,
            channel=table.actor.channel,
            since=table.actor.now,
            scene=table.open_scene().id,
            purpose=self.purpose,
            arena=conflict.arena if conflict else None,
            blows=pair_off(len(acting), [blow for blows in aimed for blow in blows]),
            effect=self._effect(table),
            opposed_by=table.content.read_skill(self.oppose)
            if self.oppose
            else table.content.opposed_by(pools[0].skill),
            target=opposition if isinstance(opposition, Target) else Target(),
        )
        return exchange, pools

    def preview(self, table: Table, request: RollRequest) -> Preview:
        exchange, [built, *_] = self._prepare(table, request, 0)
        blow = exchange.blows[0]
        if blow.defender is None:
            return Preview(built, str(exchange.target), odds.chances(built.pool.dice, exchange.target.against))
        resisting = Threat(table, exchange, blow.but(free=True), built.character, built.skill).passive(RollRequest())
        return Preview(built, resisting.opposition, odds.chances(built.pool.dice, resisting.pool.dice))

    def make(self, move: Move, request: RollRequest) -> None:
        exchange, pools = self._prepare(move, request, move.mint())
        rolls.warn(pools[0], request)
        opened = self._declaration(move)
        if self._conflict(move):
            turns.take(move, [built.character for built in pools], extra=self._is_extra(move))
        open_exchange(move, exchange, pools, opened)

    def without_a_roll(self, move: Move) -> None:
        """Some maneuvers, such as tipping over a candle, simply work. Which ones is the GM's call."""
        actor, condition = self.actor(move), self._effect(move)
        holders = self._holders(move, actor)
        called = tuple(aspects.whose(holder) for holder in holders)
        on = names.listing(called)
        move.require(
            move.is_gm,
            tr(
                "Whether {character} can put {condition} on {targets} with no roll is the GM's call.",
                character=actor.name,
                condition=condition.label,
                targets=on,
            ),
            Breach("needs-a-roll", "Maneuvers", actor.id),
        )
        move.emit(
            ConditionPlaced(character=actor.id, name=actor.name, condition=condition, targets=called), actor, *holders
        )
        if self._conflict(move):
            actions.spend(move, actor, self._is_extra(move), self.situation(move, RollRequest()).against)
        else:
            rolls.lapse(move, actor)
        for holder in holders:
            aspects.inflict(move, holder, condition.but(free_for=actor.id))


@dataclass(frozen=True, slots=True)
class Negation(Maneuver):
    """A maneuver to end a condition. It is rolled against the condition's own die, unless an opponent is named."""

    @property
    def purpose(self) -> Purpose:
        return "negate"

    def _held(self, table: Table) -> aspects.Held:
        return aspects.find(table.in_public(), self.condition, self.target, "condition")

    def _effect(self, table: Table) -> Aspect:
        return self._held(table).aspect

    def _holders(self, table: Table, actor: Character) -> list[Holder]:
        return [self._held(table).holder]

    def _opposition(self, table: Table) -> Target | Character:
        return read_target(table, self.vs) if self.vs else Target(die=self._effect(table).die)


@dataclass(frozen=True, slots=True)
class Curse(Maneuver):
    """Command against the victim's Will. The table judges whether a crowd is there to hear it."""

    terms: str = ""
    sacrifice: bool = False
    brand: str = ""

    @property
    def purpose(self) -> Purpose:
        return "curse"

    def skills(self, table: Table) -> Sequence[str]:
        return [self.actor(table).best_at(table.content, "Command")]

    def _effect(self, table: Table) -> Aspect:
        terms = limits.text(self.terms, tr("terms"))
        return Aspect(name=limits.name(self.condition, tr("curse")), die=8, kind="curse", terms=terms)

    def _holders(self, table: Table, actor: Character) -> list[Holder]:
        return [self._opposition(table)]

    def _opposition(self, table: Table) -> Character:
        victim = table.find(self.target)
        if victim.id not in table.open_scene().present:
            raise Refusal(
                tr(
                    "A curse is spoken before its victim, and {victim} is not in this scene. Wait until they are.",
                    victim=victim.name,
                ),
                "victim-not-present",
            )
        return victim

    def _offered(self) -> list[Tool]:
        return [SACRIFICE] if self.sacrifice else []

    def make(self, move: Move, request: RollRequest) -> None:
        """The act brands the curser, whether or not it takes. It comes after the roll, too late to be invoked."""
        curser, name = (
            self.actor(move),
            stored_name(limits.name(self.brand or BRAND.name, tr_context("a curser's mark", "brand")), OWN_ASPECTS),
        )
        Maneuver.make(self, move, request.but(skill=self.skills(move)[0]))
        curser = move.fresh(curser)
        if any(aspect.brand for aspect in curser.aspects):
            return
        if own := aspects.named(curser, name):
            aspects.replace(move, curser, own, own.but(brand=True))
        else:
            with state.recording(move, move.all(Exchange)[-1]):
                report(
                    move, AspectGained, curser, aspects.inflict(move, curser, BRAND.but(name=name)), cause=Cause.BRAND
                )
