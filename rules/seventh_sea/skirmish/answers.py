"""What people can do about an exchange: answer the question on its card, or reroll one of its rolls."""

from collections.abc import Sequence
from typing import Literal

from rules.core.errors import Refusal
from rules.language.translate import Message, tr
from rules.seventh_sea.character.state import SeaMove, SeaTable, change_fight
from rules.seventh_sea.effects import triggers
from rules.seventh_sea.rolling import rolls
from rules.seventh_sea.rolling.plans import RollRequest
from rules.seventh_sea.rolling.rolls import Roll, RollFollowUp
from rules.seventh_sea.skirmish import breakage, exchanges, parries
from rules.seventh_sea.skirmish.exchanges import Exchange, GangAttack, Stage, is_parried
from rules.seventh_sea.skirmish.parries import How, Parry
from rules.seventh_sea.skirmish.resolution import advance, cancel_with_soul, deal_damage, make_parry, revise

GangAnswer = Literal["parry", "parry all", "take", "soul"]
_MOVED_ON = Message("That attack has moved on since this button was drawn. Use its card as it now stands.")


def waiting(table: SeaTable, exchange_id: int, revision: int, stage: Stage | None) -> Exchange:
    """The exchange that a button answers, if it is still asking that question of this person."""
    exchange = table.prompt(Exchange, exchange_id)
    if exchange.revision != revision or not exchange.open or stage not in (None, exchange.stage):
        raise Refusal(_MOVED_ON(), "exchange-moved-on")
    table.must_control(table.character(exchange.awaited))
    return exchange


def defend(move: SeaMove, exchange_id: int, revision: int, how: How | None, added: RollRequest | None = None) -> None:
    """`added` holds the Raises, Soul, circumstances and bonus that the defender puts on a Parry."""
    exchange = waiting(move, exchange_id, revision, "defend")
    parry = parries.best(move, exchange.blow, exchange.total, how, added) if how else None
    advance(move, make_parry(move, exchange, parry))
    move.game.carry_on(move)


def roll_damage(move: SeaMove, exchange_id: int, revision: int) -> None:
    advance(move, deal_damage(move, waiting(move, exchange_id, revision, "hit")))
    move.game.carry_on(move)


def take(move: SeaMove, exchange_id: int, revision: int, soul: bool) -> None:
    """Take the Wounds, with or without spending Soul on them."""
    exchange = waiting(move, exchange_id, revision, "wounds")
    if soul:
        cancel_with_soul(move, exchange)
    else:
        move.change(exchange, cancelled=0)
    advance(move, exchange)
    move.game.carry_on(move)


def resolve(move: SeaMove, exchange_id: int, revision: int) -> None:
    move.gm_only(tr("Only the GM can settle an attack by standing orders."))
    advance(move, waiting(move, exchange_id, revision, None), by_orders=True)
    move.game.carry_on(move)


def easiest_first(table: SeaTable, incoming: Sequence[Exchange]) -> list[tuple[Exchange, Parry]]:
    """The attacks that their target can still try to stop, each with its plain Parry or catch."""
    found = []
    for exchange in sorted(incoming, key=lambda each: each.total):
        ways = parries.open_to(table, exchange.blow, exchange.total) if exchange.stage == "defend" else {}
        if parry := ways.get("parry") or ways.get("catch"):
            found.append((exchange, parry))
    return found


def answer_gang(move: SeaMove, gang_id: int, hero_id: int, revision: int, choice: GangAnswer) -> None:
    """Answer at once all of a gang's attacks on one character.

    "soul" spends a point on the heaviest blow. Otherwise standing orders say whether Soul goes on Wounds that the
    target could not yet see, and none goes on those that they could.
    """
    incoming = exchanges.incoming(move, move.prompt(GangAttack, gang_id), hero_id)
    if not incoming or max(exchange.revision for exchange in incoming) != revision:
        raise Refusal(_MOVED_ON(), "exchange-moved-on")
    move.must_control(move.character(hero_id))
    seen = all(exchange.stage == "wounds" for exchange in incoming)
    untried = list(incoming)
    for _ in range({"parry": 1, "parry all": len(incoming)}.get(choice, 0)):
        for exchange, parry in easiest_first(move, untried)[:1]:
            make_parry(move, exchange, parry)
            untried.remove(exchange)
    for exchange in incoming:
        advance(move, move.change(exchange, answered=True))
    hurting = sorted((each for each in map(move.fresh, incoming) if each.stage == "wounds"), key=lambda e: -e.wounds)
    for exchange in hurting:
        if choice == "soul" and exchange is hurting[0]:
            cancel_with_soul(move, exchange)
        elif choice == "soul" or seen:
            move.change(exchange, cancelled=0)
        advance(move, exchange, by_orders=True)
    move.game.carry_on(move)


def resolve_gang(move: SeaMove, gang_id: int) -> None:
    move.gm_only(tr("Only the GM can settle an attack by standing orders."))
    unsettled = [exchange for exchange in exchanges.of_gang(move, move.prompt(GangAttack, gang_id)) if exchange.open]
    if not unsettled:
        raise Refusal(_MOVED_ON(), "exchange-moved-on")
    for exchange in unsettled:
        advance(move, exchange, by_orders=True)
    move.game.carry_on(move)


def _attack_rerolled(move: SeaMove, roll: Roll, then: RollFollowUp, before: Roll | None) -> None:
    if before is None:
        return
    exchange = move.change(move.prompt(Exchange, then.card or 0), attack=roll, revision=move.mint())
    if roll.success and not (exchange.parry and is_parried(roll, exchange.parry)):
        for key in (exchange.blow.attacker, exchange.blow.target):
            triggers.lift(move, move.character(key), lambda lasting: lasting.origin == exchange.id)
        attacker = move.character(exchange.blow.attacker)
        change_fight(move, attacker, attacks=max(0, attacker.fight.attacks - exchange.earned))
        exchange = move.change(exchange, stage="defend", earned=0)
    advance(move, exchange)


def _parry_rerolled(move: SeaMove, roll: Roll, then: RollFollowUp, before: Roll | None) -> None:
    if before:
        advance(move, move.change(move.prompt(Exchange, then.card or 0), parry=roll, revision=move.mint()))


def _damage_rerolled(move: SeaMove, roll: Roll, then: RollFollowUp, before: Roll | None) -> None:
    if before is None:
        return
    old = move.prompt(Exchange, then.card or 0)
    kept = roll if old.damage and old.damage.id == before.id else old.damage
    revise(move, old, damage=kept, dealt=(old.dealt or 0) + roll.total - before.total)


def _broken(move: SeaMove, roll: Roll, then: RollFollowUp, before: Roll | None) -> None:
    if rolls.newly_won(roll, before):
        breakage.shatter(move, move.prompt(Exchange, then.card or 0).blow)


FOLLOW_UPS = {"attack": _attack_rerolled, "parry": _parry_rerolled, "damage": _damage_rerolled, "break": _broken}
