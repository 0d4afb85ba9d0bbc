"""The cards of /rule, and the buttons that lead to them from anywhere."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards import text
from bot.cards.card import MENU_SIZE, Button, Card, Menu, Option, Row, menus, paged
from bot.ui import replies
from bot.ui.actions import Interaction, action, chosen
from rules.core.errors import Forbidden, Refusal
from rules.core.names import fold
from rules.core.table import AnyTable
from rules.language.translate import tr, tr_name
from rules.reference.topics import Reference, Topic

Found = tuple[str, Topic]
"""A topic, with the key of its game."""

_LISTED = 4 * MENU_SIZE


class Shelf:
    """The rules within reach: both games', and with a campaign here, its game's first and its house entries."""

    def __init__(self, interaction: Interaction, table: AnyTable | None) -> None:
        self.game = table.campaign.game if table else None
        self._table = table
        uis = interaction.client.uis
        self.books: dict[str, Reference] = {
            key: uis[key].game.reference for key in sorted(uis, key=lambda key: key != self.game)
        }

    def table(self, game: str) -> AnyTable | None:
        return self._table if game == self.game else None

    def topics(self, game: str) -> list[Topic]:
        return self.books[game].topics(self.table(game)) if game in self.books else []

    def get(self, game: str, key: str) -> Found:
        for topic in self.topics(game):
            if topic.key == key:
                return game, topic
        raise Refusal(tr("That entry is no longer there. Look it up again with /rule."))

    def label(self, found: Found, *, in_english: bool = False) -> str:
        game, topic = found
        label = topic.english_label if in_english else topic.label
        return label if game == self.game else f"{label} · {self.books[game].title}"


async def shelf(interaction: Interaction) -> Shelf:
    return Shelf(interaction, await replies.current_table(interaction) if replies.campaign_here(interaction) else None)


def _options(within: Shelf, listed: Sequence[Found]) -> list[Option]:
    return [Option(within.label(found), f"{found[0]} {found[1].key}", "".join(found[1].lines[:1])) for found in listed]


def topic_card(within: Shelf, found: Found, others: Sequence[Found] = ()) -> Card:
    """A topic, with a menu of its namesakes and of what it refers to."""
    game, topic = found
    book = within.books[game]
    ruling = ["", text.join(text.bold(tr("Our ruling:")), " ", topic.ruling)] if topic.ruling else []
    related = [*others, *((game, each) for name in topic.see for each in book.named(name, within.table(game))[:1])]
    items = list({item.value: item for item in _options(within, related)}.values())
    rows: list[Row] = [Menu(tr("See also"), pick(), items[:MENU_SIZE])] if items else []
    foreign = (
        [text.bold(tr("This is from {book}, which is not played here.", book=book.title))]
        if within.game not in (None, game)
        else []
    )
    return Card(within.label(found), [*foreign, *topic.lines, *ruling], rows)


async def show(
    interaction: Interaction, within: Shelf, found: Found, others: Sequence[Found] = (), page: int = 0
) -> None:
    card, at = topic_card(within, found, others), (found[0], found[1].key)
    buttons = [Button(tr("Show everyone"), share(*at)), Button(tr("Contents"), contents(found[0]))]
    await replies.show(interaction, paged(replace(card, rows=[*card.rows, buttons]), page, lambda to: turn(*at, to)))


def list_card(within: Shelf, title: str, listed: Sequence[Found]) -> Card:
    more = (
        [tr("The first {shown} of {total}. Type more of the name.", shown=_LISTED, total=len(listed))]
        if len(listed) > _LISTED
        else []
    )
    return Card(title, more, menus(tr("Choose"), pick(), _options(within, listed[:_LISTED])))


def contents_card(within: Shelf, games: Sequence[str]) -> Card:
    rows: list[Row] = []
    for game in games:
        kinds: dict[str, int] = {}
        for topic in within.topics(game):
            kinds[topic.kind] = kinds.get(topic.kind, 0) + 1
        rows += menus(
            within.books[game].title,
            browse(game),
            [Option(f"{tr_name(kind)} ({count})", kind) for kind, count in kinds.items()],
        )
    return Card(tr("Rules at hand"), [tr("Choose a kind of entry, or type a name in /rule topic:.")], rows)


def offers(interaction: Interaction, table: AnyTable, refusal: Forbidden) -> list[Button]:
    """Buttons to the rules that a refusal rests on."""
    behind = table.game.reference.behind(refusal.breach, table)
    return [
        Button(tr("Rule: {topic}", topic=text.fit(topic.title, 40)), read(table.campaign.game, topic.key))
        for topic in behind
    ]


@action("rule.read")
async def read(interaction: Interaction, game: str, key: str) -> None:
    """In a new message, so that the refusal keeps its other buttons."""
    within = await shelf(interaction)
    found = within.get(game, key)
    await replies.whisper(interaction, paged(topic_card(within, found), 0, lambda to: turn(game, key, to)))


@action("rule.turn")
async def turn(interaction: Interaction, game: str, key: str, page: int) -> None:
    within = await shelf(interaction)
    await show(interaction, within, within.get(game, key), page=page)


@action("rule.pick")
async def pick(interaction: Interaction) -> None:
    game, _, key = chosen(interaction)[0].partition(" ")
    await turn.run(interaction, game, key, 0)


@action("rule.share")
async def share(interaction: Interaction, game: str, key: str) -> None:
    within = await shelf(interaction)
    card = topic_card(within, within.get(game, key))
    # An answer to the press itself works even where the bot is not in the channel.
    await replies.answer(interaction, card, "public")


@action("rule.contents")
async def contents(interaction: Interaction, game: str) -> None:
    within = await shelf(interaction)
    await replies.show(interaction, contents_card(within, [game] if game in within.books else list(within.books)))


@action("rule.browse")
async def browse(interaction: Interaction, game: str) -> None:
    within, kind = await shelf(interaction), chosen(interaction)[0]
    listed = sorted((topic for topic in within.topics(game) if topic.kind == kind), key=lambda topic: fold(topic.title))
    await replies.show(interaction, list_card(within, tr_name(kind), [(game, topic) for topic in listed]))
