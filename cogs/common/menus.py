"""The tracker's More… and GM…: buttons for what fits the moment, and everything else by topic.

An entry that both games have is listed here, and a game's own in its `menus.py`. Its `when` puts it on the first card.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from enum import Enum

from bot.cards.card import Button, Card, Menu, Option, button_rows
from bot.cards.routes import Route
from bot.ui import replies
from bot.ui.actions import Interaction, chosen
from cogs.common.menu_commands import MenuCommand, Moment, menu
from rules.core.table import AnyTable
from rules.language.translate import Message, tr

FIRST_BUTTONS = 10
"""The most entries that one moment may have."""


class Topic(Enum):
    """In the order that they are offered."""

    FIGHTS = Message("Fights")
    ROLLS = Message("Rolls")
    ASPECTS = Message("Ardor and aspects")
    DRAMA = Message("Drama and Arcana")
    HEALTH = Message("Health and rest")
    GEAR = Message("Gear")
    SORCERY = Message("Sorcery")
    SHIPS = Message("Ships and fleets")
    CHARACTER = Message("Your character")
    CAST = Message("Your characters")
    SHEETS = Message("Players' sheets")
    SCENES = Message("Scenes and sessions")
    STORY = Message("The story")
    NOTES = Message("Notes and handouts")
    SETTING = Message("Your setting")
    RULES = Message("Rules and help")


Topics = Mapping[Topic, Sequence[MenuCommand]]

_TITLES = {
    Moment.FIGHT: Message("In a fight"),
    Moment.SCENE: Message("In a scene"),
    Moment.BETWEEN_SCENES: Message("Between scenes"),
    Moment.BETWEEN_SESSIONS: Message("Between sessions"),
}

CREATE = MenuCommand(Message("Make a character"), "character create", ask=("name",))
START_SCENE = MenuCommand(
    Message("Start a scene"),
    "scene start",
    ask=("name", "picture"),
    when=Moment.SCENE | Moment.BETWEEN_SCENES,
)
END_SESSION = MenuCommand(Message("End the session"), "session end", when=Moment.BETWEEN_SCENES)
LOG = MenuCommand(Message("Read the story"), "log", when=Moment.BETWEEN)

# Each game says what these ask for.
ODDS = MenuCommand(Message("What are my odds?"), "odds", when=Moment.SCENE)
OWN_ORDERS = MenuCommand(Message("Standing orders, or go away"), "orders", when=Moment.FIGHT | Moment.BETWEEN_SESSIONS)
ORDERS = MenuCommand(Message("Set standing orders"), "orders")
CALL = MenuCommand(Message("Call for a roll"), "call", when=Moment.SCENE)
ADD_NPCS = MenuCommand(Message("Add characters"), "npc add", when=Moment.IN_PLAY | Moment.BETWEEN)
EDIT_NPC = MenuCommand(Message("Change a sheet"), "npc edit")

WRITE_NOTE = MenuCommand(Message("Write a note"), "note add", ask=("title", "text", "about", "for", "picture"))
SEARCH_NOTES = MenuCommand(Message("Search the notes"), "note list", ask=("search",))
_NOTES = [
    MenuCommand(Message("Notes"), "note list", when=Moment.SCENE | Moment.BETWEEN),
    WRITE_NOTE,
    SEARCH_NOTES,
    MenuCommand(Message("People you have met"), "note people"),
]
PACE = MenuCommand(Message("Reminders and deadlines"), "campaign options", ask=("remind", "deadline"))

_REDO = MenuCommand(Message("Redo"), "redo")
_TODO = MenuCommand(Message("What waits on me"), "todo")
_STATISTICS = MenuCommand(Message("Statistics"), "stats", when=Moment.BETWEEN_SESSIONS)
_RULES = [
    MenuCommand(Message("Look up a rule"), "rule"),
    MenuCommand(Message("This table's rules"), "house list"),
    MenuCommand(Message("Help"), "help"),
]

PLAYERS: Topics = {
    Topic.ROLLS: [
        MenuCommand(Message("Roll any dice"), "r", ask=("dice", "label")),
        MenuCommand(Message("My macros"), "macro list"),
        MenuCommand(Message("Save my last roll as a macro"), "macro save", ask=("name",)),
    ],
    Topic.CHARACTER: [
        CREATE,
        MenuCommand(Message("Describe my character"), "character edit", ask=("description",)),
        MenuCommand(Message("Upload a portrait"), "portrait", ask=("picture",)),
        MenuCommand(Message("Switch character"), "character switch", pick=("character",)),
        MenuCommand(Message("Lend my character, or take it back"), "character lend"),
        MenuCommand(Message("Say where I am"), "scene place", ask=("where",)),
        MenuCommand(Message("Set my range to someone"), "scene range", ask=("target", "distance")),
        MenuCommand(Message("Join the scene"), "scene join"),
        MenuCommand(Message("Leave the scene"), "scene leave"),
    ],
    Topic.STORY: [
        MenuCommand(Message("Speak in character"), "say", when=Moment.IN_PLAY | Moment.BETWEEN_SCENES),
        _TODO,
        MenuCommand(Message("Undo my last move"), "undo", when=Moment.IN_PLAY),
        _REDO,
        MenuCommand(Message("Look at a sheet"), "sheet", pick=("character",)),
        LOG,
        _STATISTICS,
        MenuCommand(Message("Bring the tracker down"), "tracker"),
    ],
    Topic.NOTES: _NOTES,
    Topic.RULES: _RULES,
}

GMS: Topics = {
    Topic.FIGHTS: [MenuCommand(Message("Forecast a fight"), "forecast")],
    Topic.CAST: [
        MenuCommand(Message("Save as a template"), "npc save", pick=("character",), ask=("name",)),
        MenuCommand(Message("Upload a portrait"), "portrait", ask=("character", "picture")),
        MenuCommand(Message("Reveal"), "npc reveal", pick=("character",)),
        MenuCommand(Message("Bring into the scene"), "scene join", ask=("character",)),
        MenuCommand(Message("Send out of the scene"), "scene leave", ask=("character",)),
        MenuCommand(Message("Say where they are"), "scene place", ask=("character", "where")),
        MenuCommand(Message("Set a range"), "scene range", ask=("character", "target", "distance")),
        MenuCommand(Message("Remove"), "npc remove", ask=("character",)),
        MenuCommand(Message("List"), "npc list"),
    ],
    Topic.SCENES: [
        START_SCENE,
        MenuCommand(
            Message("Prepare a scene"), "scene prepare", ask=("name", "cast", "text", "picture"), when=Moment.BETWEEN
        ),
        MenuCommand(Message("Change a scene's picture"), "scene picture", ask=("picture", "scene", "remove")),
        MenuCommand(Message("End the scene"), "scene end", when=Moment.SCENE),
        MenuCommand(Message("Split the party"), "scene start", ask=("name", "who")),
        MenuCommand(Message("Reopen a scene"), "scene reopen", pick=("scene",)),
        MenuCommand(Message("A day passes"), "day", when=Moment.BETWEEN_SCENES),
        MenuCommand(Message("Start a session"), "session start", when=Moment.BETWEEN_SESSIONS),
        END_SESSION,
        PACE,
        MenuCommand(Message("Change the language"), "campaign options", pick=("language",)),
        MenuCommand(Message("Export the campaign"), "campaign export"),
    ],
    Topic.STORY: [
        MenuCommand(Message("Speak or narrate"), "say", ask=("words", "as"), when=Moment.SCENE | Moment.BETWEEN_SCENES),
        MenuCommand(Message("Speak as a walk-on"), "say"),
        _TODO,
        MenuCommand(Message("Undo the last move"), "undo", when=Moment.IN_PLAY | Moment.BETWEEN),
        MenuCommand(Message("Undo an earlier move"), "undo", pick=("move",)),
        _REDO,
        LOG,
        _STATISTICS,
    ],
    Topic.NOTES: _NOTES,
    Topic.SETTING: [
        MenuCommand(Message("Rename an entry"), "house rename", ask=("entry", "name")),
        MenuCommand(Message("Bar entries"), "house bar", ask=("entries",)),
        MenuCommand(Message("Allow barred entries"), "house allow", ask=("entries",)),
        MenuCommand(Message("Remove entries"), "house remove", ask=("rule",)),
        MenuCommand(Message("Show the setting"), "house list"),
        MenuCommand(Message("Export it"), "house export"),
        MenuCommand(Message("Import one"), "house import", ask=("file",)),
        MenuCommand(Message("See an example"), "house example"),
    ],
    Topic.RULES: _RULES,
}


def asking(entry: MenuCommand, *ask: str, pick: tuple[str, ...] = ()) -> MenuCommand:
    return replace(entry, ask=ask, pick=pick)


def together(own: Topics, shared: Topics) -> Topics:
    joined = {topic: [*own.get(topic, ()), *shared.get(topic, ())] for topic in Topic}
    return {topic: entries for topic, entries in joined.items() if entries}


def fitting(topics: Topics, moment: Moment) -> list[MenuCommand]:
    return [entry for entries in topics.values() for entry in entries if moment in entry.when]


def _moment(table: AnyTable, *, fighting: bool) -> Moment:
    if fighting:
        return Moment.FIGHT
    if table.settings.between_sessions:
        return Moment.BETWEEN_SESSIONS
    return Moment.SCENE if table.scene else Moment.BETWEEN_SCENES


async def _show(interaction: Interaction, topics: Topics, moment: Moment, route: Route) -> None:
    """`route` leads back here: from a button to the first card, and from the menu of topics to the one chosen."""
    topic = next((topic for topic in topics if topic.name in chosen(interaction)), None)
    if topic:
        card = Card(topic.value(), rows=[menu(tr("Choose"), topics[topic]), [Button(tr("Back"), route)]])
    else:
        others = Menu(tr("Everything, by topic"), route, [Option(topic.value(), topic.name) for topic in topics])
        first = [entry.button for entry in fitting(topics, moment)[:FIRST_BUTTONS]]
        # A phone wraps a row of four into two even lines.
        card = Card(_TITLES[moment](), rows=[*button_rows(first, 4), others])
    await replies.show(interaction, card)


async def show_more(interaction: Interaction, own: Topics, route: Route, *, fighting: bool) -> None:
    table = await replies.current_table(interaction)
    await _show(interaction, together(own, PLAYERS), _moment(table, fighting=fighting), route)


async def show_gms(interaction: Interaction, own: Topics, route: Route, *, fighting: bool) -> None:
    table = await replies.current_table(interaction)
    table.gm_only(tr("Only the GM can open the GM's menu."))
    await _show(interaction, together(own, GMS), _moment(table, fighting=fighting), route)
