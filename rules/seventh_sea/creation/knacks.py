"""Buying Knacks."""

from rules.core import limits, names
from rules.core.errors import Breach, Refusal
from rules.language.translate import Message, tr, tr_name
from rules.seventh_sea.character import heritage
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.sorceries import HIGHEST_KNACK, Knack
from rules.seventh_sea.creation.requirements import Require

UNLISTED = "Pyeryem Knack"


def _named(hero: Hero, knack: Knack, detail: str) -> str:
    if knack.id != UNLISTED:
        if detail:
            raise Refusal(
                tr("{knack} takes only a rank. Type it as {knack} 2.", knack=knack.label), "takes-only-a-rank"
            )
        return knack.id
    if not detail:
        raise Refusal(
            tr(
                "The book lists no Knacks for Pyeryem, so name your own. Type it as {knack}: Bear 1.", knack=knack.label
            ),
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
            tr("{hero} already has {knack} {rank}. Name a higher rank.", hero=hero.name, knack=shown, rank=had),
            "rank-not-higher",
        )
    limits.amount(rank, tr("rank of {knack}", knack=shown), most=HIGHEST_KNACK)
    limits.amount(len({*hero.sorcery.knacks, name}), tr("number of Knacks"), most=limits.ON_SHEET)
    needs = (
        content.quality_name(heritage.DRUID) if school == "Druidism" else content.quality_name(heritage.FULL, school)
    )
    require(
        heritage.degree(content, hero, school),
        tr(
            "{knack} is a Knack of {sorcery}. Buy {advantage} first.",
            knack=shown,
            sorcery=content.sorceries[school].label,
            advantage=needs,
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
        taken = (
            Message("{hero} has {knack}, and nobody has more than one {slot} Legend. Raise that instead.")
            if school == "Glamour"
            else Message("{hero} has {knack}, and nobody has more than one focus of {slot}. Raise that instead.")
        )

        require(
            False,
            taken(hero=hero.name, knack=content.knack_name(other), slot=tr_name(knack.slot)),
            Breach("knack-slot-taken", "Knacks", hero.id, knack.id),
        )
    cost = heritage.knack_cost(had, rank)
    covered = min(cost, heritage.knack_xp(content, hero, school))
    learned = hero.but(sorcery=hero.sorcery.but(knacks={**hero.sorcery.knacks, name: rank}))
    return (
        learned,
        tr("{knack} {rank} ({xp} Knack XP)", knack=shown, rank=rank, xp=covered) if covered else f"{shown} {rank}",
        cost - covered,
    )
