"""The form in which a refused `sheet:` is corrected, so that it need not be typed again."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.cards import text
from bot.cards.card import Button
from bot.ui import answers, saved_commands
from bot.ui.actions import Interaction, action, as_typed
from bot.ui.forms import Field, Form, reopen
from rules.core import limits
from rules.core.errors import Refusal
from rules.language.translate import tr


@dataclass(frozen=True, slots=True)
class _Refused:
    command: str
    options: Mapping[str, object]


def offer_correction(interaction: Interaction, command: str, options: Mapping[str, object]) -> None:
    """If the command is refused, the refusal will offer its sheet in a form. Its other options are kept."""
    sheet, name = str(options["sheet"]), str(options["name"])
    if not sheet or text.width(sheet) > limits.TYPED_SHEET:
        return
    fields = [
        Field(
            "sheet",
            tr("Sheet"),
            tr("Entries, on lines or separated by ;"),
            sheet,
            limit=limits.TYPED_SHEET,
            paragraphs=True,
        )
    ]
    if name and text.width(name) <= limits.FREE_TEXT:
        fields.insert(0, Field("name", tr("Name"), default=name, limit=limits.FREE_TEXT))

    def ways_back() -> list[Button]:
        hold = interaction.client.hold
        given = {option: value for option, value in options.items() if value is not None}
        form = Form(f"/{command}", correct(hold(_Refused(command, given))), fields)
        return [Button(tr("Correct it"), reopen(hold(form)))]

    answers.of(interaction).ways_back = ways_back


@action("sheet.correct")
async def correct(interaction: Interaction, token: str) -> None:
    refused = interaction.client.held.get(token)
    if not isinstance(refused, _Refused):
        raise Refusal(tr("That command was lost in a restart, or left too long. Give it again."))
    await saved_commands.run(interaction, refused.command, {**refused.options, **as_typed(interaction)})
