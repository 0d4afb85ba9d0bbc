"""Chronica's topics for /rule. Skills, mentors, tools and templates are told from the tables that play uses."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial

from rules.chronica.character.sheet import FULL_VIGOR, Table
from rules.chronica.content.catalogue import MENTOR_SKILL, Content, GenericSheet, Mentor, ready_made
from rules.chronica.content.skills import ARENAS, PARTS, Skill
from rules.chronica.content.tools import Tool
from rules.language import languages
from rules.language.formats import joined, upper_first
from rules.language.languages import Language
from rules.language.translate import Message, headed, tr, tr_name, tr_text
from rules.reference import topics
from rules.reference.topics import Reference, Topic

_RULE_FOR = {
    "weapon": "Hands",
    "missile": "Range",
    "thrown": "Range",
    "shield": "Reactions",
    "armour": "Passive defence",
    "supply": "Supplies",
    "purse": "Buying",
    "animal": "Animals",
    "vessel": "Chases",
}
_RULINGS = {
    "map": Message("The book ranks a map both ways. The sailor's gift is d6, and any other map d8."),
    "cart": Message("It is in no skill's table, so it serves Ride as a second tool behind the beast."),
    "case of bolts": Message("The book ranks only a quiver, and this takes the same die."),
    "squirrel": Message("The book gives it two sheets. This is the appendix's."),
}


_ARENA_SKILLS = {
    "chase": Message("A chase skill, opposed by {skill} unless the GM says otherwise."),
    "combat": Message("A combat skill, opposed by {skill} unless the GM says otherwise."),
    "parley": Message("A parley skill, opposed by {skill} unless the GM says otherwise."),
    "subterfuge": Message("A subterfuge skill, opposed by {skill} unless the GM says otherwise."),
}
_SPENT_TOOLS = {"supply": Message("A d{die} supply."), "purse": Message("A d{die} purse.")}
"""The kinds of tool that are never wielded."""


def _ruling(key: str) -> str:
    return _RULINGS[key]() if key in _RULINGS else ""


def _line(label: str, items: list[str]) -> list[str]:
    return [headed(label, f"{', '.join(items)}.")] if items else []


def _skill(content: Content, skill: Skill) -> Topic:
    opposing = content.skill_name(content.opposed_by(skill.id))
    lines = [tr_text(skill.use)] if skill.use else []
    if skill.arena:
        lines.append(_ARENA_SKILLS[skill.arena](skill=opposing))
    else:
        lines.append(tr("It is opposed by {skill} unless the GM says otherwise.", skill=opposing))
    if skill.part:
        lines.append(
            tr(
                "It can play the part of {skill}: {use}.",
                skill=content.skill_name(skill.part),
                use=PARTS[skill.part](),
            )
        )
    lines += _line(tr("Tools"), [str(each.value) for each in content.tool_choices if skill.id in each.value.skills])
    lines += _line(
        tr("Taught by"), [tr_name(mentor.name) for mentor in content.offered_mentors if skill.id in mentor.skills]
    )
    if skill.animal:
        lines.append(tr("Animals can have it."))
    return Topic(skill.name, "skill", lines, see=("The pool", "Training"), id=skill.id)


def _mentor(content: Content, mentor: Mentor) -> Topic:
    lines = _line(tr("Raises by a step"), content.skill_names(mentor.skills))
    lines += _line(tr("Gives"), [str(tool) for tool in content.gifts(mentor)])
    if mentor.choice:
        forms = [form.label for form in content.gift_forms(mentor)]
        lines += _line(tr("The {tool} may be any of", tool=content.tool(mentor.choice).label), forms)
    lines.append(tr("As one of the GM's characters, it has those skills at d{die}.", die=MENTOR_SKILL))
    return Topic(mentor.name, "mentor", lines, see=("Making a character",), id=mentor.id)


def _tool(content: Content, key: str, tool: Tool) -> Topic:
    givers = [tr_name(giver) for giver in content.givers.get(tool.name, [])]
    if tool.kind in _SPENT_TOOLS:
        first = _SPENT_TOOLS[tool.kind](die=tool.die)
    elif tool.skills:
        first = tr(
            "A d{die} tool, wielded with {skills}.", die=tool.die, skills=joined(content.skill_names(tool.skills), "or")
        )
    else:
        first = tr("A d{die} tool, wielded where the table agrees that it helps.", die=tool.die)
    marks = {
        tr("It needs {ammunition}.", ammunition=tr_name(tool.ammunition or "")): tool.ammunition
        and tool.kind != "supply",
        tr("It takes both hands."): tool.two_handed,
        tr("Loading it is an action."): tool.slow_to_load,
        tr("It is no hindrance in a parley."): tool.courtly,
        tr("Its rowers can maneuver together."): tool.rowed,
    }
    lines = [
        first,
        *(words for words, so in marks.items() if so),
        *_line(tr("Hinders"), content.skill_names(tool.hinders)),
        *_line(tr("A gift from"), givers),
    ]
    see = ("Tools", _RULE_FOR.get(tool.kind, "Buying"))
    return Topic(tool.name, "tool", lines, ruling=_ruling(key), see=see, id=key)


def _template(content: Content, sheet: GenericSheet) -> Topic:
    rest = (
        [tr("everything else") if sheet.skills else tr("everything")]
        if len(sheet.dice) == 1
        else [*map(tr_name, ARENAS)]
    )
    dice = [
        *zip(content.skill_names(sheet.skills), sheet.skills.values(), strict=True),
        *zip(rest, sheet.dice, strict=True),
    ]
    kind, vigor = upper_first(tr_name(sheet.kind)), FULL_VIGOR[sheet.kind]
    lines = [
        tr("{kind}, an animal, with {vigor} Vigor.", kind=kind, vigor=vigor)
        if sheet.animal
        else tr("{kind}, with {vigor} Vigor.", kind=kind, vigor=vigor),
        *_line(tr("Skills"), [f"{name} d{die}" for name, die in dice]),
        *_line(tr("Aspects"), [ready_made(aspect) for aspect in sheet.aspects]),
        *_line(tr("Tools"), [str(content.tool(entry)) for entry in sheet.tools]),
        *_line(tr("Lends its master"), content.skill_names(sheet.lends)),
        tr("The GM adds one with /npc add template:."),
    ]
    ruling = _ruling(sheet.id)
    return Topic(sheet.name, "template", lines, ruling=ruling, see=("The GM's characters",), id=sheet.id)


def _topics(content: Content) -> Iterator[Topic]:
    yield from topics.written("rules.chronica.content")
    for arena in (*ARENAS, None):
        yield from (_skill(content, skill) for skill in content.skills.values() if skill.arena == arena)
    yield from (_mentor(content, mentor) for mentor in content.mentors.values())
    yield from (_tool(content, key, tool) for key, tool in content.tools.items())
    yield from (_template(content, sheet) for sheet in content.templates.values())


@lru_cache(maxsize=32)
def _kept_topics(content: Content, _: Language) -> tuple[Topic, ...]:
    return tuple(_topics(content))


def _table_topics(book: Content, table: Table) -> Iterable[Topic]:
    return () if table.content is book else _kept_topics(table.content, languages.current())


def index(book: Content) -> Reference:
    return Reference("Chronica", partial(_topics, book), partial(_table_topics, book))
