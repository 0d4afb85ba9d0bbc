import pytest

from tests.cards import details, phone_lines

GULL = "Cannons 3; Hull 4; Rudder 3; Sail 3; Crew 4; Legend 2; Proficiency 3; Discipline 3; Size 6"
VIPERA = "Cannons 2; Hull 3; Rudder 4; Sail 4; Crew 3; Legend 3; Combat 3; Discipline 4; Size 5"


def cards(sea):
    """Those of the fight, and not the pings under them."""
    return [m for m in sea.public() if m.message.embeds and ("Naval combat" in m or "Fleet battle" in m)]


@pytest.mark.parametrize("row", [{"dice": "3"}, {"status": "Stalemate: Wound dice 3"}])
async def test_a_naval_round_is_played_by_its_cards_alone(sea, dice, row):
    await sea.ines.does("character edit", sheet="Reputation 5; Battle 3; Perception 3; Awareness 3")
    assert "Gull is launched, the party's ship" in await sea.ines.does("ship add", name="Gull", traits=GULL)
    await sea.gm.does("ship add", name="Vipera", traits=VIPERA, officer="Battle 2; Perception 3", hidden=True)
    assert list(await sea.bram.is_offered("ship show", "ship")) == ["Gull"]
    sheet = await sea.bram.does("ship show")
    assert "Legend 2" in sheet and "Legend 3 with its captain" in sheet
    assert "about 60 hands" in sheet and "Vipera" not in sheet
    assert "Ship: Gull · Discipline 3 · Size 6" in sea.tracker

    dice.will(9, 9, 8, 5, 3, 2, 5, 4, 3, 2, 2, 1, 1, 7, 6, 5, 3, 3)
    await sea.gm.does("ship fight", theirs="vipera")
    card = next(message for message in sea.public() if "Naval combat, round 1" in message)
    assert "Gull: Discipline 3 → 4" in card and "Vipera: Discipline 4 → 3" in card
    assert "Cannons" not in await sea.bram.does("ship show", ship="Vipera")
    dice.will(9, 8, 7, 4, 2, 1)
    await sea.ines.picks(card, "Choose a Tactic", "Assault")
    assert "rolls Initiative for Gull · 24" in card and "▸ Gull Undamaged\nAssault · Discipline 4 · Size 6" in card
    assert "Gull is up, with 1 cannon attack.\nIt can sail 3 hexes." in card

    await sea.restart()
    await sea.refuses(sea.stranger.presses(card, "Fire"))
    fire = card.button("Fire")
    await sea.bram.presses(card, "Fire")
    assert "does it hit? The book has no roll" in card
    assert "moved on" in await sea.refuses(sea.bram.presses_old(card, fire))
    dice.will(5, 5, 1)
    await sea.gm.presses(card, "Hit")
    assert "Vipera takes 11" in card
    dice.will(5, 5, 4)
    await sea.ines.presses(await sea.ines.presses(card, "Reroll"), "11: Gull deals damage")
    assert "Vipera 14 Wounds, level 2" in card
    await sea.gm.presses(card, "Fire")
    form = await sea.gm.presses(card, "Enter losses")
    assert "whole numbers" in await sea.refuses(sea.gm.fills(form, wounds="lots"))
    await sea.gm.fills(await sea.gm.presses(card, "Enter losses"), size="1")
    assert "Gull: Size 6 → 5" in card

    dice.will(7)
    await sea.bram.presses(card, "Engaged")
    latest, *_ = await sea.gm.is_offered("undo", "move")
    assert latest.endswith(". Bram on the Battle Table, Engaged: 9")
    form = await sea.gm.picks(card, "GM: enter", "Bram: 9, Engaged")
    await sea.gm.fills(form, **row, reputation="2", triumph="Won")
    assert (await sea.sheet("Bram")).wounds == 3
    dice.will(8, 7, 4, 3, 1)
    await sea.gm.presses(card, "GM: on to morale")
    dice.will(9, 8, 6, 5, 4, 2, 2)
    await sea.ines.picks(card, "Roll with Raises", "1 Raise")
    assert card.buttons[:2] == ["Rally Gull +2", "Shake Vipera -2"]
    await sea.ines.presses(card, "Shake Vipera")
    assert "Round 1 is over." in card and card.buttons == ["Details"] and phone_lines(card) <= 22
    first, second = cards(sea)
    assert first.id == card.id and "Naval combat, round 2" in second and "Assault · Discipline 1" in second
    working = await details(sea.bram, card)
    assert "rolls Initiative for Vipera: 18" in working and "14 Wounds (5/9 in level 2)" in working

    await sea.gm.does("ship rule", blank="ship armor tn", rule="Rudder x 5")
    assert "House rule: 5*Rudder." in await sea.bram.does("ship rule")
    await sea.gm.does("ship end")
    assert "The combat is over" in second and second.buttons == ["Details"]


