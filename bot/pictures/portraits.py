"""An address for each stored portrait, since a byline and a webhook's avatar take nothing else.

A portrait is posted once, where its character first appears, and again from the store if that post has gone.
"""

import logging
from contextlib import suppress
from io import BytesIO

import discord
from cachetools import TTLCache

from bot import logs
from bot.cards import text
from bot.concurrency import Locks
from bot.delivery import UNDELIVERED
from bot.store.pictures import PictureStore, PortraitPost
from rules.core.campaign import Character
from rules.core.move import AnyMove
from rules.core.pictures import Picture
from rules.language.translate import tr

log = logging.getLogger(__name__)

RECHECK = 24 * 3_600
"""Seconds for which a post is taken to be there still. The bot hears of no deletion while it is offline."""
_MOST_AT_ONCE = 3
"""Posts after one move. The rest follow their characters' next moves."""


class Portraits:
    def __init__(self, client: discord.Client, store: PictureStore) -> None:
        self._client = client
        self._store = store
        self.shown = True
        """False where nothing can fetch an address, so that cards show an initial instead."""
        self._posts: dict[tuple[int, int], PortraitPost] = {}
        """By campaign and picture."""
        self._by_message: dict[int, PortraitPost] = {}
        self._checked: TTLCache[tuple[int, int], bool] = TTLCache(10_000, RECHECK)
        self._locks = Locks()

    async def open(self) -> None:
        for post in await self._store.posts():
            self._note(post)

    def _note(self, post: PortraitPost) -> None:
        self._posts[post.campaign, post.picture] = self._by_message[post.message] = post

    def address(self, campaign: int, portrait: Picture | str) -> str:
        """Empty for a stored portrait that has not been posted."""
        if not self.shown:
            return ""
        if isinstance(portrait, str):
            return portrait
        post = self._posts.get((campaign, portrait.id))
        return post.address if post else ""

    async def deleted(self, message: int) -> None:
        if post := self._by_message.pop(message, None):
            self._posts.pop((post.campaign, post.picture), None)
            self._checked.pop((post.campaign, post.picture), None)
            await self._store.forget(post)

    async def post_missing(self, move: AnyMove, *portrayed: int) -> None:
        """See that the portraits are posted of those whom a move shows to everyone, and of those it gave a new one."""
        keys = dict.fromkeys([*portrayed, *(event.character for event in move.events if not event.secret)])
        shown = filter(None, (move.get(move.game.character, key) for key in keys))
        due = [
            character
            for character in shown
            if character.picture
            and not character.hidden
            and (move.campaign.id, character.picture.id) not in self._checked
        ]
        for character in due[:_MOST_AT_ONCE]:
            async with self._locks[move.campaign.id]:
                try:
                    await self._see_to(move.campaign.id, move.actor.channel, character)
                except UNDELIVERED as error:
                    log.warning("Could not post a portrait (%s); cards show an initial", logs.cause(error))

    async def _see_to(self, campaign: int, channel: int, character: Character) -> None:
        picture = character.picture
        if picture is None or (campaign, picture.id) in self._checked:
            return
        if post := self._posts.get((campaign, picture.id)):
            try:
                # A post that the bot may no longer read still has its picture.
                with suppress(discord.Forbidden):
                    await self._client.get_partial_messageable(post.channel).fetch_message(post.message)
            except discord.NotFound:
                await self.deleted(post.message)
        # Before posting, so that a channel which refuses files is not sent one with every roll.
        self._checked[campaign, picture.id] = True
        if (campaign, picture.id) not in self._posts and (data := await self._store.read(campaign, picture)):
            described = tr("A portrait of {character}", character=character.name)
            file = discord.File(BytesIO(data), "portrait.webp", description=described)
            sent = await self._client.get_partial_messageable(channel).send(text.bold(character.name), file=file)
            # The signature on an attachment's address expires. Without it, Discord signs the address anew.
            post = PortraitPost(campaign, picture.id, channel, sent.id, sent.attachments[0].url.partition("?")[0])
            self._note(post)
            await self._store.remember(post)
