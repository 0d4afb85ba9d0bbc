"""One use of a power, and the steps that the sorceries' own handlers are made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.core.errors import Breach, Refusal
from rules.core.events import Event
from rules.core.model import Model
from rules.core.names import Choice
from rules.language.translate import tr
from rules.seventh_sea.adventuring import drama
from rules.seventh_sea.character import heritage
from rules.seventh_sea.character.lore import Working
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaMove, SeaTable, on_log
from rules.seventh_sea.content.amounts import Amount
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.roll_and_keep import Chain, Pool, Throw, worth
from rules.seventh_sea.content.sorceries import Power
from rules.seventh_sea.effects import amount_dice
from rules.seventh_sea.effects.effective_stats import EffectiveStats
from rules.seventh_sea.rolling import plans, rolls
from rules.seventh_sea.rolling.plans import Part, Plan, RollRequest
from rules.seventh_sea.rolling.rolls import Roll, RollFollowUp
from rules.seventh_sea.skirmish.blows import UNAWARE, Blow
from rules.seventh_sea.sorcery import workings
from rules.seventh_sea.sorcery.events import PowerSucceeded, PowerUsed

BETWEEN_CHOICES = "; "


class Cast(Model):
    """A power as it is declared."""

    power: str
    target: str = ""
    choice: str = ""
    number: int | None = None
    text: str = ""
    ask: RollRequest = RollRequest()
    """What is added to its roll: Raises, Soul and bonuses."""
    careful: bool = False
    """A Fate Witch lets no die explode twice."""
    roll: int = 0
    """The roll that it answers, when that is not simply the latest."""

    @property
    def raises(self) -> int:
        return self.ask.raises

    @property
    def choices(self) -> list[str]:
        """For a power that takes several choices together."""
        return self.choice.split(BETWEEN_CHOICES)


@dataclass
class Planned(Exception):
    """Stops a preview at the moment when the dice would be thrown."""

    plan: Plan


@dataclass(frozen=True, slots=True)
class Casting:
    """One use of a power, while it is being carried out."""

    move: SeaMove
    caster: Hero
    power: Power
    given: Cast
    targets: Sequence[Hero]
    previewing: bool = False
    """Only the plan of its roll is wanted, so no die is thrown."""

    @property
    def hero(self) -> Hero:
        return self.move.fresh(self.caster)

    @property
    def target(self) -> Hero:
        return self.move.fresh(self.targets[0] if self.targets else self.caster)

    @property
    def rank(self) -> int:
        return self.knack(self.power.knack)

    @property
    def degree(self) -> int:
        return max(1, heritage.degree(self.move.content, self.caster, self.power.school))

    def knack(self, name: str) -> int:
        return heritage.ranks(self.move.content, self.caster).get(name, 0)

    def value(self, amount: Amount) -> int:
        return EffectiveStats(self.move.content, self.hero).value(amount, self.rank)

    def tell(self, text: str) -> None:
        self.move.tell(text, self.caster, *self.targets)

    def emit(self, event: Event) -> None:
        """Record an event as the caster's, which is secret if they or a target are hidden."""
        self.move.emit(event.but(character=self.caster.id), self.caster, *self.targets)

    def announce(self, *, text: str | None = None) -> None:
        """Record that a power which makes no roll has been used. `text` stands in for the words given with it."""
        used = PowerUsed(
            name=self.caster.name,
            power=self.power.id,
            on=tuple(target.name for target in self.targets if target.id != self.caster.id),
            choice=self.given.choice,
            text=self.given.text if text is None else text,
            amounts=tuple(map(self.value, self.power.amounts)),
        )
        self.emit(used)

    def announce_success(self) -> None:
        succeeded = PowerSucceeded(
            name=self.caster.name,
            power=self.power.id,
            on=tuple(target.name for target in self.targets),
            choice=self.given.choice,
            text=self.given.text,
            in_skirmish=bool(self.hero.fight.round),
            has_anchor=bool(self.hero.sorcery.anchors),
        )
        self.emit(succeeded)

    def lay(self, bearer: Hero, working: Working, *, beside: bool = False) -> None:
        """Lay a working on someone, and record that."""
        self.emit(workings.laid([workings.lay(self.move, bearer, working, beside=beside)], working))

    def working(self, name: str = "", **fields: object) -> Working:
        made = Working(name=name or self.power.id, caster=self.caster.id, rank=self.rank, degree=self.degree)
        return made.but(**fields)

    def plan(self, knack: str, trait: str, tn: int | None, title: str, *, raises: int = 0) -> Plan:
        """Plan a Knack roll. `raises` are those that the power itself takes, beside any that were called."""
        request = self.given.ask.but(
            trait=trait,
            tn=tn,
            raises=self.given.raises + raises,
            tags=("roll:knack",) if self.knack(knack) else (),
            parts=(Part(self.move.content.knack_name(knack), self.knack(knack)), *self.given.ask.parts),
            secret=any(target.hidden for target in self.targets),
            purpose="sorcery",
            title=title,
        )
        return plans.plan(self.move, self.hero, request)

    def throw(self, plan: Plan) -> None:
        """Make the power's roll. The declaration is stored with it, so that a better reroll can still succeed."""
        if self.previewing:
            raise Planned(plan)
        parties = (self.caster.id, *(target.id for target in self.targets))
        rolls.make(self.move, plan, RollFollowUp(name="sorcery", about=parties, text=self.given.model_dump_json()))


