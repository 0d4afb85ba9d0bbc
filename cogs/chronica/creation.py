"""The guided character builder, and /premise. The draft is stored, so it survives a restart."""

from collections.abc import Mapping, Sequence

from discord import app_commands

from bot.cards import text
from bot.cards.card import MENU_SIZE, Button, Card, Menu, Option, Row
from bot.ui import replies
from bot.ui.actions import Interaction, action, chosen, filled
from bot.ui.forms import Field, show_form
from bot.ui.moves import perform, play
from cogs.campaign.characters import own_sheet
from cogs.chronica import options as offer
from cogs.chronica.rolling import build_roll
from cogs.common import creation_cards
from cogs.common.cog import command
from rules.chronica.adventuring import cast
from rules.chronica.character import creation
from rules.chronica.character.creation import ASPECTS, PICKS, Draft
from rules.chronica.character.sheet import Table
from rules.chronica.content.catalogue import Mentor
from rules.chronica.content.ladder import step_up
from rules.language.formats import upper_first
from rules.language.translate import Message, headed, tr, tr_name

_PAGE = "page:"
"""No mentor's id has a colon in it."""
_MENTORS = (Message("First mentor"), Message("Second mentor"), Message("Third mentor"))
_ASPECTS = (Message("First aspect"), Message("Second aspect"), Message("Third aspect"))
_HINTS = (
    Message("A phrase that can both help and get you into trouble"),
    Message("A trade, a temper, a bond or a flaw"),
    Message("Not a Christian, able-bodied peasant with one tongue? Say so in an aspect or a background"),
)


async def create(interaction: Interaction, name: str, mentors: str, aspects: str, backgrounds: str) -> None:
    then = None if creation.is_complete(mentors, aspects) else builder_card
    await perform(interaction, lambda move: creation.create(move, name, mentors, aspects, backgrounds), then=then)


def _mentor_option(table: Table, draft: Draft, pick: int, mentor: Mentor) -> Option:
    """What choosing this mentor here would add to the other two."""
    content = table.content
    others = creation.sheet(content, draft.but(mentors=(*draft.mentors[:pick], None, *draft.mentors[pick + 1 :])))
    skills = ", ".join(f"{content.skill_name(skill)} d{step_up(others.skill(skill))}" for skill in mentor.skills)
    name = upper_first(tr_name(mentor.name))
    if mentor.id in creation.premise(table).suggested:
        name = tr("{mentor} (suggested)", mentor=name)
    gifts = ", ".join(map(str, content.gifts(mentor)))
    return Option(headed(name, skills), mentor.id, gifts, mentor.id == draft.mentors[pick])


def _mentor_menu(table: Table, draft: Draft, pick: int, page: int | None) -> Menu:
    """With too many mentors for one menu, its last option turns the page. It opens at the one that is chosen."""
    mentors, more = creation.allowed(table), []
    if len(mentors) > MENU_SIZE:
        size = MENU_SIZE - 1
        pages = [mentors[start : start + size] for start in range(0, len(mentors), size)]
        if page is None:
            page = next((at for at, each in enumerate(pages) if any(m.id == draft.mentors[pick] for m in each)), 0)
        mentors, following = pages[page % len(pages)], pages[(page + 1) % len(pages)]
        more = [
            Option(tr("More mentors…"), f"{_PAGE}{page + 1}", ", ".join(tr_name(mentor.name) for mentor in following))
        ]
    items = [_mentor_option(table, draft, pick, mentor) for mentor in mentors]
    return Menu(_MENTORS[pick](), choose_mentor(pick), [*items, *more])


def _next_gift(draft: Draft, mentors: Sequence[Mentor]) -> list[Mentor]:
    """A card has room to ask about one gift of a sort: the first that is not chosen yet, or else the last."""
    return [mentor for mentor in mentors if mentor.id not in draft.gifts][:1] or list(mentors[-1:])


