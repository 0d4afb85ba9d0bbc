"""An attack on a card: in full when it has the card to itself, and in one line among a gang's."""

from collections.abc import Sequence

from bot.cards import text
from bot.cards.dice import DiceLine
from cogs.seventh_sea.cards import rolls
from cogs.seventh_sea.cards.health import HealthEvent, health_line
from cogs.seventh_sea.cards.story import event_lines
from rules.core.events import Event
from rules.dice.labels import label_lines
from rules.language.translate import tr
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.effects.wounds import DamageReduced
from rules.seventh_sea.rolling.rolls import Roll, Rolled
from rules.seventh_sea.skirmish.exchanges import Exchange
from rules.seventh_sea.wording.rolls import rethrown

_OWN_ROLLS = ("attack", "parry", "catch", "damage")


def headline(exchange: Exchange) -> str:
    attacker, target = exchange.names
    match exchange.stage:
        case "landed" | "hit" if exchange.dealt is None:
            return tr("{attacker} hits {target}", attacker=attacker, target=target)
        case "landed" | "hit":
            return tr("{attacker} hits {target} for {wounds}", attacker=attacker, target=target, wounds=exchange.wounds)
        case "parried" if exchange.how == "catch":
            return tr("{target} catches {attacker}'s attack", target=target, attacker=attacker)
        case "parried":
            return tr("{target} parries {attacker}'s attack", target=target, attacker=attacker)
        case "missed":
            return tr("{attacker} misses {target}", attacker=attacker, target=target)
    return (
        tr("{attacker} ripostes at {target}", attacker=attacker, target=target)
        if exchange.blow.riposte
        else tr("{attacker} attacks {target}", attacker=attacker, target=target)
    )


def _dice(roll: Roll, caption: str) -> list[str]:
    return [DiceLine(rolls.faces(roll.throw), caption), *rolls.surprises(roll)]


def _damage_lines(exchange: Exchange) -> list[str]:
    if exchange.dealt is None:
        return []
    stopped = exchange.dealt - exchange.wounds
    caption = (
        tr("{dealt} damage, {stopped} stopped", dealt=exchange.dealt, stopped=stopped)
        if stopped > 0
        else tr("{dealt} damage", dealt=exchange.dealt)
    )
    return _dice(exchange.damage, caption) if exchange.damage else [caption]


def consequences(table: SeaTable, exchanges: Sequence[Exchange]) -> list[str]:
    """All that these attacks set off beside their own rolls, and how hurt each target was left."""
    lines: list[str] = []
    others: list[Event] = []
    latest: dict[int, HealthEvent] = {}
    for exchange in exchanges:
        for event in (event for paragraph in exchange.paragraphs(table) for event in paragraph):
            if isinstance(event, HealthEvent) and event.character == exchange.blow.target:
                # Attacks can land in any order, and the last to land left the most Wounds.
                seen = latest.get(exchange.blow.target)
                if seen is None or len(exchanges) == 1 or event.health.wounds > seen.health.wounds:
                    latest[exchange.blow.target] = event
            elif isinstance(event, Rolled) and event.roll.plan.purpose in _OWN_ROLLS and not event.brief:
                lines += [rethrown(event.rethrow, dice=False)] if event.rethrow else []
            elif not isinstance(event, DamageReduced):
                others.append(event)
    return [*lines, *(health_line(table, event) for event in latest.values()), *event_lines(table, others)]


def attack_lines(table: SeaTable, exchange: Exchange) -> list[str]:
    lines: list[str] = []
    if attack := exchange.attack:
        dice, *surprises = _dice(attack, tr("{total} vs {tn}", total=attack.total, tn=attack.plan.tn))
        lines += [dice, rolls.in_words(table.content, attack), *surprises]
    if parry := exchange.parry:
        lines += _dice(
            parry,
            tr("Catch {total}", total=parry.total)
            if exchange.how == "catch"
            else tr("Parry {total}", total=parry.total),
        )
        lines += label_lines(parry.plan.label)
    return [*lines, *_damage_lines(exchange), *consequences(table, [exchange])]


def gang_line(exchange: Exchange) -> str:
    if exchange.attack is None:
        return headline(exchange)
    totals = (
        tr("({total}, Parry {parry})", total=exchange.total, parry=exchange.parry.total)
        if exchange.parry
        else f"({exchange.total})"
    )
    return text.join(headline(exchange), " ", text.quiet(totals))
