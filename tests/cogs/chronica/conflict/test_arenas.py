"""A whole conflict in each arena, as people play it, with the taps and messages that it may cost."""

from contextlib import contextmanager

from rules.chronica.conflict.state import Ongoing
from tests.cards import details


@contextmanager
def posting(table):
    """Afterwards the list holds the public messages that were posted inside, the tracker aside."""
    before, posted = {message.id for message in table.public()}, []
    yield posted
    posted += [m for m in table.public() if m.id not in before and m.text and "GM…" not in m.buttons]


async def nothing_waits(table):
    return all(one.done for one in (await table.stored()).all(Ongoing))


def pinged(message, person):
    return f"<@{person.id}>" in message.message.content


async def test_a_combat(table, dice):
    gm, wat, hawise = table.gm, table.wat, table.hawise
    await gm.does("npc add", name="Odo", template="young knight")
    await gm.does("npc add", name="Guard", die="d6", count=3)
    start = await gm.does("conflict start", arena="combat", stakes="capture or escape")
    assert "Side 1: Wat · Hawise\nSide 2: Odo · Guard 1–3" in start and table.tracker.id > start.id
    assert "combat, round 1\nStakes: capture or escape\nTo act: Wat, Hawise, Odo and Guard 1–3" in table.tracker

    # A player attacks: one command, no tap, one message.
    dice.will(6, 2, 9, 3)
    with posting(table) as posted:
        card = await wat.does("attack", target="guard 3")
    assert [message.id for message in posted] == [card.id] and await nothing_waits(table)
    assert card.text.splitlines()[:4] == [
        "Wat",
        "Wat hits Guard 3 for 1",
        "6, (2) · Aim with the bow",
        "3 · Guard 3 defends with Fitness",
    ]
    assert "▸ Guard 1, 2 ● 1\nGuard 3 ○ 0 · out" in table.tracker

    # A player defends: one tap, one more to spend Ardor, one more to choose an injury.
    dice.will(8, 5)
    with posting(table) as posted:
        card = await gm.does("attack", as_="Odo", target="Hawise")
        assert pinged(card, hawise) and "Roll 9 or more to stop it." in card and "Fitness is still rolled" in card
        # Parry stops a third of such blows, and the armour a fifth of the rest.
        assert card.buttons == ["Parry d12 d8: 46.7%", "Armour only: 20.0%", "More…", "Resolve", "Details"]
        assert "Waiting: Hawise to defend (<t:" in table.tracker
        assert "not your character" in await table.refuses(wat.presses(card, "Parry"))
        await hawise.picks(card, "If it gets through", "helm")
        dice.will(5, 1, 5, 3, 3)
        await hawise.presses(card, "Parry")
        assert card.buttons == ["Lose 2 Vigor", "Lose 1 and take a d8 injury", "Resolve", "Details"]
        await hawise.presses(card, "Lose 1")
        assert await nothing_waits(table)
        await gm.fills(await gm.presses(card, "Name the injury"), name="Cut arm")
    assert [message.id for message in posted] == [card.id]
    assert "Odo wounds Hawise" in card and "Hawise suffers Cut arm d8" in card and "Hawise: Vigor 3 → 2" in card
    assert "Hawise ●●○ 2 · Ardor 2 · reaction used\nCut arm d8 (injury)" in table.tracker

    # A group attacks: one command, and its victim answers it all with one tap.
    dice.will(2, 3)
    with posting(table) as posted:
        card = await gm.does("attack", as_="Guards", target="Wat")
        dice.will(4, 4)
        await wat.presses(card, "Reflex")
    assert len(posted) == 1 and "Wat stops Guard 1, 2" in card and await nothing_waits(table)

    # By buttons: Act, target, Roll.
    builder = await hawise.presses(await hawise.presses(table.tracker, "Act"), "Odo")
    assert builder.private and "chance of success" in builder
    dice.will(8, 7, 1, 1, 2, 2)
    with posting(table) as posted:
        await hawise.presses(builder, "Roll")
    [card] = posted
    assert "Hawise hits Odo for 2" in card and "Round 2 begins." in card
    assert table.tracker.id > card.id and "round 2" in table.tracker

    # One sweep at two.
    dice.will(6, 6)
    card = await hawise.does("attack", target="Guards")
    await hawise.picks(card, "Give the 6", "Guard 2")
    dice.will(1, 1)
    await hawise.presses(card, "Deal them round")
    assert "Hawise hits Guard 1, 2" in card

    # Acting twice is refused, with its price on offer.
    refusal = await hawise.is_refused("attack", target="Odo", skill="Brawl")
    assert refusal.buttons[:2] == ["Extra action, 1 Ardor", "Ask the GM"]
    builder = await hawise.presses(refusal, "Extra action")
    dice.will(4, 1)
    await hawise.presses(builder, "Roll")
    assert "The combat goes to Wat and Hawise: capture or escape" in table.last
    assert (
        "The combat goes to Wat and Hawise" in start
        and "On to chase" in start.buttons
        and "On to chase" in table.tracker.buttons
    )
    assert (await table.sheet("Hawise")).ardor == 1


