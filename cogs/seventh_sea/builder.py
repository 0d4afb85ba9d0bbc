"""The one private builder. It shows any kind of roll's pool, TN and chance before anything is paid."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.ui import replies, text
from bot.ui.actions import Interaction, Route, action, chosen, filled
from bot.ui.cards import MENU_SIZE, Button, Card, Menu, Option, Row, menus, note
from bot.ui.forms import Field, show_form
from bot.ui.moves import perform
from rules.odds import percent
from rules.recipes import Recipe
from rules.refusal import Forbidden, Refusal
from rules.seventh_sea import asks, checks, odds, plans, points, traits
from rules.seventh_sea.plans import SOUL_USES, Ask, Plan
from rules.seventh_sea.roll_and_keep import RAISE
from rules.seventh_sea.sheet import Hero
from rules.seventh_sea.state import SeaMove, SeaTable

_LOST = "That builder was lost in a restart or left too long. Nothing was paid."
_NO_TN = "none"


@dataclass(frozen=True)
class Attempt:
    """A kind of roll. The builder edits an `Ask`, and these say what comes of it."""

    hero: int
    make: Callable[[SeaMove, Ask], object]
    plan: Callable[[SeaTable, Hero, Ask], Plan] = plans.plan
    open: bool = False
    """Whether the skill, Trait and TN are the roller's to choose."""
    extras: Callable[[SeaTable, Hero, Ask], Sequence[Option]] = lambda table, hero, ask: ()
    """More choices for this kind of roll. The value of each one picked is added to the ask's tags."""
    recipe: Callable[[SeaTable, Ask], Recipe | None] = lambda table, ask: None
    """The command that would make this roll again."""


@dataclass
class Building:
    attempt: Attempt
    ask: Ask
    rolled: bool = False


def check(hero: Hero, task: str = "") -> Attempt:
    def recipe(table: SeaTable, ask: Ask) -> Recipe:
        own = table.active(table.seat)
        named = {"skill": ask.label, "trait": ask.trait if ask.skill else "", "tn": ask.tn, "task": task}
        others = {"as": "" if own and own.id == hero.id else hero.name, "secret": ask.secret, "lowest": ask.lowest}
        return Recipe.of("sea roll", {**named, **as_options(ask), "free_raises": ask.free_raises or None, **others})

    return Attempt(hero.id, lambda move, ask: checks.roll_ask(move, hero.id, ask, task), open=True, recipe=recipe)


def _bonus(ask: Ask) -> str:
    return next((part.dice for part in ask.parts if part.label == "bonus"), "")


def as_options(ask: Ask) -> dict[str, object]:
    """What was built by taps, as the options that every roll's command has."""
    return {"raises": ask.raises or None, "soul": ask.soul, "about": "; ".join(ask.about), "bonus": _bonus(ask)}


async def open_builder(interaction: Interaction, attempt: Attempt, ask: Ask | None = None, notice: str = "") -> None:
    building = Building(attempt, ask or Ask())
    card = await _card(interaction, building, interaction.client.hold(building))
    await replies.show(interaction, replace(card, lines=[notice, *card.lines]) if notice else card)


def _chance(plan: Plan) -> str:
    dice: dict[str, Any] = {"explode_on": plan.explode_on, "emphasis": plan.emphasis, "lowest": plan.lowest}
    if plan.tn is None:
        return f"{odds.mean(plan.pool, **dice):.1f} on average"
    return f"{percent(odds.chance(plan.pool, plan.tn, **dice))} chance against TN {plan.tn}"


def _skills(hero: Hero, route: Route) -> list[Row]:
    shelves: dict[str, list[Option]] = {"Your skills": [], "A Trait or Ring": [], "Another skill": []}
    for choice in asks.rollable(hero):
        name = asks.split_emphasis(choice.label)[0]
        if rank := hero.skills.get(name):
            shelves["Your skills"].append(Option(choice.label, text.fit(choice.label, 100), f"Rank {rank}"))
        else:
            shelf = "A Trait or Ring" if name in (*traits.TRAITS, *traits.RINGS) else "Another skill"
            shelves[shelf].append(Option(choice.label, choice.label))
    return [row for name, items in shelves.items() for row in menus(name, route, items)][:5]


