"""Ships and fleets on a card: how they stand, and what has befallen them this round."""

from collections.abc import Mapping

from bot.cards import text
from bot.cards.card import Card
from bot.cards.dice import DiceLine
from bot.cards.gauges import bar
from cogs.seventh_sea.cards import rolls
from cogs.seventh_sea.cards.health import takes_wounds
from rules.core.events import Event
from rules.core.narration import describe
from rules.dice.labels import label_lines
from rules.language.translate import Message, tr
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.naval import events, tactics
from rules.seventh_sea.naval.events import HullDamage
from rules.seventh_sea.rolling.rolls import Rolled
from rules.seventh_sea.wording import naval as wording
from rules.seventh_sea.wording.health import wounds_text
from rules.seventh_sea.wording.rolls import rethrown

_TOLD_BY_ITS_RESULT = ("contact", "naval initiative", "ship damage")
"""The follow-ups of rolls that an earlier step need not show, since what came of them says enough."""


def hull_gauge(damage: HullDamage) -> str:
    """The bar is empty when the ship sinks. The book does not say when that is, so without a rule there is none."""
    words = wounds_text(damage.wounds) if damage.wounds else tr("Undamaged")
    if damage.levels:
        sinks_at = damage.levels * damage.wounds_a_level
        return f"{bar(sinks_at - damage.wounds, sinks_at)} {words}"
    level = 1 + damage.wounds // damage.wounds_a_level
    return tr("{wounds}, level {level}", wounds=words, level=level) if level > 1 else words


def ratings(stats: Mapping[str, int]) -> str:
    return wording.ratings(stats, " · ")


def roster(content: Content, units: Mapping[str, int]) -> str:
    return " · ".join(f"{content.units[key].label} ×{count}" for key, count in units.items()) or tr("No units yet")


def _ship_outcome(ship: events.ShipOutcome) -> str:
    state = wording.fate(ship.fate) or (wounds_text(ship.wounds) if ship.wounds else tr("undamaged"))
    return text.join(
        text.bold(ship.name), state, tr("Discipline {discipline}", discipline=ship.discipline), between=" · "
    )


def _combat_ended(event: events.NavalCombatEnded) -> Card:
    afloat = [ship.name for ship in event.ships if not ship.fate]
    if event.winner is None:
        title = tr("The combat is over")
    elif len(afloat) == 1:
        title = tr("{ship} holds the sea", ship=afloat[0])
    else:
        title = tr("{ship} and its allies hold the sea", ship=afloat[0])
    return Card(title, [*map(_ship_outcome, event.ships)])


def _battle_ended(content: Content, event: events.FleetBattleEnded) -> Card:
    lines: list[str] = []
    for fleet in event.fleets:
        lines.append(
            text.sentence(
                Message("{fleet} is left with Strength {strength}"),
                fleet=text.bold(fleet.name),
                strength=fleet.strength,
            )
        )
        lines.append(text.quiet(roster(content, fleet.units)))
    title = wording.verdict(event.verdict) if event.verdict else tr("The battle is broken off")
    return Card(title, [*lines, tr("The fleets fight on.") if event.fight_on else tr("The fleets part.")])


def as_subject(table: SeaTable, event: Event) -> Card | None:
    match event:
        case events.NavalCombatEnded():
            return _combat_ended(event)
        case events.FleetBattleEnded():
            return _battle_ended(table.content, event)
    return None


def as_lines(table: SeaTable, event: Event) -> list[str] | None:
    match event:
        case events.ShipDamaged():
            return [takes_wounds(event.name, event.amount)]
        case events.ShipTraitsStated():
            return [ratings(event.ship), text.join(text.bold(tr("Crew")), " ", ratings(event.crew))]
        case events.FleetUnitsStated():
            return [roster(table.content, event.fleet.units), text.quiet(wording.totals(event.fleet))]
        case events.TacticAdopted(tactic=tactics.ASSAULT | tactics.BOARDING):
            # The ship's own line names its Tactic, and these two need no explaining.
            return []
        case events.ShipAttackRuled(hit=True):
            # The harm that follows says as much.
            return []
        case events.SuggestedRulesAdopted():
            return [text.quiet(describe(table, event)[0])]
    return None


def roll_lines(event: Rolled, *, with_dice: bool) -> list[str]:
    """A roll in a round's log. Only the latest step keeps its dice."""
    roll = event.roll
    if not with_dice and roll.sequel and roll.sequel.name in _TOLD_BY_ITS_RESULT:
        return []
    result = f"{roll.total}" if roll.plan.tn is None else tr("{total} against {tn}", total=roll.total, tn=roll.plan.tn)
    if roll.success is False:
        result = rolls.outcome(roll)
    lines: list[str] = [text.join(text.bold(roll.plan.name), " ", roll.plan.title, " · ", result)]
    if with_dice:
        lines += [*label_lines(roll.plan.label), DiceLine(rolls.faces(roll.throw), f"{roll.plan.pool}")]
        lines += [*rolls.surprises(roll), *([rethrown(event.rethrow, dice=False)] if event.rethrow else [])]
    return lines
