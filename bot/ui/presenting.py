"""Showing a move that is already on disk: its story, its prompts and its pings."""

from __future__ import annotations

import logging
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from bot.cards.card import Card, Menu, note
from bot.concurrency import together
from bot.delivery import UNDELIVERED
from bot.play import Played
from bot.store.messages import Posted, Role
from bot.ui import prompts, replies, stories
from bot.ui.actions import Interaction, pressed
from rules.campaigns.notes import Handout, NotePassed
from rules.core.campaign import Prompt
from rules.core.events import Redone, RolledInSecret, Undone
from rules.core.move import AnyMove
from rules.language.translate import tr
from rules.undo.history import Entry

if TYPE_CHECKING:
    from bot.client import Chronicler

log = logging.getLogger(__name__)


def _changed_cards(played: Played) -> dict[int, tuple[Prompt | None, Prompt | None]]:
    """Each prompt whose card the move bears on, as it was and as it is."""
    changed = (old or new for _, old, new in played.changes)
    cards = {}
    for key in dict.fromkeys(record.shown_on for record in changed if isinstance(record, Prompt)):
        old, new = played.before.record(key), played.move.campaign.record(key)
        cards[key] = (old if isinstance(old, Prompt) else None, new if isinstance(new, Prompt) else None)
    return cards


def _struck(interaction: Interaction, move: AnyMove, entry: Entry) -> Card:
    public = [event for event in entry.seen_from(move.in_public()) if event.card is None]
    # A handout that is taken back must not stay legible.
    public = [event.but(text="") if isinstance(event, Handout) else event for event in public]
    return stories.undone(stories.story(interaction.client.ui(move), move, public))


def as_first_shown(interaction: Interaction, move: AnyMove, entry: Entry) -> list[Card]:
    client = interaction.client
    # A story's buttons name the campaign's latest move.
    then = client.play.table(replace(move.campaign, moves=entry.number), move.in_public().actor)
    public = [event for event in entry.seen_from(then) if event.card is None]
    return stories.public_cards(client.ui(move), then, public, repeatable=entry.threw and bool(entry.saved_command))


async def _edit(interaction: Interaction, posted: Posted, card: Card) -> None:
    client = interaction.client
    card, files = await replies.with_picture(interaction, card)
    with suppress(*UNDELIVERED):
        async with replies.editing[posted.channel]:
            await client.message(posted).edit(**client.render(card, posted.campaign), attachments=files())


async def _redraw_undone(interaction: Interaction, move: AnyMove) -> None:
    """Mark the cards of the moves that were undone or, after a redo, give them back."""
    client = interaction.client
    campaign = move.campaign
    for event in (event for event in move.events if isinstance(event, Undone | Redone)):
        for number in event.numbers:
            posts = await client.messages.showing(campaign.id, number, "story")
            if not posts:
                continue
            entry = await client.play.store.entry(campaign, number)
            if isinstance(event, Undone):
                cards = [_struck(interaction, move, entry)] * len(posts)
            else:
                cards = as_first_shown(interaction, move, entry)
            for posted, card in zip(posts, cards, strict=False):
                await _edit(interaction, posted, card)
    # An exchange that had been put away is in no record that this move changed, but it still has a card.
    for key in move.voided:
        client.play.closed.pop((campaign.id, key), None)
    for key in (*move.voided, *move.closed):
        await client.prompt_cards.refresh(campaign.id, key)
    for redone in move.events:
        if isinstance(redone, Redone) and move.undid:
            for posted in await client.messages.showing(campaign.id, move.undid, "story"):
                await _edit(
                    interaction, posted, Card(tr("Undone, and then restored: {summary}", summary=redone.summary))
                )


class _Post(NamedTuple):
    card: Card
    role: Role
    subject: int
    reply_to: int | None = None


