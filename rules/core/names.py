"""Finding what a person meant by a typed name."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from hashlib import blake2s
from typing import Generic, NamedTuple, TypeVar

from anyascii import anyascii
from rapidfuzz import process
from rapidfuzz.distance import OSA

from rules.core import limits
from rules.core.errors import Refusal
from rules.language.formats import Joiner, joined
from rules.language.translate import Message, tr, tr_name, tr_plural

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

_PUNCTUATION = str.maketrans({"'": None, "`": None, '"': None, "_": " "})
_HYPHEN = re.compile(r"(?<=\w)-|-(?!\d)")
"""Any hyphen but a number's minus sign."""
_KEYBOARD_MARKS = str.maketrans("‘’“”‐–—−", "''\"\"----")
_LETTERS = ("Ll", "Lo")
_SHOWN = 6
_NEAR = 0.66
"""How alike a guess must be: at most one slip in every three letters."""


@lru_cache(maxsize=16_384)
def fold(name: str) -> str:
    """The form in which names are searched: Latin letters, with no case, accents, apostrophes or hyphens."""
    return " ".join(_HYPHEN.sub(" ", anyascii(name).casefold().translate(_PUNCTUATION)).split()) or name.strip()


@lru_cache(maxsize=16_384)
def identity(name: str) -> str:
    """What tells one name from another: all but case, spacing, and a keyboard's style of quote or dash."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().translate(_KEYBOARD_MARKS).split())


def same(one: str, other: str) -> bool:
    return identity(one) == identity(other)


@lru_cache(maxsize=16_384)
def _non_latin_letters(name: str) -> frozenset[str]:
    letters = (
        char for char in unicodedata.normalize("NFKD", name).casefold() if unicodedata.category(char) in _LETTERS
    )
    return frozenset(char for char in letters if not unicodedata.name(char, "").startswith("LATIN"))


# A frozen dataclass is far slower to make, and each keystroke of an autocomplete makes one for every character.
class Choice(NamedTuple, Generic[T_co]):
    """Something that can be named. Its name is the same in every language; aliases are other ways to type it."""

    name: str
    value: T_co
    aliases: tuple[str, ...] = ()
    id: int | None = None
    translated: Callable[[], str] | None = None
    """Gives the name in the current language. It is asked each time, so choices can be cached."""

    @property
    def label(self) -> str:
        """What lists show."""
        return self.translated() if self.translated else self.name

    @property
    def key(self) -> str:
        """A short stand-in for the name, for places where Discord allows few characters."""
        return f"#{self.id}" if self.id is not None else "#" + blake2s(self.name.encode(), digest_size=4).hexdigest()

    @property
    def spellings(self) -> tuple[str, ...]:
        label = self.label
        return (label, *self.aliases) if label == self.name else (label, self.name, *self.aliases)


def plain(names: Iterable[str]) -> list[Choice[str]]:
    return [Choice(name, name) for name in names]


def from_book(name: str, value: T, aliases: tuple[str, ...] = ()) -> Choice[T]:
    """A choice that is shown by a book's name in the current language, and answers to the English name too."""
    return Choice(name, value, aliases, translated=partial(tr_name, name))


def worded(label: Message, value: T, aliases: tuple[str, ...] = ()) -> Choice[T]:
    """Like `from_book`, for a label of the bot's own."""
    return Choice(label.english, value, aliases, translated=label)


def _tiers(typed: str) -> Iterator[Callable[[Choice[T]], bool]]:
    """Tests of a match, the strictest first, so that `Dan` is Dan even when there is a Daniel."""
    wanted = fold(typed)
    yield lambda choice: typed == choice.label or (typed.startswith("#") and typed == choice.key)
    yield lambda choice: same(typed, choice.label)
    yield lambda choice: any(same(typed, name) for name in (choice.name, *choice.aliases))
    yield lambda choice: wanted == fold(choice.label)
    yield lambda choice: any(wanted == fold(name) for name in (choice.name, *choice.aliases))
    yield lambda choice: any(fold(name).startswith(wanted) for name in choice.spellings)
    word = re.compile(rf"(?<!\w){re.escape(wanted)}")
    yield lambda choice: any(word.search(fold(name)) for name in choice.spellings)


def matches(typed: str, choices: Sequence[Choice[T]]) -> list[Choice[T]]:
    """The choices that fit best: one if the name is clear, several if it is ambiguous."""
    typed = limits.text(typed, tr("name"))
    if letters := _non_latin_letters(typed):
        # Different characters can share a sound, and so a folded form. Whoever typed these meant no others.
        choices = [choice for choice in choices if letters <= _non_latin_letters("".join(choice.spellings))]
    if typed:
        for fits in _tiers(typed):
            if found := [choice for choice in choices if fits(choice)]:
                return found
    return []


