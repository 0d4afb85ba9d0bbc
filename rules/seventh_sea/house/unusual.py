"""What on a sheet, or in a change that a player makes to it, waits for the GM."""

from collections import Counter
from collections.abc import Iterator

from rules.campaigns.approvals import Approval, Unusual
from rules.core import names
from rules.language.translate import Message, tr, tr_name, tr_plural
from rules.seventh_sea.adventuring import gear, shopping
from rules.seventh_sea.character.sheet import Hero, Item, Profile
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.traits import TRAITS
from rules.seventh_sea.effects import house_rules, wounds

MOST_XP = 100
MOST_MONEY = 20_000
MOST_DRAMA = 20
"""More than a newcomer would bring, unspent, from play. The book sets no ceiling on any of them."""
HIGHEST_CORRECTION = 5
"""Up to this rank, a correction is taken for a slip in copying from paper. The table is told of it all the same."""
_MORE_MONEY = {
    "guilders": Message("{count:,} more guilder", "{count:,} more guilders"),
    "cents": Message("{count:,} more cent", "{count:,} more cents"),
    "pennies": Message("{count:,} more penny", "{count:,} more pennies"),
}


class HeroApproval(Approval):
    tag = "HeroApproval"

    sheet: Hero
    before: Hero | None


def _on_a_newcomer(table: SeaTable, hero: Hero) -> Iterator[Unusual]:
    if hero.xp > MOST_XP:
        yield Unusual(code="xp", text=tr("{xp:,} XP unspent", xp=hero.xp))
    if max(hero.purse.values(), default=0) > MOST_MONEY:
        yield Unusual(code="money", text=shopping.purse(hero))
    if hero.drama > MOST_DRAMA:
        yield Unusual(code="tokens", text=tr_plural("{count:,} Drama Point", "{count:,} Drama Points", hero.drama))
    if hero.profile != Profile():
        yield Unusual(code="profile", text=tr("Figures of its own, in place of those from Traits and gear"))
    agreed = house_rules.applied(table, hero.but(features=())).features
    for feature in hero.features:
        if feature not in agreed:
            kinds = names.listing(list(dict.fromkeys(tr_name(effect.kind) for effect in feature.effects))) or tr("none")
            yield Unusual(
                code="home-made",
                text=tr("The home-made feature {feature}. Its effects: {kinds}", feature=feature.name, kinds=kinds),
            )
    for item in hero.items:
        if item.dr or item.quality:
            yield Unusual(
                code="home-made", text=tr("The home-made item {item}", item=gear.describe(table.content, item))
            )


def _raised_high(content: Content, before: Hero, after: Hero) -> Iterator[Unusual]:
    ranks = [(tr_name(trait), before.bought(trait), after.bought(trait)) for trait in TRAITS]
    ranks += [(content.skill_name(key), before.skills.get(key, 0), rank) for key, rank in after.skills.items()]
    for name, had, has in ranks:
        if has > max(had, HIGHEST_CORRECTION):
            yield Unusual(
                code="unpaid",
                text=tr("{skill} from {before} to {after}, with no XP spent", skill=name, before=had, after=has),
            )


def _counted(items: tuple[Item, ...]) -> Counter[str]:
    counts = Counter[str]()
    for item in items:
        counts[item.name] += item.count
    return counts


def _self_given(table: SeaTable, before: Hero, after: Hero) -> Iterator[Unusual]:
    content = table.content
    yield from _raised_high(content, before, after)
    if after.xp > before.xp:
        yield Unusual(code="xp", text=tr("{xp:,} more XP", xp=after.xp - before.xp))
    for coin, count in after.purse.items():
        if count > before.purse.get(coin, 0):
            yield Unusual(code="money", text=_MORE_MONEY[coin](count=count - before.purse.get(coin, 0)))
    for key in _counted(after.items) - _counted(before.items):
        if shopping.price_tag(content, key):
            yield Unusual(code="money", text=tr("{item}, with nothing paid", item=content.item_name(key)))
    if after.wounds < before.wounds and (reached := wounds.level(table, before)).out:
        yield Unusual(
            code="healing",
            text=tr_plural(
                "{count:,} Wound healed while {level}",
                "{count:,} Wounds healed while {level}",
                before.wounds - after.wounds,
                level=reached.label,
            ),
        )


def unusual(table: SeaTable, before: Hero | None, after: Hero) -> Iterator[Unusual]:
    return _self_given(table, before, after) if before else _on_a_newcomer(table, after)
