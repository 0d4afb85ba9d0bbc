"""Whose turn it is, extra actions, the turning of rounds and the end of a conflict."""

from collections.abc import Sequence
from itertools import takewhile

from rules.by_post.deadlines import TurnPassed
from rules.chronica.character import vigor
from rules.chronica.character.sheet import Character, Move, Table
from rules.chronica.conflict import state
from rules.chronica.conflict.events import ConflictEnded, RoundBegan
from rules.chronica.conflict.state import Conflict, Fighter, Ongoing
from rules.core import names
from rules.core.errors import Breach, Forbidden, Refusal
from rules.language.translate import tr


class AlreadyActed(Forbidden):
    """A second action on a turn that is still open, which 1 Ardor would buy."""


def able(table: Table, conflict: Conflict, named: Sequence[Character], *, extra: bool) -> list[Character]:
    """The members of a group who can act now. If none can, the one whom `check` should refuse."""
    on_turn = [character for character in named if character.id in conflict.turn]
    if extra:
        return on_turn or list(named[:1])
    members, waiting = {character.id: character for character in named}, state.yet_to_act(table, conflict)
    unblocked = takewhile(lambda f: f.character in members or not state.is_ordered(conflict, f), waiting)
    now = [members[f.character] for f in unblocked if f.character in members]
    later = [members[f.character] for f in waiting if f.character in members]
    return now or (later or on_turn or list(named))[:1]


def must_stand(table: Table, conflict: Conflict, character: Character) -> Fighter:
    fighter = conflict.fighter(character.id)
    if fighter is None:
        raise Refusal(
            tr("{character} is not in this conflict. /conflict join brings them in.", character=character.name),
            "not-in-conflict",
        )
    table.require(
        state.is_standing(table, conflict, character.id),
        tr("{character} is out of this conflict. Choose someone who is still standing.", character=character.name),
        Breach("out-of-conflict", "Conflicts", character.id),
    )
    return fighter


def check(table: Table, conflict: Conflict, actors: Sequence[Character], *, extra: bool) -> None:
    """Refuse an action, or an extra action, that these characters may not take now."""
    chase = conflict.arena == "chase"
    for actor in actors:
        fighter, name = must_stand(table, conflict, actor), actor.name
        asked = [w for one in state.in_progress(table, Ongoing) for w in one.waits if w.character == actor.id]
        table.require(
            chase or not asked,
            # Translators: {task} is one of the infinitives in the context "task", such as "defend".
            tr(
                "{character} has yet to {task}. Answer that first, or /todo.",
                character=name,
                task=asked[0].to if asked else "",
            ),
            Breach("question-open", "Turns", actor.id),
        )
        if extra:
            table.require(
                chase or actor.id in conflict.turn,
                tr(
                    "An extra action belongs to one's own turn, and this is not {character}'s. Act without extra.",
                    character=name,
                ),
                Breach("extra-action-out-of-turn", "Turns", actor.id),
            )
            table.require(
                not fighter.halted,
                tr(
                    "{character}'s move fell short, so nothing more can be done this turn. Act next round, at no cost.",
                    character=name,
                ),
                Breach("move-fell-short", "Combat", actor.id),
            )
            table.require(
                fighter.extras < vigor.of(table, actor),
                tr(
                    "{character} can take no more extra actions than their Vigor. Wait for the next round.",
                    character=name,
                ),
                Breach("too-many-extra-actions", "Turns", actor.id),
            )
            continue
        if fighter.acted and actor.id in conflict.turn and not fighter.halted:
            rule = tr("{character} has already acted this round. An extra action costs 1 Ardor.", character=name)
            table.forbid(AlreadyActed(rule, Breach("already-acted", "Turns", actor.id)))
        else:
            table.require(
                not fighter.acted,
                tr("{character} has already acted this round. Wait until everyone has had a turn.", character=name),
                Breach("turn-over", "Turns", actor.id),
            )
        waiting = state.yet_to_act(table, conflict)
        ahead = waiting[: waiting.index(fighter)] if fighter in waiting else []
        first = [
            table.character(f.character).name
            for f in ahead
            if state.is_ordered(conflict, f) and all(f.character != a.id for a in actors)
        ]
        advice = (
            tr("Wait for your turn.") if fighter.initiative else tr("Wait, or roll initiative to dispute the order.")
        )
        table.require(
            not first,
            tr(
                "By initiative, {others} must act before {character}. {advice}",
                others=names.listing(first),
                character=name,
                advice=advice,
            ),
            Breach("out-of-order", "Initiative", actor.id),
        )


