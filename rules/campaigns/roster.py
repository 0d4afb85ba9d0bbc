"""Bringing characters into a campaign, handing them over and taking them out."""

from collections.abc import Callable, Iterator
from itertools import count

from rules.campaigns import inheritance, notes, scenes
from rules.core import limits, names
from rules.core.campaign import Scene
from rules.core.errors import Refusal
from rules.core.events import Event
from rules.core.game import C, S
from rules.core.model import swap
from rules.core.move import Move
from rules.core.name_lists import grouped_names
from rules.core.names import Choice, identity
from rules.core.table import AnyTable, Table, choices
from rules.language.translate import Message, tr

_PLAYER_OF = Message("The player of {characters}")


class Assigned(Event):
    tag = "Assigned"

    name: str
    seat: int


class Revealed(Event):
    """A hidden character comes into view."""

    tag = "Revealed"

    name: str


def _numbered(name: str, taken: set[str], first: int) -> Iterator[str]:
    for number in count(first):
        label = f"{name[: limits.NAME - len(str(number)) - 1].rstrip()} {number}"
        if identity(label) not in taken:
            yield label


def _unique_names(
    move: Move[C, S], name: str, how_many: int = 1, *, keeping: int | None = None, group: bool = False
) -> list[str]:
    """Names that no other character has, numbered if need be.

    A hidden character of the same name is the one renamed, since a number on the new one would betray it.
    """
    others = [other for other in move.all(move.game.character) if other.id != keeping]
    taken = {identity(other.name) for other in others if move.visible(other)}
    if group:
        labels = _numbered(name, taken, 1)
        return [next(labels) for _ in range(how_many)]
    if identity(name) in taken:
        name = next(_numbered(name, taken, 2))
    for other in others:
        if names.same(other.name, name):
            move.change(other, name=next(_numbered(name, {identity(other.name) for other in others}, 2)))
    return [name]


def _must_have_room(move: Move[C, S], arriving: int) -> None:
    if len(move.all(move.game.character)) + arriving > limits.CHARACTERS:
        raise Refusal(
            tr(
                "A campaign holds at most {limit:,} characters. Clear some with /npc remove.",
                limit=limits.CHARACTERS,
            ),
            "campaign-full",
        )


def own_namesake(table: Table[C, S], name: str) -> C | None:
    """This person's character with this very name, even a retired one."""
    own = (character for character in table.characters(retired=True) if character.seat == table.seat)
    return names.called(name, choices(own))


def other_players(table: AnyTable) -> list[Choice[int]]:
    """The other players' seats, each known by its characters, since no person's name is kept."""
    played: dict[int, list[str]] = {}
    for character in table.characters():
        if character.seat not in (None, table.seat) and table.campaign.user(character.seat):
            played.setdefault(character.seat, []).append(character.name)
    return [
        names.worded(_PLAYER_OF, seat, id=seat, characters=names.listing(theirs)) for seat, theirs in played.items()
    ]


def _must_have_few(move: Move[C, S], seat: int) -> None:
    if sum(character.seat == seat for character in move.all(move.game.character)) >= limits.PLAYED:
        raise Refusal(
            tr(
                "A player has at most {limit} characters, retired ones included. The GM can clear some with "
                "/npc remove.",
                limit=limits.PLAYED,
            ),
            "too-many-characters",
        )


def add_players(move: Move[C, S], sheet: C, seat: int | None = None) -> C:
    """Give a new character to a seat, or else to whoever is acting, and bring it into the scene."""
    seat = seat or move.seat
    _must_have_few(move, seat)
    _must_have_room(move, 1)
    key = move.mint()
    character = move.put(
        sheet.but(id=key, name=_unique_names(move, sheet.name)[0], seat=seat, lent_to=None, chosen=key)
    )
    if scene := move.scene:
        scenes.enter(move, scene, [character])
    return character


def _arrival(listed: str, place: Scene | None, *, hidden: bool) -> str:
    if place and place.hidden:
        return (
            tr("Hidden in {scene}: {characters}", scene=place.name, characters=listed)
            if hidden
            else tr("Ready for {scene}: {characters}", scene=place.name, characters=listed)
        )
    if hidden:
        return tr("Hidden from the players: {characters}", characters=listed)
    # Translators: "Enter" is a stage direction: these characters come on.
    return (
        tr("Enter {characters}", characters=listed)
        if place
        else tr("New to the story: {characters}", characters=listed)
    )


def add_gms(
    move: Move[C, S], sheet: C, *, how_many: int = 1, hidden: bool = False, scene: str | None = None
) -> list[C]:
    """Add copies of a sheet as the GM's characters, to the scene here or to a prepared one."""
    move.gm_only(tr("Only the GM can add the GM's characters."))
    _must_have_room(move, limits.amount(how_many, tr("count"), most=limits.IN_SCENE))
    place = scenes.chosen(move, scene) if scene else move.scene
    offstage = place is not None and place.hidden and not hidden
    groups = (other.group for other in move.all(move.game.character) if other.group)
    group = next((name for name in groups if names.same(name, sheet.name)), sheet.name if how_many > 1 else None)
    sheet = sheet.but(seat=None, lent_to=None, hidden=hidden or offstage, group=group)
    labels = _unique_names(move, group or sheet.name, how_many, group=group is not None)
    added = [move.put(sheet.but(id=move.mint(), name=name)) for name in labels]
    if place:
        place = scenes.enter(move, place, added)
        if offstage:
            move.change(place, offstage=(*place.offstage, *(character.id for character in added)))
    listed = names.listing(grouped_names(character.name for character in added))
    move.tell(_arrival(listed, place, hidden=hidden), added[0])
    return added


