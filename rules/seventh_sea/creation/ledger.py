"""A hero's XP ledger."""

from rules.language.translate import tr
from rules.seventh_sea.character.sheet import Entry, Hero


def entered(hero: Hero, entry: Entry) -> Hero:
    """Past a thousand lines, the oldest are brought forward as one."""
    ledger = (*hero.ledger, entry)
    if len(ledger) > 1_000:
        ledger = (Entry(what=tr("Brought forward"), xp=sum(old.xp for old in ledger[:500])), *ledger[500:])
    return hero.but(ledger=ledger)


def disadvantage_points(hero: Hero) -> int:
    return sum(entry.xp for entry in hero.ledger if entry.disadvantage)
