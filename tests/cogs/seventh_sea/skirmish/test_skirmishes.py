def card(table, words):
    return next(message for message in reversed(table.public()) if words in message and "GM…" not in message.buttons)


async def test_two_heroes_fight_a_gang_across_a_restart_and_spend_the_xp(sea, dice):
    await sea.gm.does("npc add", name="Thug", count=3, sheet="Agility 4; Staves 2; Small Club; Wounds 10")
    assert "Only the GM" in await sea.ines.is_refused("skirmish start")
    dice.will(9, 9, 9, 9, 2, 2, 2, 5, 5, 5)
    await sea.gm.presses(await sea.gm.presses(sea.tracker, "GM…"), "Start a skirmish")
    assert card(sea, "A skirmish begins").text == "A skirmish begins\nInés 27 · Thug ×3 10 · Bram 4"
    assert "Thug ×3 rolls Initiative: 10" in await sea.bram.presses(card(sea, "A skirmish begins"), "Details")
    turn = card(sea, "Round 1: Inés's turn")
    assert f"<@{sea.ines.id}>" in turn.raw
    assert "▸ 27 Inés · TN 20 · Soul 2/2 · Drama 3\n10 Thug" in sea.tracker
    assert "10 Thug 1–3" in sea.tracker
    assert "not Bram's turn" in await sea.bram.is_refused("sea attack", target="Thug 1")
    assert list(await sea.ines.is_offered("sea attack", "target"))[:2] == ["Thug (all)", "Thug 1"]

    # Inés, by taps: a stance, a target, a maneuver, and the roll.
    menu = await sea.ines.presses(turn, "Act")
    await sea.ines.picks(menu, "In the Attack stance", "Full Attack")
    assert "Armor TN 10" in menu
    await sea.ines.presses(menu, "Thug 2")
    await sea.ines.presses(menu, "Back")
    await sea.ines.presses(menu, "Thug 1")
    await sea.ines.picks(menu, "Add to the roll", "Feint")
    assert "chance against TN 25" in menu and "Damage 6k1" in menu and "Bind" not in "".join(menu.offers("Add"))
    dice.face = 8
    await sea.ines.presses(menu, "Roll")
    hit = card(sea, "Inés hits Thug 1 for 11")
    assert "with Rapier: Feint" in hit and "11 Wounds, Out" in hit
    assert "+2k1 Full Attack" in await sea.ines.presses(hit, "Details")
    assert turn.text == "Round 1: Inés's turn" and not turn.buttons and "~~Thug 1~~" in sea.tracker.raw

    # The gang spreads out, and each hero opens their own attack from its card.
    menu = await sea.gm.presses(sea.tracker, "Act")
    await sea.gm.picks(menu, "Attack", "Inés", "Bram")
    dice.face = 7
    await sea.gm.presses(menu, "Roll")
    shared = card(sea, "Thug 2, 3 attack")
    on_ines, on_bram = await sea.ines.presses(shared, "More…"), await sea.bram.presses(shared, "More…")
    await sea.ines.picks(on_ines, "Which attack", "Thug 2 attacks Inés")
    await sea.bram.picks(on_bram, "Which attack", "Thug 3 attacks Bram")
    assert on_ines.buttons[:2] == ["Take 14: Nicked", "1 Soul, take 4: Healthy"]
    assert on_bram.buttons == ["Parry 7.8%", "Take the hit", "More…", "Resolve"]
    assert "15, +5 Light Armor, +5 armor ×2 (Small Club)" in await sea.bram.presses(shared, "Details")
    assert "roll 28 or more to stop it" in on_bram and "cost you your attack" in on_bram
    parry = on_bram.button("Parry")

    await sea.restart()
    assert "not your character" in await sea.refuses(sea.bram.presses(shared, "Inés: Take"))
    await sea.at_once(sea.ines.presses(shared, "Inés: 1 Soul"), sea.ines.presses(shared, "Inés: 1 Soul"))
    assert "Thug 2 hits Inés for 4" in shared and (await sea.sheet("Inés")).soul_spent == 1
    builder = await sea.bram.presses(on_bram, "More…")
    await sea.bram.picks(builder, "Add to the roll", "Soul: +1k1")
    assert "5k3" in builder and "chance against TN 28" in builder
    dice.will(10, 9, 9, 1, 1, 2)
    await sea.bram.presses(builder, "Roll")
    assert "Bram parries Thug 3's attack" in shared
    assert "moved on" in await sea.refuses(sea.bram.presses_old(on_bram, parry))

    # Bram has one action left, which is not enough, until the GM says that it is.
    refusal = await sea.gm.is_refused("sea attack", target="Thug 2")
    assert "one Simple Action left" in refusal
    dice.face = 8
    await sea.gm.presses(refusal, "Overrule")
    assert "Bram hits Thug 2 for 16" in card(sea, "Bram hits")
    await sea.gm.does("undo")
    assert (await sea.sheet("Thug 2")).wounds == 0
    old = sea.tracker.button("Pass")
    await sea.bram.presses(sea.tracker, "Pass")
    assert "round 2" in sea.tracker
    assert "That turn is over" in await sea.refuses(sea.bram.presses_old(sea.tracker, old))

    await sea.gm.does("sea wounds", character="Thug 2", take="10")
    await sea.ines.does("sea attack")
    await sea.ines.does("sea attack", raises=2, target="Thug 3")
    await sea.gm.does("sea wounds", character="Thug 3", take="2k1")
    await sea.gm.presses(card(sea, "One side is beaten"), "End the skirmish")
    assert "Act" not in sea.tracker.buttons
    await sea.gm.does("sea xp", award=4)
    assert "Swordsmanship 4: 4 XP" in await sea.ines.does("sea xp", buy="Swordsmanship")


