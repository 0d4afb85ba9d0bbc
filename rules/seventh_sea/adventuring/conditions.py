"""Conditions and Fear."""

from collections.abc import Iterable, Sequence

from rules.core import limits, names
from rules.core.errors import Refusal
from rules.core.events import Event
from rules.core.names import Choice
from rules.language.translate import book_name, headed, tr, tr_context, tr_text
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaMove, change_fight
from rules.seventh_sea.content import catalogue, labels
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.effects import ConditionEffect, Lasting, RollEffect
from rules.seventh_sea.effects import triggers, wounds
from rules.seventh_sea.effects.effective_stats import EffectiveStats
from rules.seventh_sea.rolling import checks, plans, rolls
from rules.seventh_sea.rolling.plans import RollRequest
from rules.seventh_sea.rolling.rolls import Roll, RollFollowUp

FEAR = book_name("Fear")


class ConditionChanged(Event):
    tag = "SeaConditionChanged"

    name: str
    condition: str
    """Its id."""
    gained: bool


class Frightened(Event):
    """A character failed a roll against Fear."""

    tag = "Frightened"

    name: str
    dice: int
    """The rolled dice that they lose for the encounter."""
    flees: bool


def stance_bar(stats: EffectiveStats, stance: str) -> str:
    """Whatever keeps a character out of a stance."""
    mounted = stats.content.conditions["Mounted"].label
    riding = mounted if "Mounted" in stats.hero.conditions and not stats.flag("charges mounted") else ""
    bars = {
        "Attack": stats.flag("no Attack"),
        "Full Attack": stats.flag("no Full Attack") or riding,
        "Full Defense": stats.flag("no Full Defense"),
        "Center": stats.flag("no Center"),
    }
    return bars.get(stance, "")


def set_level(move: SeaMove, hero: Hero, name: str, level: int) -> None:
    """Level 0 ends a condition. It counts days for Fatigued and Fasting, and rounds for Dazed and Stunned."""
    before = move.fresh(hero).conditions
    others = {other: held for other, held in before.items() if other != name}
    hero = move.change(hero, conditions={**others, name: min(100, level)} if level > 0 else others)
    if (level > 0) != (name in before):
        move.emit(ConditionChanged(character=hero.id, name=hero.name, condition=name, gained=level > 0), hero)
    stats = EffectiveStats(move.content, hero)
    if stance_bar(stats, hero.fight.stance):
        stance = "Defense" if stance_bar(stats, "Attack") else "Attack"
        hero = change_fight(move, hero, stance=stance)
        move.tell(
            tr("{hero} falls back to the {stance} stance", hero=hero.name, stance=move.content.stances[stance].label),
            hero,
        )


def perform_condition(effect: ConditionEffect, firing: triggers.Firing) -> None:
    name = catalogue.pick(effect.condition, firing.move.content.conditions, tr("condition")).id
    set_level(firing.move, firing.subject(effect), name, firing.value(effect.level))


def removable(content: Content, heroes: Iterable[Hero]) -> list[Choice[str]]:
    shown: dict[str, str] = {}
    for hero in heroes:
        shown |= {key: content.conditions[key].name for key in hero.conditions}
        shown |= {lasting.name: lasting.shown or lasting.name for lasting in hero.lasting}
    return [labels.choice(name, key, (key,)) for key, name in shown.items()]


def mark(move: SeaMove, who: str, typed: str, *, days: int = 1, remove: bool = False) -> None:
    """Set a condition by hand, or end one or any other lasting effect."""
    heroes = [move.must_control(hero) for hero in move.find_all(who) or [move.subject(None)]]
    offered = removable(move.content, heroes) if remove else catalogue.ids(move.content.conditions.values())
    # Autocomplete offers every condition, and sends its English name.
    listed = next((each for each in move.content.conditions.values() if each.name == typed), None)
    if listed and not names.matches(typed, offered):
        raise names.unknown(listed.label, offered, tr("condition"))
    name = names.pick(typed, offered, tr("condition"))
    shown = next(choice.label for choice in offered if choice.value == name)
    if name not in move.content.conditions:
        move.gm_only(tr("Only the GM can end a lasting effect early."))
    for hero in heroes:
        if name == "Grappled" and hero.fight.grapple:
            raise Refusal(
                tr("{hero} is in a grapple. End it with /skirmish act, as Break or Throw.", hero=hero.name),
                "in-a-grapple",
            )
        if name in move.content.conditions:
            set_level(move, hero, name, 0 if remove else limits.amount(days, tr("number of days"), most=100))
            if not remove:
                heading = tr("{condition}, day {day}", condition=shown, day=days) if days > 1 else shown
                move.tell(headed(heading, tr_text(move.content.conditions[name].note)), hero)
        else:
            triggers.lift(move, hero, lambda lasting: lasting.name == name)
            move.tell(tr("{effect} ends for {hero}", effect=shown, hero=hero.name), hero)
    move.game.carry_on(move)


