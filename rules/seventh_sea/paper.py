"""Sheets that are typed in whole: a hero from paper, a thug or a beast, or a correction to any of them."""

import re
from collections.abc import Sequence
from typing import cast

from rules import limits, names, roster
from rules.model import Name, Record, swap
from rules.names import Choice
from rules.refusal import Refusal
from rules.seventh_sea import catalogue, creation, gear, house_rules, purchases
from rules.seventh_sea.arcana import deck
from rules.seventh_sea.beasts import BEASTS, Beast
from rules.seventh_sea.catalogue import BACKGROUNDS, NATIONS, OPPONENTS, PROFESSIONS, Advantage, Coin, Skill
from rules.seventh_sea.fight import Fight
from rules.seventh_sea.house_rules import HouseRule
from rules.seventh_sea.purchases import Require, Wish, anything_goes
from rules.seventh_sea.roll_and_keep import Pool
from rules.seventh_sea.sheet import MOST, Entry, Hero, Item, Orders
from rules.seventh_sea.sorcery import knacks
from rules.seventh_sea.sorcery.book import Knack
from rules.seventh_sea.state import SeaMove, SeaTable
from rules.seventh_sea.traits import HIGHEST_RANK, TRAITS

_POOLS = re.compile(r"(attack|damage|initiative)[ :=]+(\d+k\d+(?: ?[+-] ?\d+)?)")
_FIGURES = re.compile(r"(armou?r tn|atn|reduction|fear|wounds|traits|xp|guilders|cents|pennies)[ :=]+(\d{1,7})")
_SCORES = re.compile(r"(integrity|reputation|glory|infamy)[ :=]+(\d{1,2})(?:[.,](\d))?")
_PENALTY = re.compile(r"penalty[ :=]+(\d{1,4})[ :]*\+(\d{1,3})")
_LABELLED = re.compile(r"(nation|background|profession|item|monster)[ :=]+(.+)", re.IGNORECASE)


class Template(Record):
    name: Name
    sheet: Hero


def _figure(hero: Hero, what: str, number: int) -> Hero:
    if what == "traits":
        return hero.but(traits=dict.fromkeys(TRAITS, limits.amount(number, "rank", most=HIGHEST_RANK)))
    if what == "xp":
        return purchases.entered(hero, Entry(what="Set by hand", xp=limits.amount(number, "XP", least=0) - hero.xp))
    if what in ("guilders", "cents", "pennies"):
        return hero.but(purse={**hero.purse, cast(Coin, what): limits.amount(number, least=0, most=MOST)})
    field = what if what in ("reduction", "fear", "wounds") else "armor_tn"
    limits.amount(number, what, least=0, most=10 if what == "fear" else limits.AMOUNT)
    # 0 goes back to the figure that the Traits give.
    return hero.but(profile=hero.profile.but(**{field: number or (None if field in ("wounds", "armor_tn") else 0)}))


def _labelled(hero: Hero, what: str, typed: str) -> Hero:
    if what == "item":
        return gear.stowed(hero, Item(name=names.exactly(typed, gear.WARES) or limits.name(typed, "item")))
    if what == "monster":
        return hero.but(profile=hero.profile.but(monster=limits.name(typed, "kind of monster")))
    if what == "nation":
        nation = catalogue.pick(typed, NATIONS, what)
        return hero.but(nation=nation.name, integrity=hero.integrity or nation.integrity)
    return hero.but(
        **{what: names.pick(typed, names.plain(BACKGROUNDS if what == "background" else PROFESSIONS), what)}
    )


def _without(hero: Hero, wish: Wish) -> Hero:
    """Ranks are set outright, so the old one goes first."""
    thing = wish.thing
    if isinstance(thing, Advantage):
        kept = (
            h
            for h in hero.advantages
            if h.name != thing.name or (wish.detail and not names.same(h.detail or "-", wish.detail))
        )
        return hero.but(advantages=tuple(kept))
    if isinstance(thing, Knack):
        return knacks.forget(hero, thing, wish.detail)
    assert isinstance(thing, Skill)
    name = catalogue.skill_named(thing, wish.detail, hero.skills)
    emphases = {k: v for k, v in hero.emphases.items() if k != name or (wish.rank and not wish.emphases)}
    return hero.but(skills={k: v for k, v in hero.skills.items() if k != name}, emphases=emphases)


