"""Reading an interaction, and answering it whether or not an answer has begun."""

import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from io import BytesIO
from typing import Any

import discord

from bot import logs
from bot.cards import way_back
from bot.cards.card import Card, Row, note
from bot.concurrency import Locks
from bot.delivery import UNDELIVERED
from bot.store.campaigns import AlreadyDone
from bot.store.files import Damaged, StorageError
from bot.ui import answers, picks
from bot.ui.actions import Interaction
from bot.ui.answers import Audience
from bot.ui.rendering import PICTURE_FILE
from rules.core.campaign import Actor
from rules.core.errors import Refusal
from rules.core.table import AnyTable
from rules.language.translate import Message, tr

log = logging.getLogger(__name__)

_POSTED = Message("It is posted in the channel.")
_DAMAGED = Message("What I keep is damaged: {part} cannot be read. Nothing was changed; tell whoever hosts me.")
_DAMAGED_BUT_SAVED = Message(
    "What I keep is damaged: {part} cannot be read. Your move is saved; tell whoever hosts me."
)
_ALREADY_ANSWERED = 40060
_MANAGES_SERVER = discord.Permissions(manage_guild=True, administrator=True).value

sending, editing = Locks(), Locks()
"""By channel. discord.py believes each reply's count of what is left in a bucket, which leaves out the requests that
are still on their way. So two at once in the same bucket can overdraw it, and get a 429."""


class NotShown(Exception):
    """A move was saved, and then showing it failed. That failure is this exception's cause."""


@contextmanager
def after_saving() -> Iterator[None]:
    """Inside, a fault must not be reported as having changed nothing."""
    try:
        yield
    except Refusal:
        raise
    except Exception as error:
        raise NotShown from error


def _parent(interaction: Interaction) -> int | None:
    channel = interaction.channel
    return channel.parent_id if isinstance(channel, discord.Thread) else None


def actor(interaction: Interaction) -> Actor:
    return Actor(
        user=interaction.user.id,
        channel=interaction.channel_id or 0,
        parent=_parent(interaction),
        manages_server=bool(interaction.permissions.value & _MANAGES_SERVER),
        now=((interaction.id >> 22) + discord.utils.DISCORD_EPOCH) // 1_000,
    )


def campaign_here(interaction: Interaction) -> int | None:
    return interaction.client.play.campaign_at(interaction.channel_id or 0, _parent(interaction))


def require_campaign(interaction: Interaction) -> int:
    if campaign := campaign_here(interaction):
        return campaign
    raise Refusal(tr("There is no campaign in this channel. Start one with /campaign start, or use /campaign link."))


async def current_table(interaction: Interaction) -> AnyTable:
    """The campaign here, as the person who acted sees it."""
    play, key = interaction.client.play, require_campaign(interaction)
    return play.table(await play.campaign(key), actor(interaction))


def from_private_card(interaction: Interaction) -> bool:
    return interaction.message is not None and interaction.message.flags.ephemeral


def _with_way_back(interaction: Interaction, card: Card) -> Card:
    return way_back.added(card) if campaign_here(interaction) else card


def receipt(interaction: Interaction, buttons: Sequence[Row] = (), said: str = "") -> Card:
    """The private card that closes an interaction, by saying what its move did."""
    back = [way_back.button(on_receipt=True)] if campaign_here(interaction) else []
    return Card(said or answers.of(interaction).outcome() or _POSTED(), rows=[*buttons, back], brief=True)


def _controls(message: discord.Message) -> set[tuple[int, str]]:
    """The type and the id of each of a message's buttons and menus."""
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    return {(item.type.value, getattr(item, "custom_id", None) or "") for row in rows for item in row.children}


