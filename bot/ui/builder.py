"""The private roll builder, which shows a roll's pool, cost and chance before anything is paid.

A game describes its roll as a `Draft`. This module keeps the draft between taps, draws it, and rolls it.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar

from bot.cards import text
from bot.cards.card import MENU_SIZE, ROW_SIZE, Button, Card, Menu, Option, Row, menus, note
from bot.cards.routes import Route
from bot.ui import replies
from bot.ui.actions import Interaction, chosen, filled
from bot.ui.forms import Field, show_form
from bot.ui.moves import perform
from rules.core import limits
from rules.core.errors import Forbidden, Refusal
from rules.core.move import AnyMove, Rule
from rules.core.saved_commands import SavedCommand
from rules.core.table import AnyTable
from rules.dice.labels import label_lines, read_label
from rules.language.translate import Message, tr

D = TypeVar("D")

_ROLL, _SHOW, _MORE = "roll", "show", "more"
_SUBMITTED = "!"
"""Ends a form button's key in the id of the form that it opens."""
_MOST_ROWS = 5
_LOST = Message("That builder was lost in a restart or left too long. Nothing was paid.")


class Picked(NamedTuple):
    values: Sequence[str]
    shown: Sequence[str]
    """The values on the menu's current page, which are the only ones that this selection can have dropped."""


class Form(NamedTuple):
    title: str
    fields: Sequence[Field]


class NoRoll(NamedTuple):
    """A form's answer that needs no dice: the builder makes this move at once."""

    rule: Rule


@dataclass(frozen=True)
class EditButton(Generic[D]):
    key: str
    label: str
    edit: Callable[[D], D]
    disabled: bool = False


@dataclass(frozen=True)
class FormButton(Generic[D]):
    key: str
    label: str
    form: Callable[[D, AnyTable], Form]
    edit: Callable[[D, AnyTable, Mapping[str, str]], D | NoRoll]


@dataclass(frozen=True)
class EditMenu(Generic[D]):
    key: str
    placeholder: str
    options: Sequence[Option]
    edit: Callable[[D, AnyTable, Picked], D]
    many: bool = False
    spread: bool = False
    """Whether options past a menu's limit go into further menus, rather than onto pages behind More…."""


@dataclass(frozen=True)
class View(Generic[D]):
    """What the builder shows of a draft."""

    title: str
    lines: Sequence[str] = ()
    """The pool and the cost."""
    menus: Sequence[EditMenu[D]] = ()
    buttons: Sequence[Sequence[EditButton[D] | FormButton[D]]] = ()
    """Rows, the first of which begins with Roll. There are none until the player has chosen what to roll."""
    chance: str = ""
    refusal: Refusal | None = None
    """Why the roll cannot be made as it is. Roll stays on if the GM could overrule it."""
    back: Route | None = None
    """Opens the card that led here, such as the turn on which an attack's target was chosen."""


class Draft(Protocol):
    """A game's roll as built so far. It is immutable: each edit gives a new draft."""

    @property
    def label(self) -> str:
        """What the roll is for, in the roller's words."""

    def labelled(self, label: str) -> Self: ...

    def route(self, token: str, key: str) -> Route:
        """A route to the game's action, which passes the token and the key on to `step`."""

    def with_defaults(self, table: AnyTable) -> Self:
        """The draft with whatever the game chooses for the player filled in."""

    async def view(self, table: AnyTable) -> View[Self]: ...

    def make(self, move: AnyMove) -> None: ...

    def saved_command(self, table: AnyTable) -> SavedCommand | None:
        """The command that would make this roll again, for Again and for macros."""

    def alternatives(self, refusal: Forbidden) -> Mapping[str, Self]:
        """Lawful rolls to offer in place of a forbidden one, by their buttons' labels."""


@dataclass
class _Builder:
    draft: Draft
    controls: dict[str, EditButton[Any] | FormButton[Any] | EditMenu[Any]] = field(default_factory=dict)
    """All that has been drawn, by key, since a tap can arrive from a card that has been redrawn since."""
    shown: dict[str, Sequence[str]] = field(default_factory=dict)
    """The values that each menu last showed. Its options are not kept, as they would be most of a builder's memory."""
    pages: dict[str, int] = field(default_factory=dict)
    rolled: bool = False


def _page(options: Sequence[Option], number: int) -> Sequence[Option]:
    if len(options) <= MENU_SIZE:
        return options
    size = MENU_SIZE - 1
    starts = range(0, len(options), size)
    start = starts[number % len(starts)]
    return [*options[start : start + size], Option(tr("More…"), _MORE)]


def _label_form(draft: Draft, table: AnyTable) -> Form:
    hint = tr("It shows on the card and in the log")
    return Form(
        tr("Label"), [Field("label", tr("What is it for?"), hint, draft.label, required=False, limit=limits.NAME)]
    )


def _with_label(draft: Draft, table: AnyTable, form: Mapping[str, str]) -> Draft:
    return draft.labelled(read_label(form.get("label", "")))


def _with_shared_steps(view: View[Any], draft: Draft) -> View[Any]:
    """Add the controls that every game's rolls have."""
    view = replace(view, lines=[*label_lines(draft.label), *view.lines])
    if not view.buttons:
        return view
    *rows, last = view.buttons
    return replace(view, buttons=[*rows, [*last, FormButton("label", tr("Label…"), _label_form, _with_label)]])


