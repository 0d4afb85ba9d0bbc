"""The Virtue, Hubris, Wile or Flaw that a character has."""

from rules.core.names import Choice, from_book
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.content.arcana import SIDES, Arcanum
from rules.seventh_sea.content.content import Content


def details(content: Content, advantage: str) -> list[Choice[str]]:
    """What may be named with one of the four Advantages: a side's own word, or its card."""
    return [
        from_book(each.word, each.detail, (each.detail, card.name, card.id, card.label))
        for each in content.arcana.values()
        if each.side == advantage
        for card in [content.cards[each.card]]
    ]


def of(content: Content, hero: Hero) -> Arcanum | None:
    held = (content.arcana.get(f"{each.name}: {each.detail}") for each in hero.advantages if each.name in SIDES)
    return next(filter(None, held), None)


def has(content: Content, hero: Hero, handler: str) -> bool:
    return (arcanum := of(content, hero)) is not None and arcanum.handler == handler
