"""/compel and /declare."""

from discord import app_commands

from bot.cards import text
from bot.cards.card import Button, Card, menus, options
from bot.cards.events import byline
from bot.ui import replies
from bot.ui.actions import Interaction, action, chosen
from bot.ui.moves import play
from cogs.chronica import options as offer
from cogs.common import options as shared
from cogs.common.cog import command
from rules.chronica.character import aspects, compels
from rules.chronica.character.compels import Compel, Declaration
from rules.chronica.character.sheet import Table, aspect_label
from rules.core.errors import Refusal
from rules.language.translate import tr


def compel_card(table: Table, compel: Compel) -> Card:
    lines = [compel.complication] if compel.complication else []
    if compel.cited:
        question = tr(
            "{character} cites {aspect}. GM, does it contradict the compel?",
            character=compel.name,
            aspect=aspect_label(compel.cited),
        )
        buttons = [
            # Translators: answers "does it contradict the compel?"
            Button(tr("It does"), judge(compel.id, True), "success"),
            # Translators: answers "does it contradict the compel?"
            Button(tr("It does not"), judge(compel.id, False)),
        ]
    else:
        question = tr("Accept and earn 1 Ardor, or pay 1 to refuse?")
        buttons = [
            Button(tr("Accept"), accept(compel.id), "success"),
            Button(tr("Refuse"), refuse(compel.id), "danger"),
            Button(tr("Cite an aspect"), choose_citation(compel.id)),
        ]
    rows = [[*buttons, Button(tr("Withdraw"), withdraw(compel.id))]]
    title, by = (
        compel.heading,
        byline(table, compel.character, compel.name, aspect_label(compel.aspect)),
    )
    return Card(title, lines, rows, "asking", [question], compel.character, byline=by)


@action("chronica.compel.accept")
async def accept(interaction: Interaction, compel: int) -> None:
    await play(interaction, compels.accept, compel)


@action("chronica.compel.refuse")
async def refuse(interaction: Interaction, compel: int) -> None:
    await play(interaction, compels.refuse, compel)


@action("chronica.compel.choose")
async def choose_citation(interaction: Interaction, compel_id: int) -> None:
    table = await replies.current_table(interaction)
    compel = table.prompt(Compel, compel_id)
    target = compels.answerer(table, compel)
    others = [c for c in aspects.held(table.in_public(), [target], own=target) if c.value.aspect.name != compel.aspect]
    if not others:
        raise Refusal(tr("{character} has no other aspect to cite. Accept, or refuse.", character=target.name))
    rows = menus(tr("Choose an aspect"), cite(compel_id), options(others))
    await replies.whisper(
        interaction, Card(tr("What contradicts {aspect}?", aspect=aspect_label(compel.aspect)), rows=rows)
    )


@action("chronica.compel.cite")
async def cite(interaction: Interaction, compel: int) -> None:
    await play(interaction, compels.cite, compel, chosen(interaction)[0])


@action("chronica.compel.judge")
async def judge(interaction: Interaction, compel: int, holds: bool) -> None:
    await play(interaction, compels.judge, compel, holds)


@action("chronica.withdraw")
async def withdraw(interaction: Interaction, prompt: int) -> None:
    await play(interaction, compels.withdraw, prompt)


def declaration_card(table: Table, declared: Declaration) -> Card:
    buttons = [
        Button(tr("Approve"), rule_on(declared.id, True), "success"),
        Button(tr("Decline"), rule_on(declared.id, False), "danger"),
        Button(tr("Withdraw"), withdraw(declared.id)),
    ]
    question = [tr("GM, is it so? It costs 1 Ardor only if it is.")]
    title, by = (
        tr("{character} declares", character=declared.name),
        byline(table, declared.character, declared.name, aspect_label(declared.aspect)),
    )
    news = tr("{character} declares: {fact}", character=declared.name, fact=text.fit(declared.fact, 100))
    return Card(title, [declared.fact], [buttons], "asking", question, declared.character, news=news, byline=by)


@action("chronica.declaration")
async def rule_on(interaction: Interaction, declaration: int, approved: bool) -> None:
    await play(interaction, compels.rule_on, declaration, approved)


class Compels(offer.ChronicaCog):
    @command()
    @app_commands.describe(
        character="Who is compelled", aspect="Their aspect", complication="What it would have them do"
    )
    async def compel(
        self, interaction: Interaction, character: shared.Anyone, aspect: offer.TheirAspect, complication: str = ""
    ) -> None:
        """Offer 1 Ardor for acting on an aspect. A player offers their own."""
        await play(interaction, compels.offer, character, aspect, complication)

    @command()
    @app_commands.rename(as_="as")
    @app_commands.describe(
        aspect="Your aspect that it follows from", fact="What is so", as_="Act for another character"
    )
    async def declare(
        self, interaction: Interaction, aspect: offer.OwnAspect, fact: str, as_: shared.Controlled = ""
    ) -> None:
        """Add a fact to the story, for 1 Ardor if the GM approves."""
        await play(interaction, compels.declare, aspect, fact, as_)
