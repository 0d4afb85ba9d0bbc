"""The text that goes with a working.

Mostly it is the caster's own words. What a power writes there itself is stored in English, and taken apart again to be
shown, so that a sheet follows a change of language.
"""

import re
from collections.abc import Iterable

from rules.language.translate import tr, tr_name
from rules.seventh_sea.character.heritage import REAPED, SOWN
from rules.seventh_sea.character.lore import Strand, Working
from rules.seventh_sea.content import labels
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.sorceries import Power
from rules.seventh_sea.sorcery.power_handlers import BETWEEN_CHOICES

_TUG = re.compile(r"(\w+): (.+?) and (.+), strength ([+-]\d{1,2})")


def strand_key(strand: Strand) -> str:
    """What a strand is chosen by, in every language."""
    return f"{strand.suit}: {strand.ends[0]} and {strand.ends[1]}"


def of_tug(strand: Strand, change: int) -> str:
    return f"{strand_key(strand)}, strength {change:+}"


def of_trinket(thing: str, count: int) -> str:
    return f"{thing} ×{count}" if count > 1 else thing


def of_house(house: str, laws: Iterable[str]) -> str:
    return f"{house} ({BETWEEN_CHOICES.join(laws)})"


def of_gift(ship: str, gift: str) -> str:
    return f"{ship}, {gift}"


def shown(content: Content, working: Working) -> str:
    """In the current language. Text that is not in the form that its power writes is shown as it is."""
    entry, text = content.workings[working.name], working.text
    if working.name in (SOWN, REAPED):
        return content.skill_name(text)
    if entry.school == "Sorte" and (tug := _TUG.fullmatch(text)):
        strand = Strand.model_construct(suit=tug[1], ends=(tug[2], tug[3]))
        return tr("{strand}, strength {change:+}", strand=strand.label, change=int(tug[4]))
    match entry.handler if isinstance(entry, Power) else "":
        case "be ship":
            return tr_name(text)
        case "trinket":
            thing, times, count = text.partition(" ×")
            return tr_name(thing) + times + count
        case "house" if " (" in text and text.endswith(")"):
            house, _, laws = text[:-1].rpartition(" (")
            return of_house(house, map(tr_name, laws.split(BETWEEN_CHOICES)))
        case "bestow" if ", " in text:
            ship, _, gift = text.rpartition(", ")
            return of_gift(ship, labels.shown(gift))
    return text
