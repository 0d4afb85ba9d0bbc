"""Keeping each prompt's card, and the pings under it, in step with its record."""

from __future__ import annotations

import logging
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

import discord

from bot import logs
from bot.cards import text
from bot.cards.card import Button, Card, answering_rows, note, paged, with_overflow
from bot.concurrency import Locks
from bot.delivery import UNDELIVERED
from bot.play import Played
from bot.store.messages import Posted, Role
from bot.ui import replies, stories
from bot.ui.actions import Interaction, action
from bot.ui.game_ui import AnyGameUI
from rules.core.campaign import Actor, Prompt, Wait
from rules.core.errors import Refusal
from rules.core.table import NOBODY, AnyTable
from rules.language import languages
from rules.language.translate import tr

if TYPE_CHECKING:
    from bot.client import Chronicler

log = logging.getLogger(__name__)


def waits_on_card(table: AnyTable, prompt: Prompt) -> list[Wait]:
    """What a prompt waits for, with whatever waits on any others that share its card."""
    sharing = (other for other in table.all(Prompt) if other.shown_on == prompt.id != other.id)
    return [wait for each in (prompt, *sharing) for wait in each.waits]


def awaited(table: AnyTable, prompt: Prompt | None) -> list[int]:
    """The users whose answer a prompt is waiting for."""
    seats = {seat for wait in (waits_on_card(table, prompt) if prompt else ()) for seat in table.seats_for(wait)}
    return [user for user, seat in table.campaign.seats.items() if seat in seats]


def _ended(card: Card, outcome: Card) -> Card:
    """Where a byline says whom the card is about, its outcome becomes its title."""
    card = replace(card, rows=(), question=(), tone=outcome.tone, details=card.details or outcome.details)
    if card.byline and outcome.title:
        unsaid = [line for line in card.lines if not outcome.title.endswith(f": {line}")]
        return replace(card, title=outcome.title, lines=[text.quiet(card.title), *unsaid, *outcome.lines])
    return replace(card, lines=[*card.lines, *filter(None, [outcome.title]), *outcome.lines])


def draw(ui: AnyGameUI, table: AnyTable, prompt: Prompt | None, role: Role = "prompt") -> Card:
    if prompt is None:
        return note(tr("Undone."))
    table = table.in_public(prompt.channel)
    card = ui.prompt_card(table, prompt)
    if prompt.outcome:
        card = _ended(card, ui.story(table, prompt.outcome))
    if role == "ping":
        waiting = waits_on_card(table, prompt) and not prompt.outcome
        return replace(card, lines=(), rows=answering_rows(card), brief=True) if waiting else note(card.title)
    details = [Button(tr("Details"), stories.read_card(prompt.shown_on, 0))] if card.details else []
    return with_overflow(stories.with_buttons(card, details), read_prompt(prompt.id, 0))


@action("read-prompt")
async def read_prompt(interaction: Interaction, prompt_id: int, page: int) -> None:
    """A private copy of a prompt's card, buttons and all."""
    table = await replies.current_table(interaction)
    prompt = table.campaign.record(prompt_id)
    if not isinstance(prompt, Prompt):
        prompt = table.prompt(Prompt, prompt_id)
    card = interaction.client.ui(table).prompt_card(table.in_public(prompt.channel), prompt)
    await replies.show(interaction, paged(card, page, lambda to: read_prompt(prompt_id, to)))


class PromptCards:
    def __init__(self, client: Chronicler) -> None:
        self._client = client
        self._locks = Locks()

    def after(self, played: Played) -> None:
        """An open question shows live figures, such as Ardor to spend, so it follows the records that it reads."""
        changed = {change.id for change in played.changes}
        prompts = played.move.all(Prompt) if changed else ()
        shown = changed | {prompt.shown_on for prompt in prompts if prompt.id in changed}
        reworded = played.before.language not in (None, played.move.campaign.language)
        for prompt in prompts:
            reads = {*prompt.watches(played.move), *(wait.character for wait in prompt.waits)}
            if prompt.waits and prompt.shown_on not in shown and (reworded or reads & changed):
                shown.add(prompt.shown_on)
                self._client.background.start(self.refresh(played.before.id, prompt.shown_on))

    async def refresh(
        self,
        campaign_id: int,
        prompt_id: int,
        *,
        regardless: int | None = None,
        sparing: int | None = None,
        retiring: Mapping[int, Card] = {},
    ) -> None:
        """Edit whichever of a prompt's messages are behind. It draws the latest state, so the last edit is right.

        The message `regardless` is edited in any case, and the message `sparing` in none. Each ping in `retiring` is
        left as the card that is given for it, and is not edited again.
        """
        client = self._client
        async with self._locks[campaign_id, prompt_id]:
            messages = await client.messages.showing(campaign_id, prompt_id, "prompt", "ping")
            try:
                campaign = await client.play.campaign(campaign_id)
            except Refusal:  # The campaign has been deleted.
                return
            record = campaign.record(prompt_id)
            prompt = record if isinstance(record, Prompt) else client.play.closed.get((campaign_id, prompt_id))
            behind = []
            for posted in messages:
                if posted.id != sparing:
                    table = client.play.table(campaign, Actor(user=NOBODY, channel=posted.channel))
                    with languages.speaking(table.settings.language):
                        card = retiring.get(posted.id) or draw(client.ui(table), table, prompt, posted.role)
                    if card.digest != posted.digest or posted.id == regardless:
                        behind.append((posted, card))
            for posted, card in behind:
                await self._edit(posted, card)
            for message in retiring:
                await client.messages.forget(message)

    async def _edit(self, posted: Posted, card: Card) -> None:
        try:
            async with replies.editing[posted.channel]:
                await self._client.message(posted).edit(**self._client.render(card, posted.campaign))
        except discord.NotFound:
            await self._client.messages.forget(posted.id)
        except UNDELIVERED as error:
            log.warning("Could not edit a card (%s); its buttons still recheck everything", logs.cause(error))
        else:
            await self._client.messages.remember(posted._replace(digest=card.digest, character=card.character))
