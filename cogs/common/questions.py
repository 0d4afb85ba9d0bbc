"""Asking privately which of several things a command meant, before anything is changed."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass

from bot.cards.card import Button, Card, button_rows, note
from bot.ui import replies
from bot.ui.actions import Interaction, action
from rules.core.errors import Refusal
from rules.language.translate import tr

Step = Callable[[Interaction], Awaitable[None]]


@dataclass(frozen=True)
class _Question:
    steps: list[Step]


async def _cancel(interaction: Interaction) -> None:
    await replies.show(interaction, note(tr("Cancelled. Nothing has changed.")))


async def ask(interaction: Interaction, question: str, answers: Mapping[str, Step], lines: Sequence[str] = ()) -> None:
    """Show a button for each answer, by its label, and one to cancel. The first is the likeliest."""
    answers = {**answers, tr("Cancel"): _cancel}
    token = interaction.client.hold(_Question(list(answers.values())))
    buttons = [Button(label, answer(token, at), "secondary" if at else "primary") for at, label in enumerate(answers)]
    await replies.show(interaction, Card(question, lines, button_rows(buttons), brief=not lines))


@action("question.answer")
async def answer(interaction: Interaction, token: str, index: int) -> None:
    question = interaction.client.held.pop(token, None)
    if not isinstance(question, _Question):
        raise Refusal(tr("That has been answered, or I have restarted since. Use the command again."))
    await question.steps[index](interaction)
