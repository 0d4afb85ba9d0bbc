"""Ways to load the real process over the loopback stand-in, and to judge the figures."""

import asyncio
import random
import statistics
import sys
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from pathlib import Path

from tests.loopback.process import Process

Step = Callable[[], Awaitable[float]]
"""Does one thing at one table, and gives the seconds from its delivery to the bot's answer."""

SETTLE = 0.012
"""A pause in which the bot finishes what follows an answer, such as the tracker's edit."""
AT_ONCE = 50


def p99(samples: Sequence[float]) -> float:
    return statistics.quantiles(samples, n=100)[98]


def cpu_seconds(process: Process) -> float:
    tasks = Path(f"/proc/{process.child.pid}/task").iterdir()
    return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e9


async def one_by_one(cases: Mapping[str, Step], rounds: int) -> dict[str, list[float]]:
    """The cases take turns, so that a busy machine slows them alike. The first tenth is a warm-up."""
    samples: dict[str, list[float]] = {name: [] for name in cases}
    for _ in range(rounds + rounds // 10):
        for name, step in cases.items():
            samples[name].append(await step())
            await asyncio.sleep(SETTLE)
    return {name: times[-rounds:] for name, times in samples.items()}


async def saturated(tables: Sequence[Step], seconds: float) -> float:
    """Steps a second, when each table starts its next as soon as it has an answer."""
    began, done = time.perf_counter(), 0

    async def hurry(step: Step) -> None:
        nonlocal done
        while time.perf_counter() < began + seconds:
            await step()
            done += 1

    await asyncio.gather(*map(hurry, tables))
    return done / (time.perf_counter() - began)


async def at_rate(tables: Sequence[Step], rate: float, seconds: float) -> list[float]:
    """Steps arrive at random, whether or not the bot keeps up. Time spent waiting for a busy table counts."""
    chance, due = random.Random(1), time.perf_counter()
    turns = [asyncio.Lock() for _ in tables]

    async def arrive(at: int) -> float:
        arrived = time.perf_counter()
        async with turns[at]:
            return time.perf_counter() - arrived + await tables[at]()

    arrivals = []
    for number in range(int(rate * seconds)):
        due += chance.expovariate(rate)
        await asyncio.sleep(due - time.perf_counter())
        arrivals.append(asyncio.create_task(arrive(number % len(tables))))
    return await asyncio.gather(*arrivals)


async def in_batches(work: Sequence[Callable[[], Awaitable[object]]]) -> None:
    for start in range(0, len(work), AT_ONCE):
        await asyncio.gather(*(step() for step in work[start : start + AT_ONCE]))


class Verdicts:
    def __init__(self) -> None:
        self._missed = 0

    def judge(self, what: str, figure: str, met: bool, target: str) -> None:
        self._missed += not met
        print(f"{what:<44} {figure:<30} {'met' if met else 'MISSED'}: {target}", flush=True)

    def note(self, what: str, figure: str) -> None:
        print(f"{what:<44} {figure}", flush=True)

    def close(self) -> None:
        if self._missed:
            sys.exit(f"Targets missed: {self._missed}")
