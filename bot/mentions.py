"""Turning mentions into names, so that what is stored holds no user's id and reads the same outside Discord."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import discord

from bot.cards import text
from bot.delivery import UNDELIVERED
from bot.ui import answers
from bot.ui.actions import Interaction, as_typed
from rules.language.translate import tr

_MENTION = re.compile(r"(?<!\\)<(@&|@!?|#)([0-9]{1,19})>")
_MOST_LOOKUPS = 10
"""Each is a request to Discord."""
_LONGEST_NAME = 32


async def _people(interaction: Interaction, ids: Sequence[int]) -> dict[int, str]:
    """The bot has no list of members, but Discord sends along those whom a command or a message mentions."""
    data: Mapping[str, Any] = interaction.data or {}
    resolved = data.get("resolved", {})
    sent = [user for message in resolved.get("messages", {}).values() for user in message.get("mentions", ())]
    known = {interaction.user.id: interaction.user.display_name}
    for user in (*resolved.get("users", {}).values(), *sent):
        member = user.get("member") or resolved.get("members", {}).get(user["id"], {})
        known[int(user["id"])] = member.get("nick") or user.get("global_name") or user["username"]
    if guild := interaction.guild:
        for key in [key for key in dict.fromkeys(ids) if key not in known][:_MOST_LOOKUPS]:
            with suppress(*UNDELIVERED):
                known[key] = (await guild.fetch_member(key)).display_name
    return known


def _channel(interaction: Interaction, key: int) -> str | None:
    """The name of a channel is given only to someone who can see it."""
    channel = interaction.guild.get_channel_or_thread(key) if interaction.guild else None
    if channel is None or not isinstance(interaction.user, discord.Member):
        return None
    private = isinstance(channel, discord.Thread) and channel.is_private()
    return channel.name if not private and channel.permissions_for(interaction.user).view_channel else None


async def as_names(interaction: Interaction, typed: str, *, markdown: bool = False) -> str:
    """In `markdown` the names are escaped, and a mention of nobody known gets a stand-in. In plain text it stays."""
    found = _MENTION.findall(typed)
    if not found:
        return typed
    people = await _people(interaction, [int(key) for kind, key in found if kind in ("@", "@!")])

    def named(mention: re.Match[str]) -> str:
        kind, key = mention[1], int(mention[2])
        if kind == "#":
            name, unknown = _channel(interaction, key), "#" + tr("somewhere")
        elif kind == "@&":
            role = interaction.guild.get_role(key) if interaction.guild else None
            name, unknown = role.name.removeprefix("@") if role else None, "@" + tr("some people")
        else:
            name, unknown = people.get(key), "@" + tr("someone")
        if name is None:
            return unknown if markdown else mention[0]
        name = text.fit(name, _LONGEST_NAME)
        return kind[0] + (text.escape(name) if markdown else name)

    return _MENTION.sub(named, typed)


async def name_in_form(interaction: Interaction) -> None:
    """Look up the mentions in a submitted form, so that no action has to remember to."""
    fields = as_typed(interaction)
    answers.of(interaction).form = {key: await as_names(interaction, typed) for key, typed in fields.items()}
