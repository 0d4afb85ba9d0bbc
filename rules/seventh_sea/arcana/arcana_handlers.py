"""The Arcana that need code of their own, because effects alone cannot express their rules."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from itertools import permutations
from typing import NamedTuple

from rules.core import names
from rules.core.errors import Breach, Refusal
from rules.core.events import Event
from rules.core.names import Choice
from rules.language.translate import tr, tr_context, tr_name
from rules.seventh_sea.adventuring import conditions, drama
from rules.seventh_sea.character import deck
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaMove, SeaTable, change_fight
from rules.seventh_sea.content import catalogue, traits
from rules.seventh_sea.content.arcana import Arcanum
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.effects import Lasting, RollEffect, StatEffect
from rules.seventh_sea.content.roll_and_keep import Throw
from rules.seventh_sea.effects import points, triggers, wounds
from rules.seventh_sea.effects.effective_stats import EffectiveStats
from rules.seventh_sea.effects.points import Reason
from rules.seventh_sea.rolling import checks, plans, roll_requests, rolls
from rules.seventh_sea.rolling.plans import RollRequest
from rules.seventh_sea.rolling.rolls import Decree, Roll, RollFollowUp
from rules.seventh_sea.skirmish.initiative import AMBUSHED

LUCKY_UP_TO = 20
UNLUCKY_FROM = 25
REGAL_ROLLS = 5
TRAIT_KINDS = tuple(zip(*(pair for pair in traits.RINGS.values() if len(pair) == 2), strict=True))
"""The physical Traits, and the mental."""
_REGAL = "Wile: Regal"


class ArcanumRevealed(Event):
    """`character` has learned which Arcanum another has."""

    tag = "ArcanumRevealed"

    name: str
    """The other's."""
    arcanum: str | None
    """Its id, if they have one."""


class Shocked(Event):
    """A Ruthless villain has left a hero Dazed until the villain's next turn."""

    tag = "Shocked"

    name: str


def _is_social(content: Content, roll: Roll) -> bool:
    skill = content.skills.get(roll.plan.skill.partition(":")[0])
    return roll.plan.purpose == "check" and skill is not None and "Social" in skill.groups


class Activation(NamedTuple):
    """One Arcanum being set off."""

    move: SeaMove
    arcanum: Arcanum
    holder: Hero
    other: Hero
    """Its target, or whoever sets off a Flaw. With neither, its holder."""
    choice: str = ""

    def lay(self, hero: Hero, effect: StatEffect | RollEffect) -> None:
        lasting = Lasting(name=self.arcanum.id, shown=self.arcanum.name, effect=effect, origin=self.holder.id)
        triggers.lay(self.move, hero, lasting)

    def side(self, *, own: bool) -> list[Hero]:
        """Those in sight and on their feet, on the holder's side or on the other."""
        seen = (hero for hero in self.move.cast() if not (hero.hidden or wounds.is_out(self.move, hero)))
        return [hero for hero in seen if (hero.is_players == self.holder.is_players) == own]


Handler = Callable[[Activation], None]


def _for_the_scene(stat: str, **amounts: int) -> StatEffect:
    return StatEffect(kind="stat", stat=stat, lasts="scene").but(**amounts)


def _rolls(table: SeaTable, hero: Hero) -> list[Roll]:
    """A character's latest rolls that can still be changed, the last first."""
    kept = rolls.recent(table, hero.id)
    return [roll for roll in reversed(kept.rolls if kept else ()) if drama.can_be_rerolled(table, roll)]


def _untouched(roll: Roll, arcanum: Arcanum) -> bool:
    return arcanum.id not in roll.plan.watched


def may_be_fortunate(content: Content, hero: Hero, roll: Roll) -> bool:
    arcanum = deck.of(content, hero)
    failed = roll.success is False and (roll.plan.tn or 0) <= LUCKY_UP_TO
    return arcanum is not None and arcanum.handler == "fortunate" and failed and _untouched(roll, arcanum)


def lucky_roll(table: SeaTable, hero: Hero) -> Roll | None:
    """The roll that this character's Fortunate would throw again now."""
    return next((roll for roll in _rolls(table, hero) if may_be_fortunate(table.content, hero, roll)), None)


def may_be_misfortunate(arcanum: Arcanum, roll: Roll) -> bool:
    return bool(roll.success) and (roll.plan.tn or 0) >= UNLUCKY_FROM and _untouched(roll, arcanum)


def unlucky_roll(table: SeaTable, hero: Hero, arcanum: Arcanum) -> Roll | None:
    return next((roll for roll in _rolls(table, hero) if may_be_misfortunate(arcanum, roll)), None)


