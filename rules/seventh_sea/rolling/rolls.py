"""Throwing a planned roll, and remembering it so that Drama or Integrity can throw it again."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Literal

from rules.core.errors import Refusal
from rules.core.events import Event, RolledInSecret, Tone
from rules.core.model import Model, Record
from rules.language.translate import tr
from rules.seventh_sea.character.state import SeaMove, SeaTable
from rules.seventh_sea.content.effects import CheckEffect
from rules.seventh_sea.content.roll_and_keep import Throw, throw, wins
from rules.seventh_sea.effects import points, triggers
from rules.seventh_sea.effects.points import Reason
from rules.seventh_sea.rolling import real_dice
from rules.seventh_sea.rolling.plans import Plan

_SOUL_REASONS = {"dice": Reason.EXTRA_DICE, "skill": Reason.BORROWED_SKILL, "duty": Reason.DUTY}


class RollFollowUp(Model):
    """The step to run once a roll is made, such as dealing an attack's damage.

    It is stored with the roll, so that a better reroll can change what followed.
    """

    name: str
    about: tuple[int, ...] = ()
    amount: int = 0
    text: str = ""
    shown: str = ""
    """Where `text` is a feature's id, its name."""
    card: int | None = None
    check: CheckEffect | None = None


class Roll(Model):
    id: int
    plan: Plan
    throw: Throw
    sequel: RollFollowUp | None = None
    rival: int | None = None
    """The other roll of a contest."""
    opens: bool = False
    """Whether this roll began that contest."""

    @property
    def total(self) -> int:
        return self.throw.total

    @property
    def success(self) -> bool | None:
        return None if self.plan.tn is None else self.total >= self.plan.tn

    def beats(self, other: Roll) -> bool:
        return wins(self.total, self.plan.called, other.total)


class Recent(Record):
    """The rolls of the latest move in which a character rolled."""

    tag = "Recent"

    on_tracker = False

    character: int
    move: int
    rolls: tuple[Roll, ...]


Decree = Literal["success", "failure"]


class Rethrow(Model):
    """How a finished roll came to be thrown again, or changed."""

    cause: Literal["drama", "integrity", "second chance", "feature", "arcanum"]
    was: int | None
    """Its total before. The first format's journal did not always keep this."""
    discarded: Throw | None = None
    """The new dice, if they were no better and the first ones stand."""
    remark: str = ""
    """What a feature did to it, in that feature's own words."""
    source: str = ""
    """The name of the Arcanum that changed it."""
    decree: Decree | None = None
    """The result that the Arcanum gave it, if no dice were thrown."""


class Rolled(Event):
    tag = "Rolled"

    roll: Roll
    brief: bool = False
    """One of many, so told in one line."""
    rethrow: Rethrow | None = None

    @property
    def tone(self) -> Tone:
        return "plain" if self.roll.success is None else "good" if self.roll.success else "bad"

    @property
    def roll_label(self) -> str:
        return self.roll.plan.label


class ContestDecided(Event):
    """`character` is whoever made the second roll, unless the first won."""

    tag = "ContestDecided"

    names: tuple[str, str]
    totals: tuple[int, int]
    outcome: Literal["first", "second", "tie", "short of the Raises"]


Follow = Callable[[SeaMove, Roll, RollFollowUp, Roll | None], None]
"""The code of a follow-up. It is given the roll as it now stands and, after a reroll, as it stood before."""
Settle = Callable[[SeaMove, Roll, RollFollowUp, bool], None]
"""What follows a contest, given its first roll and whether that won. It runs again if a reroll changes that."""


def nothing_follows(move: SeaMove, roll: Roll, then: RollFollowUp, before: Roll | None) -> None:
    """The follow-up of a roll that settles nothing alone, such as the first of a contest."""


def newly_won(roll: Roll, before: Roll | None) -> bool:
    return bool(roll.success and not (before and before.success))


def recent(table: SeaTable, character: int) -> Recent | None:
    return next((kept for kept in table.all(Recent) if kept.character == character), None)


def find(table: SeaTable, roll_id: int | None) -> Roll | None:
    return next((roll for kept in table.all(Recent) for roll in kept.rolls if roll.id == roll_id), None)


def rerollable(table: SeaTable, roll_id: int) -> Roll:
    """A roll that can still be thrown again."""
    roll = find(table, roll_id)
    card = roll.sequel.card if roll and roll.sequel else None
    if roll is None or (roll.rival and not find(table, roll.rival)) or (card and not table.campaign.record(card)):
        raise Refusal(
            tr("A later roll or event has overtaken that roll. Only a character's latest can be rerolled."),
            "roll-overtaken",
        )
    return roll


