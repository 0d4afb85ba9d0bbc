"""/r: dice with no campaign."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from urllib.parse import quote, unquote

from discord import app_commands

from bot.cards import text
from bot.cards.card import Button, Card
from bot.cards.dice import DiceLine, Face
from bot.ui import replies
from bot.ui.actions import Interaction, action
from cogs.common.cog import Cog, command
from cogs.dice import odds
from rules.campaigns.macros import FreeRoll
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.events import Tone
from rules.core.saved_commands import SavedCommand
from rules.dice import labels, notation, wording
from rules.dice.rolling import ThrownDie
from rules.dice.wording import Description
from rules.language.translate import tr, tr_plural

_ID_LIMIT = 100
_READABLE = " +;,!#'?<>=()*[]^"


def _faces(die: ThrownDie) -> Iterator[Face]:
    """A die that exploded into itself is pictured once for each of its faces."""
    for at, number in enumerate(die.faces, 1):
        exploded = die.exploded and (at < len(die.faces) or at == 1)
        yield Face(die.sides, number, "dropped" if die.dropped else "exploded" if exploded else "counted")


def _working(told: Description, caption: str) -> list[str]:
    """Nothing about a free roll is stored, so its arithmetic stays on the card, in quiet lines."""
    faces = [face for die in told.dice for face in _faces(die)]
    return [DiceLine(faces, caption, words=caption), *map(text.quiet, told.lines[1:])]


def _card(told: Sequence[Description], names: Sequence[str], heading: Sequence[str], tone: Tone) -> Card:
    """`names` are the rolls' own labels. One that they all share joins the heading."""
    if len(set(names)) == 1:
        heading, names = [*dict.fromkeys(filter(None, (names[0], *heading)))], [""] * len(names)
    if len(told) == 1:
        return Card(told[0].outcome, [*heading, *_working(told[0], told[0].lines[0])], tone=tone)
    # Every outcome comes before any working, which is what is cut if the card overflows.
    outcomes = [
        text.bold(
            tr("Roll {number}, {label}: {outcome}", number=number, label=name, outcome=each.outcome)
            if name
            else tr("Roll {number}: {outcome}", number=number, outcome=each.outcome)
        )
        for number, (name, each) in enumerate(zip(names, told, strict=True), 1)
    ]
    working = [
        line
        for number, each in enumerate(told, 1)
        for line in ("", *_working(each, tr("Roll {number}: {reading}", number=number, reading=each.lines[0])))
    ]
    return Card(tr_plural("{count:,} roll", "{count:,} rolls", len(told)), [*heading, *outcomes, *working])


def _buttons(interaction: Interaction, dice: str, label: str) -> list[Button]:
    """A button's id holds the whole roll, since nothing about it is stored. One too long for that gets no button."""
    dice, label = (quote(words, _READABLE) for words in (dice, label))
    buttons = (Button(tr("Again"), again(dice, label)), Button(tr("Odds"), show_odds(dice)))
    campaign = replies.campaign_here(interaction) or 0
    return [button for button in buttons if len(button.route.custom_id(campaign)) <= _ID_LIMIT]


async def _remember(interaction: Interaction, saved: SavedCommand) -> None:
    """Keep a roll at hand for /macro save, where there is a campaign to save it in."""
    with suppress(Refusal):
        campaign = (await replies.current_table(interaction)).campaign
        interaction.client.free_rolls[campaign.id, interaction.user.id] = FreeRoll(saved, campaign.moves)


async def _roll(interaction: Interaction, dice: str, label: str, *, secret: bool, by: str = "") -> None:
    rolls = notation.read(dice, *await odds.readers(interaction))
    results = [roll.formula.throw(interaction.client.play.dice) for roll in rolls]
    await _remember(interaction, SavedCommand.of("r", {"dice": dice, "label": label, "secret": secret}))
    games = [ui.game.describe_free_roll for ui in interaction.client.uis.values()]
    told = [wording.describe(result, games) for result in results]
    card = _card(told, [roll.label for roll in rolls], [line for line in (label, by) if line], results[0].tone)
    card = replace(card, rows=[_buttons(interaction, dice, label)])
    await (replies.whisper(interaction, card) if secret else replies.announce(interaction, card))
    # A macro picked from its private list is posted to the channel, which is no answer to the pick.
    await replies.acknowledge(interaction)


@action("r.again")
async def again(interaction: Interaction, dice: str, label: str) -> None:
    # Discord names who used a command, but not who pressed a button.
    by = tr("Rolled again by {player}", player=interaction.user.display_name)
    await _roll(interaction, unquote(dice), unquote(label), secret=replies.from_private_card(interaction), by=by)


@action("r.odds")
async def show_odds(interaction: Interaction, dice: str) -> None:
    await odds.answer(interaction, await odds.notation_question(interaction, unquote(dice)))


class FreeRolls(Cog):
    @command()
    @app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
    @app_commands.allowed_installs(guilds=True, users=True)
    @app_commands.describe(
        dice=f"Such as {odds.EXAMPLES}; separate several rolls with ;",
        label="What the roll is for",
        secret="Show it only to you",
    )
    async def r(self, interaction: Interaction, dice: str, label: str = "", secret: bool = False) -> None:
        """Roll any dice, anywhere."""
        dice, comment = labels.split(dice)
        await _roll(interaction, dice, limits.text(label or comment, tr("label")), secret=secret)
