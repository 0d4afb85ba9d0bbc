"""The entries that a hero is made of."""

from collections.abc import Iterator
from dataclasses import replace

from rules.language.formats import joined
from rules.language.translate import Message, book_name, headed, tr, tr_context, tr_name, tr_plural, tr_text
from rules.reference.topics import Topic
from rules.seventh_sea.adventuring.reputation import ranks
from rules.seventh_sea.character import goods
from rules.seventh_sea.content import catalogue, labels
from rules.seventh_sea.content.catalogue import (
    Advantage,
    Maneuver,
    ReputationRow,
    Variant,
)
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.traits import RINGS
from rules.seventh_sea.reference import effect_descriptions, gear
from rules.seventh_sea.reference.entries import bare_entry, entry, listed

_BANDS = ("0", "1-2", "3-4", "5-6", "7-8", "9-10")
_OUTFIT = Message("Outfit: {items}.")
_ANY_GEAR = {"? weapon": Message("any weapon"), "? armor": Message("any armor"), "? shield": Message("any shield")}


def _skills(content: Content) -> Iterator[Topic]:
    for skill in content.skills.values():
        masteries = (
            tr("Rank {rank}: {effect}", rank=rank, effect=line)
            for rank, effects in skill.masteries.items()
            for line in effect_descriptions.sentences(content, effects)
        )
        emphases = [*map(tr_name, skill.emphases), *([tr("any that you name")] if skill.open else [])]
        groups = ", ".join(labels.groups(skill.groups))
        yield entry(
            content,
            skill,
            book_name("skill"),
            tr("{groups}; usually rolled with {trait}.", groups=groups, trait=tr_name(skill.trait)),
            listed(Message("Learned one field at a time, such as {items}."), map(tr_name, skill.fields)),
            listed(Message("Emphases: {items}."), emphases),
            tr("Masteries, which add up:") if skill.masteries else "",
            *masteries,
            see=("Skill rolls", "Emphases"),
        )


def _profession_skill(content: Content, text: str) -> str:
    """The data marks a player's choice with `?`."""
    skill, _, emphasis = text.removesuffix(")").partition(" (")
    if skill == "?":
        said = tr("any skill")
    elif skill.startswith("? "):
        said = tr("any {groups} skill", groups=joined(labels.groups(skill.split()[1:]), "or"))
    elif skill.endswith(": ?"):
        said = tr("{skill} (any field)", skill=content.skill_of(skill).label)
    else:
        said = content.skill_name(skill)
    if emphasis == "?":
        return tr("{skill} with an Emphasis", skill=said)
    return f"{said} ({tr_name(emphasis)})" if emphasis else said


def _profession_item(content: Content, text: str) -> str:
    if text in _ANY_GEAR:
        return _ANY_GEAR[text]()
    return joined([content.item_name(key) for key in text.removeprefix("? ").split("|")], "or")


def _language_price(name: str, xp: int) -> str:
    return f"{name} {xp or tr_context('costing no XP', 'free')}"


def _nations(content: Content) -> Iterator[Topic]:
    for nation in content.nations.values():
        prices = map(_language_price, map(tr_name, content.languages), nation.languages)
        traits = joined([tr_name(trait) for trait in nation.traits], "or")
        yield entry(
            content,
            nation,
            book_name("nation"),
            tr("+1 {traits}. Integrity starts at {rank}.", traits=traits, rank=ranks(nation.integrity)),
            listed(Message("XP for a language: {items}."), prices),
            see=("Making a hero",),
        )
    for at, language in enumerate(content.languages):
        costs = (_language_price(nation.label, nation.languages[at]) for nation in content.nations.values())
        lines = [listed(Message("XP to learn it, by nation: {items}."), costs)]
        yield Topic(language, book_name("language"), lines, see=("Languages",))


def _origins(content: Content) -> Iterator[Topic]:
    see = ("Making a hero",)
    for each in content.backgrounds.values():
        gives = tr(
            "+1 {trait}, the Advantage {advantage}, and {money}.",
            trait=tr_name(each.trait),
            advantage=content.quality_name(each.advantage) + (f" {each.rank}" if each.rank > 1 else ""),
            money=goods.money(*each.money),
        )
        outfit = listed(_OUTFIT, map(content.item_name, each.outfit))
        yield entry(content, each, book_name("Background"), gives, outfit, see=(each.advantage, *see))
    for trade in content.professions.values():
        backgrounds = (content.backgrounds[key].label for key in trade.backgrounds)
        skills = (_profession_skill(content, text) for text in trade.skills)
        yield entry(
            content,
            trade,
            book_name("Profession"),
            listed(Message("Backgrounds: {items}."), backgrounds) or tr("Backgrounds: any."),
            listed(Message("Skills at rank 1: {items}."), skills, "; "),
            listed(_OUTFIT, (_profession_item(content, text) for text in trade.outfit), "; "),
            see=see,
        )
    for ready in content.ready_made.values():
        yield entry(
            content,
            ready,
            book_name("ready-made hero"),
            tr("One of our own, not the book's. /character create offers it."),
            tr("Choices: {choices}.", choices=labels.typed_list(ready.choices)),
            tr("Buys: {purchases}.", purchases=labels.typed_list(ready.buy)),
            see=see,
        )


def _traits(content: Content) -> Iterator[Topic]:
    for ring, pair in RINGS.items():
        for trait in pair if len(pair) > 1 else ():
            [other] = set(pair) - {trait}
            skills = (skill.label for skill in content.skills.values() if skill.trait == trait)
            lines = [
                tr("The lower of this and {trait} is the {ring} Ring.", trait=tr_name(other), ring=tr_name(ring)),
                listed(Message("Usually rolled with {items}."), skills),
            ]
            yield Topic(trait, book_name("Trait"), [line for line in lines if line], see=("Traits and Rings",))


