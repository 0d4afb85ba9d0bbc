import pytest
from pydantic import ValidationError

from rules.campaigns import roster
from rules.seventh_sea.content.book import BOOK
from rules.seventh_sea.creation import sheet_entry
from rules.seventh_sea.naval import blanks, crews, events, forces, ships
from rules.seventh_sea.naval.ships import Ship, ShipChanges
from tests.rules.seventh_sea.facts import public, results
from tests.rules.seventh_sea.naval.harbor import (
    captain,
    ship,
)


def changed(told):
    event = told.one(events.ShipStatChanged)
    return event.stat, event.before, event.after


def test_the_counts_are_the_books():
    assert (len(ships.CREW_TRAITS), len(ships.SHIP_TRAITS), len(BOOK.tactics)) == (4, 6, 5)
    assert {"Chain Shot", "Grape Shot", "Gun Decks", "Hull Plating"} < ships.STATS.keys()
    assert [name for name, tactic in BOOK.tactics.items() if not tactic.note] == [
        "Ready",
        "Evasion",
        "Full Sail",
    ]


def test_a_ships_figures_follow_from_its_traits(afloat):
    gull, view = ship(afloat, "gull"), afloat.gm.view
    assert (gull.wounds_a_level, gull.short_handed, gull.but(size=2).short_handed) == (12, 0, 10)
    assert ships.legend(view, gull) == 3
    assert ships.legend(view, gull.but(incognito=1)) == 2
    assert ships.legend(view, ship(afloat, "Vipera")) == 3


@pytest.mark.parametrize(("total", "change"), [(9, -2), (29, 1), (20, 0), (16, 0), (15, -1), (24, 0), (30, 2)])
def test_discipline_moves_by_each_full_five_on_contact(total, change):
    assert crews.discipline_on_contact(total, 20) == change


def test_every_player_shares_the_partys_ship_but_not_the_gms(afloat):
    assert changed(afloat.hawise.does(ships.edit, "", ShipChanges(traits="hull: 5"))) == ("Hull", 4, 5)
    assert afloat.hawise.refused(ships.edit, "Vipera", ShipChanges(traits="Hull 1")) == "not-your-force"
    assert afloat.stranger.refused(ships.edit, "Gull", ShipChanges(traits="Hull 1")) == "no-character"
    assert afloat.wat.refused(forces.remove, Ship, "Gull") == "gm-only"
    assert afloat.gm.does(ships.edit, "Vipera", ShipChanges(traits="Cannons 9")).one(events.ShipStatChanged).secret


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("Hull 0", "out-of-range"),
        ("Hull Plating 4", "out-of-range"),
        ("Hull", "number-missing"),
        ("Hull -3", "not-a-count"),
        ("Hull 2.5", "not-a-count"),
        ("Cannnons 3", "unknown-name"),
        ("7", "not-a-count"),
        ("Sail " + "9" * 2000, "too-long"),
    ],
)
def test_bad_traits_are_refused(afloat, typed, code):
    assert afloat.wat.refused(ships.edit, "", ShipChanges(traits=typed)) == code


def test_traits_are_read_as_people_type_them(afloat):
    afloat.wat.does(ships.edit, "", ShipChanges(traits="2 gun decks,\nFAME=4; warfare 5;chain shot; plating3;"))
    gull = ship(afloat, "Gull")
    assert (gull.gun_decks, gull.legend, gull.combat, gull.chain_shot, gull.plating) == (2, 4, 5, 1, 3)


def test_a_short_crew_rolls_proficiency_against_a_higher_tn(afloat, dice):
    afloat.wat.does(ships.edit, "", ShipChanges(traits="Size 2"))
    dice.will(9, 8, 7)
    told = afloat.hawise.does(crews.roll, "", tn=15)
    assert results(told) == [("Gull", 24, 25)]


def test_a_hidden_ship_leaves_no_trace_for_a_player(afloat):
    assert not public(afloat.gm.does(ships.add, "Wraith", officer="Battle 3", hidden=True))
    assert afloat.wat.refused(ships.edit, "Wraith", ShipChanges(traits="Hull 1")) == "unknown-name"
    assert afloat.wat.does(ships.add, "Wraith").one(events.ForceLaunched).name == "Wraith"
    assert ship(afloat, "Wraith").party
    assert afloat.wat.refused(ships.add, "gull") == "name-taken"


def test_a_ship_outlives_its_captain(afloat):
    afloat.gm.does(roster.remove, captain(afloat, "Vipera").name)
    assert afloat.gm.refused(crews.roll, "Vipera") == "no-commander"
    afloat.gm.does(sheet_entry.add_opponents, "Mate")
    assert (
        afloat.gm.does(ships.edit, "Vipera", ShipChanges(captain="Mate")).one(events.CommanderStated).commander
        == "Mate"
    )


@pytest.mark.parametrize(
    ("blank", "typed", "stored"),
    [
        ("armor", "rudder x 5+5", "5*Rudder + 5"),
        ("armor", "5×Rudder - hull/2", "5*Rudder - Hull/2"),
        ("cannon attack", "(combat+cannons) k combat", "Combat + Cannons keep Combat"),
        ("cannon damage", "4K2", "4 keep 2"),
        ("plating", "size", "Size"),
    ],
)
def test_the_gm_fills_a_blank_and_takes_it_out_again(port, blank, typed, stored):
    port.gm.does(blanks.fill, blank, typed)
    assert list(blanks.entered(port.gm.view).values()) == [stored]
    port.gm.does(blanks.fill, blank, "None")
    assert not blanks.entered(port.gm.view)


