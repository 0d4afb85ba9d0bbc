"""How a game tells the shared rules what a setting may hold."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from pydantic import BaseModel

from rules.core.move import AnyMove
from rules.core.names import Choice
from rules.core.table import AnyTable
from rules.house.entries import Entry, Fields, Ref
from rules.house.events import EntryChange

K = TypeVar("K")
"""A game's content."""

Catalogue = Mapping[str, BaseModel]
"""Entries by id. Each has a `name`."""


class Link(NamedTuple):
    """A field that names other entries: one, a list of them, or a table's keys. People write names; ids are stored."""

    field: str
    kind: str
    suffix: re.Pattern[str] | None = None
    """What may follow the name, such as a rank."""

    def split(self, written: str) -> tuple[str, str]:
        found = self.suffix and self.suffix.search(written)
        return (written[: found.start()], found[0]) if found else (written, "")

    def keys(self, fields: Fields) -> list[str]:
        value = fields.get(self.field)
        listed = value if isinstance(value, list | dict) else [value]
        return [self.split(each)[0] for each in listed if each and isinstance(each, str)]


def as_written(fields: Fields) -> Fields:
    return fields


def no_faults(content: object, key: str) -> Iterable[str]:
    return ()


def no_parts(key: str) -> Iterable[tuple[str, str]]:
    return ()


def no_further_needs(content: object, key: str) -> Iterable[Ref]:
    return ()


@dataclass(frozen=True)
class EntryKind(Generic[K]):
    """One catalogue that a table may change."""

    key: str
    """Its name in a setting's file, and the attribute of the content that holds it."""
    noun: str
    """What one entry is called in English, which is also the kind of its topic in /rule."""
    model: type[BaseModel]
    links: Sequence[Link] = ()
    tidy: Callable[[Fields], Fields] = as_written
    """Brings what people write into the model's shape, before it is validated. It may raise a `Refusal`.

    Stored fields pass through it again whenever their entry is changed.
    """
    faults: Callable[[K, str], Iterable[str]] = no_faults
    """A sentence for each thing wrong with the entry of this id that its model cannot see."""
    needs: Callable[[K, str], Iterable[Ref]] = no_further_needs
    """The entries that it names other than through its links."""
    copied: bool = False
    """Whether sheets hold a copy of it, which a change to the entry leaves as it is."""
    parts: Callable[[str], Iterable[tuple[str, str]]] = no_parts
    """The kind and id of each further /rule topic that the entry of this id has, such as a school's techniques."""

    def catalogue(self, content: K) -> Catalogue:
        found: Catalogue = getattr(content, self.key)
        return found

    def linked(self, fields: Fields) -> list[Ref]:
        return [Ref(link.kind, key) for link in self.links for key in link.keys(fields)]

    def build(self, book: K, entry: Entry) -> BaseModel:
        """The entry as the rules read it. An empty text clears one of the book's fields. Raises `ValidationError`."""
        original = self.catalogue(book).get(entry.key)
        if original and not entry.fields:
            return original
        row = {**(original.model_dump(mode="json", exclude_unset=True) if original else {}), **entry.fields}
        row = {field: value for field, value in row.items() if value != ""}
        return self.model.model_validate({**row, "id": entry.key} if "id" in self.model.model_fields else row)


def name_in(entry: BaseModel) -> str:
    return str(vars(entry)["name"])


Tables = Mapping[str, object]
"""Part of a setting's file, by heading."""


@dataclass(frozen=True, kw_only=True)
class OtherRules(Generic[K]):
    """A game's house rules that are no catalogue's entries. /house lists, removes and moves them with the rest."""

    sections: Callable[[AnyTable], Iterable[tuple[str, Sequence[str]]]]
    """A heading, which may be empty, with its lines."""
    choices: Callable[[AnyTable], Sequence[Choice[object]]]
    remove: Callable[[AnyMove, str, bool], None]
    """Takes the rule as it was typed, and whether to clear only its effects."""
    clear_effects: Callable[[AnyMove, Ref], None]
    headings: Sequence[str]
    """Those that they have in a setting's file."""
    exported: Callable[[AnyTable], Tables]
    faults: Callable[[K, Tables], Iterable[str]]
    differences: Callable[[AnyTable, Tables], Sequence[EntryChange]]
    """What would change if the campaign took up these, which have no faults."""
    take_up: Callable[[AnyMove, Tables], None]