async def test_a_fleet_battle_is_itemised_and_its_casualties_assigned(sea, dice):
    await sea.ines.does("character edit", sheet="Battle 4; Perception 3; Strength 3")
    north = "Medium Ship 2; Crewmen 2; Archers 2; Marines; Flagmen; Quartermaster"
    await sea.ines.does("fleet add", name="North", units=north)
    yard = await sea.bram.does("fleet show")
    await sea.bram.picks(yard, "Add a unit", "Heavy Ship")
    assert "Crewmen ×3" in yard and "Strength 21 · Defense 25 · 23 points" in yard
    south = "Medium Ship; Light Ship 3; Crewmen 4; Buccaneers 2; Boarders; Doctors 2"
    made = await sea.gm.does("fleet add", name="South", units=south, officer="Strength 3; Perception 3; Battle 3")
    assert made.private and "Buccaneers" not in sea.last

    dice.will(8, 7, 6, 5, 3, 3)
    card = await sea.gm.does("fleet battle")
    await sea.gm.picks(card, "GM: terrain", "+5 for South")
    dice.will(9, 8, 7, 6, 4, 2, 1)
    await sea.ines.presses(card, "Roll tactics")
    ping = sea.last
    assert ping.id != card.id and not ping.menus and ping.buttons[-2:] == ["Reserves", "GM: resolve"]
    assert "North +31\n+21 Strength · +6 stronger · +4 tactics" in card
    assert "South +20\n+15 Strength · +5 terrain and wind" in card
    await sea.refuses(sea.ines.presses(card, "Fire ship: South"))
    dice.will(6, 6)
    await sea.gm.presses(card, "GM: resolve")
    assert "1k1 die, +3 Sea, +4 Battle, +21 Strength" in await details(sea.bram, card)
    assert card.text.removeprefix(card.message.content).count("North wins, 44 to 32: a massacre") == 1
    assert "South Casualties 12\nShip's Doctors save 2 · 10 to assign" in card and "North Casualties 2" in card
    assert "GM: the winner's share (1/6)" in card.menus
    await sea.ines.picks(card, "South loses", "Medium Ship")
    await sea.gm.presses(card, "Choose for me")
    await sea.bram.picks(card, "North loses", "Archers")
    await sea.gm.presses(card, "End the battle")
    assert "Medium Ship ×2 · Heavy Ship ×1 · Crewmen ×3" in card and card.buttons == ["Details"]
    assert [each.id for each in cards(sea)] == [card.id]


async def test_a_fleet_with_no_units_opens_the_menus_that_add_them(sea):
    await sea.gm.does("fleet add", name="South")
    yard = next(message for message in sea.gm.sees() if message.menus and "Add a unit (points)" in message.menus)
    await sea.gm.picks(yard, "Add a unit", "Light Ship")
    assert yard.private and "Light Ship ×1 · Crewmen ×1" in yard


