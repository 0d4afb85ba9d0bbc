"""What the guided character builders of both games say alike."""

from collections.abc import Mapping

from bot.cards import text
from bot.cards.card import Button, Byline, Card, note
from rules.language.translate import tr, with_colon


def making(name: str) -> Byline:
    return Byline(name, purpose=tr("a new character"))


def fact_lines(facts: Mapping[str, str]) -> list[str]:
    """What has been chosen so far, under its headings."""
    return [text.join(text.bold(with_colon(heading)), " ", fact) for heading, fact in facts.items() if fact]


def discard_question(name: str, discard: Button, back: Button) -> Card:
    return note(tr("Throw away {character} and everything chosen?", character=name), discard, back)


def discarded() -> Card:
    return note(tr("That character is thrown away."))


def created(*buttons: Button) -> Card:
    return note(tr("Your character is ready to play."), *buttons)