def _rows(view: View[D], route: Callable[[str], Route], pages: Mapping[str, int]) -> list[Row]:
    rows: list[Row] = []
    for menu in view.menus:
        if menu.spread:
            rows += menus(menu.placeholder, route(menu.key), menu.options)
        else:
            least, most = (0, MENU_SIZE) if menu.many else (1, 1)
            rows.append(
                Menu(menu.placeholder, route(menu.key), _page(menu.options, pages.get(menu.key, 0)), least, most)
            )
    buttons = [
        [Button(each.label, route(each.key), disabled=isinstance(each, EditButton) and each.disabled) for each in row]
        for row in view.buttons
    ]
    if buttons:
        blocked = view.refusal is not None and not isinstance(view.refusal, Forbidden)
        buttons[0].insert(0, Button(tr("Roll"), route(_ROLL), "primary", disabled=blocked))
    if view.back:
        if not buttons or len(buttons[-1]) >= ROW_SIZE:
            buttons.append([])
        buttons[-1].append(Button(tr("Back"), view.back))
    return [*rows, *buttons][:_MOST_ROWS]


async def _show(interaction: Interaction, token: str, builder: _Builder, draft: Draft, notice: str = "") -> None:
    table = await replies.current_table(interaction)
    draft = draft.with_defaults(table)
    # Drawn before it is kept, so that a refused edit leaves the builder as it was.
    view = _with_shared_steps(await draft.view(table), draft)
    builder.draft = draft
    for menu in view.menus:
        shown = menu.options if menu.spread else _page(menu.options, builder.pages.get(menu.key, 0))
        builder.controls[menu.key] = replace(menu, options=())
        builder.shown[menu.key] = [option.value for option in shown]
    builder.controls.update((button.key, button) for row in view.buttons for button in row)
    heading = [notice, str(view.refusal or ""), view.chance and text.bold(view.chance)]
    rows = _rows(view, lambda key: draft.route(token, key), builder.pages)
    await replies.show(interaction, Card(view.title, [*filter(None, heading), *view.lines], rows))


async def open_draft(interaction: Interaction, draft: Draft, notice: str = "") -> None:
    builder = _Builder(draft)
    await _show(interaction, interaction.client.hold(builder), builder, draft, notice)


def offers(interaction: Interaction, draft: Draft) -> Callable[[Forbidden], list[Button]]:
    """For `perform`: the buttons that open each of a forbidden draft's alternatives in a builder."""
    return lambda refusal: [
        Button(label, other.route(interaction.client.hold(_Builder(other)), _SHOW), "primary")
        for label, other in draft.alternatives(refusal).items()
    ]


async def step(
    interaction: Interaction, token: str, key: str, reopen: Callable[[AnyTable], Draft | Route | None]
) -> None:
    """Answer a tap. If the builder was lost, `reopen` gives a new draft or the way to one, where there is either."""
    builder = interaction.client.held.get(token)
    if not isinstance(builder, _Builder):
        await _report_lost(interaction, reopen(await replies.current_table(interaction)))
    elif builder.rolled:
        raise Refusal(tr("That has already been rolled. Start again for another roll."))
    elif key == _ROLL:
        await _roll(interaction, token, builder)
    elif key == _SHOW:
        await _show(interaction, token, builder, builder.draft)
    else:
        await _edit(interaction, token, builder, key)


async def _report_lost(interaction: Interaction, onward: Draft | Route | None) -> None:
    if onward is None:
        await replies.show(interaction, note(" ".join([_LOST(), tr("Open it again from its card or the tracker.")])))
    elif isinstance(onward, Route):
        await replies.show(interaction, note(_LOST(), Button(tr("Reopen"), onward, "primary")))
    else:
        await open_draft(interaction, onward, " ".join([_LOST(), tr("Here is a new one.")]))


def _picked(builder: _Builder, menu: EditMenu[D], values: Sequence[str]) -> Picked:
    """Read a menu's selection, and turn its page if More… is in it."""
    if _MORE in values:
        builder.pages[menu.key] = builder.pages.get(menu.key, 0) + 1
    return Picked([value for value in values if value != _MORE], builder.shown[menu.key])


async def _edit(interaction: Interaction, token: str, builder: _Builder, key: str) -> None:
    table, draft = await replies.current_table(interaction), builder.draft
    edited: Draft | NoRoll
    match builder.controls.get(key.removesuffix(_SUBMITTED)):
        case EditButton() as button:
            edited = button.edit(draft)
        case EditMenu() as menu:
            picked = _picked(builder, menu, chosen(interaction))
            edited = menu.edit(draft, table, picked) if picked.values or menu.many else draft
        case FormButton() as button if key.endswith(_SUBMITTED):
            edited = button.edit(draft, table, filled(interaction))
        case FormButton() as button:
            form = button.form(draft, table)
            await show_form(interaction, form.title, draft.route(token, key + _SUBMITTED), *form.fields)
            return
        case _:
            raise Refusal(tr("That button is not on this builder. Use the card as it is now."))
    if isinstance(edited, NoRoll):
        await perform(interaction, edited.rule)
    else:
        await _show(interaction, token, builder, edited)


async def _roll(interaction: Interaction, token: str, builder: _Builder) -> None:
    # Marked before anything is awaited, so that a second click finds it taken.
    builder.rolled = True
    draft = builder.draft
    try:
        saved = draft.saved_command(await replies.current_table(interaction))
        back = draft.route(token, _SHOW)
        played = await perform(interaction, draft.make, saved=saved, offers=offers(interaction, draft), back=back)
    except Exception as error:
        builder.rolled = isinstance(error, replies.NotShown)
        raise
    builder.rolled = played is not None
