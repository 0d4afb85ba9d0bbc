"""An attack as it is declared, and the attack, Parry and damage rolls that it comes to."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from rules.by_post import positions
from rules.core import limits, names
from rules.core.errors import Breach, Refusal
from rules.core.model import Model
from rules.core.names import Choice
from rules.dice.labels import read_label
from rules.language.translate import Message, book_name, tr, tr_context, tr_name
from rules.seventh_sea.adventuring import gear
from rules.seventh_sea.character import arms, schools
from rules.seventh_sea.character.sheet import Hero, Item
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.content import catalogue, labels
from rules.seventh_sea.content.catalogue import Maneuver
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.effects import Feature, FlagName, OverrideEffect
from rules.seventh_sea.content.roll_and_keep import Pool
from rules.seventh_sea.content.swordsman_schools import Feat
from rules.seventh_sea.effects import defences
from rules.seventh_sea.effects.effective_stats import EffectiveStats
from rules.seventh_sea.rolling import plans, roll_requests
from rules.seventh_sea.rolling.plans import Part, Plan, RollRequest, SoulUse

STANDARD_ARROW = "Standard Arrow"
RIPOSTE_RAISES = 3
UNAWARE = book_name("an unaware target")
NATURAL = Item(name="Unarmed", place="hand", count=0)
"""The attack of a creature whose pools the GM gave outright."""
_OFF_HAND = {"Small": 5, "Medium": 10, "Large": 15}
_WAIVED: Mapping[FlagName, Message] = {
    "no off-hand penalty": Message("{feature}: no off-hand penalty"),
    "no main-hand penalty": Message("{feature}: no main-hand penalty"),
    "no Reach penalty": Message("{feature}: no Reach penalty"),
}


def _family(maneuver_id: str) -> str:
    """The variants of one maneuver have ids of the form `family: variant`."""
    return maneuver_id.partition(":")[0]


class Blow(Model):
    """One declared attack: by whom, on whom, with what, and how."""

    attacker: int
    target: int
    weapon: Item
    maneuvers: tuple[str, ...] = ()
    damage_raises: int = 0
    free_raises: int = 0
    soul: SoulUse = ""
    about: tuple[str, ...] = ()
    bonus: tuple[Part, ...] = ()
    thrown: bool = False
    feet: int = 0
    arrow: str = ""
    gentle: bool = False
    """Keep the lowest damage dice."""
    riposte: bool = False
    bolt: Pool | None = None
    """The pool for both the attack and the damage of a sorcerer's missile."""
    cover: tuple[int, int] = (0, 0)
    """What the GM adds to Armor TN and to Reduction for cover, range or darkness."""
    cramped: int = 0
    """The GM's TN penalty for a Reach weapon, which the book names and does not give."""
    label: str = ""

    def feats(self, content: Content) -> list[Feat]:
        return [content.feats[name] for name in self.maneuvers if name in content.feats]

    def slow(self, content: Content) -> bool:
        return any(feat.slow for feat in self.feats(content))

    def raises(self, content: Content) -> int:
        maneuvers = sum(content.all_maneuvers[name].raises for name in self.maneuvers)
        return self.damage_raises + maneuvers + RIPOSTE_RAISES * self.riposte

    def ranged(self, content: Content) -> bool:
        return self.thrown or bool(self.bolt or arms.weapon(content, self.weapon).range)

    @property
    def natural(self) -> bool:
        return self.weapon == NATURAL

    def features(self, content: Content) -> list[Feature]:
        return [
            *(content.all_maneuvers[name] for name in self.maneuvers),
            *([content.arrows[self.arrow]] if self.arrow else []),
        ]

    @property
    def called_shots(self) -> list[str]:
        return [key for key in self.maneuvers if _family(key) == "Called Shot"]

    def tags(self, content: Content) -> tuple[str, ...]:
        tags = [f"maneuver:{each}" for name in self.maneuvers for each in (name, _family(name))]
        marks = {
            "attack:ranged" if self.ranged(content) else "attack:melee": True,
            "attack:thrown": self.thrown,
            "attack:off hand": self.weapon.place in ("off hand", "worn"),
            "attack:beyond 250": self.feet > 250,
            "attack:just loaded": self.ranged(content) and self.weapon.unloaded,
            "maneuver:Riposte": self.riposte,
        }
        return (*tags, *(tag for tag, on in marks.items() if on))


