"""A tool, in the catalogue or on a sheet."""

from typing import Literal, get_args

from rules.chronica.content.labels import label_of
from rules.chronica.content.ladder import Ranked
from rules.chronica.content.skills import SkillId
from rules.core.model import Name

ToolKind = Literal["gear", "weapon", "missile", "thrown", "shield", "armour", "supply", "purse", "animal", "vessel"]

TOOL_KINDS: tuple[ToolKind, ...] = get_args(ToolKind)

MADE_FOR = {
    "weapon": ("Parry", "Strike"),
    "missile": ("Aim",),
    "thrown": ("Aim",),
    "shield": ("Parry",),
    "armour": ("Fitness",),
    "vessel": ("Boat",),
}
"""The skills that a new tool of a kind serves, unless others are given."""


class Tool(Ranked):
    kind: ToolKind = "gear"
    skills: tuple[SkillId, ...] = ()
    """What it was made for. With none listed, the table judges."""
    hinders: tuple[SkillId, ...] = ()
    ammunition: Name | None = None
    two_handed: bool = False
    slow_to_load: bool = False
    loaded: bool = False
    courtly: bool = False
    """A sword, which carries no stigma in a parley."""
    rowed: bool = False
    hired: bool = False
    in_hand: bool = False
    stowed: bool = False
    """Taken off or out of reach, so that it neither helps nor hinders unless named."""

    @property
    def label(self) -> str:
        return label_of(self.name)

    @property
    def is_arms(self) -> bool:
        return self.kind in ("weapon", "missile", "thrown", "shield")

    @property
    def hidden(self) -> bool:
        return False
