"""The real bot, on a real SQLite file, at a simulated table. Only this and `strictness` touch simcord."""

import asyncio
import json
import random
import re
from collections import deque
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from unittest.mock import patch

import discord
import simcord

from bot import create_bot
from bot.cards import way_back
from bot.pictures.emoji import SUBJECTS
from rules.core.campaign import Actor
from tests.strictness import Strictness

SETTLE_TIMEOUT = 120
"""Seconds that one action may take, on a machine that is busy and has a worker to start."""
_SETTLE_STEP = 5


class ScriptedDice:
    """Gives the faces that a test has lined up. Any other throw fails the test, unless `loose` is set."""

    def __init__(self, *faces, loose=False):
        self.faces = deque(faces)
        self.thrown = []
        self.loose = random.Random(7) if loose else None

    def will(self, *faces):
        self.faces.extend(faces)

    def roll(self, sides):
        self.thrown.append(sides)
        if not self.faces:
            assert self.loose, f"a d{sides} was thrown that the test did not expect"
            return self.loose.randint(1, sides)
        face = self.faces.popleft()
        assert 1 <= face <= sides, f"a d{sides} cannot show {face}"
        return face


def _components(message):
    for row in message.components:
        yield from (row if isinstance(row, dict) else row.to_dict())["components"]


class Seen:
    """A message as it stands now, or an answer that was a form or only an acknowledgement."""

    def __init__(self, table, message_id, channel_id, result=None):
        self._table, self.id, self.channel_id, self.result = table, message_id, channel_id, result

    @property
    def message(self):
        env = self._table.env
        return simcord.ResponseMessage(env, env.backend.get_message(self.channel_id, self.id))

    @property
    def private(self):
        return self.message.ephemeral

    @property
    def raw(self):
        message = self.message
        parts = [
            message.content,
            *(part for embed in message.embeds for part in (embed.author.name, embed.title, embed.description)),
        ]
        return "\n".join(filter(None, parts))

    @property
    def text(self):
        """What a reader sees, less its marks of emphasis and its escapes."""
        return re.sub(r"\\(.)|\*+|\u200b", lambda found: found[1] or "", self.raw)

    @property
    def buttons(self):
        """The labels of a card's own buttons, without the way back that every private card has."""
        own = (item for item in _components(self.message) if not item.get("custom_id", "").startswith(way_back.ACTION))
        return [item["label"] for item in own if item["type"] == 2]

    @property
    def controls(self):
        """Its live buttons and menus, of which a deleted message has none."""
        if self.id not in self._table.env.backend.messages[self.channel_id]:
            return []
        return [item for item in _components(self.message) if "custom_id" in item and not item.get("disabled")]

    @property
    def menus(self):
        return {item["placeholder"]: item for item in _components(self.message) if item["type"] == 3}

    def offers(self, placeholder):
        return [option["label"] for option in self.menu(placeholder)["options"]]

    def menu(self, placeholder):
        return _starting(placeholder, self.menus)

    def button(self, label):
        return _starting(label, {item["label"]: item for item in _components(self.message) if item["type"] == 2})

    @property
    def file(self):
        return self.message.attachments[0]

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return f"<{self.text!r} {self.buttons}>" if self.id else "<no message>"


def _starting(start, items):
    found = [start] if start in items else [name for name in items if name.startswith(start)]
    assert found, f"no {start!r} among {list(items)}"
    return items[found[0]]