def weapons(content: Content, hero: Hero) -> list[Choice[Item]]:
    """What a character could strike with, the likeliest first."""
    held = [
        choice
        for choice in gear.carried(content, hero)
        if (item := choice.value).name not in content.armors
        and (
            arms.listed(content, item.name)
            or item.name in content.shields
            or item.dr
            or item.place in ("hand", "off hand")
        )
    ]
    fists = names.from_book("Unarmed", arms.UNARMED, (names.NONE, book_name("fists")))
    if hero.profile.attack:
        return [names.worded(Message("Own attack"), NATURAL), *held]
    ready = [choice for choice in held if choice.value.place == "hand" and not choice.value.broken]
    return [*ready, *(choice for choice in held if choice not in ready), fists] if ready else [fists, *held]


def maneuvers_known(content: Content, hero: Hero) -> list[Choice[Maneuver]]:
    taught = (feat for feat in content.feats.values() if schools.knows(content, hero, feat.taught_by))
    return catalogue.choices([*content.maneuvers.values(), *taught])


def arrows(content: Content, hero: Hero) -> list[Choice[str]]:
    carried = (item.name for item in hero.items if item.name in content.arrows)
    return catalogue.ids(content.arrows[key] for key in dict.fromkeys([STANDARD_ARROW, *carried]))


def _usual_weapon(content: Content, hero: Hero, maneuvers: tuple[str, ...]) -> Item:
    usual = weapons(content, hero)[0].value
    if "Shield Bash" in maneuvers:
        return hero.wearing(content.shields) or usual
    if any(content.feats[name].skill for name in maneuvers if name in content.feats):
        return arms.UNARMED
    if "Grapple" in maneuvers and usual != NATURAL and "Grappling" not in arms.words(content, usual):
        return arms.UNARMED
    return usual


def _cover(typed: str) -> tuple[int, int]:
    found = re.fullmatch(
        r"\+?(\d{1,3})?(?: ?[/, ] ?\+?(\d{1,3}))?", limits.text(typed, tr_context("shelter from attack", "cover"))
    )
    if found is None:
        raise Refusal(
            tr(
                "“{typed}” is not cover. Type its Armor TN, or that and its Reduction: 10 or 10/3.",
                typed=typed[: limits.NAME],
            ),
            "not-cover",
        )
    return int(found[1] or 0), int(found[2] or 0)


@dataclass(frozen=True)
class AttackRequest:
    """How an attack is made, as it was typed."""

    weapon: str = ""
    maneuver: str = ""
    raises: int = 0
    free_raises: int = 0
    soul: SoulUse = ""
    about: str = ""
    bonus: str = ""
    feet: int = 0
    throw: bool = False
    """Throw the weapon although no distance is given."""
    arrow: str = ""
    gentle: bool = False
    cover: str = ""
    cramped: int = 0
    label: str = ""


PLAIN_ATTACK = AttackRequest()
SHORT_THROW = 10
"""Feet, for a throw at someone whose range nobody has given."""


def declare(table: SeaTable, hero: Hero, target: Hero, request: AttackRequest = PLAIN_ATTACK) -> Blow:
    """Read a typed attack. A weapon that can be thrown is thrown when a distance is given.

    With none, a shot is made at the range that the scene remembers.
    """
    picked = names.pick_all(request.maneuver, maneuvers_known(table.content, hero), tr("maneuver"))
    maneuvers = tuple(dict.fromkeys(each.id for each in picked))
    item = (
        names.pick(request.weapon, weapons(table.content, hero), tr("weapon"))
        if request.weapon
        else _usual_weapon(table.content, hero, maneuvers)
    )
    entry = arms.weapon(table.content, item)
    if item.name in table.content.shields and not {"Bind", "Shield Bash"} & set(maneuvers):
        maneuvers = (*maneuvers, "Shield Bash")
    if request.arrow and entry.skill != "Archery":
        raise Refusal(
            tr("{weapon} is not a bow. Leave arrow: out.", weapon=table.content.item_name(item.name)), "not-a-bow"
        )
    if limits.amount(request.feet, tr("distance"), least=0, most=10_000) > 8 and not (entry.range or entry.thrown):
        raise Refusal(
            tr(
                "{weapon} is a melee weapon with no range. Leave the distance out.",
                weapon=table.content.item_name(item.name),
            ),
            "weapon-has-no-range",
        )
    remembered = positions.range_between(table, hero.id, target.id) or 0
    assumed = (remembered or SHORT_THROW) if request.throw and entry.thrown else remembered if entry.range else 0
    feet = request.feet or assumed
    blow = Blow(
        attacker=hero.id,
        target=target.id,
        weapon=item,
        maneuvers=maneuvers,
        damage_raises=roll_requests.checked_raises(request.raises),
        free_raises=roll_requests.checked_raises(request.free_raises),
        soul=request.soul,
        bonus=roll_requests.bonus_parts(request.bonus),
        thrown=bool(entry.thrown and feet),
        feet=feet,
        arrow=names.pick(request.arrow or STANDARD_ARROW, arrows(table.content, hero), tr("arrow"))
        if entry.skill == "Archery"
        else "",
        gentle=request.gentle,
        cover=_cover(request.cover),
        cramped=limits.amount(request.cramped, tr("penalty for Reach"), least=0),
        label=read_label(request.label),
    )
    offered = circumstance_choices(table, blow) if request.about else []
    return blow.but(about=tuple(names.pick_all(request.about, offered, tr("circumstance that changes this attack"))))


