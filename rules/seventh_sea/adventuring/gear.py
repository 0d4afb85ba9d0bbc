"""Belongings: gaining, giving, wearing and holding."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Literal

from rules.core import limits, names
from rules.core.errors import Breach, Refusal
from rules.core.model import swap
from rules.core.names import Choice
from rules.language.languages import ENGLISH, speaking
from rules.language.translate import Message, tr, tr_context
from rules.seventh_sea.adventuring import actions
from rules.seventh_sea.character import arms
from rules.seventh_sea.character.sheet import MOST, Hero, Item, Place
from rules.seventh_sea.character.state import SeaMove
from rules.seventh_sea.content import catalogue
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.roll_and_keep import Pool

MARKS = {
    "hand": Message("hand", context="state of an item"),
    "off hand": Message("off hand", context="state of an item"),
    "pack": Message("pack", context="state of an item"),
    "worn": Message("worn", context="state of an item"),
    "ground": Message("dropped", context="state of an item"),
    "unfitted": Message("unfitted", context="state of an item"),
    "unloaded": Message("unloaded", context="state of an item"),
    "broken": Message("broken", context="state of an item"),
}
"""What a sheet says in brackets after an item."""


@lru_cache(maxsize=32)
def wares(content: Content) -> list[Choice[str]]:
    return [
        *catalogue.ids((*content.gear.values(), *content.props.values())),
        *catalogue.words(content.sundries),
    ]


@lru_cache(maxsize=32)
def priced(content: Content) -> dict[str, catalogue.Gear]:
    return {**content.gear, **{name: prop for name, prop in content.props.items() if prop.price}}


def describe(content: Content, item: Item) -> str:
    marks = [
        *([] if item.place == "pack" else [MARKS[item.place]()]),
        *(content.modifications[key].label for key in item.modifications),
        *(
            MARKS[mark]()
            for mark, on in (("unfitted", item.unfitted), ("unloaded", item.unloaded), ("broken", item.broken))
            if on
        ),
        *([tr("quality {quality}", quality=item.quality)] if item.quality else []),
        *([tr("DR {dice}", dice=item.dr)] if item.dr else []),
    ]
    return (
        item.shown(content)
        + (f" ×{item.count}" if item.count > 1 else "")
        + (f" ({', '.join(marks)})" if marks else "")
    )


def carried(content: Content, hero: Hero) -> list[Choice[Item]]:
    """What is in hand comes first, and a second of the same name is numbered."""

    def numbered(item: Item, number: int) -> str:
        return f"{item.shown(content)} {number}" if number > 1 else item.shown(content)

    found, seen = list[Choice[Item]](), Counter[str]()
    for item in sorted(hero.items, key=lambda item: (item.place != "hand", item.place != "off hand", item.broken)):
        with speaking(ENGLISH.code):
            english, plain = item.shown(content), content.item_name(item.name)
            seen[english] += 1
            name = numbered(item, seen[english])
        listed = content.gear[item.name].aliases if item.name in content.gear else ()
        aliases = (content.item_name(item.name), plain, item.name, *listed) if seen[english] == 1 else ()
        found.append(Choice(name, item, aliases, translated=partial(numbered, item, seen[english])))
    return found


def usual_place(content: Content, item: Item) -> Place:
    return "worn" if item.name in content.armors or item.name in content.shields else "hand"


def stowed(content: Content, hero: Hero, item: Item, place: Place | None = None) -> Hero:
    """The sheet with one more item. With no place named, a weapon or armor is held or worn if nothing is in the way."""
    equipment = bool(arms.listed(content, item.name)) or usual_place(content, item) == "worn"
    item = arms.noting_cloak(item).but(place="pack")
    if equipment and item.count > 1:
        return stowed(content, stowed(content, hero, item.but(count=1), place), item.but(count=item.count - 1))
    if not (equipment or place) and (pile := next((i for i in hero.items if i.but(count=item.count) == item), None)):
        return hero.but(items=swap(hero.items, pile, pile.but(count=min(MOST, pile.count + item.count))))
    limits.amount(len(hero.items) + 1, tr("number of items on a sheet"), most=limits.ON_SHEET)
    if place is None:
        free = not any(_in_the_way(content, item, usual_place(content, item), other) for other in hero.items)
        place = usual_place(content, item) if equipment and free and not hero.fight.round else "pack"
    return hero.but(items=_placed(content, hero.items, item, place))


def replace(move: SeaMove, hero: Hero, old: Item, new: Item | None) -> Hero:
    items = move.fresh(hero).items
    return move.change(hero, items=swap(items, old, new) if old in items else items)


@dataclass(frozen=True)
class ItemRequest:
    """An item's name as it was typed, how many, and any figures that the GM gives it."""

    typed: str
    count: int = 1
    dr: str = ""
    quality: int = 0
    dracheneisen: bool = False
    unfitted: bool = False


