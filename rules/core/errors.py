"""Why a move did not happen."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from rules.language.translate import headed, tr, tr_plural


class Refusal(Exception):
    """A move that cannot be made. Nothing has changed.

    The message is plain text for a person: the cause, then what to do. The code names the cause for programs.
    """

    def __init__(self, message: str, code: str = "") -> None:
        super().__init__(message)
        self.code = code
        self.cause = message
        """The message without its advice, where the two were given apart."""


class Breach(NamedTuple):
    """Which rule of the game a move would break."""

    code: str
    topic: str
    """The id of the /rule topic that states it."""
    character: int | None = None
    entry: str = ""
    """The id of the catalogue entry that it concerns, such as a weapon or a school."""

    @property
    def key(self) -> str:
        """What the GM overrules: this rule, for this character and this entry alone."""
        return f"{self.code}/{self.character or ''}/{self.entry}"


class Forbidden(Refusal):
    """A move against the game's rules, which the GM may overrule."""

    def __init__(self, message: str, breach: Breach, *, advice: str = "") -> None:
        super().__init__(f"{message} {advice}" if advice else message, breach.code)
        self.cause = message
        self.breach = breach


class SheetFaults(Refusal):
    """Several entries of a typed sheet that could not be read."""

    def __init__(self, message: str, entries: tuple[str, ...]) -> None:
        super().__init__(message, "sheet-faults")
        self.entries = entries


class Faults:
    """Gathers the refusals of a typed sheet's entries, so that all of them can be corrected at once."""

    MOST = 25
    _ROOM = 1_000
    """The characters in which faults are explained. Further entries are only named, so that all fit one message."""

    def __init__(self) -> None:
        self.found: list[tuple[str, Refusal]] = []

    @contextmanager
    def reading(self, entry: str) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.found.append((entry, refusal))
        # Guessing at a wrong name is slow, and a text that is all faults is no sheet.
        if len(self.found) >= self.MOST:
            self.refuse()

    def refuse(self) -> None:
        """Raise what was gathered, if anything was. What only breaks rules comes singly, for the GM to overrule."""
        if len(self.found) == 1 or all(isinstance(refusal, Forbidden) for _, refusal in self.found):
            for _, refusal in self.found:
                raise refusal
            return
        count = len(self.found)
        lines = [
            tr_plural(
                "{count} entry of that sheet could not be read, so nothing has changed. Correct it.",
                "{count} entries of that sheet could not be read, so nothing has changed. Correct them.",
                count,
            )
        ]
        if count >= self.MOST:
            lines = [
                tr(
                    "I stopped at {count} entries that could not be read, and nothing has changed. Correct them.",
                    count=count,
                )
            ]
        others = []
        for entry, refusal in self.found:
            line = headed(f"• {entry[:30]}", refusal)
            if sum(map(len, lines)) + len(line) <= self._ROOM:
                lines.append(line)
            else:
                others.append(entry[:30])
        if others:
            lines.append(tr("Also: {entries}", entries="; ".join(others)))
        raise SheetFaults("\n".join(lines), tuple(entry for entry, _ in self.found))


class WrongField(ValueError):
    """A field of a record from a file that the campaign's content does not allow. The reason is a whole clause."""

    def __init__(self, path: str, reason: str) -> None:
        super().__init__(reason)
        self.path = path
        """From the record down, joined by dots."""