def _price(content: Content, quality: Advantage) -> Iterator[str]:
    xp, pays = "/".join(map(str, quality.costs)), quality.id in content.disadvantages
    if len(quality.costs) > 1:
        yield tr("Pays {xp} XP, by rank.", xp=xp) if pays else tr("Costs {xp} XP, by rank.", xp=xp)
    elif quality.costs:
        yield tr("Pays {xp} XP.", xp=xp) if pays else tr("Costs {xp} XP.", xp=xp)
    elif not any(variant.cost for variant in quality.variants.values()):
        yield tr("The book gives no fixed price, so the GM sets one.")
    if quality.favours:
        price = f"{quality.shift:+}" if quality.favoured is None else quality.favoured
        favoured = (catalogue.name_of(key, {**content.nations, **content.backgrounds}) for key in quality.favours)
        yield tr("For {origins}: {xp} XP.", origins=", ".join(favoured), xp=price)


def _variant(content: Content, name: str, variant: Variant) -> str:
    heading = tr("{name} ({xp} XP)", name=tr_name(name), xp=variant.cost) if variant.cost else tr_name(name)
    effects = " ".join(effect_descriptions.sentences(content, variant.effects))
    return headed(heading, effects) if effects else heading


def _quality(content: Content, quality: Advantage, kind: str) -> Topic:
    needs = [
        *filter(None, [catalogue.name_of(quality.nation, content.nations)]),
        *map(content.quality_name, quality.needs),
    ]
    if quality.integrity:
        needs.append(tr("Integrity {rank}", rank=ranks(quality.integrity)))
    if quality.by_insight:
        needs.append(tr("an Insight Rank as high as its rank"))
    topic = entry(
        content,
        quality,
        kind,
        *_price(content, quality),
        listed(Message("Needs {items}."), needs),
        listed(Message("Rules out {items}."), map(content.quality_name, quality.excludes)),
        tr("Only at creation.") if quality.at_creation else "",
        tr("Name with it: {detail}.", detail=quality.detail_label) if quality.detail else "",
        see=("Advantages and Disadvantages",),
    )
    variants = (_variant(content, name, each) for name, each in quality.variants.items())
    core = [tr("From the core rules, which this book assumes.")] if quality.source == "core" else []
    return replace(topic, lines=[*topic.lines, *variants, *core])


def _qualities(content: Content) -> Iterator[Topic]:
    yield from (_quality(content, each, book_name("Advantage")) for each in content.advantages.values())
    yield from (_quality(content, each, book_name("Disadvantage")) for each in content.disadvantages.values())
    for name in dict.fromkeys((*content.banned_advantages, *content.banned_disadvantages)):
        lines = [tr("The core rules have it, but it is not available in Théah.")]
        yield Topic(name, book_name("unavailable"), lines, shown_as=labels.shown(name))


def maneuver(content: Content, made: Maneuver, *facts: str) -> Topic:
    return entry(
        content,
        made,
        book_name("maneuver"),
        *facts,
        tr("Raises: {raises}.", raises=made.raises) if made.raises else "",
        tr("It deals {dice}, with nothing added.", dice=made.damage) if made.damage else "",
        tr("It combines with no other.") if made.alone else "",
        see=("Raises",),
    )


def _reputation_points(row: ReputationRow) -> str:
    amount = effect_descriptions.Formulas({"current": tr("the points held")}).signed(row.points)
    parts = [tr_plural("{amount} point", "{amount} points", effect_descriptions.count_of(row.points), amount=amount)]
    # Translators: "number" is the word of a formula, such as "+number/2".
    parts += [tr("where number is {meaning}", meaning=tr_text(row.asks))] if row.asks else []
    parts += [] if row.least is None else [tr("at least {amount}", amount=row.least)]
    return ", ".join(parts) + "."


def _integrity_and_reputation(content: Content) -> Iterator[Topic]:
    for conduct in content.integrity_table:
        points = (headed(band, f"{each:+}") for band, each in zip(_BANDS, conduct.points, strict=True))
        lines = [listed(Message("Points, by Integrity Rank: {items}."), points, "; ")]
        yield Topic(conduct.name, "Integrity", lines, see=("Integrity",), id=conduct.id)
    for row in content.reputation_table:
        yield Topic(
            row.name, "Reputation", [_reputation_points(row)], see=("Reputation",), id=row.id, shown_as=row.label
        )


def _opponents(content: Content) -> Iterator[Topic]:
    kind, add = book_name("template"), tr("The GM adds one with /npc add template:.")
    ours = tr("One of our own, not the book's.")
    for each in content.opponents.values():
        yield bare_entry(each, kind, [labels.typed_list(each.note), f"{ours} {add}"])
    for beast in content.beasts.values():
        abilities = (headed(each.label, effect_descriptions.paragraph(content, each)) for each in beast.abilities)
        yield bare_entry(beast, kind, [labels.typed_list(beast.note), *abilities, add])


def topics(content: Content) -> Iterator[Topic]:
    yield from _skills(content)
    yield from _nations(content)
    yield from _origins(content)
    yield from _traits(content)
    yield from _qualities(content)
    yield from gear.topics(content)
    yield from (entry(content, each, book_name("modifier")) for each in content.core.values())
    for each in content.stances.values():
        yield entry(content, each, book_name("stance"), rank=tr("half the roll"), see=("Stances",))
    yield from (entry(content, each, book_name("condition"), rank=tr("days")) for each in content.conditions.values())
    yield from (maneuver(content, each) for each in content.maneuvers.values())
    yield from _integrity_and_reputation(content)
    yield from _opponents(content)
