"""The party's store and each ship's hold. The book has no rule for either, so neither has a capacity."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from rules.core import limits, names
from rules.core.errors import Breach, Refusal
from rules.core.model import swap
from rules.core.names import Choice
from rules.language.languages import ENGLISH, speaking
from rules.language.translate import headed, tr, tr_name
from rules.seventh_sea.adventuring import gear, shopping
from rules.seventh_sea.character.goods import Goods, PartyStore, Pile, money
from rules.seventh_sea.character.sheet import MOST, Hero, Item
from rules.seventh_sea.character.state import SeaMove, SeaTable
from rules.seventh_sea.content.catalogue import Coin
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.effects.points import Reason
from rules.seventh_sea.naval import forces
from rules.seventh_sea.naval.ships import Ship

Store = PartyStore | Ship


@dataclass(frozen=True)
class GoodsRequest:
    """What is to be moved, as it was typed: an item, money, or both. With no ship, the store is the party's."""

    item: str = ""
    count: int = 1
    amount: int = 0
    coin: Coin = "guilders"
    ship: str = ""


def _partys(table: SeaTable) -> PartyStore:
    return next(iter(table.all(PartyStore)), PartyStore(id=0))


def known(table: SeaTable) -> list[Store]:
    """The stores that this person may look into."""
    ships = (choice.value for choice in forces.choices(table, Ship))
    return [_partys(table), *(ship for ship in ships if ship.party or forces.commands(table, ship))]


def find(table: SeaTable, ship: str) -> Store:
    if ship:
        return forces.must_command(table, forces.find(table, Ship, ship))
    if not table.is_gm:
        table.subject(None)
    return _partys(table)


def name(store: Store) -> str:
    return tr("{ship}'s hold", ship=store.name) if isinstance(store, Ship) else tr("Party store")


def _pile_label(content: Content, item: Item, number: int) -> str:
    return f"{item.shown(content)} {number}" if number > 1 else item.shown(content)


def piles(content: Content, store: Store) -> list[Choice[Pile]]:
    """A second of the same name is numbered."""
    seen: Counter[str] = Counter()
    found = []
    with speaking(ENGLISH.code):
        for pile in store.goods.piles:
            english = pile.item.shown(content)
            seen[english] += 1
            label = partial(_pile_label, content, pile.item, seen[english])
            found.append(Choice(label(), pile, translated=label))
    return found


def _with_money(store: Store, change: int, coin: Coin) -> Store:
    have = store.goods.purse.get(coin, 0)
    if have + change < 0:
        raise Refusal(
            tr(
                "{store} has {money}, and this takes {amount:,}. Take less.",
                store=name(store),
                money=money(have, coin),
                amount=-change,
            ),
            "not-enough-money",
        )
    total = limits.amount(have + change, tr("number of {coin} in one store", coin=tr_name(coin)), least=0, most=MOST)
    return store.but(goods=store.goods.but(purse={**store.goods.purse, coin: total}))


def _with_pile(store: Store, new: Pile) -> Store:
    def is_alike(pile: Pile) -> bool:
        return pile.but(item=pile.item.but(count=new.item.count)) == new

    if old := next(filter(is_alike, store.goods.piles), None):
        total = limits.amount(old.item.count + new.item.count, tr("count of one thing in a store"), most=MOST)
        new = new.but(item=new.item.but(count=total))
    limits.amount(len(store.goods.piles) + (not old), tr("number of kinds of thing in a store"), most=limits.ON_SHEET)
    return store.but(goods=store.goods.but(piles=swap(store.goods.piles, old, new)))


def _less(content: Content, store: Store, typed: str, count: int) -> tuple[Store, Pile]:
    """The store without some of a pile, and the part that was taken."""
    if not store.goods.piles:
        raise Refusal(tr("{store} has no goods. See every store with /store show.", store=name(store)), "unknown-name")
    pile = names.pick(typed, piles(content, store), tr("stored item"))
    left = pile.item.count - limits.amount(count, tr("count"), most=pile.item.count)
    rest = pile.but(item=pile.item.but(count=left)) if left else None
    goods: Goods = store.goods.but(piles=swap(store.goods.piles, pile, rest))
    return store.but(goods=goods), pile.but(item=pile.item.but(count=count))


