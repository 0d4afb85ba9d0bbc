"""Making a hero. A draft keeps only the answers given, and the sheet is worked out from them each time."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.campaigns import roster
from rules.core import limits, names
from rules.core.errors import Breach, Forbidden, Refusal
from rules.core.events import Event
from rules.core.model import FreeText, Name, Record
from rules.language.translate import Message, tr
from rules.seventh_sea.adventuring import drama
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaMove, SeaTable
from rules.seventh_sea.content import catalogue
from rules.seventh_sea.creation import advancement, interview, purchase_requests, purchases, stored_purchases
from rules.seventh_sea.creation.interview import Question
from rules.seventh_sea.creation.requirements import anything_goes
from rules.seventh_sea.effects import house_rules
from rules.seventh_sea.effects.effective_stats import EffectiveStats

MOST_ANSWERS = 150


class HeroCreated(Event):
    tag = "HeroCreated"

    name: str
    origins: str
    """The names that its nation, Background and Profession had."""
    insight: int
    soul: int
    drama: int
    xp: int


class Draft(Record):
    tag = "Draft"

    seat: int
    name: Name
    answers: tuple[FreeText, ...] = ()
    """In English, so that they mean the same after a change of language."""
    villain: bool = False
    hidden: bool = False
    revision: int = 0


class _Fault(NamedTuple):
    """Something wrong with one answer."""

    refusal: Refusal
    purchase: str = ""
    """The answer, if it spent XP."""
    balance: int = 0
    """The XP that it left."""

    @property
    def identity(self) -> tuple[str, str, int]:
        """The same in each replay for as long as it is the same fault. A debt of another size is another fault."""
        refusal = self.refusal
        rule = refusal.breach.key if isinstance(refusal, Forbidden) else refusal.code
        return rule, self.purchase, self.balance if refusal.code == purchases.NOT_ENOUGH_XP else 0


def _replay(table: SeaTable, draft: Draft) -> tuple[Question, list[_Fault]]:
    """What comes next, and whatever is wrong with the answers so far."""
    answers, refusals = deque(draft.answers), list[Refusal]()

    def require(allowed: object, message: str, breach: Breach) -> None:
        if not allowed:
            refusals.append(Forbidden(message, breach))

    questions = interview.questions(table.content, draft.name, None if draft.villain else draft.seat, require)
    try:
        asked = next(questions)
        while answers:
            asked = questions.send(answers.popleft())
        return asked, [_Fault(refusal) for refusal in refusals]
    except StopIteration as outfitted:
        hero: Hero = outfitted.value
    faults = [_Fault(refusal) for refusal in refusals]
    # The order of purchases must not change their prices.
    for typed in sorted(answers, key=lambda typed: not purchase_requests.changes_prices(table.content, typed)):
        refusals.clear()
        try:
            hero = purchases.buy(table.content, hero, typed, require, creating=True, house=house_rules.for_sale(table))
        except Refusal as refusal:
            refusals.append(refusal)
        faults += (_Fault(refusal, typed, hero.xp) for refusal in refusals)
        hero = house_rules.applied(table, hero)
    return Question(hero, "purchase", tr("purchase"), bought=tuple(answers)), faults


def _new_faults(table: SeaTable, draft: Draft, before: Draft) -> tuple[Question, list[_Fault]]:
    """What comes next, and what is wrong with a draft that was not wrong before.

    A fault that it had before is one that the GM has overruled, or a house rule since withdrawn.
    """
    asked, faults = _replay(table, draft)
    old, new = Counter(fault.identity for fault in (_replay(table, before)[1] if faults else ())), []
    for fault in faults:
        if old[fault.identity]:
            old[fault.identity] -= 1
        else:
            new.append(fault)
    return asked, new


def question(table: SeaTable, draft: Draft, checked: int | None = None) -> Question:
    """What comes next. The first `checked` answers have been held to the rules already, and by default all have."""
    if checked is None:
        return _replay(table, draft)[0]
    asked, faults = _new_faults(table, draft, draft.but(answers=draft.answers[:checked]))
    for fault in faults:
        if not isinstance(fault.refusal, Forbidden):
            raise fault.refusal
        table.forbid(fault.refusal)
    return asked


def _still_answered(table: SeaTable, draft: Draft) -> Draft:
    """The draft, back at the first question whose answer a change of setting has taken away."""
    questions = interview.questions(table.content, draft.name, None, anything_goes)
    next(questions)
    for at, typed in enumerate(draft.answers):
        try:
            questions.send(typed)
        except StopIteration:
            break
        except Refusal:
            return draft.but(answers=draft.answers[:at])
    return draft


def own_draft(table: SeaTable) -> Draft | None:
    return next((_still_answered(table, draft) for draft in table.all(Draft) if draft.seat == table.seat), None)


def current(table: SeaTable, revision: int | None = None) -> Draft:
    draft = own_draft(table)
    if draft is None:
        raise Refusal(
            tr("That hero has been finished or thrown away. Start another with /character create."), "no-draft"
        )
    if revision not in (None, draft.revision):
        raise Refusal(
            tr("The hero has changed since that card was drawn. /character create reopens it."), "draft-changed"
        )
    return draft


def must_be_one_way(built: object) -> None:
    if built:
        raise Refusal(
            tr("A hero is typed whole in sheet:, or built with choices: and buy:. Use one way."), "two-ways-to-create"
        )


def begin(
    move: SeaMove, name: str, choices: str = "", buy: str = "", *, villain: bool = False, hidden: bool = False
) -> None:
    """Open a draft, or go back to the one begun. With every choice made and something bought, the hero is made."""
    if villain:
        move.gm_only(tr("Only the GM can make a villain."))
    old, given = own_draft(move), names.split(choices)
    kept = old.answers if old and not (given or buy) else ()
    draft = Draft(id=old.id if old else move.mint(), seat=move.seat, name=limits.name(name), answers=kept)
    draft = _extend(move, draft.but(villain=villain, hidden=hidden), given)
    if buy:
        if not (asked := question(move, draft)).spending:
            raise Refusal(
                tr(
                    "XP is spent last, and the {choice} is still to be chosen. Add it, or leave buy: out.",
                    choice=asked.asks,
                ),
                "choices-remain",
            )
        _extend(move, draft, purchase_requests.split(buy))
        finish(move)


def _extend(move: SeaMove, draft: Draft, typed: Sequence[str]) -> Draft:
    given = (*draft.answers, *(limits.text(each, tr("answer")) for each in typed))
    limits.amount(len(given), tr("number of choices"), least=0, most=MOST_ANSWERS)
    sheet = question(move, draft.but(answers=given), len(draft.answers)).hero
    return _keep(move, draft.but(answers=(*draft.answers, *_in_english(move, sheet, given, len(draft.answers)))))


def _in_english(table: SeaTable, sheet: Hero, answers: Sequence[str], start: int) -> Iterator[str]:
    """The answers from `start` on, as they are stored. They have all been accepted, and `sheet` is what they make."""
    questions = interview.questions(table.content, sheet.name, None, anything_goes)
    asked: Question | None = next(questions)
    for at, typed in enumerate(answers):
        if asked:
            if at >= start:
                yield interview.in_english(table.content, asked, typed)
            try:
                asked = questions.send(typed)
            except StopIteration:
                asked = None
        elif at >= start:
            yield stored_purchases.in_english(table, sheet, typed)


def _keep(move: SeaMove, draft: Draft) -> Draft:
    move.undoable = False
    return move.put(draft.but(revision=move.mint()))


def answer(move: SeaMove, revision: int, *typed: str) -> None:
    _extend(move, current(move, revision), typed)


def take_ready_made(move: SeaMove, revision: int, typed: str) -> None:
    chosen = catalogue.pick(typed, move.content.ready_made, tr("ready-made hero"))
    answers = (*names.split(chosen.choices), *purchase_requests.split(chosen.buy))
    _extend(move, current(move, revision).but(answers=()), answers)


def discard(move: SeaMove) -> None:
    move.drop(current(move))
    move.undoable = False


def back(move: SeaMove, revision: int) -> None:
    draft = current(move, revision)
    _keep(move, draft.but(answers=draft.answers[:-1]))


def take_back(move: SeaMove, revision: int, purchase: int) -> None:
    """Drop one purchase, by its place among them, unless the rest depend on it."""
    draft = current(move, revision)
    bought = question(move, draft).bought
    at = len(draft.answers) - len(bought) + limits.amount(purchase, tr("purchase"), least=0, most=len(bought) - 1)
    without = draft.but(answers=draft.answers[:at] + draft.answers[at + 1 :])
    for fault in _new_faults(move, without, draft)[1]:
        needed = (
            Message("Without {purchase}, there is not enough XP for {later_purchase}. Take that back first.")
            if fault.refusal.code == purchases.NOT_ENOUGH_XP
            else Message("{later_purchase} depends on {purchase}. Take the later purchase back first.")
        )
        dropped, later = (stored_purchases.shown(move, each) for each in (bought[purchase], fault.purchase))
        raise Refusal(needed(purchase=dropped, later_purchase=later), "purchase-needed-later") from fault.refusal
    _keep(move, without)


def finish(move: SeaMove, revision: int | None = None) -> None:
    draft = current(move, revision)
    asked = question(move, draft)
    if not asked.spending:
        raise Refusal(tr("The {choice} is still to be chosen. Choose it first.", choice=asked.asks), "choices-remain")
    move.drop(draft)
    move.undoable = True
    if draft.villain:
        roster.add_gms(move, _ready_to_play(move, asked.hero), hidden=draft.hidden)
    else:
        join(move, asked.hero)


def _ready_to_play(table: SeaTable, sheet: Hero) -> Hero:
    sheet = house_rules.applied(table, sheet)
    return sheet.but(**drama.allowance(table.content, sheet), paid_on=table.settings.day)


def join(move: SeaMove, sheet: Hero) -> None:
    hero = roster.add_players(move, _ready_to_play(move, sheet))
    stats = EffectiveStats(move.content, hero)
    created = HeroCreated(
        character=hero.id,
        name=hero.name,
        origins=hero.origins(move.content),
        insight=stats.insight,
        soul=stats.soul,
        drama=hero.drama,
        xp=hero.xp,
    )
    move.emit(created, hero)
    for reminder in advancement.reminders(move.content, hero):
        move.tell(reminder, hero)
