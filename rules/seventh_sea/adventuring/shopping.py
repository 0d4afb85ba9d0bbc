"""Money and the shop: what is for sale, buying, paying and earning."""

from collections import Counter
from functools import lru_cache, partial

from rules.core import limits, names
from rules.core.errors import Breach, Refusal
from rules.core.names import Choice
from rules.language import languages
from rules.language.languages import ENGLISH, Language, speaking
from rules.language.translate import Message, book_name, tr, tr_name
from rules.seventh_sea.adventuring.gear import priced, stowed, wares
from rules.seventh_sea.character import schools
from rules.seventh_sea.character.goods import Goods, money
from rules.seventh_sea.character.sheet import MOST, Hero, Item
from rules.seventh_sea.character.state import SeaMove
from rules.seventh_sea.content import catalogue, labels
from rules.seventh_sea.content.catalogue import Coin
from rules.seventh_sea.content.content import TRAVELING_PACK, Content
from rules.seventh_sea.effects.points import PointsMoved, Reason

_TOKENS: dict[Coin, str] = {
    "guilders": book_name("Guilders"),
    "cents": book_name("Cents"),
    "pennies": book_name("Pennies"),
}


def on_offer(content: Content) -> list[Choice[str]]:
    return [ware for ware in wares(content) if content.offers("weapons", ware.value)]


@lru_cache(maxsize=32)
def stalls(content: Content) -> dict[str, list[str]]:
    weapons = {name: weapon for name, weapon in content.weapons.items() if content.offers("weapons", name)}
    every = {
        book_name("Melee weapons"): sorted(name for name, weapon in weapons.items() if not weapon.range),
        book_name("Missile weapons and arrows"): [
            *sorted(name for name, weapon in weapons.items() if weapon.range),
            *content.arrows,
        ],
        book_name("Armor and shields"): [*content.armors, *content.shields],
        TRAVELING_PACK: list(content.sundries),
    }
    return {stall: stock for stall, stock in every.items() if stock}


def price_tag(content: Content, name: str) -> str:
    return money(entry.price, entry.coin) if (entry := priced(content).get(name)) else ""


def _with_price(content: Content, ware: Choice[str]) -> str:
    return f"{ware.label} ({price_tag(content, ware.value)})"


@lru_cache(maxsize=64)
def _price_list(content: Content, language: Language) -> list[Choice[str]]:
    """It is kept for each language, since a ware's bare label is one of its aliases."""

    def tagged(ware: Choice[str]) -> Choice[str]:
        with speaking(ENGLISH.code):
            name = _with_price(content, ware)
        return Choice(name, ware.value, ware.spellings, translated=partial(_with_price, content, ware))

    return [tagged(ware) if ware.value in priced(content) else ware for ware in on_offer(content)]


def price_list(content: Content) -> list[Choice[str]]:
    return _price_list(content, languages.current())


def note(content: Content, name: str) -> str:
    """A ware's damage or protection, as a shop's list shows it."""
    if weapon := content.weapons.get(name):
        damage = (
            tr("Strength {strength}", strength=weapon.strength)
            if weapon.skill == "Archery"
            else tr("DR {dice}", dice=weapon.dr)
        )
        return ", ".join(
            [
                content.skill_name(weapon.skill),
                damage,
                tr_name(weapon.size, labels.SIZE),
                *map(tr_name, weapon.keywords),
            ]
        )
    if armor := content.armors.get(name) or content.shields.get(name):
        figures = (
            (Message("Armor TN +{amount}"), armor.tn),
            (Message("against missiles +{amount}"), armor.ranged_tn),
            (Message("Reduction {amount}"), armor.reduction),
            (Message("some TNs +{amount}"), armor.penalty),
        )
        return ", ".join(figure(amount=amount) for figure, amount in figures if amount)
    return tr("DR {dice}", dice=content.arrows[name].dr) if name in content.arrows else ""


def purse(owner: Hero | Goods) -> str:
    return ", ".join(money(count, coin) for coin, count in owner.purse.items() if count)


def move_money(move: SeaMove, hero: Hero, change: int, coin: Coin, reason: Reason, source: str = "") -> None:
    coins = move.fresh(hero).purse
    after = max(0, min(MOST, coins.get(coin, 0) + change))
    move.change(hero, purse={**coins, coin: after})
    change = after - coins.get(coin, 0)
    move.emit(
        PointsMoved(
            character=hero.id,
            name=hero.name,
            token=_TOKENS[coin],
            change=change,
            after=after,
            reason=reason,
            source=source,
        ),
        hero,
    )


