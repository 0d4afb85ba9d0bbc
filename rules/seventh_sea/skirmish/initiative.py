"""Entering a skirmish: the ambush, the Initiative roll and Fear, and the order that comes of them."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from rules.core.errors import Refusal
from rules.core.events import Event
from rules.core.model import Model
from rules.language.translate import tr, tr_context, tr_name
from rules.seventh_sea.adventuring import conditions
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaMove, SeaScene, SeaTable, Skirmish, change_fight
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.effects import triggers
from rules.seventh_sea.effects.effective_stats import EffectiveStats
from rules.seventh_sea.rolling import plans, roll_requests, rolls
from rules.seventh_sea.rolling.plans import Part
from rules.seventh_sea.rolling.rolls import Roll, RollFollowUp
from rules.seventh_sea.skirmish import stances

AMBUSHED = 10


class AmbushDecided(Event):
    tag = "AmbushDecided"

    worked: bool


class InitiativePlace(Model):
    """One character, or one gang, in the order of Initiative."""

    characters: tuple[int, ...]
    name: str
    initiative: int


class InitiativeOrdered(Event):
    """The whole order, highest first, once those who enter a skirmish have rolled."""

    tag = "InitiativeOrdered"

    places: tuple[InitiativePlace, ...]


class FearInspired(Event):
    """A feature gives Fear to a character who enters a skirmish."""

    tag = "FearInspired"

    name: str
    sources: tuple[str, ...]
    """The names of the features, as they were shown."""
    fear: int
    cancels: bool
    """Whether it cancels as much Fear of the other side."""


def initiative(content: Content, hero: Hero) -> int:
    return EffectiveStats(content, hero).stat("Initiative", hero.fight.initiative)


def order(table: SeaTable, scene: SeaScene) -> list[Hero]:
    """Highest first. Ties go to Reflexes, and then to the dice thrown for them."""
    fighters = map(table.character, scene.skirmish.fighters if scene.skirmish else ())
    return sorted(
        fighters, key=lambda h: (-initiative(table.content, h), -h.bought("Reflexes"), -h.fight.tiebreak, h.id)
    )


def gangs(heroes: Iterable[Hero]) -> list[list[Hero]]:
    """The GM's characters by their numbered groups, and everyone else alone."""
    found: dict[object, list[Hero]] = {}
    for hero in heroes:
        found.setdefault(hero.id if hero.is_players else hero.group or hero.id, []).append(hero)
    return list(found.values())


def label(gang: Sequence[Hero]) -> str:
    return f"{gang[0].group} ×{len(gang)}" if len(gang) > 1 else gang[0].name


def ambush_works(move: SeaMove, ambushers: list[Hero], victims: list[Hero]) -> bool:
    """Roll the least stealthy ambusher's Stealth against the most watchful victim's Investigation."""
    sneak = min(ambushers, key=lambda hero: hero.skills.get("Stealth", 0) + hero.bought("Agility"))
    watch = max(victims, key=lambda hero: hero.skills.get("Investigation", 0) + hero.bought("Perception"))
    hiding = roll_requests.named(move.content, sneak, "Stealth (Ambush)").but(tags=("roll:contest",), target=watch.id)
    seeking = roll_requests.named(move.content, watch, "Investigation (Notice)").but(
        tags=("roll:contest",), about=("noticing an ambush",)
    )
    first, second = (
        rolls.make(move, plans.plan(move, *pair), brief=True) for pair in ((sneak, hiding), (watch, seeking))
    )
    rolls.close(move, first)
    rolls.close(move, second)
    move.emit(AmbushDecided(worked=first.beats(second)))
    return first.beats(second)


def must_be_free(scene: SeaScene, hero: Hero) -> None:
    if hero.hidden:
        raise Refusal(
            tr("{hero} is hidden, and a skirmish is public. Use /npc reveal first.", hero=hero.name), "hidden-character"
        )
    if hero.fight.round:
        raise Refusal(
            tr("{hero} is already in a skirmish. Leave them out, or use /skirmish leave there.", hero=hero.name),
            "already-in-skirmish",
        )
    if hero.id not in scene.present:
        raise Refusal(
            tr("{hero} is not in this scene. Bring them in with /scene join.", hero=hero.name), "not-in-scene"
        )


