"""The `chronicler` program."""

import argparse
import asyncio
import gc
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from importlib.util import find_spec
from pathlib import Path

import discord

from bot import create_bot
from bot.host import pulse, settings
from bot.host.settings import HostError
from bot.store import backups, decoding, shards
from bot.store.files import Damaged, StorageError
from rules.language.languages import LANGUAGES

# Named here because the scenes themselves import the simulator, which only the demo extra installs.
DEMO_SCENES = {
    "tour": "five steps, as a player and as the GM (the default)",
    "welcome": "an empty server that the bot has just joined",
    "scene": "a Chronica Feudalis scene",
    "combat": "a Chronica Feudalis combat",
    "harbor": "a Legend of the 7th Sea scene",
    "skirmish": "a Legend of the 7th Sea skirmish",
}


@contextmanager
def _loading_games() -> Iterator[None]:
    """The games take seconds to import, so only the commands that need them do it.

    What they build lives for good, and the garbage collector would walk it again and again.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _run(_: argparse.Namespace) -> None:
    with _loading_games():
        from bot.host import service

    service.run(settings.load())


def _demo(arguments: argparse.Namespace) -> None:
    if find_spec("simcord") is None:
        raise HostError("The practice table needs the demo extra; in the project's folder, run: pip install '.[demo]'")
    with _loading_games():
        from bot.demo.table import serve

    asyncio.run(
        serve(arguments.scene, language=arguments.language, port=arguments.port, open_browser=not arguments.no_browser)
    )


def _doctor(arguments: argparse.Namespace) -> None:
    with _loading_games():
        from bot.host import doctor

    host = settings.load()
    findings = list(doctor.findings(host))
    if arguments.online:
        findings += [finding for finding in asyncio.run(doctor.online_findings(host)) if finding not in findings]
    for well, said in findings:
        print(f"{'ok  ' if well else 'MEND'} {said}")
    if not all(well for well, _ in findings):
        sys.exit(1)


def _health(_: argparse.Namespace) -> None:
    print(pulse.check(settings.load().database))


def _backup(arguments: argparse.Namespace) -> None:
    host, now = settings.load(), datetime.now(UTC)
    with _loading_games():
        games = create_bot(host.database).play.games
    if arguments.daily:
        made = host.backups_kept and backups.daily(
            host.database, host.backup_folder, host.backups_kept, now.date(), games
        )
        print(f"Backed up to {made}" if made else "No daily backup is due")
        return
    target = arguments.to or host.backup_folder
    if arguments.to is None or target.is_dir():
        target = backups.stamped(host.database, target, now)
    backups.back_up(host.database, target)
    try:
        decoding.verify_rows(target, games)
    except Damaged as error:
        raise HostError(
            f"Copied {host.database} to {target}, but {error.part} cannot be read; keep your older backups."
        ) from None
    print(f"Backed up {host.database} to {target}")


def _restore(arguments: argparse.Namespace) -> None:
    database = settings.load().database
    kept = backups.restore(arguments.backup, database, datetime.now(UTC))
    print(f"Restored {database} from {arguments.backup}" + (f"; what it replaced is now {kept}" if kept else ""))


def _reshard(arguments: argparse.Namespace) -> None:
    try:
        wanted = shards.Shards.parse(arguments.shards)
    except ValueError as error:
        raise HostError(f"--shards is wrong: {error}.") from None
    count = shards.reshard(arguments.old, arguments.into, wanted)
    print(f"Copied {count:,} campaigns. Run with CHRONICLER_DATABASE={arguments.into} CHRONICLER_SHARDS={wanted}")


def _translations(arguments: argparse.Namespace) -> None:
    with _loading_games():
        from bot.host.translations import update

    update.run(arguments.add)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="chronicler",
        description="A Discord bot for tabletop games.",
        epilog=f"Settings come from the environment or ./.env: {', '.join(settings.NAMES)}.",
    )
    commands = parser.add_subparsers(required=True, metavar="command")
    commands.add_parser("run", help="connect to Discord and serve").set_defaults(command=_run)

    demo = commands.add_parser("demo", help="open a practice table in the browser, with no token or network")
    scenes = "; ".join(f"{name}: {what}" for name, what in DEMO_SCENES.items())
    demo.add_argument("scene", nargs="?", default="tour", choices=DEMO_SCENES, help=f"what is ready to play. {scenes}")
    demo.add_argument("--language", default="en", choices=LANGUAGES, help="the language to play in (default: en)")
    demo.add_argument("--port", type=int, help="the local port (default: any free one)")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    demo.set_defaults(command=_demo)

    check = commands.add_parser("doctor", help="check the settings, database and backups")
    check.add_argument("--online", action="store_true", help="also ask Discord about the token, portal and commands")
    check.set_defaults(command=_doctor)

    commands.add_parser("health", help="exit with 0 if the bot is running and connected").set_defaults(command=_health)

    backup = commands.add_parser("backup", help="copy the database, also while the bot runs")
    where = backup.add_mutually_exclusive_group()
    where.add_argument("--daily", action="store_true", help="make today's daily backup, and drop the oldest")
    where.add_argument("to", nargs="?", type=Path, help="a new file, or a folder (default: the backups folder)")
    backup.set_defaults(command=_backup)

    restore = commands.add_parser("restore", help="put a backup in the database's place, keeping what it replaces")
    restore.add_argument("backup", type=Path, help="the backup; it is checked first, and left as it is")
    restore.set_defaults(command=_restore)

    reshard = commands.add_parser("reshard", help="build one process's database for a new range of shards")
    reshard.add_argument("old", nargs="+", type=Path, help="the stopped processes' databases, left as they are")
    reshard.add_argument("--shards", required=True, help="the new range and total, such as 0-3/8")
    reshard.add_argument("--into", required=True, type=Path, help="the new database")
    reshard.set_defaults(command=_reshard)

    translations = commands.add_parser("translations", help="update the languages' catalogues, and print coverage")
    translations.add_argument("--add", metavar="CODE", help="start a new language, such as it or pt-PT")
    translations.set_defaults(command=_translations)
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
