"""The entries that a hero is made of, and carries."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from rules.language.translate import tr
from rules.reference.topics import Topic
from rules.seventh_sea.adventuring.reputation import ranks
from rules.seventh_sea.content import catalogue
from rules.seventh_sea.content.amounts import Amount
from rules.seventh_sea.content.catalogue import Advantage, Armor, Dracheneisen, Gear, Maneuver, Weapon
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.effects import Feature
from rules.seventh_sea.content.traits import RINGS
from rules.seventh_sea.reference import effect_descriptions

_BANDS = ("0", "1-2", "3-4", "5-6", "7-8", "9-10")


def entry(content: Content, feature: Feature, kind: str, *facts: str, rank: str = "", see: Iterable[str] = ()) -> Topic:
    """A feature's topic: the facts of its kind, then whatever any feature can have."""
    lines = [*filter(None, facts), *effect_descriptions.lines(content, feature, rank)]
    return Topic(feature.name, kind, lines, feature.other_names, see=tuple(see), id=feature.id)


def listed(label: str, items: Iterable[object], between: str = ", ") -> str:
    said = between.join(map(str, items))
    return f"{label} {said}." if said else ""


def points_text(count: int) -> str:
    return tr("1 point") if count == 1 else tr("{count} points", count=count)


def _skills(content: Content) -> Iterator[Topic]:
    for skill in content.skills.values():
        masteries = (
            tr("Rank {rank}: {line}", rank=rank, line=line)
            for rank, effects in skill.masteries.items()
            for line in effect_descriptions.sentences(content, effects)
        )
        yield entry(
            content,
            skill,
            "skill",
            tr("{groups}; usually rolled with {trait}.", groups=", ".join(skill.groups), trait=skill.trait),
            listed(tr("Learned one field at a time, such as"), skill.fields),
            listed("Emphases:", [*skill.emphases, *([tr("any that you name")] if skill.open else [])]),
            tr("Masteries, which add up:") if skill.masteries else "",
            *masteries,
            see=(tr("Skill rolls"), "Emphases"),
        )


def _choice(text: str) -> str:
    """The data marks a player's choice with `?`."""
    if groups := re.fullmatch(r"\? ((?:[A-Z]\w+ ?)+?)( \(\?\))?", text):
        text = tr("any {split} skill{groups}", split=" or ".join(groups[1].split()), groups=groups[2] or "")
    text = text.replace(" (?)", tr(" with an Emphasis")).replace(": ?", tr(" (any field)"))
    return tr("any skill") if text == "?" else text.replace("? ", "" if "|" in text else "any ").replace("|", " or ")


def _origins(content: Content) -> Iterator[Topic]:
    see = (tr("Making a hero"),)
    for nation in content.nations.values():
        prices = zip(content.languages, nation.languages, strict=True)
        yield entry(
            content,
            nation,
            "nation",
            tr(
                "+1 {traits}. Integrity starts at {ranks}.",
                traits=" or ".join(nation.traits),
                ranks=ranks(nation.integrity),
            ),
            listed(tr("XP for a language:"), (f"{name} {cost or 'free'}" for name, cost in prices)),
            see=see,
        )
    for at, language in enumerate(content.languages):
        costs = (f"{nation.name} {nation.languages[at] or 'free'}" for nation in content.nations.values())
        yield Topic(language, "language", [listed(tr("XP to learn it, by nation:"), costs)], see=("Languages",))
    for each in content.backgrounds.values():
        gift = content.quality_name(each.advantage) + (f" {each.rank}" if each.rank > 1 else "")
        gives = tr(
            "+1 {trait}, the Advantage {gift}, and {money} {money2}.",
            trait=each.trait,
            gift=gift,
            money=each.money[0],
            money2=each.money[1],
        )
        yield entry(
            content,
            each,
            "Background",
            gives,
            listed("Outfit:", map(content.item_name, each.outfit)),
            see=(each.advantage, *see),
        )
    for trade in content.professions.values():
        yield entry(
            content,
            trade,
            "Profession",
            listed("Backgrounds:", [content.backgrounds[key].name for key in trade.backgrounds] or ["any"]),
            listed(tr("Skills at rank 1:"), map(_choice, map(content.skill_name, trade.skills)), "; "),
            listed("Outfit:", map(_choice, map(content.item_name, trade.outfit)), "; "),
            see=see,
        )
    for ready in content.ready_made.values():
        choose = tr("One of our own, not the book's. /character create offers it.")
        yield entry(
            content, ready, tr("ready-made hero"), choose, f"Choices: {ready.choices}.", f"Buys: {ready.buy}.", see=see
        )
    for ring, pair in RINGS.items():
        for trait in pair if len(pair) > 1 else ():
            [other] = set(pair) - {trait}
            skills = (skill.name for skill in content.skills.values() if skill.trait == trait)
            lines = [
                tr("The lower of this and {other} is the {ring} Ring.", other=other, ring=ring),
                listed(tr("Usually rolled with"), skills),
            ]
            yield Topic(trait, "Trait", [line for line in lines if line], see=(tr("Traits and Rings"),))


