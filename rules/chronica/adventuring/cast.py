"""The GM's characters, and correcting any sheet."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from rules.campaigns import roster
from rules.chronica.character import aspects as aspect_rules
from rules.chronica.character.sheet import HIGHEST_SKILL, Character, Move, Table
from rules.chronica.conflict import flow
from rules.chronica.content.catalogue import (
    CHARACTER_KINDS,
    MENTOR_SKILL,
    Content,
    GenericSheet,
    Kind,
    ready_made,
    spellings,
)
from rules.chronica.content.labels import from_books
from rules.chronica.content.ladder import read_die
from rules.chronica.content.skills import ARENAS, UNTRAINED
from rules.chronica.rolling import sources
from rules.core import limits, names
from rules.core.errors import Breach, Refusal
from rules.core.model import Record, swap
from rules.core.names import Choice
from rules.language import languages
from rules.language.languages import Language
from rules.language.translate import Message, book_name, headed, tr, tr_name

KINDS = (*CHARACTER_KINDS, book_name("animal"))
ASPECT_DIE = 8

_VIGOR_OF = {
    "simple": Message("A simple character has {vigor} Vigor."),
    "agent": Message("An agent has {vigor} Vigor."),
    "antagonist": Message("An antagonist has {vigor} Vigor."),
    "mentor": Message("A mentor has {vigor} Vigor."),
    "protagonist": Message("A protagonist has {vigor} Vigor."),
    "animal": Message("Such an animal has {vigor} Vigor."),
}
_COMMA_AFTER_RANK = re.compile(r"(\bd\d+) ?,", re.IGNORECASE)


class Template(Record):
    tag = "Template"

    sheet: Character


def _ranks(content: Content, dice: Sequence[int], *, animal: bool) -> dict[str, int]:
    """Every skill's rank, from one die for them all or one for each arena."""
    return {skill: content.skills[skill].rank_among(dice) for skill in content.skills_of(animal=animal)}


def _from_generic(content: Content, generic: GenericSheet) -> Character:
    return Character(
        id=0,
        name=generic.name,
        kind=generic.kind,
        animal=generic.animal,
        skills={**_ranks(content, generic.dice, animal=generic.animal), **generic.skills},
        aspects=tuple(aspect_rules.read(ready_made(aspect), None, ASPECT_DIE) for aspect in generic.aspects),
        tools=tuple(map(content.tool, generic.tools)),
        lends=generic.lends,
    )


@lru_cache(maxsize=32)
def _generic_choices(content: Content, _: Language) -> list[Choice[Character]]:
    def choice(generic: GenericSheet) -> Choice[Character]:
        kind = "animal" if generic.animal else generic.kind
        return Choice(
            f"{generic.name} ({kind})",
            _from_generic(content, generic),
            spellings(generic.id, generic.name),
            translated=lambda: f"{tr_name(generic.name)} ({tr_name(kind)})",
        )

    return [choice(generic) for generic in sorted(content.generic_sheets, key=lambda generic: tr_name(generic.name))]


def templates(table: Table) -> list[Choice[Character]]:
    """The GM's own, which are secret and come before a generic one of the same name."""
    saved = table.all(Template) if table.is_gm else []
    generic = _generic_choices(table.content, languages.current())
    return [*(Choice(template.sheet.name, template.sheet) for template in saved), *generic]


def portable(content: Content, character: Character) -> Character:
    """The sheet alone, with nothing that refers to other records, to the story day or to the GM's secrets."""
    fresh = tuple(aspect.but(free_for=None, treated_on=None) for aspect in character.aspects if not aspect.hidden)
    return character.but(skills=character.ranks(content), aspects=fresh, animals=(), imposed=(), may_alter=False)


def _read_dice(typed: str, animal: bool) -> list[int]:
    parts = re.split(r"[\s,;/]+", limits.text(typed, tr("die"), limits.NAME))
    if len(parts) not in (1, len(ARENAS)):
        raise Refusal(
            tr("Give one die, or four for chase, combat, parley and subterfuge, such as d6 d8 d4 d4."),
            "one-die-or-four",
        )
    return [_skill_die(part, animal) for part in parts]


def _skill_die(typed: str, animal: bool) -> int:
    return read_die(typed, tr("A skill") if animal else tr("A person's skill"), most=20 if animal else HIGHEST_SKILL)


def skill_rank(content: Content, sheet: Character, typed: str, die: str, default: int | None = None) -> tuple[str, int]:
    """A typed skill and a typed die, if this sheet can have them."""
    skill = content.read_skill(typed)
    name = content.skill_name(skill)
    if not sheet.has(content, skill):
        has = ", ".join(content.skill_names(sheet.ranks(content)))
        raise Refusal(
            tr("An animal has no {skill} skill. Its skills are {skills}.", skill=name, skills=has), "animal-lacks-skill"
        )
    if die:
        return skill, _skill_die(die, sheet.animal)
    if default is None:
        raise Refusal(tr("{skill} needs its rank. Type it like {skill} d8.", skill=name), "rank-needed")
    return skill, default


