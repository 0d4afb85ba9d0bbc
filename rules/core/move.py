"""A move: one change to a campaign.

A rule is a function that takes a `Move` and its own arguments. The move is a scratch copy, so from outside `make`
is pure: the campaign that goes in is never touched, and a refusal leaves nothing behind.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, TypeVar

from rules.core.campaign import Actor, Campaign, Character, Prompt, Scene
from rules.core.errors import Forbidden, Refusal
from rules.core.events import Event, Overruled, Told
from rules.core.faces import Dice, FacesWanted
from rules.core.game import C, Game, H, K, S
from rules.core.model import Record
from rules.core.saved_commands import SavedCommand
from rules.core.table import NOBODY, Table
from rules.core.visibility import Hideable
from rules.language.languages import current, speaking

R = TypeVar("R", bound=Record)
T = TypeVar("T")


class Move(Table[C, S, K, H]):
    def __init__(self, game: Game[C, S, K, H], campaign: Campaign, actor: Actor, dice: Dice) -> None:
        super().__init__(game, campaign, actor)
        self._dice = dice
        self.card: int | None = None
        self._secret = False
        self.events: list[Event] = []
        self.closed: dict[int, Prompt] = {}
        """The last state of each prompt that this move ended, for its card."""
        self.uploads: dict[int, bytes] = {}
        """The pictures that this move adds to the store, by id."""
        self.threw = False
        self._thrown: list[tuple[int, int]] = []
        self._asked = 0
        self.saved_command: SavedCommand | None = None
        self.undoable = True
        """False for steps that /undo passes over, such as a half-made character."""
        self.undid: int | None = None
        self.voided: set[int] = set()
        """The prompts whose whole exchange this move took back, for their cards."""
        self.lowers_tracker = False
        self.breaches: dict[str, Forbidden] = {}
        """The refusals that the GM has overruled in this move, by their keys."""
        self.spent: Counter[Hashable] = Counter()
        """How much of each of its game's budgets the move has used. They bound the work that one move can set off."""
        if actor.user != NOBODY:
            self.seat_of(actor.user)

    def forbid(self, refusal: Forbidden) -> None:
        super().forbid(refusal)
        self.breaches.setdefault(refusal.breach.key, refusal)

    def roll(self, sides: int) -> int:
        self.threw = True
        earlier = self.actor.thrown[len(self._thrown) :]
        face = earlier[0][1] if earlier and earlier[0][0] == sides else self._dice.roll(sides)
        self._thrown.append((sides, face))
        return face

    def real_throw(self, character_id: int, asking: Callable[[], str], read: Callable[[str], T]) -> T | None:
        """What a player threw by hand for their own character, or None if the bot is to throw."""
        if not self.settings.real_dice:
            return None
        character = self.character(character_id)
        if not self.plays(character) or character.away:
            return None
        so_far = self.actor.but(typed=self.actor.typed[: self._asked], thrown=tuple(self._thrown))
        if self._asked == len(self.actor.typed):
            raise FacesWanted(asking(), so_far)
        typed, self._asked, self.threw = self.actor.typed[self._asked], self._asked + 1, True
        try:
            return read(typed) if typed else None
        except Refusal as refusal:
            raise FacesWanted(asking(), so_far, str(refusal)) from None

    def mint(self) -> int:
        """A number never used before in this campaign: an id or a revision."""
        self._become(self.campaign.records_by_kind, self.campaign.counter + 1)
        return self.campaign.counter

    def seat_of(self, user: int) -> int:
        if user not in self.campaign.seats:
            seat = self.mint()
            self.campaign = replace(self.campaign, seats={**self.campaign.seats, user: seat})
        return self.campaign.seats[user]

    def put(self, record: R) -> R:
        self._set_records(type(record), {**self.campaign.records_by_kind.get(type(record), {}), record.id: record})
        return record

    def change(self, record: R, **fields: object) -> R:
        """Set fields on a record as it now stands, so that a stale copy cannot overwrite an earlier step."""
        return self.put(self.fresh(record).but(**fields))

    def fresh(self, record: R) -> R:
        return self.get(type(record), record.id) or record

    def drop(self, record: Record) -> None:
        records = dict(self.campaign.records_by_kind[type(record)])
        del records[record.id]
        self._set_records(type(record), records)

    def _set_records(self, kind: type[Record], records: dict[int, Record]) -> None:
        self._become({**self.campaign.records_by_kind, kind: records}, self.campaign.counter)

    def _become(self, records_by_kind: Mapping[type[Record], Mapping[int, Record]], counter: int) -> None:
        # Not `replace`, which takes twice as long, at each of a move's many steps.
        old = self.campaign
        self.campaign = Campaign(
            old.id, old.server, old.game, records_by_kind, old.seats, counter, old.moves, old.wait_times
        )

    # Telling

    def emit(self, event: Event, *about: Hideable) -> None:
        """Record an event. It is secret if anything that it is about is hidden."""
        secret = event.secret or self._secret or any(thing.hidden for thing in about)
        if secret != event.secret or self.card is not None:
            event = event.but(secret=secret, card=self.card)
        if secret:
            subject = self.get(self.game.character, event.character)
            if not all(map(self.visible, about)) or (subject and not self.visible(subject)):
                event = event.but(veiled=True)
        self.events.append(event)

    def tell(self, text: str, *about: Hideable, secret: bool = False) -> None:
        character = next((thing.id for thing in about if isinstance(thing, Character)), None)
        self.emit(Told(text=text, character=character, secret=secret), *about)

    @contextmanager
    def in_secret(self, secret: bool = True) -> Iterator[None]:
        outer = self._secret
        self._secret = outer or secret
        yield
        self._secret = outer

    @contextmanager
    def at(self, scene: Scene) -> Iterator[None]:
        """Act in a scene that may be in another channel."""
        outer = self.actor
        self.actor = outer.but(channel=scene.channel or 0, parent=None)
        yield
        self.actor = outer

    # Prompts

    def asking(self) -> dict[str, Any]:
        """The fields that every new prompt starts with."""
        return {"id": self.mint(), "channel": self.actor.channel, "since": self.actor.now}

    @contextmanager
    def on_card(self, prompt_id: int) -> Iterator[list[Event]]:
        """Leave the telling of what happens inside to a prompt's card. The list holds the events afterwards."""
        outer, self.card, start = self.card, prompt_id, len(self.events)
        told: list[Event] = []
        yield told
        told += [event for event in self.events[start:] if event.card == prompt_id and not event.secret]
        self.card = outer

    @contextmanager
    def answering(self, prompt: Prompt) -> Iterator[None]:
        """End a prompt. What happens inside becomes the outcome on its card."""
        with self.on_card(prompt.id) as told:
            yield
        self.closed[prompt.id] = self.fresh(prompt).but(outcome=tuple(told))
        self.drop(prompt)

    def retire(self, prompt: Prompt) -> None:
        """Drop a prompt whose card already says how it ended. If this move changed it, the card is drawn once more."""
        self.closed[prompt.id] = self.fresh(prompt)
        self.drop(prompt)

    def cancel_needing(self, record: Record, notice: str) -> None:
        """Cancel the prompts that need a record. Each one's card gets the notice."""
        for prompt in self.all(Prompt):
            if record.id in prompt.needs:
                with self.answering(prompt):
                    self.tell(notice)


AnyMove = Move[Any, Any]
Rule = Callable[[AnyMove], object]


def make(game: Game[C, S, K, H], campaign: Campaign, actor: Actor, dice: Dice, rule: Rule) -> Move[C, S, K, H]:
    """Apply a rule. The result holds the new campaign and the events."""
    move = Move(game, campaign, actor, dice)
    with speaking(campaign.language or current().code):
        rule(move)
    for at, event in enumerate(move.events):
        prompt = None if event.card is None else move.closed.get(event.card) or move.campaign.record(event.card)
        if isinstance(prompt, Prompt) and prompt.shown_on != event.card:
            move.events[at] = event.but(card=prompt.shown_on)
    secret = any(event.secret for event in move.events)
    for refusal in move.breaches.values():
        move.emit(Overruled(code=refusal.code, refusal=str(refusal), secret=secret))
    return move
