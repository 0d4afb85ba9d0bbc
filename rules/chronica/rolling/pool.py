"""A dice pool: the Vigor limit, the penalty, and counting successes."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from rules.chronica.character.sheet import Aspect, aspect_label
from rules.chronica.content.labels import label_of
from rules.chronica.content.ladder import Ranked
from rules.core.faces import Dice
from rules.core.model import Model
from rules.language.translate import Message

OUTCOMES = (Message("Failure"), Message("Success"), Message("Double success"), Message("Triple success"))
MOST_SUCCESSES = 3


def source_label(name: str, aspects: Collection[str] = ()) -> str:
    """What to show for the source of a die or a penalty, given the names of the aspects in the roll."""
    return aspect_label(name) if name in aspects else label_of(name)


@dataclass(frozen=True, slots=True)
class Entry:
    name: str
    die: int
    paid: bool = False

    def __str__(self) -> str:
        return f"{self.name} d{self.die}".strip()


class Effect(StrEnum):
    DROPPED = "dropped"
    """The Vigor limit took a die."""
    LOST = "lost"
    """A penalty took a die."""
    SHRANK = "shrank"
    """A penalty made a lone die a d4."""
    ENDURED = "endured"
    """A penalty met a lone d4, which cannot shrink."""
    TOO_SMALL = "too-small"
    """A penalty was below every die."""
    IGNORED = "ignored"
    RUSHED = "rushed"


class Adjustment(Model):
    """What the Vigor limit, a penalty or a Vigor Rush did to a pool."""

    effect: Effect
    source: str = ""
    die: int | None = None
    """The rank of the die affected, which came from `source`."""
    penalty: Ranked | None = None
    vigor: int | None = None


def by_penalty(effect: Effect, penalty: Ranked, victim: Entry | None = None) -> Adjustment:
    # Only its name and rank, since the rest of an aspect or a tool is no part of the roll.
    bare = Ranked(name=penalty.name, die=penalty.die)
    if victim is None:
        return Adjustment(effect=effect, penalty=bare)
    return Adjustment(effect=effect, source=victim.name, die=victim.die, penalty=bare)


@dataclass(frozen=True, slots=True)
class Pool:
    entries: tuple[Entry, ...]
    """Largest first."""
    adjustments: tuple[Adjustment, ...] = ()
    wasted: tuple[Entry, ...] = ()
    """Dice that were paid for and then dropped by the Vigor limit."""
    endured: bool = False
    endured_aspect: str = ""

    @property
    def dice(self) -> tuple[int, ...]:
        return tuple(entry.die for entry in self.entries)


def gather(entries: Iterable[Entry]) -> Pool:
    """Among equal dice the later is lost first, so a paid die that adds nothing is the one reported."""
    return Pool(tuple(sorted(entries, key=lambda entry: (-entry.die, entry.paid))))


def limit(pool: Pool, vigor: int) -> Pool:
    """Drop the smallest dice until there are no more than Vigor."""
    dropped = pool.entries[vigor:]
    drops = (Adjustment(effect=Effect.DROPPED, source=entry.name, die=entry.die, vigor=vigor) for entry in dropped)
    return Pool(pool.entries[:vigor], (*pool.adjustments, *drops), tuple(entry for entry in dropped if entry.paid))


def endure(pool: Pool, hindrances: Sequence[Ranked]) -> Pool:
    """Lose the largest die that the highest hindrance can reach; a lone die shrinks to a d4."""
    if not hindrances:
        return pool
    penalty = max(hindrances, key=lambda hindrance: hindrance.die)
    reached = [at for at, entry in enumerate(pool.entries) if entry.die <= penalty.die]
    if not reached:
        return replace(pool, adjustments=(*pool.adjustments, by_penalty(Effect.TOO_SMALL, penalty)))
    at = max(reached, key=lambda at: (pool.entries[at].die, at))
    victim = pool.entries[at]
    if len(pool.entries) > 1:
        entries, adjustment = pool.entries[:at] + pool.entries[at + 1 :], by_penalty(Effect.LOST, penalty, victim)
    else:
        # A lone d4 cannot shrink, but the book still pays its knight for swimming in mail.
        entries = (replace(victim, die=4),)
        adjustment = (
            by_penalty(Effect.SHRANK, penalty, victim) if victim.die > 4 else by_penalty(Effect.ENDURED, penalty)
        )
    aspect = penalty.name if isinstance(penalty, Aspect) else ""
    return replace(
        pool, entries=entries, adjustments=(*pool.adjustments, adjustment), endured=True, endured_aspect=aspect
    )


def successes(faces: Iterable[int], target: int) -> int:
    """Faces are never summed, and a tie goes to whoever is acting."""
    return min(sum(face >= target for face in faces), MOST_SUCCESSES)


class Thrown(Model):
    name: str
    die: int
    face: int


class Roll(Model):
    """A pool after it was thrown, highest face first."""

    character: int | None = None
    name: str = ""
    skill: str = ""
    """A skill's id, or the name of the aspect that stood in for one."""
    dice: tuple[Thrown, ...]
    adjustments: tuple[Adjustment, ...] = ()
    rush: bool = False
    real_dice: bool = False
    aspects: tuple[str, ...] = ()
    """Those invoked, endured or rolled in place of a skill."""
    label: str = ""
    """What the roll is for, in the roller's words."""

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(thrown.face for thrown in self.dice)

    @property
    def primary(self) -> int:
        return self.dice[0].face

    def source(self, thrown: Thrown) -> str:
        return source_label(thrown.name, self.aspects)


def showing(pool: Pool, faces: Iterable[int]) -> Roll:
    """The roll in which the pool's dice show these faces."""
    thrown = [
        Thrown(name=entry.name, die=entry.die, face=face) for entry, face in zip(pool.entries, faces, strict=True)
    ]
    return Roll(dice=tuple(sorted(thrown, key=lambda die: -die.face)), adjustments=pool.adjustments)


def throw(pool: Pool, dice: Dice, *, name: str = "") -> Roll:
    roll = showing(pool, map(dice.roll, pool.dice))
    return roll.but(name=name) if name else roll


def listed(faces: Iterable[int]) -> str:
    return ", ".join(map(str, faces))
