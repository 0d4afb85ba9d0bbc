"""A turn's public card, and its buttons for the order of play."""

from bot.cards.card import Button, Card, button_rows
from bot.ui.actions import Interaction, action
from bot.ui.moves import play
from cogs.seventh_sea.cards.story import event_lines
from cogs.seventh_sea.rolling import rerolls
from cogs.seventh_sea.skirmish.acting import act, pass_turn
from cogs.seventh_sea.skirmish.exchanges import has_won
from cogs.seventh_sea.skirmish.menus import END
from cogs.seventh_sea.skirmish.tracker import in_play
from cogs.seventh_sea.skirmish.turn_choices import actions_left, usable_techniques
from rules.core import names
from rules.core.table import ref
from rules.language.formats import upper_first
from rules.language.translate import tr
from rules.seventh_sea.character.fight import ACTIONS
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.rolling import rolls
from rules.seventh_sea.skirmish import turns
from rules.seventh_sea.skirmish.initiative import order
from rules.seventh_sea.skirmish.turns import Turn


def _reminders(table: SeaTable, hero: Hero) -> list[str]:
    said = [" · ".join(map(upper_first, marks))] if (marks := in_play(table, hero)) else []
    if hero.fight.actions < ACTIONS or hero.fight.attacks:
        said.append(actions_left(hero))
    # The card is public, and what a villain has learned is the GM's to reveal.
    if hero.is_players and (open_now := usable_techniques(table, hero)):
        said.append(tr("Under Act: {techniques}", techniques=names.listing([choice.label for choice in open_now])))
    return said


def turn_card(table: SeaTable, turn: Turn) -> Card:
    title = tr("Round {round}: {name}'s turn", round=turn.round, name=turn.name)
    lines = [line for events in turn.paragraphs(table) for line in event_lines(table, events)]
    if turn.outcome:
        return Card(title, lines, brief=True)
    scene, hero = table.open_scene(), table.character(turn.actors[0])
    buttons = [Button(tr("Act"), act(), "primary"), Button(tr("Pass"), pass_turn(turn.id))]
    if turns.may_delay(table, scene) and any(table.character(key).fight.actions for key in turn.actors):
        buttons.append(Button(tr("Delay"), delay(turn.id)))
    held = [one for one in order(table, scene) if one.fight.delayed and one.fight.turn == "waiting"]
    held = list({one.group or one.id: one for one in held}.values())
    later = [Button(tr("Step in: {name}", name=one.group or one.name), step_in(one.id)) for one in held]
    made = [roll for key in turn.rolls if (roll := rolls.find(table, key)) and not has_won(table, roll)]
    rows = [buttons, *button_rows([*later, *rerolls.reroll_buttons(table, made)])[:3]]
    said = _reminders(table, hero) if len(turn.actors) == 1 else []
    if turns.beaten(table, scene):
        said.append(tr("One side is beaten."))
        buttons.append(Button(tr("{label} (GM)", label=END.label()), END.route, "danger"))
    player = hero.id if hero.is_players else None
    return Card(
        title, lines, rows, "asking", said, player, news=tr("{name} is up", name=turn.name), details=bool(turn.rolls)
    )


@action("sea.delay")
async def delay(interaction: Interaction, turn: int) -> None:
    await play(interaction, turns.delay, turn)


@action("sea.step-in")
async def step_in(interaction: Interaction, hero: int) -> None:
    await play(interaction, turns.step_in, ref(hero))
