"""Choosing the language in which to answer."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

import discord

from bot.store.files import StorageError
from bot.ui import replies
from bot.ui.actions import Interaction
from rules.core.errors import Refusal
from rules.language import languages

if TYPE_CHECKING:
    from bot.client import Chronicler


def of_locale(client: Chronicler, locale: discord.Locale) -> str:
    return client.assumed_language or languages.closest(locale.value)


def of_server(interaction: Interaction) -> str:
    """The language to offer a new campaign: the server's own, or failing that the user's.

    Only a Community server can choose its locale. For any other, Discord sends its default of American English.
    """
    locale, guild = interaction.guild_locale, interaction.guild
    if locale and (locale is not discord.Locale.american_english or (guild and "COMMUNITY" in guild.features)):
        code = of_locale(interaction.client, locale)
        if code != languages.ENGLISH.code or locale.value.startswith(code):
            return code
    return of_locale(interaction.client, interaction.locale)


async def speak_to(interaction: Interaction) -> None:
    """For the rest of this task, speak the language of the campaign here, or else the user's."""
    if key := replies.campaign_here(interaction):
        # Whatever needs a campaign that cannot be read will say so itself.
        with suppress(Refusal, StorageError):
            languages.speak((await interaction.client.play.campaign(key)).settings.language)
            return
    languages.speak(of_locale(interaction.client, interaction.locale))
