"""The card of a fleet battle, and its buttons."""

from typing import get_args

from bot.cards import text
from bot.cards.card import Button, Card, Menu, Option, Row
from bot.ui import replies
from bot.ui.actions import Interaction, action, chosen
from bot.ui.forms import Field, show_form
from bot.ui.moves import play
from cogs.seventh_sea.naval.rounds import choose_reroll, heroes_stage, latest, numbers, picked, reroll_button
from rules.language.translate import colon, tr
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.naval import battles, casualties, fleet_battle
from rules.seventh_sea.naval.fleet_battle import FleetBattle, Side, Toll, fleet_of
from rules.seventh_sea.wording import naval as wording

_TOLLS: tuple[Toll, ...] = get_args(Toll)
_SHORT = 30
_TOPIC = "Fleet battles"


def _short_name(table: SeaTable, side: Side) -> str:
    return text.fit(fleet_of(table, side).name, _SHORT)


def _losses(table: SeaTable, battle: FleetBattle, side: Side) -> list[str]:
    lines = [tr("Casualties {casualties}", casualties=battle.casualties(side))]
    if absorbed := fleet_battle.absorbed(table, battle, side):
        lines.append(tr("Ship's Doctors save {absorbed}", absorbed=absorbed))
    left = fleet_battle.owed(table, battle, side) - side.lost
    if left > 0:
        fits = fleet_battle.due(table, battle, side)
        lines.append(
            tr("{left} to assign", left=left)
            if fits
            else tr("No unit fits the last {left}, so the GM settles it", left=left)
        )
    return lines


def _fleet_lines(table: SeaTable, battle: FleetBattle) -> list[str]:
    lines: list[str] = []
    for side in battle.sides:
        fleet = fleet_of(table, side)
        if battle.stage == "casualties":
            figure, *reasons = _losses(table, battle, side)
        else:
            bonuses = fleet_battle.bonuses(table, battle, side)
            figure = f"{sum(each.flat for each in bonuses):+}"
            reasons = [f"{each.dice} {each.label}" for each in bonuses]
        lines.append(text.join(text.bold(fleet.name), " ", figure))
        lines += [text.quiet(" · ".join(reasons))] if reasons else []
    return lines


def _tactics_stage(table: SeaTable, battle: FleetBattle) -> tuple[list[str], list[Row]]:
    key, buttons = battle.id, []
    for side in battle.sides:
        if table.content.fire_ship.id in fleet_of(table, side).units:
            buttons.append(
                Button(tr("Fire ship: {fleet}", fleet=_short_name(table, side)), burn(key, side.fleet, side.fire_ships))
            )
        if battles.may_reroll_tactics(table, side):
            buttons.append(
                Button(tr("Command Staff: {fleet}", fleet=_short_name(table, side)), reroll_tactics(key, side.fleet))
            )
    winds = [Option(tr("Neither side"), f"{battle.sides[0].fleet} 0")]
    winds += [
        Option(tr("+{bonus} for {fleet}", bonus=n, fleet=fleet_of(table, s).name), f"{s.fleet} {n}")
        for s in battle.sides
        for n in (5, 10)
    ]
    rows: list[Row] = [Menu(tr("GM: terrain and wind"), favour(key), winds), *([buttons] if buttons else [])]
    if battle.stage == "heroes":
        question, controls = heroes_stage(table, battle)
        question.append(tr("GM, resolve the battle when you are ready."))
        return question, [
            *controls,
            *rows,
            [Button(tr("GM: resolve"), resolve(key), "primary"), *reroll_button(table, battle)],
        ]
    waiting = [side for side in battle.sides if side.tactics is None]
    buttons = []
    for side in waiting:
        whose = colon() + _short_name(table, side) if len(waiting) > 1 else ""
        buttons.append(Button(tr("Roll tactics") + whose, roll_tactics(key, side.fleet, False), "primary"))
        buttons.append(Button(tr("With 1 Soul") + whose, roll_tactics(key, side.fleet, True)))
    question = [tr("{fleet}, roll for tactics.", fleet=fleet_of(table, side).name) for side in waiting]
    return question, [*rows, [*buttons, *reroll_button(table, battle)]]


