"""Reading a sheet that is typed as a list of entries."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple, cast

from rules.core import limits, names
from rules.core.errors import Breach, Faults, Refusal
from rules.core.model import swap
from rules.core.names import Choice
from rules.language.formats import joined
from rules.language.languages import ENGLISH, speaking
from rules.language.translate import Message, tr, tr_name
from rules.seventh_sea.adventuring import gear
from rules.seventh_sea.character.sheet import MOST, Entry, Held, Hero, Item, Place
from rules.seventh_sea.content import catalogue, labels
from rules.seventh_sea.content.arcana import SIDES
from rules.seventh_sea.content.catalogue import Advantage, Coin, Skill
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.effects import ConditionEffect
from rules.seventh_sea.content.roll_and_keep import Pool
from rules.seventh_sea.content.sorceries import Knack
from rules.seventh_sea.content.traits import HIGHEST_RANK, RINGS, TRAITS
from rules.seventh_sea.creation import advantages, knacks, ledger, prices, purchase_requests, purchases, sheet_keywords
from rules.seventh_sea.creation.purchase_requests import PurchaseRequest
from rules.seventh_sea.creation.requirements import Require, anything_goes, not_barred
from rules.seventh_sea.effects.effective_stats import EffectiveStats
from rules.seventh_sea.effects.house_rules import HouseRule
from rules.seventh_sea.rolling import roll_requests

_POOLS = re.compile(r"(attack|damage|initiative)[ :=]+(\d+k\d+(?: ?[+-] ?\d+)?)")
_PROFILE = re.compile(r"(armou?r tn|atn|reduction|fear|wounds)[ :=]+(\d{1,7})")
_PENALTY = re.compile(r"penalty[ :=]+(\d{1,4})[ :]*\+(\d{1,3})")
_NUMBER = r"(?P<number>\d{1,7}|\d{1,3}(?:[,.\s]\d{3}){1,2})"
_COUNTED = r"(?P<what>traits|xp|guilders|cents|pennies)"
_COUNTS = (re.compile(rf"{_COUNTED}[ :=]+{_NUMBER}"), re.compile(rf"{_NUMBER} {_COUNTED}"))
_SCORES = re.compile(r"(integrity|reputation|glory|infamy)[ :=]+(\d{1,2})(?:[.,](\d)0?)?")
_DERIVED = re.compile(r"(wind|land|sky|sea|insight rank|insight)[ :=]+(\d{1,4})")
_LABELLED = re.compile(r"(nation|background|profession skill|profession|item|monster)[ :=]+(.+)", re.IGNORECASE)
_ITEM = re.compile(r"(.+?)(?:(?: x ?| ?× ?)(\d{1,3}))?(?: \((hand|off hand|pack|worn|unfitted)\))?", re.IGNORECASE)

_TRIMMINGS = re.compile(rf"^[-*•] ?|^(?:{'|'.join(sheet_keywords.HEADINGS)})(?:$|:(?! ?\d+$) ?)|\.$", re.IGNORECASE)
_ORIGIN, _GEAR, _RANKS, _ADVANTAGES, _TOTALS, _CHECKS = range(6)
"""The order in which entries are written in, whatever order they came in. A sheet's own totals come late, since they
already count what its Advantages give."""


@lru_cache(maxsize=32)
def _origins(content: Content) -> list[Choice[str]]:
    """The origins that need no label. Courtier and Noble do, since they are also a skill and an Advantage."""
    return [
        labels.choice(entry.name, what, entry.other_names)
        for what, listed in (
            ("nation", content.nations),
            ("background", content.backgrounds),
            ("profession", content.professions),
        )
        for entry in listed.values()
        if entry.id not in ("Courtier", "Noble")
    ]


class _Entry(NamedTuple):
    stage: int
    write: Callable[[Hero], Hero]
    sets: str = ""
    """The field that it sets, if only one entry may: `Languages: Théan, Eisen` must not change the nation."""


def _counted(hero: Hero, what: str, number: int) -> Hero:
    if what == "traits":
        return hero.but(traits=dict.fromkeys(TRAITS, limits.amount(number, tr("rank of Traits"), most=HIGHEST_RANK)))
    if what == "xp":
        return ledger.entered(
            hero, Entry(what=tr("Set by hand"), xp=limits.amount(number, tr("XP"), least=0) - hero.xp)
        )
    return hero.but(
        purse={
            **hero.purse,
            cast(Coin, what): limits.amount(number, tr("number of {coins}", coins=tr_name(what)), least=0, most=MOST),
        }
    )


def _profile(hero: Hero, lower: str) -> dict[str, object]:
    """The field of an opponent's profile that an entry sets, such as its Armor TN, if it sets one."""
    if found := _POOLS.fullmatch(lower):
        return {found[1]: Pool.read(found[2])}
    if found := _PROFILE.fullmatch(lower):
        field = found[1] if found[1] in ("reduction", "fear", "wounds") else "armor_tn"
        number = limits.amount(
            int(found[2]), sheet_keywords.shown(found[1]), least=0, most=10 if field == "fear" else limits.AMOUNT
        )
        # 0 goes back to the number that the Traits give.
        return {field: number or (None if field in ("wounds", "armor_tn") else 0)}
    if found := _PENALTY.fullmatch(lower):
        steps = {**dict(hero.profile.penalties), limits.amount(int(found[1]), tr("Wounds")): int(found[2])}
        return {"penalties": tuple(sorted(steps.items()))[: limits.ON_SHEET]}
    return {"four_legged": True} if lower in ("four legs", "four-legged") else {}