def remember(move: SeaMove, roll: Roll, *, replacing: int | None = None) -> None:
    character, now = roll.plan.character, move.campaign.moves
    kept = recent(move, character) or Recent(id=move.mint(), character=character, move=now, rolls=())
    if replacing:
        move.put(kept.but(rolls=tuple(roll if old.id == replacing else old for old in kept.rolls)))
    else:
        move.put(kept.but(move=now, rolls=(*(kept.rolls if kept.move == now else ()), roll)))


def close(move: SeaMove, roll: Roll | None) -> None:
    """Keep a roll from being thrown again, because too much now rests on it."""
    if roll and (kept := recent(move, roll.plan.character)):
        move.change(kept, rolls=tuple(other for other in kept.rolls if other.id != roll.id))


def close_all(move: SeaMove, character: int, follow_up: str) -> None:
    kept = recent(move, character)
    for roll in kept.rolls if kept else ():
        if roll.sequel and roll.sequel.name == follow_up:
            close(move, roll)


def thrown(move: SeaMove, plan: Plan) -> Throw:
    real = move.real_throw(
        plan.character,
        partial(real_dice.asking, plan.title, plan.pool, explode_on=plan.explode_on, emphasis=plan.emphasis),
        partial(real_dice.read, pool=plan.pool, explode_on=plan.explode_on, lowest=plan.lowest),
    )
    fallen = real or throw(move, plan.pool, explode_on=plan.explode_on, emphasis=plan.emphasis, lowest=plan.lowest)
    for change in move.game.hooks.on_throw:
        fallen = change(move, plan, fallen)
    return fallen


def announce(move: SeaMove, roll: Roll, *, brief: bool = False, rethrow: Rethrow | None = None) -> None:
    hero = move.character(roll.plan.character)
    if roll.plan.secret and not hero.hidden:
        move.emit(RolledInSecret(character=hero.id, name=hero.name))
    move.emit(Rolled(character=hero.id, roll=roll, brief=brief, rethrow=rethrow, secret=roll.plan.secret), hero)


def follow(move: SeaMove, roll: Roll, before: Roll | None = None) -> None:
    if roll.sequel:
        with move.in_secret(roll.plan.secret):
            move.game.hooks.follow_ups[roll.sequel.name](move, roll, roll.sequel, before)


def make(move: SeaMove, plan: Plan, then: RollFollowUp | None = None, *, brief: bool = False) -> Roll:
    """Pay for a plan, throw it, tell of it and do what follows."""
    hero = move.character(plan.character)
    if plan.soul:
        with move.in_secret(plan.secret):
            points.spend_soul(move, hero, _SOUL_REASONS[plan.soul])
    for holder, name in plan.spends:
        _use_up(move, plan, holder, name)
    roll = Roll(id=move.mint(), plan=plan, throw=thrown(move, plan), sequel=then)
    remember(move, roll)
    announce(move, roll, brief=brief)
    for hear in move.game.hooks.on_roll:
        hear(move, roll)
    follow(move, roll)
    return roll


def _use_up(move: SeaMove, plan: Plan, holder: int, name: str) -> None:
    parties = (None, plan.character, plan.target)
    triggers.lift(
        move, move.character(holder), lambda each: each.name == name and each.effect.once and each.against in parties
    )


def better_of_two(move: SeaMove, before: Roll, second: Throw | None = None) -> Roll:
    """Throw a roll again, tell of it and keep the better. The caller does what follows."""
    second = second or thrown(move, before.plan)
    better = second.total < before.total if before.plan.lowest else second.total > before.total
    after = before.but(id=move.mint(), throw=second if better else before.throw)
    if find(move, before.id):
        remember(move, after, replacing=before.id)
    announce(move, after, rethrow=Rethrow(cause="drama", was=before.total, discarded=None if better else second))
    return after


def oppose(move: SeaMove, first: Roll, second: Roll, *, was_won: bool | None = None) -> None:
    """Tie two rolls into a contest, and say who has won it."""
    first, second = first.but(rival=second.id, opens=True), second.but(rival=first.id)
    for roll in (first, second):
        if find(move, roll.id):
            remember(move, roll, replacing=roll.id)
    won = first.beats(second)
    tie = not (first.plan.called or second.plan.called)
    winner = move.character((first if won else second).plan.character)
    decided = ContestDecided(
        character=winner.id,
        names=(first.plan.name, second.plan.name),
        totals=(first.total, second.total),
        outcome="first" if won else "second" if second.beats(first) else "tie" if tie else "short of the Raises",
    )
    with move.in_secret(first.plan.secret or second.plan.secret):
        move.emit(decided, winner)
        if first.sequel and won != was_won:
            move.game.hooks.contests[first.sequel.name](move, first, first.sequel, won)


def contest(move: SeaMove, first: Plan, second: Plan, then: RollFollowUp | None = None, *, brief: bool = False) -> None:
    oppose(move, make(move, first, then, brief=brief), make(move, second, brief=brief))
