"""Keeping the commands that Discord offers the same as those that the bot has.

The tree holds every command as a global one, so it handles any that arrives and macros and menus find them all. Only
what is sent to Discord is divided: shared commands globally, and a game's own to the servers that play it.
"""

import asyncio
import hashlib
import json
import logging
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import discord
from discord import app_commands

from bot import logs
from bot.command_translator import AnyTree, CommandTranslator, Payload, TopCommand
from bot.concurrency import Locks
from bot.delivery import UNDELIVERED
from bot.store.files import StorageError
from bot.store.servers import ServerStore

log = logging.getLogger(__name__)

FIRST_PAUSE, LONGEST_PAUSE = 30.0, 3_600.0
"""Seconds before trying again. Discord bans an address that makes too many refused requests."""

_INVALID_FORM = 50035
_FAILURES = (*UNDELIVERED, StorageError)


def follow_installation(tree: AnyTree, application: discord.AppInfo) -> None:
    """A command may offer only the kinds of installation that the application allows."""
    if application.guild_integration_config and not application.user_integration_config:
        for command in tree.get_commands():
            command.allowed_installs = app_commands.AppInstallationType(guild=True, user=False)
            if contexts := command.allowed_contexts:
                # Only an app that a person has installed is ever in their chats with others.
                command.allowed_contexts = app_commands.AppCommandContext(
                    guild=contexts.guild, dm_channel=contexts.dm_channel, private_channel=False
                )


def _shape(node: Mapping[str, Any]) -> tuple[object, ...]:
    """What a command or option takes. Discord fills in and drops other fields, so they cannot be compared."""
    return node["name"], node["type"], node.get("required", False), *map(_shape, node.get("options", ()))


def _differing(wanted: set[tuple[object, ...]], registered: Iterable[app_commands.AppCommand]) -> list[str]:
    return sorted({str(name) for name, *_ in wanted ^ {_shape(command.to_dict()) for command in registered}})


class _Described(NamedTuple):
    """A list of commands, as it is sent to Discord and compared with what Discord has."""

    payload: list[Payload]
    digest: str | None
    shapes: set[tuple[object, ...]]


class Registration:
    """A `server` of None stands for the global commands."""

    def __init__(self, tree: AnyTree, servers: ServerStore, *, by_server: bool) -> None:
        self._tree = tree
        self._servers = servers
        self._by_server = by_server
        self.game_of: dict[str, str] = {}
        """For each command that only one game has, that game's key."""
        self._moving = False
        """Whether the games' commands are still global, as they stay until every server has its own."""
        self._behind: set[int] = set()
        self._retrying: asyncio.Task[None] | None = None
        self._locks = Locks()
        self._described: dict[tuple[TopCommand, ...], _Described] = {}
        """Servers that play the same games share one, since describing it for each would slow play after a start."""

    def global_commands(self) -> list[TopCommand]:
        everything = self._moving or not self._by_server
        return [command for command in self._tree.get_commands() if everything or command.name not in self.game_of]

    def server_commands(self, games: Collection[str]) -> list[TopCommand]:
        own = games if self._by_server else ()
        return [command for command in self._tree.get_commands() if self.game_of.get(command.name) in own]

    def differences(self, ours: Iterable[TopCommand], registered: Iterable[app_commands.AppCommand]) -> list[str]:
        """The names of the commands that Discord lacks, has in another shape, or has although it should not."""
        return _differing({_shape(command.to_dict(self._tree)) for command in ours}, registered)

    async def open(self) -> None:
        """Register the global commands. The servers' can take minutes, so they wait for `catch_up`."""
        registered = await self._tree.fetch_commands()
        self._behind = await self._servers.with_commands(playing=self._by_server)
        still_global = any(command.name in self.game_of for command in registered)
        self._moving = self._by_server and still_global and bool(self._behind)
        await self._send(None, self.global_commands(), registered)

    async def catch_up(self) -> None:
        if not await self._try_all():
            self._retry_later()

    async def update(self, server: int, *, verify: bool = False) -> bool:
        """Follow a change in a server's campaigns. False if that failed, and will be tried again."""
        if not (done := await self._try(server, verify=verify)):
            self._retry_later()
        return done

    def stop(self) -> None:
        self._behind.clear()
        self._moving = False
        if self._retrying:
            self._retrying.cancel()

    def _retry_later(self) -> None:
        if self._retrying is None or self._retrying.done():
            self._retrying = asyncio.create_task(self._retry())

    async def _retry(self) -> None:
        pause = FIRST_PAUSE
        await asyncio.sleep(pause)
        while not await self._try_all():
            pause = min(2 * pause, LONGEST_PAUSE)
            await asyncio.sleep(pause)

    async def _try_all(self) -> bool:
        for server in sorted(self._behind):
            if server in self._behind:
                await self._try(server, verify=True)
        if self._moving and not self._behind:
            self._moving = False
            try:
                await self._send(None, self.global_commands())
            except _FAILURES as error:
                log.warning("Could not withdraw the games' global commands (%s); will try again", logs.cause(error))
                self._moving = True
        return not (self._behind or self._moving)

    async def _try(self, server: int, *, verify: bool) -> bool:
        async with self._locks[server]:
            try:
                ours = self.server_commands(await self._servers.games(server))
                registered = await self._tree.fetch_commands(guild=discord.Object(server)) if verify else None
                await self._send(server, ours, registered)
            except _FAILURES as error:
                # A server that has removed the app needs no commands, and gets them again if it adds it back.
                if not isinstance(error, discord.Forbidden) or self._tree.client.get_guild(server):
                    log.warning("Could not register in server %d (%s); will try again", server, logs.cause(error))
                    self._behind.add(server)
                    return False
            self._behind.discard(server)
            return True

    async def _describe(self, ours: tuple[TopCommand, ...]) -> _Described:
        if ours not in self._described:
            payload = await CommandTranslator().fitting_payloads(ours, self._tree)
            whole = json.dumps([self._tree.client.application_id, *payload], sort_keys=True)
            digest = hashlib.sha256(whole.encode()).hexdigest() if ours else None
            self._described[ours] = _Described(payload, digest, set(map(_shape, payload)))
        return self._described[ours]

    async def _send(
        self,
        server: int | None,
        ours: Sequence[TopCommand],
        registered: Sequence[app_commands.AppCommand] | None = None,
    ) -> None:
        """Discord limits how often commands may be created, so they are sent only on a change, here or there."""
        client = self._tree.client
        payload, digest, shapes = await self._describe(tuple(ours))
        if digest == await self._servers.commands_digest(server) and not (
            registered is not None and _differing(shapes, registered)
        ):
            return
        # The tree's own `sync` can only send all that the tree holds.
        try:
            if server is None:
                await client.http.bulk_upsert_global_commands(client.application_id, payload)
            else:
                await client.http.bulk_upsert_guild_commands(client.application_id, server, payload)
        except discord.HTTPException as error:
            if error.code == _INVALID_FORM:
                raise app_commands.CommandSyncFailure(error, list(ours)) from None
            raise
        await self._servers.set_commands_digest(server, digest)
        log.info("Registered %d commands %s", len(ours), f"in server {server}" if server else "globally")
