"""A game's book with a campaign's setting laid over it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, Generic

from pydantic import ValidationError

from rules.core.campaign import Campaign
from rules.core.errors import WrongField
from rules.core.model import Record
from rules.core.table import AnyTable
from rules.house import entries
from rules.house.entries import Entry, HouseEntry, Ref
from rules.house.kinds import EntryKind, K, OtherRules, name_in
from rules.language.translate import tr


@dataclass(frozen=True, eq=False)
class House(Generic[K]):
    """What a table may change in one game, whose content is a dataclass of catalogues."""

    book: K
    kinds: Sequence[EntryKind[K]]
    finish: Callable[[K, K, frozenset[Ref]], K]
    """From the book, and a copy of it with the table's catalogues, the content to play with. Those catalogues still
    hold the entries in the set, which are barred or removed: whoever has one keeps it, and nothing may offer it."""
    uses: Callable[[K, Record], Iterable[Ref]]
    """The entries that a record has, such as a sheet's skills."""
    example: str
    """The package whose `data/example_setting.toml` is the manual's example."""
    keyed_by_name: bool = False
    """Whether its data files give a catalogue as a table of entries by name, rather than as a list."""
    other_rules: OtherRules[K] | None = None

    misfit: Callable[[K, Record], str] = lambda content, record: ""
    """Why a record could not be played with this content, if a change to an entry that it has can bring that about."""

    @cached_property
    def kind(self) -> Mapping[str, EntryKind[K]]:
        return {kind.key: kind for kind in self.kinds}

    def in_book(self, ref: Ref) -> bool:
        return ref.key in self.kind[ref.kind].catalogue(self.book)

    def name(self, content: K, ref: Ref) -> str:
        return name_in(self.kind[ref.kind].catalogue(content)[ref.key])

    def laid_over(self, setting: Iterable[Entry]) -> K:
        catalogues = {kind.key: dict(kind.catalogue(self.book)) for kind in self.kinds}
        barred = set()
        for entry in setting:
            catalogues[entry.kind][entry.key] = self.kind[entry.kind].build(self.book, entry)
            if entry.barred or entry.removed:
                barred.add(entry.ref)
        content: Any = self.book
        return self.finish(self.book, replace(content, **catalogues), frozenset(barred))

    def content(self, campaign: Campaign) -> K:
        """The same value for as long as the setting is unchanged, so that it serves as a key for caches."""
        records = campaign.records_by_kind.get(HouseEntry)
        return _content(self, _ByIdentity(records)) if records else self.book

    def needs(self, content: K, ref: Ref) -> Iterator[Ref]:
        """The entries that one names."""
        kind = self.kind[ref.kind]
        yield from kind.linked(
            kind.catalogue(content)[ref.key].model_dump(mode="json", include={link.field for link in kind.links})
        )
        yield from kind.needs(content, ref.key)

    def is_sound(self, setting: Mapping[Ref, Entry]) -> bool:
        """Whether the rules could play with entries that did not come through /house as they are."""
        if len(setting) > entries.MOST_ENTRIES or any(ref.kind not in self.kind for ref in setting):
            return False
        try:
            content = self.laid_over(setting.values())
        except ValidationError:
            return False
        linked = (ref for entry in setting.values() for ref in self.kind[entry.kind].linked(entry.fields))
        return all(ref in setting or self.in_book(ref) for ref in linked) and not any(
            any(self.kind[ref.kind].faults(content, ref.key)) for ref in setting
        )

    def survives_undo(self, before: Campaign, after: AnyTable, restored: Iterable[Record]) -> bool:
        """Whether everything still finds the entries that it has, once an undo has put these records back."""
        suspects = list(restored)
        if before.records_by_kind.get(HouseEntry) is not after.campaign.records_by_kind.get(HouseEntry):
            if not self.is_sound(setting := entries.setting_of(after.campaign)):
                return False
            if gone := entries.setting_of(before).keys() - setting.keys():
                content = self.content(before)
                suspects += [each for each in after.campaign.records() if gone.intersection(self.uses(content, each))]
        try:
            for record in suspects:
                after.game.checked(after.campaign, record)
        except WrongField:
            return False
        return True

    def marks(self, campaign: Campaign) -> dict[tuple[str, str], str | None]:
        """For /rule, by a topic's kind and id: a line to say that it is the table's, or None if it is barred."""
        return {
            topic: None
            if entry.barred or entry.removed
            else tr("Changed by this table.")
            if self.in_book(ref)
            else tr("This table's own.")
            for ref, entry in entries.setting_of(campaign).items()
            for topic in ((self.kind[ref.kind].noun, ref.key), *self.kind[ref.kind].parts(ref.key))
        }


@dataclass(frozen=True, eq=False, slots=True)
class _ByIdentity:
    """A move copies only the kinds of record that it changes, so an unchanged setting is the very same mapping."""

    records: Mapping[int, Record]

    def __hash__(self) -> int:
        return id(self.records)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _ByIdentity) and other.records is self.records


@lru_cache(maxsize=128)
def _content(house: House[K], setting: _ByIdentity) -> K:
    return house.laid_over(
        record.entry for _, record in sorted(setting.records.items()) if isinstance(record, HouseEntry)
    )
