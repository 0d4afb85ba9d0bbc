"""Spending Drama Points: rerolls, changes to the scene, and the bidding that either can start."""

from collections.abc import Callable, Iterable
from typing import Literal

from rules.core import limits
from rules.core.campaign import Prompt, Wait
from rules.core.errors import Breach, Forbidden, Refusal
from rules.core.events import Event
from rules.core.model import FreeText
from rules.language.translate import tr, tr_context, tr_name
from rules.seventh_sea.adventuring import reputation
from rules.seventh_sea.character import deck
from rules.seventh_sea.character.sheet import STARTING_DRAMA, Hero
from rules.seventh_sea.character.state import Detail, SeaMove, SeaTable, on_log, table_options
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.effects import Lasting
from rules.seventh_sea.content.roll_and_keep import Pool, Throw
from rules.seventh_sea.effects import points, triggers
from rules.seventh_sea.effects.effective_stats import EffectiveStats
from rules.seventh_sea.effects.points import Reason
from rules.seventh_sea.rolling import calls, checks, rolls
from rules.seventh_sea.rolling.plans import Part, Plan
from rules.seventh_sea.rolling.rolls import Roll

INTEGRITY_ROLL = "Integrity Roll"
_REVERSIBLE = ("attack", "check", "fear", "shock", "task")


BidPurpose = Literal["detail", "reroll", "hubris"]


class Bid(Prompt):
    """A spend that the other side may counter. Each counter costs a point, and the last to pay has their way."""

    tag = "Bid"

    character: int
    name: str
    text: FreeText
    purpose: BidPurpose
    subject: int | None = None
    gms_turn: bool = True
    bids: int = 1

    @property
    def needs(self) -> Iterable[int]:
        return (self.character,)

    @property
    def waits(self) -> tuple[Wait, ...]:
        if self.gms_turn:
            return (Wait(None, tr_context("task", "allow or counter a Drama Point")),)
        if self.purpose == "hubris":
            return (Wait(self.character, tr_context("task", "give in or resist")),)
        return (Wait(self.character, tr_context("task", "give in or insist")),)


class BidSettled(Event):
    tag = "BidSettled"

    name: str
    purpose: BidPurpose
    won: bool
    """Whether the hero had their way."""
    text: FreeText = ""
    """What was bid for, such as the detail."""


BidOutcome = Callable[[SeaMove, Bid, bool], None]
"""What follows from a finished bid, given whether the hero had their way."""


def refresh(move: SeaMove, hero: Hero) -> Hero:
    return move.change(hero, **allowance(move.content, move.fresh(hero)))


def allowance(content: Content, hero: Hero) -> dict[str, int]:
    """What a hero begins a game session with."""
    stats = EffectiveStats(content, hero)
    return {"drama": max(0, stats.stat("Drama", STARTING_DRAMA)), "unlucky": max(0, stats.stat("Unlucky"))}


def adjust(move: SeaMove, who: str, amount: int, *, to: bool = False, gm: bool = False) -> None:
    """Give Drama, or set it."""
    move.gm_only(tr("Only the GM can give or set Drama."))
    limits.amount(amount, least=0 if to else 1)
    reason = Reason.SET if to else Reason.GIVEN
    if gm:
        points.move_gm_drama(move, amount - to * points.gm_drama(move), reason)
        return
    for hero in move.find_all(who) or [move.subject(None)]:
        points.move_drama(move, hero, amount - to * points.drama_of(move, move.fresh(hero)), reason)


def spend(move: SeaMove, who: str, text: str) -> None:
    """Offer a point for a small change to the scene, or anything else that the GM agrees it can buy."""
    text = limits.text(text, tr("detail")) or limits.name(text, tr("detail"))
    if move.is_gm and not who and not move.active(move.seat):
        move.tell(tr("The GM spends Drama: {detail}", detail=text))
        points.spend_gm_drama(move, Reason.SPENT)
        return
    hero = move.acting(who)
    if not hero.is_players:
        with move.in_secret(hero.hidden):
            move.tell(tr("{hero} spends Drama: {detail}", hero=hero.name, detail=text), hero)
            points.spend_drama(move, hero, Reason.SPENT)
        return
    open_bid(move, hero, text, "detail", move.scene.id if move.scene else None)


def open_bid(
    move: SeaMove, hero: Hero, text: str, purpose: BidPurpose, subject: int | None, *, by_gm: bool = False
) -> None:
    bid = Bid(
        **move.asking(), character=hero.id, name=hero.name, text=text, purpose=purpose, subject=subject, gms_turn=by_gm
    )
    with move.on_card(bid.id):
        move.tell(
            tr("The GM tempts {hero}: {detail}", hero=hero.name, detail=text)
            if by_gm
            else tr("{hero} spends Drama: {detail}", hero=hero.name, detail=text),
            hero,
        )
    _pay(move, move.put(bid).but(bids=0))
    if move.get(Bid, bid.id) is None:
        # Nobody could answer, so the bid's card is never posted, and the move's own must tell of it.
        move.events[:] = [event.but(card=None) if event.card == bid.id else event for event in move.events]


