"""The GM's moves that change the setting."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from importlib.resources import files
from typing import NamedTuple

from rules.core import limits, names
from rules.core.campaign import Character
from rules.core.errors import Refusal
from rules.core.game import AnyGame
from rules.core.move import AnyMove
from rules.core.names import Choice
from rules.core.table import AnyTable
from rules.house import entries, toml_files
from rules.house.entries import Entry, Fields, HouseEntry, Ref, SettingName
from rules.house.events import EntryChange, EntryInUse, SettingChanged, Verb, entry_label, shown_name
from rules.house.house import House
from rules.house.kinds import K, Tables, name_in
from rules.house.reading import Reader, Written
from rules.house.toml_files import SettingFile
from rules.language.translate import Message, tr, tr_name

Setting = Mapping[Ref, Entry]

_GM_ONLY = Message("Only the GM can change the setting.")
_MOST_TOLD = 20
"""Entries whose holders one move names."""


def choices(table: AnyTable, refs: Iterable[Ref]) -> list[Choice[Ref]]:
    house, content = table.game.house, table.content
    named = ((house.name(content, ref), house.kind[ref.kind].noun, ref) for ref in refs)
    return [
        Choice(f"{name} ({noun})", ref, (tr_name(name), name, ref.key), translated=partial(entry_label, name, noun))
        for name, noun, ref in named
    ]


def own(table: AnyTable) -> list[Ref]:
    """What the table has added, changed or barred."""
    return [ref for ref, entry in entries.setting_of(table.campaign).items() if not entry.removed]


def barred(table: AnyTable) -> list[Ref]:
    return [ref for ref, entry in entries.setting_of(table.campaign).items() if entry.barred and not entry.removed]


def every(table: AnyTable, kind: str = "") -> list[Ref]:
    """The table's own entries, then the book's."""
    house = table.game.house
    book = (Ref(each.key, key) for each in house.kinds for key in each.catalogue(house.book))
    return [ref for ref in dict.fromkeys((*own(table), *book)) if kind in ("", ref.kind)]


def with_needs(table: AnyTable, refs: Iterable[Ref]) -> list[Entry]:
    """The table's entries among these, with those that they name in turn."""
    setting, wanted, waiting = entries.setting_of(table.campaign), set(), list(refs)
    while waiting:
        if (ref := waiting.pop()) in setting and ref not in wanted:
            wanted.add(ref)
            waiting += table.game.house.needs(table.content, ref)
    return [entry for ref, entry in setting.items() if ref in wanted]


def differences(table: AnyTable, setting: Setting) -> dict[Ref, EntryChange]:
    """What would change if the campaign had this setting."""
    house, now, found = table.game.house, entries.setting_of(table.campaign), {}
    for ref in {**now, **setting}:
        old, new, kind = now.get(ref), setting.get(ref), house.kind[ref.kind]
        if old == new:
            continue
        was = kind.catalogue(table.content).get(ref.key) if not (old and old.removed) else None
        will = kind.build(house.book, new) if new and not new.removed else kind.catalogue(house.book).get(ref.key)
        verb: Verb
        if was is None or will is None:
            verb = "added" if will else "removed"
        elif bool(old and old.barred) != bool(new and new.barred):
            verb = "barred" if new and new.barred else "allowed"
        elif new is None:
            verb = "restored"
        else:
            verb = "renamed" if name_in(was) != name_in(will) else "changed"
        if (shown := will or was) and (was != will or verb != "changed"):
            before = name_in(was) if was and name_in(was) != name_in(shown) else ""
            replaces = was is not None and (was != will or verb == "allowed")
            found[ref] = EntryChange(verb=verb, noun=kind.noun, name=name_in(shown), was=before, replaces=replaces)
    return found


def _holders(table: AnyTable, refs: Iterable[Ref]) -> dict[Ref, dict[str, bool]]:
    """For each entry, the names of whatever has it, each with whether everyone may know."""
    house, content, onlooker = table.game.house, table.content, table.in_public()
    found: dict[Ref, dict[str, bool]] = {ref: {} for ref in refs}
    if not found:
        return found
    for record in table.campaign.records():
        name = getattr(getattr(record, "sheet", record), "name", "")
        public = isinstance(record, Character) and record.is_players and onlooker.visible(record)
        for ref in found.keys() & set(house.uses(content, record)) if name else ():
            found[ref][name] = public
    unoffered = set(barred(table))
    for choice in choices(table, every(table)):
        if choice.value not in found and choice.value not in unoffered:
            for ref in found.keys() & set(house.needs(content, choice.value)):
                found[ref][choice.label] = True
    return found


