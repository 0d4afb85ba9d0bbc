"""A case for each technique, Position and Trick. Every Trait is 2 unless the sheet says otherwise."""

import pytest

from rules.seventh_sea import advancement, asks, conditions, drama, gear, plans, powers, recovery, schools
from rules.seventh_sea.figure import Figure
from rules.seventh_sea.skirmish import deeds, techniques, turns
from tests.rules.seventh_sea.skirmish.arena import Arena, made

RANK_3 = "Traits 3; Athletics 1; Battle 4; Hunting 4; Sailing 4; Stealth 4; Commerce 4; Medicine 4"
"""Insight 175."""


def student(school, rank, sheet="", rook=""):
    return Arena(f"{sheet}; Swordsman Training: {school} {rank}", rook)


def rolls(arena, skill, **options):
    view = arena.wat.view
    plan = plans.plan(view, arena.anne, asks.read(view, arena.anne, skill, **options))
    return str(plan.pool) if plan.tn is None else f"{plan.pool} TN {plan.tn}"


def test_the_catalogue_has_the_books_counts():
    assert [len(each) for each in (schools.SCHOOLS, schools.TECHNIQUES, schools.POSITIONS, schools.TRICKS)] == [
        19,
        57,
        4,
        10,
    ]
    assert [name for name, school in schools.SCHOOLS.items() if not school.guild] == [
        *("Boucher", "Finnegan", "Gelingen", "Goodfellow", "Höpken", "Rois et Reines", "Tout Près")
    ]


@pytest.mark.parametrize(
    ("school", "quick", "slow"),
    [
        ("Aldana", "Rapier", "Broadsword"),
        ("Ambrogia", "Saber", "Dagger"),
        ("Boucher", "Stiletto", "Rapier"),
        ("Donovan", "Smallsword", "Rapier"),
        ("Drexel", "Greatsword", "Halberd"),
        ("Eisenfaust", "Panzerhand", "Broadsword"),
        ("Eisenfaust", "Halberd", "Musket"),
        ("Finnegan", "", "Dagger"),
        ("Gallegos", "Rapier", "Mace"),
        ("Goodfellow", "Shortbow", "Light Crossbow"),
        ("Höpken", "Hand Crossbow", "Shortbow"),
        ("Leegstra", "Mace", "Broadsword"),
        ("Leegstra", "Staff", "Flail"),
        ("MacDonald", "Greatsword", "Basket-hilt Claymore"),
        ("Rogers", "Falchion", "Greatsword"),
        ("Rogers", "Dagger", "Mace"),
        ("Torres", "Rapier", "Broadsword"),
        ("Tout Près", "Weighted Hat", "Rapier"),
        ("Tout Près", "Rapier; off: Weighted Hat", "Mace; off: Weighted Hat"),
        ("Valroux", "Rapier; off: Main Gauche", "Rapier; off: Stiletto"),
    ],
)
def test_a_master_attacks_as_a_simple_action(school, quick, slow):
    costs = [student(school, rank, sheet).cost() for rank, sheet in ((3, quick), (2, quick), (3, slow))]
    assert costs == [1, 2, 2]


def test_a_master_attacks_twice_and_the_card_says_why_but_two_schools_never_do():
    arena = student("Aldana", 3, "Rapier")
    arena.begin()
    assert "Aldana Master: a Simple Action" in arena.attack()
    assert arena.turn.name == "Anne"
    arena.attack()
    assert arena.turn.name == "Rook"
    assert student("Soldano", 3, "Rapier").cost() == student("Rois et Reines", 3, "Pistol").cost() == 2


def test_aldana():
    assert "5k3: 2k2 Reflexes, +1k0 Insight Rank, +2k1 Aldana Apprentice" in student("Aldana", 1).begin()
    assert student("Aldana", 2, "Reflexes 4; Awareness 3").armor_tn() == 25 + 6
    arena = student("Aldana", 3, f"{RANK_3}; Rapier")
    assert arena.usable == []
    arena.begin()
    assert "3 uses" in arena.wat.is_refused(powers.use, "", "Aldana", number=4)
    arena.use("Aldana", number=2)
    assert str(made(arena.attack(), "attacks").plan.pool) == "5k3"
    assert arena.aim() == "3k3 TN 15"
    arena.passes(2)
    arena.use("Aldana Master")
    assert str(made(arena.stance("Full Defense"), "rolls Full").plan.pool) == "4k3"
    assert arena.usable == []
    arena.gm.does(turns.end)
    arena.begin()
    assert arena.usable == ["Aldana Master"]