async def with_picture(interaction: Interaction, card: Card) -> tuple[Card, Callable[[], list[discord.File]]]:
    """The card as it can be sent, and what makes its files: each attempt to send uses them up."""
    if card.picture is None:
        return card, list
    if not interaction.app_permissions.attach_files:
        footer = " · ".join(filter(None, (card.footer, tr("I need Attach Files here to show the picture"))))
        return replace(card, picture=None, footer=footer), list
    data = await interaction.client.pictures.read(require_campaign(interaction), card.picture)
    if data is None:
        return replace(card, picture=None), list
    return card, lambda: [discord.File(BytesIO(data), PICTURE_FILE, description=card.title)]


async def answer(interaction: Interaction, card: Card, audience: Audience, files: Sequence[discord.File] = ()) -> None:
    """Show a card in a new message of the interaction's own, which needs no permission in the channel."""
    card, picture = await with_picture(
        interaction, _with_way_back(interaction, card) if audience == "private" else card
    )
    if card.picture:
        # Uploading can take longer than Discord waits.
        await answers.defer(interaction)
        files = [*files, *picture()]
    message, state = interaction.client.render(card, campaign_here(interaction)), answers.of(interaction)
    async with answers.first(interaction) as unanswered:
        if unanswered:
            sent = await interaction.response.send_message(**message, files=files, ephemeral=audience == "private")
            picks.drawn(interaction, card, sent.message_id, interaction.edit_original_response)
            return
    waiting, state.placeholder = state.placeholder, False
    if waiting and state.audience == audience:
        original = await interaction.edit_original_response(**message, attachments=files)
        picks.drawn(interaction, card, original.id, original.edit)
        return
    if waiting:
        await interaction.delete_original_response()
    further = await interaction.followup.send(**message, files=files, ephemeral=audience == "private", wait=True)
    picks.drawn(interaction, card, further.id, further.edit)


async def whisper(interaction: Interaction, card: Card, files: Sequence[discord.File] = ()) -> None:
    """Show a card in a new message that only this person sees."""
    await answer(interaction, card, "private", files)


async def replace_pressed(interaction: Interaction, card: Card) -> bool:
    """Answer by redrawing the message whose button was pressed. False if it is too late for that."""
    card = _with_way_back(interaction, card) if from_private_card(interaction) else card
    async with answers.first(interaction, redraws=True) as unanswered:
        if unanswered and interaction.message:
            message = interaction.client.render(card, campaign_here(interaction))
            if any(embed.image.url for embed in interaction.message.embeds):
                # Otherwise the last card's picture would stay, as a loose file.
                message["attachments"] = []
            await interaction.response.edit_message(**message)
            picks.drawn(interaction, card, interaction.message.id, interaction.edit_original_response)
        return unanswered


async def show(interaction: Interaction, card: Card) -> None:
    """Show a private card, in place of the private card that led to it."""
    # A finished card has the move's own cards under it, so what it leads to starts afresh at the foot of the channel.
    message = interaction.message
    finished = message is not None and any(way_back.is_on_receipt(key) for _, key in _controls(message))
    if finished or card.picture or not from_private_card(interaction) or not await replace_pressed(interaction, card):
        await whisper(interaction, card)


async def announce(interaction: Interaction, card: Card, *, reply_to: int | None = None) -> int | None:
    """Show a card to the whole channel by whichever route works, and give the message's id."""
    if not interaction.app_permissions.attach_files:
        card, _ = await with_picture(interaction, card)
    to_channel = from_private_card(interaction) or reply_to or card.picture
    if to_channel and not interaction.response.is_done():
        # The card cannot be the answer, and a post to the channel may be held up by its rate limit or its upload.
        await acknowledge(interaction)
    async with answers.first(interaction) as unanswered:
        if unanswered and not to_channel:
            message = interaction.client.render(card, campaign_here(interaction), new=True)
            try:
                return (await interaction.response.send_message(**message)).message_id
            except UNDELIVERED as error:
                if getattr(error, "code", None) == _ALREADY_ANSWERED:
                    # This was discord.py's second attempt, and the first went through although it seemed to fail.
                    with suppress(*UNDELIVERED):
                        return (await interaction.original_response()).id
                log.warning("Could not answer an interaction (%s); posting to the channel", logs.cause(error))
    return await post(interaction, card, reply_to=reply_to)