def _checked(content: Content, hero: Hero, what: str, number: int) -> Hero:
    stats = EffectiveStats(content, hero)
    derived = stats.trait(what) if what in RINGS else stats.insight if what == "Insight" else stats.insight_rank
    if derived != number:
        values = {"total": tr_name(what), "derived": derived, "typed": number}
        if what in RINGS:
            said = Message(
                "{total} is the lower of {traits}, which makes it {derived}, not {typed}. Check those, or leave it out."
            )(**values, traits=joined([*map(tr_name, RINGS[what])]))
        else:
            said = Message(
                "{total} is worked out from Rings and skills, which makes it {derived}, not {typed}. "
                "Check those, or leave it out."
            )(**values)
        raise Refusal(said, "totals-disagree")
    return hero


def _item(content: Content, hero: Hero, typed: str) -> Hero:
    found = _ITEM.fullmatch(typed)
    assert found
    name, mark = (
        names.exactly(found[1], gear.wares(content), any_language=False) or limits.name(found[1], tr("item")),
        (found[3] or "").lower(),
    )
    count = limits.amount(int(found[2] or 1), tr("count of {item}", item=content.item_name(name)), most=limits.ON_SHEET)
    item = Item(name=name, count=count, unfitted=mark == "unfitted")
    if mark in ("", "unfitted"):
        return gear.stowed(content, hero, item)
    return gear.stowed(
        content,
        hero,
        item,
        "worn" if mark != "pack" and gear.usual_place(content, item) == "worn" else cast(Place, mark),
    )


def _labelled(content: Content, hero: Hero, what: str, typed: str) -> Hero:
    if what == "item":
        return _item(content, hero, typed)
    if what == "monster":
        return hero.but(profile=hero.profile.but(monster=limits.name(typed, tr("kind of monster"))))
    if what == "nation":
        nation = catalogue.pick(typed, content.nations, tr("nation"))
        return hero.but(nation=nation.id, integrity=hero.integrity if hero.nation else nation.integrity)
    if what == "background":
        return hero.but(background=catalogue.pick(typed, content.backgrounds, tr("Background")).id)
    if what == "profession":
        trade = catalogue.pick(typed, content.professions, tr("Profession"))
        fixed = tuple(name for slot in trade.skills if "?" not in (name := roll_requests.split_emphasis(slot)[0]))
        return hero if trade.id == hero.profession else hero.but(profession=trade.id, profession_skills=fixed)
    name = names.pick(typed, roll_requests.known_skills(content, hero), tr("skill on this sheet"))
    return hero.but(profession_skills=tuple(dict.fromkeys((*hero.profession_skills, name)))[: limits.ON_SHEET])


