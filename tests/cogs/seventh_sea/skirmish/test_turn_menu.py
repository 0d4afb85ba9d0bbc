"""The card behind Act offers what can be done at that moment, and an attack can be repeated."""

import pytest


@pytest.fixture
async def duel(sea):
    """Inés, then Bram, then Ox, who can take a beating."""
    await sea.gm.does("npc add", name="Ox", sheet="Reflexes 1; Stamina 9; Willpower 9; Mace")
    await sea.gm.does(
        "character edit",
        character="Inés",
        sheet="Swordsman Training: Aldana 3; Commerce 9; Sailing 9; Hunting 9; Soul 4",
    )
    await sea.gm.does("skirmish start")
    return sea


async def test_an_attack_on_a_gm_character_is_one_command_and_one_card(duel):
    before = len(duel.public())
    hit = await duel.ines.does("sea attack")
    assert len(duel.public()) == before and hit.private
    hit = await duel.ines.does("sea attack", target="Ox")
    assert len(duel.public()) == before + 1 and "Inés hits Ox for 5" in hit and "5 Wounds" in duel.tracker


async def test_a_second_tap_on_pass_cannot_skip_whoever_is_next(duel):
    menu = await duel.gm.presses(duel.tracker, "Act")
    await duel.gm.presses(menu, "Pass")
    assert menu.text not in ("", "Done.") and "Act" in menu.buttons and "Pass" not in menu.buttons


async def test_a_technique_is_a_button_for_as_long_as_it_can_be_used(duel):
    turn = duel.last
    assert "Under Act: Aldana Master" in turn
    menu = await duel.ines.presses(turn, "Act")
    assert menu.buttons == ["Ox", "Aldana Master (2 left)", "Pass"]
    form = await duel.ines.presses(menu, "Aldana Master")
    assert form.result.modal["components"][0]["label"] == "How many? From 1 to 2"
    await duel.ines.fills(form, number="1")
    await duel.ines.presses(menu, "Aldana Master (1 left)")
    assert menu.buttons == ["Ox", "Pass"]
    assert "+2k0 Aldana Master" in await duel.ines.presses(await duel.ines.does("sea attack", target="Ox"), "Details")
    assert "One Simple Action left" in turn and "Under Act" not in turn


async def test_the_menu_says_why_nobody_can_be_attacked_and_offers_the_remedy(duel):
    await duel.ines.does("skirmish pass")
    assert not any("Soul:" in label for label in (await duel.ines.does("skirmish act")).offers("Something else"))
    menu = await duel.bram.does("sea stance")
    assert "Soul: +10 Armor TN this round" in menu.offers("Something else")
    await duel.bram.picks(menu, "With which", "With Pistol")
    assert "more than one turn to ready Pistol and attack" in menu and menu.buttons == ["Ready Pistol", "Pass"]
    await duel.bram.presses(menu, "Ready Pistol")
    assert "one Simple Action left" in menu and menu.buttons == ["Pass"]
    for _ in range(3):
        await duel.gm.does("skirmish pass")
    await duel.bram.does("sea attack", target="Ox")
    await duel.gm.does("sea condition", condition="Prone", character="Bram")
    for _ in range(2):
        await duel.gm.does("skirmish pass")
    menu = await duel.bram.presses(duel.tracker, "Act")
    assert "not loaded" in menu and menu.buttons == ["Stand up", "Reload", "Pass"]
    assert not any("move" in label for label in menu.offers("Something else"))
    await duel.bram.presses(menu, "Reload")
    assert not (await duel.sheet("Bram")).at("hand").unloaded


async def test_an_attack_built_by_taps_can_be_made_again_and_kept_as_a_macro(duel):
    menu = await duel.ines.presses(duel.tracker, "Act")
    await duel.ines.presses(menu, "Ox")
    await duel.ines.picks(menu, "Add to the roll", "Higher ground")
    await duel.ines.presses(menu, "Roll")
    first = duel.last
    assert "/sea attack target:Ox about:higher ground" in await duel.ines.does("macro save", name="Lunge")
    assert "someone else's" in await duel.refuses(duel.bram.presses(first, "Again"))
    await duel.ines.presses(first, "Again")
    second = duel.public()[-2]
    assert "10 Wounds" in second and "+1k0 Higher ground" in await duel.ines.presses(second, "Details")
    assert "not Inés's turn" in await duel.refuses(duel.ines.presses(second, "Again"))
    for _ in range(2):
        await duel.gm.does("skirmish pass")
    await duel.gm.does("sea wounds", character="Ox", set=150)
    await duel.gm.does("orders", character="Ox", soul="Never")
    last = await duel.ines.does("macro run", name="Lunge")
    assert "155 Wounds, Out" in last and last.buttons == ["Details"]


