"""Chronica Feudalis as /odds sees it."""

from collections.abc import Sequence

from rules.chronica import assembly, prospects, skills, targets
from rules.chronica.sheet import Table
from rules.names import Choice


class ChronicaOddsmaker:
    weigh = staticmethod(prospects.weigh)
    targets = staticmethod(targets.target_choices)

    def skills(self, table: Table, who: str) -> Sequence[Choice[object]]:
        return assembly.skill_choices(table, table.acting(who)) if who or table.active(table.seat) else skills.CHOICES