def _is_meant(content: Content, held: Held, typed: str) -> bool:
    """Whether a typed detail is that of an Advantage on the sheet."""
    entry = content.qualities[held.name]
    with speaking(ENGLISH.code):
        english = content.detail_name(entry, held.detail)
    spellings = (content.detail_name(entry, held.detail), english, held.detail)
    return any(names.same(detail or "-", typed or "-") for detail in spellings)


def _without(content: Content, hero: Hero, request: PurchaseRequest) -> Hero:
    """The sheet without a skill, an Advantage or a Knack, so that its rank can be set outright."""
    thing = request.thing
    if isinstance(thing, Advantage):
        kept = (
            h
            for h in hero.advantages
            if h.name != thing.id or (request.detail and not _is_meant(content, h, request.detail))
        )
        lifted = [effect.condition for effect in thing.effects if isinstance(effect, ConditionEffect)]
        conditions = {name: level for name, level in hero.conditions.items() if name not in lifted}
        return hero.but(advantages=tuple(kept), conditions=conditions)
    if isinstance(thing, Knack):
        return knacks.forget(hero, thing, request.detail)
    assert isinstance(thing, Skill)
    name = catalogue.skill_named(thing, request.detail, hero.skills)
    emphases = {k: v for k, v in hero.emphases.items() if k != name or (request.rank and not request.emphases)}
    return hero.but(skills={k: v for k, v in hero.skills.items() if k != name}, emphases=emphases)


def _ranked(content: Content, hero: Hero, request: PurchaseRequest) -> Hero:
    if isinstance(request.thing, str):
        if request.rank is None:
            raise Refusal(
                tr("{trait} needs its rank. Type it as {trait} 3.", trait=tr_name(request.thing)), "rank-needed"
            )
        rank = limits.amount(request.rank, tr("rank of {name}", name=tr_name(request.thing)), most=HIGHEST_RANK)
        return hero.but(traits={**hero.traits, request.thing: rank})
    if request.rank == 0 and not request.agreed:
        return _without(content, hero, request)
    if isinstance(request.thing, Advantage):
        return _held_at(content, hero, request, request.thing)
    if request.rank:
        hero = _without(content, hero, request)
    elif (
        isinstance(request.thing, Skill)
        and catalogue.skill_named(request.thing, request.detail, hero.skills) not in hero.skills
    ):
        request = PurchaseRequest(request.thing, request.detail, request.emphases, 1)
    return purchases.gain(content, hero, request, anything_goes, creating=True)[0]


def _held_at(content: Content, hero: Hero, request: PurchaseRequest, entry: Advantage) -> Hero:
    """A rank can be corrected downwards, and one Arcana takes the place of another."""
    if entry.source == "Arcana":
        hero = hero.but(advantages=tuple(held for held in hero.advantages if held.name not in SIDES))
    if entry.detail == "language" and request.detail:
        language = names.pick(request.detail, advantages.details(content, hero, entry), tr("language"))
        if not prices.advantage_cost(content, hero, entry, language, 1):
            return hero
    unnamed = next((held for held in hero.advantages if (held.name, held.detail) == (entry.id, "")), None)
    if unnamed and request.detail and len(entry.costs) == 1:
        # Naming one that was taken without a detail does not make a second.
        hero = hero.but(advantages=swap(hero.advantages, unnamed, None))
    for held in hero.advantages:
        same = held.name == entry.id and _is_meant(content, held, request.detail)
        if same and request.rank and entry.costs and request.rank <= held.rank:
            return hero.but(advantages=swap(hero.advantages, held, held.but(rank=request.rank)))
    return purchases.gain(content, hero, request, anything_goes, creating=True)[0]