async def test_a_parley_and_the_losers_second_try(table, dice):
    gm, wat, hawise = table.gm, table.wat, table.hawise
    await gm.does("npc add", name="Prior", template="bishop")
    start = await gm.does("conflict start", arena="parley")
    assert "Only the GM" in await table.refuses(wat.presses(start, "Cast"))
    await gm.picks(await gm.presses(start, "Cast"), "Choose", "Wat")
    await gm.fills(await gm.presses(start, "Stakes"), stakes="sanctuary")
    await gm.presses(start, "Side 2 is outnumbered")
    assert "Stakes: sanctuary" in start and "Wat" not in start
    assert "Outnumbered d6" in table.tracker and "Looking on:\nWat" in table.tracker
    assert list(await hawise.is_offered("attack", "skill")) == ["Command", "Entice", "Deceive"]

    # A forbidden skill is refused, and the GM may be asked.
    refusal = await hawise.is_refused("attack", target="Prior", skill="Strike")
    assert "In parley, Hawise attacks with Command, Entice or Deceive" in refusal
    await hawise.presses(refusal, "Ask the GM")
    await gm.presses(table.last, "Uphold")
    dice.will(3, 1, 2, 2, 1)
    card = await hawise.does("attack", target="Prior", tool="sword")
    assert "Hawise hits Prior for 1" in card and "Hawise: Ardor 3 → 2" in card

    dice.will(3, 3)
    card = await gm.does("attack", target="Hawise", invoke="Silver")
    assert "Hawise: Ardor 2 → 3" in card and "Hawise: Ardor 3 (+1 from Prior)" in await details(wat, card)
    assert [label.split()[0] for label in card.buttons] == ["Empathy", "Deceive", "Will", "More…", "Resolve", "Details"]
    builder = await hawise.presses(await hawise.presses(card, "More…"), "Build a reaction")
    await hawise.picks(builder, "Invoke", "Blunt")
    dice.will(2, 2, 1)
    await hawise.presses(builder, "Roll")
    await hawise.presses(card, "Lose 2")

    # A maneuver on oneself is opposed from the same card.
    dice.will(4)
    card = await gm.does("maneuver", condition="Has the room", skill="Command")
    await hawise.presses(card, "Oppose")
    assert "Will d4: 0.0%, 1 Ardor" in card.buttons
    await hawise.presses(card, "Let it pass")
    assert "Has the room d6 on Prior, free for Prior" in card

    dice.will(1, 4)
    assert "The parley goes to Prior: sanctuary" in await hawise.does("attack", target="Prior", rush=True)
    assert "Only the GM" in await table.refuses(wat.presses(start, "On to combat"))
    await hawise.presses(table.tracker, "On to combat")
    assert "combat, round 1" in table.tracker and "Hawise ●●● 3" in table.tracker


async def test_a_subterfuge_in_stages(table, dice):
    gm, wat, hawise = table.gm, table.wat, table.hawise
    await gm.does("npc add", name="Guard", die="d6", count=4)
    start = await gm.does("conflict start", arena="subterfuge", stages=2, stakes="out of the tower")
    assert "Stages: 2" in start and "Thieves: Wat · Hawise\nGuards: Guard 1, 2" in start

    # Two people are waited for on one card, each with their own buttons.
    dice.will(3, 2)
    with posting(table) as posted:
        card = await gm.does("attack", target="Wat; Hawise")
        assert pinged(card, wat) and pinged(card, hawise)
        assert "3 · Guard 1 goes for Wat" in card
        await wat.picks(card, "If it gets through", "Wat: Vigor Rush")
        await wat.picks(card, "If it gets through", "Wat: Roof-runner")
        await wat.picks(card, "If it gets through", "Wat: drop Vigor Rush")
        assert "not your character" in await table.refuses(wat.picks(card, "If it gets through", "Hawise: Loyal"))
        dice.will(2, 2, 2)
        await wat.presses(card, "Wat: Hide only")
        assert "Wat: Ardor 3 → 2" in card
        dice.will(4)
        await hawise.presses(card, "Reflex")
    assert len(posted) == 1 and await nothing_waits(table)

    await hawise.presses(table.tracker, "Pass")
    dice.will(6, 6)
    builder = await wat.picks(await wat.presses(table.tracker, "Act"), "Attack several", "Guard (all)")
    await wat.presses(builder, "Roll")
    card = table.last
    dice.will(1, 1)
    await wat.presses(card, "Deal them round")
    assert "Guard 1, 2 are led astray." in card
    assert "Waiting: the GM to open the next stage" in table.tracker

    await gm.presses(await gm.presses(table.tracker, "Act"), "Open the next stage")
    assert "stage 2 of 2" in table.tracker and "Wat ●●○ 2" in table.tracker
    await gm.does("conflict concede", as_="Guard 4")
    dice.will(6, 6, 1)
    card = await wat.does("attack", target="Guards")
    assert "The subterfuge goes to Wat and Hawise: out of the tower" in card and "Injury" not in card


