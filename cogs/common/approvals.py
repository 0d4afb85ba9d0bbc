"""The card on which the GM approves an unusual sheet, in either game."""

from bot.cards.card import Button, Card
from bot.ui.actions import Interaction, action
from bot.ui.moves import play
from rules.campaigns import approvals
from rules.campaigns.approvals import Approval
from rules.core.table import AnyTable
from rules.language.translate import tr


def approval_card(_: AnyTable, asked: Approval) -> Card:
    name = asked.sheet.name
    title = (
        tr("A change to {character}'s sheet", character=name)
        if asked.before
        else tr("{character} asks to join", character=name)
    )
    buttons = [
        Button(tr("Adopt and approve") if asked.entries else tr("Approve"), rule_on(asked.id, True), "success"),
        Button(tr("Decline"), rule_on(asked.id, False), "danger"),
        Button(tr("Withdraw"), withdraw(asked.id)),
    ]
    lines = [tr("What is unusual:"), *(f"• {each.text}" for each in asked.unusual)]
    news = tr("A change to {character}'s sheet is for the GM to approve", character=name) if asked.before else title
    return Card(title, lines, [buttons], "asking", [tr("GM, do you allow it?")], news=news)


@action("approval.rule")
async def rule_on(interaction: Interaction, prompt: int, approved: bool) -> None:
    await play(interaction, approvals.rule_on, prompt, approved)


@action("approval.withdraw")
async def withdraw(interaction: Interaction, prompt: int) -> None:
    await play(interaction, approvals.withdraw, prompt)
