"""`chronicler translations`: brings every catalogue up to date, compiles it and prints its coverage."""

import asyncio
import gettext
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog

from bot.host.settings import HostError
from bot.host.translations import calls, catalogues, checks, gathering
from bot.host.translations.gathering import Entry
from rules.language.languages import COUNTS_TRIED, ENGLISH, LOCALES, codes_in
from rules.language.translate import BookWord

_MOST_LANGUAGES = 25
"""The most choices that Discord allows an option."""


class Originals(NamedTuple):
    """The English that catalogues are filled from and checked against."""

    entries: Mapping[str, Sequence[Entry]]
    """By domain."""
    book_words: Sequence[BookWord]
    command_words: re.Pattern[str]


def originals() -> Originals:
    tree, words, marked = asyncio.run(gathering.command_tree()), gathering.book_words(), list(calls.all_calls())
    entries = gathering.gather(marked, words, tree)
    return Originals(entries, [*words, *gathering.listed_names(marked)], checks.command_words(tree))


def _new_code(typed: str, others: Sequence[str]) -> str:
    try:
        locale = Locale.parse(typed.strip().replace("_", "-"), sep="-")
    except (ValueError, UnknownLocaleError):
        raise HostError(f"“{typed}” is not the code of a language; give one such as it or pt-PT.") from None
    code = "-".join(filter(None, (locale.language, locale.script, locale.territory)))
    if code in (ENGLISH.code, *others):
        raise HostError(f"Chronicler already has {code}; leave out --add to update it.")
    if 1 + len(others) >= _MOST_LANGUAGES:
        raise HostError(f"Discord can offer only {_MOST_LANGUAGES} languages; remove one's folder first.")
    return code


def _read(path: Path, code: str) -> Catalog:
    catalog = catalogues.read(path) if path.exists() else catalogues.blank(code)
    try:
        form_for = gettext.c2py(catalog.plural_expr)
        if all(0 <= form_for(count) < catalog.num_plurals for count in COUNTS_TRIED):
            return catalog
    except (ValueError, ArithmeticError):
        pass
    raise HostError(f"The Plural-Forms at the top of {path} does not give a form for every number; mend it.")


def update_language(locales: Path, code: str, english: Originals) -> Iterator[str]:
    """Update and compile one language's catalogues. Gives their faults, and then their coverage."""
    coverage = []
    for domain, entries in english.entries.items():
        path = catalogues.path_of(locales, code, domain)
        catalog = _read(path, code)
        catalogues.refill(catalog, entries)
        catalogues.write(path, catalog)
        sound, faults = catalogues.sift(catalog, english.command_words, english.book_words if domain == "names" else ())
        path.with_suffix(".mo").write_bytes(catalogues.compiled(catalog, sound))
        yield from (f"{path.relative_to(locales)}: {fault}, so it stays in English." for fault in faults)
        coverage.append((domain, len(sound), len(entries)))
    percent = 100 * sum(done for _, done, _ in coverage) // sum(total for _, _, total in coverage)
    yield f"{code:<6}{percent:>4}%  " + ", ".join(f"{domain} {done:,} of {total:,}" for domain, done, total in coverage)


def update(locales: Path, english: Originals, add: str | None = None) -> Iterator[str]:
    """Write the templates and update every language, after starting the one to `add`. Gives the lines to print."""
    codes = codes_in(locales)
    added = [] if add is None else [_new_code(add, codes)]
    for domain, entries in english.entries.items():
        catalogues.refill(template := catalogues.blank(None), entries)
        catalogues.write(locales / f"{domain}.pot", template)
    for code in sorted(codes + added):
        yield from update_language(locales, code, english)
    for code in added:
        folder = catalogues.path_of(locales, code, "messages").parent
        yield f"Translate the .po files in {folder}, run this again without --add, and restart the bot."


def run(add: str | None) -> None:
    try:
        for line in update(LOCALES, originals(), add):
            print(line)
    except OSError as error:
        raise HostError(f"The catalogues cannot be updated ({error}); run this in a checkout of your own.") from None
