"""Campaigns and characters as JSON files."""

from dataclasses import dataclass
from typing import Generic

from rules.campaigns import administration, approvals, roster
from rules.core import limits
from rules.core.campaign import Character
from rules.core.errors import Refusal
from rules.core.game import C, Game, S
from rules.core.move import Move
from rules.core.table import Table
from rules.house import adoption
from rules.house.entries import Entry
from rules.language.translate import tr
from rules.saving import documents
from rules.saving.upgrades.chain import FORMAT, Upgrade
from rules.saving.upgrades.conversions import Body

LISTS = ("characters", "records")
"""The fields of a campaign's file that hold its records."""
_CAMPAIGN_FIELDS = set(Character.model_fields) - {"name"}


def must_be_allowed(table: Table[C, S]) -> None:
    administration.must_administer(
        table, tr("Only the GM or a server manager can export the campaign, which holds the GM's secrets.")
    )


def campaign(table: Table[C, S]) -> Body:
    """All but the journal and the pictures, which are too long to be held at once."""
    must_be_allowed(table)
    return {
        "format": FORMAT,
        "game": table.game.key,
        "name": table.settings.name,
        "counter": table.campaign.counter,
        "scene": table.scene and table.scene.id,
        "exporter": table.seat,
        "seats": sorted(table.campaign.seats.values()),
        "characters": [
            {**character.model_dump(mode="json"), **table.game.exported(table, character)}
            for character in table.all(table.game.character)
        ],
        "records": [
            {"kind": record.tag, "body": record.model_dump(mode="json")}
            for record in sorted(table.campaign.records(), key=lambda record: record.id)
            if not isinstance(record, Character)
        ],
    }


def character(table: Table[C, S], sheet: C) -> dict[str, object]:
    sheet = table.game.portable(table, table.must_control(sheet))
    body = sheet.model_dump(mode="json", exclude=_CAMPAIGN_FIELDS, exclude_defaults=True)
    setting = adoption.carried(table, sheet)
    return {"format": FORMAT, "game": table.game.key, "character": body, **({"setting": setting} if setting else {})}


@dataclass(frozen=True, slots=True)
class CharacterFile(Generic[C]):
    sheet: C
    setting: tuple[Entry, ...]
    """The entries of another table's setting that the sheet needs."""


def read_character(game: Game[C, S], data: bytes) -> CharacterFile[C]:
    """The slow part of an import, which needs no campaign and can be done off the event loop."""
    documents.check_size(len(data), limits.CHARACTER_BYTES)
    document = documents.top_level(documents.parse(data, limits.VALUES_IN_A_RECORD))
    if documents.word(document, "game") != game.key:
        raise Refusal(
            tr("The field game must be “{key}” here. Send a {game} character.", key=game.key, game=game.title),
            "other-game",
        )
    body = document.get("character")
    if not isinstance(body, dict):
        raise Refusal(tr("The field character is missing. Send a file made by /character export."), "wrong-field")
    documents.bound(body, "character")
    documents.upgrade_record(Upgrade(game.key, document["format"]), game.character.tag, body, "character")
    # Whose it is and whether it is hidden are this campaign's business, never the file's.
    own = {key: value for key, value in body.items() if key not in _CAMPAIGN_FIELDS}
    sheet = documents.validated(game.character, {**own, "id": 0}, "character")
    return CharacterFile(sheet, adoption.read(game, document["setting"]) if "setting" in document else ())


def import_character(move: Move[C, S], file: CharacterFile[C], name: str = "") -> None:
    sheet = file.sheet.but(name=limits.name(name)) if name else file.sheet
    with approvals.unless_unusual(move, file.setting):
        sheet = documents.checked(move.game, move.campaign, sheet, "character")
        added = roster.add_players(move, move.game.portable(move, sheet))
        move.tell(tr("{character} joins the story, from a file", character=added.name), added)
