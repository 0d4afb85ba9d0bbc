"""Legend of the 7th Sea as /odds and /forecast see it."""

from collections.abc import Sequence

from rules import names
from rules.names import Choice
from rules.seventh_sea import asks, forecast, prospects
from rules.seventh_sea.state import SeaTable
from rules.table import choices

_USUAL_TNS = (10, 15, 20, 25, 30, 40)


class SeaOddsmaker:
    weigh = staticmethod(prospects.weigh)
    rehearse = staticmethod(forecast.rehearse)

    def skills(self, table: SeaTable, who: str) -> Sequence[Choice[object]]:
        return asks.rollable(table.acting(who) if who or table.active(table.seat) else None)

    def targets(self, table: SeaTable) -> Sequence[Choice[object]]:
        return [*names.plain(map(str, _USUAL_TNS)), *choices(table.cast())]
