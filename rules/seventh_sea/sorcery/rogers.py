"""What the Legend of St. Rogers does to a ship."""

import re

from rules.core import limits, names
from rules.core.errors import Breach, Refusal
from rules.core.names import Choice
from rules.language.translate import tr, tr_name
from rules.seventh_sea.character import heritage
from rules.seventh_sea.character.heritage import AT_THE_WHEEL
from rules.seventh_sea.character.lore import Working
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaMove, SeaTable
from rules.seventh_sea.content import catalogue, traits
from rules.seventh_sea.effects import house_rules
from rules.seventh_sea.effects.effective_stats import EffectiveStats
from rules.seventh_sea.naval import forces, ships
from rules.seventh_sea.naval.events import ShipStatChanged
from rules.seventh_sea.naval.ships import Ship
from rules.seventh_sea.sorcery import working_text, workings
from rules.seventh_sea.sorcery.power_handlers import Casting, PowerHandler

RANKS_A_RANK = 10
REPUTATION_GIFT = "Reputation"
TRAIT_GIFTS = {f"+2 {trait}": trait for trait in ("Cannons", "Hull", "Rudder", "Sail", "Legend")}
"""The choices of Bestow on a ship that raise a Trait, each with its Trait."""
_SHIP_TRAITS = catalogue.words(ships.SHIP_TRAITS)


def _ships(table: SeaTable, hero: Hero) -> list[Choice[str]]:
    return names.plain(each.label for each in forces.choices(table, Ship))


def _shift(move: SeaMove, ship: Ship, stat: str, change: int) -> None:
    ship, entry = move.fresh(ship), ships.STATS[stat]
    after = max(entry.least, min(entry.most, ships.stat(ship, stat) + change))
    changed = ShipStatChanged(
        name=ship.name, stat=stat, before=ships.stat(ship, stat), after=after, by_sorcery=True, secret=not ship.party
    )
    move.emit(changed, ship)
    move.change(ship, **{entry.field: after})


def _mend(casting: Casting) -> None:
    ship = forces.find(casting.move, Ship, casting.given.choice)
    if not ship.wounds:
        raise Refusal(tr("{ship} has no Wounds. Keep the Soul Point.", ship=ship.name), "no-wounds")
    rule = house_rules.filled(casting.move, casting.power.id)
    casting.move.require(
        rule or casting.move.is_gm,
        tr("The book does not say how much this heals. Ask the GM to allow {number}.", number=casting.given.number),
        Breach("healing-left-blank", "The book's blanks", casting.caster.id, casting.power.id),
    )
    casting.announce()
    if rule and rule.note:
        casting.tell(tr("House rule: {note}", note=rule.note))
    _shift(casting.move, ship, "Wounds", -limits.amount(casting.given.number or 0, tr("number of Wounds")))


def _traits_in(entry: str) -> list[str]:
    """The words of a pair, less any that join them. In some languages a Trait's name is several words."""
    labels = {spelt for each in (*traits.BUYABLE, *_SHIP_TRAITS) for spelt in (each.label, names.fold(each.label))}
    whole_names = "|".join(map(re.escape, sorted(labels, key=len, reverse=True)))
    words = re.findall(rf"(?i)(?:{whole_names})(?!\w)|\w+", entry)
    # Translators: The words that a player might type between two Traits, as in "Agility with Rudder".
    joining = {"and", "with", "for", *re.findall(r"\w+", names.fold(tr("and, with, for")))}
    return [word for word in words if names.fold(word) not in joining]


def _pairs(typed: str) -> dict[str, str]:
    pairs = {}
    for entry in names.split(typed):
        if len(words := _traits_in(entry)) != 2:
            example = f"{tr_name('Agility')} {tr_name('Rudder')}"
            raise Refusal(
                tr(
                    "“{typed}” is not a pair of Traits. Type it as {example}.",
                    typed=entry[: limits.NAME],
                    example=example,
                ),
                "not-a-pair",
            )
        own, theirs = sorted(words, key=lambda word: not names.exactly(word, traits.BUYABLE))
        stat = names.pick(theirs, _SHIP_TRAITS, tr("ship's Trait"))
        pairs[names.pick(own, traits.BUYABLE, tr("Trait"))] = stat
    return pairs


