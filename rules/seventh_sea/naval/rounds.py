"""The course of a naval combat: contact, Tactics and Initiative, turns, the heroes' part, morale and Reactions."""

from rules.core import limits, names
from rules.core.errors import Breach, Refusal
from rules.dice.labels import tell_label
from rules.language.translate import tr, tr_context, tr_name
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaMove, SeaTable, on_log
from rules.seventh_sea.content import catalogue
from rules.seventh_sea.content.roll_and_keep import RAISE, wins
from rules.seventh_sea.effects import triggers
from rules.seventh_sea.naval import battle_table, crews, engagements, forces, ships, tactics
from rules.seventh_sea.naval.battle_table import Exploit
from rules.seventh_sea.naval.combat import (
    MOST_SHIPS,
    NavalCombat,
    Station,
    at_stage,
    change_station,
    commanded,
    current,
    decided,
    enemies,
    fighting,
    ship_at,
    under_way,
)
from rules.seventh_sea.naval.engagements import Awaited, Decision
from rules.seventh_sea.naval.events import (
    NavalCombatEnded,
    NavalRoundEnded,
    ShipOutcome,
    ShipsEngaged,
    ShipTurnPassed,
    ShipWithdrew,
    TacticAdopted,
)
from rules.seventh_sea.naval.ships import Ship
from rules.seventh_sea.rolling import plans, roll_requests, rolls
from rules.seventh_sea.rolling.plans import Part, Plan, RollRequest
from rules.seventh_sea.rolling.rolls import Roll, RollFollowUp

NAVAL_WARFARE = RollRequest(skill="Battle", trait="Perception", emphasis="Naval Warfare")


def start(move: SeaMove, ours: str = "", theirs: str = "") -> None:
    """Begin a combat, or bring more ships into the one under way."""
    move.gm_only(tr("Only the GM can start a naval combat."))
    scene, combat, known = move.open_scene(), engagements.here(move, NavalCombat), forces.choices(move, Ship)
    named = [
        (ship, side)
        for typed, side in ((ours, True), (theirs, False))
        for ship in names.pick_all(typed, known, tr("ship"))
    ]
    arriving = {ship.id: side for ship, side in named}
    if len(arriving) < len(named):
        raise Refusal(tr("A ship is named twice. Name each once, on its own side."), "named-twice")
    if combat is None:
        for ship in move.all(Ship):
            idle = not (ship.hidden or crews.fate(move, ship) or engagements.engagement_of(move, ship.id))
            if idle and not (ours if ship.party else theirs):
                arriving.setdefault(ship.id, ship.party)
        if len(set(arriving.values())) < 2:
            raise Refusal(
                tr("A combat needs a ship on each side. Make one with /ship add, or name ours: and theirs:."),
                "two-sides-needed",
            )
        combat = move.put(NavalCombat(**engagements.new_card(move), scene=scene.id))
    elif not arriving:
        raise Refusal(
            tr("A naval combat is under way here. Name ships to bring in, or stop it with /ship end."),
            "already-under-way",
        )
    limits.amount(len(combat.stations) + len(arriving), tr("number of ships in a combat"), most=MOST_SHIPS)
    for key in arriving:
        ship = forces.get(move, Ship, key)
        crews.must_be_able(move, forces.bring_into_fight(move, ship))
    # A ship that arrives after the turns has its first in the next round.
    late = combat.stage not in ("tactics", "turns")
    stations = [Station(ship=key, ours=side, acted=late) for key, side in arriving.items()]
    stations.sort(key=lambda station: not station.ours)
    engaged = ShipsEngaged(
        ours=tuple(ship_at(move, station).name for station in stations if station.ours),
        theirs=tuple(ship_at(move, station).name for station in stations if not station.ours),
        starts=not combat.stations,
    )
    combat = move.change(combat, stations=(*combat.stations, *stations))
    with on_log(move, combat.id):
        move.emit(engaged)
        for plan, station in [(_contact(move, combat, station), station) for station in stations]:
            then = RollFollowUp(
                name="contact", about=(station.ship,), card=combat.id, amount=ship_at(move, station).discipline
            )
            rolls.make(move, plan, then, brief=True)
    advance(move, combat.id)