def _other_rules(table: AnyTable) -> Tables:
    other = table.game.house.other_rules
    return other.exported(table) if other else {}


def is_by_the_book(table: AnyTable) -> bool:
    return not (own(table) or _other_rules(table))


def _check_holders(move: AnyMove, before: object, changes: Mapping[Ref, EntryChange]) -> None:
    """Refuse a change that would leave a sheet with what its entry no longer has, such as a third rank."""
    house, after = move.game.house, move.content
    for record in move.campaign.records():
        changed = [shown_name(changes[ref].name) for ref in dict.fromkeys(house.uses(before, record)) if ref in changes]
        if changed and (reason := house.misfit(after, record)) and not house.misfit(before, record):
            raise Refusal(
                tr(
                    "That would break a sheet that has {entries}. {reason} Change the sheet first.",
                    entries=names.listing(changed),
                    reason=reason,
                ),
                "breaks-a-sheet",
            )


def store(move: AnyMove, setting: Setting, name: str = "", other: Sequence[EntryChange] = ()) -> bool:
    """Make this the campaign's setting, and tell what changes and who has it, along with `other` changes.

    False if there was nothing to tell.
    """
    if setting or other:  # There must be room for the longest of names.
        toml_files.write(move.game, "\U0010ffff" * limits.NAME, setting.values(), _other_rules(move))
    before = move.content
    changes, old = differences(move, setting), entries.stored(move.campaign)
    holders = _holders(move, (ref for ref, change in changes.items() if change.verb not in ("added", "allowed")))
    for ref, record in old.items():
        if ref not in setting:
            move.drop(record)
    for ref, entry in setting.items():
        if ref not in old or old[ref].entry != entry:
            move.put(HouseEntry(id=old[ref].id if ref in old else move.mint(), entry=entry))
    if not (changes or other):
        return False
    _check_holders(move, before, changes)
    move.emit(SettingChanged(changes=(*changes.values(), *other), setting=name))
    for ref in [ref for ref, held in holders.items() if held][:_MOST_TOLD]:
        change = changes[ref]
        unchanged = move.game.house.kind[ref.kind].copied or change.verb in ("barred", "removed")
        for public in (True, False):
            if listed := tuple(holder for holder, known in holders[ref].items() if known == public):
                move.emit(EntryInUse(name=change.name, holders=listed, unchanged=unchanged, secret=not public))
    move.game.carry_on(move)
    return True


def _change(move: AnyMove, setting: Setting, name: str = "", other: Sequence[EntryChange] = ()) -> None:
    if not store(move, setting, name, other):
        raise Refusal(
            tr("The setting is like that already, so nothing has changed. /house list shows it."), "no-change"
        )


def _rewritten(setting: Setting, ref: Ref, fields: Fields, *, barred: bool | None = None) -> Written:
    old = setting.get(ref) or Entry(kind=ref.kind, key=ref.key)
    still_barred = old.barred and not old.removed
    return Written(ref.kind, {**old.fields, **fields}, ref.key, still_barred if barred is None else barred)


def _rewrite(move: AnyMove, written: Sequence[Written]) -> None:
    _change(move, Reader(move.game.house, entries.setting_of(move.campaign), typed=True).read(written))


def write(move: AnyMove, kind: str, name: str, given: Fields) -> None:
    """Add an entry, or change the one with this name. A field that is not given, or is empty, stays as it is."""
    move.gm_only(_GM_ONLY())
    if kind not in move.game.house.kind:
        raise Refusal(
            tr(
                "A setting of {game} has no {kind}. /house list shows what it has.",
                game=move.game.title,
                kind=tr_name(kind),
            ),
            "no-such-kind",
        )
    setting, name = entries.setting_of(move.campaign), limits.name(name)
    fields = {field: value for field, value in given.items() if value not in (None, "")}
    known = [*every(move, kind), *(ref for ref in setting if ref.kind == kind)]
    ref = names.called(name, choices(move, known))
    _rewrite(move, [_rewritten(setting, ref, fields) if ref else Written(kind, {**fields, "name": name})])


def rename(move: AnyMove, typed: str, name: str) -> None:
    move.gm_only(_GM_ONLY())
    ref = names.pick(typed, choices(move, every(move)), tr("entry"))
    _rewrite(move, [_rewritten(entries.setting_of(move.campaign), ref, {"name": limits.name(name)})])


def bar(move: AnyMove, typed: str, *, lifted: bool = False) -> None:
    """Stop offering entries, or offer them again. Whoever has one keeps it."""
    move.gm_only(_GM_ONLY())
    among, what = (barred(move), tr("barred entry")) if lifted else (every(move), tr("entry"))
    setting, refs = entries.setting_of(move.campaign), dict.fromkeys(names.pick_all(typed, choices(move, among), what))
    _rewrite(move, [_rewritten(setting, ref, {}, barred=not lifted) for ref in refs])


