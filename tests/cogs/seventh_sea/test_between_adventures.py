from tests.menus import by_topic


async def test_days_that_pass_offer_their_rest_and_a_stretch_is_one_card(sea):
    await sea.gm.does("sea wounds", character="Inés; Bram", set=30)
    passed = await sea.gm.does("day", days=2)
    await sea.ines.presses(passed, "Rest those 2 nights")
    assert [(await sea.sheet(name)).wounds for name in ("Inés", "Bram")] == [20, 30]
    await sea.gm.fills(await by_topic(sea.gm, "GM…", "Health", "Rest for several nights"), nights="14")
    assert all(said in sea.last for said in ("14 nights' rest", "Day 17", "Inés heals 20", "Bram heals 30"))
    assert not any(label.startswith("Rest") for label in sea.last.buttons)


async def test_a_ships_hold_by_commands_and_by_taps(sea):
    await sea.ines.does("ship add", name="Gull")
    await sea.gm.does("store add", item="Barrel of rum", count=40, amount=300, ship="Gull")
    await sea.bram.does("store put", item="Mace", amount=5)
    await sea.restart()
    form = await by_topic(sea.ines, "More…", "Gear", "Take from a ship's hold")
    await sea.ines.fills(form, amount="50")
    assert sea.last.text.startswith("Inés takes 50 guilders\n")
    assert (await sea.sheet("Inés")).purse == {"guilders": 50}
    assert "250 guilders, Barrel of rum ×40" in await sea.bram.does("ship show")
    assert "Party store\n5 guilders\nMace" in await sea.bram.does("store show")
    assert list(await sea.bram.is_offered("store take", "item", ship="Gull")) == ["Barrel of rum"]


async def test_a_refused_gang_keeps_its_count_while_its_sheet_is_corrected(sea):
    refusal = await sea.gm.is_refused("npc add", name="Wolf", count=2, sheet="Attack 5k3; Fangs; Bristles")
    assert "• Fangs: " in refusal and "• Bristles: " in refusal
    await sea.gm.fills(await sea.gm.presses(refusal, "Correct it"), name="Wolf", sheet="Attack 5k3")
    assert str((await sea.sheet("Wolf 2")).profile.attack) == "5k3"


async def test_xp_goes_to_the_whole_party_once_the_last_scene_has_ended(sea):
    await sea.gm.does("scene end")
    await sea.gm.fills(await sea.gm.does("sea xp"), award="9")
    assert [(await sea.sheet(name)).xp for name in ("Inés", "Bram")] == [9, 9]


async def test_the_gms_receipts_say_what_happened_and_lead_on_between_scenes(sea):
    menu = await sea.gm.presses(sea.tracker, "GM…")
    await sea.gm.fills(await sea.gm.presses(menu, "Call for a roll"), skill="Athletics")
    assert "It is posted in the channel" in menu
    menu = await sea.gm.presses(menu, "GM…")
    await sea.gm.presses(menu, "End the scene")
    assert "Rest for the night" in (await sea.gm.presses(menu, "GM…")).buttons