def _casualties_stage(table: SeaTable, battle: FleetBattle) -> tuple[list[str], list[Row]]:
    key, untouched = battle.id, not any(side.lost for side in battle.sides)
    again = reroll_button(table, battle)
    if fleet_battle.tied(battle):
        buttons = [Button(tr("Roll again"), resolve(key), "primary"), Button(tr("Call a draw"), ask_draw(key)), *again]
        return [tr("GM, roll again, or call it a draw?")], [buttons]
    question: list[str] = []
    rows: list[Row] = []
    for due in fleet_battle.dues(table, battle):
        side = battle.side(due.fleet)
        fleet, by = fleet_of(table, side), fleet_of(table, battle.side(due.by))
        if due.by == due.fleet:
            question.append(tr("{fleet}, give up {defense} Defense of your units.", fleet=by.name, defense=due.defense))
        else:
            question.append(
                tr(
                    "{fleet}, take {defense} Defense of {enemy}'s units.",
                    fleet=by.name,
                    defense=due.defense,
                    enemy=fleet.name,
                )
            )
        items = [
            Option(
                unit.label,
                unit.id,
                tr(
                    "Defense {defense}, Strength {strength}",
                    defense=fleet.defense_of(table.content, unit),
                    strength=unit.strength,
                ),
            )
            for unit in (table.content.units[key] for key in due.units)
        ]
        rows.append(Menu(tr("{fleet} loses…", fleet=fleet.name), assign(key, fleet.id, side.lost), items))
    buttons = [Button(tr("Choose for me"), assign_for_me(key), "primary")]
    if not question:
        question = [tr("GM, is it decided, or do they fight another round?")]
        buttons = [Button(tr("End the battle"), end(key, False), "primary"), Button(tr("Fight on"), end(key, True))]
    if untouched and battle.winner:
        tolls = [Option(tr("The winner loses {fraction} as much", fraction=toll), toll) for toll in _TOLLS]
        rows.append(Menu(tr("GM: the winner's share ({fraction})", fraction=battle.share), set_toll(key), tolls))
    return question, [*rows, [*buttons, *again]]


def battle_card(table: SeaTable, battle: FleetBattle) -> Card:
    title = tr("Fleet battle, round {round}", round=battle.round)
    if battle.outcome or not battle.waits:
        return Card(title, latest(table, battle), details=True, topic=_TOPIC)
    resolved = battle.stage == "casualties"
    question, rows = (_casualties_stage if resolved else _tactics_stage)(table, battle)
    lines = [*(told := latest(table, battle)), *([""] if told else []), *_fleet_lines(table, battle)]
    title = wording.verdict(fleet_battle.verdict(table, battle)) if resolved else title
    optional = [each.name for each in (favour, burn, reroll_tactics, set_toll, choose_reroll)]
    return Card(title, lines, rows, "asking", question, news=question[0], details=True, topic=_TOPIC, optional=optional)


@action("sea.fleet.favour")
async def favour(interaction: Interaction, key: int) -> None:
    fleet, bonus = picked(interaction)
    await play(interaction, battles.favour, key, fleet, bonus)


@action("sea.fleet.burn")
async def burn(interaction: Interaction, key: int, fleet: int, lit: int) -> None:
    await play(interaction, battles.burn, key, fleet, lit)


@action("sea.fleet.tactics")
async def roll_tactics(interaction: Interaction, key: int, fleet: int, soul: bool) -> None:
    await play(interaction, battles.roll_tactics, key, fleet, soul=soul)


@action("sea.fleet.restaff")
async def reroll_tactics(interaction: Interaction, key: int, fleet: int) -> None:
    await play(interaction, battles.reroll_tactics, key, fleet)


@action("sea.fleet.resolve")
async def resolve(interaction: Interaction, key: int) -> None:
    await play(interaction, battles.resolve, key)


@action("sea.fleet.toll")
async def set_toll(interaction: Interaction, key: int) -> None:
    await play(interaction, casualties.set_toll, key, _TOLLS[_TOLLS.index(chosen(interaction)[0])])


@action("sea.fleet.ask-draw")
async def ask_draw(interaction: Interaction, key: int) -> None:
    (await replies.current_table(interaction)).gm_only(tr("Only the GM can call a draw."))
    each = Field("each", tr("Casualties on each side"), tr("In points of Defense"), required=False)
    await show_form(interaction, tr("A draw"), call_a_draw(key), each)


@action("sea.fleet.draw")
async def call_a_draw(interaction: Interaction, key: int) -> None:
    await play(interaction, casualties.call_a_draw, key, numbers(interaction, ["each"])[0])


@action("sea.fleet.assign")
async def assign(interaction: Interaction, key: int, fleet: int, lost: int) -> None:
    await play(interaction, casualties.assign, key, fleet, lost, chosen(interaction)[0])


@action("sea.fleet.assign-for-me")
async def assign_for_me(interaction: Interaction, key: int) -> None:
    await play(interaction, casualties.assign_for_me, key)


@action("sea.fleet.end")
async def end(interaction: Interaction, key: int, again: bool) -> None:
    await play(interaction, battles.end, key, again=again)
