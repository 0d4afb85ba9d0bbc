"""A character's sheet. Heroes, villains, thugs and beasts all have this one.

A sheet holds the ids of catalogue entries, even in a field called `name`. `validation` checks them against a content.
"""

from collections.abc import Container, Mapping
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from rules.core import limits
from rules.core.campaign import Character
from rules.core.model import Model, Name
from rules.language.translate import tr
from rules.seventh_sea.character.fight import Fight, Stance
from rules.seventh_sea.character.lore import Lore
from rules.seventh_sea.content import catalogue
from rules.seventh_sea.content.catalogue import Coin
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.effects import Feature, Lasting, Span
from rules.seventh_sea.content.roll_and_keep import Pool
from rules.seventh_sea.content.traits import HIGHEST_RANK, STARTING_RANK, TRAITS

STARTING_DRAMA = 3
MOST = 1_000_000


def _is_trait(name: str) -> str:
    if name not in TRAITS:
        raise ValueError(tr("there is no Trait called “{name}”", name=name[: limits.NAME]))
    return name


Rank = Annotated[int, Field(ge=1, le=HIGHEST_RANK)]
Count = Annotated[int, Field(ge=0, le=MOST)]
Points = Annotated[int, Field(ge=0, le=100)]
"""Integrity, Reputation and Infamy: ten points make a rank."""
Place = Literal["pack", "hand", "off hand", "worn", "ground"]
ParryOrder = Literal["never", "spare", "always", "riposte"]
SoulOrder = Literal["never", "grave", "always"]
_Few = Field(max_length=limits.ON_SHEET)


class Held(Model):
    """An Advantage or a Disadvantage."""

    name: str
    detail: Name | Literal[""] = ""
    rank: Annotated[int, Field(ge=0, le=100)] = 1

    def label(self, content: Content) -> str:
        ranked = len(content.qualities[self.name].costs) > 1
        return content.quality_name(self.name, self.detail) + (f" {self.rank}" if ranked else "")


class Item(Model):
    name: Name
    """A listed item's id, or whatever an unlisted one was called."""
    place: Place = "pack"
    count: Count = 1
    dracheneisen: bool = False
    modifications: Annotated[tuple[str, ...], _Few] = ()
    unfitted: bool = False
    quality: Annotated[int, Field(ge=0, le=10)] = 0
    dr: Pool | None = None
    """The GM's Damage Rating for something that the book gives none."""
    unloaded: Count = 0
    """The Simple Actions that loading it will still take."""
    broken: bool = False
    cloak: bool = False
    """Whether it was called a cloak in another language than English. It stays one if the language changes."""

    def shown(self, content: Content) -> str:
        name = content.item_name(self.name)
        return tr("Dracheneisen {item}", item=name) if self.dracheneisen else name


class Entry(Model):
    """A line of the XP ledger."""

    what: Annotated[str, Field(max_length=limits.FREE_TEXT)]
    xp: Annotated[int, Field(ge=-MOST, le=MOST)]
    session: Count = 0
    disadvantage: bool = False


class Sin(Model):
    what: Name
    points: Points
    day: Count


class Orders(Model):
    stance: Stance = "Attack"
    parry: ParryOrder = "spare"
    soul: SoulOrder = "grave"
    ask: bool = False
    """For the GM's characters: ask the GM instead of following these."""


class Profile(Model):
    """Figures that the GM gave outright, in place of those derived from Traits and gear."""

    attack: Pool | None = None
    damage: Pool | None = None
    initiative: Pool | None = None
    armor_tn: Count | None = None
    reduction: Count = 0
    fear: Annotated[int, Field(ge=0, le=10)] = 0
    wounds: Count | None = None
    """The Wounds that put it out of the fight."""
    penalties: Annotated[tuple[tuple[Count, Count], ...], _Few] = ()
    """Wounds, and the TN penalty from there on."""
    four_legged: bool = False
    monster: Name | Literal[""] = ""
    """Its kind, if it is a monster."""


class Hero(Character):
    tag = "Hero"

    nation: str = ""
    background: str = ""
    profession: str = ""
    traits: Mapping[Annotated[str, AfterValidator(_is_trait)], Rank] = {}
    skills: Annotated[Mapping[Name, Rank], _Few] = {}
    emphases: Annotated[Mapping[Name, Annotated[tuple[Name, ...], _Few]], _Few] = {}
    profession_skills: Annotated[tuple[Name, ...], _Few] = ()
    advantages: Annotated[tuple[Held, ...], _Few] = ()
    features: Annotated[tuple[Feature, ...], _Few] = ()
    """Features that are in no catalogue. They travel with the sheet."""
    items: Annotated[tuple[Item, ...], _Few] = ()
    purse: Mapping[Coin, Count] = {}
    ledger: Annotated[tuple[Entry, ...], Field(max_length=5_000)] = ()
    integrity: Points = 0
    reputation: Points = 10
    infamy: Points = 0
    sins: Annotated[tuple[Sin, ...], _Few] = ()
    wounds: Count = 0
    fresh_wounds: Count = 0
    """The latest Wounds from outside an attack, which a Soul Point can still cancel."""
    soul_spent: Count = 0
    drama: Count = STARTING_DRAMA
    unlucky: Count = 0
    """The GM's Drama Points that can be used only against this hero."""
    conditions: Mapping[str, Annotated[Count, Field(le=100)]] = {}
    lasting: tuple[Lasting, ...] = ()
    used: Mapping[Span, Mapping[str, Count]] = {}
    rested_on: Count = 0
    treated_on: Count = 0
    paid_on: Count = 0
    sorcery: Lore = Lore()
    orders: Orders = Orders()
    profile: Profile = Profile()
    fight: Fight = Fight()

    def bought(self, trait: str) -> int:
        """A Trait before any effect."""
        return self.traits.get(trait, STARTING_RANK)

    @property
    def xp(self) -> int:
        return sum(entry.xp for entry in self.ledger)

    def origins(self, content: Content) -> str:
        """Its nation, Background and Profession, as they are shown."""
        shown = (
            catalogue.name_of(self.nation, content.nations),
            catalogue.name_of(self.background, content.backgrounds),
            catalogue.name_of(self.profession, content.professions),
        )
        return ", ".join(filter(None, shown))

    def has(self, advantage: str) -> bool:
        return any(held.name == advantage for held in self.advantages)

    def at(self, place: Place) -> Item | None:
        return next((item for item in self.items if item.place == place), None)

    def wearing(self, kinds: Container[str]) -> Item | None:
        return next((item for item in self.items if item.place == "worn" and item.name in kinds), None)

    @property
    def asked(self) -> bool:
        """Whether a person answers for it, rather than its standing orders."""
        return not self.away and (self.is_players or self.orders.ask)
