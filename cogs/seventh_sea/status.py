"""The short descriptions of a character that the sheet, the tracker and other cards share."""

from collections.abc import Sequence

from bot.cards import text
from cogs.seventh_sea.cards.health import gauge
from rules.core import names
from rules.language.translate import colon, tr, tr_name
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.traits import RINGS
from rules.seventh_sea.effects import points, wounds
from rules.seventh_sea.effects.effective_stats import EffectiveStats
from rules.seventh_sea.wording import health, workings


def points_left(table: SeaTable, hero: Hero) -> list[str]:
    """A hero's Soul and Drama. Those of the GM's characters are not shown."""
    if not hero.is_players:
        return []
    stats = EffectiveStats(table.content, hero)
    return [
        tr("Soul {points}/{most}", points=stats.soul, most=stats.soul_most),
        tr("Drama {points}", points=points.drama_of(table, hero)),
    ]


def public_status(table: SeaTable, hero: Hero) -> list[str]:
    """The parts of a character's status that everyone at the table may see."""
    hurt = [health.status(wounds.health(table, hero))] if hero.wounds else []
    return [*hurt, *points_left(table, hero)]


def tracker_row(table: SeaTable, hero: Hero, heading: str, figures: Sequence[str], unusual: Sequence[str]) -> list[str]:
    """Someone unhurt has no bar, so their figures fit beside their name."""
    if hero.wounds:
        first, below = text.join(heading, " ", gauge(table, hero.id, wounds.health(table, hero))), [*figures, *unusual]
    else:
        first, below = text.join(heading, *figures, between=" · "), [*unusual]
    return [first, text.quiet(" · ".join(below))] if below else [first]


def conditions_and_effects(content: Content, hero: Hero) -> list[str]:
    levels = {content.conditions[key].label: level for key, level in hero.conditions.items()}
    conditions = (f"{name} {level}" if level > 1 else name for name, level in levels.items())
    return [*conditions, *dict.fromkeys(lasting.label for lasting in hero.lasting), *workings.in_view(content, hero)]


def ring_lines(content: Content, hero: Hero) -> list[str]:
    stats = EffectiveStats(content, hero)
    return [
        f"{tr_name(ring)} {stats.trait(ring)}"
        + (colon() + ", ".join(f"{tr_name(trait)} {stats.trait(trait)}" for trait in pair) if len(pair) > 1 else "")
        for ring, pair in RINGS.items()
    ]


def skill_labels(content: Content, hero: Hero) -> list[str]:
    return [
        f"{content.skill_name(name)} {rank}"
        + (f" ({', '.join(map(tr_name, hero.emphases[name]))})" if hero.emphases.get(name) else "")
        for name, rank in sorted(hero.skills.items(), key=lambda pair: names.fold(content.skill_name(pair[0])))
    ]
