"""A character's degrees of sorcery and Knack XP, and the effects that sorcery has on them."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from rules.core import limits
from rules.language.translate import book_name
from rules.seventh_sea.character.lore import Working
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.effects import Effects, Feature, FlagEffect, RaiseEffect, RollEffect, StatEffect
from rules.seventh_sea.content.sorceries import DEGREE_NAMES, HIGHEST_KNACK, MASTER, Rune
from rules.seventh_sea.content.traits import RINGS, TRAITS

FULL, HALF, DRUID = "Sorcerous Heritage", "Half-Blooded Heritage", "Druidic Training"
KNACK_XP = {FULL: 20, HALF: 12, DRUID: 20}
HALF_BLOODED_CAP = 3
SOWN, REAPED, QUELLED, AT_THE_WHEEL = "Høst sown", "Høst reaped", "Thomas Master", "St. Rogers Master"


def inherited(content: Content) -> tuple[str, ...]:
    return tuple(name for name in content.sorceries if name != "Druidism")


def _training(hero: Hero) -> Iterator[tuple[str, str, int]]:
    """Each sorcery, with the Advantage that gives it and its degree."""
    for held in hero.advantages:
        if held.name in KNACK_XP and held.rank:
            yield "Druidism" if held.name == DRUID else held.detail, held.name, min(held.rank, MASTER)


def degrees(content: Content, hero: Hero) -> dict[str, int]:
    return {school: degree for school, _, degree in _training(hero) if school in content.sorceries}


def degree(content: Content, hero: Hero, school: str) -> int:
    return degrees(content, hero).get(school, 0)


def knack_cap(hero: Hero, school: str) -> int:
    half = any(each == school and advantage == HALF for each, advantage, _ in _training(hero))
    return HALF_BLOODED_CAP if half else HIGHEST_KNACK


def ranks(content: Content, hero: Hero) -> Mapping[str, int]:
    """The Knacks that a character can use: those bought, and those that an effect has lent."""
    stats = (each.effect for each in hero.lasting if isinstance(each.effect, StatEffect))
    lent = {each.stat.removeprefix("skill:"): each.becomes for each in stats}
    usable = {name: rank for name, rank in lent.items() if name in content.knacks and isinstance(rank, int)}
    return {**hero.sorcery.knacks, **{name: max(1, min(HIGHEST_KNACK, rank)) for name, rank in usable.items()}}


def of_school(content: Content, knacks: Mapping[str, int], school: str) -> dict[str, int]:
    return {name: rank for name, rank in knacks.items() if content.knack_of(name).school == school}


def knack_cost(had: int, rank: int) -> int:
    return sum(2 * step for step in range(had + 1, rank + 1))


def knack_xp(content: Content, hero: Hero, school: str) -> int:
    """Knack XP is always spent before any other, so what is left follows from the ranks."""
    given = max((KNACK_XP[advantage] for each, advantage, _ in _training(hero) if each == school), default=0)
    return max(0, given - sum(knack_cost(0, rank) for rank in of_school(content, hero.sorcery.knacks, school).values()))


def at_work(hero: Hero, name: str) -> Working | None:
    return next((working for working in hero.sorcery.workings if working.name == name), None)


@lru_cache(maxsize=1_024)
def _feature(content: Content, working: Working) -> Feature:
    entry = content.workings[working.name]
    effects: Effects = tuple(effect for effect in entry.effects if effect.on == "always")
    if isinstance(entry, Rune):
        # The Raises that a rune past Stamina took are owed again on every roll that it helps.
        helped = [(*effect.when, "roll:check") for effect in effects if isinstance(effect, RollEffect)]
        owed = (RaiseEffect(kind="raise", required=working.number, when=when) for when in helped if working.number)
        return Feature(id=entry.slot or entry.id, name=entry.stem, effects=(*effects, *owed))
    if working.name in (SOWN, REAPED):
        change = 1 if working.name == REAPED else -1
        effects = (StatEffect(kind="stat", stat=f"skill:{working.text}"[: limits.NAME], add=change),)
    if working.name == AT_THE_WHEEL and working.text in TRAITS:
        effects = (StatEffect(kind="stat", stat=working.text, add="rank", when=("roll:check|roll:damage",)),)
    if entry.watches:
        effects = (*effects, FlagEffect(kind="flag", flag="watches the roll", when=entry.watches))
    return Feature(id=entry.id, name=entry.name, effects=effects)


@lru_cache(maxsize=32)
def _branded(content: Content, name: str) -> Feature:
    rune = content.runes[name]
    return Feature(
        id=rune.slot or rune.id, name=rune.stem, effects=rune.effects if rune.become is None else rune.become
    )


@lru_cache(maxsize=16)
def _blessing_of_power(ring: int) -> Feature:
    return Feature(
        name=book_name("Blessing of Power"), effects=(StatEffect(kind="stat", stat="Soul Points", add=ring),)
    )


def features(content: Content, hero: Hero) -> Iterator[tuple[Feature, int]]:
    """The features that sorcery gives a character, each with what `rank` means in its amounts.

    That is the number that was rolled or chosen, or else the Knack's rank.
    """
    for school, reached in degrees(content, hero).items():
        for name in DEGREE_NAMES[:reached]:
            yield content.degrees[f"{school} {name}"], reached
        if school == "Glamour" and reached == MASTER:
            rings = (min(map(hero.bought, pair)) for ring, pair in RINGS.items() if ring != "Soul")
            yield _blessing_of_power(max(rings)), reached
    if (become := hero.sorcery.become) and not at_work(hero, QUELLED):
        yield _branded(content, become), hero.sorcery.knacks.get(become, 0)
    for working in hero.sorcery.workings:
        yield _feature(content, working), working.number or working.rank
