"""/train and /alter."""

from discord import app_commands

from bot.cards.card import Button, Card, Menu, Option, menus, options
from bot.cards.events import byline
from bot.ui import replies
from bot.ui.actions import Interaction, action, chosen, filled
from bot.ui.forms import Field, show_form
from bot.ui.moves import play
from cogs.chronica import options as offer
from cogs.common import options as shared
from cogs.common.cog import command
from rules.chronica.character import alterations
from rules.chronica.character.alterations import CHANGES, Alteration, Change
from rules.chronica.character.aspects import name_choices
from rules.chronica.character.sheet import Table
from rules.chronica.rolling import training
from rules.chronica.rolling.training import Lesson
from rules.core.table import ref
from rules.language.translate import tr, tr_name


def lesson_card(table: Table, lesson: Lesson) -> Card:
    buttons = [
        Button(tr("Roll to learn"), learn(lesson.id), "primary"),
        Button(tr("Nothing was at stake"), skip(lesson.id)),
    ]
    title, by = (
        tr("{character} may learn {skill}", character=lesson.name, skill=tr_name(lesson.skill_name)),
        byline(table, lesson.character, lesson.name, tr("training")),
    )
    question = [tr("You used {skill} in that scene. Was anything at stake?", skill=tr_name(lesson.skill_name))]
    return Card(title, (), [buttons], "asking", question, lesson.character, byline=by)


@action("chronica.learn")
async def learn(interaction: Interaction, lesson: int) -> None:
    await play(interaction, training.learn, lesson)


@action("chronica.learn.skip")
async def skip(interaction: Interaction, lesson: int) -> None:
    await play(interaction, training.skip, lesson)


def alteration_card(table: Table, proposed: Alteration) -> Card:
    buttons = [
        Button(tr("Approve"), rule_on(proposed.id, True), "success"),
        Button(tr("Decline"), rule_on(proposed.id, False), "danger"),
    ]
    question = [tr("GM, does it follow from the story?")]
    title, by = (
        tr("{character} proposes an alteration", character=proposed.name),
        byline(table, proposed.character, proposed.name),
    )
    return Card(title, [proposed.summary], [buttons], "asking", question, proposed.character, byline=by)


@action("chronica.alter.rule")
async def rule_on(interaction: Interaction, alteration: int, approved: bool) -> None:
    await play(interaction, alterations.rule_on, alteration, approved)


@action("chronica.alter")
async def choose_change(interaction: Interaction, character_id: int) -> None:
    table = await replies.current_table(interaction)
    character = table.acting(ref(character_id) if character_id else None)
    items = [Option(CHANGES[change](), change) for change in alterations.open_to(character)]
    lines = [] if character.may_alter else [tr("No alteration is due until the session ends, but rewording is free.")]
    menu = Menu(tr("Choose a change"), choose_subject(character.id), items)
    await replies.show(interaction, Card(tr("{character}'s alteration", character=character.name), lines, [menu]))


@action("chronica.alter.subject")
async def choose_subject(interaction: Interaction, character_id: int) -> None:
    change = next(change for change in CHANGES if change in chosen(interaction))
    subjects = alterations.subjects((await replies.current_table(interaction)).acting(ref(character_id)), change)
    route = propose(character_id, change)
    if subjects is None:
        await show_form(interaction, CHANGES[change](), route, Field("subject", tr("Its wording")))
    elif change == "reword":
        which = Field("subject", tr("The aspect"), options=options(name_choices(subjects))[:25])
        await show_form(interaction, tr("Reword an aspect"), route, which, Field("wording", tr("Its new wording")))
    else:
        await replies.show(
            interaction, Card(CHANGES[change](), rows=menus(tr("Which?"), route, options(name_choices(subjects))))
        )


@action("chronica.alter.propose")
async def propose(interaction: Interaction, character_id: int, change: Change) -> None:
    form = filled(interaction)
    subject = next(iter(chosen(interaction)), None) or form["subject"]
    await play(interaction, alterations.propose, change, subject, form.get("wording", ""), ref(character_id))


class Advancement(offer.ChronicaCog):
    @command()
    @app_commands.describe(
        skill="The one skill to have in training",
        teacher="Someone willing, with a higher rank (default: practise alone)",
        character="Who trains (default: yours)",
    )
    async def train(
        self,
        interaction: Interaction,
        skill: offer.AnySkill,
        teacher: shared.Anyone = "",
        character: shared.Controlled = "",
    ) -> None:
        """Spend four story hours training a skill."""
        await play(interaction, training.train, skill, teacher, character)

    @command()
    @app_commands.describe(
        change="What to do; leave it out to choose by taps",
        aspect="The aspect or background, or the wording of a new one",
        wording="For a rewording, the new words",
        character="Whose (default: yours)",
    )
    @app_commands.choices(change=[app_commands.Choice(name=said.english, value=key) for key, said in CHANGES.items()])
    async def alter(
        self,
        interaction: Interaction,
        change: str = "",
        aspect: offer.Alterable = "",
        wording: str = "",
        character: shared.Controlled = "",
    ) -> None:
        """Propose your one alteration for the session, for the GM to approve."""
        if change:
            await play(interaction, alterations.propose, change, aspect, wording, character)
        else:
            await choose_change.run(interaction, (await replies.current_table(interaction)).acting(character).id)
