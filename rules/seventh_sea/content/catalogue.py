"""The kinds of entry that characters and their gear are made of, and finding one by a typed name."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal, TypeVar

from pydantic import Field

from rules.core import limits, names
from rules.core.model import Model, Name
from rules.core.names import Choice
from rules.language.translate import tr, tr_name
from rules.seventh_sea.content import labels
from rules.seventh_sea.content.amounts import Amount
from rules.seventh_sea.content.effects import Effects, Feature, When
from rules.seventh_sea.content.roll_and_keep import Pool

F = TypeVar("F", bound=Feature)
Size = Literal["Small", "Medium", "Large"]
Coin = Literal["guilders", "cents", "pennies"]
Group = Literal["Civil", "Martial", "Weapon", "Merchant", "Low", "Social"]
Hundred = Annotated[int, Field(ge=0, le=100)]
Ten = Annotated[int, Field(ge=0, le=10)]
Feet = Annotated[int, Field(ge=0, le=10_000)]
Names = Annotated[tuple[Name, ...], Field(max_length=25)]


class Skill(Feature):
    groups: Annotated[tuple[Group, ...], Field(min_length=1, max_length=6)]
    trait: str
    emphases: Names = ()
    open: bool = False
    """Whether any Emphasis may be named."""
    fields: Names = ()
    """Examples, for a skill such as Lore that is learned one field at a time."""
    field_emphases: Mapping[Name, Names] = {}
    """Examples, for the fields that the book gives some."""
    masteries: Mapping[Ten, Effects] = {}

    @property
    def summary(self) -> str:
        return tr(
            "{groups}; rolled with {trait}", groups=", ".join(labels.groups(self.groups)), trait=tr_name(self.trait)
        )


class Nation(Feature):
    traits: tuple[str, str]
    integrity: Hundred
    languages: tuple[Hundred, ...]
    """The price of each language, in the order of the content's languages. The native tongue costs 0."""


class Background(Feature):
    trait: str
    advantage: str
    rank: int = 1
    money: tuple[int, Coin]
    outfit: tuple[str, ...] = ()


class Profession(Feature):
    backgrounds: tuple[str, ...]
    skills: tuple[str, ...]
    """`Lore: Law (Emphasis)`, where `?` is the player's choice, and `? Civil Low` any skill of those groups."""
    outfit: tuple[str, ...] = ()
    """`? weapon`, `? armor`, `? shield` and `? A|B` are the player's choice."""


class Variant(Model):
    cost: Hundred | None = None
    effects: Effects = ()


class Advantage(Feature):
    costs: Annotated[tuple[Hundred, ...], Field(max_length=100)] = ()
    """The whole price at each rank. A Disadvantage pays this. With none, the GM sets the price."""
    least: Annotated[int, Field(ge=1)] = 1
    """The lowest rank that is sold."""
    favours: Names = ()
    """The nations and Backgrounds that get `favoured` in place of the price, or `shift` added to it."""
    favoured: Hundred | None = None
    shift: Annotated[int, Field(ge=-100, le=100)] = 0
    detail: Annotated[str, Field(max_length=30)] = ""
    """What must be named with it, such as a skill or a school."""
    detail_optional: bool = False
    variants: Annotated[Mapping[Name, Variant], Field(max_length=25)] = {}
    nation: str = ""
    needs: Names = ()
    excludes: Names = ()
    integrity: Hundred = 0
    by_insight: bool = False
    """Each rank needs that Insight Rank."""
    at_creation: bool = False
    most: Hundred | None = None
    """How many different details one hero may take."""
    form_of: str = ""
    source: Literal["7th Sea", "core", "Arcana", "table"] = "core"

    @property
    def detail_label(self) -> str:
        return tr_name(self.detail, labels.DETAIL)


class Gear(Feature):
    price: Annotated[int, Field(ge=0, le=1_000_000)] = 0
    coin: Coin = "guilders"


class Weapon(Gear):
    skill: str
    size: Size
    keywords: Names = ()
    dr: Pool = Pool()
    strength: Ten | None = None
    """A rating that caps the Strength added to damage, as a bow's does."""
    least_strength: Ten = 0
    range: Feet = 0
    thrown: Feet = 0
    reload: Hundred = 0
    """In Simple Actions."""


class Prop(Weapon):
    """A weapon that a school names and the weapon list does not."""

    taught_by: str = ""
    spanning: int = 0
    """The Strength below which reloading takes one more Complex Action."""


class Armor(Gear):
    tn: int
    ranged_tn: int | None = None
    reduction: int = 0
    penalty: int = 0
    hinders: When = ()
    unfitted: tuple[int, int] | None = None
    size: Size | None = None
    keywords: tuple[str, ...] = ()


class Arrow(Gear):
    dr: Pool


class Dracheneisen(Feature):
    cost: int
    items: tuple[str, ...] = ()
    size: Size | None = None
    """Any melee weapon of this size."""
    eases: int = 0


class Maneuver(Feature):
    raises: int = 0
    damage: Pool | None = None
    """Its own damage, to which nothing is added."""
    alone: bool = False
    """It replaces the blow, so it combines with no other maneuver."""


class IntegrityRow(Model):
    """A row of the Integrity table: points for each band of ranks."""

    id: str
    name: str
    points: tuple[int, int, int, int, int, int]

    @property
    def label(self) -> str:
        return tr_name(self.name)


class ReputationRow(Model):
    """A row of the Reputation table."""

    id: str
    event: str
    case: str = ""
    points: Amount
    asks: str = ""
    least: int | None = None

    @property
    def name(self) -> str:
        return f"{self.event}: {self.case}" if self.case else self.event

    @property
    def label(self) -> str:
        return labels.shown(self.name)


class ReadyMade(Feature):
    """A hero to start from: the answers and purchases that would build it, as they would be typed."""

    choices: str
    buy: str


class Beast(Feature):
    """A template for the GM's characters. Its note is its sheet, as it would be typed."""

    abilities: tuple[Feature, ...]


def choices(entries: Iterable[F]) -> list[Choice[F]]:
    return [labels.choice(entry.name, entry, entry.other_names) for entry in entries]


def ids(entries: Iterable[Feature]) -> list[Choice[str]]:
    """Choices that show each entry's name and give its id."""
    return [labels.choice(entry.name, entry.id, entry.other_names) for entry in entries]


def words(english: Iterable[str], context: str = "") -> list[Choice[str]]:
    """Choices among a book's words that have no entry, such as Emphases. Each gives the English word."""
    return [names.from_book(word, word, context=context) if context else labels.choice(word, word) for word in english]


def name_of(key: str, entries: Mapping[str, Feature]) -> str:
    """What is shown for an id. Anything else, such as the name of an unlisted item, is shown as it is."""
    return entries[key].label if key in entries else key


def pick(typed: str, entries: Mapping[str, F], what: str) -> F:
    return names.pick(typed, choices(entries.values()), what)


def skill_named(skill: Skill, field: str, known: Iterable[str] = ()) -> str:
    """A skill's key on a sheet: its id, then any field, in the spelling that the sheet or the book already has."""
    if not (skill.fields and field.strip()):
        return skill.id
    typed = f"{skill.id}: {field.strip()}"
    examples = [
        Choice(f"{skill.id}: {each}", f"{skill.id}: {each}", (f"{skill.id}: {tr_name(each)}",)) for each in skill.fields
    ]
    return names.exactly(typed, [*names.plain(known), *examples]) or limits.name(typed, tr("skill"))
