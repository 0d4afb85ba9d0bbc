"""The private cards on which notes are listed and read, and their buttons."""

from collections import Counter
from dataclasses import dataclass, replace

from bot import mentions
from bot.cards import text
from bot.cards.card import Button, Card, Menu, Option, Row, note, page_turns
from bot.cards.notes import NOTES_ABOUT, SHOW_NOTE
from bot.ui import replies
from bot.ui.actions import Interaction, action, chosen, filled, uploaded
from bot.ui.forms import Field, show_form
from bot.ui.moves import perform, play
from cogs.common import pictures
from cogs.common.menus import SEARCH_NOTES, WRITE_NOTE
from rules.campaigns import note_reading, notes
from rules.campaigns.note_reading import Note
from rules.campaigns.notes import NoteChanges
from rules.core import names
from rules.core.errors import Refusal
from rules.core.move import AnyMove
from rules.core.table import AnyTable, ref
from rules.language.translate import tr, tr_context

LISTED = 10
"""Notes or people on a page."""
_MOST_OFFERED = 25


def _readers(table: AnyTable, shown: Note) -> str:
    named = names.listing(note_reading.reader_names(table, shown))
    if shown.read_out:
        return tr("Read out when the scene starts")
    if not shown.public and not named:
        return tr("For the GM only") if shown.seat is None else tr("For its writer and the GM")
    if shown.withheld and not note_reading.subject_name(table.in_public(), shown):
        return (
            tr("For everyone, once its subject is revealed")
            if shown.public
            else tr("For {characters}, once its subject is revealed", characters=named)
        )
    return tr("For everyone") if shown.public else tr("For {characters}", characters=named)


def _facts(table: AnyTable, shown: Note) -> str:
    subject, writer = note_reading.subject_name(table, shown), note_reading.writer_name(table, shown)
    facts = (
        subject and tr("About {subject}", subject=subject),
        writer and tr("By {writer}", writer=writer),
        _readers(table, shown),
    )
    return " · ".join(filter(None, facts))


def card(table: AnyTable, shown: Note) -> Card:
    rows: list[Row] = [[Button(tr("All notes"), list_all(0))]]
    if note_reading.may_change(table, shown):
        rows = [
            [Button(tr("Reveal…"), choose_readers(shown.id), "primary"), Button(tr("Edit"), open_editor(shown.id))],
            [Button(tr("Remove"), remove(shown.id), "danger"), Button(tr("All notes"), list_all(0))],
        ]
    return Card(
        shown.title, rows=rows, prose=text.Markup(shown.text), picture=shown.picture, footer=_facts(table, shown)
    )


@action(SHOW_NOTE)
async def show(interaction: Interaction, note_id: int) -> None:
    table = await replies.current_table(interaction)
    found = table.get(Note, note_id)
    if found is None or not note_reading.may_read(table, found):
        raise Refusal(tr("That note is not for you, or has been removed. /note list shows those that you can read."))
    await replies.show(interaction, card(table, found))


@action("note.pick")
async def pick(interaction: Interaction) -> None:
    await show.run(interaction, note_reading.find(await replies.current_table(interaction), chosen(interaction)[0]).id)


async def save(interaction: Interaction, typed: str | None, changes: NoteChanges) -> None:
    """Change the note that is named, or else add one, and show it as it now stands."""
    saved: list[Note] = []
    if changes.text:
        # Plain text keeps the mention of someone who cannot be found, and Markdown must not.
        changes = replace(changes, text=await mentions.as_names(interaction, changes.text, markdown=True))

    def rule(move: AnyMove) -> None:
        saved.append(notes.add(move, changes) if typed is None else notes.edit(move, typed, changes))

    await perform(interaction, rule, then=lambda table: card(table, saved[-1]))


def _audience_field(table: AnyTable, edited: Note) -> Field:
    offered = note_reading.audiences(table)
    nobody = not (edited.public or edited.characters)
    current = {one.key for one in offered if one.id in edited.characters} | {
        *([offered[0].key] if edited.public else []),
        *([offered[-1].key] if nobody else []),
    }
    items = [Option(one.label, one.key, selected=one.key in current) for one in offered]
    hint = tr("Who may read it, besides its writer and the GM")
    return Field(
        "for",
        tr_context("who may read a note", "For"),
        hint,
        required=False,
        options=items if len(items) <= _MOST_OFFERED else (),
        many=True,
    )


@action("note.editor")
async def open_editor(interaction: Interaction, note_id: int) -> None:
    table = await replies.current_table(interaction)
    edited = notes.own(table, ref(note_id))
    subject, offered = edited.about and edited.about.id, note_reading.subjects(table, past=True)
    subjects = [Option(one.label, one.key, selected=one.id == subject) for one in offered]
    await show_form(
        interaction,
        tr("Edit the note"),
        submit_edit(note_id),
        Field("title", tr("Title"), default=edited.title),
        Field("text", tr("Text"), tr("Markdown works"), edited.text, False, note_reading.LONGEST, paragraphs=True),
        Field(
            "about",
            tr_context("a note's subject", "About"),
            tr("A character, a scene or the campaign"),
            required=False,
            options=subjects if len(subjects) <= _MOST_OFFERED else (),
        ),
        _audience_field(table, edited),
        Field("picture", tr("A new picture"), required=False, upload=True),
    )


