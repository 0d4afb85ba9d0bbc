"""The words for Drama, Soul, money, Reputation and Integrity."""

from typing import Any

from rules.core.narration import Wording
from rules.core.table import AnyTable
from rules.language.translate import tr
from rules.seventh_sea.adventuring.drama import BidSettled
from rules.seventh_sea.adventuring.reputation import IntegrityDiscerned, Recognised, ranks
from rules.seventh_sea.effects.points import PointsMoved, Reason
from rules.seventh_sea.skirmish.exchanges import SOUL_CANCELS

_REASONS = {
    Reason.GIVEN: "from the GM",
    Reason.TAKEN_BACK: "taken back",
    Reason.SET: "set",
    Reason.SPENT: "spent",
    Reason.FEATURE: "{source}",
    Reason.RETURNED: "returned",
    Reason.OVERTAKEN: "returned: the roll was overtaken",
    Reason.BID: "bid",
    Reason.REROLL: "reroll",
    Reason.FROM_REROLL: "from a reroll",
    Reason.TEMPTED: "the {source}",
    Reason.BOUGHT_OFF: "bought off",
    Reason.EXTRA_DICE: "+1k1",
    Reason.BORROWED_SKILL: "rank 1 in a skill you lack",
    Reason.DUTY: "no TN penalties",
    Reason.ACTED_WHILE_DOWN: "to act while Down",
    Reason.CANCELLED_WOUNDS: f"to cancel {SOUL_CANCELS} Wounds",
    Reason.CATCH: "catch",
    Reason.BROKEN_GESA: "a broken Gesa",
    Reason.REST: "rest",
    Reason.DEVOTION: "devotion",
    Reason.SERMON: "sermon",
    Reason.PURCHASE: "paid",
    Reason.PAID: "to {source}",
    Reason.RECEIVED: "from {source}",
}


def _points_moved(_: AnyTable, event: PointsMoved) -> list[str]:
    if event.reason is Reason.RETURNED and event.source:
        return [f"returned: {event.source}"]
    return [_REASONS[event.reason].format(source=event.source)]


def _bid_settled(_: AnyTable, event: BidSettled) -> list[str]:
    if event.purpose == "hubris":
        return [tr("{name} resists.", name=event.name) if event.won else tr("{name} gives in.", name=event.name)]
    return [tr("{name} has their way.", name=event.name) if event.won else tr("The GM has their way.")]


def _recognised(_: AnyTable, event: Recognised) -> list[str]:
    return [
        tr(
            "{name}: Reputation {ranks}, Infamy {ranks2}",
            name=event.name,
            ranks=ranks(event.reputation),
            ranks2=ranks(event.infamy),
        )
    ]


WORDINGS: tuple[Wording[Any], ...] = (
    Wording(BidSettled, _bid_settled),
    Wording(
        IntegrityDiscerned,
        lambda _, event: [tr("{name} seems to have Integrity Rank {rank}", name=event.name, rank=event.rank)],
    ),
    Wording(PointsMoved, _points_moved),
    Wording(Recognised, _recognised),
)
