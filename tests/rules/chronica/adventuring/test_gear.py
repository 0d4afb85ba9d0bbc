import pytest

from rules.chronica.adventuring import gear, purse
from rules.chronica.adventuring.checks import Check
from rules.chronica.adventuring.purse import Bargain
from rules.chronica.character import hands, supplies
from rules.chronica.content.book import BOOK
from rules.chronica.rolling.pool_builder import RollRequest
from tests.rules.chronica.pools import sources


def tools(table, name="Wat"):
    return {tool.name: tool.die for tool in table.sheet(name).tools}


@pytest.mark.parametrize(("face", "left"), [(4, 10), (3, 8)])
def test_a_supply_is_rolled_alone_after_each_shot(table, dice, face, left):
    dice.will(1, 1, face)
    table.wat.does(Check().make, RollRequest(skill="Aim"))
    assert (dice.thrown, tools(table)["quiver of arrows"]) == ([6, 6, 10], left)
    assert table.wat.refused(Check().make, RollRequest(skill="Aim", invoke="quiver")) == "unknown-name"


def test_a_bow_is_useless_from_its_last_arrow_until_restocked(table, dice):
    table.gm.does(gear.edit, "quiver", "Wat", die="d4")
    dice.will(1, 1, 3)
    assert table.wat.does(Check().make, RollRequest(skill="Aim")).one(supplies.SupplyRolled).left is None
    assert table.wat.refused(Check().make, RollRequest(skill="Aim", tool="bow")) == "no-ammunition"
    table.wat.does(gear.add, "quiver")
    dice.will(1, 1, 4)
    assert sources(table.wat.does(Check().make, RollRequest(skill="Aim")))["bow"] == 6


def test_supplies_and_purses_merge_and_other_tools_are_numbered(table):
    table.wat.does(gear.add, "quiver of arrows")
    table.wat.does(gear.add, "rope")
    table.hawise.does(gear.give, "purse", "Wat")
    assert tools(table).items() >= {"quiver of arrows": 12, "purse": 6, "rope": 6, "rope #2": 6}.items()
    table.gm.does(gear.add, "purse d10", "Wat")
    assert (tools(table)["purse"], "purse" in tools(table, "Hawise")) == (10, False)


def test_a_tool_outside_the_table_needs_a_rank(table, dice):
    assert table.wat.refused(gear.add, "Astrolabe") == "rank-needed"
    table.gm.does(gear.add, "Astrolabe", "Wat", die="d20", skills="Navigate")
    dice.will(1, 1)
    assert sources(table.wat.does(Check().make, RollRequest(skill="Navigate")))["Astrolabe"] == 20
    assert table.wat.refused(gear.edit, "rope", die="d20") == "gm-ranks-tools"
    assert table.wat.refused(gear.drop, "sword", "Hawise") == "not-your-character"


def test_a_tied_purse_roll_buys_with_no_change_to_the_purse(table, dice):
    dice.will(3, 3)
    table.wat.does(purse.buy, "sword")
    assert (dice.thrown, tools(table)["sword"], tools(table)["purse"]) == ([4, 8], 8, 4)


@pytest.mark.parametrize(("die", "buying", "left"), [("d8", True, 6), ("d4", True, None), ("d8", False, 8)])
def test_a_lost_purse_roll_offers_a_step_down(table, dice, die, buying, left):
    table.gm.does(gear.edit, "purse", "Wat", die=die, skills="Entice")
    dice.will(3, 4)
    table.wat.does(purse.buy, "sword")
    table.wat.does(purse.decide, table.only(Bargain).id, buying)
    assert ("sword" in tools(table), tools(table).get("purse")) == (buying, left)
    if left is None:
        assert table.wat.refused(purse.buy, "rope") == "no-purse"


def test_a_boat_is_only_hired_and_a_hire_cannot_be_forced(table, dice):
    dice.will(1, 2, 2, 2)
    assert not table.wat.does(purse.buy, "cog").one(purse.PurseRolled).won
    assert not table.gm.view.all(Bargain) and "cog" not in tools(table)
    table.wat.does(purse.buy, "cog")
    cog = gear.carried(table.sheet("Wat"), "cog")
    assert (cog.die, cog.hired) == (10, True)


