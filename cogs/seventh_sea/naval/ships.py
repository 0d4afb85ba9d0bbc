"""/ship: a ship and its crew, and naval combat."""

from dataclasses import replace

from discord import app_commands

from bot.cards import text
from bot.cards.card import Card, page_turns
from bot.cards.gauges import pips
from bot.ui import replies
from bot.ui.actions import Interaction, action
from bot.ui.moves import play
from cogs.common import options as shared
from cogs.common.cog import command
from cogs.seventh_sea.cards import naval
from cogs.seventh_sea.naval import options as offer
from cogs.seventh_sea.naval import stores
from cogs.seventh_sea.naval.combat import suggestion_button
from cogs.seventh_sea.options import SeaCog
from rules.core import names
from rules.language.translate import colon, tr, tr_context, tr_name, tr_plural
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.naval import attacks, blanks, crews, forces, rounds, ships, tactics
from rules.seventh_sea.naval.ships import Ship, ShipChanges
from rules.seventh_sea.wording import naval as wording

_TRAITS = "Such as Cannons 3; Hull 4; Legend 2; Size 6; Gun Decks 2; Hull Plating 1"
_SOUL = "+1k1 for one of the Soul Points that St. Rogers has given the ship"


def _sheet(table: SeaTable, ship: Ship) -> list[str]:
    captain, legend = forces.in_command(table, ship), ships.legend(table, ship)
    marks = [
        tr("Commanded by {commander}", commander=captain.name) if captain else tr("No captain"),
        tr("incognito") if ship.incognito else "",
        tr_context("ship", "the party's") if ship.party else "",
        tr_context("ship", "hidden") if ship.hidden else "",
        wording.fate(crews.fate(table, ship)),
    ]
    lines: list[str] = [text.quiet(" · ".join(filter(None, marks)))]
    if not (ship.party or forces.commands(table, ship)):
        return [*lines, tr("Legend {legend}", legend=legend)]
    figures = [tr_plural("{count} Wound fills a level", "{count} Wounds fill a level", ship.wounds_a_level)]
    if (armor_tn := blanks.number(table, "Ship Armor TN", ship)) is not None:
        figures.append(tr("Armor TN {tn}", tn=armor_tn))
    lines += [naval.hull_gauge(crews.hull_damage(table, ship)), " · ".join(figures)]
    if ship.reputation:
        soul = tr("Soul {soul} · Reputation {reputation}", soul=ship.soul, reputation=ship.reputation)
        lines.append(f"{pips(ship.soul, ship.reputation)} {soul}")
    fittings = [naval.ratings(ships.ratings(ship, ("Gun Decks", "Boarding Parties")))]
    fittings += [tr("Hull Plating {plating}", plating=ship.plating)] if ship.plating else []
    fittings += [tactics.name(table, key) for key in attacks.carried_shot(table.content, ship)]
    lines += [
        "",
        text.bold(tr("The ship")),
        naval.ratings(ships.ratings(ship, ships.SHIP_TRAITS)),
        " · ".join(fittings),
    ]
    lines += [text.quiet(tr("Legend {legend} with its captain", legend=legend))] if legend != ship.legend else []
    lines += [
        "",
        text.bold(
            tr_plural("The crew, about {count} hand", "The crew, about {count} hands", ships.MEN_A_RANK * ship.size)
        ),
    ]
    lines.append(naval.ratings(ships.ratings(ship, ships.CREW_TRAITS)))
    lines += [tr("Short-handed: +{penalty} on every TN", penalty=ship.short_handed)] if ship.short_handed else []
    if aboard := [hero.name for key in ship.aboard if (hero := table.get(Hero, key)) and table.visible(hero)]:
        lines.append(tr("Aboard: {heroes}", heroes=names.listing(aboard)))
    if ship.goods.piles or any(ship.goods.purse.values()):
        heading, *held = stores.lines(table, ship)
        lines += ["", heading, text.fit(", ".join(held), 600)]
    return lines


def _ship_card(table: SeaTable, ship: Ship) -> Card:
    return Card(ship.name, _sheet(table, ship))


@action("sea.ship.list")
async def list_ships(interaction: Interaction, page: int) -> None:
    table = await replies.current_table(interaction)
    known = [choice.value for choice in forces.choices(table, Ship)]
    if not known:
        await replies.show(interaction, Card(tr("Ships"), [tr("None yet. /ship add makes one.")]))
        return
    [ship], turning = page_turns(known, page, 1, list_ships)
    await replies.show(interaction, replace(_ship_card(table, ship), rows=[turning]))


def _rules_card(table: SeaTable) -> Card:
    rules = blanks.entered(table)
    lines: list[str] = []
    for name, blank in blanks.BLANKS.items():
        lines.append(text.join(text.bold(tr_name(name)), " ", blanks.rule_text(name, rules)))
        if name not in rules:
            if blank.example:
                lines.append(text.quiet(tr("Suggested: {example}", example=blanks.shown(blank.example))))
            else:
                lines.append(text.quiet(tr("Choose {choices}", choices=blank.hint)))
    lines += ["", tr("These take a note or effects from /house:")]
    lines += [
        text.join(text.bold(tactics.name(table, name)), colon(), text.fit(wording.note(table, name), 150))
        for name in table.content.naval_blanks
    ]
    buttons = suggestion_button(table) if table.is_gm else []
    ours = [tr("The suggestions are Chronicler's own, not the book's.")] if blanks.suggestions(table) else []
    return Card(tr("What the book leaves to the GM at sea"), lines, [buttons], question=ours)


