"""The deeds of a fight that the tracker's buttons offer."""

from cogs.deeds import Deed

END = Deed("End the skirmish", "skirmish end")
JOIN = Deed("Join the skirmish", "skirmish join")
_CONDITION = Deed("Set or end a condition", "sea condition", "condition character days remove")

PLAYERS = {
    "Skirmish": [
        Deed("Attack", "sea attack"),
        Deed("Take a stance", "sea stance", "stance"),
        Deed("Spend Soul on defence or Initiative", "sea soul", "spend with"),
        Deed("Use a technique or Advantage", "sea use"),
        Deed("Take or heal Wounds", "sea wounds", "take heal reduced"),
        _CONDITION,
        Deed("Move over rough ground", "skirmish act", "action terrain"),
        Deed("Step in with a delayed turn", "skirmish resume"),
        JOIN,
        Deed("Leave the skirmish", "skirmish leave"),
    ]
}

GMS = {
    "Skirmish": [
        Deed("Start a skirmish", "skirmish start"),
        Deed("Start one with an ambush, or aboard", "skirmish start", "who ambush aboard"),
        Deed("Skip this turn", "skirmish pass"),
        Deed("Bring someone in", "skirmish join", "character"),
        Deed("Take someone out", "skirmish leave", "character"),
        Deed("Set a stance", "sea stance", "as stance"),
        Deed("Deal, heal or set Wounds", "sea wounds", "character take heal set reduced"),
        _CONDITION,
        Deed("Call for a roll against Fear", "sea fear", "rating who"),
        Deed("Say who is aboard ship", "skirmish aboard", "aboard who"),
        END,
    ]
}
