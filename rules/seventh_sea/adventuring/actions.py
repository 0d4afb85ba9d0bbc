"""The actions of a turn: one Complex, or two Simple."""

from collections.abc import Mapping

from rules.core.errors import Breach, Forbidden
from rules.language.translate import Message, tr
from rules.seventh_sea.character import arms
from rules.seventh_sea.character.fight import ACTIONS
from rules.seventh_sea.character.sheet import Hero, Item
from rules.seventh_sea.character.state import SeaMove, SeaTable, change_fight
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.effects import Act, ActionEffect
from rules.seventh_sea.effects import points, triggers, wounds
from rules.seventh_sea.effects.effective_stats import EffectiveStats
from rules.seventh_sea.effects.points import Reason

SIMPLE, COMPLEX = 1, 2
NAMES = {0: Message("a Free Action"), SIMPLE: Message("a Simple Action"), COMPLEX: Message("a Complex Action")}
VERBS: Mapping[Act, Message] = {
    "attack": Message("attack", context="infinitive"),
    # Translators: to get an item into one's hand.
    "ready": Message("ready", context="infinitive"),
    "pick up": Message("pick up", context="infinitive"),
    "reload": Message("reload", context="infinitive"),
    # Translators: to string a bow.
    "string": Message("string", context="infinitive"),
    "mount": Message("mount", context="infinitive"),
    "dismount": Message("dismount", context="infinitive"),
    # Translators: to stand up.
    "stand": Message("stand", context="infinitive"),
}
_QUICKENED = {
    # Translators: {action} is an infinitive, such as "reload". It may be set off in brackets.
    0: Message("{feature}: a Free Action to {action}"),
    # Translators: {action} is an infinitive, such as "reload". It may be set off in brackets.
    SIMPLE: Message("{feature}: a Simple Action to {action}"),
    # Translators: {action} is an infinitive, such as "reload". It may be set off in brackets.
    COMPLEX: Message("{feature}: a Complex Action to {action}"),
}


def readying(stats: EffectiveStats, item: Item) -> tuple[Act, int]:
    """The action that gets an item in hand, and its usual cost."""
    if item.place == "ground":
        return "pick up", SIMPLE
    if item.place != "pack":
        return "ready", 0
    return "ready", stats.stat("Ready", int(arms.weapon(stats.content, item).size != "Small"))


def ready_cost(content: Content, hero: Hero, item: Item) -> int:
    stats = EffectiveStats(content, hero, weapon=item)
    return stats.cost(*readying(stats, item))


def quickened(stats: EffectiveStats, act: Act, usual: int) -> list[str]:
    """A line for the card, if a feature makes this act take less than it usually does."""
    cost = stats.cost(act, usual)
    why = (found.name for effect, found in stats.effects(ActionEffect) if (effect.act, effect.cost) == (act, cost))
    return [_QUICKENED[min(cost, COMPLEX)](feature=next(why), action=VERBS[act]())] if cost < usual else []


