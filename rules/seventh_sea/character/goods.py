"""Money and belongings that are on nobody's sheet."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from rules.core import limits
from rules.core.model import Model, Record
from rules.language.translate import Message
from rules.seventh_sea.character.sheet import Count, Item
from rules.seventh_sea.content.catalogue import Coin

_MONEY: Mapping[Coin, Message] = {
    "guilders": Message("{count:,} guilder", "{count:,} guilders"),
    "cents": Message("{count:,} cent", "{count:,} cents"),
    "pennies": Message("{count:,} penny", "{count:,} pennies"),
}


def money(amount: int, coin: Coin) -> str:
    return _MONEY[coin](count=amount)


class Pile(Model):
    item: Item
    fitted_to: int | None = None
    """For Full Plate, the hero whom it fits."""


class Goods(Model):
    purse: Mapping[Coin, Count] = {}
    piles: Annotated[tuple[Pile, ...], Field(max_length=limits.ON_SHEET)] = ()


class PartyStore(Record):
    """What the party owns together. A campaign has at most one."""

    tag = "PartyStore"

    goods: Goods = Goods()
