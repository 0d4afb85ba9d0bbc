"""The names and the prose of the data files, listed for translators."""

from collections.abc import Iterable, Iterator, Mapping
from typing import get_args

from rules.language.translate import BookWord
from rules.reference import topics
from rules.seventh_sea.content import amounts, catalogue, effects, labels, traits
from rules.seventh_sea.content.arcana import SIDES, Arcanum
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.effects import Effect, Feature, NoteEffect
from rules.seventh_sea.content.naval_tables import Unit
from rules.seventh_sea.content.sorceries import Knack, Mark, Power, Rune, Sorcery
from rules.seventh_sea.content.swordsman_schools import Feat
from rules.seventh_sea.effects.wounds import LevelName
from rules.seventh_sea.house.blanks import PERIODS
from rules.seventh_sea.reference import index

_GAME = "7th Sea"
_PROPER = "; a proper name, which stays"
_IN_A_FORMULA = "word in a formula, such as 2 × rank"
_NAMING_TAGS = ("group", "using", "emphasis", "weapon", "holding", "hand", "off hand")
_SECOND_MEANINGS = {
    labels.DETAIL: ("habit",),
    labels.FIGURE: ("Range", "Ready"),
    labels.GROUP: ("Merchant",),
    labels.SIZE: ("Small", "Large"),
    labels.SUIT: ("Staves",),
    labels.VERB: ("attack",),
}
"""By context, the names that mean something else in another list, and so are translated apart."""


def _names(english: Iterable[str], about: str, context: str = "") -> Iterator[BookWord]:
    for part in (part for name in english if name for part in labels.parts(name)):
        yield BookWord(part, f"{_GAME} {about}", context=context if part in _SECOND_MEANINGS.get(context, ()) else "")


def _prose(english: Iterable[str], about: str) -> Iterator[BookWord]:
    return (BookWord(text, f"{_GAME}: {about}", is_name=False) for text in english if text)


def _catalogues(book: Content) -> Mapping[str, Iterable[Feature]]:
    """Every entry, under what a translator should know of it."""
    knacks = [knack for knack in book.knacks.values() if not isinstance(knack, Rune)]
    return {
        "skill": book.skills.values(),
        f"nation{_PROPER}": book.nations.values(),
        "Background, a hero's social class": book.backgrounds.values(),
        "Profession": book.professions.values(),
        "ready-made hero, named for a trade": book.ready_made.values(),
        "Advantage": book.advantages.values(),
        "Disadvantage": book.disadvantages.values(),
        "Arcana card, as in the tarot": book.cards.values(),
        "weapon": (*book.weapons.values(), *book.props.values()),
        "armor": book.armors.values(),
        "shield": book.shields.values(),
        "kind of arrow": book.arrows.values(),
        "thing made of dracheneisen": book.dracheneisen.values(),
        "modification of a dracheneisen item": book.modifications.values(),
        "modifier of a roll": book.core.values(),
        "stance in a skirmish": book.stances.values(),
        "condition of a character": book.conditions.values(),
        "maneuver in a skirmish": book.all_maneuvers.values(),
        "kind of opponent": (*book.opponents.values(), *book.beasts.values()),
        "ability of a beast": [each for beast in book.beasts.values() for each in beast.abilities],
        f"swordsman school{_PROPER} unless it is plain English": book.schools.values(),
        "Zweihander Position": book.positions.values(),
        "Pirate Trick": book.tricks.values(),
        f"sorcery{_PROPER}, except Druidism": book.sorceries.values(),
        f"rune{_PROPER}, or the focus of one, such as Weather, which is translated": book.runes.values(),
        f"Glamour Legend{_PROPER}, but translate an epithet": [each for each in knacks if each.school == "Glamour"],
        "Knack of a sorcery": [each for each in knacks if each.school != "Glamour"],
        "power of a sorcery": [each for each in book.powers.values() if each.id not in book.legend_powers],
        "effect that sorcery leaves": book.marks.values(),
        "naval Tactic": book.tactics.values(),
        "kind of cannon shot": book.shot.values(),
        "Warlord feature, a unit of a fleet": book.units.values(),
    }


def _in_amounts(*values: object) -> Iterator[BookWord]:
    terms = (term for value in values if isinstance(value, str) for term in amounts.terms(value))
    return _names((term.name for term in terms if not term.name[0].isdigit()), _IN_A_FORMULA)


def _in_tags(when: tuple[str, ...]) -> Iterator[BookWord]:
    for _, tags in effects.clauses(when):
        for tag in sorted(tag for tag in tags if "$" not in tag):
            kind, _, key = tag.removeprefix("foe:").partition(":")
            if kind == "about":
                yield BookWord(key, f"{_GAME} circumstance of a roll, picked from a menu")
            elif kind in _NAMING_TAGS:
                yield from _names([key], "skill, item or kind of either, to which a modifier applies")


def _in_effects(held: Iterable[Effect], owner: str) -> Iterator[BookWord]:
    for effect in effects.with_outcomes(held):
        yield from _in_tags((*effect.when, *effect.provided))
        yield from _in_amounts(effect.most, *(getattr(effect, field, 0) for field in effects.AMOUNT_FIELDS))
        if isinstance(effect, NoteEffect):
            yield from _prose([effect.text], f"an effect of {owner}")


