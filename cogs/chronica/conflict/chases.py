"""The card for one round of a chase."""

from dataclasses import replace

from bot.cards.card import MENU_SIZE, Button, Card, Row, menus, options
from bot.cards.dice import DiceLine
from bot.cards.routes import Route
from bot.ui import replies
from bot.ui.actions import Interaction, action, chosen, filled
from bot.ui.forms import Field, show_form
from bot.ui.moves import play
from cogs.chronica.builder import open_builder
from cogs.chronica.cards import dice
from cogs.chronica.cards.stories import aftermath
from cogs.chronica.menus import MANEUVER
from rules.chronica.character import aspects
from rules.chronica.character.aspects import AspectEdit
from rules.chronica.character.sheet import Table
from rules.chronica.conflict import actions, chase, legs, state
from rules.chronica.conflict.events import Mishap
from rules.chronica.conflict.legs import Leg
from rules.chronica.conflict.state import GUARDS
from rules.chronica.rolling import odds
from rules.chronica.rolling.pool import OUTCOMES
from rules.core import limits, names
from rules.core.table import choices, crowds, ref
from rules.language.translate import headed, tr

_MOST_HURT = 8
"""As many characters as a button's id has room for."""


def _finished_card(table: Table, leg: Leg) -> Card:
    skill, lines = table.content.skill_name(leg.terrain.skill), list[str]()
    if leg.face:
        lines.append(DiceLine([dice.face(leg.terrain.die, leg.face)], dice.against(skill, leg.face)))
    for run in leg.runs:
        outcome = OUTCOMES[run.successes]()
        if run.roll.name == run.name:
            lines.append(DiceLine(dice.faces(run.roll, leg.face or 0), headed(run.name, outcome)))
        else:
            lines.append(
                tr(
                    "{passenger}, sailing with {captain}: {outcome}",
                    passenger=run.name,
                    captain=run.roll.name,
                    outcome=outcome,
                )
            )
    lines += dice.crowd_notes(run.roll for run in leg.runs if run.roll.name == run.name)
    rows: list[Row] = []
    conflict = state.current(table)
    if leg.unheld and conflict and conflict.round == leg.round + 1:
        guards = options(choices(state.characters_standing(table, conflict, GUARDS)))
        rows += menus(tr("A guard may stop to hold {thief}", thief=leg.unheld[0]), hold(leg.id), guards)
    buttons = [Button(tr("Next terrain"), ask_terrain(), "primary")] if conflict and conflict.arena == "chase" else []
    if any(run.roll.primary == 1 for run in leg.runs):
        hurt = [note.mount or note.character for note in leg.notes if isinstance(note, Mishap)]
        buttons.append(Button(tr("Name the injury"), ask_wording(",".join(map(str, hurt[:_MOST_HURT])))))
    title = tr("Chase, round {round}: {terrain}", round=leg.round, terrain=leg.terrain.name)
    return Card(title, [*lines, *aftermath(table, leg)], [*rows, buttons], details=bool(leg.runs))


def _pool_lines(table: Table, leg: Leg) -> list[str]:
    """The pool that each player's runner would throw now."""
    conflict, lines = state.current(table), []
    rolling = legs.rolling(table, conflict, leg) if conflict else []
    for runner in (one for one in rolling if one.is_players):
        pool = legs.planned_or_plain(table, leg, runner).pool.dice
        chance = odds.percent(odds.chances(pool, (leg.terrain.die,))[0])
        lines.append(
            tr(
                "{runner} {dice}: {chance} to succeed",
                runner=runner.name,
                dice=" ".join(f"d{die}" for die in pool),
                chance=chance,
            )
        )
    return lines


