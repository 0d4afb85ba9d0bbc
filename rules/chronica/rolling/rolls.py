"""Throwing a built pool, and everything that is paid, earned or used up by it."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Protocol

from rules.chronica.character import ardor, aspects, supplies
from rules.chronica.character.ardor import Reason
from rules.chronica.character.aspect_events import FreeInvocationLapsed, report
from rules.chronica.character.sheet import Character, Holder, Move, Table
from rules.chronica.rolling import pool
from rules.chronica.rolling.pool import Pool, Roll
from rules.chronica.rolling.pool_builder import BuiltPool, RollRequest
from rules.chronica.rolling.sources import Situation
from rules.core.errors import Refusal
from rules.core.events import Event
from rules.dice import real_dice
from rules.language.translate import tr


class Wasteful(Refusal):
    """The Vigor limit would drop a die that is being paid for. There are no refunds, so the roller is asked first."""


@dataclass(frozen=True, slots=True)
class Preview:
    built: BuiltPool
    against: str
    chances: Sequence[Fraction]
    """Of success, and then of a double and a triple where those are known."""


class Attempt(Protocol):
    """Any kind of roll, as the builder and the commands see it."""

    def actor(self, table: Table) -> Character: ...

    def title(self, table: Table) -> str: ...

    def skills(self, table: Table) -> Sequence[str] | None:
        """The skills allowed, the likeliest first, or None if any skill or aspect will do."""

    def situation(self, table: Table, request: RollRequest) -> Situation: ...

    def preview(self, table: Table, request: RollRequest) -> Preview: ...

    def make(self, move: Move, request: RollRequest) -> None: ...


class PoolThrown(Event):
    tag = "PoolThrown"

    roll: Roll

    @property
    def roll_label(self) -> str:
        return self.roll.label


def warn(built: BuiltPool, request: RollRequest) -> None:
    """Refuse to waste a die that is paid for, unless the roller has already been warned."""
    if built.pool.wasted and not request.warned:
        dropped = built.listed(built.pool.wasted)
        raise Wasteful(
            tr("The Vigor limit would drop {dice}, and the Ardor would still be spent.", dice=dropped),
            "paid-die-dropped",
        )


def throw(move: Move, built: BuiltPool) -> Roll:
    character = built.character
    return throw_pool(move, character, built.pool, built.skill).but(
        rush=built.rush, aspects=built.aspects, label=built.label
    )


def throw_pool(move: Move, character: Character, thrown: Pool, skill: str) -> Roll:
    def asking() -> str:
        dice = ", ".join(f"d{die}" for die in thrown.dice)
        return tr(
            "{skill}: throw {dice}. Type the faces in that order.", skill=move.content.skill_name(skill), dice=dice
        )

    def read(typed: str) -> list[int]:
        # Many ten-sided dice show their ten as 0.
        numbers = zip(real_dice.numbers(typed, len(thrown.dice)), thrown.dice, strict=True)
        faces = [10 if (face, die) == (0, 10) else face for face, die in numbers]
        for face, die in zip(faces, thrown.dice, strict=True):
            if not 1 <= face <= die:
                raise Refusal(tr("A d{die} cannot show {face}.", die=die, face=face), "bad-face")
        return faces

    faces = move.real_throw(character.id, asking, read)
    roll = pool.showing(thrown, faces).but(real_dice=True) if faces else pool.throw(thrown, move)
    return roll.but(character=character.id, name=character.name, skill=skill)


def settle(move: Move, built: BuiltPool, *, action: bool) -> None:
    """Move the Ardor, and use up whatever the roll used. `action` is false for a roll made in response."""
    character = built.character
    for payment in built.payments:
        ardor.shift(move, character, -1, payment.reason)
        payee = payment.to
        if (
            not (payee or character.is_players or built.aimed or built.secret)
            and payment.reason is not Reason.IGNORED_PENALTY
        ):
            payee = random_player(move)
        if payee:
            ardor.shift(move, payee, 1, Reason.RECEIVED, character)
    if built.pool.endured:
        ardor.shift(move, character, 1, Reason.ENDURED)
    for held in built.free:
        aspects.replace(move, held.holder, held.aspect, held.aspect.but(free_for=None))
    if action:
        lapse(move, character)
    character = move.fresh(character)
    if character.imposed:
        move.change(character, imposed=tuple(one for one in character.imposed if one.skill not in (None, built.skill)))
    if (training := character.training) and training.skill == built.skill and not training.used:
        move.change(character, training=training.but(used=True))
    for tool in built.tools:
        if tool.ammunition and move.content.part_of(built.skill) == "Aim":
            supplies.use(move, character, tool)


def throw_and_settle(move: Move, built: BuiltPool, *, action: bool) -> Roll:
    roll = throw(move, built)
    move.emit(PoolThrown(character=built.character.id, roll=roll))
    settle(move, built, action=action)
    return roll


def random_player(move: Move) -> Character | None:
    """The GM's spending goes to a player at random when it harms nobody in particular."""
    seats = dict.fromkeys(character.seat for character in move.cast() if character.seat is not None)
    if not seats:
        return None
    return move.active(list(seats)[move.roll(len(seats)) - 1 if len(seats) > 1 else 0])


def lapse(move: Move, character: Character) -> None:
    """A free invocation is lost once its holder has acted."""
    scene = move.scene
    holders: list[Holder] = [scene, *map(move.character, scene.present)] if scene else [*move.all(Character)]
    for holder in holders:
        for aspect in holder.aspects:
            if aspect.free_for == character.id:
                aspects.replace(move, holder, aspect, aspect.but(free_for=None))
                report(move, FreeInvocationLapsed, holder, aspect)