def recover(move: SeaMove, hero: Hero) -> None:
    """Roll to shake off being Dazed or Stunned, in the Reactions stage of a round."""
    for name in ("Dazed", "Stunned"):
        rounds = hero.conditions.get(name)
        if rounds and name == "Stunned" and rounds > 1:
            set_level(move, hero, name, 0)
        elif rounds:
            set_level(move, hero, name, rounds + 1)
            title = tr_context(
                "after a name", "shakes off being {condition}", condition=move.content.conditions[name].label
            )
            request = RollRequest(trait="Land", tn=max(0, 25 - 5 * rounds), purpose="recovery", title=title)
            rolls.make(
                move, plans.plan(move, move.fresh(hero), request), RollFollowUp(name="recover", text=name), brief=True
            )


def break_free(move: SeaMove, hero: Hero, tn: int) -> None:
    request = RollRequest(
        trait="Strength", tn=tn, purpose="recovery", title=tr_context("after a name", "struggles free")
    )
    rolls.make(move, plans.plan(move, move.fresh(hero), request), RollFollowUp(name="recover", text="Entangled"))


def _recovered(move: SeaMove, roll: Roll, then: RollFollowUp, before: Roll | None) -> None:
    if rolls.newly_won(roll, before):
        set_level(move, move.character(roll.plan.character), then.text, 0)


def fear_of(content: Content, hero: Hero) -> int:
    return max(0, min(10, EffectiveStats(content, hero).stat("Fear", hero.profile.fear)))


def fear_between(content: Content, hero: Hero, foe: Hero, fighters: Sequence[Hero]) -> int:
    """A foe's Fear as a hero feels it. A leader who cancels Fear does so one for one, and loses as much."""
    leaders = (
        f for f in fighters if f.is_players == hero.is_players and EffectiveStats(content, f).flag("cancels Fear")
    )
    spent = (
        [fear_of(content, f) for f in fighters if f.is_players == hero.is_players]
        if EffectiveStats(content, foe).flag("cancels Fear")
        else []
    )
    return max(0, fear_of(content, foe) - max([*(fear_of(content, leader) for leader in leaders), *spent], default=0))


def face_fear(move: SeaMove, hero: Hero, rank: int, source: Hero | None = None, label: str = "") -> None:
    triggers.lift(move, hero, lambda lasting: lasting.name == FEAR)
    stats = EffectiveStats(move.content, hero)
    if cut := stats.stat("Fear cut"):
        rank = max(0, rank - cut)
        why = ", ".join(stats.named("Fear cut"))
        move.tell(
            tr("{features}: Fear {rank} is left for {hero}", features=why, rank=rank, hero=hero.name)
            if rank
            else tr("{features}: no Fear is left for {hero}", features=why, hero=hero.name),
            hero,
        )
        if not rank:
            return
    if rank <= stats.stat("Fear ignored"):
        move.tell(
            tr(
                "{hero} ignores Fear {rank}: {features}",
                hero=hero.name,
                rank=rank,
                features=", ".join(stats.named("Fear ignored")),
            ),
            hero,
        )
        return
    request = RollRequest(
        trait="Willpower",
        tn=5 + 5 * rank,
        tags=("roll:fear",),
        purpose="fear",
        title=tr_context("after a name", "faces Fear {rank}", rank=rank),
    )
    plan = plans.plan(move, move.fresh(hero), request.but(target=source.id if source else None, label=label))
    rolls.make(move, plan, RollFollowUp(name="fear", amount=rank), brief=True)


def frighten(move: SeaMove, rank: int, who: str = "", label: str = "") -> None:
    move.gm_only(tr("Only the GM can call for a roll against Fear."))
    limits.amount(rank, tr("Fear rating"), most=10)
    heroes = move.find_all(who) or checks.present_heroes(move)
    move.tell(tr("Fear {rank}", rank=rank), secret=all(hero.hidden for hero in heroes))
    for hero in heroes:
        if not wounds.is_out(move, hero):
            face_fear(move, hero, rank, label=label)


def _feared(move: SeaMove, roll: Roll, then: RollFollowUp, before: Roll | None) -> None:
    hero = move.character(roll.plan.character)
    triggers.lift(move, hero, lambda lasting: lasting.name == FEAR)
    if not roll.success:
        shaken = RollEffect(kind="roll", rolled=-then.amount, lasts="skirmish")
        triggers.lay(move, hero, Lasting(name=FEAR, effect=shaken, ends_with=roll.plan.target))
        flees = (roll.plan.tn or 0) - roll.total >= 15
        move.emit(Frightened(character=hero.id, name=hero.name, dice=then.amount, flees=flees), hero)


FOLLOW_UPS = {"recover": _recovered, "fear": _feared}
