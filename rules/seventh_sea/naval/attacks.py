"""Cannon and boarders. The book has no roll to hit, so an attack uses the GM's rule or waits for their word."""

from rules.core import limits, names
from rules.core.errors import Breach, Refusal
from rules.dice.labels import read_label
from rules.language.translate import tr, tr_context, tr_name, tr_plural
from rules.seventh_sea.character.state import SeaMove, SeaTable, on_log
from rules.seventh_sea.content import catalogue
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.roll_and_keep import Pool
from rules.seventh_sea.effects.effective_stats import EffectiveStats
from rules.seventh_sea.naval import blanks, crews, engagements, forces, rounds, ships, tactics
from rules.seventh_sea.naval.combat import Attack, NavalCombat, Station, change_station, enemies, ship_at
from rules.seventh_sea.naval.events import Arm, PlatingHeld, ShipAttacked, ShipAttackRuled
from rules.seventh_sea.naval.ships import Ship
from rules.seventh_sea.rolling import plans, rolls
from rules.seventh_sea.rolling.plans import Part
from rules.seventh_sea.rolling.rolls import Roll, RollFollowUp

MOST_OVER_THE_SIDE = 3
RULES: dict[Arm, tuple[str, str]] = {
    "cannon": ("Cannon attack", "Ship Armor TN"),
    "boarders": ("Boarding attack", "Boarding TN"),
}


def _unspent(ship: Ship, station: Station, arm: Arm) -> int:
    if arm == "cannon":
        return max(0, ship.gun_decks - station.shots) if ship.cannons else 0
    return max(0, ship.boarding_parties - station.boardings)


def left(table: SeaTable, station: Station, arm: Arm) -> int:
    """The attacks of one kind that a ship can still make this turn."""
    barred = tactics.forbids_attacks(table, station.tactic) or (
        arm == "boarders" and station.tactic != tactics.BOARDING
    )
    return 0 if barred else _unspent(ship_at(table, station), station, arm)


def _over_the_side(table: SeaTable, combat: NavalCombat, station: Station) -> Part:
    """What the Rogers swordsmen of a side add to its boarding rolls."""
    ship, allies = ship_at(table, station), [each for each in combat.stations if each.ours == station.ours]
    named = {key for each in allies for key in (ship_at(table, each).leader, *ship_at(table, each).aboard)}
    present = (hero for hero in table.in_public().cast() if hero.id in named or hero.is_players == ship.party)
    return Part(
        tr("Over the Side!"),
        flat=min(MOST_OVER_THE_SIDE, sum(EffectiveStats(table.content, hero).stat("Boarding") for hero in present)),
    )


def carried_shot(content: Content, ship: Ship) -> list[str]:
    return [name for name in content.shot if ships.stat(ship, name)]


def _check(table: SeaTable, station: Station, arm: Arm, shot: str) -> None:
    ship = ship_at(table, station)
    table.require(
        not tactics.forbids_attacks(table, station.tactic),
        tr(
            "{tactic} allows {ship} no attacks. Choose another Tactic first.",
            tactic=tactics.name(table, station.tactic),
            ship=ship.name,
        ),
        Breach("tactic-bars-attacks", "Attacks", ship.leader, station.tactic or ""),
    )
    table.require(
        arm == "cannon" or station.tactic == tactics.BOARDING,
        tr("{ship} can send boarders only under the Boarding Tactic. Choose that first.", ship=ship.name),
        Breach("not-boarding", "Naval combat", ship.leader, tactics.BOARDING),
    )
    table.require(
        _unspent(ship, station, arm),
        tr("{ship} has one attack for each gun deck, and none is left. End its turn.", ship=ship.name)
        if arm == "cannon"
        else tr("{ship} has one attack for each boarding party, and none is left. End its turn.", ship=ship.name),
        Breach("no-attack-left", "Naval combat", ship.leader),
    )
    table.require(
        not shot or shot in carried_shot(table.content, ship),
        tr("{ship} carries no {shot}. Add it with /ship edit.", ship=ship.name, shot=tactics.name(table, shot)),
        Breach("shot-not-carried", "Ships", ship.leader, shot),
    )