def _ranked(hero: Hero, wish: Wish) -> Hero:
    if isinstance(wish.thing, str):
        if wish.rank is None:
            raise Refusal(f"{wish.thing} needs its rank. Type it as {wish.thing} 3.")
        return hero.but(traits={**hero.traits, wish.thing: limits.amount(wish.rank, "rank", most=HIGHEST_RANK)})
    if wish.rank == 0 and not wish.agreed:
        return _without(hero, wish)
    if isinstance(wish.thing, Advantage):
        return _held_at(hero, wish, wish.thing)
    if wish.rank:
        hero = _without(hero, wish)
    elif (
        isinstance(wish.thing, Skill) and catalogue.skill_named(wish.thing, wish.detail, hero.skills) not in hero.skills
    ):
        wish = Wish(wish.thing, wish.detail, wish.emphases, 1)
    return purchases.gain(hero, wish, anything_goes, creating=True)[0]


def _held_at(hero: Hero, wish: Wish, entry: Advantage) -> Hero:
    """A rank can be corrected downwards, and one Arcana takes the place of another."""
    if entry.source == "Arcana":
        hero = hero.but(advantages=tuple(held for held in hero.advantages if held.name not in deck.SIDES))
    for held in hero.advantages:
        same = held.name == entry.name and names.same(held.detail or "-", wish.detail or "-")
        if same and wish.rank and entry.costs and wish.rank <= held.rank:
            return hero.but(advantages=swap(hero.advantages, held, held.but(rank=wish.rank)))
    return purchases.gain(hero, wish, anything_goes, creating=True)[0]


def _entry(hero: Hero, typed: str, require: Require, house: Sequence[HouseRule]) -> Hero:
    lower = typed.lower()
    if found := _POOLS.fullmatch(lower):
        return hero.but(profile=hero.profile.but(**{found[1]: Pool.read(found[2])}))
    if found := _FIGURES.fullmatch(lower):
        return _figure(hero, found[1], int(found[2]))
    if found := _SCORES.fullmatch(lower):
        points = limits.amount(10 * int(found[2]) + int(found[3] or 0), f"{found[1]} in points", least=0, most=100)
        return hero.but(**{found[1].replace("glory", "reputation"): points})
    if found := _PENALTY.fullmatch(lower):
        steps = {**dict(hero.profile.penalties), limits.amount(int(found[1]), "Wounds"): int(found[2])}
        return hero.but(profile=hero.profile.but(penalties=tuple(sorted(steps.items()))[: limits.ON_SHEET]))
    if lower in ("four legs", "four-legged"):
        return hero.but(profile=hero.profile.but(four_legged=True))
    if lower == "monster":
        return _labelled(hero, "monster", hero.name)
    if found := _LABELLED.fullmatch(typed):
        return _labelled(hero, found[1].lower(), found[2])
    if names.exactly(typed, catalogue.choices(NATIONS.values())):
        return _labelled(hero, "nation", typed)
    if names.exactly(typed, gear.WARES):
        return _labelled(hero, "item", typed)
    return _ranked(hero, purchases.read(typed, require, house))


def written(hero: Hero, typed: str, require: Require = anything_goes, house: Sequence[HouseRule] = ()) -> Hero:
    """A sheet with a list of entries written in: `Agility 3; Guns 2 (Pistol); Pistol; Luck 1; Integrity 4.5`."""
    for entry in purchases.split(typed, "sheet", 4_000):
        hero = _entry(hero, entry, require, house)
    return hero


def _written_here(table: SeaTable, hero: Hero, typed: str) -> Hero:
    return house_rules.applied(table, written(hero, typed, table.require, house_rules.for_sale(table)))


def create(move: SeaMove, name: str, sheet: str) -> None:
    creation.join(move, _written_here(move, Hero(id=0, name=limits.name(name)), sheet))
    move.tell("Typed in from paper, so no XP was counted. /sheet shows it.")


def edit(move: SeaMove, character: str, *, name: str = "", sheet: str = "") -> None:
    _edit(move, [move.acting(character)], name, sheet, None)


