"""/odds: exact chances, for free notation anywhere and for a character's own roll."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from io import BytesIO

import discord
from cachetools import LRUCache
from discord import app_commands
from discord.app_commands import Transform

from bot.cards import text
from bot.cards.card import Card, note
from bot.pictures import charts
from bot.ui import answers, replies
from bot.ui.actions import Interaction
from bot.workers import Workers
from cogs.common import options
from cogs.common.cog import Cog, command
from cogs.common.options import Given
from rules.core.errors import Refusal
from rules.core.names import Choice
from rules.dice import labels, notation, sums
from rules.dice.notation import Reader
from rules.dice.odds import Bar, Odds, Question
from rules.language.languages import Language, current
from rules.language.translate import tr

log = logging.getLogger(__name__)

EXAMPLES = "{}, {} or {}".format(*sums.EXAMPLES)
"""For the commands' descriptions, which are written in English."""
MOST_WAITING = 20
CHART_BYTES = 4 * 1024 * 1024

_WORKER = Workers(2)
_ANSWERS: LRUCache[tuple[Language, Question], Odds] = LRUCache(1_000)
_CHARTS: LRUCache[tuple[Language, str, tuple[Bar, ...]], bytes] = LRUCache(CHART_BYTES, len)
_waiting: list[int] = []
"""Who asked each question that is being worked out."""


def _asker(interaction: Interaction) -> int:
    """Whose turn the work takes: the server's, or outside one the person's."""
    return interaction.guild_id or interaction.user.id


async def _work_out(interaction: Interaction, question: Question) -> Odds:
    user = interaction.user.id
    if len(_waiting) >= MOST_WAITING or _waiting.count(user) >= 2:
        raise Refusal(tr("I am still working out earlier odds. Ask again in a moment."))
    _waiting.append(user)
    try:
        _ANSWERS[current(), question] = odds = await _WORKER.run(_asker(interaction), question.odds)
    finally:
        _waiting.remove(user)
    return odds


def _file(odds: Odds, picture: bytes) -> discord.File:
    return discord.File(BytesIO(picture), "odds.png", description=charts.alt_text(odds.caption, odds.bars))


async def answer(interaction: Interaction, question: Question, *, share: bool = False) -> None:
    """The words go out as soon as they are known, and a chart that has yet to be drawn joins them."""
    # Unlike a move's, this answer's audience is known beforehand, so it can be deferred in public.
    audience: answers.Audience = "public" if share else "private"
    answers.of(interaction).audience = audience
    odds = _ANSWERS.get((current(), question)) or await _work_out(interaction, question)
    chart = (current(), odds.caption, odds.bars)
    wanted = len(odds.bars) > 1 and interaction.app_permissions.attach_files
    picture = _CHARTS.get(chart) if wanted else None
    files = [_file(odds, picture)] if picture else []
    # A line of chat, because Discord puts a picture below that but above an embed.
    await replies.answer(interaction, Card(text.bold(odds.headline), odds.lines, brief=True), audience, files)
    if wanted and not picture:
        try:
            _CHARTS[chart] = picture = await _WORKER.run(_asker(interaction), charts.draw, odds.caption, odds.bars)
            await interaction.edit_original_response(attachments=[_file(odds, picture)])
        except discord.HTTPException as error:
            log.warning("Could not add a chart (%s); the words stand", error.status)


async def readers(interaction: Interaction) -> tuple[list[Reader], Reader | None]:
    """Every game's reader of free notation, and that of the game which is played here."""
    every: list[Reader] = [ui.game.read_notation for ui in interaction.client.uis.values()]
    with suppress(Refusal):
        return every, (await replies.current_table(interaction)).game.read_notation
    return every, None


async def notation_question(interaction: Interaction, dice: str) -> Question:
    return notation.question(dice, *await readers(interaction))


class _FromGameOdds(options.Offer):
    async def offered(self, interaction: Interaction, given: Given) -> Sequence[Choice[object]]:
        with suppress(Refusal):
            table = await replies.current_table(interaction)
            odds = table.game.odds
            return odds.targets(table) if self.free else odds.skills(table, given.get("as", ""))
        return []


Skill = Transform[str, _FromGameOdds("skill")]
Target = Transform[str, _FromGameOdds("vs", free=True)]


class Chances(Cog):
    @command()
    @app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
    @app_commands.allowed_installs(guilds=True, users=True)
    @app_commands.rename(as_="as")
    @app_commands.describe(
        dice=f"Any dice that /r takes, such as {EXAMPLES}",
        skill="In a campaign: your character's own roll, and what spending on it would buy",
        vs="The target: a number, a Chronica difficulty die, or with skill: a character",
        raises="7th Sea: the Raises already called",
        as_="With skill: weigh another character's roll",
        share="With dice: show the answer to everyone here",
    )
    async def odds(
        self,
        interaction: Interaction,
        dice: str = "",
        skill: Skill = "",
        vs: Target = "",
        raises: int = 0,
        as_: options.Controlled = "",
        share: bool = False,
    ) -> None:
        """Exact chances for any dice, or for your character's roll."""
        if dice and (skill or as_):
            raise Refusal(tr("That names both dice and a character's roll. Give dice:, or else skill:."))
        if dice:
            added = (f" vs {vs}" if vs else "") + (f" raises {raises}" if raises else "")
            question = await notation_question(interaction, labels.split(dice)[0] + added)
            await answer(interaction, question, share=share)
        elif not skill:
            said = tr(
                "Give dice:, such as {examples}. In a campaign, give skill: for your character's own roll.",
                examples=sums.examples(),
            )
            await replies.whisper(interaction, note(said))
        elif share:
            raise Refusal(tr("A character's odds can rest on secrets, so only you see them. Leave share: out."))
        else:
            table = await replies.current_table(interaction)
            await answer(interaction, table.game.odds.roll_options(table, skill, as_, vs, raises))