def attack(
    move: SeaMove,
    arm: Arm,
    target: str = "",
    shot: str = "",
    *,
    soul: bool = False,
    label: str = "",
    key: int | None = None,
    revision: int | None = None,
) -> None:
    combat, station = rounds.on_turn(move, key, revision)
    ship, foes = ship_at(move, station), [ship_at(move, foe) for foe in enemies(move, combat, station)]
    if not target and len(foes) != 1:
        raise Refusal(
            tr_plural(
                "{ship} has {count} enemy afloat. Name one in target:, or end the combat.",
                "{ship} has {count} enemies afloat. Name one in target:, or end the combat.",
                len(foes),
                ship=ship.name,
            ),
            "target-needed",
        )
    foe = names.pick(target, [names.Choice(f.name, f, id=f.id) for f in foes], tr("enemy ship")) if target else foes[0]
    shot = (
        catalogue.pick(shot, move.content.shot, tr_context("ammunition", "shot")).id if shot and arm == "cannon" else ""
    )
    _check(move, station, arm, shot)
    forces.leader(move, ship)
    engagements.close_rolls(move, combat, ["contact", "naval initiative"])
    cannon = arm == "cannon"
    combat = change_station(
        move, combat, ship.id, shots=station.shots + cannon, boardings=station.boardings + (not cannon)
    )
    made = Attack(ship=ship.id, target=foe.id, arm=arm, shot=shot)
    pool, label = blanks.dice(move, RULES[arm][0], ship), read_label(label)
    bonuses = [] if cannon else [_over_the_side(move, combat, station)]
    if soul:
        if pool is None:
            raise Refusal(
                tr("The book has no roll to hit, so there is nothing to add Soul to. Leave soul: out."), "makes-no-roll"
            )
        bonuses.append(crews.spend_soul(move, ship))
    with on_log(move, combat.id):
        attacked = ShipAttacked(
            name=ship.name,
            target=foe.name,
            arm=arm,
            shot=shot,
            house_note=tactics.house_note(move, shot),
            rolled=pool is not None,
            bonuses=tuple(bonuses),
            label=label,
        )
        move.emit(attacked)
        _roll_to_hit(move, combat, made, bonuses, label)
    _go_on(move, combat)


def _roll_to_hit(move: SeaMove, combat: NavalCombat, made: Attack, bonuses: list[Part], label: str = "") -> None:
    """An attack that the table's rules do not settle is left waiting for the GM."""
    ship, foe = forces.get(move, Ship, made.ship), forces.get(move, Ship, made.target)
    dice_rule, tn_rule = RULES[made.arm]
    pool, tn = blanks.dice(move, dice_rule, ship), blanks.number(move, tn_rule, foe)
    if pool is not None:
        title = tactics.attack_title(move, made.arm, made.shot, foe.name)
        reach = "ranged" if made.arm == "cannon" else "melee"
        if tn is not None:
            tn = tactics.changed(move, foe, combat.station(foe.id).tactic, "Armor TN", tn, f"against:{reach}")
        parts = [plans.part(tr_name(dice_rule), pool), *bonuses, *crews.penalties(move, ship)]
        for name in (combat.station(ship.id).tactic, made.shot):
            parts += tactics.parts(move, ship, name, "roll:check", "roll:attack", f"attack:{reach}")
        plan = crews.bare_plan(move, ship, title, parts, tn).but(label=label)
        rolls.make(move, plan, _then("ship attack", combat, made), brief=True)
    if pool is None or tn is None:
        move.change(combat, attack=made)


def use_suggested_rules(move: SeaMove) -> None:
    """Fill the book's blanks with our own rules, and settle by them an attack that was waiting for the GM."""
    combat = engagements.here(move, NavalCombat)
    made = combat.attack if combat else None
    # Dice that have been thrown stand, so such an attack is still the GM's to rule on.
    thrown = made is not None and not made.hit and RULES[made.arm][0] in blanks.entered(move)
    with on_log(move, combat.id if combat else None):
        blanks.take_suggestions(move)
        if combat and made and not thrown:
            combat = move.change(combat, attack=None)
            if made.hit:
                engagements.close_rolls(move, combat, ["ship attack"])
                _hit(move, combat, made)
            else:
                boarding = made.arm == "boarders"
                bonuses = [_over_the_side(move, combat, combat.station(made.ship))] if boarding else []
                _roll_to_hit(move, combat, made, bonuses)
    if combat:
        _go_on(move, combat)
    move.game.carry_on(move)


