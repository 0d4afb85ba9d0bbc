"""The languages that have catalogues, and the one that is being spoken."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from copy import copy
from functools import cached_property
from gettext import NullTranslations, find, translation
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages.mofile import read_mo

from rules.language.placeholders import CheckedTranslations

LOCALES = Path(__file__).parent / "locales"
COUNTS_TRIED = range(200)
"""Enough numbers to try a rule for plurals on."""

log = logging.getLogger(__name__)


class Language:
    """Its catalogues are read on first use. One that is missing or damaged leaves its text in English."""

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
        with self._unless_damaged("names"), open(path, "rb") as file:
            return [(str(entry.id), str(entry.string)) for entry in read_mo(file) if entry.id]
        return []

    @property
    def _folder(self) -> str:
        return self.code.replace("-", "_")

    def _read(self, domain: str) -> NullTranslations:
        with self._unless_damaged(domain):
            catalogue = translation(domain, LOCALES, [self._folder], CheckedTranslations, fallback=True)
            for count in COUNTS_TRIED:
                catalogue.ngettext("", "", count)
            return catalogue
        return NullTranslations()

    @contextmanager
    def _unless_damaged(self, domain: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            # Neither gettext nor Babel has one kind of error for a bad file.
            log.warning("%s's %s.mo cannot be read (%r); run chronicler translations", self.code, domain, error)


def _is_a_language(folder: str) -> bool:
    try:
        Locale.parse(folder)
    except (ValueError, UnknownLocaleError):
        return False
    # Babel would read a copy called `es.old` as Spanish.
    return bool(re.fullmatch(r"[a-z]+(_[A-Za-z0-9]+)*", folder)) and folder != ENGLISH.code


def codes_in(locales: Path) -> list[str]:
    """Those of the languages that have a folder there."""
    folders = {catalogues.parent.name for catalogues in locales.glob("*/LC_MESSAGES")}
    known = set(filter(_is_a_language, folders))
    for folder in sorted(folders - known):
        log.warning("%s is left out; name a language's folder by its code, such as it or pt_PT", locales / folder)
    return sorted(folder.replace("_", "-") for folder in known)


ENGLISH = Language("en", conventions="en-GB")
LANGUAGES = {"en": ENGLISH} | {code: Language(code) for code in codes_in(LOCALES)}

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
