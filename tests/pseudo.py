"""A made-up language, in which whatever has been translated can be told from whatever has not.

    with pseudo.installed(), speaking(pseudo.CODE):
        tr("{name} rolls.", name="Wat")  # Wat ṙȯļļṡəə.

Each letter becomes a look-alike and each word grows by about 40%. Only text that the catalogues gather is changed.
"""

import asyncio
import re
import string
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from gettext import NullTranslations

from babel import Locale

from bot.host.translations import calls, checks, gathering
from rules.language.languages import LANGUAGES, Language

CODE = "en-XA"
LOOK_ALIKES = "ȧḃċḋėḟġḣįĵķļṁṅȯṗɋṙṡṫųṽẇẋẏż"
PADDING = "ə"
GROWTH = 0.4
DICE = r"(?<![A-Za-z])(?:\d*d(?:\d+|(?=\{))|[u\d]\d*k\d+(?:x\d+)?|(?<=\})[dk](?=[{\d])|(?:vs|tn)\b(?!:))"

_MARK = str.maketrans(string.ascii_letters, LOOK_ALIKES + LOOK_ALIKES.upper())
_UNMARK = str.maketrans(LOOK_ALIKES + LOOK_ALIKES.upper(), string.ascii_letters, PADDING + PADDING.upper())


@cache
def tree():
    # In a thread, because the test that asks may already be in an event loop.
    with ThreadPoolExecutor() as thread:
        return thread.submit(asyncio.run, gathering.command_tree()).result()


@cache
def source_calls():
    return list(calls.all_calls())


@cache
def entries():
    return gathering.gather(source_calls(), gathering.book_words(), tree())


@cache
def command_words():
    return checks.command_words(tree())


@cache
def _words():
    return re.compile(rf"\{{[^{{}}]*\}}|{command_words().pattern}|{DICE}|(?P<word>[A-Za-z]+)")


def _marked_word(found):
    word = found["word"]
    return word.translate(_MARK) + PADDING * round(GROWTH * (len(word) + 0.5)) if word else found[0]


@cache
def mark(english):
    return _words().sub(_marked_word, english)


def unmark(text):
    """The English that it was made from."""
    return text.translate(_UNMARK)


class _Marking(NullTranslations):
    def __init__(self, entries):
        super().__init__()
        self._known = {(entry.context, entry.english) for entry in entries}

    def pgettext(self, context, message):
        return mark(message) if (context, message) in self._known else message

    def gettext(self, message):
        context, _, english = message.rpartition("\x04")
        return mark(english) if (context, english) in self._known else message

    def ngettext(self, one, several, count):
        english = one if count == 1 else several
        return mark(english) if ("", one) in self._known else english


class _Conventions(Locale):
    """British English, with the words of its lists and dates marked."""

    @property
    def list_patterns(self):
        patterns = super().list_patterns
        return {style: {part: mark(text) for part, text in patterns[style].items()} for style in ("standard", "or")}

    @property
    def months(self):
        return {"format": {"wide": {at: mark(name) for at, name in super().months["format"]["wide"].items()}}}


class _MadeUp(Language):
    name = "Made-up".translate(_MARK)
    locale = _Conventions("en", "GB")

    def translated_names(self):
        return [(entry.english, mark(entry.english)) for entry in entries()["names"]]


@cache
def language():
    made = _MadeUp(CODE)
    for domain, gathered in entries().items():
        setattr(made, domain, _Marking(gathered))
    return made


@contextmanager
def installed():
    """Inside, it is one of the bot's languages. The commands' choices were fixed at import, and do not offer it."""
    LANGUAGES[CODE] = language()
    try:
        yield
    finally:
        del LANGUAGES[CODE]
