"""Starting a conflict, changing its sides, cast and stakes, and ending it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Literal

from rules.campaigns import scenes
from rules.chronica.character import aspects, hands, vigor
from rules.chronica.character.aspect_events import AspectGained, Cause, report
from rules.chronica.character.sheet import OUTNUMBERED, Aspect, Character, Move, Scene, Table
from rules.chronica.conflict import flow, state, turns
from rules.chronica.conflict.events import ConflictEnded, ConflictStarted, Result, StageOpened
from rules.chronica.conflict.state import GUARDS, MOST_SIDES, THIEVES, Conflict, Fighter, Ongoing
from rules.chronica.content.skills import Arena
from rules.chronica.rolling.conditions import UNRANKED
from rules.core import limits, names
from rules.core.errors import Breach, Refusal
from rules.core.name_lists import grouped_names
from rules.core.table import ref
from rules.language.translate import Message, tr, tr_name

MOST_STAGES = 20
_JOINS: Mapping[Arena, Message] = {
    "combat": Message("{who} joins the combat: {side}", "{who} join the combat: {side}"),
    "parley": Message("{who} joins the parley: {side}", "{who} join the parley: {side}"),
    "subterfuge": Message("{who} joins the subterfuge: {side}", "{who} join the subterfuge: {side}"),
    "chase": Message("{who} joins the chase: {side}", "{who} join the chase: {side}"),
}


def _opposition(table: Table) -> list[Character]:
    """The GM's characters here who could take a side: not hidden ones, nor the players' own animals."""
    present = table.in_public().cast()
    tame = {key for character in present if character.is_players for key in character.animals}
    return [character for character in present if not character.is_players and character.id not in tame]


def _enlist(move: Move, characters: Sequence[Character], side: int, *, drawn: bool = True) -> None:
    if any(character.hidden for character in characters):
        raise Refusal(
            tr("A conflict is public, and would show a hidden character. Use /npc reveal first."), "character-hidden"
        )
    scenes.enter(move, move.open_scene(), characters)
    for character in characters:
        conflict = state.under_way(move)
        if any(fighter.character == character.id for fighter in conflict.roster):
            state.update(move, character.id, absent=False, side=side)
            continue
        move.change(conflict, roster=(*conflict.roster, Fighter(character=character.id, side=side)))
        vigor.shift(move, character, character.full_vigor, vigor.Reason.NEW_CONFLICT)
        if conflict.arena == "combat":
            character = move.fresh(character)
            move.put(hands.at_the_ready(character) if drawn else hands.holding(character, []))


def _open(move: Move, conflict: Conflict, sides: Sequence[Sequence[Character]], *, drawn: bool = True) -> None:
    if previous := state.latest(move):
        if not previous.result:
            raise Refusal(
                # Translators: {arena}, wherever it comes, is a bare noun: combat, parley, subterfuge or chase.
                tr(
                    "A {arena} is already under way here. Finish it, or use /conflict end.",
                    arena=tr_name(previous.arena),
                ),
                "conflict-under-way",
            )
        _must_change_arena(move, previous, conflict.arena, sides)
        move.drop(previous)
    if sum(map(bool, sides)) < 2:
        raise Refusal(
            tr("A conflict needs two sides. Add opponents with /npc add, or name them in against:."), "needs-two-sides"
        )
    move.put(conflict)
    move.lowers_tracker = True
    with move.on_card(conflict.id):
        called = tuple(tuple(character.name for character in side) for side in sides)
        move.emit(ConflictStarted(arena=conflict.arena, stakes=conflict.stakes, sides=called))
        for side, characters in enumerate(sides):
            _enlist(move, characters, side, drawn=drawn)


def _must_change_arena(table: Table, previous: Conflict, arena: Arena, sides: Sequence[Sequence[Character]]) -> None:
    if previous.arena == arena and previous.winner is not None:
        again = {previous.side_of(character.id) for side in sides for character in side}
        rematch = None not in again and previous.winner in again and len(again) > 1
        table.require(
            not rematch,
            tr("The losers of that {arena} may try again only in another arena. Choose another.", arena=tr_name(arena)),
            Breach("rematch-in-same-arena", "Conflicts"),
        )


@dataclass(frozen=True)
class ConflictRequest:
    """The terms of a new conflict, as they were typed."""

    arena: Arena
    stakes: str = ""
    who: str = ""
    against: str = ""
    players: Literal["thieves", "guards"] = "thieves"
    stages: int = 1
    injuries: bool | None = None
    drawn: bool = True


def start(move: Move, request: ConflictRequest) -> None:
    move.gm_only(tr("Only the GM can start a conflict."))
    scene = move.open_scene()
    if limits.amount(request.stages, tr("number of stages"), most=MOST_STAGES) > 1 and (
        request.arena != "subterfuge" or request.players != "thieves"
    ):
        raise Refusal(
            tr("Stages belong to a subterfuge in which the players are the thieves. Leave stages out."), "no-stages"
        )
    named, opposed = move.find_all(request.who), move.find_all(request.against)
    first = named or [character for character in move.cast() if character.is_players and character not in opposed]
    second = [character for character in opposed or _opposition(move) if character not in first]
    second = second if opposed else second[: ceil(len(second) / request.stages)]
    conflict = Conflict(
        **move.asking(),
        scene=scene.id,
        arena=request.arena,
        stakes=limits.text(request.stakes, tr("stakes")),
        stages=request.stages,
        injuries=request.arena != "subterfuge" if request.injuries is None else request.injuries,
    )
    _open(move, conflict, [second, first] if request.players == "guards" else [first, second], drawn=request.drawn)


def follow_up(move: Move, conflict_id: int, arena: Arena) -> None:
    """The losers take it to another arena, on the same sides."""
    previous = state.latest(move)
    if previous is None or previous.id != conflict_id or not previous.result:
        raise Refusal(
            tr("That conflict has been followed by another. /tracker shows what is happening now."),
            "conflict-superseded",
        )
    losers = [move.character(f.character) for f in previous.fighters if previous.winner not in (None, f.side)]
    if not any(map(move.controls, losers)):
        move.gm_only(tr("Only the GM can start a conflict, unless it is the losers' second try."))
    numbers = sorted({fighter.side for fighter in previous.fighters})
    if len(numbers) > 2 and arena in ("subterfuge", "chase"):
        raise Refusal(
            tr("A {arena} has two sides. Use /conflict start with who: and against:.", arena=tr_name(arena)),
            "too-many-sides",
        )
    sides = [[move.character(f.character) for f in previous.fighters if f.side == side] for side in numbers]
    if arena == "chase" and previous.arena != "subterfuge":
        sides.sort(key=lambda side: not any(character in losers for character in side))
    conflict = Conflict(**move.asking(), scene=previous.scene, arena=arena, injuries=arena != "subterfuge")
    _open(move, conflict, sides)


def join(move: Move, typed: str = "", side: int | None = None, conflict_id: int | None = None) -> None:
    """Join, by default beside one's own kind; or, with a side given, change to it."""
    conflict = state.under_way(move, conflict_id)
    if side is not None:
        limits.amount(side, tr("side"), most=2 if conflict.has_thieves else MOST_SIDES)
    named = state.controlled(move, typed)
    joining = [
        c for c in named if conflict.side_of(c.id) is None or side not in (None, (conflict.side_of(c.id) or 0) + 1)
    ]
    if not joining:
        raise Refusal(
            tr("{character} is already in this conflict. /tracker shows the sides.", character=named[0].name),
            "already-in-conflict",
        )
    sides: dict[int, list[Character]] = {}
    for character in joining:
        alike = (f.side for f in conflict.fighters if move.character(f.character).is_players == character.is_players)
        chosen = next(alike, int(not character.is_players)) if side is None else side - 1
        sides.setdefault(chosen, []).append(character)
    for chosen, arrivals in sides.items():
        who, beside = names.listing(grouped_names(one.name for one in arrivals)), conflict.side_name(chosen)
        move.tell(_JOINS[conflict.arena](count=len(arrivals), who=who, side=beside), *arrivals)
        _enlist(move, arrivals, chosen)
    _must_keep_two_sides(move)
    flow.carry_on(move)


