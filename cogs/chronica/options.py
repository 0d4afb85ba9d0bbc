"""Chronica's options that autocomplete."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from discord import app_commands
from discord.app_commands import Transform

from bot.ui.shared_options import Suggested
from cogs.common.cog import Cog
from cogs.common.options import LABEL, Given, Offer, Source
from rules.chronica.character import alterations, aspects
from rules.chronica.character.sheet import HIGHEST_ASPECT, Character, Table
from rules.chronica.conflict import attacks, maneuvers, state
from rules.chronica.content.catalogue import CHARACTER_KINDS
from rules.chronica.content.labels import from_books
from rules.chronica.content.ladder import LADDER
from rules.chronica.content.tools import TOOL_KINDS
from rules.chronica.game import CHRONICA
from rules.chronica.rolling import conditions, healing, targets
from rules.chronica.rolling.sources import ranked_choices, skill_choices, source_choices, tools_for
from rules.core import names
from rules.core.names import Choice
from rules.core.table import choices, crowds

Choices = Sequence[Choice[object]]

RANKS = names.plain(f"d{die}" for die in LADDER)
_Offer = partial(Offer, game=CHRONICA.key)

BUILD = "Build the roll by taps, and see its pool and cost first"
BY_ONE = app_commands.describe(character="Whose (default: yours)", amount="How many points (default: 1)")
ROLL_OPTIONS = {
    "tool": "The tool to wield (default: the best to hand), or none",
    "invoke": "Aspects or extra tools to add, 1 Ardor each, separated by ;",
    "endure": "What hinders this roll: an aspect, a tool, or a die such as d6",
    "as_": "Act for another character",
    "label": LABEL,
}


class ChronicaCog(Cog):
    game = CHRONICA.key


def _actor(table: Table, given: Given) -> Character:
    """The character whose sheet the suggestions come from, who must be one that this person can act for."""
    named = table.find_all(given.get("as"))
    return table.must_control(named[0] if named else table.subject(None))


def _owner(table: Table, given: Given) -> Character:
    return table.acting(given.get("character"))


def _skill(table: Table, given: Given) -> str:
    return next((choice.value for choice in names.matches(given.get("skill", ""), table.content.skill_choices)), "")


def _rolled_skills(table: Table, given: Given) -> Choices:
    if not given.get("as") and not table.active(table.seat):
        return table.content.skill_choices
    return skill_choices(table, _actor(table, given))


def _attack_skills(table: Table, given: Given) -> Choices:
    return table.content.choices_of(attacks.attack_skills(table.content, state.under_way(table), _actor(table, given)))


def _wieldable(table: Table, given: Given) -> Choices:
    skill = _skill(table, given)
    tools = sorted(tools_for(table, _actor(table, given), skill), key=lambda tool: skill not in tool.skills)
    return [*ranked_choices(tools), *from_books([names.NONE])]


def _sources(table: Table, given: Given) -> Choices:
    return source_choices(table, _actor(table, given), _skill(table, given))


def _opponents_sources(table: Table, given: Given) -> Choices:
    return source_choices(table, table.must_control(table.find(given.get("vs", ""))), "")


def _opponents(table: Table, given: Given) -> Choices:
    conflict = state.under_way(table)
    if table.is_gm and not given.get("as"):
        return crowds(
            sorted(state.characters_standing(table, conflict), key=lambda character: not character.is_players)
        )
    return crowds(state.opponents(table, conflict, _actor(table, given)))


def _aspects_of(find: Callable[[Table, Given], Character]) -> Callable[[Table, Given], Choices]:
    def source(table: Table, given: Given) -> Choices:
        character = find(table, given)
        return aspects.held(table, [character], own=character)

    return source


def _any_aspect(table: Table, given: Given) -> Choices:
    return aspects.held(table, [table.find(given["character"])]) if given.get("character") else aspects.in_play(table)


def _hindering(table: Table, given: Given) -> Choices:
    return conditions.imposable(table, table.find(given.get("character", "")))


def _gms_here(table: Table, _: Given) -> Choices:
    return choices(character for character in table.in_public().cast() if not character.is_players)


def _alterable(table: Table, given: Given) -> Choices:
    change: alterations.Change = next((key for key in alterations.CHANGES if key == given.get("change")), "reword")
    return aspects.name_choices(alterations.subjects(_owner(table, given), change) or ())


def _maneuver_targets(table: Table, _: Given) -> Choices:
    return [*targets.target_choices(table), *from_books([maneuvers.AUTOMATIC])]


ROLL_SUGGESTIONS: Mapping[Suggested, Source] = {
    "rolled skill": _rolled_skills,
    "called skill": lambda table, given: table.content.skill_choices,
    "attack skill": _attack_skills,
    "tool": _wieldable,
    "invoke": _sources,
    "oppose invoke": _opponents_sources,
    "vs": lambda table, given: targets.target_choices(table),
    "target": _opponents,
    "treated injury": lambda table, given: healing.injuries(table),
}

AnySkill = Transform[str, _Offer(lambda table, given: table.content.skill_choices)]
AnySkills = Transform[str, _Offer(lambda table, given: table.content.skill_choices, many=True)]
RolledSkill = Transform[str, _Offer(_rolled_skills)]
Wielded = Transform[str, _Offer(_wieldable)]
Sources = Transform[str, _Offer(_sources, many=True)]
Versus = Transform[str, _Offer(lambda table, given: targets.target_choices(table), free=True)]
ManeuverVersus = Transform[str, _Offer(_maneuver_targets, free=True)]
Bearers = Transform[str, _Offer(lambda table, given: conditions.target_choices(table), many=True)]
Rank = Transform[str, _Offer(lambda table, given: RANKS)]
AspectRank = Transform[str, _Offer(lambda table, given: RANKS[: LADDER.index(HIGHEST_ASPECT) + 1])]
OwnAspect = Transform[str, _Offer(_aspects_of(_actor))]
TheirAspect = Transform[str, _Offer(_aspects_of(lambda table, given: table.find(given.get("character", ""))))]
AnyAspect = Transform[str, _Offer(_any_aspect)]
AnyAspects = Transform[str, _Offer(_any_aspect, many=True)]
Hindering = Transform[str, _Offer(_hindering)]
GmsHere = Transform[str, _Offer(_gms_here)]
Condition = Transform[str, _Offer(lambda table, given: aspects.in_play(table, "condition"))]
Passable = Transform[str, _Offer(lambda table, given: conditions.passable(table))]
Conditions = Transform[str, _Offer(lambda table, given: aspects.in_play(table, "condition"), many=True)]
Carried = Transform[str, _Offer(lambda table, given: ranked_choices(_owner(table, given).tools))]
AllCarried = Transform[str, _Offer(lambda table, given: ranked_choices(_owner(table, given).tools), many=True)]
BookTool = Transform[str, _Offer(lambda table, given: table.content.tool_choices, free=True)]
BookTools = Transform[str, _Offer(lambda table, given: table.content.tool_choices, many=True, free=True)]
KindOfTemplate = Transform[str, _Offer(lambda table, given: from_books(CHARACTER_KINDS))]
KindOfTool = Transform[str, _Offer(lambda table, given: from_books(TOOL_KINDS))]
Mentors = Transform[str, _Offer(lambda table, given: table.content.mentor_choices, many=True)]
Alterable = Transform[str, _Offer(_alterable, free=True)]
