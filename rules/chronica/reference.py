"""Chronica's topics for /rule. Skills, mentors, tools and templates are told from the tables that play uses."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial

from rules.chronica.character.sheet import FULL_VIGOR, Table
from rules.chronica.content.catalogue import MENTOR_SKILL, Content, GenericSheet, Mentor
from rules.chronica.content.skills import ARENAS, PARTS, Skill
from rules.chronica.content.tools import Tool
from rules.language.translate import tr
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
    "map": "The book ranks a map both ways. The sailor's gift is d6, and any other map d8.",
    "cart": "It is in no skill's table, so it serves Ride as a second tool behind the beast.",
    "case of bolts": "The book ranks only a quiver, and this takes the same die.",
    "squirrel": "The book gives it two sheets. This is the appendix's.",
}


def _line(label: str, items: list[str]) -> list[str]:
    return [f"{label}: {', '.join(items)}."] if items else []


def _skill(content: Content, skill: Skill) -> Topic:
    opposing = content.skill_name(content.opposed_by(skill.id))
    lines = [skill.use] if skill.use else []
    if skill.arena:
        lines.append(
            tr(
                "A {arena} skill, opposed by {opposing} unless the GM says otherwise.",
                arena=skill.arena,
                opposing=opposing,
            )
        )
    else:
        lines.append(tr("It is opposed by {opposing} unless the GM says otherwise.", opposing=opposing))
    if skill.part:
        lines.append(
            tr(
                "It can play the part of {skill}: {parts}.",
                skill=content.skill_name(skill.part),
                parts=PARTS[skill.part],
            )
        )
    lines += _line("Tools", [str(each.value) for each in content.tool_choices if skill.id in each.value.skills])
    lines += _line(tr("Taught by"), [mentor.name for mentor in content.offered_mentors if skill.id in mentor.skills])
    if skill.animal:
        lines.append(tr("Animals can have it."))
    return Topic(skill.name, "skill", lines, see=(tr("The pool"), "Training"), id=skill.id)


def _mentor(content: Content, mentor: Mentor) -> Topic:
    lines = _line(tr("Raises by a step"), content.skill_names(mentor.skills))
    lines += _line("Gives", [str(tool) for tool in content.gifts(mentor)])
    if mentor.choice:
        forms = [form.label for form in content.gift_forms(mentor)]
        lines += _line(tr("The {tool} may be any of", tool=content.tool(mentor.choice).name), forms)
    lines.append(
        tr("As one of the GM's characters, it has those skills at d{mentor_skill}.", mentor_skill=MENTOR_SKILL)
    )
    return Topic(mentor.name, "mentor", lines, see=(tr("Making a character"),), id=mentor.id)


def _tool(content: Content, key: str, tool: Tool) -> Topic:
    givers = content.givers.get(tool.name, [])
    wielded = (
        tr("wielded with {skill_names}", skill_names=" or ".join(content.skill_names(tool.skills)))
        if tool.skills
        else tr("wielded where the table agrees that it helps")
    )
    marks = {
        f"It needs {tool.ammunition}.": tool.ammunition and tool.kind != "supply",
        "It takes both hands.": tool.two_handed,
        "Loading it is an action.": tool.slow_to_load,
        "It is no hindrance in a parley.": tool.courtly,
        "Its rowers can maneuver together.": tool.rowed,
    }
    lines = [
        f"A d{tool.die} {tool.kind}."
        if tool.kind in ("supply", "purse")
        else tr("A d{die} tool, {wielded}.", die=tool.die, wielded=wielded),
        *(words for words, so in marks.items() if so),
        *_line("Hinders", content.skill_names(tool.hinders)),
        *_line(tr("A gift from"), givers),
    ]
    see = ("Tools", _RULE_FOR.get(tool.kind, "Buying"))
    return Topic(tool.name, "tool", lines, ruling=_RULINGS.get(key, ""), see=see, id=key)


def _template(content: Content, sheet: GenericSheet) -> Topic:
    rest = [tr("everything else") if sheet.skills else "everything"] if len(sheet.dice) == 1 else ARENAS
    dice = [
        *zip(content.skill_names(sheet.skills), sheet.skills.values(), strict=True),
        *zip(rest, sheet.dice, strict=True),
    ]
    kind, vigor = sheet.kind.capitalize(), FULL_VIGOR[sheet.kind]
    lines = [
        tr("{kind}, an animal, with {vigor} Vigor.", kind=kind, vigor=vigor)
        if sheet.animal
        else tr("{kind}, with {vigor} Vigor.", kind=kind, vigor=vigor),
        *_line("Skills", [f"{name} d{die}" for name, die in dice]),
        *_line("Aspects", list(sheet.aspects)),
        *_line("Tools", [str(content.tool(entry)) for entry in sheet.tools]),
        *_line(tr("Lends its master"), content.skill_names(sheet.lends)),
        tr("The GM adds one with /npc add template:."),
    ]
    ruling = _RULINGS.get(sheet.id, "")
    return Topic(sheet.name, "template", lines, ruling=ruling, see=(tr("The GM's characters"),), id=sheet.id)


def _topics(content: Content) -> Iterator[Topic]:
    yield from topics.written("rules.chronica.content")
    for arena in (*ARENAS, None):
        yield from (_skill(content, skill) for skill in content.skills.values() if skill.arena == arena)
    yield from (_mentor(content, mentor) for mentor in content.mentors.values())
    yield from (_tool(content, key, tool) for key, tool in content.tools.items())
    yield from (_template(content, sheet) for sheet in content.templates.values())


@lru_cache(maxsize=32)
def _kept_topics(content: Content) -> tuple[Topic, ...]:
    return tuple(_topics(content))


def _table_topics(book: Content, table: Table) -> Iterable[Topic]:
    return () if table.content is book else _kept_topics(table.content)


def index(book: Content) -> Reference:
    return Reference("Chronica", partial(_topics, book), partial(_table_topics, book))
