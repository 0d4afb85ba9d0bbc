"""What people do in a chase: offer terrain, pick it, run, row, and hold a captive."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rules import limits, names
from rules.chronica import aspects, odds, pool, rolls
from rules.chronica.assembly import Plan, Situation
from rules.chronica.checks import Checked
from rules.chronica.conditions import BY_SUCCESSES
from rules.chronica.conflict import flow, legs, state, turns
from rules.chronica.conflict.legs import CHASE_SKILLS, Leg, Terrain
from rules.chronica.conflict.state import GUARDS, THIEVES, Conflict
from rules.chronica.ladder import STANDARD_TARGET, read_die
from rules.chronica.pool import Entry
from rules.chronica.rolls import Preview
from rules.chronica.sheet import Aspect, Character, Move, Table
from rules.refusal import Refusal

MOST_TERRAINS = 5
CREWS = {"full": 10, "half": 6}


def _chase(table: Table) -> Conflict:
    conflict = state.under_way(table)
    if conflict.arena != "chase":
        raise Refusal(f"This conflict is a {conflict.arena}, not a chase. End it, and /conflict start arena:chase.")
    return conflict


def read_terrain(typed: str) -> Terrain:
    """A name, a skill and a die in any order. With no skill it is crossed on foot."""
    words = re.sub(r"[():,]", " ", typed).split()
    dice = [word for word in words if re.fullmatch(r"[dD]\d+", word)] or [w for w in words[-1:] if w.isdecimal()]
    if len(dice) != 1:
        raise Refusal(
            f"“{typed[: limits.NAME]}” needs one difficulty die. Type terrain like Cliff Climb d10; Stream Swim d8."
        )
    words.remove(dice[0])
    at = next((at for at in reversed(range(len(words))) if words[at].capitalize() in CHASE_SKILLS), None)
    skill = "Dash" if at is None else words.pop(at).capitalize()
    return Terrain(
        name=limits.name(" ".join(words) or skill, "terrain"), die=read_die(dice[0], "A difficulty die"), skill=skill
    )


def offer(move: Move, terrain: str, endure: str = "") -> None:
    move.gm_only("offer terrain")
    conflict = _chase(move)
    if state.in_progress(move, Leg):
        raise Refusal("This round's terrain is still open. Press Resolve on its card, or /undo it.")
    terrains = tuple(map(read_terrain, names.split(terrain)))
    limits.amount(len(terrains), "number of terrains", most=MOST_TERRAINS)
    leg = Leg(
        **move.asking(),
        scene=conflict.scene,
        round=conflict.round,
        terrains=terrains,
        picked=0 if len(terrains) == 1 else None,
        gms_plan=Plan(endure=endure),
    )
    _must_apply(move, leg, [runner for runner in state.standing(move, conflict) if not runner.is_players])
    state.begin(move, leg)
    with move.on_card(leg.id):
        move.tell(f"Terrain ahead: {'; '.join(map(str, terrains))}")
    with state.recording(move, leg):
        flow.carry_on(move)


def _must_apply(table: Table, leg: Leg, runners: Sequence[Character]) -> None:
    """What the GM's runners endure need not fit them all, but one that fits none is a slip."""
    refusals = []
    for runner in runners:
        try:
            legs.assembly(table, leg, runner, leg.gms_plan)
        except Refusal as refusal:
            refusals.append(refusal)
    if runners and len(refusals) == len(runners):
        raise refusals[0]


def _open(table: Table, leg_id: int) -> Leg:
    leg = state.here(table, Leg, leg_id)
    if leg.done:
        raise Refusal(f"Round {leg.round} of that chase is over. /tracker shows how things stand.")
    return leg


def pick(move: Move, leg_id: int, index: int) -> None:
    leg = _open(move, leg_id)
    if leg.picked is not None:
        raise Refusal(f"The thieves have already picked {leg.terrain.name}. Press Run.")
    if not any(map(move.controls, state.standing(move, _chase(move), THIEVES))):
        raise Refusal("The thieves pick the terrain, and the guards follow or give up. Wait for them.")
    leg = move.change(leg, picked=index, since=move.who.now)
    with move.on_card(leg.id):
        move.tell(f"The thieves make for {leg.terrain.name}")
    with state.recording(move, leg):
        flow.carry_on(move)


