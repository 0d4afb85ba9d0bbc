"""The tracker, and the menus behind its buttons."""

from collections.abc import Sequence

from bot.cards import text
from bot.cards.card import Button, Card, Row
from bot.cards.gauges import pips
from bot.ui import replies
from bot.ui.actions import Interaction, action
from cogs.campaign.characters import own_sheet
from cogs.chronica import menus
from cogs.chronica.cards.sheet import aspect_line
from cogs.chronica.conflict import acting, chases, staging
from cogs.chronica.rolling import build_roll
from cogs.common.menus import Topic, show_gms, show_more
from cogs.common.positions import position_lines
from cogs.common.waits import waiting_lines, waiting_since
from rules.chronica.character import vigor
from rules.chronica.character.sheet import Character, Table
from rules.chronica.conflict import state
from rules.chronica.conflict.legs import Leg
from rules.chronica.conflict.state import Conflict
from rules.chronica.wording.conflict import FATES, ending
from rules.core import names
from rules.core.name_lists import grouped_names
from rules.language.translate import tr, tr_name, with_colon


def _turn_mark(table: Table, conflict: Conflict | None, character: Character, up: set[int]) -> str:
    """The line above the rows says the same in words."""
    if conflict is None or conflict.arena == "chase" or not state.is_standing(table, conflict, character.id):
        return ""
    fighter = conflict.fighter(character.id)
    if fighter and fighter.acted:
        return "✓"
    return "▸" if character.id in up else ""


def _status(table: Table, conflict: Conflict | None, character: Character) -> str:
    fighter, left = conflict.fighter(character.id) if conflict else None, vigor.of(table, character)
    parts = [f"{pips(left, character.full_vigor)} {left}"]
    if character.is_players:
        parts.append(tr("Ardor {ardor}", ardor=character.ardor))
    if conflict and fighter and (fighter.conceded or not left):
        return " · ".join([*parts, tr("conceded") if fighter.conceded else FATES[conflict.fate(character.id)]()])
    marks = {
        tr("away"): character.away,
        tr("reaction used"): fighter and fighter.reactions and character.is_players,
        tr("cornered"): fighter and fighter.cornered,
    }
    return " · ".join([*parts, *(mark for mark, on in marks.items() if on)])


def _hindrances(table: Table, character: Character) -> list[str]:
    passing = [a for a in character.aspects if a.kind in ("condition", "injury") and table.visible(a)]
    return [
        *(aspect_line(table, aspect) for aspect in passing),
        *(tr("must endure {hindrance}", hindrance=one) for one in character.imposed),
    ]


def _rows(table: Table, conflict: Conflict | None, characters: Sequence[Character]) -> list[str]:
    """One row for each character, but one for all the members of a group who stand alike."""
    up = {one.id for one in state.up_now(table, conflict)} if conflict else set()
    alike: dict[tuple[object, str, str, str], list[Character]] = {}
    for one in characters:
        kin = one.id if one.is_players else one.group or one.id
        mark = _turn_mark(table, conflict, one, up)
        alike.setdefault((kin, mark, _status(table, conflict, one), "; ".join(_hindrances(table, one))), []).append(one)
    lines: list[str] = []
    for (_, mark, status, troubles), crowd in alike.items():
        called = text.bold(", ".join(grouped_names(one.name for one in crowd)))
        lines.append(text.join(*filter(None, (mark, called, status)), between=" "))
        if troubles:
            lines.append(text.quiet(troubles))
    return lines


def _turn_lines(table: Table, conflict: Conflict) -> list[str]:
    order: list[str] = []
    if state.awaits_stage(table, conflict):
        said = tr("Waiting: the GM to open the next stage")
    elif conflict.arena == "chase":
        said = "" if state.in_progress(table, Leg) else tr("Waiting: the GM to offer terrain")
    else:
        up = state.up_now(table, conflict)
        said = tr("To act: {characters}", characters=names.listing(grouped_names(one.name for one in up))) if up else ""
        later = state.yet_to_act(table, conflict)[len(up) :]
        order = [table.character(fighter.character).name for fighter in later if state.is_ordered(conflict, fighter)]
    then = [tr("Then: {characters}", characters=names.listing(order))] if order else []
    return [text.join(f"{said} (", text.ago(waiting_since(table, conflict)), ")"), *then] if said else []


def tracker_card(table: Table) -> Card:
    scene, conflict, last = table.open_scene(), state.current(table), state.latest(table)
    present, title = table.cast(), scene.name
    head: list[str] = [*waiting_lines(table)]
    if conflict:
        title = tr(
            "{scene}: {arena}, round {round}", scene=scene.name, arena=tr_name(conflict.arena), round=conflict.round
        )
        if conflict.stages > 1:
            title = tr(
                "{scene}: {arena}, stage {stage} of {stages}, round {round}",
                scene=scene.name,
                arena=tr_name(conflict.arena),
                stage=conflict.stage,
                stages=conflict.stages,
                round=conflict.round,
            )
        head = [
            *([text.quiet(tr("Stakes: {stakes}", stakes=text.fit(conflict.stakes, 200)))] if conflict.stakes else []),
            *head,
            *_turn_lines(table, conflict),
        ]
        blocks = []
        for side in (*sorted({fighter.side for fighter in conflict.fighters}), None):
            rows = _rows(table, conflict, [c for c in present if conflict.side_of(c.id) == side])
            named = side is None or conflict.has_thieves
            blocks.append(
                [with_colon(tr("Looking on") if side is None else conflict.side_name(side)), *rows]
                if rows and named
                else rows
            )
    else:
        head = [*([text.quiet(text.fit(ending(last.result), 200))] if last and last.result else []), *head]
        blocks = [_rows(table, None, [c for c in present if c.is_players == players]) for players in (True, False)]
    if not present:
        blocks.append([tr("Nobody is here yet. Players: press Roll to make a character.")])
    sides = [line for block in blocks if block for line in ("", *block)][1:]
    in_play = [
        tr("In play: {aspect}", aspect=aspect_line(table, aspect)) for aspect in scene.aspects if table.visible(aspect)
    ]
    return Card(title, [*head, *sides, *position_lines(table), *in_play], _buttons(conflict, last))


def _buttons(conflict: Conflict | None, last: Conflict | None) -> list[Row]:
    first = [Button(tr("Act"), acting.act(), "primary")] if conflict else [Button(tr("Roll"), build_roll(), "primary")]
    if conflict and conflict.arena == "chase":
        first.append(Button(tr("Terrain"), chases.ask_terrain()))
    elif conflict:
        first.append(Button(tr("Pass"), acting.pass_turn(conflict.id, conflict.round, "")))
    rest = [Button(tr("Sheet"), own_sheet()), Button(tr("More…"), more()), Button(tr("GM…"), gms_menu())]
    return [[*first, *rest], staging.follow_ups(last) if last and not conflict else []]


@action("chronica.more")
async def more(interaction: Interaction) -> None:
    conflict = state.current(await replies.current_table(interaction))
    own = {**menus.PLAYERS, Topic.FIGHTS: menus.off_turn(conflict.arena) if conflict else ()}
    await show_more(interaction, own, more(), fighting=conflict is not None)


@action("chronica.gm")
async def gms_menu(interaction: Interaction) -> None:
    conflict = state.current(await replies.current_table(interaction))
    await show_gms(interaction, menus.GMS, gms_menu(), fighting=conflict is not None)
