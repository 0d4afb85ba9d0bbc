"""What a campaign keeps beside its sheets."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from rules.core.campaign import Prompt, Scene
from rules.core.errors import WrongField
from rules.core.events import Event
from rules.core.model import FreeText, Model, Name, Record
from rules.core.move import Move
from rules.core.narration import narrate
from rules.core.table import AnyTable, Table
from rules.language.translate import tr
from rules.saving import embedded_events
from rules.saving.embedded_events import EmbeddedEvent
from rules.seventh_sea.character.sheet import Count, Hero
from rules.seventh_sea.content.content import Content

if TYPE_CHECKING:
    from rules.seventh_sea.hooks import Hooks  # noqa: F401


class Skirmish(Model):
    round: int = 1
    fighters: tuple[int, ...] = ()
    aboard: bool = False
    stakes: FreeText = ""


class Task(Model):
    """A cumulative roll: totals add up towards one large TN."""

    name: Name
    tn: int
    least: int = 0
    progress: int = 0
    rolls: int = 0


class Detail(Model):
    """Something true of a scene."""

    text: FreeText
    hidden: bool = False


class SeaScene(Scene):
    tag = "SeaScene"

    skirmish: Skirmish | None = None
    tasks: tuple[Task, ...] = ()
    details: tuple[Detail, ...] = ()


class TableOptions(Record):
    """The GM's Drama Points, and the table's options."""

    tag = "House"

    drama: Count | None = None
    """None until it first changes. Until then it follows the party, as heroes are made."""
    odd_die_pays: bool = False
    counter_rerolls: bool = False
    wound_multiplier: int = 2


class Logged(Prompt):
    """A prompt whose card grows as things happen."""

    log: tuple[tuple[EmbeddedEvent, ...], ...] = ()
    """The public events that its card tells, in paragraphs."""
    revision: int = 0

    def paragraphs(self, table: AnyTable) -> list[list[Event]]:
        return [embedded_events.read(table.game, paragraph) for paragraph in self.log]

    def log_lines(self, table: AnyTable) -> list[str]:
        """The log in words, with a blank line between paragraphs."""
        told = (lines for events in self.paragraphs(table) if (lines := narrate(table, events)))
        return [line for lines in told for line in ("", *lines)][1:]

    def check_log(self, table: AnyTable) -> None:
        """Raise `WrongField` for a log, from a file, that its card could not be drawn from."""
        try:
            self.log_lines(table)
        except (LookupError, ValueError):
            raise WrongField("log", tr("it holds an event that this game cannot tell")) from None


SeaTable = Table[Hero, SeaScene, Content, "Hooks"]
SeaMove = Move[Hero, SeaScene, Content, "Hooks"]

_UNSET = TableOptions(id=0)


def table_options(table: SeaTable) -> TableOptions:
    return next(iter(table.all(TableOptions)), _UNSET)


def change_options(move: SeaMove, **fields: object) -> TableOptions:
    current = table_options(move)
    return move.put(current.but(id=current.id or move.mint(), **fields))


def change_fight(move: SeaMove, hero: Hero, **fields: object) -> Hero:
    return move.change(hero, fight=move.fresh(hero).fight.but(**fields))


@contextmanager
def on_log(move: SeaMove, card: int | None) -> Iterator[None]:
    """Write what happens inside on a prompt's card, if there is one."""
    if card is None:
        yield
        return
    with move.on_card(card) as told:
        yield
    prompt = move.campaign.record(card)
    if told and isinstance(prompt, Logged):
        move.change(prompt, log=(*prompt.log, embedded_events.embed(told)))