async def test_real_dice_are_asked_for_the_attack_and_then_the_damage(duel, dice):
    await duel.gm.does("campaign options", real_dice=True)
    thrown = len(dice.thrown)
    asked = await duel.ines.fills(await duel.ines.does("sea attack", target="Ox"), faces="2 3 4 5 9 9")
    assert asked.private and "6d10" in asked and not (await duel.sheet("Ox")).wounds
    await duel.ines.fills(await duel.ines.presses(asked, "Type the faces"), faces="1 2 3 4 5 14")
    assert "Inés hits Ox for 14" in duel.last and "23 vs 10" in duel.last and len(dice.thrown) == thrown

    await duel.gm.does("skirmish end")
    blow = await duel.gm.does("sea attack", as_="Ox", target="Bram", bonus="+20")
    await duel.bram.fills(await duel.bram.presses(blow, "Parry"), faces="1 2 19 18")
    assert "Bram parries Ox's attack" in blow


async def test_whoever_wins_control_of_a_whip_can_disarm_by_taps(sea, dice):
    await sea.gm.does("npc add", name="Drover", sheet="Reflexes 4; Agility 4; Strength 1; Whips 1; Whip")
    await sea.gm.does("character edit", character="Inés", sheet="Brawling 1; Strength 3")
    await sea.gm.does("skirmish start")
    await sea.ines.presses(await sea.gm.does("sea attack", target="Inés", maneuver="Grapple"), "Take the hit")
    turn = sea.last
    assert "Inés has control" in turn and [b for b in turn.buttons if "Reroll" in b] == ["Reroll (1 Drama)"]
    menu = await sea.ines.presses(turn, "Act")
    assert "Inés controls the grapple." in menu and menu.buttons[2:] == ["Break from a grapple", "Disarm", "Pass"]
    await sea.ines.presses(menu, "Disarm")
    assert "Caught Whip: 2 Free Raises" in menu
    dice.face = 8
    await sea.ines.presses(menu, "Roll")
    assert any("Drover drops the Whip" in card for card in sea.public())


async def test_a_grapple_of_three_asks_whom_to_throw(sea):
    await sea.gm.does("npc add", name="Ox", sheet="Reflexes 5; Agility 4; Strength 1; Brawling 1")
    await sea.gm.does("npc add", name="Ram", sheet="Reflexes 4; Agility 4; Strength 1; Brawling 1")
    await sea.gm.does("character edit", character="Inés", sheet="Brawling 1; Strength 3")
    await sea.gm.does("skirmish start")
    await sea.ines.presses(await sea.gm.does("sea attack", target="Inés", maneuver="Grapple"), "Take the hit")
    await sea.gm.does("sea attack", target="Inés", maneuver="Grapple")
    await sea.restart()
    menu = await sea.ines.does("skirmish act")
    assert "Inés controls the grapple." in menu
    await sea.ines.fills(await sea.ines.presses(menu, "Throw from a grapple"), target="Ram")
    assert "Prone" in (await sea.sheet("Ram")).conditions and "Grappled" in (await sea.sheet("Ox")).conditions


async def test_delay_is_not_offered_once_the_actions_are_spent(duel):
    turn = duel.last
    assert "Delay" in turn.buttons
    await duel.gm.does("sea attack", as_="Inés", target="Bram", maneuver="Knockdown", bonus="+40")
    await duel.ines.does("skirmish act", action="Other Simple Action")
    assert "Act" in turn.buttons and "Delay" not in turn.buttons


async def test_the_turn_offers_the_end_for_as_long_as_a_side_is_beaten_by_whatever_means(duel):
    turn = duel.last
    await duel.gm.does("sea wounds", character="Ox", take="200")
    assert "One side is beaten" in turn and "End the skirmish (GM)" in turn.buttons
    await duel.gm.does("undo")
    assert "One side is beaten" not in turn and "End the skirmish (GM)" not in turn.buttons
