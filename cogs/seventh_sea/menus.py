"""The deeds that the tracker's buttons offer, so that nobody needs to learn a command."""

from cogs.deeds import Deed

PLAYERS = {
    "Rolls and Drama": [
        Deed("Contest with someone", "sea contest", "skill against their_skill raises soul"),
        Deed("Roll with help, or for a task", "sea roll", "skill tn helpers task raises"),
    ],
    "You": [
        Deed("What waits on me", "todo"),
        Deed("Undo my last move", "undo"),
        Deed("Standing orders, or go away", "orders", "away stance parry soul"),
        Deed("Make a hero", "character create", "name"),
        Deed("Switch hero", "character switch", "character"),
        Deed("Join the scene", "scene join"),
        Deed("Speak in character", "say"),
        Deed("Read the story", "log"),
        Deed("Statistics", "stats"),
        Deed("My macros", "macro list"),
        Deed("Help", "help"),
    ],
}

GMS = {
    "Play": [
        Deed("Call for a roll", "sea call", "skill who tn secret together"),
        Deed("Set a cumulative task", "sea task", "name tn least"),
        Deed("Speak or narrate", "say", "words as"),
        Deed("What waits on me", "todo"),
        Deed("Undo the last move", "undo"),
    ],
    "Your characters": [
        Deed("Add characters", "npc add", "name template sheet count hidden"),
        Deed("Change a sheet", "npc edit", "character sheet name hidden"),
        Deed("Set standing orders", "orders", "character stance parry soul ask"),
        Deed("Reveal", "npc reveal", "character"),
        Deed("Bring into the scene", "scene join", "character"),
        Deed("Send out of the scene", "scene leave", "character"),
        Deed("Remove", "npc remove", "character"),
        Deed("List", "npc list"),
    ],
    "Scene and session": [
        Deed("Start a scene", "scene start", "name"),
        Deed("Note a detail of the scene", "scene aspect", "name hidden remove"),
        Deed("End the scene", "scene end"),
        Deed("A day passes", "day"),
        Deed("Start a session", "session start"),
        Deed("End the session", "session end"),
    ],
}
