"""XP: awarding it, spending it, and what is on offer."""

from collections.abc import Sequence
from typing import NamedTuple

from rules import limits
from rules.refusal import Refusal
from rules.seventh_sea import catalogue, checks, house_rules, purchases, schools
from rules.seventh_sea.arcana import deck
from rules.seventh_sea.catalogue import ADVANTAGES, DISADVANTAGES, QUALITIES, SKILLS, Advantage
from rules.seventh_sea.figure import Figure
from rules.seventh_sea.house_rules import SOLD_AS, HouseRule
from rules.seventh_sea.sheet import Entry, Hero
from rules.seventh_sea.sorcery import knacks
from rules.seventh_sea.state import SeaMove
from rules.seventh_sea.traits import HIGHEST_RANK, TRAITS

SHELVES = ("Traits", "Skills", "Emphases", "Knacks", "Advantages", "Disadvantages", "Arcana")
_AT_CREATION = ("Disadvantages", "Arcana")


class Offer(NamedTuple):
    typed: str
    """What to type to buy it. One that ends in a colon or a bracket still needs a word from the player."""
    cost: int | None
    note: str = ""

    @property
    def unfinished(self) -> bool:
        return self.typed.endswith((":", "("))

    @property
    def label(self) -> str:
        return self.typed + {":": " …", "(": "…)"}.get(self.typed[-1], "")

    def finished(self, word: str) -> str:
        return f"{self.typed}{word})" if self.typed.endswith("(") else f"{self.typed} {word}"


def _advantages(hero: Hero, entry: Advantage) -> list[Offer]:
    def offer(detail: str, rank: int) -> Offer:
        typed = entry.name + (f": {detail}" if detail else "") + (f" {rank}" if len(entry.costs) > 1 else "")
        whole, paid = (purchases.price(hero, entry, detail, at) for at in (rank, rank - 1 if entry.costs else 1))
        return Offer(typed, whole if whole is None or not entry.costs else whole - (paid or 0), entry.note)

    if entry.name in (schools.POSITION, schools.TRICK):
        known, left = schools.picked(hero, entry.name), schools.picks_left(hero, entry.name)
        return [offer(each.value, 1) for each in schools.details(entry.name) if left > 0 and each.value not in known]
    held = [each for each in hero.advantages if each.name == entry.name]
    offers = [offer(each.detail, each.rank + 1) for each in held if each.rank < len(entry.costs)]
    if entry.detail:
        first = purchases.price(hero, entry, "", 1) if entry.costs else None
        return [*offers, Offer(f"{entry.name}:", first, entry.note)]
    return offers if held else [offer("", 1)]


def _arcana(hero: Hero) -> list[Offer]:
    sides = () if deck.of(hero) else ("Virtue", "Hubris") if hero.is_players else ("Wile", "Flaw")
    return [
        Offer(each.name, QUALITIES[side].costs[0] * (-1 if each.tempts else 1), each.note or "The GM gives its rule.")
        for side in sides
        for each in deck.ARCANA.values()
        if each.side == side
    ]


def completions(hero: Hero, offer: Offer) -> list[Offer]:
    """The ways to finish an offer, where they can be listed."""
    entry = QUALITIES.get(offer.typed.removesuffix(":"))
    if entry is None:
        return []
    held = [each.detail for each in hero.advantages if each.name == entry.name]
    notes = {school.name: school.nation for school in schools.SCHOOLS.values()} if entry.detail == "school" else {}
    priced = ((each.value, purchases.price(hero, entry, each.value, 1)) for each in purchases.details(hero, entry))
    return [
        Offer(offer.finished(word), _signed(entry, cost), notes.get(word, ""))
        for word, cost in priced
        if word not in held and cost != 0
    ]


def _signed(entry: Advantage, cost: int | None) -> int | None:
    return -cost if cost and entry.name in DISADVANTAGES else cost


