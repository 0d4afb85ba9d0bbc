"""Setting effects off when their trigger comes, counting their uses, and ending those that last."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import accumulate

from rules.core import limits
from rules.core.errors import Refusal
from rules.core.events import Event
from rules.core.faces import FacesWanted
from rules.language.translate import headed, tr_text
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaMove, SeaTable
from rules.seventh_sea.content import amounts, labels
from rules.seventh_sea.content.amounts import Amount
from rules.seventh_sea.content.effects import (
    AMOUNT_FIELDS,
    BlowEffect,
    CheckEffect,
    ConditionEffect,
    Effect,
    Lasting,
    NoteEffect,
    PoolEffect,
    Span,
    Trigger,
    WoundsEffect,
    holds,
)
from rules.seventh_sea.content.roll_and_keep import Pool, ten_dice
from rules.seventh_sea.effects import amount_dice, house_rules, points
from rules.seventh_sea.effects.effective_stats import EffectiveStats, Source
from rules.seventh_sea.effects.points import Reason

AT_ONCE = (BlowEffect, CheckEffect, ConditionEffect, NoteEffect, PoolEffect, WoundsEffect)
"""The kinds of effect that happen and are over. Every other kind lasts."""
HERO_BUDGET = 60
MOVE_BUDGET = 600
"""How many home-made effects one move may set off in a round: for one hero, and for all."""
CHECK_COST = 5
"""A check counts as this many, since it makes a whole roll."""


class EffectsSkipped(Event):
    """A home-made feature did not do all that it says."""

    tag = "EffectsSkipped"

    name: str
    feature: str
    refusal: str | None = None
    """What the rules answered, or None if the feature ran past a budget."""


@dataclass(frozen=True, slots=True)
class Firing:
    """One use of a feature: who holds it, on whom it is used, and the numbers that its amounts may name."""

    move: SeaMove
    id: str
    """The feature's."""
    name: str
    """The feature's, in English."""
    holder: Hero
    target: Hero | None = None
    rank: int = 1
    values: Mapping[str, int] = field(default_factory=dict)
    origin: int | None = None

    @property
    def label(self) -> str:
        return labels.shown(self.name)

    def subject(self, effect: Effect) -> Hero:
        return self.move.fresh(self.target if effect.to == "target" and self.target else self.holder)

    def value(self, amount: Amount, rolled: int = 0) -> int:
        """`rolled` adds unkept dice to any dice in the amount."""
        stats = EffectiveStats(self.move.content, self.move.fresh(self.holder), values=self.values)

        def look_up(name: str) -> int:
            if not amounts.DICE.fullmatch(name):
                return stats.look_up(name, self.rank)
            listed = Pool.read(name)
            pool = ten_dice(listed.but(rolled=listed.rolled + rolled))
            return amount_dice.throw(self.move, self.holder, pool, "feature", self.label)

        return amounts.value(amount, look_up)


def _is_home_made(table: SeaTable, holder: Hero, feature: str) -> bool:
    # A detail or a skill's field follows its entry's id after a colon.
    if not table.content.home_made.isdisjoint(accumulate(feature.split(":"), "{}:{}".format)):
        return True
    return any(own.id == feature for own in (*holder.features, *house_rules.entries(table)))


def _skip(move: SeaMove, holder: Hero, feature: str, refusal: str | None = None) -> None:
    """Tell of each hero only once in a move."""
    move.spent["skipped", holder.id] += 1
    if move.spent["skipped", holder.id] == 1:
        move.emit(EffectsSkipped(character=holder.id, name=holder.name, feature=feature, refusal=refusal), holder)


def _spend_budget(effect: Effect, firing: Firing) -> bool:
    """Count an effect against the budgets. False if it does not fit, or if its subject can bear no more that last."""
    move, cost = firing.move, CHECK_COST if isinstance(effect, CheckEffect) else 1
    # A forecast plays a whole skirmish in one move.
    now = move.scene.skirmish.round if move.scene and move.scene.skirmish else 0
    budgets = {("effects", now, firing.holder.id): HERO_BUDGET, ("effects", now): MOVE_BUDGET}
    if any(move.spent[key] + cost > most for key, most in budgets.items()):
        return False
    move.spent.update(dict.fromkeys(budgets, cost))
    return isinstance(effect, AT_ONCE) or len(firing.subject(effect).lasting) < limits.ON_SHEET


def perform(effect: Effect, firing: Firing) -> None:
    if _is_home_made(firing.move, firing.holder, firing.id) and not _spend_budget(effect, firing):
        _skip(firing.move, firing.holder, firing.label)
    elif isinstance(effect, AT_ONCE):
        firing.move.game.hooks.effects[type(effect)](effect, firing)
    else:
        _begin(effect, firing)


