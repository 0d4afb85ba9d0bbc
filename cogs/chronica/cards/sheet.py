"""A character's sheet, and the parts of it that other cards show."""

from bot.cards import text
from bot.cards.card import Card
from bot.cards.events import byline
from bot.cards.gauges import pips
from rules.chronica.adventuring import cast, gear
from rules.chronica.character import aspects, hands, vigor
from rules.chronica.character.sheet import Aspect, Character, Table
from rules.chronica.content.skills import UNTRAINED
from rules.chronica.content.tools import Tool
from rules.chronica.rolling import training
from rules.language.translate import tr, tr_plural


def aspect_line(table: Table, aspect: Aspect) -> str:
    holder, described = table.get(Character, aspect.free_for), aspects.describe(table.content, aspect)
    return (
        # Translators: {character} may invoke it once at no cost.
        tr("{aspect}, free for {character}", aspect=described, character=holder.name)
        if holder and table.visible(holder)
        else described
    )


def token_line(table: Table, character: Character) -> str:
    left = vigor.of(table, character)
    shown = f"{pips(left, character.full_vigor)} {tr('Vigor {vigor}', vigor=left)}"
    return f"{shown} · {tr('Ardor {ardor}', ardor=character.ardor)}" if character.is_players else shown


def _skills(table: Table, character: Character) -> list[str]:
    """One line for each rank, the highest first."""
    content, ranks = table.content, character.ranks(table.content)
    if not character.is_players or len(set(ranks.values())) == 1:
        lines = [cast.skill_summary(content, character)]
    else:
        lines = [
            f"d{die} {', '.join(content.skill_name(skill) for skill in ranks if ranks[skill] == die)}"
            for die in sorted(set(ranks.values()) - {UNTRAINED}, reverse=True)
        ]
        lines += [tr("d{die} everything else", die=UNTRAINED)] if UNTRAINED in ranks.values() else []
    if character.training:
        lines.append(text.quiet(tr("In training: {skill}", skill=training.describe(content, character.training))))
    return lines


def _aspects(table: Table, character: Character, *, passing: bool) -> list[str]:
    return [
        tr("{curse}. Terms: {terms}", curse=aspect_line(table, aspect), terms=aspect.terms)
        if aspect.terms
        else aspect_line(table, aspect)
        for aspect in character.aspects
        if table.visible(aspect) and (aspect.kind != "aspect") == passing
    ]


def _tool(table: Table, character: Character, tool: Tool) -> str:
    described = gear.describe(table.content, tool)
    return f"{described}, {hands.GRIPS[hands.grip(tool, character)]()}" if tool.is_arms else described


def _tools(table: Table, character: Character) -> list[str]:
    animals = (table.get(Character, key) for key in character.animals)
    return [
        *(_tool(table, character, tool) for tool in character.tools),
        *(
            tr("{animal}, who lends its skill", animal=animal.name)
            for animal in animals
            if animal and table.visible(animal)
        ),
        *([tr_plural("{count} coin", "{count} coins", character.coins)] if character.coins else []),
    ]


def sheet_card(table: Table, character: Character) -> Card:
    """Players see each other's sheets, and of the GM's characters only what is plain to see."""
    sections = {
        tr("Aspects"): _aspects(table, character, passing=False),
        tr("Injuries, conditions and curses"): _aspects(table, character, passing=True),
    }
    if table.is_gm or character.is_players:
        sections |= {
            tr("Skills"): _skills(table, character),
            tr("Tools"): _tools(table, character),
            tr("Backgrounds"): list(character.backgrounds),
        }
    marks = {tr("hidden"): character.hidden, tr("retired"): character.retired, tr("away"): character.away}
    lines: list[str] = [text.quiet(character.description)] if character.description else []
    for heading, entries in sections.items():
        lines += ["", text.bold(heading), *entries] if entries else []
    by = byline(table, character.id, character.name, ", ".join(mark for mark, holds in marks.items() if holds))
    return Card(token_line(table, character), lines, byline=by)