def removable(table: AnyTable) -> list[Choice[object]]:
    other = table.game.house.other_rules
    return [*choices(table, own(table)), *(other.choices(table) if other else ())]


def remove(move: AnyMove, typed: str, *, only_effects: bool = False) -> None:
    """Take the table's own entries out, or put the book's back as they were."""
    move.gm_only(_GM_ONLY())
    house, offered, refs = move.game.house, removable(move), set()
    for part in names.split_known(typed, offered) or [typed]:
        known = names.exactly(part, choices(move, every(move)))
        if known and not names.matches(part, offered):
            raise Refusal(
                tr("{entry} is the book's, so it cannot be removed. Use /house bar.", entry=part), "entry-of-the-book"
            )
        picked = names.pick(part, offered, tr("entry or house rule of this table"))
        if not isinstance(picked, Ref) and house.other_rules:
            house.other_rules.remove(move, part, only_effects)
        elif only_effects and house.other_rules and isinstance(picked, Ref):
            house.other_rules.clear_effects(move, picked)
        elif only_effects:
            raise Refusal(
                tr("Only a house rule's effects can be cleared. Leave only_effects: out."), "not-a-house-rule"
            )
        else:
            refs.add(picked)
    if refs:
        setting = entries.setting_of(move.campaign)
        staying = [ref for ref, entry in setting.items() if ref not in refs and not entry.removed]
        used = {ref for record in move.campaign.records() for ref in house.uses(move.content, record)}
        # A sheet's copy of an entry does not need it.
        needed = [ref for ref in used & setting.keys() if not house.kind[ref.kind].copied]
        kept = {
            entry.ref: entry.but(removed=True) if entry.ref in refs else entry
            for entry in with_needs(move, [*staying, *needed])
            if not (entry.ref in refs and house.in_book(entry.ref))
        }
        store(move, Reader(house, kept).read(()))


def imported(table: AnyTable, file: SettingFile) -> Setting:
    """The campaign's setting with a file's entries added to it, each in place of its namesake."""
    table.gm_only(_GM_ONLY())
    if not (file.entries or file.faults or file.other):
        raise Refusal(tr("That file has no entries. /house example sends one to start from."), "empty")
    other, reader = table.game.house.other_rules, Reader(table.game.house, entries.setting_of(table.campaign))
    return reader.read(file.entries, file.faults, lambda content: other.faults(content, file.other) if other else ())


def example_file(game: AnyGame) -> bytes:
    """The setting that /house example sends."""
    return (files(game.house.example) / "data" / "example_setting.toml").read_bytes()


def with_example(game: AnyGame, house: House[K]) -> K:
    """The book with the example setting laid over it."""
    file = toml_files.outline(game, toml_files.parse(example_file(game)))
    return house.laid_over(Reader(house, {}).read(file.entries).values())


def _other_changes(table: AnyTable, file: SettingFile) -> Sequence[EntryChange]:
    other = table.game.house.other_rules
    return other.differences(table, file.other) if other else ()


class ImportPreview(NamedTuple):
    before: Setting
    after: Setting
    changes: list[EntryChange]


def preview_import(table: AnyTable, file: SettingFile) -> ImportPreview:
    """What importing a file would change. Raises `Faults`."""
    after = imported(table, file)
    changes = [*differences(table, after).values(), *_other_changes(table, file)]
    return ImportPreview(entries.setting_of(table.campaign), after, changes)


def import_file(move: AnyMove, file: SettingFile, preview: ImportPreview | None = None) -> None:
    """Reading a large file is slow, so its `preview` is used unless the setting has changed since."""
    move.gm_only(_GM_ONLY())
    now = entries.setting_of(move.campaign)
    setting = preview.after if preview and preview.before == now else imported(move, file)
    other = _other_changes(move, file)
    if rules := move.game.house.other_rules:
        rules.take_up(move, file.other)
    _change(move, setting, file.name, other)
    if file.name:
        old = next(iter(move.all(SettingName)), None)
        move.put(SettingName(id=old.id if old else move.mint(), name=file.name))


def export_file(table: AnyTable) -> bytes:
    """A removed entry that another still names goes along, barred."""
    if is_by_the_book(table):
        raise Refusal(
            tr("This table plays by the book, so there is nothing to export. /house example shows a setting."), "empty"
        )
    setting = (entry.but(barred=entry.barred or entry.removed) for entry in with_needs(table, own(table)))
    return toml_files.write(table.game, entries.name_of(table.campaign), setting, _other_rules(table))
