"""What both games keep: a campaign and its records."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, cast

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from rules.core import limits
from rules.core.events import Event
from rules.core.model import FreeText, Model, Name, Record
from rules.core.pictures import Pictured

SETTINGS_ID = 0
UNCLAIMED = 0
CardStyle = Literal["pictures", "words"]
MOST_HOURS = 14 * 24
Hours = Annotated[int, Field(ge=0, le=MOST_HOURS)]
"""From the start of a wait, with 0 for never."""


class Settings(Record):
    tag = "Settings"

    id: int = SETTINGS_ID
    name: Name
    gms: tuple[int, ...]
    channels: tuple[int, ...]
    emoji: str = "🪙"
    day: int = 1
    session: int = 0
    between_sessions: bool = False
    real_dice: bool = False
    cards: CardStyle = "pictures"
    language: Name = "en"
    """A campaign whose language this host has no catalogue for is played in English."""
    remind: Hours = 0
    deadline: Hours = 0
    heirs: Mapping[int, int] = {}
    """For each seat that an import left empty, the seat that has inherited its moves, or `UNCLAIMED`."""


class Character(Pictured):
    """The part of a sheet that both games share. Each game adds its own fields."""

    name: Name
    seat: int | None = None
    """Its player, or None for one of the GM's."""
    lent_to: int | None = None
    """The seat of the friend who is playing it for now."""
    group: Name | None = None
    hidden: bool = False
    retired: bool = False
    away: bool = False
    portrait: str = ""
    """The address of a portrait that was given as a link. An uploaded one is its `picture`."""
    description: FreeText = ""
    """What anyone would see of it, in its player's words."""
    chosen: int = 0
    """When its player last took it up. The latest is the one that follows them into a new scene."""

    @property
    def is_players(self) -> bool:
        return self.seat is not None

    @property
    def player(self) -> int | None:
        """The seat that answers for it."""
        return self.lent_to or self.seat


class Range(Model):
    between: tuple[int, int]
    """Two characters, or two ships."""
    distance: Annotated[int, Field(gt=0, le=limits.FARTHEST)]


class Scene(Pictured):
    name: Name
    channel: int | None
    """None while the GM is only preparing it."""
    present: tuple[int, ...] = ()
    """Of one player's characters, the last here is the active one."""
    offstage: tuple[int, ...] = ()
    """Characters made for a prepared scene, who stay hidden until it starts."""
    places: Annotated[Mapping[int, Name], Field(max_length=limits.IN_SCENE)] = {}
    """Where characters are, in words."""
    ranges: Annotated[tuple[Range, ...], Field(max_length=limits.RANGES)] = ()

    @property
    def hidden(self) -> bool:
        return self.channel is None

    @property
    def needs(self) -> Iterable[int]:
        return self.present


class EndedScene(Pictured):
    """A scene as it ended, kept so that it can be reopened. Each game's subclass gives the scene its own class."""

    tag = "EndedScene"
    on_tracker = False

    scene: Scene
    """Its cast may since have gone. Its picture is this record's, so that the store keeps it."""


class Wait(NamedTuple):
    character: int | None
    """Whose choice it is, or None when it is the GM's ruling."""
    to: str
    """What they are to do, as an infinitive in the current language. It is only ever shown."""


class Prompt(Record):
    """A stored question, shown on a card that is edited as the record changes."""

    lapses: ClassVar[bool] = False
    """Whether it belongs to its moment, so that it lapses when its channel moves on to a new scene."""

    channel: int
    since: int
    outcome: Annotated[SkipJsonSchema[tuple[Event, ...]], Field(max_length=0, exclude=True)] = ()
    """How it ended. Only the last state of a prompt, which is drawn but not stored, has one."""

    @property
    def shown_on(self) -> int:
        """The prompt whose card shows this one: itself, unless several share a card."""
        return self.id

    @property
    def waits(self) -> tuple[Wait, ...]:
        return ()

    def watches(self, table: Any) -> Iterable[int]:
        """The records that its card is drawn from, so that it is drawn again when one of them changes."""
        return self.needs

    def turns(self, table: Any) -> tuple[Wait, ...]:
        """Who may move in a fight, as the game's `Table` has it. /todo lists these, and nobody is pinged for them."""
        return ()


class WaitTime(Model):
    prompt: int
    character: int | None
    step: str
    """Which of the prompt's questions to this character it is."""
    since: int
    reminded: int | None = None
    expired: bool = False
    """Its deadline came, and standing orders could not answer."""

    @property
    def key(self) -> tuple[int, int | None, str]:
        return self.prompt, self.character, self.step


class WaitTimes(Model):
    kept: bool = False
    """False until the first move after an import or an upgrade."""
    waits: tuple[WaitTime, ...] = ()
    timed_from: int = 0
    """When reminders and deadlines last began to run. No time before this counts towards one."""
    last_played: int = 0
    """When a person last made a move, while they run."""


class Grant(Record):
    """A token given by a reaction. Discord does not say whose message a removed reaction was on."""

    tag = "Grant"

    message: int
    emoji: str
    gm: int
    character: int


class Actor(Model):
    """Who is acting, where and when."""

    user: int
    channel: int
    parent: int | None = None
    manages_server: bool = False
    now: int = 0
    by_deadline: bool = False
    """No person: a deadline, which may do what the GM may."""
    overruled: frozenset[str] = frozenset()
    """The keys of the breaches that the GM has allowed for this one move."""
    typed: tuple[str, ...] = ()
    """The faces of real dice, for each throw that this move has asked for."""
    thrown: tuple[tuple[int, int], ...] = ()
    """The sides and faces that the bot threw before it asked, so that asking is no way to throw them again."""


@dataclass(frozen=True, slots=True)
class Campaign:
    id: int
    server: int
    game: str
    records_by_kind: Mapping[type[Record], Mapping[int, Record]] = field(default_factory=dict)
    seats: Mapping[int, int] = field(default_factory=dict)
    """Discord user to seat. Records name only seats, so that a person can be erased."""
    counter: int = 0
    """The source of ids and revisions. Undo never rewinds it, so an old button cannot name a new thing."""
    moves: int = 0
    wait_times: WaitTimes = field(default_factory=WaitTimes)

    @property
    def settings(self) -> Settings:
        return cast(Settings, self.records_by_kind[Settings][SETTINGS_ID])

    @property
    def language(self) -> str | None:
        """None until its first move has given it settings."""
        return self.settings.language if self.records_by_kind.get(Settings) else None

    def records(self) -> Iterator[Record]:
        for records in self.records_by_kind.values():
            yield from records.values()

    def record(self, record_id: int) -> Record | None:
        return next((records[record_id] for records in self.records_by_kind.values() if record_id in records), None)

    def user(self, seat: int) -> int | None:
        return next((user for user, taken in self.seats.items() if taken == seat), None)


class Change(NamedTuple):
    id: int
    before: Record | None
    after: Record | None

    @property
    def shows(self) -> bool:
        return any(record and record.on_tracker for record in (self.before, self.after))


def changes(before: Campaign, after: Campaign) -> list[Change]:
    """The records that differ. Records are frozen, so whatever a move left alone is the very same object."""
    found = []
    for kind, records in after.records_by_kind.items():
        old = before.records_by_kind.get(kind, {})
        if records is not old:
            found += [Change(key, old.get(key), new) for key, new in records.items() if old.get(key) is not new]
            found += [Change(key, old[key], None) for key in old.keys() - records.keys()]
    return sorted((change for change in found if change.before != change.after), key=lambda change: change.id)
