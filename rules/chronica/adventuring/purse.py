"""Buying with a purse, or with coins for tables that count them."""

from rules.campaigns import approvals
from rules.chronica.adventuring import gear
from rules.chronica.character.compels import Personal, answerer
from rules.chronica.character.sheet import MOST, Character, Move
from rules.chronica.content.ladder import step_down
from rules.chronica.content.tools import Tool
from rules.core import limits
from rules.core.campaign import Wait
from rules.core.errors import Refusal
from rules.core.events import Event, Tone
from rules.language.translate import tr, tr_context, tr_plural


class PurseRolled(Event):
    tag = "PurseRolled"

    name: str
    item: str
    purse_die: int
    purse_face: int
    item_die: int
    item_face: int

    @property
    def won(self) -> bool:
        return self.purse_face >= self.item_face

    @property
    def tone(self) -> Tone:
        return "good" if self.won else "bad"


class Bargain(Personal):
    """A lost purse roll, which the buyer may still make good by lowering the purse."""

    tag = "Bargain"

    item: Tool
    rolled: PurseRolled

    @property
    def waits(self) -> tuple[Wait, ...]:
        return (Wait(self.character, tr_context("task", "decide on the {tool}", tool=self.item.label)),)


def purse_of(character: Character) -> Tool | None:
    return next((tool for tool in character.tools if tool.kind == "purse"), None)


def _purse(character: Character) -> Tool:
    if purse := purse_of(character):
        return purse
    raise Refusal(
        tr(
            "{character} has no purse, and so cannot buy. Find one in the story, and /tool add it.",
            character=character.name,
        ),
        "no-purse",
    )


def _take(move: Move, buyer: Character, item: Tool) -> None:
    hired = item.kind == "vessel"
    got = gear.receive(move, buyer, item.but(hired=hired))
    move.tell(
        tr("{buyer} hires the {tool} for one voyage", buyer=buyer.name, tool=got)
        if hired
        else tr("{buyer} buys the {tool}", buyer=buyer.name, tool=got),
        buyer,
    )


def buy(move: Move, item: str, character: str = "", die: str = "", price: int | None = None) -> None:
    buyer, wanted = move.acting(character), gear.read_tool(move.content, item, die)
    if buyer.hidden or wanted.kind == "purse":
        raise Refusal(tr("A purse cannot be bought, and hidden characters do not shop. Use /tool add."), "cannot-buy")
    if price is not None:
        with approvals.unless_unusual(move):
            count_coins(move, -limits.amount(price, tr("price"), most=10**6), character)
            _take(move, buyer, wanted)
        return
    purse = _purse(buyer)
    rolled = PurseRolled(
        character=buyer.id,
        name=buyer.name,
        item=wanted.name,
        purse_die=purse.die,
        purse_face=move.roll(purse.die),
        item_die=wanted.die,
        item_face=move.roll(wanted.die),
    )
    if rolled.won:
        move.emit(rolled)
        _take(move, buyer, wanted)
    elif wanted.kind == "vessel":
        move.emit(rolled)
        move.tell(tr("The fare is too dear, and a hire cannot be forced."), buyer)
    else:
        bargain = move.put(Bargain(**move.asking(), character=buyer.id, name=buyer.name, item=wanted, rolled=rolled))
        with move.on_card(bargain.id):
            move.emit(rolled)


def decide(move: Move, prompt_id: int, buying: bool) -> None:
    bargain = move.prompt(Bargain, prompt_id)
    buyer = answerer(move, bargain)
    with move.answering(bargain):
        if not buying:
            move.tell(tr("{buyer} walks away", buyer=buyer.name), buyer)
            return
        purse = _purse(buyer)
        left = step_down(purse.die)
        gear.replace(move, buyer, purse, purse.but(die=left) if left else None)
        _take(move, buyer, bargain.item)
        move.tell(tr("The purse falls to d{die}.", die=left) if left else tr("The purse is empty."), buyer)


def count_coins(move: Move, change: int, character: str = "") -> None:
    owner = move.acting(character)
    coins = owner.coins + limits.amount(change, tr("number of coins"), least=-(10**6), most=10**6)
    if coins < 0:
        raise Refusal(
            tr_plural(
                "{character} has {count} coin, and that takes {price}. Count more in with /tool coins.",
                "{character} has {count} coins, and that takes {price}. Count more in with /tool coins.",
                owner.coins,
                character=owner.name,
                price=-change,
            ),
            "not-enough-coins",
        )
    coins = min(coins, MOST)
    with approvals.unless_unusual(move):
        move.tell(
            tr_plural(
                "{character} has {count} coin ({change:+})",
                "{character} has {count} coins ({change:+})",
                coins,
                character=owner.name,
                change=change,
            ),
            move.change(owner, coins=coins),
        )
