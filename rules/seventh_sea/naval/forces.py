"""What ships and fleets have in common: a name, an owner and someone in command."""

import re
from collections.abc import Iterator
from typing import ClassVar, NamedTuple, TypeVar

from rules.campaigns import roster
from rules.core import limits, names
from rules.core.errors import Refusal
from rules.core.model import Name, Record
from rules.core.names import Choice
from rules.language.translate import Message, tr
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaMove, SeaTable
from rules.seventh_sea.creation import sheet_text
from rules.seventh_sea.naval import engagements
from rules.seventh_sea.naval.events import CommanderStated, ForceKind

_COUNTED = re.compile(r"(?:(\d{1,7}) *[x×]? +)?(.*?)(?:[ :=]*(?:\b[x×] *)?(\d{1,7}))?")
PLAIN_OFFICER = "Battle 1"


class ForceWords(NamedTuple):
    """What is said of a ship or of a fleet. Each has whole sentences, since grammar differs by language."""

    noun: Message
    how_many: Message
    officer: Message
    """The name of a commander who is made on the spot."""
    gone: Message
    none_yet: Message
    not_yours: Message
    no_commander: Message
    two_commanders: Message
    commander_hidden: Message
    name_taken: Message
    only_gm_makes: Message
    only_gm_gives: Message
    only_gm_hides: Message
    only_gm_removes: Message
    removed: Message


class Force(Record):
    """A ship or a fleet."""

    kind: ClassVar[ForceKind]
    """Also the name of its slash command."""
    words: ClassVar[ForceWords]

    name: Name
    party: bool = False
    """Every player shares it. Otherwise it is the GM's."""
    hidden: bool = False
    leader: int | None = None


F = TypeVar("F", bound=Force)


def choices(table: SeaTable, kind: type[F]) -> list[Choice[F]]:
    seen = sorted(filter(table.visible, table.all(kind)), key=lambda force: not force.party)
    return [Choice(force.name, force, id=force.id) for force in seen]


def get(table: SeaTable, kind: type[F], key: int) -> F:
    if (force := table.get(kind, key)) and table.visible(force):
        return force
    raise Refusal(kind.words.gone(), "force-gone")


def find(table: SeaTable, kind: type[F], typed: str) -> F:
    """The one named, or else the only one there is, or the party's only one."""
    known = choices(table, kind)
    if typed:
        return names.pick(typed, known, kind.words.noun())
    likely = [choice for choice in known if choice.value.party] or known
    if len(likely) == 1:
        return likely[0].value
    if not likely:
        raise Refusal(kind.words.none_yet(), "no-force")
    raise Refusal(
        tr(
            "That could be {names}. Name one in {option}:.",
            names=names.listing([c.label for c in likely], "or"),
            option=kind.kind,
        ),
        "ambiguous-name",
    )


def commands(table: SeaTable, force: Force) -> bool:
    leader = table.get(Hero, force.leader)
    return table.is_gm or bool(table.active(table.seat) and force.party) or bool(leader and table.controls(leader))


def must_command(table: SeaTable, force: F) -> F:
    if commands(table, force):
        return force
    if force.party:
        raise Refusal(
            tr(
                "{ship_or_fleet} is the party's, and you have no hero. Make one with /character create.",
                ship_or_fleet=force.name,
            ),
            "no-character",
        )
    raise Refusal(force.words.not_yours(name=force.name), "not-your-force")


def in_command(table: SeaTable, force: Force) -> Hero | None:
    hero = table.get(Hero, force.leader)
    return hero if hero and not hero.retired and (force.hidden or not hero.hidden) else None


def leader(table: SeaTable, force: Force) -> Hero:
    if hero := in_command(table, force):
        return hero
    raise Refusal(
        force.words.no_commander(name=force.name),
        "no-commander",
    )


def roller(table: SeaTable, force: Force, *, soul: bool) -> Hero:
    """The captain or admiral, for a roll. Any player can roll for the party's, but only their own can spend Soul."""
    hero = leader(table, force)
    return table.must_control(hero) if soul else hero


