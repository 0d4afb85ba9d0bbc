"""Standing orders: what a character does when nobody is there to ask."""

from rules.campaigns import roster
from rules.core import names
from rules.core.names import Choice
from rules.language.translate import Message, tr, tr_context
from rules.seventh_sea.character.sheet import Hero, ParryOrder, SoulOrder
from rules.seventh_sea.character.state import SeaMove
from rules.seventh_sea.content import catalogue
from rules.seventh_sea.content.content import Content

PARRIES: list[Choice[ParryOrder]] = [
    names.worded(Message("Never Parry"), "never"),
    names.worded(Message("Parry with an action left over"), "spare", ("spare",)),
    names.worded(Message("Always Parry"), "always"),
    names.worded(Message("Riposte when possible"), "riposte"),
]
SOULS: list[Choice[SoulOrder]] = [
    names.worded(Message("Never spend Soul"), "never"),
    names.worded(Message("Spend Soul on a blow that would put me Down"), "grave", ("grave",)),
    names.worded(Message("Always spend Soul against Wounds"), "always"),
]


def stances(content: Content) -> list[Choice[str]]:
    return catalogue.ids(content.stances.values())


def describe(content: Content, hero: Hero) -> list[str]:
    orders = hero.orders
    if hero.is_players:
        when = (
            tr("Away: these answer for you.")
            if hero.away
            else tr("These answer while you are away, or if the GM resolves.")
        )
    else:
        when = tr("The GM is asked each time.") if orders.ask else tr("These answer without asking the GM.")
    return [
        tr("Stance: {stance}", stance=content.stances[orders.stance].label),
        next(choice.label for choice in PARRIES if choice.value == orders.parry),
        next(choice.label for choice in SOULS if choice.value == orders.soul),
        when,
    ]


def give(
    move: SeaMove,
    character: str = "",
    *,
    away: bool | None = None,
    stance: str = "",
    parry: str = "",
    soul: str = "",
    ask: bool | None = None,
) -> None:
    changes: dict[str, object] = {} if ask is None else {"ask": ask}
    changes |= {"stance": names.pick(stance, stances(move.content), tr("stance"))} if stance else {}
    changes |= {"parry": names.pick(parry, PARRIES, tr_context("standing order", "order"))} if parry else {}
    changes |= {"soul": names.pick(soul, SOULS, tr_context("standing order", "order"))} if soul else {}
    for hero in map(move.must_control, move.find_all(character) or [move.subject(None)]):
        if changes:
            hero = move.change(hero, orders=hero.orders.but(**changes))
            move.tell(
                tr("{hero}'s orders: {orders}", hero=hero.name, orders="; ".join(describe(move.content, hero)[:-1])),
                hero,
                secret=True,
            )
        if away is not None:
            roster.set_away(move, hero, away)
    move.game.carry_on(move)