def enlist(move: SeaMove, scene: SeaScene, heroes: Sequence[Hero], surprised: Sequence[Hero] = ()) -> None:
    """Add characters to the skirmish: their opening stances, their Initiative, and any Fear."""
    skirmish = move.fresh(scene).skirmish or Skirmish()
    for hero in heroes:
        wanted = hero.fight.stance if hero.fight.committed else hero.orders.stance
        stance = wanted if not conditions.stance_bar(EffectiveStats(move.content, hero), wanted) else hero.fight.stance
        change_fight(move, hero, round=skirmish.round, stance=stance, committed=False, aboard=skirmish.aboard)
        change_fight(move, hero, attacks=0, ambushed=any(hero.id == victim.id for victim in surprised))
    move.change(scene, skirmish=skirmish.but(fighters=(*skirmish.fighters, *(hero.id for hero in heroes))))
    for gang in gangs(heroes):
        stats = EffectiveStats(move.content, move.fresh(gang[0]), ["roll:initiative"])
        reflexes, given = stats.trait("Reflexes"), stats.hero.profile.initiative
        parts = (
            [plans.part(tr_context("a creature's given Initiative dice", "own"), given)]
            if given
            else [
                Part(tr_name("Reflexes"), reflexes, reflexes, kind="trait", entry="Reflexes"),
                Part(tr("Insight Rank"), stats.insight_rank),
            ]
        )
        parts += [Part(tr("ambushed"), flat=-AMBUSHED)] if stats.hero.fight.ambushed else []
        notes = [
            tr("{feature}: Initiative {amount:+}", feature=why, amount=amount)
            for why, amount in stats.additions("Initiative")
        ]
        plan = plans.assemble(move, stats, "initiative", tr_context("after a name", "rolls Initiative"), parts)
        plan = plan.but(name=label(gang), notes=(*notes, *plan.notes))
        rolls.make(move, plan, RollFollowUp(name="initiative", about=tuple(hero.id for hero in gang)), brief=True)
    _break_ties(move, move.fresh(scene))
    _announce_order(move, move.fresh(scene))
    for hero in heroes:
        triggers.fire(move, EffectiveStats(move.content, move.fresh(hero)), "skirmish")
        stances.brace(move, hero)
    _spread_fear(move, order(move, move.fresh(scene)), {hero.id for hero in heroes})


def _announce_order(move: SeaMove, scene: SeaScene) -> None:
    scored = groupby(order(move, scene), lambda hero: initiative(move.content, hero))
    places = (
        InitiativePlace(characters=tuple(hero.id for hero in gang), name=label(gang), initiative=score)
        for score, heroes in scored
        for gang in gangs(heroes)
    )
    move.emit(InitiativeOrdered(places=tuple(places)))


def _break_ties(move: SeaMove, scene: SeaScene) -> None:
    tied: dict[tuple[int, int], list[list[Hero]]] = {}
    for gang in gangs(order(move, scene)):
        tied.setdefault((gang[0].fight.initiative, gang[0].bought("Reflexes")), []).append(gang)
    for gang in (gang for level in tied.values() if len(level) > 1 for gang in level if not gang[0].fight.tiebreak):
        face = move.roll(10)
        for hero in gang:
            change_fight(move, hero, tiebreak=face)


def _spread_fear(move: SeaMove, fighters: list[Hero], arriving: set[int]) -> None:
    fearsome = [hero for hero in fighters if conditions.fear_of(move.content, hero)]
    for hero in fearsome:
        stats, opposed = (
            EffectiveStats(move.content, hero),
            any(other.is_players != hero.is_players for other in fearsome),
        )
        if hero.id in arriving and (why := stats.named("Fear")):
            fear, cancels = conditions.fear_of(move.content, hero), bool(opposed and stats.flag("cancels Fear"))
            move.emit(
                FearInspired(character=hero.id, name=hero.name, sources=tuple(why), fear=fear, cancels=cancels), hero
            )
    for hero in fighters:
        foes = (foe for foe in fearsome if foe.is_players != hero.is_players and {foe.id, hero.id} & arriving)
        felt = [(conditions.fear_between(move.content, hero, foe, fearsome), foe) for foe in foes]
        rank, worst = max(felt, key=lambda pair: pair[0], default=(0, None))
        if rank and not any(lasting.name == conditions.FEAR for lasting in hero.lasting):
            conditions.face_fear(move, hero, rank, worst)


def _initiative_rolled(move: SeaMove, roll: Roll, then: RollFollowUp, before: Roll | None) -> None:
    for key in then.about:
        if (hero := move.get(Hero, key)) and hero.fight.round:
            change_fight(move, hero, initiative=hero.fight.initiative + roll.total - (before.total if before else 0))


FOLLOW_UPS = {"initiative": _initiative_rolled}
