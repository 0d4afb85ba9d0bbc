"""A conflict's own card, which changes its sides, cast and stakes."""

from typing import get_args

from bot.cards import text
from bot.cards.card import Button, Card, Option, menus
from bot.ui import replies
from bot.ui.actions import Interaction, action, chosen, filled
from bot.ui.forms import Field, show_form
from bot.ui.moves import play
from cogs.chronica.conflict.acting import act
from rules.chronica.character.sheet import Character, Table
from rules.chronica.conflict import staging, state
from rules.chronica.conflict.state import Conflict
from rules.chronica.content.skills import Arena
from rules.chronica.wording.conflict import BEGINNINGS, ending
from rules.core import limits
from rules.core.name_lists import grouped_names
from rules.core.table import ref
from rules.language.translate import Message, tr, tr_context, with_colon

_NAMES_IN_A_LINE = 8
"""Cards page by whole lines, so one line must not hold a whole army."""

_HOW = {
    "combat": Message("Who strikes first? Anyone may act."),
    "parley": Message("Who speaks first? One voice a side is usual, with Command, Entice or Deceive."),
    "subterfuge": Message("Who moves first? Thieves Sneak, and guards Hunt."),
    "chase": Message("GM, what lies ahead? The thieves pick a way, and everyone runs."),
}


_ONWARD = {
    "combat": Message("On to combat"),
    "parley": Message("On to parley"),
    "subterfuge": Message("On to subterfuge"),
    "chase": Message("On to chase"),
}


def follow_ups(conflict: Conflict) -> list[Button]:
    arenas = [arena for arena in get_args(Arena) if arena != conflict.arena]
    return [Button(_ONWARD[arena](), follow_up(conflict.id, arena)) for arena in arenas]


def conflict_card(table: Table, conflict: Conflict) -> Card:
    lines: list[str] = [text.quiet(tr("Stakes: {stakes}", stakes=conflict.stakes))] if conflict.stakes else []
    lines += [tr("Stages: {stages}", stages=conflict.stages)] if conflict.stages > 1 else []
    sides = sorted({fighter.side for fighter in conflict.fighters})
    for side in sides:
        members = (table.get(Character, fighter.character) for fighter in conflict.fighters if fighter.side == side)
        called = grouped_names(member.name for member in members if member) or [tr("nobody")]
        first, *rest = [
            " · ".join(called[at : at + _NAMES_IN_A_LINE]) for at in range(0, len(called), _NAMES_IN_A_LINE)
        ]
        lines += [text.join(text.bold(with_colon(conflict.side_name(side))), " ", first), *rest]
    title = BEGINNINGS[conflict.arena]()
    if conflict.result:
        if conflict.result.how == "compromise":
            return Card(tr("A compromise"), [conflict.result.compromise, *lines], [follow_ups(conflict)])
        return Card(ending(conflict.result.but(stakes="")), lines, [follow_ups(conflict)])
    buttons = [
        Button(tr("Act"), act(), "primary"),
        Button(tr("Join"), join(conflict.id)),
        Button(tr("Sides"), choose(conflict.id, "sides")),
        Button(tr_context("those who take part", "Cast"), choose(conflict.id, "cast")),
        Button(tr("Stakes"), ask_stakes(conflict.id)),
    ]
    smaller = [
        Button(tr("{side} is outnumbered", side=conflict.side_name(side)), outnumber(conflict.id, side))
        for side in sides
    ]
    return Card(
        title, lines, [buttons, smaller if conflict.arena == "parley" else []], "asking", [_HOW[conflict.arena]()]
    )


@action("chronica.conflict.join")
async def join(interaction: Interaction, conflict: int) -> None:
    await play(interaction, staging.join, conflict_id=conflict)


@action("chronica.conflict.choose")
async def choose(interaction: Interaction, conflict_id: int, what: str) -> None:
    table = await replies.current_table(interaction)
    table.gm_only(
        tr("Only the GM can change a conflict's sides.")
        if what == "sides"
        else tr("Only the GM can change a conflict's cast.")
    )
    conflict, items = state.under_way(table, conflict_id), []
    for character in table.in_public().cast():
        side = conflict.side_of(character.id)
        if side is not None or what == "cast":
            items.append(
                Option(character.name, ref(character.id), tr("Not in it") if side is None else conflict.side_name(side))
            )
    title = tr("Who changes sides?") if what == "sides" else tr("Who is dropped, or brought in?")
    await replies.whisper(
        interaction, Card(title, rows=menus(tr("Choose"), change(conflict_id, what), items, many=True))
    )


@action("chronica.conflict.change")
async def change(interaction: Interaction, conflict: int, what: str) -> None:
    await play(
        interaction,
        staging.switch_sides if what == "sides" else staging.recast,
        conflict,
        "; ".join(chosen(interaction)),
    )


@action("chronica.conflict.ask-stakes")
async def ask_stakes(interaction: Interaction, conflict: int) -> None:
    table = await replies.current_table(interaction)
    table.gm_only(tr("Only the GM can set a conflict's stakes."))
    hint = tr("What each side wants, and what it will do with the beaten")
    field = Field("stakes", tr("Stakes"), hint, state.under_way(table, conflict).stakes, limit=limits.FREE_TEXT)
    await show_form(interaction, tr("The stakes"), set_stakes(conflict), field)


@action("chronica.conflict.stakes")
async def set_stakes(interaction: Interaction, conflict: int) -> None:
    await play(interaction, staging.set_terms, filled(interaction)["stakes"], conflict_id=conflict)


@action("chronica.conflict.outnumber")
async def outnumber(interaction: Interaction, conflict: int, side: int) -> None:
    await play(interaction, staging.outnumber, conflict, side)


@action("chronica.conflict.follow-up")
async def follow_up(interaction: Interaction, conflict: int, arena: Arena) -> None:
    await play(interaction, staging.follow_up, conflict, arena)
