"""Buying Traits, skills, Emphases, Advantages and Knacks with XP."""

from collections.abc import Sequence

from rules.core import limits
from rules.core.errors import Breach, Refusal
from rules.language.translate import tr, tr_name
from rules.seventh_sea.character import schools
from rules.seventh_sea.character.sheet import Entry, Hero
from rules.seventh_sea.content import catalogue, traits
from rules.seventh_sea.content.catalogue import Advantage, Skill
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.sorceries import Knack
from rules.seventh_sea.creation import advantages, knacks, ledger, prices, purchase_requests, requirements
from rules.seventh_sea.creation.purchase_requests import PurchaseRequest
from rules.seventh_sea.creation.requirements import QUALITIES, Require
from rules.seventh_sea.effects.effective_stats import EffectiveStats
from rules.seventh_sea.effects.house_rules import HouseRule
from rules.seventh_sea.rolling import roll_requests

NOT_ENOUGH_XP = "not-enough-xp"


def _next_rank(hero: Hero, name: str, had: int, request: PurchaseRequest, cap: int, require: Require) -> int:
    rank = had + 1 if request.rank is None else request.rank
    if rank <= had:
        raise Refusal(
            tr("{hero} already has {name} {rank}. Name a higher rank.", hero=hero.name, name=name, rank=had),
            "rank-not-higher",
        )
    limits.amount(rank, tr("rank of {name}", name=name), most=traits.HIGHEST_RANK)
    require(
        rank <= cap,
        tr("{name} cannot pass {cap} at creation. Spend the XP on something else.", name=name, cap=cap),
        Breach("over-creation-cap", "Making a hero", hero.id, request.entry),
    )
    return rank


def _skill(
    content: Content, hero: Hero, request: PurchaseRequest, skill: Skill, require: Require, creating: bool
) -> tuple[Hero, str, int]:
    if skill.fields and not request.detail:
        raise Refusal(
            tr(
                "{skill} is learned by field. Type it as {skill}: {field}.",
                skill=skill.label,
                field=tr_name(skill.fields[0]),
            ),
            "field-needed",
        )
    if request.detail and not skill.fields:
        raise Refusal(
            tr(
                "{skill} is not learned by field. Type it as {skill} ({detail}).",
                skill=skill.label,
                detail=request.detail,
            ),
            "takes-no-field",
        )
    name = catalogue.skill_named(skill, request.detail, hero.skills)
    shown = content.skill_name(name)
    had = rank = hero.skills.get(name, 0)
    if not request.emphases or (request.rank or 0) > had:
        rank = _next_rank(hero, shown, had, request, prices.highest(content, hero, name, creating), require)
    cost = sum(prices.skill_cost(content, hero, name, step, creating) for step in range(had + 1, rank + 1))
    known = hero.emphases.get(name, ())
    added = tuple(dict.fromkeys(roll_requests.emphasis_named(skill, typed, known) for typed in request.emphases))
    if added:
        if not rank:
            raise Refusal(
                tr("An Emphasis needs a rank in {skill}. Buy the skill first.", skill=shown), "emphasis-needs-rank"
            )
        if set(added) & set(known):
            raise Refusal(
                tr("{hero} already has that Emphasis in {skill}. Choose another.", hero=hero.name, skill=shown),
                "emphasis-known",
            )
        most = prices.most_emphases(content, hero, name, rank)
        require(
            len(known + added) <= most,
            tr(
                "{skill} {rank} holds at most {most} of its Emphases. Raise the skill first.",
                skill=shown,
                rank=rank,
                most=most,
            ),
            Breach("too-many-emphases", "Emphases", hero.id, skill.id),
        )
        limits.amount(len(known + added), tr("number of Emphases"), most=20)
        hero = hero.but(emphases={**hero.emphases, name: known + added})
    limits.amount(len({*hero.skills, name}), tr("number of skills"), most=limits.ON_SHEET)
    label = shown + (f" {rank}" if rank > had else "") + (f" ({', '.join(map(tr_name, added))})" if added else "")
    return hero.but(skills={**hero.skills, name: rank}), label, cost + prices.EMPHASIS_COST * len(added)


def gain(
    content: Content, hero: Hero, request: PurchaseRequest, require: Require, *, creating: bool = False
) -> tuple[Hero, str, int]:
    """The sheet with something added, what to call it, and its price."""
    thing = request.thing
    if isinstance(thing, Advantage):
        return advantages.gain(content, hero, request, thing, require, creating)
    if isinstance(thing, Skill):
        return _skill(content, hero, request, thing, require, creating)
    if isinstance(thing, Knack):
        return knacks.gain(content, hero, thing, request.detail, request.rank, require)
    had, stats = hero.bought(thing), EffectiveStats(content, hero)
    rank = _next_rank(hero, tr_name(thing), had, request, prices.highest(content, hero, thing, creating), require)
    cost = sum(prices.trait_cost(stats, thing, step) for step in range(had + 1, rank + 1))
    return hero.but(traits={**hero.traits, thing: rank}), f"{tr_name(thing)} {rank}", cost


def must_be_on_offer(content: Content, hero: Hero, request: PurchaseRequest, require: Require) -> None:
    """Whoever has something that the table has since barred can go on raising it."""
    thing = request.thing
    if isinstance(thing, Skill) and not any(content.skill_of(key).id == thing.id for key in hero.skills):
        requirements.not_barred(content.offers("skills", thing.id), hero, thing, require)
    elif isinstance(thing, Advantage):
        if not hero.has(thing.id):
            requirements.not_barred(content.sells(thing), hero, thing, require)
        if thing.id == schools.TRAINING and request.detail:
            school = catalogue.pick(request.detail, content.schools, tr("school"))
            if school.id not in schools.picked(hero, thing.id):
                requirements.not_barred(content.offers("schools", school.id), hero, school, require)


def buy(
    content: Content,
    hero: Hero,
    typed: str,
    require: Require,
    *,
    creating: bool = False,
    session: int = 0,
    house: Sequence[HouseRule] = (),
) -> Hero:
    """The sheet with one typed purchase made, and paid for in its ledger."""
    request = purchase_requests.read(content, typed, require, house)
    must_be_on_offer(content, hero, request, require)
    bought, label, cost = gain(content, hero, request, require, creating=creating)
    advice = tr("Take something back, or add a Disadvantage.") if creating else tr("Wait for the GM to award more.")
    require(
        cost <= max(0, hero.xp),
        tr(
            "{purchase} costs {cost} XP, and {hero} has {xp}. {advice}",
            purchase=label,
            cost=cost,
            hero=hero.name,
            xp=hero.xp,
            advice=advice,
        ),
        Breach(NOT_ENOUGH_XP, "Experience", hero.id, request.entry),
    )
    counts = cost < 0 and isinstance(request.thing, Advantage) and request.thing.source != "Arcana"
    bought = ledger.entered(bought, Entry(what=label, xp=-cost, session=session, disadvantage=counts))
    if counts:
        total, most = ledger.disadvantage_points(bought), prices.DISADVANTAGE_CAP
        require(
            total <= most,
            tr(
                "That makes {total} points of Disadvantages, and more than {most} needs the GM. Ask them.",
                total=total,
                most=most,
            ),
            Breach("too-many-disadvantages", QUALITIES, hero.id, request.entry),
        )
    return bought
