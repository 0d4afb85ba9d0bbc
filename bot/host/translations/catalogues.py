"""Reading and writing gettext's files: a template (.pot), a translation (.po) and its compiled form (.mo)."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from babel.messages import Catalog, mofile, pofile
from babel.messages import Message as PoMessage

from bot.host.settings import HostError
from bot.host.translations import checks
from bot.host.translations.gathering import Entry
from rules.language.translate import BookWord, name_key

_BRACES, _LIMIT = "python-brace-format", "max-length:"
"""Flags that Weblate and Poedit check as a translator types."""
_UNDATED = datetime(2026, 1, 1, tzinfo=UTC)
"""gettext wants a date, and the real one would change every file at each update."""


class Translation(NamedTuple):
    entry: Entry
    forms: Sequence[str]
    """One, or one for each of the language's plural forms."""


def path_of(locales: Path, code: str, domain: str) -> Path:
    return locales / code.replace("-", "_") / "LC_MESSAGES" / f"{domain}.po"


def blank(code: str | None) -> Catalog:
    """For a language, or with None for a template."""
    return Catalog(
        locale=code and code.replace("-", "_"),
        header_comment="# Chronicler's translations. After a change, run: chronicler translations",
        project="Chronicler",
        version="1",
        msgid_bugs_address="none",
        creation_date=_UNDATED,
        revision_date=_UNDATED,
        last_translator="none",
        language_team="none",
        fuzzy=False,
    )


def read(path: Path) -> Catalog:
    try:
        # Some editors begin a file with a byte order mark.
        return pofile.read_po(BytesIO(path.read_bytes().removeprefix(b"\xef\xbb\xbf")), abort_invalid=True)
    except (pofile.PoFileError, ValueError, LookupError) as error:
        raise HostError(f"{path} cannot be read ({error}); mend it, or take it back from git.") from None


def write(path: Path, catalog: Catalog) -> None:
    written = BytesIO()
    pofile.write_po(written, catalog, width=0)
    path.parent.mkdir(parents=True, exist_ok=True)
    # A write that is cut short must not cost a translator their work.
    (draft := path.with_suffix(".tmp")).write_bytes(written.getvalue().rstrip() + b"\n")
    draft.replace(path)


def forms_of(message: PoMessage) -> list[str]:
    return [message.string] if isinstance(message.string, str) else list(message.string or ())


def entry_of(message: PoMessage) -> Entry:
    english, plural = (message.id, "") if isinstance(message.id, str) else message.id[:2]
    limits = (int(found[1]) for flag in message.flags if (found := re.fullmatch(rf"{_LIMIT}(\d+)", flag)))
    files = [file for file, _ in message.locations]
    context, limit = message.context or "", next(limits, None)
    return Entry(english, plural, context, files, message.auto_comments, limit, _BRACES in message.flags)


def _message(entry: Entry, earlier: PoMessage | None) -> PoMessage:
    message = PoMessage(
        (entry.english, entry.plural) if entry.plural else entry.english,
        locations=[(file, 0) for file in entry.files],
        auto_comments=entry.comments,
        context=entry.context or None,
    )
    # In place of Babel's guesses, which take "50% chance" for a format.
    message.flags = {_BRACES} if entry.has_values else set()
    if entry.limit:
        message.flags.add(f"{_LIMIT}{entry.limit}")
    if earlier:
        message.user_comments = earlier.user_comments
        if any(forms := forms_of(earlier)):
            message.string = tuple(forms) if entry.plural else forms[0]
            if earlier.fuzzy or entry_of(earlier).plural != entry.plural:
                message.flags.add("fuzzy")
    return message


def refill(catalog: Catalog, entries: Iterable[Entry]) -> None:
    """Give it these entries. A translation whose English has gone is kept as obsolete, until the English comes back."""
    current = [message for message in catalog if message.id]
    earlier = {entry_of(message).key: message for message in (*catalog.obsolete.values(), *current)}
    for message in current:
        catalog.delete(message.id, message.context)
    for entry in entries:
        catalog[entry.english] = _message(entry, earlier.pop(entry.key, None))
    catalog.obsolete = {key: message for key, message in earlier.items() if any(forms_of(message))}
    catalog.charset = "utf-8"


def translations(catalog: Catalog) -> Iterator[Translation]:
    """Those that have been made. A fuzzy one is a draft, which gettext never uses."""
    for message in catalog:
        if message.id and not message.fuzzy and any(forms := forms_of(message)):
            yield Translation(entry_of(message), forms)


def sift(catalog: Catalog, kept: re.Pattern[str], words: Sequence[BookWord]) -> tuple[list[Translation], list[str]]:
    """The translations that are safe to use, and what is wrong with the others. `words` is for a catalogue of names."""
    made = list(translations(catalog))
    by_key = {name_key(entry.english, entry.context): forms[0] for entry, forms in made}
    of_names = checks.name_faults(words, by_key) if words else {}
    sound, faults = [], []
    for entry, forms in made:
        found = checks.faults(entry, forms, catalog.num_plurals, kept)
        if fault := of_names.get(name_key(entry.english, entry.context)):
            found.append(fault)
        faults += [f"the translation of “{entry.english}” {fault}" for fault in found]
        if not found:
            sound.append(Translation(entry, forms))
    return sound, faults


def compiled(catalog: Catalog, sound: Iterable[Translation]) -> bytes:
    """A .mo file with the catalogue's rule for plurals."""
    usable = blank(catalog.locale_identifier)
    usable.mime_headers = [("Plural-Forms", catalog.plural_forms)]
    for entry, forms in sound:
        if entry.plural:
            usable.add((entry.english, entry.plural), tuple(forms))
        else:
            usable.add(entry.english, forms[0], context=entry.context or None)
    written = BytesIO()
    mofile.write_mo(written, usable)
    return written.getvalue()