def attacker_stats(table: SeaTable, blow: Blow, *tags: str, values: dict[str, int] | None = None) -> EffectiveStats:
    """The attacker's stats with this blow's weapon, maneuvers, circumstances and target applied."""
    about = (f"about:{about}" for about in blow.about)
    hero, foe = table.character(blow.attacker), table.character(blow.target)
    weapon = None if blow.natural else blow.weapon
    return EffectiveStats(
        table.content,
        hero,
        [*blow.tags(table.content), *about, *tags],
        weapon=weapon,
        foe=foe,
        also=blow.features(table.content),
        values=values,
    )


def circumstances(table: SeaTable, blow: Blow) -> dict[str, str]:
    """What can be declared about this attack, each with the name of what it would bring to bear."""
    offered = attacker_stats(table, blow, "roll:attack", "roll:damage", "roll:check").circumstances()
    return {**offered, UNAWARE: tr("No Parry")}


def circumstance_choices(table: SeaTable, blow: Blow) -> list[Choice[str]]:
    return labels.circumstance_choices(circumstances(table, blow))


def weapon_request(content: Content, hero: Hero, item: Item, *, ranged: bool = False) -> RollRequest:
    """The skill, Trait and Emphasis that a weapon is used with."""
    if item == NATURAL:
        return RollRequest(trait="Agility", base=hero.profile.attack)
    entry = arms.weapon(content, item)
    if ranged and entry.skill == "Knives":
        return RollRequest(skill="Athletics", trait="Agility", emphasis="Throwing")
    trait = "Reflexes" if ranged and entry.skill != "Spears" else "Agility"
    emphases = content.skills[entry.skill].emphases
    listed = next((word for word in (item.name, *entry.keywords) if word in emphases), "")
    return RollRequest(
        skill=entry.skill, trait=trait, emphasis="Improvised Weapons" if "Improvised" in entry.keywords else listed
    )


def _penalty(attacker: EffectiveStats, flag: FlagName, label: str, tn: int) -> tuple[list[Part], list[str]]:
    """A penalty, or else a note of what waived it."""
    if not tn:
        return [], []
    waived = attacker.flag(flag)
    return ([], [_WAIVED[flag](feature=waived)]) if waived else ([Part(label, tn=tn)], [])


def _two_weapons(attacker: EffectiveStats, blow: Blow) -> tuple[list[Part], list[str]]:
    hero, item = attacker.hero, blow.weapon
    if item.place in ("off hand", "worn"):
        return _penalty(
            attacker, "no off-hand penalty", tr("off hand"), _OFF_HAND[arms.weapon(attacker.content, item).size]
        )
    shield = hero.wearing(attacker.content.shields)
    other = ""
    if shield and shield.name != "Buckler":
        other = attacker.content.item_name(shield.name)
    elif arms.dual_wielding(attacker.content, hero):
        other = tr("second weapon")
    return _penalty(attacker, "no main-hand penalty", other, 5 if other else 0)


def has_reach(attacker: EffectiveStats) -> bool:
    return "weapon:Reach" in attacker.tags or bool(attacker.flag("has Reach"))


def range_of(attacker: EffectiveStats, blow: Blow) -> int:
    entry = arms.weapon(attacker.content, blow.weapon)
    return attacker.stat("Range", entry.range or entry.thrown) * attacker.stat("Range percent", 100) // 100


