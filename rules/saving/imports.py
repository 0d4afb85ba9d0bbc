"""Reading a campaign from an exported file.

The file is trusted for the story and for nothing else. It names no Discord user, and nothing is ever posted in its
channels, so it can neither grant a role nor reach another campaign.
"""

from base64 import b64decode
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any

from pydantic import BaseModel, Field

from rules.campaigns import relocation, uploads
from rules.core import limits
from rules.core.campaign import SETTINGS_ID, UNCLAIMED, Actor, Campaign, Character, Prompt, Scene, Settings
from rules.core.errors import Refusal
from rules.core.game import AnyGame
from rules.core.model import Model, Record
from rules.core.pictures import QUOTA
from rules.core.table import NOBODY, AnyTable, Table
from rules.house import entries
from rules.house.entries import HouseEntry
from rules.language.formats import joined
from rules.language.translate import tr
from rules.saving import documents, journals, tags
from rules.saving.upgrades.chain import Upgrade
from rules.saving.upgrades.conversions import Body

_Numbers = Annotated[list[int], Field(max_length=limits.RECORDS, fail_fast=True)]


class _Stored(BaseModel):
    kind: str
    body: dict[str, Any]


class _Document(BaseModel):
    counter: Annotated[int, Field(ge=0, le=10**12)]
    scene: int | None = None
    exporter: int | None = None
    seats: _Numbers | None = None
    public: _Numbers = []
    moves: int | None = None
    characters: Annotated[list[Any], Field(max_length=limits.CHARACTERS)]
    records: Annotated[list[Any], Field(max_length=limits.RECORDS)]


class _Picture(Model):
    id: int
    seat: int | None = None
    data: str


@dataclass(frozen=True, slots=True)
class Saved:
    """A campaign as read from a file."""

    game: AnyGame
    format: int
    counter: int
    records: Mapping[int, Record]
    heirs: Mapping[int, int]
    """As the exported campaign's settings had them."""
    scene: int | None = None
    """The scene in which the export was made."""
    exporter: int | None = None
    public: Collection[int] = ()
    moves: int | None = None
    unused: Sequence[tuple[int, str]] = ()
    """Each character's id, with a figure that the file gives for it but that is worked out from other fields."""

    def table(self) -> AnyTable:
        records_by_kind: dict[type[Record], dict[int, Record]] = {}
        for key, record in self.records.items():
            records_by_kind.setdefault(type(record), {})[key] = record
        campaign = Campaign(0, 0, self.game.key, records_by_kind, counter=self.counter)
        return Table(self.game, campaign, Actor(user=NOBODY, channel=relocation.NOWHERE))

    def seat(self, given: int, where: str) -> int:
        if not 0 <= given <= self.counter:
            raise documents.wrong(f"{where}.seat", tr("it is outside 0 to the field counter"))
        return self.heirs.get(given) or given


@dataclass(frozen=True, slots=True)
class Destination:
    """Where a file is being imported."""

    here: int
    own: Collection[int]
    """The channels and threads in which the campaign that it replaces is played."""
    in_server: Collection[int]
    """The channels and open threads of this server."""


@dataclass(frozen=True, slots=True)
class Arrival:
    """What there is to know of an import besides its records."""

    counter: int
    gm: int | None
    """The seat whose macros and moves become the importer's."""
    channels: journals.Channels
    homeless: Sequence[str]
    """The names of the scenes that were in play and found no channel."""
    unused: Sequence[tuple[int, str]]


def _refuse(fault: str) -> Refusal:
    return Refusal(" ".join([fault, tr("Mend it, or export the campaign again.")]), "wrong-field")


