"""The deeds that the tracker's buttons offer, so that nobody needs to learn a command."""

from bot.ui.cards import Button
from cogs.deeds import Deed
from rules.chronica.conflict.state import Arena

CREATE = Deed("Make a character", "character create", "name")
MANEUVER = Deed("Maneuver: create a condition", "maneuver", "as? condition target hinders")
NEGATE = Deed("Negate a condition", "condition negate", "as? condition?")
CURSE = Deed("Curse someone", "curse", "as? target curse terms sacrifice build=yes")
COMPEL = Deed("Compel someone", "compel", "character? aspect complication")
STAGE = Deed("Open the next stage", "conflict stage")
AWARD = Deed("Award an aspect", "aspect award", "character name die")
START_SCENE = Deed("Start a scene", "scene start", "name")
END_SESSION = Deed("End the session", "session end")
LOG = Deed("Read the story", "log")

_ROW = Deed("Row a longship", "conflict row", "as? crew?")
_IN_COMBAT = [
    Deed("Make a long move", "conflict move", "as? build=yes"),
    Deed("Draw a weapon or shield", "tool ready", "character? tool"),
    Deed("Load a crossbow", "tool load", "character?"),
]
_INITIATIVE = Deed("Roll initiative", "conflict initiative", "as? build=yes")
_AT_ANY_TIME = [
    Deed("Make an opponent endure (1 Ardor)", "ardor hinder", "as? character? endure? skill"),
    Deed("Roll outside the turn", "roll"),
    Deed("Join, or change sides", "conflict join", "character? side"),
    Deed("Concede", "conflict concede", "as?"),
]


def button(deed: Deed) -> Button:
    return Button(deed.label, deed.route)


def off_turn(arena: Arena) -> list[Deed]:
    return [_ROW if arena == "chase" else _INITIATIVE, *_AT_ANY_TIME]


def on_turn(arena: Arena, *, extra: bool = False) -> list[Deed]:
    deeds = [MANEUVER, NEGATE, *(_IN_COMBAT if arena == "combat" else ()), CURSE]
    return [deed._replace(asks=f"{deed.asks} extra=yes") for deed in deeds] if extra else deeds


PLAYERS = {
    "Aspects and conditions": [
        MANEUVER,
        NEGATE,
        Deed("Pass a free invocation", "condition pass", "condition? to?"),
        Deed("End a condition", "condition remove", "condition?"),
        COMPEL,
        Deed("Declare a fact", "declare", "as? aspect fact"),
        Deed("Say what an aspect hinders", "aspect edit", "aspect? hinders"),
        Deed("Suggest an aspect for the scene", "scene aspect", "name die"),
        Deed("Treat an injury", "heal", "as? injury? build=yes"),
        CURSE,
    ],
    "Gear": [
        Deed("Buy or hire from the book", "buy", "character? item?"),
        Deed("Buy something else, or with coins", "buy", "character? item die price"),
        Deed("Gain a tool from the book", "tool add", "character? name?"),
        Deed("Gain some other tool", "tool add", "character? name die skills kind"),
        Deed("Give a tool", "tool give", "character? tool to"),
        Deed("Rename a tool", "tool rename", "character? tool name"),
        Deed("Say what a tool helps or hinders", "tool edit", "character? tool skills hinders"),
        Deed("Ready a tool", "tool ready", "character? tool"),
        Deed("Stow a tool", "tool stow", "character? tool?"),
        Deed("Load a crossbow", "tool load", "character?"),
        Deed("Drop a tool", "tool drop", "character? tool?"),
        Deed("Count coins", "tool coins", "character? change"),
    ],
    "You": [
        Deed("What waits on me", "todo"),
        Deed("Undo my last move", "undo"),
        Deed("Standing orders, or go away", "orders", "character? away reaction injury"),
        Deed("Spend Ardor", "ardor spend", "character? amount"),
        Deed("Train a skill", "train", "character? skill teacher"),
        Deed("Make my alteration", "alter"),
        CREATE,
        Deed("Rename my character", "character edit", "character? name"),
        Deed("Switch character", "character switch", "character?"),
        Deed("Join the scene", "scene join"),
        Deed("Leave the scene", "scene leave"),
        Deed("My macros", "macro list"),
        Deed("Save my last roll as a macro", "macro save", "name"),
    ],
    "The table": [
        Deed("Speak in character", "say"),
        Deed("What are my odds?", "odds", "as? skill? vs"),
        Deed("Roll any dice", "r", "dice label"),
        Deed("Look at a sheet", "sheet", "character?"),
        LOG,
        Deed("Statistics", "stats"),
        Deed("Look up a rule", "rule"),
        Deed("Bring the tracker down", "tracker"),
        Deed("Help", "help"),
    ],
}

