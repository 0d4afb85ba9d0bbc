"""An exchange: one attack, from its roll to its Wounds, on one card."""

from collections.abc import Iterable
from typing import Literal

from rules.campaign import Wait
from rules.refusal import Refusal
from rules.seventh_sea import arms, asks, gear, plans, points, rolls, triggers, wounds
from rules.seventh_sea.figure import Figure
from rules.seventh_sea.plans import Part, SoulUse
from rules.seventh_sea.rolls import Roll, Sequel
from rules.seventh_sea.sheet import Hero
from rules.seventh_sea.skirmish import actions, blows, defences, holds, parries
from rules.seventh_sea.skirmish.blows import Blow
from rules.seventh_sea.skirmish.parries import How, Parry
from rules.seventh_sea.state import Logged, SeaMove, SeaTable, change_fight, on_log

SOUL_CANCELS = 10
SHATTERS_PAST = 30

Stage = Literal["defend", "wounds", "missed", "parried", "landed"]


class Exchange(Logged):
    scene: int
    blow: Blow
    names: tuple[str, str]
    stage: Stage = "defend"
    attack: Roll | None = None
    """None for a blow that needs no roll."""
    answered: bool = False
    how: How | None = None
    parry: Roll | None = None
    parried_with: str = ""
    damage: Roll | None = None
    dealt: int | None = None
    reduction: int = 0
    cancelled: int | None = None
    """The Wounds that Soul cancelled, once that is decided."""

    @property
    def needs(self) -> Iterable[int]:
        return (self.scene, self.blow.attacker, self.blow.target)

    @property
    def open(self) -> bool:
        return self.stage in ("defend", "wounds")

    @property
    def waits(self) -> tuple[Wait, ...]:
        return (Wait(self.blow.target, "defend" if self.stage == "defend" else "take Wounds"),) if self.open else ()

    @property
    def wounds(self) -> int:
        return max(0, (self.dealt or 0) - self.reduction - (self.cancelled or 0))


def tidy(move: SeaMove, characters: Iterable[int]) -> None:
    """Drop the finished exchanges of these characters. Their cards stay as they are."""
    gone = set(characters)
    for exchange in move.all(Exchange):
        if not exchange.open and exchange.blow.attacker in gone:
            move.drop(exchange)


def begin(move: SeaMove, blow: Blow, *, rolled: bool = True, notes: Iterable[str] = ()) -> None:
    hero, target = move.character(blow.attacker), move.character(blow.target)
    plan = blows.attack_plan(move, blow) if rolled else None
    exchange = move.put(
        Exchange(
            **move.asking(), scene=move.open_scene().id, blow=blow, names=(hero.name, target.name), answered=not rolled
        )
    )
    with on_log(move, exchange.id):
        for note in notes:
            move.tell(note, hero)
        if plan:
            move.change(exchange, attack=rolls.make(move, plan, Sequel(name="attack", card=exchange.id)))
    advance(move, exchange)


def _stage(move: SeaMove, exchange: Exchange, stage: Stage) -> None:
    exchange = move.fresh(exchange)
    if exchange.stage != stage or not exchange.revision:
        move.change(exchange, stage=stage, revision=move.mint(), since=move.who.now)


def may_cancel(hero: Hero) -> bool:
    return not points.soul_bar(Figure(hero, ["soul:wounds"]))


def _margin(exchange: Exchange) -> int:
    return exchange.attack.total - (exchange.attack.plan.tn or 0) if exchange.attack else 0


