"""Reversing one change to a record, field by field, while keeping what later moves did to it."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from rules.core.model import Model
from rules.language.translate import tr


class Kind(Enum):
    """How a field is reversed. A mapping's kind holds for each of its values.

    With no kind, a tuple or mapping is reversed by its members, and a later move's value for anything else stays.
    """

    COUNT = auto()
    """By its difference. What has been spent since cannot be taken back."""
    TOKENS = auto()
    """A count that a new session or the GM can set outright, and which then stays."""
    HARM = auto()
    """By its difference, less whatever of it has been healed or renewed since."""
    RANK = auto()
    """Each value rests on the one before, so a later change is an obstacle."""
    GOODS = auto()
    """By its members, of which those that were gained must still be there."""
    WHOLE = auto()
    """As one value, although it has parts."""


Kinds = Mapping[type[Model], Mapping[str, Kind]]
_COUNTS = (Kind.COUNT, Kind.TOKENS, Kind.HARM)


class Obstacle(Exception):
    """Why a move cannot be taken back, in a whole sentence."""

    def __init__(self, reason: str, code: str, record: int | None = None) -> None:
        super().__init__(reason)
        self.code = code
        self.record = record
        """The record that is in the way, which leads to the move that put it there."""


def spent(record: int | None = None) -> Obstacle:
    return Obstacle(tr("What it gave has since been spent."), "spent-since", record)


def built_on(record: int | None = None) -> Obstacle:
    return Obstacle(tr("A later move builds on it."), "built-on", record)


class Versions(NamedTuple):
    """One value over time. None stands for a member or record that is not there."""

    before: object
    after: object
    now: object
    later: Sequence[tuple[object, object]]
    """Before and after each later move."""

    def each(self, read: Callable[[object], object]) -> "Versions":
        return Versions(
            read(self.before), read(self.after), read(self.now), [(read(a), read(b)) for a, b in self.later]
        )

    def member(self, key: Hashable) -> "Versions":
        return self.each(lambda whole: whole.get(key) if isinstance(whole, Mapping) else None)

    def field(self, name: str) -> "Versions":
        return self.each(lambda whole: getattr(whole, name, None))


def _members(values: object) -> dict[Hashable, object]:
    """A member is known by its character or its name, if it has one. Twins are told apart by their order."""
    seen: Counter[Hashable] = Counter()
    members: dict[Hashable, object] = {}
    for value in values if isinstance(values, tuple) else ():
        name = getattr(value, "character", None) or getattr(value, "name", None) or repr(value)
        seen[name] += 1
        members[name, seen[name]] = value
    return members


def _number(value: object) -> int:
    return value if isinstance(value, int) else 0


@dataclass(frozen=True, slots=True)
class Reversal:
    kinds: Kinds
    tokens_were_set: bool = False

    def of(self, versions: Versions, kind: Kind | None = None) -> object:
        """The value as it would be now without the change. Raises `Obstacle`."""
        versions = versions._replace(later=[(old, new) for old, new in versions.later if old != new])
        before, after, now, later = versions
        if before == after or (kind is Kind.TOKENS and self.tokens_were_set):
            return now
        if now == after and not later:
            return before
        if kind is Kind.WHOLE:
            return now
        if any(isinstance(value, Mapping) for value in (before, after, now)):
            return self._mapping(versions, kind)
        if isinstance(before, tuple) and isinstance(now, tuple):
            return tuple(self._mapping(versions.each(_members), kind).values())
        if isinstance(now, Model) and type(before) is type(after) is type(now):
            kinds = self.kinds.get(type(now), {})
            return now.but(**{name: self.of(versions.field(name), kinds.get(name)) for name in type(now).model_fields})
        if kind is Kind.RANK:
            raise built_on()
        unset = kind is Kind.TOKENS and before is None
        return self._count(versions, kind) if kind in _COUNTS and not unset else now

    def _count(self, versions: Versions, kind: Kind | None) -> int:
        gained = _number(versions.after) - _number(versions.before)
        if kind is Kind.HARM:
            gained = min(gained, _number(versions.now), *(_number(new) for _, new in versions.later))
        if gained > _number(versions.now):
            raise spent()
        return _number(versions.now) - gained

    def _mapping(self, versions: Versions, kind: Kind | None) -> dict[Hashable, object]:
        wholes = (versions.now, versions.before, versions.after)
        keys = dict.fromkeys(key for whole in wholes if isinstance(whole, Mapping) for key in whole)
        kept: dict[Hashable, object] = {}
        for key in keys:
            member = versions.member(key)
            if kind in _COUNTS:
                value = self.of(member, kind)
                value = None if not value and member.before is None and member.after is not None else value
            elif member.before is None and member.after is not None:
                value = self._without(member, kind)
            else:
                value = self.of(member, kind)
            if value is not None:
                kept[key] = value
        return kept

    def _without(self, member: Versions, kind: Kind | None) -> object:
        """Take out a member that the move added. One that went and was added again is a later move's."""
        _, after, now, later = member
        if now is None or any(new is None for old, new in later if old is not None):
            if kind is Kind.GOODS:
                raise spent()
            return now
        measures = self.kinds.get(type(now), {}) if isinstance(now, Model) else {}
        if (kind is Kind.RANK and now != after) or any(getattr(now, name) != getattr(after, name) for name in measures):
            raise built_on()
        return None