def due(table: Table, leg_id: int) -> Character:
    """The runner whom this person has yet to make ready."""
    leg = _open(table, leg_id)
    waiting = [table.character(key) for key in leg.awaited if key and leg.picked is not None]
    for runner in sorted(filter(table.controls, waiting), key=lambda runner: runner.seat != table.seat):
        return runner
    raise Refusal("This round is not waiting on a runner of yours. The dice fall when everyone is ready.")


@dataclass(frozen=True, slots=True)
class Running:
    leg: int
    runner: int

    def actor(self, table: Table) -> Character:
        leg, runner = _open(table, self.leg), table.must_control(table.character(self.runner))
        if runner.id not in leg.awaited or leg.picked is None:
            raise Refusal(f"{runner.name} is ready already. The dice fall when everyone is.")
        return runner

    def title(self, table: Table) -> str:
        return f"{self.actor(table).name} takes on {_open(table, self.leg).terrain.name}"

    def skills(self, table: Table) -> Sequence[str]:
        return legs.skills_on(_open(table, self.leg).terrain)

    def situation(self, table: Table, plan: Plan) -> Situation:
        return legs.situation(table, self.actor(table))

    def preview(self, table: Table, plan: Plan) -> Preview:
        leg = _open(table, self.leg)
        assembly = legs.assembly(table, leg, self.actor(table), plan)
        return Preview(assembly, f"difficulty d{leg.terrain.die}", odds.chances(assembly.pool.dice, (leg.terrain.die,)))

    def make(self, move: Move, plan: Plan) -> None:
        leg, runner = _open(move, self.leg), self.actor(move)
        rolls.warn(legs.assembly(move, leg, runner, plan), plan)
        move.change(leg, plans={**leg.plans, runner.id: plan})
        with move.on_card(leg.id):
            move.tell(f"{runner.name} is ready to run", runner)
        with state.recording(move, leg):
            flow.carry_on(move)


def resolve(move: Move, leg_id: int) -> None:
    move.gm_only("resolve a wait with standing orders")
    leg = _open(move, leg_id)
    if leg.picked is None:
        raise Refusal("No terrain is picked yet. Pick it for the thieves first.")
    with state.recording(move, leg):
        legs.advance(move, leg, resolve=True)
        flow.carry_on(move)


def hold(move: Move, leg_id: int, guard: str) -> None:
    """A guard leaves the chase to hold a thief who has been caught."""
    leg, conflict, holder = state.here(move, Leg, leg_id), _chase(move), move.acting(guard)
    if not leg.unheld or leg.round != conflict.round - 1:
        raise Refusal("Everyone caught is held already, or the chase has run on. /conflict concede drops a guard out.")
    if turns.must_stand(move, conflict, holder).side != GUARDS:
        raise Refusal(f"{holder.name} is not a guard. Choose one of the pursuers.")
    state.update(move, holder.id, conceded=True)
    move.change(leg, unheld=leg.unheld[1:])
    with state.recording(move, leg):
        move.tell(f"{holder.name} leaves the chase to hold {leg.unheld[0]}.", holder)
        flow.carry_on(move)


def row(move: Move, crew: str, captain: str = "") -> None:
    """The rowers' joint maneuver. It costs no Ardor, and the captain holds its free invocation."""
    conflict, master = _chase(move), move.acting(captain)
    fighter = turns.must_stand(move, conflict, master)
    move.require(
        any(tool.rowed for tool in master.tools),
        f"Rowers need a longship, and {master.name} has none. Name its captain.",
    )
    move.require(fighter.rowed < conflict.round, "The rowers have pulled once this round. Wait for the next.")
    state.update(move, master.id, rowed=conflict.round)
    roll = pool.throw(pool.gather([Entry(f"{crew} crew", CREWS[crew])]), move, name=f"{master.name}'s crew")
    checked = Checked(character=master.id, roll=roll, target=STANDARD_TARGET, deed="rows")
    move.emit(checked)
    if checked.successes:
        speed = Aspect(name="Under oars", die=BY_SUCCESSES[checked.successes], kind="condition", free_for=master.id)
        move.tell(f"{aspects.inflict(move, master, speed)}, which {master.name} may invoke once for free", master)
