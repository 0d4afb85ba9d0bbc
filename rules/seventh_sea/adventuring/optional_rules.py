"""The optional rules that a table can turn on."""

from rules.core import limits
from rules.language.translate import tr
from rules.seventh_sea.character.state import SeaMove, SeaTable, change_options, table_options


def set_options(move: SeaMove, *, odd_die: bool | None, counter_rerolls: bool | None, wounds: int | None) -> None:
    if (odd_die, counter_rerolls, wounds) != (None, None, None):
        move.gm_only(tr("Only the GM can change the table's options."))
    if odd_die is not None:
        change_options(move, odd_die_pays=odd_die)
    if counter_rerolls is not None:
        change_options(move, counter_rerolls=counter_rerolls)
    if wounds is not None:
        change_options(move, wound_multiplier=limits.amount(wounds, tr("wound multiplier"), least=2, most=5))
    for line in (tr("The table's options"), *describe_options(move)):
        move.tell(line)


def describe_options(table: SeaTable) -> list[str]:
    now = table_options(table)
    return [
        tr("An odd die past ten is worth +2") if now.odd_die_pays else tr("An odd die past ten is lost"),
        tr("A hero's reroll waits for the GM to counter")
        if now.counter_rerolls
        else tr("A hero's reroll happens at once"),
        tr("Each wound level after Healthy holds Land × {wound_multiplier}", wound_multiplier=now.wound_multiplier),
    ]
