"""Checking a sheet that came from outside against the content that it is to be played with."""

from collections.abc import Container

from rules.core import limits
from rules.core.errors import WrongField
from rules.language.translate import tr, tr_plural
from rules.seventh_sea.character.lore import Lore
from rules.seventh_sea.character.sheet import Hero, Item
from rules.seventh_sea.content.content import Content


def _must_be_among(field: str, key: str, known: Container[str], what: str) -> None:
    if key not in known:
        raise WrongField(field, tr("there is no {what} called “{name}”", what=what, name=key[: limits.NAME]))


def _check_skill(content: Content, field: str, key: str) -> None:
    head, _, branch = key.partition(":")
    if head not in content.skills or (branch and not content.skills[head].fields):
        raise WrongField(field, tr("there is no skill called “{name}”", name=key))


def check_item(content: Content, item: Item, field: str) -> None:
    for at, key in enumerate(item.modifications):
        _must_be_among(f"{field}.modifications.{at}", key, content.modifications, tr("modification"))


def _check_sorcery(content: Content, lore: Lore) -> None:
    for key in lore.knacks:
        if not key.startswith("Pyeryem Knack: "):
            _must_be_among(f"sorcery.knacks.{key}", key, content.knacks, tr("Knack"))
    if lore.become:
        _must_be_among("sorcery.become", lore.become, content.runes, tr("rune"))
    for at, inscription in enumerate(lore.objects):
        _must_be_among(f"sorcery.objects.{at}.rune", inscription.rune, content.runes, tr("rune"))
    for at, working in enumerate(lore.workings):
        _must_be_among(f"sorcery.workings.{at}.name", working.name, content.workings, tr("sorcery"))


def check_sheet(content: Content, hero: Hero) -> None:
    _must_be_among("nation", hero.nation, {"", *content.nations}, tr("nation"))
    _must_be_among("background", hero.background, {"", *content.backgrounds}, tr("Background"))
    _must_be_among("profession", hero.profession, {"", *content.professions}, tr("Profession"))
    for field, skills in (("skills", hero.skills), ("emphases", hero.emphases)):
        for key in skills:
            _check_skill(content, f"{field}.{key}", key)
    for at, key in enumerate(hero.profession_skills):
        _check_skill(content, f"profession_skills.{at}", key)
    for at, held in enumerate(hero.advantages):
        _must_be_among(f"advantages.{at}.name", held.name, content.qualities, tr("Advantage or Disadvantage"))
        if (entry := content.qualities.get(held.name)) and held.rank > (most := len(entry.costs) or 1):
            raise WrongField(
                f"advantages.{at}",
                tr_plural(
                    "{advantage} has at most {count} rank, not {rank}",
                    "{advantage} has at most {count} ranks, not {rank}",
                    most,
                    advantage=entry.label,
                    rank=held.rank,
                ),
            )
    for at, item in enumerate(hero.items):
        check_item(content, item, f"items.{at}")
    for key in hero.conditions:
        _must_be_among(f"conditions.{key[: limits.NAME]}", key, content.conditions, tr("condition"))
    _check_sorcery(content, hero.sorcery)
