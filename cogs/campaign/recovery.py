"""Finding one's feet: /undo, /redo, /todo and /help."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import discord
from discord import app_commands

from bot.cards import text
from bot.cards.card import Card
from bot.play import JournalRule
from bot.ui import replies, stories
from bot.ui.actions import Interaction, action
from bot.ui.moves import present
from cogs.common.cog import Cog, command
from cogs.common.options import Given, Offer
from cogs.common.waits import show_todo
from rules.core.errors import Refusal
from rules.core.names import Choice
from rules.dice import sums
from rules.language.translate import Message, tr
from rules.undo import moves

_NOT_A_MOVE = Message("That message is not the card of a move. Choose another, or use /undo move: to see them all.")


def _in_every_game() -> list[str]:
    return [
        "",
        text.bold(tr("At any time")),
        tr("The tracker's buttons lead to all of play."),
        tr("/todo lists what waits on you."),
        tr("/undo takes back a slip, and /redo restores it."),
        tr("/rule looks up any rule, and /odds gives exact chances."),
        tr("/say speaks as your character."),
        tr("/macro saves a roll that you make often."),
        tr("/log tells the story so far, and /stats counts it."),
        tr("/r rolls any dice, anywhere: {examples}.", examples=sums.examples()),
    ]


class _Moves(Offer):
    """Its choices are in the journal, which a table does not hold."""

    async def offered(self, interaction: Interaction, given: Given) -> Sequence[Choice[object]]:
        with suppress(Refusal):
            table = await replies.current_table(interaction)
            return moves.choices(table, await interaction.client.play.store.history(table.campaign, records=False))
        return []


EarlierMove = app_commands.Transform[str, _Moves(lambda table, given: ())]


async def _revise(interaction: Interaction, rule: JournalRule, *, latest: bool = False) -> None:
    campaign, actor = replies.require_campaign(interaction), replies.actor(interaction)
    await present(
        interaction, await interaction.client.play.revise(campaign, actor, rule, interaction.id, latest=latest)
    )


@action(stories.UNDO)
async def undo_move(interaction: Interaction, number: int) -> None:
    await _revise(interaction, partial(moves.undo_named, named=number))


@action(stories.REDO)
async def redo_move(interaction: Interaction, number: int) -> None:
    await _revise(interaction, partial(moves.redo, number=number))


async def _undo_card(interaction: Interaction, message: discord.Message) -> None:
    """Take back the move that a card tells, leaving later ones as they are (GM)."""
    client, table = interaction.client, await replies.current_table(interaction)
    table.gm_only(tr("Only the GM can take back an earlier move."))
    posted = await client.messages.find(message.id)
    if posted is None or posted.campaign != table.campaign.id or posted.role not in ("story", "prompt", "ping"):
        raise Refusal(_NOT_A_MOVE())
    number = posted.subject
    if posted.role != "story":
        number = await client.journal.move_that_made(posted.campaign, posted.subject)
        # A turn's card is opened by the move before it, which has a card of its own.
        cards = [event.card for event in (await client.play.store.entry(table.campaign, number)).events if event.card]
        if cards and cards[0] != posted.subject:
            raise Refusal(_NOT_A_MOVE())
    await undo_move.run(interaction, number)


class Recovery(Cog):
    message_menus = (("Undo move", _undo_card),)

    @command()
    @app_commands.describe(move="An earlier move to take back, leaving later ones as they are (GM)")
    async def undo(self, interaction: Interaction, move: EarlierMove = "") -> None:
        """Take back the latest move in this scene, or an earlier one."""
        await _revise(interaction, partial(moves.undo_named, named=move) if move else moves.undo, latest=not move)

    @command()
    async def redo(self, interaction: Interaction) -> None:
        """Restore what was just undone, with the same dice."""
        await _revise(interaction, moves.redo)

    @command()
    async def todo(self, interaction: Interaction) -> None:
        """List what is waiting on you, with links. The GM sees every wait, and can nudge."""
        await show_todo.run(interaction, 0)

    @command()
    async def help(self, interaction: Interaction) -> None:
        """The first five minutes."""
        if replies.campaign_here(interaction):
            ui = interaction.client.ui(await replies.current_table(interaction))
            card = Card(tr("{game}: the first five minutes", game=ui.game.title), [*ui.guide(), *_in_every_game()])
        else:
            lines: list[str] = [tr("This channel has no campaign yet. Whoever will be GM starts one:")]
            lines += [f"/campaign start game:{ui.game.key}" for ui in self.bot.uis.values()]
            lines += [tr("Then each player uses /character create. /help here will then say more.")]
            card = Card(tr("Chronicler: the first five minutes"), [*lines, *_in_every_game()])
        await replies.show(interaction, card)
