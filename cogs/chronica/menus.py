"""The deeds that the tracker's buttons offer, so that nobody needs to learn a command."""

from cogs.deeds import Deed

MANEUVER = Deed("Maneuver: create a condition", "maneuver", "condition target as extra")
SLOW_DOWN = MANEUVER._replace(asks="condition target hinders as")
STAGE = Deed("Open the next stage", "conflict stage")
AWARD = Deed("Award an aspect", "aspect award", "character name die")
TERRAIN = Deed("Offer terrain in a chase", "chase", "terrain endure")
WORD = Deed("Reword, rank or reveal an aspect", "aspect edit", "aspect name die hinders hidden")

IN_CONFLICT = [
    MANEUVER,
    Deed("Shoot at a distance", "attack", "target range as extra"),
    Deed("Negate a condition", "condition negate", "condition vs as extra"),
    Deed("Make a long move", "conflict move", "as extra"),
    Deed("Draw a weapon or shield", "tool ready", "tool character extra"),
    Deed("Load a crossbow", "tool load", "character extra"),
    Deed("Roll initiative", "conflict initiative", "as invoke"),
    Deed("Make an opponent endure (1 Ardor)", "ardor hinder", "character endure skill"),
    Deed("Row a longship", "conflict row", "crew as"),
    Deed("Roll outside the turn", "roll"),
    Deed("Join the conflict", "conflict join", "character side"),
    Deed("Concede", "conflict concede", "as"),
]

PLAYERS = {
    "Aspects and conditions": [
        MANEUVER,
        Deed("Negate a condition", "condition negate", "condition vs"),
        Deed("Pass a free invocation", "condition pass", "condition to"),
        Deed("End a condition", "condition remove", "condition"),
        Deed("Compel someone", "compel", "character aspect complication"),
        Deed("Declare a fact", "declare", "aspect fact"),
        Deed("Treat an injury", "heal", "injury build"),
        Deed("Curse someone", "curse", "target curse terms sacrifice"),
    ],
    "Gear": [
        Deed("Buy or hire", "buy", "item die"),
        Deed("Gain a tool", "tool add", "name die skills"),
        Deed("Give a tool", "tool give", "tool to"),
        Deed("Rename a tool", "tool rename", "tool name"),
        Deed("Ready a tool", "tool ready", "tool"),
        Deed("Stow a tool", "tool stow", "tool"),
        Deed("Drop a tool", "tool drop", "tool"),
    ],
    "You": [
        Deed("What waits on me", "todo"),
        Deed("Undo my last move", "undo"),
        Deed("Standing orders, or go away", "orders", "away reaction injury"),
        Deed("Train a skill", "train", "skill teacher"),
        Deed("Make my alteration", "alter"),
        Deed("Make a character", "character create", "name"),
        Deed("Switch character", "character switch", "character"),
        Deed("Join the scene", "scene join"),
        Deed("My macros", "macro list"),
    ],
    "The table": [
        Deed("Speak in character", "say"),
        Deed("Read the story", "log"),
        Deed("Statistics", "stats"),
        Deed("Look up a rule", "rule"),
        Deed("Help", "help"),
    ],
}

GMS = {
    "Play": [
        Deed("Call for a roll", "call", "skill who vs danger"),
        Deed("Compel someone", "compel", "character aspect complication"),
        Deed("Give Ardor", "ardor give", "character amount"),
        Deed("Set Vigor", "vigor set", "character amount"),
        Deed("Add a condition", "condition add", "condition target die hinders"),
        Deed("Record an injury", "injury", "name character die mental"),
        AWARD,
        WORD,
        Deed("Remove an aspect", "aspect remove", "aspect"),
        Deed("Speak or narrate", "say", "words as"),
        Deed("What waits on me", "todo"),
        Deed("Undo the last move", "undo"),
    ],
    "Conflict": [
        Deed("Start a conflict", "conflict start", "arena stakes who against players"),
        TERRAIN,
        STAGE,
        Deed("Change the stakes, or injuries", "conflict stakes", "stakes injuries"),
        Deed("Corner someone", "conflict corner", "character cornered"),
        Deed("Skip someone's turn", "conflict pass", "as"),
        Deed("Add or drop someone", "conflict cast", "character"),
        Deed("Set standing orders", "orders", "character away reaction injury ask"),
        Deed("End the conflict", "conflict end", "winner compromise"),
    ],
    "Your characters": [
        Deed("Add characters", "npc add", "name die template count hidden"),
        Deed("Reveal", "npc reveal", "character"),
        Deed("Bring into the scene", "scene join", "character"),
        Deed("Send out of the scene", "scene leave", "character"),
        Deed("Remove", "npc remove", "character"),
        Deed("List", "npc list"),
    ],
    "Scene and session": [
        Deed("Start a scene", "scene start", "name"),
        Deed("Set a scene aspect", "scene aspect", "name die hinders hidden remove"),
        Deed("End the scene", "scene end"),
        Deed("A day passes", "day"),
        Deed("Start a session", "session start"),
        Deed("End the session", "session end"),
    ],
}