def _price(content: Content, quality: Advantage, verb: str) -> Iterator[str]:
    if quality.costs:
        costs = "/".join(map(str, quality.costs))
        yield (
            tr("{verb} {costs} XP, by rank.", verb=verb, costs=costs)
            if len(quality.costs) > 1
            else f"{verb} {costs} XP."
        )
    elif not any(variant.cost for variant in quality.variants.values()):
        yield tr("The book gives no fixed price, so the GM sets one.")
    if quality.favours:
        price = f"{quality.shift:+}" if quality.favoured is None else quality.favoured
        favoured = (catalogue.name_of(key, {**content.nations, **content.backgrounds}) for key in quality.favours)
        yield tr("For {favoured}: {price} XP.", favoured=", ".join(favoured), price=price)


def _quality(content: Content, quality: Advantage, kind: str, verb: str) -> Topic:
    needs = [
        *filter(None, [catalogue.name_of(quality.nation, content.nations)]),
        *map(content.quality_name, quality.needs),
    ]
    if quality.integrity:
        needs.append(tr("Integrity {ranks}", ranks=ranks(quality.integrity)))
    if quality.by_insight:
        needs.append(tr("an Insight Rank as high as its rank"))
    topic = entry(
        content,
        quality,
        kind,
        *_price(content, quality, verb),
        listed("Needs", needs),
        listed(tr("Rules out"), map(content.quality_name, quality.excludes)),
        tr("Only at creation.") if quality.at_creation else "",
        tr("Name with it: {detail}.", detail=quality.detail) if quality.detail else "",
        see=(tr("Advantages and Disadvantages"),),
    )
    variants = [
        " ".join(
            [
                f"{name} ({each.cost} XP):" if each.cost else f"{name}:",
                *(effect_descriptions.sentence(content, effect) for effect in each.effects),
            ]
        ).rstrip(":")
        for name, each in quality.variants.items()
    ]
    core = [tr("From the core rules, which this book assumes.")] if quality.source == "core" else []
    return replace(topic, lines=[*topic.lines, *variants, *core])


def _qualities(content: Content) -> Iterator[Topic]:
    yield from (_quality(content, each, "Advantage", "Costs") for each in content.advantages.values())
    yield from (_quality(content, each, "Disadvantage", "Pays") for each in content.disadvantages.values())
    for name in dict.fromkeys((*content.banned_advantages, *content.banned_disadvantages)):
        yield Topic(name, "unavailable", [tr("The core rules have it, but it is not available in Théah.")])


def _sold(gear: Gear) -> str:
    return tr("Price in {coin}: {price:,}.", coin=gear.coin, price=gear.price) if gear.price else ""


def weapon(content: Content, arm: Weapon) -> Topic:
    damage = f"DR {arm.dr}." if arm.dr.kept or arm.dr.flat else ""
    reach = ([tr("range {range} feet", range=arm.range)] if arm.range else []) + (
        [tr("thrown {thrown} feet", thrown=arm.thrown)] if arm.thrown else []
    )
    return entry(
        content,
        arm,
        "weapon",
        f"{', '.join([content.skill_name(arm.skill), arm.size, *arm.keywords, *reach])}. {damage}".strip(),
        "" if arm.strength is None else tr("It adds Strength to damage only up to {strength}.", strength=arm.strength),
        tr("It needs Strength {least_strength}.", least_strength=arm.least_strength) if arm.least_strength else "",
        tr("Reloading takes {actions}.", actions=effect_descriptions.actions(arm.reload)) if arm.reload else "",
        _sold(arm),
        see=("Attacks", arm.skill),
    )


