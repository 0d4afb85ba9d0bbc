"""A skirmish's start and end, and who joins or leaves it."""

from collections.abc import Sequence

from rules.core import limits, names
from rules.core.errors import Refusal
from rules.core.events import Event
from rules.core.model import FreeText, swap
from rules.dice.labels import tell_label
from rules.language.translate import tr
from rules.seventh_sea.character.fight import Fight
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaMove, SeaScene, Skirmish, change_fight
from rules.seventh_sea.effects import triggers, wounds
from rules.seventh_sea.skirmish import exchanges, grapples, holds, resolution, turns
from rules.seventh_sea.skirmish.initiative import ambush_works, enlist, must_be_free, order


class SkirmishBegan(Event):
    tag = "SkirmishBegan"

    aboard: bool
    stakes: FreeText = ""


class SkirmishJoined(Event):
    tag = "SkirmishJoined"

    names: tuple[str, ...]


class SkirmishLeft(Event):
    tag = "SkirmishLeft"

    name: str


class SkirmishEnded(Event):
    tag = "SkirmishEnded"

    round: int
    stakes: FreeText = ""
    winners: tuple[str, ...] = ()


class SkirmishDramaLost(Event):
    """Drama that was only for one skirmish went unspent."""

    tag = "SkirmishDramaLost"

    name: str
    amount: int


def start(
    move: SeaMove, who: str = "", ambush: str = "", *, aboard: bool = False, stakes: str = "", label: str = ""
) -> None:
    move.gm_only(tr("Only the GM can start a skirmish."))
    scene = move.open_scene()
    if scene.skirmish:
        raise Refusal(tr("A skirmish is already under way here. Add to it with /skirmish join."), "skirmish-under-way")
    still_up = [hero for hero in move.cast() if not (hero.hidden or hero.fight.round or wounds.is_out(move, hero))]
    ambushers = move.find_all(ambush)
    heroes = list({hero.id: hero for hero in (*(move.find_all(who) or still_up), *ambushers)}.values())
    for hero in heroes:
        must_be_free(scene, hero)
    if len(heroes) < 2:
        raise Refusal(
            tr("A skirmish needs two who can fight. Add opponents with /npc add, or reveal them."), "too-few-fighters"
        )
    victims = [hero for hero in heroes if hero.is_players != ambushers[0].is_players] if ambushers else []
    if ambushers and not victims:
        raise Refusal(tr("An ambush needs someone on the other side. Leave ambush: out."), "nobody-to-ambush")
    stakes = limits.text(stakes, tr("text of the stakes"))
    move.emit(SkirmishBegan(aboard=aboard, stakes=stakes))
    tell_label(move, label)
    move.change(scene, skirmish=Skirmish(aboard=aboard, stakes=stakes))
    enlist(move, scene, heroes, victims if ambushers and ambush_works(move, ambushers, victims) else ())
    move.lowers_tracker = True
    turns.carry_on(move, scene)


def board(move: SeaMove, who: str, aboard: bool) -> None:
    """Say who is aboard ship, which some techniques depend on."""
    move.gm_only(tr("Only the GM can say who is aboard ship."))
    scene, skirmish = turns.under_way(move)
    fighters = order(move, scene)
    if not who:
        move.change(scene, skirmish=skirmish.but(aboard=aboard))
    for hero in (named := move.find_all(who, fighters)) or fighters:
        change_fight(move, hero, aboard=aboard)
    if listed := names.listing([hero.name for hero in named]):
        move.tell(tr("Aboard ship: {names}", names=listed) if aboard else tr("Ashore: {names}", names=listed))
    else:
        move.tell(tr("Aboard ship: everyone") if aboard else tr("Ashore: everyone"))


def join(move: SeaMove, who: str, label: str = "") -> None:
    scene, _ = turns.under_way(move)
    heroes = [move.must_control(hero) for hero in move.find_all(who) or [move.subject(None)]]
    for hero in heroes:
        must_be_free(scene, hero)
    move.emit(SkirmishJoined(names=tuple(hero.name for hero in heroes)))
    tell_label(move, label)
    enlist(move, scene, heroes)
    turns.carry_on(move, scene)


