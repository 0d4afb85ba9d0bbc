"""Which of the setting's entries a record has, and which an effect names."""

from collections.abc import Iterator

from rules.core.errors import Refusal, WrongField
from rules.core.model import Record
from rules.house.entries import Ref
from rules.language.translate import tr
from rules.seventh_sea.character import schools, validation
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.content import amounts
from rules.seventh_sea.content.catalogue import Advantage
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.effects import (
    AMOUNT_FIELDS,
    CheckEffect,
    Effect,
    Feature,
    StatEffect,
    clauses,
    with_outcomes,
)
from rules.seventh_sea.creation import portability
from rules.seventh_sea.creation.sheet_entry import Template
from rules.seventh_sea.effects.house_rules import HouseRule
from rules.seventh_sea.house import entry_faults
from rules.seventh_sea.house.unusual import HeroApproval
from rules.seventh_sea.skirmish.exchanges import Exchange, GangAttack


def _called(content: Content, key: str) -> Iterator[Ref]:
    """The entry with this id, in whichever catalogue has it. A skill may have a field."""
    catalogues = {
        "nations": content.nations,
        "weapons": content.weapons,
        "advantages": content.advantages,
        "disadvantages": content.disadvantages,
    }
    yield from (Ref(kind, key) for kind, listed in catalogues.items() if key in listed)
    if (skill := key.partition(":")[0]) in content.skills:
        yield Ref("skills", skill)


def _ids_in(effect: Effect) -> Iterator[str]:
    for _, tags in clauses((*effect.when, *effect.provided)):
        yield from (tag.removeprefix("foe:").partition(":")[2] for tag in tags if not tag.startswith("about:"))
    if isinstance(effect, CheckEffect):
        yield effect.roll
    elif isinstance(effect, StatEffect):
        yield effect.stat.partition(":")[2]
    for field in AMOUNT_FIELDS:
        if isinstance(amount := getattr(effect, field, 0), str):
            yield from (term.name for term in amounts.terms(amount))


def named_by(content: Content, *features: Feature) -> Iterator[Ref]:
    for feature in features:
        keys = [key for each in with_outcomes(entry_faults.effects_in(feature)) for key in _ids_in(each)]
        if isinstance(feature, Advantage):
            keys += (*feature.excludes, *feature.favours)
        yield from (ref for key in keys for ref in _called(content, key))


def _on_sheet(content: Content, hero: Hero) -> Iterator[Ref]:
    keys = (
        hero.nation,
        *hero.skills,
        *hero.emphases,
        *hero.profession_skills,
        *(emphasis for known in hero.emphases.values() for emphasis in known if emphasis in content.weapons),
        *(held.name for held in hero.advantages),
        *(item.name for item in hero.items),
    )
    yield from (ref for key in keys for ref in _called(content, key))
    yield from (Ref("schools", key) for key in schools.picked(hero, schools.TRAINING))
    yield from named_by(content, *hero.features)


def _sheet_in(record: Record) -> Hero | None:
    if isinstance(record, Template | HeroApproval):
        return record.sheet
    return record if isinstance(record, Hero) else None


def uses(content: Content, record: Record) -> Iterator[Ref]:
    if sheet := _sheet_in(record):
        yield from _on_sheet(content, sheet)
    elif isinstance(record, HouseRule):
        yield from named_by(content, record.feature)
    elif isinstance(record, Exchange):
        yield from _called(content, record.blow.weapon.name)
    elif isinstance(record, GangAttack):
        yield from (ref for finished in record.finished for ref in uses(content, finished))


def misfit(content: Content, record: Record) -> str:
    """Why a sheet could not be played or imported with this content, if it could not."""
    if not (sheet := _sheet_in(record)):
        return ""
    try:
        validation.check_sheet(content, sheet)
        portability.portable(content, sheet)
    except WrongField as wrong:
        return tr("For {hero}, {fault}.", hero=sheet.name, fault=wrong)
    except Refusal:
        return tr("{hero} has an Emphasis or a detail that would no longer be listed.", hero=sheet.name)
    return ""
