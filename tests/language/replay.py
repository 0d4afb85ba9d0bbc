"""Plays at random in English, then does the very same in the made-up language, and compares the two.

The second table types each name as it was offered there, and sends each form back as it was filled in there.
"""

import random
import re
import string
from contextlib import ExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from functools import cache
from itertools import count, product
from unittest.mock import patch

from pydantic import BaseModel

from bot.ui import replies
from bot.workers import Workers
from rules.chronica.content.book import BOOK
from rules.chronica.content.ladder import read_ranked
from rules.core import limits
from tests import pseudo
from tests.explorer import ENDS_THE_GAME, Explorer, action_of
from tests.harness import ScriptedDice, Seen, simulated_table
from tests.language import leaks
from tests.stages import STAGES

TYPED = ["Zork", "Mud d6", "d6", "d8", "2", "15", "Wat", "Guard", "Bold; Shy; Wry", "Zork Quux d8", "1k0"]
OWN_WORDS = {
    *("zork", "quux", "bold", "shy", "wry", "wat", "hawise", "guard", "zebulon", "petrel", "shrike"),
    *("sly", "poor", "kind", "mud", "cut", "arm", "winded", "gm"),
}
"""What people have typed, here and in setting the stage."""

AS_PLAYED = {
    # Sentences and labels that are only ever shown.
    *("Told.text", "Receipt.text", "Overruled.refusal", "Undone.summary", "Redone.summary", "EntryInUse.holders"),
    *("Unusual.text", "Alteration.summary", "HouseRule.said", "Entry.what"),
    *("Call.vs_label", "Plan.title", "Plan.parts", "Plan.notes", "HeroCreated.origins", "RuleWritten.terms"),
    # The names that the bot gives where nobody has: to a scene, a chase's terrain, the narrator and the GM.
    "Terrain.name",
    *("Scene.name", "SceneStarted.name", "SceneEnded.name", "Said.name", "TokenMoved.name", "Subject.name"),
    # A copy of an event that was compared when it was emitted.
    "EmbeddedEvent.facts",
    "Settings.language",
}
"""The stored fields that may follow the language. No rule may depend on one."""

_DISCORDS_OWN = 10**9
"""A larger number is an id or a time, which no two tables share."""


@cache
def _ready_made_aspects():
    sheets = (*BOOK.mentors.values(), *BOOK.templates.values())
    return sorted({read_ranked(aspect)[0] for sheet in sheets for aspect in sheet.aspects}, key=len, reverse=True)


def _with_english_aspects(stored):
    """A ready-made aspect becomes its character's own words, in the language in which it was taken."""
    for name in _ready_made_aspects() if isinstance(stored, str) and not stored.isascii() else ():
        stored = stored.replace(pseudo.mark(name)[: limits.NAME], name)
    return stored


def _fields(value, path="", holder=""):
    """Each plain value of a record or an event: its path, the class and field that hold it, and itself."""
    if isinstance(value, BaseModel):
        yield path, "", type(value).__name__
        for name, inner in value:
            owner = next(kind for kind in type(value).__mro__ if name in vars(kind).get("__annotations__", ()))
            own = f"{type(value).__name__}.{name}"
            yield from _fields(inner, f"{path}.{name}", own if own in AS_PLAYED else f"{owner.__name__}.{name}")
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield from _fields(inner, f"{path}[{key}]", holder)
    elif isinstance(value, list | tuple | set | frozenset):
        for at, inner in enumerate(value if isinstance(value, list | tuple) else sorted(value)):
            yield from _fields(inner, f"{path}[{at}]", holder)
    elif not (isinstance(value, int) and value > _DISCORDS_OWN):
        yield path, holder, value


@dataclass
class Outcome:
    """What came of one deed."""

    deed: str = "setting the stage"
    dice: list = field(default_factory=list)
    refusals: list = field(default_factory=list)
    stored: dict = field(default_factory=dict)
    """By path, the field and the value of all that its moves changed and emitted."""

    def differences(self, other, defaults):
        """`defaults` is the text that the other table's forms were filled in with, which becomes a person's own."""
        for part in ("dice", "refusals"):
            if (ours := getattr(self, part)) != (theirs := getattr(other, part)):
                yield f"the {part} differ", f"{ours} and {theirs}"
        for path in {**self.stored, **other.stored}:
            (holder, ours), (its_holder, theirs) = (each.stored.get(path, ("", None)) for each in (self, other))
            is_default = isinstance(theirs, str) and any(theirs in default for default in defaults)
            if (
                ours != theirs
                and (holder or its_holder) not in AS_PLAYED
                and not is_default
                and ours != _with_english_aspects(theirs)
            ):
                yield f"{holder or its_holder or 'a record'} differs", f"{path} is {ours!r} and {theirs!r}"