def _overturn(use: Activation, roll: Roll, decree: Decree | None = None) -> None:
    """Throw a roll again, or decree its result. The Arcanum's id stays on the roll, so that it works on it once."""
    plan = roll.plan.but(notes=(*roll.plan.notes, use.arcanum.label), watched=(*roll.plan.watched, use.arcanum.id))
    throw = Throw(flat=(plan.tn or 0) if decree == "success" else 0) if decree else None
    rethrow = rolls.Rethrow(cause="arcanum", was=roll.total, source=use.arcanum.word, decree=decree)
    after = drama.overturn(use.move, roll, plan, throw, rethrow)
    if throw:
        # A result that is decreed, and not thrown, is past Drama and Integrity.
        rolls.close(use.move, after)


def _fortunate(use: Activation) -> None:
    roll = lucky_roll(use.move, use.holder)
    if roll is None:
        raise Refusal(
            tr(
                "Fortunate needs a roll just failed at TN {tn} or less, once each. Use Drama to reroll.",
                tn=LUCKY_UP_TO,
            ),
            "no-roll-to-overturn",
        )
    _overturn(use, roll)


def _misfortunate(use: Activation) -> None:
    if roll := unlucky_roll(use.move, use.holder, use.arcanum):
        _overturn(use, roll)
    else:
        use.move.tell(tr("A later roll has overtaken that success, so it stands"))
        points.move_gm_drama(use.move, 1, Reason.RETURNED)


def _inattentive(use: Activation) -> None:
    for roll in _rolls(use.move, use.holder)[:1]:
        bare = roll.plan.purpose == "check" and not roll.plan.skill
        if bare and roll.plan.trait in ("Perception", "Awareness") and roll.success is not False:
            _overturn(use, roll, "failure")


def _careless(use: Activation) -> None:
    for roll in _rolls(use.move, use.other)[:1]:
        if roll.success is False and (roll.plan.tn or 0) <= LUCKY_UP_TO:
            _overturn(use, roll, "success")


def _self_controlled(use: Activation) -> None:
    move, hero = use.move, use.holder
    every = (roll for other in move.cast() for roll in _rolls(move, other) if not roll.plan.secret)
    aimed = [roll for roll in every if roll.plan.target == hero.id and _is_social(move.content, roll)]
    # The answer to a contest is aimed at whoever began it, but is not a skill used against them.
    if roll := max((roll for roll in aimed if roll.opens or not roll.rival), key=lambda roll: roll.id, default=None):
        for call in move.all(checks.Call):
            if call.against and call.against.id == roll.id:
                with move.answering(call):
                    move.tell(tr("{hero} is unmoved.", hero=hero.name))
        _overturn(use, roll, "failure")


def _adaptable(use: Activation) -> None:
    move, fight = use.move, use.holder.fight
    if fight.ambushed:
        hero = change_fight(move, use.holder, ambushed=False, initiative=fight.initiative + AMBUSHED)
        move.tell(
            tr(
                "{hero}: Initiative {initiative} (+{bonus})",
                hero=hero.name,
                initiative=hero.fight.initiative,
                bonus=AMBUSHED,
            ),
            hero,
        )


def _fear_on(hero: Hero) -> Lasting | None:
    return next((lasting for lasting in hero.lasting if lasting.name == conditions.FEAR), None)


def _comforting(use: Activation) -> None:
    move = use.move
    for hero in use.side(own=True):
        fear, cut = _fear_on(hero), EffectiveStats(use.move.content, hero).stat("Fear cut")
        use.lay(hero, _for_the_scene("Fear cut", add=1))
        if fear and isinstance(fear.effect, RollEffect):
            rating = cut - int(fear.effect.rolled)
            conditions.face_fear(move, move.fresh(hero), rating, move.get(Hero, fear.ends_with))


def _commanding(use: Activation) -> None:
    move, hero = use.move, use.move.fresh(use.holder)
    move.tell(tr("{hero} has Fear {rank}", hero=hero.name, rank=conditions.fear_of(use.move.content, hero)), hero)
    for foe in use.side(own=False):
        if hero.fight.round and foe.fight.round and not _fear_on(foe):
            conditions.face_fear(move, foe, conditions.fear_of(use.move.content, hero), hero)


def _courageous(use: Activation) -> None:
    move, hero, foe = use.move, use.holder, use.other
    if not (rating := conditions.fear_of(use.move.content, foe)):
        raise Refusal(tr("{foe} has no Fear to turn back. Name another foe.", foe=foe.name), "foe-has-no-fear")
    triggers.lift(move, hero, lambda lasting: lasting.name == conditions.FEAR and lasting.ends_with in (None, foe.id))
    use.lay(
        hero,
        _for_the_scene(
            "Fear ignored", add=max(0, rating - EffectiveStats(use.move.content, hero).stat("Fear ignored"))
        ),
    )
    conditions.face_fear(move, foe, rating, hero)


