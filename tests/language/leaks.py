"""Finding the words that were shown in English to a table that plays in the made-up language."""

import html
import re
from functools import cache

from rules.language.languages import LANGUAGES
from rules.seventh_sea.house import house_effects
from tests import pseudo

_SHOWN = ("content", "title", "description", "label", "placeholder", "text", "name")
_TEXT_INPUT = 4
_NOT_WORDS = (
    r"<[^<>\s]+>|https?://[^\s)]+|\S+\.(?:json|toml|md|html|png|gz|zip)\b",
    rf"{pseudo.mark('field')} [a-z_.0-9]+",
    *(rf"{pseudo.mark(label.english)} \({option}\)" for option, label in house_effects.FIELDS.items()),
    r"Legend of the 7th Sea|7th Sea|Chronica Feudalis|Chronica|Chronicler|Discord|Markdown",
    r"\b(?:JSON|TOML|HTML|PNG|JPEG|GIF|WebP|UTF|[KM]i?B)\b",
    r"\b(?:TN [-+]\d|DR \d+k\d)",
)
"""Mentions, addresses and files; a file's key; an option beside its label; proper names; formats and units; examples
of a typed effect."""
_QUOTING = re.compile(r"not valid (JSON|TOML)|has no field called|(^|It was )/[a-z ]+:")
"""Lines that quote what is always in English: Python's own parsers, the keys of a file, or a macro's command."""


@cache
def _allowed():
    """All that stays as it is in every language. Any option's name may stand before a colon."""
    commands = list(pseudo.tree().walk_commands())
    options = {option.display_name for command in commands for option in getattr(command, "parameters", ())}
    languages = (re.escape(language.name) for language in LANGUAGES.values())
    typed = (
        rf"(?<!\w)(?:{'|'.join(options)}):(?:True|False)?",
        rf"(?:{pseudo.command_words().pattern})(?:True|False)?",
        pseudo.DICE,
    )
    return re.compile("|".join((*_NOT_WORDS, *languages, *typed)))


def texts(payload):
    """Whatever a person can read in a request to Discord."""
    if isinstance(payload, list):
        for item in payload:
            yield from texts(item)
    elif isinstance(payload, dict):
        for key, value in payload.items():
            if not isinstance(value, str):
                yield from texts(value)
            elif key in _SHOWN or (key == "value" and payload.get("type") == _TEXT_INPUT):
                yield value


def text_of_page(page):
    """Whatever a person can read in an HTML file."""
    return html.unescape(re.sub(r"(?s)<(style|script)\b.*?</\1>|<[^>]*>", "\n", page))


def english_in(text, own_words):
    """Each run of plain words that are not among people's `own_words`, with the line that it is in."""
    for line in text.replace("\\", "").splitlines():
        if _QUOTING.search(pseudo.unmark(line)):
            continue
        # Text that was cut to fit may end in the middle of anything.
        rest = re.sub(r"[\w/]+…", " ", _allowed().sub(" ", line))
        words = [word for word in re.findall("[A-Za-z]{2,}", rest) if word.lower() not in own_words]
        if words:
            yield " ".join(words[:8]), pseudo.unmark(line)