def edit_opponents(
    move: SeaMove, character: str, *, name: str = "", sheet: str = "", hidden: bool | None = None
) -> None:
    _edit(move, roster.gms_own(move, character), name, sheet, hidden)


def _edit(move: SeaMove, heroes: list[Hero], name: str, sheet: str, hidden: bool | None) -> None:
    if not (name or sheet or hidden is not None):
        raise Refusal("Nothing was given to change. Add name:, or sheet: with entries such as Agility 3; Guns 2.")
    if name and len(heroes) > 1:
        raise Refusal("A name belongs to one character. Rename them one at a time.")
    for hero in heroes:
        if sheet:
            hero = move.put(_written_here(move, move.fresh(hero), sheet))
            move.tell(f"{hero.name}'s sheet is corrected: {limits.one_line(sheet)}", hero, secret=not hero.is_players)
        if name:
            hero = roster.rename(move, hero, name)
        if hidden:
            roster.hide(move, hero)
        elif hidden is not None:
            move.tell(f"{hero.name} appears", move.change(hero, hidden=False))
    move.game.carry_on(move)


def _beast(entry: Beast) -> Hero:
    blank = Hero(id=0, name=entry.name, reputation=0, features=entry.abilities, orders=Orders(soul="never"))
    return written(blank, entry.note)


_BEASTS = [Choice(entry.name, _beast(entry)) for entry in BEASTS.values()]


def templates(table: SeaTable) -> list[Choice[Hero | str]]:
    saved = [Choice(each.name, each.sheet, id=each.id) for each in table.all(Template)] if table.is_gm else []
    return [*saved, *(Choice(entry.name, entry.note) for entry in OPPONENTS.values()), *_BEASTS]


def portable(hero: Hero) -> Hero:
    conditions = {name: level for name, level in hero.conditions.items() if name != "Grappled"}
    emphases = {name: known for name, known in hero.emphases.items() if name in hero.skills}
    return hero.but(
        fight=Fight(),
        lasting=(),
        used={},
        sins=(),
        conditions=conditions,
        emphases=emphases,
        rested_on=0,
        treated_on=0,
        paid_on=0,
    )


def must_be_one_villain(typed: object, count: int) -> None:
    if typed or count != 1:
        raise Refusal(
            "The builder makes one villain, here. Leave out villain:, or template:, sheet:, count: and scene:."
        )


def add_opponents(
    move: SeaMove,
    name: str,
    *,
    template: str = "",
    sheet: str = "",
    count: int = 1,
    hidden: bool = False,
    scene: str = "",
) -> None:
    """With no template and no sheet, a name that is a template's means that one, and any other a thug."""
    move.gm_only("add the GM's characters")
    name = limits.name(name)
    model: Hero | str = ""
    if template:
        model = names.pick(template, templates(move), "template")
    elif not sheet:
        model = names.exactly(name, templates(move)) or OPPONENTS["Thug"].note
    blank = Hero(id=0, name=name, reputation=0)
    hero = _written_here(move, written(blank, model) if isinstance(model, str) else model.but(name=name), sheet)
    if hero.profile.wounds and not isinstance(model, Hero):
        # Those with no wound levels of their own are too slight to spend Soul.
        hero = hero.but(orders=Orders(soul="never"))
    roster.add_gms(move, hero, how_many=count, hidden=hidden, scene=scene or None)


def save_template(move: SeaMove, character: str, name: str = "", *, remove: bool = False) -> None:
    move.gm_only("keep templates")
    saved = [Choice(each.name, each) for each in move.all(Template)]
    if remove:
        gone = names.pick(name or character, saved, "saved template")
        move.drop(gone)
        move.tell(f"Deleted the template {gone.name}", secret=True)
        return
    hero = move.subject(character)
    name = limits.name(name or hero.group or hero.name)
    old = names.exactly(name, saved)
    limits.amount(len(saved) + (not old), "number of templates", most=limits.ON_SHEET)
    sheet = move.game.portable(hero).but(
        id=0, seat=None, group=None, retired=False, away=False, wounds=0, soul_spent=0, conditions={}
    )
    move.put(Template(id=old.id if old else move.mint(), name=name, sheet=sheet))
    move.tell(f"Saved the template {name}", secret=True)
