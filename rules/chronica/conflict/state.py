"""A conflict as it is stored, and what can be read from it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from rules.chronica.character import vigor
from rules.chronica.character.ardor import ArdorMoved
from rules.chronica.character.sheet import Character, Move, Scene, Table
from rules.chronica.conflict.events import ConflictEnded, Fate
from rules.chronica.conflict.notes import Note, NoteEvent
from rules.chronica.content.skills import Arena
from rules.core.campaign import Prompt, Wait
from rules.core.errors import Refusal
from rules.core.model import FreeText, Model, Name
from rules.language.translate import Message, tr

THIEVES, GUARDS = 0, 1
MOST_SIDES = 4
TO_ACT = Message("act", context="task")
TO_OFFER_TERRAIN = Message("offer terrain", context="task")
TO_OPEN_STAGE = Message("open the next stage", context="task")


class Fighter(Model):
    character: int
    side: int
    absent: bool = False
    """Dropped from the conflict. The rest is kept, so that leaving and rejoining gains nothing."""
    conceded: bool = False
    cornered: bool = False
    acted: bool = False
    extras: int = 0
    weapons: tuple[Name, ...] = ()
    """What has attacked this turn."""
    halted: bool = False
    """A long move fell short this turn."""
    drew: bool = False
    rowed: int = 0
    """The last round in which this captain's crew rowed."""
    reactions: int = 0
    parried: tuple[Name, ...] = ()
    """Tools that have served a reaction since this character's last turn."""
    initiative: tuple[int, ...] = ()
    tiebreak: tuple[int, ...] = ()
    ordered_from: int = 0
    """The first round in which the initiative counts."""

    @property
    def rank(self) -> tuple[tuple[int, ...], tuple[int, ...]]:
        return self.initiative, self.tiebreak


class Conflict(Prompt):
    tag = "Conflict"

    scene: int
    arena: Arena
    stakes: FreeText = ""
    roster: tuple[Fighter, ...] = ()
    round: int = 1
    turn: tuple[int, ...] = ()
    """Who acted last. They may add extra actions until someone else acts, even after the round has turned."""
    injuries: bool = True
    stage: int = 1
    stages: int = 1
    result: ConflictEnded | None = None

    @property
    def winner(self) -> int | None:
        return self.result.winner if self.result else None

    @property
    def needs(self) -> Iterable[int]:
        return (self.scene, *(fighter.character for fighter in self.fighters))

    def turns(self, table: Table) -> tuple[Wait, ...]:
        there = public_view(table, self)
        if self.result or (self.arena == "chase" and in_progress(there, Ongoing)):
            return ()
        if self.arena == "chase" or awaits_stage(there, self):
            return (Wait(None, TO_OFFER_TERRAIN() if self.arena == "chase" else TO_OPEN_STAGE()),)
        return tuple(dict.fromkeys(Wait(one.id if one.is_players else None, TO_ACT()) for one in up_now(there, self)))

    @property
    def fighters(self) -> list[Fighter]:
        return [fighter for fighter in self.roster if not fighter.absent]

    def fighter(self, character_id: int | None) -> Fighter | None:
        return next((f for f in self.roster if f.character == character_id and not f.absent), None)

    def side_of(self, character_id: int | None) -> int | None:
        fighter = self.fighter(character_id)
        return fighter.side if fighter else None

    def side_name(self, side: int) -> str:
        return (tr("Thieves"), tr("Guards"))[side] if self.has_thieves else tr("Side {number}", number=side + 1)

    @property
    def has_thieves(self) -> bool:
        return self.arena in ("subterfuge", "chase")

    def fate(self, character_id: int) -> Fate:
        """What having no Vigor means for someone in this arena."""
        fates: dict[Arena, tuple[Fate, Fate]] = {
            "subterfuge": ("discovered", "led-astray"),
            "chase": ("caught", "left-behind"),
        }
        return fates[self.arena][self.side_of(character_id) == GUARDS] if self.has_thieves else "out"


class Ongoing(Prompt):
    """An exchange or a leg of a chase, with one card. A finished one is kept a while, so that its buttons work."""

    scene: int
    done: bool = False
    notes: tuple[Note, ...] = ()
    tokens: tuple[ArdorMoved, ...] = ()

    @property
    def needs(self) -> Iterable[int]:
        return (self.scene,)


Kept = TypeVar("Kept", bound=Ongoing)

KEPT_WHEN_DONE = 20


def latest(table: Table) -> Conflict | None:
    """This scene's conflict, even if it has been decided."""
    scene = table.scene
    return next((conflict for conflict in table.all(Conflict) if scene and conflict.scene == scene.id), None)


def current(table: Table) -> Conflict | None:
    conflict = latest(table)
    return conflict if conflict and not conflict.result else None