def _pay(move: SeaMove, bid: Bid) -> None:
    hero, roll = move.character(bid.character), rolls.find(move, bid.subject)
    with move.on_card(bid.id):
        if bid.gms_turn:
            points.spend_gm_drama(move, Reason.BID, against=hero)
        else:
            points.spend_drama(move, hero, Reason.BID, against=move.get(Hero, roll.plan.target) if roll else None)
    bid = move.put(bid.but(gms_turn=not bid.gms_turn, bids=bid.bids + 1, since=move.actor.now))
    hero = move.fresh(hero)
    can_answer = points.gm_drama(move) + hero.unlucky if bid.gms_turn else points.drama_of(move, hero) and hero.asked
    # The GM still rules on a detail, with or without a point to counter it.
    if not can_answer and not (bid.gms_turn and bid.bids == 1 and bid.purpose == "detail"):
        _settle(move, bid)


def _settle(move: SeaMove, bid: Bid) -> None:
    with move.answering(bid):
        move.emit(BidSettled(name=bid.name, purpose=bid.purpose, won=bid.gms_turn, text=bid.text))
    move.game.hooks.bid_outcomes[bid.purpose](move, bid, bid.gms_turn)


def answer_bid(move: SeaMove, bid_id: int, bids: int, again: bool) -> None:
    bid = move.prompt(Bid, bid_id)
    if bid.bids != bids:
        raise Refusal(tr("A later bid has overtaken that button. Use the card as it now stands."), "bid-overtaken")
    if bid.gms_turn:
        move.gm_only(tr("Only the GM can allow or counter this."))
    else:
        move.must_control(move.character(bid.character))
    (_pay if again else _settle)(move, bid)


def decline(move: SeaMove, bid_id: int) -> None:
    """The GM rules that a point cannot buy this, and gives it back."""
    move.gm_only(tr("Only the GM can rule on this."))
    bid = move.prompt(Bid, bid_id)
    if bid.bids > 1 or not bid.gms_turn:
        raise Refusal(tr("The bidding has begun. Allow it or counter again."), "bidding-begun")
    with move.answering(bid):
        move.tell(tr("The GM rules it out."))
        points.move_drama(move, move.character(bid.character), 1, Reason.RETURNED)


def yield_for_the_absent(move: SeaMove) -> None:
    for bid in move.all(Bid):
        if not bid.gms_turn and not move.character(bid.character).asked:
            _settle(move, bid)


def _detail(move: SeaMove, bid: Bid, won: bool) -> None:
    if won and (scene := move.get(move.game.scene, bid.subject)):
        move.change(scene, details=(*scene.details, Detail(text=bid.text))[-limits.ON_SHEET :])


def _reroll_if_won(move: SeaMove, bid: Bid, won: bool) -> None:
    if not won:
        return
    try:
        before = rolls.rerollable(move, bid.subject or 0)
    except Refusal:
        points.move_drama(move, move.character(bid.character), 1, Reason.OVERTAKEN)
        return
    _again(move, before, paid=True)


def gripping(content: Content, hero: Hero) -> Lasting | None:
    """The Hubris or Flaw that holds a character now, or nothing."""
    held = (each for each in hero.lasting if each.origin == hero.id)
    return next((each for each in held if each.name in content.arcana and content.arcana[each.name].tempts), None)


def latest(table: SeaTable, who: str) -> Roll:
    hero = table.acting(who)
    kept = rolls.recent(table, hero.id)
    if not (kept and kept.rolls):
        raise Refusal(tr("{hero} has no roll that can still be rerolled. Roll first.", hero=hero.name), "no-roll")
    return kept.rolls[-1]


def reroll_latest(move: SeaMove, who: str) -> None:
    reroll(move, latest(move, who).id)


def reroll(move: SeaMove, roll_id: int) -> None:
    before = rolls.rerollable(move, roll_id)
    hero = move.must_control(move.character(before.plan.character))
    if (grip := gripping(move.content, hero)) and before.plan.changed_by(grip.name):
        barred = tr("The {arcanum} keeps Drama from this roll. Meet it, or buy it off.", arcanum=grip.label)
        move.forbid(Forbidden(barred, Breach("hubris-bars-drama", "Hubrises" if hero.is_players else "Flaws", hero.id)))
    if any(bid.subject == roll_id for bid in move.all(Bid)):
        raise Refusal(tr("That reroll is already waiting on the GM. Answer its card."), "reroll-waiting")
    if hero.is_players and table_options(move).counter_rerolls and not before.plan.secret:
        open_bid(move, hero, tr("Reroll the {total}", total=before.total), "reroll", roll_id)
    else:
        _again(move, before)