def charge(move: SeaMove, hero: Hero, price: int, coin: Coin, reason: Reason, source: str = "") -> None:
    have = hero.purse.get(coin, 0)
    advice = (
        tr("Find more first.")
        if coin == "guilders"
        else tr("The book gives no exchange rate, so change money with the GM.")
    )
    move.require(
        have >= price,
        tr(
            "{hero} has {money}, and this takes {price:,}. {advice}",
            hero=hero.name,
            money=money(have, coin),
            price=price,
            advice=advice,
        ),
        Breach("not-enough-money", "Money", hero.id),
    )
    move_money(move, hero, -price, coin, reason, source)


def pay(move: SeaMove, who: str, amount: int, coin: Coin = "guilders", to: str = "") -> None:
    hero, payee = move.acting(who), move.find(to) if to else None
    with move.in_secret(hero.hidden or bool(payee and payee.hidden)):
        limits.amount(amount, most=MOST)
        if payee is None:
            move.tell(tr("{hero} spends {money}", hero=hero.name, money=money(amount, coin)), hero)
            charge(move, hero, amount, coin, Reason.SPENT)
        else:
            move.tell(
                tr("{hero} pays {payee} {money}", hero=hero.name, payee=payee.name, money=money(amount, coin)), hero
            )
            charge(move, hero, amount, coin, Reason.PAID, payee.name)
            move_money(move, payee, amount, coin, Reason.RECEIVED, hero.name)


def earn(move: SeaMove, who: str, amount: int, coin: Coin = "guilders") -> None:
    move.gm_only(tr("Only the GM can hand out money."))
    for hero in move.find_all(who) or [move.subject(None)]:
        move_money(move, hero, limits.amount(amount, most=MOST), coin, Reason.GIVEN)


def buy(move: SeaMove, who: str, typed: str, count: int = 1, price: int | None = None) -> None:
    hero = move.acting(who)
    unlisted = price is not None and not names.matches(typed, price_list(move.content), any_language=False)
    name = limits.name(typed, tr("item")) if unlisted else names.pick(typed, price_list(move.content), tr("item"))
    limits.amount(count, tr("count"), most=limits.ON_SHEET)
    entry, shown = priced(move.content).get(name), move.content.item_name(name)
    if isinstance(entry, catalogue.Prop):
        teacher = catalogue.name_of(entry.taught_by, move.content.techniques)
        move.require(
            schools.knows(move.content, hero, entry.taught_by),
            tr("Only a {technique} can build that. Buy another.", technique=teacher),
            Breach("cannot-build", "Swordsman schools", hero.id, name),
        )
    if entry is None and price is None:
        raise Refusal(
            tr("The book gives no price for {item}. Agree one with the GM and add price:.", item=shown), "no-price"
        )
    listed = entry.price if entry else 0
    each = listed if price is None else limits.amount(price, tr("price"), least=0, most=MOST)
    haggled = hero.skills.get("Commerce", 0) >= 5 and 5 * each >= 4 * listed
    move.require(
        each >= listed or haggled or move.is_gm,
        tr(
            "{item} costs {price}, and only Commerce 5 takes up to 20% off. Pay the price.",
            item=shown,
            price=listed,
        ),
        Breach("below-the-price", "Money", hero.id, name),
    )
    move.put(stowed(move.content, hero, Item(name=name, count=count)))
    move.tell(
        tr("{hero} buys {item} ×{count}", hero=hero.name, item=shown, count=count)
        if count > 1
        else tr("{hero} buys {item}", hero=hero.name, item=shown),
        hero,
    )
    charge(move, hero, each * count, entry.coin if entry else "guilders", Reason.PURCHASE)


def take_from_stall(move: SeaMove, who: str, *chosen: str) -> None:
    """The book prices nothing in a Traveling Pack, and sets no allowance for it."""
    hero, sold = move.acting(who), {key for stall in stalls(move.content).values() for key in stall}
    stocked = [ware for ware in wares(move.content) if ware.value in sold]
    taken, bill = [names.pick(name, stocked, tr("item")) for name in chosen], Counter[Coin]()
    for name in taken:
        hero = stowed(move.content, hero, Item(name=name))
        bill.update({move.content.gear[name].coin: move.content.gear[name].price} if name in move.content.gear else {})
    items = ", ".join(map(move.content.item_name, taken))
    move.tell(
        tr("{hero} buys {items}", hero=hero.name, items=items)
        if bill
        else tr("{hero} packs {items}", hero=hero.name, items=items),
        move.put(hero),
    )
    for coin, price in bill.items():
        charge(move, hero, price, coin, Reason.PURCHASE)