def _of_sorcery(entry: Feature) -> Iterator[BookWord]:
    if isinstance(entry, Sorcery):
        yield from _names([entry.origin], f"nation{_PROPER}")
    if isinstance(entry, Knack):
        yield from _names([entry.slot], f"rune{_PROPER}" if isinstance(entry, Rune) else "type of Glamour Legend")
        if entry.school == "Sorte":
            yield from _names([entry.name.removesuffix(" Knack")], "suit of the tarot", labels.SUIT)
    if isinstance(entry, Rune):
        yield from _in_effects(entry.become or (), entry.name)
    if isinstance(entry, Power | Rune):
        yield from _prose((asked.hint for asked in entry.asks.values()), f"what the caster gives for {entry.name}")
    if isinstance(entry, Power | Mark):
        yield from _prose([entry.rank_is], f"a {_IN_A_FORMULA}")
    if isinstance(entry, Power):
        yield from (BookWord(choice, f"{_GAME} choice for the power {entry.name}") for choice in entry.choices)
        yield from _prose([entry.says], f"the result of {entry.name}; each {{}} is a number")


def _of_entry(entry: Feature) -> Iterator[BookWord]:
    """All but its name and its note."""
    yield from _in_effects(entry.effects, entry.name)
    yield from _in_amounts(entry.uses, entry.number)
    yield from _of_sorcery(entry)
    match entry:
        case catalogue.Skill():
            examples = (each for emphases in entry.field_emphases.values() for each in emphases)
            yield from _names((*entry.emphases, *examples), f"Emphasis of the skill {entry.name}")
            yield from _names(entry.fields, f"field of the skill {entry.name}")
            yield from _in_effects((each for held in entry.masteries.values() for each in held), entry.name)
        case catalogue.Profession():
            emphases = (skill.removesuffix(")").partition(" (")[2] for skill in entry.skills)
            yield from _names((each for each in emphases if each != "?"), "Emphasis of a skill")
        case catalogue.Advantage():
            yield from _names(
                [entry.detail], "kind of detail that is named with an Advantage or Disadvantage", labels.DETAIL
            )
            yield from (BookWord(name, f"{_GAME} variant of {entry.name}") for name in entry.variants)
            yield from _in_effects((each for kind in entry.variants.values() for each in kind.effects), entry.name)
        case catalogue.Weapon() | catalogue.Armor():
            yield from _names(entry.keywords, "keyword of a weapon")
        case Feat():
            yield from _in_tags(entry.needs)
        case Arcanum():
            yield from _prose([entry.asks], f"what must be named to use {entry.name}")
            yield from _in_effects(entry.activated, entry.name)


def _entries(book: Content) -> Iterator[BookWord]:
    catalogues = _catalogues(book)
    for about, entries in catalogues.items():
        yield from _names((entry.name for entry in entries), about)
    # These have names that are made of others.
    composed = (*book.techniques.values(), *book.degrees.values(), *book.legend_powers.values(), *book.arcana.values())
    for entry in (*(entry for entries in catalogues.values() for entry in entries), *composed):
        if entry is book.opponents.get(entry.id) or isinstance(entry, catalogue.Beast):
            yield from _names(labels.TYPED_NAME.findall(entry.note), "word on an opponent's sheet")
        else:
            yield from _prose([entry.note], f"a note on {entry.name}")
        yield from _of_entry(entry)


def _terms() -> Iterator[BookWord]:
    """The words that the data files' fields are chosen from."""
    yield from _names(traits.TRAITS, "Trait")
    yield from _names(traits.RINGS, "Ring")
    yield from _names(SIDES, "side of an Arcana card")
    yield from _names(get_args(LevelName), "wound level")
    yield from _names(get_args(catalogue.Group), "group of skills", labels.GROUP)
    yield from _names(get_args(catalogue.Size), "size of a weapon", labels.SIZE)
    yield from _names(get_args(catalogue.Coin), "coins")
    yield from _names(get_args(Unit.model_fields["kind"].annotation), "kind of Warlord feature")
    yield from _names(get_args(effects.StatName), "figure that an effect can change", labels.FIGURE)
    yield from _names(get_args(effects.FlagName), "thing that an effect allows or forbids")
    yield from _names(get_args(effects.GrantName), "change that an effect makes to prices in XP")
    yield from _names(get_args(effects.PoolName), "points that an effect can give or take")
    kinds = (kind.model_fields["kind"].annotation for kind in get_args(get_args(Effect)[0]))
    yield from _names((word for kind in kinds for word in get_args(kind)), "kind of effect")
    yield from _names(PERIODS, "period in which uses are counted")
    yield from _names(get_args(effects.Act), "verb for something that takes an action in a skirmish", labels.VERB)


def book_words(book: Content) -> Iterator[BookWord]:
    yield from _terms()
    yield from _entries(book)
    for arcanum in book.arcana.values():
        yield from _names([arcanum.word], f"{arcanum.side}, a trait of character")
    yield from _names(book.languages, f"language{_PROPER} unless it is plain English")
    yield from _names(sorted(book.belongings), "item")
    yield from _names((*book.banned_advantages, *book.banned_disadvantages), "Advantage or Disadvantage, not in use")
    yield from _names((row.name for row in book.integrity_table), "deed that changes Integrity")
    for row in book.reputation_table:
        yield from _names([row.event], "event that changes Reputation")
        yield from _names([row.case], f"case of the Reputation event {row.event}")
        yield from _prose([row.asks], f"the number that the Reputation event {row.event} needs")
    for key, ruling in index.rulings().items():
        yield from _prose([ruling], f"our ruling on {key}")
    written = topics.book_words(index.PACKAGE, _GAME, ambiguous=("Fleet",))
    yield from (word for word in written if word.english != index.WOUND_LEVELS)
