"""Plays at random, with whatever commands the tree holds and whatever buttons the cards show.

Every deed must end in a result or a refusal. The simulator holds each card to Discord's limits as it is sent.
"""

import inspect
import json
import logging
import random
import time
from collections import Counter, deque
from contextlib import contextmanager

import discord
from discord import AppCommandOptionType as Type

from bot.ui import actions
from rules.core.campaign import Actor, Prompt, changes
from rules.core.table import NOBODY
from tests.harness import Seen

SLOWEST = 5.0
"""Processor seconds for one deed. Far past any real one, so that only a runaway trips it."""

LIKELY = ["Rope", "Mud d6", "d6", "d8", "2", "15", "Climb", "Wat", "Guard", "Bold; Shy; Wry", "Cliff Climb d8", "1k0"]
AWKWARD = [
    *(
        " ",
        ";",
        ",;,",
        "; ;Wat;;",
        "wat,HAWISE",
        "Wat; Wat",
        "none",
        "all",
        "#1",
        "#0",
        "#" + "9" * 30,
        "\u200b",
        "\x00",
    ),
    *("-1", "0", "²", "٣", "1e9", "9" * 5_000, "d0", "d" + "9" * 40, "0k0", "99k99", "a:b:c", "%s {0} \\", "'; --"),
    *("@everyone <@&1>", "*_~|`[a](b)" * 7, "🏴‍☠️" * 20, "𝔄" * 80, "W" * 80, "*" * 1_000, "x;" * 500, "a" * 6_000),
]
NUMBERS = [0, -1, 7, 60, 1_000, 1_001, 2**53 - 1, 1 - 2**53]
NOTATION = [
    *("d8", "2d6", "7k3", "5d10!!k3", "u5k3", "5k3x9", "d100", "sum", "vs", "tn", "tn25", "raises", "emphasis"),
    *(
        "unskilled",
        "+",
        "-",
        "*",
        "/",
        "(",
        ")",
        ";",
        "k",
        "d",
        "!",
        "x",
        "e",
        "0",
        "1",
        "4",
        "101",
        "9" * 25,
        "²",
        "#",
    ),
]
IN_A_FILE = [
    None,
    True,
    -1,
    0,
    1,
    2,
    7,
    99,
    10**6,
    10**30,
    1.5,
    "",
    "x",
    "d8",
    "\ud800",
    "W" * 5_000,
    [],
    [0],
    [[]],
    {},
]
ENDS_THE_GAME = ("campaign delete", "campaign.delete", "campaign gm", "campaign link", "privacy.erase")
# These answer from other processes, which the simulator does not wait for. Their own tests fuzz them.
ELSEWHERE = ("odds", "r.odds", "forecast")


class _Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.seen = []

    def emit(self, record):
        self.seen.append(self.format(record))


def commands(table, game):
    """Every command that a campaign of this game can use."""
    found = (one for one in table.bot.tree.walk_commands() if isinstance(one, discord.app_commands.Command))
    return [one for one in found if one.binding.game in (None, game) and one.qualified_name not in ELSEWHERE]


def components(seen):
    return [item for item in seen.controls if not action_of(item).startswith(ELSEWHERE)]


def action_of(component):
    return component["custom_id"].partition(":")[0]


def _spots(node):
    """Every place in a JSON document, as a container and a key."""
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from _spots(node[key])


def registered():
    return [action for name, action in actions._ACTIONS.items() if not name.startswith(ELSEWHERE)]