def _extras(table: SeaTable, hero: Hero, building: Building) -> list[Option]:
    ask, figure = building.ask, plans.figure_for(table, hero, building.ask.but(soul=""))
    items = [replace(item, selected=item.value in ask.tags) for item in building.attempt.extras(table, hero, ask)]
    uses = {"dice": True, "skill": ask.skill and not figure.rank(ask.skill), "duty": hero.has("Paragon")}
    for use, said in SOUL_USES.items():
        if use == ask.soul or (uses[use] and not points.soul_bar(figure)):
            items.append(Option(f"Soul: {said}", f"soul:{use}", f"1 of {figure.soul} Soul Points", use == ask.soul))
    for about, feature in figure.circumstances().items():
        items.append(Option(about[0].upper() + about[1:], text.fit(f"about:{about}", 100), feature, about in ask.about))
    if building.attempt.open:
        items.append(Option("In secret", "secret", "Only you and the GM see it", ask.secret))
        items.append(Option("Keep the lowest dice", "lowest", "To fail on purpose", ask.lowest))
    return items[:MENU_SIZE]


async def _card(interaction: Interaction, building: Building, token: str) -> Card:
    table, attempt, ask = await replies.look(interaction), building.attempt, building.ask
    hero = table.must_control(table.character(attempt.hero))
    if attempt.open and not ask.trait:
        lines = ["Choose what to roll, to see the pool and its chance."]
        return Card(f"{hero.name} rolls", lines, _skills(hero, step(token, "skill")))
    title, blocked = f"{hero.name} {ask.title or f'rolls {ask.label}'}", False
    try:
        plan = attempt.plan(table, hero, ask)
    except Refusal as refusal:
        lines, blocked = [str(refusal)], not isinstance(refusal, Forbidden)
    else:
        chance = await replies.patiently(interaction, asyncio.to_thread(_chance, plan))
        title, lines = f"{plan.name} {plan.title}", [text.bold(chance), *plan.working()]
    rows: list[Row] = []
    if attempt.open:
        tns = sorted({*range(RAISE, 65, RAISE), *([] if ask.tn is None else [ask.tn])})
        items = [Option("No TN", _NO_TN), *(Option(f"TN {tn}", str(tn), selected=tn == ask.tn) for tn in tns)]
        rows.append(Menu("Choose the TN", step(token, "tn"), items))
    if attempt.open and ask.skill:
        items = [Option(f"With {c.label}", c.label, selected=c.label == ask.trait) for c in traits.ROLLABLE]
        rows.append(Menu("With which Trait?", step(token, "trait"), items))
    rows.append(Menu("Add to the roll", step(token, "extras"), _extras(table, hero, building), 0, MENU_SIZE))
    buttons = [
        Button("Roll", step(token, "roll"), "primary", disabled=blocked),
        Button("Raise", step(token, "raise"), disabled=ask.raises >= asks.MOST_RAISES),
        *([Button(f"Lower ({ask.raises})", step(token, "lower"))] if ask.raises else []),
        Button("Bonus…", step(token, "form")),
        *([Button("Back", step(token, "back"))] if attempt.open else []),
    ]
    return Card(title, lines, [*rows, buttons])


def _number(typed: str, what: str) -> int:
    try:
        return int(typed)
    except ValueError:
        raise Refusal(f"The {what} must be a whole number. Type it in digits.") from None


