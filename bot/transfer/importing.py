"""A whole campaign, from files to the database, a step at a time. Nobody can reach it until `Play.adopt` is called."""

import pickle
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from bot.concurrency import Report
from bot.pictures import shrinking
from bot.store import staging
from bot.store.staging import Row, Staging
from bot.transfer import unpacking
from bot.transfer.jobs import Job
from bot.transfer.unpacking import Source
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.game import AnyGame
from rules.language.translate import tr
from rules.saving import documents, exports, imports, journals
from rules.saving.imports import Arrival, Destination, Saved

SMALL = 256 * 1024
"""The largest JSON file that needs no worker."""
_RECORDS_IN_A_STEP = 25


@dataclass(frozen=True, slots=True)
class Checked:
    """An export whose records are sound."""

    game: str
    moves: int | None
    arrival: Arrival
    records: list[Path]
    """Each holds rows for the database."""
    lists: Mapping[str, Sequence[Source]]
    """The pieces of the journal and of the pictures, which have yet to be read."""


def _keep(path: Path, value: object) -> Path:
    path.write_bytes(pickle.dumps(value))
    return path


@lru_cache(maxsize=1)
def _saved(folder: Path) -> Saved:
    """Kept between steps. The file comes only from `_check`."""
    saved: Saved = pickle.loads((folder / "saved").read_bytes())
    return saved


def _check(
    folder: Path, paths: Sequence[Path], games: Mapping[str, AnyGame], where: Destination, long: Sequence[str]
) -> Checked:
    whole, pieces = unpacking.contents(paths, (*exports.LISTS, *long))
    document = documents.top_level(documents.parse(whole.read()))
    lists = {name: [*unpacking.set_aside(document, name, folder), *pieces[name]] for name in long}
    for name in exports.LISTS:
        for piece in pieces[name] if isinstance(document.get(name), list) else ():
            document[name] += piece.items()
            if len(document[name]) > limits.RECORDS:
                raise documents.wrong(name, tr("it has over {limit:,} entries", limit=limits.RECORDS))
    saved, arrival = imports.place(imports.read(document, games), where)
    _keep(folder / "saved", saved)
    rows = staging.record_rows(saved.records.values())
    starts = range(0, len(rows), _RECORDS_IN_A_STEP)
    records = [_keep(folder / f"records-{at}", rows[at : at + _RECORDS_IN_A_STEP]) for at in starts]
    return Checked(saved.game.key, saved.moves, arrival, records, lists)


def _move_rows(
    folder: Path, piece: Source, first: int, channels: journals.Channels
) -> tuple[list[Row], journals.Channels]:
    saved, channels = _saved(folder), replace(channels, known=dict(channels.known))
    moves = journals.read(saved, piece.items(), first, channels)
    return [staging.move_row(move, saved.counter) for move in moves], channels


def _picture_rows(folder: Path, piece: Source) -> list[Row]:
    return [*imports.pictures(_saved(folder), piece.items(), shrinking.verified)]


async def check(job: Job, paths: Sequence[Path], games: Mapping[str, AnyGame], where: Destination) -> Checked:
    return await job.run(_check, job.folder, paths, games, where, ("journal", "pictures"))


async def stage(job: Job, checked: Checked, staged: Staging, report: Report) -> None:
    for path in checked.records:
        await staged.add_records(pickle.loads(path.read_bytes()))
    for piece in checked.lists["pictures"]:
        await staged.add_pictures(await job.run(_picture_rows, job.folder, piece))
    moves, channels, pieces = 0, checked.arrival.channels, checked.lists["journal"]
    for done, piece in enumerate(pieces):
        await report(done / len(pieces))
        rows, channels = await job.run(_move_rows, job.folder, piece, moves + 1, channels)
        await staged.add_moves(rows)
        moves += len(rows)
    if checked.moves not in (None, moves):
        raise Refusal(
            tr(
                "That file's journal has {found:,} moves, and its field moves says {stated:,}. Send the export "
                "as I gave it to you, or mend that field.",
                found=moves,
                stated=checked.moves,
            )
        )
