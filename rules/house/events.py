"""What a change to the setting tells, and its words."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from rules.core import names
from rules.core.events import Event
from rules.core.model import Model
from rules.core.narration import Wording
from rules.core.table import AnyTable
from rules.language.translate import Message, tr, tr_name

Verb = Literal["added", "changed", "renamed", "barred", "allowed", "restored", "removed"]


def shown_name(name: str) -> str:
    """A name such as `Inheritance: Dracheneisen` is translated in its parts, which are all that the catalogues hold."""
    return ": ".join(map(tr_name, name.split(": ")))


def entry_label(name: str, noun: str) -> str:
    """`katana (tool)`, from the English."""
    return f"{shown_name(name)} ({tr_name(noun)})"


class EntryChange(Model):
    verb: Verb
    noun: str
    name: str
    was: str = ""
    """Its name before it was renamed."""
    replaces: bool = False
    """Whether fields that it had, the book's or the table's, give way to others."""

    @property
    def label(self) -> str:
        label = entry_label(self.name, self.noun)
        return f"{shown_name(self.was)} > {label}" if self.was else label


class SettingChanged(Event):
    tag = "SettingChanged"

    changes: tuple[EntryChange, ...]
    setting: str = ""
    """The name of the setting that was imported."""


class EntryInUse(Event):
    """Who has an entry that was just changed, barred or removed."""

    tag = "EntryInUse"

    name: str
    holders: tuple[str, ...]
    unchanged: bool
    """Whether they keep it as it was."""


_LINES: Mapping[Verb, Message] = {
    "added": Message("Added: {entries}"),
    "changed": Message("Changed: {entries}"),
    "renamed": Message("Renamed: {entries}"),
    "barred": Message("Barred: {entries}"),
    "allowed": Message("Allowed again: {entries}"),
    "restored": Message("As in the book again: {entries}"),
    "removed": Message("Removed: {entries}"),
}
_ON_A_LINE = 20


def change_lines(changes: Sequence[EntryChange]) -> list[str]:
    lines = []
    for verb, line in _LINES.items():
        labels = [change.label for change in changes if change.verb == verb]
        lines += [line(entries=", ".join(labels[at : at + _ON_A_LINE])) for at in range(0, len(labels), _ON_A_LINE)]
    return lines


def _changed(_: AnyTable, event: SettingChanged) -> list[str]:
    title = tr("This table takes up {setting}", setting=event.setting) if event.setting else tr("The setting changes")
    lines = change_lines(event.changes)
    return lines if len(event.changes) == 1 and not event.setting else [title, *lines]


def _in_use(_: AnyTable, event: EntryInUse) -> list[str]:
    holders = names.listing(event.holders)
    if event.unchanged:
        return [tr("Keeping {entry} as it was: {holders}", entry=shown_name(event.name), holders=holders)]
    return [tr("Using {entry}: {holders}", entry=shown_name(event.name), holders=holders)]


WORDINGS: tuple[Wording[Any], ...] = (Wording(EntryInUse, _in_use), Wording(SettingChanged, _changed))
