"""A stand-in for Discord on 127.0.0.1. The simulator skips logging in, retries and reconnects, and this does not."""

import asyncio
import json
import re
import time
from collections import Counter, defaultdict, deque
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import count
from typing import NamedTuple

from aiohttp import web
from cachetools import LRUCache
from discord.utils import time_snowflake

from bot.pictures.emoji import SUBJECTS
from tests.loopback import payloads
from tests.loopback.gateway import Gateway
from tests.loopback.payloads import EPHEMERAL, Place
from tests.rate_limits import WINDOW, Buckets

LARGEST_REQUEST = 25 * 2**20
PATIENCE = 60.0
"""Seconds after which any wait gives up. It is long because a busy machine is no fault."""


async def until(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        await asyncio.sleep(0.01)
    return found


@dataclass(frozen=True)
class Limits:
    """Discord's own by default. All are in seconds."""

    window: float = WINDOW
    """In which a channel takes five sends and five edits. With 0 it takes any number."""
    first_answer: float = 3.0
    latency: float = 0.0
    """Added to each request."""


UNLIMITED = Limits(window=0, first_answer=float("inf"))
"""For measuring the bot alone."""


@dataclass
class Fault:
    request: str
    """A pattern for the start of `METHOD /path`."""
    status: int
    """0 breaks the connection instead."""
    code: int = 0
    times: int = 1
    too_late: bool = False
    """The request takes effect, and only its answer fails."""
    hits: list[float] = field(default_factory=list)


class Served(NamedTuple):
    """A request that took effect."""

    line: str
    at: float
    new: list[dict]
    """The messages that it posted, private ones included."""


class Deed:
    """Something that a person did, and what the bot has said to it."""

    def __init__(self, key, place, event, payload):
        self.id, self.place, self.event, self.payload = key, place, event, payload
        self.messages = []
        self.answered = asyncio.get_running_loop().create_future()
        self.began = time.perf_counter()
        self.seconds = None
        self.choices = None
        self.form = None
        self.acknowledged = False
        self.deferred = False

    def answer(self):
        if not self.answered.done():
            self.seconds = time.perf_counter() - self.began
            self.answered.set_result(self)

    async def result(self):
        async with asyncio.timeout(PATIENCE):
            return await self.answered

    @property
    def text(self):
        return "\n".join(map(payloads.text, self.messages))

    @property
    def private(self):
        return bool(self.messages and self.messages[0]["flags"] & EPHEMERAL)


def _json(body, status=200):
    # discord.py wants exactly this content type, and takes a 429 with no Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def _listed(commands):
    return _json([{"id": "1", "application_id": "1", "description": "", **command} for command in commands])


def _untranslated(node):
    """Discord lists commands without their translations unless it is asked for them, which discord.py never does."""
    kept = {field: value for field, value in node.items() if not field.endswith("_localizations")}
    return kept | {field: [*map(_untranslated, node[field])] for field in ("options", "choices") if field in node}


def _error(status, code=0, retry_after=0.2):
    return _json({"message": "Refused by the stand-in", "code": code, "retry_after": retry_after}, status)


class StandIn:
    def __init__(self, limits):
        self.limits = limits
        self._buckets = Buckets(limits.window)
        self.servers = defaultdict(list)
        self.gateway = Gateway(self.servers)
        self.messages = defaultdict(lambda: LRUCache(200))
        """The latest public messages of each channel, and its trackers however old."""
        self.tracked = defaultdict(dict)
        self.deeds = LRUCache(20_000)
        self.faults = []
        self.uploads = deque(maxlen=100)
        """The name and bytes of the latest files that the bot has sent."""
        self._attachments = LRUCache(100)
        self.requests = Counter()
        self.served = deque(maxlen=200)
        self.emoji = {name: payloads.emoji(number, name) for number, name in enumerate(SUBJECTS, 1)}
        """The application's. At first it has them all, so that no bot spends its start on drawing them."""
        self.webhooks = {}
        self.commands = []
        self.server_commands = {}
        self.application = payloads.application()
        self.logins_left = 1_000
        self.address = None
        self.scheme = "http"
        self._serial = count()
        self._server_of = {}
        self._new = []
        self._echoes = []
        """Discord sends a bot its own public messages and edits back, and reading them is part of its work."""

    def snowflake(self):
        return time_snowflake(datetime.now(UTC)) + next(self._serial) % 2**22

    def new_place(self, server=None, parent=None, *, private=False, with_bot=True):
        """A channel, or a thread of `parent`. The bot is in no `private` thread until it is mentioned there."""
        place = Place(server or self.snowflake(), self.snowflake(), parent, private)
        if with_bot and not private:
            self._admit(place)
        return place

    def _admit(self, place):
        self.servers[place.server].append(place)
        self._server_of[str(place.channel)] = place.server

    async def mentions_the_bot(self, thread):
        self._admit(thread)
        await self.gateway.dispatch(thread.server, "THREAD_CREATE", payloads.channel(thread))

    def attach(self, name, data):
        """A file, as an option of a command."""
        key = self.snowflake()
        self._attachments[f"/attachments/{key}"] = data
        return payloads.attachment(key, name, len(data), f"{self.scheme}://{self.address}/attachments/{key}")

    def fail(self, *fault, **details):
        self.faults.append(Fault(*fault, **details))
        return self.faults[-1]

    def refill_every(self, window):
        """Start afresh with full buckets, which from now on take this long to refill."""
        self._buckets = Buckets(window)

    def is_out_of_sends(self, place):
        return self._buckets.is_empty("send", place.channel)

    def said(self, place):
        return [payloads.text(message) for _, message in sorted(self.messages[place.channel].items())]

    def trackers(self, place):
        return [payloads.text(message) for message in self.tracked[place.channel].values()]

    # What people do. Each gives its deed as soon as it is sent.

    async def deliver(self, deed):
        self.deeds[deed.id] = deed
        if deed.event == "INTERACTION_CREATE" or str(deed.place.channel) in self._server_of:
            await self.gateway.dispatch(deed.place.server, deed.event, deed.payload)
        return deed

    async def _interact(self, kind, place, person, data, **more):
        key = self.snowflake()
        payload = {**payloads.interaction(key, kind, place, person, data), **more}
        return await self.deliver(Deed(key, place, "INTERACTION_CREATE", payload))

    async def sends(self, place, person, command, /, **options):
        return await self._interact(2, place, person, payloads.command(command, options))

    async def types(self, place, person, command, /, **option):
        return await self._interact(4, place, person, payloads.command(command, option, focused=[*option][-1]))

    async def presses(self, place, person, message, label):
        [custom_id] = [key for name, key in payloads.buttons(message).items() if name.startswith(label)]
        return await self.presses_id(place, person, message, custom_id)

    async def presses_id(self, place, person, message, custom_id):
        return await self._interact(3, place, person, {"custom_id": custom_id, "component_type": 2}, message=message)

    async def picks(self, place, person, message, menu, value):
        data = {"custom_id": menu["custom_id"], "component_type": 3, "values": [value]}
        return await self._interact(3, place, person, data, message=message)

    async def reacts(self, place, person, author, message=None, event="MESSAGE_REACTION_ADD"):
        """React to a message of `author`'s. The bot's reply to that message is the answer."""
        message = message or self.snowflake()
        return await self.deliver(Deed(message, place, event, payloads.reaction(place, person, message, author)))

    async def does(self, place, person, command, /, **options):
        """Send a command and wait for its answer."""
        return await (await self.sends(place, person, command, **options)).result()

    # What the bot asks for

    def _post(self, channel, sent):
        message = payloads.message(self.snowflake(), channel, sent)
        self._new.append(message)
        if not message["flags"] & EPHEMERAL:
            self.messages[channel][message["id"]] = message
            self._echoes.append(("MESSAGE_CREATE", message))
            if "GM…" in payloads.buttons(message):
                self.tracked[channel][message["id"]] = message
        return message

    def _find(self, channel, key):
        return self.tracked[int(channel)].get(key) or self.messages[int(channel)].get(key)

    def _edit(self, message, sent):
        if not message["flags"] & EPHEMERAL:
            self._echoes.append(("MESSAGE_UPDATE", message))
        message.update(
            {key: sent[key] or type(message[key])() for key in ("content", "embeds", "components") & sent.keys()}
        )
        return message

    def _callback(self, sent, key):
        deed, kind = self.deeds[int(key)], sent["type"]
        if deed.acknowledged:
            return _error(400, 40060)
        if time.perf_counter() - deed.began > self.limits.first_answer:
            return _error(404, 10062)
        if kind == 9 and deed.payload["type"] == 5:
            return _error(400, 50035)
        deed.acknowledged, deed.deferred = True, kind in (5, 6)
        interaction, resource = {"id": key, "type": deed.payload["type"]}, {"type": kind}
        if kind in (4, 5):
            deed.messages.append(self._post(deed.place.channel, sent.get("data", {})))
        elif kind == 7:
            deed.messages.append(self._edit(deed.payload["message"], sent["data"]))
        elif kind == 8:
            deed.choices = sent["data"]["choices"]
        elif kind == 9:
            deed.form = sent["data"]
        if deed.messages:
            interaction["response_message_id"], resource["message"] = deed.messages[0]["id"], deed.messages[0]
        if kind != 5:
            deed.answer()
        return _json({"interaction": interaction, "resource": resource})

    def _original(self, sent, key):
        deed = self.deeds[int(key)]
        self._edit(deed.messages[0], sent)
        deed.answer()
        return _json(deed.messages[0])

    def _follow_up(self, sent, key):
        deed = self.deeds[int(key)]
        deed.messages.append(self._post(deed.place.channel, sent))
        return _json(deed.messages[-1])

    def _send(self, sent, channel):
        message = self._post(int(channel), sent)
        if deed := self.deeds.get(int(sent.get("message_reference", {}).get("message_id", 0))):
            deed.messages.append(message)
            deed.answer()
        return _json(message)

    def _change(self, sent, channel, key):
        message = self._find(channel, key)
        return _json(self._edit(message, sent)) if message else _error(404, 10008)

    def delete(self, _, channel, key):
        self.tracked[int(channel)].pop(key, None)
        self.messages[int(channel)].pop(key, None)
        return web.Response(status=204)

    def _add_emoji(self, sent):
        self.emoji[sent["name"]] = payloads.emoji(self.snowflake(), sent["name"])
        return _json(self.emoji[sent["name"]])

    def _add_webhook(self, sent, channel):
        self.webhooks[channel] = payloads.webhook(channel, sent["name"])
        return _json(self.webhooks[channel])

    def _webhooks_in(self, _, channel):
        return _json([self.webhooks[channel]] if channel in self.webhooks else [])

    def _register(self, sent):
        allowed = {int(kind) for kind in self.application["integration_types_config"]}
        unsupported = {"_errors": [{"code": "INVALID", "message": "The application does not support this"}]}
        if errors := {
            str(index): {"integration_types": unsupported}
            for index, command in enumerate(sent)
            if not allowed.issuperset(command["integration_types"])
        }:
            return _json({"message": "Invalid Form Body", "code": 50035, "errors": errors}, 400)
        self.commands = sent
        return _listed(sent)

    def _registered(self, _):
        return _listed(map(_untranslated, self.commands))

    def _register_in_server(self, sent, server):
        self.server_commands[int(server)] = sent
        return _listed(sent)

    def _registered_in_server(self, _, server):
        return _listed(map(_untranslated, self.server_commands.get(int(server), [])))

    def _gateway_details(self, _):
        limit = {"total": 1_000, "remaining": self.logins_left, "reset_after": 7_200_000, "max_concurrency": 1}
        shards = self.gateway.fewest_shards
        return _json({"url": f"ws://{self.address}/gateway", "shards": shards, "session_start_limit": limit})

    _ROUTES = (
        (r"POST /interactions/(\d+)/\w+/callback", _callback),
        (r"PATCH /channels/(\d+)/messages/(\d+)", _change),
        (r"POST /channels/(\d+)/messages", _send),
        (r"DELETE /channels/(\d+)/messages/(\d+)", delete),
        (r"PUT /channels/\d+/messages/pins/\d+", lambda *_: web.Response(status=204)),
        (r"(?:GET|PATCH) /webhooks/\d+/secret(\d+)/messages/@original", _original),
        (r"POST /webhooks/\d+/secret(\d+)", _follow_up),
        (r"GET /channels/(\d+)/webhooks", _webhooks_in),
        (r"POST /channels/(\d+)/webhooks", _add_webhook),
        (r"POST /webhooks/(\d+)/persona", _send),
        (r"GET /applications/\d+/emojis", lambda self, _: _json({"items": [*self.emoji.values()]})),
        (r"POST /applications/\d+/emojis", _add_emoji),
        (r"PUT /applications/\d+/commands", _register),
        (r"GET /applications/\d+/commands", _registered),
        (r"PUT /applications/\d+/guilds/(\d+)/commands", _register_in_server),
        (r"GET /applications/\d+/guilds/(\d+)/commands", _registered_in_server),
        (r"GET /users/@me", lambda *_: _json(payloads.user(payloads.APPLICATION))),
        (r"GET /oauth2/applications/@me", lambda self, _: _json(self.application)),
        (r"GET /gateway/bot", _gateway_details),
    )

    async def _route(self, line, sent):
        for pattern, handle in self._ROUTES:
            if found := re.fullmatch(pattern, line):
                self.requests[re.sub(r"\d+", "N", line)] += 1
                response = handle(self, sent, *found.groups())
                self.served.append(Served(line, time.perf_counter(), self._new))
                echoes, self._echoes, self._new = self._echoes, [], []
                for event, message in echoes:
                    if server := self._server_of.get(message["channel_id"]):
                        await self.gateway.dispatch(server, event, {**message, "guild_id": str(server)})
                return response
        return _error(404)

    async def handle(self, request):
        if request.path == "/gateway":
            return await self.gateway.serve(request)
        if request.path in self._attachments:
            return web.Response(body=self._attachments[request.path])
        if request.headers.get("Authorization", f"Bot {payloads.TOKEN}") != f"Bot {payloads.TOKEN}":
            return _error(401)
        line = f"{request.method} {request.path}"
        try:
            if request.content_type == "multipart/form-data":
                form = await request.clone(client_max_size=LARGEST_REQUEST).post()
                files = (field for field in form.values() if isinstance(field, web.FileField))
                self.uploads += (uploads := [(field.filename, field.file.read()) for field in files])
                uploaded = [self.attach(*upload).details["attachments"] for upload in uploads]
                sent = json.loads(form["payload_json"]) | {"uploaded": uploaded}
            else:
                sent = json.loads(await request.read() or "{}")
        except ConnectionError:  # The bot was killed halfway through its request.
            return _error(400)
        if self.limits.latency:
            await asyncio.sleep(self.limits.latency)
        if (channel := re.match(r"/channels/(\d+)", request.path)) and channel[1] not in self._server_of:
            return _error(403, 50001)
        now = time.monotonic()
        bucket = self._buckets.take(line, now)
        if bucket and bucket.remaining < 0:
            self.requests["over the rate limit"] += 1
            response = _error(429, retry_after=bucket.resets - now)
        else:
            response = await self._unless_faulty(request, line, sent)
        response.headers.update(bucket.headers(now) if bucket else {})
        return response

    async def _unless_faulty(self, request, line, sent):
        fault = next((f for f in self.faults if len(f.hits) < f.times and re.match(f.request, line)), None)
        if fault is None:
            return await self._route(line, sent)
        fault.hits.append(time.monotonic())
        if fault.too_late:
            await self._route(line, sent)
        if not fault.status:
            request.transport.abort()
        return _error(fault.status or 500, fault.code)


@asynccontextmanager
async def stand_in(tls=None, limits=UNLIMITED):
    discord = StandIn(limits)
    discord.scheme = "https" if tls else "http"
    runner = web.ServerRunner(web.Server(discord.handle, access_log=None), shutdown_timeout=0.5)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, ssl_context=tls).start()
    discord.address = f"127.0.0.1:{runner.addresses[0][1]}"
    try:
        yield discord
    finally:
        await runner.cleanup()