def test_ambrogia_apprentice():
    arena = student("Ambrogia", 1, "Agility 3; Intelligence 3; Saber; off: Dagger")
    assert (arena.aim(weapon="Dagger"), arena.aim()) == ("3k3 TN 15", "3k3 TN 20")
    assert (arena.damage(), arena.damage(weapon="Dagger"), arena.damage(weapon="none")) == ("4k2+3", "3k1+3", "2k1")


def test_ambrogia_journeyman_trades_wounds_only_after_dealing_some():
    arena = student("Ambrogia", 2, "Agility 3; Saber")
    arena.attack(face=1)
    assert arena.offered == []
    arena.attack(face=5)
    stale = arena.exchange
    assert "not your character" in arena.hawise.is_refused(techniques.choose, stale.id, stale.revision, 0)
    arena.dice.will(7)
    arena.choose("Ambrogia Journeyman")
    assert (arena.anne.wounds, arena.rook.wounds, arena.offered) == (7, 12 + 7, [])
    assert "has passed" in arena.wat.is_refused(techniques.choose, stale.id, stale.revision, 0)


def test_a_choice_lapses_once_the_fight_has_moved_on():
    arena = student("Ambrogia", 2, "Agility 3; Saber")
    arena.begin()
    arena.attack()
    first = arena.exchange
    assert arena.offered == ["Ambrogia Journeyman"]
    told = arena.passes()
    assert told.move.closed[first.id].past
    assert "has passed" in arena.wat.is_refused(techniques.choose, first.id, first.revision, 0)


def test_ambrogia_master_exploits_a_miss_by_five_with_the_next_action():
    arena = student("Ambrogia", 3, "Saber", "Reflexes 4; Light Armor")
    arena.attack("Rook", face=6)
    assert arena.aim() == "2k2 TN 30"
    arena.attack("Rook", face=5)
    assert "Armor TN 10: 5 Ambrogia Master, +5 Light Armor" in arena.attack(face=1)
    assert arena.aim() == "2k2 TN 30"
    arena.attack("Rook")
    arena.act("Simple move")
    assert arena.aim() == "2k2 TN 30"


def test_boucher():
    sheet = "Agility 4; Knives 1; Dagger; off: Stiletto"
    arena = student("Boucher", 3, sheet, "Swordsmanship 1; Saber")
    assert (arena.aim(), arena.aim(weapon="Stiletto")) == ("5k4 TN 15", "5k4 TN 15")
    assert arena.parry(attacker="Anne") == "3k2 TN 30"
    assert student("Boucher", 3, "Dagger", "Swordsmanship 1; Saber").parry(attacker="Anne") == "3k2 TN 20"
    arena.begin()
    assert arena.initiative() == 20 + 5 + 1
    assert "not placed for Flurry" in arena.cannot_attack(maneuver="Flurry")
    arena.stance("Full Attack")
    assert (arena.aim(maneuver="Flurry"), arena.cost(maneuver="Flurry")) == ("9k6 TN 15", 2)
    assert "no maneuver called" in student("Boucher", 2, sheet).cannot_attack(maneuver="Flurry")


def test_donovan_apprentice():
    arena = student("Donovan", 1, "Smallsword; Buckler")
    assert (arena.aim(weapon="Buckler"), arena.aim(), arena.armor_tn()) == ("3k2 TN 15", "2k2 TN 15", 15 + 2 + 1)
    arena.begin()
    assert str(made(arena.stance("Full Defense"), "rolls Full").plan.pool) == "3k2"


def test_donovan_journeyman_cuts_as_he_parries():
    arena = student("Donovan", 2, "Agility 4; Swordsmanship 1; Smallsword", "Agility 3; Mace; Partial Armor")
    arena.attack("Rook")
    assert "Donovan Journeyman 3k1" in arena.defend("parry", raises=2, face=7)
    assert arena.rook.wounds == 7 - 1


