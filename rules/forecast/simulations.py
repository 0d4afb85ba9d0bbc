"""A forecast: a fight set up on a copy of the table, to be played many times."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Protocol

from rules.campaigns import scenes
from rules.core.campaign import Character, Scene
from rules.core.errors import Refusal
from rules.core.faces import Dice
from rules.core.game import C, S
from rules.core.model import Record
from rules.core.move import Move
from rules.core.table import AnyTable, Table
from rules.house.entries import HouseEntry
from rules.language.translate import Message, tr

FIGHTS = 1_100
"""Enough for a margin of 3 points, whatever the chances are."""
MOST_FIGHTERS = 24
MOST_ROUNDS = 30


class ForecastRequest(NamedTuple):
    """What the GM typed."""

    who: str = ""
    against: str = ""
    scene: str = ""
    arena: str = ""
    thorough: bool = False


class Fate(NamedTuple):
    """How one fighter came out of one fight."""

    out: bool
    marked: bool
    """Injured in Chronica, and dead in 7th Sea."""
    harm: int


class Outcome(NamedTuple):
    winner: int | None
    rounds: int
    fates: tuple[Fate, ...]
    """In the order of the sides."""


class FightWording(NamedTuple):
    """The sentences that name the kind of fight. Each kind has its own, since the noun's gender shapes them."""

    playing: Message
    goes_to_players: Message
    goes_to_side: Message


@dataclass(frozen=True, slots=True)
class Scenario:
    """What is being forecast, in the game's words and the current language."""

    fight: FightWording
    sides: Sequence[Sequence[Character]]
    out: str
    marked: str
    harm: str
    tactics: str
    left_out: str
    unfollowed: Sequence[str] = ()
    """What is on these sheets that only a thorough forecast plays."""


class Simulation(Protocol):
    """A fight that is ready to be played. It is sent to other processes before it has been played once."""

    @property
    def scenario(self) -> Scenario: ...

    def play(self, dice: Dice) -> Outcome: ...


class FixedDice(NamedTuple):
    """Dice that always show their lowest or their highest face, to see where the rules go either way."""

    high: bool

    def roll(self, sides: int) -> int:
        return sides if self.high else 1


def chosen_scene(table: Table[C, S], request: ForecastRequest) -> S:
    table.gm_only(tr("Only the GM can ask for a forecast."))
    return scenes.chosen(table, request.scene)


def take_sides(table: Table[C, S], scene: S, request: ForecastRequest, fights: Callable[[C], bool]) -> list[list[C]]:
    """Those named, or else the players' characters against the GM's, hidden ones included."""
    named, opposed = table.find_all(request.who), table.find_all(request.against)
    present = table.cast(scene)
    party = [one for one in (*present, *table.cast()) if one.is_players] if scene.hidden else present
    first = named or list({one.id: one for one in party if one.is_players and one not in opposed}.values())
    second = [one for one in opposed or present if one not in first and (opposed or not one.is_players)]
    return [[one for one in side if fights(one)] for side in (first, second)]


def must_be_playable(sides: Sequence[Sequence[Character]]) -> None:
    if len(sides) < 2 or not all(sides):
        raise Refusal(
            tr("A forecast needs two sides who can fight. Use /npc add, or name them in who: and against:."),
            "needs-two-sides",
        )
    if (count := sum(map(len, sides))) > MOST_FIGHTERS:
        raise Refusal(
            tr(
                "That is {count} fighters, and a forecast's limit is {limit}. Name fewer in who: and against:.",
                count=count,
                limit=MOST_FIGHTERS,
            ),
            "too-many-fighters",
        )


def stage(table: Table[C, S], scene: Scene, fighters: Iterable[C], also: Iterable[Record] = ()) -> Table[C, S]:
    """A campaign of only its setting, this scene and these fighters, none of them hidden or throwing real dice."""
    fighters = [fighter.but(hidden=False, retired=False) for fighter in fighters]
    here = scene.but(channel=table.actor.channel, present=tuple(fighter.id for fighter in fighters), offstage=())
    records_by_kind: dict[type[Record], dict[int, Record]] = {}
    records: list[Record] = [*also, table.settings.but(real_dice=False), here, *fighters]
    for record in records:
        records_by_kind.setdefault(type(record), {})[record.id] = record
    records_by_kind[HouseEntry] = dict(table.campaign.records_by_kind.get(HouseEntry, {}))
    return Table(table.game, replace(table.campaign, records_by_kind=records_by_kind), table.actor)


def scratch(table: Table[C, S], dice: Dice) -> Move[C, S]:
    """A move on the simulation's copy of the table. Nothing stores it."""
    return Move(table.game, replace(table.campaign, moves=table.campaign.moves + 1), table.actor, dice)


def frozen(table: AnyTable) -> Table[Any, Any]:
    """A plain table with a move's state, which can be sent to another process."""
    return Table(table.game, table.campaign, table.actor)


class Targeting:
    """Who attacks whom: each fighter picks a standing foe at random, and keeps at them until they fall."""

    def __init__(self, sides: Sequence[int], dice: Dice) -> None:
        self._sides, self._dice = sides, dice
        self._foes: dict[int, int] = {}
        self.standing = list(range(len(sides)))
        self.decided = False

    def foe(self, fighter: int) -> int:
        if self._foes.get(fighter) not in self.standing:
            foes = [other for other in self.standing if self._sides[other] != self._sides[fighter]]
            self._foes[fighter] = foes[self._dice.roll(len(foes)) - 1]
        return self._foes[fighter]

    def fall(self, fighter: int) -> None:
        if fighter in self.standing:
            self.standing.remove(fighter)
            self.decided = len({self._sides[other] for other in self.standing}) < 2

    @property
    def winner(self) -> int | None:
        return self._sides[self.standing[0]] if self.decided and self.standing else None


def side_numbers(sides: Sequence[Sequence[Character]]) -> list[int]:
    return [number for number, side in enumerate(sides) for _ in side]
