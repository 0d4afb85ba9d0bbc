"""The tour: five cards that lead one visitor through Chronica Feudalis, as a player and as the GM.

Each card's button makes a real move, and the next card follows as soon as the journal shows that the step was taken.
"""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import discord
from discord.ext import commands

from bot.cards import text, way_back
from bot.cards.card import Button, Card, note
from bot.cards.routes import Route
from bot.client import Chronicler
from bot.store.messages import Posted
from bot.ui import replies
from bot.ui.actions import Interaction, action
from bot.ui.moves import play
from rules.campaigns import notes
from rules.chronica.character import compels
from rules.chronica.conflict import staging
from rules.chronica.conflict.events import ExchangeOpened
from rules.chronica.rolling.checks import Checked
from rules.core.campaign import Actor
from rules.core.events import Event, TokenMoved
from rules.core.table import NOBODY, AnyTable
from rules.language import languages
from rules.language.translate import Message, tr, tr_name

HERO = "Tibalt"
ASPECT = Message("Soft on strays")
HANDOUT = Message("The toll-keeper's letter")
_PLAYER = "Player 1"


def _tour(interaction: Interaction) -> "Tour":
    return next(cog for cog in interaction.client.cogs.values() if isinstance(cog, Tour))


@action("tour.compel")
async def compel(interaction: Interaction) -> None:
    trouble = tr("A pup whines in the yard, right under the lamp.")
    await play(interaction, compels.offer, HERO, _tour(interaction).aspect, trouble)
    await _tour(interaction).shorten(tr("Now view as {player}, and accept or refuse.", player=_PLAYER))


@action("tour.fight")
async def fight(interaction: Interaction) -> None:
    await play(interaction, staging.start, staging.ConflictRequest("combat", stakes=tr("capture or escape")))
    await _tour(interaction).shorten(tr("Now view as {player}. Press Act, choose a guard, and roll.", player=_PLAYER))


@action("tour.handout")
async def handout(interaction: Interaction) -> None:
    await play(interaction, notes.reveal, _tour(interaction).handout)


@action("tour.skip")
async def skip(interaction: Interaction, step: int) -> None:
    await replies.acknowledge(interaction)
    await _tour(interaction).leave(step)


class Step(NamedTuple):
    title: str
    lines: Sequence[str]
    button: Button | None
    """The step without one has a coin to tap."""
    is_done_by: Callable[[Event], bool]


def _on_the_page(name: str) -> text.Markup:
    """One of the simulator's own controls or people, whose names are always in English."""
    return text.bold(name)


def _steps() -> list[Step]:
    roll, offer, start, reveal = tr("Build a roll"), tr("Compel Tibalt"), tr("Start the fight"), tr("Reveal the letter")
    gm, press = _on_the_page("GM"), Message("As the {gm}, press {button}.")
    return [
        Step(
            tr("Make a roll"),
            [
                tr("Tibalt must get over a wall."),
                text.sentence(
                    Message("Under {menu}, choose {player}. Press {button}, choose {skill}, and roll."),
                    menu=_on_the_page("Viewing as"),
                    player=_on_the_page(_PLAYER),
                    button=text.bold(roll),
                    skill=tr_name("Climb"),
                ),
                text.quiet(tr("This page only imitates Discord.")),
            ],
            Button(roll, Route("chronica.roll", ()), "primary"),
            lambda event: isinstance(event, Checked),
        ),
        Step(
            tr("Give a coin"),
            [
                tr("A GM rewards good play by reacting to a post with a coin."),
                text.sentence(Message("View as the {gm}, and tap the coin below. Tibalt gains 1 Ardor."), gm=gm),
                text.quiet(tr("Unlike Discord, this page may not scroll to an answer. If nothing shows, scroll down.")),
            ],
            None,
            lambda event: isinstance(event, TokenMoved) and event.change > 0,
        ),
        Step(
            tr("Offer a compel"),
            [
                tr("Tibalt is soft on strays, and that can get him into trouble."),
                text.sentence(
                    Message("As the {gm}, press {button}. It offers him 1 Ardor to give in."),
                    gm=gm,
                    button=text.bold(offer),
                ),
            ],
            Button(offer, compel(), "primary"),
            lambda event: isinstance(event, TokenMoved) and event.card is not None,
        ),
        Step(
            tr("Fight"),
            [tr("The guards have heard something."), text.sentence(press, gm=gm, button=text.bold(start))],
            Button(start, fight(), "primary"),
            lambda event: isinstance(event, ExchangeOpened),
        ),
        Step(
            tr("Show a handout"),
            [
                tr("A letter falls from the guard's belt. The GM wrote it earlier, and no player can read it yet."),
                text.sentence(press, gm=gm, button=text.bold(reveal)),
            ],
            Button(reveal, handout(), "primary"),
            lambda event: isinstance(event, notes.Handout),
        ),
    ]