def test_donovan_master_follows_a_near_miss_once_a_round():
    arena = student("Donovan", 3, "Swordsmanship 1; Rapier")
    arena.begin()
    arena.attack(face=5)
    assert (arena.turn.name, arena.aim(), arena.cost()) == ("Anne", "3k2 TN 10", 0)
    arena.attack(face=4)
    assert arena.turn.name == "Rook"
    arena.passes()
    arena.attack(face=4)
    assert arena.turn.name == "Rook"
    arena.passes()
    near = made(arena.attack(face=5), "attacks")
    arena.dice.face = 8
    arena.wat.does(drama.reroll, near.id)
    assert (arena.turn.name, arena.aim()) == ("Rook", "3k2 TN 15")


@pytest.mark.parametrize(
    ("position", "parry", "damage", "initiative", "armor_tn"),
    [
        ("Bittner", "4k3", "5k3", 25, 15),
        ("Gerbeck", "3k2", "6k3", 25, 15),
        ("kohler", "3k2", "5k3", 35, 15),
        ("Metzger", "2k1", "6k4", 25, 10),
    ],
)
def test_drexel_apprentice_and_each_position(position, parry, damage, initiative, armor_tn):
    arena = student("Drexel", 1, f"Swordsmanship 1; Greatsword; Zweihander Position: {position}", "Mace")
    arena.begin()
    arena.stance(position=position)
    assert (arena.parry()[:3], arena.damage(), arena.initiative(), arena.armor_tn()) == (
        parry,
        damage,
        initiative,
        armor_tn,
    )
    arena.act("Other Simple")
    assert "as it is drawn or with a stance" in arena.wat.is_refused(deeds.take_stance, "", "", position)
    arena.wat.does(gear.equip, "", "Greatsword", "ground")
    assert (arena.initiative(), arena.armor_tn()) == (20, 15)


def test_drexel_journeyman_has_fear_that_cancels_a_monsters():
    assert "Rook faces Fear 2" in student("Drexel", 2).begin()
    arena = student("Drexel", 2, rook="Fear 3")
    arena.add("Bess", "", arena.hawise)
    told = arena.begin()
    assert "Anne faces Fear 1" in told and "Bess faces Fear 1" in told and "Rook faces" not in told


def test_eisenfaust_apprentice_gathers_dice_from_misses_until_hit():
    arena = student("Eisenfaust", 2, "Reflexes 3; Mace; off: Panzerhand")
    arena.orders("Anne", parry="never", soul="never")
    arena.set("Anne", away=True)
    arena.attack("Rook", face=7)
    assert arena.aim() == "3k2 TN 15"
    arena.attack("Rook", face=2)
    assert arena.aim() == "4k2 TN 15"
    arena.attack(face=1)
    assert arena.aim() == "2k2 TN 15"
    arena.attack("Rook", face=2)
    arena.attack("Rook", bonus="+20")
    assert arena.aim() == "2k2 TN 15"


@pytest.mark.parametrize(("weapon", "tn"), [("Saber", 20), ("Greatsword", 25), ("Dracheneisen: Saber", 35)])
def test_eisenfaust_journeyman_spends_soul_to_break_a_parried_weapon(weapon, tn):
    arena = student("Eisenfaust", 2, "Agility 3; Strength 4; Panzerhand", f"Agility 3; {weapon}")
    arena.attack("Rook")
    arena.defend("parry")
    assert made(arena.choose("Eisenfaust Journeyman"), "rolls Strength").plan.tn == tn
    assert (arena.anne.soul_spent, arena.rook.items[0].broken) == (1, tn == 20)


@pytest.mark.parametrize(("rook", "damage"), [(5, "7k3"), (-15, "8k3")])
def test_eisenfaust_master_holds_an_action_for_damage_up_to_land(rook, damage):
    arena = student("Eisenfaust", 3, "Stamina 3; Willpower 3; Halberd")
    arena.begin(Anne=15, Rook=rook)
    assert "not the moment" in arena.wat.is_refused(powers.use, "", "Eisenfaust Master")
    arena.wat.does(turns.delay)
    arena.wat.does(turns.step_in, "")
    arena.use("Eisenfaust Master")
    assert str(made(arena.attack(face=8), "deals").plan.pool) == damage
    assert "allows one attack" in arena.cannot_attack()


def test_finnegan():
    assert [student("Finnegan", rank).damage() for rank in (1, 2, 3)] == ["3k2", "4k2", "5k2"]
    assert [student("Finnegan", rank, "Stamina 3; Willpower 4").reduction("Rook") for rank in (1, 2)] == [0, 3]


