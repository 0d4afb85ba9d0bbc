"""/campaign."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Literal

import discord
from discord import app_commands

from bot import locales
from bot.cards import text
from bot.cards.card import Card
from bot.cards.language_menu import CHANGE, language_menu
from bot.delivery import UNDELIVERED
from bot.store.files import StorageError
from bot.ui import replies, stories
from bot.ui.actions import Interaction, action, chosen
from bot.ui.moves import play, present
from bot.ui.presenting import as_first_shown
from cogs.campaign import campaign_files, deletion
from cogs.campaign.administered import WHICH, administered, offer_campaigns, threads_in_play
from cogs.campaign.founding import found
from cogs.common.cog import Cog, command
from cogs.common.options import Given, Offer
from rules.by_post import deadlines, wording
from rules.campaigns import administration
from rules.campaigns import language as language_rules
from rules.core import names
from rules.core.campaign import CardStyle
from rules.core.errors import Refusal
from rules.core.move import AnyMove
from rules.core.names import Choice
from rules.language import languages
from rules.language.translate import Message, tr, tr_name


def _games(interaction: Interaction) -> list[Choice[str]]:
    return [Choice(key, key, (ui.game.title,)) for key, ui in interaction.client.uis.items()]


class _Languages(Offer):
    """Its choices need no campaign."""

    async def offered(self, interaction: Interaction, given: Given) -> Sequence[Choice[object]]:
        return language_rules.choices()


Language = app_commands.Transform[str, _Languages(lambda table, given: ())]


@action(CHANGE.name)
async def change_language(interaction: Interaction) -> None:
    client, key = interaction.client, replies.require_campaign(interaction)
    posted = await client.messages.find(interaction.message.id) if interaction.message else None
    rule = partial(language_rules.change, typed=chosen(interaction)[0])
    played = await client.play.commit(key, replies.actor(interaction), rule, interaction.id)
    if posted and posted.role == "story":
        # The campaign's first card, whose buttons the players have yet to press.
        languages.speak(played.move.settings.language)
        with suppress(StorageError, *UNDELIVERED):
            entry = await client.play.store.entry(played.move.campaign, posted.subject)
            for card in as_first_shown(interaction, played.move, entry)[:1]:
                await replies.replace_pressed(interaction, card)
    await present(interaction, played)


class Campaigns(Cog):
    campaign = app_commands.Group(name="campaign", description="Start and manage this channel's campaign.")

    @command(campaign)
    @app_commands.describe(
        game="The game to play",
        name="What the campaign is called",
        language="The language to play in (default: the server's, or else yours)",
    )
    async def start(self, interaction: Interaction, game: str, name: str = "", language: Language = "") -> None:
        """Start a campaign in this channel, with you as its GM."""
        if replies.campaign_here(interaction):
            raise Refusal(tr("This channel already has a campaign. Use another channel, or /campaign delete first."))
        key = names.pick(game, _games(interaction), tr("game"))
        await found(
            interaction, key, name, language_rules.read(language) if language else locales.of_server(interaction)
        )

    @start.autocomplete("game")
    async def _offer_games(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        games = names.suggest(typed, _games(interaction))
        return [app_commands.Choice(name=game.aliases[0], value=game.value) for game in games]

    @command(campaign)
    @app_commands.describe(
        campaign=WHICH,
        channel="The channel or forum to link (default: this one)",
        remove="Unlink it instead",
    )
    @app_commands.autocomplete(campaign=offer_campaigns)
    async def link(
        self,
        interaction: Interaction,
        campaign: str = "",
        channel: discord.TextChannel | discord.ForumChannel | None = None,
        remove: bool = False,
    ) -> None:
        """Play a campaign in another channel too (GM or server manager)."""
        table = await administered(interaction, campaign)
        actor = table.actor
        linked = channel.id if channel else actor.parent or actor.channel
        name = getattr(self.bot.get_channel(linked), "name", tr("this-channel"))
        rule = partial(administration.link, channel=linked, channel_name=name)
        if remove:
            threads = await threads_in_play(interaction, table, linked)
            rule = partial(administration.unlink, channel=linked, channel_name=name, threads=threads)
        await present(interaction, await self.bot.play.commit(table.campaign.id, actor, rule, interaction.id))

    @command(campaign)
    @app_commands.describe(
        user="The person", how="Make them the only GM (default), one more GM, or no longer a GM", campaign=WHICH
    )
    @app_commands.autocomplete(campaign=offer_campaigns)
    async def gm(
        self,
        interaction: Interaction,
        user: discord.Member,
        how: Literal["replace", "add", "remove"] = "replace",
        campaign: str = "",
    ) -> None:
        """Name the GM (GM or server manager)."""
        if user.bot:
            raise Refusal(tr("A bot cannot be the GM. Name a person."))
        table, rule = await administered(interaction, campaign), partial(administration.name_gm, user=user.id, how=how)
        await present(interaction, await self.bot.play.commit(table.campaign.id, table.actor, rule, interaction.id))

    @command(campaign)
    @app_commands.describe(
        emoji="The reaction with which the GM gives a token",
        name="A new name for the campaign",
        real_dice="Players throw their own dice and type the faces",
        cards="Show dice as pictures, or use words alone, as suits a screen reader",
        remind="Hours before whoever is waited for gets one reminder; 0 for never",
        deadline="Hours before standing orders answer, or the turn passes; 0 for never",
        language="The language to play in",
    )
    async def options(
        self,
        interaction: Interaction,
        emoji: str | None = None,
        name: str | None = None,
        real_dice: bool | None = None,
        cards: CardStyle | None = None,
        remind: int | None = None,
        deadline: int | None = None,
        language: Language = "",
    ) -> None:
        """Show the campaign's options, or change them (GM)."""
        if language or any(option is not None for option in (emoji, name, real_dice, cards, remind, deadline)):

            def rule(move: AnyMove) -> None:
                if language:
                    language_rules.change(move, language)
                administration.set_options(move, name=name, emoji=emoji, real_dice=real_dice, cards=cards)
                if remind is not None or deadline is not None:
                    deadlines.set_pace(move, remind, deadline)

            await play(interaction, rule)
            return
        table = await replies.current_table(interaction)
        settings = table.settings
        channels = text.Markup(", ".join(f"<#{channel}>" for channel in settings.channels))
        lines = [
            tr(
                "{game}, session {session}, day {day}",
                game=table.game.title,
                session=settings.session,
                day=settings.day,
            ),
            stories.gms_line(table, settings.gms),
            text.sentence(Message("Channels: {channels}"), channels=channels),
            text.Markup(tr("The GM's {emoji} gives 1 {token}", emoji=settings.emoji, token=tr_name(table.game.token))),
            language_rules.describe(),
            administration.describe_dice(settings),
            administration.describe_cards(settings),
            *wording.pace(settings.remind, settings.deadline),
        ]
        rows = [language_menu(settings.language)] if table.is_gm else []
        await replies.show(interaction, Card(settings.name, lines, rows))

    @command(campaign)
    @app_commands.describe(campaign=WHICH)
    @app_commands.autocomplete(campaign=offer_campaigns)
    async def export(self, interaction: Interaction, campaign: str = "") -> None:
        """Download the whole campaign as a file, log and all (GM or server manager)."""
        await campaign_files.export(interaction, await administered(interaction, campaign))

    @command(campaign, name="import")
    @app_commands.describe(file="A JSON file or zip made by /campaign export, or one part of it")
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        """Start a campaign here from a file, with you as its GM, or put the file in this one's place (GM)."""
        await campaign_files.receive(interaction, file)

    @command(campaign)
    @app_commands.describe(campaign=WHICH)
    @app_commands.autocomplete(campaign=offer_campaigns)
    async def delete(self, interaction: Interaction, campaign: str = "") -> None:
        """Delete the campaign for good, after asking (GM or server manager)."""
        await deletion.ask(interaction, await administered(interaction, campaign))
