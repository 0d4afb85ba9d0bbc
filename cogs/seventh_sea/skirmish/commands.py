"""/skirmish, and the part of /sea that is about fighting."""

from typing import cast

from discord import app_commands

from bot.ui.actions import Interaction
from bot.ui.moves import perform, play
from cogs.common import options as shared
from cogs.common.cog import command
from cogs.seventh_sea.options import ROLL_OPTIONS, SOUL, SeaCog, sea_group
from cogs.seventh_sea.rolling.saved_commands import attack_command
from cogs.seventh_sea.skirmish import acting
from cogs.seventh_sea.skirmish import options as offer
from rules.seventh_sea.adventuring import conditions, recovery
from rules.seventh_sea.rolling.plans import SoulUse
from rules.seventh_sea.skirmish import attacks, lifecycle, powers, soul_spends, turn_actions, turns
from rules.seventh_sea.skirmish.blows import PLAIN_ATTACK, AttackRequest
from rules.seventh_sea.skirmish.turn_actions import ActionRequest

_AS = "Act for another character"
_WHO = "Who (default: your character)"


class Skirmishes(SeaCog):
    skirmish = app_commands.Group(name="skirmish", description="Fights, in rounds and turns.")
    sea = sea_group()

    @command(skirmish)
    @app_commands.describe(
        who="Who fights (default: everyone here who is not hidden)",
        ambush="Who springs an ambush, with Stealth against the other side's Investigation",
        aboard="Whether the fight is on board a ship",
        stakes="What it is fought for, which the recap and the chronicle tell",
        label=shared.LABEL,
    )
    async def start(
        self,
        interaction: Interaction,
        who: shared.Crowd = "",
        ambush: shared.Crowd = "",
        aboard: bool = False,
        stakes: str = "",
        label: str = "",
    ) -> None:
        """Roll Initiative for everyone and open the first turn (GM)."""
        await play(interaction, lifecycle.start, who, ambush, aboard=aboard, stakes=stakes, label=label)

    @command(skirmish)
    @app_commands.describe(character=_WHO, label=shared.LABEL)
    async def join(self, interaction: Interaction, character: shared.ControlledCrowd = "", label: str = "") -> None:
        """Roll Initiative and join the skirmish late."""
        await play(interaction, lifecycle.join, character, label)

    @command(skirmish)
    @app_commands.describe(character=_WHO)
    async def leave(self, interaction: Interaction, character: shared.ControlledCrowd = "") -> None:
        """Flee or surrender, and drop out of the order."""
        await play(interaction, lifecycle.leave, character)

    @command(skirmish)
    @app_commands.rename(as_="as")
    @app_commands.describe(
        action="What to do; leave it out to see your whole turn",
        target="Whom to Guard, or whom to Hit or Throw in a grapple of several",
        item="What to reload",
        terrain="The ground that a move crosses",
        tn="The GM's TN to struggle free",
        free_raises="Free Raises that the GM grants on a Hit in a grapple",
        as_=_AS,
        label=shared.LABEL,
    )
    async def act(
        self,
        interaction: Interaction,
        action: offer.Action = "",
        target: shared.Anyone = "",
        item: offer.Carried = "",
        terrain: offer.Terrain = "",
        tn: int | None = None,
        free_raises: int = 0,
        as_: shared.ControlledCrowd = "",
        label: str = "",
    ) -> None:
        """Move, Guard, reload, stand, mount, or act in a Bind or a grapple."""
        if action:
            await play(
                interaction,
                turn_actions.act,
                as_,
                ActionRequest(
                    action, target=target, item=item, terrain=terrain, tn=tn, free_raises=free_raises, label=label
                ),
            )
        else:
            await acting.show_turn(interaction, as_, label)

    @command(skirmish, name="pass")
    async def pass_(self, interaction: Interaction) -> None:
        """End your turn. An action left over can Parry. The GM can skip anyone."""
        await play(interaction, turns.end_turn)

    @command(skirmish)
    async def delay(self, interaction: Interaction) -> None:
        """Hold your turn, and take it later in this round."""
        await play(interaction, turns.delay)

    @command(skirmish)
    @app_commands.rename(as_="as")
    @app_commands.describe(as_=_AS)
    async def resume(self, interaction: Interaction, as_: shared.Controlled = "") -> None:
        """Step in with the turn that you delayed."""
        await play(interaction, turns.step_in, as_)

    @command(skirmish)
    @app_commands.describe(aboard="True on a deck, False ashore", who="Who (default: everyone in the skirmish)")
    async def aboard(self, interaction: Interaction, aboard: bool, who: shared.Crowd = "") -> None:
        """Say who fights on board a ship, which the Rogers school asks (GM)."""
        await play(interaction, lifecycle.board, who, aboard)

    @command(skirmish)
    @app_commands.describe(winner="Who won (default: the only side left standing, if there is one)")
    async def end(self, interaction: Interaction, winner: shared.Crowd = "") -> None:
        """End the skirmish. Open attacks are settled by standing orders (GM)."""
        await play(interaction, lifecycle.end, winner)

    @command(sea, repeatable=True)
    @SOUL
    @app_commands.rename(as_="as", feet="range", cramped="reach")
    @app_commands.describe(
        label=shared.LABEL,
        **{**ROLL_OPTIONS, "raises": "Raises for +1k0 damage each", "as_": "Another character, or a whole gang"},
        target="Whom to attack; leave it out to tap through your turn",
        weapon="Default: the one in hand",
        maneuver="Feint, Disarm, Tag and so on; their Raises are added",
        feet="Distance in feet; it throws a knife or spear",
        arrow="A special arrow",
        cover="The GM's Armor TN for cover or darkness, or TN/Reduction",
        cramped="The GM's TN penalty for a Reach weapon",
        free_raises="Free Raises that the GM grants",
        gentle="Keep the lowest damage dice",
    )
    async def attack(
        self,
        interaction: Interaction,
        target: offer.Targets = "",
        weapon: offer.Weapon = "",
        maneuver: offer.Maneuvers = "",
        raises: int = 0,
        soul: str = "",
        about: offer.Circumstances = "",
        bonus: str = "",
        feet: int = 0,
        arrow: offer.Arrow = "",
        cover: str = "",
        cramped: int = 0,
        free_raises: int = 0,
        gentle: bool = False,
        as_: shared.ControlledCrowd = "",
        label: str = "",
    ) -> None:
        """Attack, from the roll to the Wounds."""
        request = AttackRequest(
            weapon=weapon,
            maneuver=maneuver,
            raises=raises,
            free_raises=free_raises,
            soul=cast(SoulUse, soul),
            about=about,
            bonus=bonus,
            feet=feet,
            arrow=arrow,
            gentle=gentle,
            cover=cover,
            cramped=cramped,
            label=label,
        )
        if target or request != PLAIN_ATTACK:
            saved = attack_command(as_, target, request)
            await perform(interaction, lambda move: attacks.attack(move, as_, target, request), saved=saved)
        else:
            await acting.show_turn(interaction, as_)

    @command(sea)
    @app_commands.rename(as_="as")
    @app_commands.describe(
        stance="The stance; leave it out to see those open to you", position="A Zweihander Position", as_=_AS
    )
    async def stance(
        self,
        interaction: Interaction,
        stance: offer.Stance = "",
        position: offer.Position = "",
        as_: shared.ControlledCrowd = "",
    ) -> None:
        """Take a stance, before a skirmish or as your turn starts."""
        if stance or position:
            await play(interaction, turn_actions.take_stance, as_, stance, position)
        else:
            await acting.show_turn(interaction, as_)

    @command(sea)
    @app_commands.rename(to="set")
    @app_commands.describe(
        take="Wounds to take, as a number or dice such as 2k1",
        heal="Wounds to heal",
        to="The new total",
        character=_WHO,
        reduced="Whether Reduction applies",
        label=shared.LABEL,
    )
    async def wounds(
        self,
        interaction: Interaction,
        take: str = "",
        heal: int | None = None,
        to: int | None = None,
        character: shared.ControlledCrowd = "",
        reduced: bool = False,
        label: str = "",
    ) -> None:
        """Take, heal or set Wounds outside an attack."""
        await play(interaction, recovery.change_wounds, character, take, heal, to, reduced=reduced, label=label)

    @command(sea)
    @app_commands.rename(as_="as", partner="with")
    @app_commands.describe(spend="What the point buys", partner="With whom to swap Initiative", as_=_AS)
    async def soul(
        self, interaction: Interaction, spend: offer.SoulSpend, partner: shared.Anyone = "", as_: shared.Controlled = ""
    ) -> None:
        """Spend a Soul Point on something other than a roll."""
        await play(interaction, soul_spends.spend_soul, as_, spend, partner)

    @command(sea)
    @app_commands.rename(as_="as")
    @app_commands.describe(
        feature="What to use; leave it out to see what you can",
        target="On whom",
        number="How many, if it asks",
        as_=_AS,
        label=shared.LABEL,
    )
    async def use(
        self,
        interaction: Interaction,
        feature: offer.Usable = "",
        target: shared.Anyone = "",
        number: int = 0,
        as_: shared.Controlled = "",
        label: str = "",
    ) -> None:
        """Use a technique or an Advantage that is yours to choose."""
        if feature:
            await play(interaction, powers.use, as_, feature, target, number, label)
        else:
            await acting.show_powers(interaction, as_, label)

    @command(sea)
    @app_commands.describe(
        condition="Prone, Dazed and so on", character=_WHO, days="Days without sleep or food", remove="End it instead"
    )
    async def condition(
        self,
        interaction: Interaction,
        condition: offer.Condition,
        character: shared.ControlledCrowd = "",
        days: int = 1,
        remove: bool = False,
    ) -> None:
        """Set a condition, or end one or a lasting effect."""
        await play(interaction, conditions.mark, character, condition, days=days, remove=remove)

    @command(sea)
    @app_commands.describe(rating="From 1 to 10", who="Who faces it (default: every hero here)", label=shared.LABEL)
    async def fear(self, interaction: Interaction, rating: int, who: shared.Crowd = "", label: str = "") -> None:
        """Roll Willpower against Fear (GM)."""
        await play(interaction, conditions.frighten, rating, who, label)
