"""The Warlord features, of which fleets are built."""

from typing import Literal

from rules.language.translate import tr
from rules.seventh_sea.content.effects import Feature


class Unit(Feature):
    """A Warlord feature. Every figure is for one of them."""

    kind: Literal["Vessel", "Personnel", "Support"]
    level: int = 1
    points: int
    most: int | None = None
    strength: int = 0
    defense: int = 0
    burning: int = 0
    """Its Strength as a fire ship."""
    tactics: int = 0
    most_tactics: int | None = None
    absorbs: int = 0
    ships_defense: int = 0
    mans_a_ship: bool = False
    rerolls_tactics: bool = False

    @property
    def summary(self) -> str:
        said = []
        if self.defense:
            said.append(tr("Strength {strength}, Defense {defense}", strength=self.strength, defense=self.defense))
        elif self.strength:
            said.append(tr("+{strength} Strength for the fleet", strength=self.strength))
        if self.burning:
            said.append(tr("may burn as a fire ship for Strength {strength}", strength=self.burning))
        if self.tactics:
            said.append(tr("+{bonus} on the tactics roll", bonus=self.tactics))
        if self.most_tactics:
            said.append(tr("+{bonus} at most", bonus=self.most_tactics))
        if self.absorbs:
            said.append(
                tr(
                    "each of up to {levels} levels takes {points} off the casualties and is never lost",
                    levels=self.most,
                    points=self.absorbs,
                )
            )
        if self.ships_defense:
            said.append(tr("+{bonus} Defense for every ship", bonus=self.ships_defense))
        if self.mans_a_ship:
            said.append(tr("every ship needs one"))
        if self.rerolls_tactics:
            said.append(tr("may reroll the tactics roll, and the second stands"))
        return "; ".join(said)