def add(move: SeaMove, who: str, request: ItemRequest) -> None:
    """Something found, taken or packed. The GM may give it figures of its own."""
    for typed in names.split_phrases(request.typed) or [request.typed]:
        name = names.exactly(typed, wares(move.content), any_language=False) or limits.name(typed, tr("item"))
        _add_one(move, move.acting(who), name, request)


def _add_one(move: SeaMove, hero: Hero, name: str, request: ItemRequest) -> None:
    if request.dr or request.quality or request.dracheneisen:
        move.gm_only(tr("Only the GM can give an item a Damage Rating, quality or dracheneisen."))
    move.require(
        move.is_gm or name not in priced(move.content),
        tr("{item} has a price. Use /gear buy, or ask the GM to give it.", item=move.content.item_name(name)),
        Breach("must-be-bought", "Money", hero.id, name),
    )
    item = Item(
        name=name,
        count=limits.amount(request.count, tr("count"), most=limits.ON_SHEET),
        dr=Pool.read(request.dr) if request.dr else None,
        quality=limits.amount(request.quality, tr("quality"), least=0, most=10),
        dracheneisen=request.dracheneisen,
        unfitted=request.unfitted,
    )
    move.put(stowed(move.content, hero, item))
    move.tell(tr("{hero} gains {item}", hero=hero.name, item=describe(move.content, item)), hero)


def part_with(move: SeaMove, hero: Hero, item: Item, count: int = 1) -> Item:
    """Take some of a pile off a sheet. Gives the part that was taken."""
    _not_held_fast(move, hero, item)
    left = item.count - limits.amount(count, tr("count"), most=max(1, item.count))
    replace(move, hero, item, item.but(count=left) if left > 0 else None)
    return item.but(count=count)


def remove(move: SeaMove, who: str, typed: str, to: str = "") -> None:
    """One of each item that is listed."""
    hero = move.acting(who)
    for named in names.split_known(typed, carried(move.content, hero)) or [typed]:
        # Names are read against the sheet as it was, since two of a kind are numbered.
        meant = names.pick(named, carried(move.content, hero), tr("item"))
        item = next((each for each in move.fresh(hero).items if each.but(count=meant.count) == meant), None)
        if item is None:
            raise Refusal(
                tr("{hero} has no more of {item}. List it once.", hero=hero.name, item=meant.shown(move.content)),
                "none-left",
            )
        _remove_one(move, hero, item, to)


def _remove_one(move: SeaMove, hero: Hero, item: Item, to: str) -> None:
    part_with(move, hero, item)
    if to:
        if (taker := move.find(to)).id == hero.id:
            raise Refusal(tr("{hero} has it already. Name someone else in to:.", hero=hero.name), "same-character")
        move.put(stowed(move.content, taker, item.but(count=1, unfitted=item.name == "Full Plate")))
        move.tell(
            tr("{hero} hands {item} to {receiver}", hero=hero.name, item=item.shown(move.content), receiver=taker.name),
            hero,
            taker,
        )
    elif item.count > 1:
        move.tell(tr("{hero} no longer has one {item}", hero=hero.name, item=item.shown(move.content)), hero)
    else:
        move.tell(tr("{hero} no longer has {item}", hero=hero.name, item=item.shown(move.content)), hero)


