"""The tracker's Act and Pass buttons: a turn in three taps."""

from collections.abc import Sequence

from bot.cards.card import Button, Card, Option, Row, button_rows, menus, note, options
from bot.cards.events import byline
from bot.ui import replies
from bot.ui.actions import Interaction, action, chosen
from bot.ui.moves import play
from bot.ui.prompts import read_prompt
from cogs.chronica.builder import open_builder
from cogs.chronica.cards.sheet import token_line
from cogs.chronica.conflict.chases import ask_terrain
from cogs.chronica.menus import STAGE, off_turn, on_turn
from cogs.chronica.rolling import build_roll
from cogs.common import menu_commands
from cogs.common.waits import waiting_on_me
from rules.chronica.character import vigor
from rules.chronica.character.sheet import Character, Table
from rules.chronica.conflict import actions, state, turns
from rules.chronica.conflict.attacks import Attack
from rules.chronica.conflict.state import Conflict, Ongoing
from rules.core import names
from rules.core.errors import Forbidden
from rules.core.name_lists import grouped_names
from rules.core.table import crowds, ref
from rules.language.translate import Message, tr

_NAMED_BUTTONS = 6


@action("chronica.act")
async def act(interaction: Interaction) -> None:
    """Show this person the question that waits for them, or else their turn."""
    table = await replies.current_table(interaction)
    conflict, own = state.current(table), table.active(table.seat)
    asked = [p for p, _ in waiting_on_me(table) if isinstance(p, Ongoing) and table.scene and p.scene == table.scene.id]
    if asked:
        await read_prompt.run(interaction, asked[0].id, 0)
    elif conflict is None:
        await build_roll.run(interaction)
    elif conflict.arena == "chase":
        terrain = [Button(tr("Offer terrain"), ask_terrain(), "primary")] if table.is_gm else []
        said = tr("Everyone runs when the GM offers terrain. A maneuver before that is an extra action.")
        others = menu_commands.menu(tr("Something else"), [*on_turn("chase"), *off_turn("chase")])
        await replies.show(interaction, Card(tr("The chase"), [said], [terrain, others]))
    elif table.is_gm and state.awaits_stage(table, conflict):
        await replies.show(
            interaction, note(tr("This stage's guards are past."), Button(STAGE.label(), STAGE.route, "primary"))
        )
    elif not table.is_gm and any(one.lent_to == table.seat for one in state.up_now(table, conflict)):
        playing = [one for one in state.characters_standing(table, conflict) if table.plays(one)]
        await replies.show(interaction, _who_acts(conflict, playing))
    elif not table.is_gm:
        await act_as.run(interaction, conflict.id, ref(table.subject(None).id), False)
    else:
        up = [c for c in state.up_now(table, conflict) if not c.is_players or c == own or c.away]
        up += [
            c
            for c in state.characters_standing(table, conflict)
            if c.id in conflict.turn and not c.is_players and c not in up
        ]
        up = up or state.up_now(table, conflict)
        if len(up) == 1:
            await act_as.run(interaction, conflict.id, ref(up[0].id), False)
        else:
            await replies.show(interaction, _who_acts(conflict, up))


def _who_acts(conflict: Conflict, up: Sequence[Character]) -> Card:
    acted = {fighter.character for fighter in conflict.fighters if fighter.acted}
    items = [
        Option(
            tr("{who} (extra action)", who=crowd.label) if all(one.id in acted for one in crowd.value) else crowd.label,
            crowd.key,
        )
        for crowd in crowds(up)
    ]
    if len(items) <= _NAMED_BUTTONS:
        rows = button_rows([Button(item.label, act_as(conflict.id, item.value, False)) for item in items], 3)
    else:
        rows = menus(tr("Choose who acts"), act_as(conflict.id, "", False), items)
    return Card(tr("Who acts?") if up else tr("Nobody is left to act"), rows=rows)


def _as_target(table: Table, enemy: Character) -> str:
    left = vigor.of(table, enemy)
    return enemy.name if left == enemy.full_vigor else f"{enemy.name[:60]} ({left}/{enemy.full_vigor})"


@action("chronica.act.as")
async def act_as(interaction: Interaction, conflict_id: int, who: str, extra: bool) -> None:
    table, who = await replies.current_table(interaction), who or chosen(interaction)[0]
    conflict = state.under_way(table, conflict_id)
    actor = actions.actors(table, conflict, who, extra=extra)[0]
    fighter = conflict.fighter(actor.id)
    if fighter is None:
        join = Button(tr("Join"), menu_commands.MenuCommand(Message("Join"), "conflict join").route, "primary")
        await replies.show(interaction, note(tr("{character} is not in this conflict.", character=actor.name), join))
        return
    extra = extra or (fighter.acted and actor.id in conflict.turn)
    acting = actions.actors(table, conflict, who, extra=extra)
    others = [entry.answered({"as": who}) for entry in off_turn(conflict.arena)]
    try:
        turns.check(table, conflict, acting, extra=extra)
    except Forbidden as refusal:
        await replies.show(
            interaction, Card(str(refusal), rows=[menu_commands.menu(tr("Something else"), others)], brief=True)
        )
        return
    others[:0] = [
        entry.answered({"as": who, "character": ref(actor.id)}) for entry in on_turn(conflict.arena, extra=extra)
    ]
    enemies = state.opponents(table, conflict, actor)
    rows: list[Row] = []
    if len(enemies) <= _NAMED_BUTTONS:
        buttons = [
            Button(_as_target(table, one), aim(conflict_id, who, extra, ref(one.id)), "danger") for one in enemies
        ]
        rows += button_rows(buttons, 3)
    if len(enemies) > 1:
        placeholder = tr("Attack several") if rows else tr("Attack")
        rows += menus(placeholder, aim(conflict_id, who, extra, ""), options(crowds(enemies)), many=True)
    last = [] if extra else [Button(tr("Pass"), pass_turn(conflict_id, conflict.round, who))]
    if not extra and actor.id in conflict.turn:
        last.append(Button(tr("Extra action on last turn"), act_as(conflict_id, who, True)))
    actors = names.listing(grouped_names(one.name for one in acting))
    title, by = tr("An extra action, for 1 Ardor") if extra else tr("Your turn"), byline(table, actor.id, actors)
    rows += [menu_commands.menu(tr("Something else"), others), last]
    card = Card(title, [token_line(table, actor)], rows, question=[tr("Whom do you attack?")], byline=by)
    await replies.show(interaction, card)


@action("chronica.act.aim")
async def aim(interaction: Interaction, conflict: int, who: str, extra: bool, target: str) -> None:
    await open_builder(
        interaction, Attack(target or "; ".join(chosen(interaction)), who, extra=extra, conflict=conflict)
    )


@action("chronica.pass")
async def pass_turn(interaction: Interaction, conflict_id: int, round_: int, who: str) -> None:
    table, who = await replies.current_table(interaction), who or "; ".join(chosen(interaction))
    conflict = state.under_way(table, conflict_id)
    if table.is_gm and not who and round_ == conflict.round:
        waiting = [table.character(fighter.character) for fighter in state.yet_to_act(table, conflict)]
        rows = menus(tr("Choose"), pass_turn(conflict_id, round_, ""), options(crowds(waiting)), many=True)
        await replies.whisper(
            interaction, Card(tr("Who passes, or is skipped?") if rows else tr("All have acted"), rows=rows)
        )
    else:
        await play(interaction, actions.pass_turn, who, conflict_id, round_)
