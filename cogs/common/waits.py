"""Who is waited for: on a tracker, and in /todo."""

from collections.abc import Sequence

from bot.cards import text
from bot.cards.card import MENU_SIZE, Button, Card, Menu, Option, Row, button_rows, note, paged
from bot.reminders import distinct, waited_for, waiting_line
from bot.ui import replies
from bot.ui.actions import Interaction, action, chosen
from bot.ui.prompts import read_prompt
from rules.by_post import deadlines, waits
from rules.by_post.waits import OpenWait, Unanswerable
from rules.core.campaign import Prompt, Wait
from rules.core.errors import Refusal
from rules.core.name_lists import grouped_names
from rules.core.names import listing
from rules.core.table import AnyTable
from rules.language.translate import Message, tr, tr_context

_NUDGE_BUTTONS = 6
_TRACKER_LINES = 2
# Translators: {task} is a phrase in the infinitive, such as "answer a compel". {when} is such as "2 hours ago".
_WAITING = Message("Waiting: {who} to {task} ({when})")
# Translators: {task} is a phrase in the infinitive, such as "answer a compel". {when} is such as "2 hours ago".
_WAITING_FOR_THE_GM = Message("Waiting: the GM to {task} ({when})")
_NO_DEADLINE = {
    Unanswerable.GMS_RULING: Message("No deadline: only the GM can decide it"),
    Unanswerable.GMS_TURN: Message("No deadline: the GM's turns never pass"),
}


def questions(table: AnyTable) -> list[OpenWait]:
    """The waits that have a card of their own, which a turn in a Chronica conflict has not."""
    return distinct([each for each in waits.open_waits(table) if each.wait in each.prompt.waits])


def _whom(table: AnyTable, listed: Sequence[OpenWait]) -> str:
    return listing(grouped_names(waited_for(table, each) for each in listed))


def waiting_lines(table: AnyTable) -> list[str]:
    """For a tracker: who is waited for in this scene, and since when. Those asked the same thing share a line."""
    channel = table.open_scene().channel
    here = (each for each in questions(table) if channel in (each.prompt.channel, waits.channel_of(table, each.prompt)))
    alike: dict[str, list[OpenWait]] = {}
    for each in here:
        alike.setdefault(each.wait.to, []).append(each)
    asked = list(alike.items())
    lines: list[str] = [
        text.sentence(
            _WAITING_FOR_THE_GM if [each.wait.character for each in group] == [None] else _WAITING,
            who=_whom(table, group),
            task=task,
            when=text.ago(min(each.time.since for each in group)),
        )
        for task, group in asked[:_TRACKER_LINES]
    ]
    rest = [each for _, group in asked[_TRACKER_LINES:] for each in group]
    return [*lines, tr("Also waiting for {who}", who=_whom(table, rest))] if rest else lines


def waiting_since(table: AnyTable, prompt: Prompt) -> int:
    """When the oldest of a prompt's waits began."""
    return next((each.time.since for each in waits.open_waits(table) if each.prompt.id == prompt.id), prompt.since)


def waiting_on_me(table: AnyTable) -> list[tuple[Prompt, Wait]]:
    return [(each.prompt, each.wait) for each in waits.open_waits(table) if _is_mine(table, each)]


def _is_mine(table: AnyTable, waiting: OpenWait) -> bool:
    return table.seat in table.seats_for(waiting.wait)


def _deadline_lines(table: AnyTable, waiting: OpenWait) -> list[str]:
    if at := deadlines.deadline_of(table, waiting):
        # Translators: {when} is such as "in 2 hours".
        return [text.join(text.INDENT, text.sentence(Message("Standing orders answer {when}"), when=text.ago(at)))]
    if not (table.settings.deadline and waits.is_timed(table.settings)):
        return []
    why = waits.why_unanswerable(table, waiting)
    return [text.INDENT + (_NO_DEADLINE[why]() if why else tr("Standing orders could not answer this"))]


