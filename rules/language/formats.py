"""Numbers and lists, as the current language writes them."""

from collections.abc import Sequence
from functools import cache
from typing import Literal

from babel.lists import format_list
from babel.numbers import format_percent, get_decimal_symbol, get_group_symbol

from rules.language.languages import Language, current

Joiner = Literal["and", "or"]


@cache
def _separators(language: Language) -> dict[int, str]:
    locale = language.locale
    space = "".join(filter(str.isspace, format_percent(1, locale=locale)))
    return {ord(","): get_group_symbol(locale), ord("."): get_decimal_symbol(locale), ord("%"): f"{space}%"}


def number(value: float, spec: str = ",") -> str:
    """Like `format`, with the language's own separators: `number(1234.5, ",.1f")` is `1.234,5` in German."""
    return format(value, spec).translate(_separators(current()))


def joined(items: Sequence[str], joiner: Joiner = "and") -> str:
    """`A, B and C`, or `A, B or C`."""
    if len(items) < 2:
        return "".join(items)
    return format_list(items, "or" if joiner == "or" else "standard", current().locale)


def upper_first(words: str) -> str:
    """For the start of a line. Unlike `str.capitalize`, it leaves the other letters alone, as German nouns need."""
    return words[:1].upper() + words[1:]
