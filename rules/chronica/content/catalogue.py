"""The skills, tools, mentors and templates that a campaign plays with.

Rules and sheets know an entry by its id. Its name is only shown and typed.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

from pydantic import field_validator

from rules.chronica.content.labels import stored_name
from rules.chronica.content.ladder import Die, read_ranked
from rules.chronica.content.skills import UNTRAINED, Skill, SkillId
from rules.chronica.content.tools import Tool
from rules.core import limits, names
from rules.core.model import Model, Name
from rules.core.names import Choice
from rules.language import languages
from rules.language.languages import Language
from rules.language.translate import tr, tr_name

Kind = Literal["protagonist", "antagonist", "mentor", "agent", "simple"]

CHARACTER_KINDS = ("simple", "agent", "antagonist", "mentor")
"""Those that the GM's characters can be."""
MENTOR_SKILL = 10
TAUGHT = 3


class Mentor(Model):
    id: Name
    name: Name
    skills: tuple[SkillId, ...]
    gifts: tuple[str, ...] = ()
    """The ids of tools, each perhaps followed by another rank."""
    aspects: tuple[Name, ...] = ()
    """Those of the ready-made character."""
    choice: str | None = None
    """The gift whose exact form the player picks."""
    choices: tuple[str, ...] = ()
    """The tools after which that gift may be named. With none, the player names it freely."""

    @field_validator("skills")
    @classmethod
    def _three_skills(cls, skills: tuple[str, ...]) -> tuple[str, ...]:
        if not len(skills) == len(set(skills)) == TAUGHT:
            raise ValueError(tr("a mentor teaches three different skills"))
        return skills


class GenericSheet(Model):
    """A template for the GM's characters."""

    id: Name
    name: Name
    kind: Kind = "simple"
    animal: bool = False
    dice: tuple[Die, ...] = (UNTRAINED,)
    skills: Mapping[SkillId, Die] = {}
    aspects: tuple[str, ...] = ()
    tools: tuple[str, ...] = ()
    lends: tuple[SkillId, ...] = ()


def ready_made(phrase: str) -> str:
    """A mentor's or a template's aspect, with any rank, as it becomes a character's own words."""
    name, die = read_ranked(phrase)
    shown = tr_name(name)[: limits.NAME]
    return f"{shown} d{die}" if die else shown


def spellings(entry_id: str, name: str) -> tuple[str, ...]:
    """An entry answers to its id as well as its name, since buttons and saved macros outlive a change of name.

    The first may be a translation, so what holds these serves one language. The last is the name that is stored.
    """
    return (*(other for other in dict.fromkeys((tr_name(name), entry_id)) if other != name), name)


