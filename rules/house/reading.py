"""From entries as people write them, in a file or a command, to a setting that the rules can play with."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from hashlib import blake2s
from typing import Generic, Literal, NamedTuple, get_args, get_origin

from pydantic import JsonValue, ValidationError

from rules.core import limits, names
from rules.core.errors import Refusal
from rules.house.entries import LONGEST_ID, MOST_ENTRIES, Entry, Fields, Ref
from rules.house.events import entry_label
from rules.house.house import House
from rules.house.kinds import K, Link, name_in
from rules.language import validation
from rules.language.translate import headed, tr, tr_name

MOST_FAULTS = 200
_MISREAD = re.compile(r"[;,:()|]|^#|\bd\d+$|^none$", re.IGNORECASE)
"""What lists, ranks and buttons would take for their own syntax."""


class Written(NamedTuple):
    """One entry as it was written. It is known by its `key` if it has one, and otherwise by its name."""

    kind: str
    fields: Fields
    key: str = ""
    barred: bool = False


class Faults(Refusal):
    """Everything that is wrong, at once."""

    def __init__(self, faults: Sequence[str]) -> None:
        super().__init__("\n".join(faults[:5]), "setting-faults")
        self.faults = faults[:MOST_FAULTS]


def _literals(annotation: object) -> list[str]:
    if get_origin(annotation) is Literal:
        return [each for each in get_args(annotation) if isinstance(each, str)]
    return [word for inner in get_args(annotation) for word in _literals(inner)]


def _forgiven(annotation: object, value: JsonValue) -> JsonValue:
    """A list that was typed as one text, and a fixed word in another case, as the model wants them."""
    if isinstance(value, str) and get_origin(annotation) is tuple:
        value = [] if names.means(value, names.NONE) else list(names.split(value))
    if isinstance(value, list):
        return [_forgiven(get_args(annotation)[:1] and get_args(annotation)[0], each) for each in value]
    if isinstance(value, str):
        word = names.exactly(value, [names.from_book(word, word) for word in _literals(annotation)])
        return word or ("" if names.means(value, names.NONE, any_language=False) else value.strip())
    return value


def _new_key(name: str) -> str:
    if len(name) <= LONGEST_ID:
        return name
    return f"{name[: LONGEST_ID - 9]}~{blake2s(name.encode(), digest_size=4).hexdigest()}"


class Reader(Generic[K]):
    """Reads entries into a copy of a setting. With `typed`, a link may be cut short, as any typed name may."""

    def __init__(self, house: House[K], setting: Mapping[Ref, Entry], *, typed: bool = False) -> None:
        self._house, self._typed = house, typed
        self._setting = dict(setting)
        self._faults: list[str] = []
        self._names = {
            kind.key: {key: name_in(entry) for key, entry in kind.catalogue(house.book).items()} for kind in house.kinds
        }
        for ref, entry in setting.items():
            self._names[ref.kind][ref.key] = str(entry.fields.get("name") or self._names[ref.kind][ref.key])
        self._index()

    def _index(self) -> None:
        """An id comes before a name, and an exact spelling before one without its accents."""
        self._keys: dict[Ref, str] = {}
        self._loose: dict[Ref, str] = {}
        for kind, named in self._names.items():
            for spelling, key in (*((name, key) for key, name in named.items()), *((key, key) for key in named)):
                self._keys[Ref(kind, names.identity(spelling))] = self._loose[Ref(kind, names.fold(spelling))] = key

    def find(self, kind: str, spelling: str) -> str | None:
        """The id of the entry that has this very name or id."""
        return self._keys.get(Ref(kind, names.identity(spelling)))

    def _translated(self, kind: str, spelling: str) -> str | None:
        """The id of the one entry of the book that has this name in another language."""
        keys = {self.find(kind, english) for english in names.in_english(spelling)}
        found = [key for key in keys if key and self._house.in_book(Ref(kind, key))]
        return found[0] if len(found) == 1 else None

    def read(
        self, written: Iterable[Written], earlier: Sequence[str] = (), later: Callable[[K], Iterable[str]] | None = None
    ) -> dict[Ref, Entry]:
        """The whole setting, with these in place of their namesakes.

        Raises `Faults`: the `earlier` ones, the entries' own, and what `later` finds given the content that they make.
        """
        self._faults = list(earlier)
        placed: dict[Ref, Written] = {}
        for each in written:
            if ref := self._place(each, placed):
                placed[ref] = each
        if len(self._setting.keys() | placed.keys()) > MOST_ENTRIES:
            raise Refusal(
                tr("A setting holds at most {limit} entries. Remove some first.", limit=MOST_ENTRIES),
                "too-many-entries",
            )
        self._index()
        broken = {ref for ref, each in placed.items() if len(self._faults) >= MOST_FAULTS or not self._take(ref, each)}
        self._check_names(placed)
        content = self._check_together(broken)
        self._faults += later(content) if later else ()
        if self._faults:
            raise Faults(self._faults)
        return self._setting

    def _fault(self, ref: Ref, fault: str) -> None:
        name = self._names[ref.kind].get(ref.key, ref.key)[: limits.NAME]
        self._faults.append(headed(entry_label(name, self._house.kind[ref.kind].noun), fault))

    def _place(self, written: Written, placed: Mapping[Ref, Written]) -> Ref | None:
        """Settle which entry is meant, and note its name, so that entries may name each other in any order."""
        name, given = limits.one_line(str(written.fields.get("name", ""))), limits.one_line(written.key)
        key = self.find(written.kind, given or name) or given or _new_key(name)
        ref = Ref(written.kind, key)
        original = self._house.kind[ref.kind].catalogue(self._house.book).get(key)
        if ref in placed:
            self._fault(ref, tr("It is given twice. Keep one."))
        elif len(key) > LONGEST_ID or len(name) > limits.NAME:
            self._fault(
                ref,
                tr(
                    "A name has at most {limit} characters, and an id {id_limit}.",
                    limit=limits.NAME,
                    id_limit=LONGEST_ID,
                ),
            )
        else:
            usual = name_in(original) if original else ""
            self._names[ref.kind][key] = usual if names.same(name, usual) and not given else name or usual or key
            if self._names[ref.kind][key] != usual and (
                _MISREAD.search(name) or (not original and _MISREAD.search(key))
            ):
                self._fault(ref, tr("That name would be misread in a list. Leave out ; , : ( ) | # and a last die."))
            self._keys.setdefault(Ref(ref.kind, names.identity(key)), key)
            return ref
        return None

    def _take(self, ref: Ref, written: Written) -> bool:
        kind, before = self._house.kind[ref.kind], len(self._faults)
        known = {field: info.annotation for field, info in kind.model.model_fields.items() if field != "id"}
        for field in sorted(written.fields.keys() - known.keys()):
            near = names.nearest(field, names.plain(known))
            advice = (
                tr("Did you mean {name}?", name=near.label)
                if near
                else tr("Its fields are {fields}.", fields=", ".join(known))
            )
            self._fault(
                ref, tr("It has no field called “{field}”. {advice}", field=field[: limits.NAME], advice=advice)
            )
        try:
            tidied = kind.tidy({field: value for field, value in written.fields.items() if field in known})
            fields = {field: _forgiven(known[field], value) for field, value in tidied.items()}
        except Refusal as refusal:
            self._fault(ref, str(refusal))
            return False
        for link in kind.links:
            if link.field in fields:
                fields[link.field] = self._linked(ref, link, fields[link.field])
        fields["name"] = self._names[ref.kind][ref.key]
        entry = Entry.model_construct(kind=ref.kind, key=ref.key, fields=fields, barred=written.barred)
        try:
            built = dict(kind.build(self._house.book, entry))
        except ValidationError as error:
            for fault in dict.fromkeys(explained(error)):
                self._fault(ref, fault)
            return False
        # A number is kept as a number, however it was typed, so that equal entries are stored alike.
        fields |= {field: built[field] for field in fields if isinstance(built[field], int)}
        if original := kind.catalogue(self._house.book).get(ref.key):
            fields = {field: value for field, value in fields.items() if built[field] != getattr(original, field)}
        if original and not fields and not written.barred:
            self._setting.pop(ref, None)
        else:
            self._setting[ref] = Entry(kind=ref.kind, key=ref.key, fields=fields, barred=written.barred)
        return len(self._faults) == before

    def _linked(self, ref: Ref, link: Link, value: JsonValue) -> JsonValue:
        if isinstance(value, list):
            return [self._linked(ref, link, each) for each in value]
        if isinstance(value, dict):
            return {str(self._linked(ref, link, name)): each for name, each in value.items()}
        if not value or not isinstance(value, str) or len(self._faults) >= MOST_FAULTS:
            return value
        name, suffix = link.split(limits.one_line(value)[: limits.FREE_TEXT])
        key = self.find(link.kind, name) or self._loose.get(Ref(link.kind, names.fold(name)))
        if key := key or self._translated(link.kind, name):
            return key + suffix
        noun = tr_name(self._house.kind[link.kind].noun)
        choices = [names.from_book(english, key) for key, english in self._names[link.kind].items()]
        if self._typed and len(found := names.matches(name, choices)) == 1:
            return found[0].value + suffix
        near = names.nearest(name, choices)
        advice = tr("Did you mean {name}?", name=near.label) if near else tr("Add it to the setting, or name another.")
        self._fault(
            ref,
            tr("There is no {what} called “{typed}”. {advice}", what=noun, typed=name[: limits.NAME], advice=advice),
        )
        return value

    def _check_names(self, placed: Iterable[Ref]) -> None:
        answering: dict[Ref, set[str]] = {}
        for kind, named in self._names.items():
            for key, name in named.items():
                for spelling in (key, name):
                    answering.setdefault(Ref(kind, names.identity(spelling)), set()).add(key)
        for ref in placed:
            if len(answering[Ref(ref.kind, names.identity(self._names[ref.kind][ref.key]))]) > 1:
                self._fault(ref, tr("Another one has that name, or once had it. Choose another name."))

    def _check_together(self, broken: set[Ref]) -> K:
        """The game's own checks, of every entry that names no broken one, since a change may wrong another entry."""
        sound = {ref: entry for ref, entry in self._setting.items() if ref not in broken}
        while stranded := [ref for ref, entry in sound.items() if not self._finds_its_links(entry, sound)]:
            for ref in stranded:
                del sound[ref]
        content = self._house.laid_over(sound.values())
        for ref in sound:
            for fault in self._house.kind[ref.kind].faults(content, ref.key):
                self._fault(ref, fault)
        return content

    def _finds_its_links(self, entry: Entry, sound: Mapping[Ref, Entry]) -> bool:
        linked = self._house.kind[entry.kind].linked(entry.fields)
        return all(ref in sound or self._house.in_book(ref) for ref in linked)


def explained(error: ValidationError) -> Iterator[str]:
    """A sentence for each thing that a model found wrong."""
    for each in error.errors(include_url=False, include_input=False):
        field = ".".join(str(part)[: limits.NAME] for part in each["loc"] if isinstance(part, str) and part != "[key]")
        reason = validation.reason(each)
        if each["type"] == "missing":
            yield tr("The field {field} is missing. Add it.", field=field)
        else:
            yield tr("The field {field} is wrong: {reason}.", field=field, reason=reason) if field else f"{reason}."
