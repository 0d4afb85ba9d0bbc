"""Checking a record from a file against the campaign's content, which the models themselves cannot see."""

from collections.abc import Iterable

from rules.chronica.adventuring.calls import Call
from rules.chronica.adventuring.cast import Template
from rules.chronica.adventuring.purse import Bargain
from rules.chronica.adventuring.unusual import SheetApproval
from rules.chronica.character.creation import Draft, Premise
from rules.chronica.character.sheet import Aspect, Character, Scene
from rules.chronica.conflict.exchange import Exchange
from rules.chronica.conflict.legs import Leg
from rules.chronica.content.catalogue import Content
from rules.chronica.content.skills import UNTRAINED
from rules.chronica.content.tools import Tool
from rules.chronica.rolling.training import Lesson
from rules.core import names
from rules.core.campaign import EndedScene
from rules.core.errors import WrongField
from rules.core.game import R
from rules.core.model import Record
from rules.language.translate import tr


def _skill(content: Content, written: str, path: str) -> str:
    """A skill's id, from its id or its name, whatever its case and with or without a full stop."""
    if written in content.skills:
        return written
    if found := names.exactly(written.rstrip(". "), content.known_skill_choices):
        return found
    raise WrongField(path, tr("there is no such skill"))


def _skills(content: Content, written: Iterable[str], path: str) -> tuple[str, ...]:
    return tuple(_skill(content, skill, f"{path}.{at}") for at, skill in enumerate(written))


def _mentor(content: Content, written: str, path: str) -> str:
    if written in content.mentors:
        return written
    if found := names.exactly(written, content.mentor_choices):
        return found.id
    raise WrongField(path, tr("there is no such mentor"))


def _mentors(content: Content, written: Iterable[str | None], path: str) -> tuple[str | None, ...]:
    return tuple(_mentor(content, one, f"{path}.{at}") if one else None for at, one in enumerate(written))


def _aspect(content: Content, aspect: Aspect, path: str) -> Aspect:
    return aspect.but(hinders=_skills(content, aspect.hinders, f"{path}.hinders"))


def _aspects(content: Content, aspects: Iterable[Aspect], path: str) -> tuple[Aspect, ...]:
    return tuple(_aspect(content, aspect, f"{path}.{at}") for at, aspect in enumerate(aspects))


def _tool(content: Content, tool: Tool, path: str) -> Tool:
    return tool.but(
        skills=_skills(content, tool.skills, f"{path}.skills"),
        hinders=_skills(content, tool.hinders, f"{path}.hinders"),
    )


def _character(content: Content, sheet: Character, within: str = "") -> Character:
    ranks: dict[str, int] = {}
    for skill, die in sheet.skills.items():
        try:
            ranks[_skill(content, skill, f"{within}skills.{skill}")] = die
        except WrongField:
            # Every sheet lists every skill of its setting, and nothing is lost with one that was never learnt.
            if die > UNTRAINED:
                raise
    training = sheet.training
    return sheet.but(
        skills={skill: die for skill, die in ranks.items() if sheet.has(content, skill)},
        aspects=_aspects(content, sheet.aspects, f"{within}aspects"),
        tools=tuple(_tool(content, tool, f"{within}tools.{at}") for at, tool in enumerate(sheet.tools)),
        training=training and training.but(skill=_skill(content, training.skill, f"{within}training.skill")),
        lends=_skills(content, sheet.lends, f"{within}lends"),
        imposed=tuple(
            penalty.but(skill=penalty.skill and _skill(content, penalty.skill, f"{within}imposed.{at}.skill"))
            for at, penalty in enumerate(sheet.imposed)
        ),
    )


def _fields(content: Content, record: Record) -> dict[str, object]:
    """The fields of a record that name entries, with their ids."""
    match record:
        case Character():
            return dict(_character(content, record))
        case Template() | SheetApproval():
            return {"sheet": _character(content, record.sheet, "sheet.")}
        case Scene():
            return {"aspects": _aspects(content, record.aspects, "aspects")}
        case EndedScene(scene=Scene() as scene):
            return {"scene": scene.but(aspects=_aspects(content, scene.aspects, "scene.aspects"))}
        case Bargain():
            return {"item": _tool(content, record.item, "item")}
        case Call():
            danger = record.danger and _aspect(content, record.danger, "danger")
            return {"skill": _skill(content, record.skill, "skill"), "danger": danger}
        case Lesson():
            return {"skill": _skill(content, record.skill, "skill")}
        case Exchange():
            return {"effect": record.effect and _aspect(content, record.effect, "effect")}
        case Leg():
            terrains = (
                terrain.but(skill=_skill(content, terrain.skill, f"terrains.{at}.skill"))
                for at, terrain in enumerate(record.terrains)
            )
            return {"terrains": tuple(terrains)}
        case Draft():
            return {"mentors": _mentors(content, record.mentors, "mentors")}
        case Premise():
            return {
                "barred": tuple(filter(None, _mentors(content, record.barred, "barred"))),
                "suggested": tuple(filter(None, _mentors(content, record.suggested, "suggested"))),
            }
    return {}


def checked(content: Content, record: R) -> R:
    """The record with every skill and mentor given by its id. Raises `WrongField` for one that there is not."""
    return record.but(**_fields(content, record))
