"""The tracker's buttons lead to all of play, and nothing is asked twice on the way."""

from typing import get_args

from cogs.chronica import menus
from cogs.chronica.ui import ChronicaUI
from cogs.common import menus as common
from rules.chronica.content.skills import Arena
from tests.cards import details
from tests.menus import by_topic

DEEDS = [
    *(deed for arena in get_args(Arena) for deed in (*menus.on_turn(arena, extra=True), *menus.off_turn(arena))),
    *(deed for group in (*menus.PLAYERS.values(), *menus.GMS.values()) for deed in group),
    *(deed for group in (*common.PLAYERS.values(), *common.GMS.values()) for deed in group),
]


def asked(form):
    """A form's fields, each with its options."""
    controls = (label["component"] for label in form.result.modal["components"])
    return {one["custom_id"]: [option["label"] for option in one.get("options", ())] for one in controls}


async def test_every_command_of_play_is_behind_a_button(table):
    own = {command.qualified_name for cog in ChronicaUI.cogs for command in cog(table.bot).walk_app_commands()}
    groups = {name.split()[0] for name in own if " " in name}
    # Act and the tracker have buttons of their own for two of these, and setting Vigor does the others' work.
    elsewhere = {"attack", "chase", "vigor lose", "vigor regain"}
    shared = {"say", "log", "stats", "macro list", "macro save", "rule", "odds", "forecast", "r", "undo", "todo"}
    assert (own - groups - elsewhere) | shared <= {one.command for one in DEEDS}


async def test_what_a_form_depends_on_is_picked_first_and_a_lone_choice_is_not_asked(table, dice):
    gm, wat = table.gm, table.wat
    assert "Only the GM" in await table.refuses(wat.presses(table.tracker, "GM…"))
    templates = await by_topic(gm, "GM…", "Your characters", "Add from a template")
    await gm.fills(await gm.picks(templates, "Choose (2)", "young knight"), name="Odo")
    assert "Odo ●●● 3" in table.tracker

    form = await gm.picks(await by_topic(gm, "GM…", "Ardor", "Compel"), "Choose", "Wat")
    assert asked(form) == {"aspect": ["Roof-runner d8", "In debt d8", "Soft on strays d8"], "complication": []}
    await gm.fills(form, aspect="In debt")
    assert "The GM compels Wat" in table.last

    assert "no condition to choose" in await table.refuses(by_topic(wat, "More…", "Ardor", "End a condition"))
    assert "no injury to treat" in await table.refuses(by_topic(wat, "More…", "Health", "Treat an injury"))
    await gm.does("injury", name="Ague", character="Hawise")
    assert "Wat treats Ague d8" in await by_topic(wat, "More…", "Health", "Treat an injury")

    shelves = await by_topic(wat, "More…", "Gear", "Buy")
    dice.will(4, 1)
    await wat.picks(shelves, "Choose (1)", "boots")
    assert "Wat buys the boots d6" in table.last


