"""Work too long for the event loop, done in other processes.

A thread would not do: it shares the interpreter's lock, and every table's roll would wait its turn for that.
"""

import asyncio
import os
import signal
import sys
import threading
import time
from collections import Counter, deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, ParamSpec, TypeVar

import loky

from rules.core.errors import Refusal
from rules.language import languages
from rules.language.translate import tr

P = ParamSpec("P")
T = TypeVar("T")

IDLE = 300
"""Seconds after which a process with nothing to do leaves, and gives its memory back."""
MEMORY = 1024 * 2**20
"""The most that one process may allocate. Only Linux enforces it."""


def _follow(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(0)


def _settle_in(niceness: int) -> None:
    # A bot that is killed cannot dismiss its workers.
    threading.Thread(target=_follow, args=(os.getppid(),), daemon=True).start()
    # Ctrl-C reaches the whole group, and it is the bot that decides how to stop.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    if sys.platform == "linux":
        import resource

        allowed = (limit for limit in resource.getrlimit(resource.RLIMIT_DATA) if limit != resource.RLIM_INFINITY)
        resource.setrlimit(resource.RLIMIT_DATA, (min([MEMORY, *allowed]),) * 2)


def _in_language(code: str, work: Callable[[], T]) -> T:
    with languages.speaking(code):
        return work()


class _Worker:
    """A process that starts when first needed. loky's, unlike the standard library's, also leaves when idle."""

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._process: Any = None
        # Starting a process blocks, so a thread does that and the waiting.
        self._waiter = ThreadPoolExecutor(1)

    async def run(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._waiter, self._with_retry, work)

    def _with_retry(self, work: Callable[[], T]) -> T:
        try:
            return self._once(work)
        except loky.BrokenProcessPool:
            # Killed from outside, most likely for memory. The work changes nothing stored, so it is safe to repeat.
            return self._once(work)

    def _once(self, work: Callable[[], T]) -> T:
        self._process = self._process or loky.ProcessPoolExecutor(
            1, timeout=IDLE, initializer=_settle_in, initargs=(self._niceness,), env={"OPENBLAS_NUM_THREADS": "1"}
        )
        try:
            result: T = self._process.submit(work).result()
        except loky.BrokenProcessPool:
            self._process = None
            raise
        return result


class Workers:
    """Processes that serve servers in turn. One server gets at most `each` of them at a time."""

    def __init__(self, count: int, *, each: int = 1, niceness: int = 0) -> None:
        self.each = each
        self._free = [_Worker(niceness) for _ in range(count)]
        """The last one used is the next, so that another starts only when two are needed at once."""
        self._busy: Counter[int] = Counter()
        self._queues: dict[int, deque[asyncio.Future[_Worker]]] = {}
        """By server, in the order of their turns."""

    async def run(self, server: int, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """The work speaks its caller's language."""
        turn: asyncio.Future[_Worker] = asyncio.get_running_loop().create_future()
        self._queues.setdefault(server, deque()).append(turn)
        self._hand_out()
        try:
            return await (await turn).run(
                partial(_in_language, languages.current().code, partial(work, *args, **kwargs))
            )
        except MemoryError:
            raise Refusal(
                tr(
                    "That needs more than the {memory:,} MiB of memory that one job may use. Try a smaller one.",
                    memory=MEMORY // 2**20,
                )
            ) from None
        finally:
            if not turn.cancelled():
                self._take_back(server, turn.result())

    def _take_back(self, server: int, worker: _Worker) -> None:
        self._free.append(worker)
        self._busy -= Counter([server])
        self._send_to_the_back(server)
        self._hand_out()

    def _send_to_the_back(self, server: int) -> None:
        if queue := self._queues.pop(server, None):
            self._queues[server] = queue

    def _hand_out(self) -> None:
        while self._free and (ready := [server for server in self._queues if self._busy[server] < self.each]):
            turn = self._queues[ready[0]].popleft()
            self._send_to_the_back(ready[0])
            if not turn.cancelled():
                self._busy[ready[0]] += 1
                turn.set_result(self._free.pop())
