"""A skill, and the arenas by which skills are grouped."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Literal, TypeAlias

from rules.core.model import FreeText, Model, Name
from rules.language.translate import Message, tr_text

Arena = Literal["combat", "parley", "subterfuge", "chase"]
SkillId: TypeAlias = Name

ARENAS: tuple[Arena, ...] = ("chase", "combat", "parley", "subterfuge")
"""In the order of an agent's four dice."""
UNTRAINED = 4

PARTS: Mapping[str, Message] = {
    "Strike": Message("attacking with a weapon"),
    "Aim": Message("attacking at range"),
    "Brawl": Message("attacking unarmed"),
    "Parry": Message("blocking a blow"),
    "Reflex": Message("dodging, and initiative"),
    "Fitness": Message("standing up to a blow"),
    "Command": Message("attacking in a parley, by authority"),
    "Entice": Message("attacking in a parley, by charm"),
    "Deceive": Message("attacking in a parley, and denying"),
    "Empathy": Message("reacting in a parley, and treating the mind"),
    "Will": Message("standing firm in a parley"),
    "Sneak": Message("a thief's attack in a subterfuge"),
    "Hide": Message("a thief's defence in a subterfuge"),
    "Hunt": Message("a guard's attack in a subterfuge"),
    "Sense": Message("a guard's defence in a subterfuge"),
    "Dash": Message("running in a chase, and evading a missile"),
    "Ride": Message("riding in a chase"),
    "Climb": Message("climbing in a chase"),
    "Swim": Message("swimming in a chase"),
    "Boat": Message("sailing in a chase"),
    "Heal": Message("treating the body"),
}
"""The skills that the rules call for by id, each with what for. A table's own skill may play the part of one."""


class Skill(Model):
    id: SkillId
    name: Name
    arena: Arena | None = None
    part: SkillId | None = None
    """The skill in whose place it can serve, wherever the rules call for that one."""
    opposed_by: SkillId | None = None
    """The usual answer to it. With none, the contest is like against like."""
    animal: bool = False
    """Whether animals have it."""
    verb: FreeText = ""
    use: FreeText = ""

    @property
    def sentence(self) -> str:
        """The verb as the whole sentence that translators are given."""
        return f"{{character}} {self.verb}"

    def done_by(self, character: str) -> str:
        # Not `format`, since a table's own verb may have braces in it.
        return tr_text(self.sentence).replace("{character}", character, 1)

    def rank_among(self, dice: Sequence[int]) -> int:
        """Its rank on a sheet that has one die for every skill, or one for each arena."""
        if self.arena is None:
            return dice[0] if len(dice) == 1 else UNTRAINED
        return dict(zip(ARENAS, cycle(dice)))[self.arena]
