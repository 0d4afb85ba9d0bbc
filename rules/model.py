"""The frozen values from which everything stored is built."""

from collections.abc import Iterable
from typing import Annotated, Self, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, StringConstraints

from rules import limits

T = TypeVar("T")

_Tidy = BeforeValidator(lambda value: limits.one_line(value) if isinstance(value, str) else value)
Name = Annotated[str, StringConstraints(min_length=1, max_length=limits.NAME), _Tidy]
FreeText = Annotated[str, StringConstraints(max_length=limits.FREE_TEXT), _Tidy]


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    def but(self, **changes: object) -> Self:
        """A changed copy. It is not validated here: the write path validates whatever it stores."""
        if unknown := changes.keys() - self.__dict__.keys():
            raise TypeError(f"{type(self).__name__} has no field {unknown}")
        return self.model_copy(update=changes)


class Record(Model):
    """One stored row. The class's name is stored with it, so renaming a class needs a migration."""

    id: int

    @property
    def needs(self) -> Iterable[int]:
        """The records without which this one makes no sense."""
        return ()


def swap(items: tuple[T, ...], old: T | None, new: T | None) -> tuple[T, ...]:
    """Replace `old` in place. With no `old` this appends, and with no `new` it removes."""
    at = len(items) if old is None else items.index(old)
    return (*items[:at], *(() if new is None else (new,)), *items[at + 1 :])
