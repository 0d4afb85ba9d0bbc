"""The entries that travel with a character, and taking them into another campaign's setting."""

from collections.abc import Sequence

from rules.core.campaign import Character
from rules.core.errors import Refusal
from rules.core.game import AnyGame
from rules.core.move import AnyMove
from rules.core.table import AnyTable
from rules.house import editing, entries, toml_files
from rules.house.entries import Entry, Ref
from rules.house.reading import Reader, Written
from rules.language.translate import tr


def carried(table: AnyTable, sheet: Character) -> dict[str, object]:
    """The table's own entries that a sheet needs, as a file gives them. Its changes to the book's stay behind."""
    house = table.game.house
    needed = editing.with_needs(table, house.uses(table.content, sheet))
    return toml_files.catalogues(table.game, (e.but(barred=False) for e in needed if not house.in_book(e.ref)))


def read(game: AnyGame, catalogues: object) -> tuple[Entry, ...]:
    """What `carried` gave, checked against the book alone."""
    if not isinstance(catalogues, dict):
        raise Refusal(tr("The field setting is not as it was exported. Send the export itself."), "wrong-field")
    file = toml_files.outline(game, catalogues)
    setting = Reader(game.house, {}).read(file.entries, file.faults)
    return tuple(entry for entry in setting.values() if not game.house.in_book(entry.ref))


def adopt(move: AnyMove, brought: Sequence[Entry]) -> list[Ref]:
    """Add those that the setting lacks, and give them. Where it has an entry already, its own version holds."""
    here = set(editing.own(move))
    if not (new := [entry for entry in brought if entry.ref not in here]):
        return []
    reader = Reader(move.game.house, entries.setting_of(move.campaign))
    for entry in new:
        if reader.find(entry.kind, entry.key) not in (None, entry.key):
            raise Refusal(
                tr(
                    "This campaign has another entry that answers to {name}. The GM can remove it with /house.",
                    name=entry.key,
                ),
                "name-taken",
            )
    editing.store(move, reader.read(Written(entry.kind, entry.fields, entry.key) for entry in new))
    return [entry.ref for entry in new]
