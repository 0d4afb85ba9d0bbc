"""Pop-up forms."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import discord

from bot.cards import text
from bot.cards.card import Button, Option, note
from bot.cards.routes import Route
from bot.ui import answers, replies
from bot.ui.actions import Interaction, action, as_typed
from bot.ui.rendering import select_options
from rules.core import limits
from rules.core.errors import Refusal
from rules.language.translate import tr


@dataclass(frozen=True, slots=True)
class Field:
    key: str
    label: str
    hint: str = ""
    default: str = ""
    required: bool = True
    limit: int = limits.NAME
    options: Sequence[Option] = ()
    """With options, the field is a menu."""
    many: bool = False
    paragraphs: bool = False
    upload: bool = False
    """Whether it takes a file, which the action gets with `uploaded`."""


@dataclass(frozen=True, slots=True)
class Form:
    title: str
    route: Route
    fields: Sequence[Field]


def can_open_form(interaction: Interaction) -> bool:
    """Discord opens a form only as a first answer, and never in answer to another form."""
    return not interaction.response.is_done() and interaction.type is not discord.InteractionType.modal_submit


async def show_form(interaction: Interaction, title: str, route: Route, *fields: Field) -> None:
    """Open a form of up to five fields. The route's action reads them with `filled`."""
    form = Form(title, route, fields)
    async with answers.first(interaction):
        if can_open_form(interaction):
            modal = _modal(form, replies.campaign_here(interaction))
            interaction.client.open_forms[interaction.user.id, modal.custom_id] = form
            await interaction.response.send_modal(modal)
            return
    await replies.show(
        interaction, note(title, Button(tr("Fill it in"), reopen(interaction.client.hold(form)), "primary"))
    )


def keep_answers(interaction: Interaction) -> None:
    """If this is a form and it is refused, the refusal will offer it again with all that was typed and chosen."""
    data: Mapping[str, Any] = interaction.data or {}
    form = interaction.client.open_forms.get((interaction.user.id, data["custom_id"]))
    if form and interaction.type is discord.InteractionType.modal_submit:
        answered = replace(form, fields=[_answered(field, as_typed(interaction)) for field in form.fields])
        answers.of(interaction).ways_back = lambda: [
            Button(tr("Correct it"), reopen(interaction.client.hold(answered)))
        ]


def _answered(field: Field, given: Mapping[str, str]) -> Field:
    answer = given.get(field.key, "")
    if not field.options:
        return replace(field, default=answer)
    chosen = answer.split("; ") if field.many else [answer]
    return replace(field, options=[replace(option, selected=option.value in chosen) for option in field.options])


@action("form.open")
async def reopen(interaction: Interaction, token: str) -> None:
    form = interaction.client.held.get(token)
    if not isinstance(form, Form):
        raise Refusal(tr("That form was lost in a restart, or left too long. Start it again."))
    await show_form(interaction, form.title, form.route, *form.fields)


def _modal(form: Form, campaign: int | None) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=text.fit(form.title, 45), custom_id=form.route.custom_id(campaign or 0))
    for field in form.fields:
        control: discord.ui.Item[discord.ui.Modal]
        if field.upload:
            control = discord.ui.FileUpload(custom_id=field.key, required=field.required)
        elif offered := select_options(field.options):
            control = discord.ui.Select(
                custom_id=field.key,
                options=offered,
                required=field.required,
                min_values=int(field.required),
                max_values=len(offered) if field.many else 1,
            )
        else:
            control = discord.ui.TextInput(
                custom_id=field.key,
                default=field.default or None,
                required=field.required,
                max_length=field.limit,
                style=discord.TextStyle.paragraph if field.paragraphs else discord.TextStyle.short,
            )
        hint = text.fit(field.hint, 100) or None
        modal.add_item(discord.ui.Label(text=text.fit(field.label, 45), description=hint, component=control))
    modal.stop()
    return modal
