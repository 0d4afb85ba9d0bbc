"""Chronica Feudalis as /odds and /forecast see it."""

from collections.abc import Sequence

from rules.chronica import assembly, forecast, prospects, skills, targets
from rules.chronica.sheet import Table
from rules.names import Choice


class ChronicaOddsmaker:
    weigh = staticmethod(prospects.weigh)
    rehearse = staticmethod(forecast.rehearse)
    targets = staticmethod(targets.target_choices)

    def skills(self, table: Table, who: str) -> Sequence[Choice[object]]:
        return assembly.skill_choices(table, table.acting(who)) if who or table.active(table.seat) else skills.CHOICES