class Watcher(Explorer):
    """Keeps each deed, so that it can be repeated, with what came of it and what it showed."""

    likely = TYPED

    def __init__(self, table, game, seed):
        super().__init__(table, game, seed)
        self.deeds, self.outcomes, self.shown = [], [Outcome()], []
        self.messages = {}
        """Each message's number in the order of their appearing, by id."""
        self.forms = []
        self._requests_read = 0

    def note_move(self, move, changed):
        stored = self.outcomes[-1].stored
        made = {"events": move.events, "records": {change.id: change.after for change in changed}}
        stored |= {path: (holder, value) for path, holder, value in _fields(made, f"move {move.campaign.moves}")}

    def look(self):
        outcome, requests = self.outcomes[-1], self.table.env.http_requests
        outcome.dice, self.table.dice.thrown = self.table.dice.thrown, []
        for request in requests[self._requests_read :]:
            if re.match(r"/(interactions|webhooks)/|/channels/\d+/messages", request.path):
                self.shown += [(outcome.deed, text) for text in leaks.texts(request.json)]
        self._requests_read = len(requests)
        for message in self.table.env.backend.messages[self.table.channel.id]:
            self.messages.setdefault(message, len(self.messages))

    @contextmanager
    def watching(self, name, deed):
        self.outcomes.append(Outcome(f"{name} {deed!r:.200}"))
        with super().watching(name, deed):
            yield
        self.look()

    def _answered(self, person, seen):
        if seen.result.modal:
            self.forms.append(seen)
        return super()._answered(person, seen)

    async def offers(self, person, command, parameter, given, typed=""):
        self.deeds.append(("offers", person.actor.name, command, parameter, dict(given), typed))
        return await super().offers(person, command, parameter, given, typed)

    async def run(self, person, name, options):
        options = {option: value for option, value in options.items() if option != "language"}
        self.deeds.append(("run", person.actor.name, name, options))
        seen = await super().run(person, name, options)
        if name == "log" and seen and seen.id and seen.message.attachments:
            page = (await seen.file.read()).decode()
            self.shown.append(("the chronicle", leaks.text_of_page(page) if options["file"] == "html" else page))
        return seen

    async def use(self, person, seen, component, values=None):
        if action_of(component).endswith(".language"):
            return None
        self.deeds.append(("use", person.actor.name, self.messages.get(seen.id), component, values))
        return await super().use(person, seen, component, values)

    async def submit(self, person, form, answers):
        answers = {key: answer for key, answer in answers.items() if key != "language"}
        self.deeds.append(("submit", person.actor.name, self.forms.index(form), _defaults(form), answers))
        return await super().submit(person, form, answers)

    async def try_every_command(self):
        gm = self.table.gm
        for command in self.chance.sample(self.commands, len(self.commands)):
            if command.qualified_name not in ENDS_THE_GAME:
                await self.run(gm, command.qualified_name, await self.options(gm, command))

    async def read_every_topic(self):
        """All that autocomplete finds by its first letters, each typed by its English name."""
        gm, rule = self.table.gm, self.table.bot.tree.get_command("rule")
        topic, topics = rule.parameters[0], set()
        for start in map("".join, product(string.ascii_lowercase, ["", *"aeiour"])):
            topics.update(await self.offers(gm, rule, topic, {}, start))
        for each in sorted(topics):
            await self.run(gm, "rule", {topic.display_name: each.partition(" · ")[0]})

    async def read_the_story(self):
        for name, options in (("log", {}), ("log", {"file": "markdown"}), ("log", {"file": "html"}), ("stats", {})):
            await self.run(self.table.gm, name, options)


def _defaults(form):
    controls = (label["component"] for label in form.result.modal["components"])
    return {control["custom_id"]: control["value"] for control in controls if control.get("value")}


def _as_picked_here(form, answers):
    """A menu's value may hold a ready-made aspect, which each table took in its own language."""
    controls = (label["component"] for label in form.result.modal["components"])
    values = [option["value"] for control in controls for option in control.get("options", ())]
    here = {_with_english_aspects(value): value for value in values}
    return {
        key: [here.get(value, value) for value in answer] if isinstance(answer, list) else answer
        for key, answer in answers.items()
    }


