"""Working out a roll before any die is thrown: its pool, its TN, and where each part came from."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from rules.core.errors import Breach, Forbidden
from rules.core.model import Model
from rules.dice.labels import read_label
from rules.language.languages import ENGLISH, speaking
from rules.language.translate import Message, headed, tr, tr_context, tr_name, tr_plural
from rules.seventh_sea.character.sheet import Hero, Item
from rules.seventh_sea.character.state import SeaTable, table_options
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.effects import Feature, FlagEffect, OverrideEffect, RaiseEffect, RollEffect
from rules.seventh_sea.content.roll_and_keep import NEVER, RAISE, Pool, ten_dice
from rules.seventh_sea.content.traits import HIGHEST_RANK
from rules.seventh_sea.effects import points, wounds
from rules.seventh_sea.effects.effective_stats import EffectiveStats, entry_of

SoulUse = Literal["", "dice", "skill", "duty"]
SOUL_USES: dict[SoulUse, Message] = {
    "dice": Message("+1k1"),
    "skill": Message("rank 1 in a skill you lack"),
    "duty": Message("no TN penalties"),
}
_EXPLODING = {
    9: Message("{feature}: dice explode on 9 and 10"),
    10: Message("{feature}: dice explode on 10"),
    NEVER: Message("{feature}: dice explode never"),
}


Purpose = Literal[
    "check",
    "feature",
    "initiative",
    "attack",
    "parry",
    "catch",
    "full defense",
    "maneuver",
    "damage",
    "fear",
    "recovery",
    "treatment",
    "healing",
    "devotion",
    "sermon",
    "confession",
    "discernment",
    "sorcery",
    "naval",
]
"""What a roll is for. A "check" is a skill or Trait rolled for its own sake, alone or in a contest."""
PartKind = Literal["trait", "skill", "feature", "raises", "free raises", "wounds", "help", "bonus", "other"]


class Part(NamedTuple):
    """One thing that adds to a roll's dice, total or TN."""

    label: str
    """Only ever shown."""
    rolled: int = 0
    kept: int = 0
    flat: int = 0
    tn: int = 0
    kind: PartKind = "other"
    entry: str = ""
    """The id of its Trait, skill or feature."""

    @property
    def amounts(self) -> tuple[int, int, int, int]:
        return self.rolled, self.kept, self.flat, self.tn

    @property
    def dice(self) -> str:
        gained, lost = (max(0, self.rolled), max(0, self.kept)), (max(0, -self.rolled), max(0, -self.kept))
        dice = "".join(f"{sign}{n}k{k}" for sign, (n, k) in (("+", gained), ("-", lost)) if n or k)
        return dice + (f"{self.flat:+}" if self.flat else "")


def part(label: str, pool: Pool, kind: PartKind = "other") -> Part:
    return Part(label, pool.rolled, pool.kept, pool.flat, kind=kind)


def total(parts: Iterable[Part]) -> tuple[int, int, int, int]:
    """The dice rolled, the dice kept, the flat bonus and the change of TN that these come to."""
    rolled, kept, flat, tn = map(sum, zip(*(each.amounts for each in parts), strict=True))
    return rolled, kept, flat, tn


class RollRequest(Model):
    """A skill, Trait or Ring roll as it is declared."""

    skill: str = ""
    trait: str = ""
    emphasis: str = ""
    tn: int | None = None
    raises: int = 0
    """All the Raises wanted. Free Raises pay for them first."""
    free_raises: int = 0
    soul: SoulUse = ""
    about: tuple[str, ...] = ()
    lowest: bool = False
    secret: bool = False
    target: int | None = None
    tags: tuple[str, ...] = ()
    parts: tuple[Part, ...] = ()
    base: Pool | None = None
    """A pool given outright, in place of the skill and Trait."""
    purpose: Purpose = "check"
    title: str = ""
    helpers: tuple[int, ...] = ()
    task: str = ""
    their_skill: str = ""
    """In a contest, what the target rolls if not the usual answer."""
    label: str = ""
    """What the roll is for, in the roller's words."""

    def shown(self, content: Content) -> str:
        emphasis = f" ({tr_name(self.emphasis)})" if self.emphasis else ""
        return content.skill_name(self.skill or self.trait) + emphasis

    def typed(self, content: Content) -> str:
        """In English, to be stored and read back."""
        with speaking(ENGLISH.code):
            return self.shown(content)

    def caption(self, content: Content) -> str:
        # Translators: what a character does. It follows their name, or stands alone as a caption.
        return self.title or tr_context("after a name", "rolls {skill}", skill=self.shown(content))


