"""What a table may change in 7th Sea: nations, skills, weapons, Advantages, schools and its house rules."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from rules.house.entries import Ref
from rules.house.house import House
from rules.house.kinds import EntryKind, Link, OtherRules
from rules.language.translate import book_name, headed, tr, tr_name
from rules.seventh_sea.adventuring import optional_rules
from rules.seventh_sea.character.state import SeaMove, SeaTable
from rules.seventh_sea.content.arcana import SIDES, Arcanum
from rules.seventh_sea.content.catalogue import Advantage, F, Nation, ReadyMade, Skill, Weapon
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.swordsman_schools import RANKS, School
from rules.seventh_sea.effects import house_rules
from rules.seventh_sea.house import blanks, entry_effects, entry_faults, entry_uses, rule_files, typed_fields
from rules.seventh_sea.naval import blanks as naval

_FIELD = re.compile(r":.*")
"""What follows Lore in `Lore: Law`."""


def _sections(table: SeaTable) -> Iterator[tuple[str, Sequence[str]]]:
    yield tr("Options"), optional_rules.describe_options(table)
    for rule in house_rules.rules(table):
        yield rule.feature.label, house_rules.describe(rule)
    if entered := naval.entered(table):
        yield tr("Naval rules"), [headed(tr_name(name), naval.shown(rule)) for name, rule in entered.items()]
    still = [each for key, each in blanks.in_the_book(table.content).items() if not house_rules.find(table, key)]
    other = book_name("Other")
    by_side: dict[str, list[str]] = {side: [] for side in (*SIDES, other)}
    for blank in still:
        side, word = (blank.side, tr_name(blank.word)) if isinstance(blank, Arcanum) else (other, blank.label)
        by_side[side].append(word)
    lines = [headed(tr_name(side), ", ".join(sorted(words))) for side, words in by_side.items() if words]
    yield tr("Still blank in the book ({count})", count=len(still)), [tr("The GM fills one with /house rule."), *lines]


def _remove(move: SeaMove, typed: str, only_effects: bool) -> None:
    blanks.remove(move, typed, only_effects=only_effects)


def _changed(book: Mapping[str, F], catalogue: Mapping[str, F]) -> list[F]:
    return [entry for key, entry in catalogue.items() if entry is not book.get(key)]


def _home_made(book: Content, content: Content) -> Iterator[str]:
    """The ids under which the effects of the table's entries go off."""
    for skill in _changed(book.skills, content.skills):
        yield from (skill.id, *(f"{skill.id} {rank}" for rank in skill.masteries))
    for school in _changed(book.schools, content.schools):
        yield from (technique.id for technique in school.techniques)
    yield from (weapon.id for weapon in _changed(book.weapons, content.weapons))
    yield from (quality.id for quality in _changed(book.qualities, content.qualities))


def _sourced(book: Mapping[str, Advantage], qualities: Mapping[str, Advantage]) -> dict[str, Advantage]:
    """Where an Advantage comes from is not the table's to say."""
    sources = {key: book[key].source if key in book else "table" for key in qualities}
    return {
        key: each if each.source == sources[key] else each.but(source=sources[key]) for key, each in qualities.items()
    }


def _with_weapon_emphases(book: Content, content: Content) -> dict[str, Skill]:
    """Each weapon is an Emphasis of its skill."""
    skills = dict(content.skills)
    for weapon in _changed(book.weapons, content.weapons):
        moved = weapon.id not in book.weapons or weapon.skill != book.weapons[weapon.id].skill
        if moved and (skill := skills.get(weapon.skill)) and weapon.id not in skill.emphases:
            skills[skill.id] = skill.but(emphases=(*skill.emphases, weapon.id))
    return skills


def _finished(book: Content, content: Content, barred: frozenset[Ref]) -> Content:
    def is_possible(ready: ReadyMade) -> bool:
        return not any(re.search(rf"\b{re.escape(ref.key)}\b", f"{ready.choices};{ready.buy}") for ref in barred)

    return replace(
        content,
        skills=_with_weapon_emphases(book, content),
        advantages=_sourced(book.advantages, content.advantages),
        disadvantages=_sourced(book.disadvantages, content.disadvantages),
        ready_made={key: ready for key, ready in book.ready_made.items() if is_possible(ready)},
        barred=barred,
        home_made=frozenset(_home_made(book, content)),
    )


def _kinds(book: Content) -> Iterator[EntryKind[Content]]:
    nation, needs = Link("nation", "nations"), Link("needs", "advantages")
    yield EntryKind(
        "nations",
        "nation",
        Nation,
        tidy=partial(typed_fields.nation, book),
        faults=partial(entry_faults.of_nation, book),
    )
    yield EntryKind(
        "skills",
        "skill",
        Skill,
        tidy=typed_fields.skill,
        faults=partial(entry_faults.of_skill, book),
        needs=lambda content, key: entry_uses.named_by(content, content.skills[key]),
    )
    yield EntryKind(
        "weapons",
        "weapon",
        Weapon,
        (Link("skill", "skills"),),
        faults=partial(entry_faults.of_weapon, book),
        needs=lambda content, key: entry_uses.named_by(content, content.weapons[key]),
    )
    for kind, noun in (("advantages", "Advantage"), ("disadvantages", "Disadvantage")):
        yield EntryKind(
            kind,
            noun,
            Advantage,
            (nation, needs),
            typed_fields.quality,
            lambda content, key: entry_faults.of_quality(book, content, content.qualities[key]),
            lambda content, key: entry_uses.named_by(content, content.qualities[key]),
        )
    yield EntryKind(
        "schools",
        "school",
        School,
        (nation, Link("also_of", "nations"), Link("lore", "skills", _FIELD), Link("skills", "skills", _FIELD), needs),
        typed_fields.school,
        partial(entry_faults.of_school, book),
        lambda content, key: entry_uses.named_by(content, *content.schools[key].techniques),
        parts=lambda key: [("technique", f"{key} {rank}") for rank in RANKS],
    )


def house(book: Content) -> House[Content]:
    other_rules: OtherRules[Content] = OtherRules(
        sections=_sections,
        choices=blanks.made,
        remove=_remove,
        clear_effects=entry_effects.clear_effects,
        headings=rule_files.HEADINGS,
        exported=rule_files.exported,
        faults=rule_files.faults,
        differences=rule_files.differences,
        take_up=rule_files.take_up,
    )
    return House(
        book,
        tuple(_kinds(book)),
        _finished,
        entry_uses.uses,
        example="rules.seventh_sea.content",
        keyed_by_name=True,
        other_rules=other_rules,
        misfit=entry_uses.misfit,
    )
