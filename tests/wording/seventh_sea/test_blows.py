"""How an attack's manner, working and refusals read."""

import pytest

from rules.seventh_sea.content.book import BOOK
from rules.seventh_sea.content.effects import Feature
from rules.seventh_sea.content.roll_and_keep import Pool
from rules.seventh_sea.skirmish import blows
from rules.seventh_sea.wording.attacks import manner
from rules.seventh_sea.wording.rolls import working
from tests.rules.seventh_sea.skirmish.arena import Arena, student
from tests.rules.seventh_sea.skirmish.test_blows import SKILLED, attack, damage, refusal


def message(arena, **options):
    return str(refusal(arena, **options))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({}, "with Saber"),
        ({"weapon": "none"}, "unarmed"),
        ({"weapon": "fists", "raises": 1}, "unarmed: 1 Raise"),
        ({"maneuver": "Feint; Knockdown; Feint", "raises": 2}, "with Saber: Feint, Knockdown, 2 Raises"),
        ({"weapon": "Dagger", "feet": 10}, "with Dagger: thrown"),
        ({"weapon": "Shortbow"}, "with Shortbow"),
        ({"weapon": "Shortbow", "arrow": "Signal", "raises": 1}, "with Shortbow: 1 Raise, Signal Arrow"),
    ],
)
def test_the_manner_of_a_blow(options, words):
    assert manner(BOOK, Arena("Saber; Dagger; Shortbow; Signal Arrow").blow(**options)) == words


def test_the_manner_of_a_riposte_a_bolt_and_a_creatures_own_attack():
    arena = Arena("Saber", "Attack 3k2")
    assert manner(BOOK, arena.blow().but(riposte=True)) == "with Saber: Riposte"
    assert manner(BOOK, arena.blow().but(bolt=Pool.read("3k2"))) == manner(BOOK, arena.blow("Rook")) == ""
    assert manner(BOOK, arena.blow("Rook", maneuver="Feint")) == "Feint"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"cover": "lots"}, "“lots” is not cover. Type its Armor TN, or that and its Reduction: 10 or 10/3."),
        ({"arrow": "Signal"}, "Saber is not a bow. Leave arrow: out."),
        ({"feet": 9}, "Saber is a melee weapon with no range. Leave the distance out."),
        ({"weapon": "Shortbow", "feet": 201}, "Shortbow reaches 200 feet, not 201. Move closer."),
        ({"weapon": "Pistol", "feet": 51}, "Pistol reaches 50 feet, not 51. Move closer."),
    ],
)
def test_what_cannot_be_declared(options, words):
    assert message(Arena("Saber; Shortbow; Pistol"), **options) == words


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"feet": -1}, "The distance must be from 0 to 10,000,"),
        ({"cramped": -1}, "The penalty for Reach must be from 0 to"),
        ({"cover": "1" * 1_001}, " cover "),
        ({"weapon": "Zzz"}, "no weapon called"),
        ({"maneuver": "Zzz"}, "no maneuver called"),
        ({"weapon": "Shortbow", "arrow": "Zzz"}, "no arrow called"),
        ({"about": "Zzz"}, "no circumstance that changes this attack called"),
    ],
)
def test_a_refusal_names_the_option_at_fault(options, words):
    assert words in message(Arena("Saber; Shortbow"), **options)


def test_a_creatures_own_attack_has_its_own_pools_and_counts_as_agility():
    arena = Arena("", "Attack 5k3; Damage 4k2; Strength 5; Brawling 3")
    assert blows.weapon_request(BOOK, arena.rook, blows.NATURAL).trait == "Agility"
    assert working(attack(arena, who="Rook")) == ["5k3: 5k3 attacks"]
    assert working(damage(arena, who="Rook")) == ["4k2: 4k2 own attack"]


def test_an_attack_shows_where_each_die_and_point_of_tn_came_from():
    arena = Arena(f"{SKILLED}; Longspear", "Light Armor")
    plan = attack(arena, cramped=3, cover="2", bonus="1k0", soul="dice", raises=2, free_raises=1, about="higher")
    assert (plan.title, plan.target, plan.raises) == ("attacks", arena.rook.id, 2)
    assert working(plan) == [
        "7k4: 3k3 Agility, +1k0 Spears, +1k0 bonus, +1k1 Soul Point, +1k0 Higher ground",
        "TN 30: 22, +3 Reach, +5 (1 Raise)",
        "Armor TN 22: 15, +5 Light Armor, +2 cover",
        "Granted: 1 Free Raise",
    ]


