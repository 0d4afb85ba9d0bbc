"""Finding, adding and changing the aspects of characters and scenes."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count

from rules.campaigns import scenes
from rules.chronica.character.aspect_events import (
    AspectChanged,
    AspectEnded,
    AspectGained,
    AspectRevealed,
    Cause,
    report,
)
from rules.chronica.character.sheet import HIGHEST_ASPECT, Aspect, AspectKind, Character, Holder, Move, Table
from rules.chronica.content.catalogue import Content
from rules.chronica.content.ladder import read_die, read_ranked
from rules.core import limits, names
from rules.core.errors import Breach, Forbidden, Refusal
from rules.core.model import swap
from rules.core.names import Choice
from rules.language.translate import tr

AWARD_DIE = 6
SCENE_DIE = 6


@dataclass(frozen=True, slots=True)
class Held:
    holder: Holder
    aspect: Aspect


def whose(holder: Holder) -> str:
    return holder.name if isinstance(holder, Character) else tr("the scene")


def owner(holder: Holder) -> int | None:
    """The id of the character who holds an aspect, or None for the scene."""
    return holder.id if isinstance(holder, Character) else None


def held(table: Table, holders: Iterable[Holder], *kinds: AspectKind, own: Holder | None = None) -> list[Choice[Held]]:
    """The aspects that this person can see. Those that are not `own` carry their holder's name."""
    return [
        Choice(
            str(aspect) if own and holder.id == own.id else f"{aspect} ({whose(holder)})",
            Held(holder, aspect),
            (str(aspect), f"{aspect.name} ({whose(holder)})", aspect.name),
        )
        for holder in holders
        for aspect in holder.aspects
        if table.visible(aspect) and (not kinds or aspect.kind in kinds)
    ]


def in_play(table: Table, *kinds: AspectKind) -> list[Choice[Held]]:
    """The aspects of the scene and of everyone in it, or of the players' characters between scenes."""
    scene = table.scene
    holders: list[Holder] = [*table.cast(), scene] if scene else [c for c in table.characters() if c.is_players]
    return held(table, holders, *kinds)


def _findable(table: Table, character: str | None, *kinds: AspectKind) -> list[Choice[Held]]:
    return held(table, [table.find(character)], *kinds) if character else in_play(table, *kinds)


def find(table: Table, typed: str, character: str | None, *kinds: AspectKind) -> Held:
    """An aspect of the character named, or else of anyone or anything here."""
    return names.pick(typed, _findable(table, character, *kinds), kinds[0] if len(kinds) == 1 else tr("aspect"))


def find_all(table: Table, typed: str, character: str | None, *kinds: AspectKind) -> list[Held]:
    """Each aspect in a list, once."""
    listed = names.split_known(typed, _findable(table, character, *kinds)) or [typed]
    found = (find(table, each, character, *kinds) for each in listed)
    return list({(each.holder.id, each.aspect.name): each for each in found}.values())


def of(table: Table, character: Character, typed: str) -> Aspect:
    options = held(table, [character], own=character)
    # A menu of bare names has keys of its own.
    typed = next((c.value for c in names.plain(c.value.aspect.name for c in options) if c.key == typed), typed)
    return names.pick(typed, options, tr("aspect of {character}", character=character.name)).aspect


def named(holder: Holder, name: str) -> Aspect | None:
    return next((aspect for aspect in holder.aspects if names.same(aspect.name, name)), None)


def still_there(holder: Holder, name: str) -> Aspect:
    if aspect := named(holder, name):
        return aspect
    raise Refusal(
        tr("{name} is no longer an aspect of {whose}. Withdraw this, and start again.", name=name, whose=whose(holder)),
        "aspect-gone",
    )


def unused(holder: Holder, name: str) -> str:
    numbered = (name if number == 1 else f"{name[: limits.NAME - 4]} {number}" for number in count(1))
    return next(label for label in numbered if not named(holder, label))


