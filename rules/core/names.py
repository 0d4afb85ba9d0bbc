"""Finding what a person meant by a typed name."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, partial
from hashlib import blake2s
from typing import Generic, NamedTuple, TypeVar

from anyascii import anyascii
from rapidfuzz import process
from rapidfuzz.distance import OSA

from rules.core import limits
from rules.core.errors import Refusal
from rules.language.formats import Joiner, joined
from rules.language.languages import ENGLISH, LANGUAGES, Language, current, speaking
from rules.language.translate import Message, book_name, tr, tr_name, tr_plural

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

_PUNCTUATION = str.maketrans({"'": None, "`": None, '"': None, "_": " "})
_HYPHEN = re.compile(r"(?<=\w)-|-(?!\d)")
"""Any hyphen but a number's minus sign."""
_KEYBOARD_MARKS = str.maketrans("‘’“”‐–—−", "''\"\"----")
_UMLAUTS_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_RANK = re.compile(r" d\d+$")
_NUMBER_AND_RANK = re.compile(r"( #?\d+)?( d\d+)?$")
_LETTERS = ("Ll", "Lo")
NONE = book_name("none")
"""The keyword that takes something away."""
_SHOWN = 6
_NEAR = 0.66
"""How alike a guess must be: at most one slip in every three letters."""
_from_earlier = ContextVar("from_earlier", default=False)


@lru_cache(maxsize=16_384)
def fold(name: str) -> str:
    """The form in which names are searched: Latin letters, with no case, accents, apostrophes or hyphens."""
    folded = " ".join(_HYPHEN.sub(" ", anyascii(name).casefold().translate(_PUNCTUATION)).split())
    # `lamp 2` finds `lamp #2`. A sign at the start marks a key, and stays.
    return folded.replace(" #", " ") or name.strip()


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


def from_book(name: str, value: T, aliases: tuple[str, ...] = (), context: str = "") -> Choice[T]:
    """A choice that is shown by a book's name in the current language, and answers to the English name too."""
    return Choice(name, value, aliases, translated=partial(tr_name, name, context))


def worded(
    label: Message, value: T, aliases: tuple[str, ...] = (), id: int | None = None, **values: object
) -> Choice[T]:
    """Like `from_book`, for a label of the bot's own, which is filled in with the `values`."""
    return Choice(label.english.format_map(values), value, aliases, id, partial(label, **values))


@lru_cache(maxsize=1)
def _english_names(languages: tuple[Language, ...]) -> dict[str, tuple[str, ...]]:
    found: dict[str, dict[str, None]] = {}
    for language in languages:
        for english, translated in language.translated_names():
            found.setdefault(fold(translated), {})[english] = None
    return {translated: tuple(english) for translated, english in found.items()}


def in_english(typed: str) -> tuple[str, ...]:
    """The books' names of which the whole text is a translation, in any language."""
    return _english_names(tuple(LANGUAGES.values())).get(fold(typed), ())


def means(typed: str, keyword: str, *, any_language: bool = True) -> bool:
    """Whether the text is this keyword, such as `none`, which must be a `book_name`. See `exactly` on languages."""
    translations = (
        language.names.gettext(keyword) for language in (LANGUAGES.values() if any_language else [current()])
    )
    return same(typed, keyword) or any(fold(typed) == fold(word) for word in translations if word != keyword)


def _is_named_by_people(choice: Choice[T]) -> bool:
    """Characters, notes and the like, whose names are never translated."""
    return choice.id is not None and choice.translated is None


def _translating(typed: str, choices: Sequence[Choice[T]]) -> list[Choice[T]]:
    """The choices with a name or an alias of which the text is a translation."""
    choices = [choice for choice in choices if not _is_named_by_people(choice)]
    if not (choices and (english := set(map(fold, in_english(typed))))):
        return []
    named = [choice for choice in choices if fold(choice.name) in english]
    return named or [choice for choice in choices if not english.isdisjoint(map(fold, choice.aliases))]


@contextmanager
def typed_earlier() -> Iterator[None]:
    """Inside, names are read as text that may have been saved before a change of language."""
    token = _from_earlier.set(True)
    try:
        yield
    finally:
        _from_earlier.reset(token)


