"""The techniques of the schools that shoot."""

import pytest

from rules.seventh_sea.adventuring import gear, shopping
from rules.seventh_sea.adventuring.gear import ItemRequest
from rules.seventh_sea.content.book import BOOK
from rules.seventh_sea.skirmish import attacks
from tests.rules.seventh_sea.skirmish.arena import made, student


def test_goodfellow():
    arena = student("Goodfellow", 1, "Strength 3; Archery 1; Craft: Bowyer 1; Shortbow")
    assert (arena.aim(), arena.damage(), arena.rolls("Craft: Bowyer")) == ("4k2 TN 15", "4k2", "4k2")
    arena = student("Goodfellow", 2, "Strength 3; Archery 1; Shortbow")
    assert (arena.aim(maneuver="head"), arena.aim(), arena.damage()) == ("4k2 TN 25", "4k2 TN 15", "6k2")


def test_hopken():
    arena = student("Hopken", 1, "Light Crossbow", "Heavy Armor")
    assert (arena.aim(), arena.damage(), arena.reduction()) == ("2k2 TN 15", "3k2", 2)
    assert arena.wat.refused(shopping.buy, "", "Hopken Crossbow") == "cannot-build"
    arena = student("Höpken", 2, "Guilders 5000", "Full Plate")
    arena.wat.does(shopping.buy, "", "Hopken Crossbow")
    assert (arena.aim(feet=320), arena.damage(), arena.reduction()) == ("3k2 TN 20", "4k3", 3)
    assert arena.cannot_attack(feet=321) == "out-of-reach"
    arena.attack()
    assert (arena.anne.items[0].unloaded, arena.anne.purse["guilders"]) == (6, 0)


@pytest.mark.parametrize(("skill", "weapon", "left"), [(4, "Light", 1), (4, "Heavy", 2), (5, "Heavy", 1)])
def test_a_hopken_master_reloads_faster(skill, weapon, left):
    arena = student("Höpken", 3, f"Crossbows {skill}; {weapon} Crossbow")
    arena.attack()
    assert arena.anne.items[0].unloaded == left and arena.cannot_attack() == "not-loaded"


def test_a_hopken_master_with_crossbows_5_shoots_a_light_one_twice():
    arena = student("Höpken", 3, "Crossbows 5; Light Crossbow")
    arena.begin()
    arena.attack(face=1)
    assert (arena.anne.fight.actions, attacks.loading(BOOK, arena.anne, arena.anne.items[0])) == (1, 0)
    assert made(arena.attack(), "attack").plan.tn == 15


def test_rois_et_reines_apprentice_and_journeyman():
    arena = student("Rois et Reines", 2, "Musket; Pistol")
    assert (arena.aim(feet=240), arena.aim(weapon="Pistol", feet=70)) == (arena.aim(), arena.aim(weapon="Pistol"))
    assert arena.cannot_attack(feet=241) == "out-of-reach"
    assert arena.cannot_attack(weapon="Pistol", feet=71) == "out-of-reach"
    assert arena.cost(weapon="Pistol") == 2
    arena.gm.does(gear.add, "Anne", ItemRequest("Bayonet", dr="2k2"))
    assert arena.aim(weapon="Bayonet") == "3k3 TN 15"
    assert made(arena.attack(weapon="Bayonet", cramped=4), "attack").plan.tn == 15 + 4


def test_rois_et_reines_master_ignores_cover_for_soul_and_loads_fast():
    arena = student("Rois et Reines", 3, "Reflexes 3; Guns 1; Musket")
    arena.use("Rois et Reines Master")
    arena.attack(cover="10/5")
    assert (arena.rook.wounds, arena.anne.soul_spent, arena.anne.items[0].unloaded) == (15, 1, 1)
    assert arena.cannot_attack() == "not-loaded"
    arena.act("Reload")
    assert arena.aim(cover="10") == "4k3 TN 25"
    arena = student("Rois et Reines", 3, "Guns 5; Musket")
    assert [made(arena.attack(), "attack").plan.tn for _ in range(2)] == [15, 25]


@pytest.mark.parametrize(("rounds_later", "tn"), [(0, 25), (1, 15)])
def test_a_rois_et_reines_master_reloads_for_free_and_pays_only_for_a_shot_in_that_round(rounds_later, tn):
    arena = student("Rois et Reines", 3, "Guns 5; Musket")
    arena.attack(face=1)
    arena.begin()
    arena.act("Reload")
    assert (arena.anne.fight.actions, arena.anne.items[0].unloaded) == (2, 0)
    if rounds_later:
        arena.passes(2)
    assert made(arena.attack(face=1), "attack").plan.tn == tn
