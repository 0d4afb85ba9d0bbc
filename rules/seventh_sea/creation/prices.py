"""What Traits, skills and Advantages cost in XP, and how much of each is on sale."""

from rules.seventh_sea.character import arms, schools
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.content import traits
from rules.seventh_sea.content.catalogue import Advantage
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.effects.effective_stats import EffectiveStats

CREATION_CAP = 4
DISADVANTAGE_CAP = 10
EMPHASIS_COST = 2


def advantage_cost(content: Content, hero: Hero, entry: Advantage, detail: str, rank: int) -> int | None:
    """The whole price of a rank, with the one best discount. None where the book gives no price."""
    if not rank and entry.costs:
        return 0
    listed = entry.costs[rank - 1] if entry.costs else None
    if detail in entry.variants and entry.variants[detail].cost is not None:
        listed = entry.variants[detail].cost
    elif entry.id == schools.TRAINING and detail in content.schools and content.schools[detail].costs:
        listed = content.schools[detail].costs[rank - 1]
    elif entry.detail == "language":
        listed = content.nations[hero.nation].languages[content.languages.index(detail)] if hero.nation else 1
    elif entry.detail == "item" and (row := content.modifications.get(detail) or arms.forging(content, detail)):
        listed = row.cost
    if listed is not None and {hero.nation, hero.background} & set(entry.favours):
        return max(1, listed + entry.shift if entry.favoured is None else entry.favoured)
    return listed


def trait_cost(stats: EffectiveStats, name: str, rank: int) -> int:
    return 6 * rank - stats.grant("Soul discount") if name == "Soul" else 4 * rank


def skill_cost(content: Content, hero: Hero, name: str, rank: int, creating: bool) -> int:
    if "Civil" not in content.skill_of(name).groups:
        return rank
    stats = EffectiveStats(content, hero, [f"skill:{name}"])
    discount = stats.grant("Civil discount") if creating else 0
    return max(1, rank * (1 + stats.grant("Civil surcharge")) - discount)


def highest(content: Content, hero: Hero, name: str, creating: bool) -> int:
    """The highest rank on sale in a Trait or a skill."""
    if not creating:
        return traits.HIGHEST_RANK
    civil = name not in traits.TRAITS and "Civil" in content.skill_of(name).groups
    return CREATION_CAP + (EffectiveStats(content, hero).grant("Civil cap") if civil else 0)


def most_emphases(content: Content, hero: Hero, name: str, rank: int) -> int:
    return 20 if EffectiveStats(content, hero, [f"skill:{name}"]).flag("any number of Emphases") else (rank + 1) // 2
