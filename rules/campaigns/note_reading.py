"""Notes, and finding those that a person may read."""

import unicodedata
from collections import Counter
from typing import Annotated, Literal

from pydantic import StringConstraints

from rules.core import limits, names
from rules.core.campaign import Character, Scene
from rules.core.model import Model, Name
from rules.core.names import Choice
from rules.core.pictures import Pictured
from rules.core.table import AnyTable, choices
from rules.core.visibility import Readers
from rules.language.translate import Message, book_name, tr

LONGEST = 4_000
CAMPAIGN = book_name("The campaign")
EVERYONE = book_name("Everyone")
NOBODY_ELSE = book_name("Only me and the GM")
THIS_SCENE = (book_name("scene"), book_name("this scene"))
_SCENE = Message("Scene: {scene}")

Markdown = Annotated[str, StringConstraints(max_length=LONGEST)]


class Subject(Model):
    """The character or scene that a note is about. The note outlasts it."""

    kind: Literal["character", "scene"]
    id: int
    name: Name
    """As it was, for when the record has gone."""
    hidden: bool = False
    """Whether it was hidden then."""


class Note(Pictured):
    tag = "Note"

    title: Name
    text: Markdown = ""
    about: Subject | None = None
    """None for the campaign."""
    seat: int | None = None
    """The player who wrote it, or None for one of the GM's."""
    characters: tuple[int, ...] = ()
    """Those whose players may read it."""
    public: bool = False
    withheld: bool = False
    """Written about something hidden, so that its readers get it only when that, or the note, is revealed."""
    read_out: bool = False
    """Handed out when its prepared scene starts."""

    @property
    def hidden(self) -> bool:
        return self.withheld or not self.public

    @property
    def readers(self) -> Readers:
        return Readers(seats=(self.seat,) if self.seat else (), characters=() if self.withheld else self.characters)


def _subject_now(table: AnyTable, subject: Subject) -> Character | Scene | None:
    kind = table.game.character if subject.kind == "character" else table.game.scene
    found: Character | Scene | None = table.get(kind, subject.id)
    return found


def subject_name(table: AnyTable, note: Note) -> str | None:
    """What a note is about, unless that is the campaign or is hidden from this person."""
    subject = note.about and (_subject_now(table, note.about) or note.about)
    return subject.name if subject and table.visible(subject) else None


def may_read(table: AnyTable, note: Note) -> bool:
    subject = _subject_now(table, note.about) if note.withheld and note.about else None
    return table.visible(note.but(withheld=False) if subject and not subject.hidden else note)


def readable(table: AnyTable) -> list[Note]:
    """Newest first."""
    return [note for note in reversed(table.all(Note)) if may_read(table, note)]


def may_change(table: AnyTable, note: Note) -> bool:
    return table.is_gm or note.seat == table.seat


def reader_names(table: AnyTable, note: Note) -> list[str]:
    """The characters that a note is for. Someone who only reads it is not told who else does."""
    readers = filter(None, (table.get(table.game.character, key) for key in note.characters))
    return [one.name for one in readers if table.visible(one) and (may_change(table, note) or table.controls(one))]


def writer_name(table: AnyTable, note: Note) -> str | None:
    """The character of the player who wrote it, since no person's name is kept."""
    character: Character | None = table.active(note.seat) if note.seat else None
    return character.name if character and table.visible(character) else None


def labelled(table: AnyTable, notes: list[Note]) -> list[Choice[Note]]:
    """Notes by their titles. Those that share one, as three players' agendas may, are told apart."""
    titles, seen, found = Counter(names.identity(note.title) for note in notes), Counter[str](), []
    for note in reversed(notes):
        label = note.title
        if titles[names.identity(label)] > 1:
            whose = names.listing(reader_names(table, note)) or writer_name(table, note) or subject_name(table, note)
            label = f"{label} ({whose})" if whose else label
            seen[key := names.identity(label)] += 1
            label = label if whose and seen[key] == 1 else f"{label} ({seen[key]})"
        found.append(Choice(label, note, (note.title,), note.id))
    return found[::-1]


def find(table: AnyTable, typed: str) -> Note:
    return names.pick(typed, labelled(table, readable(table)), tr("note"))


def subjects(table: AnyTable, *, past: bool = False) -> list[Choice[Subject | None]]:
    """What a note can be about. `past` adds the ended scenes and removed characters that notes remain about."""
    here = table.scene
    scenes = sorted(filter(table.visible, table.all(table.game.scene)), key=lambda scene: scene is not here)
    found = [Subject(kind="scene", id=one.id, name=one.name, hidden=one.hidden) for one in scenes]
    found += [
        Subject(kind="character", id=one.id, name=one.name, hidden=one.hidden) for one in table.characters(retired=True)
    ]
    if past:
        earlier = (note.about for note in readable(table) if note.about and not _subject_now(table, note.about))
        found += {subject.id: subject for subject in earlier if table.visible(subject)}.values()
    offered: list[Choice[Subject | None]] = [names.from_book(CAMPAIGN, None, (book_name("campaign"),))]
    for subject in found:
        if subject.kind == "scene":
            keywords = THIS_SCENE if here and subject.id == here.id else ()
            offered.append(names.worded(_SCENE, subject, (subject.name, *keywords), subject.id, scene=subject.name))
        else:
            offered.append(Choice(subject.name, subject, id=subject.id))
    return offered


def audiences(table: AnyTable) -> list[Choice[Character | bool]]:
    """Who a note can be for: True is everyone, and False is nobody but its writer and the GM."""
    players = choices(character for character in table.characters() if character.is_players)
    return [
        names.from_book(EVERYONE, True, (book_name("all"), "@everyone")),
        *players,
        names.from_book(NOBODY_ELSE, False, (book_name("me"), book_name("GM"), book_name("nobody"))),
    ]


def about(table: AnyTable, subject_id: int | None) -> list[Note]:
    """The notes on one character or scene or, with None, on the campaign."""
    on_it = (note for note in reversed(table.all(Note)) if (note.about and note.about.id) == subject_id)
    return [note for note in on_it if may_read(table, note) and (not note.about or subject_name(table, note))]


def search(table: AnyTable, notes: list[Note], typed: str) -> list[Note]:
    """The notes that have every word, in the title, the text or the name of the subject."""
    words = unicodedata.normalize("NFC", limits.text(typed, tr("search"), limits.NAME)).casefold().split()

    def has_words(note: Note) -> bool:
        heading, text = names.fold(f"{note.title} {subject_name(table, note) or ''}"), note.text.casefold()
        return all(word in text or names.fold(word) in heading for word in words)

    return list(filter(has_words, notes)) if words else notes


def people_met(table: AnyTable) -> list[Character]:
    """The GM's characters who have come into view, those here first."""
    return [character for character in table.in_public().characters(retired=True) if not character.is_players]
