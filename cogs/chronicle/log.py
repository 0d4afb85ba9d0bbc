"""/log: paging through the story, and taking it away as a file."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from tempfile import TemporaryFile
from typing import Literal, TypeVar

from discord import app_commands

from bot.cards import text
from bot.cards.card import PAGE, Button, Card, Row
from bot.store.pictures import PictureStore
from bot.ui import replies
from bot.ui.actions import Interaction, action, chosen
from cogs.chronicle import markup
from cogs.chronicle.documents import Cover, Document, Format
from cogs.chronicle.readers import Reader, chapter_menu, offer_chapters
from cogs.common import files
from cogs.common.cog import Cog, command
from rules.campaigns.notes import Handout
from rules.campaigns.scenes import ScenePictured
from rules.chronicle.book import Book, Leaf
from rules.chronicle.moments import Moment
from rules.chronicle.outline import Chapter, Outline
from rules.chronicle.passages import Heading, Passage, Speech, Teller
from rules.language.translate import tr, tr_context, with_colon

_SCREENFUL = 1_200
"""A page ends with the move that takes it past this many characters."""
_LONG_PROSE = 500

T = TypeVar("T")


async def _set(passages: Sequence[Passage | Leaf], work: Callable[[], T]) -> T:
    """Long prose is set in a thread, since the most tangled Markdown would hold up other tables."""
    texts = (
        each.words if isinstance(each, Speech) else each.text for each in passages if isinstance(each, Speech | Handout)
    )
    return await asyncio.to_thread(work) if sum(map(len, texts)) > _LONG_PROSE else work()


def _lines(passages: Sequence[Passage]) -> list[str]:
    """Outcomes only. The dice behind them are in the files."""
    lines: list[str] = []
    for passage in passages:
        if isinstance(passage, Heading):
            title = text.bold(passage.title.upper() if passage.kind == "session" else passage.title)
            lines += ["", text.join(title, " · ", text.ago(passage.at))]
        elif isinstance(passage, Speech):
            first, *rest = (markup.for_card(passage.words) if passage.markdown else passage.words.split("\n")) or [""]
            lines += [text.join(text.Markup("> "), text.bold(with_colon(passage.name)), " ", first)]
            lines += [text.join(text.Markup("> "), line) for line in rest if line]
        else:
            first, *rest = (
                tr("(secret) {line}", line=line) if passage.secret else line
                for line in (*passage.gist, *passage.tokens)
            )
            lines += [first, *(text.INDENT + line for line in rest)]
    return lines


async def _size(outline: Outline, moment: Moment) -> int:
    """At least the room that a moment takes on a page."""
    passages = Teller(outline).tell(moment)
    return sum(text.width(text.escape(line)) + 1 for line in await _set(passages, partial(_lines, passages)))


async def _page(
    reader: Reader, outline: Outline, chapter: Chapter, start: int, backwards: bool
) -> tuple[list[Moment], bool]:
    """A page of moments from move `start`, oldest first, and whether there are more that way."""
    first, last = (chapter.first, min(start, chapter.last)) if backwards else (max(start, chapter.first), chapter.last)
    page: list[Moment] = []
    used = 0
    async for moment in reader.moments(first, last, backwards=backwards):
        if outline.holds(chapter, moment) and (size := await _size(outline, moment)):
            if page and (used > _SCREENFUL or used + size > PAGE):
                return page[:: -1 if backwards else 1], True
            page.append(moment)
            used += size
    return page[:: -1 if backwards else 1], False


async def _card(reader: Reader, typed: str, public: bool, start: int | None, backwards: bool) -> Card:
    outline = await reader.outline()
    chapter = outline.find(typed)
    page, more = await _page(reader, outline, chapter, chapter.last if start is None else start, backwards)
    from_an_end = start is None or (start >= chapter.last if backwards else start <= chapter.first)
    older, newer = (more, not from_an_end) if backwards else (not from_an_end, more)
    teller = Teller(outline)
    passages = [passage for moment in page for passage in teller.tell(moment)]
    lines = await _set(passages, partial(_lines, passages)) or [tr("Nothing has happened here yet.")]
    key, low, high = chapter.key, page[0].number if page else chapter.last + 1, page[-1].number if page else 0
    turning = [
        Button(tr("First"), turn(key, public, chapter.first, False), disabled=not older),
        Button(tr("Older"), turn(key, public, low - 1, True), disabled=not older),
        Button(tr("Newer"), turn(key, public, high + 1, False), disabled=not newer),
        Button(tr("Latest"), latest(key, public), disabled=not newer),
    ]
    downloads = [
        Button(tr_context("the chronicle as a book", "The book"), download(key, public, "html"), "primary"),
        Button("Markdown", download(key, public, "md")),
    ]
    if reader.table.is_gm or public:
        downloads.append(Button(tr("With secrets") if public else tr("Without secrets"), latest(key, not public)))
    title = reader.table.settings.name if chapter is outline.whole else chapter.title
    rows: list[Row] = [turning if older or newer else [], chapter_menu(outline, chapter, pick(public)), downloads]
    return Card(tr("{title} (without secrets)", title=title) if public else title, lines, rows)


async def _show(
    interaction: Interaction, typed: str, public: bool, start: int | None = None, backwards: bool = True
) -> None:
    reader = Reader(interaction, await replies.current_table(interaction), public=public)
    await replies.show(interaction, await _card(reader, typed, public, start, backwards))


@action("log.turn")
async def turn(interaction: Interaction, chapter: str, public: bool, start: int, backwards: bool) -> None:
    await _show(interaction, chapter, public, start, backwards)


@action("log.latest")
async def latest(interaction: Interaction, chapter: str, public: bool) -> None:
    await _show(interaction, chapter, public)


@action("log.pick")
async def pick(interaction: Interaction, public: bool) -> None:
    await _show(interaction, chosen(interaction)[0], public)


async def _write_book(
    reader: Reader, outline: Outline, chapter: Chapter, document: Document, pictures: PictureStore
) -> None:
    book, campaign = Book(outline), reader.table.campaign.id
    async for moment in reader.read(outline, chapter):
        for leaf in book.tell(moment):
            picture = leaf.picture if isinstance(leaf, Handout | ScenePictured) else None
            await _set([leaf], partial(document.add, leaf, await pictures.read(campaign, picture) if picture else None))
    for member in book.cast():
        document.introduce(member, await pictures.read(campaign, member.picture) if member.picture else None)


async def _write_log(reader: Reader, outline: Outline, chapter: Chapter, document: Document) -> None:
    teller = Teller(outline)
    async for moment in reader.read(outline, chapter):
        for passage in teller.tell(moment):
            await _set([passage], partial(document.add, passage))


@action("log.download")
async def download(interaction: Interaction, chapter: str, public: bool, form: Format) -> None:
    reader = Reader(interaction, await replies.current_table(interaction), public=public)
    table, outline = reader.table, await reader.outline()
    wanted = outline.find(chapter)
    cover = Cover(table.settings.name, table.game.title, "" if wanted is outline.whole else wanted.title)
    with TemporaryFile(dir=interaction.client.database.path.parent) as spool:
        document = Document(form, cover, files.upload_limit(interaction), spool)
        if form == "html":
            await _write_book(reader, outline, wanted, document, interaction.client.pictures)
        else:
            await _write_log(reader, outline, wanted, document)
        for index in range(len(document)):
            name, content = document.file(index)
            said = (
                tr("Part {part} of {parts}.", part=index + 1, parts=len(document))
                if len(document) > 1
                else tr("Download it to read it.")
            )
            if document.secrets:
                said += " " + tr("It holds secrets: for a copy to share, use {command}.", command="/log secrets:False")
            await files.send(interaction, said, content, name)


class Log(Cog):
    @command()
    @app_commands.describe(
        of="A scene, a game session or the campaign (default: the campaign)",
        file="Download it: html is the story as a book, and markdown is every move",
        secrets="False leaves out your own secrets too, for a copy to share",
    )
    @app_commands.autocomplete(of=offer_chapters)
    async def log(
        self,
        interaction: Interaction,
        of: str = "",
        file: Literal["html", "markdown"] | None = None,
        secrets: bool = True,
    ) -> None:
        """Read the story so far, or download it. Only you see the answer."""
        if file:
            await download.run(interaction, of.strip(), not secrets, "html" if file == "html" else "md")
        else:
            await _show(interaction, of.strip(), not secrets)
