"""The languages that have catalogues, and the one that is being spoken."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from copy import copy
from functools import cached_property
from gettext import NullTranslations, find, translation
from pathlib import Path

from babel import Locale
from babel.messages.mofile import read_mo

LOCALES = Path(__file__).parent / "locales"


class Language:
    """Its catalogues are read on first use."""

    def __init__(self, code: str, conventions: str = "") -> None:
        self.code = code
        """Such as `pt-BR`."""
        self._conventions = conventions or code

    @cached_property
    def locale(self) -> Locale:
        """How it writes lists, numbers and dates."""
        return Locale.parse(self._conventions, sep="-")

    @property
    def name(self) -> str:
        """What its speakers call it."""
        name = Locale.parse(self.code, sep="-").get_display_name() or self.code
        return name[0].upper() + name[1:]

    @cached_property
    def messages(self) -> NullTranslations:
        """Sentences and labels."""
        return self._read("messages")

    @cached_property
    def names(self) -> NullTranslations:
        """The names of the books' skills, tools and the like."""
        return self._read("names")

    @cached_property
    def commands(self) -> NullTranslations:
        """The descriptions and choices of slash commands."""
        return self._read("commands")

    @cached_property
    def names_only(self) -> "Language":
        """The same language without its sentences, which take far more memory."""
        lighter = copy(self)
        lighter.messages, lighter.names = NullTranslations(), self.names
        return lighter

    def translated_names(self) -> list[tuple[str, str]]:
        """Each of `names` in English, with its translation. gettext can look one up, but cannot list them."""
        if not (path := find("names", str(LOCALES), [self._folder])):
            return []
        with open(path, "rb") as file:
            return [(str(entry.id), str(entry.string)) for entry in read_mo(file) if entry.id]

    @property
    def _folder(self) -> str:
        return self.code.replace("-", "_")

    def _read(self, domain: str) -> NullTranslations:
        return translation(domain, LOCALES, [self._folder], fallback=True)


ENGLISH = Language("en", conventions="en-GB")
_CODES = sorted(folder.parent.name.replace("_", "-") for folder in LOCALES.glob("*/LC_MESSAGES"))
LANGUAGES = {"en": ENGLISH} | {code: Language(code) for code in _CODES}

# Each asyncio task has its own, so campaigns in different languages can be served at once.
_spoken = ContextVar("language", default=ENGLISH)


def current() -> Language:
    return _spoken.get()


def speak(code: str) -> None:
    """Speak a language for the rest of this task, or of the enclosing `speaking`. An unknown one is English."""
    _spoken.set(LANGUAGES.get(code, ENGLISH))


@contextmanager
def speaking(language: str | Language) -> Iterator[None]:
    """Speak a language, or the one with a code, inside the block."""
    token = _spoken.set(LANGUAGES.get(language, ENGLISH) if isinstance(language, str) else language)
    try:
        yield
    finally:
        _spoken.reset(token)


def closest(locale: str) -> str:
    """The code of the language for one of Discord's locales, such as `es` for `es-419`."""
    return next((code for code in (locale, locale.partition("-")[0]) if code in LANGUAGES), ENGLISH.code)
