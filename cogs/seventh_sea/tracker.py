"""The tracker."""

from collections.abc import Sequence

from bot.cards import text
from bot.cards.card import Button, Card
from cogs.campaign.characters import own_sheet
from cogs.common.positions import position_lines
from cogs.common.waits import waiting_lines
from cogs.seventh_sea import menus
from cogs.seventh_sea.naval.tracker import partys_ships
from cogs.seventh_sea.rolling.commands import build_roll
from cogs.seventh_sea.skirmish import tracker as skirmish
from cogs.seventh_sea.sorcery import buttons as sorcery
from cogs.seventh_sea.status import conditions_and_effects, points_left, public_status, tracker_row
from rules.core.name_lists import grouped_names
from rules.language.translate import tr
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.effects import points


def _rows(table: SeaTable, heroes: Sequence[Hero]) -> list[str]:
    """One row for each character, but one for all the members of a group who stand alike."""
    alike: dict[tuple[object, ...], list[Hero]] = {}
    for one in heroes:
        kin = one.id if one.is_players else one.group or one.id
        alike.setdefault((kin, *public_status(table, one), "", *conditions_and_effects(table.content, one)), []).append(
            one
        )
    lines: list[str] = []
    for crowd in alike.values():
        first, name = crowd[0], ", ".join(grouped_names(one.name for one in crowd))
        passing = [*conditions_and_effects(table.content, first), *([tr("away")] if first.away else [])]
        lines += tracker_row(table, first, text.bold(name), points_left(table, first), passing)
    return lines


def tracker_card(table: SeaTable) -> Card:
    scene, present = table.open_scene(), table.cast()
    fighting = scene.skirmish.fighters if scene.skirmish else ()
    others = [hero for hero in present if hero.id not in fighting]
    blocks: list[Sequence[str]] = [
        waiting_lines(table),
        skirmish.order_lines(table),
        _rows(table, [hero for hero in others if hero.is_players]),
        _rows(table, [hero for hero in others if not hero.is_players]),
        [] if present else [tr("Nobody is here yet. Players: press Roll to make a hero.")],
        partys_ships(table),
        position_lines(table),
        [
            *(
                tr("{task}: {progress} of {tn}", task=task.name, progress=task.progress, tn=task.tn)
                for task in scene.tasks
            ),
            *(
                tr("Scene: {detail}", detail=text.fit(detail.text, 200))
                for detail in scene.details
                if table.visible(detail)
            ),
            text.quiet(tr("GM: Drama {points}", points=points.gm_drama(table))),
        ],
    ]
    buttons = [
        Button(tr("Roll"), build_roll(), "secondary" if scene.skirmish else "primary"),
        *sorcery.tracker_buttons(table),
        Button(tr("Sheet"), own_sheet()),
        Button(tr("More…"), menus.more()),
        Button(tr("GM…"), menus.gms_menu()),
    ]
    return Card(
        tr("{scene}: round {round}", scene=scene.name, round=scene.skirmish.round) if scene.skirmish else scene.name,
        [line for block in blocks for line in block],
        [*filter(None, [skirmish.buttons(table)]), buttons],
    )