def take(move: Move, actors: Sequence[Character], *, extra: bool) -> None:
    """Mark an action as taken. A new turn also renews the free reaction."""
    conflict = state.under_way(move)
    acting = {actor.id for actor in actors}

    def after(fighter: Fighter) -> Fighter:
        if extra:
            return fighter.but(extras=fighter.extras + 1)
        return fighter.but(acted=True, extras=0, weapons=(), halted=False, reactions=0, parried=())

    roster = tuple(after(fighter) if fighter.character in acting else fighter for fighter in conflict.roster)
    turn = conflict.turn if extra else tuple(actor.id for actor in actors)
    move.change(conflict, roster=roster, turn=turn, since=move.actor.now)


def skip(move: Move, character: Character) -> None:
    """Use up a turn that its player is not here to take. Whoever acted last may still add extra actions."""
    before = state.under_way(move)
    take(move, [character], extra=False)
    move.change(before, turn=tuple(key for key in before.turn if key != character.id))


def anyone_present(table: Table, conflict: Conflict) -> bool:
    """If not, no turn passes by itself, or the rounds would never stop."""
    return not all(character.away for character in state.characters_standing(table, conflict))


def next_round(move: Move, conflict: Conflict) -> None:
    renewed = {"extras": 0, "reactions": 0, "parried": ()} if conflict.arena == "chase" else {}
    roster = tuple(fighter.but(acted=False, drew=False, **renewed) for fighter in conflict.roster)
    move.change(conflict, round=conflict.round + 1, roster=roster, since=move.actor.now)
    move.lowers_tracker = True


def victory(table: Table, conflict: Conflict, side: int) -> ConflictEnded:
    winners = tuple(table.character(fighter.character).name for fighter in conflict.fighters if fighter.side == side)
    return ConflictEnded(how="won", arena=conflict.arena, stakes=conflict.stakes, winner=side, winners=winners)


def decide(move: Move, conflict: Conflict, ended: ConflictEnded) -> None:
    move.change(conflict, result=ended)
    move.emit(ended)
    move.lowers_tracker = True


def settle(move: Move) -> None:
    """Once no roll is in progress: end the conflict if one side is left, or turn the round if all have acted."""
    conflict = state.current(move)
    if conflict is None or state.in_progress(move, Ongoing) or state.awaits_stage(move, conflict):
        return
    up = {character.id for character in state.characters_standing(move, conflict)}
    sides = {fighter.side for fighter in conflict.fighters if fighter.character in up}
    if not sides:
        decide(move, conflict, ConflictEnded(how="nobody-standing", arena=conflict.arena, stakes=conflict.stakes))
    elif len(sides) == 1:
        decide(move, conflict, victory(move, conflict, sides.pop()))
    elif conflict.arena != "chase":
        _pass_for_the_absent(move)
        if not state.yet_to_act(move, move.fresh(conflict)):
            next_round(move, move.fresh(conflict))
            move.emit(RoundBegan(round=conflict.round + 1))
            _pass_for_the_absent(move)


def _pass_for_the_absent(move: Move) -> None:
    """Only once nobody else can act, so that until then they can come back, or the GM can act for them."""
    conflict = state.under_way(move)
    if not any(move.character(fighter.character).away for fighter in conflict.fighters):
        return
    while anyone_present(move, conflict) and (up := state.up_now(move, move.fresh(conflict))):
        if not all(character.away and character.is_players for character in up):
            return
        for character in up:
            skip(move, character)
            move.emit(TurnPassed(character=character.id, name=character.name, away=True), character)
