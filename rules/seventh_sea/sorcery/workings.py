"""Sorcery that lasts: laying it on a character, counting it down and ending it."""

from collections.abc import Callable, Iterator, Sequence

from rules.core import limits
from rules.core.model import swap
from rules.language.translate import tr
from rules.seventh_sea.character.lore import Working
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaMove, SeaTable
from rules.seventh_sea.content.effects import Span
from rules.seventh_sea.content.sorceries import Power, Term
from rules.seventh_sea.effects import wounds
from rules.seventh_sea.rolling.rolls import Roll
from rules.seventh_sea.sorcery.events import WorkingLaid, WorkingsEnded

Ending = Callable[[SeaMove, Hero, Working], None]


def change(move: SeaMove, hero: Hero, **fields: object) -> Hero:
    return move.change(hero, sorcery=move.fresh(hero).sorcery.but(**fields))


def timed(table: SeaTable, hero: Hero, working: Working, lasts: Term, length: int = 0) -> Working:
    """Give a working its duration. A round lasts until the end of the bearer's next turn."""
    if lasts == "rounds":
        length += table.character(hero.id).fight.turn == "own"
    return working.but(lasts=lasts, left=length + (table.settings.day if lasts == "days" else 0))


def lay(move: SeaMove, hero: Hero, working: Working, *, beside: bool = False) -> Hero:
    """A working takes the place of another of its name, unless it can stand `beside` it."""
    kept = [old for old in move.fresh(hero).sorcery.workings if beside or old.name != working.name]
    limits.amount(len(kept) + 1, tr("number of workings on one character"), most=limits.ON_SHEET)
    return change(move, hero, workings=(*kept, working))


def laid(bearers: Sequence[Hero], working: Working) -> WorkingLaid:
    """The event that tells of a new working, as the last of its bearers holds it."""
    last = bearers[-1]
    return WorkingLaid(
        character=last.id,
        bearers=tuple(each.name for each in bearers),
        working=working,
        own_turn=last.fight.turn == "own",
    )


def count(move: SeaMove, hero: Hero, working: Working) -> None:
    """Add to a working that is a number of dice, or take from it. At none it is gone."""
    held = move.fresh(hero).sorcery.workings
    old = next((each for each in held if each.name == working.name), None)
    total = working.number + (old.number if old else 0)
    if total > 0:
        lay(move, hero, (old if old and old.rank >= working.rank else working).but(number=total))
    elif old:
        replace(move, hero, old, None)


def replace(move: SeaMove, hero: Hero, old: Working, new: Working | None) -> Hero:
    return change(move, hero, workings=swap(move.fresh(hero).sorcery.workings, old, new))


def end(move: SeaMove, hero: Hero, over: Callable[[Working], object], *, ran_out: bool = False) -> None:
    hero = move.fresh(hero)
    ended = [working for working in hero.sorcery.workings if over(working)]
    if not ended:
        return
    before, endings = wounds.level(move, hero), move.game.hooks.endings
    hero = change(move, hero, workings=tuple(each for each in hero.sorcery.workings if each not in ended))
    keys = tuple(each.name for each in ended)
    move.emit(WorkingsEnded(character=hero.id, name=hero.name, workings=keys, ran_out=ran_out), hero)
    if wounds.level(move, hero) != before:
        wounds.announce(move, hero)
    for working in ended:
        if follow := move.game.hooks.taking_back.get(working.name) or (endings.get(working.name) if ran_out else None):
            follow(move, move.fresh(hero), working)


def everywhere(table: SeaTable) -> Iterator[tuple[Hero, Working]]:
    return ((hero, working) for hero in table.all(Hero) for working in hero.sorcery.workings)


def _round_passes(move: SeaMove, hero: Hero) -> None:
    end(move, hero, lambda working: working.lasts == "rounds" and working.left == 1, ran_out=True)
    held = move.fresh(hero).sorcery.workings
    ticked = tuple(each.but(left=each.left - 1) if each.lasts == "rounds" and each.left else each for each in held)
    if ticked != held:
        change(move, hero, workings=ticked)


def end_with_spans(move: SeaMove, hero: Hero, spans: tuple[Span, ...]) -> None:
    if not hero.sorcery.workings:
        return
    if "scene" in spans:
        end(move, hero, lambda working: working.lasts in ("roll", "rounds", "scene"), ran_out=True)
    elif "skirmish" in spans:
        end(move, hero, lambda working: working.lasts == "rounds", ran_out=True)
    elif "round" in spans:
        end(move, hero, lambda working: working.lasts == "rounds" and not working.left, ran_out=True)
    elif "this turn" in spans:
        _round_passes(move, hero)


def count_roll(move: SeaMove, roll: Roll) -> None:
    hero = move.character(roll.plan.character)
    if not hero.sorcery.workings:
        return
    watching = [each for each in hero.sorcery.workings if each.name in roll.plan.watched]
    for used in (each for each in watching if each.lasts == "roll"):
        replace(move, hero, used, None)
    # A power that watches a roll and is not used up by it is broken by it, as hiding is by an attack.
    end(move, hero, lambda working: working in watching and isinstance(move.content.workings[working.name], Power))
    # Outside a skirmish a roll stands for a round, and an attack and its damage are one.
    kind = roll.sequel.name if roll.sequel else ""
    whole = kind == "damage" or (roll.plan.is_check and kind != "parry" and not (kind == "attack" and roll.success))
    if whole and not hero.fight.round:
        _round_passes(move, hero)


def days_pass(move: SeaMove, hero: Hero) -> None:
    def due(working: Working) -> bool:
        return working.lasts == "days" and working.left <= move.settings.day

    if not hero.fight.round:
        end(move, hero, lambda working: working.lasts == "rounds", ran_out=True)
    # One working's end can begin another, which may be over too by now.
    while any(map(due, move.fresh(hero).sorcery.workings)):
        end(move, hero, due, ran_out=True)
