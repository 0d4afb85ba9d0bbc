"""The summary that closes a game session, and the recap that opens the next."""

from bot import mentions
from bot.cards import text
from bot.cards.card import Button, Card, note
from bot.reminders import waiting_line
from bot.ui import replies
from bot.ui.actions import Interaction, action, as_typed
from bot.ui.forms import Field, show_form
from bot.ui.moves import play
from cogs.chronicle import log, markup
from cogs.chronicle.readers import Reader
from cogs.common.waits import questions, show_todo
from rules.campaigns import sessions
from rules.chronicle import recap
from rules.chronicle.outline import Chapter
from rules.chronicle.passages import Speech
from rules.chronicle.telling import Telling, Weight
from rules.core import limits
from rules.language.translate import colon, tr, tr_plural

_LINE = 140
_MOST_LINES = 6
_MOST_MOVES = 5_000
"""How far back a recap looks, for a table that went a year without starting a session."""


def _short(lines: list[str]) -> list[str]:
    more = len(lines) - _MOST_LINES
    return [*lines[:_MOST_LINES], tr_plural("… and {count} more", "… and {count} more", more)] if more > 0 else lines


async def ask_for_summary(interaction: Interaction) -> None:
    number = (await replies.current_table(interaction)).settings.session
    button = Button(tr("Write a summary"), write_summary(number), "primary")
    await replies.whisper(interaction, note(tr("What happened this session? A summary opens the next recap."), button))


@action("session.summary")
async def write_summary(interaction: Interaction, number: int) -> None:
    field = Field("summary", tr("What happened"), tr("Everyone reads it"), limit=limits.FREE_TEXT, paragraphs=True)
    await show_form(interaction, tr("The session in brief"), save_summary(number), field)


@action("session.save-summary")
async def save_summary(interaction: Interaction, number: int) -> None:
    summary = await mentions.as_names(interaction, as_typed(interaction)["summary"], markdown=True)
    await play(interaction, sessions.sum_up, number, summary)


def _line(told: Telling | Speech) -> str:
    if isinstance(told, Speech):
        return text.join("• " if told.narrated else f"• {told.name}{colon()}", markup.excerpt(told.words, _LINE))
    sentence = text.fit(told.sentence, _LINE)
    label = (" · ", text.quiet(text.fit(told.label, _LINE // 2))) if told.label else ()
    return text.join("• ", text.bold(sentence) if told.weight is Weight.OUTCOME else sentence, *label)


async def _turning_points(reader: Reader, session: Chapter) -> recap.TurningPoints:
    points = recap.TurningPoints(reader.table)
    async for moment in reader.moments(max(session.first, session.last - _MOST_MOVES), session.last, backwards=True):
        points.read(moment)
    return points


async def post(interaction: Interaction) -> None:
    """Tell the channel where things stood, just after a session has started. Everyone sees it, so it has no secrets."""
    reader = Reader(interaction, await replies.current_table(interaction), public=True)
    table, outline = reader.table, await reader.outline()
    previous = outline.sessions[-2:][0]
    asked = [each for each in questions(table) if await reader.witnesses(each.prompt.channel)]
    waiting: list[str] = [waiting_line(table, each) for each in asked]
    summary, points = outline.summaries.get(previous.number, ""), await _turning_points(reader, previous)
    turning = points.chosen()
    story = [*map(_line, turning if turning or summary else points.last_asides())]
    if not (summary or story or waiting):
        return
    blocks = {
        tr("Turning points") if turning else tr("How it ended"): story,
        tr("Where things stand"): _short([text.fit(line, 2 * _LINE) for line in recap.state_of_play(table)]),
        tr("Still waiting"): _short(waiting),
    }
    lines: list[str] = [*markup.for_card(summary), *map(text.quiet, recap.scenes_played(outline, previous))]
    lines += [line for title, block in blocks.items() if block for line in ("", text.bold(title), *block)]
    buttons = [Button(tr("Read it all"), log.turn(previous.key, False, previous.first, False))]
    buttons += [Button(tr("What waits on me"), show_todo(0))] if waiting else []
    await replies.announce(interaction, Card(tr("Previously"), lines, [buttons]))
