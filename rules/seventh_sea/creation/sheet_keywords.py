"""The keywords of a typed sheet, such as `Nation:` or `guilders`, when they are typed in the campaign's language."""

import re
from functools import cache

from rules.core import names
from rules.language import languages
from rules.language.languages import ENGLISH, Language
from rules.language.translate import book_name, tr_name
from rules.seventh_sea.adventuring import gear
from rules.seventh_sea.content.traits import RINGS

HEADINGS = (
    book_name("Traits"),
    book_name("Rings"),
    book_name("Skills"),
    book_name("Advantages"),
    book_name("Disadvantages"),
    book_name("Knacks"),
    book_name("Gear"),
    book_name("Outfit"),
    book_name("Equipment"),
    book_name("Money"),
)
_KEYWORDS = (
    *RINGS,
    book_name("Armor TN"),
    book_name("Attack"),
    book_name("Background"),
    book_name("cents"),
    book_name("Damage"),
    book_name("Fear"),
    book_name("Four legs"),
    book_name("guilders"),
    book_name("Infamy"),
    book_name("Initiative"),
    book_name("Insight"),
    book_name("Insight Rank"),
    book_name("Integrity"),
    book_name("Item"),
    book_name("Monster"),
    book_name("Nation"),
    book_name("Penalty"),
    book_name("pennies"),
    book_name("Profession"),
    book_name("Profession skill"),
    book_name("Reduction"),
    book_name("Reputation"),
    book_name("Traits"),
    book_name("Wounds"),
    book_name("XP"),
)
_FIRST = re.compile(r"([^:=\d]+?)(?= ?[:=]| \d|$)")
_AFTER_A_NUMBER = re.compile(r"(?<=\d )(\D+)$")
_IN_BRACKETS = re.compile(r"(?<= \()([^()]+)(?=\)$)")


@cache
def _translations(language: Language) -> tuple[dict[str, str], dict[str, str]]:
    """The English for each keyword, and for each mark of an item, by its folded translation."""
    keywords = {names.fold(tr_name(keyword)): keyword for keyword in _KEYWORDS}
    return keywords, {names.fold(label()): mark for mark, label in gear.MARKS.items()}


def in_english(entry: str) -> str:
    """An entry with its keywords in English. Its names stay as they were typed."""
    if languages.current() is ENGLISH:
        return entry
    keywords, marks = _translations(languages.current())
    for found, english in (
        (_IN_BRACKETS.search(entry), marks),
        (_AFTER_A_NUMBER.search(entry) if entry[:1].isdecimal() else _FIRST.match(entry), keywords),
    ):
        if found and (word := english.get(names.fold(found[1]))):
            entry = entry[: found.start()] + word + entry[found.end() :]
    return entry


def without_heading(entry: str) -> str:
    """An entry without a translated heading before it. `Traits: 3` sets them all, so it has none."""
    head, _, rest = entry.partition(":")
    if languages.current() is ENGLISH or rest.strip().isdecimal():
        return entry
    return rest.strip() if any(names.fold(head) == names.fold(tr_name(each)) for each in HEADINGS) else entry


def shown(keyword: str) -> str:
    """What a refusal calls a keyword, which is given in lower-case English."""
    listed = next((each for each in _KEYWORDS if names.same(each, keyword)), keyword)
    return keyword if languages.current() is ENGLISH else tr_name(listed)
