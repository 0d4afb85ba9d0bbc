"""A gang's attacks share a card, and a round fits a phone."""

import pytest

from rules.seventh_sea.skirmish import turns
from rules.seventh_sea.skirmish.exchanges import GangAttack
from tests.cards import phone_lines

THUG = "Reflexes 5; Agility 4; Staves 2; Small Club"


@pytest.fixture
async def ambush(sea, dice):
    """Six thugs, who are up first. Each will hit with a 28."""
    await sea.gm.does("npc add", name="Thug", count=6, sheet=THUG)
    await sea.gm.does("skirmish start")
    await sea.upload_pictures()
    dice.face = 7
    return sea


async def attack(table):
    return await table.gm.does("sea attack", as_="Thugs", target="Inés; Bram")


def requests(table):
    """Those made so far, less the tracker's edits."""
    return [line for line in table.discord.requests if not line.endswith(f"/messages/{table.tracker.id}")]


async def test_six_thugs_take_one_message_and_ping_each_player_once(ambush):
    messages, sent = len(ambush.public()), len(requests(ambush))
    card = await attack(ambush)
    assert len(ambush.public()) == messages + 1 and len(requests(ambush)) - sent <= 3
    assert card.message.content == f"<@{ambush.ines.id}> <@{ambush.bram.id}> Thug 1–6 attack Inés and Bram"
    assert "Thug 5 attacks Inés (28)" in card and "Bram, 3 will hit unless you stop them." in card
    assert phone_lines(card) <= 16


async def test_each_player_answers_once_even_after_a_restart(ambush, dice):
    card = await attack(ambush)
    messages, parry = len(ambush.public()), card.button("Inés: Parry")
    await ambush.restart()
    assert "not your character" in await ambush.refuses(ambush.bram.presses(card, "Inés: Parry"))
    dice.will(10, 9, 9, 2, 2, 2, 5)
    await ambush.at_once(ambush.ines.presses_old(card, parry), ambush.ines.presses_old(card, parry))
    assert "Inés parries Thug 1's attack (28, Parry 33)" in card and "Thug 5 hits Inés for 14" in card
    ines = await ambush.sheet("Inés")
    assert (ines.wounds, ines.fight.actions, ines.soul_spent) == (28, 1, 0)
    assert "Nothing waits" in await ambush.ines.does("todo") and len(ambush.public()) == messages
    assert "moved on" in await ambush.refuses(ambush.ines.presses_old(card, parry))

    await ambush.bram.presses(card, "Bram: 1 Soul")
    bram = await ambush.sheet("Bram")
    assert "Thug 2 hits Bram for 1 " in card and bram.soul_spent == 1 and f"{bram.wounds} Wounds" in card
    assert "Inés's turn" in ambush.last and phone_lines(card) <= 16
    details = await ambush.bram.presses(card, "Details")
    assert all(f"Thug {number} attacks" in details for number in range(1, 7))


async def test_parrying_all_stops_when_the_actions_run_out(ambush, dice):
    card = await attack(ambush)
    dice.will(*[10, 9, 9, 2, 2, 2, 5] * 2)
    await ambush.ines.presses(card, "Inés: Parry all")
    ines = await ambush.sheet("Inés")
    assert card.text.count("Inés parries") == 2 and (ines.wounds, ines.fight.actions) == (14, 0)


async def test_one_attack_can_be_answered_by_itself_and_the_gm_resolves_the_rest(ambush, dice):
    card = await attack(ambush)
    one = await ambush.ines.presses(card, "More…")
    await ambush.ines.picks(one, "Which attack", "Thug 3")
    dice.will(10, 10, 10, 2, 2, 2, 5, 5, 5)
    await ambush.ines.presses(one, "Parry")
    assert "Inés parries Thug 3's attack" in card and "Inés, 2 will hit unless" in card
    assert "Only the GM" in await ambush.refuses(ambush.ines.presses(card, "Resolve"))
    await ambush.gm.presses(card, "Resolve")
    assert "Thug 6 hits Bram" in card and "Resolve" not in card.buttons


async def test_the_card_still_tells_of_a_thug_who_has_gone_and_outlasts_the_skirmish(ambush):
    card = await attack(ambush)
    await ambush.gm.does("skirmish leave", character="Thug 2")
    assert "Thug 2 hits Bram" in card and "Bram, 2 will hit unless" in card
    await ambush.gm.does("skirmish end")
    assert card.text.count(" hits ") == 6 and card.buttons == ["Again", "Details"]
    assert not (await ambush.stored()).all(GangAttack)


