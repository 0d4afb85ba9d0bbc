"""/store: the party's money and goods, and each ship's."""

from discord import app_commands
from discord.app_commands import Transform

from bot.cards import text
from bot.cards.card import Card, paged
from bot.ui import replies
from bot.ui.actions import Interaction, action
from bot.ui.moves import play
from cogs.common import options as shared
from cogs.common.cog import command
from cogs.seventh_sea.gear import Anything, Carried
from cogs.seventh_sea.naval.options import AShip
from cogs.seventh_sea.options import Choices, SeaCog, SeaOffer
from rules.language.translate import tr
from rules.seventh_sea.adventuring import gear, shopping
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.content.catalogue import Coin
from rules.seventh_sea.naval import stores
from rules.seventh_sea.naval.stores import GoodsRequest, Store


def _stored(table: SeaTable, given: shared.Given) -> Choices:
    return stores.piles(table.content, stores.find(table, given.get("ship") or ""))


Stored = Transform[str, SeaOffer(_stored)]

_GOODS = {
    "item": "Which thing",
    "count": "How many of it",
    "amount": "How much money",
    "coin": "Which coin (default: guilders)",
    "ship": "A ship's hold (default: the party's store)",
}
_WHO = "Who (default: yours)"


def lines(table: SeaTable, store: Store) -> list[str]:
    held = [shopping.purse(store.goods), *(gear.describe(table.content, pile.item) for pile in store.goods.piles)]
    return [text.bold(stores.name(store)), *(list(filter(None, held)) or [text.quiet(tr("Empty"))])]


@action("sea.stores")
async def show_stores(interaction: Interaction, page: int) -> None:
    table = await replies.current_table(interaction)
    listed = [line for store in stores.known(table) for line in ("", *lines(table, store))]
    await replies.show(interaction, paged(Card(tr("Money and goods in store"), listed[1:]), page, show_stores))


class Stores(SeaCog):
    store = app_commands.Group(name="store", description="The party's money and goods, and each ship's.")

    @command(store)
    async def show(self, interaction: Interaction) -> None:
        """Show what the party and its ships hold, privately."""
        await show_stores.run(interaction, 0)

    @command(store)
    @app_commands.describe(**_GOODS, character=_WHO)
    async def put(
        self,
        interaction: Interaction,
        item: Carried = "",
        count: int = 1,
        amount: int = 0,
        coin: Coin = "guilders",
        ship: AShip = "",
        character: shared.Controlled = "",
    ) -> None:
        """Put in money or goods from a sheet."""
        await play(interaction, stores.put_in, character, GoodsRequest(item, count, amount, coin, ship))

    @command(store)
    @app_commands.describe(**_GOODS, character=_WHO)
    async def take(
        self,
        interaction: Interaction,
        item: Stored = "",
        count: int = 1,
        amount: int = 0,
        coin: Coin = "guilders",
        ship: AShip = "",
        character: shared.Controlled = "",
    ) -> None:
        """Take money or goods onto a sheet."""
        await play(interaction, stores.take_out, character, GoodsRequest(item, count, amount, coin, ship))

    @command(store)
    @app_commands.describe(**_GOODS)
    async def spend(
        self,
        interaction: Interaction,
        item: Stored = "",
        count: int = 1,
        amount: int = 0,
        coin: Coin = "guilders",
        ship: AShip = "",
    ) -> None:
        """Pay from a store, or strike off goods that are sold, used or lost."""
        await play(interaction, stores.spend, GoodsRequest(item, count, amount, coin, ship))

    @command(store)
    @app_commands.describe(**_GOODS)
    async def add(
        self,
        interaction: Interaction,
        item: Anything = "",
        count: int = 1,
        amount: int = 0,
        coin: Coin = "guilders",
        ship: AShip = "",
    ) -> None:
        """Add loot, cargo or pay (GM)."""
        await play(interaction, stores.stock, GoodsRequest(item, count, amount, coin, ship))
