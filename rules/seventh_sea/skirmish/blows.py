"""An attack as it is declared, and the attack, Parry and damage rolls that it comes to."""

from rules import limits, names
from rules.model import Model
from rules.names import Choice
from rules.refusal import Refusal
from rules.seventh_sea import arms, asks, catalogue, gear, plans
from rules.seventh_sea.catalogue import ARMORS, ARROWS, MANEUVERS, SHIELDS, WEAPONS
from rules.seventh_sea.effects import Feature, OverrideEffect
from rules.seventh_sea.figure import Figure
from rules.seventh_sea.plans import Ask, Part, Plan, SoulUse
from rules.seventh_sea.roll_and_keep import Pool
from rules.seventh_sea.sheet import Hero, Item
from rules.seventh_sea.skirmish import defences
from rules.seventh_sea.state import SeaTable

STANDARD_ARROW = "Standard Arrow"
RIPOSTE_RAISES = 3
NATURAL = Item(name="Unarmed", place="hand", count=0)
"""The attack of a creature whose pools the GM gave outright."""
_OFF_HAND = {"Small": 5, "Medium": 10, "Large": 15}


class Blow(Model):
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

    @property
    def ranged(self) -> bool:
        return self.thrown or bool(arms.weapon(self.weapon).range)

    @property
    def natural(self) -> bool:
        return self.weapon == NATURAL

    @property
    def features(self) -> list[Feature]:
        return [*(MANEUVERS[name] for name in self.maneuvers), *([ARROWS[self.arrow]] if self.arrow else [])]

    @property
    def tags(self) -> tuple[str, ...]:
        tags = [f"maneuver:{each}" for name in self.maneuvers for each in (name, name.partition(":")[0])]
        marks = {
            "attack:ranged" if self.ranged else "attack:melee": True,
            "attack:thrown": self.thrown,
            "attack:off hand": self.weapon.place in ("off hand", "worn"),
            "attack:beyond 250": self.feet > 250,
            "maneuver:Riposte": self.riposte,
        }
        return (*tags, *(tag for tag, on in marks.items() if on))


def weapons(hero: Hero) -> list[Choice[Item]]:
    """What a character could strike with, the likeliest first."""
    held = [
        choice
        for choice in gear.carried(hero)
        if (item := choice.value).name not in ARMORS
        and (item.name in WEAPONS or item.name in SHIELDS or item.dr or item.place in ("hand", "off hand"))
    ]
    fists = Choice("Unarmed", arms.UNARMED, ("none", "fists"))
    if hero.profile.attack:
        return [Choice("Own attack", NATURAL), *held]
    ready = [choice for choice in held if choice.value.place == "hand" and not choice.value.broken]
    return [*ready, *(choice for choice in held if choice not in ready), fists] if ready else [fists, *held]


def arrows(hero: Hero) -> list[Choice[str]]:
    return names.plain(dict.fromkeys([STANDARD_ARROW, *(item.name for item in hero.items if item.name in ARROWS)]))


def _usual_weapon(hero: Hero, maneuvers: tuple[str, ...]) -> Item:
    usual = weapons(hero)[0].value
    if "Shield Bash" in maneuvers:
        return hero.wearing(SHIELDS) or usual
    if "Grapple" in maneuvers and usual != NATURAL and "Grappling" not in arms.words(usual):
        return arms.UNARMED
    return usual


def declare(
    table: SeaTable,
    hero: Hero,
    target: Hero,
    *,
    weapon: str = "",
    maneuver: str = "",
    raises: int = 0,
    free_raises: int = 0,
    soul: SoulUse = "",
    about: str = "",
    bonus: str = "",
    feet: int = 0,
    arrow: str = "",
    gentle: bool = False,
) -> Blow:
    """Read a typed attack. A weapon that can be thrown is thrown when a distance is given."""
    picked = names.pick_all(maneuver, catalogue.choices(MANEUVERS.values()), "maneuver")
    maneuvers = tuple(dict.fromkeys(each.name for each in picked))
    item = names.pick(weapon, weapons(hero), "weapon") if weapon else _usual_weapon(hero, maneuvers)
    entry = arms.weapon(item)
    if item.name in SHIELDS and not {"Bind", "Shield Bash"} & set(maneuvers):
        maneuvers = (*maneuvers, "Shield Bash")
    if arrow and entry.skill != "Archery":
        raise Refusal(f"{item.name} is not a bow. Leave arrow: out.")
    if limits.amount(feet, "distance", least=0, most=10_000) > 8 and not (entry.range or entry.thrown):
        raise Refusal(f"{item.name} is a melee weapon with no range. Leave the distance out.")
    blow = Blow(
        attacker=hero.id,
        target=target.id,
        weapon=item,
        maneuvers=maneuvers,
        damage_raises=asks.checked_raises(raises),
        free_raises=asks.checked_raises(free_raises),
        soul=soul,
        bonus=asks.bonus_parts(bonus),
        thrown=bool(entry.thrown and feet),
        feet=feet,
        arrow=names.pick(arrow or STANDARD_ARROW, arrows(hero), "arrow") if entry.skill == "Archery" else "",
        gentle=gentle,
    )
    offered = names.plain(circumstances(table, blow)) if about else []
    return blow.but(about=tuple(names.pick_all(about, offered, "circumstance that changes this attack")))


