"""The practice table's own set-up, with a visitor who does what its cards say."""

from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest

from bot import create_bot
from bot.demo.scenes import SCENES
from bot.demo.table import seated
from bot.pictures.emoji import SUBJECTS
from tests.harness import Person, ScriptedDice
from tests.pictures import plain
from tests.pseudo import mark


@asynccontextmanager
async def visit(scene, folder, dice=None, language="en"):
    bot = create_bot(folder / "practice.db", dice=dice or ScriptedDice(loose=True))
    async with seated(bot, language) as seating:
        await SCENES[scene](seating)
        table = SimpleNamespace(env=seating.env, discord=SimpleNamespace(only_cleared=()))
        yield [Person(table, actor, seating.channel) for actor in (seating.gm, seating.first, seating.second)]


def newest(person, label):
    return next(card for card in reversed(person.sees()) if label in card.buttons)


async def press(person, label):
    return await person.presses(newest(person, label), label)


class Always:
    """The best or the worst face of every die."""

    def __init__(self, pick):
        self.pick = pick

    def roll(self, sides):
        return self.pick(1, sides)


@pytest.mark.parametrize(("luck", "outcome", "answer"), [(max, "uccess", "Accept"), (min, "Failure", "Refuse")])
async def test_each_step_of_the_tour_can_be_taken_and_leads_to_the_next(tmp_path, luck, outcome, answer):
    async with visit("tour", tmp_path, Always(luck)) as (gm, player, _):
        tracker, first = gm.sees()
        assert "GM…" in tracker.buttons and "1 of 5" in first
        builder = await player.picks(await press(player, "Build a roll"), "Choose a skill", "Climb")
        await player.presses(builder, "Roll")
        rolled, coin = [card for card in player.sees() if not card.private][-2:]
        assert outcome in rolled and "2 of 5" in coin and not first.buttons

        await gm.reacts(coin)
        assert "Tibalt: Ardor 4 → 5" in gm.sees()[-2] and "3 of 5" in gm.sees()[-1]

        await press(gm, "Compel Tibalt")
        assert "Now view as Player 1" in player.sees()[-2] and "GM compels Tibalt" in player.sees()[-1]
        await press(player, answer)
        assert "4 of 5" in player.sees()[-1]

        await press(gm, "Start the fight")
        turn = await press(player, "Act")
        await player.presses(await player.presses(turn, "Guard 1"), "Roll")
        assert "5 of 5" in gm.sees()[-1]

        assert not any("salt carts" in card for card in player.sees())
        await press(gm, "Reveal the letter")
        letter, end = player.sees()[-2:]
        assert "salt carts" in letter and "That is the tour" in end
        assert "Act" in (await player.presses(end, "Tracker")).buttons


async def test_a_step_taken_from_the_wrong_seat_waits_and_any_step_can_be_skipped(tmp_path):
    async with visit("tour", tmp_path) as (_, player, _):
        for _ in range(3):
            await press(player, "Skip")
        refusal = await press(player, "Start the fight")
        assert refusal.private and "GM" in refusal and "4 of 5" in newest(player, "Skip")
        await press(player, "Skip")
        await press(player, "Skip")
        assert "That is the tour" in player.sees()[-1]


async def test_the_empty_server_has_only_the_welcome_and_nothing_was_uploaded(tmp_path):
    async with visit("welcome", tmp_path) as (gm, player, _):
        [welcome] = gm.sees()
        assert "I am Chronicler" in welcome and "I lack" not in welcome
        env = gm.table.env
        assert env.bot.emoji.markup.keys() == SUBJECTS.keys()
        assert not [sent for sent in env.http_requests if sent.method == "POST" and "emojis" in sent.path]
        assert "You are the GM" in await gm.presses(await gm.presses(welcome, "Start"), "Chronica")
        assert "Make a character" in (await player.presses(welcome, "Start")).buttons


async def test_both_heroes_at_the_harbor_have_the_skill_that_is_called(tmp_path):
    async with visit("harbor", tmp_path) as (_, *players):
        assert any("calls for Athletics" in card for card in players[0].sees())
        for player in players:
            assert "Athletics 3" in await player.does("sheet")


async def test_a_portrait_that_the_page_cannot_fetch_gives_way_to_the_initial(tmp_path):
    async with visit("scene", tmp_path) as (_, player, _):
        initial = (await player.does("roll", skill="Swim")).message.embeds[0].author.icon_url
        await player.does("portrait", picture=plain("red"))
        assert initial and (await player.does("roll", skill="Swim")).message.embeds[0].author.icon_url == initial


@pytest.mark.parametrize("scene", SCENES)
async def test_each_scene_is_set_up_in_the_language_asked_for(tmp_path, made_up, scene):
    async with visit(scene, tmp_path, language=made_up) as (gm, _, _):
        cards = gm.sees()
        # A refusal would be private too.
        assert {card.text for card in cards if card.private} <= {mark("The tracker is on its way down.")}
        assert mark("Start" if scene == "welcome" else "GM…") in {label for card in cards for label in card.buttons}


async def test_the_tour_finds_its_aspect_and_its_handout_in_another_language(tmp_path, made_up):
    async with visit("tour", tmp_path, language=made_up) as (gm, _, _):
        for label in ("Skip", "Skip", "Compel Tibalt", "Skip", "Skip", "Reveal the letter"):
            await press(gm, mark(label))
        for words in ("Soft on strays", "salt carts", "That is the tour"):
            assert any(mark(words) in card for card in gm.sees())