def _last_card() -> Card:
    code = languages.current().code
    option = "" if code == languages.ENGLISH.code else f" --language {code}"
    welcome, harbor = (text.Markup(f"`chronicler demo {scene}{option}`") for scene in ("welcome", "harbor"))
    lines = [
        text.sentence(
            Message("Play on from the tracker. {button} has what you did as the GM, and / lists every command."),
            button=text.bold(tr("GM…")),
        ),
        text.sentence(Message("{command} starts from an empty server, as your group will."), command=welcome),
        text.sentence(Message("{command} is Legend of the 7th Sea."), command=harbor),
        text.quiet(tr("Inside a card, this page shows a person as a long number, where Discord shows their name.")),
        text.quiet(tr("Its red badge only means that this server is not offered the other game's commands.")),
    ]
    return Card(tr("That is the tour"), lines, [[replace(way_back.button(), style="primary")]], "good")


def _card(number: int) -> Card:
    steps = _steps()
    if number == len(steps):
        return _last_card()
    step = steps[number]
    buttons = [*filter(None, [step.button]), Button(tr("Skip"), skip(number))]
    title = tr("Tour, {number} of {total}: {title}", number=number + 1, total=len(steps), title=step.title)
    return Card(title, step.lines, [buttons], "asking")


class Tour(commands.Cog):
    def __init__(self, bot: Chronicler, channel: int) -> None:
        self._bot, self._channel = bot, channel
        # As they were set up, whatever language the campaign is changed to.
        self.aspect, self.handout = ASPECT(), HANDOUT()
        self._step = 0
        self._moves_seen = 0
        self._shown: discord.Message | None = None
        self._advancing = asyncio.Lock()

    async def cog_load(self) -> None:
        async with self._advancing:
            await self._show(0)

    async def _table(self) -> AnyTable:
        """The campaign, whose language is spoken from here on."""
        play = self._bot.play
        campaign = await play.campaign(play.channels[self._channel])
        languages.speak(campaign.settings.language)
        return play.table(campaign, Actor(user=NOBODY, channel=self._channel))

    async def _redraw(self, card: Card) -> None:
        """The page does not always scroll, so a card that has been acted on shrinks, and its answer moves into view."""
        if self._shown:
            await self._shown.edit(**self._bot.render(card, self._bot.play.channels[self._channel]))

    async def shorten(self, what_is_left: str) -> None:
        async with self._advancing:
            await self._redraw(note(what_is_left, Button(tr("Skip"), skip(self._step))))

    async def _show(self, number: int) -> None:
        bot, table = self._bot, await self._table()
        campaign, steps = table.campaign.id, _steps()
        if number:
            await self._redraw(note(f"✓ {steps[self._step].title}"))
        self._step, self._moves_seen = number, table.campaign.moves
        channel = bot.get_partial_messageable(self._channel)
        self._shown = await channel.send(**bot.render(_card(number), campaign, new=True))
        if number < len(steps) and steps[number].button is None:
            hero = table.find(HERO).id
            await bot.messages.remember(Posted(self._shown.id, campaign, self._channel, "story", 0, hero))
            # The page has no emoji picker, but it can toggle a reaction that is already there.
            await self._shown.add_reaction(table.settings.emoji)

    async def leave(self, step: int) -> None:
        async with self._advancing:
            if step == self._step:
                await self._show(step + 1)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        """A step ends once its move has been shown in public, so that the next card comes below the result."""
        step, campaign = self._step, (await self._table()).campaign
        steps = _steps()
        if message.flags.ephemeral or step == len(steps):
            return
        for number in range(self._moves_seen + 1, campaign.moves + 1):
            entry = await self._bot.play.store.entry(campaign, number)
            if any(map(steps[step].is_done_by, entry.events)):
                await self.leave(step)

    @commands.Cog.listener()
    async def on_raw_message_edit(self, payload: discord.RawMessageUpdateEvent) -> None:
        await self.on_message(payload.message)
