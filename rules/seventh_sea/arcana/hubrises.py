"""The GM sets off a hero's Hubris, and a player a villain's Flaw."""

from rules.core import limits
from rules.core.errors import Breach, Refusal
from rules.core.events import Event, Tone
from rules.language.translate import Message, book_name, headed, tr, tr_name, tr_text
from rules.seventh_sea.adventuring import drama
from rules.seventh_sea.adventuring.drama import Bid, gripping
from rules.seventh_sea.arcana import arcana_handlers, virtues
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaMove
from rules.seventh_sea.content.arcana import Arcanum
from rules.seventh_sea.content.effects import Effect, FlagEffect, Lasting, NoteEffect, RollEffect
from rules.seventh_sea.effects import points, triggers
from rules.seventh_sea.effects.points import Reason

DISTRACTION = 20
_PURSUING = {"Hubris": book_name("pursuing the Hubris"), "Flaw": book_name("pursuing the Flaw")}


class Gripped(Event):
    """A Hubris or a Flaw took hold, and hinders every roll that does not pursue it."""

    tag = "Gripped"

    name: str
    arcanum: str

    @property
    def tone(self) -> Tone:
        return "bad"


class BoughtOff(Event):
    """A hero paid Drama to end the grip of their Hubris."""

    tag = "BoughtOff"

    name: str
    arcanum: str


class GripMet(Event):
    """The GM said that a character has done what their Hubris or Flaw demanded."""

    tag = "GripMet"

    name: str
    arcanum: str


def _grip(arcanum: Arcanum) -> list[Effect]:
    pursuing = f"about:{_PURSUING[arcanum.side]}"
    astray = ("roll:check", f"!{pursuing}")
    return [
        RollEffect(kind="roll", tn=DISTRACTION, when=astray, lasts="ever"),
        FlagEffect(kind="flag", flag="no Soul", when=astray, lasts="ever"),
        # This is what puts the circumstance on offer.
        NoteEffect(kind="note", text=Message("No penalty.").english, when=(pursuing,), lasts="ever"),
    ]


def _strike(move: SeaMove, hero: Hero, arcanum: Arcanum, by: Hero) -> None:
    """Carry out a Hubris or a Flaw. If the book gives it no rule, it grips its holder until it is met."""
    if arcanum.blank:
        move.emit(Gripped(character=hero.id, name=hero.name, arcanum=arcanum.name), hero)
        for effect in _grip(arcanum):
            triggers.lay(move, hero, Lasting(name=arcanum.id, shown=arcanum.name, effect=effect, origin=hero.id))
    else:
        word = tr_name(arcanum.word)
        move.tell(
            tr("{hero}'s Hubris strikes: {arcanum}", hero=hero.name, arcanum=word)
            if arcanum.side == "Hubris"
            else tr("{hero}'s Flaw strikes: {arcanum}", hero=hero.name, arcanum=word),
            hero,
        )
    if arcanum.note and not arcanum.unfilled:
        move.tell(tr_text(arcanum.note), hero)
    for effect in arcanum.activated:
        triggers.perform(effect, triggers.Firing(move, arcanum.detail, arcanum.word, hero, by))
    if arcanum.handler:
        arcana_handlers.HANDLERS[arcanum.handler](arcana_handlers.Activation(move, arcanum, move.fresh(hero), by))
    move.game.carry_on(move)


def tempt(move: SeaMove, character: str, how: str = "", who: str = "") -> None:
    hero, how = move.find(character), limits.text(how, tr("temptation"), 500)
    arcanum = virtues.in_force(move, hero)
    if hero.is_players:
        move.gm_only(tr("Only the GM can set off a hero's Hubris."))
    if arcanum is None or not arcanum.tempts:
        raise Refusal(
            tr("{hero} has no Hubris to set off. Try something else.", hero=hero.name)
            if hero.is_players
            else tr("{hero} has no Flaw to set off. Try something else.", hero=hero.name),
            "no-hubris",
        )
    if gripping(move.content, hero) or any(
        bid.purpose == "hubris" and bid.character == hero.id for bid in move.all(Bid)
    ):
        raise Refusal(
            tr("{hero}'s Hubris has already been set off. Wait until that is settled.", hero=hero.name)
            if arcanum.side == "Hubris"
            else tr("{hero}'s Flaw has already been set off. Wait until that is settled.", hero=hero.name),
            "already-set-off",
        )
    if arcanum.handler == "misfortunate" and not arcana_handlers.unlucky_roll(move, hero, arcanum):
        raise Refusal(
            tr(
                "That needs a roll just made against TN {tn} or more, once each. Wait for one.",
                tn=arcana_handlers.UNLUCKY_FROM,
            ),
            "no-roll-to-overturn",
        )
    if hero.is_players:
        drama.open_bid(move, hero, f"{arcanum.label}. {how}".strip(), "hubris", None, by_gm=True)
        return
    payer = move.acting(who)
    if not payer.is_players:
        raise Refusal(tr("A hero's Drama sets off a Flaw. Name the hero in as:."), "hero-must-pay")
    with move.in_secret(hero.hidden):
        points.spend_drama(move, payer, Reason.TEMPTED, tr_name(arcanum.side))
        _strike(move, hero, arcanum, payer)
        if how:
            move.tell(headed(payer.name, how), payer)


def _tempted(move: SeaMove, bid: Bid, resisted: bool) -> None:
    hero = move.character(bid.character)
    if not resisted and (arcanum := virtues.in_force(move, hero)) and arcanum.tempts:
        _strike(move, hero, arcanum, hero)


def release(move: SeaMove, character: str = "", *, paying: bool | None = None) -> None:
    """End the grip of a Hubris or a Flaw: the GM says that it has been met, or its hero pays to be rid of it."""
    gripped = [hero for hero in move.cast() if gripping(move.content, hero)] if move.is_gm and not character else []
    hero = gripped[0] if len(gripped) == 1 else move.acting(character)
    if not (grip := gripping(move.content, hero)):
        raise Refusal(
            tr("No Hubris or Flaw has a hold on {hero}. There is nothing to end.", hero=hero.name), "not-gripped"
        )
    if not move.is_gm if paying is None else paying:
        move.require(
            hero.is_players,
            tr("Nothing buys off a Flaw. It ends when it is met."),
            Breach("flaw-not-bought-off", "Flaws", hero.id),
        )
        move.emit(BoughtOff(character=hero.id, name=hero.name, arcanum=grip.shown or grip.name), hero)
        points.spend_drama(move, hero, Reason.BOUGHT_OFF)
    else:
        move.gm_only(tr("Only the GM can say that it has been met."))
        move.emit(GripMet(character=hero.id, name=hero.name, arcanum=grip.shown or grip.name), hero)
    triggers.lift(move, hero, lambda lasting: lasting.name == grip.name)


BID_OUTCOMES = {"hubris": _tempted}
