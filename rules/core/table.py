"""A campaign as one person sees it from one channel."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

from rules.core import names
from rules.core.campaign import Actor, Campaign, Character, Prompt, Scene, Settings, Wait
from rules.core.errors import Breach, Forbidden, Refusal
from rules.core.events import Event
from rules.core.game import C, Game, H, K, S
from rules.core.model import Record
from rules.core.names import Choice
from rules.core.visibility import Confided, Hideable, secrecy, without_hidden
from rules.language.translate import Message, tr

R = TypeVar("R", bound=Record)
P = TypeVar("P", bound=Prompt)

NOBODY = 0
_WHOLE_GROUP = Message("{group} (all)")


class Table(Generic[C, S, K, H]):
    def __init__(self, game: Game[C, S, K, H], campaign: Campaign, actor: Actor) -> None:
        self.game = game
        self.campaign = campaign
        self.actor = actor

    def in_public(self, channel: int | None = None) -> "Table[C, S, K, H]":
        """The same table as an onlooker sees it. Every public card is drawn from this."""
        actor = Actor(user=NOBODY, channel=channel or self.place, parent=self.actor.parent, now=self.actor.now)
        return Table(self.game, self.campaign, actor)

    @property
    def content(self) -> K:
        """The skills, tools, schools and the like that this campaign plays with."""
        return self.game.content(self.campaign)

    def get(self, kind: type[R], record_id: int | None) -> R | None:
        records: Any = self.campaign.records_by_kind.get(kind)
        found: R | None = records.get(record_id) if records else None
        return found

    def all(self, kind: type[R]) -> list[R]:
        """Every record of a class or its subclasses, oldest first."""
        found: list[Any] = []
        for stored, records in self.campaign.records_by_kind.items():
            if kind in stored.__mro__:
                found += map(records.__getitem__, sorted(records))
        return found

    def prompt(self, kind: type[P], prompt_id: int) -> P:
        if found := self.get(kind, prompt_id):
            return found
        raise Refusal(
            tr("That has already been settled, cancelled or undone. /todo lists what still waits on you."),
            "prompt-gone",
        )

    @property
    def settings(self) -> Settings:
        return self.campaign.settings

    # Who may do what

    @property
    def seat(self) -> int:
        return self.campaign.seats.get(self.actor.user, NOBODY)

    @property
    def is_gm(self) -> bool:
        return self.seat in self.settings.gms or self.actor.by_deadline

    def gm_only(self, cause: str) -> None:
        """Refuse a player, with a sentence that says what only the GM can do."""
        if not self.is_gm:
            # Translators: {cause} is a sentence such as "Only the GM can start a scene."
            raise Refusal(tr("{cause} Ask them to.", cause=cause), "gm-only")

    def require(self, allowed: object, message: str, breach: Breach) -> None:
        """Hold to a rule of the game, unless the GM has overruled this very breach."""
        if not allowed:
            self.forbid(Forbidden(message, breach))

    def forbid(self, refusal: Forbidden) -> None:
        """Raise the refusal, unless the GM has overruled it."""
        if refusal.breach.key not in self.actor.overruled:
            raise refusal

    def plays(self, character: Character) -> bool:
        """Whether it is this person's own, or lent to them."""
        return self.seat in (character.seat, character.lent_to)

    def controls(self, character: Character) -> bool:
        return self.is_gm or self.plays(character)

    def owns(self, character: Character) -> bool:
        """Like `controls`, but false for a borrower."""
        return self.is_gm or character.seat == self.seat

    def must_own(self, character: C) -> C:
        """Like `must_control`, for what a borrower may not do."""
        if not self.owns(self.must_control(character)):
            raise Refusal(
                tr("{character} is only lent to you. Leave that to their own player.", character=character.name),
                "only-borrowed",
            )
        return character

    def must_control(self, character: C) -> C:
        if not self.controls(character):
            raise Refusal(
                tr(
                    "{character} is not your character. Leave that to their player or the GM.", character=character.name
                ),
                "not-your-character",
            )
        return character

    def visible(self, thing: Hideable) -> bool:
        """Whether this person may see it. Every list, lookup and card decides secrecy here."""
        if not thing.hidden or self.is_gm:
            return True
        if self.seat == NOBODY or not isinstance(thing, Confided):
            return False
        played = (self.get(self.game.character, key) for key in thing.readers.characters)
        return self.seat in thing.readers.seats or any(each and each.seat == self.seat for each in played)

    def seen(self, record: R) -> R | None:
        """A record less its parts that this person may not see, or None if they may see none of it."""
        if isinstance(record, Hideable) and not self.visible(record):
            return None
        return record if self.is_gm else without_hidden(record, self.visible)

    def seen_events(self, events: Iterable[Event], mover: int) -> list[Event]:
        """The events that this person may see, of a move made from the seat `mover`."""
        return [event for event in events if not event.secret or self.visible(secrecy(event, mover))]

    def seats_for(self, wait: Wait) -> tuple[int, ...]:
        character = self.get(self.game.character, wait.character)
        return (character.player,) if character and character.player is not None else self.settings.gms

    # Scenes

    @property
    def scene(self) -> S | None:
        """The scene in play here. A thread with none of its own plays in its parent's."""
        scenes: Any = self.campaign.records_by_kind.get(self.game.scene, {})
        channel, parent = self.actor.channel, self.actor.parent or NOBODY
        found: S | None = None
        for scene in scenes.values():
            if scene.channel == channel:
                found = scene
                break
            if scene.channel == parent:
                found = scene
        return found

    @property
    def place(self) -> int:
        """The channel of the scene in play here, or this channel if there is no scene."""
        scene = self.scene
        return scene.channel if scene and scene.channel else self.actor.channel

    def open_scene(self) -> S:
        if scene := self.scene:
            return scene
        raise Refusal(tr("No scene is open here. The GM opens one with /scene start."), "no-scene")

    def cast(self, scene: Scene | None = None) -> list[C]:
        """Those present whom this person can see, the players' characters first."""
        scene = scene or self.scene
        present = (self.character(key) for key in sorted(scene.present)) if scene else ()
        return sorted(filter(self.visible, present), key=lambda character: not character.is_players)

    # Characters

    def character(self, character_id: int) -> C:
        if found := self.get(self.game.character, character_id):
            return found
        raise Refusal(tr("That character is gone from the campaign. Choose another."), "character-gone")

    def characters(self, *, retired: bool = False) -> list[C]:
        """Everyone this person can see, those in the scene first."""
        here = self.cast()
        present = {character.id for character in here}
        others = (other for other in self.all(self.game.character) if other.id not in present)
        return here + [other for other in others if self.visible(other) and (retired or not other.retired)]

    def active(self, seat: int) -> C | None:
        """The character that a player is playing here: their own, unless they have switched to a borrowed one."""
        own, scene = self._own(seat), self.scene
        here = scene.present if scene else ()
        known = map(self.character, here) if own else self.all(self.game.character)
        borrowed = [other for other in known if other.lent_to == seat and not other.retired]
        candidates = [own, *borrowed] if own and (own.id in here or not borrowed) else borrowed
        return max(candidates, key=lambda character: character.chosen, default=None)

    def _own(self, seat: int) -> C | None:
        scene = self.scene
        for key in reversed(scene.present if scene else ()):
            if (character := self.character(key)).seat == seat:
                return character
        theirs = [other for other in self.all(self.game.character) if other.seat == seat and not other.retired]
        return max(theirs, key=lambda character: character.chosen, default=None)

    def find(self, typed: str, *, retired: bool = False) -> C:
        """A character by name. A partial name means someone in the scene before anyone outside it."""
        here = choices(self.cast())
        if found := names.called(typed, here):
            return found
        everyone = choices(self.characters(retired=retired))
        if found := names.exactly(typed, everyone):
            return found
        return names.pick(typed, here if names.matches(typed, here) else everyone, tr("character"))

    def find_all(
        self, typed: str | None, among: Iterable[C] | None = None, *, prefer: Callable[[C], bool] | None = None
    ) -> list[C]:
        """A list of characters. A group's name means the members who pass `prefer`, or all of them if none does.

        By default that is those in plain sight here, since last week's guards are in the same group as today's.
        """
        if not typed:
            return []
        present = self.scene.present if self.scene else ()
        prefer = prefer or (lambda member: member.id in present and not member.hidden)
        picked = names.pick_all(typed, crowds(self.characters() if among is None else among), tr("character"))
        found = (member for crowd in picked for member in [*filter(prefer, crowd)] or crowd)
        return list({character.id: character for character in found}.values())

    def subject(self, typed: str | None) -> C:
        """The character named, or else this person's own."""
        if typed:
            return self.find(typed)
        if own := self.active(self.seat):
            return own
        if self.is_gm:
            raise Refusal(
                tr("You have no character of your own. Name one with the as: or character: option."),
                "no-character-named",
            )
        raise Refusal(tr("You have no character in this campaign. Make one with /character create."), "no-character")

    def acting(self, typed: str | None) -> C:
        """Like `subject`, for a character whom this person must control."""
        return self.must_control(self.subject(typed))


AnyTable = Table[Any, Any]


def ref(character_id: int) -> str:
    """How a button names a character to a move that takes typed names."""
    return f"#{character_id}"


def choices(characters: Iterable[C]) -> list[Choice[C]]:
    return [Choice(character.name, character, id=character.id) for character in characters]


def crowds(characters: Iterable[C]) -> list[Choice[list[C]]]:
    """Each character alone, and each numbered group as a whole, just before its first member."""
    options: list[Choice[list[C]]] = []
    groups: dict[str, list[C]] = {}
    for character in characters:
        if group := character.group:
            if group not in groups:
                options.append(
                    names.worded(_WHOLE_GROUP, groups.setdefault(group, []), (f"{group}s", group), group=group)
                )
            groups[group].append(character)
        options.append(Choice(character.name, [character], id=character.id))
    return options