def called(typed: str, choices: Sequence[Choice[T]]) -> T | None:
    """The choice with this very name, where any other text would name something new."""
    for choice in matches(typed, choices):
        if typed == choice.key or any(same(typed, name) for name in choice.spellings):
            return choice.value
    return None


def exactly(typed: str, choices: Sequence[Choice[T]]) -> T | None:
    """The choice whose whole name was typed. Accents and punctuation are forgiven where only one name fits."""
    if (found := called(typed, choices)) is not None:
        return found
    wanted = fold(typed)
    fitting = [(name, c.value) for c in matches(typed, choices) for name in c.spellings if fold(name) == wanted]
    return fitting[0][1] if len({identity(name) for name, _ in fitting}) == 1 else None


def nearest(typed: str, choices: Sequence[Choice[T]]) -> Choice[T] | None:
    """The choice of which the text could be a misspelling."""
    spelt = {fold(name): choice for choice in reversed(choices) for name in choice.spellings}
    near = process.extractOne(fold(typed), list(spelt), scorer=OSA.normalized_similarity, score_cutoff=_NEAR)
    return spelt[near[0]] if near else None


def pick(typed: str, choices: Sequence[Choice[T]], what: str) -> T:
    found = matches(typed, choices)
    # Asking is no use when nothing that could be typed tells them apart.
    if found and all(other.key == found[0].key for other in found[1:]):
        return found[0].value
    shown = limits.one_line(typed)[: limits.NAME]
    if found:
        raise Refusal(
            tr(
                "“{shown}” could be {found}. Which {what} do you mean?",
                shown=shown,
                found=listing([c.label for c in found], "or"),
                what=what,
            ),
            "ambiguous-name",
        )
    if re.fullmatch(r"#[0-9a-f]+", shown):
        raise Refusal(tr("That {what} is no longer there. Choose again.", what=what), "choice-gone")
    if near := nearest(shown, choices):
        advice = tr("Did you mean {near}?", near=near.label)
    elif choices:
        advice = tr("Choose from {choices}.", choices=listing([choice.label for choice in choices], "or"))
    else:
        advice = tr("There is none to choose from.")
    raise Refusal(
        tr("There is no {what} called “{shown}”. {advice}", what=what, shown=shown, advice=advice), "unknown-name"
    )


def split(typed: str | None) -> list[str]:
    """A list of new names: separated by `;`, or by `,` when there is no `;`."""
    typed = limits.text((typed or "").replace("\n", ";"), tr("list"))
    return [part.strip() for part in typed.split(";" if ";" in typed else ",") if part.strip()]


def split_phrases(typed: str | None) -> list[str]:
    """A list of phrases, which may have commas of their own, and so are separated only by `;`."""
    return split(f"{typed or ''};")


def split_known(typed: str | None, choices: Sequence[Choice[T]]) -> list[str]:
    """A list of known names: separated by `;`, and by `,` wherever that cuts no name in two."""
    if not typed:
        return []
    if "," not in typed and ";" not in typed:
        return [name] if (name := limits.text(typed, "list")) else []
    known = {fold(name) for choice in choices for name in choice.spellings}
    pieces = re.split(r"([;,])", limits.text(typed, "list"))
    longest = 1 + 2 * max((name.count(",") + name.count(";") for name in known), default=0)
    parts, start = [], 0
    while start < len(pieces):
        ends = range(min(len(pieces), start + longest), start, -2)
        end = next((end for end in ends if fold("".join(pieces[start:end])) in known), start + 1)
        parts.append("".join(pieces[start:end]).strip())
        start = end + 1
    return [part for part in parts if part]


def pick_all(typed: str | None, choices: Sequence[Choice[T]], what: str) -> list[T]:
    return [pick(part, choices, what) for part in split_known(typed, choices)]


def suggest(typed: str, choices: Sequence[Choice[T]]) -> list[Choice[T]]:
    """Everything that the text so far could become, with names that start with it first."""
    wanted = fold(typed[: limits.FREE_TEXT])
    first, later = [], []
    for choice in choices:
        label = fold(choice.label)
        if label.startswith(wanted):
            first.append(choice)
        elif wanted in label or (
            (choice.aliases or choice.translated) and any(wanted in fold(name) for name in choice.spellings)
        ):
            later.append(choice)
    return first + later


def listing(names: Sequence[str], joiner: Joiner = "and") -> str:
    """`A, B and C`, cut short when there are many."""
    if len(names) > _SHOWN:
        names = [*names[: _SHOWN - 1], tr_plural("{count} more", "{count} more", len(names) - _SHOWN + 1)]
    return joined(names, joiner)