@action("note.edit")
async def submit_edit(interaction: Interaction, note_id: int) -> None:
    form = filled(interaction)
    picture = await pictures.taken(interaction, uploaded(interaction, form.get("picture", "")))
    # The menu of readers opens with the present ones chosen, so an empty one means that they were all taken off.
    had_menu = len(note_reading.audiences(await replies.current_table(interaction))) <= _MOST_OFFERED
    readers = form.get("for") or (note_reading.NOBODY_ELSE if had_menu else "")
    changes = NoteChanges(form.get("title"), form.get("text", ""), form.get("about", ""), readers, picture)
    await save(interaction, ref(note_id), changes)


@action("note.readers")
async def choose_readers(interaction: Interaction, note_id: int) -> None:
    table = await replies.current_table(interaction)
    shown = notes.own(table, ref(note_id))
    players = [Option(one.label, one.key) for one in note_reading.audiences(table) if one.id][:_MOST_OFFERED]
    rows: list[Row] = [
        Menu(tr("Pass it to…"), reveal(note_id), players, most=len(players)),
        [Button(tr("Show everyone"), reveal(note_id), "primary"), Button(tr("Back"), show(note_id))],
    ]
    warning = tr("If you pass it, the others see that a note is passed, and not what it is.")
    await replies.show(interaction, Card(tr("Who gets “{title}”?", title=shown.title), [warning], rows))


@action("note.reveal")
async def reveal(interaction: Interaction, note_id: int) -> None:
    await play(interaction, notes.reveal, ref(note_id), "; ".join(chosen(interaction)))


async def removal(interaction: Interaction, typed: str) -> None:
    title = notes.own(await replies.current_table(interaction), typed).title
    receipt = note(tr("Removed “{title}”. /undo brings it back.", title=title), Button(tr("All notes"), list_all(0)))
    await perform(interaction, lambda move: notes.remove(move, typed), then=lambda _: receipt)


@action("note.remove")
async def remove(interaction: Interaction, note_id: int) -> None:
    await removal(interaction, ref(note_id))


@dataclass(frozen=True, slots=True)
class Query:
    about: str = ""
    search: str = ""


def _listing(table: AnyTable, query: Query) -> tuple[str, list[Note]]:
    if query.about:
        subject = names.pick(query.about, note_reading.subjects(table, past=True), tr("character or scene"))
        title = tr("Notes about {subject}", subject=subject.name) if subject else tr("Notes about the campaign")
        found = note_reading.about(table, subject.id if subject else None)
    else:
        here = table.scene.id if table.scene else 0
        title, found = (
            tr("Notes"),
            sorted(note_reading.readable(table), key=lambda n: not n.about or n.about.id != here),
        )
    return title, note_reading.search(table, found, query.search)


async def show_list(interaction: Interaction, query: Query, page: int = 0) -> None:
    table = await replies.current_table(interaction)
    title, found = _listing(table, query)
    token = interaction.client.hold(query) if query != Query() and len(found) > LISTED else ""
    shown, turns = page_turns(found, page, LISTED, lambda to: turn_page(token, to) if token else list_all(to))
    lines = [line for one in shown for line in (text.bold(one.title), text.quiet(_facts(table, one)))]
    items = [Option(one.title, ref(one.id), _facts(table, one)) for one in shown]
    empty = tr("No note has “{search}”.", search=query.search) if query.search else tr("None yet.")
    rows: list[Row] = [
        Menu(tr("Read a note"), pick(), items),
        [WRITE_NOTE.button, Button(tr("Search"), SEARCH_NOTES.route), Button(tr("People"), people(0))],
    ]
    await replies.show(interaction, Card(f"{title} ({len(found)})", lines or [empty], [*rows, turns]))


@action("note.list")
async def list_all(interaction: Interaction, page: int) -> None:
    await show_list(interaction, Query(), page)


@action("note.page")
async def turn_page(interaction: Interaction, token: str, page: int) -> None:
    query = interaction.client.held.get(token)
    if not isinstance(query, Query):
        raise Refusal(tr("That list was lost in a restart, or left too long. Use /note list again."))
    await show_list(interaction, query, page)


@action(NOTES_ABOUT)
async def list_about(interaction: Interaction, subject_id: int) -> None:
    await show_list(interaction, Query(ref(subject_id)))


@action("note.person")
async def pick_person(interaction: Interaction) -> None:
    await show_list(interaction, Query(chosen(interaction)[0]))


@action("note.people")
async def people(interaction: Interaction, page: int) -> None:
    table = await replies.current_table(interaction)
    counts = Counter(one.about.id for one in note_reading.readable(table) if one.about)
    met = note_reading.people_met(table)
    sizes = Counter(one.group for one in met if not counts[one.id])
    # Six guards are one line, but for any about whom there is a note.
    entries = list({one.id if counts[one.id] else one.group or one.id: one for one in met}.values())
    shown, turns = page_turns(entries, page, LISTED, people)
    lines: list[str] = []
    for one in shown:
        grouped = one.group and not counts[one.id] and sizes[one.group] > 1
        name = text.bold(f"{one.group} ×{sizes[one.group]}" if grouped else one.name)
        counted = [tr("Notes: {count}", count=counts[one.id])] if counts[one.id] else []
        lines.append(text.join(name, *counted, between=" · "))
        lines += [text.quiet(text.fit(one.description, 100))] if one.description else []
    items = [Option(one.name, ref(one.id)) for one in shown if counts[one.id]]
    rows: list[Row] = [Menu(tr("Notes about…"), pick_person(), items), [Button(tr("All notes"), list_all(0))], turns]
    await replies.show(interaction, Card(tr("People you have met"), lines or [tr("Nobody yet.")], rows))
