"""XP: awarding it, spending it, and what is on offer."""

from typing import NamedTuple

from rules import limits, names
from rules.names import Choice
from rules.refusal import Refusal
from rules.seventh_sea import catalogue, checks, purchases, schools
from rules.seventh_sea.catalogue import ADVANTAGES, DISADVANTAGES, SKILLS, Advantage
from rules.seventh_sea.figure import Figure
from rules.seventh_sea.sheet import Entry, Hero
from rules.seventh_sea.state import SeaMove
from rules.seventh_sea.traits import HIGHEST_RANK, TRAITS

SHELVES = ("Traits", "Skills", "Emphases", "Advantages", "Disadvantages")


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


def offers(hero: Hero, shelf: str, *, creating: bool) -> list[Offer]:
    if shelf == "Traits":
        figure, ranks = Figure(hero), {name: hero.bought(name) + 1 for name in TRAITS}
        return [Offer(f"{n} {r}", purchases.trait_cost(figure, n, r)) for n, r in ranks.items() if r <= HIGHEST_RANK]
    if shelf == "Skills":
        ranks = {name: rank + 1 for name, rank in hero.skills.items() if rank < HIGHEST_RANK}
        new = [f"{s.name}:" if s.fields else f"{s.name} 1" for s in SKILLS.values() if s.name not in hero.skills]
        return [Offer(f"{n} {r}", purchases.skill_cost(hero, n, r, creating)) for n, r in ranks.items()] + [
            Offer(typed, purchases.skill_cost(hero, typed.removesuffix(" 1"), 1, creating)) for typed in new
        ]
    if shelf == "Emphases":
        found = []
        for name, rank in hero.skills.items():
            skill, known = catalogue.skill_of(name), hero.emphases.get(name, ())
            if len(known) < purchases.most_emphases(hero, name, rank):
                found += [f"{name} ({each})" for each in skill.emphases if each not in known]
                found += [f"{name} ("] if skill.open or skill.fields else []
        return [Offer(typed, purchases.EMPHASIS_COST) for typed in found]
    entries = (ADVANTAGES if shelf == "Advantages" else DISADVANTAGES).values()
    within_reach = (e for e in sorted(entries, key=lambda e: e.name) if e.nation in ("", hero.nation))
    return [offer for entry in within_reach for offer in _advantages(hero, entry)]


def on_offer(hero: Hero, *, creating: bool = False) -> list[Choice[Offer]]:
    shelves = SHELVES if creating else SHELVES[:-1]
    return [Choice(offer.typed, offer) for shelf in shelves for offer in offers(hero, shelf, creating=creating)]


def award(move: SeaMove, who: str, amount: int, why: str = "") -> None:
    move.gm_only("award XP")
    limits.amount(abs(amount), "XP")
    for hero in move.find_all(who) or checks.present_heroes(move):
        entry = Entry(what=limits.text(why, "reason", 200) or "Award", xp=amount, session=move.settings.session)
        hero = move.put(purchases.entered(move.fresh(hero), entry))
        move.tell(f"{hero.name}: {hero.xp} XP ({amount:+}{f' for {entry.what}' if why else ''})", hero)


def spend(move: SeaMove, who: str, typed: str) -> None:
    hero = move.acting(who)
    wishes = names.split(f"{typed};")
    if not wishes:
        raise Refusal("Nothing was named. Type what to buy, such as Agility; Guns 3; Luck.")
    rank, bought = Figure(hero).insight_rank, []
    for wish in wishes:
        hero = purchases.buy(hero, wish, move.require, session=move.settings.session)
        bought.append(hero.ledger[-1])
    move.put(hero)
    move.tell(f"{hero.name} spends {-sum(entry.xp for entry in bought)} XP, and has {hero.xp} left", hero)
    for entry in bought:
        move.tell(f"{entry.what}: {-entry.xp} XP", hero)
    if (reached := Figure(hero).insight_rank) > rank:
        move.tell(f"Insight Rank {reached}", hero)
    for reminder in schools.reminders(hero):
        move.tell(reminder, hero)