def _labelled_elsewhere(typed: str, choices: Sequence[Choice[T]]) -> list[Choice[T]]:
    """The choices that another language lists by this text, as a macro from before a change of language holds.

    What is typed afresh in English play is tried against names alone, so that a slip loads no language's sentences.
    """
    wanted, choices = fold(typed), [choice for choice in choices if choice.translated]
    for language in [each for each in LANGUAGES.values() if choices and each not in (ENGLISH, current())]:
        with speaking(language if current() is not ENGLISH or _from_earlier.get() else language.names_only):
            if found := [choice for choice in choices if fold(choice.label) == wanted]:
                return found
    return []


_Test = Callable[[Choice[T]], bool]


def _whole(typed: str) -> Iterator[_Test[T]]:
    """Tests of a whole name, the strictest first."""
    wanted = fold(typed)
    yield lambda choice: typed == choice.label or (typed.startswith("#") and typed == choice.key)
    yield lambda choice: typed == choice.name
    yield lambda choice: same(typed, choice.label)
    yield lambda choice: any(same(typed, name) for name in (choice.name, *choice.aliases))
    yield lambda choice: wanted == fold(choice.label)
    yield lambda choice: any(wanted == fold(name) for name in (choice.name, *choice.aliases))


def _cut_short(typed: str) -> Iterator[_Test[T]]:
    """Tests of the start of a name, and then of a word in one."""
    wanted = fold(typed)
    yield lambda choice: any(fold(name).startswith(wanted) for name in choice.spellings)
    word = re.compile(rf"(?<!\w){re.escape(wanted)}")
    yield lambda choice: any(word.search(fold(name)) for name in choice.spellings)


def _first_to_fit(tests: Iterable[_Test[T]], choices: Sequence[Choice[T]]) -> list[Choice[T]]:
    for fits in tests:
        if found := [choice for choice in choices if fits(choice)]:
            return found
    return []


def _in_its_script(typed: str, choices: Sequence[Choice[T]]) -> Sequence[Choice[T]]:
    """Different characters can share a sound, and so a folded form. Whoever typed these meant no others."""
    if letters := _non_latin_letters(typed):
        return [choice for choice in choices if letters <= _non_latin_letters("".join(choice.spellings))]
    return choices


def _spelt_alike(typed: str, choices: Sequence[Choice[T]]) -> Iterator[Choice[T]]:
    """The few choices that could pass a test of a whole name, found in one pass over a list that may be long."""
    folded, exact, is_key = fold(typed), identity(typed), typed.startswith("#")
    for choice in choices:
        for name in choice.spellings:
            if fold(name) == folded or identity(name) == exact or (is_key and typed == choice.key):
                yield choice
                break


def _by_whole_name(typed: str, choices: Sequence[Choice[T]]) -> list[Choice[T]]:
    """In English or the current language."""
    typed = limits.text(typed, tr("name"))
    return _first_to_fit(_whole(typed), _in_its_script(typed, [*_spelt_alike(typed, choices)])) if typed else []


def _with_umlauts(typed: str, choices: Sequence[Choice[T]]) -> list[Choice[T]]:
    """`Zaehigkeit` is Zähigkeit, as German is typed on a keyboard with no umlauts."""
    if not re.search("[aou]e", wanted := fold(typed)):
        return []
    return [
        choice
        for choice in choices
        if any(fold(identity(name).translate(_UMLAUTS_SPELT_OUT)) == wanted for name in choice.spellings)
    ]


def matches(typed: str, choices: Sequence[Choice[T]], *, any_language: bool = True) -> list[Choice[T]]:
    """The choices that fit best: one if the name is clear, several if it is ambiguous.

    A whole name comes first, so that `Dan` is Dan even when there is a Daniel. So does one in another language, except
    that `Alle` is Allen before it is German for everyone. See `exactly` on `any_language`.
    """
    if found := _by_whole_name(typed, choices):
        return found
    if not (typed := limits.one_line(typed)):
        return []
    begun = _first_to_fit(_cut_short(typed), _in_its_script(typed, choices)) or _with_umlauts(typed, choices)
    if not any_language or any(map(_is_named_by_people, begun)):
        return begun
    return _translating(typed, choices) or begun or _labelled_elsewhere(typed, choices)