def _not_held_fast(move: SeaMove, hero: Hero, item: Item) -> None:
    bind = hero.fight.bind
    move.require(
        not (bind and bind.item == item.name and item.place != "pack"),
        tr(
            "{hero}'s {item} is locked in a Bind. Escape it, or release it, with /skirmish act.",
            hero=hero.name,
            item=move.content.item_name(item.name),
        ),
        Breach("weapon-bound", "Attacks", hero.id, item.name),
    )


def _in_the_way(content: Content, item: Item, place: Place, other: Item) -> bool:
    def two_handed(held: Item, at: Place) -> bool:
        return (
            at == "hand" and arms.weapon(content, held).size == "Large" and arms.weapon(content, held).skill != "Spears"
        )

    def takes_off_hand(held: Item, at: Place) -> bool:
        return at == "off hand" or (at == "worn" and held.name in content.shields and held.name != "Buckler")

    if place in ("pack", "ground"):
        return False
    if place == other.place == "worn":
        return (item.name in content.armors) == (other.name in content.armors)
    needs = takes_off_hand(item, place) or two_handed(item, place)
    return place == other.place or (needs and (takes_off_hand(other, other.place) or two_handed(other, other.place)))


def _placed(content: Content, others: tuple[Item, ...], item: Item, place: Place) -> tuple[Item, ...]:
    kept = (other.but(place="pack") if _in_the_way(content, item, place, other) else other for other in others)
    return (*kept, item.but(place=place))


def take_up(move: SeaMove, hero: Hero, item: Item, place: Place) -> Item:
    """Put an item in its place, and away whatever is in the way."""
    others = swap(move.fresh(hero).items, item, None)
    for other in others:
        if _in_the_way(move.content, item, place, other):
            _not_held_fast(move, hero, other)
    return move.change(hero, items=_placed(move.content, others, item, place)).items[-1]


_EQUIPPED: dict[Place, Message] = {
    "hand": Message("{hero} readies {item}"),
    "off hand": Message("{hero} readies {item} in the off hand"),
    "worn": Message("{hero} puts on {item}"),
    "pack": Message("{hero} puts away {item}"),
    "ground": Message("{hero} drops {item}"),
}


def equip(move: SeaMove, who: str, typed: str, where: Literal["", "hand", "off hand", "pack", "ground"] = "") -> None:
    hero = move.acting(who)
    item = names.pick(typed, carried(move.content, hero), tr("item"))
    worn = usual_place(move.content, item) == "worn"
    place: Place = where if where in ("pack", "ground") else "worn" if worn else where or "hand"
    _not_held_fast(move, hero, item)
    if item.name in move.content.armors:
        move.require(
            not hero.fight.round,
            tr("Armor takes too long to change in a skirmish. Wait until it ends."),
            Breach("armor-in-a-skirmish", "Skirmishes", hero.id),
        )
    elif place not in ("pack", "ground") and (cost := actions.ready_cost(move.content, hero, item)):
        actions.spend(
            move, hero, cost, tr_context("infinitive", "ready {item}", item=move.content.item_name(item.name))
        )
    if place == "off hand":
        move.require(
            arms.weapon(move.content, item).skill != "Archery",
            tr("A bow takes both hands. Hold it in the main hand."),
            Breach("bow-in-off-hand", "Two weapons", hero.id),
        )
    take_up(move, hero, item, place)
    move.tell(_EQUIPPED[place](hero=hero.name, item=item.shown(move.content)), hero)
    move.game.carry_on(move)