def test_gallegos():
    sheet = "Swordsmanship 1; Rapier"
    arena = student("Gallegos", 1, sheet, "Mace")
    arena.begin(Anne=10, Rook=20)
    assert (arena.parry(), arena.aim()) == ("3k2 TN 15", "3k2 TN 15")
    arena.passes()
    assert arena.aim() == "4k2 TN 15"
    arena = student("Gallegos", 2, f"Agility 4; {sheet}", "Agility 3; Mace")
    arena.attack("Rook")
    told = arena.defend("riposte", face=7)
    assert (made(told, "parries").plan.tn, made(told, "attacks").plan.tn) == (15 + 5, 15 + 10)
    arena = student("Gallegos", 3, sheet, "Mace; Shortbow")
    assert (arena.aim("Rook"), arena.aim("Rook", weapon="Shortbow")) == ("2k2 TN 25", "2k2 TN 15")


@pytest.mark.parametrize(
    ("rank", "rook", "aim", "damage", "armor_tn", "reduction", "cost"),
    [
        (1, "Monster: Troll", "3k3", "5k3", 15, 0, 2),
        (2, "Monster: Troll", "4k4", "6k4", 15 + 9, 2, 1),
        (2, "Monster: Siren", "2k2", "4k2", 15, 0, 2),
        (3, "Monster: Siren", "3k3", "5k3", 20, 0, 1),
        (3, "Monster: troll", "5k5", "7k5", 24, 3, 1),
        (3, "", "2k2", "4k2", 15, 0, 2),
    ],
)
def test_gelingen(rank, rook, aim, damage, armor_tn, reduction, cost):
    arena = student("Gelingen", rank, "Lore: Monsters 3 (Trolls); Saber", rook)
    assert (arena.aim()[:3], arena.damage(), arena.cost()) == (aim, damage, cost)
    assert (arena.aim("Rook"), arena.reduction("Rook")) == (f"2k2 TN {armor_tn}", reduction)


def test_a_gelingen_master_has_no_limit_on_monster_emphases():
    sheet = "XP 10; Lore: Monsters 1 (Trolls)"
    assert "at most 1" in student("Gelingen", 2, sheet).wat.is_refused(advancement.spend, "", "Lore: Monsters (Sirens)")
    assert "2 XP" in student("Gelingen", 3, sheet).wat.does(advancement.spend, "", "Lore: Monsters (Sirens)")


def test_goodfellow():
    arena = student("Goodfellow", 1, "Strength 3; Archery 1; Craft: Bowyer 1; Shortbow")
    assert (arena.aim(), arena.damage(), rolls(arena, "Craft: Bowyer")) == ("4k2 TN 15", "4k2", "4k2")
    arena = student("Goodfellow", 2, "Strength 3; Archery 1; Shortbow")
    assert (arena.aim(maneuver="head"), arena.aim(), arena.damage()) == ("4k2 TN 25", "4k2 TN 15", "6k2")


def test_hopken():
    arena = student("Hopken", 1, "Light Crossbow", "Heavy Armor")
    assert (arena.aim(), arena.damage(), arena.reduction()) == ("2k2 TN 15", "3k2", 2)
    assert "Only a Höpken Journeyman" in arena.wat.is_refused(gear.buy, "", "Hopken Crossbow")
    arena = student("Höpken", 2, "Guilders 5000", "Full Plate")
    arena.wat.does(gear.buy, "", "Hopken Crossbow")
    assert (arena.aim(feet=320), arena.damage(), arena.reduction()) == ("3k2 TN 20", "4k3", 3)
    assert "reaches 320 feet" in arena.cannot_attack(feet=321)
    arena.attack()
    assert (arena.anne.items[0].unloaded, arena.anne.purse["guilders"]) == (6, 0)


@pytest.mark.parametrize(("skill", "weapon", "left"), [(4, "Light", 1), (4, "Heavy", 2), (5, "Heavy", 1)])
def test_a_hopken_master_reloads_faster(skill, weapon, left):
    arena = student("Höpken", 3, f"Crossbows {skill}; {weapon} Crossbow")
    arena.attack()
    assert arena.anne.items[0].unloaded == left and "not loaded" in arena.cannot_attack()


