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
from rules.language.translate import tr

FIRST_BUTTONS = 9
"""The most entries that one moment may have."""


class Topic(Enum):
    """In the order that they are offered."""

    FIGHTS = "Fights"
    ROLLS = "Rolls"
    ASPECTS = "Ardor and aspects"
    DRAMA = "Drama and Arcana"
    HEALTH = "Health and rest"
    GEAR = "Gear"
    SORCERY = "Sorcery"
    SHIPS = "Ships and fleets"
    CHARACTER = "Your character"
    CAST = "Your characters"
    SHEETS = "Players' sheets"
    SCENES = "Scenes and sessions"
    STORY = "The story"
    NOTES = "Notes and handouts"
    SETTING = "Your setting"
    RULES = "Rules and help"


Topics = Mapping[Topic, Sequence[MenuCommand]]

_TITLES = {
    Moment.FIGHT: "In a fight",
    Moment.SCENE: "In a scene",
    Moment.BETWEEN_SCENES: "Between scenes",
    Moment.BETWEEN_SESSIONS: "Between sessions",
}

CREATE = MenuCommand("Make a character", "character create", ask=("name",))
START_SCENE = MenuCommand(
    "Start a scene",
    "scene start",
    ask=(
        "name",
        "picture",
    ),
    when=Moment.SCENE | Moment.BETWEEN_SCENES,
)
END_SESSION = MenuCommand("End the session", "session end", when=Moment.BETWEEN_SCENES)
LOG = MenuCommand("Read the story", "log", when=Moment.BETWEEN)

# Each game says what these ask for.
ODDS = MenuCommand("What are my odds?", "odds", when=Moment.SCENE)
OWN_ORDERS = MenuCommand("Standing orders, or go away", "orders", when=Moment.FIGHT | Moment.BETWEEN_SESSIONS)
ORDERS = MenuCommand("Set standing orders", "orders")
CALL = MenuCommand("Call for a roll", "call", when=Moment.SCENE)
ADD_NPCS = MenuCommand("Add characters", "npc add", when=Moment.IN_PLAY | Moment.BETWEEN)
EDIT_NPC = MenuCommand("Change a sheet", "npc edit")

WRITE_NOTE = MenuCommand("Write a note", "note add", ask=("title", "text", "about", "for", "picture"))
SEARCH_NOTES = MenuCommand("Search the notes", "note list", ask=("search",))
_NOTES = [
    MenuCommand("Notes", "note list", when=Moment.SCENE | Moment.BETWEEN),
    WRITE_NOTE,
    SEARCH_NOTES,
    MenuCommand("People you have met", "note people"),
]
PACE = MenuCommand("Reminders and deadlines", "campaign options", ask=("remind", "deadline"))

_REDO = MenuCommand("Redo", "redo")
_TODO = MenuCommand("What waits on me", "todo")
_STATISTICS = MenuCommand("Statistics", "stats", when=Moment.BETWEEN_SESSIONS)
_RULES = [
    MenuCommand("Look up a rule", "rule"),
    MenuCommand("This table's rules", "house list"),
    MenuCommand("Help", "help"),
]

PLAYERS: Topics = {
    Topic.ROLLS: [
        MenuCommand("Roll any dice", "r", ask=("dice", "label")),
        MenuCommand("My macros", "macro list"),
        MenuCommand("Save my last roll as a macro", "macro save", ask=("name",)),
    ],
    Topic.CHARACTER: [
        CREATE,
        MenuCommand("Describe my character", "character edit", ask=("description",)),
        MenuCommand("Upload a portrait", "portrait", ask=("picture",)),
        MenuCommand("Switch character", "character switch", pick=("character",)),
        MenuCommand("Lend my character, or take it back", "character lend"),
        MenuCommand("Say where I am", "scene place", ask=("where",)),
        MenuCommand("Set my range to someone", "scene range", ask=("target", "distance")),
        MenuCommand("Join the scene", "scene join"),
        MenuCommand("Leave the scene", "scene leave"),
    ],
    Topic.STORY: [
        MenuCommand("Speak in character", "say", when=Moment.IN_PLAY | Moment.BETWEEN_SCENES),
        _TODO,
        MenuCommand("Undo my last move", "undo", when=Moment.IN_PLAY),
        _REDO,
        MenuCommand("Look at a sheet", "sheet", pick=("character",)),
        LOG,
        _STATISTICS,
        MenuCommand("Bring the tracker down", "tracker"),
    ],
    Topic.NOTES: _NOTES,
    Topic.RULES: _RULES,
}

