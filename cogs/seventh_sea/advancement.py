"""/sea xp: awards, purchases and the ledger."""

from discord import InteractionType, app_commands
from discord.app_commands import Transform

from bot.cards import text
from bot.cards.card import Button, Card, paged
from bot.cards.events import byline
from bot.ui import replies
from bot.ui.actions import Interaction, action, chosen
from bot.ui.forms import show_form
from bot.ui.moves import perform, play
from cogs.common import menu_commands
from cogs.common import options as shared
from cogs.common.cog import command
from cogs.common.menu_commands import MenuCommand
from cogs.common.options import Given
from cogs.seventh_sea import options as offer
from cogs.seventh_sea.shop import Shop, category_after, offer_choices, purchase_field
from rules.core.errors import Refusal
from rules.core.table import ref
from rules.language.translate import Message, tr
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.creation import advancement, shelves
from rules.seventh_sea.effects import house_rules
from rules.seventh_sea.effects.effective_stats import EffectiveStats

AWARD = MenuCommand(Message("Award XP"), "sea xp", ask=("award", "character", "why"))
SPEND = MenuCommand(Message("Spend XP"), "sea xp")


def _on_offer(table: SeaTable, given: Given) -> offer.Choices:
    stock = shelves.stock(table.content, offer.actor(table, given), creating=False, house=house_rules.for_sale(table))
    return [choice for offers in stock.values() for choice in offer_choices(offers)]


Purchases = Transform[str, offer.SeaOffer(_on_offer, many=True, free=True)]


def _shop(table: SeaTable, hero_id: int) -> Shop:
    return Shop(table, table.acting(ref(hero_id)), False, lambda step, category: spend(hero_id, step, category))


def _card(table: SeaTable, hero_id: int, category: str) -> Card:
    shop = _shop(table, hero_id)
    stats = EffectiveStats(table.content, shop.hero)
    left = [text.bold(tr("{xp} XP left", xp=shop.hero.xp)), *advancement.reminders(table.content, shop.hero)]
    buttons = [Button(tr("Type…"), spend(hero_id, "form", category)), Button(tr("Ledger"), ledger(hero_id, 0))]
    lines = [
        text.quiet(tr("Insight {insight}, Rank {insight_rank}", insight=stats.insight, insight_rank=stats.insight_rank))
    ]
    who = byline(table, shop.hero.id, shop.hero.name)
    return Card(
        tr("{hero} spends XP", hero=shop.hero.name), lines, [*shop.rows(category), buttons], question=left, byline=who
    )


@action("sea.xp")
async def spend(interaction: Interaction, hero: int, step: str, category: str) -> None:
    table = await replies.current_table(interaction)
    if step == "form":
        await show_form(interaction, tr("Spend XP"), spend(hero, "typed", category), purchase_field())
    elif step in ("shelf", "show"):
        await replies.show(interaction, _card(table, hero, chosen(interaction)[0] if step == "shelf" else category))
    elif purchase := await _shop(table, hero).read_purchase(
        interaction, step, category, [Button(tr("Back"), spend(hero, "show", category))]
    ):
        await perform(
            interaction,
            lambda m: advancement.spend(m, ref(hero), purchase),
            then=lambda t: _card(t, hero, category_after(category)),
        )


@action("sea.ledger")
async def ledger(interaction: Interaction, hero_id: int, page: int) -> None:
    hero = (await replies.current_table(interaction)).acting(ref(hero_id))
    lines = [
        f"{entry.xp:+} "
        + (tr("{entry} (session {session})", entry=entry.what, session=entry.session) if entry.session else entry.what)
        for entry in reversed(hero.ledger)
    ]
    back = [[Button(tr("Spend XP"), spend(hero_id, "show", ""))]]
    card = Card(tr("{hero}'s ledger: {xp} XP left", hero=hero.name, xp=hero.xp), lines or [tr("No XP yet.")], back)
    await replies.show(interaction, paged(card, page, lambda to: ledger(hero_id, to)))


class Experience(offer.SeaCog):
    sea = offer.sea_group()

    @command(sea)
    @app_commands.describe(
        buy="What to buy, such as Agility 3; Guns (Pistol); Luck",
        award="XP to give (GM); below 0 takes it back",
        character="Whose (default: yours, or for an award every hero here)",
        why="What the award is for",
    )
    async def xp(
        self,
        interaction: Interaction,
        buy: Purchases = "",
        award: int | None = None,
        character: shared.ControlledCrowd = "",
        why: str = "",
    ) -> None:
        """Spend or award XP. With no options, see what it buys and the ledger."""
        if buy or award is not None:
            await play(interaction, advancement.settle, character, buy, award, why)
        elif why or interaction.type is InteractionType.modal_submit:
            raise Refusal(tr("An award needs an amount of XP. Give one as the award."))
        else:
            table = await replies.current_table(interaction)
            if table.is_gm and not character and table.active(table.seat) is None:
                await menu_commands.start(interaction, AWARD)
            else:
                await spend.run(interaction, table.acting(character).id, "show", "")
