"""Writing a document whose long lists are kept in pieces: as one JSON file if that fits, or else as zips.

Each zip opens on its own. It has `part.json`, and pieces such as `journal/00012.json`, each a JSON list. The first also
has the document itself, with those lists empty.
"""

import json
import re
import secrets
import tempfile
import zlib
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Annotated, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from pydantic import BaseModel, Field

from bot.transfer.jobs import Job
from rules.core import limits
from rules.core.errors import Refusal
from rules.language.translate import tr

PIECE = 512 * 1024
"""Bytes after which a piece ends. One piece is one step of an import."""
MANIFEST = "part.json"
_ZIP_ENTRY = 400
"""More than a zip spends on one entry, or on the manifest."""
_MARK = re.compile(r'"\\u0000([^"]+)"')


class Part(BaseModel, frozen=True):
    export: Annotated[str, Field(max_length=limits.NAME)]
    """The same in all the parts of one export."""
    number: Annotated[int, Field(ge=1)]
    of: Annotated[int, Field(ge=1, le=limits.FILE_PARTS)]


class Piece(NamedTuple):
    section: str
    path: Path
    size: int
    zipped: int


def section(name: str) -> str:
    """Stands in a document for the list whose pieces have this name. No typed text can hold its first character."""
    return f"\0{name}"


def write_pieces(folder: Path, name: str, items: Iterable[object], limit: int) -> list[Piece]:
    """Write some of a list, one item to a line, in pieces that each fit a file of `limit` bytes."""
    pieces: list[Piece] = []
    lines: list[bytes] = []

    def finish() -> None:
        data = b",\n".join(lines)
        with tempfile.NamedTemporaryFile(dir=folder, delete=False) as file:
            file.write(data)
        pieces.append(Piece(name, Path(file.name), len(data), len(zlib.compress(b"[%b]" % data))))
        lines.clear()

    size = 0
    for item in items:
        line = json.dumps(item, ensure_ascii=False, separators=(",", ":")).encode()
        if lines and size + len(line) > min(PIECE, limit // 2):
            finish()
            size = 0
        lines.append(line)
        size += len(line) + 2
    if lines:
        finish()
    return pieces


def _outline(document: Mapping[str, object]) -> str:
    return json.dumps(document, ensure_ascii=False, indent=1)


def _write_json(path: Path, outline: str, pieces: Sequence[Piece]) -> None:
    before, *rest = _MARK.split(outline)
    with path.open("wb") as file:
        file.write(before.encode())
        for name, after in zip(rest[::2], rest[1::2], strict=True):
            items = b",\n".join(piece.path.read_bytes() for piece in pieces if piece.section == name)
            file.write(b"[\n%b\n]%b" % (items, after.encode()))


async def as_json(
    job: Job, stem: str, document: Mapping[str, object], pieces: Sequence[Piece], limit: int
) -> Path | None:
    """None if it would not fit."""
    outline, path = _outline(document), job.folder / f"{stem}.json"
    if len(outline.encode()) + sum(piece.size + 2 for piece in pieces) > limit:
        return None
    await job.run(_write_json, path, outline, pieces)
    return path


def _write_zip(path: Path, texts: Mapping[str, str], pieces: Sequence[tuple[int, Piece]]) -> None:
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for name, text in texts.items():
            archive.writestr(name, text)
        for number, piece in pieces:
            archive.writestr(f"{piece.section}/{number:05}.json", b"[%b]" % piece.path.read_bytes())


async def as_zips(
    job: Job, stem: str, document: Mapping[str, object], pieces: Sequence[Piece], limit: int
) -> list[Path]:
    outline, room = _MARK.sub("[]", _outline(document)), limit - 2 * _ZIP_ENTRY
    shares: list[list[tuple[int, Piece]]] = [[]]
    used = len(outline.encode())
    for number, piece in enumerate(pieces, 1):
        if used + piece.zipped + _ZIP_ENTRY > room:
            shares.append([])
            used = 0
        shares[-1].append((number, piece))
        used += piece.zipped + _ZIP_ENTRY
        if used > room or len(shares) > limits.FILE_PARTS:
            raise Refusal(
                tr(
                    "That would not fit in {limit} files of the size that this server allows. Ask whoever hosts "
                    "me for a backup instead.",
                    limit=limits.FILE_PARTS,
                )
            )
    export, paths = secrets.token_hex(8), []
    for number, share in enumerate(shares, 1):
        paths.append(job.folder / (f"{stem}-part-{number}-of-{len(shares)}.zip" if len(shares) > 1 else f"{stem}.zip"))
        texts = {MANIFEST: Part(export=export, number=number, of=len(shares)).model_dump_json()}
        await job.run(_write_zip, paths[-1], texts | ({f"{stem}.json": outline} if number == 1 else {}), share)
    return paths