def _contact(table: SeaTable, combat: NavalCombat, station: Station) -> Plan:
    ship = ship_at(table, station)
    dread = max((ships.legend(table, ship_at(table, foe)) for foe in enemies(table, combat, station)), default=0)
    parts = [
        Part(tr_name("Discipline"), ship.discipline, ship.discipline),
        Part(tr_name("Legend"), ships.legend(table, ship)),
    ]
    return crews.bare_plan(
        table,
        ship,
        tr_context("after a name", "sights the enemy"),
        [*parts, *crews.penalties(table, ship)],
        RAISE * dread + 5,
    )


def _contacted(move: SeaMove, roll: Roll, then: RollFollowUp, before: Roll | None) -> None:
    def change(made: Roll | None) -> int:
        return max(-then.amount, crews.discipline_on_contact(made.total, made.plan.tn or 0)) if made else 0

    if ship := move.get(Ship, then.about[0]):
        with on_log(move, then.card if before else None):
            crews.shift_discipline(move, ship, change(roll) - change(before))


def set_tactic(
    move: SeaMove, tactic: str, ship: str = "", *, soul: bool = False, key: int | None = None, label: str = ""
) -> None:
    """Choose a ship's first Tactic, which rolls its Initiative, or change it on its turn."""
    combat = under_way(move) if key is None else move.prompt(NavalCombat, key)
    tactic, now, able = (
        catalogue.pick(tactic, move.content.tactics, tr("Tactic")).id,
        current(move, combat),
        fighting(move, combat),
    )
    due = [station for station in able if station.tactic is None] or ([now] if now else [])
    station = commanded(move, combat, able if ship else due, ship)
    if station.tactic is None:
        _roll_initiative(move, combat, station, tactic, soul=soul, label=label)
    else:
        own = ship_at(move, station)
        move.require(
            station == now and not (station.shots or station.boardings),
            tr("{ship} can change its Tactic only on its turn, before it attacks. Wait for that.", ship=own.name),
            Breach("too-late-to-change-tactic", "Naval combat", own.leader),
        )
        _adopt(move, combat, station, tactic)
        with on_log(move, combat.id):
            tell_label(move, label)
    advance(move, combat.id)


def _adopt(move: SeaMove, combat: NavalCombat, station: Station, tactic: str) -> None:
    change_station(move, combat, station.ship, tactic=tactic)
    with on_log(move, combat.id):
        move.emit(
            TacticAdopted(name=ship_at(move, station).name, tactic=tactic, house_note=tactics.house_note(move, tactic))
        )


def _roll_initiative(
    move: SeaMove, combat: NavalCombat, station: Station, tactic: str, *, soul: bool = False, label: str = ""
) -> None:
    ship = ship_at(move, station)
    request = NAVAL_WARFARE.but(
        label=label,
        purpose="naval",
        title=tr_context("after a name", "rolls Initiative for {ship}", ship=ship.name),
        soul="dice" if soul else "",
    )
    plan = plans.plan(move, forces.roller(move, ship, soul=soul), request)
    _adopt(move, combat, station, tactic)
    with on_log(move, combat.id):
        rolls.make(move, plan, RollFollowUp(name="naval initiative", about=(ship.id,), card=combat.id), brief=True)


def _initiative(move: SeaMove, roll: Roll, then: RollFollowUp, before: Roll | None) -> None:
    change_station(move, move.prompt(NavalCombat, then.card or 0), then.about[0], initiative=roll.total)


def on_turn(table: SeaTable, key: int | None, revision: int | None) -> tuple[NavalCombat, Station]:
    combat = under_way(table) if key is None else at_stage(table, key, "turns", revision)
    now = current(table, combat)
    station = commanded(table, combat, [now] if now else [])
    if combat.attack:
        raise Refusal(tr("An attack is waiting for the GM's ruling. Go on once that is made."), "awaiting-ruling")
    return combat, station


def end_turn(move: SeaMove, key: int, revision: int, *, delay: bool = False) -> None:
    combat, station = on_turn(move, key, revision)
    name, waiting = ship_at(move, station).name, [each for each in fighting(move, combat) if not each.acted]
    if delay and (len(waiting) < 2 or station.shots or station.boardings):
        raise Refusal(
            tr("{ship} can delay only before it attacks, and while another ship has yet to act. Act now.", ship=name),
            "cannot-delay",
        )
    engagements.close_rolls(move, combat, ["contact", "naval initiative"])
    if delay:
        change_station(move, combat, station.ship, delayed=1 + max(each.delayed for each in combat.stations))
    else:
        change_station(move, combat, station.ship, acted=True)
    if delay or not (station.shots or station.boardings):
        with on_log(move, key):
            move.emit(ShipTurnPassed(name=name, delays=delay))
    advance(move, key)


