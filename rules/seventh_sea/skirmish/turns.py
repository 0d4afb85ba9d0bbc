"""The turns and rounds of a skirmish: whose turn it is, ending it and delaying it."""

from collections.abc import Iterable, Sequence
from typing import Literal

from rules.core.campaign import Wait
from rules.core.errors import Refusal
from rules.core.events import Event
from rules.language.translate import tr, tr_context
from rules.saving.embedded_events import embed
from rules.seventh_sea.adventuring import conditions
from rules.seventh_sea.character.fight import ACTIONS
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import Logged, SeaMove, SeaScene, SeaTable, Skirmish, change_fight
from rules.seventh_sea.content.effects import Feature
from rules.seventh_sea.effects import triggers, wounds
from rules.seventh_sea.effects.effective_stats import EffectiveStats
from rules.seventh_sea.rolling import rolls
from rules.seventh_sea.skirmish import exchanges, grapples, holds, stances
from rules.seventh_sea.skirmish.initiative import gangs, initiative, label, order

_MOST_IDLE_ROUNDS = 3
"""If nobody can do anything for this long, the next turn waits for a person all the same."""

TurnEnding = Literal["over", "delayed", "overtaken", "skirmish over"]


class RoundBegan(Event):
    """A round after the first."""

    tag = "RoundBegan"

    round: int


class TurnEnded(Event):
    tag = "TurnEnded"

    name: str
    """Whose turn it was."""
    how: TurnEnding
    ahead: str = ""
    """Who overtook it, by a change of Initiative."""


class TurnLost(Event):
    tag = "TurnLost"

    name: str
    cause: str
    """The id of the condition or feature that took it."""
    cause_name: str


class SteppedIn(Event):
    """A character took the turn that they had delayed."""

    tag = "SteppedIn"

    name: str


class Turn(Logged):
    """The turn under way. The members of a group that share an Initiative take theirs together."""

    tag = "Turn"

    scene: int
    round: int
    actors: tuple[int, ...]
    name: str
    rolls: tuple[int, ...] = ()
    """The rolls told on its card."""

    @property
    def needs(self) -> Iterable[int]:
        return (self.scene, *self.actors)

    def watches(self, table: SeaTable) -> Iterable[int]:
        """Any fighter's Wounds can decide whether a side is beaten."""
        scene = table.get(SeaScene, self.scene)
        return (*self.needs, *(scene.skirmish.fighters if scene and scene.skirmish else ()))

    @property
    def waits(self) -> tuple[Wait, ...]:
        return (Wait(self.actors[0], tr_context("task", "act")),)


def current(table: SeaTable, scene: SeaScene | None = None) -> Turn | None:
    scene = scene or table.scene
    return next((turn for turn in table.all(Turn) if scene and turn.scene == scene.id), None)


def under_way(table: SeaTable) -> tuple[SeaScene, Skirmish]:
    scene = table.open_scene()
    if scene.skirmish is None:
        raise Refusal(tr("No skirmish is under way here. The GM begins one with /skirmish start."), "no-skirmish")
    return scene, scene.skirmish


def actor(table: SeaTable, who: str) -> Hero:
    """Whoever was named. Otherwise a player's own hero, and for the GM the character whose turn it is."""
    turn = current(table)
    if not who and table.is_gm and turn:
        theirs = [hero for hero in map(table.character, turn.actors) if not hero.is_players]
        ready = [
            hero for hero in theirs if (hero.fight.actions or hero.fight.attacks) and not wounds.is_out(table, hero)
        ]
        if theirs or not table.active(table.seat):
            return (ready or theirs or [table.character(turn.actors[0])])[0]
    if not who and turn and (up := table.character(turn.actors[0])).lent_to == table.seat:
        return up
    return table.acting(who)


def close(move: SeaMove, turn: Turn, how: TurnEnding, ahead: str = "") -> None:
    with move.answering(turn):
        move.emit(TurnEnded(name=turn.name, how=how, ahead=ahead))


