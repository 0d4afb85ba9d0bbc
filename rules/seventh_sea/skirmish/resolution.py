"""Resolving an exchange: from the attack roll, through the Parry and the damage, to the Wounds."""

from collections.abc import Iterable

from rules.dice.labels import tell_label
from rules.language.translate import tr_context
from rules.seventh_sea.adventuring import actions, gear
from rules.seventh_sea.character import arms
from rules.seventh_sea.character.state import SeaMove, SeaTable, change_fight, on_log
from rules.seventh_sea.effects import defences, points, triggers, wounds
from rules.seventh_sea.effects.effective_stats import EffectiveStats
from rules.seventh_sea.effects.points import Reason
from rules.seventh_sea.rolling import plans, rolls
from rules.seventh_sea.rolling.plans import Part
from rules.seventh_sea.rolling.rolls import RollFollowUp
from rules.seventh_sea.skirmish import blows, breakage, holds, parries
from rules.seventh_sea.skirmish.blows import Blow
from rules.seventh_sea.skirmish.exchanges import (
    SOUL_CANCELS,
    AttackDecided,
    AttackDeclared,
    DamageCounted,
    Exchange,
    Outcome,
    Stage,
    WeaponReadied,
    accept,
    is_parried,
    may_cancel,
    offers,
    retire,
    stage_triggers,
    tidy,
    under_way,
)
from rules.seventh_sea.skirmish.parries import Parry


def begin(
    move: SeaMove, blow: Blow, *, rolled: bool = True, readied: bool = False, notes: Iterable[str] = ()
) -> Exchange:
    """Open an exchange for an attack that has been paid for. The notes are remarks to head its card."""
    hero, target = move.character(blow.attacker), move.character(blow.target)
    tidy(move, [hero.id])
    plan = blows.attack_plan(move, blow) if rolled else None
    if plan:
        # Raises that a foe's technique forced are Raises like any other, and go to the damage.
        blow = blow.but(damage_raises=blow.damage_raises + plan.raises - blow.raises(move.content))
    if blows.attacker_stats(move, blow).flag("ignores cover"):
        blow = blow.but(cover=(0, 0))
    names = (hero.name, target.name)
    exchange = move.put(Exchange(**move.asking(), scene=move.open_scene().id, blow=blow, names=names))
    with on_log(move, exchange.id):
        if readied:
            move.emit(WeaponReadied(character=hero.id, name=hero.name, weapon=blow.weapon), hero)
        for note in notes:
            move.tell(note, hero)
        move.emit(AttackDeclared(character=hero.id, names=names, blow=blow, rolled=rolled), hero)
        if plan:
            move.change(exchange, attack=rolls.make(move, plan, RollFollowUp(name="attack", card=exchange.id)))
        else:
            tell_label(move, blow.label, secret=hero.hidden)
        triggers.fire(move, blows.attacker_stats(move, blow), "acted")
        triggers.fire(move, blows.attacker_stats(move, blow), "attacked")
    advance(move, exchange)
    return move.fresh(exchange)


def _set_stage(move: SeaMove, exchange: Exchange, stage: Stage) -> None:
    exchange = move.fresh(exchange)
    if exchange.stage != stage or not exchange.revision:
        move.change(exchange, stage=stage, revision=move.mint(), since=move.actor.now)


def _announce(move: SeaMove, exchange: Exchange, outcome: Outcome) -> None:
    decided = AttackDecided(
        character=exchange.blow.attacker,
        names=exchange.names,
        blow=exchange.blow,
        outcome=outcome,
        how=exchange.how,
        parried_with=exchange.parried_with,
        wounds=exchange.wounds if outcome == "landed" and exchange.dealt is not None else None,
    )
    move.emit(decided)


def _fire(move: SeaMove, exchange: Exchange, stage: Stage) -> None:
    for stats, trigger in stage_triggers(move, exchange, stage):
        triggers.fire(move, stats, trigger, exchange.id)


