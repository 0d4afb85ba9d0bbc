"""Times rolls and autocomplete in the real process when the campaign, the file or the journal is large.

Run: python -m benchmarks.scale   (needs 3 GB free in the temporary folder)
"""

import asyncio
import gc
import statistics
import time
from contextlib import AsyncExitStack
from functools import partial
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import filling, tables
from benchmarks.timing import Step, Verdicts, one_by_one, p99
from rules.core import limits
from tests.loopback.payloads import Place
from tests.loopback.process import GM, NO_BACKUPS, WAT, running
from tests.loopback.stand_in import StandIn, stand_in, until

ROUNDS = 300
MOVES = 1_000_000
ROLLS = {"/roll": tables.roll, "/sea roll": tables.sea_roll}
_PLAYERS = 2
_GROUP = 50


async def crowd(discord: StandIn, place: Place, roll: str, characters: int) -> None:
    """The scene in play ends up with the last group in it."""
    figures = {"die": "d6"} if roll == "/roll" else {}
    for first in range(_PLAYERS, characters, _GROUP):
        name, count = f"Company {first} guard", min(_GROUP, characters - first)
        tables.answered(await discord.does(place, GM, "scene start"))
        tables.answered(await discord.does(place, GM, "npc add", name=name, count=count, **figures))


async def _registered(discord: StandIn) -> float:
    """Wait until every server has its game's commands, and give the seconds that it took."""
    start = time.monotonic()
    for server in discord.servers:
        await until(partial(discord.server_commands.get, server), "a server's commands")
    return time.monotonic() - start


async def _file(stack: AsyncExitStack, verdicts: Verdicts, folder: Path, size: str) -> dict[str, Step]:
    """A process of its own, with a campaign of each game in a file of that size."""
    folder = folder / size
    folder.mkdir()
    discord = await stack.enter_async_context(stand_in())
    places = {roll: discord.new_place() for roll in ROLLS}
    async with running(discord, folder, **NO_BACKUPS) as bot:
        steps = {roll: await ROLLS[roll](discord, place) for roll, place in places.items()}
        for roll, place in places.items():
            if size == "500 characters":
                await crowd(discord, place, roll, 500)
            await steps[roll]()
        assert await bot.stop() == 0
    if size == "10,000 campaigns":
        filling.with_campaigns(bot.database, discord, list(places.values()))
    elif size == "a million moves":
        for place in places.values():
            filling.with_moves(bot.database, place, MOVES // len(places))
    bot = await stack.enter_async_context(running(discord, folder, seconds=900, **NO_BACKUPS))
    await bot.says("Ready in")
    if size == "10,000 campaigns":
        # The copies' servers have no commands yet. Sending them is work that is done once, and would slow the rolls.
        verdicts.note(f"Registering in {len(discord.servers):,} servers", f"{await _registered(discord):.0f} s")
    return {f"{roll}, {size}": step for roll, step in steps.items()}


async def _rolls(verdicts: Verdicts, folder: Path) -> None:
    sizes = ("500 characters", "10,000 campaigns", "a million moves")
    async with AsyncExitStack() as stack:
        cases: dict[str, Step] = {}
        for size in ("small", *sizes):
            cases |= await _file(stack, verdicts, folder, size)
        # In this order no process runs twice running, which would favour its second roll.
        samples = await one_by_one(dict(sorted(cases.items())), ROUNDS)
    medians = {name: statistics.median(times) for name, times in samples.items()}
    for roll in ROLLS:
        small = medians[f"{roll}, small"]
        verdicts.note(f"{roll}, small", f"{small * 1000:.2f} ms")
        for name in (f"{roll}, {size}" for size in sizes):
            figure = f"{medians[name] * 1000:.2f} ms, {medians[name] / small:.2f}x"
            verdicts.judge(name, figure, medians[name] <= 1.5 * small, "at most 1.5x")


def _typing(discord: StandIn, place: Place, person: int, command: str, option: str) -> Step:
    typed = cycle(["", "c", "co", "company 9", "guard 4", "w"])

    async def step() -> float:
        deed = await (await discord.types(place, person, command, **{option: next(typed)})).result()
        assert deed.choices, f"nothing was offered for /{command} {option}:"
        return deed.seconds

    return step


async def _autocomplete(verdicts: Verdicts, folder: Path) -> None:
    async with stand_in() as discord:
        places = {roll: discord.new_place() for roll in ROLLS}
        async with running(discord, folder, **NO_BACKUPS):
            for roll, place in places.items():
                await ROLLS[roll](discord, place)
                await crowd(discord, place, roll, limits.CHARACTERS)
            options = {
                "/sheet character:": (places["/roll"], WAT, "sheet", "character"),
                "/roll vs:": (places["/roll"], WAT, "roll", "vs"),
                "/ardor give character:": (places["/roll"], GM, "ardor give", "character"),
                "/sea roll as:": (places["/sea roll"], GM, "sea roll", "as"),
            }
            samples = await one_by_one({name: _typing(discord, *how) for name, how in options.items()}, ROUNDS)
    for name, times in samples.items():
        figure = f"p50 {statistics.median(times) * 1000:.1f} ms, p99 {p99(times) * 1000:.1f} ms"
        verdicts.note(f"{name} of {limits.CHARACTERS:,} characters", figure)


def main() -> None:
    verdicts = Verdicts()
    # A pause of the stand-in's own would be charged to the bot.
    gc.disable()
    for measure in (_rolls, _autocomplete):
        with TemporaryDirectory() as folder:
            asyncio.run(measure(verdicts, Path(folder)))
    verdicts.close()


if __name__ == "__main__":
    main()