class Plan(Model):
    """A roll that is worked out and ready to throw."""

    character: int
    name: str
    purpose: Purpose
    skill: str = ""
    trait: str = ""
    """The Trait or Ring, in a skill or Trait roll."""
    title: str
    """What the card says that the character does. Like the notes, it is only ever shown."""
    label: str = ""
    """What the roll is for, in the roller's words."""
    pool: Pool
    parts: tuple[Part, ...]
    notes: tuple[str, ...] = ()
    explode_on: int = 10
    emphasis: bool = False
    lowest: bool = False
    base_tn: int | None = None
    tn: int | None = None
    raises: int = 0
    called: int = 0
    """The Raises that no Free Raise paid for."""
    soul: SoulUse = ""
    target: int | None = None
    secret: bool = False
    is_check: bool = False
    spends: tuple[tuple[int, str], ...] = ()
    """The holder and name of each effect that this roll uses up."""
    watched: tuple[str, ...] = ()
    """The features that have a hand in the throw or in what follows it, and those that have already changed it."""

    def changed_by(self, feature_id: str) -> bool:
        """Whether a feature added to, or took from, its dice or its TN."""
        return any(each.entry == feature_id for each in self.parts)


def raises_text(count: int) -> str:
    return tr_plural("{count} Raise", "{count} Raises", count)


def free_raises_text(count: int) -> str:
    return tr_plural("{count} Free Raise", "{count} Free Raises", count)


def stats_for(
    table: SeaTable, hero: Hero, request: RollRequest, *, weapon: Item | None = None, also: Iterable[Feature] = ()
) -> EffectiveStats:
    kind = "roll:skill" if request.skill or "roll:knack" in request.tags else "roll:trait"
    tags = {"roll:check", kind, f"trait:{request.trait}", *request.tags}
    tags.update(f"about:{about}" for about in request.about)
    if request.skill:
        skill = table.content.skill_of(request.skill)
        tags.update((f"skill:{request.skill}", f"skill:{skill.id}", *(f"group:{group}" for group in skill.groups)))
        tags.update(["group:Profession"] if request.skill in hero.profession_skills else [])
        tags.update(["group:Low"] if request.emphasis == "Deceit" else [])
    tags.update([f"using:{request.emphasis}"] if request.emphasis else [])
    tags.update([f"soul:{request.soul}"] if request.soul else [])
    foe = table.get(Hero, request.target)
    return EffectiveStats(
        table.content,
        hero,
        tags,
        weapon=weapon,
        foe=foe,
        also=also,
        values={"Raises": request.raises, "Skill": hero.skills.get(request.skill, 0)},
    )


def _merged(parts: Iterable[Part]) -> list[Part]:
    """With one part for each Trait, skill or feature."""
    merged: dict[object, Part] = {}
    for at, new in enumerate(parts):
        key = (new.kind, new.entry) if new.entry else at
        old = merged.get(key)
        merged[key] = Part(old.label, *total((old, new)), old.kind, old.entry) if old else new
    return list(merged.values())