def _name_and_die(content: Content, entry: str) -> tuple[str, str]:
    """Split `Ride d8`. A skill's name may have several words, so it is the longest start that names one."""
    words = entry.split()
    ends = range(len(words), 1, -1)
    end = next((end for end in ends if names.matches(" ".join(words[:end]), content.skill_choices)), 1)
    return " ".join(words[:end]), " ".join(words[end:])


def _reshape(content: Content, sheet: Character, kind: str, die: str, skills: str) -> Character:
    """The sheet with whichever of the kind, die and skills options were given."""
    if kind := kind and names.pick(kind, from_books(KINDS), tr("kind of character")):
        sheet = sheet.but(animal=True) if kind == "animal" else sheet.but(kind=kind)
    ranks = _ranks(content, _read_dice(die, sheet.animal), animal=sheet.animal) if die else sheet.ranks(content)
    default = MENTOR_SKILL if sheet.kind == "mentor" else None
    for entry in names.split(skills.replace(",", ";")):
        skill, rank = skill_rank(content, sheet, *_name_and_die(content, entry), default)
        ranks[skill] = rank
    return sheet.but(skills=ranks)


@dataclass(frozen=True)
class NpcRequest:
    """The GM's new characters, as they were typed."""

    name: str
    template: str = ""
    die: str = ""
    kind: str = ""
    skills: str = ""
    aspects: str = ""
    count: int = 1
    hidden: bool = False
    scene: str = ""


def _implied_kind(request: NpcRequest) -> Kind:
    if request.skills:
        return "antagonist"
    return "agent" if len(_read_dice(request.die, animal=True)) > 1 else "simple"


def add(move: Move, request: NpcRequest) -> None:
    move.gm_only(tr("Only the GM can add the GM's characters."))
    name = limits.name(request.name)
    if request.template:
        sheet = names.pick(request.template, templates(move), tr("template"))
    elif request.die or request.skills:
        sheet = Character(id=0, name=name, kind=_implied_kind(request), skills={})
    elif not (named := names.exactly(name, templates(move), any_language=False)):
        raise Refusal(
            tr("{name} needs a die or a template. Try die:d6 for a simple character.", name=name),
            "die-or-template-needed",
        )
    else:
        sheet = named
    sheet = _reshape(move.content, sheet.but(name=name), request.kind, request.die, request.skills)
    if sheet.kind == "mentor" and request.skills and not request.template:
        taught = sum(die == MENTOR_SKILL for die in sheet.skills.values())
        example = "; ".join(move.content.skill_names(("Aim", "Hide", "Hunt")))
        move.require(
            taught == 3,
            tr("A mentor has three skills at d10. Name three, such as {example}.", example=example),
            Breach("mentor-needs-three-skills", "Making a character"),
        )
    for phrase in names.split_phrases(_COMMA_AFTER_RANK.sub(r"\1;", request.aspects)):
        aspect = aspect_rules.read(phrase, None, ASPECT_DIE)
        sheet = sheet.but(aspects=swap(sheet.aspects, aspect_rules.named(sheet, aspect.name), aspect))
    limits.amount(len(sheet.aspects), tr("number of aspects"), least=0, most=limits.ON_SHEET)
    added = roster.add_gms(move, sheet, how_many=request.count, hidden=request.hidden, scene=request.scene)
    if not (request.template or request.die or request.skills):
        move.tell(tr("No die was given, so this is the template of that name."), added[0])
    move.tell(_VIGOR_OF["animal" if sheet.animal else sheet.kind](vigor=sheet.full_vigor), added[0])


@dataclass(frozen=True)
class NpcChanges:
    """What to change about the GM's characters. Whatever is not given stays as it is."""

    name: str = ""
    die: str = ""
    kind: str = ""
    skills: str = ""
    hidden: bool | None = None
    master: str = ""


def edit(move: Move, character: str, changes: NpcChanges) -> None:
    edited = roster.gms_own(move, character)
    if not (
        changes.name or changes.die or changes.kind or changes.skills or changes.master or changes.hidden is not None
    ):
        raise Refusal(tr("That changes nothing. Give a name, die, kind, skills, hidden or master."), "no-change")
    if changes.name and len(edited) > 1:
        raise Refusal(tr("A group's members are renamed one at a time. Name one of them."), "group-rename")
    for npc in edited:
        if changes.hidden and not npc.hidden:
            roster.hide(move, npc)
        if changes.name:
            roster.rename(move, move.fresh(npc), changes.name)
        if changes.die or changes.kind or changes.skills:
            npc = move.put(_reshape(move.content, move.fresh(npc), changes.kind, changes.die, changes.skills))
            move.tell(headed(npc.name, f"{tr_name(npc.kind)}; {skill_summary(move.content, npc)}"), npc, secret=True)
        if changes.master:
            _set_master(move, move.fresh(npc), changes.master)
        if changes.hidden is False:
            roster.show(move, npc)
    flow.carry_on(move)


