"""All of 7th Sea's topics, with our rulings and a campaign's house rules."""

import tomllib
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache
from importlib.resources import files

from rules.core.names import fold
from rules.language.translate import tr
from rules.reference import topics
from rules.reference.topics import Reference, Topic
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.effects import house_rules, wounds
from rules.seventh_sea.naval import blanks
from rules.seventh_sea.reference import arts, characters, effect_descriptions, sorceries
from rules.seventh_sea.reference.characters import entry

_PACKAGE = "rules.seventh_sea.content"
_NAVAL_BLANK = "naval blank"
_BLANK = "The book leaves this blank. The GM says what it does, or fills it in with /house."


def _at_sea(content: Content) -> Iterator[Topic]:
    for kind, table in (("Tactic", content.tactics), ("shot", content.shot)):
        yield from (
            entry(content, each, kind, _BLANK if not each.note else "", see=(tr("Naval combat"),))
            for each in table.values()
        )
    for unit in content.units.values():
        price = tr(
            "{kind}, level {level}: {points_text}.",
            kind=unit.kind,
            level=unit.level,
            points_text=characters.points_text(unit.points),
        )
        does = f"{unit.summary[0].upper()}{unit.summary[1:]}."
        yield entry(content, unit, tr("Warlord feature"), price, does, see=("Fleets", tr("Fleet battles")))
    for name, blank in blanks.BLANKS.items():
        lines = [blanks.rule_text(name, {}), tr("The GM can enter one with /ship rule: {hint}.", hint=blank.hint)]
        yield Topic(name, _NAVAL_BLANK, lines, see=(tr("The book's blanks"),))


@cache
def rulings() -> dict[str, str]:
    """Our rulings on single entries, by id."""
    found: dict[str, str] = tomllib.loads((files(_PACKAGE) / "data" / "topics.toml").read_text("utf-8"))["rulings"]
    return found


def _listed(content: Content) -> Iterator[Topic]:
    levels = ", ".join(f"{name} +{tn}" if tn else name for name, tn in wounds.PENALTIES.items() if name != "Out")
    for topic in topics.written(_PACKAGE):
        yield replace(
            topic,
            lines=[
                line.replace(tr("{{wound levels}}"), tr("TNs: {levels}, Out.", levels=levels)) for line in topic.lines
            ],
        )
    for topic in (*characters.topics(content), *arts.topics(content), *sorceries.topics(content), *_at_sea(content)):
        key = topic.id or topic.name
        yield replace(topic, ruling=rulings().get(f"{key} ({topic.kind})") or rulings().get(key, ""))


@lru_cache(maxsize=32)
def _topics(content: Content) -> tuple[Topic, ...]:
    return tuple(_listed(content))


def _house(table: SeaTable) -> Iterator[Topic]:
    for rule in house_rules.rules(table):
        lines, name = effect_descriptions.lines(table.content, rule.feature), fold(rule.feature.id)
        if rule.kind != "blank":
            price = f"{'Pays' if rule.kind == 'Disadvantage' else 'Costs'} {rule.xp} XP."
            yield Topic(rule.feature.name, tr("house {kind}", kind=rule.kind), [price, *lines])
            continue
        filled = [each for each in _topics(table.content) if name in map(fold, (each.id or each.name, *each.aliases))]
        for topic in filled or [Topic(rule.feature.name, tr("house rule"), [])]:
            yield replace(
                topic, lines=[tr("House rule:"), *lines, *(["", tr("The book:")] if topic.lines else []), *topic.lines]
            )
    entered = blanks.entered(table)
    for name in entered:
        yield Topic(name, _NAVAL_BLANK, [blanks.rule_text(name, entered), tr("The book has no rule.")])


def reference(book: Content) -> Reference:
    def own(table: SeaTable) -> Iterator[Topic]:
        if table.content is not book:
            yield from _topics(table.content)
        yield from _house(table)

    return Reference("7th Sea", lambda: _topics(book), own)