def _become_the_ship(casting: Casting) -> None:
    """The book does not say which Trait answers to which, so the pairs are named."""
    move, hero = casting.move, casting.hero
    ship = forces.must_command(move, forces.find(move, Ship, casting.given.choice))
    move.require(
        not heritage.at_work(hero, AT_THE_WHEEL),
        tr("{hero} is at a wheel already. End that first.", hero=hero.name),
        Breach("already-at-a-wheel", "Sorcery", hero.id, AT_THE_WHEEL),
    )
    casting.announce()
    for trait, stat in _pairs(casting.given.text).items():
        lead = ships.stat(move.fresh(ship), stat) - EffectiveStats(casting.move.content, hero).trait(trait)
        if lead > 0:
            casting.tell(
                tr(
                    "{hero} rolls {trait} as {rank}",
                    hero=hero.name,
                    trait=tr_name(trait),
                    rank=ships.stat(move.fresh(ship), stat),
                )
            )
        elif lead < 0:
            _shift(move, ship, stat, -lead)
        lent = casting.working(text=trait if lead > 0 else stat, number=abs(lead), ship=ship.id, lasts="scene")
        workings.lay(move, hero, lent, beside=True)
    rule = house_rules.filled(move, casting.power.id)
    casting.tell(
        tr("House rule: {note}", note=rule.note) if rule and rule.note else tr("The GM says what harm they share.")
    )


def _let_go(move: SeaMove, hero: Hero, lent: Working) -> None:
    if lent.number and lent.text in ships.STATS and (ship := move.get(Ship, lent.ship)):
        _shift(move, ship, lent.text, -lent.number)


def _bestow(casting: Casting) -> None:
    move, hero, gift = casting.move, casting.hero, casting.given.choice
    ship = forces.must_command(move, forces.find(move, Ship, casting.given.text))
    earlier = heritage.at_work(hero, casting.power.id)
    move.require(
        not (earlier and move.get(Ship, earlier.ship)),
        tr(
            "{hero} has given a ship that gift, and has no other while it floats. The GM removes a sunk ship.",
            hero=hero.name,
        ),
        Breach("gift-already-given", "Sorcery", hero.id, casting.power.id),
    )
    casting.announce()
    if gift == REPUTATION_GIFT:
        if casting.given.number is None:
            raise Refusal(
                tr("That gift is worked out from the crew. Put the sum of their Reputation Ranks in number:."),
                "crew-reputation-missing",
            )
        rank = limits.amount(casting.given.number, tr("sum of Reputation Ranks"), least=0) // RANKS_A_RANK
        gift = f"{REPUTATION_GIFT} {rank}"
        casting.tell(tr("{ship} has Reputation {rank}, and as many Soul Points a day", ship=ship.name, rank=rank))
        move.change(ship, reputation=min(rank, ships.MOST))
        if rank > ship.legend:
            _shift(move, ship, "Legend", rank - ship.legend)
    elif gift in TRAIT_GIFTS:
        _shift(move, ship, TRAIT_GIFTS[gift], 2)
    # It has no caster, since it is the ship's for good and cannot be willed away.
    workings.lay(move, hero, casting.working(caster=None, text=working_text.of_gift(ship.name, gift), ship=ship.id))


TAKING_BACK = {AT_THE_WHEEL: _let_go}


HANDLERS = {
    "mend ship": PowerHandler(_mend, choice=_ships),
    "be ship": PowerHandler(_become_the_ship, choice=_ships),
    "bestow": PowerHandler(_bestow, text=_ships, at_hand=_ships),
}
