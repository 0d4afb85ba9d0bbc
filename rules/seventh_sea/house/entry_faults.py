"""What can be wrong with an entry of a setting, beyond what its model sees. Each fault is a sentence for the GM."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice, pairwise

from rules.core import names
from rules.language.translate import Message, tr, tr_name
from rules.seventh_sea.character import heritage, schools
from rules.seventh_sea.content import labels, traits
from rules.seventh_sea.content.catalogue import Advantage, Skill
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.effects import CheckEffect, ConditionEffect, Effect, Feature, with_outcomes
from rules.seventh_sea.content.swordsman_schools import RANKS
from rules.seventh_sea.house import playable

_READ_AS_A_RANK = re.compile(r"\d$|\s(?:apprentice|journeyman|adept|master)$", re.IGNORECASE)
_MISREAD = re.compile(r"[;,:()|/“”]")
_MOST_ALIASES = 10
MOST = {"nations": 75, "skills": 100, "weapons": 75}
"""With the book's. The builder and the market offer each of these lists on one card."""
_TOO_MANY = {
    "nations": Message("A table has at most {most} nations, counting the book's. Leave some out."),
    "skills": Message("A table has at most {most} skills, counting the book's. Leave some out."),
    "weapons": Message("A table has at most {most} weapons, counting the book's. Leave some out."),
}
_MOST_PER_USE = {"soul": 10, "drama": 10, "actions": 2}
_LISTED_DETAILS = ("school", "Position", "Trick", "sorcery", "language", "item")
"""The details that the rules look up for one of the book's Advantages."""


def effects_in(entry: Feature) -> list[Effect]:
    """Those of the entry itself, of its masteries and of its variants."""
    further: Iterable[Iterable[Effect]] = ()
    if isinstance(entry, Skill):
        further = entry.masteries.values()
    elif isinstance(entry, Advantage):
        further = (variant.effects for variant in entry.variants.values())
    return [*entry.effects, *(effect for effects in further for effect in effects)]


def of_feature(content: Content, feature: Feature, original: Feature | None = None) -> Iterator[str]:
    """Its terms of use, and those of its effects that are not the book's."""
    for term, most in _MOST_PER_USE.items():
        if not 0 <= getattr(feature, term) <= most:
            yield tr("The field {field} is from 0 to {most}.", field=term, most=most)
    books = effects_in(original) if original else []
    own = [effect for effect in effects_in(feature) if effect not in books]
    if any(effect.on == "bought" for effect in own):
        yield tr("Only the book's effects happen when something is bought. Choose another moment.")
    for effect in with_outcomes(own):
        if isinstance(effect, ConditionEffect) and effect.condition not in content.conditions:
            yield tr(
                "There is no condition called “{condition}”. Use its whole name, such as {example}.",
                example=content.conditions["Dazed"].name,
                condition=effect.condition,
            )
        elif isinstance(effect, CheckEffect):
            head, _, field = effect.roll.partition(": ")
            by_field = field and head in content.skills and content.skills[head].fields and not _MISREAD.search(field)
            if not playable.is_by_id(content, effect.but(roll=head) if by_field else effect):
                yield tr(
                    "A check cannot roll “{roll}” with its trait. Name a skill by its id, a Trait or a Ring.",
                    roll=effect.roll,
                )


def _spellings(entry: Feature) -> set[str]:
    return set(map(names.fold, (entry.name, *entry.other_names)))


@lru_cache(maxsize=4)
def _typed_names(content: Content) -> Counter[str]:
    """How many things answer to each name on a typed sheet."""
    catalogues = (
        *(content.nations, content.backgrounds, content.professions, content.skills, content.knacks),
        *(content.advantages, content.disadvantages, content.schools),
        *(content.weapons, content.props, content.armors, content.shields, content.arrows),
    )
    counts = Counter(name for listed in catalogues for entry in listed.values() for name in _spellings(entry))
    reserved = (*content.banned_advantages, *content.banned_disadvantages, "Unarmed")
    return counts + Counter(
        map(names.fold, (*reserved, *(name for each in traits.ROLLABLE for name in (each.name, *each.aliases))))
    )


def _of_any(content: Content, entry: Feature, original: Feature | None) -> Iterator[str]:
    if len(entry.aliases) > _MOST_ALIASES:
        yield tr("It has over {most} aliases. Leave some out.", most=_MOST_ALIASES)
        return
    old = _spellings(original) if original else set()
    for name in dict.fromkeys((entry.name, *entry.other_names)):
        if names.fold(name) in old:
            continue
        if _READ_AS_A_RANK.search(name) or _MISREAD.search(name):
            yield tr(
                "{name} would be misread on a typed sheet. Leave out a slash, and a last digit or rank.", name=name
            )
        elif _typed_names(content)[names.fold(name)] > 1:
            yield tr("Something else on a sheet is called {name}. Choose another name.", name=name)
    yield from of_feature(content, entry, original)


def _past_the_limit(kind: str, listed: Iterable[str], key: str) -> list[str]:
    return [] if key in islice(listed, MOST[kind]) else [_TOO_MANY[kind](most=MOST[kind])]


def _effects_elsewhere(entry: Feature, advice: str) -> list[str]:
    return [tr("It has no effects of its own. {advice}", advice=advice)] if entry.effects else []


