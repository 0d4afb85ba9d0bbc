"""An exchange's card, and its buttons other than the defenders' own."""

from bot.cards import text
from bot.cards.card import Button, Card, Menu, Option, Row, menus, options
from bot.ui import replies, stories
from bot.ui.actions import Interaction, action, chosen, filled
from bot.ui.forms import Field, show_form
from bot.ui.moves import play
from bot.ui.saved_commands import again
from cogs.chronica.cards import exchanges as exchange_text
from cogs.chronica.conflict.acting import act
from cogs.chronica.conflict.defending import answer_for, defenders_question, shared_additions
from rules.chronica.character.sheet import HIGHEST_ASPECT, Character, Table
from rules.chronica.conflict import answers, state
from rules.chronica.conflict.defence import Threat
from rules.chronica.conflict.exchange import Exchange
from rules.core.events import Tone
from rules.core.table import choices
from rules.language.translate import tr, tr_plural

_ROWS_FOR_QUESTIONS = 3
"""Of five, one is for what the defenders add, and the last is lost when a card overflows."""


def _questions(table: Table, exchange: Exchange) -> tuple[list[str], list[Row]]:
    if exchange.unassigned:
        face, route = exchange.unassigned[0], give_face(exchange.id, exchange.revision)
        items = [Option(blow.target_name, str(index)) for index, blow in enumerate(exchange.blows)]
        rows = [
            *menus(tr("Give the {face} to…", face=face), route, items),
            [Button(tr("Deal them round"), route, "primary")],
        ]
        return [tr("{attacker}, split the dice among the targets.", attacker=exchange.rolls[0].name)], rows
    waiting = [index for index, blow in enumerate(exchange.blows) if blow.stage in ("defend", "injure")]
    if len(waiting) > _ROWS_FOR_QUESTIONS:
        items = [Option(exchange.blows[at].defender_name, str(exchange.blows[at].revision)) for at in waiting]
        return [tr_plural("{count} has yet to answer.", "{count} have yet to answer.", len(waiting))], menus(
            tr("Answer for…"), answer_for(exchange.id), items
        )
    asked = [defenders_question(table, exchange, index, alone=len(waiting) == 1) for index in waiting]
    shared = [shared_additions(table, exchange, waiting)] if len(waiting) > 1 else []
    threats = (Threat.of(table, exchange, index) for index in waiting if exchange.blows[index].stage == "defend")
    fallbacks = dict.fromkeys(
        text.quiet(
            tr("If that fails, {skill} is still rolled.", skill=table.content.skill_name(threat.passive_skill() or ""))
        )
        for threat in threats
        if threat.is_attack and threat.useful_reactions()
    )
    return [*(line for said, _ in asked for line in said), *fallbacks], [
        *shared,
        *(row for _, rows in asked for row in rows),
    ]


def _aftermath_buttons(exchange: Exchange) -> list[Button]:
    injured = [index for index, blow in enumerate(exchange.blows) if blow.injury and blow.worded_by != "victim"]
    buttons = []
    if injured:
        named = all(exchange.blows[index].worded_by != "nobody" for index in injured)
        label = tr("Reword the injury") if named else tr("Name the injury")
        buttons.append(Button(label, ask_wording(exchange.id, injured[0] if len(injured) == 1 else -1)))
    if any(answers.can_be_opposed(exchange, blow) for blow in exchange.blows):
        buttons.append(Button(tr("Oppose"), oppose(exchange.id)))
    return buttons


def _next_turn_buttons(table: Table, exchange: Exchange) -> list[Button]:
    """Act and Again, so that whoever is next need not scroll up to the tracker."""
    conflict = state.current(table)
    if not (conflict and exchange.done and exchange.arena):
        return []
    repeatable = exchange.declared_in and any(state.is_standing(table, conflict, b.target) for b in exchange.blows)
    return [Button(tr("Act"), act()), *([Button(tr("Again"), again(exchange.declared_in))] if repeatable else [])]


