"""The words for ships, fleets and their fights."""

from collections.abc import Mapping
from typing import Any

from rules.core import names
from rules.core.narration import Wording
from rules.core.table import AnyTable
from rules.dice.labels import label_lines
from rules.language.translate import Message, headed, tr, tr_name, tr_plural, tr_text
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.naval import blanks, events, tactics
from rules.seventh_sea.naval.events import Fate, FleetTotals, HullDamage, Verdict
from rules.seventh_sea.wording.health import wounds_text

_FATES: Mapping[Fate, Message] = {
    "sunk": Message("sunk", context="ship"),
    "crewless": Message("crewless", context="ship"),
    # Translators: its crew has lost all Discipline.
    "broken": Message("broken", context="ship"),
}
_DISABLED: Mapping[Fate, Message] = {
    "sunk": Message("{ship} is sunk"),
    "crewless": Message("{ship} is crewless"),
    # Translators: its crew has lost all Discipline.
    "broken": Message("{ship} is broken"),
}


def fate(out: Fate | None) -> str:
    return _FATES[out]() if out else ""


def ratings(stats: Mapping[str, int], between: str = ", ") -> str:
    return between.join(f"{tr_name(stat)} {rating}" for stat, rating in stats.items())


def hull(damage: HullDamage) -> str:
    wounds = wounds_text(damage.wounds)
    if damage.sinks:
        return wounds
    filled, over = divmod(damage.wounds, damage.wounds_a_level)
    share = f"{over}/{damage.wounds_a_level}"
    if damage.levels:
        place = tr("{share} in level {level} of {levels}", share=share, level=filled + 1, levels=damage.levels)
    else:
        place = tr("{share} in level {level}", share=share, level=filled + 1)
    return f"{wounds} ({place})"


def roster(content: Content, units: Mapping[str, int]) -> str:
    return ", ".join(f"{content.units[key].label} ×{count}" for key, count in units.items()) or tr("no units")


def totals(fleet: FleetTotals) -> str:
    return tr_plural(
        "Strength {strength}, Defense {defense}, {count} point",
        "Strength {strength}, Defense {defense}, {count} points",
        fleet.points,
        strength=fleet.strength,
        defense=fleet.defense,
    )


def verdict(result: Verdict) -> str:
    match result.outcome:
        case "win":
            return tr("{winner} wins, {high} to {low}", winner=result.winner, high=result.high, low=result.low)
        case "massacre":
            return tr(
                "{winner} wins, {high} to {low}: a massacre", winner=result.winner, high=result.high, low=result.low
            )
        case "tie":
            return tr("A tie at {total}", total=result.high)
        case "draw":
            return tr("A draw at {total}", total=result.high)


def _note(content: Content, key: str, house_note: str | None) -> str:
    if house_note is not None:
        return house_note or tr("A house rule.")
    return tr_text(content.naval_blanks[key].note) or tr("The book leaves this blank, so the GM says what it does.")


def note(table: SeaTable, key: str) -> str:
    """What a Tactic or a shot does at this table."""
    return _note(table.content, key, tactics.house_note(table, key))


def _launched(_: AnyTable, event: events.ForceLaunched) -> list[str]:
    if event.kind == "ship":
        return [
            tr("{ship} is launched, the party's ship", ship=event.name)
            if event.party
            else tr("{ship} is launched", ship=event.name)
        ]
    return [
        tr("{fleet} musters, the party's fleet", fleet=event.name)
        if event.party
        else tr("{fleet} musters", fleet=event.name)
    ]


def _commander(_: AnyTable, event: events.CommanderStated) -> list[str]:
    if event.kind == "ship":
        if event.commander:
            return [tr("Captain: {name}", name=event.commander)]
        if event.party:
            return [tr("It has no captain, and cannot fight without one.")]
        return [tr("Its captain will have Traits 2 and Battle 1, unless one is named.")]
    if event.commander:
        return [tr("Admiral: {name}", name=event.commander)]
    if event.party:
        return [tr("It has no admiral, and cannot fight without one.")]
    return [tr("Its admiral will have Traits 2 and Battle 1, unless one is named.")]


def _stat_changed(_: AnyTable, event: events.ShipStatChanged) -> list[str]:
    # The card of an edit has named the ship already.
    change = f"{tr_name(event.stat)} {event.before} → {event.after}"
    return [headed(event.name, change) if event.by_sorcery else change]


def _discipline(_: AnyTable, event: events.DisciplineChanged) -> list[str]:
    if event.after == event.before:
        said = tr("{ship}: Discipline stays {after}", ship=event.name, after=event.after)
    else:
        said = tr("{ship}: Discipline {before} → {after}", ship=event.name, before=event.before, after=event.after)
    return [said if event.after else said + ". " + tr("The crew breaks or surrenders.")]


def _tactic(table: SeaTable, event: events.TacticAdopted) -> list[str]:
    tactic = tactics.name(table, event.tactic)
    if event.tactic in (tactics.ASSAULT, tactics.BOARDING):
        return [headed(event.name, tactic)]
    return [headed(event.name, f"{tactic}. {_note(table.content, event.tactic, event.house_note)}")]


