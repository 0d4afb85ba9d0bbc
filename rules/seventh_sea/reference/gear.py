"""The entries of what a hero carries."""

from collections.abc import Iterator

from rules.language.translate import Message, book_name, tr, tr_name, tr_plural
from rules.reference.topics import Topic
from rules.seventh_sea.content import labels
from rules.seventh_sea.content.catalogue import Armor, Dracheneisen, Gear, Weapon
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.reference import circumstances, effect_descriptions
from rules.seventh_sea.reference.entries import entry, listed


def _sold(gear: Gear) -> str:
    return tr("Price in {coin}: {price:,}.", coin=tr_name(gear.coin), price=gear.price) if gear.price else ""


def _weapon(content: Content, arm: Weapon) -> Topic:
    facts = [content.skill_name(arm.skill), tr_name(arm.size, labels.SIZE), *map(tr_name, arm.keywords)]
    facts += [tr_plural("range {count} foot", "range {count} feet", arm.range)] if arm.range else []
    facts += [tr_plural("thrown {count} foot", "thrown {count} feet", arm.thrown)] if arm.thrown else []
    damage = tr("DR {dice}", dice=arm.dr) + "." if arm.dr.kept or arm.dr.flat else ""
    return entry(
        content,
        arm,
        book_name("weapon"),
        f"{', '.join(facts)}. {damage}".strip(),
        "" if arm.strength is None else tr("It adds Strength to damage only up to {rank}.", rank=arm.strength),
        tr("It needs Strength {rank}.", rank=arm.least_strength) if arm.least_strength else "",
        tr("Reloading takes {actions}.", actions=effect_descriptions.actions(arm.reload)) if arm.reload else "",
        _sold(arm),
        see=("Attacks", arm.skill),
    )


def _protection(armor: Armor) -> str:
    bonus = tr("+{bonus} Armor TN", bonus=armor.tn)
    if armor.ranged_tn:
        bonus = tr("+{bonus} Armor TN (+{ranged} against missiles)", bonus=armor.tn, ranged=armor.ranged_tn)
    if armor.reduction:
        return tr("{armor_tn}, and Reduction {reduction}.", armor_tn=bonus, reduction=armor.reduction)
    return f"{bonus}."


def _armor(content: Content, armor: Armor, kind: str) -> Topic:
    facts, is_shield = [_protection(armor)], armor.id in content.shields
    if armor.penalty:
        where = ", ".join(circumstances.phrases(content, ("roll:skill", *armor.hinders)))
        # Translators: the circumstances are phrases such as "on skill rolls, with Athletics".
        facts.append(tr("+{penalty} to the TN {circumstances}.", penalty=armor.penalty, circumstances=where))
    if armor.unfitted:
        tn, penalty = armor.unfitted
        facts.append(tr("Unfitted, it gives +{bonus} Armor TN and +{penalty} to those TNs.", bonus=tn, penalty=penalty))
    if is_shield:
        facts.append(tr("The Shields Emphasis doubles its bonus in Full Defense."))
    return entry(content, armor, kind, *facts, _sold(armor), see=("Armor TN", *(["Shields"] if is_shield else [])))


def _forged(content: Content, row: Dracheneisen) -> Topic:
    items = [content.item_name(key) for key in row.items]
    items += [tr("any {size} melee weapon", size=tr_name(row.size, labels.SIZE))] if row.size else []
    return entry(
        content,
        row,
        book_name("dracheneisen"),
        tr_plural(
            "Costs {count} point of Inheritance: Dracheneisen.",
            "Costs {count} points of Inheritance: Dracheneisen.",
            row.cost,
        ),
        listed(Message("For: {items}."), items),
        tr("Its TN penalty is {amount} lower.", amount=row.eases) if row.eases else "",
    )


def topics(content: Content) -> Iterator[Topic]:
    yield from (_weapon(content, each) for each in (*content.weapons.values(), *content.props.values()))
    yield from (_armor(content, each, book_name("armor")) for each in content.armors.values())
    yield from (_armor(content, each, book_name("shield")) for each in content.shields.values())
    for arrow in content.arrows.values():
        yield entry(content, arrow, book_name("arrow"), tr("DR {dice}", dice=arrow.dr) + ".", _sold(arrow))
    yield from (_forged(content, each) for each in (*content.dracheneisen.values(), *content.modifications.values()))
    for name in content.sundries:
        yield Topic(name, book_name("sundry"), [tr("Something for a Traveling Pack. It has no rules of its own.")])