def _set_master(move: Move, animal: Character, typed: str) -> None:
    if not animal.animal:
        raise Refusal(
            tr("{animal} is not an animal. Only an animal lends its skill; set kind:animal first.", animal=animal.name),
            "not-an-animal",
        )
    for old in move.all(Character):
        if animal.id in old.animals:
            move.change(old, animals=swap(old.animals, animal.id, None))
    if names.means(typed, names.NONE):
        move.tell(tr("{animal} has no master", animal=animal.name), animal)
        return
    master = move.find(typed)
    move.change(master, animals=(*master.animals, animal.id))
    helped = names.listing(move.content.skill_names(sources.helped_skills(animal)))
    move.tell(
        tr(
            "{animal} now lends its skill to {master}, as a tool for {skills}",
            animal=animal.name,
            master=master.name,
            skills=helped,
        ),
        animal,
        master,
    )


def save(move: Move, character: str = "", name: str = "", remove: bool = False) -> None:
    move.gm_only(tr("Only the GM can keep templates."))
    saved = [Choice(template.sheet.name, template) for template in move.all(Template)]
    if remove:
        old = names.pick(name or character, saved, tr("saved template"))
        move.drop(old)
        move.tell(tr("Deleted the template {name}", name=old.sheet.name), secret=True)
        return
    source = move.subject(character)
    name = limits.name(name or source.group or source.name)
    lasting = tuple(aspect for aspect in source.aspects if aspect.kind not in ("condition", "injury"))
    kind: Kind = "antagonist" if source.kind == "protagonist" else source.kind
    sheet = Character(
        id=0, name=name, kind=kind, aspects=lasting, **source.model_dump(include={"animal", "skills", "tools", "lends"})
    )
    replaced = names.called(name, saved)
    limits.amount(len(saved) + (replaced is None), tr("number of templates"), most=limits.ON_SHEET)
    move.put(Template(id=replaced.id if replaced else move.mint(), sheet=sheet))
    move.tell(tr("Saved the template {name}", name=name), secret=True)


def skill_summary(content: Content, character: Character) -> str:
    """The skills in as few words as they allow."""
    ranks = character.ranks(content)
    if len(dice := set(ranks.values())) == 1:
        return tr("d{die} for everything", die=dice.pop())
    by_arena = {content.skills[skill].arena: die for skill, die in ranks.items()}
    four = [by_arena.get(arena, UNTRAINED) for arena in ARENAS]
    if not character.is_players and ranks == _ranks(content, four, animal=character.animal):
        return ", ".join(f"{tr_name(arena)} d{die}" for arena, die in zip(ARENAS, four, strict=True))
    raised = sorted((skill for skill, die in ranks.items() if die > UNTRAINED), key=lambda skill: -ranks[skill])
    listed = ", ".join(f"{content.skill_name(skill)} d{ranks[skill]}" for skill in raised)
    return tr("{skills}; the rest d4", skills=listed)


def correct(
    move: Move, character: str = "", *, name: str = "", skill: str = "", die: str = "", backgrounds: str = ""
) -> None:
    """Players rename their own characters. Skills and backgrounds change through play, or by the GM's hand."""
    sheet = move.acting(character)
    if bool(skill) != bool(die) or not (name or skill or backgrounds):
        raise Refusal(
            tr("Say what to change: a name, backgrounds, a sheet, or a skill together with its die."), "no-change"
        )
    if name:
        sheet = roster.rename(move, sheet, name)
    if skill:
        skill, rank = skill_rank(move.content, sheet, skill, die)
        shown = move.content.skill_name(skill)
        move.require(
            move.is_gm,
            tr(
                "Only the GM can set {character}'s {skill} to d{die}. Skills rise through /train.",
                character=sheet.name,
                skill=shown,
                die=rank,
            ),
            Breach("gm-sets-skills", "Training", sheet.id, skill),
        )
        move.tell(headed(sheet.name, f"{shown} d{sheet.skill(skill)} → d{rank}"), sheet, secret=not sheet.is_players)
        sheet = move.put(sheet.with_skills({skill: rank}))
    if backgrounds:
        written = (
            ()
            if names.means(backgrounds, names.NONE, any_language=False)
            else tuple(limits.name(b, tr("background")) for b in names.split_phrases(backgrounds))
        )
        limits.amount(len(written), tr("number of backgrounds"), least=0, most=limits.ON_SHEET)
        listed = "; ".join(written) or tr_name(names.NONE)
        move.require(
            move.is_gm,
            tr(
                "Only the GM can set {character}'s backgrounds to: {backgrounds}. /alter adds one.",
                character=sheet.name,
                backgrounds=listed,
            ),
            Breach("gm-sets-backgrounds", "Backgrounds", sheet.id),
        )
        move.tell(
            tr("{character}'s backgrounds: {backgrounds}", character=sheet.name, backgrounds=listed),
            move.change(sheet, backgrounds=written),
        )