async def test_a_duel_between_soldano_and_eisenfaust(sea, dice):
    await sea.gm.does("character edit", character="Inés", sheet="Swordsman Training: Soldano 2; Leadership")
    await sea.gm.does("character edit", character="Bram", sheet="Agility 4; Brawling 2; Panzerhand; XP 10")
    assert "spends 10 XP" in await sea.bram.does("sea xp", buy="Swordsman Training: Eisenfaust")
    await sea.gm.does("character edit", character="Bram", sheet="Swordsman Training: Eisenfaust 2")
    assert "Eisenfaust Journeyman (1 Soul)" in await sea.bram.does("sheet")
    menu = await sea.bram.does("skirmish act")
    form = await sea.bram.picks(menu, "Something else", "Ready or drop")
    await sea.bram.fills(form, item="Panzerhand", where="To the off hand")
    begun = await sea.gm.does("skirmish start")
    assert "Inés: Drama 3 → 5" in begun and "+2 Soldano Apprentice" in await sea.gm.presses(begun, "Details")

    # A wide miss gives Eisenfaust dice.
    dice.face = 1
    miss = await sea.ines.does("sea attack", target="Bram")
    assert "Inés misses Bram" in miss and miss.buttons[0] == "Reroll (1 Drama)"
    dice.face = 6
    blow = await sea.bram.does("sea attack", target="Inés")
    assert "+2k0 Eisenfaust Apprentice" in await sea.bram.presses(blow, "Details")
    await sea.gm.presses(blow, "Resolve")
    assert "Bram hits Inés for 12" in blow

    # Soldano's Soul is offered on the hit, and only there.
    assert "not the moment" in await sea.ines.is_refused("sea use", feature="Soldano Journeyman")
    hit = await sea.ines.does("sea attack", target="Bram")
    assert not any("Soldano" in label for label in hit.buttons)
    await sea.bram.presses(hit, "Take the hit")
    await sea.bram.presses(hit, "Take 5")
    await sea.ines.presses(hit, "Soldano Journeyman (1 Soul)")
    assert "Inés hits Bram for 11" in hit and not any("Soldano" in label for label in hit.buttons)

    # Bram keeps his actions, parries with the gauntlet, and snaps the rapier.
    await sea.bram.does("skirmish pass")
    form = await sea.ines.picks(await sea.ines.does("sea use"), "Choose", "Leadership (1 left)")
    await sea.ines.fills(form, target="Bram")
    await sea.bram.presses(card(sea, "Round 3: Bram's turn"), "Pass")
    last = await sea.ines.does("sea attack", target="Bram")
    assert hit.buttons == ["Again", "Details"]
    dice.face = 7
    builder = await sea.bram.presses(last, "More…")
    await sea.bram.picks(builder, "Add to the roll", "With Mace")
    assert "Bram parries with Mace" in builder
    await sea.bram.presses(last, "Parry (Panzerhand)")
    await sea.bram.presses(last, "Eisenfaust Journeyman")
    assert "Inés's Rapier breaks" in last

    fall = await sea.gm.does("sea wounds", character="Inés", take="6")
    await sea.ines.presses(fall, "Inés: 1 Soul cancels 6")
    assert (await sea.sheet("Inés")).wounds == 12


async def test_a_crowd_fits_every_card_and_every_deed_can_be_reached(sea, dice):
    await sea.gm.does("npc add", name="*Pirate* " + "x" * 60, count=56, template="Thug")
    await sea.gm.does("npc add", name="Assassin", hidden=True)
    await sea.gm.does("skirmish start", ambush="Inés", aboard=True)
    assert "Assassin" not in sea.tracker and "Assassin" not in await sea.ines.is_offered("sea attack", "target", "A")
    menu = await sea.ines.presses(sea.tracker, "Act")
    assert sum(len(menu.offers(name)) for name in menu.menus if name.startswith("Attack")) == 57
    await sea.ines.fills(await sea.ines.picks(menu, "Something else", "Guard"), target="Bram")
    await sea.ines.picks(menu, "Something else", "Free move")
    assert "One Simple Action left" in menu and "Guarded" in sea.tracker
    await sea.ines.presses(card(sea, "Inés's turn"), "Delay")
    await sea.ines.presses(card(sea, "Bram's turn"), "Step in: Inés")
    await sea.ines.does("skirmish pass")

    menu = await sea.bram.presses(sea.tracker, "Act")
    form = await sea.bram.picks(menu, "Something else", "Attack at range")
    await sea.bram.fills(form, target="Inés", feet="30", cover="5", weapon="Pistol")
    assert "ready Pistol and attack" in menu
    await sea.bram.does("sea stance", stance="center")
    assert "Bram is Prone" in await sea.gm.does("sea condition", condition="prone", character="Bram")
    assert list(await sea.gm.is_offered("sea condition", "condition", "P", remove=True)) == ["Prone"]
    assert "faces Fear 2" in await sea.gm.does("sea fear", rating=2)
    await sea.gm.does("skirmish leave", character="Bram")
    await sea.bram.presses(await sea.bram.presses(sea.tracker, "Act"), "Join")
    assert "Joining the skirmish: Bram" in card(sea, "Joining")
    assert "ends in round 1" in await sea.gm.does("skirmish end")
