"""Reading what `packing` wrote, or what a person has made of it. Nothing is unpacked before its size is known."""

import json
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from pydantic import ValidationError

from bot.transfer.packing import MANIFEST, Part
from rules.core import limits
from rules.core.errors import Refusal
from rules.language.translate import tr, tr_plural
from rules.saving import documents
from rules.saving.upgrades.conversions import Body

ITEMS = 500
"""How many of a JSON file's moves or pictures make one step of an import."""


def _tampered_with(fault: str) -> Refusal:
    return Refusal(" ".join([fault, tr("Send the export as I gave it to you.")]))


class Source(NamedTuple):
    """Some JSON: a whole file, or one member of a zip."""

    path: Path
    member: str | None = None

    def read(self) -> bytes:
        if self.member is None:
            return self.path.read_bytes()
        with _opened(self.path) as archive, archive.open(self.member) as member:
            # Never more than the size that it declares, whatever it really holds.
            return member.read(archive.getinfo(self.member).file_size)

    def items(self) -> list[object]:
        if isinstance(found := documents.parse(self.read()), list):
            return found
        raise _tampered_with(tr("{file} in that zip is not a list.", file=str(self.member)[: limits.NAME]))


def is_zip(data: bytes) -> bool:
    return data.startswith(b"PK")


@contextmanager
def _opened(path: Path) -> Iterator[ZipFile]:
    try:
        with ZipFile(path) as archive:
            yield archive
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
        raise Refusal(
            tr("That zip is damaged, cut short or locked. Download it again, and send it as it is.")
        ) from None


def _members(path: Path) -> list[ZipInfo] | None:
    """A zip's JSON files, without the hidden ones that macOS adds. None for a file that is no zip."""
    with path.open("rb") as file:
        if not is_zip(file.read(2)):
            return None
    with _opened(path) as archive:
        named = ((info, PurePosixPath(info.filename)) for info in archive.infolist())
        members = [info for info, name in named if name.suffix.lower() == ".json" and not name.name.startswith(".")]
    if len(members) > limits.ZIP_MEMBERS:
        raise _tampered_with(tr("That zip holds over the limit of {limit:,} files.", limit=limits.ZIP_MEMBERS))
    for info in members:
        if info.file_size > limits.FILE_BYTES:
            raise _tampered_with(
                tr("A file in that zip is over the limit of {limit} MiB.", limit=limits.FILE_BYTES // 2**20)
            )
        if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise _tampered_with(tr("That zip is compressed in a way that I do not read."))
    return members


def part_of(path: Path) -> Part | None:
    """Which part of an export a file is. None for one that does not say, and so must be the whole."""
    for info in _members(path) or ():
        if PurePosixPath(info.filename).name == MANIFEST:
            try:
                part = Part.model_validate(documents.parse(Source(path, info.filename).read()))
            except ValidationError:
                part = None
            if part is None or part.number > part.of:
                raise _tampered_with(tr("The {file} in that zip has been changed.", file=MANIFEST))
            return part
    return None


def contents(paths: Sequence[Path], sections: Sequence[str]) -> tuple[Source, dict[str, list[Source]]]:
    """Where the document is in these files, and the pieces of each of its lists, in order."""
    whole: list[Source] = []
    pieces: dict[str, list[Source]] = {name: [] for name in sections}
    size = 0
    for path in paths:
        members = _members(path)
        whole += [Source(path)] if members is None else []
        for info in sorted(members or (), key=lambda info: info.filename):
            name, size = PurePosixPath(info.filename), size + info.file_size
            if name.name != MANIFEST:
                pieces.get(name.parent.name, whole).append(Source(path, info.filename))
    if size > limits.UNZIPPED_BYTES:
        raise _tampered_with(tr("That unzips to over the limit of {limit} GiB.", limit=limits.UNZIPPED_BYTES // 2**30))
    if len(whole) != 1:
        raise _tampered_with(
            tr_plural(
                "That zip must hold one campaign, and it holds {count:,} JSON document.",
                "That zip must hold one campaign, and it holds {count:,} JSON documents.",
                len(whole),
            )
        )
    return whole[0], pieces


def set_aside(document: Body, name: str, folder: Path) -> list[Source]:
    """Take a long list out of a document, as pieces like a zip's."""
    items = document.pop(name, [])
    if not isinstance(items, list):
        raise documents.wrong(name, tr("it must be a list"))
    if len(items) > limits.MOVES:
        raise documents.wrong(name, tr("it has over {limit:,} entries", limit=limits.MOVES))
    sources = []
    for start in range(0, len(items), ITEMS):
        sources.append(Source(folder / f"{name}-{start}.json"))
        sources[-1].path.write_text(json.dumps(items[start : start + ITEMS], separators=(",", ":")))
    return sources