def advance(move: SeaMove, exchange: Exchange, *, by_orders: bool = False) -> None:
    """Run until somebody has a real choice, or to the end."""
    exchange = move.fresh(exchange)
    blow, target = exchange.blow, move.character(exchange.blow.target)
    asked = target.asked and not by_orders
    if exchange.attack and not exchange.attack.success:
        _miss(move, exchange)
        return
    if exchange.attack and not exchange.answered:
        options = parries.open_to(move, blow, exchange.attack.total)
        if options and asked:
            _stage(move, exchange, "defend")
            return
        exchange = _defend(move, exchange, parries.by_orders(target, blow, options))
    if exchange.attack and exchange.parry and _turned(exchange.attack, exchange.parry):
        _parried(move, exchange)
        return
    exchange, target = _roll_damage(move, exchange), move.fresh(target)
    if exchange.cancelled is None and exchange.wounds:
        second_chance = exchange.parry and rolls.find(move, exchange.parry.id) and points.drama_of(move, target)
        if asked and (may_cancel(target) or second_chance):
            _stage(move, exchange, "wounds")
            return
        grave = wounds.level(move, target, exchange.wounds).grave and not wounds.level(move, target).out
        if may_cancel(target) and (target.orders.soul == "always" or (target.orders.soul == "grave" and grave)):
            _cancel(move, exchange)
    _land(move, move.fresh(exchange))


def _turned(attack: Roll, parry: Roll) -> bool:
    """The attack may have been rerolled since the Parry's TN was set."""
    return parry.total >= (parry.plan.tn or 0) + attack.total - (parry.plan.base_tn or 0)


def _miss(move: SeaMove, exchange: Exchange) -> None:
    if exchange.stage != "missed":
        with on_log(move, exchange.id):
            values = {"margin": -_margin(exchange)}
            triggers.fire(move, blows.figure(move, exchange.blow, values=values), "miss", exchange.id)
            triggers.fire(move, _defender(move, exchange.blow, values), "was missed", exchange.id)
    _stage(move, exchange, "missed")


def _defender(table: SeaTable, blow: Blow, values: dict[str, int]) -> Figure:
    tags = [f"against:{'ranged' if blow.ranged else 'melee'}"]
    return Figure(table.character(blow.target), tags, foe=table.character(blow.attacker), values=values)


def _defend(move: SeaMove, exchange: Exchange, parry: Parry | None) -> Exchange:
    if parry is None:
        return move.change(exchange, answered=True)
    with on_log(move, exchange.id):
        actions.spend(move, move.character(exchange.blow.target), actions.SIMPLE, "Parry", in_turn=False)
        roll = rolls.make(move, parry.plan, Sequel(name="parry", card=exchange.id))
    return move.change(exchange, answered=True, how=parry.how, parry=roll, parried_with=parry.item.name)


def _parried(move: SeaMove, exchange: Exchange) -> None:
    if exchange.stage == "parried" or exchange.parry is None:
        return
    blow, hero = exchange.blow, move.character(exchange.blow.target)
    item, raises = holds.held(hero, exchange.parried_with), exchange.parry.plan.raises
    rolls.close(move, exchange.parry)
    rolls.close(move, exchange.damage)
    _stage(move, move.change(exchange, damage=None, dealt=None), "parried")
    with on_log(move, exchange.id):
        parrier = Figure(hero, weapon=item, foe=move.character(blow.attacker), values={"Raises": raises})
        triggers.fire(move, parrier, "parried", exchange.id)
        if exchange.how == "break":
            _break(move, exchange, raises)
    if exchange.how != "parry":
        rolls.close(move, exchange.attack)
    if exchange.how == "riposte":
        begin(move, parries.counterattack(blow, item))


def to_break(blow: Blow) -> int:
    tough = {"Heavy Weapons", "Claymore"} & set(arms.words(blow.weapon))
    return 10 + 5 * blow.weapon.quality + 5 * bool(tough)


def _break(move: SeaMove, exchange: Exchange, raises: int) -> None:
    blow, hero = exchange.blow, move.character(exchange.blow.target)
    if blow.weapon.dracheneisen:
        move.tell("Dracheneisen cannot be broken this way", hero)
        return
    gauntlet = holds.held(hero, "Panzerhand")
    grip = blows.damage_plan(move, Blow(attacker=hero.id, target=blow.attacker, weapon=gauntlet, damage_raises=raises))
    assert not isinstance(grip, int)
    plan = grip.but(title=f"grips the {blow.weapon.name}", base_tn=to_break(blow), tn=to_break(blow))
    rolls.make(move, plan, Sequel(name="break", card=exchange.id), brief=True)