def _finish(move: SeaMove, scene: SeaScene, turn: Turn) -> None:
    for hero in map(move.character, turn.actors):
        if not wounds.is_out(move, hero):
            stances.brace(move, hero, anew=False)
        triggers.expire(move, hero, "this turn")
        change_fight(move, hero, turn="acted", committed=False)
    for hero in order(move, scene):
        if hero.fight.attacks:
            change_fight(move, hero, attacks=0)
    exchanges.tidy(move, turn.actors, before=turn.id)
    close(move, turn, "over")


def _end_turn_effects(move: SeaMove, holder: Hero, acting: int) -> None:
    triggers.lift(move, holder, lambda each: each.effect.lasts == "turn" and (each.ends_with or holder.id) == acting)


def _begin_turn(move: SeaMove, hero: Hero) -> None:
    sword = hero.at("hand")
    change_fight(
        move,
        hero,
        begun=True,
        committed=hero.fight.round == 1 and hero.fight.stance in stances.FILLING,
        position=hero.fight.position if sword and sword.name == "Greatsword" else "",
    )
    triggers.fire(move, EffectiveStats(move.content, move.fresh(hero)), "turn")
    if move.fresh(hero).fight.grapple:
        grapples.contest_control(move, hero)
    if held := move.fresh(hero).lasting:
        due = (e.but(effect=e.effect.but(lasts="this turn")) if e.effect.lasts == "next turn" else e for e in held)
        move.change(hero, lasting=tuple(due))


def _open(move: SeaMove, scene: SeaScene, gang: list[Hero]) -> None:
    fighters = order(move, scene)
    first = not any(hero.fight.turn == "acted" for hero in fighters)
    for hero in gang:
        # A turn held until everyone else has gone was held all the way down to Initiative 0.
        change_fight(
            move,
            hero,
            turn="own",
            first=first,
            held=initiative(move.content, hero) if hero.fight.delayed else hero.fight.held,
        )
        for other in () if hero.fight.committed else fighters:
            _end_turn_effects(move, other, hero.id)
        if not hero.fight.begun:
            _begin_turn(move, hero)
    actors = tuple(hero.id for hero in gang)
    turn = Turn(**move.asking(), scene=scene.id, round=gang[0].fight.round, actors=actors, name=label(gang))
    move.put(turn.but(channel=scene.channel))


def _new_round(move: SeaMove, scene: SeaScene, skirmish: Skirmish) -> None:
    """The Reactions stage, and then the start of the next round."""
    fighters = order(move, scene)
    still_up = [hero for hero in fighters if not wounds.is_out(move, hero)]
    for hero in fighters:
        triggers.expire(move, hero, "round")
    for hero in still_up:
        conditions.recover(move, move.fresh(hero))
        triggers.fire(move, EffectiveStats(move.content, move.fresh(hero)), "round end")
        for foe in (foe for foe in still_up if foe.id in hero.fight.struck and hero.id not in foe.fight.struck):
            triggers.fire(move, EffectiveStats(move.content, move.fresh(hero), foe=move.fresh(foe)), "bested")
    for hero in still_up:
        triggers.fire(move, EffectiveStats(move.content, move.fresh(hero)), "round")
    for hero in fighters:
        move.change(hero, fight=move.fresh(hero).fight.next_round())
    move.change(scene, skirmish=skirmish.but(round=skirmish.round + 1))
    move.emit(RoundBegan(round=skirmish.round + 1))
    move.lowers_tracker = True


def _due(table: SeaTable, scene: SeaScene) -> list[Hero]:
    """Whoever should be acting now, with the rest of their gang. Those who delayed come last."""
    waiting = [hero for hero in order(table, scene) if hero.fight.turn != "acted" and not wounds.is_out(table, hero)]
    waiting.sort(key=lambda hero: hero.fight.delayed)
    gang = gangs(waiting)[0] if waiting else []
    return [
        hero
        for hero in gang
        if (initiative(table.content, hero), hero.fight.delayed)
        == (initiative(table.content, gang[0]), gang[0].fight.delayed)
    ]


