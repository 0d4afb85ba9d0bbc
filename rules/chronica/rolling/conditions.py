"""Conditions that need no roll, and their free invocations."""

from rules.chronica.character import ardor, aspects
from rules.chronica.character.aspect_events import AspectEnded, AspectGained, Cause, report
from rules.chronica.character.sheet import Character, Holder, Imposed, Move, Table
from rules.chronica.content.ladder import Ranked
from rules.chronica.rolling.sources import ranked_choices
from rules.core import names
from rules.core.errors import Breach, Refusal
from rules.core.names import Choice
from rules.core.table import crowds
from rules.language.translate import tr, tr_context

UNRANKED = 6
BY_SUCCESSES = (0, 6, 8, 10)


def target_choices(table: Table) -> list[Choice[list[Holder]]]:
    choices: list[Choice[list[Holder]]] = [
        Choice(crowd.name, [*crowd.value], crowd.aliases, crowd.id, crowd.translated) for crowd in crowds(table.cast())
    ]
    if scene := table.scene:
        choices.append(names.from_book(aspects.SCENE, [scene], ("scene",)))
    return choices


def targets(table: Table, typed: str) -> list[Holder]:
    """Characters here, or the scene itself."""
    table.open_scene()
    found = (holder for crowd in names.pick_all(typed, target_choices(table), tr("target here")) for holder in crowd)
    return list({holder.id: holder for holder in found}.values())


def add(move: Move, name: str, target: str = "", die: str = "", hinders: str = "", free: str = "") -> None:
    """Players may take a condition themselves. Any other without a roll is the GM's call."""
    holders = targets(move, target) if target else [move.subject(None)]
    holder_of_free = move.find(free) if free else None
    condition = aspects.read(name, die, UNRANKED, "condition").but(
        hinders=move.content.read_skills(hinders), free_for=holder_of_free.id if holder_of_free else None
    )
    on = names.listing([aspects.whose(holder) for holder in holders])
    own = not free and all(isinstance(holder, Character) and move.controls(holder) for holder in holders)
    move.require(
        move.is_gm or own,
        tr(
            "Putting {condition} on {targets} with no roll is the GM's call. Or try /maneuver.",
            condition=condition,
            targets=on,
        ),
        Breach("gm-adds-conditions", "Maneuvers"),
    )
    for holder in holders:
        given = aspects.inflict(move, holder, condition)
        report(move, AspectGained, holder, given, cause=Cause.CONDITION)


def remove(move: Move, typed: str, character: str = "") -> None:
    """Its cause has ended. If anyone disputes that, it takes /condition negate."""
    for found in aspects.find_all(move, typed, character, "condition"):
        _remove(move, found)


def _remove(move: Move, found: aspects.Held) -> None:
    holder, condition = found.holder, found.aspect
    own = isinstance(holder, Character) and move.controls(holder)
    ending = (
        tr(
            "Ending {condition} on {holder} with no roll is the GM's call. Or try /condition negate.",
            condition=condition,
            holder=holder.name,
        )
        if isinstance(holder, Character)
        else tr(
            "Ending {condition} on the scene with no roll is the GM's call. Or try /condition negate.",
            condition=condition,
        )
    )
    move.require(move.is_gm or own, ending, Breach("gm-ends-conditions", "Maneuvers", aspects.owner(holder)))
    aspects.replace(move, holder, condition, None)
    report(move, AspectEnded, holder, condition, by_edit=False)


def passable(table: Table) -> list[Choice[aspects.Held]]:
    """The conditions whose free invocation has not been used."""
    return [choice for choice in aspects.in_play(table, "condition") if choice.value.aspect.free_for]


def pass_on(move: Move, typed: str, to: str) -> None:
    found, ally = names.pick(typed, passable(move), tr("condition with a free invocation")), move.find(to)
    holder = move.must_control(move.character(found.aspect.free_for or 0))
    aspects.replace(move, found.holder, found.aspect, found.aspect.but(free_for=ally.id))
    passed = tr(
        "{holder} passes the free invocation of {aspect} to {ally}",
        holder=holder.name,
        aspect=found.aspect,
        ally=ally.name,
    )
    move.tell(passed, holder, ally, found.holder, found.aspect)


def imposable(table: Table, victim: Character) -> list[Choice[Ranked]]:
    holders: list[Holder] = [victim, *([table.scene] if table.scene else [])]
    return [
        *(
            Choice(c.name, c.value.aspect, c.aliases, translated=c.translated)
            for c in aspects.held(table.in_public(), holders, own=victim)
        ),
        *ranked_choices(victim.tools),
    ]


def impose(move: Move, character: str, typed: str, skill: str = "", who: str = "") -> None:
    """A player pays 1 Ardor for one of the GM's characters to endure something on its next roll."""
    payer, victim = move.acting(who), move.find(character)
    if victim.is_players or not payer.is_players or victim.hidden:
        raise Refusal(
            tr("A player pays for this, and one of the GM's characters endures it. Name one in character:."),
            "wrong-victim",
        )
    hindrance = names.pick(typed, imposable(move, victim), tr("aspect or tool"))
    imposed = Imposed(name=hindrance.name, die=hindrance.die, skill=move.content.read_skill(skill) if skill else None)
    if imposed in victim.imposed:
        raise Refusal(
            tr("{victim} must already endure {hindrance}. Keep your Ardor.", victim=victim.name, hindrance=imposed),
            "already-imposed",
        )
    move.change(victim, imposed=(*victim.imposed, imposed))
    if imposed.skill:
        name = move.content.skill_name(imposed.skill)
        move.tell(
            tr(
                "{victim} must endure {hindrance} on their next {skill} roll",
                victim=victim.name,
                hindrance=imposed,
                skill=name,
            ),
            victim,
        )
    else:
        move.tell(
            tr("{victim} must endure {hindrance} on their next roll", victim=victim.name, hindrance=imposed), victim
        )
    ardor.pay(move, payer, tr_context("what Ardor pays for", "making someone endure"), ardor.Reason.IMPOSED_PENALTY)
