"""The questions that make a hero before any XP is spent: origins, Profession, skills and outfit."""

from collections.abc import Collection, Generator, Sequence
from typing import Literal, NamedTuple

from rules.core import limits, names
from rules.core.errors import Breach, Refusal
from rules.core.names import Choice
from rules.language.formats import joined
from rules.language.translate import tr, tr_context, tr_name
from rules.seventh_sea.adventuring import gear, shopping
from rules.seventh_sea.adventuring.reputation import ranks
from rules.seventh_sea.character.goods import money
from rules.seventh_sea.character.sheet import Entry, Held, Hero, Item
from rules.seventh_sea.content import catalogue, labels, traits
from rules.seventh_sea.content.catalogue import F, Profession, Skill, Weapon
from rules.seventh_sea.content.content import TRAVELING_PACK, Changeable, Content
from rules.seventh_sea.creation.requirements import Require
from rules.seventh_sea.rolling import roll_requests

STARTING_XP = 50
Subject = Literal["nation", "trait", "background", "profession", "skill", "field", "emphasis", "item", "purchase"]


class Question(NamedTuple):
    hero: Hero
    """The sheet so far."""
    subject: Subject
    asks: str
    """What to call the thing asked for. It is only ever shown."""
    options: Sequence[Choice[str]] = ()
    """Each option's value is a few words about it."""
    free: bool = False
    """Whether an answer that is not listed will do."""
    others: Sequence[Choice[str]] = ()
    """Less likely options."""
    why_others: str = ""
    bought: tuple[str, ...] = ()
    """The last answers, which spent XP."""

    @property
    def spending(self) -> bool:
        return self.subject == "purchase"


Interview = Generator[Question, str, Hero]
"""Yields each question, is sent its answer, and returns the sheet that they make."""


def _chosen(asked: Question, typed: str) -> str:
    """The English name of the option that was typed, or the player's own words where those will do."""
    listed = [option._replace(value=option.name) for option in (*asked.options, *asked.others)]
    if asked.free:
        return names.exactly(typed, listed, any_language=False) or limits.name(typed, asked.asks)
    return names.pick(typed, listed, asked.asks)


def in_english(content: Content, asked: Question, typed: str) -> str:
    """An answer that has been accepted, in words that mean the same whatever language the campaign changes to."""
    if asked.subject == "skill":
        head, _, field = typed.partition(":")
        return catalogue.skill_named(catalogue.pick(_chosen(asked, head), content.skills, asked.asks), field)
    if asked.subject == "emphasis":
        skill = asked.hero.profession_skills[-1]
        return roll_requests.emphasis_named(content.skill_of(skill), typed, content.emphases_of(skill))
    return _chosen(asked, typed)


def _choose(asked: Question) -> Generator[Question, str, str]:
    typed = yield asked
    return _chosen(asked, typed)


def _offered(content: Content, kind: Changeable, entries: Collection[F]) -> list[F]:
    """Those that are not barred. A question must have an answer, so if all of them are, it is all of them."""
    return [entry for entry in entries if content.offers(kind, entry.id)] or list(entries)


def _raised(hero: Hero, trait: str) -> Hero:
    return hero.but(traits={**hero.traits, trait: hero.bought(trait) + 1})


def _any_skill(content: Content, hero: Hero, groups: list[str]) -> Generator[Question, str, tuple[Skill, str]]:
    fitting = [
        skill
        for skill in sorted(content.skills.values(), key=lambda skill: names.fold(skill.label))
        if skill.id not in hero.profession_skills and (not groups or set(groups) & set(skill.groups))
    ]
    fitting = _offered(content, "skills", fitting)
    what = tr("{group} skill", group=names.listing(labels.groups(groups), "or")) if groups else tr("skill")
    typed = yield Question(
        hero, "skill", what, [labels.choice(skill.name, skill.summary, skill.other_names) for skill in fitting]
    )
    head, _, field = typed.partition(":")
    return names.pick(head, catalogue.choices(fitting), what), field.strip() or "?"


def _learn(content: Content, hero: Hero, slot: str) -> Interview:
    slot, emphasis = roll_requests.split_emphasis(slot)
    if slot.startswith("?"):
        skill, field = yield from _any_skill(content, hero, slot.split()[1:])
    else:
        skill, field = content.skill_of(slot), slot.partition(": ")[2]
    if skill.fields and field == "?":
        unknown = [
            labels.choice(f, "", (f"{skill.name}: {f}", f"{skill.id}: {f}", content.skill_name(f"{skill.id}: {f}")))
            for f in skill.fields
            if f"{skill.id}: {f}" not in hero.skills
        ]
        field = (
            yield from _choose(Question(hero, "field", tr("field of {skill}", skill=skill.label), unknown, free=True))
        ).rpartition(":")[2]
    name = catalogue.skill_named(skill, limits.name(field, tr("field")) if skill.fields else "", hero.skills)
    if name in hero.skills:
        raise Refusal(
            tr("{hero} already has {skill}. Choose another.", hero=hero.name, skill=content.skill_name(name)),
            "skill-known",
        )
    hero = hero.but(skills={**hero.skills, name: 1}, profession_skills=(*hero.profession_skills, name))
    if emphasis == "?":
        options = [labels.choice(each, "") for each in content.emphases_of(name)]
        typed = yield Question(
            hero,
            "emphasis",
            tr("Emphasis of {skill}", skill=content.skill_name(name)),
            options,
            skill.open or bool(skill.fields),
        )
        emphasis = roll_requests.emphasis_named(skill, typed, content.emphases_of(name))
    return hero.but(emphases={**hero.emphases, name: (emphasis,)}) if emphasis else hero


