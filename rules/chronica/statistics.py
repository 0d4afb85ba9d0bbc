"""Chronica Feudalis as the statistics and the recap read it."""

from collections.abc import Sequence

from rules.chronica.character.ardor import ARDOR
from rules.chronica.character.compels import AspectUsed
from rules.chronica.character.sheet import Character, Table, aspect_label
from rules.chronica.conflict.events import Landed
from rules.chronica.content.skills import UNTRAINED
from rules.chronica.rolling.checks import Checked
from rules.chronica.rolling.pool import MOST_SUCCESSES, OUTCOMES, Roll
from rules.chronica.rolling.rolls import PoolThrown
from rules.chronicle.statistics import Ledger
from rules.core.events import Event


def _count_roll(table: Table, ledger: Ledger, roll: Roll) -> None:
    figures = ledger[roll.character]
    figures.rolls += 1
    figures.aspects.update(map(aspect_label, roll.aspects))
    if roll.skill in table.content.skills:
        figures.skills[table.content.skill_name(roll.skill)] += 1
    for thrown in roll.dice:
        figures.threw(thrown.die, thrown.face)


class ChronicaStatistics:
    tokens: Sequence[str] = (ARDOR,)

    @property
    def outcomes(self) -> Sequence[str]:
        return [outcome() for outcome in OUTCOMES]

    def count(self, table: Table, ledger: Ledger, event: Event) -> None:
        if isinstance(event, Checked | PoolThrown):
            _count_roll(table, ledger, event.roll)
        if isinstance(event, Checked):
            ledger[event.character].outcomes[event.successes] += 1
            if event.opposed:
                _count_roll(table, ledger, event.opposed)
        elif isinstance(event, Landed):
            ledger[event.character].outcomes[min(event.hits, MOST_SUCCESSES)] += 1
        elif isinstance(event, AspectUsed):
            ledger[event.character].aspects[aspect_label(event.aspect)] += 1

    def aspects(self, table: Table, character: Character) -> Sequence[str]:
        return [aspect.label for aspect in character.aspects if aspect.kind == "aspect" and table.visible(aspect)]

    def skills(self, table: Table, character: Character) -> Sequence[str]:
        return [table.content.skill_name(skill) for skill, die in character.skills.items() if die > UNTRAINED]

    def troubles(self, table: Table, character: Character) -> Sequence[str]:
        return [str(aspect) for aspect in character.aspects if aspect.kind != "aspect" and table.visible(aspect)]
