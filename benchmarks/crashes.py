"""Kills `chronicler run` again and again under load, and checks that nothing is lost.

Run: python -m benchmarks.crashes [ROUNDS] [SEED]
"""

import argparse
import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.loopback.crashes import survive


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rounds", nargs="?", type=int, default=200)
    parser.add_argument("seed", nargs="?", type=int, default=1)
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        tally = asyncio.run(survive(Path(folder), arguments.rounds, arguments.seed))
    for what, count in sorted(tally.items()):
        print(f"{what:<24} {count:>8,}")
    print("Nothing was lost, doubled or half applied.")


if __name__ == "__main__":
    main()
