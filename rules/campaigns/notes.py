"""Writing notes, and handing them out."""

from dataclasses import dataclass
from typing import Literal

from rules.campaigns import note_reading, uploads
from rules.campaigns.note_reading import Markdown, Note, Subject
from rules.core import limits, names, prose
from rules.core.campaign import Scene
from rules.core.errors import Refusal
from rules.core.events import Event
from rules.core.move import AnyMove
from rules.core.pictures import Picture
from rules.core.table import AnyTable
from rules.language.translate import tr

IN_CAMPAIGN = 1_000
PER_PLAYER = 100
_CARD_UNITS = 4_096
"""What a card holds, in UTF-16 units, of which an emoji takes two."""


class Handout(Event):
    """A note is shown to everyone. The chronicle keeps these words, whatever becomes of the note."""

    tag = "Handout"

    note: int
    title: str
    text: Markdown = ""
    picture: Picture | None = None
    """No longer in the store, once the note has lost it and undo cannot bring it back."""
    about: str = ""
    """The name of its character or scene."""
    read_out: bool = False
    """Whether it opens a prepared scene, whose name is its title."""


class NotePassed(Event):
    """Some characters are given a note. Everyone sees that it is passed, and not what it is."""

    tag = "NotePassed"

    note: int
    characters: tuple[int, ...]
    names: tuple[str, ...]


class NoteChanged(Event):
    tag = "NoteChanged"

    secret: bool = True
    change: Literal["added", "edited", "removed"]
    title: str


@dataclass(frozen=True, slots=True)
class NoteChanges:
    """What was typed. None, or an empty subject or list of readers, leaves that part as it is."""

    title: str | None = None
    text: str | None = None
    about: str = ""
    readers: str = ""
    picture: bytes | None = None
    remove_picture: bool = False


def _markdown(typed: str) -> str:
    text = prose.tidy(typed)
    units = len(text.encode("utf-16-le")) // 2
    if len(text) > note_reading.LONGEST or units > _CARD_UNITS:
        raise Refusal(
            tr(
                "That note has {count:,} characters, and the limit is {limit:,}. Make it two notes.",
                count=units,
                limit=note_reading.LONGEST,
            ),
            "too-long",
        )
    return text


def _readers(table: AnyTable, typed: str) -> tuple[bool, tuple[int, ...]]:
    """Whether everyone was named, and which characters were."""
    picked = names.pick_all(typed, note_reading.audiences(table), tr("player's character"))
    characters = dict.fromkeys(one.id for one in picked if not isinstance(one, bool))
    return any(one is True for one in picked), tuple(characters)


def _apply(move: AnyMove, note: Note, changes: NoteChanges) -> Note:
    if changes.title is not None:
        note = note.but(title=limits.name(changes.title, tr("title")))
    if changes.text is not None:
        note = note.but(text=_markdown(changes.text))
    if changes.about:
        subject = names.pick(changes.about, note_reading.subjects(move, past=True), tr("character or scene"))
        if (subject and subject.id) != (note.about and note.about.id):
            note = note.but(about=subject, withheld=bool(subject and subject.hidden), read_out=False)
    if changes.readers:
        public, characters = _readers(move, changes.readers)
        note = note.but(public=public, characters=characters)
    note = move.put(note.but(picture=None) if changes.remove_picture else note)
    return uploads.attach(move, note, changes.picture) if changes.picture else note


def _blank(move: AnyMove, title: str) -> Note:
    notes = move.all(Note)
    if not move.is_gm and sum(note.seat == move.seat for note in notes) >= PER_PLAYER:
        raise Refusal(
            tr("A player keeps at most {limit} notes. Clear some with /note remove.", limit=PER_PLAYER),
            "too-many-notes",
        )
    if len(notes) >= IN_CAMPAIGN:
        raise Refusal(
            tr("A campaign holds at most {limit:,} notes. Clear some with /note remove.", limit=IN_CAMPAIGN),
            "notes-full",
        )
    return Note(id=move.mint(), title=limits.name(title, tr("title")), seat=None if move.is_gm else move.seat)


def add(move: AnyMove, changes: NoteChanges) -> Note:
    if not move.is_gm:
        move.subject(None)
    note = _apply(move, _blank(move, changes.title or ""), changes)
    move.emit(NoteChanged(change="added", title=note.title))
    return note


def own(table: AnyTable, typed: str) -> Note:
    """A note that this person may change, reveal or remove."""
    note = note_reading.find(table, typed)
    if not note_reading.may_change(table, note):
        raise Refusal(tr("“{note}” is not your note. Ask its writer or the GM.", note=note.title), "not-your-note")
    return note


def edit(move: AnyMove, typed: str, changes: NoteChanges) -> Note:
    note = _apply(move, own(move, typed), changes)
    move.emit(NoteChanged(change="edited", title=note.title))
    return note


def remove(move: AnyMove, typed: str) -> None:
    note = own(move, typed)
    move.drop(note)
    move.emit(NoteChanged(change="removed", title=note.title))


def _hand_out(move: AnyMove, note: Note) -> None:
    move.change(note, public=True, withheld=False, read_out=False)
    about = note_reading.subject_name(move.in_public(), note) or ""
    move.emit(
        Handout(
            note=note.id, title=note.title, text=note.text, picture=note.picture, about=about, read_out=note.read_out
        )
    )


def reveal(move: AnyMove, typed: str, to: str = "") -> None:
    """Post a note for everyone, or pass it to some characters."""
    note = own(move, typed)
    public, named = _readers(move, to) if to else (True, ())
    if public:
        _hand_out(move, note)
        return
    if not named:
        raise Refusal(tr("Nobody was named. Name the characters who get the note, or everyone."), "nobody-named")
    # A note that waited for something hidden goes to those named now, and to nobody else yet.
    waiting = note.withheld and not note_reading.subject_name(move.in_public(), note)
    earlier = () if waiting else note.characters
    told = tuple(key for key in named if key not in earlier) or named
    move.change(
        note, characters=tuple(dict.fromkeys((*earlier, *named))), public=note.public and not waiting, withheld=False
    )
    move.emit(NotePassed(note=note.id, characters=told, names=tuple(move.character(key).name for key in told)))


def set_read_out(move: AnyMove, scene: Scene, text: str) -> None:
    """Give a prepared scene the text that opens it, in place of any that it had."""
    note = next((note for note in note_reading.about(move, scene.id) if note.read_out), None)
    subject = Subject(kind="scene", id=scene.id, name=scene.name, hidden=True)
    note = note or _blank(move, scene.name).but(about=subject, withheld=True, read_out=True)
    move.put(note.but(text=_markdown(text)))


def release(move: AnyMove, subject_id: int) -> None:
    """Record that a subject has come into view, so that its notes stay with their readers once it has gone."""
    for note in move.all(Note):
        if note.about and note.about.id == subject_id and note.about.hidden:
            move.change(note, about=note.about.but(hidden=False), withheld=False)


def scene_started(move: AnyMove, scene: Scene) -> None:
    """A prepared scene's notes reach their readers, and its opening text is read out."""
    release(move, scene.id)
    for note in reversed(note_reading.about(move, scene.id)):
        if note.read_out:
            _hand_out(move, note)
