"""What the cards of a naval combat and of a fleet battle share: the log, rerolls and the heroes' stage."""

from collections.abc import Sequence

from bot.cards import text
from bot.cards.card import Button, Card, Menu, Option, Row
from bot.cards.events import token_lines
from bot.ui import replies
from bot.ui.actions import Interaction, action, chosen, filled
from bot.ui.forms import Field, show_form
from bot.ui.moves import play
from cogs.seventh_sea.cards import naval
from cogs.seventh_sea.cards.story import event_lines
from cogs.seventh_sea.rolling import rerolls
from rules.core import names
from rules.core.errors import Refusal
from rules.core.events import TokenMoved
from rules.language.translate import Message, headed, tr
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.naval import battle_table, engagements
from rules.seventh_sea.naval.battle_rows import LEVELS, STATUSES, Cell, Encounter, Level, Status
from rules.seventh_sea.naval.battle_table import Exploit, SeaFight
from rules.seventh_sea.rolling.rolls import Rolled

_LOG = 900
_REROLLS = 4
_ENCOUNTERS: dict[Encounter | None, Message] = {
    "none": Message("No Duel or Heroic Opportunity"),
    "duel": Message("A Duel"),
    "heroic opportunity": Message("A Heroic Opportunity"),
    None: Message("The sources differ on a Duel or Heroic Opportunity, so you decide"),
}


def _log_lines(table: SeaTable, fight: SeaFight) -> list[str]:
    paragraphs = fight.paragraphs(table)
    thrown = [told for told in paragraphs if any(isinstance(event, Rolled) for event in told)]
    lines: list[str] = []
    for told in paragraphs:
        for event in told:
            if isinstance(event, Rolled):
                lines += naval.roll_lines(event, with_dice=told is thrown[-1] and not fight.outcome)
            elif not isinstance(event, TokenMoved):
                lines += event_lines(table, [event])
        lines += token_lines(told)
    return lines


def latest(table: SeaTable, fight: SeaFight) -> list[str]:
    """The round's log. While the card asks a question, the oldest lines are cut to leave room for it."""
    kept, room = _log_lines(table, fight), _LOG
    for at in range(len(kept) - 1, -1, -1):
        room -= text.width(kept[at]) + 1
        if room < 0 and fight.waits and not fight.outcome:
            return [text.quiet(tr("What came before is under Details.")), *kept[at + 1 :]]
    return kept


def reroll_button(table: SeaTable, fight: SeaFight) -> list[Button]:
    return [Button(tr("Reroll…"), choose_reroll(fight.id))] if engagements.open_rolls(table, fight) else []


@action("sea.naval.rerolls")
async def choose_reroll(interaction: Interaction, key: int) -> None:
    table = await replies.current_table(interaction)
    fight = table.campaign.record(key)
    made = engagements.open_rolls(table, fight) if isinstance(fight, SeaFight) else []
    made = [roll for roll in made if table.controls(table.character(roll.plan.character))][:_REROLLS]
    if not made:
        raise Refusal(
            tr("None of your rolls in this round can still be rerolled. Only a character's latest can be."),
            "no-roll-to-reroll",
        )
    rows = [
        [Button(headed(roll.total, f"{roll.plan.name} {roll.plan.title}"), rerolls.reroll(roll.id))] for roll in made
    ]
    await replies.show(interaction, Card(tr("Reroll which, for 1 Drama?"), rows=rows))


def _result(exploit: Exploit) -> str:
    assert exploit.level
    return f"{exploit.total}, {LEVELS[exploit.level]()}"


def heroes_stage(table: SeaTable, fight: SeaFight) -> tuple[list[str], list[Row]]:
    """The question and the controls for the Battle Table."""
    waiting = [table.character(each.hero).name for each in fight.exploits if not each.level]
    unread = [each for each in fight.exploits if each.level and not each.judged]
    question = (
        [text.fit(tr("{heroes}, how deep in the fighting are you?", heroes=names.listing(waiting)), 500)]
        if waiting
        else []
    )
    rows: list[Row] = (
        [[Button(label(), engage(fight.id, level), "primary") for level, label in LEVELS.items()]] if waiting else []
    )
    if unread:
        question.append(tr("GM, read each total on the Battle Table."))
        items = [Option(headed(table.character(e.hero).name, _result(e)), str(e.hero)) for e in unread[:25]]
        rows.append(Menu(tr("GM: enter a Battle Table row"), read_row(fight.id), items))
    return question, rows


@action("sea.naval.engage")
async def engage(interaction: Interaction, key: int, level: Level) -> None:
    await play(interaction, battle_table.engage, key, level)


def _row_option(status: Status, cell: Cell) -> Option:
    if cell.dice is None:
        # Translators: The GM must enter the number of dice.
        row = tr("Wound dice enter them, Reputation {reputation}", reputation=cell.reputation)
    else:
        row = tr("Wound dice {dice}, Reputation {reputation}", dice=cell.dice, reputation=cell.reputation)
    return Option(headed(STATUSES[status](), row), status, _ENCOUNTERS[cell.encounter]())


@action("sea.naval.read-row")
async def read_row(interaction: Interaction, key: int) -> None:
    table = await replies.current_table(interaction)
    fight, exploit = battle_table.unread(table, key, picked(interaction)[0])
    softened = (
        (tr("Each counts as 1 Wound here"), tr("The gain is 1 less here"))
        if fight.softened
        else (tr("They are rolled"), "")
    )
    rows = [_row_option(status, battle_table.look_up(table, key, exploit.hero, status)) for status in STATUSES]
    await show_form(
        interaction,
        headed(_result(exploit), table.character(exploit.hero).name),
        enter_row(key, exploit.hero),
        Field(
            "status",
            tr("How the battle stands for them"),
            tr("This fills in whichever of the next two you leave empty"),
            options=rows,
            required=False,
        ),
        Field("dice", tr("Dice of Wounds, as printed"), softened[0], required=False),
        Field("reputation", tr("Reputation points, as printed"), softened[1], required=False),
        Field(
            "triumph",
            tr("Duel or Heroic Opportunity"),
            options=[Option(tr("None, or lost"), "no", selected=True), Option(tr("Won"), "yes")],
            required=False,
        ),
    )


@action("sea.naval.enter-row")
async def enter_row(interaction: Interaction, key: int, hero: int) -> None:
    form = filled(interaction)
    dice, reputation = numbers(interaction, ("dice", "reputation"))
    won = form.get("triumph") == "yes"
    if status := next((status for status in STATUSES if status == form.get("status")), None):
        given = dice if form.get("dice", "").strip() else None
        points = reputation if form.get("reputation", "").strip() else None
        await play(interaction, battle_table.read_row, key, hero, status, dice=given, points=points, triumph=won)
    else:
        await play(interaction, battle_table.judge, key, hero, dice=dice, reputation_points=reputation, triumph=won)


def numbers(interaction: Interaction, keys: Sequence[str]) -> list[int]:
    """A form's whole numbers. An empty field is 0."""
    form = filled(interaction)
    try:
        return [int(form.get(key, "").strip() or 0) for key in keys]
    except ValueError:
        raise Refusal(
            tr("Those fields take whole numbers. Type digits, or leave one empty for 0."), "not-a-number"
        ) from None


def picked(interaction: Interaction) -> list[int]:
    """The numbers that a menu's option stands for."""
    return [int(part) for part in chosen(interaction)[0].split()]
