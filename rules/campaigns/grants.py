"""Tokens that the GM hands out by reacting to a message, and whose post a message is."""

from typing import NamedTuple

from rules.campaigns.administration import emoji_key
from rules.core import limits, names
from rules.core.campaign import Character, Grant
from rules.core.errors import Refusal
from rules.core.model import Name, Record
from rules.core.move import AnyMove
from rules.core.table import NOBODY, AnyTable
from rules.language.translate import tr

REMEMBERED = 200
"""A table that never starts a session would otherwise keep a record of every reaction for ever."""


class Author(NamedTuple):
    """Who a post appears to be from."""

    name: str
    user: int | None = None
    """None for another bot's persona, which has only a name."""


class Alias(Record):
    """Whose posts the GM has said that some are: those of a persona, or of a person with no character."""

    tag = "Alias"
    on_tracker = False

    persona: Name | None = None
    seat: int | None = None
    character: int


def _aliases(table: AnyTable, author: Author) -> list[Alias]:
    if author.user is None:
        return [alias for alias in table.all(Alias) if alias.persona and names.same(alias.persona, author.name)]
    return [alias for alias in table.all(Alias) if alias.seat == table.campaign.seats.get(author.user, NOBODY)]


def character_of(table: AnyTable, author: Author) -> Character | None:
    """The character whose post this is, if that is known."""
    if author.user and (own := table.active(table.campaign.seats.get(author.user, NOBODY))):
        active: Character = own
        return active
    in_sight: list[Character] = table.in_public().characters()
    remembered = {alias.character for alias in _aliases(table, author)}
    namesakes = [each for each in in_sight if author.user is None and names.same(each.name, author.name)]
    return next(iter([each for each in in_sight if each.id in remembered] or namesakes), None)


def recipients(table: AnyTable) -> list[Character]:
    return [character for character in table.in_public().characters() if character.is_players]


def is_granting(table: AnyTable, emoji: str) -> bool:
    return table.is_gm and emoji_key(emoji) == emoji_key(table.settings.emoji)


def on_message(table: AnyTable, message: int, emoji: str | None = None, gm: int | None = None) -> list[Grant]:
    return [
        grant
        for grant in table.all(Grant)
        if grant.message == message and (emoji is None or grant.emoji == emoji_key(emoji)) and gm in (None, grant.gm)
    ]


def must_be_able_to_give(table: AnyTable, message: int, emoji: str) -> None:
    if not is_granting(table, emoji):
        raise Refusal(tr("That reaction gives nothing."), "reaction-gives-nothing")
    # One GM's normal and super reactions on a message count once.
    if on_message(table, message, emoji, table.seat):
        raise Refusal(tr("You have already given a token for that post. Choose another."), "reaction-gives-nothing")


def give(move: AnyMove, message: int, emoji: str, *, character_id: int) -> None:
    """Give 1 token to the character whose post this is."""
    must_be_able_to_give(move, message, emoji)
    character = move.get(move.game.character, character_id)
    if character is None or not character.is_players or character.retired:
        raise Refusal(tr("That post is not a player character's. Choose one that is."), "not-a-players-message")
    for old in move.all(Grant)[: 1 - REMEMBERED]:
        move.drop(old)
    move.put(Grant(id=move.mint(), message=message, emoji=emoji_key(emoji), gm=move.seat, character=character.id))
    move.game.grant(move, character, 1)


def can_be_remembered(table: AnyTable, author: Author) -> bool:
    """A GM speaks for many, so one post of theirs says nothing about the next."""
    return author.user is None or table.campaign.seats.get(author.user) not in table.settings.gms


def remember(move: AnyMove, author: Author, character_id: int) -> None:
    """Treat this author's later posts as the character's."""
    for old in {*_aliases(move, author), *move.all(Alias)[: 1 - REMEMBERED]}:
        move.drop(old)
    if author.user:
        move.put(Alias(id=move.mint(), seat=move.seat_of(author.user), character=character_id))
    else:
        move.put(Alias(id=move.mint(), persona=limits.name(author.name), character=character_id))


def take_back(move: AnyMove, message: int, emoji: str) -> None:
    for grant in on_message(move, message, emoji, move.seat):
        move.drop(grant)
        if character := move.get(move.game.character, grant.character):
            move.game.grant(move, character, -1)


def forget(move: AnyMove, message: int, emoji: str | None) -> None:
    """Clearing a message's reactions takes nothing back, and a new reaction there gives again."""
    move.undoable = False
    for grant in on_message(move, message, emoji):
        move.drop(grant)
