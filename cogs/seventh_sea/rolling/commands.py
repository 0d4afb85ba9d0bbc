"""/sea roll, contest, call and task."""

from dataclasses import replace
from typing import cast

from discord import app_commands

from bot.cards.card import Button, Card, menus, note, options
from bot.ui import replies
from bot.ui.actions import Interaction, action, chosen
from bot.ui.moves import perform, play
from cogs.common import options as shared
from cogs.common.cog import command
from cogs.common.menus import CREATE
from cogs.seventh_sea import options as offer
from cogs.seventh_sea.rolling import builder
from cogs.seventh_sea.rolling.saved_commands import roll_command
from rules.core.table import choices
from rules.dice.labels import read_label
from rules.language.translate import tr
from rules.seventh_sea.rolling import calls, checks, roll_requests
from rules.seventh_sea.rolling.plans import RollRequest, SoulUse
from rules.seventh_sea.rolling.roll_requests import RollOptions

_SKILL = "A skill, Trait or Ring, such as Athletics, Guns (Pistol) or Willpower"
_FREE_RAISES = "Free Raises that the GM grants"
_HELPERS = "Who helps, adding their ranks in the skill"


@action("sea.roll")
async def build_roll(interaction: Interaction) -> None:
    table = await replies.current_table(interaction)
    if hero := table.active(table.seat):
        await builder.open_builder(interaction, builder.check(hero))
    elif table.is_gm and table.cast():
        rows = menus(tr("Choose a character"), roll_as(), options(choices(table.cast())))
        await replies.show(interaction, Card(tr("Who rolls?"), rows=rows))
    else:
        said = tr("You have no hero in this campaign. Make one here, or with /character create.")
        await replies.show(interaction, note(said, Button(CREATE.label(), CREATE.route, "primary")))


@action("sea.roll-as")
async def roll_as(interaction: Interaction) -> None:
    hero = (await replies.current_table(interaction)).acting(chosen(interaction)[0])
    await builder.open_builder(interaction, builder.check(hero))


async def roll_or_build(interaction: Interaction, who: str, skill: str, given: RollOptions) -> None:
    """With neither a skill nor a Trait, open the builder with the rest filled in."""
    if skill or given.trait:
        how, saved = given if skill else replace(given, trait=""), roll_command(who, skill, given)
        await perform(interaction, lambda move: checks.roll(move, who, skill or given.trait, how), saved=saved)
        return
    request = RollRequest(
        tn=roll_requests.checked_tn(given.tn),
        raises=roll_requests.checked_raises(given.raises),
        free_raises=roll_requests.checked_raises(given.free_raises),
        soul=given.soul,
        parts=roll_requests.bonus_parts(given.bonus),
        secret=given.secret,
        lowest=given.lowest,
        task=given.task,
        label=read_label(given.label),
    )
    checks.must_name_a_skill(given.helpers or given.about)
    if who or request != RollRequest():
        hero = (await replies.current_table(interaction)).acting(who)
        await builder.open_builder(interaction, builder.check(hero), request)
    else:
        await build_roll.run(interaction)


async def roll_contest(interaction: Interaction, who: str, skill: str, against: str, how: RollOptions) -> None:
    saved = roll_command(who, skill, how, against)
    await perform(interaction, lambda move: checks.contest(move, who, skill, against, how), saved=saved)


class SeaRolling(offer.SeaCog):
    sea = offer.sea_group()

    @command(sea, repeatable=True)
    @offer.SOUL
    @app_commands.rename(as_="as")
    @app_commands.describe(
        label=shared.LABEL,
        skill="A skill, Trait or Ring; leave it out to build the roll",
        trait="The Trait to roll it with (default: the skill's usual one)",
        tn="The Target Number",
        free_raises=_FREE_RAISES,
        helpers=_HELPERS,
        task="The scene's cumulative task that this roll adds to",
        secret="Only you and the GM see it",
        lowest="Keep the lowest dice, to fail on purpose",
        **offer.ROLL_OPTIONS,
    )
    async def roll(
        self,
        interaction: Interaction,
        skill: offer.Rollable = "",
        trait: offer.Trait = "",
        tn: int | None = None,
        raises: int = 0,
        soul: str = "",
        about: offer.Circumstances = "",
        bonus: str = "",
        free_raises: int = 0,
        helpers: shared.Crowd = "",
        task: offer.Task = "",
        as_: shared.Controlled = "",
        secret: bool = False,
        lowest: bool = False,
        label: str = "",
    ) -> None:
        """Roll a skill or Trait. With no options, build the roll and see its chance first."""
        given = RollOptions(
            trait=trait,
            tn=tn,
            raises=raises,
            free_raises=free_raises,
            soul=cast(SoulUse, soul),
            about=about,
            bonus=bonus,
            lowest=lowest,
            secret=secret,
            helpers=helpers,
            task=task,
            label=label,
        )
        await roll_or_build(interaction, as_, skill, given)

    @command(sea, repeatable=True)
    @offer.SOUL
    @app_commands.rename(as_="as")
    @app_commands.describe(
        label=shared.LABEL,
        skill=_SKILL,
        against="Who resists",
        their_skill="What they roll (default: the usual answer to yours)",
        trait="The Trait to roll it with",
        free_raises=_FREE_RAISES,
        helpers=_HELPERS,
        secret="Only you and the GM see it",
        **offer.ROLL_OPTIONS,
    )
    async def contest(
        self,
        interaction: Interaction,
        skill: offer.Rollable,
        against: shared.Anyone,
        their_skill: offer.AnySkill = "",
        trait: offer.Trait = "",
        raises: int = 0,
        soul: str = "",
        about: offer.Circumstances = "",
        bonus: str = "",
        free_raises: int = 0,
        helpers: shared.Crowd = "",
        as_: shared.Controlled = "",
        secret: bool = False,
        label: str = "",
    ) -> None:
        """Make a contested roll against another character."""
        how = RollOptions(
            trait=trait,
            raises=raises,
            free_raises=free_raises,
            soul=cast(SoulUse, soul),
            about=about,
            bonus=bonus,
            secret=secret,
            helpers=helpers,
            their_skill=their_skill,
            label=label,
        )
        await roll_contest(interaction, as_, skill, against, how)

    @command(sea)
    @app_commands.describe(
        label=shared.LABEL,
        skill=_SKILL,
        who="Who rolls (default: every hero here)",
        tn="The Target Number",
        secret="Only each roller and you see the results",
        together="Roll for all at once, with the most skilled lending their rank to the rest",
    )
    async def call(
        self,
        interaction: Interaction,
        skill: offer.AnySkill,
        who: shared.Crowd = "",
        tn: int | None = None,
        secret: bool = False,
        together: bool = False,
        label: str = "",
    ) -> None:
        """Ask for a roll. Each player gets a button (GM)."""
        await play(
            interaction, checks.together if together else calls.call, skill, who, tn=tn, secret=secret, label=label
        )

    @command(sea)
    @app_commands.describe(
        name="What is being done", tn="What the totals must add up to; 0 ends it", least="The least total that counts"
    )
    async def task(self, interaction: Interaction, name: str, tn: int, least: int = 0) -> None:
        """Set a cumulative task, which rolls add up towards (GM)."""
        await play(interaction, checks.set_task, name, tn, least)
