"""Each command outside conflict, from Discord. The rules' own tests hold the numbers."""

import json

from tests.cards import details

THREE_WEEKS = 21 * 24 * 3600


async def test_a_compel_waits_three_weeks_pays_once_and_stays_open_without_ardor(table):
    await table.gm.does("ardor set", character="Wat", amount=0)
    compel = await table.gm.does("compel", character="Wat", aspect="in debt", complication="The lender is here")
    assert (
        compel.message.content == f"<@{table.wat.id}> The GM compels Wat" and "Wat to answer a compel" in table.tracker
    )
    await table.restart()
    await table.env.advance_time(THREE_WEEKS)
    assert "not your character" in await table.refuses(table.hawise.presses(compel, "Accept"))
    assert "0 Ardor" in await table.refuses(table.wat.presses(compel, "Refuse"))
    await table.wat.picks(await table.wat.presses(compel, "Cite an aspect"), "Choose an aspect", "Roof")
    assert f"<@{table.gm.id}>" in table.last
    await table.gm.presses(table.last, "It does not")
    accept = compel.button("Accept")
    await table.at_once(table.wat.presses(compel, "Accept"), table.wat.presses_old(compel, accept))
    assert (await table.sheet("Wat")).ardor == 1 and "Wat accepts" in compel and compel.buttons == ["Details"]
    assert "already been settled" in await table.refuses(table.wat.presses_old(compel, accept))


async def test_a_declaration_goes_to_the_gm_and_a_prompt_says_when_its_subject_is_gone(table):
    declared = await table.wat.does("declare", aspect="In debt", fact="I know the ferryman")
    assert "Wat's declaration" in await table.gm.does("todo")
    await table.gm.presses(declared, "Approve")
    assert "Ardor 3 → 2" in declared and "Ardor 2 (-1 declared)" in await details(table.wat, declared)
    call = await table.gm.does("call", skill="Climb")
    await table.gm.does("scene end")
    assert "Cancelled: the scene has ended" in call and not call.buttons


async def test_only_a_condition_with_a_free_invocation_is_offered_to_pass(table, dice):
    await table.gm.does("npc add", name="Guard", die="d6")
    await table.gm.does("condition add", condition="Winded", target="Wat", die="d6")
    dice.will(4, 2)
    await table.wat.does("maneuver", skill="Brawl", condition="Off balance", target="Guard")
    assert "Winded" in table.tracker
    assert [*await table.wat.is_offered("condition pass", "condition")] == ["Off balance d6 (Guard)"]


async def test_conditions(table, dice):
    await table.gm.does("npc add", name="Guard", die="d6")
    dice.will(4, 2)
    card = await table.wat.does("maneuver", skill="Brawl", condition="Off balance", target="Guard")
    assert "Off balance d6" in card and "Off balance d6, free for Wat" in table.tracker
    await table.wat.does("condition pass", condition="Off", to="Hawise")
    builder = await table.hawise.does("roll")
    await table.hawise.picks(builder, "Choose a skill", "Brawl")
    assert builder.menu("Invoke")["options"][0]["description"] == "Free" and "Free to invoke: Off balance" in builder
    await table.hawise.picks(builder, "Invoke", "Off balance")
    assert "Costs nothing" in builder and "Free to invoke" not in builder
    dice.will(1, 1, 6, 1)
    await table.hawise.presses(builder, "Roll")
    await table.gm.does("condition negate", condition="Off", skill="Reflex", as_="Guard")
    assert "Off balance" not in table.tracker
    await table.gm.does("condition add", condition="Smoke", target="the scene")
    await table.gm.does("condition remove", condition="smoke")
    assert "Smoke" not in table.tracker

    dice.will(5)
    grab = await table.gm.does("maneuver", skill="Brawl", condition="Held", target="Wat", as_="Guard")
    dice.will(1)
    await table.wat.presses(grab, grab.buttons[0])
    assert "Held d6" in table.tracker
    await table.gm.does("undo")
    assert "Held d6" not in table.tracker and grab.buttons


