"""A hero's swordsman schools: what they have learned, and what they may."""

from collections.abc import Iterator

from rules.core import names
from rules.core.names import Choice
from rules.language.translate import Message, tr
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.content import catalogue
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.effects import Feature
from rules.seventh_sea.content.swordsman_schools import RANKS, School

TRAINING, POSITION, TRICK = "Swordsman Training", "Zweihander Position", "Pirate Trick"
SOLD = (TRAINING, POSITION, TRICK)
MONSTER_LORE = "Lore: Monsters"
_TO_CHOOSE = {
    POSITION: Message("Zweihander Positions to choose, at no cost: {left}"),
    TRICK: Message("Pirate Tricks to choose, at no cost: {left}"),
}


def trained(content: Content, hero: Hero) -> Iterator[tuple[School, int]]:
    for held in hero.advantages:
        if held.name == TRAINING and held.detail in content.schools:
            yield content.schools[held.detail], min(held.rank, len(RANKS))


def picked(hero: Hero, kind: str) -> list[str]:
    return [held.detail for held in hero.advantages if held.name == kind]


def learned(content: Content, hero: Hero) -> Iterator[tuple[Feature, int]]:
    """Each technique and Trick known, with its School Rank."""
    for school, rank in trained(content, hero):
        for technique in school.techniques[:rank]:
            yield technique, rank
    for name in picked(hero, TRICK):
        if name in content.tricks:
            yield content.tricks[name], 1


def knows(content: Content, hero: Hero, name: str) -> bool:
    return any(feature.id == name for feature, _ in learned(content, hero))


def picks_left(content: Content, hero: Hero, kind: str) -> int:
    earned = sum(sum(school.picks[:rank]) for school, rank in trained(content, hero) if school.teaches == kind)
    return earned - len(picked(hero, kind))


def details(content: Content, advantage: str) -> list[Choice[str]]:
    """What may be named with one of the schools' Advantages."""
    return catalogue.ids(content.details(content.qualities[advantage]).values()) if advantage in SOLD else []


def reminders(content: Content, hero: Hero) -> list[str]:
    """What a student has yet to see to. The book gives Membership no price, so its lack blocks nothing."""
    said = [
        reminder(left=left) for kind, reminder in _TO_CHOOSE.items() if (left := picks_left(content, hero, kind)) > 0
    ]
    if not hero.has("Membership"):
        said += [
            tr("{school} asks for Membership: Swordsman's Guild, at a price that the GM sets", school=school.label)
            for school, _ in trained(content, hero)
            if school.guild
        ]
    return said


def is_prey(hero: Hero, foe: Hero) -> bool:
    """Whether one of a hunter's Emphases names this foe, by its kind or its name, in the singular or the plural."""

    def stem(name: str) -> str:
        return names.fold(name).removesuffix("s").removesuffix("e")

    hunted = hero.emphases.get(MONSTER_LORE)
    called = (foe.profile.monster, foe.group or "", foe.name)
    return bool(hunted) and not set(map(stem, hunted or ())).isdisjoint(stem(name) for name in called if name)