def _exemplary(use: Activation) -> None:
    hero = use.holder
    skill = names.pick(
        use.choice, roll_requests.known_skills(use.move.content, hero), tr("skill of {hero}'s", hero=hero.name)
    )
    lent = _for_the_scene(f"skill:{skill}"[:80], becomes=hero.skills[skill])
    for other in use.side(own=True):
        if other.skills.get(skill, 0) < hero.skills[skill]:
            use.lay(other, lent.but(once=True, when=("roll:together", f"skill:{skill}")))
    shown = use.move.content.skill_name(skill)
    use.move.tell(
        tr("The party counts as {skill} {rank} for one cooperative roll", skill=shown, rank=hero.skills[skill]),
        hero,
    )


def _shift_label(source: str, goal: str) -> str:
    # Translators: a rank moves from one Trait to another.
    return tr("{trait} to {other_trait}", trait=tr_name(source), other_trait=tr_name(goal))


def _shift(source: str, goal: str) -> Choice[tuple[str, str]]:
    return Choice(f"{source} to {goal}", (source, goal), translated=partial(_shift_label, source, goal))


SHIFTS = [_shift(*pair) for kind in TRAIT_KINDS for pair in permutations(kind, 2)]
"""The moves of a rank that Focused can make."""


def _two_traits(typed: str) -> tuple[str, str]:
    if listed := names.exactly(typed, SHIFTS):
        return listed
    words = [word for word in re.split(r"\W+", typed) if word.lower() not in ("", "from", "to")]
    if len(words) > 2:
        # The words between them may be another language's.
        words = [word for word in words if names.exactly(word, traits.BUYABLE)]
    if len(words) != 2:
        example = _shift_label("Strength", "Agility")
        raise Refusal(
            tr("Focused moves a rank from one Trait to another. Type choice: as {example}.", example=example),
            "two-traits-needed",
        )
    source, goal = (names.pick(word, traits.BUYABLE, tr("Trait")) for word in words)
    return source, goal


def _focused(use: Activation) -> None:
    hero, (source, goal) = use.holder, _two_traits(use.choice)
    if source == goal or not any(source in kind and goal in kind for kind in TRAIT_KINDS):
        raise Refusal(
            tr("A rank moves between two physical Traits, or two mental ones. Choose another pair."), "unlike-traits"
        )
    had, has = map(EffectiveStats(use.move.content, hero).trait, (source, goal))
    if had <= 1 or has >= traits.HIGHEST_RANK:
        raise Refusal(
            tr("A Trait stays from 1 to {most}. Choose another pair.", most=traits.HIGHEST_RANK),
            "trait-at-its-limit",
        )
    use.lay(hero, _for_the_scene(source, add=-1))
    use.lay(hero, _for_the_scene(goal, add=1))
    use.move.tell(f"{tr_name(source)} {had - 1}, {tr_name(goal)} {has + 1}", hero)


def _borrow(use: Activation, skill: str, rank: int) -> None:
    hero, content = use.holder, use.move.content
    shown = content.knack_name(skill) if skill in content.knacks else content.skill_name(skill)
    if EffectiveStats(use.move.content, hero).rank(skill) or skill in hero.sorcery.knacks:
        raise Refusal(
            tr("{hero} already has {skill}. Choose something with no ranks.", hero=hero.name, skill=shown),
            "skill-known",
        )
    use.lay(hero, _for_the_scene(f"skill:{skill}"[:80], becomes=rank))
    use.move.tell(tr("{skill} {rank} for the scene", skill=shown, rank=rank), hero)


def _skill(use: Activation) -> str:
    if skill := roll_requests.named(use.move.content, use.holder, use.choice).skill:
        return skill
    raise Refusal(
        tr("{arcanum} gives ranks in a skill, and that is a Trait. Name a skill.", arcanum=tr_name(use.arcanum.word)),
        "skill-needed",
    )


def _worldly(use: Activation) -> None:
    _borrow(use, _skill(use), EffectiveStats(use.move.content, use.holder).insight_rank + 1)


def _resourceful(use: Activation) -> None:
    _borrow(
        use,
        names.exactly(use.choice, catalogue.ids(use.move.content.knacks.values())) or _skill(use),
        2,
    )


