"""What XP can buy, shelf by shelf: in the hero builder, and in play with /sea xp."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.ui import replies
from bot.ui.actions import Interaction, Route, chosen, filled
from bot.ui.cards import MENU_SIZE, Card, Menu, Option, Row, menus
from bot.ui.forms import Field, show_form
from rules import names
from rules.names import Choice
from rules.seventh_sea import advancement, house_rules
from rules.seventh_sea.advancement import Offer
from rules.seventh_sea.sheet import Hero
from rules.seventh_sea.state import SeaTable

_SHELF_SIZE = 3 * MENU_SIZE
TYPED = Field("typed", "What to buy", "Such as Agility 3; Guns 2 (Pistol); Luck", limit=500)


def _price(offer: Offer) -> str:
    if offer.cost is None:
        return "price varies"
    return f"pays {-offer.cost} XP" if offer.cost < 0 else f"{offer.cost} XP"


def _choices(offers: Sequence[Offer]) -> list[Choice[Offer]]:
    return [Choice(offer.typed, offer) for offer in offers]


def _options(offers: Sequence[Offer]) -> list[Option]:
    return [Option(f"{c.value.label} · {_price(c.value)}", c.key, c.value.note) for c in _choices(offers)]


class Shop(NamedTuple):
    table: SeaTable
    hero: Hero
    creating: bool
    route: Callable[[str, int], Route]
    """From a step and the shelf's number. The steps are `shelf`, `pick`, `typed` and the key of an unfinished offer."""

    def shelves(self) -> list[tuple[str, list[Offer]]]:
        stock = advancement.shelves(self.hero, creating=self.creating, house=house_rules.for_sale(self.table))
        return [
            (name + ", continued" * bool(start), offers[start : start + _SHELF_SIZE])
            for name, offers in stock.items()
            for start in range(0, len(offers), _SHELF_SIZE)
        ]

    def rows(self, shelf: int) -> list[Row]:
        shelves = self.shelves()
        shelf = shelf if shelf < len(shelves) else 0
        kinds = [Option(name, str(at), selected=at == shelf) for at, (name, _) in enumerate(shelves)]
        offered = menus("Buy", self.route("pick", shelf), _options(shelves[shelf][1])) if shelves else []
        return [Menu("What kind of thing?", self.route("shelf", shelf), kinds[:MENU_SIZE]), *offered]

    def _offer(self, key: str) -> Offer:
        return names.pick(key, _choices([offer for _, offers in self.shelves() for offer in offers]), "offer")

    async def wish(self, interaction: Interaction, step: str, shelf: int, buttons: Row) -> str | None:
        """What a step buys. None if it first needs a word more, which is then being asked for."""
        if step == "typed":
            return filled(interaction)["typed"]
        if step != "pick":
            return self._finish(interaction, self._offer(step))
        offer = self._offer(chosen(interaction)[0])
        if not offer.unfinished:
            return offer.typed
        route = self.route(chosen(interaction)[0], shelf)
        if listed := advancement.completions(self.hero, offer):
            rows = [*menus("Choose one", route, _options(listed))[:4], buttons]
            await replies.show(interaction, Card(offer.label, [offer.note, f"{self.hero.xp} XP left"], rows))
        else:
            fields = [Field("word", "Which?", offer.note, limit=60)]
            fields += [Field("price", "Price in XP", "As agreed with the GM", limit=3)] if offer.cost is None else []
            await show_form(interaction, offer.label, route, *fields)
        return None

    def _finish(self, interaction: Interaction, offer: Offer) -> str:
        if picked := chosen(interaction):
            return names.pick(picked[0], _choices(advancement.completions(self.hero, offer)), "offer").typed
        form = filled(interaction)
        return f"{offer.finished(form['word'])} {form.get('price', '')}"
