"""Wounds and their levels."""

from typing import Literal, NamedTuple

from rules.core.events import Event
from rules.core.model import Model
from rules.language.translate import tr, tr_name
from rules.seventh_sea.character.sheet import MOST, Hero
from rules.seventh_sea.character.state import SeaMove, SeaTable, change_fight, table_options
from rules.seventh_sea.content import amounts
from rules.seventh_sea.content.effects import WoundsEffect
from rules.seventh_sea.effects import defences, triggers
from rules.seventh_sea.effects.effective_stats import EffectiveStats

LevelName = Literal["Healthy", "Nicked", "Grazed", "Hurt", "Injured", "Crippled", "Down", "Out", "Dead"]
PENALTIES: dict[LevelName, int] = {
    "Healthy": 0,
    "Nicked": 0,
    "Grazed": 2,
    "Hurt": 5,
    "Injured": 10,
    "Crippled": 15,
    "Down": 30,
    "Out": 30,
}


class Health(Model):
    """How hurt a character is."""

    wounds: int
    level: LevelName
    penalty: int = 0
    """What it adds to their TNs, while they can still roll."""


class Wounded(Event):
    tag = "Wounded"

    name: str
    amount: int
    health: Health


class Healed(Event):
    tag = "Healed"

    name: str
    amount: int
    health: Health


class HealthChanged(Event):
    """A character's Wounds were set outright, or the same Wounds now come to another level."""

    tag = "HealthChanged"

    name: str
    health: Health


class DamageReduced(Event):
    """Reduction is taken off the Wounds that follow."""

    tag = "DamageReduced"

    reduction: defences.Sum


class Level(NamedTuple):
    name: LevelName
    upto: int
    penalty: int

    @property
    def label(self) -> str:
        return tr_name(self.name)

    @property
    def out(self) -> bool:
        return self.name in ("Out", "Dead")

    @property
    def grave(self) -> bool:
        return self.out or self.name == "Down"


def track(table: SeaTable, stats: EffectiveStats) -> list[Level]:
    profile = stats.hero.profile
    if profile.wounds is not None:
        # A creature's own thresholds. Whether being put out kills it is the GM's to say.
        steps = [(0, 0), *sorted(step for step in profile.penalties if step[0] < profile.wounds)]
        ends = [*(start for start, _ in steps[1:]), profile.wounds]
        levels = [Level("Hurt" if tn else "Healthy", end - 1, tn) for (_, tn), end in zip(steps, ends, strict=True)]
        return [*levels, Level("Out", MOST, PENALTIES["Out"])]
    land = max(1, stats.stat("Wound Land", stats.trait("Land")))
    healthy, step = 0 if stats.flag("no Healthy level") else 5 * land, table_options(table).wound_multiplier * land
    return [Level(name, healthy + at * step, tn) for at, (name, tn) in enumerate(PENALTIES.items())]


def level(table: SeaTable, hero: Hero, more: int = 0, stats: EffectiveStats | None = None) -> Level:
    stats = stats or EffectiveStats(table.content, hero)
    levels = track(table, stats)
    at = sum(hero.wounds + more > level.upto for level in levels)
    at = min(at, stats.stat("Worst level", at))
    if at == len(levels):
        return Level("Dead", MOST, PENALTIES["Out"])
    return levels[max(0, at - max(0, stats.stat("Levels ignored")))]


def is_out(table: SeaTable, hero: Hero) -> bool:
    return bool(hero.wounds) and level(table, hero).out


def penalty(table: SeaTable, stats: EffectiveStats) -> tuple[str, int]:
    """The wound penalty, labelled with its level and with whatever changed it."""
    if not stats.hero.wounds:
        return "", 0
    reached = level(table, stats.hero, stats=stats)
    if not reached.penalty:
        return "", 0
    if waived := stats.flag("no wound penalty"):
        return f"{reached.label}, {waived}", 0
    label = ", ".join([reached.label, *stats.named("Wound penalty")])
    return label, max(0, stats.stat("Wound penalty", reached.penalty))


def health(table: SeaTable, hero: Hero) -> Health:
    reached = level(table, hero)
    tn = 0 if reached.out else penalty(table, EffectiveStats(table.content, hero))[1]
    return Health(wounds=hero.wounds, level=reached.name, penalty=tn)


def announce(move: SeaMove, hero: Hero) -> None:
    move.emit(HealthChanged(character=hero.id, name=hero.name, health=health(move, hero)), hero)


def suffer(move: SeaMove, hero: Hero, amount: int, *, foe: Hero | None = None) -> None:
    hero = move.change(hero, wounds=min(MOST, move.fresh(hero).wounds + amount), fresh_wounds=0)
    if amount and hero.fight.round:
        hero = change_fight(move, hero, harmed=True)
    move.emit(Wounded(character=hero.id, name=hero.name, amount=amount, health=health(move, hero)), hero)
    for hear in move.game.hooks.on_wounds:
        hear(move, hero, amount)
    if amount and level(move, hero).name == "Dead":
        overflow = hero.wounds - track(move, EffectiveStats(move.content, hero))[-1].upto
        triggers.fire(move, EffectiveStats(move.content, hero, foe=foe, values={"overflow": overflow}), "dying")


def heal(move: SeaMove, hero: Hero, amount: int) -> None:
    before = move.fresh(hero).wounds
    hero = move.change(hero, wounds=max(0, before - max(0, amount)), fresh_wounds=0)
    move.emit(Healed(character=hero.id, name=hero.name, amount=before - hero.wounds, health=health(move, hero)), hero)


def perform_wounds(effect: WoundsEffect, firing: triggers.Firing) -> None:
    move, subject = firing.move, firing.subject(effect)
    amount = firing.value(effect.amount, firing.value(effect.rolled))
    if isinstance(effect.amount, int) or not amounts.DICE.search(effect.amount):
        move.tell(tr("{feature} takes effect", feature=firing.label), subject)
    if amount < 0:
        heal(move, subject, -amount)
        return
    if effect.shared:
        suffer(move, firing.holder, amount)
    if effect.reduced and (reduction := defences.reduction(firing.move.content, subject)).total:
        move.emit(DamageReduced(character=subject.id, reduction=reduction), subject)
        amount = max(0, amount - reduction.total)
    suffer(move, subject, amount)