async def test_a_crowd_of_targets_each_find_their_own_answers(sea, dice):
    for name in ("Cat", "Dirk"):
        await sea.stranger.does("character create", name=name, sheet="Swordsmanship 1; Rapier")
    await sea.gm.does("npc add", name="Thug", count=4, sheet=THUG)
    dice.face = 7
    card = await sea.gm.does("sea attack", as_="Thugs", target="Inés; Bram; Cat; Dirk")
    await sea.stranger.presses(card, "Cat: Take")
    assert "Answer for yourself" not in card.buttons
    await sea.gm.does("undo")
    await sea.bram.presses(await sea.bram.presses(card, "Answer for yourself"), "Take")
    assert "Thug 2 hits Bram" in card


async def test_an_attack_that_hits_takes_seven_lines(sea, dice):
    await sea.upload_pictures()
    await sea.gm.does("npc add", name="Roque", sheet="Reflexes 2; Stamina 3; Willpower 3; Light Armor")
    await sea.gm.does("orders", character="Roque", parry="never", soul="never")
    dice.will(10, 8, 7, 5, 3, 2, 4, 10, 6, 5, 2, 1, 1, 9)
    card = await sea.ines.does("sea attack", target="Roque")
    assert "Inés hits Roque" in card and "<:d10_10_exploded:" in card.raw and phone_lines(card) <= 7


async def test_a_round_takes_sixty_lines_and_the_next_opens_in_seven_requests(sea, dice):
    await sea.stranger.does("character create", name="Cat", sheet="Agility 3; Swordsmanship 2; Rapier")
    await sea.gm.does(
        "npc add",
        name="Roque",
        sheet="Reflexes 4; Agility 4; Stamina 3; Willpower 3; Swordsmanship 3; Rapier; Armor TN 10",
    )
    await sea.gm.does("npc add", name="Thug", count=6, sheet="Reflexes 1; Attack 5k4; Damage 2k1")
    await sea.upload_pictures()
    await sea.gm.does("orders", character="Roque", parry="never", soul="never")
    before = {seen.id for seen in sea.public()}
    await sea.gm.does("skirmish start")
    dice.face = 7
    await sea.gm.presses(await sea.gm.does("sea attack", target="Bram"), "Resolve")
    for _ in range(3):
        table = await sea.stored()
        await sea.gm.does("sea attack", as_=turns.current(table).name, target="Roque")
    card = await attack(sea)
    await sea.ines.presses(card, "Inés: Take")
    round_one = [seen for seen in sea.public() if seen.id not in before or seen.id == sea.tracker.id]
    assert sum(" hits " in seen for seen in round_one) == 5
    sent, lines = len(sea.discord.requests), phone_lines(*round_one)
    await sea.bram.presses(card, "Bram: Take")
    assert "round 2" in sea.tracker and len(sea.discord.requests) - sent <= 7
    assert lines <= 60


async def test_initiative_is_one_short_card_with_one_menu_of_rerolls(ambush, dice):
    card = next(seen for seen in ambush.public() if "A skirmish begins" in seen)
    assert phone_lines(card) == 2 and card.buttons == ["Details"]
    await ambush.refuses(ambush.bram.picks(card, "Reroll Initiative", "Inés"))
    await ambush.ines.picks(card, "Reroll Initiative", "Inés")
    assert "21 Inés · TN 20 · Soul 2/2 · Drama 2" in ambush.tracker


async def test_initiative_and_fear_share_one_menu_of_rerolls(sea, dice):
    await sea.gm.does("character edit", character="Bram", sheet="Virtue: Fortunate")
    await sea.gm.does("npc add", name="Ghoul", sheet="Reflexes 1; Fear 3")
    card = await sea.gm.does("skirmish start")
    menu = "Throw a roll again"
    assert card.buttons == ["Details"] and list(card.menus) == [menu]
    assert {"Reroll: Inés's 15 (1 Drama)", "Reroll: Inés's 14 (1 Drama)"} <= set(card.offers(menu))
    dice.face = 9
    assert "Rerolled from 15" in await sea.ines.picks(card, menu, "Reroll: Inés's 15")
    assert "27 Inés" in sea.tracker
    assert "An Integrity Roll, in place of 14" in await sea.ines.picks(card, menu, "Integrity Roll: Inés")
    await sea.refuses(sea.ines.picks(card, menu, "Fortunate: Bram"))
    assert "Bram calls on the" in await sea.bram.picks(card, menu, "Fortunate: Bram's 15")


async def test_a_call_against_fear_has_one_menu_of_rerolls(sea, dice):
    card = await sea.gm.does("sea fear", rating=3)
    assert card.buttons == ["Details"]
    dice.face = 9
    assert "Rerolled from" in await sea.ines.picks(card, "Throw a roll again", "Reroll: Inés")
