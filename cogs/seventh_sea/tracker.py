"""The tracker."""

from collections.abc import Sequence
from itertools import groupby

from bot.ui import text
from bot.ui.actions import Route
from bot.ui.cards import Button, Card
from cogs.characters import own_sheet
from cogs.recovery import waiting_lines
from cogs.seventh_sea.chapter import Chapter
from cogs.seventh_sea.rolling import build_roll
from cogs.seventh_sea.sheet import standing, troubles
from cogs.seventh_sea.skirmish import tracker as skirmish
from rules.seventh_sea import points
from rules.seventh_sea.sheet import Hero
from rules.seventh_sea.state import SeaTable


def _rows(table: SeaTable, heroes: Sequence[Hero]) -> list[str]:
    lines: list[str] = []
    # Members of a group share a line for as long as there is nothing to say of them.
    for _, alike in groupby(
        heroes, lambda one: one.id if standing(table, one) or troubles(one) else one.group or one.id
    ):
        first, *rest = alike
        name = f"{first.name} to {rest[-1].name.rsplit(' ', 1)[-1]}" if rest else first.name
        lines.append(text.join(text.bold(name), *standing(table, first), *["away"] * first.away, between=" · "))
        if passing := troubles(first):
            lines.append(text.INDENT + "; ".join(passing))
    return lines


def tracker_card(table: SeaTable, chapters: Sequence[Chapter], more: Route, gms: Route) -> Card:
    scene, present = table.open_scene(), table.cast()
    fighting = scene.skirmish.fighters if scene.skirmish else ()
    others = [hero for hero in present if hero.id not in fighting]
    blocks: list[Sequence[str]] = [
        waiting_lines(table),
        skirmish.order_lines(table),
        _rows(table, [hero for hero in others if hero.is_players]),
        _rows(table, [hero for hero in others if not hero.is_players]),
        [] if present else ["Nobody is here yet. Players: press Roll to make a hero."],
        *(chapter.tracker_lines(table) for chapter in chapters),
        [
            *(f"{task.name}: {task.progress} of {task.tn}" for task in scene.tasks),
            *(f"Scene: {text.fit(detail.text, 200)}" for detail in scene.details if table.visible(detail)),
            f"GM: Drama {points.gm_drama(table)}",
        ],
    ]
    buttons = [
        Button("Roll", build_roll(), "secondary" if scene.skirmish else "primary"),
        Button("Sheet", own_sheet()),
        Button("More…", more),
        Button("GM…", gms),
    ]
    return Card(
        scene.name + (f": skirmish, round {scene.skirmish.round}" if scene.skirmish else ""),
        [line for block in blocks if block for line in (*block, "")],
        [*filter(None, (chapter.tracker_buttons(table) for chapter in chapters)), buttons],
    )
