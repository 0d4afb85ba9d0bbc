"""What the shared rules need of a game.

A table holds its game, and a game's rules take a table, so the names from later modules are for the type checker only.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol

from typing_extensions import TypeVar

from rules.core.campaign import Campaign, Character, EndedScene, Prompt, Scene
from rules.core.events import Event
from rules.core.model import Record
from rules.language.translate import BookWord, Message

if TYPE_CHECKING:
    from rules.by_post.waits import WaitRule
    from rules.campaigns.approvals import Approval, Unusual
    from rules.chronicle.statistics import GameStatistics
    from rules.chronicle.telling import Telling
    from rules.core.move import Move
    from rules.core.narration import Wording
    from rules.core.table import Table
    from rules.dice.expressions import ParsedRoll
    from rules.dice.sums import Formula, Result
    from rules.dice.wording import Description
    from rules.forecast.game_odds import GameOdds
    from rules.house.house import House
    from rules.reference.topics import Reference
    from rules.undo.game_undo import GameUndo

C = TypeVar("C", bound=Character)
S = TypeVar("S", bound=Scene)
R = TypeVar("R", bound=Record)
K = TypeVar("K", covariant=True, default=Any)
"""A game's content: its catalogues."""
H = TypeVar("H", covariant=True, default=Any)
"""A game's hooks: the ways in which its basic rules call on the rules that are built on them."""


class Game(Hashable, Protocol[C, S, K, H]):
    key: str
    title: str
    token: str
    """The English name of what the GM's reaction gives."""
    distance: Message
    """A range with its unit, from a `count`."""
    character: type[C]
    scene: type[S]
    records: Sequence[type[Record]]
    """The game's other stored records."""
    wordings: Sequence[Wording[Any]]
    """Every kind of event that its moves emit, the shared ones included, with its words."""

    @property
    def hooks(self) -> H: ...

    @property
    def odds(self) -> GameOdds: ...

    @property
    def undoing(self) -> GameUndo: ...

    @property
    def statistics(self) -> GameStatistics: ...

    @property
    def reference(self) -> Reference:
        """Its topics for /rule."""

    @property
    def house(self) -> House[Any]:
        """Its book, and what a table's setting may change in it."""

    def book_words(self) -> Iterable[BookWord]:
        """All that its data files hold for translators."""

    def content(self, campaign: Campaign) -> K:
        """The catalogues that this campaign plays with."""

    def checked(self, campaign: Campaign, record: R) -> R:
        """A record from a file, as this campaign keeps it. Raises `WrongField` where its content does not allow it."""

    @property
    def approval(self) -> type[Approval]:
        """The prompt in which one of its sheets waits for the GM."""

    @property
    def ended_scene(self) -> type[EndedScene]: ...

    @property
    def wait_rules(self) -> Mapping[type[Prompt], WaitRule]:
        """For every kind of prompt, what a deadline does about it."""

    def unusual(self, table: Table[C, S], before: C | None, after: C) -> Iterable[Unusual]:
        """What the GM must approve in a player's own change to a sheet or, with no `before`, in one that is to join."""

    def read_notation(self, parsed: ParsedRoll) -> Formula | None:
        """Free dice in this game's own notation, or None if they are not in it."""

    def describe_free_roll(self, result: Result) -> Description | None:
        """The words for a roll in this game's own notation, or None for any other."""

    def tell(self, table: Table[C, S], event: Event) -> Telling | None:
        """One of its own events as part of the story, or None if it is housekeeping."""

    def grant(self, move: Move[C, S], character: C, change: int) -> None:
        """Give tokens for the GM's reaction or, with a negative change, take them back as far as 0."""

    def session_started(self, move: Move[C, S]) -> None: ...

    def session_ended(self, move: Move[C, S]) -> None: ...

    def days_passed(self, move: Move[C, S], days: int) -> None:
        """The story day has just moved on."""

    def scene_ending(self, move: Move[C, S], scene: S) -> None:
        """Settle whatever is under way. Prompts that still need the scene afterwards are cancelled."""

    def leaving(self, move: Move[C, S], character: C, scene: S) -> None:
        """Take a character out of whatever is under way in a scene, skipping nobody else."""

    def carry_on(self, move: Move[C, S]) -> None:
        """Let standing orders answer whatever no longer has a person to wait for."""

    def exported(self, table: Table[C, S], character: C) -> Mapping[str, object]:
        """Figures that an export shows beside the stored sheet, because they are kept elsewhere or derived."""

    def portable(self, table: Table[C, S], character: C) -> C:
        """The character with nothing that ties it to its campaign, such as the ids of other records."""


AnyGame = Game[Any, Any]
