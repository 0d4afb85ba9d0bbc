"""What a table may change in Chronica: skills, tools, mentors, and templates of people and animals."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from pydantic import JsonValue

from rules.chronica.adventuring.calls import Call
from rules.chronica.adventuring.cast import Template
from rules.chronica.adventuring.purse import Bargain
from rules.chronica.adventuring.unusual import SheetApproval
from rules.chronica.character import aspects
from rules.chronica.character.creation import ASPECT_DIE, Draft, Premise
from rules.chronica.character.sheet import HIGHEST_SKILL, Aspect, Character, Scene
from rules.chronica.conflict.exchange import Exchange
from rules.chronica.conflict.legs import Leg
from rules.chronica.content.catalogue import CHARACTER_KINDS, Content, GenericSheet, Mentor
from rules.chronica.content.labels import stored_name
from rules.chronica.content.ladder import read_ranked
from rules.chronica.content.skills import ARENAS, PARTS, UNTRAINED, Skill
from rules.chronica.content.tools import MADE_FOR, TOOL_KINDS, Tool
from rules.chronica.rolling.training import Lesson
from rules.core import names
from rules.core.campaign import EndedScene
from rules.core.errors import Refusal
from rules.core.model import Record
from rules.house.entries import Fields, Ref
from rules.house.house import House
from rules.house.kinds import EntryKind, Link
from rules.language.translate import book_name, tr

_RANK = re.compile(r"[\s(]+d\d+\)?$", re.IGNORECASE)
_STATES = ("in_hand", "loaded", "stowed", "hired")
"""What is true of a tool that someone carries, and never of the table's."""
_ROLLED_FOR_ANIMALS = ("Brawl", "Climb", "Dash", "Fitness", "Hide", "Hunt", "Reflex", "Sense", "Sneak", "Swim", "Will")
_MOST_LISTED = 25


def _in_english(fields: Fields, field: str, known: Iterable[str]) -> Fields:
    typed = fields.get(field)
    return {**fields, field: stored_name(typed, known)} if isinstance(typed, str) else fields


def _tidy_skill(fields: Fields) -> Fields:
    return _in_english(fields, "arena", ARENAS)


def _tidy_tool(book: Content, fields: Fields) -> Fields:
    fields = _in_english(_in_english(fields, "kind", TOOL_KINDS), "ammunition", book.ammunition)
    kind = names.fold(str(fields.get("kind", ""))).replace("armor", "armour")
    return {
        **({"skills": list(MADE_FOR[kind])} if kind in MADE_FOR else {}),
        **fields,
        **({"kind": kind} if kind else {}),
    }


def _tidy_template(fields: Fields) -> Fields:
    """Dice may be typed as `d6 d8 d4 d4`, and skills as `Aim d8; Ride d6`."""
    tidy = dict(_in_english(fields, "kind", CHARACTER_KINDS))
    if isinstance(dice := fields.get("dice"), str | int):
        tidy["dice"] = list(re.split(r"[\s,;/]+", str(dice).strip()))
    if isinstance(skills := fields.get("skills"), str):
        ranks: dict[str, JsonValue] = {}
        for typed in [] if names.means(skills, names.NONE) else names.split(skills.replace(",", ";")):
            name, ranks[name] = read_ranked(typed, tr("skill"))
            if not ranks[name]:
                raise Refusal(tr("{skill} needs its rank. Type it like {skill} d8.", skill=name), "rank-needed")
        tidy["skills"] = ranks
    return tidy


def _skill_faults(content: Content, key: str) -> Iterator[str]:
    skill = content.skills[key]
    if skill.part and key in PARTS:
        yield tr("It has a part of its own in the rules. Leave part out.")
    elif skill.part and skill.part not in PARTS:
        parts = ", ".join(content.skill_names(PARTS))
        yield tr(
            "{skill} has no part in the rules. Choose from {skills}.",
            skill=content.skill_name(skill.part),
            skills=parts,
        )
    if key in _ROLLED_FOR_ANIMALS and not skill.animal:
        yield tr("The rules roll it for animals, so they must have it. Leave animal out.")


def _tool_faults(content: Content, key: str) -> Iterator[str]:
    tool = content.tools[key]
    yield from (
        tr("The field {field} belongs on a sheet. Leave it out.", field=state)
        for state in _STATES
        if getattr(tool, state)
    )
    if key == "purse" and tool.kind != "purse":
        yield tr("Every new character's money is this tool, so its kind must stay purse.")
    if tool.kind == "supply" and not tool.ammunition:
        yield tr("A supply needs ammunition: the word by which its weapon knows it, such as arrows.")


def _list_faults(
    content: Content, tools: Iterable[str], phrases: Iterable[str], *, least: int, most: int
) -> Iterator[str]:
    """What would keep these tools and aspects off a sheet."""
    tools, phrases = list(tools), list(phrases)
    if max(len(tools), len(phrases)) > _MOST_LISTED:
        yield tr("It has over {limit} tools or aspects. Leave some out.", limit=_MOST_LISTED)
        return
    try:
        carried = [names.identity(content.tool(each).name) for each in tools]
        worded = [names.identity(aspects.read(each, None, ASPECT_DIE, least=least, most=most).name) for each in phrases]
    except Refusal as refusal:
        yield str(refusal)
        return
    if len(set(carried)) < len(carried) or len(set(worded)) < len(worded):
        yield tr("It has the same tool or aspect twice. Keep one.")


