"""Armor TN and Reduction, as they stand and as one attack meets them."""

from typing import NamedTuple

from rules.language.translate import tr
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.effects.effective_stats import EffectiveStats


class Sum(NamedTuple):
    total: int
    parts: tuple[tuple[str, int], ...]
    """Each amount that is not 0, after the name of what gives it. The base has no name."""

    @property
    def working(self) -> str:
        return ", ".join(f"{amount:+} {name}".strip() for name, amount in self.parts).removeprefix("+")


def _sum(parts: list[tuple[str, int]], least: int) -> Sum:
    return Sum(max(least, sum(amount for _, amount in parts)), tuple(part for part in parts if part[1]))


def _defending(content: Content, hero: Hero, attacker: EffectiveStats | None) -> EffectiveStats:
    if attacker is None:
        return EffectiveStats(content, hero, ["against:melee"])
    reach = "ranged" if "attack:ranged" in attacker.tags else "melee"
    theirs = (f"foe:{tag}" for tag in attacker.tags if not tag.startswith("foe:"))
    return EffectiveStats(content, hero, [f"against:{reach}", *theirs], foe=attacker.hero)


def armor_tn(content: Content, hero: Hero, attacker: EffectiveStats | None = None, cover: int = 0) -> Sum:
    stats = _defending(content, hero, attacker)
    armor = stats.additions("Armor bonus")
    if attacker and (worn := sum(amount for _, amount in armor)):
        if ignoring := attacker.flag("ignores armor"):
            armor.append((ignoring, -worn))
        else:
            faced = worn * (factor := attacker.stat("Armor factor", 1))
            armor.append(
                (
                    tr("armor ×{factor} ({sources})", factor=factor, sources=", ".join(attacker.named("Armor factor"))),
                    faced - worn,
                )
            )
            armor.append((", ".join(attacker.named("Armor cut")), -min(faced, attacker.stat("Armor cut"))))
    armor.append((tr("cover"), cover))
    if helpless := stats.flag("helpless") or (attacker and attacker.flag("finds an opening")):
        return _sum([(helpless, 5), *armor], 5)
    usual = 5 * stats.trait("Reflexes") + 5 if hero.profile.armor_tn is None else hero.profile.armor_tn
    base = (", ".join(stats.named("Base Armor TN")), stats.stat("Base Armor TN", usual))
    return _sum([base, *armor, *stats.additions("Armor TN")], 0)


def reduction(content: Content, hero: Hero, attacker: EffectiveStats | None = None, cover: int = 0) -> Sum:
    parts = [("", hero.profile.reduction), *_defending(content, hero, attacker).additions("Reduction")]
    if attacker:
        cut = min(max(0, sum(amount for _, amount in parts)), attacker.stat("Reduction cut"))
        parts.append((", ".join(attacker.named("Reduction cut")), -cut))
    return _sum([*parts, (tr("cover"), cover)], 0)