def advance(move: SeaMove, exchange: Exchange, *, by_orders: bool = False, ending: bool = False) -> None:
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
            _set_stage(move, exchange, "defend")
            return
        options = {how: parry for how, parry in options.items() if how == "parry" or not ending}
        exchange = make_parry(move, exchange, parries.by_orders(target, blow, options))
    if exchange.attack and exchange.parry and is_parried(exchange.attack, exchange.parry):
        _parried(move, exchange)
        return
    # Orders that were called on to answer for the defender do not answer for the attacker.
    if not (ending or (by_orders and exchange.stage == "hit")) and _may_forgo_the_roll(move, exchange):
        _set_stage(move, exchange, "hit")
        return
    exchange, target = deal_damage(move, exchange), move.fresh(target)
    if exchange.cancelled is None and exchange.wounds and not wounds.is_out(move, target):
        second_chance = exchange.parry and rolls.find(move, exchange.parry.id) and points.drama_of(move, target)
        if asked and (may_cancel(move.content, target) or second_chance or offers(move, exchange, "wounds")):
            _set_stage(move, exchange, "wounds")
            return
        _cancel_by_orders(move, exchange)
    _land(move, move.fresh(exchange))


def _may_forgo_the_roll(table: SeaTable, exchange: Exchange) -> bool:
    blow = exchange.blow
    if exchange.dealt is not None or table.character(blow.attacker).away or not offers(table, exchange, "hit"):
        return False
    return not (blows.attacker_stats(table, blow).flag("no damage") or isinstance(blows.damage_plan(table, blow), int))


def _cancel_by_orders(move: SeaMove, exchange: Exchange) -> None:
    """Spend Soul on the Wounds, if standing orders say so: on the sure 10 first, and then on a technique."""

    def worth_it() -> bool:
        hero, coming = move.character(exchange.blow.target), move.fresh(exchange).wounds
        grave = hero.orders.soul == "grave" and wounds.level(move, hero, coming).grave
        return bool(coming) and (grave or hero.orders.soul == "always")

    if worth_it() and may_cancel(move.content, move.character(exchange.blow.target)):
        cancel_with_soul(move, exchange)
    while worth_it() and (offered := offers(move, move.fresh(exchange), "wounds")):
        accept(move, move.change(exchange, stage="wounds"), offered[0])


def _miss(move: SeaMove, exchange: Exchange) -> None:
    if exchange.stage != "missed":
        in_hand = move.character(exchange.blow.attacker).fight.attacks
        with on_log(move, exchange.id):
            _announce(move, exchange, "missed")
            _fire(move, exchange, "missed")
        move.change(exchange, earned=move.character(exchange.blow.attacker).fight.attacks - in_hand)
    _set_stage(move, exchange, "missed")


def make_parry(move: SeaMove, exchange: Exchange, parry: Parry | None) -> Exchange:
    """Pay for and roll the defender's answer. With none, they take the hit."""
    if parry is None:
        return move.change(exchange, answered=True)
    with on_log(move, exchange.id):
        actions.spend(move, move.character(exchange.blow.target), parry.actions, parries.TO_PARRY(), in_turn=False)
        if parry.soul:
            points.spend_soul(
                move, move.character(exchange.blow.target), Reason.CATCH, amount=parry.soul, technique=True
            )
        roll = rolls.make(move, parry.plan, RollFollowUp(name="parry", card=exchange.id))
    return move.change(exchange, answered=True, how=parry.how, parry=roll, parried_with=parry.item.name)


def _parried(move: SeaMove, exchange: Exchange) -> None:
    if exchange.stage == "parried" or exchange.parry is None:
        return
    blow, hero = exchange.blow, move.character(exchange.blow.target)
    item, raises = arms.held(move.content, hero, exchange.parried_with), exchange.parry.plan.raises
    rolls.close(move, exchange.parry)
    rolls.close(move, exchange.damage)
    _set_stage(move, move.change(exchange, damage=None, each_die=None, dealt=None), "parried")
    with on_log(move, exchange.id):
        _announce(move, exchange, "parried")
        told = len(move.events)
        if exchange.how != "catch":
            _fire(move, move.fresh(exchange), "parried")
        if exchange.how == "break":
            breakage.grip(move, blow, raises, exchange.id)
    if exchange.how != "parry" or len(move.events) > told:
        rolls.close(move, exchange.attack)
    if exchange.how == "riposte":
        begin(move, parries.counterattack(blow, item))


