"""/drama, and the card on which it is bid."""

from discord import app_commands

from bot.cards import text
from bot.cards.card import Button, Card
from bot.cards.events import byline
from bot.ui.actions import Interaction, action
from bot.ui.moves import play
from cogs.common import options as shared
from cogs.common.cog import command
from cogs.seventh_sea import options as offer
from rules.language.translate import tr
from rules.seventh_sea.adventuring import drama as rules
from rules.seventh_sea.adventuring.drama import Bid
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.effects import points
from rules.seventh_sea.wording.arcana import threat

_POOL = "The GM's own pool, in place of a character's"


def _bid_title(bid: Bid) -> str:
    """While the bidding goes on it gives the latest bid, which is the news that a ping brings."""
    tempted = bid.purpose == "hubris"
    if bid.outcome or bid.bids == 1:
        return tr("The GM tempts {hero}", hero=bid.name) if tempted else tr("{hero} spends Drama", hero=bid.name)
    if bid.gms_turn:
        return tr("{hero} resists", hero=bid.name) if tempted else tr("{hero} insists", hero=bid.name)
    return tr("The GM presses {hero}", hero=bid.name) if tempted else tr("The GM counters {hero}", hero=bid.name)


def bid_card(table: SeaTable, bid: Bid) -> Card:
    tempted, lines = bid.purpose == "hubris", [bid.text]
    if (hero := table.get(Hero, bid.character)) and not bid.outcome:
        lines += [threat(table.content, hero)] if tempted else []
        purses = [f"{bid.name} {points.drama_of(table, hero)}", tr("GM {points}", points=points.gm_drama(table))]
        purses += [tr("{points} more against {hero}", points=hero.unlucky, hero=bid.name)] if hero.unlucky else []
        lines.append(text.quiet(tr("Drama left: {totals}", totals=", ".join(purses))))
    if bid.bids > 1:
        lines.append(
            text.quiet(
                tr("{points} Drama bid in all", points=bid.bids)
                if bid.outcome
                else tr("{points} Drama bid so far", points=bid.bids)
            )
        )
    if bid.gms_turn and tempted:
        question, labels = tr("GM, do you let it go or press on?"), (tr("Let it go"), tr("Press on (1 Drama)"))
    elif bid.gms_turn:
        question, labels = tr("GM, do you allow it?"), (tr("Allow"), tr("Counter (1 Drama)"))
    elif tempted:
        question, labels = (
            tr("{hero}, do you give in or resist?", hero=bid.name),
            (tr("Give in"), tr("Resist (1 Drama)")),
        )
    else:
        question, labels = (
            tr("{hero}, do you give in or insist?", hero=bid.name),
            (tr("Give in"), tr("Insist (1 Drama)")),
        )
    buttons = [
        Button(labels[0], answer(bid.id, bid.bids, False), "success"),
        Button(labels[1], answer(bid.id, bid.bids, True), "danger"),
        *([Button(tr("Rule it out"), decline(bid.id))] if bid.gms_turn and bid.bids == 1 else []),
    ]
    who = byline(table, bid.character, bid.name)
    return Card(_bid_title(bid), lines, [buttons], "asking", [question], bid.character, byline=who)


@action("sea.bid")
async def answer(interaction: Interaction, bid: int, bids: int, again: bool) -> None:
    await play(interaction, rules.answer_bid, bid, bids, again)


@action("sea.bid.decline")
async def decline(interaction: Interaction, bid: int) -> None:
    await play(interaction, rules.decline, bid)


class Drama(offer.SeaCog):
    drama = app_commands.Group(name="drama", description="Drama Points.")

    @command(drama)
    @app_commands.describe(character="Who earns it", amount="How many points (default: 1)", gm=_POOL)
    async def give(
        self, interaction: Interaction, character: shared.Crowd = "", amount: int = 1, gm: bool = False
    ) -> None:
        """Give Drama to a hero (GM)."""
        await play(interaction, rules.adjust, character, amount, gm=gm)

    @command(drama, name="set")
    @app_commands.describe(character="Whose Drama", amount="The new total (default: 3)", gm=_POOL)
    async def set_drama(
        self, interaction: Interaction, character: shared.Crowd = "", amount: int = 3, gm: bool = False
    ) -> None:
        """Set a hero's Drama (GM)."""
        await play(interaction, rules.adjust, character, amount, to=True, gm=gm)

    @command(drama)
    @app_commands.rename(as_="as")
    @app_commands.describe(detail="What is so, such as A chandelier hangs within reach", as_=offer.ROLL_OPTIONS["as_"])
    async def spend(self, interaction: Interaction, detail: str, as_: shared.Controlled = "") -> None:
        """Spend a Drama Point on a small change to the scene. The GM may counter it."""
        await play(interaction, rules.spend, as_, detail)

    @command(drama)
    @app_commands.rename(as_="as")
    @app_commands.describe(as_=offer.ROLL_OPTIONS["as_"])
    async def reroll(self, interaction: Interaction, as_: shared.Controlled = "") -> None:
        """Throw your latest roll again and keep the better. The GM gains the point."""
        await play(interaction, rules.reroll_latest, as_)
