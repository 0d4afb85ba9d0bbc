"""Files to and from Discord."""

import io
import json
from collections.abc import Sequence
from pathlib import Path

import discord

from bot.cards.card import Button, note
from bot.delivery import UNDELIVERED
from bot.ui import answers, replies
from bot.ui.actions import Interaction
from rules.core.errors import Refusal
from rules.language.translate import tr
from rules.saving import documents

_LARGEST_REQUEST = 24 * 1024 * 1024
"""A boosted server allows larger files, but Discord takes no request over 25 MiB."""


def upload_limit(interaction: Interaction) -> int:
    return min(interaction.filesize_limit, _LARGEST_REQUEST)


async def send(
    interaction: Interaction,
    said: str,
    content: Path | bytes,
    filename: str | None = None,
    buttons: Sequence[Button] = (),
) -> None:
    """Privately. A file on the disk is read as it goes."""
    # Uploading can take longer than Discord waits, however quick the writing was.
    await answers.defer(interaction)
    file = discord.File(io.BytesIO(content) if isinstance(content, bytes) else content, filename)
    try:
        await replies.whisper(interaction, note(said, *buttons), [file])
    except discord.Forbidden:
        raise Refusal(tr("I may not attach files here. Ask a server manager to give me Attach Files.")) from None


async def send_json(interaction: Interaction, said: str, filename: str, document: object) -> None:
    await send(interaction, said, json.dumps(document, ensure_ascii=False, indent=1).encode(), filename)


async def fetch(file: discord.Attachment, limit: int) -> bytes:
    documents.check_size(file.size, limit)
    try:
        return await file.read()
    except UNDELIVERED:
        raise Refusal(tr("Discord would not give me {filename}. Attach it again.", filename=file.filename)) from None
