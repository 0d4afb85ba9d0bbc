"""Letting a friend play a character. It stays its owner's, and so do its secrets."""

from rules.by_post import waits
from rules.core.campaign import Character
from rules.core.errors import Refusal
from rules.core.events import Event
from rules.core.move import AnyMove
from rules.core.table import AnyTable
from rules.language.translate import tr


class Lent(Event):
    tag = "Lent"

    name: str
    seat: int
    """Who plays it now."""
    returned: bool = False


def lendable(table: AnyTable, typed: str) -> Character:
    character: Character = table.must_own(table.subject(typed))
    if not character.is_players:
        raise Refusal(
            tr(
                "{character} is one of the GM's. Hand them to a player with /character assign.",
                character=character.name,
            ),
            "not-a-players",
        )
    return character


def _hand_over(move: AnyMove, character: Character, borrower: int | None) -> None:
    """Whoever plays it now has had no reminder, so they get theirs before any deadline."""
    move.change(character, lent_to=borrower)
    theirs = [each for each in waits.open_waits(move) if each.wait.character == character.id]
    move.campaign = waits.marked(move.campaign, theirs, reminded=None)


def lend(move: AnyMove, typed: str, user: int) -> None:
    character, seat = lendable(move, typed), move.seat_of(user)
    if seat == character.seat:
        raise Refusal(
            tr("{character} is already theirs. Name the friend who will play them.", character=character.name),
            "own-character",
        )
    own = move.active(seat)
    _hand_over(move, move.change(character, away=False), seat)
    if own and own.id != character.id:
        # The friend's own character stays the one whom their commands mean.
        move.change(own, chosen=move.mint())
    move.emit(Lent(character=character.id, name=character.name, seat=seat), character)
    move.game.carry_on(move)


def loans(table: AnyTable) -> list[Character]:
    """The loans that this person can end: as owner, as borrower or as GM."""
    return [each for each in table.characters() if each.lent_to and table.controls(each)]


def take_back(move: AnyMove, typed: str) -> None:
    lent = loans(move)
    character = lent[0] if len(lent) == 1 and not typed else move.acting(typed)
    if not character.lent_to:
        raise Refusal(
            tr("{character} is not on loan, so there is nothing to take back.", character=character.name), "not-lent"
        )
    _hand_over(move, character, None)
    move.emit(Lent(character=character.id, name=character.name, seat=character.seat or 0, returned=True), character)


def end_orphaned(move: AnyMove) -> None:
    """End each loan that has lost one of its two people, to an erasure or an import."""
    seated = set(move.campaign.seats.values())
    for character in move.all(Character):
        if character.lent_to and not {character.lent_to, character.seat} <= seated:
            move.change(character, lent_to=None)