def test_a_hopken_master_with_crossbows_5_shoots_a_light_one_twice():
    arena = student("Höpken", 3, "Crossbows 5; Light Crossbow")
    arena.begin()
    arena.attack(face=1)
    assert made(arena.attack(), "attacks").plan.tn == 15


def test_leegstra_apprentice_trades_initiative_for_damage_for_one_round():
    arena = student("Leegstra", 1, "Mace")
    arena.begin()
    assert "from 1 to 20" in arena.wat.is_refused(powers.use, "", "Leegstra", number=21)
    arena.use("Leegstra", number=11)
    assert (arena.initiative(), arena.turn.name, arena.damage(), arena.usable) == (9, "Rook", "5k2+6", [])
    arena.passes(2)
    assert (arena.initiative(), arena.damage(), arena.usable) == (20, "5k2", ["Leegstra Apprentice"])
    arena.act("Other Simple")
    assert arena.usable == []


@pytest.mark.parametrize(("face", "wounds"), [(6, 0), (5, 16)])
def test_leegstra_journeyman_rolls_land_against_the_wounds(face, wounds):
    arena = student("Leegstra", 2, "Stamina 3; Willpower 3", "Mace")
    arena.attack("Rook", face=8)
    arena.dice.face = face
    assert made(arena.choose("Leegstra Journeyman"), "rolls Land").plan.tn == 16
    if wounds:
        arena.take()
    assert (arena.anne.wounds, arena.anne.soul_spent, arena.exchange.stage) == (wounds, 1, "landed")


def test_leegstra_journeyman_shrugs_off_a_fall_with_no_penalty_from_it():
    arena = student("Leegstra", 2)
    assert arena.usable == []
    arena.gm.does(recovery.change_wounds, "Anne", "18", None, None, reduced=False)
    arena.dice.face = 9
    arena.use("Leegstra Journeyman")
    assert (arena.anne.wounds, arena.usable) == (0, [])


def test_leegstra_master_gains_a_free_raise_for_two():
    arena = student("Leegstra", 3, "Athletics 1; Heavy Weapons 1; Mace; Pistol")
    assert [rolls(arena, "Athletics", tn=10, raises=n) for n in (2, 3)] == ["3k2 TN 20", "3k2 TN 20"]
    assert (arena.damage(raises=2), arena.damage(weapon="Pistol", raises=2)) == ("8k2", "6k2")


def test_macdonald():
    arena = student("MacDonald", 1, "Greatsword; Halberd")
    assert (arena.aim(cramped=5), arena.aim(weapon="Halberd", cramped=5)) == ("2k2 TN 15", "2k2 TN 20")
    assert (
        student("MacDonald", 3, "Greatsword").damage()
        == student("MacDonald", 3, "Strength 4; Basket-hilt Claymore").damage()
        == "6k4"
    )
    arena = student("MacDonald", 2, "Agility 3; Greatsword", "Stamina 9; Willpower 9")
    for face, wounds in ((7, 21), (2, 21 + 15)):
        arena.attack(face=5)
        arena.dice.face = face
        arena.choose("MacDonald Journeyman")
        assert arena.rook.wounds == wounds
    arena.attack(face=5)
    assert (arena.offered, arena.anne.drama) == ([], 3)


def test_rogers():
    arena = student("Rogers", 2, "Athletics 3; Saber", "Mace")
    arena.begin()
    assert (arena.parry(), arena.aim("Rook")) == ("2k2+3 TN 20", "2k2 TN 15")
    arena.gm.does(turns.board, "", True)
    assert (arena.aim("Rook"), arena.aim("Rook", about="unaware")) == ("2k2 TN 20", "2k2 TN 15")
    assert made(arena.stance("Full Defense"), "rolls Full").total == 13
    assert [conditions.fear_of(student("Rogers", 3, sheet).anne) for sheet in ("", "Fear 1")] == [2, 3]


def pirate(trick, sheet="", rook=""):
    return student("Rogers", 1, f"{sheet}; Pirate Trick: {trick}", rook)


