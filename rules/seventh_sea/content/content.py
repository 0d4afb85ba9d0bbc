"""Every catalogue that a campaign plays with, as one value."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from rules.language.languages import ENGLISH, speaking
from rules.language.translate import tr_name
from rules.seventh_sea.content.arcana import Arcanum, Card
from rules.seventh_sea.content.catalogue import (
    Advantage,
    Armor,
    Arrow,
    Background,
    Beast,
    Dracheneisen,
    Gear,
    IntegrityRow,
    Maneuver,
    Nation,
    Profession,
    Prop,
    ReadyMade,
    ReputationRow,
    Skill,
    Weapon,
    name_of,
)
from rules.seventh_sea.content.effects import Feature
from rules.seventh_sea.content.naval_tables import Unit
from rules.seventh_sea.content.sorceries import Knack, Mark, Power, Rune, Sorcery, Technique
from rules.seventh_sea.content.swordsman_schools import GUILD, Feat, School
from rules.seventh_sea.content.traits import RINGS, TRAITS

BARE_HANDS = "Unarmed"
TRAVELING_PACK = "Traveling Pack"
Changeable = Literal["nations", "skills", "weapons", "advantages", "disadvantages", "schools"]
"""The catalogues that a table's setting can change."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Content:
    """Each mapping is keyed by id. Two values are equal only if they are the same one, so it is a cheap cache key."""

    skills: Mapping[str, Skill]
    nations: Mapping[str, Nation]
    backgrounds: Mapping[str, Background]
    professions: Mapping[str, Profession]
    ready_made: Mapping[str, ReadyMade]
    advantages: Mapping[str, Advantage]
    disadvantages: Mapping[str, Advantage]
    banned_advantages: tuple[str, ...]
    banned_disadvantages: tuple[str, ...]
    languages: tuple[str, ...]
    integrity_table: tuple[IntegrityRow, ...]
    reputation_table: tuple[ReputationRow, ...]
    cards: Mapping[str, Card]
    arcana: Mapping[str, Arcanum]

    weapons: Mapping[str, Weapon]
    props: Mapping[str, Prop]
    armors: Mapping[str, Armor]
    shields: Mapping[str, Armor]
    arrows: Mapping[str, Arrow]
    dracheneisen: Mapping[str, Dracheneisen]
    modifications: Mapping[str, Dracheneisen]
    sundries: tuple[str, ...]

    core: Mapping[str, Feature]
    """The modifiers that hold for everyone."""
    stances: Mapping[str, Feature]
    conditions: Mapping[str, Feature]
    maneuvers: Mapping[str, Maneuver]
    opponents: Mapping[str, Feature]
    beasts: Mapping[str, Beast]

    schools: Mapping[str, School]
    positions: Mapping[str, Feature]
    tricks: Mapping[str, Feature]
    feats: Mapping[str, Feat]

    sorceries: Mapping[str, Sorcery]
    degrees: Mapping[str, Technique]
    knacks: Mapping[str, Knack]
    powers: Mapping[str, Power]
    legend_powers: Mapping[str, Power]
    """Those of the powers that are a Legend's."""
    marks: Mapping[str, Mark]
    forms: Mapping[str, Mark]
    """Those of the marks that are Jack's forms."""

    tactics: Mapping[str, Feature]
    shot: Mapping[str, Feature]
    units: Mapping[str, Unit]

    barred: frozenset[tuple[str, str]] = frozenset()
    """The catalogue and id of each entry that whoever has it keeps, and that nothing offers."""
    home_made: frozenset[str] = frozenset()
    """The ids of the features that a table has added or changed."""

    def offers(self, kind: Changeable, key: str) -> bool:
        return (kind, key) not in self.barred

    def sells(self, quality: Advantage) -> bool:
        return self.offers("advantages", quality.id) and self.offers("disadvantages", quality.id)

    @cached_property
    def qualities(self) -> Mapping[str, Advantage]:
        """The Advantages and the Disadvantages."""
        return {**self.advantages, **self.disadvantages}

    @cached_property
    def gear(self) -> Mapping[str, Gear]:
        return {**self.weapons, **self.armors, **self.shields, **self.arrows}

    @cached_property
    def belongings(self) -> frozenset[str]:
        """The items that the book names, but gives no entry."""
        outfits = (each.outfit for kind in (self.backgrounds, self.professions) for each in kind.values())
        forged = (row.items for row in self.dracheneisen.values())
        named = {name for names in ((BARE_HANDS, TRAVELING_PACK), self.sundries, *outfits, *forged) for name in names}
        return frozenset(name for name in named - {*self.gear, *self.props} if not name.startswith("?"))

    @cached_property
    def all_maneuvers(self) -> Mapping[str, Maneuver]:
        """Those that anyone may try, and those that a school opens."""
        return {**self.maneuvers, **self.feats}

    @cached_property
    def techniques(self) -> Mapping[str, Feature]:
        return {technique.id: technique for school in self.schools.values() for technique in school.techniques}

    @cached_property
    def runes(self) -> Mapping[str, Rune]:
        return {key: knack for key, knack in self.knacks.items() if isinstance(knack, Rune)}

    @cached_property
    def workings(self) -> Mapping[str, Power | Rune | Mark]:
        """Whatever sorcery can be at work on a character."""
        return {**self.powers, **self.runes, **self.marks}

    @cached_property
    def naval_blanks(self) -> Mapping[str, Feature]:
        """What the GM can give effects to. Assault and Boarding have words but no numbers; the rest have neither."""
        return {**self.tactics, **self.shot}

    @cached_property
    def crewmen(self) -> Unit:
        return next(unit for unit in self.units.values() if unit.mans_a_ship)

    @cached_property
    def fire_ship(self) -> Unit:
        return next(unit for unit in self.units.values() if unit.burning)

    def skill_of(self, key: str) -> Skill:
        """The entry for a skill on a sheet, such as Lore for `Lore: Law`."""
        return self.skills[key.partition(":")[0]]

    def emphases_of(self, key: str) -> tuple[str, ...]:
        """The Emphases that are listed for a skill on a sheet."""
        skill = self.skill_of(key)
        return skill.field_emphases.get(key.partition(": ")[2], skill.emphases)

    def knack_of(self, key: str) -> Knack:
        """The entry for a Knack on a sheet. Pyeryem's have no list, so each has the name that its owner gave it."""
        return self.knacks.get(key) or self.knacks[key.partition(":")[0]]

    def skill_name(self, key: str) -> str:
        """This and the other `_name` methods give text to show, in the current language."""
        head, _, field = key.partition(": ")
        if head not in self.skills:
            return tr_name(key) if key in TRAITS or key in RINGS else key
        skill = self.skills[head]
        return f"{skill.label}: {tr_name(field) if field in skill.fields else field}" if field else skill.label

    def knack_name(self, key: str) -> str:
        head, colon, own = (key, "", "") if key in self.knacks else key.partition(":")
        return name_of(head, self.knacks) + colon + own

    def item_name(self, key: str) -> str:
        return tr_name(key) if key in self.belongings else name_of(key, self.props if key in self.props else self.gear)

    def quality_name(self, key: str, detail: str = "") -> str:
        """An Advantage or a Disadvantage, with whatever is named with it."""
        entry = self.qualities[key]
        return f"{entry.label}: {self.detail_name(entry, detail)}" if detail else entry.label

    def english_quality_name(self, key: str, detail: str = "") -> str:
        """The same, to be stored."""
        with speaking(ENGLISH.code):
            return self.quality_name(key, detail)

    def detail_name(self, entry: Advantage, detail: str) -> str:
        if arcanum := self.arcana.get(f"{entry.id}: {detail}"):
            return tr_name(arcanum.word)
        if entry.detail in ("skill", "Trait"):
            return self.skill_name(detail)
        if entry.detail == "item":
            return name_of(detail, self.modifications) if detail in self.modifications else self.item_name(detail)
        if detail in entry.variants or (entry.detail == "language" and detail in self.languages):
            return tr_name(detail)
        return tr_name(detail) if detail == GUILD else name_of(detail, self.details(entry))

    def details(self, entry: Advantage) -> Mapping[str, Feature]:
        """The catalogue from which an Advantage's detail is chosen, if it has one."""
        lists: dict[str, Mapping[str, Feature]] = {
            "school": self.schools,
            "Position": self.positions,
            "Trick": self.tricks,
            "sorcery": self.sorceries,
        }
        return lists.get(entry.detail, {})

    def tongue(self, nation: str) -> str:
        return self.languages[self.nations[nation].languages.index(0)]