def _records(game: AnyGame, document: _Document, upgrade: Upgrade) -> tuple[dict[str, Record], dict[str, Body]]:
    """Each record by its place in the file, and what the file gives for each character beside its stored sheet."""
    records, beside, fields, values = {}, {}, game.character.model_fields, 0
    characters = [{"kind": game.character.tag, "body": body} for body in document.characters]
    for name, items in (("characters", characters), ("records", document.records)):
        for at, item in enumerate(items):
            where = f"{name}.{at}" if items is characters else f"{name}.{at}.body"
            if (values := values + documents.bound(item, where)) > limits.VALUES_IN_A_CAMPAIGN:
                raise documents.wrong(
                    name,
                    tr(
                        "the campaign holds over {limit:,} values",
                        limit=limits.VALUES_IN_A_CAMPAIGN,
                    ),
                )
            stored = documents.validated(_Stored, item, f"{name}.{at}")
            body = stored.body
            kind = tags.records(game).get(documents.upgrade_record(upgrade, stored.kind, body, where))
            if kind is None or (kind is game.character) != (items is characters):
                raise _refuse(
                    tr(
                        "The field {field} is not a kind of record in {game}.",
                        field=f"records.{at}.kind",
                        game=game.title,
                    )
                )
            if items is characters:
                beside[where] = {key: body.pop(key) for key in list(body) if key not in fields}
            records[where] = documents.validated(kind, body, where)
    return records, beside


def read(top: Body, games: Mapping[str, AnyGame]) -> Saved:
    """The records of a document that `documents.top_level` has passed."""
    if "character" in top:
        raise Refusal(tr("That file holds one character. Bring it in with /character import."), "file-of-a-character")
    game = games.get(documents.word(top, "game"))
    if game is None:
        raise Refusal(
            tr(
                "The field game must be {games}. Send a file made by /campaign export.", games=joined(list(games), "or")
            ),
            "wrong-field",
        )
    document = documents.validated(_Document, top, "")
    records, beside = _records(game, document, Upgrade(game.key, top["format"]))
    settings = _must_hang_together(list(records.values()), document.counter)
    saved = Saved(game, top["format"], document.counter, {r.id: r for r in records.values()}, settings.heirs)
    campaign = saved.table().campaign
    setting = entries.setting_of(campaign)
    if len(setting) < len(campaign.records_by_kind.get(HouseEntry, ())) or not game.house.is_sound(setting):
        raise _refuse(tr("The setting's entries in the field records are not as they were exported."))
    checked = {record.id: documents.checked(game, campaign, record, where) for where, record in records.items()}
    saved = replace(saved, records={**checked, SETTINGS_ID: settings.but(heirs=_unclaimed(document, saved))})
    table = saved.table()
    unused = [found for where, given in beside.items() for found in _unused(table, records[where].id, given, where)]
    return replace(
        saved,
        scene=document.scene,
        exporter=document.exporter if document.exporter in settings.gms else next(iter(settings.gms), None),
        public=frozenset(document.public),
        moves=document.moves,
        unused=unused,
    )


def _unclaimed(document: _Document, saved: Saved) -> dict[int, int]:
    """The seats that had a person. That of someone who erased their data is not among them, and is never inherited."""
    played = (record.seat for record in saved.records.values() if isinstance(record, Character) and record.seat)
    waiting = (seat for seat, heir in saved.heirs.items() if heir == UNCLAIMED)
    seats = [*(played if document.seats is None else document.seats), *waiting]
    return {seat: UNCLAIMED for seat in seats if 0 < seat <= saved.counter}


def _unused(table: AnyTable, key: int, given: Body, where: str) -> list[tuple[int, str]]:
    derived = table.game.exported(table, table.character(key))
    if (field := next((field for field in given if field not in derived), None)) is not None:
        raise _refuse(tr("The field {field} is not part of a sheet.", field=f"{where}.{field[: limits.NAME]}"))
    return [
        (key, field) for field, value in given.items() if value != derived[field] and f"{value}" != f"{derived[field]}"
    ]