def test_the_pirate_tricks_that_change_a_roll():
    assert pirate("Against the Rails").aim(about="off balance") == "4k2 TN 15"
    pin = pirate("Belay That", "Saber; off: Belaying Pin")
    assert (pin.damage(weapon="Belaying"), pin.aim(weapon="Belaying"), pin.aim()) == ("4k2", "2k2 TN 15", "2k2 TN 15")
    mug = pirate("Hold Your Liquor", "Beer Mug")
    assert (mug.aim(), mug.damage(), rolls(mug, "Stamina", about="drink")) == ("4k2 TN 15", "3k1", "4k2")
    assert rolls(pirate("Sea Legs"), "Agility", about="balance") == "4k2"
    sidearm = pirate("Sidearm", "Saber; off: Pistol")
    assert (sidearm.aim(), sidearm.aim(weapon="Pistol")) == ("2k2 TN 15", "2k2 TN 15")
    assert Figure(pirate("Over the Side").anne).stat("Boarding") == 1


def test_kick_up_and_quick_draw_arm_a_pirate_for_free():
    assert pirate("Quick Draw", "Saber; Pistol").cost(weapon="Pistol") == 2
    for trick, cost in (("Kick Up", 2), ("Sidearm", 3)):
        arena = pirate(trick, "Saber")
        arena.wat.does(gear.equip, "", "Saber", "ground")
        assert arena.cost(weapon="Saber") == cost


def test_dagger_ride_and_death_from_above_attack_with_athletics():
    arena = pirate("Dagger Ride", "Strength 3; Athletics 3; Dagger")
    told = arena.attack(maneuver="Dagger Ride", face=8)
    assert [str(made(told, title).plan.pool) for title in ("attacks", "deals")] == ["5k2", "4k1"]
    assert "Rook is Prone" in told
    arena = pirate("Death from Above", "Athletics 3; Saber")
    assert "Anne is Prone" in arena.attack(maneuver="Death", face=7)
    arena.act("Stand up")
    told = arena.attack(maneuver="Death", face=8)
    assert (str(made(told, "deals").plan.pool), "Rook is Prone" in told) == ("3k1", True)


def test_rois_et_reines_apprentice_and_journeyman():
    arena = student("Rois et Reines", 2, "Musket; Pistol")
    assert "reaches 240 feet" in arena.cannot_attack(feet=241)
    assert "reaches 70 feet" in arena.cannot_attack(weapon="Pistol", feet=71)
    assert arena.cost(weapon="Pistol") == 2
    arena.gm.does(gear.add, "Anne", "Bayonet", dr="2k2")
    assert arena.aim(weapon="Bayonet") == "3k3 TN 15"
    assert "Rois et Reines Journeyman: Reach" in arena.attack(weapon="Bayonet")


def test_rois_et_reines_master_ignores_cover_for_soul_and_loads_fast():
    arena = student("Rois et Reines", 3, "Reflexes 3; Guns 1; Musket")
    arena.use("Rois et Reines Master")
    arena.attack(cover="10/5")
    assert (arena.rook.wounds, arena.anne.soul_spent, arena.anne.items[0].unloaded) == (15, 1, 1)
    assert "not loaded" in arena.cannot_attack()
    arena.act("Reload")
    assert arena.aim(cover="10") == "4k3 TN 25"
    arena = student("Rois et Reines", 3, "Guns 5; Musket")
    assert [made(arena.attack(), "attacks").plan.tn for _ in range(2)] == [15, 25]


def test_soldano_apprentice_and_journeyman():
    arena = student("Soldano", 2, "Agility 3; Saber; off: Rapier", "Reduction 12")
    assert (arena.aim(), arena.aim(weapon="Rapier")) == ("3k3 TN 15", "3k3 TN 15")
    assert "Drama 5 (+2 Soldano Apprentice)" in arena.begin()
    arena.attack()
    assert "Soldano Journeyman 2k1" in arena.choose("Soldano Journeyman")
    assert (arena.rook.wounds, arena.anne.soul_spent) == (10 + 5 - 12, 1)
    assert "loses 2 unspent Drama" in arena.gm.does(turns.end)


def test_soldano_master_earns_a_point_to_spend_against_the_bested_foe():
    arena = student("Soldano", 3, "Agility 3; Saber", "Stamina 9; Willpower 9")
    arena.begin()
    arena.attack()
    arena.passes()
    weak = made(arena.attack(face=1), "attacks")
    assert "spends the Drama Point from Soldano Master" in arena.wat.does(drama.reroll, weak.id)
    assert (arena.anne.drama, arena.anne.fight.drama) == (3, 3)
    arena.passes()
    arena.attack(face=8)
    arena.attack("Rook")
    arena.take()
    assert (arena.turn.round, arena.anne.lasting) == (4, ())


