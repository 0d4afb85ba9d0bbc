"""Reading what was typed for a roll."""

import re
from dataclasses import dataclass
from functools import partial

from rules.core import limits, names
from rules.core.errors import Refusal
from rules.core.names import Choice
from rules.language.translate import tr, tr_name
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.content import catalogue, labels, traits
from rules.seventh_sea.content.catalogue import Skill
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.roll_and_keep import Pool
from rules.seventh_sea.rolling import plans
from rules.seventh_sea.rolling.plans import RollRequest, SoulUse

MOST_RAISES = 20
_EMPHASIS = re.compile(r"(.*?)\s*\((.*)\)\s*(.*)")
_STRAY_EMPHASES = {
    "mass battle": "Mass Combat",
    "naval combat": "Naval Warfare",
    "knife": "Dagger",
    "cutlass": "Saber",
    "claymore": "Greatsword",
    "flintlock musket": "Musket",
    "flintlock pistol": "Pistol",
    "blowguns": "Blowgun",
    "throwing blades": "Throwing Blade",
    "throwing knives": "Throwing Blade",
}


def split_emphasis(typed: str) -> tuple[str, str]:
    """`Investigation (Notice) 3` is `Investigation 3` and `Notice`."""
    found = _EMPHASIS.fullmatch(typed)
    return (f"{found[1]} {found[3]}".strip(), found[2].strip()) if found else (typed, "")


def shown(typed: str) -> str:
    """A roll or a purchase that is written in English, such as `Guns (Pistol)/Agility`, in the current language."""
    typed, slash, trait = typed.partition("/")
    name, emphasis = split_emphasis(typed)
    return labels.shown(name) + (f" ({tr_name(emphasis)})" if emphasis else "") + slash + tr_name(trait)


def emphasis_named(skill: Skill, typed: str, known: tuple[str, ...] = ()) -> str:
    typed = _STRAY_EMPHASES.get(names.fold(typed), typed)
    listed = catalogue.words(dict.fromkeys((*known, *skill.emphases)))
    if skill.open or skill.fields:
        return names.exactly(typed, listed, any_language=False) or limits.name(typed, tr("Emphasis"))
    return names.pick(typed, listed, tr("{skill} Emphasis", skill=skill.label))


def _choice(content: Content, skill: str, emphasis: str = "") -> Choice[str]:
    request, key = RollRequest(skill=skill, emphasis=emphasis), f"{skill} ({emphasis})" if emphasis else skill
    return Choice(request.typed(content), key, (key,), translated=partial(request.shown, content))


def rollable(content: Content, hero: Hero | None) -> list[Choice[str]]:
    """A character's skills, best first, each followed by its Emphases; then Traits, Rings and the other skills."""
    own: list[Choice[str]] = []
    for key in sorted(hero.skills, key=lambda key: -hero.skills[key]) if hero else []:
        own += (_choice(content, key, emphasis) for emphasis in ("", *(hero.emphases.get(key, ()) if hero else ())))
    offered = (skill for skill in content.skills.values() if content.offers("skills", skill.id))
    others = catalogue.ids(skill for skill in offered if not (hero and skill.id in hero.skills))
    return [*own, *traits.ROLLABLE, *others]


def known_skills(content: Content, hero: Hero) -> list[Choice[str]]:
    return [_choice(content, key) for key in hero.skills]


def _named(content: Content, hero: Hero, typed: str) -> str:
    if typed in hero.skills or typed in content.skills:
        return typed
    head, _, field = typed.partition(":")
    bare = [choice for choice in rollable(content, hero) if "(" not in choice.value]
    if field.strip() and not any(choice.value in hero.skills for choice in names.matches(typed, bare)):
        return catalogue.skill_named(catalogue.pick(head, content.skills, tr("skill")), field, hero.skills)
    return names.pick(typed, bare if names.matches(typed, bare) else rollable(content, hero), tr("skill or Trait"))


def named(content: Content, hero: Hero, typed: str, trait: str = "") -> RollRequest:
    """A skill with its usual Trait, or a bare Trait or Ring. `Athletics/Agility` names both."""
    typed, _, after = limits.text(typed, tr("skill")).partition("/")
    typed, emphasis = split_emphasis(typed.strip())
    name, found = split_emphasis(_named(content, hero, typed))
    if name in traits.TRAITS or name in traits.RINGS:
        if trait or after:
            raise Refusal(
                tr(
                    "{trait} is rolled on its own. Name a skill to go with a Trait, or leave trait: out.",
                    trait=tr_name(name),
                ),
                "trait-with-trait",
            )
        return RollRequest(trait=name)
    skill = content.skill_of(name)
    emphasis = emphasis_named(skill, emphasis, hero.emphases.get(name, ())) if emphasis else found
    usual = "Awareness" if emphasis == "Confessions" else skill.trait
    chosen = names.pick(trait or after, traits.ROLLABLE, tr("Trait")) if trait or after else usual
    return RollRequest(skill=name, trait=chosen, emphasis=emphasis)


def circumstances(table: SeaTable, hero: Hero, request: RollRequest) -> dict[str, str]:
    return plans.stats_for(table, hero, request).circumstances()


def bonus_parts(typed: str) -> tuple[plans.Part, ...]:
    return (plans.part(tr("bonus"), Pool.read(typed), "bonus"),) if typed else ()


def checked_tn(tn: int | None) -> int | None:
    return None if tn is None else limits.amount(tn, tr("TN"), least=0)


def checked_raises(raises: int) -> int:
    return limits.amount(raises, tr("number of Raises"), least=0, most=MOST_RAISES)


@dataclass(frozen=True)
class RollOptions:
    """All that can be typed for a roll besides its skill, and what a rule adds to that."""

    trait: str = ""
    tn: int | None = None
    raises: int = 0
    free_raises: int = 0
    soul: SoulUse = ""
    about: str = ""
    bonus: str = ""
    lowest: bool = False
    secret: bool = False
    tags: tuple[str, ...] = ()
    target: int | None = None
    helpers: str = ""
    task: str = ""
    their_skill: str = ""
    label: str = ""


NO_OPTIONS = RollOptions()


def read(table: SeaTable, hero: Hero, skill: str, options: RollOptions = NO_OPTIONS) -> RollRequest:
    request = named(table.content, hero, skill, options.trait).but(
        tn=checked_tn(options.tn),
        raises=checked_raises(options.raises),
        free_raises=checked_raises(options.free_raises),
        soul=options.soul,
        parts=bonus_parts(options.bonus),
        lowest=options.lowest,
        secret=options.secret,
        tags=options.tags,
        target=options.target,
        label=options.label,
    )
    if options.about:
        offered = labels.circumstance_choices(circumstances(table, hero, request))
        request = request.but(
            about=tuple(names.pick_all(options.about, offered, tr("circumstance that changes this roll")))
        )
    helpers = tuple(helper.id for helper in table.find_all(options.helpers))
    return request.but(helpers=helpers, task=options.task, their_skill=options.their_skill)
