"""What an item is in a fight: its weapon entry, its tags and its effects."""

from collections.abc import Iterator
from functools import lru_cache

from rules.core import names
from rules.language.translate import book_name, tr_name
from rules.seventh_sea.character.sheet import Hero, Item
from rules.seventh_sea.content.catalogue import Dracheneisen, Weapon
from rules.seventh_sea.content.content import BARE_HANDS, Content
from rules.seventh_sea.content.effects import Effect, Feature, RollEffect, StatEffect
from rules.seventh_sea.content.roll_and_keep import Pool

UNARMED = Item(name=BARE_HANDS, place="hand")
_CLOAK = book_name("Cloak")
_FISTS = Weapon(name=UNARMED.name, skill="Brawling", size="Small", keywords=("Unarmed",), dr=Pool(kept=1))


def listed(content: Content, name: str) -> Weapon | None:
    return content.weapons.get(name) or content.props.get(name)


def noting_cloak(item: Item) -> Item:
    """The book lists no cloak as a weapon, so one is known by what its owner calls it."""
    word = tr_name(_CLOAK)
    is_called_one = word != _CLOAK and names.fold(word) in names.fold(item.name).split()
    return item.but(cloak=True) if is_called_one else item


@lru_cache(maxsize=1_024)
def weapon(content: Content, item: Item) -> Weapon:
    """Anything can be swung. What is not on the weapon list is a shield or improvised, and uses Brawling."""
    if item.name == UNARMED.name:
        return _FISTS
    if entry := listed(content, item.name):
        return entry.but(dr=item.dr) if item.dr else entry
    if shield := content.shields.get(item.name):
        return Weapon(
            id=shield.id,
            name=shield.name,
            skill="Brawling",
            size=shield.size or "Small",
            keywords=("Shield", *shield.keywords),
        )
    keywords = ("Improvised", *([_CLOAK] if item.cloak or item.name.lower().endswith("cloak") else []))
    return Weapon(name=item.name, skill="Brawling", size="Small", keywords=keywords, dr=item.dr or Pool())


def words(content: Content, item: Item) -> tuple[str, ...]:
    entry = weapon(content, item)
    return (entry.id, entry.skill, entry.size, *entry.keywords, *item.modifications)


def in_hand(content: Content, hero: Hero) -> list[Item]:
    """What can be struck or parried with at once: the main hand, the off hand, then the shield."""
    held = (hero.at("hand"), hero.at("off hand"), hero.wearing(content.shields))
    return [item for item in held if item and not item.broken]


def held(content: Content, hero: Hero, name: str) -> Item:
    return next((item for item in in_hand(content, hero) if item.name == name), UNARMED)


def dual_wielding(content: Content, hero: Hero) -> bool:
    """A panzerhand does not count as a second weapon, nor does something with no Damage Rating, such as a cloak."""
    main, second = hero.at("hand"), hero.at("off hand")
    if not (main and second) or main.broken or second.broken or "Panzerhand" in (main.name, second.name):
        return False
    return bool(listed(content, second.name) or second.dr)


def forging(content: Content, name: str) -> Dracheneisen | None:
    """The row of the dracheneisen table that an item would be made by."""
    entry = content.weapons.get(name)
    size = entry.size if entry and not entry.range else None
    named = next((row for row in content.dracheneisen.values() if name in row.items), None)
    return named or next((row for row in content.dracheneisen.values() if size and row.size == size), None)


def _protection(content: Content, item: Item, eased: int) -> Iterator[Effect]:
    armor = content.armors.get(item.name) or content.shields[item.name]
    tn, penalty = armor.unfitted if item.unfitted and armor.unfitted else (armor.tn, armor.penalty)
    if item.name in content.armors:
        yield StatEffect(kind="stat", stat="Armor bonus", add=tn)
        yield StatEffect(kind="stat", stat="Reduction", add=armor.reduction)
    else:
        for when, bonus in (("!against:ranged", tn), ("against:ranged", armor.ranged_tn or tn)):
            yield StatEffect(kind="stat", stat="Armor TN", add=bonus, when=(when,))
            doubled = (when, "stance:Full Defense", "emphasis:Shields")
            yield StatEffect(kind="stat", stat="Armor TN", add=bonus, when=doubled)
        yield from armor.effects
    if penalty > eased:
        yield RollEffect(kind="roll", tn=penalty - eased, when=("roll:skill", *armor.hinders))


@lru_cache(maxsize=1_024)
def features(content: Content, item: Item) -> tuple[Feature, ...]:
    """The effects of an item that is worn or in use."""
    forged = forging(content, item.name) if item.dracheneisen else None
    if item.name in content.armors or item.name in content.shields:
        own = Feature(
            id=item.name,
            name=content.gear[item.name].name,
            effects=tuple(_protection(content, item, forged.eases if forged else 0)),
        )
    else:
        own = content.arrows.get(item.name) or weapon(content, item)
    metal = [Feature(name=book_name("Dracheneisen"), effects=forged.effects)] if forged else []
    return (own, *metal, *(content.modifications[name] for name in item.modifications))