def test_a_table_may_count_coins_instead(table):
    table.gm.does(purse.count_coins, 10, "Wat")
    table.wat.does(purse.buy, "knife", price=7)
    assert (table.sheet("Wat").coins, tools(table)["knife"]) == (3, 4)
    assert table.wat.refused(purse.buy, "knife", price=7) == "not-enough-coins"


def test_readying_keeps_to_two_hands(table):
    table.hawise.does(gear.ready, "sword; kite")
    hawise = table.sheet("Hawise")
    grips = {tool.name: hands.grip(tool, hawise) for tool in hands.in_hand(hawise)}
    assert grips == {"sword": "either hand", "kite shield": "either hand"}
    assert table.hawise.refused(gear.ready, "spear; battle ax; round") == "not-enough-hands"
    table.hawise.does(gear.stow, "sword")
    assert [tool.name for tool in table.sheet("Hawise").tools if tool.in_hand] == ["kite shield"]


@pytest.mark.parametrize(
    ("options", "kind", "skills", "ammunition"),
    [
        ({"skills": "Strike"}, "weapon", ("Strike",), None),
        ({"kind": "weapon"}, "weapon", ("Parry", "Strike"), None),
        ({"kind": "shield"}, "shield", ("Parry",), None),
        ({"kind": "armour"}, "armour", ("Fitness",), None),
        ({"kind": "thrown"}, "thrown", ("Aim",), None),
        ({"kind": "vessel"}, "vessel", ("Boat",), None),
        ({"kind": "missile", "ammunition": "darts"}, "missile", ("Aim",), "darts"),
        ({"kind": "supply"}, "supply", (), "Oddment"),
    ],
)
def test_a_new_tools_kind_says_what_it_is_for(options, kind, skills, ammunition):
    tool = gear.read_tool(BOOK, "Oddment d6", **options)
    assert (tool.die, tool.kind, tool.skills, tool.ammunition) == (6, kind, skills, ammunition)


def test_supplies_of_different_things_do_not_merge(table):
    table.wat.does(gear.add, "case of bolts")
    assert tools(table).items() >= {"quiver of arrows": 10, "case of bolts": 10}.items()


@pytest.mark.parametrize(
    ("rule", "arguments", "code"),
    [
        (gear.edit, ["rope", "", "BOW"], "tool-name-taken"),
        (gear.edit, ["rope"], "no-change"),
        (gear.give, ["rope", "Wat"], "giving-to-oneself"),
        (gear.ready, ["rope"], "already-ready"),
        (gear.load, [], "nothing-to-load"),
        (purse.buy, ["purse"], "cannot-buy"),
    ],
)
def test_a_use_of_gear_that_makes_no_sense_is_refused(table, rule, arguments, code):
    assert table.wat.refused(rule, *arguments) == code


def test_a_purse_never_joins_a_pool(table):
    assert table.wat.refused(Check().make, RollRequest(skill="Entice", tool="purse")) == "unknown-name"


@pytest.mark.parametrize(("stowed", "skill"), [("rope", "Climb"), ("quiver", "Aim")])
def test_what_is_stowed_does_not_help(table, dice, stowed, skill):
    table.wat.does(gear.stow, stowed)
    dice.will(1)
    table.wat.does(Check().make, RollRequest(skill=skill))
    assert dice.thrown == [6]


def test_a_supply_feeds_only_the_weapon_that_it_is_for(table):
    table.gm.does(gear.add, "crossbow", character="Wat")
    wat = table.sheet("Wat")
    assert [supplies.is_empty(wat, gear.carried(wat, name)) for name in ("crossbow", "bow")] == [True, False]


def test_readying_puts_back_on_only_what_is_named(table):
    table.hawise.does(gear.stow, "helm")
    table.hawise.does(gear.stow, "mail")
    table.hawise.does(gear.ready, "helm")
    assert [tool.name for tool in table.sheet("Hawise").tools if tool.stowed] == ["mail hauberk"]
    assert table.hawise.refused(gear.ready, "helm") == "already-ready"


def test_the_last_coin_can_be_spent(table):
    table.gm.does(purse.count_coins, 5, "Wat")
    table.wat.does(purse.buy, "helm", price=5)
    assert (table.sheet("Wat").coins, "helm" in tools(table)) == (0, True)