class Explorer:
    likely = LIKELY
    """What it types where nothing is offered."""

    def __init__(self, table, game, seed):
        self.table, self.chance = table, random.Random(seed)
        self.commands = commands(table, game)
        self.faults = {}
        """Each different fault, with the deed that first showed it."""
        self.made = Counter()
        """How often each command and action has changed the campaign."""
        self.tried = Counter()
        self.prompts = set()
        """The kinds of prompt that have been open."""
        self._cards = deque(maxlen=6)

    @property
    def campaign(self):
        play = self.table.bot.play
        return play.cached(play.channels[self.table.channel.id])

    @contextmanager
    def watching(self, name, deed):
        errors, before, began = _Errors(), self.campaign, time.process_time()
        logging.root.addHandler(errors)
        try:
            yield
        except (AssertionError, TimeoutError) as error:
            errors.seen.append(f"{name}\n{error}")
        finally:
            logging.root.removeHandler(errors)
        if time.process_time() - began > SLOWEST:
            errors.seen.append(f"{name} is too slow")
        if self._tracker_missed(before):
            errors.seen.append(f"{name} changed the tracker, but only through records that say no tracker reads them")
        for error in errors.seen:
            self.faults.setdefault("\n".join(error.splitlines()[-7:])[:900], f"{name} {deed!r:.400}")
        self.tried[name] += 1
        self.made[name] += self.campaign is not before
        self.prompts.update(
            kind for kind, shelf in self.campaign.records_by_kind.items() if shelf and issubclass(kind, Prompt)
        )

    def _tracker_missed(self, before):
        bot, changed = self.table.bot, changes(before, self.campaign) if before.id == self.campaign.id else []
        if not changed or any(change.shows for change in changed):
            return False
        who = Actor(user=NOBODY, channel=self.table.channel.id)
        old, new = bot.play.table(before, who), bot.play.table(self.campaign, who)
        return bool(new.scene) and bot.ui(old).tracker(old) != bot.ui(new).tracker(new)

    def _answered(self, person, seen):
        assert seen.result.acknowledged, "no answer"
        if seen.id:
            self._cards.append((person, seen))
        return seen

    # Commands

    async def offers(self, person, command, parameter, given, typed=""):
        filled = {name: value for name, value in given.items() if isinstance(value, str | int)}
        with self.watching(f"{command.qualified_name} {parameter.display_name}:", (typed, filled)):
            offered = await person.is_offered(command.qualified_name, parameter.display_name, typed, **filled)
            return list(offered.values())
        return []

    async def value(self, person, command, parameter, given, wild):
        pick = self.chance.choice
        if parameter.choices:
            return pick(parameter.choices).value
        if parameter.type is Type.boolean:
            return pick([True, False])
        if parameter.type in (Type.integer, Type.number):
            number = pick(NUMBERS) if wild else pick([1, 1, 2, 3])
            least, most = parameter.min_value, parameter.max_value
            return min(max(number, number if least is None else least), number if most is None else most)
        if parameter.type is Type.attachment:
            return ("file.json", pick(AWKWARD).encode())
        if parameter.type is not Type.string:
            return self.table.channel if parameter.type is Type.channel else self.table.hawise
        typed = pick(AWKWARD if wild else self.likely)[: parameter.max_value]
        if parameter.autocomplete:
            offered = await self.offers(person, command, parameter, given, typed[:100] if wild else "")
            if offered and not wild:
                return pick(offered)
            if offered and self.chance.random() < 0.5:
                return pick([";", ", ", " ;; "]).join([*self.chance.choices(offered, k=3), typed[:50]]).swapcase()
        return typed

    async def options(self, person, command, wildness=0.0, **given):
        for at, parameter in enumerate(command.parameters):
            wanted = parameter.required or self.chance.random() < (0.7 if at == 0 else 0.2)
            if wanted and parameter.display_name not in given:
                wild = self.chance.random() < wildness
                given[parameter.display_name] = await self.value(person, command, parameter, given, wild)
        return given

    async def run(self, person, name, options):
        with self.watching(name, options):
            return self._answered(person, await person.does(name, **options))
        return None

    # Buttons, menus and forms

    def choose(self, component):
        if component["type"] == 2:
            return None
        values = [option["value"] for option in component["options"]]
        least, most = max(1, component.get("min_values", 1)), component.get("max_values", 1)
        return self.chance.sample(values, self.chance.randint(least, min(most, least + 2)))

    async def use(self, person, seen, component, values=None):
        with self.watching(action_of(component), (component["custom_id"], values)):
            return self._answered(person, await person.presses_old(seen, component, values))
        return None

    async def fill(self, person, form, wildness=0.0):
        answers = {}
        for control in (label["component"] for label in form.result.modal["components"]):
            if not control.get("required", True) and self.chance.random() < 0.6:
                continue
            if "options" in control:
                answers[control["custom_id"]] = self.choose(control)
            elif control["type"] == discord.ComponentType.file_upload.value:
                answers[control["custom_id"]] = ("file.json", self.chance.choice(AWKWARD).encode())
            else:
                wild = self.chance.random() < wildness
                typed = self.chance.choice(AWKWARD[1:] if wild else [control.get("value") or "d6", *self.likely])
                answers[control["custom_id"]] = typed[: control.get("max_length")]
        return await self.submit(person, form, answers)

    async def submit(self, person, form, answers):
        with self.watching(action_of(form.result.modal), answers):
            return self._answered(person, person._seen(await person.actor.submit_modal(form.result, answers)))
        return None

    def forged(self, component):
        """The id with one part changed, dropped or added, as an older or newer Chronicler might have written it."""
        parts = component["custom_id"].split(":")
        at = self.chance.randrange(1, len(parts) + 1)
        ids = [str(record.id) for record in self.campaign.records()]
        odd = [*self.chance.choices(ids, k=4), "", "x", "-1", "0", "99", "9" * 30, "True", "1.5"]
        parts[at : at + self.chance.randint(0, 1)] = self.chance.choices(odd, k=self.chance.choice([0, 1, 1, 1]))
        return {**component, "custom_id": ":".join(parts)[:100]}

    def invented(self, action, numbers):
        """A button for a registered action, with arguments of the right types."""
        kinds = [one.annotation for one in list(inspect.signature(action.run, eval_str=True).parameters.values())[1:]]
        pools = {int: numbers, bool: [True, False]}
        arguments = [self.chance.choice(pools.get(kind, ["x", "Wat", "0"])) for kind in kinds]
        return {"type": 2, "custom_id": action(*arguments).custom_id(self.campaign.id)}

    # Wandering

    async def _within_reach(self, person):
        table = self.table
        trackers = await table.bot.messages.trackers(self.campaign.id)
        cards = [*table.latest(8), *(Seen(table, posted.id, posted.channel) for posted in trackers)]
        cards += [seen for owner, seen in self._cards if owner is person]
        return [(seen, item) for seen in cards for item in components(seen)]

    async def wander(self, steps, wildness=0.15):
        table, chance = self.table, self.chance
        person = seen = None
        for _ in range(steps):
            onward = [(seen, item) for item in components(seen)] if seen and seen.id else []
            if seen and seen.result.modal:
                seen = await self.fill(person, seen, wildness)
                continue
            if not onward or chance.random() < 0.25:
                person = chance.choice([table.gm, table.gm, table.gm, table.wat, table.wat, table.hawise])
                onward = await self._within_reach(person) if chance.random() < 0.3 else []
            if onward:
                card, item = chance.choice(onward)
                item = self.forged(item) if chance.random() < wildness else item
                fatal = action_of(item) in ENDS_THE_GAME
                seen = None if fatal else await self.use(person, card, item, self.choose(item))
            else:
                command = chance.choice([one for one in self.commands if one.qualified_name not in ENDS_THE_GAME])
                seen = await self.run(person, command.qualified_name, await self.options(person, command, wildness))

    async def press_every_action(self, times):
        card = await self.table.gm.does("help")
        numbers = [*(record.id for record in self.campaign.records()), *NUMBERS, 10**30]
        for action in registered():
            for _ in range(0 if action.name in ENDS_THE_GAME else times):
                await self.use(self.table.gm, card, self.invented(action, numbers))

    async def type_notation(self, times):
        for _ in range(times):
            words = self.chance.choices(NOTATION, k=self.chance.choice([1, 2, 3, 4, 6, 12, 400]))
            typed = "".join(word + self.chance.choice(["", " ", " "]) for word in words)
            await self.run(self.table.wat, "r", {"dice": typed})

    # Files

    def spoiled(self, data):
        """An export with a value replaced, dropped or doubled, or now and then with its bytes cut or changed."""
        chance, document = self.chance, json.loads(data)
        if chance.random() < 0.1:
            at = chance.randrange(len(data))
            return data[:at] + chance.choice([b"", b"\xff" + data[at:], b"[" * 100_000, data[at + 1 :]])
        spots = list(_spots(document))
        (node, key), (other, its) = chance.choices(spots, k=2)
        alike = [held[at] for held, at in spots if type(held[at]) is type(node[key]) and not isinstance(held[at], dict)]
        how = chance.random()
        if how < 0.15:
            del node[key]
        elif how < 0.25 and isinstance(node, list):
            node.append(node[key])
        else:
            value = chance.choice(alike if alike and how < 0.6 else [*IN_A_FILE, other[its]])
            node[key] = json.loads(json.dumps(value))
        return json.dumps(document).encode()

    async def import_spoiled_files(self, times, steps=3):
        """Whatever is let in must then bear being played."""
        gm = self.table.gm
        campaign = await (await gm.does("campaign export")).file.read()
        character = await (await self.table.wat.does("character export")).file.read()
        for _ in range(times):
            for name, data in (("character import", character), ("campaign import", campaign)):
                before = self.campaign
                answer = await self.run(gm, name, {"file": ("file.json", self.spoiled(data))})
                if answer and answer.id and "Replace for good" in answer.buttons:
                    await self.use(gm, answer, answer.button("Replace"))
                if self.campaign is not before:
                    await self.run(gm, "sheet", {"character": "" if name == "character import" else "Wat"})
                    await self.wander(steps, wildness=0)

    def report(self):
        return "\n\n".join(f"{deed}\n{fault}" for fault, deed in self.faults.items())