def _must_hang_together(records: list[Record], counter: int) -> Settings:
    ids = Counter(record.id for record in records)
    characters = {record.id for record in records if isinstance(record, Character)}
    settings = [record for record in records if isinstance(record, Settings)]
    if [record.id for record in settings] != [SETTINGS_ID]:
        raise _refuse(tr("The field records must hold one Settings, with id {id}.", id=SETTINGS_ID))
    for record in records:
        tag, key = record.tag, str(record.id)[:20]
        seats = [getattr(record, "seat", None)]
        if isinstance(record, Settings):
            seats = [*record.gms, *filter(None, record.heirs.values())]
        if ids[record.id] > 1:
            raise _refuse(tr("The {tag} with id {id} shares that id with something else.", tag=tag, id=key))
        if not 0 <= record.id <= counter or not all(seat is None or 0 < seat <= counter for seat in seats):
            raise _refuse(
                tr("The {tag} with id {id} has an id or a seat outside 1 to the field counter.", tag=tag, id=key)
            )
        if not all(needed in ids for needed in record.needs):
            raise _refuse(tr("The {tag} with id {id} relies on something that is not in the file.", tag=tag, id=key))
        if isinstance(record, Scene):
            cast = characters.intersection(record.present)
            if not len(cast) == len(record.present) <= limits.IN_SCENE:
                raise _refuse(
                    tr(
                        "The {tag} with id {id} must hold at most {limit} different characters.",
                        tag=tag,
                        id=key,
                        limit=limits.IN_SCENE,
                    )
                )
    return settings[0]


def pictures(
    saved: Saved, items: Iterable[object], verified: Callable[[bytes], bytes]
) -> Iterator[tuple[int, int | None, bytes]]:
    """The id, uploader's seat and bytes of each picture that a record has. `verified` gives what to keep of one."""
    sizes = {picture.id: picture.size for picture in uploads.in_use(saved.table().campaign)}
    if sum(sizes.values()) > QUOTA:
        raise documents.wrong("pictures", tr("they come to over {limit} MiB", limit=QUOTA // 2**20))
    for item in items:
        given = documents.validated(_Picture, item, "pictures")
        if given.id not in sizes:
            continue
        try:
            data = verified(b64decode(given.data, validate=True))
        except (ValueError, Refusal):
            raise documents.wrong("pictures.data", tr("picture {id} is not a picture in base64", id=given.id)) from None
        if len(data) > sizes[given.id] or given.id > saved.counter:
            raise documents.wrong("pictures", tr("picture {id} is not the one that its record describes", id=given.id))
        yield given.id, given.seat and saved.seat(given.seat, "pictures"), data


def place(saved: Saved, where: Destination) -> tuple[Saved, Arrival]:
    """Move every scene and prompt to a channel of the importer's. The campaign is left with no channel and no GM."""
    table, records, ours = saved.table(), dict(saved.records), {*where.own, where.here}
    records[SETTINGS_ID] = table.settings.but(channels=(), gms=())
    homes: dict[int, int] = {}
    homeless = []
    playing = [(scene.channel, scene) for scene in table.all(Scene) if scene.channel is not None]
    # Scenes that are already in the campaign's own channels stay. Of the rest, the one exported from comes here.
    for was, scene in sorted(playing, key=lambda pair: (pair[0] not in ours, pair[1].id != saved.scene)):
        home = was if was in ours else where.here
        if home in homes.values() or was in homes:
            records[scene.id] = scene.but(channel=None)
            homeless.append(scene.name)
        else:
            homes[was] = home
            records[scene.id] = scene.but(channel=home)
    for prompt in table.all(Prompt):
        stage = next((found for key in prompt.needs if isinstance(found := records[key], Scene)), None)
        home = (stage.channel or relocation.NOWHERE) if stage else homes.get(prompt.channel, where.here)
        records[prompt.id] = prompt.but(channel=home)
    same_server = any(channel in where.in_server for channel in table.settings.channels)
    # A scene's past follows it, so that it stays one chapter, unless that would show it to more people.
    followed = {was: home for was, home in homes.items() if was in saved.public}
    known = {channel: channel for channel in (relocation.NOWHERE, *where.in_server, *ours)} | followed
    channels = journals.Channels(known, saved.public, same_server)
    return replace(saved, records=records), Arrival(saved.counter, saved.exporter, channels, homeless, saved.unused)