GMS = {
    "Play": [
        Deed("Call for a roll", "call", "skill who vs danger secret"),
        COMPEL,
        Deed("Give Ardor", "ardor give", "character amount"),
        Deed("Set Ardor", "ardor set", "character amount"),
        Deed("Set Vigor", "vigor set", "character amount"),
        Deed("Add a condition", "condition add", "condition target die hinders free"),
        Deed("Record an injury", "injury", "character? name die hinders mental permanent"),
        AWARD,
        Deed("Reword, rank or reveal an aspect", "aspect edit", "aspect? name die hinders hidden"),
        Deed("Mark a curse's terms as met", "aspect edit", "aspect? fulfilled=yes"),
        Deed("Remove an aspect", "aspect remove", "aspect?"),
        Deed("Correct a sheet", "character edit", "character? skill die backgrounds"),
        Deed("Speak or narrate", "say", "words as"),
        Deed("What waits on me", "todo"),
        Deed("Undo the last move", "undo"),
    ],
    "Conflict": [
        Deed("Start a combat", "conflict start", "arena=combat stakes who against drawn"),
        Deed("Start a parley", "conflict start", "arena=parley stakes who against"),
        Deed("Start a subterfuge", "conflict start", "arena=subterfuge stakes who against players stages"),
        Deed("Start a chase", "conflict start", "arena=chase stakes who against players"),
        Deed("Forecast a fight", "forecast"),
        STAGE,
        Deed("Change the stakes, or injuries", "conflict stakes", "stakes injuries"),
        Deed("Corner someone", "conflict corner", "character cornered"),
        Deed("Skip someone's turn", "conflict pass", "as?"),
        Deed("Add or drop someone", "conflict cast", "character?"),
        Deed("Set standing orders", "orders", "character away reaction injury ask"),
        Deed("End the conflict", "conflict end", "winner compromise"),
    ],
    "Your characters": [
        Deed("Add from a template", "npc add", "template? name count hidden scene"),
        Deed("Add characters by their dice", "npc add", "name die count hidden scene"),
        Deed("Add an antagonist, mentor or animal", "npc add", "name kind die skills aspects"),
        Deed("Change a sheet", "npc edit", "character? name die kind skills hidden"),
        Deed("Give an animal a master", "npc edit", "character? master?"),
        Deed("Save as a template", "npc save", "character? name"),
        Deed("Reveal", "npc reveal", "character?"),
        Deed("Bring into the scene", "scene join", "character"),
        Deed("Send out of the scene", "scene leave", "character"),
        Deed("Remove", "npc remove", "character"),
        Deed("List", "npc list"),
    ],
    "Scene and session": [
        START_SCENE,
        Deed("Set a scene aspect", "scene aspect", "name die hinders hidden scene"),
        Deed("Prepare a scene, to start by its name", "scene prepare", "name cast"),
        Deed("End the scene", "scene end"),
        Deed("A day passes", "day"),
        Deed("Start a session", "session start"),
        END_SESSION,
        Deed("Bar or suggest mentors", "premise", "barred suggested"),
        LOG,
        Deed("Export the campaign", "campaign export"),
    ],
}