def _attacked(table: SeaTable, event: events.ShipAttacked) -> list[str]:
    shot = tactics.name(table, event.shot)
    lines = [headed(shot, _note(table.content, event.shot, event.house_note))] if event.shot else []
    if event.rolled:
        return lines
    bonuses = "".join(f" ({part.dice} {part.label})" for part in event.bonuses if part.dice)
    return [
        *lines,
        f"{event.name} {tactics.attack_title(table, event.arm, event.shot, event.target)}{bonuses}",
        *label_lines(event.label),
    ]


def _crew_lost(_: AnyTable, event: events.CrewLost) -> list[str]:
    if event.short_handed:
        return [
            tr(
                "{ship}: Size {before} → {after}, +{penalty} on its TNs",
                ship=event.name,
                before=event.before,
                after=event.after,
                penalty=event.short_handed,
            )
        ]
    return [tr("{ship}: Size {before} → {after}", ship=event.name, before=event.before, after=event.after)]


def _turn_passed(_: AnyTable, event: events.ShipTurnPassed) -> list[str]:
    return [tr("{ship} delays", ship=event.name) if event.delays else tr("{ship} holds its fire", ship=event.name)]


def _suggested(_: AnyTable, event: events.SuggestedRulesAdopted) -> list[str]:
    rules = (headed(tr_name(blank), blanks.shown(rule)) for blank, rule in event.rules.items())
    return [tr("The GM takes up Chronicler's suggested rules, which are not the book's"), *rules]


def _battle_table(_: AnyTable, event: events.BattleTableRead) -> list[str]:
    return [
        tr("{name} triumphs in a Duel or Heroic Opportunity", name=event.name)
        if event.triumph
        else tr("{name} fights on", name=event.name)
    ]


def _ship_outcome(ship: events.ShipOutcome) -> str:
    facts = (fate(ship.fate), wounds_text(ship.wounds), tr("Discipline {discipline}", discipline=ship.discipline))
    return headed(ship.name, ", ".join(filter(None, facts)))


def _fire_ship(table: SeaTable, event: events.FireShipLit) -> list[str]:
    unit = table.content.units[event.unit].label
    return [
        tr(
            "{fleet} sets a {unit} alight: it counts Strength {strength}, and is lost",
            fleet=event.name,
            unit=unit,
            strength=event.strength,
        )
    ]


def _units_lost(table: SeaTable, event: events.UnitsLost) -> list[str]:
    units = roster(table.content, event.units)
    if event.own_choice:
        return [tr("{fleet} loses {units} (its own choice)", fleet=event.name, units=units)]
    return [tr("{fleet} loses {units} (the enemy's choice)", fleet=event.name, units=units)]


def _battle_ended(table: SeaTable, event: events.FleetBattleEnded) -> list[str]:
    both = names.listing([fleet.name for fleet in event.fleets])
    return [
        verdict(event.verdict) if event.verdict else tr("The battle is broken off"),
        *(
            tr(
                "{fleet} is left with {units}: Strength {strength}",
                fleet=fleet.name,
                units=roster(table.content, fleet.units),
                strength=fleet.strength,
            )
            for fleet in event.fleets
        ),
        tr("{fleets} fight on.", fleets=both) if event.fight_on else tr("{fleets} part.", fleets=both),
    ]


WORDINGS: tuple[Wording[Any], ...] = (
    Wording(events.BattleTableRead, _battle_table),
    Wording(events.CommanderStated, _commander),
    Wording(events.CrewLost, _crew_lost),
    Wording(events.DisciplineChanged, _discipline),
    Wording(events.FireShipLit, _fire_ship),
    Wording(events.FleetBattleEnded, _battle_ended),
    Wording(
        events.FleetUnitsStated, lambda table, event: [roster(table.content, event.fleet.units), totals(event.fleet)]
    ),
    Wording(events.ForceLaunched, _launched),
    Wording(events.NavalCombatEnded, lambda _, event: [tr("The combat is over."), *map(_ship_outcome, event.ships)]),
    Wording(events.NavalRoundEnded, lambda _, event: [tr("Round {round} is over.", round=event.round)]),
    Wording(events.PlatingHeld, lambda _, event: [tr("Hull Plating stops {wounds}", wounds=event.stopped)]),
    Wording(events.ShipAttacked, _attacked),
    Wording(
        events.ShipAttackRuled, lambda _, event: [tr("The GM rules a hit") if event.hit else tr("The GM rules a miss")]
    ),
    Wording(
        events.ShipDamaged,
        lambda _, event: [
            tr("{ship} takes {wounds}: {hull}", ship=event.name, wounds=event.amount, hull=hull(event.hull))
        ],
    ),
    Wording(events.ShipDisabled, lambda _, event: [_DISABLED[event.fate](ship=event.name)]),
    Wording(events.ShipStatChanged, _stat_changed),
    Wording(
        events.ShipTraitsStated,
        lambda _, event: [ratings(event.ship), tr("Its crew: {ratings}", ratings=ratings(event.crew))],
    ),
    Wording(events.ShipTurnPassed, _turn_passed),
    Wording(events.ShipWithdrew, lambda _, event: [tr("{ship} leaves the combat", ship=event.name)]),
    Wording(events.SuggestedRulesAdopted, _suggested),
    Wording(events.TacticAdopted, _tactic),
    Wording(events.UnitsLost, _units_lost),
    # The fight's own card shows who is in it.
    Wording(events.FleetBattleStarted, lambda _, event: []),
    Wording(events.ShipsEngaged, lambda _, event: []),
)