def test_torres():
    arena = student("Torres", 1, "Rapier; off: Wool cloak")
    assert (arena.armor_tn(), arena.aim(), Arena("Rapier; off: Wool cloak").armor_tn()) == (16, "2k2 TN 15", 15)
    assert student("Torres", 2).armor_tn() == 15 + 4


def test_tout_pres():
    arena = student("tout pres", 1, "Rapier; off: Weighted Hat", "Mace")
    assert (arena.aim(weapon="Hat"), arena.damage(weapon="Hat"), arena.parry()) == ("2k2 TN 15", "1k1", "3k3 TN 20")
    arena = student("Tout Près", 2, "Beer Mug")
    assert arena.armor_tn() == 15 + 2
    arena.wat.does(gear.equip, "", "Beer Mug", "ground")
    assert (arena.armor_tn(), arena.cost(weapon="Beer Mug")) == (15, 2)
    arena = student("Tout Près", 3, "Rapier; off: Weighted Hat")
    arena.attack(weapon="Hat", face=1)
    assert [str(made(arena.attack(), "attacks").plan.pool) for _ in range(2)] == ["4k3", "2k2"]


def test_valroux():
    sheet = "Agility 4; Soul 3; Swordsmanship 1; Rapier; off: Main Gauche"
    arena = student("Valroux", 1, sheet)
    assert (arena.aim(), arena.aim(weapon="Main Gauche"), arena.armor_tn()) == ("5k4 TN 15", "4k4 TN 15", 17)
    for raises, free, forced in ((3, 0, 2), (2, 1, 1)):
        arena = student("Valroux", 2, sheet, "Agility 4; Heavy Weapons 1; Mace")
        arena.attack(raises=raises, free_raises=free, face=8)
        told = arena.attack("Rook")
        assert made(told, "attacks").plan.tn == 17 + 5 * forced and "must be called" in told
        assert (arena.exchange.blow.damage_raises, arena.aim("Rook")) == (forced, "5k4 TN 17")
    arena = student("Valroux", 3, sheet, "Reflexes 4; Pistol")
    arena.begin()
    arena.passes(3)
    arena.attack("Rook")
    arena.take()
    assert (arena.turn.round, arena.initiative()) == (3, 25)


def test_ranks_cost_10_each_in_order_and_need_insight():
    arena = Arena("Castille; XP 40")
    told = arena.wat.does(advancement.spend, "", "Swordsman Training: aldana")
    assert "spends 10 XP" in told and "Swordsman's Guild" in told
    assert "needs Insight Rank 2" in arena.wat.is_refused(advancement.spend, "", "Swordsman Training: Aldana")
    assert "GM's approval" in arena.wat.is_refused(advancement.spend, "", "Swordsman Training: Torres")
    assert "no school called" in arena.wat.is_refused(advancement.spend, "", "Swordsman Training: Hogwash")
    master = Arena(f"Castille; {RANK_3}; XP 30")
    assert "spends 30 XP" in master.wat.does(advancement.spend, "", "Swordsman Training: Aldana Master")
    eisen = Arena("Eisen; XP 10")
    assert "school of Castille" in eisen.wat.is_refused(advancement.spend, "", "Swordsman Training: Aldana")
    assert "needs Lore: Monsters" in eisen.wat.is_refused(advancement.spend, "", "Swordsman Training: Gelingen")


@pytest.mark.parametrize(
    ("school", "kind", "counts"), [("Drexel", schools.POSITION, [2, 3, 4]), ("Rogers", schools.TRICK, [1, 2, 4])]
)
def test_positions_and_tricks_come_with_the_ranks_at_no_cost(school, kind, counts):
    assert [schools.picks_left(student(school, rank).anne, kind) for rank in (1, 2, 3)] == counts
    arena = student(school, 1)
    names = [choice.label for choice in schools.details(kind)]
    for name in names[: counts[0]]:
        assert "spends 0 XP" in arena.wat.does(advancement.spend, "", f"{kind}: {name}")
    assert "left to learn" in arena.wat.is_refused(advancement.spend, "", f"{kind}: {names[-1]}")