def stand_down(move: SeaMove, hero: Hero) -> None:
    """Clear from a sheet all that lasts only for a skirmish."""
    holds.release_bind(move, hero)
    grapples.leave(move, hero)
    triggers.expire(move, hero, "turn", "this turn", "next turn", "round", "skirmish")
    if lost := move.fresh(hero).fight.drama:
        move.emit(SkirmishDramaLost(character=hero.id, name=hero.name, amount=lost), hero)
    move.change(hero, fight=Fight())


def withdraw(move: SeaMove, hero: Hero, scene: SeaScene) -> None:
    resolution.settle(move, scene.id, hero.id)
    skirmish = move.fresh(scene).skirmish
    if skirmish is None or hero.id not in skirmish.fighters:
        if not move.fresh(hero).fight.round:
            stand_down(move, hero)
        return
    if (turn := turns.current(move, scene)) and hero.id in turn.actors:
        if len(turn.actors) > 1:
            move.change(turn, actors=swap(turn.actors, hero.id, None))
        else:
            turns.close(move, turn, "over")
    stand_down(move, hero)
    move.change(scene, skirmish=skirmish.but(fighters=swap(skirmish.fighters, hero.id, None)))
    turns.let_go_of(move, hero, order(move, move.fresh(scene)))
    if len(skirmish.fighters) > 2:
        turns.carry_on(move, scene)
    else:
        conclude(move, scene)


def leave(move: SeaMove, who: str) -> None:
    scene, skirmish = turns.under_way(move)
    for hero in [move.must_control(hero) for hero in move.find_all(who) or [move.subject(None)]]:
        if hero.id not in skirmish.fighters:
            raise Refusal(
                tr("{hero} is not in the skirmish. The tracker shows who is.", hero=hero.name), "not-in-skirmish"
            )
        move.emit(SkirmishLeft(character=hero.id, name=hero.name), hero)
        withdraw(move, hero, scene)


def _last_side_standing(move: SeaMove, skirmish: Skirmish) -> list[Hero]:
    """The players' heroes or the GM's, if only they are left."""
    standing = [hero for hero in map(move.character, skirmish.fighters) if not wounds.is_out(move, hero)]
    one_side = len({hero.is_players for hero in standing}) == 1
    undecided = len(standing) == len(skirmish.fighters) > 1
    return standing if one_side and not undecided else []


def conclude(move: SeaMove, scene: SeaScene, winners: Sequence[Hero] = ()) -> None:
    if skirmish := move.fresh(scene).skirmish:
        called = tuple(hero.name for hero in winners or _last_side_standing(move, skirmish) if not hero.hidden)
        move.emit(SkirmishEnded(round=skirmish.round, stakes=skirmish.stakes, winners=called))
    resolution.settle(move, scene.id)
    if turn := turns.current(move, scene):
        turns.close(move, turn, "skirmish over")
    for key in skirmish.fighters if skirmish else ():
        stand_down(move, move.character(key))
    move.change(scene, skirmish=None)


def end(move: SeaMove, winner: str = "") -> None:
    """The book has no rule for who wins a skirmish, so the GM may say."""
    move.gm_only(tr("Only the GM can end a skirmish."))
    conclude(move, turns.under_way(move)[0], move.find_all(winner))


def scene_ending(move: SeaMove, scene: SeaScene) -> None:
    conclude(move, scene)
    for hero in map(move.character, scene.present):
        if not hero.fight.round:
            stand_down(move, hero)
            triggers.expire(move, hero, "scene")


def carry_on(move: SeaMove) -> None:
    if scene := move.scene:
        for exchange in exchanges.under_way(move, scene.id):
            resolution.advance(move, exchange)
        turns.carry_on(move, scene)
