"""Traits and Rings."""

from rules.names import Choice

RINGS = {
    "Wind": ("Reflexes", "Awareness"),
    "Land": ("Stamina", "Willpower"),
    "Sky": ("Agility", "Intelligence"),
    "Sea": ("Strength", "Perception"),
    "Soul": ("Soul",),
}
TRAITS = tuple(trait for pair in RINGS.values() for trait in pair)
"""Soul is a Ring, but it is bought and rolled like a Trait."""
STARTING_RANK = 2
HIGHEST_RANK = 10

_CORE_NAMES = {"Wind": ("Air",), "Land": ("Earth",), "Sky": ("Fire",), "Sea": ("Water",), "Soul": ("Void",)}
ROLLABLE = [Choice(name, name, _CORE_NAMES.get(name, ())) for name in dict.fromkeys((*TRAITS, *RINGS))]
BUYABLE = [choice for choice in ROLLABLE if choice.value in TRAITS]
