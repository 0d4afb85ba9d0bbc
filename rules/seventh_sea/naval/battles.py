"""The course of a fleet battle: tactics, the heroes' part, the Resolution Rolls and its end."""

from rules.core import limits
from rules.core.errors import Refusal
from rules.language.translate import tr, tr_context
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaMove, SeaTable, on_log
from rules.seventh_sea.content.naval_tables import Unit
from rules.seventh_sea.naval import battle_table, crews, engagements, fleets, forces
from rules.seventh_sea.naval.battle_table import Exploit
from rules.seventh_sea.naval.engagements import Awaited, Decision
from rules.seventh_sea.naval.events import FireShipLit, FleetBattleEnded, FleetBattleStarted
from rules.seventh_sea.naval.fleet_battle import (
    FleetBattle,
    Side,
    at_stage,
    bonuses,
    change_side,
    dues,
    fleet_of,
    tied,
    under_way,
    verdict,
)
from rules.seventh_sea.naval.fleets import Fleet
from rules.seventh_sea.naval.rounds import NAVAL_WARFARE
from rules.seventh_sea.rolling import plans, rolls
from rules.seventh_sea.rolling.plans import Part, Plan
from rules.seventh_sea.rolling.rolls import Roll, RollFollowUp


def _only(move: SeaMove, typed: str, party: bool) -> Fleet:
    if typed:
        return forces.find(move, Fleet, typed)
    likely = [fleet for fleet in move.all(Fleet) if fleet.party == party and not fleet.hidden]
    if len(likely) != 1:
        raise Refusal(
            tr("A battle is between two fleets. Name them in ours: and theirs:, or make one with /fleet add."),
            "two-fleets-needed",
        )
    return likely[0]


def start(move: SeaMove, ours: str = "", theirs: str = "") -> None:
    move.gm_only(tr("Only the GM can start a fleet battle."))
    scene, pair = move.open_scene(), (_only(move, ours, True), _only(move, theirs, False))
    if engagements.here(move, FleetBattle):
        raise Refusal(tr("A fleet battle is under way here. Stop it with /fleet end first."), "already-under-way")
    if pair[0].id == pair[1].id:
        raise Refusal(tr("{fleet} cannot fight itself. Name two fleets.", fleet=pair[0].name), "named-twice")
    for fleet in pair:
        fleets.must_be_manned(move, forces.bring_into_fight(move, fleet))
    sides = (Side(fleet=pair[0].id), Side(fleet=pair[1].id))
    battle = move.put(FleetBattle(**engagements.new_card(move), scene=scene.id, sides=sides))
    with move.on_card(battle.id):
        move.emit(FleetBattleStarted(fleets=(pair[0].name, pair[1].name)))
    advance(move, battle.id)


def favour(move: SeaMove, key: int, fleet: int, bonus: int) -> None:
    """Give one side the better of the terrain and wind."""
    move.gm_only(tr("Only the GM can judge the terrain and wind."))
    battle = at_stage(move, key, "tactics", "heroes")
    change_side(move, battle, battle.other(battle.side(fleet)).fleet, terrain=0)
    change_side(move, battle, fleet, terrain=limits.amount(bonus, tr("bonus"), least=0, most=100))


def _commanded(table: SeaTable, battle: FleetBattle, fleet: int) -> tuple[Side, Fleet]:
    side = battle.side(fleet)
    return side, forces.must_command(table, fleet_of(table, side))


def burn(move: SeaMove, key: int, fleet_id: int, lit: int) -> None:
    """Make a fire ship. `lit` is how many the presser saw, so that a second press burns nothing."""
    battle = at_stage(move, key, "tactics", "heroes")
    side, fleet = _commanded(move, battle, fleet_id)
    fire_ship = move.content.fire_ship
    if lit != side.fire_ships or fire_ship.id not in fleet.units:
        raise Refusal(
            tr(
                "That {unit} is already alight, or {fleet} has none. See the card.",
                unit=fire_ship.label,
                fleet=fleet.name,
            ),
            "no-fire-ship",
        )
    move.put(fleet.with_count(move.content, fire_ship.id, fleet.units[fire_ship.id] - 1))
    change_side(move, battle, fleet_id, fire_ships=lit + 1)
    with on_log(move, key):
        move.emit(FireShipLit(name=fleet.name, unit=fire_ship.id, strength=fire_ship.burning))


