"""What /stats counts and /recap lists in Legend of the 7th Sea."""

from collections.abc import Sequence

from rules.chronicle.statistics import Ledger
from rules.core.events import Event
from rules.language.translate import tr
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.effects import wounds
from rules.seventh_sea.rolling.rolls import Rolled


class SeaStatistics:
    tokens: Sequence[str] = ("Drama", "Soul")

    @property
    def outcomes(self) -> Sequence[str]:
        return tr("Failure"), tr("Success")

    def count(self, table: SeaTable, ledger: Ledger, event: Event) -> None:
        if not isinstance(event, Rolled):
            return
        figures, roll = ledger[event.character], event.roll
        if event.rethrow:
            # A reroll keeps the better throw, so counting its dice would flatter them.
            figures.rerolls += 1
            return
        figures.rolls += 1
        figures.skills.update(table.content.skill_name(part.entry) for part in roll.plan.parts if part.kind == "skill")
        if roll.success is not None:
            figures.outcomes[int(roll.success)] += 1
        for chain in (*roll.throw.kept, *roll.throw.dropped):
            for face in chain:
                figures.threw(10, face)

    def aspects(self, table: SeaTable, character: Hero) -> Sequence[str]:
        return ()

    def skills(self, table: SeaTable, character: Hero) -> Sequence[str]:
        return [table.content.skill_name(key) for key in character.skills]

    def troubles(self, table: SeaTable, character: Hero) -> Sequence[str]:
        hurt = (
            [tr("{level} (Wounds {wounds})", level=wounds.level(table, character).label, wounds=character.wounds)]
            if character.wounds
            else []
        )
        return [*hurt, *(table.content.conditions[key].label for key in character.conditions)]