@pytest.mark.parametrize(
    ("sheet", "weapon", "line"),
    [
        ("Saber; off: Dagger", "Saber", "TN 20: 15, +5 second weapon"),
        ("Saber; off: Dagger", "Dagger", "TN 20: 15, +5 off hand"),
        ("Saber; Small Shield", "Saber", "TN 20: 15, +5 Small Shield"),
        ("Saber; Large Shield", "Large Shield", "TN 30: 15, +15 off hand"),
        ("Knives 3; Saber; off: Dagger", "Dagger", "Knives 3: no off-hand penalty"),
        ("Swordsman Training: Valroux 1; Saber; off: Dagger", "Saber", "Valroux Apprentice: no main-hand penalty"),
    ],
)
def test_the_penalty_for_two_weapons_or_what_waived_it(sheet, weapon, line):
    assert working(attack(Arena(f"{SKILLED}; {sheet}"), weapon=weapon))[1:] == [line]


def test_nothing_is_said_to_be_waived_that_did_not_apply():
    arena = student("MacDonald", 1, f"{SKILLED}; Greatsword")
    assert (attack(arena).notes, attack(arena, cramped=5).notes) == ((), ("MacDonald Apprentice: no Reach penalty",))


def test_range_and_what_stretches_or_ignores_it():
    arena = student("Rois et Reines", 3, f"{SKILLED}; Guns 1; Shortbow; Pistol")
    assert working(attack(arena, feet=100)) == ["4k3: 3k3 Reflexes, +1k0 Archery"]
    assert working(attack(arena, feet=150)) == ["3k3: 3k3 Reflexes, +1k0 Archery, -1k0 long range"]
    assert attack(arena, weapon="Pistol", feet=80).notes == ("Rois et Reines Apprentice: range 80 feet",)
    assert attack(arena, weapon="Pistol").notes == ()
    arena.use("Rois et Reines Master")
    assert working(attack(arena, feet=200, cover="10")) == [
        "4k3: 3k3 Reflexes, +1k0 Archery",
        "Rois et Reines Master: no cover, range or darkness",
    ]


def test_a_bayonet_that_is_given_reach_suffers_its_penalty():
    arena = student("Rois et Reines", 2, "Polearms 1; item: Bayonet")
    assert working(attack(arena, cramped=4))[1:] == ["TN 19: 15, +4 Reach", "Rois et Reines Journeyman: Reach"]


def test_damage_shows_where_each_die_came_from():
    arena = student("Goodfellow", 1, f"{SKILLED}; Saber; Shortbow")
    plan = damage(arena, 7, maneuver="Feint", raises=1)
    assert (plan.title, plan.lowest, plan.target) == ("deals damage", False, arena.rook.id)
    assert working(plan) == ["6k2+3: 2k2 Saber, +3k0 Strength, +1k0 (1 Raise), +3 Feint"]
    assert working(damage(arena, weapon="Shortbow")) == [
        "4k2: 2k2 Standard Arrow, +2k0 Strength, Goodfellow Apprentice"
    ]
    assert blows.damage_plan(arena.gm.view, arena.blow(maneuver="Feint")).pool.flat == 0
    assert damage(arena, gentle=True).lowest


def test_a_maneuvers_own_damage_takes_raises_and_the_foes_effects_but_nothing_else():
    arena = Arena(f"{SKILLED}; Swordsmanship 3; Saber", "Saber")
    arena.set("Rook", features=(Feature(name="Charm", effects=[{"kind": "roll", "side": "foe", "flat": -1}]),))
    plan = damage(arena, maneuver="Disarm", raises=1, gentle=True)
    assert (plan.title, plan.lowest) == ("deals damage", True)
    assert working(plan) == ["3k1-1: 2k1 Disarm, +1k0 (1 Raise), -1 Charm"]


def test_of_two_ratings_the_one_that_keeps_more_wins_and_then_the_one_that_rolls_more():
    arena = Arena("Saber")
    ratings = {"Wide": "9k1", "Keen": "3k3", "Keener": "4k3", "Also keen": "3k3"}
    arena.set(
        "Anne", features=tuple(Feature(name=n, effects=[{"kind": "override", "dr": r}]) for n, r in ratings.items())
    )
    assert working(damage(arena)) == ["6k3: 4k3 Keener, +2k0 Strength"]


def test_an_unaware_target_is_offered_with_what_it_does():
    arena = Arena()
    assert blows.circumstances(arena.gm.view, arena.blow())[blows.UNAWARE] == "No Parry"
