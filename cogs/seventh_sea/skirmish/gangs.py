"""The one card that a gang's attacks share, on which each target answers them all at once."""

from collections.abc import Sequence

from bot.cards.card import Button, Card, Option, Row, button_rows, menus
from bot.ui import replies
from bot.ui.actions import Interaction, action, chosen
from bot.ui.moves import play
from bot.ui.prompts import read_prompt
from bot.ui.saved_commands import again
from cogs.seventh_sea.cards.attacks import consequences, gang_line, headline
from cogs.seventh_sea.skirmish.exchanges import (
    ANSWERS,
    about_to_take,
    aftermath_buttons,
    chance_of,
    taking_labels,
    technique_buttons,
)
from rules.core import names
from rules.core.errors import Refusal
from rules.core.name_lists import grouped_names
from rules.dice.labels import label_lines
from rules.language.translate import headed, tr, tr_plural
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.effects import wounds
from rules.seventh_sea.skirmish import answers, exchanges
from rules.seventh_sea.skirmish.answers import GangAnswer
from rules.seventh_sea.skirmish.exchanges import SOUL_CANCELS, Exchange, GangAttack

_ROWS_OF_ANSWERS = 3
"""Further targets share one more row, which answers for whoever presses it."""


def _question(hero: Hero, incoming: Sequence[Exchange]) -> str:
    if all(exchange.stage == "wounds" for exchange in incoming):
        return about_to_take(hero, sum(exchange.wounds for exchange in incoming))
    return tr_plural(
        "{hero}, it hits unless you stop it.",
        "{hero}, {count} will hit unless you stop them.",
        len(incoming),
        hero=hero.name,
    )


def _answer_row(table: SeaTable, gang: GangAttack, hero: Hero, *, named: bool) -> list[Button]:
    incoming = exchanges.incoming(table, gang, hero.id)
    labels: dict[GangAnswer, str] = {}
    if ways := answers.easiest_first(table, incoming):
        parry = ways[0][1]
        labels["parry"] = f"{ANSWERS[parry.how]()} {chance_of(parry)}"
        if ways[1:]:
            labels["parry all"] = tr("Parry all you can")
    labels["take"], with_soul = tr("Take it"), tr("1 Soul stops {wounds}", wounds=SOUL_CANCELS)
    if all(exchange.stage == "wounds" for exchange in incoming):
        coming = [exchange.wounds for exchange in incoming]
        labels["take"], with_soul = taking_labels(table, hero, sum(coming), min(SOUL_CANCELS, max(coming)))
    if exchanges.may_cancel(table.content, hero):
        labels["soul"] = with_soul
    revision = max(exchange.revision for exchange in incoming)
    return [
        Button(
            headed(hero.name, label) if named else label,
            answer(gang.id, hero.id, revision, choice),
            "secondary" if at else "primary",
        )
        for at, (choice, label) in enumerate(labels.items())
    ]


def _last_buttons(table: SeaTable, gang: GangAttack, live: Sequence[Exchange]) -> list[Button]:
    # A technique that several of the attacks offer is taken on one at a time.
    offered = {button.label: button for each in reversed(live) for button in technique_buttons(table, each)}
    buttons = list(offered.values())[:2]
    if any(each.open or aftermath_buttons(table, each) for each in live):
        buttons.append(Button(tr("More…"), one_by_one(gang.id)))
    if any(each.open for each in live):
        return [*buttons, Button(tr("Resolve"), resolve(gang.id))]
    targets = (table.get(Hero, each.blow.target) for each in exchanges.of_gang(table, gang))
    if any(target and not wounds.is_out(table, target) for target in targets):
        buttons.append(Button(tr("Again"), again(gang.declared_in)))
    return buttons


def gang_card(table: SeaTable, gang: GangAttack) -> Card:
    attacks = exchanges.of_gang(table, gang)
    live = [] if gang.outcome else [each for each in attacks if not each.past]
    attackers = ", ".join(grouped_names(each.names[0] for each in attacks))
    targets = names.listing(list(dict.fromkeys(each.names[1] for each in attacks)))
    waiting = dict.fromkeys(each.blow.target for each in live if each.stage in ("defend", "wounds"))
    asked = [table.character(key) for key in waiting]
    several = len({each.blow.target for each in attacks}) > 1
    rows: list[Row] = [_answer_row(table, gang, hero, named=several) for hero in asked[:_ROWS_OF_ANSWERS]]
    if asked[_ROWS_OF_ANSWERS:]:
        rows.append([Button(tr("Answer for yourself"), own_answers(gang.id), "primary")])
    questions = [_question(hero, exchanges.incoming(table, gang, hero.id)) for hero in asked]
    questions += (
        tr("{attacker}, choose before the Damage Roll.", attacker=each.names[0]) for each in live if each.stage == "hit"
    )
    return Card(
        tr_plural("{attackers} attacks", "{attackers} attack", len(attacks), attackers=attackers),
        [
            *label_lines(attacks[0].blow.label if attacks else ""),
            *map(gang_line, attacks),
            *consequences(table, attacks),
        ],
        [*rows, *button_rows(_last_buttons(table, gang, live))],
        "asking" if questions else "plain",
        questions,
        news=tr_plural(
            "{attackers} attacks {targets}",
            "{attackers} attack {targets}",
            len(attacks),
            attackers=attackers,
            targets=targets,
        ),
        details=True,
        topic="Attacks",
    )


@action("sea.gang.answer")
async def answer(interaction: Interaction, gang: int, hero: int, revision: int, choice: GangAnswer) -> None:
    await play(interaction, answers.answer_gang, gang, hero, revision, choice)


@action("sea.gang.resolve")
async def resolve(interaction: Interaction, gang: int) -> None:
    await play(interaction, answers.resolve_gang, gang)


@action("sea.gang.own")
async def own_answers(interaction: Interaction, gang_id: int) -> None:
    table = await replies.current_table(interaction)
    gang = table.prompt(GangAttack, gang_id)
    for hero in filter(table.controls, table.cast()):
        if incoming := exchanges.incoming(table, gang, hero.id):
            row = _answer_row(table, gang, hero, named=False)
            await replies.show(interaction, Card(_question(hero, incoming), [*map(gang_line, incoming)], [row]))
            return
    raise Refusal(tr("None of those attacks is waiting on you. /todo lists what is."))


@action("sea.gang.each")
async def one_by_one(interaction: Interaction, gang_id: int) -> None:
    table = await replies.current_table(interaction)
    attacks = exchanges.of_gang(table, table.prompt(GangAttack, gang_id))
    items = [
        Option(headline(each), str(each.id), tr("Rolled {total}", total=each.total))
        for each in attacks
        if not each.past
    ]
    lines = [tr("Choose one to Riposte, to add Raises or Soul, or to reroll.")]
    await replies.show(interaction, Card(tr("One attack at a time"), lines, menus(tr("Which attack?"), one(), items)))


@action("sea.gang.one")
async def one(interaction: Interaction) -> None:
    await read_prompt.run(interaction, int(chosen(interaction)[0]), 0)
