"""One round of a chase: the terrain on offer, and everyone's roll against it."""

from collections.abc import Mapping

from rules.chronica.character import aspects, vigor
from rules.chronica.character.aspects import Held
from rules.chronica.character.sheet import UNNAMED, Aspect, Character, Move, Table
from rules.chronica.conflict import state, turns
from rules.chronica.conflict.events import Defeated, LegCancelled, Mishap
from rules.chronica.conflict.exchange import Exchange, follows_orders
from rules.chronica.conflict.state import GUARDS, THIEVES, Conflict, Ongoing
from rules.chronica.content.catalogue import Content
from rules.chronica.content.ladder import Ranked
from rules.chronica.content.skills import PARTS, SkillId
from rules.chronica.rolling import pool, rolls
from rules.chronica.rolling.pool import Roll
from rules.chronica.rolling.pool_builder import BuiltPool, RollRequest, build_pool
from rules.chronica.rolling.sources import Situation, source_choices
from rules.core import limits, names
from rules.core.campaign import Wait
from rules.core.errors import Refusal
from rules.core.events import Event
from rules.core.model import FreeText, Model, Name
from rules.language.translate import headed, tr, tr_context

_CHASE_SKILLS = ("Dash", "Swim", "Climb", "Ride", "Boat")
VIGOR_BY_SUCCESSES = (-1, 0, 1, 2)
MISHAP_DIE = 8


class Terrain(Ranked):
    skill: SkillId

    def described(self, content: Content) -> str:
        return headed(self.name, f"{content.skill_name(self.skill)} d{self.die}")


class Run(Model):
    name: Name
    roll: Roll
    """A passenger's is the captain's."""
    successes: int


class TerrainOffered(Event):
    tag = "TerrainOffered"

    terrains: tuple[Terrain, ...]


class TerrainPicked(Event):
    tag = "TerrainPicked"

    terrain: Terrain


class LegRun(Event):
    """Everyone's roll against one round's terrain."""

    tag = "LegRun"

    round: int
    terrain: Terrain
    face: int
    """What the difficulty die showed."""
    runs: tuple[Run, ...]


class Leg(Ongoing):
    tag = "Leg"

    round: int
    terrains: tuple[Terrain, ...]
    picked: int | None = None
    awaited: tuple[int | None, ...] = ()
    plans: Mapping[int, RollRequest] = {}
    """Nobody rolls until everyone is ready, because maneuvers come first."""
    endure: FreeText = ""
    """What the GM has said hinders their own runners."""
    face: int | None = None
    runs: tuple[Run, ...] = ()
    unheld: tuple[Name, ...] = ()
    """Thieves just caught, whom a guard may stop to hold."""

    @property
    def terrain(self) -> Terrain:
        return self.terrains[self.picked or 0]

    @property
    def waits(self) -> tuple[Wait, ...]:
        task = tr_context("task", "pick the terrain") if self.picked is None else tr_context("task", "run")
        return tuple(Wait(key, task) for key in self.awaited)


def chase_skills(content: Content) -> list[str]:
    """Those that terrain may call for: the book's, and the table's own of that arena or part."""
    own = (skill for skill in content.skills.values() if skill.id not in PARTS and content.offers("skills", skill.id))
    return [*_CHASE_SKILLS, *(skill.id for skill in own if skill.part in _CHASE_SKILLS or skill.arena == "chase")]


def skills_on(content: Content, terrain: Terrain, runner: Character) -> list[str]:
    """Open ground can be crossed on foot or in the saddle, and water by swimming or in a boat."""
    pairs = {"Dash": "Ride", "Ride": "Dash", "Swim": "Boat", "Boat": "Swim"}
    part = content.part_of(terrain.skill)
    named = [terrain.skill] if terrain.skill != part and runner.has(content, terrain.skill) else []
    able = list(dict.fromkeys([*named, *runner.playing(content, part, pairs.get(part, ""))]))
    return able or [next(skill for skill in (part, pairs.get(part, ""), "Dash") if runner.has(content, skill))]


def situation(table: Table, runner: Character) -> Situation:
    return Situation(state.opponents(table, state.under_way(table), runner), may_rush=True)


def build(table: Table, leg: Leg, runner: Character, request: RollRequest) -> BuiltPool:
    usual = request.skill or skills_on(table.content, leg.terrain, runner)[0]
    return build_pool(table, runner, request.but(skill=usual), situation(table, runner))


def hindrances_named(table: Table, leg: Leg, runner: Character) -> list[str]:
    return names.split_known(leg.endure, source_choices(table, runner, ""))


def bears(table: Table, leg: Leg, runner: Character, hindrance: str) -> bool:
    """Whether a hindrance that the GM named for all their runners fits this one. One guard's limp is not another's."""
    found = [choice.value for choice in names.matches(hindrance, source_choices(table, runner, ""))]
    holders = {source.holder.id if isinstance(source, Held) else runner.id for source in found}
    try:
        build(table, leg, runner, RollRequest(endure=hindrance))
    except Refusal:
        return False
    return not holders or bool(holders & {runner.id, leg.scene})


