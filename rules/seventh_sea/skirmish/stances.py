"""Stances."""

from rules.seventh_sea import asks, conditions, plans, rolls
from rules.seventh_sea.figure import Figure
from rules.seventh_sea.rolls import Roll, Sequel
from rules.seventh_sea.sheet import Hero
from rules.seventh_sea.state import SeaMove, change_fight


def brace(move: SeaMove, hero: Hero, *, anew: bool = False) -> None:
    """Make this round's Full Defense roll, unless a mastery lets the last one stand."""
    hero = move.fresh(hero)
    fight = hero.fight
    if fight.stance != "Full Defense" or not fight.round or fight.defended_in == fight.round:
        return
    if anew or not (fight.defended_in and Figure(hero).flag("keeps Full Defense")):
        ask = asks.named(hero, "Defense").but(tags=("roll:full defense",), title="rolls Full Defense")
        change_fight(move, hero, defended_in=fight.round)
        rolls.make(move, plans.plan(move, hero, ask), Sequel(name="full defense"), brief=True)


@rolls.sequel("full defense")
def _braced(move: SeaMove, roll: Roll, then: Sequel, before: Roll | None) -> None:
    hero, bonus = move.character(roll.plan.character), max(0, -(-roll.total // 2))
    if hero.fight.stance == "Full Defense":
        move.tell(f"Full Defense adds {bonus} to {hero.name}'s Armor TN", change_fight(move, hero, full_defense=bonus))


def adopt(move: SeaMove, hero: Hero, stance: str) -> None:
    """Before a skirmish this picks the opening stance. In the first round it may still be changed until one's turn."""
    fight = hero.fight
    barred = conditions.stance_bar(Figure(hero), stance)
    move.require(not barred, f"{hero.name} is {barred}, which forbids the {stance} stance. Choose another.")
    opening = fight.round == 1 and fight.turn == "waiting" and not fight.begun
    move.require(
        not fight.round or opening or (fight.turn == "own" and not fight.committed),
        f"A stance is chosen at the start of one's turn, and {hero.name}'s is not starting. Wait for the next.",
    )
    # Center and Full Defense fill the turn. Any other can still be changed until the first action.
    fixed = not fight.round or (fight.turn == "own" and stance in ("Center", "Full Defense"))
    # Within a round the first Full Defense roll stands, so stepping out and back in gains nothing.
    rolled = fight.defended_in if stance == fight.stance or fight.defended_in == fight.round else 0
    change_fight(move, hero, stance=stance, committed=fight.committed or fixed, defended_in=rolled)
    move.tell(f"{hero.name} takes the {stance} stance", hero)
    brace(move, hero, anew=True)


def follow_orders(move: SeaMove, hero: Hero) -> None:
    if not (hero.fight.committed or conditions.stance_bar(Figure(hero), hero.orders.stance)):
        change_fight(move, hero, stance=hero.orders.stance)
