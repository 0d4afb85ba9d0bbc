"""The first minute: one welcome on joining a server, and a Start button that always offers the next step."""

import asyncio
import json
import logging
from collections.abc import Iterable
from datetime import timedelta

import discord
from discord.ext import commands

from bot import locales, logs
from bot.cards.card import Button, Card
from bot.cards.language_menu import language_menu
from bot.client import PERMISSIONS, Chronicler
from bot.delivery import UNDELIVERED
from bot.ui import replies
from bot.ui.actions import Interaction, action, chosen
from bot.ui.forms import Field, show_form
from cogs.campaign.founding import found
from cogs.common import menu_commands
from cogs.common.cog import Cog
from cogs.common.menus import PACE
from rules.campaigns.language import read as read_language
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.table import AnyTable
from rules.language import formats, languages
from rules.language.translate import Message, tr

log = logging.getLogger(__name__)

_STILL_NEW = timedelta(days=7).total_seconds()

COSTS = {
    # Translators: name each permission as Discord's own settings do in your language.
    "view_channel": Message("Without View Channel, I miss the GM's reactions, and cannot keep the tracker."),
    "send_messages": Message("Without Send Messages, there is no tracker."),
    "send_messages_in_threads": Message("Without Send Messages in Threads, there is no tracker in a thread."),
    "embed_links": Message("Without Embed Links, there is no tracker, and some cards do not show."),
    "attach_files": Message("Without Attach Files, I cannot send exports, charts or portraits."),
    "read_message_history": Message(
        "Without Read Message History, I cannot reply to a message, so notices of tokens and turns may not show."
    ),
    "pin_messages": Message("Without Pin Messages, the tracker is not pinned."),
    "manage_webhooks": Message(
        "Without Manage Webhooks, /say posts a card, not under the character's name and portrait."
    ),
}


def lacking(granted: discord.Permissions) -> list[str]:
    """Each permission that is missing, by the name that Discord's settings give it, with what that costs."""
    missing = [flag for flag in COSTS if getattr(PERMISSIONS, flag) and not getattr(granted, flag)]
    if granted.administrator or not missing:
        return []
    lines = [COSTS[flag]() for flag in missing]
    return ["", tr("I lack some permissions here. A server manager can grant them."), *lines]


def _doorsteps(guild: discord.Guild) -> Iterable[discord.TextChannel]:
    """Where the bot can speak: the server's own channel for arrivals first, then those where everyone can answer."""
    allowed = (channel for channel in guild.text_channels if channel.permissions_for(guild.me).send_messages)
    everyone = guild.default_role
    return sorted(
        allowed, key=lambda one: (not one.permissions_for(everyone).send_messages, one != guild.system_channel)
    )


def _next_step(interaction: Interaction, table: AnyTable) -> Card:
    own = table.active(table.seat)
    make = [Button(tr("Make a character"), name_character(), "secondary" if table.is_gm else "primary")]
    play = interaction.client.ui(table).tracker(table.in_public()).rows[-4:] if table.scene else []
    if table.is_gm:
        lines = [
            tr("You are the GM. Each player now presses Start, to make a character."),
            tr("Then press Roll to roll for anyone here, or GM… for everything else."),
        ]
        rows = [*play, [*([] if own else make), PACE.button]]
    elif own:
        lines, rows = [tr("You play {character}. Press Roll here, or on the tracker.", character=own.name)], [*play]
    else:
        lines, rows = [tr("Make a character, then press Roll on the tracker.")], [make]
    if not table.scene:
        lines.append(tr("No scene is open, so there is no tracker. The GM opens one with /scene start."))
    return Card(table.settings.name, [*lines, *lacking(interaction.app_permissions)], rows)


@action("welcome.start")
async def start(interaction: Interaction) -> None:
    if replies.campaign_here(interaction):
        await replies.show(interaction, _next_step(interaction, await replies.current_table(interaction)))
    else:
        await _ask_which_game(interaction, locales.of_server(interaction))


@action("welcome.language")
async def pick_language(interaction: Interaction) -> None:
    code = read_language(chosen(interaction)[0])
    languages.speak(code)
    await _ask_which_game(interaction, code)


async def _ask_which_game(interaction: Interaction, code: str) -> None:
    lines = [
        tr(
            "Whoever chooses becomes the GM of a campaign in this channel. Players: wait for them, then "
            "press Start again."
        ),
        tr("To play in another channel, use /campaign start there."),
        *lacking(interaction.app_permissions),
    ]
    games = [[Button(ui.game.title, begin(ui.game.key, code), "primary")] for ui in interaction.client.uis.values()]
    await replies.show(interaction, Card(tr("Which game?"), lines, [*games, language_menu(code, pick_language())]))


@action("welcome.begin")
async def begin(interaction: Interaction, game: str, code: str = "") -> None:
    if replies.campaign_here(interaction):
        raise Refusal(tr("Someone has just started a campaign in this channel. Press Start again to join it."))
    code = read_language(code) if code else locales.of_server(interaction)
    await found(interaction, game, "", code, then=lambda table: _next_step(interaction, table))


@action("welcome.character")
async def name_character(interaction: Interaction) -> None:
    name = Field("name", tr("Name"), tr("It can be changed later"), interaction.user.display_name[: limits.NAME])
    await show_form(interaction, tr("Make a character"), menu_commands.submit("character create"), name)


class Welcome(Cog):
    def __init__(self, bot: Chronicler) -> None:
        super().__init__(bot)
        self._register = asyncio.Lock()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Hosts often invite the bot before they first run it, and Discord does not replay the arrival."""
        for guild in self.bot.guilds:
            if (
                guild.me
                and guild.me.joined_at
                and discord.utils.utcnow().timestamp() - guild.me.joined_at.timestamp() < _STILL_NEW
            ):
                await self.on_guild_join(guild)

    async def _is_first_welcome(self, guild: discord.Guild) -> bool:
        """Note that this arrival is greeted. Arrivals too old to be greeted again are forgotten."""
        arrival = int((guild.me.joined_at or discord.utils.utcnow()).timestamp())
        async with self._register:
            greeted = json.loads(await self.bot.database.fact("welcomed") or "{}")
            if greeted.get(str(guild.id)) == arrival:
                return False
            recent = {server: at for server, at in greeted.items() if arrival - at < _STILL_NEW}
            await self.bot.database.set_fact("welcomed", json.dumps({**recent, str(guild.id): arrival}))
        return True

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        channel = next(iter(_doorsteps(guild)), None)
        # A server that still has campaigns has met the bot before.
        if channel is None or await self.bot.play.store.in_server(guild.id) or not await self._is_first_welcome(guild):
            return
        languages.speak(locales.of_locale(self.bot, guild.preferred_locale))
        games = formats.joined([ui.game.title for ui in self.bot.uis.values()])
        card = Card(
            tr("I am Chronicler. I keep the dice, sheets and story for {games}.", games=games),
            [
                tr("The GM presses Start first, then each player. /help says more."),
                *lacking(channel.permissions_for(guild.me)),
            ],
            [[Button(tr("Start"), start(), "primary")]],
            brief=True,  # A plain message shows even without Embed Links.
        )
        try:
            await channel.send(**self.bot.render(card, None))
        except UNDELIVERED as error:
            log.warning("Could not post the welcome (%s)", logs.cause(error))