class Ships(SeaCog):
    ship = app_commands.Group(name="ship", description="7th Sea: ships, their crews and naval combat.")

    @command(ship)
    @app_commands.describe(name="Its name", traits=_TRAITS, captain="Who commands it (default: you)", **offer.COMMAND)
    async def add(
        self,
        interaction: Interaction,
        name: str,
        traits: str = "",
        captain: shared.Anyone = "",
        officer: str = "",
        party: bool | None = None,
        hidden: bool = False,
    ) -> None:
        """Make a ship with its crew. A player's is shared by the whole party."""
        await play(interaction, ships.add, name, traits, captain=captain, officer=officer, party=party, hidden=hidden)

    @command(ship)
    @app_commands.describe(
        ship="Which ship (default: the party's)",
        traits="What to set, such as Wounds 0; Discipline 4; Size 5; Chain Shot; Incognito 1",
        name="A new name",
        captain="Who commands it",
        aboard="The heroes who sail in it, where the party has several ships",
        **offer.COMMAND,
    )
    async def edit(
        self,
        interaction: Interaction,
        ship: offer.AShip = "",
        traits: str = "",
        name: str = "",
        captain: shared.Anyone = "",
        officer: str = "",
        aboard: shared.Crowd = "",
        party: bool | None = None,
        hidden: bool | None = None,
    ) -> None:
        """Refit or repair a ship, or change its crew or captain."""
        await play(
            interaction,
            ships.edit,
            ship,
            ShipChanges(
                traits=traits, name=name, captain=captain, officer=officer, aboard=aboard, party=party, hidden=hidden
            ),
        )

    @command(ship)
    @app_commands.describe(ship="Which ship (default: all of them)")
    async def show(self, interaction: Interaction, ship: offer.AShip = "") -> None:
        """Show a ship and its crew, privately."""
        if not ship:
            await list_ships.run(interaction, 0)
            return
        table = await replies.current_table(interaction)
        await replies.show(interaction, _ship_card(table, forces.find(table, Ship, ship)))

    @command(ship)
    @app_commands.describe(ship="Which ship")
    async def remove(self, interaction: Interaction, ship: offer.AShip) -> None:
        """Remove a ship from the campaign (GM)."""
        await play(interaction, forces.remove, Ship, ship)

    @command(ship)
    @app_commands.describe(
        tn="The Target Number",
        trait="What is rolled (default: Proficiency)",
        bonus="Dice or points that the GM grants, such as 1k0 or +5",
        soul=_SOUL,
        ship="Which ship (default: the party's)",
        label=shared.LABEL,
    )
    async def roll(
        self,
        interaction: Interaction,
        tn: int | None = None,
        trait: offer.ShipTrait = "",
        bonus: str = "",
        soul: bool = False,
        ship: offer.AShip = "",
        label: str = "",
    ) -> None:
        """Roll for a crew, as when it rides out a storm."""
        await play(interaction, crews.roll, ship, trait, tn=tn, bonus=bonus, soul=soul, label=label)

    @command(ship)
    @app_commands.describe(ours="One side (default: the party's ships)", theirs="The other (default: the GM's)")
    async def fight(self, interaction: Interaction, ours: offer.Ships = "", theirs: offer.Ships = "") -> None:
        """Start a naval combat, or bring more ships into it (GM)."""
        await play(interaction, rounds.start, ours, theirs)

    @command(ship)
    @app_commands.describe(
        tactic="The Tactic",
        soul="Spend a Soul Point for +1k1 on Initiative",
        ship="Which ship (default: yours)",
        label=shared.LABEL,
    )
    async def tactic(
        self,
        interaction: Interaction,
        tactic: offer.Tactic,
        soul: bool = False,
        ship: offer.AShip = "",
        label: str = "",
    ) -> None:
        """Choose a ship's Tactic in a naval combat."""
        await play(interaction, rounds.set_tactic, tactic, ship, soul=soul, label=label)

    @command(ship)
    @app_commands.describe(
        target="The enemy ship (default: the only one)",
        board="Send a boarding party",
        shot="Special shot to fire",
        soul=_SOUL,
        label=shared.LABEL,
    )
    async def attack(
        self,
        interaction: Interaction,
        target: offer.AShip = "",
        board: bool = False,
        shot: offer.Shot = "",
        soul: bool = False,
        label: str = "",
    ) -> None:
        """Fire a gun deck or send boarders, on your ship's turn."""
        await play(interaction, attacks.attack, "boarders" if board else "cannon", target, shot, soul=soul, label=label)

    @command(ship, name="range")
    @app_commands.describe(
        target="The other ship", distance="In feet; 0 forgets it", ship="Which ship (default: the party's)"
    )
    async def range_(
        self, interaction: Interaction, target: offer.AShip, distance: int, ship: offer.AShip = ""
    ) -> None:
        """Set the range between two ships, for the tracker."""
        await play(interaction, ships.set_range, ship, target, distance)

    @command(ship)
    @app_commands.describe(ship="Only this ship leaves, and the combat goes on")
    async def end(self, interaction: Interaction, ship: offer.AShip = "") -> None:
        """End the naval combat, or take one ship out of it (GM)."""
        await (play(interaction, rounds.withdraw, ship) if ship else play(interaction, rounds.end))

    @command(ship)
    @app_commands.describe(
        blank="What the book leaves out (default: list them all)",
        rule="Your rule, such as 5*Rudder + 5, or Combat + Cannons keep Combat; none takes it out",
    )
    async def rule(self, interaction: Interaction, blank: offer.NavalBlank = "", rule: str = "") -> None:
        """See the naval rules that the book leaves blank, or enter your own (GM)."""
        if rule:
            await play(interaction, blanks.fill, blank, rule)
        else:
            await replies.show(interaction, _rules_card(await replies.current_table(interaction)))