def assemble(
    table: SeaTable,
    stats: EffectiveStats,
    purpose: Purpose,
    title: str,
    parts: Sequence[Part],
    *,
    tn: int | None = None,
    explodes: bool = True,
) -> Plan:
    """Add every effect that bears on a roll to its first parts. Damage and Initiative come straight here."""
    effects, notes = stats.effects(RollEffect), []
    added = (
        Part(f.name, f.value(e.rolled), f.value(e.kept), f.value(e.flat), f.value(e.tn), "feature", f.id)
        for e, f in effects
    )
    parts = _merged([*parts, *added])
    if waived := stats.flag("no TN penalties"):
        parts = [each if each.kind == "raises" else each._replace(tn=min(0, each.tn)) for each in parts]
        notes.append(tr("{feature}: no TN penalties", feature=waived))
    if tn is None:
        # With no TN to raise, a penalty comes off the total.
        parts = [each._replace(flat=each.flat - each.tn, tn=0) for each in parts]
    explode_on = 10 if explodes else NEVER
    overrides = [(e.explode_on, found.name) for e, found in stats.effects(OverrideEffect) if e.explode_on]
    if overrides and explodes:
        explode_on, why = min(overrides)
        notes.append(_EXPLODING[explode_on](feature=why))
    rolled, kept, flat, shift = total(parts)
    asked = Pool.model_construct(rolled=rolled, kept=kept, flat=flat)
    pool = ten_dice(asked, odd_die_pays=table_options(table).odd_die_pays)
    if rolled > pool.rolled or flat < pool.flat:
        notes.append(tr("Ten Dice Rule: {asked} is {pool}", asked=asked, pool=pool))
    return Plan(
        character=stats.hero.id,
        name=stats.hero.name,
        purpose=purpose,
        title=title,
        pool=pool,
        parts=tuple(parts),
        notes=tuple(notes),
        explode_on=explode_on,
        base_tn=tn,
        tn=None if tn is None else tn + shift,
        target=stats.foe.id if stats.foe else None,
        spends=stats.spent(),
        watched=tuple(found.id for e, found in stats.effects(FlagEffect) if e.flag == "watches the roll"),
    )


def _skill_parts(table: SeaTable, stats: EffectiveStats, request: RollRequest) -> tuple[list[Part], bool]:
    """The first dice, and whether the roll counts as skilled."""
    if request.base:
        return [part(request.title or request.shown(table.content), request.base)], True
    trait = stats.trait(request.trait)
    parts = [Part(tr_name(request.trait), trait, trait, kind="trait", entry=request.trait)]
    rank = stats.rank(request.skill) if request.skill else 0
    if request.soul == "skill" and (rank or not request.skill):
        cause = tr("Soul gives rank 1 only in a skill that you lack.")
        breach = Breach("soul-for-known-skill", "Soul Points", stats.hero.id)
        table.forbid(Forbidden(cause, breach, advice=tr("Spend it on +1k1.")))
    if rank:
        return [*parts, Part(table.content.skill_name(request.skill), rank, kind="skill", entry=request.skill)], True
    if request.skill and (stand_in := stats.flagged_by("skilled")):
        return [*parts, Part(stand_in.label, 1, kind="feature", entry=stand_in.id)], True
    return parts, not request.skill