def _distance(table: SeaTable, attacker: EffectiveStats, blow: Blow) -> list[Part]:
    if not blow.ranged(table.content):
        return []
    feet = range_of(attacker, blow)
    most = feet * (2 if blow.arrow else 1)
    table.require(
        blow.feet <= most,
        tr(
            "{weapon} reaches {most} feet, not {feet}. Move closer.",
            weapon=table.content.item_name(blow.weapon.name),
            most=most,
            feet=blow.feet,
        ),
        Breach("out-of-reach", "Attacks", blow.attacker, blow.weapon.name),
    )
    return [Part(tr("long range"), rolled=(feet - blow.feet) // 50)] if blow.arrow and blow.feet > feet else []


def attack_plan(table: SeaTable, blow: Blow) -> Plan:
    attacker = attacker_stats(table, blow, "roll:attack")
    hero, ignoring = attacker.hero, attacker.flag("ignores cover")
    tn = defences.armor_tn(table.content, table.character(blow.target), attacker, 0 if ignoring else blow.cover[0])
    hands, notes = _two_weapons(attacker, blow)
    cramped, waived = _penalty(attacker, "no Reach penalty", tr_name("Reach"), blow.cramped * has_reach(attacker))
    distance = _distance(table, attacker, blow)
    notes += [*waived, *([tr("{feature}: no cover, range or darkness", feature=ignoring)] if ignoring else [])]
    notes += [tr("{feature}: Reach", feature=why)] if (why := attacker.flag("has Reach")) else []
    notes += [
        tr("{feature}: range {feet} feet", feature=why, feet=range_of(attacker, blow))
        for why in attacker.named("Range")
        if blow.feet
    ]
    if tn.parts != (("", tn.total),):
        notes.insert(0, tr("Armor TN {total}: {working}", total=tn.total, working=tn.working))
    request = weapon_request(table.content, hero, blow.weapon, ranged=blow.ranged(table.content))
    if skill := next((feat.skill for feat in blow.feats(table.content) if feat.skill), ""):
        request = RollRequest(skill=skill, trait="Agility")
    request = request.but(
        emphasis="Grappling" if "Grapple" in blow.maneuvers and request.skill == "Brawling" else request.emphasis,
        base=blow.bolt or request.base,
        tn=tn.total,
        raises=blow.raises(table.content),
        free_raises=blow.free_raises,
        soul=blow.soul,
        about=blow.about,
        label=blow.label,
        target=blow.target,
        tags=("roll:attack", *blow.tags(table.content)),
        parts=(*hands, *cramped, *([] if ignoring else distance), *blow.bonus),
        purpose="attack",
        title=tr_context("after a name", "attacks"),
    )
    plan = plans.plan(
        table, hero, request, weapon=None if blow.natural else blow.weapon, also=blow.features(table.content)
    )
    return plan.but(notes=(*notes, *plan.notes))


def damage_plan(table: SeaTable, blow: Blow, margin: int = 0) -> Plan | int:
    """The damage roll, or the damage itself where there is nothing to roll."""
    attacker = attacker_stats(table, blow, "roll:damage", values={"Raises": blow.damage_raises})
    entry = arms.weapon(table.content, blow.weapon)
    extras = [Part(plans.raises_text(blow.damage_raises), blow.damage_raises, kind="raises")]
    if "Feint" in blow.maneuvers:
        extras.append(Part(table.content.maneuvers["Feint"].label, flat=min(margin // 2, 5 * attacker.insight_rank)))
    if fixed := next(
        (table.content.all_maneuvers[name] for name in blow.maneuvers if table.content.all_maneuvers[name].damage), None
    ):
        # Nothing of the weapon's or its wielder's is added to a maneuver's own damage.
        parts = [plans.part(fixed.label, fixed.damage or Pool()), *extras]
        plan = plans.assemble(
            table,
            EffectiveStats(table.content, attacker.hero, foe=attacker.foe),
            "damage",
            tr_context("after a name", "deals damage"),
            parts,
        )
        return plan.but(lowest=blow.gentle)
    label, dr = (
        (table.content.item_name(blow.arrow), table.content.arrows[blow.arrow].dr)
        if blow.arrow
        else (entry.label, entry.dr)
    )
    if ratings := [(found.name, effect.dr) for effect, found in attacker.effects(OverrideEffect) if effect.dr]:
        label, dr = max(ratings, key=lambda rating: (rating[1].kept, rating[1].rolled))
    own = blow.bolt or (attacker.hero.profile.damage if blow.natural else None)
    parts = [plans.part(tr("own attack"), own) if own else plans.part(label, dr)]
    if not (own or attacker.flag("no Strength")):
        attacker.tags.add("attack:with Strength")
        strength = attacker.trait("Strength")
        rating = strength if entry.strength is None else attacker.stat("Weapon Strength", entry.strength)
        parts.append(Part(", ".join([tr_name("Strength"), *attacker.named("Weapon Strength")]), min(strength, rating)))
    if not any(each.kept for each in parts):
        return dr.flat + extras[-1].flat
    return plans.assemble(table, attacker, "damage", tr_context("after a name", "deals damage"), [*parts, *extras]).but(
        lowest=blow.gentle
    )
