"""A skirmish played out by standing orders."""

from collections.abc import Iterator

from rules.core.errors import Refusal
from rules.core.faces import Dice
from rules.forecast import simulations
from rules.forecast.simulations import (
    MOST_ROUNDS,
    Fate,
    FightWording,
    FixedDice,
    ForecastRequest,
    Outcome,
    Scenario,
    Simulation,
    Targeting,
)
from rules.language.translate import Message, tr
from rules.seventh_sea.character import arms
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaMove, SeaTable, TableOptions
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.effects import Effect, FlagEffect
from rules.seventh_sea.effects import effective_stats, wounds
from rules.seventh_sea.forecast import tactics
from rules.seventh_sea.forecast.quick_skirmish import QuickSkirmish
from rules.seventh_sea.skirmish import attacks, exchanges, lifecycle, resolution, stances, turns

_TACTICS = Message(
    "weapons drawn and Initiative rolled, everyone makes plain attacks on a random foe until that foe is Down, "
    "and parries and spends Soul on Wounds by standing orders."
)
_LEFT_OUT = Message(
    "Drama, Raises, maneuvers, sorcery, techniques that are chosen, defensive stances, distance, and flight."
)
_SKIRMISH = FightWording(
    Message("Playing the skirmish out…"),
    Message("{percent} that the skirmish goes to the players"),
    Message("{percent} that the skirmish goes to {side}"),
)
_IDLE = ("use", "bought", "session", "month", "dash")


class Skirmish:
    """Played by the very moves that a table makes. It is some fifty times slower than a `QuickSkirmish`."""

    def __init__(self, table: SeaTable, scenario: Scenario) -> None:
        self.table, self.scenario = table, scenario
        self._fighters = [table.character(one.id) for side in scenario.sides for one in side]
        self._places = {hero.id: at for at, hero in enumerate(self._fighters)}

    def _act(self, move: SeaMove, hero: Hero, targeting: Targeting) -> None:
        stances.follow_orders(move, hero)
        for _ in range(tactics.MOST_ATTACKS):
            if targeting.decided or self._places[hero.id] not in targeting.standing:
                return
            blow = tactics.next_blow(move, hero, self._fighters[targeting.foe(self._places[hero.id])])
            if blow is None:
                return
            attacks.strike(move, blow)
            while waiting := exchanges.under_way(move, move.open_scene().id):
                resolution.advance(move, waiting[0], by_orders=True)
            self._count_the_fallen(move, targeting)

    def _count_the_fallen(self, move: SeaMove, targeting: Targeting) -> None:
        for at in list(targeting.standing):
            if (hero := move.fresh(self._fighters[at])).wounds and wounds.level(move, hero).grave:
                targeting.fall(at)

    def play(self, dice: Dice) -> Outcome:
        move = simulations.scratch(self.table, dice)
        lifecycle.start(move)
        targeting, rounds = Targeting(simulations.side_numbers(self.scenario.sides), dice), 0
        while not targeting.decided and (turn := turns.current(move)) and turn.round <= MOST_ROUNDS:
            move, rounds = simulations.scratch(move, dice), turn.round
            for key in turn.actors:
                self._act(move, move.character(key), targeting)
            if not targeting.decided:
                turns.end_turn(move)
                self._count_the_fallen(move, targeting)
        ends = [(hero, wounds.level(move, hero)) for hero in map(move.fresh, self._fighters)]
        fates = (Fate(level.grave, level.name == "Dead", hero.wounds) for hero, level in ends)
        return Outcome(targeting.winner, rounds, tuple(fates))


def _needs_every_rule(effect: Effect) -> bool:
    if effect.on in _IDLE:
        return False
    shatters = isinstance(effect, FlagEffect) and effect.flag == "shatters"
    return effect.on != "always" or effect.once or shatters or any("turn:" in clause for clause in effect.when)


def _unfollowed(content: Content, hero: Hero) -> Iterator[str]:
    """The names of a character's features that a quick forecast ignores, because they are set off during a fight."""
    features = [source.feature for source in effective_stats.sources(content, hero)]
    features += [feature for item in arms.in_hand(content, hero) for feature in arms.features(content, item)]
    yield from (feature.label for feature in features if any(map(_needs_every_rule, feature.effects)))
    yield from (
        content.modifications[name].label
        for item in arms.in_hand(content, hero)
        for name in item.modifications
        if name == "Built-in Pistol"
    )


def set_up_fight(table: SeaTable, request: ForecastRequest) -> Simulation:
    """A skirmish from its first round, with the Wounds and the Soul that everyone has now."""
    scene = simulations.chosen_scene(table, request)
    if request.arena not in ("", "combat"):
        raise Refusal(tr("A skirmish has no arena. Leave arena: out."), "no-arena")
    fighting = scene.skirmish.fighters if scene.skirmish and not (request.who or request.against) else None

    def fights(hero: Hero) -> bool:
        return (fighting is None or hero.id in fighting) and not wounds.level(table, hero).grave

    sides = simulations.take_sides(table, scene, request, fights)
    simulations.must_be_playable(sides)
    fighters = [hero for side in sides for hero in side]
    move = simulations.scratch(
        simulations.stage(table, scene.but(skirmish=None), fighters, table.all(TableOptions)), FixedDice(False)
    )
    for hero in fighters:
        tactics.stand_ready(move, move.fresh(hero))
    unfollowed = (
        ()
        if request.thorough
        else tuple({name: 0 for hero in fighters for name in _unfollowed(table.content, move.fresh(hero))})
    )
    scenario = Scenario(
        _SKIRMISH, sides, tr("Down or worse"), tr("dead"), tr("Wounds"), _TACTICS(), _LEFT_OUT(), unfollowed
    )
    return (Skirmish if request.thorough else QuickSkirmish)(simulations.frozen(move), scenario)
