"""XP in play: awarding it and spending it."""

from rules.core import limits
from rules.core.errors import Refusal
from rules.core.events import Event
from rules.language.translate import tr, tr_context
from rules.seventh_sea.character import heritage, schools
from rules.seventh_sea.character.sheet import Entry, Hero
from rules.seventh_sea.character.state import SeaMove
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.creation import (
    ledger,
    purchase_requests,
    purchases,
)
from rules.seventh_sea.effects import house_rules
from rules.seventh_sea.effects.effective_stats import EffectiveStats
from rules.seventh_sea.rolling import checks


class XpAwarded(Event):
    tag = "XpAwarded"

    name: str
    amount: int
    after: int
    why: str = ""
    """In the GM's words."""


class XpSpent(Event):
    tag = "XpSpent"

    name: str
    bought: tuple[Entry, ...]
    after: int
    new_insight_rank: int | None = None


def reminders(content: Content, hero: Hero) -> list[str]:
    """What is still to be chosen or spent, apart from XP."""
    left = ((school, heritage.knack_xp(content, hero, school)) for school in heritage.degrees(content, hero))
    return [
        *(
            tr("{sorcery}: {xp} Knack XP left", sorcery=content.sorceries[school].label, xp=xp)
            for school, xp in left
            if xp
        ),
        *schools.reminders(content, hero),
    ]


def award(move: SeaMove, who: str, amount: int, why: str = "") -> None:
    move.gm_only(tr("Only the GM can award XP."))
    limits.amount(abs(amount), tr("XP to give or take back"))
    for hero in move.find_all(who) or checks.present_or_party(move):
        why = limits.text(why, tr("reason"), 200)
        if amount < 0 and hero.xp + amount < 0:
            raise Refusal(
                tr(
                    "{hero} has {xp} XP unspent, and no more can be taken back. Name a smaller amount.",
                    hero=hero.name,
                    xp=hero.xp,
                ),
                "not-enough-xp",
            )
        entry = Entry(
            what=why or tr_context("line of the XP ledger", "Award"), xp=amount, session=move.settings.session
        )
        hero = move.put(ledger.entered(move.fresh(hero), entry))
        move.emit(XpAwarded(character=hero.id, name=hero.name, amount=amount, after=hero.xp, why=why), hero)


def settle(move: SeaMove, who: str, typed: str, amount: int | None, why: str = "") -> None:
    """An award, a purchase, or the one and then the other."""
    if amount is not None:
        award(move, who, amount, why)
    if typed:
        spend(move, who, typed)


def spend(move: SeaMove, who: str, typed: str) -> None:
    hero = move.acting(who)
    listed = purchase_requests.split(typed)
    if not listed:
        raise Refusal(
            tr(
                "Nothing was named. Type what to buy, such as {example}.",
                example=purchase_requests.example("Agility; Guns 3; Luck"),
            ),
            "nothing-given",
        )
    rank, reminded, bought = EffectiveStats(move.content, hero).insight_rank, reminders(move.content, hero), []
    for purchase in listed:
        hero = purchases.buy(
            move.content, hero, purchase, move.require, session=move.settings.session, house=house_rules.for_sale(move)
        )
        bought.append(hero.ledger[-1])
    move.put(house_rules.applied(move, hero))
    reached = EffectiveStats(move.content, hero).insight_rank
    spent = XpSpent(
        character=hero.id,
        name=hero.name,
        bought=tuple(bought),
        after=hero.xp,
        new_insight_rank=reached if reached > rank else None,
    )
    move.emit(spent, hero)
    # The private card keeps showing them all; the table hears of each once.
    for reminder in (each for each in reminders(move.content, hero) if each not in reminded):
        move.tell(reminder, hero)