@contextmanager
def _dealing(move: SeaMove, store: Store, request: GoodsRequest, hero: Hero | None = None) -> Iterator[None]:
    """What is in the GM's ships is not for the table to know."""
    if not (request.item or request.amount):
        raise Refusal(tr("Nothing was named. Give item:, amount: or both."), "nothing-given")
    if hero:
        move.require(
            not hero.fight.round,
            tr("{hero} is in a skirmish, and has only what they carry. End the skirmish first.", hero=hero.name),
            Breach("in-a-skirmish", "Skirmishes", hero.id),
        )
    with move.in_secret(bool(hero and hero.hidden) or (isinstance(store, Ship) and (store.hidden or not store.party))):
        yield


def _keep(move: SeaMove, store: Store, request: GoodsRequest) -> None:
    move.put(store if store.id else store.but(id=move.mint()))
    if request.amount:
        move.tell(headed(name(store), money(store.goods.purse[request.coin], request.coin)))


def put_in(move: SeaMove, who: str, request: GoodsRequest) -> None:
    hero, store = move.acting(who), find(move, request.ship)
    with _dealing(move, store, request, hero):
        if request.item:
            item = gear.part_with(
                move, hero, names.pick(request.item, gear.carried(move.content, hero), tr("item")), request.count
            )
            fits = hero.id if item.name == "Full Plate" and not item.unfitted else None
            store = _with_pile(store, Pile(item=item.but(place="pack", unfitted=False), fitted_to=fits))
            move.tell(
                tr(
                    "{hero} stores {item} ({store})",
                    hero=hero.name,
                    item=gear.describe(move.content, item.but(place="pack")),
                    store=name(store),
                ),
                hero,
            )
        if request.amount:
            store = _with_money(store, limits.amount(request.amount, most=MOST), request.coin)
            move.tell(tr("{hero} stores {money}", hero=hero.name, money=money(request.amount, request.coin)), hero)
            shopping.charge(move, hero, request.amount, request.coin, Reason.PAID, name(store))
        _keep(move, store, request)


def take_out(move: SeaMove, who: str, request: GoodsRequest) -> None:
    hero, store = move.acting(who), find(move, request.ship)
    with _dealing(move, store, request, hero):
        if request.item:
            store, pile = _less(move.content, store, request.item, request.count)
            item = pile.item.but(unfitted=pile.item.name == "Full Plate" and pile.fitted_to != hero.id)
            move.put(gear.stowed(move.content, hero, item))
            move.tell(
                tr(
                    "{hero} takes {item} ({store})",
                    hero=hero.name,
                    item=gear.describe(move.content, item),
                    store=name(store),
                ),
                hero,
            )
        if request.amount:
            room = MOST - hero.purse.get(request.coin, 0)
            store = _with_money(store, -limits.amount(request.amount, most=room), request.coin)
            move.tell(tr("{hero} takes {money}", hero=hero.name, money=money(request.amount, request.coin)), hero)
            shopping.move_money(move, hero, request.amount, request.coin, Reason.RECEIVED, name(store))
        _keep(move, store, request)


def stock(move: SeaMove, request: GoodsRequest) -> None:
    """Loot, cargo or pay that comes from no sheet."""
    move.gm_only(tr("Only the GM can add to a store from nothing."))
    store = find(move, request.ship)
    with _dealing(move, store, request):
        if request.item:
            had = (Choice(pile.item.name, pile.item.name) for pile in store.goods.piles)
            listed = names.exactly(request.item, [*gear.wares(move.content), *had], any_language=False)
            key = listed or limits.name(request.item, tr("item"))
            item = Item(name=key, count=limits.amount(request.count, tr("count"), most=MOST))
            store = _with_pile(store, Pile(item=item))
            move.tell(tr("{store} gains {item}", store=name(store), item=gear.describe(move.content, item)))
        if request.amount:
            store = _with_money(store, limits.amount(request.amount, most=MOST), request.coin)
            move.tell(tr("{store} gains {money}", store=name(store), money=money(request.amount, request.coin)))
        _keep(move, store, request)


def spend(move: SeaMove, request: GoodsRequest) -> None:
    """Money or goods that leave a store for no sheet: spent, sold or lost."""
    store = find(move, request.ship)
    with _dealing(move, store, request):
        if request.item:
            store, pile = _less(move.content, store, request.item, request.count)
            move.tell(tr("{store} gives up {item}", store=name(store), item=gear.describe(move.content, pile.item)))
        if request.amount:
            store = _with_money(store, -limits.amount(request.amount, most=MOST), request.coin)
            move.tell(tr("{store} pays {money}", store=name(store), money=money(request.amount, request.coin)))
        _keep(move, store, request)