def _armor(content: Content, armor: Armor, kind: str) -> Topic:
    ranged = tr(" (+{ranged_tn} against missiles)", ranged_tn=armor.ranged_tn) if armor.ranged_tn else ""
    hinders = ", ".join(effect_descriptions.circumstances(content, ("roll:skill", *armor.hinders)))
    return entry(
        content,
        armor,
        kind,
        tr("+{tn} Armor TN{ranged}", tn=armor.tn, ranged=ranged)
        + (tr(", and Reduction {reduction}", reduction=armor.reduction) if armor.reduction else "")
        + ".",
        tr("+{penalty} to the TN {hinders}.", penalty=armor.penalty, hinders=hinders) if armor.penalty else "",
        "Unfitted, it gives +{} Armor TN and +{} to those TNs.".format(*armor.unfitted) if armor.unfitted else "",
        tr("The Shields Emphasis doubles its bonus in Full Defense.") if kind == "shield" else "",
        _sold(armor),
        see=("Armor TN", *(["Shields"] if kind == "shield" else [])),
    )


def _forged(content: Content, row: Dracheneisen, kind: str) -> Topic:
    return entry(
        content,
        row,
        kind,
        tr("Costs {points_text} of Inheritance: Dracheneisen.", points_text=points_text(row.cost)),
        listed(
            "For:",
            [*map(content.item_name, row.items), *([tr("any {size} melee weapon", size=row.size)] if row.size else [])],
        ),
        tr("Its TN penalty is {eases} lower.", eases=row.eases) if row.eases else "",
    )


def _gear(content: Content) -> Iterator[Topic]:
    yield from (weapon(content, each) for each in (*content.weapons.values(), *content.props.values()))
    yield from (_armor(content, each, "armor") for each in content.armors.values())
    yield from (_armor(content, each, "shield") for each in content.shields.values())
    yield from (entry(content, each, "arrow", f"DR {each.dr}.", _sold(each)) for each in content.arrows.values())
    yield from (_forged(content, each, "dracheneisen") for each in content.dracheneisen.values())
    yield from (_forged(content, each, "dracheneisen") for each in content.modifications.values())
    for name in content.sundries:
        yield Topic(name, "sundry", [tr("Something for a Traveling Pack. It has no rules of its own.")])


def maneuver(content: Content, made: Maneuver, *facts: str) -> Topic:
    raises = f"Raises: {made.raises}." if made.raises else ""
    damage = tr("It deals {damage}, with nothing added.", damage=made.damage) if made.damage else ""
    return entry(
        content,
        made,
        "maneuver",
        *facts,
        raises,
        damage,
        tr("It combines with no other.") if made.alone else "",
        see=("Raises",),
    )


def _points(points: Amount, asks: str, least: int | None) -> str:
    said = effect_descriptions.signed(points).replace("current", tr("the points held"))
    return (
        tr("{said} points", said=said)
        + (tr(", where number is {asks}", asks=asks) if asks else "")
        + ("" if least is None else tr(", at least {least}", least=least))
    )


def _integrity_and_reputation(content: Content) -> Iterator[Topic]:
    for conduct in content.integrity_table:
        points = (f"{band}: {each:+}" for band, each in zip(_BANDS, conduct.points, strict=True))
        yield Topic(
            conduct.name,
            "Integrity",
            [listed(tr("Points, by Integrity Rank:"), points, "; ")],
            see=("Integrity",),
            id=conduct.id,
        )
    for row in content.reputation_table:
        yield Topic(
            row.name, "Reputation", [f"{_points(row.points, row.asks, row.least)}."], see=("Reputation",), id=row.id
        )


def _opponents(content: Content) -> Iterator[Topic]:
    add = tr("The GM adds one with /npc add template:.")
    for each in content.opponents.values():
        yield Topic(
            each.name,
            "template",
            [each.note, tr("One of our own, not the book's. {add}", add=add)],
            each.other_names,
            id=each.id,
        )
    for beast in content.beasts.values():
        abilities = (f"{each.name}: {effect_descriptions.paragraph(content, each)}" for each in beast.abilities)
        yield Topic(beast.name, "template", [beast.note, *abilities, add], beast.other_names, id=beast.id)


def topics(content: Content) -> Iterator[Topic]:
    yield from _skills(content)
    yield from _origins(content)
    yield from _qualities(content)
    yield from _gear(content)
    yield from (entry(content, each, "modifier") for each in content.core.values())
    yield from (
        entry(content, each, "stance", rank=tr("half the roll"), see=("Stances",)) for each in content.stances.values()
    )
    yield from (entry(content, each, "condition", rank="days") for each in content.conditions.values())
    yield from (maneuver(content, each) for each in content.maneuvers.values())
    yield from _integrity_and_reputation(content)
    yield from _opponents(content)