async def post(interaction: Interaction, card: Card, *, reply_to: int | None = None) -> int:
    """Post a card in the channel, without waiting for the first answer, and give the message's id."""
    card, picture = await with_picture(interaction, card)
    message = interaction.client.render(card, campaign_here(interaction), new=True)
    channel = interaction.client.get_partial_messageable(interaction.channel_id or 0)
    if reply_to:
        message["reference"] = channel.get_partial_message(reply_to).to_reference(fail_if_not_exists=False)
    try:
        async with sending[channel.id]:
            return (await channel.send(**message, files=picture())).id
    except discord.Forbidden:
        # An interaction's own messages need no permission in the channel.
        message.pop("reference", None)
        await acknowledge(interaction)
        return (await interaction.followup.send(**message, files=picture(), wait=True)).id


async def acknowledge(interaction: Interaction, said: str = "") -> None:
    """Close an interaction whose results, if any, are shown elsewhere."""
    with suppress(*UNDELIVERED):
        async with answers.first(interaction, redraws=True) as unanswered:
            if unanswered and interaction.message is not None and not from_private_card(interaction):
                await interaction.response.defer()
                return
        if unanswered or answers.of(interaction).placeholder:
            await show(interaction, receipt(interaction, said=said))


async def report(interaction: Interaction, error: BaseException) -> None:
    """The one error policy, for commands, buttons, menus and forms."""
    if isinstance(error, discord.app_commands.CommandInvokeError):
        error = error.original
    if isinstance(error, AlreadyDone):
        return
    if isinstance(error, Refusal):
        said = error.args[0]  # As it was given, since it may be markup.
    elif isinstance(error, discord.app_commands.TransformerError):
        said = tr("One of those options could not be read. Pick it from Discord's list and try again.")
    elif isinstance(error, discord.app_commands.CommandNotFound | discord.app_commands.CommandSignatureMismatch):
        said = tr("That command has changed since your Discord last loaded it. Restart Discord and try again.")
    else:
        said = _fault(interaction, error)
    ways_back = [] if isinstance(error, NotShown) else answers.of(interaction).ways_back()
    with suppress(*UNDELIVERED):
        await whisper(interaction, note(said, *ways_back))


def _is_not_on_its_card(interaction: Interaction) -> bool:
    """Such an id may hold arguments that no card offers, and that no handler need make sense of."""
    if interaction.type is not discord.InteractionType.component or interaction.message is None:
        return False
    data: Mapping[str, Any] = interaction.data or {}
    return (data.get("component_type"), data.get("custom_id")) not in _controls(interaction.message)


def _fault(interaction: Interaction, error: BaseException) -> str:
    """Tell the host what went wrong, and give what to tell the player."""
    saved = isinstance(error, NotShown)
    error = (error.__cause__ or error) if saved else error
    name = f"/{interaction.command.qualified_name}" if interaction.command else "A button or form"
    if isinstance(error, (StorageError, *UNDELIVERED)):
        log.error("%s failed: %s", name, logs.cause(error))
    elif _is_not_on_its_card(interaction) and not saved:
        log.warning("A button that is not on its card could not be read", exc_info=error)
        return tr("That button is no longer on its card, and nothing was changed. Use the card as it is now.")
    else:
        log.error("%s failed", name, exc_info=error)
    if isinstance(error, Damaged):
        return (_DAMAGED_BUT_SAVED if saved else _DAMAGED)(part=error.shown_part)
    if saved:
        return tr("Your move is saved, but I could not show it. /log shows it, and /tracker how things stand.")
    if isinstance(error, StorageError):
        return tr("I cannot save just now, so nothing was changed. Try again soon; if it lasts, tell whoever hosts me.")
    return tr("Something went wrong on my side, and nothing was changed. Try again, or tell whoever hosts me.")