class Repeater(Watcher):
    def __init__(self, table, game, seed):
        super().__init__(table, game, seed)
        self.defaults = set()
        self._offered = {}
        """By English value, what was offered in its place for the command that is being typed."""

    def _as_typed_here(self, options):
        table = self.table
        here = {type(table.hawise): table.hawise, type(table.channel): table.channel}
        return {
            name: self._offered.get((name, value), value) if isinstance(value, str) else here.get(type(value), value)
            for name, value in options.items()
        }

    async def repeat(self, kind, who, *deed):
        """False if what the deed was done on is missing here."""
        person = getattr(self.table, who)
        match kind, deed:
            case "offers", (command, parameter, given, typed):
                offered = await self.offers(person, command, parameter, self._as_typed_here(given), typed)
                self._offered |= {(parameter.display_name, pseudo.unmark(str(value))): value for value in offered}
            case "run", (name, options):
                await self.run(person, name, self._as_typed_here(options))
                self._offered = {}
            case "use", (number, component, values):
                channel = self.table.channel.id
                message = next((key for key, at in self.messages.items() if at == number), None)
                if message not in self.table.env.backend.messages[channel]:
                    return False
                await self.use(person, Seen(self.table, message, channel), component, values)
            case "submit", (number, english, answers):
                if number >= len(self.forms):
                    return False
                own = _defaults(self.forms[number])
                kept = {key: own.get(key, "") for key, answer in answers.items() if answer == english.get(key)}
                self.defaults.update(kept.values())
                await self.submit(person, self.forms[number], _as_picked_here(self.forms[number], answers) | kept)
        return True


async def in_this_process(_workers, _server, work, /, *args, **keywords):
    """No other process has the made-up language."""
    return work(*args, **keywords)


@asynccontextmanager
async def _watched(kind, database, game, seed, language):
    """A table with its stage set, in a fight if the seed is odd."""
    dice, tokens = ScriptedDice(), count()
    dice.loose = random.Random(seed)
    async with simulated_table(database, dice) as table:
        watcher, store, report = kind(table, game, seed), table.bot.play.store, replies.report
        save = store.save

        async def noting_save(before, move, changed, *rest):
            await save(before, move, changed, *rest)
            watcher.note_move(move, changed)

        async def noting_report(interaction, error):
            watcher.outcomes[-1].refusals.append((type(error).__name__, getattr(error, "code", "")))
            await report(interaction, error)

        with ExitStack() as patches:
            patches.enter_context(patch.object(store, "save", noting_save))
            patches.enter_context(patch.object(replies, "report", noting_report))
            patches.enter_context(patch.object(Workers, "run", in_this_process))
            # So that a button's id is the same at both tables.
            patches.enter_context(patch("secrets.token_hex", lambda size: f"{next(tokens):0{2 * size}x}"))
            table.bot.assumed_language = language
            await STAGES[game](table, fighting=seed % 2 == 1)
            assert watcher.campaign.settings.language == language
            watcher.look()
            yield watcher
            # The bot has logged these too, and so they are among the watcher's faults.
            assert not table.takes_faults() or watcher.faults


@dataclass
class Findings:
    """Each kind has its different faults, with where each was first seen."""

    leaks: dict = field(default_factory=dict)
    faults: dict = field(default_factory=dict)
    """Errors in either language, such as a card past Discord's limits."""
    differences: dict = field(default_factory=dict)
    deeds: int = 0
    moves: int = 0
    texts: int = 0

    def report(self):
        kinds = {"English": self.leaks, "Fault": self.faults, "Outcome": self.differences}
        return "\n".join(f"{kind}: {what} — {where}" for kind, found in kinds.items() for what, where in found.items())


async def compare(folder, game, seed, play):
    """`play` is given the English table's `Watcher`."""
    with pseudo.installed():
        async with _watched(Watcher, folder / "english.db", game, seed, "en") as english:
            await play(english)
        async with _watched(Repeater, folder / "made-up.db", game, seed, pseudo.CODE) as repeater:
            for deed in english.deeds:
                if not await repeater.repeat(*deed):
                    repeater.outcomes.append(Outcome(refusals=["its card or form is missing"]))
        found = Findings(faults=english.faults | repeater.faults, deeds=len(english.deeds), moves=english.made.total())
        shown = {text: deed for deed, text in reversed(repeater.shown)}
        found.texts = len(shown)
        for text, deed in shown.items():
            for words, line in leaks.english_in(text, OWN_WORDS):
                found.leaks[words] = f"in “{line:.160}”, after {deed:.90}"
    for ours, theirs in zip(english.outcomes, repeater.outcomes, strict=True):
        for what, how in ours.differences(theirs, repeater.defaults):
            found.differences.setdefault(what, f"{how:.300}, after {ours.deed}")
        # From here on they are two different games.
        if ours.dice != theirs.dice or ours.refusals != theirs.refusals:
            break
    return found