class Announcement:
    """What a move shows to its channel. That is all there is to one that no person made.

    New messages are posted in order, while old ones are edited beside them.
    """

    def __init__(self, client: Chronicler, played: Played) -> None:
        self._client = client
        self._played = played
        self._move = played.move
        self._earlier = self._client.play.table(played.before, played.move.actor)
        self._ui = self._client.ui(played.move)
        self._campaign = played.before.id
        self._prompts = _changed_cards(played)
        move = played.move
        self._told = [event for event in move.seen_events(move.events, move.seat) if event.card is None or event.secret]
        self._repeatable = move.threw and move.saved_command is not None
        self._retiring: dict[int, dict[int, Card]] = {}
        """By prompt and message: what is left of each ping whose buttons a newer one takes over."""
        self._trackers_due = True

    def _question(self, prompt: Prompt, ping: list[int], role: Role) -> Card:
        return replace(prompts.draw(self._ui, self._move, prompt, role), ping=ping)

    def _newly_awaited(self, old: Prompt | None, new: Prompt) -> list[int]:
        knew = {self._move.actor.user, *prompts.awaited(self._earlier, old)}
        return [user for user in prompts.awaited(self._move, new) if user not in knew]

    async def post(self) -> None:
        questions = await self._questions()
        await together(self._post_new(questions), *map(self._refresh, self._changed()))
        await self._catch_up()

    def update_trackers(self) -> None:
        """Call once the move has been shown, or has failed to be."""
        if self._trackers_due:
            self._trackers_due = False
            self._tell_trackers()

    def _tell_trackers(self) -> None:
        self._client.trackers.after(self._played)

    def _changed(self) -> list[int]:
        """The prompts whose posted cards need an edit. A finished one that is merely tidied away keeps its card."""
        move = self._move
        return [
            key
            for key, (old, new) in self._prompts.items()
            if move.undid or (old is not None if new else move.closed.get(key, old) != old)
        ]

    async def _refresh(self, key: int, sparing: int | None = None) -> None:
        if self._prompts[key][1] is None and key not in self._move.closed:
            self._client.play.closed.pop((self._campaign, key), None)
        retiring = self._retiring.get(key, {})
        await self._client.prompt_cards.refresh(self._campaign, key, sparing=sparing, retiring=retiring)

    async def _catch_up(self) -> None:
        """A card that was just sent is behind if another move was made while it was on its way."""
        if self._client.play.cached(self._campaign) is not self._move.campaign:
            changed = self._changed()
            for key, (_, new) in self._prompts.items():
                if new or key in changed:
                    await self._client.prompt_cards.refresh(self._campaign, key)

    async def _send(self, card: Card, reply_to: int | None) -> int | None:
        channel = self._client.get_partial_messageable(self._move.actor.channel)
        message = self._client.render(card, self._campaign, new=True)
        if reply_to:
            message["reference"] = channel.get_partial_message(reply_to).to_reference(fail_if_not_exists=False)
        async with replies.sending[channel.id]:
            return (await channel.send(**message)).id

    def _stories(self) -> list[_Post]:
        onlooker, number = self._move.in_public(), self._move.campaign.moves
        public = onlooker.seen_events(self._told, self._move.seat)
        cards = stories.public_cards(self._ui, onlooker, public, repeatable=self._repeatable)
        return [_Post(card, "story", number) for card in cards]

    async def _questions(self) -> list[_Post]:
        # A prompt with no channel waits with its scene, and is posted anew when that starts.
        return [
            post
            for key, (old, new) in self._prompts.items()
            if new and new.channel and (post := await self._asking(key, old if old and old.channel else None, new))
        ]

    async def _asking(self, key: int, old: Prompt | None, new: Prompt) -> _Post | None:
        """A new prompt's card, or a ping for the people whom an old one has begun to wait for."""
        move, newly = self._move, self._newly_awaited(old, new)
        if old is not None and not newly:
            return None
        shown = await self._client.messages.showing(self._campaign, key, "prompt", "ping") if old or move.undid else []
        cards = [posted for posted in shown if posted.role == "prompt"]
        if not cards:
            return _Post(self._question(new, newly, "prompt"), "prompt", key)
        if not newly:
            return None
        if old and (pings := [posted.id for posted in shown if posted.role == "ping"]):
            # Otherwise each move would edit every ping that the card has ever had.
            asked = prompts.draw(self._ui, self._earlier, old)
            self._retiring[key] = dict.fromkeys(pings, note(asked.news or asked.title))
        here = cards[-1].channel == move.actor.channel
        return _Post(self._question(new, newly, "ping"), "ping", key, cards[-1].id if here else None)

    async def _post_new(self, questions: list[_Post]) -> None:
        posts, channel = [*self._stories(), *questions], self._move.actor.channel
        for number, (card, role, subject, reply_to) in enumerate(posts, 1):
            if self._move.lowers_tracker and 1 < number == len(posts):
                # Either order leaves both at the foot of the channel, so the tracker need not wait.
                self.update_trackers()
            if message := await self._send(card, reply_to):
                digest = "" if role == "story" else card.digest
                posted = Posted(message, self._campaign, channel, role, subject, card.character, digest)
                await self._client.messages.remember(posted)


