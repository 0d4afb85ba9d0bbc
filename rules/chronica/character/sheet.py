"""Characters and scenes as they are stored."""

from collections.abc import Mapping
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import AfterValidator, Field, ValidationInfo, field_validator

from rules.chronica.content.catalogue import Content, Kind
from rules.chronica.content.labels import label_of
from rules.chronica.content.ladder import Die, Ranked
from rules.chronica.content.skills import UNTRAINED, SkillId
from rules.chronica.content.tools import Tool
from rules.core import campaign, limits, move, names, table
from rules.core.model import FreeText, Model, Name
from rules.language.translate import book_name, tr, tr_name

Reaction = Literal["best", "none", "Reflex", "Dash", "Parry", "Empathy", "Deceive"]
AspectKind = Literal["aspect", "condition", "injury", "curse"]

FULL_VIGOR: Mapping[Kind, int] = {"protagonist": 3, "antagonist": 3, "mentor": 3, "agent": 2, "simple": 1}
STARTING_ARDOR = 3
HIGHEST_ASPECT = 12
HIGHEST_SKILL = 12
MOST = 10**9
"""The most Ardor or coins that a sheet can hold."""


# Translators: an aspect of a character of any gender, as are "Outnumbered", "Under oars" and "Known as a witch".
UNNAMED = book_name("Unnamed injury")
OUTNUMBERED = book_name("Outnumbered")
UNDER_OARS = book_name("Under oars")
WITCH = book_name("Known as a witch")
OWN_ASPECTS = (UNNAMED, OUTNUMBERED, UNDER_OARS, WITCH)
"""Those that the rules name. Any other is in people's own words, which are never translated."""


def aspect_label(name: str) -> str:
    return label_of(name) if name.startswith(OWN_ASPECTS) else name


class Aspect(Ranked):
    """Conditions, injuries and curses follow every rule of aspects, so they are kinds of aspect."""

    die: Annotated[Die, Field(le=HIGHEST_ASPECT)]
    kind: AspectKind = "aspect"
    hidden: bool = False
    hinders: tuple[SkillId, ...] = ()
    free_for: int | None = None
    """The character who holds this condition's free invocation."""
    permanent: bool = False
    """A loss that can be lessened but never erased."""
    mental: bool = False
    """An injury to the mind or to one's standing, which Empathy treats."""
    unnamed: bool = False
    """An injury that nobody has worded yet."""
    treated_on: int | None = None
    carrier: Name | None = None
    """The mount or vessel that bears this injury, when that is a tool with no sheet of its own."""
    terms: FreeText = ""
    """What would fulfil a curse."""
    brand: bool = False
    """It marks its holder as a witch, so that another curse brands them no further."""

    @property
    def label(self) -> str:
        return aspect_label(self.name)


class Training(Model):
    skill: SkillId
    teacher: Die | None = None
    used: bool = False


class Orders(Model):
    reaction: Reaction = "best"
    injury: Literal["never", "to stay in", "always"] = "never"
    ask: bool = False


class Imposed(Ranked):
    """A penalty that a player has paid for one of the GM's characters to endure."""

    skill: SkillId | None = None

    @property
    def label(self) -> str:
        return label_of(self.name)


def _distinct(things: tuple[Ranked, ...]) -> tuple[Ranked, ...]:
    if len({names.identity(thing.name) for thing in things}) < len(things):
        raise ValueError(tr("two have the same name"))
    return things


Aspects = Annotated[tuple[Aspect, ...], Field(max_length=limits.ON_SHEET), AfterValidator(_distinct)]
Tools = Annotated[tuple[Tool, ...], Field(max_length=limits.ON_SHEET), AfterValidator(_distinct)]


class Character(campaign.Character):
    tag = "Character"

    kind: Kind = "protagonist"
    animal: bool = False
    skills: Mapping[SkillId, Die]
    aspects: Aspects = ()
    tools: Tools = ()
    backgrounds: Annotated[tuple[Name, ...], Field(max_length=limits.ON_SHEET)] = ()
    ardor: Annotated[int, Field(ge=0, le=MOST)] = STARTING_ARDOR
    coins: Annotated[int, Field(ge=0, le=MOST)] = 0
    training: Training | None = None
    may_alter: bool = False
    orders: Orders = Orders()
    animals: tuple[int, ...] = ()
    """Animals with sheets of their own that lend this character their skills."""
    lends: tuple[SkillId, ...] = ()
    """The rolls of its master that this animal helps without being named."""
    imposed: tuple[Imposed, ...] = ()

    @field_validator("skills")
    @classmethod
    def _within_human_reach(cls, skills: Mapping[str, int], info: ValidationInfo) -> Mapping[str, int]:
        animal = info.data.get("animal")
        if not animal and (beastly := [skill for skill, die in skills.items() if die > HIGHEST_SKILL]):
            raise ValueError(tr("{skill} is d20, which only an animal's skill can be", skill=tr_name(beastly[0])))
        return skills

    @property
    def full_vigor(self) -> int:
        return FULL_VIGOR[self.kind]

    def skill(self, skill: str) -> int:
        """Its rank. A skill that the campaign gained after this sheet was made is untrained."""
        return self.skills.get(skill, UNTRAINED)

    def has(self, content: Content, skill: str) -> bool:
        """A person has every skill, and an animal only some."""
        return skill in content.skills and (not self.animal or content.skills[skill].animal)

    def ranks(self, content: Content) -> dict[str, int]:
        """Every skill that it has, with its rank."""
        return {skill: self.skill(skill) for skill in content.skills_of(animal=self.animal)}

    def is_offered(self, content: Content, skill: str) -> bool:
        """A barred skill is left only to those who learnt it, which a die for a whole arena is not."""
        learnt = self.skill(skill) > UNTRAINED and self.kind not in ("simple", "agent")
        return self.has(content, skill) and (learnt or content.offers("skills", skill))

    def playing(self, content: Content, *parts: str) -> list[str]:
        """Its skills that can serve where the rules call for these, part by part and the best first."""
        found: list[str] = []
        for part in parts:
            able = (skill for skill in (part, *content.stand_ins.get(part, ())) if self.is_offered(content, skill))
            found += sorted(able, key=self.skill, reverse=True)
        return found

    def best_at(self, content: Content, part: str) -> str:
        """What it rolls where the rules must have a roll. With nothing else, that is the book's skill, even barred."""
        return next(iter(self.playing(content, part)), part)

    def opposing(self, content: Content, usual: str) -> str:
        """The skill with which it resists. Without the usual one, or one that plays its part, that is Will."""
        if self.is_offered(content, usual):
            return usual
        return next(iter(self.playing(content, content.part_of(usual))), self.best_at(content, "Will"))

    def with_skills(self, skills: Mapping[str, int]) -> Self:
        return self.but(skills={**self.skills, **skills})


class Scene(campaign.Scene):
    tag = "Scene"

    aspects: Aspects = ()
    lost: Mapping[int, Annotated[int, Field(ge=0, le=3)]] = {}
    """Vigor lost here. Each scene keeps its own, so a new one refills everyone without touching a fight elsewhere."""


Holder: TypeAlias = Character | Scene
Table: TypeAlias = table.Table[Character, Scene, Content, None]
Move: TypeAlias = move.Move[Character, Scene, Content, None]