def _raises(
    table: SeaTable, stats: EffectiveStats, request: RollRequest, skilled: bool
) -> tuple[int, int, int, list[str]]:
    """The Raises called, those of them that were forced, and the Free Raises left over, with a note on each effect."""
    name, effects = stats.hero.name, stats.effects(RaiseEffect)
    skill = table.content.skill_name(request.skill)
    free = [(found.name, found.value(effect.free)) for effect, found in effects]
    free += [(tr("Granted"), request.free_raises), (f"{skill} 10", int(stats.rank(request.skill) >= HIGHEST_RANK))]
    required = [(found.name, found.value(effect.required)) for effect, found in effects]
    wanted = request.raises + sum(count for _, count in required)
    if barred := stats.flagged_by("no Raises"):
        if request.raises:
            cause = tr("{feature} keeps {hero} from making Raises.", feature=barred.label, hero=name)
            breach = Breach("raises-barred", "Raises", stats.hero.id, entry_of(barred.id))
            # Translators: "them" is the Raises.
            table.forbid(Forbidden(cause, breach, advice=tr("Drop them.")))
        free = []
    if not skilled:
        if request.raises:
            cause = tr("{hero} has no rank in {skill}, and an unskilled roll takes no Raises.", hero=name, skill=skill)
            breach = Breach("unskilled-raises", "Skill rolls", stats.hero.id, entry_of(request.skill))
            # Translators: "them" is the Raises.
            table.forbid(Forbidden(cause, breach, advice=tr("Drop them, or spend Soul for rank 1.")))
        free = []
    given = sum(count for _, count in free)
    called, cap = max(0, wanted - given), max(stats.trait("Soul"), stats.stat("Raise cap"))
    if called > cap and request.raises:
        cause = tr_plural(
            "{hero} may call at most {count} Raise (the Soul Ring), and this takes {called}.",
            "{hero} may call at most {count} Raises (the Soul Ring), and this takes {called}.",
            cap,
            hero=name,
            called=called,
        )
        # Translators: fewer Raises.
        table.forbid(Forbidden(cause, Breach("too-many-raises", "Raises", stats.hero.id), advice=tr("Call fewer.")))
    notes = [headed(why, free_raises_text(count)) for why, count in free if count]
    notes += [
        tr_plural("{feature}: {count} Raise more", "{feature}: {count} Raises more", count, feature=why)
        for why, count in required
        if count
    ]
    if called > stats.trait("Soul"):
        notes += [
            tr_plural("{feature}: up to {count} Raise", "{feature}: up to {count} Raises", cap, feature=why)
            for why in stats.named("Raise cap")
        ]
    least, why = max(((found.value(effect.least), found.name) for effect, found in effects), default=(0, ""))
    forced = max(0, min(least, cap) - called) if skilled else 0
    notes += (
        [
            tr_plural(
                "{feature}: {count} Raise must be called",
                "{feature}: {count} Raises must be called",
                called + forced,
                feature=why,
            )
        ]
        if forced
        else []
    )
    return called + forced, forced, max(0, given - wanted), notes


def plan(
    table: SeaTable, hero: Hero, request: RollRequest, *, weapon: Item | None = None, also: Iterable[Feature] = ()
) -> Plan:
    stats = stats_for(table, hero, request, weapon=weapon, also=also)
    if request.soul:
        if bar := points.soul_bar(stats):
            table.forbid(bar)
        table.require(
            request.soul != "duty" or stats.flag("no TN penalties"),
            tr("Only a Paragon of Duty can spend Soul to cancel a skill roll's TN penalties. Spend it on +1k1."),
            Breach("not-paragon-of-duty", "Soul Points", hero.id, "Paragon"),
        )
    parts, skilled = _skill_parts(table, stats, request)
    called, forced, spare, notes = _raises(table, stats, request, skilled)
    hurt, penalty = wounds.penalty(table, stats)
    parts += [
        *request.parts,
        Part(hurt, tn=penalty, kind="wounds"),
        Part(free_raises_text(spare), tn=-RAISE * spare, kind="free raises"),
    ]
    if hurt and not penalty:
        notes.append(tr("{wound_level}: no penalty", wound_level=hurt))
    if request.tn is not None:
        parts.append(Part(raises_text(called), tn=RAISE * called, kind="raises"))
    elif called:
        margin = (
            tr("must win by {margin}", margin=RAISE * called)
            if "roll:contest" in request.tags
            else tr("needs {margin} more", margin=RAISE * called)
        )
        notes.append(headed(raises_text(called), margin))
    emphasis = request.emphasis in hero.emphases.get(request.skill, ())
    notes += [tr("{emphasis} Emphasis: 1s are rerolled", emphasis=tr_name(request.emphasis))] if emphasis else []
    notes += [] if skilled else [tr("Unskilled: dice do not explode")]
    notes += [tr("Keeping the lowest dice")] if request.lowest else []
    parts = [each for each in parts if any(each.amounts)]
    made = assemble(
        table,
        stats,
        request.purpose,
        request.caption(table.content),
        parts,
        tn=request.tn,
        explodes=skilled,
    )
    return made.but(
        skill=request.skill,
        trait=request.trait,
        notes=(*notes, *made.notes),
        emphasis=emphasis,
        lowest=request.lowest,
        raises=request.raises + forced,
        called=called,
        soul=request.soul,
        secret=request.secret or hero.hidden,
        is_check=True,
        label=read_label(request.label),
    )