class Presentation(Announcement):
    """A person's move, which also answers their interaction. That answer is the first request to leave."""

    def __init__(self, interaction: Interaction, played: Played) -> None:
        super().__init__(interaction.client, played)
        self._interaction = interaction
        self._answered_apart = False
        """Whether the first answer is something other than the first new message, which then need not wait for it."""
        self._missed: int | None = None
        """The prompt whose card the first answer failed to redraw."""

    async def show(self, instead: Card | None) -> None:
        """`instead` is a private card that answers the interaction, such as a builder's next step."""
        interaction, move = self._interaction, self._move
        # Anyone can open the command behind a public answer and read its options, so a secret is answered privately.
        if instead is None and any(event.secret for event in self._told):
            private = [event for event in self._told if not isinstance(event, RolledInSecret)]
            instead = stories.story_with_buttons(self._ui, move, private, repeatable=self._repeatable)
        questions, pressed_card = await self._questions(), None if instead else await self._pressed_prompt()
        edits = [self._refresh(key, pressed_card.id if pressed_card else None) for key in self._changed()]
        if answer := self._answer_apart(instead, pressed_card):
            self._answered_apart = True
            await together(answer, self._post_new(questions), *edits)
        else:
            await together(self._answer_in_public(questions), *edits)
        await replies.acknowledge(interaction)
        if self._missed:
            await self._client.prompt_cards.refresh(self._campaign, self._missed)
        await self._catch_up()
        if move.undid:
            await _redraw_undone(interaction, move)

    def _answer_apart(self, instead: Card | None, pressed_card: Posted | None) -> Awaitable[None] | None:
        if instead is not None:
            return self._show_privately(instead)
        if replies.from_private_card(self._interaction):
            return self._close_private_card()
        if any(isinstance(event, NotePassed) for event in self._told):
            return replies.acknowledge(self._interaction)
        return self._redraw_pressed(pressed_card) if pressed_card else None

    async def _answer_in_public(self, questions: list[_Post]) -> None:
        await self._post_new(questions)
        await replies.acknowledge(self._interaction)

    def _tell_trackers(self) -> None:
        self._client.trackers.after(self._played, self._interaction)

    async def _send(self, card: Card, reply_to: int | None) -> int | None:
        send = replies.post if self._answered_apart else replies.announce
        return await send(self._interaction, card, reply_to=reply_to)

    async def _show_privately(self, card: Card) -> None:
        with suppress(*UNDELIVERED):
            await replies.show(self._interaction, card)

    async def _close_private_card(self) -> None:
        """It keeps the tracker's buttons, since the move's own cards push the tracker off a phone's screen."""
        if self._interaction.response.is_done():
            await replies.acknowledge(self._interaction)
        elif self._move.scene:
            first, *_ = self._ui.tracker(self._move.in_public()).rows
            # Not the one just pressed: a second tap on Pass would skip whoever is next.
            again = pressed(self._interaction)
            rows = [first if isinstance(first, Menu) else [each for each in first if each.route.name != again]]
            await self._show_privately(replies.receipt(self._interaction, rows))
        else:
            await self._show_privately(replies.receipt(self._interaction, [self._ui.menu_buttons()]))

    async def _pressed_prompt(self) -> Posted | None:
        """Editing the card whose button was pressed is the quickest answer, and needs no permission."""
        message = self._interaction.message
        if message is None or message.flags.ephemeral or self._interaction.response.is_done() or not self._prompts:
            return None
        posted = await self._client.messages.find(message.id)
        return posted if posted and posted.role in ("prompt", "ping") and posted.subject in self._prompts else None

    async def _redraw_pressed(self, posted: Posted) -> None:
        prompt = self._prompts[posted.subject][1] or self._move.closed.get(posted.subject)
        retired = self._retiring.get(posted.subject, {}).get(posted.id)
        card = retired or prompts.draw(self._ui, self._move, prompt, posted.role)
        self._missed = posted.subject
        with suppress(*UNDELIVERED):
            if await replies.replace_pressed(self._interaction, card):
                self._missed = None
                if not retired:
                    await self._client.messages.remember(posted._replace(digest=card.digest, character=card.character))
