"""The words for new characters, and for what happens to aspects, conditions and injuries."""

from typing import Any

from rules.chronica.adventuring.checks import DangerAvoided
from rules.chronica.character.aspect_events import (
    AspectChanged,
    AspectEnded,
    AspectEvent,
    AspectGained,
    AspectRevealed,
    Cause,
    FreeInvocationLapsed,
)
from rules.chronica.character.aspects import describe
from rules.chronica.character.compels import AspectUsed
from rules.chronica.character.creation import CharacterCreated
from rules.chronica.character.sheet import Table
from rules.chronica.rolling.healing import InjuryTreated
from rules.core.narration import Wording
from rules.language.translate import tr

_GAINED = {
    Cause.AWARD: "{holder} gains {aspect}",
    Cause.SCENE: "Scene aspect: {aspect}",
    Cause.CONDITION: "{aspect} on {holder}",
    Cause.INJURY: "{holder} suffers {aspect}",
    Cause.OUTNUMBERED: "{holder} is {aspect}",
    Cause.ROWING: "{aspect}, which {holder} may invoke once for free",
    Cause.BRAND: "{holder} is branded: {aspect}",
}


def _holder(event: AspectEvent) -> str:
    return event.holder or tr("the scene")


def _gained(table: Table, event: AspectGained) -> list[str]:
    aspect = event.aspect
    if event.cause is Cause.DANGER:
        if aspect.kind == "injury":
            return [tr("{holder} suffers {aspect}, an injury", holder=_holder(event), aspect=aspect)]
        return [tr("{holder} suffers {aspect}, a condition", holder=_holder(event), aspect=aspect)]
    return [_GAINED[event.cause].format(holder=_holder(event), aspect=describe(table.content, aspect))]


def _ended(_: Table, event: AspectEnded) -> list[str]:
    if event.by_edit:
        return [tr("Gone from {holder}: {aspect}", holder=_holder(event), aspect=event.aspect)]
    return [tr("{aspect} ends for {holder}", aspect=event.aspect, holder=_holder(event))]


def _as_it_is(table: Table, event: AspectEvent) -> list[str]:
    return [tr("On {holder}: {describe}", holder=_holder(event), describe=describe(table.content, event.aspect))]


def _changed(table: Table, event: AspectChanged) -> list[str]:
    before, aspect = event.before, event.aspect
    if before.hidden or (before.name, before.die) == (aspect.name, aspect.die):
        return _as_it_is(table, event)
    return [
        tr(
            "On {holder}: {describe}, was {before}",
            holder=_holder(event),
            describe=describe(table.content, aspect),
            before=before,
        )
    ]


def _treated(_: Table, event: InjuryTreated) -> list[str]:
    patient, before, after = event.patient, event.before, event.after
    if after is None:
        return [tr("{patient}'s {before} is healed", patient=patient, before=before)]
    if after.kind == "aspect":
        return [
            tr("{patient}'s {before} is now a lasting d{die} aspect", patient=patient, before=before, die=after.die)
        ]
    if after.die == before.die:
        return [tr("{patient}'s {before} can get no worse", patient=patient, before=before)]
    if after.die < before.die:
        return [tr("{patient}'s {before} eases to d{die}", patient=patient, before=before, die=after.die)]
    return [tr("{patient}'s {before} worsens to d{die}", patient=patient, before=before, die=after.die)]


def _used(_: Table, event: AspectUsed) -> list[str]:
    return [tr("{name} accepts", name=event.name) if event.use == "compel" else tr("It is so")]


def _created(table: Table, event: CharacterCreated) -> list[str]:
    skills = (f"{table.content.skill_name(skill)} d{die}" for skill, die in event.skills.items())
    return [
        tr("{name} joins the story", name=event.name),
        f"Mentors: {', '.join(event.mentors)}",
        f"Skills: {', '.join(skills)}",
        f"Aspects: {'; '.join(map(str, event.aspects))}",
        f"Tools: {', '.join(map(str, event.tools))}",
    ]


WORDINGS: tuple[Wording[Any], ...] = (
    Wording(AspectChanged, _changed),
    Wording(AspectEnded, _ended),
    Wording(AspectGained, _gained),
    Wording(AspectRevealed, _as_it_is),
    Wording(AspectUsed, _used),
    Wording(CharacterCreated, _created),
    Wording(DangerAvoided, lambda _, event: [f"Avoided: {event.danger}"]),
    Wording(
        FreeInvocationLapsed, lambda _, event: [tr("The free invocation of {aspect} lapses", aspect=event.aspect.name)]
    ),
    Wording(InjuryTreated, _treated),
)
