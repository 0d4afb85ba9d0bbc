"""What a campaign keeps about one person, and erasing it."""

from collections.abc import Iterable
from dataclasses import replace

from rules.by_post import lending, positions
from rules.campaigns import administration, roster, scenes
from rules.campaigns.administration import CampaignStarted, seated_gms
from rules.campaigns.approvals import Approval
from rules.campaigns.scenes import SceneEnded, SceneStarted
from rules.campaigns.sessions import SessionEnded, SessionStarted
from rules.core import names
from rules.core.campaign import Character, Grant, Prompt
from rules.core.events import Event, RolledInSecret
from rules.core.model import Record
from rules.core.move import AnyMove
from rules.core.narration import narrate
from rules.core.table import AnyTable
from rules.language.translate import tr

_FRAME = (CampaignStarted, SceneStarted, SceneEnded, SessionStarted, SessionEnded)


def seats(table: AnyTable) -> list[int]:
    """The seats from which this person's moves were made: their own, and any inherited through an import."""
    return [table.seat, *(former for former, heir in table.settings.heirs.items() if heir and heir == table.seat)]


def belongings(table: AnyTable) -> list[Record]:
    """The records that name this person's seat: characters, drafts, macros, notes."""
    return [record for record in table.campaign.records() if getattr(record, "seat", None) == table.seat]


def characters(table: AnyTable) -> list[Character]:
    return [record for record in belongings(table) if isinstance(record, Character)]


def records(table: AnyTable) -> list[Record]:
    """This person's belongings, as far as they may see them."""
    return list(filter(None, map(table.seen, belongings(table))))


def told(table: AnyTable, events: Iterable[Event]) -> list[str]:
    """One of this person's own moves, in the words of its card. An event's other facts may be the GM's business."""
    seen = table.seen_events(events, table.seat)
    return narrate(table, (event for event in seen if not isinstance(event, RolledInSecret)))


def frame(events: Iterable[Event]) -> list[Event]:
    """What stays of an erased move: the scenes and sessions that it started or ended belong to the whole table."""
    return [event for event in events if isinstance(event, _FRAME)]


def is_only_gm(table: AnyTable) -> bool:
    return seated_gms(table) == (table.seat,)


def name_successor(move: AnyMove, typed: str) -> None:
    """Add a GM. Whoever is leaving stays one until they erase, in case they change their mind."""
    move.gm_only(tr("Only the GM can name the next GM."))
    if user := move.campaign.user(names.pick(typed, roster.other_players(move), tr("player"))):
        administration.name_gm(move, user, "add")


def erase(move: AnyMove, *, with_characters: bool) -> None:
    """Erase whoever is acting from the campaign. Characters that stay are away until the GM assigns them."""
    move.undoable = False
    for asked in belongings(move):
        if isinstance(asked, Approval):
            with move.answering(asked):
                move.tell(tr("Withdrawn."))
    theirs = characters(move)
    for grant in move.all(Grant):
        # A grant names one of their messages, or a reaction of theirs.
        if grant.gm == move.seat or any(grant.character == character.id for character in theirs):
            move.drop(grant)
    for character in theirs:
        if with_characters:
            roster.delete(move, character)
        else:
            move.change(character, away=True, portrait="", picture=None, description="")
            for scene in scenes.of(move, character):
                positions.forget(move, scene, character.id)
    for record in belongings(move):
        if not isinstance(record, Character | Prompt):
            move.drop(record)
    move.game.carry_on(move)
    move.tell(tr("Someone has erased what the campaign kept about them"))
    seats = {user: seat for user, seat in move.campaign.seats.items() if user != move.actor.user}
    move.campaign = replace(move.campaign, seats=seats)
    lending.end_orphaned(move)
