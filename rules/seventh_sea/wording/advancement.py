"""The words for a new hero, and for XP."""

from typing import Any

from rules.core.narration import Wording
from rules.core.table import AnyTable
from rules.language.translate import tr
from rules.seventh_sea.creation.advancement import XpAwarded, XpSpent
from rules.seventh_sea.creation.drafts import HeroCreated


def starting_figures(event: HeroCreated) -> str:
    return tr(
        "Insight {insight}, Soul {soul}, Drama {drama}, {xp} XP unspent",
        insight=event.insight,
        soul=event.soul,
        drama=event.drama,
        xp=event.xp,
    )


def _created(_: AnyTable, event: HeroCreated) -> list[str]:
    return [tr("{name} joins the story", name=event.name), *filter(None, [event.origins]), starting_figures(event)]


def _awarded(_: AnyTable, event: XpAwarded) -> list[str]:
    name, total, change = event.name, event.after, event.amount
    if event.why:
        return [
            tr("{name}: {total} XP ({change:+} for {reason})", name=name, total=total, change=change, reason=event.why)
        ]
    return [tr("{name}: {total} XP ({change:+})", name=name, total=total, change=change)]


def _spent(_: AnyTable, event: XpSpent) -> list[str]:
    lines = [
        tr(
            "{name} spends {spent} XP, and has {left} left",
            name=event.name,
            spent=-sum(entry.xp for entry in event.bought),
            left=event.after,
        )
    ]
    lines += (tr("{purchase}: {xp} XP", purchase=entry.what, xp=-entry.xp) for entry in event.bought)
    if event.new_insight_rank:
        lines.append(tr("Insight Rank {rank}", rank=event.new_insight_rank))
    return lines


WORDINGS: tuple[Wording[Any], ...] = (
    Wording(HeroCreated, _created),
    Wording(XpAwarded, _awarded),
    Wording(XpSpent, _spent),
)