async def test_a_turn_remembers_who_acts_and_whether_it_is_an_extra_action(table, dice):
    gm, wat = table.gm, table.wat
    await gm.does("npc add", name="Odo", template="young knight")
    await gm.does("npc add", name="Guard", die="d6", count=2)
    await gm.fills(await by_topic(gm, "GM…", "Fights", "Start a combat"), stakes="the ford")

    who = await gm.presses(table.tracker, "Act")
    assert who.buttons == ["Odo", "Guard (all)", "Guard 1", "Guard 2"]
    builder = await gm.picks(await gm.presses(who, "Odo"), "Something else", "Make a long move")
    dice.will(4)
    await gm.presses(builder, "Roll")
    form = await gm.picks(await gm.presses(await gm.presses(table.tracker, "Act"), "Odo (extra"), "Some", "Maneuver")
    assert list(asked(form)) == ["condition", "target", "hinders"]
    builder = await gm.fills(form, condition="Dazzled", target="Hawise")
    await gm.picks(builder, "Choose a skill", "Strike")
    assert "Costs 1 Ardor as an extra action" in builder
    await gm.fills(await gm.presses(builder, "Against"), pick="Nothing")
    assert "Hawise ●●● 3 · Ardor 4\nDazzled d6, free for Odo" in table.tracker

    await gm.does("vigor lose", character="Odo")
    turn = await wat.presses(table.tracker, "Act")
    assert turn.buttons == ["Odo (2/3)", "Guard 1", "Guard 2", "Pass"]
    turn = await wat.presses(await wat.presses(turn, "Guard 2"), "Back")
    builder = await wat.presses(turn, "Guard 1")
    assert "Wat attacks Guard 1" in builder
    assert [option["label"] for option in builder.menu("Wield")["options"] if option["default"]] == ["bow d6"]
    assert "whole number" in await table.refuses(wat.fills(await wat.presses(builder, "Range"), yards="far"))
    await wat.fills(await wat.presses(builder, "Range"), yards="25")
    assert "Lost bow d6 to Range d6" in builder
    await wat.picks(builder, "Choose a skill", "Brawl")
    assert "Range" not in builder and "Range…" not in builder.buttons
    await wat.picks(builder, "Endure", "Something else, d4")
    dice.will(4, 6)
    await wat.presses(builder, "Roll")

    # The card that ends an exchange leads on, and so does a turn that is not one's own.
    card = table.last
    assert "(+1 endured)" in await details(wat, card) and "An extra action" in await wat.presses(card, "Act")
    typed = await wat.does("maneuver", condition="Braced")
    assert "Costs 1 Ardor as an extra action" in await wat.picks(typed, "Choose a skill", "Hide")
    await table.hawise.presses(table.tracker, "Pass")
    waiting = await wat.presses(card, "Act")
    assert "already acted" in waiting and "Roll initiative" in waiting.offers("Something else")


async def test_the_builder_offers_targets_and_opposing_skills(table):
    builder = await table.wat.presses(table.tracker, "Roll")
    await table.wat.picks(builder, "Choose a skill", "Will")
    await table.wat.fills(await table.wat.presses(builder, "Against"), pick="Difficulty d4")
    assert "62.5% chance" in builder
    await table.wat.fills(await table.wat.presses(builder, "Against"), pick="Hawise", oppose="Ride")
    assert "Against Hawise's Ride" in builder


async def test_with_no_scene_and_so_no_tracker_the_last_card_leads_on(table):
    await by_topic(table.gm, "GM…", "Scenes", "End the scene")
    ended = table.last
    assert (table.trackers(), ended.buttons) == ([], ["Start a scene", "End the session"])
    await table.gm.presses(ended, "End the session")
    assert "End of scene" in await table.wat.presses(table.last, "Read the story")
    await table.gm.fills(await table.gm.presses(table.last, "Start a scene"), name="Dawn")
    assert "Dawn" in table.tracker


async def test_an_initiative_card_lets_the_next_player_dispute_the_order(table, dice):
    gm, wat, hawise = table.gm, table.wat, table.hawise
    assert "A simple character has 1 Vigor." in await gm.does("npc add", name="Guard", die="d6")
    await gm.does("conflict start", arena="combat")
    dice.will(2)
    card = await wat.does("conflict initiative")
    assert "Wat acts first, unless someone rolls higher." in card
    assert "or roll initiative" in await hawise.presses(card, "Act")
    dice.will(4)
    await hawise.presses(await hawise.presses(card, "Roll initiative"), "Roll")
    assert "Hawise acts first, then Wat." in table.last
    assert "Hawise must act before Wat. Wait for your turn." in await wat.presses(table.last, "Act")


async def test_an_approved_alteration_is_said_once(table):
    await table.gm.does("session end")
    card = await table.wat.does("alter", change="add", aspect="Wary")
    await table.gm.presses(card, "Approve")
    assert "Approved: Add Wary d6" in card and card.text.count("Wary") == 1


async def test_a_name_that_is_taken_for_a_template_says_so(table):
    assert "the template of that name" in await table.gm.does("npc add", name="Guard")
    assert "template" not in await table.gm.does("npc add", name="Guard", die="d6")
