"""A character's own roll, and what Ardor would buy for it. Nothing is paid or thrown."""

from contextlib import suppress

from rules.chronica.adventuring.checks import Check
from rules.chronica.character import vigor
from rules.chronica.character.aspects import Held
from rules.chronica.character.sheet import Character, Table
from rules.chronica.content.tools import Tool
from rules.chronica.rolling.notation import StepDice
from rules.chronica.rolling.pool_builder import BuiltPool, RollRequest
from rules.chronica.rolling.sources import source_choices, standing_hindrances
from rules.chronica.rolling.targets import Target
from rules.chronica.wording.rolls import adjustments
from rules.core import names
from rules.core.errors import Refusal
from rules.core.names import Choice
from rules.dice.odds import Option, Options
from rules.language.translate import tr


def _die(choice: Choice[Held | Tool]) -> int:
    return choice.value.aspect.die if isinstance(choice.value, Held) else choice.value.die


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
            cost = tr("{cost} Ardor", cost=bought.cost) if bought.cost else "Free"
            crowded = changed.invoke and len(bought.pool.adjustments) > len(built.pool.adjustments)
            dropped = tr(", Vigor dropping a die") if crowded else ""
            gamble = StepDice(bought.pool.dice, target)
            others.append(Option(f"{cost}, {label}{dropped}", f"{cost}: {short}", gamble))

    invocable = _invocable(table, check, request, built)
    alike: dict[tuple[bool, int], list[Choice[Held | Tool]]] = {}
    for choice in invocable:
        alike.setdefault((_is_free(choice, actor), _die(choice)), []).append(choice)
    for (_, die), group in list(alike.items())[:4]:
        named = names.listing([choice.aliases[-1] for choice in group[:3]], "or")
        offer(tr("a d{die} from {named}", die=die, named=named), f"a d{die}", request.but(invoke=group[0].key))
    if len(invocable) > 1:
        both = " and ".join(f"d{_die(choice)}" for choice in invocable[:2])
        offer(both, both, request.but(invoke="; ".join(choice.key for choice in invocable[:2])))
    if hindering := standing_hindrances(table, actor, built.skill, check.situation(table, request)):
        worst = max(hindering, key=lambda hindrance: hindrance.die)
        offer(
            tr("to ignore {worst}", worst=worst), tr("ignore a d{die}", die=worst.die), request.but(ignore=str(worst))
        )

    opposition = str(against) if isinstance(against, Target) else f"{against.character.name}'s {against.skill_name}"
    lines = (
        tr(
            "{actor}'s {skill_name} against {opposition}",
            actor=actor.name,
            skill_name=built.skill_name,
            opposition=opposition,
        ),
        f"Pool: {', '.join(map(str, built.pool.entries))}",
        *adjustments(built.pool.adjustments),
    )
    has = tr("Ardor {ardor}, ", ardor=actor.ardor) if actor.is_players else ""
    held = f"{has}Vigor {vigor.of(table, actor)}/{actor.full_vigor}"
    return Options(lines, StepDice(built.pool.dice, target), tuple(others), (held,))
