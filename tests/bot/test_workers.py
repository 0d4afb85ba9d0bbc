import asyncio
import os
import signal
import sys

import pytest

from bot.store import decoding
from bot.store.files import Damaged
from bot.workers import MEMORY, Workers
from rules.core.errors import Refusal
from rules.language import formats
from rules.language.languages import speaking

ONE, OTHER, THIRD = 1, 2, 3


@pytest.fixture(scope="module")
def workers():
    return Workers(1)


async def test_work_is_done_in_another_process_which_is_replaced_if_it_is_killed(workers):
    first = await workers.run(ONE, os.getpid)
    assert first != os.getpid() and await workers.run(ONE, os.getpid) == first
    os.kill(first, signal.SIGKILL)
    assert await workers.run(ONE, os.getpid) not in (first, os.getpid())


async def test_servers_take_turns_however_much_one_has_asked_for(workers):
    served = []

    async def ask(server):
        served.append(await workers.run(server, int, server))

    asking = [asyncio.create_task(ask(server)) for server in (ONE, ONE, ONE, THIRD, OTHER, OTHER)]
    await asyncio.sleep(0)
    asking.pop(3).cancel()
    await asyncio.gather(*asking)
    assert served == [ONE, OTHER, ONE, OTHER, ONE]


async def test_one_server_leaves_a_process_free_for_another():
    workers = Workers(2)
    first, second, others = await asyncio.gather(*(workers.run(server, os.getpid) for server in (ONE, ONE, OTHER)))
    assert first == second != others


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the cap")
async def test_work_past_the_memory_cap_is_refused_and_the_worker_lives_on(workers):
    before = await workers.run(ONE, os.getpid)
    with pytest.raises(Refusal, match="1,024 MiB"):
        await workers.run(ONE, bytearray, MEMORY)
    assert await workers.run(ONE, os.getpid) == before


async def test_each_job_speaks_its_callers_language(workers):
    async def thousand(code):
        with speaking(code):
            return await workers.run(ONE, formats.number, 1_000)

    assert await asyncio.gather(thousand("de"), thousand("en")) == ["1.000", "1,000"]


async def test_damage_that_a_worker_finds_is_reported_as_damage(workers):
    with pytest.raises(Damaged) as raised:
        await workers.run(ONE, decoding.command, 1, 12, "{")
    assert raised.value.shown_part == "move 12"