def counted(typed: str, example: str) -> Iterator[tuple[str, int | None]]:
    """A list of names with numbers, as people write them: `Hull 4`, `Hull: 4`, `3 Crewmen`, `Crewmen x3`."""
    for entry in re.split(r"[;,]", limits.text(typed.replace("\n", ";"), tr("list"))):
        found = _COUNTED.fullmatch(entry.strip())
        if found and found[0]:
            if not found[2] or found[2].endswith(("-", "+", ".")) or (found[1] and found[3]):
                raise Refusal(
                    tr(
                        "“{typed}” is not a name with one whole number. Type it as {example}.",
                        typed=found[0][: limits.NAME],
                        example=example,
                    ),
                    "not-a-count",
                )
            number = found[1] or found[3]
            yield found[2], None if number is None else int(number)


def _claim(move: SeaMove, force: F, name: str) -> F:
    name = limits.name(name)
    for other in move.all(type(force)):
        if other.id != force.id and names.same(other.name, name):
            if move.visible(other):
                raise Refusal(
                    force.words.name_taken(name=other.name),
                    "name-taken",
                )
            # A hidden namesake gives way, since a refusal would betray it to a player.
            move.change(other, name=f"{name[: limits.NAME - 12]} {other.id}")
    return force.but(name=name)


def launch(move: SeaMove, force: F, *, party: bool | None, hidden: bool) -> F:
    """A new ship or fleet, not yet stored. A player's is the party's, under their hero unless another is named."""
    limits.amount(len(move.all(type(force))) + 1, force.words.how_many(), most=limits.ON_SHEET)
    if hidden or party is False:
        move.gm_only(force.words.only_gm_makes())
    own = None if move.is_gm else move.subject(None).id
    force = force.but(id=move.mint(), party=not move.is_gm if party is None else party, hidden=hidden, leader=own)
    return _claim(move, force, force.name)


def appoint(move: SeaMove, force: F, who: str, officer: str) -> F:
    """Put a character in command, or one made on the spot from a few ranks."""
    if who and officer:
        raise Refusal(
            force.words.two_commanders(),
            "two-commanders",
        )
    if officer:
        name = force.words.officer(name=force.name)[: limits.NAME]
        sheet = sheet_text.written(move.content, Hero(id=0, name=name, reputation=0), officer)
        return force.but(leader=roster.add_gms(move, sheet, hidden=force.hidden)[0].id)
    if not who:
        return force
    hero = move.find(who)
    if not hero.is_players:
        move.gm_only(tr("Only the GM can put one of the GM's characters in command."))
    if hero.hidden and not force.hidden:
        raise Refusal(
            force.words.commander_hidden(character=hero.name, name=force.name),
            "commander-hidden",
        )
    return force.but(leader=hero.id)


def amend(move: SeaMove, force: F, *, name: str, party: bool | None, hidden: bool | None) -> F:
    if party is not None:
        move.gm_only(force.words.only_gm_gives())
        force = force.but(party=party)
    if hidden is not None:
        move.gm_only(force.words.only_gm_hides())
        if hidden:
            must_be_free(move, force)
        force = force.but(hidden=True) if hidden else reveal(move, force)
    return _claim(move, force, name) if name else force


def reveal(move: SeaMove, force: F) -> F:
    hero = move.get(Hero, force.leader)
    if hero and hero.hidden:
        move.tell(tr("{character} appears", character=hero.name), move.change(hero, hidden=False))
    return move.put(force.but(hidden=False))


def bring_into_fight(move: SeaMove, force: F) -> F:
    """Bring a ship or fleet into the open for a fight. The GM need not have made anyone to command it."""
    must_be_free(move, force)
    force = reveal(move, force)
    if not (force.party or in_command(move, force)):
        force = move.put(appoint(move, force, "", PLAIN_OFFICER))
    leader(move, force)
    return force


def state_commander(move: SeaMove, force: Force) -> None:
    """Say who is in command. That one of the GM's has nobody yet is for the GM alone."""
    hero = in_command(move, force)
    stated = CommanderStated(
        kind=force.kind,
        commander=hero.name if hero else None,
        party=force.party,
        secret=not (force.party or force.leader),
    )
    move.emit(stated, force)


def must_be_free(table: SeaTable, force: Force) -> None:
    if engagements.engagement_of(table, force.id):
        raise Refusal(
            tr(
                "{ship_or_fleet} is already in a fight. The GM ends that first, with {command}.",
                ship_or_fleet=force.name,
                command=f"/{force.kind} end",
            ),
            "already-in-a-fight",
        )


def remove(move: SeaMove, kind: type[F], typed: str) -> None:
    move.gm_only(kind.words.only_gm_removes())
    force = find(move, kind, typed)
    must_be_free(move, force)
    move.drop(force)
    move.tell(kind.words.removed(name=force.name), force)
