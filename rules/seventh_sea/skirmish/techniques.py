"""Techniques that are chosen during an exchange, and the effects that change its blow."""

from rules.core.errors import Refusal
from rules.language.translate import tr
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaMove
from rules.seventh_sea.content.effects import BlowEffect
from rules.seventh_sea.effects import triggers, wounds
from rules.seventh_sea.rolling import rolls
from rules.seventh_sea.skirmish import breakage, exchanges, resolution
from rules.seventh_sea.skirmish.exchanges import Exchange


def choose(move: SeaMove, exchange_id: int, revision: int, index: int) -> None:
    exchange = move.get(Exchange, exchange_id)
    offered = exchanges.offers(move, exchange) if exchange and exchange.revision == revision else []
    if exchange is None or not 0 <= index < len(offered):
        raise Refusal(
            tr("The moment for that technique has passed. It is offered again when it can be used."), "technique-lapsed"
        )
    move.must_control(offered[index].stats.hero)
    exchanges.accept(move, move.change(exchange, revision=move.mint()), offered[index])
    move.game.carry_on(move)


def _concerned(firing: triggers.Firing) -> Exchange | None:
    """The exchange that set an effect off. An effect that follows a roll has no origin, so its parties tell."""
    move = firing.move
    if exchange := move.get(Exchange, firing.origin):
        return exchange
    used = (e for e in reversed(move.all(Exchange)) if firing.id in e.used)
    parties = {firing.holder.id, firing.target.id if firing.target else None}
    return next((e for e in used if parties == {e.blow.attacker, e.blow.target}), None)


def _cancel_fresh(move: SeaMove, hero: Hero) -> None:
    if hero.fresh_wounds:
        wounds.heal(move, move.change(hero, fresh_wounds=0), hero.fresh_wounds)


def perform_blow(effect: BlowEffect, firing: triggers.Firing) -> None:
    move, exchange = firing.move, _concerned(firing)
    if exchange is None:
        if effect.does == "cancel the Wounds":
            _cancel_fresh(move, firing.subject(effect))
    elif effect.does == "cancel the Wounds":
        resolution.revise(move, exchange, cancelled=exchange.dealt or 0)
    elif effect.does == "break the weapon":
        breakage.shatter(move, exchange.blow)
    elif effect.does == "deal for each kept die":
        resolution.deal_damage(move, exchange, each_die=firing.value(effect.amount))
    elif effect.does == "add damage" and exchange.dealt is not None:
        resolution.revise(move, exchange, dealt=exchange.dealt + firing.value(effect.amount))
    elif effect.does == "reroll the damage" and exchange.damage:
        again = rolls.better_of_two(move, exchange.damage)
        resolution.revise(
            move, exchange, damage=again, dealt=(exchange.dealt or 0) + again.total - exchange.damage.total
        )