def _with_extras(table: SeaTable, hero: Hero, building: Building, values: list[str]) -> Ask:
    ask = building.ask
    own = [item.value for item in building.attempt.extras(table, hero, ask)]
    offered = plans.figure_for(table, hero, ask.but(soul="")).circumstances()
    souls = [value.removeprefix("soul:") for value in values if value.startswith("soul:") and value not in own]
    ask = ask.but(
        # One point a roll, so the use just picked takes the place of the old one.
        soul=next((use for use in souls if use != ask.soul), souls[0] if souls else ""),
        about=(
            *(about for about in ask.about if about not in offered),
            *(about for about in offered if text.fit(f"about:{about}", 100) in values),
        ),
        tags=(*(tag for tag in ask.tags if tag not in own), *(value for value in values if value in own)),
    )
    return ask.but(secret="secret" in values, lowest="lowest" in values) if building.attempt.open else ask


def _with_form(ask: Ask, form: dict[str, str]) -> Ask:
    parts = (*(part for part in ask.parts if part.label != "bonus"), *asks.bonus_parts(form["bonus"].strip()))
    ask = ask.but(parts=parts, free_raises=asks.checked_raises(_number(form["free"] or "0", "number of Free Raises")))
    if "tn" in form:
        ask = ask.but(tn=asks.checked_tn(_number(form["tn"], "TN")) if form["tn"].strip() else None)
    return ask


def _edited(interaction: Interaction, table: SeaTable, building: Building, part: str) -> Ask:
    ask, hero, values = building.ask, table.character(building.attempt.hero), chosen(interaction)
    match part:
        case "skill":
            named = asks.named(hero, values[0].removesuffix("…"))
            return ask.but(skill=named.skill, trait=named.trait, emphasis=named.emphasis)
        case "back":
            return ask.but(skill="", trait="", emphasis="", about=(), soul="")
        case "tn":
            return ask.but(tn=None if values[0] == _NO_TN else int(values[0]))
        case "trait":
            return ask.but(trait=values[0])
        case "raise" | "lower":
            return ask.but(raises=asks.checked_raises(max(0, ask.raises + (1 if part == "raise" else -1))))
        case "extras":
            return _with_extras(table, hero, building, values)
    return _with_form(ask, filled(interaction))


async def _show_form(interaction: Interaction, building: Building, token: str) -> None:
    ask, bonus = building.ask, _bonus(building.ask)
    fields = [
        Field("bonus", "Bonus", "Dice or points that the GM grants, such as 1k0, -1k1 or +5", bonus, required=False),
        Field("free", "Free Raises", "Those that the GM grants", str(ask.free_raises or ""), required=False),
    ]
    if building.attempt.open:
        fields.append(Field("tn", "TN", "Any number", "" if ask.tn is None else str(ask.tn), required=False))
    await show_form(interaction, "From the GM", step(token, "filled"), *fields)


@action("sea.build")
async def step(interaction: Interaction, token: str, part: str) -> None:
    building = interaction.client.held.get(token)
    if not isinstance(building, Building):
        await replies.show(interaction, note(_LOST, Button("Start a new roll", Route("sea.roll", ()), "primary")))
    elif building.rolled:
        raise Refusal("That has already been rolled. Start again for another roll.")
    elif part == "roll":
        await _roll(interaction, building)
    elif part == "form":
        await _show_form(interaction, building, token)
    else:
        edited = replace(building, ask=_edited(interaction, await replies.look(interaction), building, part))
        # Drawn before it is kept, so that a refused change leaves the builder as it was.
        card = await _card(interaction, edited, token)
        building.ask = edited.ask
        await replies.show(interaction, card)


async def _roll(interaction: Interaction, building: Building) -> None:
    # Marked before anything is awaited, so that a second click finds it taken.
    building.rolled = True
    attempt, ask = building.attempt, building.ask
    try:
        interaction.extras["recipe"] = attempt.recipe(await replies.look(interaction), ask)
        await perform(interaction, lambda move: attempt.make(move, ask))
    finally:
        building.rolled = bool(interaction.extras.get("saved"))
