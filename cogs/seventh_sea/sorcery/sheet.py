"""Sorcery on a sheet."""

from collections.abc import Mapping, Sequence

from rules.language.translate import headed, tr, tr_context
from rules.seventh_sea.character import heritage
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.content import catalogue
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.sorcery import porte, powers
from rules.seventh_sea.wording import sorcery, workings


def _listed(heading: str, entries: Sequence[str]) -> list[str]:
    return [headed(heading, ", ".join(entries))] if entries else []


def _training(content: Content, hero: Hero) -> list[str]:
    lines = []
    for school, degree in heritage.degrees(content, hero).items():
        left = heritage.knack_xp(content, hero, school)
        line = powers.degree_label(content, school, degree)
        lines.append(line + ", " + tr("{xp} Knack XP to spend", xp=left) if left else line)
    knacks = [f"{content.knack_name(name)} {rank}" for name, rank in hero.sorcery.knacks.items()]
    return lines + _listed(tr("Knacks"), knacks)


def state_lines(content: Content, hero: Hero) -> list[str]:
    lore, (load, most) = hero.sorcery, porte.pocket_load(content, hero)
    return [
        *_listed(tr("Has become"), [content.knack_name(lore.become)] if lore.become else []),
        *_listed(tr("Ascendant"), [content.knack_name(lore.ascendant)] if lore.ascendant else []),
        *_listed(tr_context("shapes", "Forms"), [catalogue.name_of(key, content.forms) for key in lore.forms]),
        *_listed(
            tr("Anchors"),
            [tr("{anchor} (TN {tn})", anchor=anchor.name, tn=porte.tn(anchor)) for anchor in lore.anchors],
        ),
        *_listed(tr("Pocket, {load} of {most} lb", load=load, most=most), [each.name for each in lore.pocket]),
        *map(sorcery.strand, lore.strands),
        *(sorcery.inscription(content, each) for each in lore.objects),
        *(workings.label(content, hero, working) for working in lore.workings),
    ]


def sections(table: SeaTable, hero: Hero) -> Mapping[str, Sequence[str]]:
    at_the_top = workings.in_view(table.content, hero)
    return {
        tr("Sorcery"): [
            *_training(table.content, hero),
            *(line for line in state_lines(table.content, hero) if line not in at_the_top),
        ]
    }
