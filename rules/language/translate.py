"""Looking up English text in the current language. Whatever has no translation stays in English.

The catalogues are gathered from calls to these functions, so a message must be a literal, with its values named.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from string import Formatter
from typing import Any, NamedTuple, TypeVar

from rules.language.formats import number
from rules.language.languages import ENGLISH, current

N = TypeVar("N", bound=str)


class _LocalFormatter(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        return number(value, format_spec) if isinstance(value, int | float) else format(value, format_spec)


FORMATTER = _LocalFormatter()
"""Like `str.format`, with numbers as the current language writes them."""


def _fill(template: str, values: Mapping[str, object]) -> str:
    return template.format_map(values) if current() is ENGLISH else FORMATTER.vformat(template, (), values)


def tr(message: str, /, **values: object) -> str:
    """A whole sentence or label: `tr("{name} is out of the fight.", name=character.name)`."""
    return _fill(current().messages.gettext(message), values)


def tr_plural(one: str, several: str, count: int, /, **values: object) -> str:
    """The form that the language uses for a count, which the message may show as `{count}`."""
    return _fill(current().messages.ngettext(one, several, abs(count)), {"count": count, **values})


def tr_context(context: str, message: str, /, **values: object) -> str:
    """Like `tr`, for English that has two meanings: `tr_context("distance", "Close")`."""
    return _fill(current().messages.pgettext(context, message), values)


def colon() -> str:
    """A colon with its spaces. French has one before it too."""
    return headed("", "")


def with_colon(heading: str) -> str:
    """`Heading:`, to stand alone on a line or in bold."""
    return heading + colon().rstrip()


def headed(heading: object, words: object) -> str:
    """`Heading: words`, with the colon spaced as the language has it."""
    # Translators: joins a name or a heading to what is said of it. Change only the punctuation, and keep the order.
    return tr("{heading}: {words}", heading=str(heading), words=str(words))


@dataclass(frozen=True, slots=True)
class Message:
    """A message in a constant. The language is not known at import, so it is translated when it is called."""

    english: str
    plural: str = ""
    """With one, the call needs a `count`."""
    context: str = ""

    def template(self, count: int = 1) -> str:
        """The translation, with its values not yet filled in."""
        messages = current().messages
        if self.plural:
            return messages.ngettext(self.english, self.plural, abs(count))
        return messages.pgettext(self.context, self.english) if self.context else messages.gettext(self.english)

    def __call__(self, /, **values: Any) -> str:
        return _fill(self.template(values["count"] if self.plural else 1), values)


def name_key(name: str, context: str) -> str:
    """What a compiled catalogue holds a name under. The separator is part of gettext's file format."""
    return f"{context}\x04{name}" if context else name


def tr_name(name: str, context: str = "") -> str:
    """What to show for the name of a book's skill, tool or the like. Records keep the English name.

    The `context` says which list the name is from. Only a name with a second meaning has an entry for it.
    """
    # `pgettext` could not tell a missing entry from one that is spelt as in English.
    if context and (found := current().names.gettext(key := name_key(name, context))) != key:
        return found
    # gettext keeps a catalogue's header under the empty message.
    return name and current().names.gettext(name)


def tr_text(text: str) -> str:
    """What to show for prose from a book's data files. A table's own prose is shown as it was written."""
    return text and current().messages.gettext(text)


def book_name(name: N, context: str = "") -> N:
    """Gives the name back unchanged, and lists it for translators, so that `tr_name` can later show it.

    With a `context` it has an entry of its own, apart from the same word's other meaning.
    """
    return name


class BookWord(NamedTuple):
    """Something to translate that is in a game's data, where no call marks it."""

    english: str
    about: str
    """For the translator, such as `Chronica skill. Swimming.` Up to any `.`, `,`, `;` or `(` it names a list, in
    which no two names may have the same translation."""
    is_name: bool = True
    """Whether it is shown by `tr_name`, rather than by `tr_text`."""
    context: str = ""
    """As for `book_name`."""