def _stopped_by(stats: EffectiveStats) -> Feature | None:
    """Whatever takes the turn away. The Center stance does not: it is how the turn is spent."""
    feature = stats.flagged_by("no actions")
    return feature if feature and feature.id != "Center" else None


def _has_nothing_left(table: SeaTable, hero: Hero) -> bool:
    fight, stats = hero.fight, EffectiveStats(table.content, hero)
    if wounds.is_out(table, hero) or _stopped_by(stats):
        return True
    if fight.committed and fight.stance == "Full Defense":
        return fight.actions < ACTIONS or not stats.flag("acts in Full Defense")
    return fight.committed and (fight.stance == "Center" or not fight.actions)


def _idle(table: SeaTable, hero: Hero) -> bool:
    return hero.away or (bool(hero.wounds) and wounds.level(table, hero).grave)


def beaten(table: SeaTable, scene: SeaScene) -> bool:
    """Whether the heroes, or all who fight them, are Down or worse. The GM says whether that is the end."""
    fighters = order(table, scene)
    able = {hero.is_players for hero in fighters if not (hero.wounds and wounds.level(table, hero).grave)}
    return not able or len(able) < len({hero.is_players for hero in fighters})


def let_go_of(move: SeaMove, fallen: Hero, fighters: Sequence[Hero]) -> None:
    """End the holds of someone who has fallen or left, and the others' effects that depend on them."""
    holds.release_bind(move, fallen)
    grapples.leave(move, fallen)
    for other in fighters:
        triggers.lift(move, other, lambda lasting: fallen.id in (lasting.ends_with, lasting.against))


def carry_on(move: SeaMove, scene: SeaScene) -> None:
    """End a turn that has nothing left in it, and pass for the absent, until somebody has a choice."""
    rounds, told, before = 0, len(move.events), current(move, scene)
    while (skirmish := (scene := move.fresh(scene)).skirmish) and not exchanges.under_way(move, scene.id):
        fighters = list(map(move.character, skirmish.fighters))
        fallen = [hero for hero in fighters if wounds.is_out(move, hero)]
        for hero in fallen:
            let_go_of(move, hero, [other for other in fighters if other.lasting])
        turn, due = current(move, scene), _due(move, scene)
        if turn is None and due:
            _open(move, scene, due)
        elif turn is None and len(fallen) < len(fighters):
            rounds += 1
            _new_round(move, scene, skirmish)
        elif turn is None or rounds >= _MOST_IDLE_ROUNDS or not _end_unasked(move, scene, turn, due):
            break
    if (turn := current(move, scene)) and not (before and before.id == turn.id):
        _tell_on_card(move, turn, told)


def _tell_on_card(move: SeaMove, turn: Turn, start: int) -> None:
    """Whatever came between two turns is told on the card of the second, so that it is read in its order."""
    between = [at for at in range(start, len(move.events)) if not (move.events[at].card or move.events[at].secret)]
    for at in between:
        move.events[at] = move.events[at].but(card=turn.id)
    events = [move.events[at] for at in between]
    made = tuple(event.roll.id for event in events if isinstance(event, rolls.Rolled))
    move.change(turn, log=(embed(events),), rolls=made)


def _end_unasked(move: SeaMove, scene: SeaScene, turn: Turn, due: list[Hero]) -> bool:
    """End the turn under way if it needs nobody's choice, and say whether it ended."""
    actors, fighters = [move.character(key) for key in turn.actors], order(move, scene)
    if any(hero.fight.attacks and not _idle(move, hero) for hero in fighters):
        return False
    if all(_has_nothing_left(move, hero) for hero in actors):
        for hero in actors:
            if not wounds.is_out(move, hero) and (why := _stopped_by(EffectiveStats(move.content, hero))):
                move.emit(TurnLost(character=hero.id, name=hero.name, cause=why.id, cause_name=why.name), hero)
        _finish(move, scene, turn)
    elif due and due[0].id not in turn.actors and not any(hero.fight.committed for hero in actors):
        # The order has changed before they have done anything.
        for hero in actors:
            change_fight(move, hero, turn="waiting", first=False)
        close(move, turn, "overtaken", label(due))
    elif all(_idle(move, hero) for hero in actors) and not all(_idle(move, hero) for hero in fighters):
        _take_ordered_stances(move, [hero for hero in actors if hero.away])
        _finish(move, scene, turn)
    else:
        return False
    return True


