"""The kinds of effect. Masteries, Advantages, weapons, stances, conditions and maneuvers are all lists of these.

An effect applies where its `when` fits the tags of the moment. With no trigger it applies for as long as its feature
is held. With one (`on`), a pool, wounds, blow, condition, check or note happens then, and any other kind
begins and `lasts`.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Set
from functools import lru_cache
from typing import Annotated, Literal, Self, get_args

from pydantic import AfterValidator, Field, model_validator

from rules.core.model import FreeText, Model, Name
from rules.language.translate import tr
from rules.seventh_sea.content import labels
from rules.seventh_sea.content.amounts import Amount
from rules.seventh_sea.content.roll_and_keep import Pool
from rules.seventh_sea.content.traits import TRAITS

TAGS = {
    "roll": "check, skill, trait, attack, parry, damage, initiative, healing, contest, fear, full defense, ...",
    "skill": "the skill rolled, with and without its field",
    "group": "the skill's groups: Civil, Martial, Weapon, Merchant, Low, Social, Profession",
    "trait": "the Trait or Ring rolled",
    "using": "the Emphasis that applies to this roll",
    "emphasis": "each Emphasis on the sheet",
    "weapon": "the weapon in use: its name, skill, size and keywords",
    "holding": "the same, for whatever is in either hand",
    "hand": "the same, for the main hand",
    "off hand": "the same, for the off hand and the shield; Second weapon",
    "attack": "melee, ranged, thrown, off hand, beyond 250, just loaded, raised, with Strength, damaging, wounding",
    "against": "melee or ranged, for the one attacked",
    "maneuver": "each maneuver declared",
    "stance": "the stance held",
    "condition": "each condition suffered",
    "has": "each Advantage and Disadvantage; each skill at rank 5, as Guns 5; four legs",
    "is": "fighting, aboard, monster, and for a foe Prey",
    "turn": "own, acted, first (acted first this round), round 1, round start, held, harmed (this round)",
    "margin": "5 or more, 5 or less, for a hit or a miss",
    "soul": "what a Soul Point was spent on for this roll",
    "about": "a circumstance that the roller declares; each is offered wherever it would matter",
    "foe": "any tag of the other party",
}

Trigger = Literal[
    "always", "use", "bought", "session", "month", "skirmish", "round", "turn", "round end",
    "hit", "miss", "was hit", "was missed", "parried", "dying", "dash", "acted", "attacked", "wounding", "bested",
    "damaging",
]  # fmt: skip
"""`acted` follows any Simple or Complex Action, and `attacked` any attack roll. `damaging` comes between a hit and
its Damage Roll, and `wounding` just before Wounds are taken. `bested` comes as a round ends, for each foe who was hit
and did not hit back."""
Span = Literal["turn", "this turn", "next turn", "round", "skirmish", "scene", "day", "session", "ever"]
"""`turn` runs until the start of the next turn of whoever holds the effect, or of whoever caused it.
`next turn` runs until the end of that turn, and `this turn` until the end of the one under way."""

StatName = Literal[
    "Armor TN", "Base Armor TN", "Armor bonus", "Armor factor", "Armor cut", "Reduction", "Reduction cut",
    "Initiative", "Fear", "Insight", "Drama", "Unlucky", "Soul Points", "Raise cap", "Wound penalty", "Wound Land",
    "Rest", "Pace", "Range", "Range percent", "Weapon Strength", "Least Strength", "Integrity loss", "Integrity gain",
    "Confession months", "Sermon Soul", "Terrain", "Stride", "Ready", "Boarding", "Drama against",
    "Levels ignored", "Worst level", "Fear ignored", "Fear cut", "Sneak",
]  # fmt: skip
FlagName = Literal[
    "skilled", "helpless", "no actions", "no attacks", "no ranged attacks", "only attacks", "no Large weapons",
    "no moving", "no Full Attack", "no Full Defense", "no Center", "no Attack", "no Soul", "no Drama",
    "no wound penalty", "no TN penalties", "no off-hand penalty", "no main-hand penalty", "no Strength", "no damage",
    "no Healthy level", "ignores armor", "keeps Full Defense", "acts in Full Defense", "half Reputation", "shatters",
    "charges mounted", "finds an opening", "cancels Fear", "one attack", "any number of Emphases", "ignores cover",
    "has Reach", "no Reach penalty", "no Raises", "watches the roll", "sneaks freely",
]  # fmt: skip
Act = Literal["attack", "ready", "pick up", "reload", "string", "mount", "dismount", "stand"]
GrantName = Literal["Civil discount", "Civil cap", "Civil surcharge", "Soul discount"]
PoolName = Literal[
    "Drama", "skirmish Drama", "Soul", "guilders", "Initiative", "Reputation", "Infamy", "Integrity", "attacks"
]
AMOUNT_FIELDS = ("rolled", "kept", "flat", "tn", "add", "becomes", "free", "required", "least", "amount")
"""The fields in which one kind of effect or another says how much it does."""


@lru_cache(maxsize=4_096)
def clauses(when: tuple[str, ...]) -> tuple[tuple[bool, frozenset[str]], ...]:
    """Each clause is tags joined by `|`, of which one must be present, or none if it starts with `!`."""
    return tuple((clause.startswith("!"), frozenset(clause.removeprefix("!").split("|"))) for clause in when)


def holds(when: tuple[str, ...], tags: Set[str]) -> bool:
    # A roll asks this of dozens of effects, and a generator would cost more than the test.
    for negated, wanted in clauses(when):  # noqa: SIM110
        if tags.isdisjoint(wanted) != negated:
            return False
    return True


def _known(when: tuple[str, ...]) -> tuple[str, ...]:
    for _, tags in clauses(when):
        for tag in tags:
            if tag.partition(":")[0] not in TAGS or not tag.partition(":")[2]:
                raise ValueError(
                    tr("“{tag}” must start with one of {kinds} and a colon", tag=tag, kinds=", ".join(TAGS))
                )
    return when


When = Annotated[tuple[Annotated[str, Field(max_length=300)], ...], Field(max_length=10), AfterValidator(_known)]


class _Effect(Model):
    when: When = ()
    on: Trigger = "always"
    provided: When = ()
    """What must hold at the trigger for an effect to begin. Its `when` is kept for the rolls to come."""
    side: Literal["own", "foe"] = "own"
    """`foe`: it changes what is done against its holder, and `when` reads the tags of whoever does it."""
    to: Literal["self", "target"] = "self"
    lasts: Span = "round"
    once: bool = False
    """It ends early, with the first roll that it changes."""
    until: Annotated[tuple[Trigger, ...], Field(max_length=5)] = ()
    """It ends early, when one of these happens to its holder."""
    most: Amount | None = None
    """A ceiling on its amounts. If it begins again while it lasts, the two add up under that ceiling."""
    personal: bool = False
    """It holds only between the two parties to the trigger."""

    def fits(self, tags: Set[str]) -> bool:
        return not self.when or holds(self.when, tags)


class RollEffect(_Effect):
    kind: Literal["roll"]
    rolled: Amount = 0
    kept: Amount = 0
    flat: Amount = 0
    tn: Amount = 0


class StatEffect(_Effect):
    kind: Literal["stat"]
    stat: Name
    """A derived figure, a Trait, or `skill:` and a skill. In Advantages, `$` stands for the detail chosen."""
    add: Amount = 0
    becomes: Amount | None = None

    @model_validator(mode="after")
    def _is_a_stat(self) -> Self:
        if self.stat not in (*get_args(StatName), *TRAITS, "$") and not self.stat.startswith("skill:"):
            stats = ", ".join(get_args(StatName))
            raise ValueError(tr("stat must be a Trait, {skill} or one of {stats}", skill="skill:Name", stats=stats))
        return self


class RaiseEffect(_Effect):
    kind: Literal["raise"]
    free: Amount = 0
    required: Amount = 0
    least: Amount = 0
    """Raises that must be called, as far as the cap allows."""


class ActionEffect(_Effect):
    kind: Literal["action"]
    act: Act
    cost: Annotated[int, Field(ge=0, le=6)]
    """In Simple Actions: 0 is Free and 2 is Complex. The cheapest effect wins."""


class FlagEffect(_Effect):
    kind: Literal["flag"]
    flag: FlagName


class OverrideEffect(_Effect):
    kind: Literal["override"]
    explode_on: Literal[9, 10, 11] | None = None
    """11 means never."""
    dr: Pool | None = None
    """A Damage Rating in place of the weapon's."""