def _outfit(content: Content, hero: Hero, slot: str) -> Interview:
    if slot.startswith("?"):
        what = slot.removeprefix("? ")
        listed = {
            "weapon": sorted(content.weapons, key=lambda key: names.fold(content.item_name(key))),
            "armor": list(content.armors),
            "shield": list(content.shields),
        }.get(what)
        wares = _offered(content, "weapons", [content.gear[key] for key in listed or what.split("|")])
        options = {labels.choice(each.name, shopping.note(content, each.id), each.other_names): each for each in wares}
        skilled = [option for option, each in options.items() if isinstance(each, Weapon) and each.skill in hero.skills]
        others = [each for each in options if skilled and each not in skilled]
        asks = tr("weapon") if what == "weapon" else tr("shield") if what == "shield" else tr("armor")
        asked = Question(hero, "item", asks, skilled or [*options], others=others, why_others=tr("Unskilled"))
        slot = names.pick((yield from _choose(asked)), catalogue.ids(wares), asks)
    return gear.stowed(content, hero, Item(name=slot))


def _origins(content: Content, hero: Hero) -> Interview:
    options = [
        labels.choice(
            n.name,
            tr(
                "+1 {traits}; Integrity {ranks}",
                traits=joined([*map(tr_name, n.traits)], "or"),
                ranks=ranks(n.integrity),
            ),
            n.other_names,
        )
        for n in _offered(content, "nations", content.nations.values())
    ]
    nation = catalogue.pick(
        (yield from _choose(Question(hero, "nation", tr("nation"), options))), content.nations, tr("nation")
    )
    hero = hero.but(nation=nation.id, integrity=nation.integrity)
    options = [labels.choice(trait, traits.USES[trait]()) for trait in nation.traits]
    hero = _raised(hero, (yield from _choose(Question(hero, "trait", tr("Trait to raise"), options))))
    options = [
        labels.choice(
            b.name, f"+1 {tr_name(b.trait)}; {content.quality_name(b.advantage)}; {money(*b.money)}", b.other_names
        )
        for b in content.backgrounds.values()
    ]
    chosen = yield from _choose(Question(hero, "background", tr("Background"), options))
    background = catalogue.pick(chosen, content.backgrounds, tr("Background"))
    return _raised(hero, background.trait).but(
        background=background.id,
        advantages=(Held(name=background.advantage, rank=background.rank),),
        purse={background.money[1]: background.money[0]},
    )


def _teaches(content: Content, profession: Profession) -> str:
    named = (roll_requests.split_emphasis(slot)[0].removesuffix(": ?") for slot in profession.skills if slot[0] != "?")
    weapons = [tr("weapon skills")] if any(slot.startswith("? Weapon") for slot in profession.skills) else []
    return ", ".join(dict.fromkeys((*weapons, *map(content.skill_name, named))))


def questions(content: Content, name: str, seat: int | None, require: Require) -> Interview:
    ledger = (Entry(what=tr_context("line of the XP ledger", "Creation"), xp=STARTING_XP),)
    hero = yield from _origins(content, Hero(id=0, name=name, seat=seat, ledger=ledger))
    options = {
        labels.choice(each.name, _teaches(content, each), each.other_names): each
        for each in content.professions.values()
    }
    usual = [option for option, each in options.items() if hero.background in each.backgrounds]
    others = [each for each in options if each not in usual]
    asked = Question(
        hero, "profession", tr("Profession"), usual, others=others, why_others=tr("Others, with the GM's leave")
    )
    profession = catalogue.pick((yield from _choose(asked)), content.professions, tr("Profession"))
    backgrounds = [content.backgrounds[key].label for key in profession.backgrounds]
    require(
        hero.background in profession.backgrounds,
        tr(
            "{profession} is for the {backgrounds} Background. Choose another.",
            profession=profession.label,
            backgrounds=names.listing(backgrounds, "or"),
        ),
        Breach("wrong-background", "Making a hero", hero.id, profession.id),
    )
    hero = hero.but(profession=profession.id)
    # Fixed skills come first, so that a free choice cannot take one of them.
    for slot in sorted(profession.skills, key=lambda slot: "?" in slot.partition("(")[0]):
        hero = yield from _learn(content, hero, slot)
    extras = [item for item in content.backgrounds[hero.background].outfit if item not in profession.outfit]
    # What was chosen goes in hand before the knife that everyone gets.
    for slot in sorted((*profession.outfit, TRAVELING_PACK, *extras), key=lambda slot: slot[0] != "?"):
        hero = yield from _outfit(content, hero, slot)
    return hero
