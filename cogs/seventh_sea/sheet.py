"""A hero's sheet."""

from collections.abc import Mapping, Sequence

from bot.cards import text
from bot.cards.card import Card
from bot.cards.events import byline
from cogs.seventh_sea import arcana
from cogs.seventh_sea.cards.health import gauge
from cogs.seventh_sea.skirmish import techniques
from cogs.seventh_sea.sorcery import sheet as sorcery
from cogs.seventh_sea.status import conditions_and_effects, points_left, ring_lines, skill_labels
from rules.language.translate import tr
from rules.seventh_sea.adventuring import gear
from rules.seventh_sea.adventuring.reputation import ranks
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.content.arcana import SIDES
from rules.seventh_sea.content.catalogue import Advantage
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.effects import defences, wounds
from rules.seventh_sea.effects.effective_stats import EffectiveStats


def _combat_lines(table: SeaTable, hero: Hero) -> list[str]:
    reduction, profile = defences.reduction(table.content, hero).total, hero.profile
    given = {"Attack": profile.attack, "Damage": profile.damage, "Initiative": profile.initiative, "Fear": profile.fear}
    levels = [f"{level.name} {level.upto}" for level in wounds.track(table, EffectiveStats(table.content, hero))]
    return [
        tr("Armor TN {total}", total=defences.armor_tn(table.content, hero).total)
        + (tr(", Reduction {reduction}", reduction=reduction) if reduction else ""),
        ", ".join(f"{name} {stats}" for name, stats in given.items() if stats),
        text.quiet(
            tr("Out at {wounds} Wounds", wounds=profile.wounds)
            if profile.wounds
            else tr("Wounds up to: {levels}", levels=", ".join(levels))
        ),
    ]


def _advantage_labels(content: Content, hero: Hero, entries: Mapping[str, Advantage]) -> list[str]:
    listed = (held for held in hero.advantages if held.name in entries and held.name not in SIDES)
    return [held.label(content) for held in listed]


def _sections(table: SeaTable, hero: Hero) -> dict[str, Sequence[str]]:
    stats = EffectiveStats(table.content, hero)
    scores = {"Integrity": hero.integrity, "Reputation": hero.reputation, "Infamy": hero.infamy}
    return {
        "Rings": ring_lines(table.content, hero),
        "Skills": [
            " · ".join(skill_labels(table.content, hero)),
            tr("Native tongue: {tongue}", tongue=table.content.tongue(hero.nation)) if hero.nation else "",
        ],
        "In a fight": _combat_lines(table, hero),
        "Advantages": _advantage_labels(table.content, hero, table.content.advantages),
        "Disadvantages": _advantage_labels(table.content, hero, table.content.disadvantages),
        "Own rules": [f"{feature.name}: {feature.note}".removesuffix(": ") for feature in hero.features],
        "Gear": [
            ", ".join(gear.describe(table.content, item) for item in hero.items),
            gear.purse(hero),
        ],
        "Standing": [
            tr(
                "Insight {insight}, Rank {insight_rank}; {xp} XP unspent",
                insight=stats.insight,
                insight_rank=stats.insight_rank,
                xp=hero.xp,
            ),
            ", ".join(f"{name} {ranks(score)}" for name, score in scores.items() if score or name != "Infamy"),
        ],
    }


def sheet_card(table: SeaTable, hero: Hero) -> Card:
    """Players see each other's sheets, and of the GM's characters only what is plain to see."""
    sections: dict[str, Sequence[str]] = {"Now": conditions_and_effects(table.content, hero)}
    marks = [mark for mark in ("hidden", "retired", "away") if getattr(hero, mark)]
    known = table.is_gm or hero.is_players
    state = [gauge(table, hero.id, wounds.health(table, hero)), " · ".join([*points_left(table, hero), *marks])]
    lines = [*filter(None, [*map(text.quiet, hero.description.splitlines()), *state])]
    if known:
        sections |= _sections(table, hero)
        sections |= {
            **arcana.sheet(table, hero),
            **techniques.sheet_sections(table, hero),
            **sorcery.sections(table, hero),
        }
    else:
        sections["Carrying"] = [gear.describe(table.content, item) for item in hero.items if item.place != "pack"]
    for heading, entries in sections.items():
        lines += ["", text.bold(heading), *filter(None, entries)] if any(entries) else []
    origins = hero.origins(table.content) if known else ""
    return Card(origins, lines, byline=byline(table, hero.id, hero.name))