def _exploits(table: SeaTable, combat: NavalCombat) -> tuple[Exploit, ...]:
    """Each hero helps the ship that they captain or are aboard, or else the party's first."""
    fleet = [ship_at(table, station) for station in fighting(table, combat)]
    found = []
    for hero in battle_table.able_heroes(table):
        berths = [ship for ship in fleet if ship.leader == hero.id] or [s for s in fleet if hero.id in s.aboard]
        if berths := berths or [ship for ship in fleet if ship.party]:
            found.append(Exploit(hero=hero.id, force=berths[0].id))
    return tuple(found)


def skip_heroes(move: SeaMove, key: int) -> None:
    move.gm_only(tr("Only the GM can move on to morale."))
    combat = at_stage(move, key, "heroes")
    battle_table.close(move, combat)
    move.change(combat, stage="morale")
    advance(move, key)


def roll_morale(move: SeaMove, key: int, raises: int = 0, *, soul: bool = False) -> None:
    combat = at_stage(move, key, "morale")
    station = commanded(move, combat, [each for each in fighting(move, combat) if each.morale is None])
    _roll_morale(move, combat, station, roll_requests.checked_raises(raises), soul=soul)
    advance(move, key)


def _roll_morale(move: SeaMove, combat: NavalCombat, station: Station, raises: int = 0, *, soul: bool = False) -> None:
    ship = ship_at(move, station)
    parts = (Part(tr_name("Legend"), ships.legend(move, ship)), Part(tr("heroics"), combat.triumphs(ship.id)))
    request = RollRequest(
        trait="Awareness",
        parts=(*parts, *crews.penalties(move, ship)),
        raises=raises,
        soul="dice" if soul else "",
        tags=("roll:contest",),
        purpose="naval",
        title=tr_context("after a name", "rolls morale for {ship}", ship=ship.name),
    )
    plan = plans.plan(move, forces.roller(move, ship, soul=soul), request)
    with on_log(move, combat.id):
        rolls.make(move, plan, RollFollowUp(name="morale", about=(ship.id,), card=combat.id), brief=True)


def _morale(move: SeaMove, roll: Roll, then: RollFollowUp, before: Roll | None) -> None:
    combat = move.prompt(NavalCombat, then.card or 0)
    change_station(move, combat, then.about[0], morale=roll.total, raises=roll.plan.raises, called=roll.plan.called)


def morale_winner(table: SeaTable, combat: NavalCombat) -> Station | None:
    """The highest roll, if it leads every enemy's by its Raises."""
    rolled = [station for station in fighting(table, combat) if station.morale is not None]
    best = max(rolled, key=lambda station: station.morale or 0, default=None)
    rivals = [station.morale or 0 for station in rolled if best and station.ours != best.ours]
    return best if best and all(wins(best.morale or 0, best.called, total) for total in rivals) else None


def rally(move: SeaMove, key: int, ship_id: int | None) -> None:
    """The winner of the morale roll raises their own crew's Discipline or lowers an enemy's. The round then ends."""
    combat = at_stage(move, key, "rally")
    winner = morale_winner(move, combat)
    commanded(move, combat, [winner] if winner else fighting(move, combat))
    if winner:
        allowed = {winner.ship: 1, **{foe.ship: -1 for foe in enemies(move, combat, winner)}}
        if ship_id is None or ship_id not in allowed:
            raise Refusal(
                tr("A reroll has changed who won the morale roll. Use the card as it now stands."),
                "morale-winner-changed",
            )
        with on_log(move, key):
            crews.shift_discipline(move, forces.get(move, Ship, ship_id), allowed[ship_id] * (1 + winner.raises))
    engagements.close_rolls(move, combat, ["morale"])
    _next_round(move, move.fresh(combat))


def _next_round(move: SeaMove, combat: NavalCombat) -> None:
    captains = (move.get(Hero, ship_at(move, station).leader) for station in combat.stations)
    for hero in (*move.cast(), *filter(None, captains)):
        # A skirmish on deck keeps its own rounds.
        if not hero.fight.round:
            triggers.expire(move, hero, "turn", "next turn", "round")
    with move.answering(combat):
        move.emit(NavalRoundEnded(round=combat.round))
    stations = tuple(
        Station(ship=each.ship, ours=each.ours, tactic=each.tactic, initiative=each.initiative)
        for each in combat.stations
    )
    after = move.put(
        NavalCombat(**engagements.new_card(move), scene=combat.scene, round=combat.round + 1, stations=stations)
    )
    advance(move, after.id)


