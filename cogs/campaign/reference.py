"""/rule: any rule or entry of either game, anywhere."""

from collections.abc import Callable

from discord import app_commands
from rapidfuzz import fuzz, process

from bot.cards import text
from bot.cards.card import MENU_SIZE
from bot.ui import replies, topics
from bot.ui.actions import Interaction
from bot.ui.topics import Found, Shelf
from cogs.common.cog import Cog, command
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.names import fold
from rules.core.table import AnyTable
from rules.language.translate import tr
from rules.reference.topics import Reference, Topic

Search = Callable[[Reference, str, AnyTable | None], list[Topic]]

_NEAR = 70


def _misspelt(book: Reference, typed: str, table: AnyTable | None) -> list[Topic]:
    known = book.topics(table)
    near = process.extract(fold(typed), [fold(each.title) for each in known], scorer=fuzz.ratio, score_cutoff=_NEAR)
    return [known[at] for _, _, at in near]


def _search(within: Shelf, typed: str, *ways: Search) -> list[Found]:
    """What the first way that finds anything finds. Each tries the game played here before the other."""
    for way in ways:
        found: list[Found] = []
        for game, book in within.books.items():
            found += [(game, topic) for topic in way(book, typed, within.table(game))]
            if found and game == within.game:
                break
        if found:
            return found
    return []


def _labelled(within: Shelf, typed: str) -> list[Found]:
    """What autocomplete sent. A phone sends the label that was shown if the command is edited afterwards."""
    everything = [(game, topic) for game in within.books for topic in within.topics(game)]
    for in_english in (False, True):
        if found := [each for each in everything if typed == text.fit(within.label(each, in_english=in_english), 100)]:
            return found
    return []


class Rules(Cog):
    @command()
    @app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
    @app_commands.allowed_installs(guilds=True, users=True)
    @app_commands.describe(
        topic="A rule, or the name of a skill, weapon, Advantage or the like (default: the contents)",
        public="Show it to everyone here",
    )
    async def rule(self, interaction: Interaction, topic: str = "", public: bool = False) -> None:
        """Look up a rule of either game, anywhere."""
        within, typed = await topics.shelf(interaction), limits.text(topic, tr("topic"), 200)
        if not typed:
            await replies.show(
                interaction, topics.contents_card(within, [within.game] if within.game else [*within.books])
            )
            return
        exact = _labelled(within, typed) + _search(within, typed, Reference.named)
        named = list({(game, each.english_label): (game, each) for game, each in exact}.values())
        found = named or _search(within, typed, Reference.like, Reference.mentioning, _misspelt)
        if within.game and not _labelled(within, typed) and all(game != within.game for game, _ in found):
            book, table = within.books[within.game], within.table(within.game)
            if own := book.like(typed, table) or book.mentioning(typed, table):
                named, found = [], [*((within.game, topic) for topic in own), *found]
        if not found:
            raise Refusal(
                tr(
                    "I have no rule about “{typed}”. /rule with no topic shows the contents.",
                    typed=typed[: limits.NAME],
                )
            )
        if not named and len(found) > 1:
            await replies.show(
                interaction, topics.list_card(within, tr("Rules about “{typed}”", typed=typed[: limits.NAME]), found)
            )
        elif public:
            await replies.announce(interaction, topics.topic_card(within, found[0], found[1:]))
        else:
            await topics.show(interaction, within, found[0], found[1:])

    @rule.autocomplete("topic")
    async def _topics(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        within, typed = await topics.shelf(interaction), typed[: limits.NAME]
        found = _search(within, typed, Reference.like, _misspelt)
        found.sort(key=lambda each: not fold(each[1].title).startswith(fold(typed)))
        labels = (text.fit(within.label(each), 100) for each in found[:MENU_SIZE])
        return [app_commands.Choice(name=label, value=label) for label in labels]
