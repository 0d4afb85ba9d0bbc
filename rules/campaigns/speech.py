"""Speaking as a character, and the portrait that goes with the words."""

from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import urlsplit

from rules.campaigns import grants, uploads
from rules.campaigns.grants import Author
from rules.core import limits, names, prose
from rules.core.campaign import Character
from rules.core.errors import Refusal
from rules.core.events import Event
from rules.core.move import AnyMove
from rules.core.table import AnyTable
from rules.language.translate import book_name, tr, tr_name

NARRATOR = book_name("Narrator")
LONGEST = 2_000
LONGEST_KEPT = 4_000
"""The longest post that Discord lets anyone write."""
_LONGEST_STORED = 8_000
"""A name can be longer than the mention that it replaces."""
LONGEST_ADDRESS = 2_048


class Said(Event):
    tag = "Said"

    name: str
    words: str
    """Unlike other free text, it keeps its line breaks."""
    markdown: bool = False
    """False for a speech from before Markdown was allowed, whose asterisks are only asterisks."""
    walk_on: bool = False
    """Whether the name is that of someone with no sheet. With neither this nor a character, the narrator speaks."""


class Reworded(Event):
    """An earlier speech has new words. They take the place of the old in the journal, so this is not stored."""

    tag = "Reworded"
    journaled = False

    secret: bool = True
    number: int
    said: Said


class Words(NamedTuple):
    posted: str
    stored: str
    """With each mention as a name."""


class Speaker(NamedTuple):
    name: str
    character: int | None = None
    walk_on: bool = False


def _narrator() -> Speaker:
    return Speaker(tr_name(NARRATOR))


def speaker(table: AnyTable, typed: str) -> Speaker:
    """Who would speak. A GM who plays nobody and names nobody is the narrator, and one may name a walk-on."""
    typed = limits.one_line(typed)
    if table.is_gm and not typed and not table.active(table.seat):
        return _narrator()
    try:
        character: Character = table.acting(typed)
    except Refusal as refusal:
        if refusal.code != "unknown-name" or not table.is_gm:
            raise
        return (
            _narrator()
            if names.means(typed, NARRATOR, any_language=False)
            else Speaker(limits.name(typed), walk_on=True)
        )
    if character.hidden:
        raise Refusal(
            tr(
                "{character} is hidden, and everyone would see them speak. Use /npc reveal first.",
                character=character.name,
            ),
            "character-hidden",
        )
    return Speaker(character.name, character.id)


def tidy(typed: str, limit: int = LONGEST) -> str:
    words = prose.tidy(typed)
    if not words:
        raise Refusal(tr("There are no words to say. Type some."), "empty")
    if len(words) > limit:
        raise Refusal(
            tr(
                "That speech has {count:,} characters, and the limit is {limit:,}. Say it in two parts.",
                count=len(words),
                limit=limit,
            ),
            "too-long",
        )
    return words


def _record(move: AnyMove, voice: Speaker, words: str) -> None:
    stored = tidy(words, _LONGEST_STORED)
    move.emit(Said(character=voice.character, name=voice.name, walk_on=voice.walk_on, words=stored, markdown=True))
    # Talk between a slip and its /undo must not get in the way.
    move.undoable = False


def say(move: AnyMove, words: str, typed: str = "") -> None:
    _record(move, speaker(move, typed), words)


def spoken(events: Iterable[Event]) -> Said:
    return next(event for event in events if isinstance(event, Said))


def must_be_able_to_keep(table: AnyTable, author: Author) -> None:
    if author.user is None:
        table.gm_only(tr("Only the GM can add another bot's post to the chronicle, since I cannot tell who wrote it."))
    elif not (table.is_gm or author.user == table.actor.user):
        raise Refusal(tr("That post is not yours. Ask its author or the GM to add it."), "not-your-words")


def keep(move: AnyMove, author: Author, words: str) -> None:
    """Put an ordinary post in the chronicle. Its author makes this move, or for a persona the GM."""
    if (character := grants.character_of(move, author)) and not character.hidden:
        voice = Speaker(character.name, character.id)
    elif author.user and move.is_gm:
        voice = _narrator()
    else:
        voice = Speaker(limits.name(author.name), walk_on=True)
    _record(move, voice, words)


def reword(move: AnyMove, number: int, said: Said, words: str) -> None:
    """Replace the words of the speech made in move `number`, which keeps its place in the story."""
    move.emit(Reworded(number=number, said=said.but(words=tidy(words, _LONGEST_STORED), markdown=True)))
    move.undoable = False


def take_back(move: AnyMove, number: int) -> None:
    """Strike the speech made in move `number` from the chronicle."""
    move.tell(tr("A speech is taken back"), secret=True)
    move.undid, move.undoable = number, False


def must_have_spoken(table: AnyTable, seat: int) -> None:
    if not (table.is_gm or table.seat == seat):
        raise Refusal(tr("Those words are not yours. Ask whoever said them, or the GM."), "not-your-words")


def must_be_speaker(table: AnyTable, seat: int) -> None:
    """Not even the GM may put words in another person's mouth."""
    if table.seat != seat:
        raise Refusal(tr("Only whoever said those words can edit them. Ask them to."), "not-your-words")


def _address(typed: str) -> str:
    address = typed.strip().removeprefix("<").removesuffix(">")
    if len(address) > LONGEST_ADDRESS:
        raise Refusal(
            tr(
                "That link is over the limit of {limit:,} characters. Upload the picture instead.",
                limit=LONGEST_ADDRESS,
            ),
            "too-long",
        )
    try:
        parts = urlsplit(address)
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.hostname or " " in address or not address.isprintable():
        raise Refusal(
            tr("That is not a link to a picture. Give one that starts with https://, or upload the picture."),
            "not-a-link",
        )
    # The signature on a link to one of Discord's attachments expires. Without it, Discord signs the link anew.
    signed = parts.hostname in ("cdn.discordapp.com", "media.discordapp.net") and parts.path.startswith("/attachments/")
    return parts._replace(query="").geturl() if signed else address


def portray(move: AnyMove, typed: str, portrait: bytes | str | None) -> None:
    """Give a character an uploaded portrait or a link to one or, with neither, take it away."""
    character = move.must_own(move.subject(typed))
    if portrait is None and not (character.portrait or character.picture):
        raise Refusal(
            tr("{character} has no portrait to remove. Give one with picture: or link:.", character=character.name),
            "no-portrait",
        )
    move.change(character, portrait=_address(portrait) if isinstance(portrait, str) else "", picture=None)
    if isinstance(portrait, bytes):
        uploads.attach(move, character, portrait)
    move.tell(
        tr("{character} has no portrait", character=character.name)
        if portrait is None
        else tr("{character} has a new portrait", character=character.name),
        character,
        # An uploaded picture is itself posted, which tells the table.
        secret=isinstance(portrait, bytes),
    )