def can_be_rerolled(table: SeaTable, roll: Roll) -> bool:
    try:
        return bool(rolls.rerollable(table, roll.id))
    except Refusal:
        return False


def _pay_the_gm(move: SeaMove, against: Hero | None) -> None:
    points.move_gm_drama(move, 1, Reason.FROM_REROLL)
    villains = (hero for hero in move.cast() if not (hero.is_players or hero.hidden))
    if against and not against.is_players and any(deck.has(move.content, hero, "prudent") for hero in villains):
        points.move_gm_drama(move, 1, Reason.FEATURE, tr_name("Prudent"))


def _again(move: SeaMove, before: Roll, *, paid: bool = False) -> None:
    hero, against = move.character(before.plan.character), move.get(Hero, before.plan.target)
    start = len(move.events)
    with on_log(move, before.sequel.card if before.sequel else None):
        with move.in_secret(before.plan.secret):
            if not paid:
                points.spend_drama(move, hero, Reason.REROLL, against=against)
            if hero.is_players:
                _pay_the_gm(move, against)
        second = rolls.thrown(move, before.plan)
        after = rolls.better_of_two(move, before, second)
        if second.total < before.total and deck.has(move.content, hero, "careful"):
            with move.in_secret(before.plan.secret):
                points.move_drama(move, hero, 1, Reason.RETURNED, tr_name("Careful"))
    carry_through(move, before, after, lead=None if before.sequel else start)


def overturn(move: SeaMove, before: Roll, plan: Plan, throw: Throw | None, rethrow: rolls.Rethrow) -> Roll:
    """Put another result in a roll's place, for better or worse. With no throw given, the plan is thrown."""
    with on_log(move, before.sequel.card if before.sequel else None):
        after = before.but(id=move.mint(), plan=plan, throw=throw or rolls.thrown(move, plan))
        rolls.remember(move, after, replacing=before.id)
        rolls.announce(move, after, rethrow=rethrow)
        if before.success and not after.success and before.sequel and before.sequel.name not in _REVERSIBLE:
            move.tell(tr("What the success gave is the GM's to take back."), secret=plan.secret)
    carry_through(move, before, after)
    return after


def carry_through(move: SeaMove, before: Roll, after: Roll, *, lead: int | None = None) -> None:
    """Bring whatever followed from a roll up to date with its new result.

    `lead` is the index of the event that a plain contest's new verdict goes before.
    """
    rolls.follow(move, after, before)
    calls.restate(move, before, after)
    if rival := rolls.find(move, before.rival):
        if before.opens:
            rolls.oppose(move, after, rival, was_won=before.beats(rival))
        else:
            rolls.oppose(move, rival, after, was_won=rival.beats(before))
        if lead is not None and not rival.sequel:
            checks.lead_with_last(move, lead)
    move.game.carry_on(move)


def may_roll_integrity(hero: Hero, roll: Roll) -> bool:
    unused = not triggers.times_used(hero, INTEGRITY_ROLL, "session")
    return roll.plan.is_check and roll.success is False and hero.integrity >= 10 and unused


def integrity_roll(move: SeaMove, roll_id: int) -> None:
    """Once a session, a failed roll is made again with Integrity Rank. Failing that costs a whole rank."""
    before = rolls.rerollable(move, roll_id)
    hero = move.must_control(move.character(before.plan.character))
    if not before.plan.is_check or before.success is not False or hero.integrity < 10:
        raise Refusal(
            tr("An Integrity Roll needs a failed skill or Trait roll, and Integrity Rank 1. Use Drama instead."),
            "no-integrity-roll",
        )
    move.require(
        may_roll_integrity(hero, before),
        tr("{hero} has made this session's Integrity Roll. Use Drama.", hero=hero.name),
        Breach("integrity-roll-used", "Integrity", hero.id),
    )
    triggers.count_use(move, hero, INTEGRITY_ROLL, "session")
    rank = hero.integrity // 10
    parts = (
        Part(tr("Integrity Rank"), rank, rank),
        *(each._replace(rolled=0, kept=0, flat=0) for each in before.plan.parts),
    )
    plan = before.plan.but(pool=Pool(rolled=rank, kept=rank), parts=parts, notes=(), explode_on=10, emphasis=False)
    after = overturn(move, before, plan, None, rolls.Rethrow(cause="integrity", was=before.total))
    if not after.success:
        rolls.close(move, after)
        with move.in_secret(plan.secret):
            reputation.shift(move, hero, "Integrity", -10, tr("a failed Integrity Roll"))


BID_OUTCOMES = {"detail": _detail, "reroll": _reroll_if_won}