def _mentor_faults(content: Content, key: str) -> Iterator[str]:
    mentor = content.mentors[key]
    yield from _list_faults(content, mentor.gifts, mentor.aspects, least=ASPECT_DIE, most=ASPECT_DIE)
    if (mentor.choice or mentor.choices) and mentor.choice not in mentor.gifts:
        yield tr("The field choice must be one of its gifts: the one whose form a player picks.")
    if len(set(mentor.choices)) < len(mentor.choices) or len(mentor.choices) > _MOST_LISTED:
        yield tr("The field choices holds at most {limit} different tools.", limit=_MOST_LISTED)


def _template_faults(content: Content, key: str) -> Iterator[str]:
    sheet = content.templates[key]
    yield from _list_faults(content, sheet.tools, sheet.aspects, least=UNTRAINED, most=HIGHEST_SKILL)
    if sheet.kind == "protagonist":
        yield tr("A template is for the GM's characters. Its kind is simple, agent, antagonist or mentor.")
    if len(sheet.dice) not in (1, len(ARENAS)):
        yield tr("Give one die, or four for chase, combat, parley and subterfuge, such as d6 d8 d4 d4.")
    if not sheet.animal and any(die > HIGHEST_SKILL for die in (*sheet.dice, *sheet.skills.values())):
        yield tr("Only an animal's skill can be d20.")
    if sheet.animal and (lacking := [skill for skill in sheet.skills if not content.skills[skill].animal]):
        yield tr("An animal has no {skills} skill.", skills=names.listing(content.skill_names(lacking), "or"))


def _skill(book: Content, skills: Mapping[str, Skill], skill: Skill) -> Skill:
    """A renamed skill loses the book's verb, and one that plays a part is by default in that part's arena."""
    original = book.skills.get(skill.id)
    if original and skill.name != original.name and skill.verb == original.verb:
        skill = skill.but(verb="")
    if skill.part and (played := skills.get(skill.part)):
        skill = skill.but(arena=skill.arena or played.arena, opposed_by=skill.opposed_by or played.opposed_by)
    return skill


def _finished(book: Content, content: Content, barred: frozenset[Ref]) -> Content:
    skills = {key: _skill(book, content.skills, skill) for key, skill in content.skills.items()}
    return replace(content, skills=skills, barred=barred)


def _hindered(held: Iterable[Aspect | None]) -> Iterator[str]:
    yield from (skill for aspect in held if aspect for skill in aspect.hinders)


def _skills_in(record: Record) -> Iterator[str | None]:
    """Every sheet has every skill at d4, so that rank is no use of one."""
    match record:
        case Character():
            yield from (skill for skill, die in record.skills.items() if die > UNTRAINED)
            yield from (skill for tool in record.tools for skill in (*tool.skills, *tool.hinders))
            yield from (*_hindered(record.aspects), *record.lends, *(penalty.skill for penalty in record.imposed))
            yield record.training.skill if record.training else None
        case Scene():
            yield from _hindered(record.aspects)
        case Bargain():
            yield from (*record.item.skills, *record.item.hinders)
        case Call():
            yield from (record.skill, *_hindered([record.danger]))
        case Lesson():
            yield record.skill
        case Exchange():
            yield from (record.opposed_by, *(roll.skill for roll in record.rolls), *_hindered([record.effect]))
        case Leg():
            yield from (terrain.skill for terrain in record.terrains)


def _uses(content: Content, record: Record) -> Iterator[Ref]:
    if isinstance(record, Template | SheetApproval):
        record = record.sheet
    elif isinstance(record, EndedScene):
        record = record.scene
    yield from (Ref("skills", skill) for skill in _skills_in(record) if skill)
    match record:
        case Character():
            yield from (Ref("tools", key) for tool in record.tools if (key := content.tool_id(tool)))
        case Draft():
            yield from (Ref("mentors", key) for key in record.mentors if key)
        case Premise():
            yield from (Ref("mentors", key) for key in (*record.barred, *record.suggested))


def _kinds(book: Content) -> Sequence[EntryKind[Content]]:
    skill_links = (Link("opposed_by", "skills"), Link("part", "skills"))
    tool_links = (Link("skills", "skills"), Link("hinders", "skills"))
    mentor_links = (
        Link("skills", "skills"),
        Link("gifts", "tools", _RANK),
        Link("choice", "tools", _RANK),
        Link("choices", "tools"),
    )
    template_links = (Link("skills", "skills"), Link("tools", "tools", _RANK), Link("lends", "skills"))
    return (
        EntryKind("skills", book_name("skill"), Skill, skill_links, _tidy_skill, _skill_faults),
        EntryKind("tools", book_name("tool"), Tool, tool_links, partial(_tidy_tool, book), _tool_faults, copied=True),
        EntryKind("mentors", book_name("mentor"), Mentor, mentor_links, faults=_mentor_faults),
        EntryKind("templates", book_name("template"), GenericSheet, template_links, _tidy_template, _template_faults),
    )


def house(book: Content) -> House[Content]:
    return House(book, _kinds(book), _finished, _uses, example="rules.chronica.content")