class Person:
    def __init__(self, table, actor, channel):
        self.table, self.actor, self.channel, self.id = table, actor, channel, actor.id

    def at(self, channel):
        return Person(self.table, self.actor, channel)

    def _seen(self, result):
        # A pick on an old private card is answered by clearing its menu, and what it led to follows.
        cleared = result._interaction.id in self.table.discord.only_cleared
        message = next(iter(result.followups), result.response) if cleared else result.response
        message = message or next(iter(result.followups), None)
        return Seen(self.table, message and message.id, self.channel.id, result)

    async def does(self, command, /, **options):
        options = {name.rstrip("_"): getattr(value, "actor", value) for name, value in options.items()}
        return self._seen(await self.actor.slash(self.channel, command, **options))

    async def is_refused(self, command, /, **options):
        """Run a command that must be refused privately, with no die thrown and nothing changed."""
        return await self.table.refuses(self.does(command, **options))

    async def presses(self, seen, label):
        return self._seen(await self.actor.click(seen.message, custom_id=seen.button(label)["custom_id"]))

    async def presses_old(self, seen, button, values=None):
        """Press a button that the message has since lost, as a phone that has not caught up would."""
        data = {"custom_id": button["custom_id"], "component_type": button["type"]}
        data |= {} if values is None else {"values": values}
        stored = self.table.env.backend.get_message(seen.channel_id, seen.id)
        payload = simcord.backend.serializers.message_payload(self.table.env.backend, stored)
        dispatch = self.actor._dispatch_interaction
        return self._seen(await dispatch(3, self.channel, data, extra={"message": payload}, source_message_id=seen.id))

    async def picks(self, seen, placeholder, *labels):
        menu = seen.menu(placeholder)
        values = [
            _starting(label, {option["label"]: option["value"] for option in menu["options"]}) for label in labels
        ]
        return self._seen(await self.actor.select(seen.message, values, custom_id=menu["custom_id"]))

    async def fills(self, form, **values):
        """Submit a form. Text is typed, and a menu's option is named by the start of its label."""
        controls = {label["component"]["custom_id"]: label["component"] for label in form.result.modal["components"]}
        answers = {key: control["value"] for key, control in controls.items() if control.get("value")}
        for key, control in controls.items():
            if selected := [option["value"] for option in control.get("options", ()) if option.get("default")]:
                answers[key] = selected
        for key, value in values.items():
            labelled = {option["label"]: option["value"] for option in controls[key.rstrip("_")].get("options", ())}
            answers[key.rstrip("_")] = [_starting(value, labelled)] if labelled else value
        return self._seen(await self.actor.submit_modal(form.result, answers))

    async def is_offered(self, command, option, typed="", **filled):
        filled = {name.rstrip("_"): value for name, value in filled.items()}
        offered = await self.actor.autocomplete(self.channel, command, option, typed, **filled)
        assert len(offered) <= 25 and all(len(c["name"]) <= 100 and len(c["value"]) <= 100 for c in offered)
        return {choice["name"]: choice["value"] for choice in offered}

    async def says(self, words):
        return Seen(self.table, (await self.actor.send(self.channel, words)).id, self.channel.id)

    async def reacts(self, seen, emoji="🪙"):
        await self.actor.react(seen.message, emoji)

    async def unreacts(self, seen, emoji="🪙"):
        await self.actor.unreact(seen.message, emoji)

    def sees(self):
        return [Seen(self.table, message.id, self.channel.id) for message in self.channel.history(viewer=self.actor)]


def _new_bot(database, dice):
    """It uploads no pictures, which would slow every test, until `SimulatedTable.upload_pictures`."""
    bot = create_bot(database, dice=dice)
    bot.emoji.wanted = {}
    return bot


