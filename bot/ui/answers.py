"""The first answer to an interaction, which Discord takes only once, and only within three seconds."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import Literal

import discord

from bot.cards.card import Button
from bot.delivery import UNDELIVERED
from bot.ui import picks
from bot.ui.actions import Interaction

PATIENCE = 2.0
"""Seconds from an interaction's arrival after which its answer is deferred."""

Audience = Literal["private", "public"]


@dataclass(slots=True)
class Answer:
    """How far the answer to one interaction has got."""

    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    audience: Audience = "private"
    """Who would see it if it were deferred now. A defer fixes that, and a move may yet be refused or prove secret."""
    placeholder: bool = False
    """Whether Discord is showing “thinking…”, which stays until it is replaced."""
    ways_back: Callable[[], list[Button]] = list
    """Gives the buttons that a refusal offers, so that nothing typed is lost."""
    outcome: Callable[[], str] = str
    """While its move is being shown, gives what that did, in a line, for a receipt."""
    form: dict[str, str] = field(default_factory=dict)
    """The form that it submitted, with mentions as names."""


def of(interaction: Interaction) -> Answer:
    known = interaction.client.answers
    return known.get(interaction.id) or known.setdefault(interaction.id, Answer())


def start_deadline(interaction: Interaction) -> None:
    """Defer in time, whatever the running task is then waiting for. Autocomplete cannot be deferred."""
    task = asyncio.current_task()
    if task and interaction.type is not discord.InteractionType.autocomplete:
        background = interaction.client.background
        timer = asyncio.get_running_loop().call_later(PATIENCE, lambda: background.start(defer(interaction)))
        task.add_done_callback(lambda _: timer.cancel())


@asynccontextmanager
async def first(interaction: Interaction, *, redraws: bool = False) -> AsyncIterator[bool]:
    """Whether the first answer is still to be given. Inside, the deadline cannot give it.

    `redraws` says that the answer will take the place of the card that was used, if that is private.
    """
    async with of(interaction).lock:
        if not redraws:
            with suppress(*UNDELIVERED):
                await picks.clear_now_or_never(interaction)
        yield not interaction.response.is_done()


async def defer(interaction: Interaction) -> None:
    """Show “thinking…”, unless the interaction has been answered."""
    answer = of(interaction)
    async with first(interaction) as unanswered:
        if unanswered:
            with suppress(*UNDELIVERED):
                await interaction.response.defer(ephemeral=answer.audience == "private", thinking=True)
                answer.placeholder = True
