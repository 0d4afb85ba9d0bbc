"""The guided hero builder. The draft is stored, so it survives a restart."""

from dataclasses import replace

from bot.ui import replies, text
from bot.ui.actions import Interaction, Route, action, chosen, filled
from bot.ui.cards import Button, Card, Menu, Option, Row, menus, note
from bot.ui.forms import Field, show_form
from bot.ui.moves import perform, play
from cogs.seventh_sea.sheet import ring_lines, skill_list
from cogs.seventh_sea.shop import TYPED, Shop
from rules.seventh_sea import creation, paper, purchases, schools
from rules.seventh_sea.creation import READY_MADE, Draft, Question
from rules.seventh_sea.figure import Figure
from rules.seventh_sea.sheet import Hero
from rules.seventh_sea.skirmish import defences
from rules.seventh_sea.state import SeaTable


async def create(interaction: Interaction, name: str, choices: str, buy: str, sheet: str) -> None:
    if sheet:
        creation.must_be_one_way(choices or buy)
        await play(interaction, paper.create, name, sheet)
    else:
        await perform(interaction, lambda move: creation.begin(move, name, choices, buy), then=None if buy else card)


async def create_villain(interaction: Interaction, name: str, hidden: bool) -> None:
    await perform(interaction, lambda move: creation.begin(move, name, villain=True, hidden=hidden), then=card)


def _so_far(hero: Hero, *, spending: bool) -> list[str]:
    figure = Figure(hero)
    facts = {
        "": ", ".join(filter(None, (hero.nation, hero.background, hero.profession))),
        "Skills": skill_list(hero),
        "Has": "; ".join(held.label for held in hero.advantages),
        "Gear": ", ".join(item.label for item in hero.items),
    }
    first, *rest = (
        text.join(text.bold(f"{name}:"), " ", fact) if name and fact else fact for name, fact in facts.items()
    )
    derived = f"Insight {figure.insight}, Armor TN {defences.armor_tn(hero).total}" if spending else ""
    return list(filter(None, [first, *(ring_lines(hero) if hero.nation else []), derived, *rest]))


def _shop(table: SeaTable, draft: Draft, hero: Hero) -> Shop:
    return Shop(table, hero, True, lambda step, shelf: spend(draft.revision, step, shelf))


def _spending(table: SeaTable, draft: Draft, hero: Hero, shelf: int) -> Card:
    bought = ", ".join(f"{entry.what} ({entry.xp:+})" for entry in hero.ledger[1:])
    lines = [
        *_so_far(hero, spending=True),
        *([text.join(text.bold("XP:"), " ", bought)] if bought else []),
        *schools.reminders(hero),
    ]
    buttons = [
        Button("Create", finish(draft.revision), "success"),
        Button("Take back" if bought else "Back", back(draft.revision, shelf)),
        Button("Type…", spend(draft.revision, "form", shelf)),
        Button("Discard", discard()),
    ]
    # The XP left is the question, so that on a phone it is just above the menus.
    question = [text.bold(f"{hero.xp} XP left"), "Whatever is unspent can be spent in play."]
    return Card(f"Making {draft.name}", lines, [*_shop(table, draft, hero).rows(shelf), buttons], question=question)


def _asking(draft: Draft, asked: Question) -> Card:
    items = [Option(option.label, option.label, option.value) for option in asked.options]
    rows: list[Row] = menus(f"Choose: {asked.asks}", choose(draft.revision), items)
    if not draft.answers:
        ready = [Option(each.name, each.name, each.note) for each in READY_MADE.values()]
        rows.append(Menu("Or take a ready-made hero", ready_made(draft.revision), ready))
    buttons = [Button("Type one…", ask_word(draft.revision), "primary")] if asked.free else []
    buttons += [Button("Back", back(draft.revision, 0))] if draft.answers else []
    lines = _so_far(asked.hero, spending=False) or ["A nation, a Background and a Profession, then 50 XP."]
    question = [text.bold(f"Choose: {asked.asks}"), f"{asked.hero.xp} XP to spend afterwards"]
    return Card(f"Making {draft.name}", lines, [*rows, [*buttons, Button("Discard", discard())]], question=question)


def card(table: SeaTable, shelf: int = 0) -> Card:
    draft = creation.current(table)
    asked = creation.question(table, draft)
    return _spending(table, draft, asked.hero, shelf) if asked.spending else _asking(draft, asked)


async def _is_current(interaction: Interaction, revision: int) -> bool:
    """A card falls behind when the GM overrules something for it, or when its draft is opened twice."""
    table = await replies.look(interaction)
    if creation.current(table).revision == revision:
        return True
    shown = card(table)
    await replies.show(interaction, replace(shown, lines=["That card was behind. Here is the hero now.", *shown.lines]))
    return False


@action("sea.create.choose")
async def choose(interaction: Interaction, revision: int) -> None:
    typed = next(iter(chosen(interaction)), None) or filled(interaction)["word"]
    if await _is_current(interaction, revision):
        await perform(interaction, lambda move: creation.answer(move, revision, typed), then=card)


@action("sea.create.ask")
async def ask_word(interaction: Interaction, revision: int) -> None:
    if await _is_current(interaction, revision):
        table = await replies.look(interaction)
        asks = creation.question(table, creation.current(table)).asks
        await show_form(
            interaction, "One of your own", choose(revision), Field("word", asks[0].upper() + asks[1:], limit=60)
        )


@action("sea.create.ready-made")
async def ready_made(interaction: Interaction, revision: int) -> None:
    await perform(interaction, lambda move: creation.take_ready_made(move, revision, chosen(interaction)[0]), then=card)


@action("sea.create.spend")
async def spend(interaction: Interaction, revision: int, step: str, shelf: int) -> None:
    if not await _is_current(interaction, revision):
        return
    table = await replies.look(interaction)
    if step == "form":
        await show_form(interaction, "Spend XP", spend(revision, "typed", shelf), TYPED)
    elif step in ("shelf", "show"):
        await replies.show(interaction, card(table, int(chosen(interaction)[0]) if step == "shelf" else shelf))
    else:
        draft = creation.current(table)
        shop, leave = _shop(table, draft, creation.question(table, draft).hero), spend(revision, "show", shelf)
        if wish := await shop.wish(interaction, step, shelf, [Button("Back", leave)]):
            wishes = purchases.split(wish)
            await perform(interaction, lambda m: creation.answer(m, revision, *wishes), then=lambda t: card(t, shelf))


@action("sea.create.back")
async def back(interaction: Interaction, revision: int, shelf: int) -> None:
    if await _is_current(interaction, revision):
        await perform(interaction, lambda move: creation.back(move, revision), then=lambda table: card(table, shelf))


@action("sea.create.finish")
async def finish(interaction: Interaction, revision: int) -> None:
    if await _is_current(interaction, revision):
        made = note("Created.", Button("Roll", Route("sea.roll", ()), "primary"))
        await perform(interaction, lambda move: creation.finish(move, revision), then=lambda _: made)


@action("sea.create.discard")
async def discard(interaction: Interaction) -> None:
    await perform(interaction, creation.discard, then=lambda _: note("Discarded."))
