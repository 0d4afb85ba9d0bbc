"""An exchange: the record of one attack, its events, and the techniques that each of its stages offers."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from rules.core.campaign import Prompt, Wait
from rules.core.events import Event
from rules.language.translate import Message
from rules.seventh_sea.character import arms
from rules.seventh_sea.character.sheet import Hero, Item
from rules.seventh_sea.character.state import Logged, SeaMove, SeaTable, on_log
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.effects import Effect, Feature, Trigger
from rules.seventh_sea.content.roll_and_keep import Pool
from rules.seventh_sea.effects import points, triggers, wounds
from rules.seventh_sea.effects.effective_stats import EffectiveStats, Source
from rules.seventh_sea.rolling import rolls
from rules.seventh_sea.rolling.rolls import Roll
from rules.seventh_sea.skirmish import blows, breakage
from rules.seventh_sea.skirmish.blows import Blow
from rules.seventh_sea.skirmish.parries import How

SOUL_CANCELS = 10

Stage = Literal["defend", "hit", "wounds", "missed", "parried", "landed"]
Outcome = Literal["missed", "parried", "landed"]

_WAITING_TO = {
    "defend": Message("defend", context="task"),
    "hit": Message("deal damage", context="task"),
    "wounds": Message("take Wounds", context="task"),
}


class WeaponReadied(Event):
    tag = "WeaponReadied"

    name: str
    weapon: Item


class AttackDeclared(Event):
    tag = "AttackDeclared"

    names: tuple[str, str]
    """The attacker's and the target's."""
    blow: Blow
    rolled: bool
    """False for a blow that needs no attack roll."""


class AttackDecided(Event):
    """How an attack came out. After a reroll that changes the outcome, it is told again."""

    tag = "AttackDecided"

    names: tuple[str, str]
    blow: Blow
    outcome: Outcome
    how: How | None
    """How the target tried to stop it, whether or not that worked."""
    parried_with: str
    wounds: int | None
    """What is left of the damage after Reduction and Soul. None if the blow deals no damage."""


class DamageCounted(Event):
    """Damage that a technique counted up in place of a roll."""

    tag = "DamageCounted"

    pool: Pool
    each_die: int
    total: int


class FeatureUsed(Event):
    """A character chose to use a technique or another feature."""

    tag = "FeatureUsed"

    name: str
    feature: str
    """Its id."""
    feature_name: str
    """Kept because a feature can be the sheet's own, and in no catalogue."""
    number: int | None = None
    target_name: str = ""


class Exchange(Logged):
    """One attack and all that has come of it so far."""

    tag = "Exchange"

    scene: int
    blow: Blow
    names: tuple[str, str]
    """The attacker's and the target's."""
    stage: Stage = "defend"
    attack: Roll | None = None
    """None for a blow that needs no roll."""
    answered: bool = False
    how: How | None = None
    parry: Roll | None = None
    parried_with: str = ""
    damage: Roll | None = None
    each_die: int | None = None
    """What each kept die counted for, if the damage was not rolled."""
    dealt: int | None = None
    reduction: int = 0
    cancelled: int | None = None
    """The Wounds that Soul or a technique cancelled, once that is decided."""
    used: tuple[str, ...] = ()
    """The techniques chosen so far."""
    earned: int = 0
    """The free attacks that missing gave, which are lost if a reroll hits."""
    declared_in: int = 0
    """The number of the move that can be made again. A Riposte or a Hit in a grapple has none."""
    past: bool = False
    """Too late for rerolls and techniques."""
    gang: int | None = None
    """The `GangAttack` whose card it shares."""

    @property
    def shown_on(self) -> int:
        return self.gang or self.id

    @property
    def needs(self) -> Iterable[int]:
        return (self.scene, self.blow.attacker, self.blow.target)

    @property
    def open(self) -> bool:
        return self.stage in ("defend", "hit", "wounds")

    @property
    def awaited(self) -> int:
        return self.blow.attacker if self.stage == "hit" else self.blow.target

    @property
    def waits(self) -> tuple[Wait, ...]:
        return (Wait(self.awaited, _WAITING_TO[self.stage]()),) if self.open else ()

    @property
    def total(self) -> int:
        return self.attack.total if self.attack else 0

    @property
    def margin(self) -> int:
        """How far the attack roll was above its TN, or below it."""
        return self.attack.total - (self.attack.plan.tn or 0) if self.attack else 0

    @property
    def wounds(self) -> int:
        return max(0, (self.dealt or 0) - self.reduction - (self.cancelled or 0))


class GangAttack(Prompt):
    """The card of the attacks that a gang made in one move. Each of them is an exchange of its own."""

    tag = "GangAttack"

    scene: int
    declared_in: int
    """The number of the move that can be made again."""
    finished: tuple[Exchange, ...] = ()
    """Its exchanges that have been put away, which the card still tells while any other is in play."""

    @property
    def needs(self) -> Iterable[int]:
        return (self.scene,)


