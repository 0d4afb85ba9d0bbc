"""Plays both games at random in English and in a made-up language, for far longer than the tests do.

Lists any English that was shown, any card past Discord's limits, and any outcome that differs.
Run: python -m benchmarks.languages [STEPS] [SEED...]
"""

import argparse
import asyncio
import logging
import sys
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.language.replay import Findings, Watcher, compare
from tests.stages import STAGES


async def explore(steps: int, seeds: list[int], games: list[str], *, topics: bool) -> Findings:
    """An odd seed starts in a fight."""

    async def play(watcher: Watcher) -> None:
        await watcher.wander(steps // 2, wildness=0)
        await watcher.try_every_command()
        await watcher.wander(steps // 2, wildness=0)
        await watcher.read_the_story()
        if topics:
            await watcher.read_every_topic()

    found = Findings()
    for seed, game in product(seeds, games):
        with TemporaryDirectory() as folder:
            one = await compare(Path(folder), game, seed, play)
        print(f"{game}, seed {seed}: {one.deeds:,} deeds, {one.moves:,} moves, {one.texts:,} different texts")
        found.leaks |= one.leaks
        found.faults |= one.faults
        found.differences |= one.differences
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("steps", nargs="?", type=int, default=1_000)
    parser.add_argument("seeds", nargs="*", type=int, default=[1, 2])
    parser.add_argument("--game", choices=STAGES, help="only this one")
    parser.add_argument("--topics", action="store_true", help="also read the topics of /rule")
    arguments = parser.parse_args()
    logging.root.addHandler(logging.NullHandler())
    games = [arguments.game] if arguments.game else list(STAGES)
    if report := asyncio.run(explore(arguments.steps, arguments.seeds, games, topics=arguments.topics)).report():
        sys.exit(report)


if __name__ == "__main__":
    main()
