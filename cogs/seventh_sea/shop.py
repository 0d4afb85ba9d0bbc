"""The menus of what XP can buy, by category: in the hero builder, and in play with /sea xp."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.cards import text
from bot.cards.card import MENU_SIZE, Card, Menu, Option, Row
from bot.cards.routes import Route
from bot.ui import replies
from bot.ui.actions import Interaction, chosen, filled
from bot.ui.forms import Field, show_form
from rules.core import names
from rules.core.errors import Refusal
from rules.core.names import Choice
from rules.language.translate import Message, tr, tr_name
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.creation import prices, purchase_requests, shelves
from rules.seventh_sea.creation.shelves import Offer, Shelf
from rules.seventh_sea.effects import house_rules
from rules.seventh_sea.reference import effect_descriptions

_MENUS = 3
"""A card has five rows, of which the categories take one and the buttons another."""
_SHELF_NOTES = {
    Shelf.TRAITS: Message("4 XP × the new rank; Soul 6"),
    Shelf.SKILLS: Message("1 XP × the new rank"),
    Shelf.EMPHASES: Message("2 XP. An Emphasis rerolls 1s"),
    Shelf.SCHOOLS: Message("10 XP for each technique"),
    Shelf.SORCERY: Message("A heritage, or Druidism"),
    Shelf.KNACKS: Message("2 XP × the new rank. Knack XP pays first"),
    Shelf.ADVANTAGES: Message("Languages, luck, allies and more"),
    Shelf.DISADVANTAGES: Message("They pay XP, up to {most}"),
    Shelf.ARCANA: Message("A Virtue costs 10 XP, and a Hubris pays 10"),
}


def purchase_field() -> Field:
    hint = tr("Such as {example}", example=purchase_requests.example("Agility 3; Guns 2 (Pistol); Luck"))
    return Field("typed", tr("What to buy"), hint, limit=500)


def range_menus(placeholder: str, route: Route, items: Sequence[Option]) -> list[Menu]:
    """A list in as few menus as hold it. If it takes several, each says where it starts and ends."""
    count = -(-len(items) // MENU_SIZE)
    if count < 2:
        return [Menu(placeholder, route, items)] if items else []
    size = -(-len(items) // count)
    parts = [items[start : start + size] for start in range(0, len(items), size)]
    ends = [[item.label.split()[0].strip(":") for item in (part[0], part[-1])] for part in parts]
    return [
        Menu(tr("{heading} ({first} to {last})", heading=placeholder, first=a, last=z), route, part)
        for part, (a, z) in zip(parts, ends, strict=True)
    ]


def _price(offer: Offer) -> str:
    if offer.cost is None:
        return tr("price varies")
    if offer.cost < 0:
        return tr("pays {xp} XP", xp=-offer.cost)
    return tr("{xp} XP", xp=offer.cost) if offer.cost else ""


def _label(offer: Offer) -> str:
    return offer.with_word("…").shown if offer.lacks else offer.label


def _note(content: Content, offer: Offer) -> str:
    taught = effect_descriptions.paragraph(content, offer.technique) if offer.technique else ""
    return " ".join(filter(None, (offer.note, taught)))


def _choice(offer: Offer) -> Choice[Offer]:
    return Choice(offer.typed, offer, translated=lambda: offer.label)


def offer_choices(offers: Sequence[Offer]) -> list[Choice[Offer]]:
    return [_choice(offer) for offer in offers]


def _option(content: Content, offer: Offer, head: str = "") -> Option:
    label = " · ".join(filter(None, (_label(offer).removeprefix(head).strip(), _price(offer))))
    return Option(label, _choice(offer).key, _note(content, offer))


def category_after(category: str) -> str:
    """The category to show after a purchase: Knacks after a sorcery, which needs them, or else the same one."""
    return Shelf.KNACKS.value if category == Shelf.SORCERY else category


class Shop(NamedTuple):
    table: SeaTable
    hero: Hero
    creating: bool
    route: Callable[[str, str], Route]
    """From a step and a category. The steps are `category`, `pick`, `typed` and the key of an unfinished offer."""

    def _stock(self) -> dict[Shelf, list[Offer]]:
        return shelves.stock(
            self.table.content, self.hero, creating=self.creating, house=house_rules.for_sale(self.table)
        )

    def _menus(self, offers: Sequence[Offer], category: str) -> list[Menu]:
        groups: dict[str, list[Option]] = {}
        for offer in offers:
            groups.setdefault(offer.group or tr("Buy"), []).append(_option(self.table.content, offer))
        return [
            menu for group, items in groups.items() for menu in range_menus(group, self.route("pick", category), items)
        ]

    def rows(self, category: str) -> list[Row]:
        pages: dict[str, list[Menu]] = {}
        kinds: list[Option] = []
        for shelf, offers in self._stock().items():
            for part, start in enumerate(range(0, len(self._menus(offers, shelf)), _MENUS), 1):
                # The page is in the ids of buttons, so it is the same in every language.
                page, label, note = shelf.value, tr_name(shelf.value), _SHELF_NOTES[shelf](most=prices.DISADVANTAGE_CAP)
                if part > 1:
                    page, label, note = (
                        f"{page}, part {part}",
                        tr("{category}, part {number}", category=label, number=part),
                        "",
                    )
                pages[page] = self._menus(offers, page)[start : start + _MENUS]
                kinds.append(Option(label, page, note))
        category = category if category in pages else next(iter(pages))
        kinds = [replace(kind, selected=kind.value == category) for kind in kinds]
        return [Menu(tr("What kind of thing?"), self.route("shelf", category), kinds), *pages[category]]

    async def read_purchase(self, interaction: Interaction, step: str, category: str, buttons: Row) -> str | None:
        """The purchase that a tap or a form names, as it would be typed. None while a menu or form asks for more."""
        if step == "typed":
            return filled(interaction)["typed"]
        key = chosen(interaction)[0] if step == "pick" else step
        offer = names.pick(
            key, offer_choices([offer for offers in self._stock().values() for offer in offers]), tr("offer")
        )
        if form := filled(interaction):
            price = form.get("price", "").strip()
            if price and not price.isdecimal():
                raise Refusal(tr("The price must be a whole number. Type it in digits."))
            return f"{offer.finished(purchase_requests.quoted(form['word'])) if offer.lacks else offer.typed} {price}"
        route, listed = self.route(key, category), shelves.completions(self.table.content, self.hero, offer)
        if step != "pick":
            offer = names.pick(chosen(interaction)[0], offer_choices(listed), tr("offer"))
        elif listed:
            rows = [
                *range_menus(
                    tr("Choose one"), route, [_option(self.table.content, each, offer.label) for each in listed]
                )[:4],
                buttons,
            ]
            left = [text.bold(tr("{xp} XP left", xp=self.hero.xp))]
            await replies.show(interaction, Card(offer.label.removesuffix(":"), [offer.note], rows, question=left))
            return None
        fields = [Field("word", tr("Which?"), offer.note, limit=60)] if offer.lacks else []
        fields += (
            [Field("price", tr("Price in XP"), tr("As agreed with the GM"), limit=3)] if offer.cost is None else []
        )
        if not fields:
            return offer.typed
        await show_form(interaction, _label(offer), route, *fields)
        return None
