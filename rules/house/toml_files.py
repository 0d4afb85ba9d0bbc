"""A setting as one TOML file, in the shape of the game's own data files."""

import re
import tomllib
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import tomli_w
from pydantic import JsonValue, TypeAdapter, ValidationError

from rules.core import limits, names
from rules.core.errors import Refusal
from rules.core.game import AnyGame
from rules.house.entries import FILE_BYTES, MOST_ENTRIES, VALUES_IN_AN_ENTRY, Entry
from rules.house.events import entry_label
from rules.house.kinds import Tables
from rules.house.reading import Written
from rules.language.translate import headed, tr

_DEEPEST = 12
_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_DEEP_KEY = re.compile(rf"(?:\.[ \t]*+{_KEY_PART}[ \t]*+){{{_DEEPEST}}}")
"""The parser's time grows with the square of a dotted key's length."""
_FLAG = TypeAdapter(bool)


class SettingFile(NamedTuple):
    name: str
    entries: list[Written]
    faults: list[str]
    """What is wrong with its outline. The entries themselves are not checked yet."""
    other: Tables
    """The game's house rules that are no catalogue's entries."""


def check_size(size: int) -> None:
    if size > FILE_BYTES:
        raise Refusal(
            tr("A setting's file holds at most {limit} KiB. Leave some out.", limit=FILE_BYTES // 2**10),
            "file-too-large",
        )


def _too_deep() -> Refusal:
    return Refusal(tr("That setting nests too deeply or holds a huge number. Simplify it."), "file-too-large")


def _check_depth(text: str) -> None:
    if _DEEP_KEY.search(text):
        raise _too_deep()


def parse(data: bytes) -> dict[str, object]:
    check_size(len(data))
    try:
        # TOML is UTF-8, and Notepad also saves UTF-16, which it marks. A guess at any other would misspell names.
        decoded = data.decode("utf-16" if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else "utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal(tr("That file is not Unicode text. Save it as UTF-8 and send it again."), "not-unicode") from None
    text = re.sub(r"\r\n?", "\n", decoded).replace("\N{NO-BREAK SPACE}", " ")
    _check_depth(text)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise Refusal(
            tr(
                "That file is not valid TOML: {error}. Mend it there; text goes in straight quotes.",
                error=str(error)[:200],
            ),
            "not-toml",
        ) from None
    except (ValueError, RecursionError):
        raise _too_deep() from None


def _field(written: str) -> str:
    return names.fold(written[: limits.NAME]).replace(" ", "_")


def is_bounded(value: object) -> bool:
    level, count = [value], 0
    for _ in range(_DEEPEST):
        level = [
            inner
            for each in level
            if isinstance(each, list | dict)
            for inner in (each.values() if isinstance(each, dict) else each)
        ]
        count += len(level)
    return not level and count <= VALUES_IN_AN_ENTRY


def _rows(catalogue: object) -> Iterator[object]:
    """The entries of a list, of a table of them by name, or the one of a heading that lacks its second brackets."""
    if isinstance(catalogue, dict) and all(isinstance(row, dict) for row in catalogue.values()):
        yield from ({"name": name, **row} for name, row in catalogue.items())
    else:
        yield from catalogue if isinstance(catalogue, list) else [catalogue]


def _written(kind: str, row: object) -> Written:
    """Raises `ValueError`, with what is wrong."""
    if not isinstance(row, dict):
        raise ValueError(tr("It is not a table of fields. Give it a name and the rest."))
    if not is_bounded(row):
        raise ValueError(tr("It nests too deeply or has over {limit:,} values.", limit=VALUES_IN_AN_ENTRY))
    fields: dict[str, JsonValue] = {_field(field): value for field, value in row.items()}
    if len(fields) < len(row):
        raise ValueError(tr("It gives a field twice. Keep one."))
    key, name = fields.pop("id", ""), fields.get("name", "")
    if not isinstance(key, str) or not isinstance(name, str) or not limits.one_line(key + name):
        raise ValueError(tr("It needs a name, in quotes."))
    try:
        barred = _FLAG.validate_python(fields.pop("barred", False))
    except ValidationError:
        raise ValueError(tr("The field barred is true or false.")) from None
    return Written(kind, fields, key, barred)


def _check_count(count: int) -> None:
    if count > MOST_ENTRIES:
        raise Refusal(
            tr("A setting holds at most {limit} entries. Leave some out.", limit=MOST_ENTRIES),
            "too-many-entries",
        )


def outline(game: AnyGame, document: Mapping[str, object]) -> SettingFile:
    """Sort a parsed file into entries."""
    _check_count(len(document))
    found, faults = [], []
    top = {_field(field): value for field, value in document.items()}
    if names.fold(str(top.get("game", game.key))) not in (names.fold(game.key), names.fold(game.title)):
        raise Refusal(
            tr("The field game must be “{key}” here. Send a {game} setting.", key=game.key, game=game.title),
            "other-game",
        )
    kinds = [names.Choice(kind.key, kind, (kind.noun,)) for kind in game.house.kinds]
    headings = game.house.other_rules.headings if game.house.other_rules else ()
    for heading, catalogue in document.items():
        if _field(heading) in ("game", "name", *headings):
            continue
        if not (kind := names.exactly(heading[: limits.NAME], kinds)):
            listed = ", ".join([*(choice.label for choice in kinds), *headings])
            faults.append(
                tr(
                    "{heading}: A setting has no such list. It has {headings}.",
                    heading=heading[: limits.NAME],
                    headings=listed,
                )
            )
            continue
        for number, row in enumerate(_rows(catalogue), 1):
            try:
                found.append(_written(kind.key, row))
            except ValueError as error:
                name = row.get("name") if isinstance(row, dict) else None
                called = name[: limits.NAME] if name and isinstance(name, str) else str(number)
                faults.append(headed(entry_label(called, kind.noun), error))
            _check_count(len(found) + len(faults))
    name = limits.one_line(str(top.get("name", "")))
    if len(name) > limits.NAME:
        faults.append(tr("name: A setting's name has at most {limit} characters.", limit=limits.NAME))
    return SettingFile(name, found, faults, {heading: top[heading] for heading in headings if heading in top})


def catalogues(game: AnyGame, setting: Iterable[Entry]) -> dict[str, object]:
    """Entries as a file gives them."""
    rows: dict[str, list[dict[str, JsonValue]]] = {}
    for entry in setting:
        original = game.house.kind[entry.kind].catalogue(game.house.book).get(entry.key)
        name = entry.fields.get("name") or game.house.name(game.house.book, entry.ref)
        row: dict[str, JsonValue] = {"name": name}
        if name != entry.key or (original and "name" in entry.fields):
            row["id"] = entry.key
        rows.setdefault(entry.kind, []).append({**row, **entry.fields, **({"barred": True} if entry.barred else {})})
    if game.house.keyed_by_name:
        return {kind: {row.pop("name"): row for row in listed} for kind, listed in rows.items()}
    return dict(rows)


def write(game: AnyGame, name: str, setting: Iterable[Entry], other: Tables) -> bytes:
    """Refuses a setting that could not be imported again."""
    setting = list(setting)
    if not all(is_bounded({**entry.fields, "id": "", "name": "", "barred": True}) for entry in setting):
        raise _too_deep()
    text = tomli_w.dumps({"game": game.key, "name": name, **catalogues(game, setting), **other})
    _check_depth(text)
    check_size(len(data := text.encode()))
    return data