class GrantEffect(_Effect):
    kind: Literal["grant"]
    grant: GrantName
    amount: Amount = 1


class PoolEffect(_Effect):
    kind: Literal["pool"]
    pool: PoolName
    amount: Amount


class WoundsEffect(_Effect):
    kind: Literal["wounds"]
    amount: Amount
    """Negative heals."""
    rolled: Amount = 0
    """Unkept dice added to the amount's dice."""
    reduced: bool = False
    """Whether Reduction applies."""
    shared: bool = False
    """Whether its holder suffers as much as its target."""


class BlowEffect(_Effect):
    """A change to the attack that has just been made by its holder, or on them."""

    kind: Literal["blow"]
    does: Literal["add damage", "deal for each kept die", "reroll the damage", "cancel the Wounds", "break the weapon"]
    amount: Amount = 0


class ConditionEffect(_Effect):
    kind: Literal["condition"]
    condition: Name
    level: Amount = 1


class NoteEffect(_Effect):
    kind: Literal["note"]
    text: FreeText


class CheckEffect(_Effect):
    kind: Literal["check"]
    roll: Name
    """A skill, Trait or Ring."""
    trait: str = ""
    tn: Amount
    flat: Amount = 0
    success: Effects = ()
    failure: Effects = ()


Effect = Annotated[
    RollEffect
    | StatEffect
    | RaiseEffect
    | ActionEffect
    | FlagEffect
    | OverrideEffect
    | GrantEffect
    | PoolEffect
    | WoundsEffect
    | BlowEffect
    | ConditionEffect
    | NoteEffect
    | CheckEffect,
    Field(discriminator="kind"),
]
Effects = Annotated[tuple[Effect, ...], Field(max_length=20)]
CheckEffect.model_rebuild()


