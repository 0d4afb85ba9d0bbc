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
    if event.why:
        return [
            tr(
                "{name}: {after} XP ({amount:+} for {why})",
                name=event.name,
                after=event.after,
                amount=event.amount,
                why=event.why,
            )
        ]
    return [f"{event.name}: {event.after} XP ({event.amount:+})"]


def _spent(_: AnyTable, event: XpSpent) -> list[str]:
    lines = [
        tr(
            "{name} spends {sum} XP, and has {after} left",
            name=event.name,
            sum=-sum(entry.xp for entry in event.bought),
            after=event.after,
        )
    ]
    lines += (f"{entry.what}: {-entry.xp} XP" for entry in event.bought)
    if event.new_insight_rank:
        lines.append(tr("Insight Rank {new_insight_rank}", new_insight_rank=event.new_insight_rank))
    return lines


WORDINGS: tuple[Wording[Any], ...] = (
    Wording(HeroCreated, _created),
    Wording(XpAwarded, _awarded),
    Wording(XpSpent, _spent),
)