def _numeric_entry(content: Content, hero: Hero, typed: str, require: Require) -> _Entry | None:
    lower = sheet_keywords.in_english(typed).lower()
    if given := _profile(hero, lower):
        require(
            not (hero.is_players and any(given.values())),
            tr(
                "“{typed}” is for the GM's opponents: a hero's figures come from Traits and gear. Leave it out.",
                typed=typed,
            ),
            Breach("for-opponents-only", "Making a hero", hero.id, next(iter(given))),
        )
        return _Entry(_TOTALS, lambda hero: hero.but(profile=hero.profile.but(**_profile(hero, lower))))
    if found := _COUNTS[0].fullmatch(lower) or _COUNTS[1].fullmatch(lower):
        what, number = found["what"], int(re.sub(r"\D", "", found["number"]))
        return _Entry(_ORIGIN if what == "traits" else _TOTALS, lambda hero: _counted(hero, what, number))
    if found := _SCORES.fullmatch(lower):
        score = found[1].replace("glory", "reputation")
        points = limits.amount(
            10 * int(found[2]) + int(found[3] or 0),
            tr("{score} in points", score=sheet_keywords.shown(found[1])),
            least=0,
            most=100,
        )
        return _Entry(_TOTALS, lambda hero: hero.but(**{score: points}))
    if found := _DERIVED.fullmatch(lower):
        what, number = found[1].title(), int(found[2])
        return _Entry(_CHECKS, lambda hero: _checked(content, hero, what, number))
    return None


def _must_be_on_offer(content: Content, hero: Hero, what: str, typed: str, require: Require) -> None:
    if what == "nation" and (nation := catalogue.pick(typed, content.nations, tr("nation"))).id != hero.nation:
        not_barred(content.offers("nations", nation.id), hero, nation, require)
    elif what == "item" and (found := _ITEM.fullmatch(typed)):
        weapon = names.exactly(found[1], catalogue.choices(content.weapons.values()), any_language=False)
        if weapon and all(item.name != weapon.id for item in hero.items):
            not_barred(content.offers("weapons", weapon.id), hero, weapon, require)


def _entry(content: Content, hero: Hero, typed: str, require: Require, house: Sequence[HouseRule]) -> _Entry:
    if numeric := _numeric_entry(content, hero, typed, require):
        return numeric
    english = sheet_keywords.in_english(typed)
    if found := _LABELLED.fullmatch(english):
        what, text = found[1].lower(), found[2]
    elif english.lower() == "monster":
        what, text = "monster", hero.name
    elif (found := _ITEM.fullmatch(english)) and names.exactly(found[1], gear.wares(content), any_language=False):
        what, text = "item", english
    else:
        own = names.exactly(typed, names.plain(rule.feature.name for rule in house), any_language=False)
        what, text = "" if own else names.exactly(typed, _origins(content)) or "", typed
    if what:
        _must_be_on_offer(content, hero, what, text, require)
        stage = {"item": _GEAR, "profession skill": _ADVANTAGES}.get(what, _ORIGIN)
        return _Entry(stage, lambda hero: _labelled(content, hero, what, text), what if stage == _ORIGIN else "")
    request = purchase_requests.read(content, typed, require, house)
    purchases.must_be_on_offer(content, hero, request, require)
    return _Entry(
        _ADVANTAGES if isinstance(request.thing, Advantage) else _RANKS, lambda hero: _ranked(content, hero, request)
    )


def split(typed: str) -> list[str]:
    return purchase_requests.split(typed, tr("sheet"), limits.TYPED_SHEET)


def written(
    content: Content, hero: Hero, typed: str, require: Require = anything_goes, house: Sequence[HouseRule] = ()
) -> Hero:
    """A sheet with a list of entries written in: `Agility 3; Guns 2 (Pistol); Pistol; Luck 1; Integrity 4.5`."""
    texts = filter(None, (sheet_keywords.without_heading(_TRIMMINGS.sub("", each)) for each in split(typed)))
    entries, settled, faults = list[tuple[str, _Entry]](), dict[str, str](), Faults()
    for text in texts:
        with faults.reading(text):
            entry = _entry(content, hero, text, require, house)
            if entry.sets and not names.same(first := settled.setdefault(entry.sets, text), text):
                raise Refusal(
                    tr(
                        "That gives the {field} twice, as “{first}” and “{second}”. Keep one of them.",
                        field=sheet_keywords.shown(entry.sets),
                        first=first,
                        second=text,
                    ),
                    "origin-given-twice",
                )
            entries.append((text, entry))
    for text, entry in sorted(entries, key=lambda each: each[1].stage):
        # Totals cannot be checked against a sheet that lacks some of its entries.
        if not (entry.stage == _CHECKS and faults.found):
            with faults.reading(text):
                hero = entry.write(hero)
    faults.refuse()
    return hero
