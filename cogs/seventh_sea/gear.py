"""/gear: belongings and money."""

from dataclasses import replace
from typing import Literal

from discord import app_commands
from discord.app_commands import Transform

from bot.cards import text
from bot.cards.card import Card, Menu, Option, Row
from bot.cards.events import byline
from bot.ui import replies
from bot.ui.actions import Interaction, action, chosen
from bot.ui.moves import perform, play
from cogs.common import options as shared
from cogs.common.cog import command
from cogs.common.menu_commands import MenuCommand
from cogs.seventh_sea import options as offer
from cogs.seventh_sea.shop import range_menus
from rules.core.table import ref
from rules.language.translate import Message, tr, tr_context, tr_name
from rules.seventh_sea.adventuring import gear as rules
from rules.seventh_sea.adventuring import shopping
from rules.seventh_sea.adventuring.gear import ItemRequest
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.content.catalogue import Coin

Ware = Transform[str, offer.SeaOffer(lambda table, given: shopping.price_list(table.content), free=True)]
Anything = Transform[str, offer.SeaOffer(lambda table, given: shopping.on_offer(table.content), free=True)]
Carried = Transform[str, offer.SeaOffer(lambda table, given: rules.carried(table.content, offer.actor(table, given)))]
AllCarried = Transform[
    str, offer.SeaOffer(lambda table, given: rules.carried(table.content, offer.actor(table, given)), many=True)
]

_WHOSE = "Whose (default: yours)"
_BY_NAME = MenuCommand(Message("Type…"), "gear buy", ask=("item", "count", "price", "character"))


def _market_card(table: SeaTable, hero_id: int, category: str) -> Card:
    hero, category = (
        table.acting(ref(hero_id)),
        category if category in shopping.stalls(table.content) else next(iter(shopping.stalls(table.content))),
    )
    kinds = [Option(tr_name(name), name, selected=name == category) for name in shopping.stalls(table.content)]
    tags = {name: shopping.price_tag(table.content, name) for name in shopping.stalls(table.content)[category]}
    items = [
        Option(table.content.item_name(name) + (f" · {tag}" if tag else ""), name, shopping.note(table.content, name))
        for name, tag in tags.items()
    ]
    pick = market(hero_id, "pick", category, table.campaign.moves)
    wares = range_menus(tr("Buy") if any(tags.values()) else tr_context("put in a pack", "Pack"), pick, items)
    # Several at once, since each purchase is posted and pushes this card up the screen.
    rows: list[Row] = [
        Menu(tr("What kind of thing?"), market(hero_id, "stall", category), kinds),
        *(replace(menu, most=len(menu.options)) for menu in wares),
    ]
    left = [text.bold(tr("{money} left", money=purse) if (purse := shopping.purse(hero)) else tr("No money left"))]
    lines = [text.quiet(", ".join(rules.describe(table.content, item) for item in hero.items))]
    rows.append([_BY_NAME.button])
    return Card(
        tr("{hero} buys gear", hero=hero.name), lines, rows, question=left, byline=byline(table, hero.id, hero.name)
    )


@action("sea.market")
async def market(interaction: Interaction, hero: int, step: str, category: str, drawn: int = 0) -> None:
    """Browse and buy gear. `drawn` gives the menu a new id after each purchase, so that Discord clears its ticks."""
    if step == "pick":
        await perform(
            interaction,
            lambda move: shopping.take_from_stall(move, ref(hero), *chosen(interaction)),
            then=lambda table: _market_card(table, hero, category),
        )
    else:
        category = chosen(interaction)[0] if step == "stall" else category
        await replies.show(interaction, _market_card(await replies.current_table(interaction), hero, category))


class SeaGear(offer.SeaCog):
    gear = app_commands.Group(name="gear", description="Weapons, armor, belongings and money.")

    @command(gear)
    @app_commands.describe(
        item="What to buy", count="How many", price="The price of one, if it is not the book's", character=_WHOSE
    )
    async def buy(
        self,
        interaction: Interaction,
        item: Ware = "",
        count: int = 1,
        price: int | None = None,
        character: shared.Controlled = "",
    ) -> None:
        """Buy something, and pay for it. With no item, see what is for sale."""
        if item:
            await play(interaction, shopping.buy, character, item, count, price)
        else:
            await market.run(interaction, (await replies.current_table(interaction)).acting(character).id, "show", "")

    @command(gear)
    @app_commands.describe(
        item="Anything found, taken or packed. Separate several with ;",
        count="How many",
        character=_WHOSE,
        dr="Its Damage Rating, such as 1k2 (GM)",
        quality="Raises made in crafting it (GM)",
        dracheneisen="It is of dracheneisen (GM)",
        unfitted="Full Plate that was made for someone else",
    )
    async def add(
        self,
        interaction: Interaction,
        item: Anything,
        count: int = 1,
        character: shared.Controlled = "",
        dr: str = "",
        quality: int = 0,
        dracheneisen: bool = False,
        unfitted: bool = False,
    ) -> None:
        """Gain something without paying."""
        await play(
            interaction,
            rules.add,
            character,
            ItemRequest(item, count=count, dr=dr, quality=quality, dracheneisen=dracheneisen, unfitted=unfitted),
        )

    @command(gear)
    @app_commands.describe(item="What to hold or wear", where="Where it goes (default: its place)", character=_WHOSE)
    async def ready(
        self,
        interaction: Interaction,
        item: Carried,
        where: Literal["hand", "off hand", "pack", "ground"] | None = None,
        character: shared.Controlled = "",
    ) -> None:
        """Draw, wear, put away or let fall. In a skirmish this may take an action."""
        await play(interaction, rules.equip, character, item, where or "")

    @command(gear)
    @app_commands.describe(item="What to hand over, separated by ;", to="Who gets it", character=_WHOSE)
    async def give(
        self, interaction: Interaction, item: AllCarried, to: shared.Anyone, character: shared.Controlled = ""
    ) -> None:
        """Hand something to another character."""
        await play(interaction, rules.remove, character, item, to)

    @command(gear)
    @app_commands.describe(item="What is lost or used up, separated by ;", character=_WHOSE)
    async def remove(self, interaction: Interaction, item: AllCarried, character: shared.Controlled = "") -> None:
        """Take something off the sheet."""
        await play(interaction, rules.remove, character, item)

    @command(gear)
    @app_commands.describe(
        amount="How much",
        to="Who gets it, if a character does",
        coin="Which coin (default: guilders)",
        character=_WHOSE,
    )
    async def pay(
        self,
        interaction: Interaction,
        amount: int,
        to: shared.Anyone = "",
        coin: Coin = "guilders",
        character: shared.Controlled = "",
    ) -> None:
        """Spend money, or hand it to another character."""
        await play(interaction, shopping.pay, character, amount, coin, to)

    @command(gear)
    @app_commands.describe(character="Who gets it", amount="How much each", coin="Which coin (default: guilders)")
    async def earn(
        self, interaction: Interaction, character: shared.Crowd, amount: int, coin: Coin = "guilders"
    ) -> None:
        """Hand out money (GM)."""
        await play(interaction, shopping.earn, character, amount, coin)