def offers(hero: Hero, shelf: str, *, creating: bool, house: Sequence[HouseRule] = ()) -> list[Offer]:
    """What a Disadvantage pays is a cost below 0."""
    if shelf == "Arcana":
        return _arcana(hero)
    if shelf == "Traits":
        figure, ranks = Figure(hero), {name: hero.bought(name) + 1 for name in TRAITS}
        return [Offer(f"{n} {r}", purchases.trait_cost(figure, n, r)) for n, r in ranks.items() if r <= HIGHEST_RANK]
    if shelf == "Skills":
        ranks = {name: rank + 1 for name, rank in hero.skills.items() if rank < HIGHEST_RANK}
        new = [f"{s.name}:" if s.fields else f"{s.name} 1" for s in SKILLS.values() if s.name not in hero.skills]
        return [Offer(f"{n} {r}", purchases.skill_cost(hero, n, r, creating)) for n, r in ranks.items()] + [
            Offer(typed, purchases.skill_cost(hero, typed.removesuffix(" 1"), 1, creating)) for typed in new
        ]
    if shelf == "Knacks":
        return [Offer(*offer) for offer in knacks.offers(hero)]
    if shelf == "Emphases":
        found = []
        for name, rank in hero.skills.items():
            skill, known = catalogue.skill_of(name), hero.emphases.get(name, ())
            if len(known) < purchases.most_emphases(hero, name, rank):
                found += [f"{name} ({each})" for each in skill.emphases if each not in known]
                found += [f"{name} ("] if skill.open or skill.fields else []
        return [Offer(typed, purchases.EMPHASIS_COST) for typed in found]
    entries = (ADVANTAGES if shelf == "Advantages" else DISADVANTAGES).values()
    within_reach = [
        entry
        for entry in sorted(entries, key=lambda entry: entry.name)
        if entry.nation in ("", hero.nation) and entry.source != "Arcana" and entry.name not in SOLD_AS.values()
    ]
    sign, details = -1 if shelf == "Disadvantages" else 1, [held.detail for held in hero.advantages]
    own = [
        Offer(rule.feature.name, sign * rule.xp, rule.feature.note)
        for rule in house
        if (rule.kind == "Disadvantage") == (sign < 0) and rule.feature.name not in details
    ]
    return own + [o._replace(cost=_signed(entry, o.cost)) for entry in within_reach for o in _advantages(hero, entry)]


def shelves(hero: Hero, *, creating: bool, house: Sequence[HouseRule] = ()) -> dict[str, list[Offer]]:
    """Every shelf that has something on it."""
    reachable = (shelf for shelf in SHELVES if creating or shelf not in _AT_CREATION)
    return {shelf: found for shelf in reachable if (found := offers(hero, shelf, creating=creating, house=house))}


def award(move: SeaMove, who: str, amount: int, why: str = "") -> None:
    move.gm_only("award XP")
    limits.amount(abs(amount), "XP")
    for hero in move.find_all(who) or checks.present_heroes(move):
        entry = Entry(what=limits.text(why, "reason", 200) or "Award", xp=amount, session=move.settings.session)
        hero = move.put(purchases.entered(move.fresh(hero), entry))
        move.tell(f"{hero.name}: {hero.xp} XP ({amount:+}{f' for {entry.what}' if why else ''})", hero)


def settle(move: SeaMove, who: str, typed: str, amount: int | None, why: str = "") -> None:
    """An award, a purchase, or the one and then the other."""
    if amount is not None:
        award(move, who, amount, why)
    if typed:
        spend(move, who, typed)


def spend(move: SeaMove, who: str, typed: str) -> None:
    hero = move.acting(who)
    wishes = purchases.split(typed)
    if not wishes:
        raise Refusal("Nothing was named. Type what to buy, such as Agility; Guns 3; Luck.")
    rank, bought = Figure(hero).insight_rank, []
    for wish in wishes:
        hero = purchases.buy(hero, wish, move.require, session=move.settings.session, house=house_rules.for_sale(move))
        bought.append(hero.ledger[-1])
    move.put(house_rules.applied(move, hero))
    move.tell(f"{hero.name} spends {-sum(entry.xp for entry in bought)} XP, and has {hero.xp} left", hero)
    for entry in bought:
        move.tell(f"{entry.what}: {-entry.xp} XP", hero)
    if (reached := Figure(hero).insight_rank) > rank:
        move.tell(f"Insight Rank {reached}", hero)
    for reminder in schools.reminders(hero):
        move.tell(reminder, hero)