def _insightful(use: Activation) -> None:
    found, other = deck.of(use.move.content, use.other), use.other
    use.move.emit(
        ArcanumRevealed(character=use.holder.id, name=other.name, arcanum=found.id if found else None, secret=True),
        use.holder,
    )
    if found and found.side == "Wile":
        triggers.count_use(use.move, use.holder, seen_through(other), "scene")
        use.move.tell(tr("To try to cancel it for a Soul Point, call on your Virtue again."), secret=True)


def seen_through(villain: Hero) -> str:
    """The stored key under which a sheet counts that it has seen this villain's Wile."""
    return f"Insightful on #{villain.id}"


def _hateful(use: Activation) -> None:
    move, hero, name = use.move, use.holder, use.arcanum.id
    # `holder` is the sheet as it was before the new enemy's effects were laid.
    earlier = [lasting for lasting in hero.lasting if lasting.name == name]
    if earlier and (enemy := move.get(Hero, earlier[0].against)):
        dead = wounds.level(move, enemy).name == "Dead"
        move.require(
            dead,
            tr(
                "{hero} already hates {enemy}, who lives. A villain has one enemy at a time.",
                hero=hero.name,
                enemy=enemy.name,
            ),
            Breach("already-has-an-enemy", "Wiles", hero.id, use.arcanum.detail),
        )
    later = move.fresh(hero).lasting[len(hero.lasting) :]
    move.change(hero, lasting=(*(lasting for lasting in hero.lasting if lasting.name != name), *later))


def _end_regal(move: SeaMove, villain: Hero) -> None:
    for hero in move.all(Hero):
        triggers.lift(move, hero, lambda lasting: (lasting.name, lasting.origin) == (_REGAL, villain.id))
    counts = {name: count for name, count in villain.used.get("scene", {}).items() if name != _REGAL}
    move.change(villain, used={**move.fresh(villain).used, "scene": counts})


def _regal(use: Activation) -> None:
    _end_regal(use.move, use.holder)
    for minion in use.side(own=True):
        if minion.id != use.holder.id:
            use.lay(minion, RollEffect(kind="roll", rolled=1, lasts="scene"))


def count_regal_roll(move: SeaMove, roll: Roll) -> None:
    if not roll.plan.changed_by(_REGAL):
        return
    for lasting in move.character(roll.plan.character).lasting:
        if lasting.name == _REGAL and (villain := move.get(Hero, lasting.origin)):
            triggers.count_use(move, villain, _REGAL, "scene")
            if triggers.times_used(move.fresh(villain), _REGAL, "scene") >= REGAL_ROLLS:
                _end_regal(move, move.fresh(villain))


def _ruthless(use: Activation) -> None:
    move, villain = use.move, use.holder
    shock = rolls.make(
        move,
        plans.plan(
            move, villain, roll_requests.named(use.move.content, villain, "Intimidation").but(tags=checks.CONTEST)
        ),
    )
    rolls.close(move, shock)
    for hero in use.side(own=False):
        request = RollRequest(
            trait="Willpower",
            tn=max(0, shock.total),
            tags=checks.CONTEST,
            purpose="feature",
            title=tr_context("after a name", "stands the shock"),
        )
        plan = plans.plan(move, hero, request.but(about=("resisting Intimidation",), target=villain.id))
        rolls.make(move, plan, RollFollowUp(name="shock", text=use.arcanum.id, shown=use.arcanum.name), brief=True)


def _shocked(move: SeaMove, roll: Roll, then: RollFollowUp, before: Roll | None) -> None:
    hero = move.character(roll.plan.character)
    triggers.lift(move, hero, lambda lasting: lasting.name == then.text)
    if not roll.success:
        # Not the condition itself, which a Land roll would end.
        for effect in move.content.conditions["Dazed"].effects:
            triggers.lay(
                move,
                hero,
                Lasting(name=then.text, shown=then.shown, effect=effect.but(lasts="turn"), ends_with=roll.plan.target),
            )
        move.emit(Shocked(character=hero.id, name=hero.name), hero)
        conditions.set_level(move, hero, "Dazed", hero.conditions.get("Dazed", 0))


HANDLERS: Mapping[str, Handler] = {
    "fortunate": _fortunate,
    "misfortunate": _misfortunate,
    "inattentive": _inattentive,
    "careless": _careless,
    "self-controlled": _self_controlled,
    "adaptable": _adaptable,
    "comforting": _comforting,
    "commanding": _commanding,
    "courageous": _courageous,
    "exemplary": _exemplary,
    "focused": _focused,
    "worldly": _worldly,
    "resourceful": _resourceful,
    "insightful": _insightful,
    "hateful": _hateful,
    "regal": _regal,
    "ruthless": _ruthless,
}
FOLLOW_UPS = {"shock": _shocked}