def _must_keep_two_sides(table: Table) -> None:
    if len({fighter.side for fighter in state.under_way(table).fighters}) < 2:
        raise Refusal(tr("That would leave only one side. Keep an opponent, or use /conflict end."), "needs-two-sides")


def _take_out(move: Move, character: Character) -> None:
    flow.call_off(move, Result(kind="character-gone", name=character.name), character.id)
    state.update(move, character.id, absent=True)
    if conflict := state.latest(move):
        move.change(conflict, turn=tuple(key for key in conflict.turn if key != character.id))


def recast(move: Move, conflict_id: int | None, typed: str) -> None:
    """Drop those named who are in the conflict, and bring in those who are not."""
    move.gm_only(tr("Only the GM can change a conflict's cast."))
    conflict, named = state.under_way(move, conflict_id), state.controlled(move, typed)
    for character in sorted(named, key=lambda character: conflict.fighter(character.id) is not None):
        if conflict.fighter(character.id):
            _take_out(move, character)
            move.tell(
                tr("{character} is dropped from the {arena}", character=character.name, arena=tr_name(conflict.arena)),
                character,
            )
        else:
            join(move, ref(character.id))
    _must_keep_two_sides(move)
    flow.carry_on(move)


def switch_sides(move: Move, conflict_id: int, typed: str) -> None:
    move.gm_only(tr("Only the GM can change a conflict's sides."))
    conflict = state.under_way(move, conflict_id)
    for character in move.find_all(typed):
        side = int(conflict.side_of(character.id) == 0)
        _enlist(move, [character], side)
        move.tell(
            tr("{character} is now with {side}", character=character.name, side=conflict.side_name(side)), character
        )
    _must_keep_two_sides(move)
    flow.carry_on(move)


