async def test_a_roll_shows_its_work_and_drama_throws_it_again(sea):
    sea.dice.will(10, 10, 9, 8, 2, 4, 10, 3)
    card = await sea.ines.does("sea roll", skill="athletics", trait="agi", tn=50)
    assert card.text.splitlines() == [
        "Inés rolls Athletics: Failure",
        "46 against TN 50",
        "Kept 23 (10+10+3), 14 (10+4), 9",
        "Dropped 8, 2",
        "5k3: 3k3 Agility, +2k0 Athletics",
    ]
    assert card.buttons == ["Reroll (1 Drama)", "Integrity Roll", "Again"]
    assert "not your character" in await sea.refuses(sea.bram.presses(card, "Reroll"))

    await sea.restart()
    sea.dice.will(1, 2, 3, 4, 5)
    again = await sea.ines.presses(card, "Reroll")
    assert "The reroll made 12" in again and "Drama 2 (-1 reroll)" in again and "GM: Drama 4" in again
    assert "Inés · Soul 2/2 · Drama 2" in sea.tracker and "GM: Drama 4" in sea.tracker
    assert "overtaken" in await sea.refuses(sea.ines.presses(card, "Reroll"))

    assert "at most 2 Raises" in await sea.ines.is_refused("sea roll", skill="Athletics", raises=3)
    assert "Use /sea roll" in await sea.ines.is_refused("roll", skill="Climb")
    assert "Armor TN 20" in await sea.ines.does("sheet")
    assert "Thug 1 to 6" in (await sea.gm.does("npc add", name="Thug", count=6), sea.tracker)[1]


async def test_the_builder_shows_the_chance_before_anything_is_paid(sea):
    builder = await sea.ines.presses(sea.tracker, "Roll")
    await sea.ines.picks(builder, "Your skills", "Athletics")
    await sea.ines.picks(builder, "With which", "With Agility")
    await sea.ines.picks(builder, "Choose the TN", "TN 25")
    await sea.ines.presses(builder, "Raise")
    assert builder.private and "23.7% chance against TN 30" in builder
    await sea.ines.picks(builder, "Add to", "Soul: +1k1")
    await sea.ines.fills(await sea.ines.presses(builder, "Bonus"), bonus="+2", free="1")
    assert "6k4+2" in builder and "against TN 25" in builder
    assert (await sea.sheet("Inés")).soul_spent == 0

    sea.dice.will(6, 6, 6, 5, 1, 1)
    await sea.ines.presses(builder, "Roll")
    assert "Success\n25 against TN 25" in sea.last and "Soul 1" in sea.last
