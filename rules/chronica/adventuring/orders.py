"""Standing orders. They never spend Ardor."""

from typing import get_args

from rules.campaigns import roster
from rules.chronica.character.sheet import Character, Move, Orders, Reaction
from rules.chronica.conflict import flow
from rules.chronica.content.catalogue import Content
from rules.chronica.content.labels import from_books
from rules.core import names
from rules.core.names import Choice
from rules.language.translate import book_name, tr, tr_name

_ALSO_CALLED = {"Reflex": (book_name("dodge"),), "Dash": (book_name("evade"),), names.NONE: (book_name("never"),)}
_BEST = book_name("best")
# Translators: when to take an injury to save Vigor. "to stay in" is only if that keeps one in the fight.
INJURIES = from_books((book_name("never"), book_name("to stay in"), book_name("always")))


def reactions(content: Content) -> list[Choice[Reaction]]:
    def choice(reaction: Reaction) -> Choice[Reaction]:
        others = _ALSO_CALLED.get(reaction, ())
        return names.from_book(content.english_name(reaction), reaction, (reaction, *others, *map(tr_name, others)))

    return [choice(reaction) for reaction in get_args(Reaction)]


def describe(content: Content, character: Character) -> list[str]:
    orders = character.orders
    reaction = {_BEST: tr("Reaction: the best that is free"), names.NONE: tr("Reaction: none")}.get(
        orders.reaction, tr("Reaction: {skill} if it can help", skill=content.skill_name(orders.reaction))
    )
    if character.is_players:
        when = (
            tr("Away: these answer now.")
            if character.away
            else tr("These answer when you are away, or the GM resolves a wait.")
        )
    else:
        when = tr("The GM is asked instead.") if orders.ask else tr("These answer by themselves.")
    return [
        reaction,
        tr("Trade Vigor for an injury: {when}", when=tr_name(orders.injury)),
        tr("Ardor is never spent."),
        when,
    ]


def give(
    move: Move,
    character: str = "",
    *,
    away: bool | None = None,
    reaction: str = "",
    injury: str = "",
    ask: bool | None = None,
) -> None:
    for ordered in move.find_all(character) or [move.subject(None)]:
        old = move.must_control(ordered).orders
        orders = Orders(
            reaction=names.pick(reaction, reactions(move.content), tr("reaction")) if reaction else old.reaction,
            injury=names.pick(injury, INJURIES, tr("injury order")) if injury else old.injury,
            ask=old.ask if ask is None else ask,
        )
        if reaction or injury or ask is not None:
            ordered = move.change(ordered, orders=orders)
            move.tell(tr("{character}'s standing orders", character=ordered.name), ordered, secret=True)
            for line in describe(move.content, ordered.but(away=ordered.away if away is None else away)):
                move.tell(line, ordered, secret=True)
        if away is not None:
            roster.set_away(move, move.fresh(ordered), away)
    flow.carry_on(move)