def under_way(table: Table, conflict_id: int | None = None) -> Conflict:
    """The conflict here. A button gives the id of the one that it was drawn for."""
    conflict = current(table)
    if conflict_id is not None and (conflict is None or conflict.id != conflict_id):
        raise Refusal(
            tr("That button belongs to a conflict that is over. /tracker shows what is happening now."), "conflict-over"
        )
    if conflict is None:
        raise Refusal(tr("There is no conflict here. The GM starts one with /conflict start."), "no-conflict")
    return conflict


def controlled(table: Table, typed: str) -> list[Character]:
    """Those named, or else this person's own character."""
    return [table.must_control(character) for character in table.find_all(typed) or [table.subject(None)]]


def still_in(table: Table, conflict: Conflict, characters: Sequence[Character]) -> list[Character]:
    """Those of the characters who are standing, or else the first, so that a later check refuses them by name."""
    return [one for one in characters if is_standing(table, conflict, one.id)] or list(characters[:1])


def is_standing(table: Table, conflict: Conflict, character_id: int | None) -> bool:
    fighter = conflict.fighter(character_id)
    return bool(fighter and not fighter.conceded and vigor.of(table, table.character(fighter.character)))


def characters_standing(table: Table, conflict: Conflict, side: int | None = None) -> list[Character]:
    scene = table.scene
    fighting = (table.character(f.character) for f in conflict.fighters if not f.conceded and side in (None, f.side))
    return [character for character in fighting if vigor.in_scene(scene, character)]


def opponents(table: Table, conflict: Conflict, character: Character) -> list[Character]:
    side = conflict.side_of(character.id)
    return [other for other in characters_standing(table, conflict) if conflict.side_of(other.id) != side]


def is_ordered(conflict: Conflict, fighter: Fighter) -> bool:
    return bool(fighter.initiative) and fighter.ordered_from <= conflict.round


def yet_to_act(table: Table, conflict: Conflict) -> list[Fighter]:
    """Those who rolled initiative in their order, and then everyone else."""
    up = {character.id for character in characters_standing(table, conflict)}
    waiting = [fighter for fighter in conflict.fighters if fighter.character in up and not fighter.acted]
    ordered = sorted((f for f in waiting if is_ordered(conflict, f)), key=lambda f: f.rank, reverse=True)
    return ordered + [fighter for fighter in waiting if fighter not in ordered]


def up_now(table: Table, conflict: Conflict) -> list[Character]:
    waiting = yet_to_act(table, conflict)
    return [
        table.character(f.character) for f in (waiting[:1] if waiting and is_ordered(conflict, waiting[0]) else waiting)
    ]


def awaits_stage(table: Table, conflict: Conflict) -> bool:
    return (
        conflict.stage < conflict.stages
        and not characters_standing(table, conflict, GUARDS)
        and bool(characters_standing(table, conflict, THIEVES))
    )


def is_fighting(table: Table, character: Character) -> bool:
    conflict = current(table)
    return bool(conflict and conflict.fighter(character.id))


def combatant(table: Table, character: Character) -> Fighter | None:
    conflict = current(table)
    return conflict.fighter(character.id) if conflict and conflict.arena == "combat" else None


def update(move: Move, character_id: int, **fields: object) -> None:
    if conflict := latest(move):
        roster = tuple(f.but(**fields) if f.character == character_id else f for f in conflict.roster)
        move.change(conflict, roster=roster)


def in_progress(table: Table, kind: type[Kept]) -> list[Kept]:
    scene = table.scene
    return [one for one in table.all(kind) if scene and one.scene == scene.id and not one.done]


def here(table: Table, kind: type[Kept], prompt_id: int) -> Kept:
    """Vigor belongs to a scene, so a roll in progress is answered only where it began."""
    ongoing = table.prompt(kind, prompt_id)
    if table.scene is None or table.scene.id != ongoing.scene:
        raise Refusal(
            tr("That belongs to another scene. Answer it in its own channel; /todo has a link."), "other-scene"
        )
    return ongoing


def public_view(table: Table, prompt: Conflict | Ongoing) -> Table:
    """The public view of a prompt's own scene, since its card may be drawn from another channel."""
    scene = table.get(Scene, prompt.scene)
    return table.in_public(scene.channel if scene else None)


def begin(move: Move, ongoing: Kept) -> Kept:
    """Store a new exchange or leg, and drop the scene's oldest finished ones."""
    finished = sorted((old for old in move.all(Ongoing) if old.scene == ongoing.scene and old.done), key=lambda o: o.id)
    for old in finished[:-KEPT_WHEN_DONE]:
        move.drop(old)
    return move.put(ongoing)


@contextmanager
def recording(move: Move, ongoing: Ongoing) -> Iterator[None]:
    """Keep on the card whatever happens inside to Vigor, Ardor, supplies and the round."""
    if move.card == ongoing.id:
        yield
        return
    with move.on_card(ongoing.id) as told:
        yield
    if told:
        ongoing = move.fresh(ongoing)
        notes = [event for event in told if isinstance(event, NoteEvent)]
        tokens = [event for event in told if isinstance(event, ArdorMoved)]
        move.change(ongoing, notes=(*ongoing.notes, *notes), tokens=(*ongoing.tokens, *tokens))