def _begin(effect: Effect, firing: Firing) -> None:
    subject = firing.subject(effect)
    other = firing.target if subject.id == firing.holder.id else firing.holder
    fixed = {key: firing.value(amount) for key in AMOUNT_FIELDS if isinstance(amount := getattr(effect, key, 0), str)}
    against = other.id if effect.personal and other else None
    if effect.most is not None:
        same = [e for e in subject.lasting if (e.name, e.against, e.effect.kind) == (firing.id, against, effect.kind)]
        most = firing.value(effect.most)
        fixed = {key: min(most, n + sum(getattr(e.effect, key) for e in same)) for key, n in fixed.items()}
        lift(firing.move, subject, same.__contains__)
    fixed = {key: max(-amounts.MOST, min(amounts.MOST, amount)) for key, amount in fixed.items()}
    begun = effect.but(on="always", to="self", most=None, **fixed)
    lay(
        firing.move,
        subject,
        Lasting(name=firing.id, shown=firing.name, effect=begun, against=against, origin=firing.origin),
    )


def perform_note(effect: NoteEffect, firing: Firing) -> None:
    firing.move.tell(headed(firing.label, tr_text(effect.text)), firing.holder)


def lay(move: SeaMove, hero: Hero, lasting: Lasting) -> None:
    move.change(hero, lasting=(*move.fresh(hero).lasting, lasting))


def lift(move: SeaMove, hero: Hero, ended: Callable[[Lasting], bool]) -> None:
    held = move.fresh(hero).lasting
    if any(map(ended, held)):
        move.change(hero, lasting=tuple(lasting for lasting in held if not ended(lasting)))


def expire(move: SeaMove, hero: Hero, *spans: Span) -> None:
    """End the effects, and restore the uses, that run for these spans."""
    lift(move, hero, lambda lasting: lasting.effect.lasts in spans)
    used = move.fresh(hero).used
    if used.keys() & set(spans):
        move.change(hero, used={span: counts for span, counts in used.items() if span not in spans})
    for hear in move.game.hooks.on_expiry:
        hear(move, move.fresh(hero), spans)


def times_used(hero: Hero, name: str, per: Span) -> int:
    return hero.used.get(per, {}).get(name, 0)


def count_use(move: SeaMove, hero: Hero, name: str, per: Span, times: int = 1) -> None:
    hero = move.fresh(hero)
    move.change(hero, used={**hero.used, per: {**hero.used.get(per, {}), name: times_used(hero, name, per) + times}})


def uses_left(stats: EffectiveStats, source: Source) -> int | None:
    feature = source.feature
    if feature.uses is None:
        return None
    return max(0, stats.value(feature.uses, source.rank) - times_used(stats.hero, feature.id, feature.per))


def waiting(stats: EffectiveStats, trigger: Trigger) -> list[tuple[Source, list[Effect]]]:
    """The features that this trigger would set off, with their effects."""
    found = []
    for source in stats.sources:
        effects = [
            effect
            for effect in source.feature.effects
            if effect.on == trigger
            and holds(effect.provided, stats.tags)
            and (not isinstance(effect, AT_ONCE) or effect.fits(stats.tags))
        ]
        if effects:
            found.append((source, effects))
    return found


def set_off(
    move: SeaMove, stats: EffectiveStats, source: Source, effects: list[Effect], origin: int | None = None
) -> None:
    """Pay for a feature, count the use and perform its effects."""
    feature, hero = source.feature, stats.hero
    if feature.soul:
        points.spend_soul(move, hero, Reason.FEATURE, feature.label, amount=feature.soul, technique=True)
    if feature.drama:
        points.spend_drama(move, hero, Reason.FEATURE, feature.label, amount=feature.drama, against=stats.foe)
    if feature.uses is not None:
        count_use(move, hero, feature.id, feature.per, stats.look_up("number") if feature.counts_number else 1)
    for effect in effects:
        perform(effect, Firing(move, feature.id, feature.name, hero, stats.foe, source.rank, stats.values, origin))


def _is_a_choice(source: Source) -> bool:
    return bool(source.feature.optional or source.feature.soul or source.feature.drama)


def affordable(table: SeaTable, stats: EffectiveStats, source: Source) -> bool:
    feature = source.feature
    return (
        uses_left(stats, source) != 0
        and stats.soul >= feature.soul
        and (not feature.drama or points.drama_of(table, stats.hero, stats.foe) >= feature.drama)
    )


def choices(table: SeaTable, stats: EffectiveStats, trigger: Trigger) -> list[tuple[Source, list[Effect]]]:
    """What a trigger offers to someone who can pay for it."""
    return [pair for pair in waiting(stats, trigger) if _is_a_choice(pair[0]) and affordable(table, stats, pair[0])]


def fire(move: SeaMove, stats: EffectiveStats, trigger: Trigger, origin: int | None = None) -> None:
    """End what lasted until a trigger, and set off whatever waits on it and is not its holder's choice."""
    foe = stats.foe.id if stats.foe else None
    # Any action at all ends what was kept for one foe; other triggers end it only if that foe is party to them.
    lift(move, stats.hero, lambda e: trigger in e.effect.until and (trigger == "acted" or e.against in (None, foe)))
    for source, effects in waiting(stats, trigger):
        if not _is_a_choice(source) and uses_left(stats, source) != 0:
            try:
                set_off(move, stats, source, effects, origin)
            except Refusal as refusal:
                # Nobody chose it, so a faulty one must not bar the move, which may be the GM's for the whole table.
                if isinstance(refusal, FacesWanted) or not _is_home_made(move, stats.hero, source.feature.id):
                    raise
                _skip(move, stats.hero, source.feature.label, str(refusal))
