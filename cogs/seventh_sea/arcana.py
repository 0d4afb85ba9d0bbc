"""/arcana."""

from collections.abc import Sequence

from discord import app_commands
from discord.app_commands import Transform

from bot.cards.card import Button, Card, Option, Row, menus
from bot.ui import replies
from bot.ui.actions import Interaction, action, chosen
from bot.ui.moves import play
from cogs.common import options as shared
from cogs.common.cog import command
from cogs.common.options import Given
from cogs.seventh_sea import options as offer
from rules.core.events import Event
from rules.core.table import ref
from rules.language.translate import tr
from rules.seventh_sea.arcana import hubrises, virtues
from rules.seventh_sea.arcana.hubrises import BoughtOff, Gripped
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.wording.arcana import what_it_does


def _choices(table: SeaTable, given: Given) -> offer.Choices:
    return virtues.choices(table.content, offer.actor(table, given))


Asked = Transform[str, offer.SeaOffer(_choices, free=True)]


def _ways_out(hero: Hero) -> Row:
    met = Button(tr("It is met (GM)"), release(hero.id, False))
    return [met, Button(tr("Buy it off (1 Drama)"), release(hero.id, True))] if hero.is_players else [met]


def follow_ups(table: SeaTable, events: Sequence[Event]) -> list[Row]:
    gripped = (table.get(Hero, event.character) for event in events if isinstance(event, Gripped))
    freed = (event.character for event in events if isinstance(event, BoughtOff))
    return [
        *map(_ways_out, filter(None, gripped)),
        *([Button(tr("Counter (GM, 1 Drama)"), counter(hero), "danger")] for hero in filter(None, freed)),
    ]


def sheet(table: SeaTable, hero: Hero) -> dict[str, list[str]]:
    arcanum = virtues.in_force(table, hero)
    return (
        {tr("Arcana"): [f"{table.content.cards[arcanum.card].label}, {arcanum.label}", what_it_does(arcanum)]}
        if arcanum
        else {}
    )


@action("sea.arcana.release")
async def release(interaction: Interaction, hero: int, paying: bool) -> None:
    await play(interaction, hubrises.release, ref(hero), paying=paying)


@action("sea.arcana.counter")
async def counter(interaction: Interaction, hero: int) -> None:
    await play(interaction, hubrises.tempt, ref(hero))


@action("sea.arcana.use")
async def use_with_choice(interaction: Interaction, hero: int) -> None:
    target, _, choice = chosen(interaction)[0].partition(":")
    await play(interaction, virtues.use, ref(hero), choice, target)


class Arcana(offer.SeaCog):
    arcana = app_commands.Group(name="arcana", description="Virtues, Hubrises, Wiles and Flaws.")

    @command(arcana)
    @app_commands.rename(as_="as")
    @app_commands.describe(
        choice="For Focused, two Traits; for Exemplary, Worldly or Resourceful, a skill",
        target="For Courageous, Insightful or Hateful: who",
        as_=offer.ROLL_OPTIONS["as_"],
    )
    async def use(
        self, interaction: Interaction, choice: Asked = "", target: shared.Anyone = "", as_: shared.Controlled = ""
    ) -> None:
        """Spend Drama on your Virtue, or on a villain's Wile."""
        table = await replies.current_table(interaction)
        hero = table.acting(as_)
        if (
            not (choice or target)
            and (arcanum := virtues.in_force(table, hero))
            and (ways := virtues.ways(table, hero))
        ):
            items = [Option(way.label, f"{way.target}:{way.choice}") for way in ways]
            rows = menus(tr("Choose"), use_with_choice(hero.id), items)[:5]
            await replies.show(
                interaction,
                Card(arcanum.label, [what_it_does(arcanum), tr("Costs {drama} Drama", drama=arcanum.drama)], rows),
            )
        else:
            await play(interaction, virtues.use, as_, choice, target)

    @command(arcana)
    @app_commands.rename(as_="as")
    @app_commands.describe(
        character="The hero or villain", how="What it would have them do", as_="The hero who pays for a Flaw"
    )
    async def tempt(
        self, interaction: Interaction, character: shared.Anyone, how: str = "", as_: shared.Controlled = ""
    ) -> None:
        """Spend 1 Drama on a hero's Hubris (GM), or on a villain's Flaw."""
        await play(interaction, hubrises.tempt, character, how, as_)

    @command(arcana)
    @app_commands.describe(character="Whose (default: yours)")
    async def end(self, interaction: Interaction, character: shared.Controlled = "") -> None:
        """Buy off your Hubris for 1 Drama. From the GM, this says that it is met."""
        await play(interaction, hubrises.release, character)
