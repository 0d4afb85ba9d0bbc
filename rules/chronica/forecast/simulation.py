"""A conflict played out by standing orders, quickly enough to be played a thousand times.

A whole move takes far too long for that, and nearly all of it goes on working out pools that do not change. So
the real rules are asked once for each situation, and the answer is kept. A test holds this to the real moves, die
for die.
"""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple, cast, get_args

from rules.chronica.adventuring import gear
from rules.chronica.character import supplies, vigor
from rules.chronica.character.sheet import Character, Move, Table
from rules.chronica.character.supplies import SupplyRolled
from rules.chronica.conflict import actions, damage, staging, state
from rules.chronica.conflict.attacks import Attack
from rules.chronica.conflict.defence import Threat
from rules.chronica.conflict.exchange import Blow, Exchange
from rules.chronica.conflict.staging import ConflictRequest
from rules.chronica.content.catalogue import Content
from rules.chronica.content.labels import from_books
from rules.chronica.content.skills import Arena
from rules.chronica.rolling import pool
from rules.chronica.rolling.pool_builder import RollRequest
from rules.chronica.rolling.rolls import PoolThrown
from rules.core import names
from rules.core.errors import Refusal
from rules.core.faces import Dice
from rules.core.table import ref
from rules.forecast import simulations
from rules.forecast.simulations import (
    MOST_ROUNDS,
    Fate,
    FightWording,
    FixedDice,
    ForecastRequest,
    Outcome,
    Scenario,
    Targeting,
)
from rules.language.translate import Message, tr, tr_context

_TACTICS = Message(
    "in Reflex order, everyone makes their likeliest attack on a random foe until that foe is out, "
    "and defends by standing orders."
)
_LEFT_OUT = Message("Ardor, maneuvers, Vigor Rushes, split attacks, range, and conceding.")
_TIEBREAK = 1_000
FIGHT_WORDINGS: dict[Arena, FightWording] = {
    "combat": FightWording(
        Message("Playing the combat out…"),
        Message("{percent} that the combat goes to the players"),
        Message("{percent} that the combat goes to {side}"),
    ),
    "parley": FightWording(
        Message("Playing the parley out…"),
        Message("{percent} that the parley goes to the players"),
        Message("{percent} that the parley goes to {side}"),
    ),
    "subterfuge": FightWording(
        Message("Playing the subterfuge out…"),
        Message("{percent} that the subterfuge goes to the players"),
        Message("{percent} that the subterfuge goes to {side}"),
    ),
    "chase": FightWording(
        Message("Playing the chase out…"),
        Message("{percent} that the chase goes to the players"),
        Message("{percent} that the chase goes to {side}"),
    ),
}


def take_turn(move: Move, actor: int, foe: int) -> None:
    """Load a crossbow that is in hand, or else make the attack that /attack would."""
    character = move.character(actor)
    slow = (tool for tool in character.tools if tool.in_hand and tool.slow_to_load and not tool.loaded)
    with suppress(Refusal):
        if state.combatant(move, character) and any(not supplies.is_empty(character, tool) for tool in slow):
            gear.load(move, ref(actor))
        else:
            Attack(ref(foe), ref(actor)).make(move, RollRequest())
        return
    actions.pass_turn(move, ref(actor))


def in_order(content: Content, fighters: list[Character], dice: Dice) -> list[int]:
    rolled = [
        (dice.roll(fighter.skill(fighter.best_at(content, "Reflex"))), dice.roll(_TIEBREAK)) for fighter in fighters
    ]
    return sorted(range(len(fighters)), key=rolled.__getitem__, reverse=True)


class _Turn(NamedTuple):
    skill: str
    dice: tuple[int, ...]
    supply: int | None
    after: "_Sheet"
    after_waste: "_Sheet"
    """The sheet if the supply's roll lowers it."""


@dataclass(eq=False, slots=True)
class _Sheet:
    """A fighter with their tools in one state, and what the rules have said about them."""

    character: Character
    turns: dict[int, _Turn] = field(default_factory=dict)
    defences: dict[tuple[int, str, int, bool], tuple[tuple[int, ...], ...]] = field(default_factory=dict)