def replace(move: Move, holder: Holder, old: Aspect | None, new: Aspect | None) -> None:
    holder = move.fresh(holder)
    if new and (twin := named(holder, new.name)) and twin != old:
        if move.visible(twin) and (new.hidden or not twin.hidden):
            raise Refusal(
                tr(
                    "There is already an aspect {twin} on {whose}. Word this one differently.",
                    twin=twin,
                    whose=whose(holder),
                ),
                "aspect-name-taken",
            )
        # Refusing would betray the hidden one, so it gives way.
        holder = holder.but(aspects=swap(holder.aspects, twin, twin.but(name=unused(holder, twin.name))))
    if old is None and len(holder.aspects) >= limits.ON_SHEET:
        raise Refusal(
            tr(
                "The limit is {on_sheet} aspects on {whose}. Remove one first.",
                on_sheet=limits.ON_SHEET,
                whose=whose(holder),
            ),
            "too-many-aspects",
        )
    move.put(holder.but(aspects=swap(holder.aspects, old, new)))


def inflict(move: Move, holder: Holder, aspect: Aspect) -> Aspect:
    """Add what the dice have decided. The same condition again keeps the higher rank; anything else is numbered."""
    holder = move.fresh(holder)
    twin = named(holder, aspect.name)
    if twin and not twin.hidden and twin.kind == aspect.kind == "condition":
        aspect = twin.but(die=max(twin.die, aspect.die), free_for=aspect.free_for)
        replace(move, holder, twin, aspect)
    else:
        aspect = aspect if twin is None or twin.hidden else aspect.but(name=unused(holder, aspect.name))
        replace(move, holder, None, aspect)
    return aspect


def must_allow_permanence(table: Table, holder: Holder, injury: Aspect) -> None:
    table.require(
        injury.die == HIGHEST_ASPECT,
        tr("Only a d12 injury can be a permanent loss. A lesser one is curable."),
        Breach("too-slight-to-be-permanent", "Injuries", owner(holder)),
    )


def permanent_loss(holder: Holder) -> Forbidden:
    return Forbidden(
        tr("A permanent loss can be lowered or made a background, but never erased."),
        Breach("permanent-loss", "Alterations", owner(holder)),
    )


def read(
    typed: str, die: str | None, default: int, kind: AspectKind = "aspect", *, least: int = 4, most: int = 12
) -> Aspect:
    """A new aspect, ranked by the `die` option, or by a rank typed after its name, or by default."""
    name, rank = read_ranked(typed, kind, least=least, most=most)
    rank = read_die(die, tr("That {kind}'s rank", kind=kind), least=least, most=most) if die else rank
    return Aspect(name=name, die=rank or default, kind=kind)


def describe(content: Content, aspect: Aspect) -> str:
    marks = [
        *([aspect.kind] if aspect.kind in ("injury", "curse") and aspect.kind not in aspect.name.split() else []),
        *(["permanent"] if aspect.permanent else []),
        *(
            [tr("hinders {skill_names}", skill_names=", ".join(content.skill_names(aspect.hinders)))]
            if aspect.hinders
            else []
        ),
        *(["hidden"] if aspect.hidden else []),
    ]
    return f"{aspect} ({', '.join(marks)})" if marks else str(aspect)


def _tagged(content: Content, aspect: Aspect, hinders: str | None, hidden: bool | None) -> Aspect:
    return aspect.but(
        hinders=content.read_skills(hinders) if hinders else aspect.hinders,
        hidden=aspect.hidden if hidden is None else hidden,
    )


