"""Between the English names that records keep, and the names that people see and type."""

import re
from collections.abc import Iterable

from rules.core import names
from rules.core.names import Choice
from rules.language import languages
from rules.language.translate import tr_name

_NUMBER = re.compile(r" \d+$")


def label_of(name: str) -> str:
    """What to show for one of the book's names, which on a sheet may be numbered, as in `sword 2`."""
    unnumbered = _NUMBER.sub("", name)
    return tr_name(unnumbered) + name.removeprefix(unnumbered)


def stored_name(typed: str, known: Iterable[str]) -> str:
    """The known English name that was typed in translation. Any other text stays as it was typed."""
    return next((name for name in known if (shown := tr_name(name)) != name and names.same(typed, shown)), typed)


def originals(words: str) -> tuple[str, ...]:
    """The English from which a ready-made aspect was translated, so that it still answers to that."""
    if languages.current() is languages.ENGLISH:
        return ()
    return tuple(name for name in names.in_english(words) if tr_name(name) == words)


def from_books(known: Iterable[str]) -> list[Choice[str]]:
    return [names.from_book(name, name) for name in known]