class ConflictSimulation:
    """One conflict, set up once and played many times."""

    def __init__(self, table: Table, scenario: Scenario) -> None:
        self.table, self.scenario = table, scenario
        self.fighters = [table.character(one.id) for side in scenario.sides for one in side]
        self.sides = simulations.side_numbers(scenario.sides)
        self._sheets = [[_Sheet(fighter)] for fighter in self.fighters]
        self._vigor = [vigor.of(table, fighter) for fighter in self.fighters]
        self._injuries = state.under_way(table).injuries

    def _scratch_move(self, sheet: _Sheet, current: int, dice: Dice) -> Move:
        move = simulations.scratch(self.table, dice)
        move.put(sheet.character)
        vigor.shift(move, sheet.character, current - vigor.of(move, sheet.character))
        return move

    def _sheet(self, at: int, move: Move) -> _Sheet:
        tools = move.fresh(self.fighters[at]).tools
        if not (known := next((sheet for sheet in self._sheets[at] if sheet.character.tools == tools), None)):
            self._sheets[at].append(known := _Sheet(self.fighters[at].but(tools=tools)))
        return known

    def _turn(self, at: int, sheet: _Sheet, current: int, foe: int) -> _Turn:
        low, high = (self._scratch_move(sheet, current, FixedDice(high)) for high in (False, True))
        for move in (low, high):
            take_turn(move, sheet.character.id, self.fighters[foe].id)
        roll = next((event.roll for event in low.events if isinstance(event, PoolThrown)), None)
        supply = next((event.die for event in low.events if isinstance(event, SupplyRolled)), None)
        skill, dice = (roll.skill, tuple(thrown.die for thrown in roll.dice)) if roll else ("", ())
        sheet.turns[current] = _Turn(skill, dice, supply, self._sheet(at, high), self._sheet(at, low))
        return sheet.turns[current]

    def _defence(self, sheet: _Sheet, key: tuple[int, str, int, bool], attacker: int) -> tuple[tuple[int, ...], ...]:
        """The reaction's dice, if one is ordered, and the passive defence's."""
        current, skill, primary, reacted = key
        move, defender = self._scratch_move(sheet, current, FixedDice(False)), sheet.character
        state.update(move, defender.id, reactions=int(reacted))
        conflict = state.under_way(move)
        blow = Blow(faces=(primary,), target=defender.id, target_name=defender.name, defender=defender.id)
        exchange = Exchange(
            **move.asking(), scene=conflict.scene, purpose="attack", arena=conflict.arena, blows=(blow,)
        )
        threat = Threat(move, exchange, blow, self.fighters[attacker], skill)
        reaction = threat.ordered_reaction()
        sheet.defences[key] = (
            threat.reaction(reaction).pool.dice if reaction else (),
            threat.passive(RollRequest()).pool.dice,
        )
        return sheet.defences[key]

    def play(self, dice: Dice) -> Outcome:
        roll, fighters = dice.roll, self.fighters
        sheets, current = [known[0] for known in self._sheets], list(self._vigor)
        reacted, injured = [False] * len(fighters), [False] * len(fighters)
        order, targeting, rounds = in_order(self.table.content, fighters, dice), Targeting(self.sides, dice), 0
        while rounds < MOST_ROUNDS and not targeting.decided:
            rounds += 1
            for at in order:
                if targeting.decided or not current[at]:
                    continue
                foe, reacted[at] = targeting.foe(at), False
                turn = sheets[at].turns.get(current[at]) or self._turn(at, sheets[at], current[at], foe)
                faces = [roll(die) for die in turn.dice]
                wasted = turn.supply and supplies.after_use(turn.supply, roll(turn.supply)) != turn.supply
                sheets[at] = turn.after_waste if wasted else turn.after
                if not faces:
                    continue
                primary = max(faces)
                key = (current[foe], turn.skill, primary, reacted[foe])
                reaction, passive = sheets[foe].defences.get(key) or self._defence(sheets[foe], key, at)
                reacted[foe] = reacted[foe] or bool(reaction)
                defence = [roll(die) for die in reaction]
                if not pool.successes(defence, primary + 1):
                    defence = [roll(die) for die in passive]
                if beaten := pool.successes(defence, primary + 1):
                    current[foe] = min(current[foe] + beaten - 1, fighters[foe].full_vigor)
                    continue
                ways = damage.ways_to_take(pool.successes(faces, max(defence)), current[foe], injuries=self._injuries)
                way = damage.by_orders(ways, fighters[foe], current[foe])
                current[foe] -= way.vigor
                injured[foe] = injured[foe] or bool(way.injury)
                if not current[foe]:
                    targeting.fall(foe)
        fates = (
            Fate(not left, hurt, one.full_vigor - left)
            for one, left, hurt in zip(fighters, current, injured, strict=True)
        )
        return Outcome(targeting.winner, rounds, tuple(fates))


def _refs(side: list[Character]) -> str:
    return "; ".join(ref(one.id) for one in side)


def set_up_fight(table: Table, request: ForecastRequest) -> ConflictSimulation:
    """The conflict under way, from the start of a round; or one that has yet to start."""
    scene = simulations.chosen_scene(table, request)
    going = None if request.who or request.against or scene.hidden else state.current(table)
    arena = cast(
        Arena,
        names.pick(request.arena or (going.arena if going else "combat"), from_books(get_args(Arena)), tr("arena")),
    )
    if arena == "chase":
        raise Refusal(
            tr("A chase turns on terrain that you pick leg by leg, so it has no forecast. Try /odds for a leg."),
            "no-forecast-for-chase",
        )
    if going and going.arena == arena:
        numbers = sorted({fighter.side for fighter in going.fighters})
        sides = [side for number in numbers if (side := state.characters_standing(table, going, number))]
    else:
        tame = {key for one in table.all(Character) if one.is_players for key in one.animals}
        going, named = None, table.find_all(request.who) + table.find_all(request.against)
        sides = simulations.take_sides(table, scene, request, lambda one: one.id not in tame or one in named)
    simulations.must_be_playable(sides)

    ordered = [one.but(away=True, imposed=(), orders=one.orders.but(ask=False)) for side in sides for one in side]
    animals = [animal for one in ordered for key in one.animals if (animal := table.get(Character, key))]
    move = simulations.scratch(simulations.stage(table, scene, ordered, animals), FixedDice(False))
    injuries = going.injuries if going else None
    staging.start(move, ConflictRequest(arena, who=_refs(sides[0]), against=_refs(sides[1]), injuries=injuries))
    for number, side in enumerate(sides[2:], 3):
        staging.join(move, _refs(side), number)
    if going:
        move.change(move.open_scene(), lost=scene.lost)
        for fighter in going.fighters:
            state.update(move, fighter.character, cornered=fighter.cornered)
    return ConflictSimulation(
        simulations.frozen(move),
        Scenario(
            FIGHT_WORDINGS[arena],
            sides,
            tr_context("at 0 Vigor", "out"),
            tr("injured"),
            tr("Vigor lost"),
            _TACTICS(),
            _LEFT_OUT(),
        ),
    )