def request_of(table: Table, leg: Leg, runner: Character) -> RollRequest:
    if runner.id in leg.plans or runner.is_players or not leg.endure:
        return leg.plans.get(runner.id, RollRequest())
    borne = (one for one in hindrances_named(table, leg, runner) if bears(table, leg, runner, one))
    return RollRequest(endure="; ".join(borne))


def _captain(table: Table, conflict: Conflict, leg: Leg, runner: Character) -> Character | None:
    """On the water, those with no vessel of their own sail with the best sailor on their side who has one."""

    def afloat(character: Character) -> bool:
        return any(tool.kind == "vessel" and not tool.stowed for tool in character.tools)

    if table.content.part_of(leg.terrain.skill) != "Boat" or afloat(runner):
        return None
    captains = filter(afloat, state.characters_standing(table, conflict, conflict.side_of(runner.id)))
    return max(captains, key=lambda captain: captain.skill(captain.best_at(table.content, "Boat")), default=None)


def rolling(table: Table, conflict: Conflict, leg: Leg) -> list[Character]:
    """Everyone still in the chase but the passengers."""
    return [
        runner for runner in state.characters_standing(table, conflict) if not _captain(table, conflict, leg, runner)
    ]


def advance(move: Move, leg: Leg, *, resolve: bool = False) -> None:
    conflict = state.under_way(move)
    thieves = state.characters_standing(move, conflict, THIEVES)
    if not thieves or not state.characters_standing(move, conflict, GUARDS):
        cancel(move, leg)
        return
    if leg.picked is None:
        pickers = [thief.id for thief in thieves if thief.is_players and not thief.away]
        _await(move, leg, tuple(pickers) or (None,))
        return
    if resolve:
        ordered = {key: request_of(move, leg, move.character(key)) for key in leg.awaited if key}
        leg = move.change(leg, plans={**leg.plans, **ordered})
    awaited = tuple(r.id for r in rolling(move, conflict, leg) if r.id not in leg.plans and not follows_orders(r))
    _await(move, leg, awaited)
    if not awaited and not state.in_progress(move, Exchange):
        _run(move, conflict, move.fresh(leg))


def _await(move: Move, leg: Leg, awaited: tuple[int | None, ...]) -> None:
    if awaited != leg.awaited:
        move.change(leg, awaited=awaited)


def cancel(move: Move, leg: Leg) -> None:
    move.change(leg, done=True, awaited=(), notes=(*move.fresh(leg).notes, LegCancelled()))


def planned_or_plain(table: Table, leg: Leg, runner: Character) -> BuiltPool:
    """The pool that a runner planned, or a plain one if that has since become impossible or unaffordable."""
    try:
        return build(table, leg, runner, request_of(table, leg, runner))
    except Refusal:
        return build(table, leg, runner, RollRequest())


def _run(move: Move, conflict: Conflict, leg: Leg) -> None:
    runners = state.characters_standing(move, conflict)
    captains = {runner.id: _captain(move, conflict, leg, runner) or runner for runner in runners}
    thrown: dict[int, tuple[BuiltPool, Roll]] = {}
    for runner in rolling(move, conflict, leg):
        built = planned_or_plain(move, leg, move.fresh(runner))
        thrown[runner.id] = built, rolls.throw_and_settle(move, built, action=True)
    face = move.roll(leg.terrain.die)
    runs, caught = [], []
    for runner in runners:
        built, roll = thrown[captains[runner.id].id]
        successes = pool.successes(roll.faces, face)
        runs.append(Run(name=runner.name, roll=roll, successes=successes))
        if runner.id in thrown and roll.rush and not successes:
            vigor.shift(move, runner, -1, vigor.Reason.FAILED_RUSH)
        vigor.shift(move, runner, VIGOR_BY_SUCCESSES[successes])
        if runner.id in thrown and roll.primary == 1:
            _mishap(move, runner, built)
        if not vigor.of(move, runner):
            move.emit(Defeated(character=runner.id, name=runner.name, fate=conflict.fate(runner.id)), runner)
            caught += [runner.name] if conflict.side_of(runner.id) == THIEVES else []
    move.change(leg, done=True, face=face, runs=tuple(runs), unheld=tuple(caught))
    move.emit(LegRun(round=leg.round, terrain=leg.terrain, face=face, runs=tuple(runs)))
    turns.next_round(move, move.fresh(conflict))


def _mishap(move: Move, runner: Character, built: BuiltPool) -> None:
    """All 1s injure the runner, or whatever carries them."""
    carrier = built.wielded if move.content.part_of(built.skill) in ("Ride", "Boat") else None
    animals = (move.get(Character, key) for key in runner.animals)
    mount = next((animal for animal in animals if animal and carrier and animal.name == carrier.name), None)
    injury = Aspect(name=UNNAMED, die=MISHAP_DIE, kind="injury", unnamed=True)
    if carrier and not mount:
        # Translators: the name of an injury to a mount or a boat, such as "Hurt horse".
        injury = injury.but(name=tr("Hurt {carrier}", carrier=carrier.label)[: limits.NAME], carrier=carrier.name)
    aspects.inflict(move, mount or runner, injury)
    carried_by = carrier.name if carrier else None
    mount_id = mount.id if mount else None
    move.emit(Mishap(character=runner.id, name=runner.name, carrier=carried_by, die=MISHAP_DIE, mount=mount_id), runner)