Perform = Callable[[Casting], None]
Outcome = Callable[[Casting, Roll, Roll | None], None]
Lister = Callable[[SeaTable, Hero], Sequence[Choice[str]]]
Test = Callable[[SeaTable, Hero], object]


class PowerHandler(NamedTuple):
    """The code behind a power that does more than last on someone."""

    perform: Perform
    outcome: Outcome | None = None
    """What follows its roll. After a reroll that changed the dice, it runs again and is given the earlier roll."""
    choice: Lister | None = None
    """Lists what the choice: option may name."""
    text: Lister | None = None
    """Lists what the text: option may name."""
    at_hand: Test | None = None
    """Whether to offer the power just now. By default it is offered while `choice` lists anything."""


def on_success(follow: Perform) -> Outcome:
    """An outcome that happens once, when the roll or a reroll of it first succeeds."""
    return lambda casting, roll, before: follow(casting) if rolls.newly_won(roll, before) else None


def use_and_lay(casting: Casting, *, beside: bool = False, **fields: object) -> None:
    """Use a power, and lay it on its targets or its caster if it lasts. Most powers do no more than this."""
    move, power = casting.move, casting.power
    casting.announce()
    if not power.lasts:
        return
    bearers = [move.fresh(each) for each in casting.targets or [casting.caster]]
    for bearer in bearers:
        move.require(
            beside or power.lasts == "rounds" or not heritage.at_work(bearer, power.id),
            tr(
                "{power} is already at work on {bearer}, and two do not add up. Use or end that one first.",
                power=power.label,
                bearer=bearer.name,
            ),
            Breach("already-at-work", "Sorcery", bearer.id, power.id),
        )
        working = casting.working(text=casting.given.text).but(**fields)
        working = workings.timed(move, bearer, working, power.lasts, casting.value(power.length))
        workings.lay(move, bearer, working, beside=beside)
    casting.emit(workings.laid(bearers, working))


def harm(move: SeaMove, hero: Hero, pool: Pool, why: str) -> int:
    """Throw the dice of Wounds that nothing reduces."""
    return amount_dice.throw(move, hero, pool, "sorcery", why)


def latest(casting: Casting, hero: Hero) -> Roll:
    """The roll that a power answers."""
    move, kept = casting.move, rolls.recent(casting.move, hero.id)
    if not (casting.given.roll or (kept and kept.rolls)):
        raise Refusal(
            tr("{hero} has no roll that can still be changed. Use this just after one.", hero=hero.name),
            "no-roll-to-change",
        )
    roll = rolls.rerollable(move, casting.given.roll or (kept.rolls[-1].id if kept else 0))
    if roll.plan.character != hero.id or (roll.plan.secret and not move.controls(hero)):
        raise Refusal(
            tr("{hero} has no roll in the open that can be changed. Use this just after one.", hero=hero.name),
            "no-open-roll",
        )
    return roll


def amend(move: SeaMove, before: Roll, thrown: Throw, how: rolls.Rethrow, mark: str = "") -> None:
    """Put other dice in a finished roll's place, and change what followed from it. A `mark` stays on the roll."""
    plan = before.plan.but(watched=(*before.plan.watched, mark)) if mark else before.plan
    after = before.but(id=move.mint(), throw=thrown, plan=plan)
    with on_log(move, before.sequel.card if before.sequel else None):
        rolls.remember(move, after, replacing=before.id)
        rolls.announce(move, after, rethrow=how)
    drama.carry_through(move, before, after)


def can_catch(content: Content, hero: Hero, blow: Blow) -> bool:
    """A missile has to be a thing, and to be seen coming by someone who can move and work magic."""
    seen = blow.ranged(content) and not blow.bolt and UNAWARE not in blow.about
    return seen and not (EffectiveStats(content, hero).flag("helpless") or heritage.at_work(hero, heritage.QUELLED))


def with_dice_changed(plan: Plan, thrown: Throw, change: Callable[[Chain], Chain]) -> Throw:
    """A throw with each die changed, and the best kept anew."""
    chains = sorted(map(change, (*thrown.kept, *thrown.dropped)), key=worth, reverse=not plan.lowest)
    return thrown.but(kept=tuple(chains[: len(thrown.kept)]), dropped=tuple(chains[len(thrown.kept) :]))