def _shatter(move: SeaMove, blow: Blow) -> None:
    owner = move.character(blow.attacker)
    gear.replace(move, owner, blow.weapon, blow.weapon.but(broken=True, place="pack"))
    move.tell(f"{owner.name}'s {blow.weapon.name} breaks", owner)


@rolls.sequel("break")
def _broken(move: SeaMove, roll: Roll, then: Sequel, before: Roll | None) -> None:
    if rolls.newly_won(roll, before):
        _shatter(move, move.prompt(Exchange, then.card or 0).blow)


def _roll_damage(move: SeaMove, exchange: Exchange) -> Exchange:
    blow, attacker = exchange.blow, blows.figure(move, exchange.blow)
    if exchange.dealt is not None or attacker.flag("no damage"):
        return exchange
    rolls.close(move, exchange.attack)
    with on_log(move, exchange.id):
        plan = blows.damage_plan(move, blow, _margin(exchange))
        roll = None if isinstance(plan, int) else rolls.make(move, plan, Sequel(name="damage", card=exchange.id))
        dealt = plan if isinstance(plan, int) else roll.total if roll else 0
        if "Built-in Pistol" in blow.weapon.modifications and not blow.weapon.unloaded:
            gear.replace(move, attacker.hero, blow.weapon, blow.weapon.but(unloaded=actions.COMPLEX))
            shot = plans.assemble(move, Figure(attacker.hero), "fires the built-in pistol", [Part("Pistol", 4, 2)])
            dealt += rolls.make(move, shot, Sequel(name="damage", card=exchange.id), brief=True).total
        reduction = defences.reduction(move.character(blow.target), attacker)
        if reduction.working:
            move.tell(f"Reduction {reduction.total}: {reduction.working}")
    return move.change(exchange, damage=roll, dealt=dealt, reduction=reduction.total)


def _cancel(move: SeaMove, exchange: Exchange) -> None:
    with on_log(move, exchange.id):
        points.spend_soul(
            move, move.character(exchange.blow.target), f"{SOUL_CANCELS} Wounds cancelled", tags=["soul:wounds"]
        )
    move.change(exchange, cancelled=SOUL_CANCELS)


def _land(move: SeaMove, exchange: Exchange) -> None:
    blow = exchange.blow
    hero, target = move.character(blow.attacker), move.character(blow.target)
    rolls.close(move, exchange.attack)
    rolls.close(move, exchange.parry)
    _stage(move, exchange, "landed")
    with on_log(move, exchange.id):
        if exchange.dealt is not None:
            wounds.suffer(move, target, exchange.wounds, foe=hero)
        values = {"margin": _margin(exchange), "Wounds": exchange.wounds}
        attacker = blows.figure(move, blow, values=values)
        if attacker.flag("shatters") and exchange.wounds > SHATTERS_PAST:
            _shatter(move, blow)
        triggers.fire(move, attacker, "hit", exchange.id)
        triggers.fire(move, _defender(move, blow, values), "was hit", exchange.id)
        if "Extra Attack" in blow.maneuvers:
            change_fight(move, hero, extra_attacked=True)
        if not wounds.level(move, move.fresh(target)).out:
            _follow_through(move, exchange, hero, target)


def _follow_through(move: SeaMove, exchange: Exchange, hero: Hero, target: Hero) -> None:
    blow = exchange.blow
    for name in blow.maneuvers:
        if name == "Knockdown" or (name == "Shield Bash" and arms.weapon(blow.weapon).size != "Small"):
            holds.knock_down(move, hero, blow.weapon, target, exchange.id)
        elif name == "Disarm":
            holds.disarm(move, hero, target, exchange.id)
        elif name == "Bind":
            holds.lock(move, "bind", hero, blow.weapon, target, blow.damage_raises)
        elif name == "Grapple":
            holds.lock(move, "grapple", hero, blow.weapon, target)
        elif name.startswith("Called Shot"):
            move.tell(f"{name}. The GM says what it does.", hero)


