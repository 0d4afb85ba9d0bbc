"""Between the English names that records keep, and the names that people see and type."""

import re
from collections.abc import Iterable
from itertools import count

from rules.core import limits, names
from rules.core.names import Choice
from rules.language import languages
from rules.language.translate import tr_name

_NUMBER = re.compile(r" #?\d+$")
"""Format 1 numbered names without the sign."""


def unused_name(name: str, taken: Iterable[str]) -> str:
    """The name, or else `lamp #2`. Without its sign, that number and the rank after it would read as two dice."""
    identities = set(map(names.identity, taken))
    numbered = (name if number == 1 else f"{name[: limits.NAME - 5]} #{number}" for number in count(1))
    return next(each for each in numbered if names.identity(each) not in identities)


def label_of(name: str) -> str:
    """What to show for one of the book's names, which on a sheet may be numbered, as in `sword #2`."""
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
