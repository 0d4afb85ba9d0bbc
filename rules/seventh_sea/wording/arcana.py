"""The words for Virtues, Hubrises, Wiles and Flaws."""

from typing import Any

from rules.core.narration import Wording
from rules.core.table import AnyTable
from rules.language.translate import Message, tr, tr_text
from rules.seventh_sea.arcana.arcana_handlers import ArcanumRevealed, Shocked
from rules.seventh_sea.arcana.hubrises import DISTRACTION, BoughtOff, GripMet, Gripped
from rules.seventh_sea.arcana.virtues import ArcanumUsed
from rules.seventh_sea.character import deck
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.content import labels
from rules.seventh_sea.content.arcana import Arcanum
from rules.seventh_sea.content.content import Content

_NO_RULE = Message("The book gives this no rule, so the GM says what it does. /house rule records that.")
_GRIP = Message("Until it is met, any roll that does not pursue it is at +{penalty} TN, with no Soul or Drama.")


def what_it_does(arcanum: Arcanum | ArcanumUsed) -> str:
    note = tr_text(arcanum.note)
    return f"{note} {_NO_RULE()}".strip() if arcanum.unfilled else note


def threat(content: Content, hero: Hero) -> str:
    """What giving in to their Hubris would do to a hero."""
    arcanum = deck.of(content, hero)
    return tr_text(arcanum.note) if arcanum and not arcanum.blank else _GRIP(penalty=DISTRACTION)


def _used(table: SeaTable, event: ArcanumUsed) -> list[str]:
    arcanum = table.content.arcana[event.arcanum].label
    if event.against:
        opening = tr(
            "{name} calls on the {arcanum}, against {target}", name=event.name, arcanum=arcanum, target=event.against
        )
    else:
        opening = tr("{name} calls on the {arcanum}", name=event.name, arcanum=arcanum)
    return [opening, does] if (does := what_it_does(event)) else [opening]


def _revealed(table: SeaTable, event: ArcanumRevealed) -> list[str]:
    if event.arcanum is None:
        return [tr("{name} has no Arcana", name=event.name)]
    arcanum = table.content.arcana[event.arcanum]
    return [
        tr(
            "{name} has the {card}, the {arcanum}",
            name=event.name,
            card=table.content.cards[arcanum.card].label,
            arcanum=arcanum.label,
        )
    ]


def _gripped(_: AnyTable, event: Gripped) -> list[str]:
    return [
        tr("{name} is in the grip of the {arcanum}", name=event.name, arcanum=labels.shown(event.arcanum)),
        _GRIP(penalty=DISTRACTION),
    ]


WORDINGS: tuple[Wording[Any], ...] = (
    Wording(ArcanumRevealed, _revealed),
    Wording(ArcanumUsed, _used),
    Wording(
        BoughtOff,
        lambda _, event: [tr("{name} masters the {arcanum}", name=event.name, arcanum=labels.shown(event.arcanum))],
    ),
    Wording(
        GripMet,
        lambda _, event: [tr("{name}'s {arcanum} is met", name=event.name, arcanum=labels.shown(event.arcanum))],
    ),
    Wording(Gripped, _gripped),
    Wording(Shocked, lambda _, event: [tr("{name} is Dazed until the villain's next turn", name=event.name)]),
)