def gms_own(move: Move[C, S], typed: str, prefer: Callable[[C], bool] | None = None) -> list[C]:
    move.gm_only(tr("Only the GM can manage the GM's characters."))
    found = move.find_all(
        typed, [character for character in move.characters() if not character.is_players], prefer=prefer
    )
    if not found:
        raise Refusal(tr("No character was named. /npc list shows them."), "nobody-named")
    return found


def rename(move: Move[C, S], character: C, name: str) -> C:
    renamed = move.change(
        move.must_own(character), name=_unique_names(move, limits.name(name), keeping=character.id)[0]
    )
    move.tell(tr("{character} is now called {new_name}", character=character.name, new_name=renamed.name), renamed)
    return renamed


def describe(move: Move[C, S], typed: str, description: str) -> None:
    """The word `none` takes a description away. The words are kept out of the journal, so that they can be erased."""
    character, written = move.must_own(move.subject(typed)), limits.text(description, tr("description"))
    if not written or names.means(written, names.NONE, any_language=False):
        move.tell(
            tr("{character} has no description", character=character.name), move.change(character, description="")
        )
    else:
        move.tell(
            tr("{character} has a new description", character=character.name),
            move.change(character, description=written),
        )


def switch(move: Move[C, S], typed: str) -> None:
    character = move.find(typed, retired=True)
    if not move.plays(character) or (character.retired and character.seat != move.seat):
        raise Refusal(
            tr(
                "{character} is not your character. The GM can hand one over with /character assign.",
                character=character.name,
            ),
            "not-your-character",
        )
    _make_active(move, character)
    move.tell(tr("Now playing {character}", character=character.name), character)


def _make_active(move: Move[C, S], character: C) -> None:
    move.change(character, chosen=move.mint(), retired=False)
    if scene := move.scene:
        scene = scenes.enter(move, scene, [character])
        move.change(scene, present=(*swap(scene.present, character.id, None), character.id))


def assign(move: Move[C, S], typed: str, user: int) -> None:
    move.gm_only(tr("Only the GM can hand a character to a player."))
    character = move.find(typed, retired=True)
    if character.seat != move.seat_of(user):
        _must_have_few(move, move.seat_of(user))
    inheritance.inherit(move, character, move.seat_of(user))
    character = move.change(character, seat=move.seat_of(user), lent_to=None, hidden=False, away=False)
    _make_active(move, character)
    move.emit(Assigned(character=character.id, name=character.name, seat=move.seat_of(user)))


def _withdraw(move: Move[C, S], character: C, notice: str) -> None:
    for scene in scenes.of(move, character):
        scenes.depart(move, scene, character)
    move.cancel_needing(character, notice)


def delete(move: Move[C, S], character: C) -> None:
    _withdraw(move, character, tr("Cancelled: {character} is gone.", character=character.name))
    move.drop(character)


def retire(move: Move[C, S], typed: str | None) -> None:
    character = move.must_own(move.subject(typed))
    move.tell(tr("{character} retires", character=character.name), character)
    move.tell(tr("The sheet is kept, and can be played again."), character)
    _withdraw(move, character, tr("Cancelled: {character} has retired.", character=character.name))
    move.change(character, retired=True, lent_to=None)


def remove(move: Move[C, S], typed: str) -> None:
    """Anyone's characters, so that the GM can clear up after a passer-by."""
    move.gm_only(tr("Only the GM can remove a character."))
    named = move.find_all(typed, move.characters(retired=True))
    if not named:
        raise Refusal(tr("No character was named. Name those who go."), "nobody-named")
    for character in named:
        move.tell(tr("Removed {character}", character=character.name), character)
        if not character.hidden:
            notes.release(move, character.id)
        delete(move, character)


def reveal(move: Move[C, S], typed: str) -> None:
    here = move.scene.present if move.scene else ()
    named = gms_own(move, typed, lambda member: member.hidden and member.id in here)
    hidden = [character for character in named if character.hidden]
    if not hidden:
        raise Refusal(tr("They are not hidden. /npc list marks those who are."), "not-hidden")
    for character in hidden:
        show(move, character)


def show(move: Move[C, S], character: C) -> None:
    """Bring a hidden character into view, and into the scene here unless they are already in an open one."""
    character = move.change(character, hidden=False)
    move.emit(Revealed(character=character.id, name=character.name))
    if (here := move.scene) and all(scene.hidden for scene in scenes.of(move, character)):
        scenes.enter(move, here, [character])


def hide(move: Move[C, S], character: C) -> None:
    move.tell(tr("{character} is now hidden", character=character.name), move.change(character, hidden=True))
    for scene in scenes.of(move, character):
        move.game.leaving(move, character, scene)
    move.cancel_needing(character, tr("Cancelled: they are no longer here."))


def set_away(move: Move[C, S], character: C, away: bool) -> None:
    move.change(move.must_control(character), away=away)
    move.tell(
        tr("{character} is away: standing orders answer for them", character=character.name)
        if away
        else tr("{character} is back", character=character.name),
        character,
    )
    move.game.carry_on(move)
