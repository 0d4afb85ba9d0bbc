"""Reputation, Infamy and Integrity. The book's tables give the points, and the GM says when they apply."""

from functools import partial
from typing import Literal

from rules.core import limits, names
from rules.core.errors import Refusal
from rules.core.events import Event
from rules.core.names import Choice
from rules.language import formats, languages
from rules.language.languages import ENGLISH, speaking
from rules.language.translate import Message, tr, tr_context, tr_text
from rules.seventh_sea.character.sheet import Hero, Sin
from rules.seventh_sea.character.state import SeaMove
from rules.seventh_sea.content import amounts
from rules.seventh_sea.content.catalogue import IntegrityRow, ReputationRow
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.effects.effective_stats import EffectiveStats
from rules.seventh_sea.rolling import checks, plans, roll_requests, rolls
from rules.seventh_sea.rolling.rolls import Roll, RollFollowUp

Score = Literal["Integrity", "Reputation", "Infamy"]
SCORE_LABELS: dict[Score, Message] = {
    "Integrity": Message("Integrity"),
    "Reputation": Message("Reputation"),
    "Infamy": Message("Infamy"),
}


def _event_label(row: ReputationRow) -> str:
    return tr("{event} (number: {meaning})", event=row.label, meaning=tr_text(row.asks)) if row.asks else row.label


def reputation_choices(content: Content) -> list[Choice[ReputationRow]]:
    with speaking(ENGLISH.code):
        named = {_event_label(row): row for row in content.reputation_table}
    return [
        Choice(name, row, (row.name, row.id, row.label), translated=partial(_event_label, row))
        for name, row in named.items()
    ]


def integrity_choices(content: Content) -> list[Choice[IntegrityRow]]:
    return [names.from_book(row.name, row, (row.id,)) for row in content.integrity_table]


class Recognised(Event):
    """A roll revealed a character's Reputation and Infamy, in points."""

    tag = "Recognised"

    name: str
    reputation: int
    infamy: int


class IntegrityDiscerned(Event):
    """A roll revealed the Integrity Rank that a character seems to have."""

    tag = "IntegrityDiscerned"

    name: str
    rank: int


def ranks(points: int) -> str:
    return formats.number(points / 10, ".1f")


def shift(move: SeaMove, hero: Hero, score: Score, change: int, why: str) -> int:
    before: int = getattr(move.fresh(hero), score.lower())
    after = max(0, min(100, before + change))
    move.change(hero, **{score.lower(): after})
    move.tell(
        tr(
            "{hero}: {score} {ranks} ({change:+} for {reason})",
            hero=hero.name,
            score=SCORE_LABELS[score](),
            ranks=ranks(after),
            change=after - before,
            reason=why,
        ),
        hero,
    )
    return after - before


def act_points(row: IntegrityRow, integrity: int) -> int:
    return row.points[(integrity // 10 + 1) // 2]


def _judged(move: SeaMove, who: str) -> list[Hero]:
    move.gm_only(tr("Only the GM can change Integrity and Reputation."))
    return move.find_all(who) or [move.subject(None)]


def judge(move: SeaMove, who: str, act: str = "", points: int | None = None, *, virtue: bool = False) -> None:
    """Change Integrity by an act of the table, or by the GM's own figure."""
    if not act and points is None:
        raise Refusal(tr("Integrity changes by an act or by points. Give one of them."), "no-act-or-points")
    for hero in _judged(move, who):
        if points is None:
            row = names.pick(act, integrity_choices(move.content), tr("act"))
            what, change = row.name, act_points(row, hero.integrity)
            # Other languages may need the capitals that they were given.
            shown = what.lower() if languages.current() is ENGLISH else row.label
        else:
            shown = what = limits.name(act or tr("the GM's ruling"))
            change = limits.amount(points, tr("points"), least=-100, most=100)
        stats = EffectiveStats(move.content, hero, ["about:their virtue"] if virtue else [])
        why = ", ".join(
            [
                shown,
                *stats.named("Integrity loss" if change < 0 else "Integrity gain"),
            ]
        )
        change += -stats.stat("Integrity loss") if change < 0 else stats.stat("Integrity gain") if change else 0
        # It takes a roll to learn the Integrity of one of the GM's characters.
        with move.in_secret(not hero.is_players):
            moved = shift(move, hero, "Integrity", change, why)
        if moved < 0:
            sin = Sin(what=what, points=-moved, day=move.settings.day)
            move.change(hero, sins=(*hero.sins, sin)[-limits.ON_SHEET :])


def spread(move: SeaMove, who: str, event: str = "", number: int | None = None, *, infamy: bool = False) -> None:
    """Change Reputation or Infamy by an event of the table, or by `number` points."""
    row = names.pick(event, reputation_choices(move.content), tr("event")) if event else None
    if number is None and (row is None or row.asks):
        raise Refusal(
            tr(
                "That needs a number: {meaning}. Add it.",
                meaning=tr_text(row.asks) if row else tr("the points, or else an event"),
            ),
            "number-needed",
        )
    given = limits.amount(number or 0, tr("number"), least=0 if row else -100, most=100)
    for hero in _judged(move, who):
        values = {"number": given, "current": hero.infamy if infamy else hero.reputation}
        change, why = given, tr("the GM's ruling")
        if row:
            change, why = amounts.value(row.points, values.__getitem__), row.label
            change = change if row.least is None else max(row.least, change)
        if change > 0 and not infamy and (modest := EffectiveStats(move.content, hero).flag("half Reputation")):
            change, why = change // 2, tr("{reason}, halved by {feature}", reason=why, feature=modest)
        shift(move, hero, "Infamy" if infamy else "Reputation", change, why)


def discern(move: SeaMove, who: str, target: str, *, recognise: bool = False, label: str = "") -> None:
    """Read someone's Integrity, or know them by their Reputation."""
    hero, other = checks.able(move, move.acting(who)), move.find(target)
    if recognise:
        # Translators: tries to recall who someone is, from their Reputation.
        title = tr_context("after a name", "places {character}", character=other.name)
        tn = max(0, 50 - 5 * (other.reputation // 10 + other.infamy // 10))
        request = roll_requests.named(move.content, hero, "Lore: Heraldry").but(
            tn=tn, tags=("roll:recognise",), purpose="discernment", title=title
        )
    else:
        request = roll_requests.named(move.content, hero, "Investigation (Interrogation)/Awareness").but(
            tn=30,
            purpose="discernment",
            title=tr_context("after a name", "weighs up {character}", character=other.name),
        )
    plan = plans.plan(move, hero, request.but(target=other.id, secret=other.hidden, label=label))
    rolls.make(move, plan, RollFollowUp(name="discern", amount=recognise))


def _discerned(move: SeaMove, roll: Roll, then: RollFollowUp, before: Roll | None) -> None:
    if rolls.newly_won(roll, before) and (other := move.get(Hero, roll.plan.target)):
        if then.amount:
            known = Recognised(character=other.id, name=other.name, reputation=other.reputation, infamy=other.infamy)
            move.emit(known, other)
        else:
            seeming = sum(held.rank for held in other.advantages if held.name == "Perceived Integrity")
            rank = min(10, other.integrity // 10 + seeming)
            move.emit(IntegrityDiscerned(character=other.id, name=other.name, rank=rank), other)


FOLLOW_UPS = {"discern": _discerned}
