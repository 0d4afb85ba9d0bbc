"""Assigning a fleet battle's casualties."""

from collections import Counter
from collections.abc import Callable

from rules.core import limits, names
from rules.core.errors import Refusal
from rules.language.translate import tr
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaMove, on_log
from rules.seventh_sea.content import catalogue
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.naval import battles, engagements, fleet_battle, forces
from rules.seventh_sea.naval.events import UnitsLost
from rules.seventh_sea.naval.fleet_battle import Due, FleetBattle, Toll
from rules.seventh_sea.naval.fleets import Fleet


def _unassigned(move: SeaMove, key: int, gm_only: str) -> FleetBattle:
    move.gm_only(gm_only)
    battle = fleet_battle.at_stage(move, key, "casualties")
    if any(side.lost for side in battle.sides):
        raise Refusal(
            tr("Casualties are already being assigned. Use /undo first, or /fleet edit afterwards."), "casualties-begun"
        )
    return battle


def set_toll(move: SeaMove, key: int, toll: Toll) -> None:
    move.change(_unassigned(move, key, tr("Only the GM can set the winner's share of the casualties.")), toll=toll)
    battles.advance(move, key)


def call_a_draw(move: SeaMove, key: int, each: int) -> None:
    battle = _unassigned(move, key, tr("Only the GM can call a draw."))
    if not fleet_battle.tied(battle):
        raise Refusal(tr("The Resolution Rolls are no longer tied. Use the card as it now stands."), "not-tied")
    engagements.close_rolls(move, battle, ["resolution"])
    move.change(battle, draw=limits.amount(each, tr("number of casualties"), least=0))
    battles.advance(move, key)


def _take(move: SeaMove, battle: FleetBattle, due: Due, choose: Callable[[Due], str | None]) -> None:
    """Take units from one admiral's share for as long as `choose` names one."""
    taken: Counter[str] = Counter()
    now: Due | None = due
    while now and now.by == due.by and (name := choose(now)):
        fleet = forces.get(move, Fleet, due.fleet)
        move.put(fleet.with_count(move.content, name, fleet.units[name] - 1))
        lost = move.fresh(battle).side(fleet.id).lost + fleet.defense_of(move.content, move.content.units[name])
        battle = fleet_battle.change_side(move, battle, fleet.id, lost=lost, enemy_done=due.by == fleet.id)
        taken[name] += 1
        now = fleet_battle.due(move, battle, battle.side(fleet.id))
    engagements.close_rolls(move, battle, ["resolution"])
    with on_log(move, battle.id):
        loser = forces.get(move, Fleet, due.fleet)
        move.emit(UnitsLost(name=loser.name, units=dict(taken), own_choice=due.by == due.fleet))


def _forced(due: Due) -> str | None:
    return due.units[0] if len(due.units) == 1 else None


def _go_on(move: SeaMove, battle: FleetBattle) -> None:
    while forced := [due for due in fleet_battle.dues(move, move.fresh(battle)) if _forced(due)]:
        _take(move, battle, forced[0], _forced)
    battles.advance(move, battle.id)


def assign(move: SeaMove, key: int, fleet_id: int, lost: int, unit: str) -> None:
    """Take one unit. `lost` is what the presser saw, so that a second press takes nothing."""
    battle = fleet_battle.at_stage(move, key, "casualties")
    side = battle.side(fleet_id)
    due = fleet_battle.due(move, battle, side)
    if due is None or side.lost != lost:
        raise Refusal(tr("Those casualties have been assigned. Use the card as it now stands."), "already-assigned")
    forces.must_command(move, forces.get(move, Fleet, due.by))
    first = [
        names.pick(
            unit, catalogue.ids(move.content.units[key] for key in due.units), tr("unit that fits these casualties")
        )
    ]
    _take(move, battle, due, lambda now: first.pop() if first else _forced(now))
    _go_on(move, battle)


def _likely(content: Content, due: Due) -> str:
    """The enemy's strongest unit that fits, or one's own weakest for the Defense that it covers."""
    if due.by != due.fleet:
        return max(due.units, key=lambda name: content.units[name].strength)
    # Ships without crews cannot sail again, so Crewmen go last.
    return min(
        due.units,
        key=lambda name: (content.units[name].mans_a_ship, content.units[name].strength / content.units[name].defense),
    )


def assign_for_me(move: SeaMove, key: int) -> None:
    """Assign the shares that wait on this person. The GM's own go first, and a second press takes the players'."""
    battle = fleet_battle.at_stage(move, key, "casualties")

    def waiting(*, own: bool) -> list[Due]:
        admirals = ((due, forces.get(move, Fleet, due.by)) for due in fleet_battle.dues(move, move.fresh(battle)))
        return [due for due, by in admirals if forces.commands(move, by) and not (own and move.is_gm and by.party)]

    own = bool(waiting(own=True))
    if not waiting(own=own):
        raise Refusal(tr("No casualties are waiting on you. /todo lists what is."), "not-waiting-on-you")
    while mine := waiting(own=own):
        _take(move, battle, mine[0], lambda due: _likely(move.content, due))
    _go_on(move, battle)


def assign_by_orders(move: SeaMove, battle: FleetBattle, admiral: Hero) -> None:
    """Assign the shares of an admiral whose deadline has come."""
    fleets = {side.fleet for side in battle.sides if fleet_battle.fleet_of(move, side).leader == admiral.id}
    while theirs := [due for due in fleet_battle.dues(move, move.fresh(battle)) if due.by in fleets]:
        _take(move, battle, theirs[0], lambda due: _likely(move.content, due))
    _go_on(move, battle)
