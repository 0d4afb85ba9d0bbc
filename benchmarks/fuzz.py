"""Plays both games at random through the simulator, for far longer than the tests do, and lists any fault.

Run: python -m benchmarks.fuzz [STEPS] [SEED...]
"""

import argparse
import asyncio
import logging
import sys
from collections import Counter
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.explorer import Explorer
from tests.harness import ScriptedDice, simulated_table
from tests.stages import STAGES


async def explore(steps: int, seeds: list[int]) -> dict[str, str]:
    faults: dict[str, str] = {}
    tried: Counter[str] = Counter()
    made: Counter[str] = Counter()
    for seed, (game, stage) in product(seeds, STAGES.items()):
        with TemporaryDirectory() as folder:
            async with simulated_table(Path(folder) / "fuzz.db", ScriptedDice(loose=True)) as table:
                await stage(table, fighting=seed % 2 == 1)
                explorer = Explorer(table, game, seed)
                await explorer.wander(steps)
                await explorer.press_every_action(5)
        faults |= {fault: f"{game}, seed {seed}: {deed}" for fault, deed in explorer.faults.items()}
        tried, made = tried + explorer.tried, made + explorer.made
    print(f"{tried.total():,} deeds of {len(tried)} kinds; {made.total():,} of {len(made)} kinds made a move")
    return faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("steps", nargs="?", type=int, default=2_000)
    parser.add_argument("seeds", nargs="*", type=int, default=[1, 2, 3, 4])
    arguments = parser.parse_args()
    logging.root.addHandler(logging.NullHandler())
    faults = asyncio.run(explore(arguments.steps, arguments.seeds))
    for fault, deed in faults.items():
        print(f"\n{deed}\n{fault}")
    if faults:
        sys.exit(f"Faults found: {len(faults)}")


if __name__ == "__main__":
    main()
