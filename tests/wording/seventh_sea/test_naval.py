"""What the cards and refusals say of ships, fleets and their fights."""

import pytest

from rules.core.narration import narrate
from rules.seventh_sea.creation import sheet_entry
from rules.seventh_sea.game import SEVENTH_SEA
from rules.seventh_sea.naval import (
    attacks,
    battle_table,
    battles,
    blanks,
    casualties,
    crews,
    fleets,
    forces,
    rounds,
    ships,
)
from rules.seventh_sea.naval.engagements import Awaited, Decision
from rules.seventh_sea.naval.fleets import FleetChanges
from rules.seventh_sea.naval.ships import Ship, ShipChanges
from tests.rules.seventh_sea.naval import conftest as fixtures
from tests.rules.seventh_sea.naval.harbor import (
    battle,
    combat,
    end_turn,
    engage,
    enter,
    fleet,
    outwit,
    resolve,
    rule,
    ship,
    to_morale,
)

port, afloat, mustered = fixtures.port, fixtures.afloat, fixtures.mustered


def log(table):
    return "\n".join(line for entry in reversed(table.journal) for line in narrate(table.gm.view, entry.events))


def test_ships_are_launched_changed_and_removed(afloat):
    assert "Traits" not in afloat.gm.does(ships.add, "Hulk").public
    told = afloat.gm.does(ships.add, "Tern", "Hull 4", captain="Bram")
    assert told.startswith("Tern is launched, the party's ship\nCannons 2, Hull 4") and told.endswith("Captain: Bram")
    told = afloat.wat.does(ships.edit, "Gull", ShipChanges(traits="Hull 5", aboard="Anne; Bram"))
    assert told == "Gull is changed\nHull 4 → 5\nAboard: Anne and Bram"
    assert "Cannons" not in afloat.gm.does(ships.edit, "Vipera", ShipChanges(traits="Cannons 9")).public
    assert "Gull or Tern" in str(afloat.wat.refusal(crews.roll, ""))
    assert afloat.gm.does(forces.remove, Ship, "Tern") == "Removed the ship Tern"


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ("Hull 0", "from 1 to 100"),
        ("Hull Plating 4", "from 0 to 3"),
        ("Cannnons 3", "Did you mean Cannons"),
        ("Sail " + "9" * 2000, "limit is 1,000"),
    ],
)
def test_a_bad_trait_is_answered_with_what_would_do(afloat, typed, complaint):
    assert complaint in str(afloat.wat.refusal(ships.edit, "", ShipChanges(traits=typed)))


def test_a_refusal_does_not_suggest_a_hidden_ship(afloat):
    afloat.gm.does(ships.add, "Wraith", officer="Battle 3", hidden=True)
    assert "Wraith" not in str(afloat.wat.refusal(crews.roll, "Wraithe")).replace("Wraithe", "")


def test_a_blank_says_whether_it_is_filled(port):
    assert "House rule: 5*Rudder + 10." in port.gm.does(blanks.fill, "armor", "rudder x 5+10")
    assert "suggestion, not the book's: 5*Rudder + 5." in port.gm.does(blanks.fill, "armor", "rudder x 5+5")
    assert "The book has no rule" in port.gm.does(blanks.fill, "armor", "None")
    assert "no ship statistic called “Agility”" in str(port.gm.refusal(blanks.fill, "armor", "Agility + 5"))
    with pytest.raises(ValueError, match="not a naval rule"):
        blanks.NavalRules(id=1, entered={"Ship Armor TN": "Agility"})


def test_harm_to_a_ship_and_its_crew(afloat):
    def harm(**losses):
        return afloat.gm.does(lambda move: crews.harm(move, ship(afloat, "Vipera"), **losses))

    assert harm(wounds=14) == "Vipera takes 14: 14 Wounds (5/9 in level 2)"
    afloat.gm.does(blanks.fill, "Ship Wound Levels", "2")
    assert harm(wounds=3) == "Vipera takes 3: 17 Wounds (8/9 in level 2 of 2)"
    assert harm(size=3) == "Vipera: Size 5 → 2, +5 on its TNs"
    assert harm(wounds=1) == "Vipera takes 1: 18 Wounds\nVipera is sunk"


def test_a_round_of_naval_combat(afloat, dice):
    table = engage(afloat, "Evasion")
    assert "Gull: Evasion. The book leaves this blank" in log(table) and "Vipera: Assault\n" in log(table)
    assert "Gull: Discipline 3 → 4" in log(table)
    key = to_morale(table, 8, 7, 1, 1, 1)
    assert "Vipera holds its fire" in log(table)
    dice.will(9, 8, 8, 1, 1, 1)
    assert "morale for Gull: 25" in table.wat.does(rounds.roll_morale, key, 2)
    told = table.wat.does(rounds.rally, key, ship(table, "Vipera").id)
    assert told == "Vipera: Discipline 3 → 0. The crew breaks or surrenders.\nRound 1 is over."
    told = table.gm.does(rounds.end)
    assert told == "The combat is over.\nGull: 0 Wounds, Discipline 4\nVipera: broken, 0 Wounds, Discipline 0"