def figure(table: SeaTable, blow: Blow, *tags: str, values: dict[str, int] | None = None) -> Figure:
    """The attacker, in the act."""
    about = (f"about:{about}" for about in blow.about)
    hero, foe = table.character(blow.attacker), table.character(blow.target)
    weapon = None if blow.natural else blow.weapon
    return Figure(hero, [*blow.tags, *about, *tags], weapon=weapon, foe=foe, also=blow.features, values=values)


def circumstances(table: SeaTable, blow: Blow) -> dict[str, str]:
    offered = figure(table, blow, "roll:attack", "roll:damage", "roll:check").circumstances()
    return {"an unaware target": "No Parry", **offered}


def weapon_ask(hero: Hero, item: Item, *, ranged: bool = False) -> Ask:
    """The skill, Trait and Emphasis that a weapon is used with."""
    if item == NATURAL:
        return Ask(trait="Agility", base=hero.profile.attack)
    entry = arms.weapon(item)
    if ranged and entry.skill == "Knives":
        return Ask(skill="Athletics", trait="Agility", emphasis="Throwing")
    trait = "Reflexes" if ranged and entry.skill != "Spears" else "Agility"
    return Ask(
        skill=entry.skill, trait=trait, emphasis="Improvised Weapons" if "Improvised" in entry.keywords else item.name
    )


def _two_weapons(attacker: Figure, blow: Blow) -> list[Part]:
    hero, item = attacker.hero, blow.weapon
    if item.place in ("off hand", "worn"):
        waived = attacker.flag("no off-hand penalty")
        return [] if waived else [Part("off hand", tn=_OFF_HAND[arms.weapon(item).size])]
    shield = hero.wearing(SHIELDS)
    other = shield.name if shield and shield.name != "Buckler" else ""
    if not other and "off hand:Second weapon" in attacker.tags:
        other = "second weapon"
    return [Part(other, tn=5)] if other and not attacker.flag("no main-hand penalty") else []


def reach(attacker: Figure, blow: Blow) -> int:
    entry = arms.weapon(blow.weapon)
    return attacker.stat("Range", entry.range or entry.thrown) * attacker.stat("Range percent", 100) // 100


def _distance(table: SeaTable, attacker: Figure, blow: Blow) -> list[Part]:
    if not blow.ranged:
        return []
    feet = reach(attacker, blow)
    most = feet * (2 if blow.arrow else 1)
    table.require(blow.feet <= most, f"{blow.weapon.name} reaches {most} feet, not {blow.feet}. Move closer.")
    return [Part("long range", rolled=(feet - blow.feet) // 50)] if blow.arrow and blow.feet > feet else []


def attack_plan(table: SeaTable, blow: Blow) -> Plan:
    attacker = figure(table, blow)
    hero, tn = attacker.hero, defences.armor_tn(table.character(blow.target), attacker)
    raises = blow.damage_raises + sum(MANEUVERS[name].raises for name in blow.maneuvers) + RIPOSTE_RAISES * blow.riposte
    ask = weapon_ask(hero, blow.weapon, ranged=blow.ranged)
    ask = ask.but(
        emphasis="Grappling" if "Grapple" in blow.maneuvers and ask.skill == "Brawling" else ask.emphasis,
        tn=tn.total,
        raises=raises,
        free_raises=blow.free_raises,
        soul=blow.soul,
        about=blow.about,
        target=blow.target,
        tags=("roll:attack", *blow.tags),
        parts=(*_two_weapons(attacker, blow), *_distance(table, attacker, blow), *blow.bonus),
        title="attacks",
    )
    plan = plans.plan(table, hero, ask, weapon=None if blow.natural else blow.weapon, also=blow.features)
    return plan if tn.working == str(tn.total) else plan.but(notes=(f"Armor TN {tn.total}: {tn.working}", *plan.notes))


def damage_plan(table: SeaTable, blow: Blow, margin: int = 0) -> Plan | int:
    """The damage roll, or the damage itself where there is nothing to roll."""
    attacker = figure(table, blow, "roll:damage")
    entry = arms.weapon(blow.weapon)
    extras = [Part(plans.raises_text(blow.damage_raises), blow.damage_raises)]
    if "Feint" in blow.maneuvers:
        extras.append(Part("Feint", flat=min(margin // 2, 5 * attacker.insight_rank)))
    if fixed := next((MANEUVERS[name] for name in blow.maneuvers if MANEUVERS[name].damage), None):
        # Nothing of the weapon's or its wielder's is added to a maneuver's own damage.
        parts = [plans.part(fixed.name, fixed.damage or Pool()), *extras]
        plan = plans.assemble(table, Figure(attacker.hero, foe=attacker.foe), "deals damage", parts)
        return plan.but(lowest=blow.gentle)
    label, dr = (blow.arrow, ARROWS[blow.arrow].dr) if blow.arrow else (entry.name, entry.dr)
    if ratings := [(found.name, effect.dr) for effect, found in attacker.effects(OverrideEffect) if effect.dr]:
        label, dr = max(ratings, key=lambda rating: (rating[1].kept, rating[1].rolled))
    own = attacker.hero.profile.damage if blow.natural else None
    parts = [plans.part("own attack", own) if own else plans.part(label, dr)]
    if not (own or attacker.flag("no Strength")):
        strength = attacker.trait("Strength")
        rating = strength if entry.strength is None else attacker.stat("Weapon Strength", entry.strength)
        parts.append(Part(", ".join(["Strength", *attacker.named("Weapon Strength")]), min(strength, rating)))
    if not any(each.kept for each in parts):
        return dr.flat + extras[-1].flat
    return plans.assemble(table, attacker, "deals damage", [*parts, *extras]).but(lowest=blow.gentle)