def answer_by_orders(move: SeaMove, combat: NavalCombat, late: Hero | None = None) -> None:
    """Choose a Tactic and roll morale for the captains who are not asked, and for one whose deadline has come."""
    for station in fighting(move, combat):
        captain = forces.in_command(move, ship_at(move, station))
        if captain and (not captain.asked or (late and captain.id == late.id)):
            if station.tactic is None:
                _roll_initiative(move, combat, station, tactics.ASSAULT)
            if combat.stage == "morale" and station.morale is None:
                _roll_morale(move, combat, station)


def _due(move: SeaMove, combat: NavalCombat) -> tuple[Awaited, ...]:
    """Who has a choice to make at this stage."""

    def asking(stations: list[Station], decision: Decision) -> tuple[Awaited, ...]:
        captains = (forces.in_command(move, ship_at(move, station)) for station in stations)
        return tuple(Awaited(captain.id if captain and not captain.away else None, decision) for captain in captains)

    able = fighting(move, combat)
    if combat.attack:
        return (Awaited(None, Decision.RULING),)
    if decided(move, combat):
        return (Awaited(None, Decision.END_COMBAT),)
    if undeclared := [station for station in able if station.tactic is None]:
        return asking(undeclared, Decision.TACTIC)
    match combat.stage:
        case "turns":
            return asking([station for station in able if not station.acted][:1], Decision.TURN)
        case "heroes" if not all(exploit.judged for exploit in combat.exploits):
            return combat.heroes_awaited
        case "morale":
            return asking([station for station in able if station.morale is None], Decision.MORALE)
        case "rally":
            winner = morale_winner(move, combat)
            return asking([winner], Decision.RALLY) if winner else (Awaited(None, Decision.NEXT_ROUND),)
    return ()


def advance(move: SeaMove, key: int) -> None:
    """Run the round until someone has a choice."""
    following = {"tactics": "turns", "turns": "heroes", "heroes": "morale", "morale": "rally"}
    while True:
        combat = move.prompt(NavalCombat, key)
        if not decided(move, combat):
            answer_by_orders(move, combat)
        if combat.stage == "heroes":
            battle_table.drop_the_absent(move, move.fresh(combat))
        combat = move.fresh(combat)
        if due := _due(move, combat):
            break
        stage = following[combat.stage]
        move.change(combat, stage=stage, exploits=_exploits(move, combat) if stage == "heroes" else combat.exploits)
    now = current(move, combat)
    # A turn's buttons name this, so that a second press of one finds it changed.
    turn = 0 if now is None else now.ship + 100_000 * (now.delayed * 1_000 + now.shots + now.boardings)
    step = "morale" if combat.stage == "rally" else f"{combat.stage} {now.ship if now else ''}"
    engagements.wait(move, move.change(combat, revision=turn), step.strip(), due)


def withdraw(move: SeaMove, typed: str) -> None:
    move.gm_only(tr("Only the GM can take a ship out of a combat."))
    combat = under_way(move)
    station = combat.station(forces.find(move, Ship, typed).id)
    attack = None if combat.attack and station.ship in (combat.attack.ship, combat.attack.target) else combat.attack
    move.change(combat, stations=tuple(each for each in combat.stations if each != station), attack=attack)
    with on_log(move, combat.id):
        move.emit(ShipWithdrew(name=ship_at(move, station).name))
    advance(move, combat.id)


def _outcome(table: SeaTable, station: Station) -> ShipOutcome:
    ship = ship_at(table, station)
    return ShipOutcome(
        name=ship.name, ours=station.ours, fate=crews.fate(table, ship), wounds=ship.wounds, discipline=ship.discipline
    )


def end(move: SeaMove, key: int | None = None) -> None:
    move.gm_only(tr("Only the GM can end a naval combat."))
    combat = under_way(move) if key is None else move.prompt(NavalCombat, key)
    sides = {station.ours for station in fighting(move, combat)}
    ended = NavalCombatEnded(
        ships=tuple(_outcome(move, station) for station in combat.stations),
        winner=None if len(sides) != 1 else "ours" if True in sides else "theirs",
    )
    with move.answering(combat):
        move.emit(ended)


FOLLOW_UPS = {"contact": _contacted, "naval initiative": _initiative, "morale": _morale}
