"""Showing how far long work has got, in the place where its answer will be."""

import time
from contextlib import suppress

from bot.cards import gauges
from bot.cards.card import Card
from bot.delivery import UNDELIVERED
from bot.ui import answers
from bot.ui.actions import Interaction
from rules.language import formats

REDRAW = 2.0
"""Seconds before the first report, and between one and the next."""


class Progress:
    """Call it with the share done, as often as is handy. Quick work shows nothing."""

    def __init__(self, interaction: Interaction, title: str) -> None:
        self._interaction = interaction
        self._title = title
        self._shown = time.monotonic()

    async def __call__(self, share: float) -> None:
        if time.monotonic() - self._shown < REDRAW:
            return
        await answers.defer(self._interaction)
        if answers.of(self._interaction).placeholder:
            card = self._interaction.client.render(
                Card(self._title, [f"{gauges.bar(round(100 * share), 100)} {formats.number(share, '.0%')}"]), None
            )
            with suppress(*UNDELIVERED):
                await self._interaction.edit_original_response(**card)
        self._shown = time.monotonic()