def _tone(table: Table, exchange: Exchange) -> Tone:
    """Good if a player's character landed a hit, and bad if one of the GM's did."""
    if exchange.waits or not any(blow.hits for blow in exchange.blows):
        return "asking" if exchange.waits else "plain"
    actor = table.get(Character, exchange.rolls[0].character)
    return "good" if actor and actor.is_players else "bad"


def exchange_card(table: Table, exchange: Exchange) -> Card:
    table = state.public_view(table, exchange)
    said, rows = _questions(table, exchange) if exchange.waits else ([], [])
    buttons = [*_aftermath_buttons(exchange), *_next_turn_buttons(table, exchange)]
    if rows:
        last, resolving = rows[-1], Button(tr("Resolve"), resolve(exchange.id))
        if len(rows) > _ROWS_FOR_QUESTIONS and not isinstance(last, Menu):
            rows[-1] = [*last, resolving]
        else:
            buttons.insert(0, resolving)
    # The GM's coin goes to the player in it, whichever side they are on.
    involved = (table.get(Character, key) for key in (exchange.rolls[0].character, exchange.blows[0].defender))
    player = next((character.id for character in involved if character and character.is_players), None)
    return Card(
        exchange_text.title(exchange),
        exchange_text.lines(table, exchange),
        [*rows, buttons],
        _tone(table, exchange),
        said,
        player,
        byline=exchange_text.actor(table, exchange),
        details=True,
    )


@action("chronica.split")
async def give_face(interaction: Interaction, exchange: int, revision: int) -> None:
    await play(interaction, answers.split, exchange, revision, next(map(int, chosen(interaction)), None))


@action("chronica.resolve")
async def resolve(interaction: Interaction, exchange: int) -> None:
    await play(interaction, answers.resolve, exchange)


@action("chronica.oppose")
async def oppose(interaction: Interaction, exchange: int) -> None:
    table = await replies.current_table(interaction)
    if table.is_gm and not chosen(interaction):
        able = options(choices(state.characters_standing(table, state.under_way(table))))
        await replies.whisper(
            interaction, Card(tr("Who is placed to oppose it?"), rows=menus(tr("Choose"), oppose(exchange), able))
        )
    else:
        await play(interaction, answers.interfere, exchange, next(iter(chosen(interaction)), ""))


@action("chronica.injury.ask")
async def ask_wording(interaction: Interaction, exchange_id: int, index: int) -> None:
    table = await replies.current_table(interaction)
    index = next(map(int, chosen(interaction)), index)
    if index < 0:
        blows = enumerate(table.prompt(Exchange, exchange_id).blows)
        items = [Option(blow.target_name, str(at), str(blow.injury)) for at, blow in blows if blow.injury]
        await replies.whisper(
            interaction, Card(tr("Which injury?"), rows=menus(tr("Choose"), ask_wording(exchange_id, -1), items))
        )
        return
    exchange, victim, as_victim = answers.wording_open(table, exchange_id, index)
    injury = exchange.blows[index].injury
    fields = [
        Field(
            "name",
            tr("The injury"),
            tr("Wording your own costs 1 Ardor") if as_victim else tr("Something that suits the attack"),
        )
    ]
    if injury and injury.die == HIGHEST_ASPECT:
        lasting = [Option(tr("Curable"), "no"), Option(tr("A permanent loss"), "yes")]
        fields.append(Field("permanent", tr("Is it permanent?"), required=False, options=lasting))
    await show_form(interaction, tr("{character}'s injury", character=victim.name), word(exchange_id, index), *fields)


@action("chronica.injury.word")
async def word(interaction: Interaction, exchange: int, index: int) -> None:
    form = filled(interaction)
    await play(interaction, answers.word_injury, exchange, index, form["name"], form.get("permanent") == "yes")


@action("chronica.all-dice")
async def all_dice(interaction: Interaction, exchange_id: int, page: int) -> None:
    """Older cards have this button in place of Details."""
    await stories.read_card.run(interaction, exchange_id, page)
