"""What a turn can be spent on besides an attack or a maneuver."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.chronica.character import ardor
from rules.chronica.character.ardor import Reason
from rules.chronica.character.sheet import Character, Move, Table
from rules.chronica.conflict import flow, state, turns
from rules.chronica.conflict.events import Conceded, LongMoveMade
from rules.chronica.conflict.state import Conflict
from rules.chronica.rolling import odds, rolls
from rules.chronica.rolling.checks import roll_against
from rules.chronica.rolling.pool_builder import BuiltPool, RollRequest, build_pool
from rules.chronica.rolling.rolls import Preview
from rules.chronica.rolling.sources import Situation, base_die
from rules.chronica.rolling.targets import Target
from rules.core import names
from rules.core.errors import Breach, Refusal
from rules.core.name_lists import grouped_names
from rules.language.translate import tr, tr_context, tr_plural

FREE_YARDS = 5


def actors(table: Table, conflict: Conflict | None, typed: str, *, extra: bool = False) -> list[Character]:
    """Those named who can act. A GM who names nobody means the one character or group of theirs that is up."""
    named = table.find_all(typed)
    if not named and conflict and table.is_gm and not table.active(table.seat):
        up = [table.character(key) for key in conflict.turn] if extra else state.up_now(table, conflict)
        named = [character for character in up if not character.is_players]
        named = named if len({character.group or character.id for character in named}) == 1 else []
    named = [table.must_control(character) for character in named or [table.subject(None)]]
    if any(character.hidden for character in named):
        raise Refusal(
            tr("That would show a hidden character on a public card. Use /npc reveal first."), "character-hidden"
        )
    if conflict is None or not any(conflict.fighter(character.id) for character in named):
        return named
    named = state.still_in(table, conflict, named)
    return named if conflict.arena == "chase" else turns.able(table, conflict, named, extra=extra)


def spend(move: Move, character: Character, extra: bool, against: Sequence[Character] = ()) -> None:
    """Use up an action that needs no roll."""
    turns.check(move, state.under_way(move), [character], extra=extra)
    turns.take(move, [character], extra=extra)
    if extra:
        ardor.pay(move, character, tr_context("what Ardor pays for", "an extra action"), Reason.EXTRA_ACTION)
        harmed = next((other for other in against if other.is_players), None)
        if not character.is_players and (payee := harmed or rolls.random_player(move)):
            ardor.shift(move, payee, 1, Reason.RECEIVED, character)
    move.tell(tr("That takes an action."), character)
    rolls.lapse(move, character)
    flow.carry_on(move)


def pass_turn(move: Move, typed: str = "", conflict_id: int | None = None, round_: int | None = None) -> None:
    """A button gives the conflict and the round that it was drawn for."""
    conflict = state.under_way(move, conflict_id)
    if round_ not in (None, conflict.round):
        raise Refusal(
            tr(
                "That button was for round {old_round}, and this is round {round}. Use the newest tracker.",
                old_round=round_,
                round=conflict.round,
            ),
            "round-over",
        )
    if conflict.arena == "chase":
        raise Refusal(
            tr("In a chase everyone runs every round. To give up, use /conflict concede."), "no-passing-in-chase"
        )
    # The GM may skip anyone, even out of order or with a question still open.
    passing = actors(move, conflict, typed)
    if move.is_gm and typed:
        waiting = {fighter.character for fighter in state.yet_to_act(move, conflict)}
        passing = [character for character in move.find_all(typed) if character.id in waiting] or passing
    for character in passing:
        if turns.must_stand(move, conflict, character).acted:
            raise Refusal(
                tr("{character} has already had a turn this round. Wait for the next.", character=character.name),
                "turn-over",
            )
    if not move.is_gm:
        turns.check(move, conflict, passing, extra=False)
    turns.take(move, passing, extra=False)
    move.change(conflict, turn=())
    who = names.listing(grouped_names(character.name for character in passing))
    move.tell(tr_plural("{who} passes", "{who} pass", len(passing), who=who), *passing)
    flow.carry_on(move)


def concede(move: Move, typed: str = "") -> None:
    conflict = state.under_way(move)
    yielding = state.still_in(move, conflict, state.controlled(move, typed))
    for character in yielding:
        fighter = turns.must_stand(move, conflict, character)
        own_turn = move.is_gm or conflict.arena == "chase" or not fighter.acted or character.id in conflict.turn
        move.require(
            own_turn,
            tr(
                "Conceding is done on one's own turn, and {character}'s is over. Wait for the next round.",
                character=character.name,
            ),
            Breach("concede-out-of-turn", "Conflicts", character.id),
        )
        state.update(move, character.id, conceded=True)
    called = tuple(character.name for character in yielding)
    move.emit(Conceded(character=yielding[0].id, arena=conflict.arena, names=called), *yielding)
    flow.carry_on(move)


def corner(move: Move, typed: str, cornered: bool) -> None:
    move.gm_only(tr("Only the GM can rule that someone has no room to move."))
    for character in state.controlled(move, typed):
        turns.must_stand(move, state.under_way(move), character)
        state.update(move, character.id, cornered=cornered)
        name = character.name
        move.tell(
            tr("{character} has no room to dodge", character=name)
            if cornered
            else tr("{character} has room to dodge again", character=name),
            character,
        )


def _ways_to_move(table: Table, mover: Character) -> list[str]:
    return mover.playing(table.content, "Dash", "Swim", "Climb", "Ride") or ["Dash"]


@dataclass(frozen=True, slots=True)
class LongMove:
    """Covering more ground in combat than a free step."""

    who: str = ""
    extra: bool = False

    def _movers(self, table: Table) -> list[Character]:
        conflict = state.under_way(table)
        if conflict.arena != "combat":
            raise Refusal(tr("A long move belongs to combat. Elsewhere, use /roll or /maneuver."), "not-combat")
        movers = actors(table, conflict, self.who, extra=self.extra)
        turns.check(table, conflict, movers, extra=self.extra)
        return movers

    def actor(self, table: Table) -> Character:
        return self._movers(table)[0]

    def title(self, table: Table) -> str:
        return tr("{character} makes a long move", character=self.actor(table).name)

    def skills(self, table: Table) -> Sequence[str]:
        return _ways_to_move(table, self.actor(table))

    def situation(self, table: Table, request: RollRequest) -> Situation:
        return Situation(surcharge=Reason.EXTRA_ACTION if self.extra else None, may_rush=True)

    def _build(self, table: Table, mover: Character, request: RollRequest) -> BuiltPool:
        legal = _ways_to_move(table, mover)
        base = base_die(table, mover, request.skill or legal[0])
        listed = names.listing(table.content.skill_names(legal), "or")
        table.require(
            base.skill in legal,
            tr("A long move is {skills}, not {skill}.", skills=listed, skill=base.label),
            Breach("not-a-movement-skill", "Combat", mover.id, base.skill),
        )
        return build_pool(table, mover, request.but(skill=base.skill), self.situation(table, request))

    def preview(self, table: Table, request: RollRequest) -> Preview:
        built = self._build(table, self.actor(table), request)
        return Preview(built, str(Target()), odds.chances(built.pool.dice, Target().against)[:1])

    def make(self, move: Move, request: RollRequest) -> None:
        movers = self._movers(move)
        pools = [self._build(move, mover, request) for mover in movers]
        rolls.warn(pools[0], request)
        turns.take(move, movers, extra=self.extra)
        for mover, built in zip(movers, pools, strict=True):
            checked = roll_against(move, built, Target(), "long-move")
            state.update(move, mover.id, halted=not checked.successes)
            yards = FREE_YARDS + checked.roll.primary
            move.emit(
                LongMoveMade(character=mover.id, name=mover.name, arrived=checked.successes > 0, yards=yards), mover
            )
        flow.carry_on(move)