@rolls.sequel("attack")
def _attack_rerolled(move: SeaMove, roll: Roll, then: Sequel, before: Roll | None) -> None:
    if before is None:
        return
    exchange = move.change(move.prompt(Exchange, then.card or 0), attack=roll, revision=move.mint())
    if roll.success and not (exchange.parry and _turned(roll, exchange.parry)):
        for key in (exchange.blow.attacker, exchange.blow.target):
            triggers.lift(move, move.character(key), lambda lasting: lasting.origin == exchange.id)
        exchange = move.change(exchange, stage="defend")
    advance(move, exchange)


@rolls.sequel("parry")
def _parry_rerolled(move: SeaMove, roll: Roll, then: Sequel, before: Roll | None) -> None:
    if before:
        advance(move, move.change(move.prompt(Exchange, then.card or 0), parry=roll, revision=move.mint()))


@rolls.sequel("damage")
def _damage_rerolled(move: SeaMove, roll: Roll, then: Sequel, before: Roll | None) -> None:
    if before is None:
        return
    old = move.prompt(Exchange, then.card or 0)
    kept = roll if old.damage and old.damage.id == before.id else old.damage
    new = move.change(old, damage=kept, dealt=(old.dealt or 0) + roll.total - before.total, revision=move.mint())
    if new.stage == "landed" and (more := new.wounds - old.wounds):
        with on_log(move, new.id):
            target = move.character(new.blow.target)
            wounds.suffer(move, target, more) if more > 0 else wounds.heal(move, target, -more)


def _waiting(move: SeaMove, exchange_id: int, revision: int, stage: Stage | None) -> Exchange:
    exchange = move.prompt(Exchange, exchange_id)
    if exchange.revision != revision or not exchange.open or stage not in (None, exchange.stage):
        raise Refusal("That attack has moved on since this button was drawn. Use its card as it now stands.")
    move.must_control(move.character(exchange.blow.target))
    return exchange


def defend(
    move: SeaMove, exchange_id: int, revision: int, how: How | None, raises: int = 0, soul: SoulUse = ""
) -> None:
    exchange = _waiting(move, exchange_id, revision, "defend")
    total = exchange.attack.total if exchange.attack else 0
    parry = parries.best(move, exchange.blow, total, how, asks.checked_raises(raises), soul) if how else None
    advance(move, _defend(move, exchange, parry))
    move.game.carry_on(move)


def take(move: SeaMove, exchange_id: int, revision: int, soul: bool) -> None:
    exchange = _waiting(move, exchange_id, revision, "wounds")
    if soul:
        _cancel(move, exchange)
    else:
        move.change(exchange, cancelled=0)
    advance(move, exchange)
    move.game.carry_on(move)


def resolve(move: SeaMove, exchange_id: int, revision: int) -> None:
    move.gm_only("settle an attack by standing orders")
    advance(move, _waiting(move, exchange_id, revision, None), by_orders=True)
    move.game.carry_on(move)


def under_way(table: SeaTable, scene: int) -> list[Exchange]:
    return [exchange for exchange in table.all(Exchange) if exchange.scene == scene and exchange.open]


def settle(move: SeaMove, scene: int, character: int | None = None) -> None:
    """Finish by standing orders the open exchanges of a scene, or those of one character, and put them away."""

    def concerns(exchange: Exchange) -> bool:
        return exchange.scene == scene and character in (None, exchange.blow.attacker, exchange.blow.target)

    while pending := [exchange for exchange in under_way(move, scene) if concerns(exchange)]:
        advance(move, pending[0], by_orders=True)
    for exchange in filter(concerns, move.all(Exchange)):
        if any(event.card == exchange.id for event in move.events):
            with move.answering(exchange):
                move.tell("Settled by standing orders.")
        else:
            move.drop(exchange)
