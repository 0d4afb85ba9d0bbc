"""The entries of the sorceries."""

from collections.abc import Iterator
from dataclasses import replace

from rules.reference import Topic
from rules.seventh_sea.reference import wording
from rules.seventh_sea.reference.characters import entry, listed
from rules.seventh_sea.sorcery import book
from rules.seventh_sea.sorcery.book import Knack, Power, Rune

_KNACK_RANK = "Knack rank"
_TERMS = {"roll": "for one roll", "scene": "for the scene", "ever": "until it is ended"}


def _powers_of(name: str) -> list[str]:
    return [power.name for power in book.POWERS.values() if power.knack == name]


def _knack(knack: Knack) -> Topic:
    kind = "Legend" if knack.school == "Glamour" else "Knack"
    return entry(knack, kind, f"A Knack of {knack.school}.", see=(*_powers_of(knack.name), knack.school, "Knacks"))


def _rune(rune: Rune) -> Topic:
    topic = entry(
        rune.but(number=None),
        "rune",
        "TN {} to invoke, {} to inscribe and {} to become.".format(*rune.tns),
        "A weather rune." * rune.weather,
        rank=_KNACK_RANK,
        see=(rune.school, "Invoking a rune", "Inscribing a rune", "Becoming a rune", *["Weather runes"] * rune.weather),
    )
    become = [line.replace("• ", "• Once become: ", 1) for line in wording.bullets(rune.become or ())]
    return replace(topic, aliases=(*rune.aliases, rune.stem), lines=[*topic.lines, *become])


def _power(power: Power) -> Topic:
    lasts = _TERMS.get(power.lasts or "") or f"{wording.amount(power.length)} {power.lasts}"
    return entry(
        power,
        f"{power.school} power",
        f"{book.DEGREE_NAMES[power.degree - 1]} of {power.school}{f', with {power.knack}' * bool(power.knack)}.",
        listed("Choose from", power.choices),
        f"It lasts {lasts}." * bool(power.lasts),
        rank=_KNACK_RANK,
        see=filter(None, (power.knack, power.school)),
    )


def topics() -> Iterator[Topic]:
    for each in book.SORCERIES.values():
        parts = (entry for table in (book.TECHNIQUES, book.POWERS) for entry in table.values())
        own = [part.name for part in parts if part.school == each.name and part.name not in book.LEGEND_POWERS]
        knacks = listed("Knacks:", (knack.name for knack in book.KNACKS.values() if knack.school == each.name))
        topic = entry(each, "sorcery", f"Of {each.origin}.", see=("Sorcery", *own))
        yield replace(topic, lines=[*topic.lines, knacks])
    yield from (entry(each, "sorcery degree", see=(each.school,)) for each in book.TECHNIQUES.values())
    yield from (_rune(each) if isinstance(each, Rune) else _knack(each) for each in book.KNACKS.values())
    yield from map(_power, book.POWERS.values())
    for mark in book.MARKS.values():
        yield entry(mark, "sorcery effect", f"Left by {mark.school}.", see=(mark.school,))