async def test_naming_a_chases_injury_names_the_one_on_that_card(table, dice):
    gm = table.gm
    await gm.does("npc add", name="Guard", die="d6")
    await gm.does("conflict start", arena="chase")
    for faces in ((1, 1, 4, 4, 2), (4, 4, 1, 4, 2)):
        card = await gm.does("chase", terrain="Cliff Climb d4")
        dice.will(*faces)
        await gm.presses(card, "Resolve")
    assert "All 1s: Hawise" in card
    [option] = (await gm.presses(card, "Name the injury")).result.modal["components"][0]["component"]["options"]
    assert option["default"] and "Hawise" in option["label"]


async def test_a_chase(table, dice):
    gm, wat, hawise = table.gm, table.wat, table.hawise
    await gm.does("npc add", name="Guard", die="d6", count=6)
    await gm.does("conflict start", arena="chase")
    assert "Waiting: the GM to offer terrain" in table.tracker

    # A round: one command, one tap to pick, one tap for each player, and one message.
    with posting(table) as posted:
        card = await gm.does("chase", terrain="Cliff Climb d10; Stream Swim d8", endure="Armour d6")
        assert card.buttons == ["Cliff: Climb d10", "Stream: Swim d8"]
        await wat.presses(card, "Cliff")
        assert "Hawise d4: 25.0%" in card
        await wat.presses(card, "Run")
        assert "Waiting: Hawise to run" in table.tracker and "Wat to run" not in table.tracker
        assert "not waiting on a runner of yours" in await table.refuses(wat.presses(card, "Run"))
        dice.will(5, 2, 1, 4, 4, 4, 2, 2, 2, 3)
        await hawise.presses(card, "Run")
    assert len(posted) == 1 and await nothing_waits(table)
    assert "Climb against 3" in card and "All 1s: Hawise takes a d8 injury" in card
    assert "Guard 4–6 are left behind." in card and card.text.count("left behind") == 1
    assert "Guard 1–3 ● 1\nGuard 4–6 ○ 0 · left behind" in table.tracker
    await gm.fills(await gm.presses(card, "Name the injury"), injury="Unnamed injury d8 (Hawise)", name="Turned ankle")
    assert "Turned ankle d8" in table.tracker

    # Maneuvers come first. The GM's buttons ask whom they are for.
    await gm.does("vigor set", character="Hawise", amount=1)
    assert "Only the GM" in await table.refuses(wat.presses(card, "Next terrain"))
    form = await gm.presses(card, "Next terrain")
    assert form.result.modal["components"][1]["component"]["value"] == "Armour d6"
    await gm.fills(form, terrain="Slope Climb d8", endure="")
    card = table.last
    form = await wat.presses(card, "Maneuver")
    builder = await wat.fills(form, condition="Off balance", target="Guard 1", hinders="Climb")
    await wat.picks(builder, "Choose a skill", "Fitness")
    dice.will(4, 4)
    await wat.presses(builder, "Roll")
    assert "Off balance d6 on Guard 1, free for Wat" in table.last
    assert "(-1 extra action)" in await details(wat, table.last)
    assert "Who gives up?" in await table.refuses(gm.presses(card, "Give up"))
    builder = await wat.presses(card, "Invoke or endure")
    await wat.picks(builder, "Invoke", "Roof-runner")
    await wat.presses(builder, "Roll")
    dice.will(8, 6, 6, 2, 4, 5, 6, 5)
    await gm.picks(await gm.presses(card, "Run"), "Choose", "Hawise")
    assert "Hawise is caught." in card and dice.thrown[-4:] == [4, 6, 6, 8]
    await gm.picks(card, "A guard may stop to hold Hawise", "Guard 2")

    card = await gm.does("chase", terrain="Road d6")
    await gm.picks(await gm.presses(card, "Give up"), "Choose", "Guard (all)")
    assert "The chase goes to Wat and Hawise" in table.tracker and not card.buttons