def leg_card(table: Table, leg: Leg) -> Card:
    table = state.public_view(table, leg)
    if leg.done:
        return _finished_card(table, leg)
    if leg.picked is None:
        buttons = [
            Button(terrain.described(table.content), pick(leg.id, index), "primary")
            for index, terrain in enumerate(leg.terrains)
        ]
        lines = [terrain.described(table.content) for terrain in leg.terrains]
        question = tr("Thieves, which way do you go?")
        return Card(tr("Chase, round {round}", round=leg.round), lines, [buttons], "asking", [question], news=question)
    waiting = names.listing([table.character(key).name for key in leg.awaited if key])
    question = (
        tr("{runners}, are you ready to run?", runners=waiting)
        if waiting
        else tr("The dice fall once the maneuvers are over.")
    )
    rows = [
        [Button(tr("Run"), run(leg.id), "primary"), Button(tr("Invoke or endure…"), build(leg.id))],
        [
            Button(tr("Maneuver"), MANEUVER.route),
            Button(tr("Give up"), give_up(leg.id)),
            Button(tr("Resolve"), resolve(leg.id)),
        ],
    ]
    lines = [
        tr("{skill} against a d{die}", skill=table.content.skill_name(leg.terrain.skill), die=leg.terrain.die),
        *_pool_lines(table, leg),
        *aftermath(table, leg),
    ]
    return Card(
        tr("Chase, round {round}: {terrain}", round=leg.round, terrain=leg.terrain.name),
        lines,
        rows,
        "asking",
        [question],
    )


@action("chronica.chase.ask-terrain")
async def ask_terrain(interaction: Interaction) -> None:
    table = await replies.current_table(interaction)
    hint = tr("Each with its skill and die, such as {example}; Road d6", example=chase.terrain_example())
    terrain = Field("terrain", tr("The ways ahead"), hint, limit=limits.FREE_TEXT)
    hint = tr("A tool, a condition, or a hindrance with its die, such as Armour d6")
    endure = Field("endure", tr("Your runners endure"), hint, chase.last_endured(table), False, limits.FREE_TEXT)
    await show_form(interaction, tr("The terrain"), offer_terrain(), terrain, endure)


@action("chronica.chase.terrain")
async def offer_terrain(interaction: Interaction) -> None:
    form = filled(interaction)
    await play(interaction, chase.offer, form["terrain"], form.get("endure", ""))


@action("chronica.chase.ask-wording")
async def ask_wording(interaction: Interaction, hurt: str = "") -> None:
    bearers = [int(key) for key in hurt.split(",") if key.isdecimal()]
    injuries = options(chase.mishaps(await replies.current_table(interaction), bearers))[:MENU_SIZE]
    which = Field("injury", tr("Whose"), options=[replace(injuries[0], selected=True), *injuries[1:]])
    await show_form(
        interaction, tr("Name the injury"), word(), which, Field("name", tr("The injury"), tr("Such as Turned ankle"))
    )


@action("chronica.chase.word")
async def word(interaction: Interaction) -> None:
    form = filled(interaction)
    await play(interaction, aspects.edit, AspectEdit(form["injury"], name=form["name"]))


@action("chronica.chase.pick")
async def pick(interaction: Interaction, leg: int, index: int) -> None:
    await play(interaction, chase.pick, leg, index)


async def _chosen_runners(
    interaction: Interaction, leg: int, title: str, route: Route, *, unready: bool = False
) -> str:
    """The runners that a button acts for. If there is a choice to make, this shows a menu and returns no one."""
    if picked := chosen(interaction):
        return "; ".join(picked)
    table = await replies.current_table(interaction)
    runners = chase.runners_of(table, leg, unready=unready)
    own = [ref(runner.id) for runner in runners if chase.is_own(table, runner)]
    if own and (unready or len(runners) == 1):
        return "; ".join(own)
    await replies.whisper(interaction, Card(title, rows=menus(tr("Choose"), route, options(crowds(runners)))))
    return ""


@action("chronica.chase.run")
async def run(interaction: Interaction, leg: int) -> None:
    if who := await _chosen_runners(interaction, leg, tr("Whom do you run for?"), run(leg), unready=True):
        await play(interaction, chase.Running(leg, who).make)


@action("chronica.chase.build")
async def build(interaction: Interaction, leg: int) -> None:
    if who := await _chosen_runners(interaction, leg, tr("Whose roll?"), build(leg)):
        running = chase.Running(leg, who)
        await open_builder(interaction, running, running.planned(await replies.current_table(interaction)))


@action("chronica.chase.give-up")
async def give_up(interaction: Interaction, leg: int) -> None:
    if who := await _chosen_runners(interaction, leg, tr("Who gives up?"), give_up(leg)):
        await play(interaction, actions.concede, who)


@action("chronica.chase.resolve")
async def resolve(interaction: Interaction, leg: int) -> None:
    await play(interaction, chase.resolve, leg)


@action("chronica.chase.hold")
async def hold(interaction: Interaction, leg: int) -> None:
    await play(interaction, chase.hold, leg, chosen(interaction)[0])