GMS: Topics = {
    Topic.FIGHTS: [MenuCommand("Forecast a fight", "forecast")],
    Topic.CAST: [
        MenuCommand("Save as a template", "npc save", pick=("character",), ask=("name",)),
        MenuCommand("Upload a portrait", "portrait", ask=("character", "picture")),
        MenuCommand("Reveal", "npc reveal", pick=("character",)),
        MenuCommand("Bring into the scene", "scene join", ask=("character",)),
        MenuCommand("Send out of the scene", "scene leave", ask=("character",)),
        MenuCommand("Say where they are", "scene place", ask=("character", "where")),
        MenuCommand("Set a range", "scene range", ask=("character", "target", "distance")),
        MenuCommand("Remove", "npc remove", ask=("character",)),
        MenuCommand("List", "npc list"),
    ],
    Topic.SCENES: [
        START_SCENE,
        MenuCommand("Prepare a scene", "scene prepare", ask=("name", "cast", "text", "picture"), when=Moment.BETWEEN),
        MenuCommand("Change a scene's picture", "scene picture", ask=("picture", "scene", "remove")),
        MenuCommand("End the scene", "scene end", when=Moment.SCENE),
        MenuCommand("Split the party", "scene start", ask=("name", "who")),
        MenuCommand("Reopen a scene", "scene reopen", pick=("scene",)),
        MenuCommand("A day passes", "day", when=Moment.BETWEEN_SCENES),
        MenuCommand("Start a session", "session start", when=Moment.BETWEEN_SESSIONS),
        END_SESSION,
        PACE,
        MenuCommand("Export the campaign", "campaign export"),
    ],
    Topic.STORY: [
        MenuCommand("Speak or narrate", "say", ask=("words", "as"), when=Moment.SCENE | Moment.BETWEEN_SCENES),
        MenuCommand("Speak as a walk-on", "say"),
        _TODO,
        MenuCommand("Undo the last move", "undo", when=Moment.FIGHT),
        MenuCommand("Undo an earlier move", "undo", pick=("move",)),
        _REDO,
        LOG,
        _STATISTICS,
    ],
    Topic.NOTES: _NOTES,
    Topic.SETTING: [
        MenuCommand("Rename an entry", "house rename", ask=("entry", "name")),
        MenuCommand("Bar entries", "house bar", ask=("entries",)),
        MenuCommand("Allow barred entries", "house allow", ask=("entries",)),
        MenuCommand("Remove entries", "house remove", ask=("rule",)),
        MenuCommand("Show the setting", "house list"),
        MenuCommand("Export it", "house export"),
        MenuCommand("Import one", "house import", ask=("file",)),
        MenuCommand("See an example", "house example"),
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
        card = Card(topic.value, rows=[menu("Choose", topics[topic]), [Button(tr("Back"), route)]])
    else:
        others = Menu(tr("Everything, by topic"), route, [Option(topic.value, topic.name) for topic in topics])
        first = [entry.button for entry in fitting(topics, moment)[:FIRST_BUTTONS]]
        card = Card(_TITLES[moment], rows=[*button_rows(first, 3), others])
    await replies.show(interaction, card)


async def show_more(interaction: Interaction, own: Topics, route: Route, *, fighting: bool) -> None:
    table = await replies.current_table(interaction)
    await _show(interaction, together(own, PLAYERS), _moment(table, fighting=fighting), route)


async def show_gms(interaction: Interaction, own: Topics, route: Route, *, fighting: bool) -> None:
    table = await replies.current_table(interaction)
    table.gm_only(tr("Only the GM can open the GM's menu."))
    await _show(interaction, together(own, GMS), _moment(table, fighting=fighting), route)
