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
from rules.chronica.character.aspects import SCENE, describe
from rules.chronica.character.compels import AspectUsed
from rules.chronica.character.creation import CharacterCreated
from rules.chronica.character.sheet import Table
from rules.chronica.rolling.healing import InjuryTreated
from rules.core.narration import Wording
from rules.language.translate import Message, tr, tr_name

_GAINED = {
    Cause.AWARD: Message("{holder} gains {aspect}"),
    Cause.SCENE: Message("Scene aspect: {aspect}"),
    Cause.CONDITION: Message("{aspect} on {holder}"),
    Cause.INJURY: Message("{holder} suffers {aspect}"),
    # Translators: {aspect} is "Outnumbered d6".
    Cause.OUTNUMBERED: Message("{holder} is {aspect}"),
    Cause.ROWING: Message("{aspect}, which {holder} may invoke once for free"),
    Cause.BRAND: Message("{holder} is branded: {aspect}"),
}


def _holder(event: AspectEvent) -> str:
    return event.holder or tr_name(SCENE)


def _gained(table: Table, event: AspectGained) -> list[str]:
    aspect = event.aspect
    if event.cause is Cause.CONDITION and event.holder is None:
        return [tr("{aspect} on the scene", aspect=describe(table.content, aspect))]
    if event.cause is Cause.DANGER:
        if aspect.kind == "injury":
            return [tr("{holder} suffers {aspect}, an injury", holder=_holder(event), aspect=aspect)]
        return [tr("{holder} suffers {aspect}, a condition", holder=_holder(event), aspect=aspect)]
    return [_GAINED[event.cause](holder=_holder(event), aspect=describe(table.content, aspect))]


def _ended(_: Table, event: AspectEnded) -> list[str]:
    if event.holder is None:
        gone = Message("Gone from the scene: {aspect}") if event.by_edit else Message("{aspect} ends for the scene")
        return [gone(aspect=event.aspect)]
    if event.by_edit:
        return [tr("Gone from {holder}: {aspect}", holder=event.holder, aspect=event.aspect)]
    return [tr("{aspect} ends for {holder}", aspect=event.aspect, holder=event.holder)]


def _as_it_is(table: Table, event: AspectEvent) -> list[str]:
    aspect = describe(table.content, event.aspect)
    if event.holder is None:
        return [tr("On the scene: {aspect}", aspect=aspect)]
    return [tr("On {holder}: {aspect}", holder=event.holder, aspect=aspect)]


def _changed(table: Table, event: AspectChanged) -> list[str]:
    before, aspect = event.before, event.aspect
    if before.hidden or (before.name, before.die) == (aspect.name, aspect.die):
        return _as_it_is(table, event)
    now = describe(table.content, aspect)
    if event.holder is None:
        return [tr("On the scene: {aspect}, was {before}", aspect=now, before=before)]
    return [tr("On {holder}: {aspect}, was {before}", holder=event.holder, aspect=now, before=before)]


def _treated(_: Table, event: InjuryTreated) -> list[str]:
    patient, before, after = event.patient, event.before, event.after
    if after is None:
        return [tr("{patient}'s {injury} is healed", patient=patient, injury=before)]
    if after.kind == "aspect":
        return [
            tr("{patient}'s {injury} is now a lasting d{die} aspect", patient=patient, injury=before, die=after.die)
        ]
    if after.die == before.die:
        return [tr("{patient}'s {injury} can get no worse", patient=patient, injury=before)]
    if after.die < before.die:
        return [tr("{patient}'s {injury} eases to d{die}", patient=patient, injury=before, die=after.die)]
    return [tr("{patient}'s {injury} worsens to d{die}", patient=patient, injury=before, die=after.die)]


def _used(_: Table, event: AspectUsed) -> list[str]:
    return [tr("{character} accepts", character=event.name) if event.use == "compel" else tr("It is so")]


def _created(table: Table, event: CharacterCreated) -> list[str]:
    skills = (f"{table.content.skill_name(skill)} d{die}" for skill, die in event.skills.items())
    return [
        tr("{character} joins the story", character=event.name),
        tr("Mentors: {mentors}", mentors=", ".join(map(tr_name, event.mentors))),
        tr("Skills: {skills}", skills=", ".join(skills)),
        tr("Aspects: {aspects}", aspects="; ".join(map(str, event.aspects))),
        tr("Tools: {tools}", tools=", ".join(map(str, event.tools))),
    ]


WORDINGS: tuple[Wording[Any], ...] = (
    Wording(AspectChanged, _changed),
    Wording(AspectEnded, _ended),
    Wording(AspectGained, _gained),
    Wording(AspectRevealed, _as_it_is),
    Wording(AspectUsed, _used),
    Wording(CharacterCreated, _created),
    Wording(DangerAvoided, lambda _, event: [tr("Avoided: {danger}", danger=event.danger)]),
    Wording(
        FreeInvocationLapsed, lambda _, event: [tr("The free invocation of {aspect} lapses", aspect=event.aspect.label)]
    ),
    Wording(InjuryTreated, _treated),
)
