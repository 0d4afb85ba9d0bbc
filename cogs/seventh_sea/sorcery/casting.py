"""/sea cast, by its options or by taps."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from discord import app_commands
from discord.app_commands import Transform

from bot.cards.card import MENU_SIZE, Button, Card, Option, menus, options
from bot.cards.events import byline
from bot.cards.gauges import pips
from bot.ui import replies
from bot.ui.actions import Interaction, action, chosen, filled
from bot.ui.forms import Field, show_form
from bot.ui.moves import play
from cogs.common import options as shared
from cogs.common.cog import command
from cogs.common.options import Given
from cogs.seventh_sea import options as offer
from cogs.seventh_sea.rolling import builder
from cogs.seventh_sea.sorcery.sheet import state_lines
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.names import Choice
from rules.core.table import choices, ref
from rules.language.translate import Message, tr, tr_context, tr_name, tr_plural, tr_text
from rules.seventh_sea.adventuring import actions
from rules.seventh_sea.character import heritage
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.content import sorceries
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.effects.effective_stats import EffectiveStats
from rules.seventh_sea.rolling import roll_requests
from rules.seventh_sea.rolling.plans import RollRequest, SoulUse
from rules.seventh_sea.skirmish.exchanges import Exchange
from rules.seventh_sea.sorcery import casting, druidism, openings, powers, undoing
from rules.seventh_sea.sorcery.openings import Opening
from rules.seventh_sea.sorcery.power_handlers import Cast
from rules.seventh_sea.sorcery.powers import Offer

_CAREFUL = "roll:careful"
_ACTIONS = {actions.SIMPLE: Message("Simple Action"), actions.COMPLEX: Message("Complex Action")}
_FIELD_LABELS: dict[sorceries.Option, Message] = {
    "target": Message("Target"),
    "choice": Message("Choice"),
    "number": Message("Number"),
    "text": Message("Text"),
}
"""For a field whose hint is too long to be its label."""
_LONGEST_LABEL = 45


def _price(content: Content, hero: Hero, power: sorceries.Power) -> str:
    left = powers.uses_left(content, hero, power)
    costs = [
        tr("{soul} Soul", soul=power.soul) if power.soul else "",
        "" if left is None else tr_plural("{count} left", "{count} left", left),
        _ACTIONS[power.actions]() if hero.fight.round and power.actions in _ACTIONS else "",
    ]
    return ", ".join(filter(None, costs))


def _powers_card(table: SeaTable, hero: Hero) -> Card:
    offers = powers.offers(table, hero)
    if not offers:
        raise Refusal(
            tr(
                "{hero} has no power to use. A sorcerer buys Sorcerous Heritage at creation, and Knacks with /sea xp.",
                hero=hero.name,
            ),
            "no-powers",
        )
    items = []
    for each in offers:
        price = _price(table.content, hero, each.value.power)
        items.append(Option(each.label + (f" ({price})" if price else ""), each.key, each.value.note(table.content)))
    stats = EffectiveStats(table.content, hero)
    soul = tr("Soul {soul}/{most}", soul=stats.soul, most=stats.soul_most)
    lines = [f"{pips(stats.soul, stats.soul_most)} {soul}", *state_lines(table.content, hero)]
    ending = menus(tr("End a working"), end_working(), options(undoing.endable(table, hero)))[:1]
    rows = [*menus(tr("Choose a power"), pick(hero.id), items)[:4], *ending]
    return Card(tr("Sorcery"), lines, rows, byline=byline(table, hero.id, hero.name))


@action("sea.cast.end")
async def end_working(interaction: Interaction) -> None:
    await play(interaction, undoing.dispel, chosen(interaction)[0])


@action("sea.cast")
async def show_powers(interaction: Interaction) -> None:
    table = await replies.current_table(interaction)
    own = table.active(table.seat)
    if not table.is_gm or (own and heritage.degrees(table.content, own)):
        await replies.show(interaction, _powers_card(table, table.acting("")))
        return
    able = [
        hero
        for hero in table.cast()
        if heritage.degrees(table.content, hero) or hero.sorcery.objects or hero.sorcery.workings
    ]
    if not able:
        example = f"{tr_name('Sorcerous Heritage')}: {tr_name('Porté')}; {tr_name('Bring')} 2"
        raise Refusal(
            tr("Nobody here has sorcery. Give some with /npc edit sheet:, as {example}.", example=example),
            "no-sorcerer",
        )
    await replies.show(
        interaction, Card(tr("Whose sorcery?"), rows=menus(tr("Choose"), cast_as(), options(choices(able))))
    )


@action("sea.cast.as")
async def cast_as(interaction: Interaction) -> None:
    table = await replies.current_table(interaction)
    await replies.show(interaction, _powers_card(table, table.acting(chosen(interaction)[0])))


def _field(table: SeaTable, hero: Hero, wanted: Offer, option: sorceries.Option) -> Field:
    asked, power = wanted.asks(table.content, hero)[option], wanted.power
    known: Sequence[Choice[object]] = powers.listed(table, hero, power, option) or ()
    many = option == "choice" and power.many
    if option == "target":
        known = choices(other for other in table.cast() if not (power.others and other.id == hero.id))
        many = power.targets != 1
    hint = tr_text(asked.hint)
    label, _, rest = map(str.strip, hint.replace(": ", "; ", 1).partition("; "))
    if len(label) > _LONGEST_LABEL:
        label, rest = _FIELD_LABELS[option](), hint
    items = options(known) if len(known) <= MENU_SIZE else []
    if len(items) == 1 and not asked.optional:
        items = [replace(items[0], selected=True)]
    elif option == "choice" and power.school == "Druidism":
        ascendant = [each.key for each in known if each.value == hero.sorcery.ascendant != druidism.NONE_ASCENDANT]
        items = [replace(item, selected=item.value in ascendant) for item in items]
    return Field(option, label, rest, required=not asked.optional, limit=200, options=items, many=many)


async def _show_questions(
    interaction: Interaction, table: SeaTable, hero: Hero, wanted: Offer, target: int = 0, roll: int = 0
) -> None:
    asked = powers.questions(table, hero, wanted)
    fields = [_field(table, hero, wanted, option) for option in asked if not (target and option == "target")]
    await show_form(interaction, wanted.label, answer(hero.id, wanted.key, target, roll), *fields)


async def _cast_or_build(interaction: Interaction, hero: Hero, wanted: Offer, given: Cast) -> None:
    """Use a power at once, or open the builder if it needs a roll."""
    if not wanted.power.rolls:
        await play(interaction, casting.cast, ref(hero.id), given)
        return

    def declared(request: RollRequest) -> Cast:
        return given.but(ask=request.but(tags=(), title=""), careful=_CAREFUL in request.tags)

    careful = [Option(tr("Be careful"), _CAREFUL, tr("No die explodes twice, so no Fate Lash"))]
    attempt = builder.Attempt(
        hero.id,
        lambda move, request: casting.cast(move, ref(hero.id), declared(request)),
        lambda table, hero, request: casting.preview(table, ref(hero.id), declared(request)),
        extras=lambda table, hero, request: careful if wanted.power.school == "Sorte" else (),
    )
    await builder.open_builder(
        interaction, attempt, RollRequest(title=tr_context("after a name", "tries {power}", power=wanted.label))
    )


@action("sea.cast.pick")
async def pick(interaction: Interaction, hero_id: int) -> None:
    table = await replies.current_table(interaction)
    hero = table.acting(ref(hero_id))
    wanted = powers.named(table, hero, chosen(interaction)[0])
    if powers.questions(table, hero, wanted):
        await _show_questions(interaction, table, hero, wanted)
    else:
        await _cast_or_build(interaction, hero, wanted, Cast(power=wanted.key))


def _cast_in_answer(power: str, target: int, roll: int) -> Cast:
    return Cast(power=power, target=ref(target) if target else "", roll=roll)


@action("sea.cast.answer")
async def answer(interaction: Interaction, hero_id: int, power: str, target: int, roll: int) -> None:
    table = await replies.current_table(interaction)
    form = {key: typed.strip() for key, typed in filled(interaction).items()}
    hero, number = table.acting(ref(hero_id)), form.pop("number", "").replace("−", "-")
    try:
        given = _cast_in_answer(power, target, roll).but(**form, number=int(number) if number else None)
    except ValueError:
        raise Refusal(
            tr("“{typed}” is not a whole number. Type it in digits.", typed=number[: limits.NAME]), "not-a-number"
        ) from None
    await _cast_or_build(interaction, hero, powers.named(table, hero, power), given)


@action("sea.cast.now")
async def take_opening(interaction: Interaction, hero_id: int, power: str, target: int, roll: int) -> None:
    table = await replies.current_table(interaction)
    hero = table.acting(ref(hero_id))
    wanted, given = powers.named(table, hero, power), _cast_in_answer(power, target, roll)
    out_of_season = wanted.power.school == "Druidism" and hero.sorcery.ascendant not in hero.sorcery.knacks
    if wanted.missing(table.content, hero, given) or out_of_season:
        await _show_questions(interaction, table, hero, wanted, target, roll)
    else:
        await play(interaction, casting.cast, ref(hero.id), given)


def buttons(content: Content, offered: Sequence[Opening]) -> list[Button]:
    return [
        Button(each.label, take_opening(each.hero.id, Offer(content.powers[each.power]).key, each.target, each.roll))
        for each in offered
    ][:5]


def exchange_buttons(table: SeaTable, exchange: Exchange) -> list[Button]:
    return buttons(table.content, list(openings.in_exchange(table, exchange)))


def _powers(table: SeaTable, given: Given) -> offer.Choices:
    return powers.offers(table, offer.actor(table, given))


def _listed(option: sorceries.Option) -> shared.Source:
    def source(table: SeaTable, given: Given) -> offer.Choices:
        hero = offer.actor(table, given)
        return powers.listed(table, hero, powers.named(table, hero, given.get("power", "")).power, option) or ()

    return source


Power = Transform[str, offer.SeaOffer(_powers)]
Chosen = Transform[str, offer.SeaOffer(_listed("choice"), many=True)]
Words = Transform[str, offer.SeaOffer(_listed("text"), free=True)]
Working = Transform[str, offer.SeaOffer(lambda table, given: undoing.endable(table, table.active(table.seat)))]


class Casting(offer.SeaCog):
    sea = offer.sea_group()

    @command(sea)
    @offer.SOUL
    @app_commands.rename(as_="as")
    @app_commands.describe(
        power="A rune, Legend or other power; leave it out to choose by taps",
        target="Whom it is for",
        choice="The rune, suit, anchor, form or season",
        number="Dice, points, Soul, pounds or feet",
        text="A Gesa's words, or an object's name",
        careful="Sorte: let no die explode twice",
        label=shared.LABEL,
        **{option: said for option, said in offer.ROLL_OPTIONS.items() if option != "about"},
    )
    async def cast(
        self,
        interaction: Interaction,
        power: Power = "",
        target: shared.Crowd = "",
        choice: Chosen = "",
        number: int | None = None,
        text: Words = "",
        raises: int = 0,
        soul: str = "",
        bonus: str = "",
        careful: bool = False,
        as_: shared.Controlled = "",
        label: str = "",
    ) -> None:
        """Work sorcery. With no options, choose from what you can do."""
        request = RollRequest(
            raises=raises, soul=cast(SoulUse, soul), parts=roll_requests.bonus_parts(bonus), label=label
        )
        given = Cast(power=power, target=target, choice=choice, number=number, text=text, ask=request, careful=careful)
        if given == Cast(power="") and not as_:
            await show_powers.run(interaction)
            return
        table = await replies.current_table(interaction)
        hero = table.acting(as_)
        if given == Cast(power=""):
            await replies.show(interaction, _powers_card(table, hero))
        elif not power:
            raise Refusal(tr("No power was named. Add power:, or use /sea cast alone to choose one."), "no-power-named")
        elif given == Cast(power=power) and powers.must_ask(table, hero, wanted := powers.named(table, hero, power)):
            await _show_questions(interaction, table, hero, wanted)
        else:
            await play(interaction, casting.cast, as_, given)

    @command(sea)
    @app_commands.describe(working="What to end")
    async def dispel(self, interaction: Interaction, working: Working) -> None:
        """End sorcery of your own making. The GM can end any."""
        await play(interaction, undoing.dispel, working)
