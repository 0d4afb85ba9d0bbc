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
from rules.language.translate import headed, tr, tr_context, tr_name, tr_plural, tr_text
from rules.seventh_sea.adventuring import gear, shopping
from rules.seventh_sea.adventuring.reputation import SCORE_LABELS, Score, ranks
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.content.arcana import SIDES
from rules.seventh_sea.content.catalogue import Advantage
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.effects import defences, wounds
from rules.seventh_sea.effects.effective_stats import EffectiveStats


def _combat_lines(table: SeaTable, hero: Hero) -> list[str]:
    reduction, profile = defences.reduction(table.content, hero).total, hero.profile
    given = {
        tr_context("the dice of one, on a sheet", "Attack"): profile.attack,
        tr("Damage"): profile.damage,
        tr("Initiative"): profile.initiative,
        tr("Fear"): profile.fear,
    }
    levels = [f"{level.label} {level.upto}" for level in wounds.track(table, EffectiveStats(table.content, hero))]
    return [
        tr("Armor TN {total}", total=defences.armor_tn(table.content, hero).total)
        + (", " + tr("Reduction {amount}", amount=reduction) if reduction else ""),
        ", ".join(f"{name} {stats}" for name, stats in given.items() if stats),
        text.quiet(
            tr_plural("Out at {count} Wound", "Out at {count} Wounds", profile.wounds)
            if profile.wounds
            else tr("Wounds up to: {levels}", levels=", ".join(levels))
        ),
    ]


def _advantage_labels(content: Content, hero: Hero, entries: Mapping[str, Advantage]) -> list[str]:
    listed = (held for held in hero.advantages if held.name in entries and held.name not in SIDES)
    return [held.label(content) for held in listed]


def _sections(table: SeaTable, hero: Hero) -> dict[str, Sequence[str]]:
    stats = EffectiveStats(table.content, hero)
    scores: dict[Score, int] = {"Integrity": hero.integrity, "Reputation": hero.reputation, "Infamy": hero.infamy}
    return {
        tr("Rings"): ring_lines(table.content, hero),
        tr("Skills"): [
            " · ".join(skill_labels(table.content, hero)),
            tr("Native tongue: {tongue}", tongue=tr_name(table.content.tongue(hero.nation))) if hero.nation else "",
        ],
        tr("In a fight"): _combat_lines(table, hero),
        tr("Advantages"): _advantage_labels(table.content, hero, table.content.advantages),
        tr("Disadvantages"): _advantage_labels(table.content, hero, table.content.disadvantages),
        tr("Own rules"): [
            headed(feature.label, tr_text(feature.note)) if feature.note else feature.label for feature in hero.features
        ],
        tr("Gear"): [
            ", ".join(gear.describe(table.content, item) for item in hero.items),
            shopping.purse(hero),
        ],
        tr_context("heading for Insight, Integrity and Reputation", "Standing"): [
            tr(
                "Insight {insight}, Rank {insight_rank}; {xp} XP unspent",
                insight=stats.insight,
                insight_rank=stats.insight_rank,
                xp=hero.xp,
            ),
            ", ".join(
                f"{SCORE_LABELS[name]()} {ranks(score)}" for name, score in scores.items() if score or name != "Infamy"
            ),
        ],
    }


def sheet_card(table: SeaTable, hero: Hero) -> Card:
    """Players see each other's sheets, and of the GM's characters only what is plain to see."""
    sections: dict[str, Sequence[str]] = {tr("Now"): conditions_and_effects(table.content, hero)}
    marks = [
        mark for mark, on in ((tr("hidden"), hero.hidden), (tr("retired"), hero.retired), (tr("away"), hero.away)) if on
    ]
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
        sections[tr("Carrying")] = [gear.describe(table.content, item) for item in hero.items if item.place != "pack"]
    for heading, entries in sections.items():
        lines += ["", text.bold(heading), *filter(None, entries)] if any(entries) else []
    origins = hero.origins(table.content) if known else ""
    return Card(origins, lines, byline=byline(table, hero.id, hero.name))
