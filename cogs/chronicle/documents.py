"""The chronicle as files: the book as one HTML page that needs nothing else, or the whole log in Markdown."""

import re
from base64 import b64encode
from dataclasses import dataclass, field
from functools import cache
from typing import IO, Any, Literal
from zlib import crc32

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape
from markupsafe import Markup

from bot.cards import text
from cogs.chronicle import markup
from rules.campaigns.notes import Handout
from rules.campaigns.scenes import ScenePictured
from rules.chronicle.book import Aside, Leaf
from rules.chronicle.passages import Action, Heading, Passage, Speech
from rules.chronicle.telling import Weight
from rules.core.campaign import Character
from rules.core.names import fold
from rules.language.languages import current
from rules.language.translate import Message, tr

Format = Literal["html", "md"]

_MARKDOWN = re.compile(r"[\\`*_\[\]<>#|~&$]|:(?=//)|^[-+=]")
_NUMBERED = re.compile(r"^(\d+)([.)])")
_HUES = 360
_MOST_PARTS = 9_999
_CAST_SHARE = 5
"""The cast, with its portraits, has one part in this many of each file."""
# The templates are compiled once for all languages, so they call these as they are rendered.
_WORDS = {
    "of_game": Message("A chronicle of {game}"),
    # Translators: the campaign's name follows, on the next line of the book's cover.
    "of_title": Message("A chronicle of"),
    "part": Message("Part {part} of {parts}"),
    "holds_secrets": Message("This copy holds secrets"),
    "cast": Message("The cast"),
    "contents": Message("Contents"),
    "handout": Message("Handout"),
    "secret": Message("Secret"),
    "footer": Message("Kept by Chronicler"),
}


@dataclass(frozen=True, slots=True)
class Cover:
    campaign: str
    game: str
    chapter: str
    """Empty for the whole campaign."""


def _byline(cover: Cover, part: int, parts: int) -> str:
    """What stands under the title of the Markdown file."""
    if cover.game == cover.campaign:
        return tr("A chronicle, part {part} of {parts}.", part=part, parts=parts) if parts > 1 else tr("A chronicle.")
    if parts > 1:
        return tr("A chronicle of {game}, part {part} of {parts}.", game=cover.game, part=part, parts=parts)
    return tr("A chronicle of {game}.", game=cover.game)


def _escaped(words: str) -> str:
    return _NUMBERED.sub(r"\1\\\2", _MARKDOWN.sub(r"\\\g<0>", words))


@cache
def _macros(form: Format) -> Any:
    environment = Environment(
        loader=PackageLoader("cogs.chronicle"),
        autoescape=select_autoescape(["html"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        date=markup.date,
        hue=lambda name: crc32(name.encode()) % _HUES,
        initial=lambda name: next(filter(str.isalnum, name), "·").upper(),
        inlined=lambda picture: Markup(f"data:image/webp;base64,{b64encode(picture).decode()}"),
        plain=text.without_emoji,
        prose=markup.as_html,
        md=lambda words: _escaped(text.without_emoji(words).strip()),
        md_prose=lambda words: markup.as_lines(words, _escaped),
    )
    environment.globals.update(Weight=Weight, say=_WORDS, byline=_byline, language=current)
    return environment.get_template(f"chronicle.{form}").module


def _bytes(source: str) -> bytes:
    return source.encode(errors="replace")


@dataclass(slots=True)
class _Part:
    contents: list[bytes] = field(default_factory=list)
    start: int = 0
    end: int = 0
    """Where its passages lie in the spool."""
    size: int = 0


class Document:
    """Sets passages as they come, starting a new file whenever one is full. Each file is whole on its own."""

    def __init__(self, form: Format, cover: Cover, limit: int, spool: IO[bytes]) -> None:
        """`spool` is an empty file in which the passages wait, as a long story would not fit in memory."""
        self._spool = spool
        self._form = form
        self._cover = cover
        self._macros = _macros(form)
        self._cast: list[bytes] = []
        self._cast_room = limit // _CAST_SHARE if form == "html" else 0
        # The opening is at its longest with both warnings and the highest numbers.
        self.secrets = True
        self._room = limit - self._cast_room - len(self._bound(_Part(contents=[b"", b""]), _MOST_PARTS, _MOST_PARTS))
        self.secrets = False
        self._parts = [_Part()]

    def introduce(self, character: Character, portrait: bytes | None) -> None:
        """Add someone to the cast: with their portrait if there is room for it, and otherwise without."""
        heading = b"" if self._cast else _bytes(self._macros.open_cast())
        for picture in (portrait, None):
            if len(member := heading + _bytes(self._macros.member(character, picture))) <= self._cast_room:
                self._cast.append(member)
                self._cast_room -= len(member)
                return

    def _set(self, passage: Passage | Leaf, anchor: str, picture: bytes | None) -> bytes:
        macros = self._macros
        match passage:
            case Heading():
                return _bytes(macros.heading(passage, anchor))
            case Speech():
                return _bytes(macros.speech(passage))
            case Action():
                return _bytes(macros.action(passage))
            case Aside():
                return _bytes(macros.aside(passage.told, passage.secret))
            case Handout():
                return _bytes(macros.handout(passage, picture))
            case ScenePictured():
                return _bytes(macros.view(passage.name, picture))

    def add(self, passage: Passage | Leaf, picture: bytes | None = None) -> None:
        """The log's passages go in Markdown, and the book's leaves in HTML."""
        anchor = f"{len(self._parts)}-{self._spool.tell()}"
        body = self._set(passage, anchor, picture)
        if len(body) > self._room:
            body = self._set(passage, anchor, None)
        listed = isinstance(passage, Heading) and passage.kind != "resumed"
        entry = _bytes(self._macros.entry(passage, anchor)) if listed else b""
        self.secrets |= not isinstance(passage, Heading | Speech) and passage.secret
        if self._parts[-1].size and self._parts[-1].size + len(body) + len(entry) > self._room:
            self._parts.append(_Part(start=self._spool.tell()))
        part = self._parts[-1]
        self._spool.write(body)
        part.end = self._spool.tell()
        part.contents += [entry] if entry else []
        part.size += len(body) + len(entry)

    def _bound(self, part: _Part, number: int, of: int) -> bytes:
        macros = self._macros
        contents = [_bytes(macros.open_contents()), *part.contents, _bytes(macros.close_contents())]
        opening = _bytes(macros.opening(self._cover, self.secrets, number, of))
        self._spool.seek(part.start)
        body = self._spool.read(part.end - part.start)
        return b"".join(
            [opening, *self._cast, *(contents if len(part.contents) > 1 else []), body, _bytes(macros.closing())]
        )

    def __len__(self) -> int:
        return len(self._parts)

    def file(self, index: int) -> tuple[str, bytes]:
        """A part's name and content."""
        words = re.findall(r"[a-z0-9]+", fold(f"{self._cover.campaign} {self._cover.chapter}"))
        stem = "-".join(["chronicle", *words])[:80].rstrip("-")
        part = f"-part-{index + 1}" if len(self) > 1 else ""
        return f"{stem}{part}.{self._form}", self._bound(self._parts[index], index + 1, len(self))