def of_nation(book: Content, content: Content, key: str) -> Iterator[str]:
    nation = content.nations[key]
    yield from _of_any(content, nation, book.nations.get(key))
    yield from _past_the_limit("nations", content.nations, key)
    yield from _effects_elsewhere(nation, tr("Give them to an Advantage of that nation."))
    if len(set(nation.traits) & set(traits.TRAITS)) < len(nation.traits):
        yield tr("Its two Traits must differ.")
    if len(nation.languages) != len(content.languages) or 0 not in nation.languages:
        listed = ", ".join(map(tr_name, content.languages))
        yield tr(
            "The field languages is its native tongue, or a price for each of these, with 0 for its own: {languages}.",
            languages=listed,
        )


def of_skill(book: Content, content: Content, key: str) -> Iterator[str]:
    skill, original = content.skills[key], book.skills.get(key)
    yield from _of_any(content, skill, original)
    yield from _past_the_limit("skills", content.skills, key)
    yield from _effects_elsewhere(skill, tr("List them under masteries, by rank."))
    if original and bool(skill.fields) != bool(original.fields):
        yield tr("The Professions rely on whether it is learned by field. Leave fields out.")
    if original and not set(original.emphases) <= set(skill.emphases):
        yield tr(
            "The rules rely on the book's Emphases. Keep {emphases}, and add yours.",
            emphases=", ".join(original.emphases),
        )
    if original and not set(original.groups) <= set(skill.groups):
        yield tr(
            "The Professions rely on the book's groups. Keep {groups}, and add yours.",
            groups=", ".join(labels.groups(original.groups)),
        )
    books = (*original.emphases, *original.fields) if original else ()
    if any(_MISREAD.search(word) for word in (*skill.emphases, *skill.fields) if word not in books):
        yield tr("An Emphasis or a field would be misread on a typed sheet. Leave out ; , : ( ) | and /.")


def of_weapon(book: Content, content: Content, key: str) -> Iterator[str]:
    weapon = content.weapons[key]
    yield from _of_any(content, weapon, book.weapons.get(key))
    yield from _past_the_limit("weapons", content.weapons, key)
    if weapon.skill not in content.skills or content.skills[weapon.skill].fields:
        yield tr("It needs one skill, which is not learned by field.")
    if not (0 <= weapon.dr.rolled <= 10 and 0 <= weapon.dr.kept <= 10):
        yield tr("The field dr is from 0k0 to 10k10.")
    if weapon.reload and not weapon.range:
        yield tr("Only a weapon with a range is reloaded. Give it one, or set reload to 0.")


def _of_costs(costs: Iterable[int]) -> Iterator[str]:
    if any(later < earlier for earlier, later in pairwise(costs)):
        yield tr("The field costs is the whole price at each rank, so it never falls. Type it like 10 20 30.")


def of_quality(book: Content, content: Content, entry: Advantage) -> Iterator[str]:
    if entry.id in content.advantages and entry.id in content.disadvantages:
        yield tr("An Advantage and a Disadvantage cannot share a name. Choose another.")
        return
    original = book.qualities.get(entry.id)
    yield from _of_any(content, entry, original)
    yield from _of_costs(entry.costs)
    if not entry.costs and (original is None or original.costs):
        yield tr("The field costs is missing. Give its price in XP, or one for each rank.")
    elif entry.least > max(1, len(entry.costs)):
        yield tr("The field least is above its highest rank.")
    if original and entry.detail != original.detail:
        yield tr("The rules rely on what is named with it. Leave detail out.")
    elif not original and entry.detail in _LISTED_DETAILS:
        yield tr(
            "Only the book's Advantages take a {detail} from the rules' list. Use another word for detail.",
            detail=entry.detail,
        )
    fixed = entry.id in (*schools.SOLD, *heritage.KNACK_XP) or entry.source == "Arcana"
    if original and (fixed or not original.costs) and len(entry.costs) != len(original.costs):
        yield tr("The rules rely on its number of prices, which is {count}.", count=len(original.costs))
    if entry.variants and not entry.detail:
        yield tr("Variants need a detail: what one of them is called, such as kind.")
    for field, known in (("excludes", content.qualities), ("favours", {**content.nations, **content.backgrounds})):
        for key in sorted(set(getattr(entry, field)) - known.keys()):
            yield tr(
                "The field {field} names “{key}”, which is no entry's id. Use the entry's first name.",
                field=field,
                key=key,
            )


def of_school(book: Content, content: Content, key: str) -> Iterator[str]:
    school, original = content.schools[key], book.schools.get(key)
    yield from _of_any(content, school, original)
    yield from _effects_elsewhere(school, tr("Give them to its techniques."))
    yield from _of_costs(school.costs)
    for at, technique in enumerate(school.techniques):
        yield from of_feature(content, technique, original.techniques[at] if original else None)
    if len(school.costs) not in (0, len(RANKS)):
        yield tr("The field costs is the whole price at each of its three ranks. Type it like 10 20 30.")
    if school.teaches not in ((original.teaches,) if original else ("", schools.POSITION, schools.TRICK)):
        yield tr(
            "The field teaches is {position} or {trick}, and the book's schools keep theirs.",
            position=schools.POSITION,
            trick=schools.TRICK,
        )