def _help(unit: Unit, count: int) -> Part:
    return Part(unit.label, flat=min(unit.tactics * count, unit.most_tactics or unit.tactics * count))


def _tactics_plan(table: SeaTable, fleet: Fleet, *, soul: bool = False) -> Plan:
    request = NAVAL_WARFARE.but(
        purpose="naval",
        title=tr_context("after a name", "rolls tactics for {fleet}", fleet=fleet.name),
        parts=tuple(
            _help(table.content.units[name], count)
            for name, count in fleet.units.items()
            if table.content.units[name].tactics
        ),
        tags=("roll:contest",),
        soul="dice" if soul else "",
    )
    return plans.plan(table, forces.roller(table, fleet, soul=soul), request)


def _roll_tactics(move: SeaMove, battle: FleetBattle, fleet: Fleet, plan: Plan) -> None:
    with on_log(move, battle.id):
        rolls.make(move, plan, RollFollowUp(name="fleet tactics", about=(fleet.id,), card=battle.id), brief=True)


def roll_tactics(move: SeaMove, key: int, fleet_id: int, *, soul: bool = False) -> None:
    battle = at_stage(move, key, "tactics")
    side, fleet = _commanded(move, battle, fleet_id)
    if side.tactics is not None:
        raise Refusal(
            tr("{fleet} has rolled its tactics. Use the card as it now stands.", fleet=fleet.name), "already-rolled"
        )
    _roll_tactics(move, battle, fleet, _tactics_plan(move, fleet, soul=soul))
    advance(move, key)


def may_reroll_tactics(table: SeaTable, side: Side) -> bool:
    staffed = fleet_of(table, side).total(table.content, lambda unit: unit.rerolls_tactics)
    return bool(staffed) and side.tactics is not None and not side.restaffed


def reroll_tactics(move: SeaMove, key: int, fleet_id: int) -> None:
    """The Command Staff's reroll, which stands even if it is worse."""
    battle = at_stage(move, key, "tactics", "heroes")
    side, fleet = _commanded(move, battle, fleet_id)
    if not may_reroll_tactics(move, side):
        raise Refusal(
            tr("{fleet} has no Command Staff reroll left in this round. The roll stands.", fleet=fleet.name),
            "no-staff-reroll",
        )
    kept = rolls.recent(move, forces.leader(move, fleet).id)
    first = next((r for r in (kept.rolls if kept else ()) if r.sequel and r.sequel.name == "fleet tactics"), None)
    rolls.close(move, first)
    # The same dice again, with nothing paid twice.
    plan = first.plan.but(soul="", spends=()) if first else _tactics_plan(move, fleet)
    change_side(move, battle, fleet_id, restaffed=True)
    _roll_tactics(
        move,
        battle,
        fleet,
        plan.but(notes=(*plan.notes, tr("Command Staff: in place of {total}", total=side.tactics))),
    )


def _tactics(move: SeaMove, roll: Roll, then: RollFollowUp, before: Roll | None) -> None:
    change_side(move, move.prompt(FleetBattle, then.card or 0), then.about[0], tactics=roll.total)


def _exploits(table: SeaTable, battle: FleetBattle) -> tuple[Exploit, ...]:
    pair, found = [fleet_of(table, side) for side in battle.sides], []
    for hero in battle_table.able_heroes(table):
        if theirs := [fleet for fleet in pair if fleet.leader == hero.id] or [fleet for fleet in pair if fleet.party]:
            found.append(Exploit(hero=hero.id, force=theirs[0].id))
    return tuple(found)


