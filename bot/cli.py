"""The `chronicler` program."""

import argparse
import asyncio
import logging
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib.util import find_spec

import aiohttp
import discord

from bot import create_bot
from bot.client import PERMISSIONS
from bot.settings import HostSettings
from bot.store.database import StorageError


class HostError(Exception):
    """Something that the host must mend. The message is one sentence that says how."""


def _settings() -> HostSettings:
    try:
        return HostSettings()
    except UnicodeDecodeError:
        raise HostError("The .env file is not UTF-8; save it again with that encoding.") from None


async def _serve(settings: HostSettings) -> None:
    token = settings.token.get_secret_value().strip() if settings.token else ""
    if not token:
        raise HostError("DISCORD_TOKEN is not set; copy .env.example to .env and paste your bot's token into it.")
    stop = asyncio.Event()
    for stopping in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # Windows has only Ctrl+C, which cancels this task.
            asyncio.get_running_loop().add_signal_handler(stopping, stop.set)
    async with create_bot(settings.database) as bot:
        try:
            await bot.login(token)
        except discord.LoginFailure:
            raise HostError(
                "Discord rejected DISCORD_TOKEN; reset it on the developer portal's Bot page and paste it into .env."
            ) from None
        except (aiohttp.ClientError, OSError):
            raise HostError("Discord cannot be reached; check this machine's network and try again.") from None
        print(
            f"Invite the bot: {discord.utils.oauth_url(bot.application_id or 0, permissions=PERMISSIONS)}", flush=True
        )
        connection, stopped = asyncio.create_task(bot.connect()), asyncio.create_task(stop.wait())
        await asyncio.wait([connection, stopped], return_when=asyncio.FIRST_COMPLETED)
        stopped.cancel()
        if connection.done():
            connection.result()


def _run(_: argparse.Namespace) -> None:
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    asyncio.run(_serve(_settings()))


def _demo(arguments: argparse.Namespace) -> None:
    if find_spec("simcord") is None:
        raise HostError("The practice table needs the demo extra; in the project's folder, run: pip install '.[demo]'")
    from bot.demo.table import serve

    asyncio.run(serve(arguments.scene, port=arguments.port, open_browser=not arguments.no_browser))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="chronicler", description="A Discord bot for tabletop games.")
    commands = parser.add_subparsers(required=True, metavar="command")
    commands.add_parser("run", help="connect to Discord and serve").set_defaults(command=_run)
    demo = commands.add_parser("demo", help="open a practice table in the browser, with no token or network")
    demo.add_argument("scene", nargs="?", default="scene", choices=["scene", "combat"], help="what is ready to play")
    demo.add_argument("--port", type=int, help="the local port (default: any free one)")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    demo.set_defaults(command=_demo)
    return parser


def main(argv: Sequence[str] | None = None) -> None:
    arguments = _parser().parse_args(argv)
    # Chronicler has no voice features, so the warnings about their libraries would only alarm a host.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    try:
        with suppress(KeyboardInterrupt):
            arguments.command(arguments)
    except (HostError, StorageError) as error:
        sys.exit(str(error))