@dataclass(frozen=True, eq=False)
class Content:
    """Each catalogue by id, in the order in which it is listed."""

    skills: Mapping[str, Skill]
    tools: Mapping[str, Tool]
    mentors: Mapping[str, Mentor]
    templates: Mapping[str, GenericSheet]
    barred: frozenset[tuple[str, str]] = frozenset()
    """The catalogue and id of each entry that is no longer offered. Whoever has one keeps it."""

    def offers(self, catalogue: str, key: str) -> bool:
        return (catalogue, key) not in self.barred

    # Skills

    @cached_property
    def skill_choices(self) -> list[Choice[str]]:
        return self.choices_of(skill for skill in self.skills if self.offers("skills", skill))

    @cached_property
    def known_skill_choices(self) -> list[Choice[str]]:
        """With the barred ones, which sheets and rules may still name."""
        return self.choices_of(self.skills)

    def part_of(self, skill: str) -> str:
        """The skill that the rules take this one for."""
        return self.skills[skill].part or skill if skill in self.skills else skill

    @cached_property
    def stand_ins(self) -> Mapping[str, list[str]]:
        """For each part, the table's skills that can play it."""
        found: dict[str, list[str]] = {}
        for skill in self.skills.values():
            if skill.part:
                found.setdefault(skill.part, []).append(skill.id)
        return found

    def choices_of(self, skills: Iterable[str]) -> list[Choice[str]]:
        return [names.from_book(self.english_name(skill), skill, (skill,)) for skill in skills]

    def skills_of(self, *, animal: bool) -> list[str]:
        """The skills that an animal has, or that a person has."""
        return [skill.id for skill in self.skills.values() if skill.animal or not animal]

    def english_name(self, skill: str) -> str:
        """The name to store."""
        return self.skills[skill].name if skill in self.skills else skill

    def skill_name(self, skill: str) -> str:
        """The name to show. An aspect that is rolled in place of a skill is its own name."""
        return tr_name(self.skills[skill].name) if skill in self.skills else skill

    def skill_names(self, skills: Iterable[str]) -> list[str]:
        return [self.skill_name(skill) for skill in skills]

    def read_skill(self, typed: str) -> str:
        return names.pick(typed, self.skill_choices, tr("skill"))

    def read_skills(self, typed: str) -> tuple[str, ...]:
        """A list of skills, or `none`."""
        if names.means(typed, names.NONE):
            return ()
        return tuple(dict.fromkeys(names.pick_all(typed, self.skill_choices, tr("skill"))))

    def opposed_by(self, skill: str) -> str:
        """The usual opposing skill. An aspect is resisted with Will."""
        return self.skills[skill].opposed_by or skill if skill in self.skills else "Will"

    # Tools

    @property
    def tool_choices(self) -> list[Choice[Tool]]:
        return _tool_choices(self, languages.current())

    def tool_name(self, typed: str) -> str:
        """The name to store for a tool, which is English if it is one of the catalogue's."""
        return stored_name(typed, self._tool_ids)

    @cached_property
    def ammunition(self) -> list[str]:
        return list(dict.fromkeys(tool.ammunition for tool in self.tools.values() if tool.ammunition))

    def tool(self, entry: str) -> Tool:
        """The tool with an id, at another rank if one follows the id."""
        key, die = read_ranked(entry, tr("tool"))
        return self.tools[key].but(die=die) if die else self.tools[key]

    def tool_id(self, carried: Tool) -> str:
        """The entry that /rule has for a tool on a sheet. One that its owner has renamed has none."""
        return self._tool_ids.get(carried.name, "")

    @cached_property
    def _tool_ids(self) -> Mapping[str, str]:
        return {tool.name: key for key, tool in self.tools.items()}

    # Mentors and templates

    @cached_property
    def offered_mentors(self) -> list[Mentor]:
        return [mentor for mentor in self.mentors.values() if self.offers("mentors", mentor.id)]

    @cached_property
    def givers(self) -> Mapping[str, list[str]]:
        """By a tool's name, the names of the mentors who give it."""
        found: dict[str, list[str]] = {}
        for mentor in self.offered_mentors:
            for gift in self.gifts(mentor):
                found.setdefault(gift.name, []).append(mentor.name)
        return found

    @cached_property
    def mentor_choices(self) -> list[Choice[Mentor]]:
        return [names.from_book(mentor.name, mentor, (mentor.id,)) for mentor in self.offered_mentors]

    def gifts(self, mentor: Mentor) -> list[Tool]:
        return [self.tool(gift) for gift in mentor.gifts]

    def gift_forms(self, mentor: Mentor) -> list[Choice[str]]:
        """The names from which a player picks one for the mentor's gift."""
        return [names.from_book(self.tools[key].name, self.tools[key].name, (key,)) for key in mentor.choices]

    @cached_property
    def generic_sheets(self) -> list[GenericSheet]:
        """The templates, and each mentor as one."""
        mentors = (
            GenericSheet(
                id=mentor.id,
                name=mentor.name,
                kind="mentor",
                skills=dict.fromkeys(mentor.skills, MENTOR_SKILL),
                aspects=mentor.aspects,
                tools=mentor.gifts,
            )
            for mentor in self.offered_mentors
        )
        return [*(sheet for sheet in self.templates.values() if self.offers("templates", sheet.id)), *mentors]


@lru_cache(maxsize=64)
def _tool_choices(content: Content, _: Language) -> list[Choice[Tool]]:
    return [
        Choice(tool.english, tool, spellings(key, tool.name), translated=tool.__str__)
        for key, tool in content.tools.items()
        if content.offers("tools", key)
    ]