def set_terms(move: Move, stakes: str = "", injuries: bool | None = None, conflict_id: int | None = None) -> None:
    move.gm_only(tr("Only the GM can set a conflict's stakes."))
    conflict = state.under_way(move, conflict_id)
    if not stakes and injuries is None:
        raise Refusal(
            tr("That changes nothing. Give the stakes, or say whether there are injuries."), "nothing-to-change"
        )
    if stakes:
        move.tell(tr("Stakes: {stakes}", stakes=move.change(conflict, stakes=limits.text(stakes, tr("stakes"))).stakes))
    if injuries is not None:
        move.change(conflict, injuries=injuries)
        move.tell(
            tr("Injuries are on in this {arena}", arena=tr_name(conflict.arena))
            if injuries
            else tr("Injuries are off in this {arena}", arena=tr_name(conflict.arena))
        )


def outnumber(move: Move, conflict_id: int, side: int) -> None:
    """The GM gives the smaller side's speakers a condition for the numbers that the parley leaves out."""
    move.gm_only(tr("Only the GM can rule that a side is outnumbered."))
    for speaker in state.characters_standing(move, state.under_way(move, conflict_id), side):
        condition = aspects.inflict(move, speaker, Aspect(name=OUTNUMBERED, die=UNRANKED, kind="condition"))
        report(move, AspectGained, speaker, condition, cause=Cause.OUTNUMBERED)


def next_stage(move: Move, guards: str = "") -> None:
    """Bring on the next guards. It is all one conflict, so the thieves regain no Vigor."""
    move.gm_only(tr("Only the GM can open the next stage."))
    conflict = state.latest(move)
    if conflict is None or conflict.arena != "subterfuge" or (conflict.result and conflict.winner != THIEVES):
        raise Refusal(
            tr("Stages belong to a subterfuge that the thieves have not lost. Use /conflict start."), "no-stages"
        )
    move.require(
        not state.characters_standing(move, conflict, GUARDS),
        tr("This stage's guards are still alert. Get past them first."),
        Breach("guards-still-alert", "Subterfuge"),
    )
    seen = {fighter.character for fighter in conflict.roster}
    fresh = [character for character in move.find_all(guards) or _opposition(move) if character.id not in seen]
    if not fresh:
        raise Refusal(tr("There are no new guards in the scene. Add them with /npc add first."), "no-new-guards")
    stage, stages = conflict.stage + 1, max(conflict.stages, conflict.stage + 1)
    fresh = fresh if guards else fresh[: ceil(len(fresh) / (stages - conflict.stage))]
    turns.next_round(move, move.change(conflict, stage=stage, stages=stages, result=None, turn=()))
    move.emit(StageOpened(stage=stage, stages=stages, guards=tuple(guard.name for guard in fresh)))
    move.tell(tr("Nobody regains Vigor between stages."))
    _enlist(move, fresh, GUARDS)


def end(move: Move, winner: str = "", compromise: str = "") -> None:
    move.gm_only(tr("Only the GM can end a conflict."))
    conflict = state.under_way(move)
    side = next((conflict.side_of(character.id) for character in move.find_all(winner)), None)
    if winner and side is None:
        raise Refusal(tr("The winner must be in the conflict. Name anyone on the winning side."), "not-in-conflict")
    terms = limits.text(compromise, tr("compromise"))
    if winner and terms:
        raise Refusal(tr("A compromise has no winner. Give either the winner or the terms."), "winner-and-compromise")
    flow.call_off(move, Result(kind="conflict-ended"))
    if side is None:
        ended = ConflictEnded(
            how="compromise" if terms else "stopped", arena=conflict.arena, stakes=conflict.stakes, compromise=terms
        )
    else:
        ended = turns.victory(move, conflict, side)
    turns.decide(move, conflict, ended)


def leaving(move: Move, character: Character, scene: Scene) -> None:
    with move.at(scene):
        _take_out(move, character)
        flow.carry_on(move)


def scene_ending(move: Move, scene: Scene) -> None:
    with move.at(scene):
        flow.call_off(move, Result(kind="scene-ended"))
        if conflict := state.current(move):
            with move.answering(conflict):
                move.emit(ConflictEnded(how="scene-ended", arena=conflict.arena, stakes=conflict.stakes))
        finished: list[Conflict | Ongoing] = [*move.all(Conflict), *move.all(Ongoing)]
        for ended in finished:
            if ended.scene == scene.id:
                move.retire(ended)