def called(typed: str, choices: Sequence[Choice[T]]) -> T | None:
    """The choice with this very name, where any other text would name something new."""
    for choice in _by_whole_name(typed, choices):
        if typed == choice.key or any(same(typed, name) for name in choice.spellings):
            return choice.value
    return None


def exactly(typed: str, choices: Sequence[Choice[T]], *, any_language: bool = True) -> T | None:
    """The choice whose whole name was typed. Accents and punctuation are forgiven where only one name fits.

    Turn `any_language` off where other text names something new: an English `lance` is not the French for a spear.
    """
    whole = _by_whole_name(typed, choices)
    if (found := called(typed, whole)) is not None:
        return found
    wanted = fold(typed)
    if fitting := [(name, choice.value) for choice in whole for name in choice.spellings if fold(name) == wanted]:
        return fitting[0][1] if len({identity(name) for name, _ in fitting}) == 1 else None
    foreign = (_translating(typed, choices) or _labelled_elsewhere(typed, choices)) if any_language else []
    others = foreign or _with_umlauts(typed, choices)
    return others[0].value if len({choice.name for choice in others}) == 1 else None


def nearest(typed: str, choices: Sequence[Choice[T]]) -> Choice[T] | None:
    """The choice of which the text could be a misspelling."""
    spelt = {fold(name): choice for choice in reversed(choices) for name in choice.spellings}
    near = process.extractOne(fold(typed), list(spelt), scorer=OSA.normalized_similarity, score_cutoff=_NEAR)
    return spelt[near[0]] if near else None


def pick(typed: str, choices: Sequence[Choice[T]], what: str) -> T:
    """The one choice that is meant, or a refusal. `what` is a bare noun for one, in the current language."""
    found = matches(typed, choices)
    # Asking is no use when nothing that could be typed tells them apart.
    if found and all(other.key == found[0].key for other in found[1:]):
        return found[0].value
    shown = limits.one_line(typed)[: limits.NAME]
    if found:
        raise Refusal(
            # Translators: {what} is a bare noun, such as "skill". Set it off with brackets if the grammar needs that.
            tr(
                "“{typed}” could be {choices}. Which {what} do you mean?",
                typed=shown,
                choices=listing([c.label for c in found], "or"),
                what=what,
            ),
            "ambiguous-name",
        )
    if re.fullmatch(r"#[0-9a-f]+", shown):
        raise Refusal(tr("That {what} is no longer there. Choose again.", what=what), "choice-gone")
    raise unknown(shown, choices, what)


def _as_listed(sent: str, choices: Sequence[Choice[T]]) -> str:
    """Autocomplete lists `arco d6` and sends `bow d6`. A refusal quotes what the person saw."""
    name = _NUMBER_AND_RANK.sub("", sent)
    is_of_the_books = any(choice.translated for choice in choices) if choices else _RANK.search(sent)
    if is_of_the_books and not any(map(_is_named_by_people, choices)):
        return tr_name(name) + sent.removeprefix(name)
    return sent


def unknown(shown: str, choices: Sequence[Choice[T]], what: str) -> Refusal:
    """The refusal of a name that is none of the choices."""
    if near := nearest(shown, choices):
        advice = tr("Did you mean {name}?", name=near.label)
    elif choices:
        advice = tr("Choose from {choices}.", choices=listing([choice.label for choice in choices], "or"))
    else:
        advice = tr("There is none to choose from.")
    return Refusal(
        tr("There is no {what} called “{typed}”. {advice}", what=what, typed=_as_listed(shown, choices), advice=advice),
        "unknown-name",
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
        return [name] if (name := limits.text(typed, tr("list"))) else []
    known = {fold(name) for choice in choices for name in choice.spellings}
    pieces = re.split(r"([;,])", limits.text(typed, tr("list")))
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