def deal_damage(move: SeaMove, exchange: Exchange, each_die: int | None = None) -> Exchange:
    """Find the damage and the Reduction, once. With `each_die`, every kept die counts that and none is thrown."""
    blow, attacker = exchange.blow, blows.attacker_stats(move, exchange.blow)
    if exchange.dealt is not None or attacker.flag("no damage"):
        return exchange
    rolls.close(move, exchange.attack)
    with on_log(move, None if move.card == exchange.id else exchange.id):
        plan, roll = blows.damage_plan(move, blow, exchange.margin), None
        if isinstance(plan, int):
            dealt = plan
        elif each_die is None:
            roll = rolls.make(move, plan, RollFollowUp(name="damage", card=exchange.id))
            dealt = roll.total
        else:
            dealt = each_die * plan.pool.kept + plan.pool.flat
            move.emit(
                DamageCounted(character=blow.attacker, pool=plan.pool, each_die=each_die, total=dealt), attacker.hero
            )
        if "Built-in Pistol" in blow.weapon.modifications and not blow.weapon.unloaded:
            gear.replace(move, attacker.hero, blow.weapon, blow.weapon.but(unloaded=actions.COMPLEX))
            shot = plans.assemble(
                move,
                EffectiveStats(move.content, attacker.hero),
                "damage",
                tr_context("after a name", "fires the built-in pistol"),
                [Part(move.content.item_name("Pistol"), 4, 2)],
            )
            dealt += rolls.make(move, shot, RollFollowUp(name="damage", card=exchange.id), brief=True).total
        reduction = defences.reduction(move.content, move.character(blow.target), attacker, blow.cover[1])
        if reduction.parts:
            move.emit(wounds.DamageReduced(reduction=reduction))
    return move.change(exchange, damage=roll, each_die=each_die, dealt=dealt, reduction=reduction.total)


def cancel_with_soul(move: SeaMove, exchange: Exchange) -> None:
    with on_log(move, exchange.id):
        points.spend_soul(move, move.character(exchange.blow.target), Reason.CANCELLED_WOUNDS, tags=["soul:wounds"])
    move.change(exchange, cancelled=SOUL_CANCELS)


def _land(move: SeaMove, exchange: Exchange) -> None:
    blow = exchange.blow
    hero, target = move.character(blow.attacker), move.character(blow.target)
    rolls.close(move, exchange.attack)
    rolls.close(move, exchange.parry)
    _set_stage(move, exchange, "landed")
    with on_log(move, exchange.id):
        _announce(move, exchange, "landed")
        if exchange.dealt is not None:
            wounds.suffer(move, target, exchange.wounds, foe=hero)
        if hero.fight.round and target.fight.round:
            change_fight(move, hero, struck=tuple({*hero.fight.struck, target.id}))
            change_fight(move, target, harmed=True)
        breakage.strain(move, blow, exchange.wounds)
        _fire(move, exchange, "landed")
        if "Extra Attack" in blow.maneuvers and hero.fight.round:
            change_fight(move, hero, extra_attacked=True)
        if not wounds.is_out(move, move.fresh(target)):
            holds.follow_through(move, blow, exchange.id)


def revise(move: SeaMove, exchange: Exchange, **fields: object) -> None:
    """Change the damage, or what is cancelled of it. If the blow has landed, the Wounds follow."""
    old = move.fresh(exchange)
    new = move.change(old, **fields, revision=move.mint())
    if new.stage == "landed" and (more := new.wounds - old.wounds):
        with on_log(move, None if move.card == new.id else new.id):
            target = move.character(new.blow.target)
            wounds.suffer(move, target, more) if more > 0 else wounds.heal(move, target, -more)
            breakage.strain(move, new.blow, new.wounds)


def settle(move: SeaMove, scene: int, character: int | None = None) -> None:
    """Finish by standing orders the open exchanges of a scene, or those of one character, and put them away."""

    def concerns(exchange: Exchange) -> bool:
        return exchange.scene == scene and character in (None, exchange.blow.attacker, exchange.blow.target)

    while pending := [exchange for exchange in under_way(move, scene) if concerns(exchange)]:
        advance(move, pending[0], by_orders=True, ending=True)
    for exchange in filter(concerns, move.all(Exchange)):
        retire(move, exchange)
