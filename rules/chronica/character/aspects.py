"""Finding, adding and changing the aspects of characters and scenes."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from rules.campaigns import scenes
from rules.chronica.character.aspect_events import (
    AspectChanged,
    AspectEnded,
    AspectGained,
    AspectRevealed,
    Cause,
    report,
)
from rules.chronica.character.sheet import (
    HIGHEST_ASPECT,
    OWN_ASPECTS,
    Aspect,
    AspectKind,
    Character,
    Holder,
    Move,
    Table,
    aspect_label,
)
from rules.chronica.content.catalogue import Content
from rules.chronica.content.labels import originals, stored_name, unused_name
from rules.chronica.content.ladder import read_die, read_rank, read_ranked
from rules.core import limits, names
from rules.core.errors import Breach, Forbidden, Refusal
from rules.core.model import swap
from rules.core.names import Choice
from rules.language.translate import Message, book_name, tr, tr_context, tr_name

AWARD_DIE = 6
SCENE_DIE = 6
# Translators: it stands where a character's name would, as in "Smoke d6 (the scene)".
SCENE = book_name("the scene")
KINDS: Mapping[AspectKind, Message] = {
    "aspect": Message("aspect"),
    "condition": Message("condition"),
    "injury": Message("injury"),
    "curse": Message("curse"),
}


@dataclass(frozen=True, slots=True)
class Held:
    holder: Holder
    aspect: Aspect


def whose(holder: Holder) -> str:
    """What to show for a holder."""
    return holder.name if isinstance(holder, Character) else tr_name(SCENE)


def owner(holder: Holder) -> int | None:
    """The id of the character who holds an aspect, or None for the scene."""
    return holder.id if isinstance(holder, Character) else None


def name_choices(called: Iterable[str]) -> list[Choice[str]]:
    """Aspects by their bare names."""
    return [Choice(name, name, translated=partial(aspect_label, name)) for name in called]


def _choice(holder: Holder, aspect: Aspect, *, own: bool) -> Choice[Held]:
    """Its last alias is its bare English name."""
    stored = holder.name if isinstance(holder, Character) else SCENE
    name = aspect.english if own else f"{aspect.english} ({stored})"
    aliases = (*originals(aspect.name), aspect.english, f"{aspect.name} ({stored})", aspect.name)
    if isinstance(holder, Character) and not aspect.name.startswith(OWN_ASPECTS):
        return Choice(name, Held(holder, aspect), aliases)

    def label() -> str:
        return str(aspect) if own else f"{aspect} ({whose(holder)})"

    translations = (str(aspect), f"{aspect.label} ({whose(holder)})", aspect.label)
    return Choice(name, Held(holder, aspect), (*translations, *aliases), translated=label)


def held(table: Table, holders: Iterable[Holder], *kinds: AspectKind, own: Holder | None = None) -> list[Choice[Held]]:
    """The aspects that this person can see. Those that are not `own` carry their holder's name."""
    return [
        _choice(holder, aspect, own=own is not None and holder.id == own.id)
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
    return names.pick(typed, _findable(table, character, *kinds), KINDS[kinds[0] if len(kinds) == 1 else "aspect"]())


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
        tr(
            "{aspect} is no longer an aspect of {holder}. Withdraw this, and start again.",
            aspect=aspect_label(name),
            holder=holder.name,
        )
        if isinstance(holder, Character)
        else tr(
            "{aspect} is no longer an aspect of the scene. Withdraw this, and start again.", aspect=aspect_label(name)
        ),
        "aspect-gone",
    )


def unused(holder: Holder, name: str) -> str:
    return unused_name(name, (aspect.name for aspect in holder.aspects))


def replace(move: Move, holder: Holder, old: Aspect | None, new: Aspect | None) -> None:
    holder = move.fresh(holder)
    if new and (twin := named(holder, new.name)) and twin != old:
        if move.visible(twin) and (new.hidden or not twin.hidden):
            raise Refusal(
                tr(
                    "There is already an aspect {aspect} on {holder}. Word this one differently.",
                    aspect=twin,
                    holder=holder.name,
                )
                if isinstance(holder, Character)
                else tr("There is already an aspect {aspect} on the scene. Word this one differently.", aspect=twin),
                "aspect-name-taken",
            )
        # Refusing would betray the hidden one, so it gives way.
        holder = holder.but(aspects=swap(holder.aspects, twin, twin.but(name=unused(holder, twin.name))))
    if old is None and len(holder.aspects) >= limits.ON_SHEET:
        raise Refusal(
            tr("The limit is {limit} aspects on {holder}. Remove one first.", limit=limits.ON_SHEET, holder=holder.name)
            if isinstance(holder, Character)
            else tr("The limit is {limit} aspects on the scene. Remove one first.", limit=limits.ON_SHEET),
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
    name, rank = read_ranked(typed, KINDS[kind](), least=least, most=most)
    rank = read_rank(die, KINDS[kind](), least=least, most=most) if die else rank
    return Aspect(name=stored_name(name, OWN_ASPECTS), die=rank or default, kind=kind)


def hindering(content: Content, skills: Sequence[str]) -> list[str]:
    """The mark on an aspect or a tool that hinders these skills, if there are any."""
    return [tr("hinders {skills}", skills=", ".join(content.skill_names(skills)))] if skills else []


def describe(content: Content, aspect: Aspect) -> str:
    kind = KINDS[aspect.kind]()
    marks = [
        *([kind] if aspect.kind in ("injury", "curse") and kind not in aspect.label.split() else []),
        *([tr_context("of an injury", "permanent")] if aspect.permanent else []),
        *hindering(content, aspect.hinders),
        *([tr_context("of an aspect", "hidden")] if aspect.hidden else []),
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
    found = names.called(name, options) or names.called(read_ranked(name, tr("aspect"))[0], options)
    before = found.aspect if found else None
    typed = read(before.name if before and name.startswith("#") else name, die, before.die if before else SCENE_DIE)
    new = _tagged(move.content, before.but(die=typed.die) if before else typed, hinders, hidden if move.is_gm else None)
    move.require(
        move.is_gm,
        tr("Only the GM sets a scene's aspects, but you can suggest {aspect}.", aspect=describe(move.content, new)),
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
            tr("That changes nothing about {aspect}. Give a new name, die, hinders or another option.", aspect=old),
            "no-change",
        )
    if new.but(hinders=old.hinders) != old:
        move.require(
            move.is_gm,
            tr(
                "Changing {aspect} to {new} is the GM's call, or an alteration (/alter).",
                aspect=old,
                new=describe(move.content, new),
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
