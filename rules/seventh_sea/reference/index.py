"""All of 7th Sea's topics, with our rulings and a campaign's house rules."""

import tomllib
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache
from importlib.resources import files

from rules.core.names import fold
from rules.language import languages
from rules.language.formats import upper_first
from rules.language.languages import Language
from rules.language.translate import book_name, tr, tr_name, tr_plural, tr_text
from rules.reference import topics
from rules.reference.topics import Reference, Topic
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.effects import house_rules, wounds
from rules.seventh_sea.naval import blanks
from rules.seventh_sea.reference import arts, characters, effect_descriptions, sorceries
from rules.seventh_sea.reference.entries import entry

PACKAGE = "rules.seventh_sea.content"
WOUND_LEVELS = "{wound levels}"
"""A line of a written topic that stands for the table of them."""
_NAVAL_BLANK = book_name("naval blank")
_HOUSE_KINDS = {
    "Advantage": book_name("house Advantage"),
    "Disadvantage": book_name("house Disadvantage"),
    "technique": book_name("house technique"),
}


def _at_sea(content: Content) -> Iterator[Topic]:
    unfilled = tr("The book leaves this blank. The GM says what it does, or fills it in with /house.")
    for kind, table in ((book_name("Tactic"), content.tactics), (book_name("shot"), content.shot)):
        yield from (
            entry(content, each, kind, "" if each.note else unfilled, see=("Naval combat",)) for each in table.values()
        )
    for unit in content.units.values():
        price = tr_plural(
            "{kind}, level {level}: {count} point.",
            "{kind}, level {level}: {count} points.",
            unit.points,
            kind=tr_name(unit.kind),
            level=unit.level,
        )
        does = upper_first(unit.summary) + "."
        yield entry(content, unit, book_name("Warlord feature"), price, does, see=("Fleets", "Fleet battles"))
    for name, blank in blanks.BLANKS.items():
        lines = [blanks.rule_text(name, {}), tr("The GM can enter one with /ship rule: {hint}.", hint=blank.hint)]
        yield Topic(name, _NAVAL_BLANK, lines, see=("The book's blanks",))


@cache
def rulings() -> dict[str, str]:
    """Our rulings on single entries, by id."""
    found: dict[str, str] = tomllib.loads((files(PACKAGE) / "data" / "topics.toml").read_text("utf-8"))["rulings"]
    return found


def _wound_levels() -> str:
    levels = (
        f"{tr_name(name)} +{tn}" if tn and name != "Out" else tr_name(name) for name, tn in wounds.PENALTIES.items()
    )
    return tr("TNs: {levels}.", levels=", ".join(levels))


def _listed(content: Content) -> Iterator[Topic]:
    for topic in topics.written(PACKAGE):
        yield replace(topic, lines=[_wound_levels() if line == WOUND_LEVELS else line for line in topic.lines])
    for topic in (*characters.topics(content), *arts.topics(content), *sorceries.topics(content), *_at_sea(content)):
        key = topic.id or topic.name
        yield replace(topic, ruling=tr_text(rulings().get(f"{key} ({topic.kind})") or rulings().get(key, "")))


@lru_cache(maxsize=32)
def _built(content: Content, _: Language) -> tuple[Topic, ...]:
    return tuple(_listed(content))


def _topics(content: Content) -> tuple[Topic, ...]:
    return _built(content, languages.current())


def _house(table: SeaTable) -> Iterator[Topic]:
    for rule in house_rules.rules(table):
        lines, name = effect_descriptions.lines(table.content, rule.feature), fold(rule.feature.id)
        if rule.kind != "blank":
            price = tr("Pays {xp} XP.", xp=rule.xp) if rule.kind == "Disadvantage" else tr("Costs {xp} XP.", xp=rule.xp)
            yield Topic(rule.feature.name, _HOUSE_KINDS[rule.kind], [price, *lines])
            continue
        filled = [each for each in _topics(table.content) if name in map(fold, (each.id or each.name, *each.aliases))]
        for topic in filled or [Topic(rule.feature.name, book_name("house rule"), [], shown_as=rule.feature.label)]:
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
