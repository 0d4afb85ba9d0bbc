"""Buying Knacks."""

from rules.core import limits, names
from rules.core.errors import Breach, Refusal
from rules.language.translate import tr
from rules.seventh_sea.character import heritage
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.sorceries import HIGHEST_KNACK, Knack
from rules.seventh_sea.creation.requirements import Require

UNLISTED = "Pyeryem Knack"


def _named(hero: Hero, knack: Knack, detail: str) -> str:
    if knack.id != UNLISTED:
        if detail:
            raise Refusal(tr("{knack} takes only a rank. Type it as {knack} 2.", knack=knack.name), "takes-only-a-rank")
        return knack.id
    if not detail:
        raise Refusal(
            tr("The book lists no Knacks for Pyeryem, so name your own. Type it as {knack}: Bear 1.", knack=knack.name),
            "detail-needed",
        )
    typed = limits.name(f"{UNLISTED}: {detail}", tr("Knack"))
    return names.exactly(typed, names.plain(hero.sorcery.knacks)) or typed


def rival(content: Content, hero: Hero, knack: Knack) -> str:
    """The Knack that already fills this one's slot."""
    others = (name for name in hero.sorcery.knacks if name != knack.id)
    return next((name for name in others if knack.slot and content.knack_of(name).slot == knack.slot), "")


def forget(hero: Hero, knack: Knack, detail: str) -> Hero:
    name = _named(hero, knack, detail)
    return hero.but(sorcery=hero.sorcery.but(knacks={k: v for k, v in hero.sorcery.knacks.items() if k != name}))


def gain(
    content: Content, hero: Hero, knack: Knack, detail: str, rank: int | None, require: Require
) -> tuple[Hero, str, int]:
    """The sheet with a Knack raised, what to call that, and the ordinary XP that it takes once Knack XP is gone."""
    name, school = _named(hero, knack, detail), knack.school
    had, shown = hero.sorcery.knacks.get(name, 0), content.knack_name(name)
    rank = had + 1 if rank is None else rank
    if rank <= had:
        raise Refusal(
            tr("{hero} already has {shown} {had}. Name a higher rank.", hero=hero.name, shown=shown, had=had),
            "rank-not-higher",
        )
    limits.amount(rank, tr("rank of {shown}", shown=shown), most=HIGHEST_KNACK)
    limits.amount(len({*hero.sorcery.knacks, name}), tr("number of Knacks"), most=limits.ON_SHEET)
    needs = (
        content.quality_name(heritage.DRUID) if school == "Druidism" else content.quality_name(heritage.FULL, school)
    )
    require(
        heritage.degree(content, hero, school),
        tr(
            "{shown} is a Knack of {sorceries}. Buy {needs} first.",
            shown=shown,
            sorceries=content.sorceries[school].name,
            needs=needs,
        ),
        Breach("lacks-sorcery", "Knacks", hero.id, knack.id),
    )
    cap = heritage.knack_cap(hero, school)
    require(
        rank <= cap,
        tr("A Half-Blooded sorcerer's Knacks stop at {cap}. Raise another Knack.", cap=cap),
        Breach("over-knack-cap", "Knacks", hero.id, knack.id),
    )
    if other := rival(content, hero, knack):
        what = tr("{slot} Legend", slot=knack.slot) if school == "Glamour" else tr("focus of {slot}", slot=knack.slot)
        held = content.knack_name(other)
        require(
            False,
            tr(
                "{hero} has {held}, and nobody has more than one {what}. Raise that instead.",
                hero=hero.name,
                held=held,
                what=what,
            ),
            Breach("knack-slot-taken", "Knacks", hero.id, knack.id),
        )
    cost = heritage.knack_cost(had, rank)
    covered = min(cost, heritage.knack_xp(content, hero, school))
    learned = hero.but(sorcery=hero.sorcery.but(knacks={**hero.sorcery.knacks, name: rank}))
    return (
        learned,
        f"{shown} {rank}" + (tr(" ({covered} Knack XP)", covered=covered) if covered else ""),
        cost - covered,
    )
