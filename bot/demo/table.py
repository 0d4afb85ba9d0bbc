"""Serving the practice table."""

import asyncio
import signal
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord
from simcord.backend.cdn import CDN_BASE

from bot import create_bot, forecasting
from bot.client import Chronicler
from bot.demo.menu_patch import renumber_menus_on_edit
from bot.demo.scenes import SCENES
from bot.demo.seating import Seating
from bot.pictures import emoji
from rules.language import languages

_PATIENCE = 4 * forecasting.MOST_SECONDS
"""Seconds for which the simulator waits for one action: enough for the longest forecast on a busy machine."""


def _pictures(bot: Chronicler) -> dict[str, tuple[str, bytes]]:
    """The page fetches nothing, so it is handed each of the bot's emoji, under both of the addresses that it has."""
    assets = {}
    for name, address in bot.emoji.addresses.items():
        picture = (f"{name}.png", emoji.draw(emoji.SUBJECTS[name]))
        assets[address] = assets[f"{CDN_BASE}/emojis/{address.rpartition('/')[2]}"] = picture
    return assets


@asynccontextmanager
async def seated(bot: Chronicler, language: str = "en") -> AsyncIterator[Seating]:
    """A server with one channel and three people, which the bot has just joined. All of them speak `language`."""
    bot.assumed_language = language
    env = simcord.Env(bot, shard_count=1, settle_timeout=_PATIENCE)
    renumber_menus_on_edit(env.backend)
    env.backend.bot_user.name = "Chronicler"
    # The page draws an icon only if it was handed the picture at the start.
    bot.portraits.shown = False
    # The simulator keeps no emoji's picture, so an upload would only draw each one twice and hold up the start.
    for name in emoji.SUBJECTS:
        env.backend.create_application_emoji(name)
    guild = env.create_guild("Practice table")
    people = [guild.add_member(env.create_user(name)) for name in ("GM", "Player 1", "Player 2")]
    # The simulator still wants Manage Messages for a pin, where Discord wants Pin Messages.
    pinning = discord.PermissionOverwrite(manage_messages=True, pin_messages=True)
    channel = guild.create_text_channel("practice-table", overwrites={guild.default_role: pinning})
    try:
        await env.start()
        await env.settle()
        with languages.speaking(language):
            yield Seating(env, bot, channel, *people)
    finally:
        await bot.database.close()
        await env.shutdown()
    env.raise_errors()


async def serve(scene: str, *, language: str, port: int | None, open_browser: bool) -> None:
    with TemporaryDirectory(prefix="chronicler-") as folder:
        async with seated(create_bot(Path(folder) / "practice.db"), language) as seating:
            await SCENES[scene](seating)
            viewers, pictures = [seating.gm, seating.first, seating.second], _pictures(seating.bot)
            preview = seating.env.preview(
                seating.channel, viewers=viewers, layout="channel", port=port, assets=pictures
            )
            async with preview as page:
                print(f"The practice table is at {page.url}\nNothing is kept. Ctrl+C closes it.", flush=True)
                if open_browser:
                    webbrowser.open(page.url)
                closed = asyncio.ensure_future(page.wait_closed())
                with suppress(NotImplementedError):
                    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, closed.cancel)
                await asyncio.wait([closed])
