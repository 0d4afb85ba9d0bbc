"""Taking back a move of Chronica Feudalis that others have followed."""

from collections.abc import Sequence

from rules.chronica.character.compels import Compel
from rules.chronica.character.sheet import Aspect, Character, Move, Scene, Table
from rules.chronica.conflict import state
from rules.chronica.conflict.exchange import Exchange
from rules.chronica.conflict.legs import Leg
from rules.chronica.conflict.state import Conflict, Fighter, Ongoing
from rules.core.campaign import Prompt
from rules.language.translate import tr
from rules.undo.fields import Kind, Kinds, Obstacle, built_on
from rules.undo.game_undo import TURN_IS_GONE, Slip

_OF_A_ROUND = ("acted", "extras", "weapons", "halted", "drew", "reactions", "parried")
_KINDS: Kinds = {
    Character: {"ardor": Kind.TOKENS, "coins": Kind.COUNT, "skills": Kind.RANK, "tools": Kind.GOODS},
    Aspect: {"die": Kind.RANK},
    Scene: {"lost": Kind.HARM},
    Conflict: {"turn": Kind.WHOLE, "result": Kind.WHOLE, "stage": Kind.RANK},
    Fighter: {"extras": Kind.HARM, "reactions": Kind.HARM, "initiative": Kind.WHOLE, "tiebreak": Kind.WHOLE},
}


def _keep_the_round(move: Move, current: Conflict) -> None:
    move.change(current, round=current.round, turn=current.turn)
    for fighter in current.roster:
        state.update(move, fighter.character, **{name: getattr(fighter, name) for name in _OF_A_ROUND})
    move.tell(TURN_IS_GONE())


def _sides_standing(table: Table, conflict: Conflict) -> set[int]:
    there = state.public_view(table, conflict)
    fighters = (fighter for fighter in conflict.fighters if table.get(Character, fighter.character))
    return {fighter.side for fighter in fighters if state.is_standing(there, conflict, fighter.character)}


class ChronicaUndo:
    kinds = _KINDS
    exchanges = (Exchange, Leg, Compel)
    fleeting = (Ongoing,)
    divisible = (Conflict,)
    made_on_first_use = ()

    def mend(self, move: Move, slip: Slip) -> None:
        went_on = {change.id for change in slip.later}
        for before, _, current in slip.changed(Conflict):
            if current.id in went_on and current.round != before.round:
                _keep_the_round(move, current)
        for current in slip.current.all(Conflict):
            conflict = move.get(Conflict, current.id)
            if not (conflict and conflict.result and conflict.result.how == "won"):
                continue
            if _sides_standing(move, conflict) - _sides_standing(slip.current, current):
                raise Obstacle(
                    tr("The conflict has since been won, and a loser would stand again."), "decided", current.id
                )

    def check(self, table: Table) -> None:
        conflicts: dict[int, Conflict] = {}
        for conflict in table.all(Conflict):
            if conflicts.setdefault(conflict.scene, conflict) is not conflict:
                raise Obstacle(tr("Another conflict has begun since."), "fight-begun", conflict.id)
            scene = table.get(Scene, conflict.scene)
            if scene and not conflict.result and any(f.character not in scene.present for f in conflict.fighters):
                raise Obstacle(tr("Someone would be in the conflict but not in its scene."), "left-scene", scene.id)
        for ongoing in (each for each in table.all(Ongoing) if not each.done):
            parties = [wait.character for wait in ongoing.waits]
            if isinstance(ongoing, Exchange):
                parties += [roll.character for roll in ongoing.rolls]
                parties += [
                    key for blow in ongoing.blows if blow.stage != "done" for key in (blow.target, blow.defender)
                ]
            fought = conflicts.get(ongoing.scene)
            needs_conflict = isinstance(ongoing, Leg) or (isinstance(ongoing, Exchange) and ongoing.arena)
            if any(key and not table.get(Character, key) for key in parties):
                raise built_on(ongoing.id)
            if needs_conflict and (fought is None or fought.result):
                raise built_on(ongoing.id)

    def put_away(self, prompt: Prompt, others: Sequence[Prompt]) -> Prompt:
        return prompt
