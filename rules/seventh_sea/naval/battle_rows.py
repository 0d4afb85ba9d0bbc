"""The core book's Battle Table, as far as two public transcriptions of it agree."""

from typing import Literal, NamedTuple, get_args

from rules.language.translate import Message

Level = Literal["Heavily Engaged", "Engaged", "Disengaged", "Reserves"]
Status = Literal["Winning", "Stalemate", "Losing"]
Encounter = Literal["none", "duel", "heroic opportunity"]

LEVELS: dict[Level, Message] = {
    # Translators: How deep in a battle a hero is, as are Engaged, Disengaged and Reserves.
    "Heavily Engaged": Message("Heavily Engaged"),
    "Engaged": Message("Engaged"),
    "Disengaged": Message("Disengaged"),
    "Reserves": Message("Reserves"),
}
STATUSES: dict[Status, Message] = {
    # Translators: How a battle stands for one side, as are Stalemate and Losing.
    "Winning": Message("Winning"),
    "Stalemate": Message("Stalemate"),
    "Losing": Message("Losing"),
}

_TOTALS_A_ROW = 3
_ROWS = (
    "10- 20- 31- 41- 51D 63H",
    "10- 10- 31- 41- 51D 52H",
    "10- 00- 21- 31? 41? 51D",
    "00- 00- 20D 30H 41H 41D",
    "01- 01- 11? 21? 31- 41H",
    "01- 01D 11- 21D 32- 32H",
    "02- 02? ?2? ?2- ?2H 32D",
    "02? 02? ?2? ?2? 23- 33D",
    "02- 02? 03? 13- 24H 34H",
    "03? 03? 04? 14D 25? 35H",
)
"""Each cell is its dice of Wounds, its Reputation and its encounter, with ? where the sources differ.
The columns run from the reserves of a winning side to the thick of a losing one."""
_ENCOUNTERS: dict[str, Encounter] = {"-": "none", "D": "duel", "H": "heroic opportunity"}


class Cell(NamedTuple):
    """None is what the sources differ on, which the GM decides."""

    dice: int | None
    reputation: int
    encounter: Encounter | None


def cell(total: int, level: Level, status: Status) -> Cell:
    row = _ROWS[max(0, min(len(_ROWS) - 1, (total - 1) // _TOTALS_A_ROW))].split()
    found = row[get_args(Level)[::-1].index(level) + get_args(Status).index(status)]
    return Cell(None if found[0] == "?" else int(found[0]), int(found[1]), _ENCOUNTERS.get(found[2]))