def builder_card(table: Table, turned: Mapping[int, int] | None = None) -> Card:
    """`turned` has the page of any pick whose menu has been turned."""
    turned = turned or {}
    draft, content = creation.own_draft(table), table.content
    sheet, mentors = creation.sheet(content, draft), draft.chosen(content)
    rows: list[Row] = [_mentor_menu(table, draft, pick, turned.get(pick)) for pick in range(PICKS)]
    open_gifts = {mentor: content.tool(mentor.choice).label for mentor in mentors if mentor.choice}
    for mentor in _next_gift(draft, [mentor for mentor in open_gifts if mentor.choices]):
        forms = [form.value for form in content.gift_forms(mentor)]
        items = [Option(tr_name(form), form, selected=draft.gifts.get(mentor.id) == form) for form in forms]
        rows.append(Menu(tr("Which {tool}?", tool=open_gifts[mentor]), choose_gift(mentor.id), items))
    picked = len(mentors) == PICKS
    buttons = [
        Button(
            tr("Reword aspects") if draft.aspects else tr("Write aspects"),
            ask_words(),
            "primary" if picked and not draft.complete else "secondary",
        )
    ]
    for mentor in _next_gift(draft, [mentor for mentor in open_gifts if not mentor.choices]):
        buttons.append(Button(tr("Name the {tool}", tool=open_gifts[mentor]), ask_gift(mentor.id)))
    ready = not draft.aspects and all(mentor.aspects for mentor in mentors)
    if ready and len(set(mentors)) == 1:
        buttons.append(Button(tr("Ready-made {mentor}", mentor=tr_name(mentors[0].name)), ready_made()))
    elif ready and picked:
        buttons.append(Button(tr("Ready-made aspects"), ready_made()))
    buttons += [
        Button(tr("Create"), finish(), "success", disabled=not draft.complete),
        Button(tr("Discard"), ask_discard()),
    ]
    if draft.complete:
        step, question = tr("A last look"), tr("Change anything, or press Create.")
    elif picked:
        step, question = tr("Write three aspects"), tr("Which phrases both help you and get you into trouble?")
    else:
        step, question = tr("Choose three mentors"), tr("Who taught you? For a ready-made character, choose only one.")
    facts = {
        tr("Skills"): cast.skill_summary(content, sheet) if mentors else "",
        tr("Tools"): ", ".join(map(str, sheet.tools)) if mentors else "",
        tr("Aspects"): "; ".join(map(str, sheet.aspects)),
        tr("Backgrounds"): "; ".join(sheet.backgrounds),
    }
    lines = creation_cards.fact_lines(facts) or [text.quiet(tr("Each raises three skills and gives you tools."))]
    return Card(step, lines, [*rows, buttons], question=[question], byline=creation_cards.making(draft.name))


@action("chronica.create.mentor")
async def choose_mentor(interaction: Interaction, pick: int) -> None:
    if (value := chosen(interaction)[0]).startswith(_PAGE):
        table = await replies.current_table(interaction)
        await replies.show(interaction, builder_card(table, {pick: int(value.removeprefix(_PAGE))}))
        return
    await perform(interaction, lambda move: creation.choose_mentor(move, pick, value), then=builder_card)


@action("chronica.create.gift")
async def choose_gift(interaction: Interaction, mentor: str) -> None:
    form = next(iter(chosen(interaction)), None) or filled(interaction)["gift"]
    await perform(interaction, lambda move: creation.choose_gift(move, mentor, form), then=builder_card)


@action("chronica.create.ask-gift")
async def ask_gift(interaction: Interaction, mentor: str) -> None:
    content = (await replies.current_table(interaction)).content
    giver = content.mentors[mentor]
    gift = Field(
        "gift",
        tr("Your {tool}", tool=content.tool(giver.choice or giver.gifts[0]).label),
        tr("Such as a scythe, a spade or a flail"),
    )
    await show_form(interaction, tr("The {mentor}'s gift", mentor=tr_name(giver.name)), choose_gift(mentor), gift)


@action("chronica.create.ask-words")
async def ask_words(interaction: Interaction) -> None:
    draft = creation.own_draft(await replies.current_table(interaction))
    written = [*draft.aspects, *[""] * ASPECTS]
    fields = [Field(f"aspect{at + 1}", _ASPECTS[at](), _HINTS[at](), written[at]) for at in range(ASPECTS)]
    hint = tr("Up to three, separated by ;. True of you, but never rolled or compelled")
    fields.append(
        Field("backgrounds", tr("Backgrounds"), hint, "; ".join(draft.backgrounds), required=False, limit=300)
    )
    await show_form(
        interaction, tr("Aspects and backgrounds"), write(), *fields, Field("name", tr("Name"), default=draft.name)
    )


@action("chronica.create.write")
async def write(interaction: Interaction) -> None:
    form = filled(interaction)
    aspects = [form[f"aspect{at + 1}"] for at in range(ASPECTS)]
    name = form["name"]
    await perform(interaction, lambda move: creation.write(move, name, aspects, form["backgrounds"]), then=builder_card)


@action("chronica.create.ready-made")
async def ready_made(interaction: Interaction) -> None:
    await perform(interaction, creation.take_ready_made, then=builder_card)


def _created(_: Table) -> Card:
    return creation_cards.created(Button(tr("Roll"), build_roll(), "primary"), Button(tr("Sheet"), own_sheet()))


@action("chronica.create.finish")
async def finish(interaction: Interaction) -> None:
    await perform(interaction, creation.finish, then=_created)


@action("chronica.create.ask-discard")
async def ask_discard(interaction: Interaction) -> None:
    draft = creation.own_draft(await replies.current_table(interaction))
    buttons = Button(tr("Discard"), discard(), "danger"), Button(tr("Back"), resume())
    await replies.show(interaction, creation_cards.discard_question(draft.name, *buttons))


@action("chronica.create.resume")
async def resume(interaction: Interaction) -> None:
    await replies.show(interaction, builder_card(await replies.current_table(interaction)))


@action("chronica.create.discard")
async def discard(interaction: Interaction) -> None:
    await perform(interaction, creation.discard, then=lambda _: creation_cards.discarded())


class Creation(offer.ChronicaCog):
    @command()
    @app_commands.describe(barred="Mentors that do not fit (or none)", suggested="Mentors to offer first (or none)")
    async def premise(
        self, interaction: Interaction, barred: offer.Mentors = "", suggested: offer.Mentors = ""
    ) -> None:
        """Bar or suggest mentors for new characters (GM)."""
        await play(interaction, creation.set_premise, barred, suggested)
