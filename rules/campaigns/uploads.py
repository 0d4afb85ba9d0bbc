"""Giving a record a picture, within the campaign's quota."""

from typing import TypeVar

from rules.core import pictures
from rules.core.campaign import Campaign
from rules.core.errors import Refusal
from rules.core.move import AnyMove
from rules.core.pictures import Picture, Pictured
from rules.language.translate import tr

R = TypeVar("R", bound=Pictured)

PLAYERS_SHARE = 4 * 2**20
"""Bytes on one player's characters and notes, so that nobody but the GM can use the quota up."""


def in_use(campaign: Campaign, seat: int | None = None) -> set[Picture]:
    """The pictures of every record, or of one player's."""
    records = (record for record in campaign.records() if seat is None or getattr(record, "seat", None) == seat)
    return {record.picture for record in records if isinstance(record, Pictured) and record.picture}


def attach(move: AnyMove, record: R, data: bytes) -> R:
    """`data` has already been shrunk. The picture that it replaces no longer counts."""
    picture = Picture(id=move.mint(), size=len(data))
    record = move.change(record, picture=picture)
    if sum(each.size for each in in_use(move.campaign)) > pictures.QUOTA:
        raise Refusal(
            tr(
                "A campaign holds at most {limit} MiB of pictures, and this one is full. Take the picture off a "
                "note, a scene or a character.",
                limit=pictures.QUOTA // 2**20,
            ),
            "pictures-full",
        )
    if not move.is_gm and sum(each.size for each in in_use(move.campaign, move.seat)) > PLAYERS_SHARE:
        raise Refusal(
            tr(
                "A player keeps at most {limit} MiB of pictures. Take one off a note or a character.",
                limit=PLAYERS_SHARE // 2**20,
            ),
            "own-pictures-full",
        )
    move.uploads[picture.id] = data
    return record