def of_gang(table: SeaTable, gang: GangAttack) -> list[Exchange]:
    """All of a gang's attacks, in the order that they were made."""
    in_play = (exchange for exchange in table.all(Exchange) if exchange.gang == gang.id)
    return sorted((*gang.finished, *in_play), key=lambda exchange: exchange.id)


def incoming(table: SeaTable, gang: GangAttack, target: int) -> list[Exchange]:
    """Those of a gang's attacks that wait for one target's answer."""
    return [each for each in of_gang(table, gang) if each.blow.target == target and each.stage in ("defend", "wounds")]


def retire(move: SeaMove, exchange: Exchange) -> None:
    exchange = move.change(exchange, past=True)
    move.retire(exchange)
    if gang := move.get(GangAttack, exchange.gang):
        # Only a record's own channel is rewritten when a campaign moves, so the copy has none.
        gang = move.change(gang, finished=(*gang.finished, exchange.but(channel=0)))
        if all(each.past for each in of_gang(move, gang)):
            move.retire(gang)


def tidy(move: SeaMove, characters: Iterable[int], before: int | None = None) -> None:
    """Retire the finished exchanges of these characters, except those that this move has added to."""
    gone, showing = set(characters), {event.card for event in move.events}
    for exchange in move.all(Exchange):
        old = exchange.id not in showing and (before is None or exchange.id < before)
        if old and not exchange.open and gone & {exchange.blow.attacker, exchange.blow.target}:
            retire(move, exchange)


def may_cancel(content: Content, hero: Hero) -> bool:
    """Whether a character can spend Soul to cancel Wounds now."""
    return not points.soul_bar(EffectiveStats(content, hero, ["soul:wounds"]))


def stage_triggers(table: SeaTable, exchange: Exchange, stage: Stage) -> list[tuple[EffectiveStats, Trigger]]:
    """The triggers of a stage, each with the party that it happens to."""
    blow, margin = exchange.blow, abs(exchange.margin)
    hero, foe = table.character(blow.target), table.character(blow.attacker)
    called = exchange.attack.plan.called if exchange.attack else 0
    values = {"margin": margin, "Wounds": exchange.wounds, "called": called}
    marks = {
        "margin:5 or more": margin >= 5,
        "margin:5 or less": margin <= 5,
        "attack:raised": called,
        "attack:damaging": stage == "hit" or exchange.damage or exchange.each_die,
        "attack:wounding": exchange.wounds,
    }
    tags = [tag for tag, on in marks.items() if on]
    attacker = blows.attacker_stats(table, blow, *tags, values=values)
    tags += [
        f"against:{'ranged' if blow.ranged(table.content) else 'melee'}",
        *(f"foe:weapon:{w}" for w in arms.words(table.content, blow.weapon)),
    ]
    if stage == "parried" and exchange.parry:
        values |= {
            "Raises": exchange.parry.plan.raises,
            "toughness": breakage.toughness(table.content, blow) + 3 * blow.weapon.dracheneisen,
        }
        weapon = arms.held(table.content, hero, exchange.parried_with)
        return [(EffectiveStats(table.content, hero, tags, weapon=weapon, foe=foe, values=values), "parried")]
    defender = EffectiveStats(table.content, hero, tags, foe=foe, values=values)
    by_stage: dict[Stage, list[tuple[EffectiveStats, Trigger]]] = {
        "missed": [(attacker, "miss"), (defender, "was missed")],
        "hit": [(attacker, "damaging")],
        "wounds": [(defender, "wounding")],
        "landed": [(attacker, "hit"), (defender, "was hit")],
    }
    return by_stage.get(stage, [])


class Offer(NamedTuple):
    """A technique that one of the parties may choose now."""

    stats: EffectiveStats
    source: Source
    effects: list[Effect]

    @property
    def feature(self) -> Feature:
        return self.source.feature


def offers(table: SeaTable, exchange: Exchange, stage: Stage | None = None) -> list[Offer]:
    return [
        Offer(stats, source, effects)
        for stats, trigger in ([] if exchange.past else stage_triggers(table, exchange, stage or exchange.stage))
        for source, effects in triggers.choices(table, stats, trigger)
        if source.feature.id not in exchange.used and not wounds.is_out(table, stats.hero)
    ]


def accept(move: SeaMove, exchange: Exchange, offer: Offer) -> None:
    move.change(exchange, used=(*move.fresh(exchange).used, offer.feature.id))
    if exchange.stage != "wounds":
        rolls.close(move, exchange.attack)
    with on_log(move, exchange.id):
        hero, feature = offer.stats.hero, offer.feature
        move.emit(FeatureUsed(character=hero.id, name=hero.name, feature=feature.id, feature_name=feature.name), hero)
        triggers.set_off(move, offer.stats, offer.source, offer.effects, exchange.id)


def is_parried(attack: Roll, parry: Roll) -> bool:
    """Whether a Parry stops an attack, which may have been rerolled since the Parry's TN was set."""
    return parry.total >= (parry.plan.tn or 0) + attack.total - (parry.plan.base_tn or 0)


def under_way(table: SeaTable, scene: int) -> list[Exchange]:
    return [exchange for exchange in table.all(Exchange) if exchange.scene == scene and exchange.open]
