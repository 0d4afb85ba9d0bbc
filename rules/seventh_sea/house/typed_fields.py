"""The fields of a setting's entries as people type them, brought into the shape of the data files."""

import re

from pydantic import JsonValue

from rules.core import names
from rules.core.errors import Refusal
from rules.house.entries import Fields
from rules.language.formats import joined
from rules.language.translate import tr, tr_name
from rules.seventh_sea.content import catalogue, traits
from rules.seventh_sea.content.content import Content

_FOREIGN_TONGUE = 2
"""What each other language costs a nation whose own tongue is no nation's in the book."""


def _listed(value: JsonValue) -> list[str]:
    if isinstance(value, list):
        return [str(each) for each in value]
    return [] if names.means(str(value), names.NONE) else names.split(str(value).replace(",", ";"))


def _alternatives(typed: str) -> str:
    """`A or B`, in English or the current language, as `A; B`."""
    own = joined(["", ""], "or").strip()
    return re.sub(rf"(?i)\b(?:or|{re.escape(own)})\b", ";", typed)


def _costs(fields: Fields) -> Fields:
    """`10 20 30`, with any separator."""
    costs = fields.get("costs")
    if not isinstance(costs, str | int) or isinstance(costs, bool) or names.means(str(costs), names.NONE):
        return {}
    if not re.fullmatch(r"\d{1,3}(?:[\s,;/]+\d{1,3})*", typed := str(costs).strip()):
        raise Refusal(
            tr("The field costs is the whole price in XP at each rank. Type it like 10 20 30."), "wrong-costs"
        )
    return {"costs": [int(each) for each in re.findall(r"\d+", typed)]}


def _integrity(fields: Fields) -> Fields:
    """A whole number in a file is points. Text or a decimal up to 10 is a rank, as a sheet shows it."""
    value = fields.get("integrity")
    found = isinstance(value, str | float) and re.fullmatch(r"(10|\d)(?:[.,](\d))?", str(value).strip())
    return {"integrity": 10 * int(found[1]) + int(found[2] or 0)} if found else {}


def skill(fields: Fields) -> Fields:
    if "trait" not in fields:
        return fields
    return {**fields, "trait": names.pick(str(fields["trait"]), traits.ROLLABLE, tr("Trait"))}


def nation(book: Content, fields: Fields) -> Fields:
    """A native tongue may stand for the prices of all the languages."""
    tidy = {**fields, **_integrity(fields)}
    if "traits" in fields:
        typed = fields["traits"]
        listed = _listed(_alternatives(typed) if isinstance(typed, str) else typed)
        if len(listed) != 2:
            example = f"{tr_name('Agility')}; {tr_name('Stamina')}"
            raise Refusal(
                tr("It needs two Traits, of which a hero raises one. Type them like {example}.", example=example),
                "two-traits",
            )
        tidy["traits"] = [names.pick(each, traits.BUYABLE, tr("Trait")) for each in listed]
    if isinstance(typed := fields.get("languages"), str):
        tongue = names.pick(typed, catalogue.words(book.languages), tr("language"))
        alike = (each.languages for key, each in book.nations.items() if book.tongue(key) == tongue)
        tidy["languages"] = [*next(alike, (0 if each == tongue else _FOREIGN_TONGUE for each in book.languages))]
    return tidy


def quality(fields: Fields) -> Fields:
    return {**fields, **_costs(fields), **_integrity(fields)}


def school(fields: Fields) -> Fields:
    """Skills may be typed as `Swordsmanship 2; Athletics`, where no rank means 1."""
    tidy = {**fields, **_costs(fields)}
    if isinstance(typed := fields.get("skills"), str | list):
        ranks: dict[str, JsonValue] = {}
        for each in _listed(typed):
            name, _, rank = each.rpartition(" ")
            ranks |= {name.strip(): int(rank)} if name and re.fullmatch(r"\d{1,3}", rank) else {each: 1}
        tidy["skills"] = ranks
    return tidy
