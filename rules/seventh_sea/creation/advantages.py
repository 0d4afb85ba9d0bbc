"""Adding an Advantage or a Disadvantage to a sheet: its detail, what it needs, and what it gives at once."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rules.core import limits, names
from rules.core.errors import Breach, Refusal
from rules.core.model import swap
from rules.core.names import Choice
from rules.language.translate import book_name, tr, tr_name
from rules.seventh_sea.adventuring import gear
from rules.seventh_sea.character import arms, deck, heritage, schools
from rules.seventh_sea.character.sheet import MOST, Held, Hero, Item
from rules.seventh_sea.content import amounts, catalogue
from rules.seventh_sea.content.arcana import SIDES
from rules.seventh_sea.content.catalogue import Advantage
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.effects import ConditionEffect, PoolEffect
from rules.seventh_sea.content.swordsman_schools import GUILD
from rules.seventh_sea.creation import prices
from rules.seventh_sea.creation.purchase_requests import PurchaseRequest
from rules.seventh_sea.creation.requirements import QUALITIES, Require
from rules.seventh_sea.effects.effective_stats import EffectiveStats
from rules.seventh_sea.rolling import roll_requests

_SCHOOLS = "Swordsman schools"


class _Unmet(NamedTuple):
    """A prerequisite that a hero lacks."""

    message: str
    code: str
    topic: str = QUALITIES


@lru_cache(maxsize=32)
def _forgeable(content: Content) -> list[Choice[str]]:
    return [
        *(choice for choice in gear.wares(content) if arms.forging(content, choice.value)),
        names.from_book(book_name("Lock"), "Lock"),
        *catalogue.ids(content.modifications.values()),
    ]


def details(content: Content, hero: Hero, entry: Advantage) -> list[Choice[str]]:
    """What may be named with an Advantage, where there is a list."""
    lists = {
        "language": catalogue.words(content.languages),
        "item": _forgeable(content),
        "sorcery": catalogue.ids(content.sorceries[key] for key in heritage.inherited(content)),
    }
    if listed := schools.details(content, entry.id) or deck.details(content, entry.id):
        return listed
    if entry.detail == "skill":
        return roll_requests.known_skills(content, hero)
    return lists.get(entry.detail) or catalogue.words(entry.variants)


def own_detail(hero: Hero, typed: str) -> str:
    """A detail that is on no list, in the spelling that the sheet or the book already has."""
    known = (held.detail for held in hero.advantages if names.same(held.detail or "-", typed))
    return next(known, None) or names.exactly(typed, catalogue.words([GUILD]), any_language=False) or typed


def _detail(content: Content, hero: Hero, entry: Advantage, typed: str) -> str:
    if not entry.detail:
        if typed:
            raise Refusal(
                tr("{advantage} takes no detail. Type just its name.", advantage=entry.label), "takes-no-detail"
            )
        return ""
    listed = details(content, hero, entry)
    if not typed and not entry.detail_optional:
        example = listed[0].label if listed else tr("the {detail}", detail=entry.detail_label)
        raise Refusal(
            tr(
                "{advantage} needs its {detail}. Type it as {advantage}: {example}.",
                advantage=entry.label,
                detail=entry.detail_label,
                example=example,
            ),
            "detail-needed",
        )
    if entry.id in SIDES and (held := deck.of(content, hero)):
        raise Refusal(
            tr(
                "{hero} already has the {arcanum}, and nobody has two Arcana. Take that one back first.",
                hero=hero.name,
                arcanum=held.label,
            ),
            "second-arcana",
        )
    if listed:
        return names.pick(typed, listed, entry.detail_label)
    if "|" in typed:
        raise Refusal(tr("The {detail} cannot contain a |. Leave it out.", detail=entry.detail_label), "bar-in-detail")
    return own_detail(hero, typed)


def _unmet_at_school(content: Content, hero: Hero, new: Held) -> Iterator[_Unmet]:
    if new.name in (schools.POSITION, schools.TRICK) and schools.picks_left(content, hero, new.name) < 1:
        teacher = next(
            content.quality_name(schools.TRAINING, school.id)
            for school in content.schools.values()
            if school.teaches == new.name
        )
        yield _Unmet(
            tr(
                "{hero} has no {kind} left to learn. Buy a rank of {training} first.",
                hero=hero.name,
                kind=content.quality_name(new.name),
                training=teacher,
            ),
            "nothing-left-to-learn",
            _SCHOOLS,
        )
    if new.name == schools.TRAINING and new.detail not in schools.picked(hero, schools.TRAINING):
        school = content.schools[new.detail]
        if school.lore and not hero.emphases.get(school.lore):
            yield _Unmet(
                tr(
                    "{school} needs {skill} with an Emphasis. Buy that first.",
                    school=school.label,
                    skill=content.skill_name(school.lore),
                ),
                "needs-lore",
                _SCHOOLS,
            )
        for key, rank in school.skills.items():
            if not any(had >= rank for name, had in hero.skills.items() if key in (name, content.skill_of(name).id)):
                yield _Unmet(
                    tr(
                        "{school} needs {skill} {rank}. Buy that first.",
                        school=school.label,
                        skill=content.skill_name(key),
                        rank=rank,
                    ),
                    "needs-skill",
                    _SCHOOLS,
                )
        for other in (content.quality_name(key) for key in school.needs if not hero.has(key)):
            yield _Unmet(
                tr(
                    "{school} needs the {other_advantage} Advantage. Buy that first.",
                    school=school.label,
                    other_advantage=other,
                ),
                "needs-advantage",
                _SCHOOLS,
            )
        if school.nation and hero.nation not in (school.nation, school.also_of):
            nation = content.nations[school.nation].label
            yield _Unmet(
                tr(
                    "{school} is a school of {nation}, so it needs the GM's approval. Ask them.",
                    school=school.label,
                    nation=nation,
                ),
                "foreign-school",
                _SCHOOLS,
            )


def _unmet(
    content: Content, hero: Hero, entry: Advantage, new: Held, old: Held | None, creating: bool
) -> Iterator[_Unmet]:
    name = entry.label
    if entry.nation and hero.nation != entry.nation:
        yield _Unmet(
            tr(
                "{advantage} is only for heroes of {nation}. Choose something else.",
                advantage=name,
                nation=content.nations[entry.nation].label,
            ),
            "wrong-nation",
        )
    for other in (content.quality_name(key) for key in entry.needs if not hero.has(key)):
        yield _Unmet(
            tr(
                "{advantage} needs the {other_advantage} Advantage. Buy that first.",
                advantage=name,
                other_advantage=other,
            ),
            "needs-advantage",
        )
    for other in map(content.quality_name, filter(hero.has, entry.excludes)):
        yield _Unmet(
            tr(
                "{advantage} cannot be taken with {other_advantage}. Choose one.", advantage=name, other_advantage=other
            ),
            "excluded-by-advantage",
        )
    if hero.integrity < entry.integrity:
        yield _Unmet(
            tr(
                "{advantage} needs Integrity {integrity}. Earn that first.",
                advantage=name,
                integrity=entry.integrity // 10,
            ),
            "needs-integrity",
            "Integrity",
        )
    if entry.by_insight and new.rank > (rank := EffectiveStats(content, hero).insight_rank):
        yield _Unmet(
            tr(
                "{advantage} {rank} needs Insight Rank {rank}, and {hero} has {insight_rank}. Raise Insight first.",
                advantage=name,
                rank=new.rank,
                hero=hero.name,
                insight_rank=rank,
            ),
            "needs-insight",
            "Insight",
        )
    if entry.at_creation and not creating and old is None:
        yield _Unmet(
            tr("{advantage} can be taken only at creation. Choose something else.", advantage=name), "only-at-creation"
        )
    if entry.most and old is None and sum(held.name == entry.id for held in hero.advantages) >= entry.most:
        yield _Unmet(
            tr(
                "{hero} already has {advantage}, and another needs the GM's approval. Raise the one you have.",
                hero=hero.name,
                advantage=name,
            ),
            "too-many-of-advantage",
        )
    if entry.detail == "sorcery" and hero.background != "Noble" and not hero.has("Noble") and old is None:
        yield _Unmet(
            tr("{advantage} needs noble blood. Take the Noble Background, or ask the GM.", advantage=name),
            "needs-noble-blood",
            "Sorcery",
        )
    if entry.id == "Doubt" and hero.profession_skills and new.detail not in hero.profession_skills:
        skill = content.skill_name(new.detail)
        yield _Unmet(
            tr(
                "{advantage} is of a Profession skill, and {skill} is not one of {hero}'s. Choose another.",
                advantage=name,
                skill=skill,
                hero=hero.name,
            ),
            "not-a-profession-skill",
        )
    if entry.id in ("Wile", "Flaw") and hero.is_players:
        yield _Unmet(
            tr("A Wile is for a villain. Take a Virtue or a Hubris.")
            if entry.id == "Wile"
            else tr("A Flaw is for a villain. Take a Virtue or a Hubris."),
            "for-a-villain",
            "Wiles" if entry.id == "Wile" else "Flaws",
        )
    yield from _unmet_at_school(content, hero, new)
    if entry.id in content.disadvantages and not creating:
        yield _Unmet(
            tr("Disadvantages give XP only at creation. The GM can add one with /character edit."),
            "disadvantage-in-play",
        )


def _forge(content: Content, hero: Hero, detail: str) -> Hero:
    if detail not in content.modifications:
        plain = next((item for item in hero.items if item.name == detail and not item.dracheneisen), None)
        if plain:
            return hero.but(items=swap(hero.items, plain, plain.but(dracheneisen=True)))
        return gear.stowed(content, hero, Item(name=detail, dracheneisen=True))
    gauntlet = next((item for item in hero.items if item.name == "Panzerhand" and item.dracheneisen), None)
    if gauntlet is None:
        name = content.modifications[detail].label
        raise Refusal(
            tr(
                "{modification} is built into a dracheneisen panzerhand. Buy {example} first.",
                modification=name,
                example=f"{tr_name('Dracheneisen')}: {content.item_name('Panzerhand')}",
            ),
            "needs-panzerhand",
        )
    hero = hero.but(items=swap(hero.items, gauntlet, gauntlet.but(modifications=(*gauntlet.modifications, detail))))
    for name in content.modifications[detail].items:
        hero = gear.stowed(content, hero, Item(name=name))
    return hero


def _on_buying(hero: Hero, entry: Advantage, ranks: int) -> Hero:
    """A sheet in the making is in no campaign yet, so these few effects are applied to the sheet itself."""
    for effect in entry.effects:
        if effect.on == "bought" and isinstance(effect, ConditionEffect):
            hero = hero.but(conditions={**hero.conditions, effect.condition: 1})
        elif effect.on == "bought" and isinstance(effect, PoolEffect):
            amount = amounts.value(effect.amount, {"ranks": ranks}.__getitem__)
            if effect.pool == "guilders":
                hero = hero.but(purse={**hero.purse, "guilders": min(MOST, hero.purse.get("guilders", 0) + amount)})
            else:
                score = effect.pool.lower()
                hero = hero.but(**{score: max(0, min(100, getattr(hero, score) + amount))})
    return hero


def gain(
    content: Content, hero: Hero, request: PurchaseRequest, entry: Advantage, require: Require, creating: bool
) -> tuple[Hero, str, int]:
    """The sheet with it added, what to call it, and its price, which for a Disadvantage is below 0."""
    detail = _detail(content, hero, entry, request.detail)
    old = next((held for held in hero.advantages if (held.name, held.detail) == (entry.id, detail)), None)
    had = old.rank if old else 0
    rank = max(had + 1, entry.least) if request.rank is None else request.rank
    if old and (rank <= had or had >= len(entry.costs)):
        raise Refusal(
            tr("{hero} already has {advantage}. Choose something else.", hero=hero.name, advantage=old.label(content)),
            "already-held",
        )
    if entry.costs:
        limits.amount(rank, tr("rank of {advantage}", advantage=entry.label), least=entry.least, most=len(entry.costs))
    cost = prices.advantage_cost(content, hero, entry, detail, rank)
    if cost == 0 and entry.detail == "language":
        raise Refusal(
            tr("{hero} already speaks {language}. Choose another language.", hero=hero.name, language=tr_name(detail)),
            "language-known",
        )
    new = Held(name=entry.id, detail=detail, rank=rank if entry.costs else 1)
    if cost is None:
        cost = limits.amount(request.rank or 0, tr("price"), least=0, most=100)
        advice = (
            tr("Agree a price, and type it as {advantage} 3.", advantage=new.label(content))
            if request.rank is None
            else tr("Ask them.")
        )
        require(
            request.agreed,
            tr(
                "The book gives no price for {advantage}, so {cost} XP needs the GM. {advice}",
                advantage=new.label(content),
                cost=cost,
                advice=advice,
            ),
            Breach("no-book-price", QUALITIES, hero.id, entry.id),
        )
        cost = max(0, cost + (entry.shift if {hero.nation, hero.background} & set(entry.favours) else 0))
    elif old:
        cost -= prices.advantage_cost(content, hero, entry, detail, had) or 0
    # A school, a Position or a Trick has an entry of its own, which is what the GM is asked about.
    about = detail if entry.id in schools.SOLD else entry.id
    for unmet in _unmet(content, hero, entry, new, old, creating):
        require(False, unmet.message, Breach(unmet.code, unmet.topic, hero.id, about))
    limits.amount(len(hero.advantages) + (not old), tr("number of Advantages"), most=limits.ON_SHEET)
    hero = _on_buying(hero.but(advantages=swap(hero.advantages, old, new)), entry, new.rank - had)
    if entry.detail == "item":
        hero = _forge(content, hero, detail)
    return hero, new.label(content), -cost if entry.id in content.disadvantages else cost