def with_outcomes(effects: Iterable[Effect]) -> Iterator[Effect]:
    """Each effect, and after a check whatever follows from it."""
    for effect in effects:
        yield effect
        if isinstance(effect, CheckEffect):
            yield from with_outcomes((*effect.success, *effect.failure))


class Feature(Model):
    """Anything that has effects. Its cost and its limit are paid whenever one of its triggers goes off."""

    name: Name
    """In English, or as a table wrote it. No rule depends on it."""
    id: Name = Field(default_factory=lambda fields: fields["name"])
    """What sheets, rules and other entries know it by. It never changes. Unless given, it is the first name."""
    aliases: tuple[Name, ...] = ()
    note: FreeText = ""
    effects: Effects = ()
    soul: int = 0
    drama: int = 0
    actions: int = 0
    uses: Amount | None = None
    per: Span = "session"
    optional: bool = False
    """Its trigger only offers it. One that costs Soul or Drama is always a choice."""
    number: Amount | None = None
    """It is used with a number, from 1 to this, which its amounts read as `number`."""
    counts_number: bool = False
    """Each point of that number is one use."""

    @property
    def label(self) -> str:
        """Its name in the current language."""
        return labels.shown(self.name)

    @property
    def other_names(self) -> tuple[str, ...]:
        """What else may be typed for it. Saved macros and half-made heroes may hold its first name, which is its id."""
        return self.aliases if self.id == self.name else (*self.aliases, self.id)


class Lasting(Model):
    """An effect that has begun, with its amounts fixed."""

    name: Name
    """The id of the feature that it comes from."""
    shown: str = ""
    """That feature's English name as it began, if a catalogue gave it."""
    effect: Effect
    against: int | None = None
    ends_with: int | None = None
    """Whose turn ends it, if not its holder's."""
    origin: int | None = None
    """The roll or exchange that caused it, which a reroll may yet overturn."""

    @property
    def label(self) -> str:
        return labels.shown(self.shown or self.name)
