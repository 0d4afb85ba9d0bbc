"""Traits and Rings."""

from rules.core.names import from_book
from rules.language.translate import Message

RINGS = {
    "Wind": ("Reflexes", "Awareness"),
    "Land": ("Stamina", "Willpower"),
    "Sky": ("Agility", "Intelligence"),
    "Sea": ("Strength", "Perception"),
    "Soul": ("Soul",),
}
TRAITS = tuple(trait for pair in RINGS.values() for trait in pair)
"""Soul is a Ring, but it is bought and rolled like a Trait."""
USES = {
    "Reflexes": Message("Armor TN, Initiative and shooting"),
    "Awareness": Message("Dealing with people"),
    "Stamina": Message("Healing, and with Willpower the Wounds you can bear"),
    "Willpower": Message("Resisting, and with Stamina the Wounds you can bear"),
    "Agility": Message("Melee attacks, stealth and sailing"),
    "Intelligence": Message("Lore, medicine and trade"),
    "Strength": Message("Melee damage and Athletics"),
    "Perception": Message("Noticing, tracking and battle"),
    "Soul": Message("Soul Points, and the Raises you may call"),
}
STARTING_RANK = 2
HIGHEST_RANK = 10

_CORE_NAMES = {"Wind": ("Air",), "Land": ("Earth",), "Sky": ("Fire",), "Sea": ("Water",), "Soul": ("Void",)}
ROLLABLE = [from_book(name, name, _CORE_NAMES.get(name, ())) for name in dict.fromkeys((*TRAITS, *RINGS))]
BUYABLE = [choice for choice in ROLLABLE if choice.value in TRAITS]
