"""An exchange: one attack, maneuver or curse in progress, with a stage for each target."""

from typing import Literal

from rules.chronica.character.sheet import Aspect, Character, Move, Table
from rules.chronica.conflict import state
from rules.chronica.conflict.events import Landed, Purpose, Result
from rules.chronica.conflict.state import Ongoing
from rules.chronica.content.skills import Arena
from rules.chronica.rolling.pool import Roll
from rules.chronica.rolling.pool_builder import RollRequest
from rules.chronica.rolling.targets import Target
from rules.core.campaign import Wait
from rules.core.errors import Refusal
from rules.core.model import Model, Name
from rules.language.translate import tr, tr_context


class Blow(Model):
    """The faces of one roll that are aimed at one target."""

    roll: int = 0
    faces: tuple[int, ...] = ()
    target: int | None
    """None for the scene."""
    target_name: Name
    defender: int | None
    """Who rolls against it. With nobody, it is rolled against the exchange's target number."""
    defender_name: str = ""
    free: bool = True
    """False when opposing it takes a reaction, because it is not aimed at the defender."""
    on_the_fallen: bool = False
    """The GM allowed it although the target was already out."""
    stage: Literal["queued", "defend", "injure", "done"] = "queued"
    revision: int = 0
    asks: Literal["as usual", "never", "always"] = "as usual"
    """Never, once one answer has covered a whole crowd; always, when the defender has stepped in by choice."""
    passive_plan: RollRequest = RollRequest()
    """What the defender will add to the passive defence. It is charged only if it comes to that."""
    reaction: Roll | None = None
    passive: Roll | None = None
    needed: int | None = None
    hits: int = 0
    result: Result | None = None
    injury: Aspect | None = None
    worded_by: Literal["nobody", "attacker", "victim"] = "nobody"
    displaced: Aspect | None = None
    """The same condition as it stood before, to put back if someone now opposes the maneuver."""

    @property
    def primary(self) -> int:
        return max(self.faces)


class Exchange(Ongoing):
    tag = "Exchange"

    purpose: Purpose
    arena: Arena | None
    rolls: tuple[Roll, ...] = ()
    blows: tuple[Blow, ...]
    unassigned: tuple[int, ...] = ()
    """Faces that the attacker has yet to give to a target."""
    revision: int = 0
    effect: Aspect | None = None
    opposed_by: str = ""
    target: Target = Target()
    injuries: bool = True
    declared_in: int = 0
    """For an attack, the number of the move that declared it, whose saved command the Again button runs."""

    @property
    def waits(self) -> tuple[Wait, ...]:
        if self.unassigned:
            return (Wait(self.rolls[0].character, tr_context("task", "split the dice")),)
        answer = tr_context("task", "defend") if self.purpose == "attack" else tr_context("task", "oppose")
        questions = {"defend": answer, "injure": tr_context("task", "choose an injury")}
        return tuple(Wait(blow.defender, questions[blow.stage]) for blow in self.blows if blow.stage in questions)

    def attacker(self, table: Table, blow: Blow) -> Character:
        return table.character(self.rolls[blow.roll].character or 0)


def update(move: Move, exchange: Exchange, index: int, **fields: object) -> Blow:
    """Change a blow. A new stage is a new question, so it gets a revision that no old button has."""
    exchange = move.fresh(exchange)
    blow = exchange.blows[index].but(**fields)
    asked = blow.stage != exchange.blows[index].stage
    blow = blow.but(revision=move.mint()) if asked else blow
    blows = (*exchange.blows[:index], blow, *exchange.blows[index + 1 :])
    move.change(exchange, blows=blows, since=move.actor.now if asked else exchange.since)
    return blow


def finish(move: Move, exchange: Exchange, index: int, result: Result, *, vigor_lost: int = 0) -> None:
    blow = update(move, exchange, index, stage="done", result=result)
    roll = move.fresh(exchange).rolls[blow.roll]
    move.emit(
        Landed(
            character=roll.character,
            attacker=roll.name,
            target=blow.target_name,
            purpose=exchange.purpose,
            hits=blow.hits,
            result=result,
            defender=blow.defender,
            faces=blow.faces,
            reaction=blow.reaction.faces if blow.reaction else (),
            passive=blow.passive.faces if blow.passive else (),
            needed=blow.needed,
            vigor_lost=vigor_lost,
            injury=blow.injury,
        )
    )


def question(table: Table, exchange_id: int, revision: int) -> tuple[Exchange, int, Character]:
    """The open question that a button was drawn for, and the character, this person's, who must answer it."""
    exchange = state.here(table, Exchange, exchange_id)
    for index, blow in enumerate(exchange.blows):
        if blow.revision == revision and blow.stage in ("defend", "injure"):
            return exchange, index, table.must_control(table.character(blow.defender or 0))
    raise Refusal(
        tr("That has already been answered, and the exchange has moved on. Its card shows how it stands."),
        "already-answered",
    )


def follows_orders(character: Character) -> bool:
    """Whether standing orders answer for this character, so that nobody is asked."""
    return character.away if character.is_players else not character.orders.ask