def resolve(move: SeaMove, key: int) -> None:
    """Make the Resolution Rolls, or make them again after a tie."""
    move.gm_only(tr("Only the GM can call for the Resolution Rolls."))
    battle = move.prompt(FleetBattle, key)
    battle = battle if tied(battle) else at_stage(move, key, "heroes")
    engagements.close_rolls(move, battle, ["fleet tactics", battle_table.FOLLOW_UP, "resolution"])
    move.change(battle, stage="casualties")
    with on_log(move, key):
        for side in battle.sides:
            fleet = fleet_of(move, side)
            parts = [
                *battle_table.sea_and_battle(move.content, forces.leader(move, fleet)),
                *bonuses(move, battle, side),
            ]
            then = RollFollowUp(name="resolution", about=(fleet.id,), card=key)
            rolls.make(
                move,
                crews.bare_plan(move, fleet, tr_context("after a name", "rolls Resolution"), parts),
                then,
                brief=True,
            )
    advance(move, key)


def _resolution(move: SeaMove, roll: Roll, then: RollFollowUp, before: Roll | None) -> None:
    change_side(move, move.prompt(FleetBattle, then.card or 0), then.about[0], resolution=roll.total)


def roll_by_orders(move: SeaMove, battle: FleetBattle, late: Hero | None = None) -> None:
    """Roll tactics for the admirals who are not asked, and for one whose deadline has come."""
    for side in battle.sides if battle.stage == "tactics" else ():
        fleet = fleet_of(move, side)
        hero = forces.in_command(move, fleet)
        if side.tactics is None and hero and (not hero.asked or (late and hero.id == late.id)):
            _roll_tactics(move, battle, fleet, _tactics_plan(move, fleet))


def advance(move: SeaMove, key: int) -> None:
    """Run the battle until someone has a choice."""

    def admiral(fleet: int, decision: Decision) -> Awaited:
        hero = forces.in_command(move, forces.get(move, Fleet, fleet))
        return Awaited(hero.id if hero and not hero.away else None, decision)

    battle = move.prompt(FleetBattle, key)
    roll_by_orders(move, battle)
    battle = move.fresh(battle)
    awaited = tuple(admiral(side.fleet, Decision.TACTICS_ROLL) for side in battle.sides if side.tactics is None)
    if battle.stage == "tactics" and not awaited:
        battle = move.change(battle, stage="heroes", exploits=_exploits(move, battle))
    if battle.stage == "heroes":
        battle_table.drop_the_absent(move, battle)
        awaited = move.fresh(battle).heroes_awaited
    elif battle.stage == "casualties":
        awaited = tuple(admiral(each.by, Decision.CASUALTIES) for each in dues(move, battle))
        awaited = awaited or (Awaited(None, Decision.TIE if tied(battle) else Decision.END_BATTLE),)
    engagements.wait(move, battle, battle.stage, awaited)


def end(move: SeaMove, key: int | None = None, *, again: bool = False) -> None:
    move.gm_only(tr("Only the GM can end a fleet battle."))
    battle = under_way(move) if key is None else move.prompt(FleetBattle, key)
    ended = FleetBattleEnded(
        round=battle.round,
        verdict=verdict(move, battle) if battle.stage == "casualties" else None,
        fleets=tuple(fleet_of(move, side).totals(move.content) for side in battle.sides),
        fight_on=again,
    )
    with move.answering(battle):
        move.emit(ended)
    if again:
        sides = tuple(Side(fleet=side.fleet, terrain=side.terrain) for side in battle.sides)
        after = FleetBattle(
            **engagements.new_card(move), scene=battle.scene, round=battle.round + 1, sides=(sides[0], sides[1])
        )
        advance(move, move.put(after).id)


FOLLOW_UPS = {"fleet tactics": _tactics, "resolution": _resolution}