async def test_gear(table, dice):
    assert "watch dog d6" in await table.wat.is_offered("tool add", "name", "dog")
    await table.wat.does("tool add", name="dagger")
    await table.wat.does("tool rename", tool="dagger", name="Bodkin")
    await table.wat.does("tool ready", tool="bodkin")
    await table.wat.does("tool give", tool="rope", to="Hawise")
    await table.wat.does("tool drop", tool="map")
    await table.wat.does("tool edit", tool="cloak", hinders="Swim")
    await table.wat.does("tool stow", tool="cloak")
    await table.gm.presses(await table.wat.does("tool coins", change=5), "Approve")
    dice.will(1, 2)
    bargain = await table.wat.does("buy", item="lamp")
    await table.wat.presses(bargain, "Lower the purse")
    assert "The purse is empty" in bargain
    sheet = await table.wat.does("sheet")
    for shown in ("Bodkin d4 (Parry, Strike; in hand)", "hinders Swim; stowed", "lamp d8", "5 coins"):
        assert shown in sheet
    assert not any(gone in sheet for gone in ("rope", "map", "purse"))
    await table.gm.does("npc add", name="Hob", die="d6", aspects="Lame")
    assert "must endure Lame d8" in await table.wat.does("ardor hinder", character="Hob", endure="Lame")


async def test_injuries_and_curses(table, dice):
    await table.wat.does("injury", name="Ague", die="d10")
    assert "Ague d10" in table.tracker
    dice.will(4, 4)
    assert "eases to d8" in await table.hawise.does("heal")
    assert "/day" in await table.hawise.is_refused("heal", injury="ague")
    await table.gm.does("day")
    assert "31.2% chance" in await table.hawise.does("heal", build=True)
    await table.gm.does("npc add", name="Reeve", die="d6")
    dice.will(6, 1, 2)
    curse = await table.wat.does("curse", target="Reeve", curse="Sour milk", terms="Repay the tithe", sacrifice=True)
    assert "Sour milk d8" in curse and "Known as a witch d8" in curse
    assert "Terms: Repay the tithe" in await table.gm.does("sheet", character="Reeve")


async def test_advancement(table, dice):
    await table.wat.does("train", skill="Strike", teacher="Hawise")
    dice.will(1, 4, 1)
    await table.wat.does("roll", skill="Strike")
    await table.gm.does("scene start")
    await table.wat.presses(table.last, "Roll to learn")
    assert "Strike rises to d6" in table.last and "Wat" in table.last
    ended = await table.gm.does("session end")
    changes = await table.wat.presses(ended, "Alter")
    assert "Remove a d4 aspect" not in changes.offers("Choose a change")
    await table.wat.picks(changes, "Choose a change", "Raise")
    await table.wat.picks(changes, "Which?", "In debt")
    await table.gm.presses(table.last, "Approve")
    await table.gm.presses(await table.hawise.does("alter", change="add", aspect="Wary"), "Approve")
    await table.gm.fills(await table.gm.presses(ended, "Award"), character="Wat", name="Famous")
    await table.gm.does("aspect edit", aspect="Famous", die="d8")
    await table.gm.does("aspect remove", aspect="Blunt")
    assert "In debt d10\nSoft on strays d8\nFamous d8" in await table.wat.does("sheet")
    assert "Loyal d8\nMason's daughter d8\nWary d6" in await table.hawise.does("sheet")


async def test_the_gm_prepares_a_scene_and_keeps_templates_in_private(table):
    before = json.dumps([message.text for message in table.public()])
    await table.gm.does("scene prepare", name="Crypt")
    await table.gm.does("npc add", name="Ghoul", template="pack wolf", scene="Crypt")
    await table.gm.does("scene aspect", name="Dark", scene="Crypt")
    await table.gm.does("npc save", character="Ghoul")
    assert json.dumps([message.text for message in table.public()]) == before
    assert not await table.wat.is_offered("scene start", "name")
    await table.gm.does("scene start", name="Crypt")
    await table.gm.does("npc add", name="Wight", template="Ghoul")
    assert all(shown in table.tracker for shown in ("Ghoul", "Wight", "Dark d6"))
