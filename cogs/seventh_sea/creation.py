"""The guided hero builder. The draft is stored, so it survives a restart."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards import text
from bot.cards.card import Button, Card, Menu, Option, Row
from bot.cards.routes import Route
from bot.ui import replies
from bot.ui.actions import Interaction, action, chosen, filled
from bot.ui.forms import Field, show_form
from bot.ui.moves import perform, play
from cogs.campaign.characters import own_sheet
from cogs.common import creation_cards
from cogs.seventh_sea.gear import market
from cogs.seventh_sea.shop import Shop, category_after, purchase_field, range_menus
from cogs.seventh_sea.status import ring_lines, skill_labels
from rules.core.names import Choice
from rules.language.formats import upper_first
from rules.language.translate import tr, tr_text
from rules.seventh_sea.adventuring import shopping
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.creation import advancement, drafts, purchase_requests, sheet_entry, stored_purchases
from rules.seventh_sea.creation.drafts import Draft
from rules.seventh_sea.creation.interview import Question
from rules.seventh_sea.effects import defences
from rules.seventh_sea.effects.effective_stats import EffectiveStats


async def create(interaction: Interaction, name: str, choices: str, buy: str, sheet: str) -> None:
    if sheet:
        drafts.must_be_one_way(choices or buy)
        await play(interaction, sheet_entry.create, name, sheet)
    else:
        await perform(interaction, lambda move: drafts.begin(move, name, choices, buy), then=None if buy else card)


async def create_villain(interaction: Interaction, name: str, hidden: bool) -> None:
    await perform(interaction, lambda move: drafts.begin(move, name, villain=True, hidden=hidden), then=card)


def _summary(content: Content, hero: Hero, *, spending: bool) -> list[str]:
    facts = {
        tr("Skills"): ", ".join(skill_labels(content, hero)),
        tr("Knacks"): ", ".join(f"{content.knack_name(name)} {rank}" for name, rank in hero.sorcery.knacks.items()),
        tr("Advantages"): "; ".join(held.label(content) for held in hero.advantages),
        tr("Gear"): ", ".join(filter(None, [*(item.shown(content) for item in hero.items), shopping.purse(hero)])),
    }
    lines: list[str] = [hero.origins(content), *ring_lines(content, hero)] if hero.nation else []
    lines += creation_cards.fact_lines(facts)
    if spending:
        insight, armor_tn = EffectiveStats(content, hero).insight, defences.armor_tn(content, hero).total
        lines.append(text.quiet(tr("Insight {insight} · Armor TN {armor_tn}", insight=insight, armor_tn=armor_tn)))
    return lines


def _shop(table: SeaTable, draft: Draft, hero: Hero) -> Shop:
    return Shop(table, hero, True, lambda step, category: spend(draft.revision, step, category))


def _spending_card(table: SeaTable, draft: Draft, asked: Question, category: str) -> Card:
    hero = asked.hero
    buttons = [
        Button(tr("Create"), finish(draft.revision), "success" if asked.bought else "secondary"),
        Button(tr("Take back…"), ask_take_back(draft.revision, category))
        if asked.bought
        else Button(tr("Back"), back(draft.revision)),
        Button(tr("Type…"), spend(draft.revision, "form", category)),
        Button(tr("Discard"), ask_discard(category)),
    ]
    ahead = tr("What do you buy? The rest keeps for later.")
    # The XP left is the question, so that on a phone it is just above the menus.
    question = [
        text.bold(tr("{xp} XP left", xp=hero.xp)),
        *(advancement.reminders(table.content, hero) if asked.bought else [ahead]),
    ]
    rows = [*_shop(table, draft, hero).rows(category), buttons]
    lines = _summary(table.content, hero, spending=True)
    step = tr("Spend your XP") if hero.xp else tr("A last look")
    return Card(step, lines, rows, question=question, byline=creation_cards.making(draft.name))


def _options(listed: Sequence[Choice[str]]) -> list[Option]:
    return [Option(option.label, option.name, option.value) for option in listed]


def _hint(table: SeaTable, draft: Draft, asked: Question) -> list[str]:
    """For a question that has no menu, or that looks just like the one before, as if the tap had been lost."""
    if asked.subject == "emphasis" and not asked.options:
        return [tr("An Emphasis is a speciality within the skill, where 1s are rerolled. Type your own.")]
    if draft.answers and drafts.question(table, draft.but(answers=draft.answers[:-1])).asks == asked.asks:
        return [tr("That is on the sheet. Now choose one more.")]
    return []


def _question_card(table: SeaTable, draft: Draft, asked: Question) -> Card:
    content = table.content
    route, step = choose(draft.revision), tr("Choose your {choice}", choice=asked.asks)
    rows: list[Row] = [
        *range_menus(step, route, _options(asked.options)),
        *range_menus(asked.why_others, route, _options(asked.others)),
    ]
    if not draft.answers:
        ready = [Option(each.label, each.id, tr_text(each.note)) for each in content.ready_made.values()]
        rows.append(Menu(tr("Or take a ready-made hero"), ready_made(draft.revision), ready))
    buttons = [Button(tr("Type one…"), ask_word(draft.revision), "primary")] if asked.free else []
    buttons += [Button(tr("Back"), back(draft.revision))] if draft.answers else []
    lines = _summary(content, asked.hero, spending=False) or [tr("A nation, a Background and a Profession come first.")]
    lines.append(text.quiet(tr("You will have {xp} XP to spend afterwards.", xp=asked.hero.xp)))
    rows.append([*buttons, Button(tr("Discard"), ask_discard(""))])
    return Card(step, lines, rows, question=_hint(table, draft, asked), byline=creation_cards.making(draft.name))


def card(table: SeaTable, category: str = "") -> Card:
    draft = drafts.current(table)
    asked = drafts.question(table, draft)
    return _spending_card(table, draft, asked, category) if asked.spending else _question_card(table, draft, asked)


async def _is_current(interaction: Interaction, revision: int) -> bool:
    """Whether a card shows the latest draft. It may not after an overrule, or if the draft is open twice."""
    table = await replies.current_table(interaction)
    if drafts.current(table).revision == revision:
        return True
    shown = card(table)
    await replies.show(
        interaction, replace(shown, lines=[tr("That card was behind. Here is the hero now."), *shown.lines])
    )
    return False


@action("sea.create.choose")
async def choose(interaction: Interaction, revision: int) -> None:
    typed = next(iter(chosen(interaction)), None) or filled(interaction)["word"]
    if await _is_current(interaction, revision):
        await perform(interaction, lambda move: drafts.answer(move, revision, typed), then=card)


@action("sea.create.ask")
async def ask_word(interaction: Interaction, revision: int) -> None:
    if await _is_current(interaction, revision):
        table = await replies.current_table(interaction)
        asks = drafts.question(table, drafts.current(table)).asks
        await show_form(
            interaction, tr("One of your own"), choose(revision), Field("word", upper_first(asks), limit=60)
        )


@action("sea.create.ready-made")
async def ready_made(interaction: Interaction, revision: int) -> None:
    await perform(interaction, lambda move: drafts.take_ready_made(move, revision, chosen(interaction)[0]), then=card)


@action("sea.create.spend")
async def spend(interaction: Interaction, revision: int, step: str, category: str) -> None:
    """Buy something. This works from an outdated card too, since a purchase is named in full."""
    table = await replies.current_table(interaction)
    draft = drafts.current(table)
    asked = drafts.question(table, draft)
    if not asked.spending:
        if await _is_current(interaction, revision):
            await replies.show(interaction, card(table))
    elif step == "form":
        await show_form(interaction, tr("Spend XP"), spend(revision, "typed", category), purchase_field())
    elif step in ("shelf", "show"):
        await replies.show(interaction, card(table, chosen(interaction)[0] if step == "shelf" else category))
    elif purchase := await _shop(table, draft, asked.hero).read_purchase(
        interaction, step, category, [_back_button(revision, category)]
    ):
        await perform(
            interaction,
            lambda move: drafts.answer(move, draft.revision, *purchase_requests.split(purchase)),
            then=lambda after: card(after, category_after(category)),
        )


def _back_button(revision: int, category: str) -> Button:
    return Button(tr("Back"), spend(revision, "show", category))


@action("sea.create.back")
async def back(interaction: Interaction, revision: int) -> None:
    if await _is_current(interaction, revision):
        await perform(interaction, lambda move: drafts.back(move, revision), then=card)


@action("sea.create.ask-take-back")
async def ask_take_back(interaction: Interaction, revision: int, category: str) -> None:
    if await _is_current(interaction, revision):
        table = await replies.current_table(interaction)
        asked = drafts.question(table, draft := drafts.current(table))
        items = [
            Option(stored_purchases.shown(table, typed), str(at))
            for at, typed in reversed(list(enumerate(asked.bought)))
        ]
        rows: list[Row] = [
            *range_menus(tr("Take back"), take_back(revision, category), items)[:4],
            [_back_button(revision, category)],
        ]
        lines = [f"{entry.xp:+} {entry.what}" for entry in asked.hero.ledger]
        left = [text.bold(tr("{xp} XP left", xp=asked.hero.xp))]
        await replies.show(
            interaction,
            Card(tr("Take back a purchase"), lines, rows, question=left, byline=creation_cards.making(draft.name)),
        )


@action("sea.create.take-back")
async def take_back(interaction: Interaction, revision: int, category: str) -> None:
    if await _is_current(interaction, revision):
        at = int(chosen(interaction)[0])
        await perform(interaction, lambda move: drafts.take_back(move, revision, at), then=lambda t: card(t, category))


def _created_card(table: SeaTable, villain: bool) -> Card:
    hero = None if villain else table.active(table.seat)
    if hero is None:
        return creation_cards.created()
    roll, sheet = Button(tr("Roll"), Route("sea.roll", ()), "primary"), Button(tr("Sheet"), own_sheet())
    return creation_cards.created(roll, sheet, Button(tr("Buy gear"), market(hero.id, "show", "")))


@action("sea.create.finish")
async def finish(interaction: Interaction, revision: int) -> None:
    if await _is_current(interaction, revision):
        villain = drafts.current(await replies.current_table(interaction)).villain
        await perform(interaction, lambda move: drafts.finish(move, revision), then=lambda t: _created_card(t, villain))


@action("sea.create.ask-discard")
async def ask_discard(interaction: Interaction, category: str) -> None:
    draft = drafts.current(await replies.current_table(interaction))
    buttons = Button(tr("Discard"), discard(), "danger"), _back_button(draft.revision, category)
    await replies.show(interaction, creation_cards.discard_question(draft.name, *buttons))


@action("sea.create.discard")
async def discard(interaction: Interaction) -> None:
    await perform(interaction, drafts.discard, then=lambda _: creation_cards.discarded())
