"""One export, import or download: its folder on the disk, and where its steps run."""

import asyncio
import glob
import shutil
import tempfile
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import ParamSpec, TypeVar

from bot.store import files
from bot.workers import Workers
from rules.core.errors import Refusal
from rules.language.translate import tr

P = ParamSpec("P")
T = TypeVar("T")

_WORKERS = Workers(2, niceness=5)
_under_way: set[tuple[Path, int]] = set()


@dataclass(frozen=True, slots=True)
class Job:
    database: Path
    folder: Path
    asker: int
    """The server or person whose turn the work takes."""
    small: bool
    """Whether it would be over before a worker had started, so that a thread does it."""

    async def run(self, step: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        with files.explained(self.folder):
            if self.small:
                return await asyncio.to_thread(step, *args, **kwargs)
            return await _WORKERS.run(self.asker, step, *args, **kwargs)


def _prefix(database: Path) -> str:
    """Of a job's folder. That is beside the database, since the system's temporary one may be in memory."""
    return f"{database.name}.transfer-"


async def clear_leftovers(database: Path) -> None:
    """Remove what a crash left behind, which holds people's words."""
    for folder in database.parent.glob(f"{glob.escape(_prefix(database))}*"):
        await asyncio.to_thread(shutil.rmtree, folder, ignore_errors=True)


@asynccontextmanager
async def job(database: Path, asker: int, *, small: bool) -> AsyncIterator[Job]:
    """Its folder lasts as long as the block. An asker has one large job at a time, which bounds the disk's use."""
    claim = set() if small else {(database, asker)}
    if claim & _under_way:
        raise Refusal(tr("I am still working on an earlier large file from here. Ask again when that is done."))
    with files.explained(database.parent):
        folder = Path(tempfile.mkdtemp(prefix=_prefix(database), dir=database.parent))
    _under_way.update(claim)
    try:
        yield Job(database, folder, asker, small)
    finally:
        _under_way.difference_update(claim)
        await asyncio.to_thread(shutil.rmtree, folder, ignore_errors=True)
