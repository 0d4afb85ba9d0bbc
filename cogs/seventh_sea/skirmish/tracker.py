"""A skirmish on the tracker."""

from bot.ui import text
from cogs.seventh_sea.sheet import standing
from rules.seventh_sea.skirmish import turns
from rules.seventh_sea.state import SeaTable


def order_lines(table: SeaTable) -> list[str]:
    scene = table.open_scene()
    order = turns.order(table, scene) if scene.skirmish else []
    return [text.join(text.bold(hero.name), hero.fight.stance, *standing(table, hero), between=" · ") for hero in order]