def _then(name: str, combat: NavalCombat, made: Attack) -> RollFollowUp:
    return RollFollowUp(
        name=name, about=(made.ship, made.target), amount=made.arm == "cannon", text=made.shot, card=combat.id
    )


def _go_on(move: SeaMove, combat: NavalCombat) -> None:
    """A turn with no attack left ends by itself."""
    combat = move.fresh(combat)
    for station in () if combat.attack else combat.stations:
        if (station.shots or station.boardings) and not any(left(move, station, arm) for arm in RULES):
            change_station(move, combat, station.ship, acted=True)
    rounds.advance(move, combat.id)


def _attacked(move: SeaMove, roll: Roll, then: RollFollowUp, before: Roll | None) -> None:
    combat = move.prompt(NavalCombat, then.card or 0)
    if rolls.newly_won(roll, before) and set(then.about) <= set(combat.forces):
        made = Attack(ship=then.about[0], target=then.about[1], arm="cannon" if then.amount else "boarders")
        with on_log(move, combat.id if before else None):
            _hit(move, combat, made.but(shot=then.text))


def _hit(move: SeaMove, combat: NavalCombat, made: Attack) -> None:
    ship = forces.get(move, Ship, made.ship)
    if made.arm == "cannon":
        pool = blanks.dice(move, "Cannon damage", ship) or Pool(rolled=ship.cannons, kept=ship.cannons)
        parts = [plans.part(tr_name("Cannons"), pool)]
        for name in (combat.station(ship.id).tactic, made.shot):
            parts += tactics.parts(move, ship, name, "roll:damage", "attack:ranged")
        plan = crews.bare_plan(move, ship, tr_context("after a name", "deals damage"), parts)
        rolls.make(move, plan, _then("ship damage", combat, made), brief=True)
    elif (losses := blanks.number(move, "Boarding losses", ship)) is not None:
        _strike(move, combat, made.target, size=losses)
    elif move.fresh(combat).attack:
        move.tell(tr("The boarders succeed. The GM sets the Size lost with /ship edit."))
    else:
        move.change(combat, attack=made.but(hit=True))


def _damaged(move: SeaMove, roll: Roll, then: RollFollowUp, before: Roll | None) -> None:
    combat = move.prompt(NavalCombat, then.card or 0)
    more = max(0, roll.total) - (max(0, before.total) if before else 0)
    if then.about[1] in combat.forces and (more > 0 or not before):
        with on_log(move, combat.id if before else None):
            _strike(move, combat, then.about[1], wounds=more)


def _strike(move: SeaMove, combat: NavalCombat, target: int, *, wounds: int = 0, size: int = 0) -> None:
    station = move.fresh(combat).station(target)
    ship, harm = ship_at(move, station), {"Wounds": wounds, "Size": size}
    protected = blanks.word(move, "Plating protects")
    if stopped := min(harm[protected], max(0, ship.plating - station.plated)):
        harm[protected] -= stopped
        change_station(move, combat, target, plated=station.plated + stopped)
        move.emit(PlatingHeld(name=ship.name, stopped=stopped))
    crews.harm(move, ship, wounds=harm["Wounds"], size=harm["Size"])


def pending(table: SeaTable, key: int, revision: int | None) -> tuple[NavalCombat, Attack]:
    table.gm_only(tr("Only the GM can rule on a ship's attack."))
    combat = table.prompt(NavalCombat, key)
    if combat.attack is None or revision not in (None, combat.revision):
        raise Refusal(tr("That attack has been ruled on. Use the card as it now stands."), "already-ruled")
    return combat, combat.attack


def rule(move: SeaMove, key: int, revision: int | None, *, hit: bool, harm: tuple[int, int] | None = None) -> None:
    """The GM's word on an attack. `harm` is Wounds and Size lost, in place of any roll."""
    combat, made = pending(move, key, revision)
    combat = move.change(combat, attack=None)
    engagements.close_rolls(move, combat, ["ship attack"])
    with on_log(move, key):
        move.emit(ShipAttackRuled(hit=hit))
        if harm:
            wounds = limits.amount(harm[0], tr("number of Wounds"), least=0)
            _strike(
                move,
                combat,
                made.target,
                wounds=wounds,
                size=limits.amount(harm[1], tr_name("Size"), least=0, most=100),
            )
        elif hit:
            _hit(move, combat, made)
    _go_on(move, combat)


FOLLOW_UPS = {"ship attack": _attacked, "ship damage": _damaged}
