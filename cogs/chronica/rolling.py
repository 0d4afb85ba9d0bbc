"""The Roll button, and the card on which the GM calls for a roll."""

from bot.cards import text
from bot.cards.card import Button, Card, button_rows, menus, note, options
from bot.ui import replies
from bot.ui.actions import Interaction, action, chosen
from bot.ui.moves import play
from cogs.chronica.builder import open_builder, roll_now
from cogs.common.menus import CREATE
from rules.chronica.adventuring import calls
from rules.chronica.adventuring.calls import Answer, Call
from rules.chronica.adventuring.checks import Check
from rules.chronica.character.sheet import Table
from rules.chronica.rolling.pool_builder import RollRequest
from rules.chronica.wording.rolls import call_result
from rules.core import names
from rules.core.name_lists import grouped_names
from rules.core.table import choices
from rules.dice.labels import label_lines
from rules.language.translate import colon, tr, tr_name

_NAMED_BUTTONS = 12


@action("chronica.roll")
async def build_roll(interaction: Interaction) -> None:
    table = await replies.current_table(interaction)
    if table.active(table.seat):
        await open_builder(interaction, Check())
    elif table.is_gm and table.cast():
        rows = menus(tr("Choose a character"), roll_as(), options(choices(table.cast())))
        await replies.show(interaction, Card(tr("Who rolls?"), rows=rows))
    else:
        said = tr("You have no character in this campaign. Make one here, or with /character create.")
        await replies.show(interaction, note(said, Button(CREATE.label(), CREATE.route, "primary")))


@action("chronica.roll-as")
async def roll_as(interaction: Interaction) -> None:
    await open_builder(interaction, Check(who=chosen(interaction)[0]))


def _call_lines(call: Call) -> list[str]:
    lines = [
        tr("Against {target}, in secret", target=call.vs_label)
        if call.secret
        else tr("Against {target}", target=call.vs_label)
    ]
    if call.danger and call.danger.kind == "injury":
        lines.append(tr("A failure brings an injury: {danger}", danger=call.danger))
    elif call.danger:
        lines.append(tr("A failure brings a condition: {danger}", danger=call.danger))
    for key, name in call.called.items():
        if key in call.results or call.outcome:
            lines.append(text.join(text.bold(name), colon(), call_result(call.results.get(key))))
    return [*map(text.quiet, label_lines(call.label)), *lines]


def call_card(table: Table, call: Call) -> Card:
    waiting = [key for key in call.called if key not in call.results]
    buttons = [
        Button(tr("Roll: {character}", character=call.called[key]), answer_call(call.id, key), "primary")
        for key in waiting
    ]
    if len(buttons) > _NAMED_BUTTONS:
        buttons = [Button(tr("Roll"), answer_call(call.id, 0), "primary")]
    more = [Button(tr("Invoke or endure…"), build_answer(call.id)), Button(tr("Close"), close_call(call.id))]
    question = tr(
        "{characters}, roll {skill}.",
        characters=names.listing(grouped_names(call.called[key] for key in waiting)),
        skill=tr_name(call.skill_name),
    )
    rows = [*button_rows(buttons, 3), more]
    return Card(
        tr("The GM calls for {skill}", skill=tr_name(call.skill_name)), _call_lines(call), rows, "asking", [question]
    )


@action("chronica.call.roll")
async def answer_call(interaction: Interaction, call: int, character: int) -> None:
    character = character or calls.due(await replies.current_table(interaction), call).id
    await roll_now(interaction, Answer(call, character), RollRequest())


@action("chronica.call.build")
async def build_answer(interaction: Interaction, call: int) -> None:
    await open_builder(interaction, Answer(call, calls.due(await replies.current_table(interaction), call).id))


@action("chronica.call.close")
async def close_call(interaction: Interaction, call: int) -> None:
    await play(interaction, calls.close, call)
