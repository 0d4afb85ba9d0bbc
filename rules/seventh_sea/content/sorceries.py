"""The kinds of entry that sorcery is made of: degrees, Knacks, runes, powers and the marks that they leave."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.core.model import Model
from rules.language.translate import book_name, tr_text
from rules.seventh_sea.content.amounts import Amount
from rules.seventh_sea.content.effects import Effects, Feature, When

DEGREE_NAMES = (book_name("Apprentice"), book_name("Adept"), book_name("Master"))
APPRENTICE, ADEPT, MASTER = 1, 2, 3
HIGHEST_KNACK = 5
KNACK_RANK = "Knack rank"

School = Literal["Druidism", "Glamour", "Lærdom", "Porté", "Pyeryem", "Sorte"]
Degree = Annotated[int, Field(ge=APPRENTICE, le=MASTER)]
Option = Literal["target", "choice", "number", "text"]
Term = Literal["roll", "rounds", "scene", "days", "ever"]
"""`roll` is the first roll that the power watches, in this scene."""


class Asked(Model):
    """Something that the caster gives with a power."""

    hint: str
    optional: bool = False
    degree: Degree = APPRENTICE
    """Below this it is not asked for, since it could only be refused."""


class Sorcery(Feature):
    origin: str


class Technique(Feature):
    """A degree of a sorcery. Its effects hold for as long as the degree does."""

    school: School
    degree: Degree


class Knack(Feature):
    school: School
    slot: str = ""
    """A sorcerer has at most one Knack in a slot: one Legend of a type, and one focus of a rune."""


class Rune(Knack):
    school: School = "Lærdom"
    order: int
    tns: tuple[int, int, int]
    """To invoke, to inscribe and to become it."""
    weather: bool = False
    become: Effects | None = None
    """Its effects on one who has become it, where they differ."""
    at_will: bool = False
    """One who has become it still chooses when it acts."""
    asks: Mapping[Option, Asked] = {}

    @property
    def stem(self) -> str:
        """The rune itself, whichever focus of it this is."""
        return self.slot or self.name


class _Laid(Feature):
    watches: When = ()
    rank_is: str = KNACK_RANK
    """What `rank` stands for in its effects."""


class Power(_Laid):
    """Something done with /sea cast. Unless it names a `handler`, it lays its effects on the caster or the targets."""

    school: School
    degree: Degree = APPRENTICE
    knack: str = ""
    handler: str = ""
    asks: Mapping[Option, Asked] = {}
    choices: tuple[str, ...] = ()
    many: bool = False
    """Whether several of the choices can be taken together."""
    rolls: bool = False
    """Whether it makes a Knack roll, and so takes Raises and a Soul Point."""
    targets: Amount = 1
    others: bool = False
    """The caster cannot be a target."""
    lasts: Term | None = None
    length: Amount = 0
    """In rounds or days."""
    says: str = ""
    """What the card says, with `{}` for each of the amounts."""
    amounts: tuple[Amount, ...] = ()
    helpless: bool = False
    """It needs no action at all, so the Out and the dead can use it."""
    anyone: bool = False
    """It needs no sorcery, only what sorcery has left behind."""

    @model_validator(mode="after")
    def _says_its_amounts(self) -> Self:
        if self.says.count("{}") != len(self.amounts):
            raise ValueError("says must hold one {} for each of the amounts")
        return self

    def said(self, amounts: Iterable[int]) -> str:
        """What the card says, in the current language."""
        return tr_text(self.says).format(*amounts)


class Mark(_Laid):
    """Something that sorcery leaves on a character, and that is neither a power nor a rune."""

    school: School = "Glamour"