def set_on_scene(
    move: Move,
    name: str,
    *,
    die: str | None = None,
    hinders: str | None = None,
    hidden: bool | None = None,
    remove: bool = False,
    scene: str | None = None,
) -> None:
    stage = scenes.chosen(move, scene) if move.is_gm else move.open_scene()
    options = held(move, [stage], own=stage)
    if remove:
        move.gm_only(tr("Only the GM can remove a scene's aspect."))
        old = names.pick(name, options, tr("aspect of the scene")).aspect
        replace(move, stage, old, None)
        report(move, AspectEnded, stage, old, by_edit=True)
        return
    found = names.called(name, options) or names.called(read_ranked(name, "aspect")[0], options)
    before = found.aspect if found else None
    typed = read(before.name if before and name.startswith("#") else name, die, before.die if before else SCENE_DIE)
    new = _tagged(move.content, before.but(die=typed.die) if before else typed, hinders, hidden if move.is_gm else None)
    move.require(
        move.is_gm,
        tr("Only the GM sets a scene's aspects, but you can suggest {describe}.", describe=describe(move.content, new)),
        Breach("gm-sets-scene-aspects", "Aspects"),
    )
    replace(move, stage, before, new)
    report(move, AspectGained, stage, new, cause=Cause.SCENE)


def award(
    move: Move, character: str, name: str, die: str | None = None, hinders: str | None = None, hidden: bool = False
) -> None:
    move.gm_only(tr("Only the GM can award an aspect."))
    aspect = _tagged(move.content, read(name, die, AWARD_DIE), hinders, hidden)
    for holder in move.find_all(character) or [move.subject(None)]:
        replace(move, holder, None, aspect)
        report(move, AspectGained, holder, aspect, cause=Cause.AWARD)


@dataclass(frozen=True)
class AspectEdit:
    """An aspect as it was named, and what to change about it. Whatever is not given stays as it is."""

    typed: str
    character: str | None = None
    name: str | None = None
    die: str | None = None
    hinders: str | None = None
    hidden: bool | None = None
    permanent: bool | None = None
    mental: bool | None = None
    fulfilled: bool = False


def edit(move: Move, changes: AspectEdit) -> None:
    """Players may tag what their own aspects hinder. The rest is the GM's."""
    found = find(move, changes.typed, changes.character)
    holder, old = found.holder, found.aspect
    if not (isinstance(holder, Character) and move.controls(holder)):
        move.gm_only(tr("Only the GM can change an aspect that is not on your own sheet."))
    if changes.hidden is not None:
        move.gm_only(tr("Only the GM can hide or reveal an aspect."))
    new = _tagged(move.content, old, changes.hinders, changes.hidden).but(
        name=limits.name(changes.name, tr("aspect")) if changes.name else old.name,
        die=read_die(changes.die, tr("An aspect"), most=HIGHEST_ASPECT) if changes.die else old.die,
        unnamed=old.unnamed and not changes.name,
        permanent=old.permanent if changes.permanent is None else changes.permanent,
        mental=old.mental if changes.mental is None else changes.mental,
    )
    if changes.fulfilled and old.kind == "curse":
        new = new.but(kind="aspect", terms="")
    if new == old:
        raise Refusal(
            tr("That changes nothing about {old}. Give a new name, die, hinders or another option.", old=old),
            "no-change",
        )
    if new.but(hinders=old.hinders) != old:
        move.require(
            move.is_gm,
            tr(
                "Changing {old} to {describe} is the GM's call, or an alteration (/alter).",
                old=old,
                describe=describe(move.content, new),
            ),
            Breach("gm-changes-aspects", "Alterations", owner(holder)),
        )
    if new.permanent and not old.permanent and new.kind == "injury":
        must_allow_permanence(move, holder, new)
    replace(move, holder, old, new)
    if old.hidden and not new.hidden:
        report(move, AspectRevealed, holder, new)
    else:
        report(move, AspectChanged, holder, new, before=old)


def remove(move: Move, typed: str, character: str | None = None) -> None:
    move.gm_only(tr("Only the GM can remove an aspect."))
    for found in find_all(move, typed, character):
        _remove(move, found)


def _remove(move: Move, found: Held) -> None:
    aspect = found.aspect
    move.require(
        aspect.kind != "curse",
        tr("A curse stays until its terms are fulfilled. Mark that with /aspect edit."),
        Breach("curse-stays", "Curses", owner(found.holder)),
    )
    if aspect.permanent:
        move.forbid(permanent_loss(found.holder))
    replace(move, found.holder, aspect, None)
    report(move, AspectEnded, found.holder, aspect, by_edit=True)
