"""The card on which the GM calls for a roll, or a rival is asked to answer a contest."""

from bot.cards.card import Button, Card, button_rows
from bot.ui import replies
from bot.ui.actions import Interaction, action
from bot.ui.moves import play
from cogs.seventh_sea.rolling import builder
from rules.core import names
from rules.dice.labels import label_lines
from rules.language.translate import tr
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.rolling import calls
from rules.seventh_sea.rolling.checks import Call

_NAMED_BUTTONS = 12


def _asked(call: Call) -> tuple[str, list[str]]:
    if opening := call.against:
        return tr("{hero} begins a contest", hero=opening.plan.name), [tr("Beat {total} to win.", total=opening.total)]
    title = tr("The GM calls for {skill}", skill=call.skill_label)
    if call.tn is None:
        return title, [tr("The roll is secret.")] if call.secret else []
    return title, [
        tr("It takes {tn} or more, in secret.", tn=call.tn) if call.secret else tr("It takes {tn} or more.", tn=call.tn)
    ]


def call_card(table: SeaTable, call: Call) -> Card:
    waiting = [hero for key in call.waiting if (hero := table.get(Hero, key))]
    title, lines = _asked(call)
    lines = [*label_lines(call.label), *lines, *call.answered]
    question = (
        [tr("{heroes}, roll {skill}.", heroes=names.listing([hero.name for hero in waiting]), skill=call.skill_label)]
        if waiting
        else []
    )
    buttons = [Button(tr("Roll: {hero}", hero=hero.name), answer_call(call.id, hero.id), "primary") for hero in waiting]
    if len(buttons) > _NAMED_BUTTONS:
        buttons = [Button(tr("Roll"), answer_call(call.id, 0), "primary")]
    more = [
        Button(tr("Raise or Soul…"), build_answer(call.id)),
        Button(tr("Resolve"), resolve_call(call.id)),
        Button(tr("Close"), close_call(call.id)),
    ]
    return Card(title, lines, [*button_rows(buttons, 3), more], "asking", question)


@action("sea.call.roll")
async def answer_call(interaction: Interaction, call: int, hero: int) -> None:
    await play(interaction, calls.answer, call, hero)


@action("sea.call.build")
async def build_answer(interaction: Interaction, call_id: int) -> None:
    table = await replies.current_table(interaction)
    call = table.prompt(Call, call_id)
    hero = calls.answerer(table, call)

    def to_beat(now: SeaTable) -> int | None:
        against = now.prompt(Call, call_id).against
        return against.total if against else None

    attempt = builder.Attempt(
        hero.id, lambda move, request: calls.answer(move, call_id, hero.id, request), to_beat=to_beat
    )
    await builder.open_builder(interaction, attempt, calls.called_request(table.content, hero, call))


@action("sea.call.resolve")
async def resolve_call(interaction: Interaction, call: int) -> None:
    await play(interaction, calls.resolve, call)


@action("sea.call.close")
async def close_call(interaction: Interaction, call: int) -> None:
    await play(interaction, calls.close, call)