def bar(
    table: SeaTable, hero: Hero, cost: int, action: str, *, in_turn: bool = True, aggressive: bool = False
) -> Forbidden | None:
    """Why a character cannot take an action now, if anything. Outside a skirmish nobody counts actions.

    `action` is only shown. It is an infinitive, translated with the context "infinitive".
    """
    stats, fight, level = EffectiveStats(table.content, hero), hero.fight, wounds.level(table, hero)
    if level.out or (level.grave and cost):
        return Forbidden(
            # Translators: {action} is an infinitive, such as "reload". It may be set off in brackets.
            tr(
                "{hero} is {level} and cannot {action}. Heal them first.",
                hero=hero.name,
                level=level.label,
                action=action,
            ),
            Breach("too-wounded", "Wounds", hero.id),
        )
    if stopped := stats.flagged_by("no actions"):
        return Forbidden(
            # Translators: {action} is an infinitive, such as "reload". It may be set off in brackets.
            tr(
                "{cause} allows no actions, so {hero} cannot {action}. Wait for it to end.",
                cause=stopped.label,
                hero=hero.name,
                action=action,
            ),
            Breach("no-actions", "Actions", hero.id, stopped.id),
        )
    if not fight.round:
        return None
    # A turn ends by itself with its last action, so its Free Actions stay open for the rest of the round.
    late = not cost and fight.turn == "acted"
    # An action beyond the usual two comes before everyone's turn.
    early = cost <= SIMPLE and fight.actions > ACTIONS
    if in_turn and fight.turn != "own" and not (late or early):
        return Forbidden(
            # Translators: {action} is an infinitive, such as "reload". It may be set off in brackets.
            tr(
                "It is not {hero}'s turn, so they cannot {action}. The tracker shows whose it is.",
                hero=hero.name,
                action=action,
            ),
            Breach("not-your-turn", "Skirmishes", hero.id),
        )
    if not cost:
        return None
    if not aggressive and (stance := stats.flagged_by("only attacks")):
        return Forbidden(
            # Translators: {action} is an infinitive, such as "reload". It may be set off in brackets.
            tr(
                "The {stance} stance allows only attacking and closing in. Change stance to {action}.",
                stance=stance.label,
                action=action,
            ),
            Breach("stance-only-attacks", "Stances", hero.id, stance.id),
        )
    spare = stats.flag("acts in Full Defense") and cost == SIMPLE and fight.actions == ACTIONS
    if fight.stance == "Full Defense" and not spare:
        return Forbidden(
            # Translators: {action} is an infinitive, such as "reload". It may be set off in brackets.
            tr("The Full Defense stance allows only Free Actions. Change stance to {action}.", action=action),
            Breach("stance-only-free-actions", "Stances", hero.id, fight.stance),
        )
    if cost > max(ACTIONS, fight.actions):
        return Forbidden(
            # Translators: {action} is an infinitive, such as "reload". It may be set off in brackets.
            tr("It takes more than one turn to {action}. Do the first now, and the second next turn.", action=action),
            Breach("takes-several-turns", "Skirmishes", hero.id),
        )
    if cost > fight.actions:
        return Forbidden(_too_little_left(hero, cost, action), Breach("no-action-left", "Actions", hero.id))
    return None


def _too_little_left(hero: Hero, cost: int, action: str) -> str:
    if hero.fight.actions:
        # Translators: {action} is an infinitive, such as "reload". It may be set off in brackets.
        return tr(
            "{hero} has one Simple Action left this round, and it takes a Complex Action to {action}. End the turn.",
            hero=hero.name,
            action=action,
        )
    if cost == SIMPLE:
        # Translators: {action} is an infinitive, such as "reload". It may be set off in brackets.
        return tr(
            "{hero} has no action left this round, and it takes a Simple Action to {action}. End the turn.",
            hero=hero.name,
            action=action,
        )
    # Translators: {action} is an infinitive, such as "reload". It may be set off in brackets.
    return tr(
        "{hero} has no action left this round, and it takes a Complex Action to {action}. End the turn.",
        hero=hero.name,
        action=action,
    )


def spend(move: SeaMove, hero: Hero, cost: int, action: str, *, in_turn: bool = True, aggressive: bool = False) -> Hero:
    """Take any action but an attack."""
    hero = pay(move, hero, cost, action, in_turn=in_turn, aggressive=aggressive)
    if cost and in_turn:
        triggers.fire(move, EffectiveStats(move.content, hero), "acted")
    return move.fresh(hero)


def pay(move: SeaMove, hero: Hero, cost: int, action: str, *, in_turn: bool = True, aggressive: bool = False) -> Hero:
    hero = move.fresh(hero)
    if refused := bar(move, hero, cost, action, in_turn=in_turn, aggressive=aggressive):
        move.forbid(refused)
    if not cost and hero.wounds and wounds.level(move, hero).name == "Down":
        points.spend_soul(move, hero, Reason.ACTED_WHILE_DOWN)
    fight = hero.fight
    if not fight.round:
        return move.fresh(hero)
    committed = fight.committed or (in_turn and cost > 0 and fight.turn == "own")
    return change_fight(move, hero, actions=max(0, fight.actions - cost), committed=committed)