def _take_ordered_stances(move: SeaMove, heroes: Sequence[Hero]) -> None:
    for hero in heroes:
        stances.follow_orders(move, hero)
        stance = move.fresh(hero).fight.stance
        move.emit(stances.StanceTaken(character=hero.id, name=hero.name, stance=stance, by_orders=True), hero)


def pass_by_orders(move: SeaMove, turn: Turn) -> None:
    """End a turn at its deadline. Whoever has not begun to act takes the stance of their standing orders."""
    _take_ordered_stances(move, [hero for hero in map(move.character, turn.actors) if not hero.fight.committed])
    end_turn(move, turn.id)


def _own_turn(move: SeaMove, turn_id: int | None) -> tuple[SeaScene, Turn]:
    scene, _ = under_way(move)
    turn = current(move)
    if turn is None or turn_id not in (None, turn.id):
        raise Refusal(tr("That turn is over. The tracker shows whose it is now."), "turn-over")
    move.must_control(move.character(turn.actors[0]))
    if exchanges.under_way(move, scene.id):
        raise Refusal(
            tr("An attack is still waiting for its answer. Answer it, or have the GM press Resolve."), "attack-waiting"
        )
    return scene, turn


def end_turn(move: SeaMove, turn_id: int | None = None) -> None:
    scene, turn = _own_turn(move, turn_id)
    _finish(move, scene, turn)
    carry_on(move, scene)


def may_delay(table: SeaTable, scene: SeaScene) -> bool:
    return any(hero.fight.turn == "waiting" and not wounds.is_out(table, hero) for hero in order(table, scene))


def delay(move: SeaMove, turn_id: int | None = None) -> None:
    """Let the next in line go first. The score stays as it is, and a turn cannot be carried into the next round."""
    scene, turn = _own_turn(move, turn_id)
    if not may_delay(move, scene):
        raise Refusal(
            tr("Nobody else is left to act this round, and a turn cannot be carried over. Act, or end the turn."),
            "nobody-to-wait-for",
        )
    last = max(hero.fight.delayed for hero in order(move, scene))
    for hero in map(move.character, turn.actors):
        change_fight(move, hero, turn="waiting", delayed=last + 1, first=False, held=0)
    close(move, turn, "delayed")
    carry_on(move, scene)


def step_in(move: SeaMove, who: str) -> None:
    """Take a delayed turn now, ahead of someone who has not yet begun theirs."""
    scene, _ = under_way(move)
    hero, turn = move.acting(who), current(move)
    if not hero.fight.delayed or hero.fight.turn != "waiting" or turn is None:
        raise Refusal(
            tr("{hero} has no delayed turn to take. Delay one first, with /skirmish delay.", hero=hero.name),
            "no-delayed-turn",
        )
    actors = [move.character(key) for key in turn.actors]
    if any(other.fight.committed for other in actors) or exchanges.under_way(move, scene.id):
        raise Refusal(tr("{name} is in the middle of a turn. Step in when it ends.", name=turn.name), "turn-under-way")
    for each in next(gang for gang in gangs(order(move, scene)) if hero in gang):
        if each.fight.delayed == hero.fight.delayed:
            change_fight(
                move, each, delayed=0, held=max(0, initiative(move.content, each) - initiative(move.content, actors[0]))
            )
    move.emit(SteppedIn(character=hero.id, name=hero.name), hero)
    carry_on(move, scene)
