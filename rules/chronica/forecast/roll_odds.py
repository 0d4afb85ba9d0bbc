"""A character's own roll, and what Ardor would buy for it. Nothing is paid or thrown."""

from contextlib import suppress

from rules.chronica.adventuring.checks import Check
from rules.chronica.character import vigor
from rules.chronica.character.aspects import Held
from rules.chronica.character.sheet import Character, Table
from rules.chronica.content.tools import Tool
from rules.chronica.rolling.notation import StepDice
from rules.chronica.rolling.pool_builder import BuiltPool, RollRequest
from rules.chronica.rolling.sources import ranked, source_choices, standing_hindrances
from rules.chronica.rolling.targets import Target
from rules.chronica.wording.rolls import adjustments
from rules.core import names
from rules.core.errors import Refusal
from rules.core.names import Choice
from rules.dice.odds import Option, Options
from rules.language.formats import joined
from rules.language.translate import headed, tr, tr_context


def _die(choice: Choice[Held | Tool]) -> int:
    return ranked(choice.value).die


def _is_free(choice: Choice[Held | Tool], actor: Character) -> bool:
    return isinstance(choice.value, Held) and choice.value.aspect.free_for == actor.id


def _invocable(table: Table, check: Check, request: RollRequest, built: BuiltPool) -> list[Choice[Held | Tool]]:
    """What would usually be thought of, the largest first. Whether it fits the action is for the table to judge."""
    actor, situation = built.character, check.situation(table, request)
    hindering = standing_hindrances(table, actor, built.skill, situation)

    def fits(choice: Choice[Held | Tool]) -> bool:
        source = choice.value
        if isinstance(source, Tool):
            return source != built.wielded and built.skill in source.skills and not source.stowed
        if source.aspect in hindering or source.aspect.name == built.skill:
            return False
        if source.holder.id == actor.id:
            return source.aspect.kind == "aspect" or _is_free(choice, actor)
        opposed = any(source.holder.id == other.id for other in situation.against)
        return _is_free(choice, actor) or not isinstance(source.holder, Character) or opposed

    offered = filter(fits, source_choices(table, actor, built.skill, situation))
    return sorted(offered, key=lambda choice: (not _is_free(choice, actor), -_die(choice)))


def roll_options(table: Table, skill: str, who: str = "", vs: str = "", raises: int = 0) -> Options:
    if raises:
        raise Refusal(tr("Chronica Feudalis has no Raises. Leave raises: out."), "no-raises")
    check, request = Check(who, vs), RollRequest(skill=skill)
    built, against = check.sides(table, request)
    actor, others = built.character, []
    target = against.against if isinstance(against, Target) else against.pool.dice

    def offer(label: str, short: str, changed: RollRequest) -> None:
        with suppress(Refusal):
            bought = check.sides(table, changed)[0]
            cost = tr("{cost} Ardor", cost=bought.cost) if bought.cost else tr_context("costs nothing", "Free")
            crowded = changed.invoke and len(bought.pool.adjustments) > len(built.pool.adjustments)
            dropped = [tr("Vigor dropping a die")] if crowded else []
            gamble = StepDice(bought.pool.dice, target)
            others.append(Option(", ".join([cost, label, *dropped]), headed(cost, short), gamble))

    invocable = _invocable(table, check, request, built)
    alike: dict[tuple[bool, int], list[Choice[Held | Tool]]] = {}
    for choice in invocable:
        alike.setdefault((_is_free(choice, actor), _die(choice)), []).append(choice)
    for (_, die), group in list(alike.items())[:4]:
        named = names.listing([ranked(choice.value).label for choice in group[:3]], "or")
        offer(
            tr("a d{die} from {sources}", die=die, sources=named),
            tr("a d{die}", die=die),
            request.but(invoke=group[0].key),
        )
    if len(invocable) > 1:
        both = joined([f"d{_die(choice)}" for choice in invocable[:2]])
        offer(both, both, request.but(invoke="; ".join(choice.key for choice in invocable[:2])))
    if hindering := standing_hindrances(table, actor, built.skill, check.situation(table, request)):
        worst = max(hindering, key=lambda hindrance: hindrance.die)
        offer(
            tr("to ignore {hindrance}", hindrance=worst),
            tr("ignore a d{die}", die=worst.die),
            request.but(ignore=worst.english),
        )

    opposition = str(against) if isinstance(against, Target) else against.opposition
    lines = (
        tr(
            "{character}'s {skill} against {target}",
            character=actor.name,
            skill=built.skill_name,
            target=opposition,
        ),
        tr("Pool: {dice}", dice=built.listed(built.pool.entries)),
        *adjustments(built.pool.adjustments, built.aspects),
    )
    has = [tr("Ardor {ardor}", ardor=actor.ardor)] if actor.is_players else []
    held = ", ".join(
        [*has, tr("Vigor {vigor}/{full_vigor}", vigor=vigor.of(table, actor), full_vigor=actor.full_vigor)]
    )
    return Options(lines, StepDice(built.pool.dice, target), tuple(others), (held,))