class SimulatedTable:
    """A server with one channel, a GM and three others. Nothing has been started in it."""

    def __init__(self, env, strictness, database, dice):
        self.env, self.discord, self.database, self.dice = env, strictness, database, dice
        self.guild = env.create_guild()
        self.channel = self.new_channel("table")
        self.gm, self.wat, self.hawise, self.stranger = map(self.new_person, ("gm", "wat", "hawise", "stranger"))

    def new_channel(self, name, guild=None, **permissions):
        # The simulator still wants Manage Messages for a pin, where Discord wants Pin Messages.
        # It also grants Manage Threads, which the bot does not ask for and which opens every private thread.
        overwrite = discord.PermissionOverwrite(**{"manage_messages": True, "manage_threads": False, **permissions})
        return (guild or self.guild).create_text_channel(name, overwrites={self.bot.user: overwrite})

    def new_person(self, name, guild=None, channel=None, **permissions):
        guild = guild or self.guild
        roles = [guild.create_role(name, permissions=discord.Permissions(**permissions))] if permissions else []
        return Person(self, guild.add_member(self.env.create_user(name), roles=roles), channel or self.channel)

    async def new_thread(self, name, parent=None):
        parent = parent or self.channel
        channel = self.bot.get_channel(parent.id)
        if isinstance(channel, discord.ForumChannel):
            await channel.create_thread(name=name, content="A post")
        else:
            await channel.create_thread(name=name, type=discord.ChannelType.public_thread)
        await self.env.settle(idle=0.0001)
        return next(thread for thread in parent.threads if thread.name == name)

    async def new_private_thread(self, name):
        """With the GM and Wat in it, and not the bot."""
        backend, kind = self.env.backend, discord.ChannelType.private_thread.value
        thread = backend.create_thread(self.channel.id, name, self.gm.id, type=kind, broadcast=False)
        backend.add_thread_member(thread.id, self.wat.id)
        return next(each for each in self.channel.threads if each.id == thread.id)

    async def mentions_the_bot(self, thread):
        """Discord then adds the bot to the thread, and tells it of one that is not newly made."""
        backend = self.env.backend
        joined = backend.add_thread_member(thread.id, self.bot.user.id)
        backend.emit("THREAD_CREATE", simcord.backend.serializers.channel_payload(backend, joined))
        await self.env.settle()

    async def loses_the_bot(self, *, keeping_commands):
        """`keeping_commands` leaves the server as the Add App button does when it adds no bot user."""
        (self.discord.without_bot if keeping_commands else self.discord.uninstalled).add(self.guild.id)
        self.env.backend.emit("GUILD_DELETE", {"id": str(self.guild.id)})
        await self.env.settle()

    @property
    def bot(self):
        return self.env.bot

    async def adds_the_bot(self):
        """Announce the server as newly joined. The simulator announces each as back from an outage."""
        backend = self.env.backend
        payload = simcord.backend.serializers.guild_create_payload(backend, backend.get_guild(self.guild.id))
        backend.emit("GUILD_CREATE", {key: value for key, value in payload.items() if key != "unavailable"})
        await self.env.settle()

    async def calls_a_pin_notice(self, seen):
        """Deliver a message again as the notice of a pin, which the simulator never sends."""
        backend = self.env.backend
        payload = simcord.backend.serializers.message_payload(backend, backend.get_message(seen.channel_id, seen.id))
        backend.emit("MESSAGE_CREATE", {**payload, "type": discord.MessageType.pins_add.value})
        await self.env.settle()

    def takes_faults(self):
        """The exceptions that handlers have raised, which then no longer fail the test."""
        faults, self.env._errors = self.env._errors, []
        return faults

    async def upload_pictures(self):
        self.bot.emoji.wanted = SUBJECTS
        await self.bot.upload_pictures()

    async def restart(self):
        await self.bot.database.close()
        await self.env.restart_bot(_new_bot(self.database, self.dice))
        self.discord.attach()

    def public(self, channel=None):
        """What everyone can see, oldest first."""
        channel = channel or self.channel
        seen = (Seen(self, message.id, channel.id) for message in channel.history())
        return [message for message in seen if not message.private]

    def latest(self, count):
        """The public messages among the last few. Unlike `public`, it costs no more in a long game."""
        keys = list(self.env.backend.messages[self.channel.id])[-count:]
        return [seen for key in keys if not (seen := Seen(self, key, self.channel.id)).private]

    def trackers(self, channel=None):
        return [message for message in self.public(channel) if "GM…" in message.buttons]

    @property
    def tracker(self):
        [only] = self.trackers()
        return only

    @property
    def last(self):
        """The newest public message that is not the tracker."""
        return next(message for message in reversed(self.public()) if "GM…" not in message.buttons)

    async def stored(self, person=None):
        """The campaign as it is on disk, seen by the GM."""
        person = person or self.gm
        parent = getattr(self.bot.get_channel(person.channel.id), "parent_id", None)
        who = Actor(user=person.id, channel=person.channel.id, parent=parent)
        key = self.bot.play.campaign_at(who.channel, who.parent)
        return key and self.bot.play.table(await self.bot.play.store.load(key), who)

    async def sheet(self, name):
        return (await self.stored()).find(name, retired=True)

    async def export(self, person=None):
        return json.loads(await (await (person or self.gm).does("campaign export")).file.read())

    async def refuses(self, deed):
        async def state():
            stored = await self.stored()
            return stored and stored.campaign, len(self.dice.thrown), len(self.public())

        before = await state()
        answer = await deed
        assert answer.private, answer
        assert await state() == before, answer
        return answer

    @contextmanager
    def unsettled(self):
        """Inside, an action returns as soon as it is delivered."""
        settle = self.env._settle_internal

        async def later(**_):
            pass

        self.env._settle_internal = later
        try:
            yield
        finally:
            self.env._settle_internal = settle

    @contextmanager
    def locales(self, user, server="en-US"):
        """Inside, interactions come with these locales. The simulator's own are always American."""
        build = simcord.interactions.base_payload

        def localised(*args, **options):
            record, payload = build(*args, **options)
            return record, {**payload, "locale": user, "guild_locale": server}

        with patch.object(simcord.interactions, "base_payload", localised):
            yield

    async def at_once(self, *deeds):
        """Deliver several actions before the bot handles any of them."""
        with self.unsettled():
            answers = [await deed for deed in deeds]
        await self.env.settle(idle=0.0001)
        return [answer and answer.result and self.gm._seen(answer.result) for answer in answers]


@asynccontextmanager
async def simulated_table(database, dice):
    # Not simcord.run, which must be left in the context that entered it; a fixture's two halves have different ones.
    env = simcord.Env(_new_bot(database, dice), shard_count=1, settle_timeout=SETTLE_TIMEOUT)
    strictness = Strictness(env)
    # Each action would otherwise idle for 50 ms.
    env._settle_internal = partial(_briskly, env._settle_internal, strictness)
    try:
        await env.start()
        strictness.attach()
        table = SimulatedTable(env, strictness, database, dice)
        await env.settle()
        yield table
    finally:
        await env.bot.database.close()
        await env.shutdown()
    env.raise_errors()
    assert not strictness.unanswered, f"never answered: {[*strictness.unanswered.values()]}"


async def _briskly(settle, strictness, **options):
    """Settle in short steps: the simulator sits out every timer due within its timeout, such as a retry's."""
    give_up = asyncio.get_running_loop().time() + SETTLE_TIMEOUT
    while True:
        try:
            await settle(**{**options, "idle": 0.0001, "timeout": _SETTLE_STEP, "_deadline": None})
        except TimeoutError:
            if asyncio.get_running_loop().time() >= give_up:
                raise
        else:
            strictness.check_menus()
            return
