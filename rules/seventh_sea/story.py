"""Legend of the 7th Sea as the recap and the chronicle tell it."""

from rules.chronicle.telling import ShownDie, Telling, Weight, as_worded
from rules.core import names
from rules.core.events import Event
from rules.core.name_lists import grouped_names
from rules.dice.wording import verdict
from rules.language.translate import tr, tr_name, tr_plural
from rules.seventh_sea.adventuring.drama import BidSettled
from rules.seventh_sea.arcana.hubrises import BoughtOff, Gripped
from rules.seventh_sea.arcana.virtues import ArcanumUsed
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.content.roll_and_keep import worth
from rules.seventh_sea.effects.wounds import Wounded
from rules.seventh_sea.naval import events as naval
from rules.seventh_sea.rolling.rolls import ContestDecided, Rolled
from rules.seventh_sea.skirmish.breakage import WeaponBroke
from rules.seventh_sea.skirmish.exchanges import AttackDecided
from rules.seventh_sea.skirmish.holds import DisarmDecided
from rules.seventh_sea.skirmish.lifecycle import SkirmishBegan, SkirmishEnded, SkirmishLeft
from rules.seventh_sea.skirmish.turn_actions import BrokeAway, FoeThrown
from rules.seventh_sea.sorcery.events import FateLashed, PowerUsed

_ASIDES = (
    ArcanumUsed,
    BoughtOff,
    BrokeAway,
    ContestDecided,
    DisarmDecided,
    FateLashed,
    FoeThrown,
    Gripped,
    PowerUsed,
    SkirmishLeft,
    WeaponBroke,
    naval.ShipWithdrew,
)
_UNTOLD_ROLLS = ("initiative", "damage", "full defense", "recovery")
_SLIGHT = ("Healthy", "Nicked", "Grazed")


def _everyone(called: tuple[str, ...]) -> str:
    return names.listing(grouped_names(called))


def _rolled(table: SeaTable, event: Rolled) -> Telling:
    roll, plan = event.roll, event.roll.plan
    target = table.get(Hero, plan.target) if plan.purpose == "attack" else None
    if target and table.visible(target):
        act = tr("{attacker} attacks {target}", attacker=plan.name, target=target.name)
    else:
        act = f"{plan.name} {plan.title}"
    total = str(roll.total) if plan.tn is None else tr("{total} against {tn}", total=roll.total, tn=plan.tn)
    return Telling(
        act + verdict(roll.success),
        dice=[
            *(ShownDie(10, worth(chain)) for chain in roll.throw.kept),
            *(ShownDie(10, worth(chain), counted=False) for chain in roll.throw.dropped),
        ],
        caption=tr("{total}, on a second throw", total=total) if event.rethrow else total,
        label=plan.label,
    )


def _wounded(event: Wounded) -> Telling:
    level = event.health.level
    if level in _SLIGHT:
        return Telling(
            tr_plural("{name} takes {count} Wound", "{name} takes {count} Wounds", event.amount, name=event.name)
        )
    return Telling(
        tr("{name} is wounded: {level}", name=event.name, level=tr_name(level)),
        Weight.INJURY,
        matter=event.name,
        provisional=True,
    )


def _skirmish_ended(event: SkirmishEnded) -> Telling:
    sentence = (
        tr("The skirmish goes to {winners}", winners=_everyone(event.winners))
        if event.winners
        else tr("The skirmish ends")
    )
    return Telling(sentence, Weight.OUTCOME, label=event.stakes and tr("At stake: {stakes}", stakes=event.stakes))


def _naval_combat_ended(event: naval.NavalCombatEnded) -> Telling:
    winners = tuple(ship.name for ship in event.ships if event.winner and ship.ours == (event.winner == "ours"))
    return Telling(
        tr("The sea fight goes to {winners}", winners=_everyone(winners)) if winners else tr("The sea fight ends"),
        Weight.OUTCOME,
    )


def tell(table: SeaTable, event: Event) -> Telling | None:
    match event:
        case Rolled(rethrow=rethrow) if rethrow and rethrow.discarded:
            # The first roll stands, and has been told.
            return None
        case Rolled() if event.roll.plan.purpose not in _UNTOLD_ROLLS:
            return _rolled(table, event)
        case AttackDecided(outcome="parried"):
            return Telling(tr("{defender} stops {attacker}'s attack", defender=event.names[1], attacker=event.names[0]))
        case Wounded() if event.amount:
            return _wounded(event)
        case SkirmishBegan():
            return Telling(
                tr("A skirmish begins"), label=event.stakes and tr("At stake: {stakes}", stakes=event.stakes)
            )
        case SkirmishEnded():
            return _skirmish_ended(event)
        case BidSettled(purpose="detail", won=True) if event.text:
            return Telling(tr("{name} declares: {detail}", name=event.name, detail=event.text), Weight.DISCOVERY)
        case naval.ShipsEngaged():
            return Telling(tr("A sea fight begins"))
        case naval.ShipDisabled():
            return as_worded(table, event, Weight.INJURY)
        case naval.NavalCombatEnded():
            return _naval_combat_ended(event)
        case naval.FleetBattleEnded():
            return as_worded(table, event, Weight.ASIDE if event.fight_on else Weight.OUTCOME)
    return as_worded(table, event) if isinstance(event, _ASIDES) else None
