"""Ardor. Only players keep a pool; the GM's has no bottom."""

from enum import StrEnum
from typing import Literal

from rules.chronica.character.sheet import MOST, STARTING_ARDOR, Character, Move
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.events import TokenMoved
from rules.language.translate import book_name, tr, tr_context

ARDOR = book_name("Ardor")


class Reason(StrEnum):
    GIVEN = "given"
    TAKEN_BACK = "taken-back"
    SET = "set"
    NEW_SESSION = "new-session"
    SPENT = "spent"
    RECEIVED = "received"
    INVOKED = "invoked"
    ENDURED = "endured"
    IGNORED_PENALTY = "ignored-penalty"
    IMPOSED_PENALTY = "imposed-penalty"
    EXTRA_ACTION = "extra-action"
    EXTRA_REACTION = "extra-reaction"
    OFFERED_COMPEL = "offered-compel"
    COMPELLED = "compelled"
    REFUSED_COMPEL = "refused-compel"
    DECLARED = "declared"
    WORDED_INJURY = "worded-injury"


class ArdorMoved(TokenMoved):
    tag = "ArdorMoved"

    token: str = ARDOR
    reason: Reason
    source: str = ""
    """For a point received, the name of the character who spent it."""

    @property
    def counts_towards(self) -> Literal["earned", "spent"] | None:
        if self.reason in (Reason.NEW_SESSION, Reason.SET):
            return None
        return "earned" if self.change > 0 or self.reason is Reason.TAKEN_BACK else "spent"


def shift(move: Move, character: Character, change: int, reason: Reason, source: Character | None = None) -> None:
    """Move a player's Ardor, never below 0."""
    character = move.fresh(character)
    if character.is_players:
        after = max(0, min(MOST, character.ardor + change))
        move.put(character.but(ardor=after))
        move.emit(
            ArdorMoved(
                character=character.id,
                name=character.name,
                change=after - character.ardor,
                after=after,
                reason=reason,
                source=source.name if source else "",
            )
        )


def must_afford(character: Character, cost: int, what: str) -> None:
    if character.is_players and character.ardor < cost:
        raise Refusal(
            # Translators: {purchase} is one of the phrases in the context "what Ardor pays for".
            tr(
                "{character} has {ardor} Ardor, and {purchase} costs {cost}. Endure a hindrance or take a compel to "
                "earn one.",
                character=character.name,
                ardor=character.ardor,
                purchase=what,
                cost=cost,
            ),
            "not-enough-ardor",
        )


def pay(move: Move, character: Character, what: str, reason: Reason) -> None:
    """Pay the GM 1. `what` names the purchase in a refusal."""
    must_afford(move.fresh(character), 1, what)
    shift(move, character, -1, reason)


def _pools(move: Move, typed: str | None) -> list[Character]:
    characters = move.find_all(typed) or [move.subject(None)]
    for character in characters:
        if not character.is_players:
            raise Refusal(
                tr(
                    "{character} is the GM's, and the GM's Ardor is unlimited. Name a player's character.",
                    character=character.name,
                ),
                "gm-has-no-pool",
            )
    return characters


def give(move: Move, typed: str | None, amount: int = 1) -> None:
    move.gm_only(tr("Only the GM can give Ardor."))
    for character in _pools(move, typed):
        shift(move, character, limits.amount(amount), Reason.GIVEN)


def spend(move: Move, typed: str | None, amount: int = 1) -> None:
    for character in _pools(move, typed):
        must_afford(move.must_control(character), limits.amount(amount), tr_context("what Ardor pays for", "that"))
        shift(move, character, -amount, Reason.SPENT)


def set_to(move: Move, typed: str | None, amount: int = STARTING_ARDOR) -> None:
    move.gm_only(tr("Only the GM can set Ardor."))
    for character in _pools(move, typed):
        shift(move, character, limits.amount(amount, least=0) - character.ardor, Reason.SET)


def reset(move: Move) -> None:
    for character in move.all(Character):
        if character.is_players and character.ardor != STARTING_ARDOR:
            shift(move, character, STARTING_ARDOR - character.ardor, Reason.NEW_SESSION)
    move.tell(tr("Every protagonist has {ardor} Ardor.", ardor=STARTING_ARDOR))