@pytest.fixture
async def broadside(sea, dice):
    """Gull is up, against Vipera."""
    await sea.ines.does("character edit", sheet="Reputation 5; Battle 3; Perception 3; Awareness 3")
    await sea.ines.does("ship add", name="Gull", traits=GULL)
    await sea.gm.does("ship add", name="Vipera", traits=VIPERA, officer="Battle 2; Perception 3")
    dice.will(9, 9, 8, 5, 3, 2, 5, 4, 3, 2, 2, 1, 1, 7, 6, 5, 3, 3, 9, 8, 7, 4, 2, 1)
    card = await sea.gm.does("ship fight")
    await sea.ines.picks(card, "Choose a Tactic", "Assault")
    return card


async def test_one_tap_takes_up_the_suggested_rules_and_rolls_the_waiting_shot(sea, dice, broadside):
    await sea.gm.does("ship rule", blank="Cannon damage", rule="Cannons keep 1")
    await sea.ines.presses(broadside, "Fire")
    assert "Chronicler's own, not the book's" in broadside
    assert "Only the GM" in await sea.refuses(sea.ines.presses(broadside, "Use the suggested rules"))
    offer = broadside.button("Use the suggested rules")
    dice.will(10, 9, 2, 1, 1, 8, 6, 5, 4)
    await sea.gm.presses(broadside, "Use the suggested rules")
    assert "suggested rules, which are not the book's" in broadside and "27 against 25" in broadside
    assert "Vipera takes 6 Wounds" in broadside and "▸ Vipera ▰▰▰▰▰▰▰▱ 6 Wounds" in broadside
    rules = await sea.gm.does("ship rule")
    assert "House rule: Cannons keep 1." in rules and "suggestion, not the book's: Hull + 2." in rules
    assert not rules.buttons and "has a rule already" in await sea.refuses(sea.gm.presses_old(broadside, offer))

    dice.will(1, 1, 1, 1, 1)
    await sea.gm.presses(broadside, "Fire")
    assert "Failure: 3 against 20" in broadside and "Miss" not in broadside.buttons


async def test_the_suggested_rules_can_be_taken_up_before_any_fight_and_undone(sea):
    assert not (await sea.ines.does("ship rule")).buttons
    await sea.gm.presses(await sea.gm.does("ship rule"), "Use the suggested rules")
    assert "not the book's" in sea.last and "Ship Armor TN: 5*Rudder + 5" in sea.last
    await sea.gm.does("undo")
    assert (await sea.gm.does("ship rule")).buttons == ["Use the suggested rules"]


async def test_a_shot_that_has_been_rolled_is_not_rolled_again_by_the_suggested_rules(sea, dice, broadside):
    await sea.gm.does("ship rule", blank="Cannon attack", rule="1 keep 1")
    dice.will(3)
    await sea.ines.presses(broadside, "Fire")
    await sea.gm.presses(broadside, "Use the suggested rules")
    assert "Miss" in broadside.buttons and "Use the suggested rules" not in broadside.buttons


async def test_a_ships_roll_and_its_attack_say_what_they_are_for(sea, dice, broadside):
    dice.will(4, 4, 4)
    assert "rolls Proficiency · through the reef" in await sea.ines.does("ship roll", label="through the reef")
    await sea.ines.does("ship attack", label="at the mainmast")
    assert "“at the mainmast”" in broadside


async def test_a_tactics_initiative_says_what_it_is_for(sea, dice):
    await sea.ines.does("character edit", sheet="Reputation 5; Battle 3; Perception 3; Awareness 3")
    await sea.ines.does("ship add", name="Gull", traits=GULL)
    await sea.gm.does("ship add", name="Vipera", traits=VIPERA, officer="Battle 2; Perception 3")
    dice.will(9, 9, 8, 5, 3, 2, 5, 4, 3, 2, 2, 1, 1, 7, 6, 5, 3, 3, 9, 8, 7, 4, 2, 1)
    card = await sea.gm.does("ship fight")
    await sea.ines.does("ship tactic", tactic="Assault", label="for the weather gauge")
    assert "“for the weather gauge”" in card and "“for the weather gauge”" in await sea.gm.does("log")
