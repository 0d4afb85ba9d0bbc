"""The part of a sheet that holds sorcery: what a character knows, and what is at work on them."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from rules.core import limits
from rules.core.model import FreeText, Model, Name
from rules.language.formats import joined
from rules.language.translate import headed, tr_name
from rules.seventh_sea.content import labels, sorceries
from rules.seventh_sea.content.sorceries import Degree, Term

Number = Annotated[int, Field(ge=0, le=10_000_000)]
_Few = Field(max_length=limits.ON_SHEET)


class Working(Model):
    """Sorcery at work on a character."""

    name: Name
    caster: int | None = None
    rank: Annotated[int, Field(ge=0, le=10)] = 0
    """Of the Knack that made it."""
    degree: Degree = 1
    number: Annotated[int, Field(ge=-10_000_000, le=10_000_000)] = 0
    text: FreeText = ""
    ship: int | None = None
    lasts: Term = "ever"
    left: Number = 0
    """The holder's turns that it has to run, with 0 for the end of this round; or the story day on which it ends."""
    invoked: bool = False
    """A rune that its caster has to keep under control."""


class Inscription(Model):
    """An object that bears a rune, or once did."""

    name: Name
    rune: Name
    maker: int
    rank: Annotated[int, Field(ge=0, le=sorceries.HIGHEST_KNACK)]
    degree: Degree
    raises: Number = 0
    uses: Number
    """In a day."""
    used: Number = 0
    until: Number
    """The story day on which it fades. 0 once it has."""
    ruined: bool = False


class Anchor(Model):
    name: Name
    raises: Number = 0


class Pocketed(Model):
    name: Name
    pounds: Number


class Strand(Model):
    """A strand that a Fate Witch has seen."""

    suit: Name
    ends: tuple[Name, Name]
    strength: Annotated[int, Field(ge=0, le=10)] = 0
    """0 until the GM gives it."""
    court: bool = False

    @property
    def label(self) -> str:
        return headed(tr_name(self.suit, labels.SUIT), joined(self.ends))


class Lore(Model):
    knacks: Annotated[
        Mapping[Name, Annotated[int, Field(ge=1, le=sorceries.HIGHEST_KNACK)]],
        _Few,
    ] = {}
    forms: Annotated[tuple[Name, ...], _Few] = ()
    become: Name | None = None
    ascendant: Name | None = None
    """The Knack that a druid last named as ascendant."""
    anchors: Annotated[tuple[Anchor, ...], _Few] = ()
    pocket: Annotated[tuple[Pocketed, ...], _Few] = ()
    strands: Annotated[tuple[Strand, ...], _Few] = ()
    objects: Annotated[tuple[Inscription, ...], _Few] = ()
    workings: Annotated[tuple[Working, ...], _Few] = ()
    today: Annotated[Mapping[Name, Number], _Few] = {}
    """Uses that come back with the next story day."""

    def portable(self) -> "Lore":
        """Without whatever names another character or a story day."""
        return self.but(objects=(), workings=(), today={})
