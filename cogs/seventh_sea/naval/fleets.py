"""/fleet: fleets and their battles."""

from discord import app_commands

from bot.cards import text
from bot.cards.card import Card, Menu, Option, menus, paged
from bot.ui import replies
from bot.ui.actions import Interaction, action, chosen
from bot.ui.moves import perform, play
from cogs.common import options as shared
from cogs.common.cog import command
from cogs.seventh_sea.cards import naval
from cogs.seventh_sea.naval import options as offer
from cogs.seventh_sea.options import SeaCog
from rules.language.translate import tr, tr_context, tr_plural
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.naval import battles, fleets, forces
from rules.seventh_sea.naval.fleets import Fleet, FleetChanges


def _sheet(table: SeaTable, fleet: Fleet) -> list[str]:
    admiral = forces.in_command(table, fleet)
    marks = [
        tr("Commanded by {commander}", commander=admiral.name) if admiral else tr("No admiral"),
        tr_context("fleet", "the party's") if fleet.party else "",
        tr_context("fleet", "hidden") if fleet.hidden else "",
    ]
    lines: list[str] = [text.quiet(" · ".join(filter(None, marks)))]
    if not (fleet.party or forces.commands(table, fleet)):
        return lines
    totals = fleet.totals(table.content)
    cost = (
        tr_plural("{points} of {count} point", "{points} of {count} points", fleet.budget, points=totals.points)
        if fleet.budget
        else tr_plural("{count} point", "{count} points", totals.points)
    )
    figures = tr("Strength {strength} · Defense {defense}", strength=totals.strength, defense=totals.defense)
    lines.append(f"{figures} · {cost}")
    lines += [tr("Features up to level {level}", level=fleet.level)] if fleet.level < 3 else []
    return [*lines, naval.roster(table.content, fleet.units)]


def _units_card(table: SeaTable, key: int) -> Card:
    """A fleet, with menus that add and dismiss units."""
    fleet = forces.get(table, Fleet, key)
    if not forces.commands(table, fleet):
        return Card(fleet.name, _sheet(table, fleet))
    units = table.content.units
    adding = [Option(f"{unit.label} ({unit.points})", unit.id, unit.summary) for unit in units.values()]
    rows = [
        Menu(tr("Add a unit (points)"), recruit(key, 1), adding),
        Menu(tr("Dismiss a unit"), recruit(key, -1), [Option(units[each].label, each) for each in fleet.units]),
    ]
    return Card(fleet.name, _sheet(table, fleet), rows)


@action("sea.fleet.yard")
async def show_units(interaction: Interaction, key: int) -> None:
    await replies.show(interaction, _units_card(await replies.current_table(interaction), key))


@action("sea.fleet.recruit")
async def recruit(interaction: Interaction, key: int, change: int) -> None:
    unit = chosen(interaction)[0]
    await perform(
        interaction, lambda move: fleets.recruit(move, key, unit, change), then=lambda table: _units_card(table, key)
    )


@action("sea.fleet.list")
async def list_fleets(interaction: Interaction, page: int) -> None:
    table = await replies.current_table(interaction)
    known = [choice.value for choice in forces.choices(table, Fleet)]
    if len(known) == 1:
        await show_units.run(interaction, known[0].id)
        return
    lines = [line for fleet in known for line in (text.bold(fleet.name), *_sheet(table, fleet), "")]
    own = [Option(fleet.name, str(fleet.id)) for fleet in known if forces.commands(table, fleet)]
    card = Card(
        tr("Fleets"), lines or [tr("None yet. /fleet add makes one.")], menus(tr("Change a fleet"), choose_fleet(), own)
    )
    await replies.show(interaction, paged(card, page, list_fleets))


@action("sea.fleet.open")
async def choose_fleet(interaction: Interaction) -> None:
    await show_units.run(interaction, int(chosen(interaction)[0]))


class Fleets(SeaCog):
    fleet = app_commands.Group(name="fleet", description="7th Sea: fleets and their battles.")

    @command(fleet)
    @app_commands.describe(
        name="Its name",
        units="Such as 2 Medium Ships; Marines. Leave it out to add them from a menu",
        admiral="Who commands it (default: you)",
        **offer.COMMAND,
    )
    async def add(
        self,
        interaction: Interaction,
        name: str,
        units: str = "",
        admiral: shared.Anyone = "",
        officer: str = "",
        party: bool | None = None,
        hidden: bool = False,
    ) -> None:
        """Build a fleet from the Warlord features. A player's is shared by the whole party."""
        await perform(
            interaction,
            lambda move: fleets.add(move, name, units, admiral=admiral, officer=officer, party=party, hidden=hidden),
            then=None if units else lambda table: _units_card(table, max(fleet.id for fleet in table.all(Fleet))),
        )

    @command(fleet)
    @app_commands.describe(
        fleet="Which fleet (default: the party's)",
        units="Counts to set, such as Marines 2; Archers 0",
        name="A new name",
        admiral="Who commands it",
        budget="GM: the most points that it may cost (0: no limit)",
        level="GM: the highest level of feature that it may have, 1 to 3",
        **offer.COMMAND,
    )
    async def edit(
        self,
        interaction: Interaction,
        fleet: offer.AFleet = "",
        units: str = "",
        name: str = "",
        admiral: shared.Anyone = "",
        officer: str = "",
        budget: int | None = None,
        level: int | None = None,
        party: bool | None = None,
        hidden: bool | None = None,
    ) -> None:
        """Change a fleet's units, admiral or limits."""
        await play(
            interaction,
            fleets.edit,
            fleet,
            FleetChanges(
                units=units,
                name=name,
                admiral=admiral,
                officer=officer,
                budget=budget,
                level=level,
                party=party,
                hidden=hidden,
            ),
        )

    @command(fleet)
    @app_commands.describe(fleet="Which fleet (default: all of them)")
    async def show(self, interaction: Interaction, fleet: offer.AFleet = "") -> None:
        """Show a fleet privately, with menus to add and dismiss units."""
        if fleet:
            await show_units.run(interaction, forces.find(await replies.current_table(interaction), Fleet, fleet).id)
        else:
            await list_fleets.run(interaction, 0)

    @command(fleet)
    @app_commands.describe(fleet="Which fleet")
    async def remove(self, interaction: Interaction, fleet: offer.AFleet) -> None:
        """Remove a fleet from the campaign (GM)."""
        await play(interaction, forces.remove, Fleet, fleet)

    @command(fleet)
    @app_commands.describe(ours="One fleet (default: the party's)", theirs="The other (default: the GM's)")
    async def battle(self, interaction: Interaction, ours: offer.AFleet = "", theirs: offer.AFleet = "") -> None:
        """Start a battle between two fleets (GM)."""
        await play(interaction, battles.start, ours, theirs)

    @command(fleet)
    async def end(self, interaction: Interaction) -> None:
        """End the fleet battle, or break it off (GM)."""
        await play(interaction, battles.end)
