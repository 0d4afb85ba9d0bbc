"""The actions of a turn: one Complex, or two Simple."""

from rules.core.errors import Breach, Forbidden
from rules.language.translate import tr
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
NAMES = {0: "a Free Action", SIMPLE: "a Simple Action", COMPLEX: "a Complex Action"}


def readying(stats: EffectiveStats, item: Item) -> tuple[Act, int]:
    """The action that gets an item in hand, and its usual cost."""
    if item.place == "ground":
        return tr("pick up"), SIMPLE
    return "ready", stats.stat(
        "Ready", int(arms.weapon(stats.content, item).size != "Small")
    ) if item.place == "pack" else 0


def ready_cost(content: Content, hero: Hero, item: Item) -> int:
    stats = EffectiveStats(content, hero, weapon=item)
    return stats.cost(*readying(stats, item))


def quickened(stats: EffectiveStats, act: Act, usual: int) -> list[str]:
    """A line for the card, if a feature makes this act take less than it usually does."""
    cost = stats.cost(act, usual)
    why = (found.name for effect, found in stats.effects(ActionEffect) if (effect.act, effect.cost) == (act, cost))
    return (
        [tr("{next}: {names} to {act}", next=next(why), names=NAMES[min(cost, COMPLEX)], act=act)]
        if cost < usual
        else []
    )


def bar(
    table: SeaTable, hero: Hero, cost: int, action: str, *, in_turn: bool = True, aggressive: bool = False
) -> Forbidden | None:
    """Why a character cannot take an action now, if anything. Outside a skirmish nobody counts actions."""
    stats, fight, level = EffectiveStats(table.content, hero), hero.fight, wounds.level(table, hero)
    if level.out or (level.grave and cost):
        return Forbidden(
            tr(
                "{hero} is {level} and cannot {action}. Heal them first.",
                hero=hero.name,
                level=level.name,
                action=action,
            ),
            Breach("too-wounded", "Wounds", hero.id),
        )
    if stopped := stats.flagged_by(tr("no actions")):
        return Forbidden(
            tr(
                "{stopped} allows no actions, so {hero} cannot {action}. Wait for it to end.",
                stopped=stopped.name,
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
            tr(
                "It is not {hero}'s turn, so they cannot {action}. The tracker shows whose it is.",
                hero=hero.name,
                action=action,
            ),
            Breach("not-your-turn", "Skirmishes", hero.id),
        )
    if not cost:
        return None
    if not aggressive and (stance := stats.flagged_by(tr("only attacks"))):
        return Forbidden(
            tr(
                "The {stance} stance allows only attacking and closing in. Change stance to {action}.",
                stance=stance.name,
                action=action,
            ),
            Breach("stance-only-attacks", "Stances", hero.id, stance.id),
        )
    spare = stats.flag("acts in Full Defense") and cost == SIMPLE and fight.actions == ACTIONS
    if fight.stance == "Full Defense" and not spare:
        return Forbidden(
            tr("The Full Defense stance allows only Free Actions. Change stance to {action}.", action=action),
            Breach("stance-only-free-actions", "Stances", hero.id, fight.stance),
        )
    if cost > max(ACTIONS, fight.actions):
        return Forbidden(
            tr("It takes more than one turn to {action}. Do the first now, and the second next turn.", action=action),
            Breach("takes-several-turns", "Skirmishes", hero.id),
        )
    if cost > fight.actions:
        needed = NAMES[min(cost, COMPLEX)]
        left = tr("one Simple Action") if fight.actions else tr("no action")
        return Forbidden(
            tr(
                "{hero} has {left} left this round, and it takes {needed} to {action}. End the turn.",
                hero=hero.name,
                left=left,
                needed=needed,
                action=action,
            ),
            Breach("no-action-left", "Actions", hero.id),
        )
    return None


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