async def _by_scene(interaction: Interaction, table: AnyTable, listed: Sequence[OpenWait]) -> list[str]:
    """Each wait with its age and a link, under the name of its scene."""
    names = {scene.channel: scene.name for scene in table.all(table.game.scene)}
    blocks: dict[int, list[str]] = {}
    for waiting in distinct(listed):
        cards = await interaction.client.messages.showing(table.campaign.id, waiting.prompt.shown_on, "prompt")
        links = [
            text.link(tr_context("link to a card", "Open"), table.campaign.server, card.channel, card.id)
            for card in cards[-1:]
        ]
        block = blocks.setdefault(waits.channel_of(table, waiting.prompt), [])
        block += [text.join(waiting_line(table, waiting), *links, between=" "), *_deadline_lines(table, waiting)]
    lines: list[str] = []
    for channel, block in blocks.items():
        name = [text.bold(names[channel])] if channel in names else []
        elsewhere = [] if channel == table.place else [text.Markup(f"<#{channel}>")]
        lines += ["", text.join(*name, *elsewhere, between=" "), *block]
    return lines


def _nudges(table: AnyTable, others: Sequence[OpenWait]) -> list[Row]:
    whom = {(waits.channel_of(table, each.prompt), each.wait.character or 0): each for each in others}
    names = {key: table.character(key[1]).name for key in whom}
    if len(whom) <= _NUDGE_BUTTONS and len(set(names.values())) == len(names):
        return button_rows(
            [Button(tr("Nudge {character}", character=name), nudge(*key)) for key, name in names.items()], 3
        )
    # Translators: {task} is a phrase in the infinitive, such as "answer a compel".
    items = [Option(names[key], f"{key[0]} {key[1]}", tr("To {task}", task=each.wait.to)) for key, each in whom.items()]
    return [Menu(tr("Nudge"), pick_nudge(), items[:MENU_SIZE])]


@action("todo")
async def show_todo(interaction: Interaction, page: int) -> None:
    table = await replies.current_table(interaction)
    everything = waits.open_waits(table)
    mine = [each for each in everything if _is_mine(table, each)]
    others = [each for each in everything if table.is_gm and not _is_mine(table, each)]
    lines = await _by_scene(interaction, table, everything if table.is_gm else mine)
    # A card may have been deleted or scrolled far away, so each can also be answered from here.
    ui = interaction.client.ui(table)
    prompts = list({each.prompt.id: each.prompt for each in mine}.values())[:MENU_SIZE]
    items = [Option(ui.prompt_card(table.in_public(p.channel), p).title, str(p.id)) for p in prompts]
    title = tr("Waiting on you") if mine else tr("Nothing waits on you")
    if others:
        title = tr("Waiting on you and on others") if mine else tr("Nothing waits on you, only on others")
    card = Card(title, lines, [Menu(tr("Answer here"), answer(), items), *_nudges(table, others)])
    await replies.show(interaction, paged(card, page, show_todo))


@action("todo.answer")
async def answer(interaction: Interaction) -> None:
    await read_prompt.run(interaction, int(chosen(interaction)[0]), 0)


@action("todo.nudge")
async def nudge(interaction: Interaction, channel: int, character_id: int) -> None:
    table = await replies.current_table(interaction)
    table.gm_only(tr("Only the GM can nudge someone."))
    theirs = (each for each in waits.open_waits(table) if each.wait.character == character_id)
    listed = [each for each in theirs if waits.channel_of(table, each.prompt) == channel]
    if not listed:
        raise Refusal(tr("Nothing there waits on them any more. /todo lists what still waits."))
    await interaction.client.reminders.nudge(table, listed)
    name = table.character(character_id).name
    await replies.whisper(interaction, note(tr("Nudged {character}, in that scene's channel.", character=name)))


@action("todo.pick-nudge")
async def pick_nudge(interaction: Interaction) -> None:
    await nudge.run(interaction, *map(int, chosen(interaction)[0].split()))