def test_every_blanks_example_can_be_entered():
    for name, blank in blanks.BLANKS.items():
        assert blanks.read(name, blank.example or blank.words[1]) == (blank.example or blank.words[1])


def test_a_wrong_rule_is_refused_when_typed_and_when_imported(port):
    assert port.gm.refused(blanks.fill, "armor", "len('a')") == "not-a-sum"
    assert port.gm.refused(blanks.fill, "armor", "Agility + 5") == "unknown-name"
    assert port.gm.refused(blanks.fill, "cannon attack", "Cannons") == "wrong-kind-of-rule"
    assert port.wat.refused(blanks.fill, "armor", "5") == "gm-only"
    with pytest.raises(ValidationError):
        blanks.NavalRules(id=1, entered={"Ship Armor TN": "Agility"})


def test_a_ship_is_found_by_default_only_when_one_is_meant(port):
    assert port.wat.refused(crews.roll, "") == "no-force"
    port.wat.does(ships.add, "Gull")
    port.wat.does(ships.add, "Tern")
    assert port.wat.refused(ships.edit, "", ShipChanges(traits="Hull 3")) == "ambiguous-name"
    assert port.wat.refused(ships.edit, "Tern", ShipChanges(traits="Hull 2")) == "no-change"
    port.gm.does(forces.remove, Ship, "Tern")
    assert port.only(Ship).name == "Gull"
    assert changed(port.wat.does(ships.edit, "", ShipChanges(traits="Hull 3"))) == ("Hull", 2, 3)


def test_the_gm_says_whose_a_ship_is_and_who_sees_it(afloat):
    for change in ({"party": False}, {"hidden": True}, {"captain": captain(afloat, "Vipera").name}):
        assert afloat.wat.refused(ships.edit, "Gull", ShipChanges(**change)) == "gm-only"
    afloat.gm.does(ships.edit, "Vipera", ShipChanges(party=True))
    assert changed(afloat.wat.does(ships.edit, "Vipera", ShipChanges(traits="Sail 1"))) == ("Sail", 4, 1)
    for hidden, seen in ((True, ["Gull"]), (False, ["Gull", "Vipera"])):
        afloat.gm.does(ships.edit, "Vipera", ShipChanges(hidden=hidden))
        assert [choice.label for choice in forces.choices(afloat.wat.view, Ship)] == seen


def test_a_captain_is_one_person_whom_the_players_can_see(afloat):
    afloat.gm.does(sheet_entry.add_opponents, "Shade", hidden=True)
    assert afloat.gm.refused(ships.edit, "Vipera", ShipChanges(captain="Shade")) == "commander-hidden"
    assert afloat.gm.refused(ships.edit, "Vipera", ShipChanges(captain="Anne", officer="Battle 1")) == "two-commanders"


def test_a_hero_is_aboard_one_ship_at_a_time(afloat):
    afloat.wat.does(ships.add, "Tern")
    afloat.wat.does(ships.edit, "Gull", ShipChanges(aboard="Anne; Bram"))
    assert ship(afloat, "Gull").aboard == (afloat.sheet("Anne").id, afloat.sheet("Bram").id)
    afloat.wat.does(ships.edit, "Tern", ShipChanges(aboard="Bram"))
    assert [ship(afloat, name).aboard for name in ("Gull", "Tern")] == [(afloat.sheet(n).id,) for n in ("Anne", "Bram")]


@pytest.mark.parametrize(("reputation", "legend"), [(19, 2), (39, 2), (40, 3), (79, 4), (80, 5), (100, 6)])
def test_legend_gains_half_of_the_captains_excess_reputation_rounded_down(afloat, reputation, legend):
    afloat.gm.does(lambda move: move.change(move.find("Anne"), reputation=reputation))
    assert ships.legend(afloat.gm.view, ship(afloat, "Gull")) == legend


def test_a_short_crew_takes_from_a_total_that_has_no_tn(afloat, dice):
    afloat.gm.does(ships.edit, "Gull", ShipChanges(traits="Size 2"))
    dice.will(9, 8)
    assert results(afloat.wat.does(crews.roll, "", "Combat")) == [("Gull", 7, None)]
    afloat.gm.does(ships.edit, "Gull", ShipChanges(traits="Cannons 0"))
    assert afloat.wat.refused(crews.roll, "", "Cannons") == "no-dice"


def test_a_ship_floats_until_its_last_level_is_full_and_its_crew_stops_at_nothing(afloat):
    afloat.gm.does(blanks.fill, "Ship Wound Levels", "2")

    def harm(**losses):
        return afloat.gm.does(lambda move: crews.harm(move, ship(afloat, "Vipera"), **losses))

    assert harm(wounds=17).move.events == [
        events.ShipDamaged(name="Vipera", amount=17, hull=events.HullDamage(wounds=17, wounds_a_level=9, levels=2))
    ]
    assert ((lost := harm(size=9).one(events.CrewLost)).before, lost.after) == (5, 0)
    told = harm(wounds=1)
    assert (told.one(events.ShipDamaged).hull.wounds, told.one(events.ShipDisabled).fate) == (18, "sunk")


def test_only_the_gm_makes_a_hidden_or_hostile_ship_and_its_figures_stay_unseen(port):
    for options in ({"hidden": True}, {"party": False}):
        assert port.wat.refused(ships.add, "Gull", **options) == "gm-only"
    assert not port.gm.does(ships.add, "Hulk", "Hull 4").all(events.ShipTraitsStated)
    told = port.gm.does(ships.add, "Gull", "Hull 4", captain="Bram")
    assert (
        told.one(events.ForceLaunched).party
        and told.one(events.ShipTraitsStated).ship["Hull"] == 4
        and public(told) == told.move.events
    )
