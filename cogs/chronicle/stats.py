"""/stats."""

from discord import app_commands

from bot.cards import text
from bot.cards.card import MENU_SIZE, Card, Menu, Option, paged
from bot.ui import replies
from bot.ui.actions import Interaction, action, chosen
from cogs.chronicle.readers import Reader, chapter_menu, offer_chapters
from cogs.common import options as offer
from cogs.common.cog import Cog, command
from rules.chronicle import statistics_wording
from rules.chronicle.statistics import Statistics
from rules.core.table import ref
from rules.language.translate import tr

_THE_TABLE = 0


async def _card(reader: Reader, typed: str, character_id: int, page: int) -> Card:
    table, outline = reader.table, await reader.outline()
    character = table.find(ref(character_id), retired=True) if character_id else None
    chapter, statistics = outline.find(typed), Statistics(table)
    async for moment in reader.read(outline, chapter):
        statistics.count(moment.events)
    if character:
        lines = statistics_wording.in_full(table, statistics.of(character))
    else:
        sections = statistics_wording.sections(table, statistics.of_table())
        lines = [line for name, block in sections for line in ("", text.bold(name), *block)]
    # Translators: all the people who play, not the furniture.
    everyone = tr("The table")
    whose = [(everyone, _THE_TABLE), *((one.name, one.id) for one in table.characters()[: MENU_SIZE - 1])]
    items = [Option(name, str(key), selected=key == character_id) for name, key in whose]
    rows = [
        Menu(tr("Whose"), pick_character(chapter.key), items),
        chapter_menu(outline, chapter, pick_chapter(character_id)),
    ]
    card = Card(f"{character.name if character else everyone} · {chapter.title}", lines, rows)
    return paged(card, page, lambda to: show_stats(chapter.key, character_id, to))


@action("stats")
async def show_stats(interaction: Interaction, chapter: str, character_id: int, page: int) -> None:
    reader = Reader(interaction, await replies.current_table(interaction))
    await replies.show(interaction, await _card(reader, chapter, character_id, page))


@action("stats.character")
async def pick_character(interaction: Interaction, chapter: str) -> None:
    await show_stats.run(interaction, chapter, int(chosen(interaction)[0]), 0)


@action("stats.chapter")
async def pick_chapter(interaction: Interaction, character_id: int) -> None:
    await show_stats.run(interaction, chosen(interaction)[0], character_id, 0)


class Stats(Cog):
    @command()
    @app_commands.describe(
        character="Whose figures (default: the whole table's)",
        of="A scene, a game session or the campaign (default: the campaign)",
    )
    @app_commands.autocomplete(of=offer_chapters)
    async def stats(self, interaction: Interaction, character: offer.Anyone = "", of: str = "") -> None:
        """Count rolls, tokens earned and spent, and what is most and least used. Only you see the answer."""
        table = await replies.current_table(interaction)
        whose = table.find(character, retired=True).id if character else _THE_TABLE
        await show_stats.run(interaction, of.strip(), whose, 0)