def test_attacks_with_and_without_a_roll(afloat, dice):
    afloat.wat.does(ships.edit, "", ShipChanges(traits="Chain Shot"))
    enter(afloat, "Chain Shot", note="It fouls the rigging.")
    table = engage(afloat, "Boarding")
    told = table.wat.does(attacks.attack, "cannon", shot="chain")
    assert told == "Chain Shot: It fouls the rigging.\nGull fires Chain Shot on Vipera"
    assert rule(table, hit=False) == "The GM rules a miss"
    table.gm.does(blanks.fill, "Boarding attack", "1 keep 1")
    dice.will(5)
    assert table.wat.does(attacks.attack, "boarders").startswith("Gull boards Vipera: 5")
    rule(table, hit=False)
    assert "That is for Vipera" in str(table.wat.refusal(attacks.attack, "cannon"))
    end_turn(table)
    dice.will(7)
    assert "Bram on the Battle Table, Engaged: 11" in table.hawise.does(
        battle_table.engage, combat(table).id, "Engaged"
    )


def test_every_decision_is_asked_for_in_words_of_its_own(afloat):
    fight = combat(engage(afloat)).but(awaited=tuple(Awaited(None, decision) for decision in Decision))
    assert len({wait.to for wait in fight.waits}) == len(Decision)


def test_fleets_and_their_limits(mustered):
    assert "Traits 2 and Battle 1" in mustered.gm.does(fleets.add, "East", "Light Ship")
    assert "has 1 for 2" in str(mustered.wat.refusal(fleets.add, "Thin", "Light Ship 2; Crewmen"))
    mustered.gm.does(fleets.edit, "North", FleetChanges(budget=24, level=2))
    for units, figure in (("Doctors 4", "3 at most"), ("Special Forces", "level 3"), ("Marines 2", "cost 25 points")):
        assert figure in str(mustered.wat.refusal(fleets.edit, "", FleetChanges(units=units)))
    told = mustered.gm.does(fleets.add, "West", party=True)
    assert "the party's fleet" in told and "cannot fight without one" in told


def test_a_fleet_battle(mustered, dice):
    mustered.gm.does(sheet_entry.edit, "Bram", sheet="Ascetic")
    key, bram = outwit(mustered), mustered.sheet("Bram").id
    dice.will(5)
    mustered.hawise.does(battle_table.engage, key, "Engaged")
    assert "halved by Ascetic" in mustered.gm.does(battle_table.judge, key, bram, reputation_points=4)
    resolve(mustered, 6, 6)
    assert "1k1 die, +3 Sea, +4 Battle, +21 Strength, +6 stronger, +4 tactics" in log(mustered)
    assert "+15 Strength, +5 terrain and wind" in log(mustered)
    key = battle(mustered).id
    assert mustered.wat.does(casualties.assign_for_me, key) == "South loses Medium Ship ×1 (the enemy's choice)"
    assert "Light Ship ×1, Boarders ×1, Crewmen ×1 (its own choice)" in mustered.gm.does(casualties.assign_for_me, key)
    told = mustered.gm.does(battles.end)
    assert told.startswith("North wins, 44 to 32: a massacre\nNorth is left with") and told.endswith(
        "North and South part."
    )


def test_a_fire_ship_and_a_battle_broken_off(mustered):
    told = mustered.gm.does(battles.burn, outwit(mustered), fleet(mustered, "South").id, 0)
    assert told == "South sets a Light Ship alight: it counts Strength 5, and is lost"
    assert mustered.gm.does(battles.end).startswith("The battle is broken off")


def test_house_rules_are_found_in_their_own_campaign_only(port):
    enter(port, "Evasion", {"kind": "stat", "stat": "Armor TN", "add": 5})
    enter(port, "Águila's Eye", {"kind": "roll", "rolled": 1, "when": ["skill:Guns"]}, kind="Advantage")
    port.gm.does(blanks.fill, "Ship Armor TN", "5*Rudder")
    view = port.wat.view
    assert SEVENTH_SEA.reference.named("evasion", view)[0].lines[:2] == ["House rule:", "• +5 Armor TN."]
    assert SEVENTH_SEA.reference.named("aguilas eye", view)[0].lines == ["Costs 3 XP.", "• +1k0 with Guns."]
    assert SEVENTH_SEA.reference.named("ship armor tn", view)[0].lines[0] == "House rule: 5*Rudder."
    assert (
        not SEVENTH_SEA.reference.named("aguilas eye") and "blank" in SEVENTH_SEA.reference.named("evasion")[0].lines[0]
    )


def test_an_officer_made_on_the_spot_is_named_once(afloat):
    assert str(afloat.gm.does(ships.add, "Tern", officer="Battle 3")).count("Captain of Tern") == 1
    assert str(afloat.gm.does(ships.edit, "Gull", ShipChanges(officer="Battle 3"))).count("Captain of Gull") == 1
    assert str(afloat.gm.does(fleets.add, "Armada", officer="Battle 3")).count("Admiral of Armada") == 1
