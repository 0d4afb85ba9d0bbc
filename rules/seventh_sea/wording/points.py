"""The words for Drama, Soul, money, Reputation and Integrity."""

from typing import Any

from rules.core.narration import Wording
from rules.core.table import AnyTable
from rules.language.translate import Message, headed, tr, tr_plural
from rules.seventh_sea.adventuring.drama import BidSettled
from rules.seventh_sea.adventuring.reputation import IntegrityDiscerned, Recognised, ranks
from rules.seventh_sea.effects.points import PointsMoved, Reason
from rules.seventh_sea.skirmish.exchanges import SOUL_CANCELS

_REASONS = {
    Reason.GIVEN: Message("from the GM", context="why points moved"),
    Reason.TAKEN_BACK: Message("taken back", context="why points moved"),
    Reason.SET: Message("set", context="why points moved"),
    Reason.SPENT: Message("spent", context="why points moved"),
    Reason.RETURNED: Message("returned", context="why points moved"),
    Reason.OVERTAKEN: Message("returned: the roll was overtaken", context="why points moved"),
    Reason.BID: Message("bid", context="why points moved"),
    Reason.REROLL: Message("reroll", context="why points moved"),
    Reason.FROM_REROLL: Message("from a reroll", context="why points moved"),
    # Translators: the source is a Hubris or a Flaw.
    Reason.TEMPTED: Message("the {source}", context="why points moved"),
    Reason.BOUGHT_OFF: Message("bought off", context="why points moved"),
    Reason.BORROWED_SKILL: Message("rank 1 in a skill you lack", context="why points moved"),
    Reason.DUTY: Message("no TN penalties", context="why points moved"),
    Reason.ACTED_WHILE_DOWN: Message("to act while Down", context="why points moved"),
    Reason.CATCH: Message("catch", context="why points moved"),
    Reason.BROKEN_GESA: Message("a broken Gesa", context="why points moved"),
    Reason.REST: Message("rest", context="why points moved"),
    Reason.DEVOTION: Message("devotion", context="why points moved"),
    Reason.SERMON: Message("sermon", context="why points moved"),
    Reason.PURCHASE: Message("paid", context="why points moved"),
    Reason.PAID: Message("to {source}", context="why points moved"),
    Reason.RECEIVED: Message("from {source}", context="why points moved"),
}


def _points_moved(_: AnyTable, event: PointsMoved) -> list[str]:
    match event.reason:
        case Reason.FEATURE:
            return [event.source]
        case Reason.EXTRA_DICE:
            return ["+1k1"]
        case Reason.CANCELLED_WOUNDS:
            return [tr_plural("to cancel {count} Wound", "to cancel {count} Wounds", SOUL_CANCELS)]
        case Reason.RETURNED if event.source:
            return [headed(_REASONS[event.reason](), event.source)]
    return [_REASONS[event.reason](source=event.source)]


def _bid_settled(_: AnyTable, event: BidSettled) -> list[str]:
    if event.purpose == "hubris":
        return [tr("{name} resists.", name=event.name) if event.won else tr("{name} gives in.", name=event.name)]
    return [tr("{name} has their way.", name=event.name) if event.won else tr("The GM has their way.")]


def _recognised(_: AnyTable, event: Recognised) -> list[str]:
    return [
        tr(
            "{name}: Reputation {reputation}, Infamy {infamy}",
            name=event.name,
            reputation=ranks(event.reputation),
            infamy=ranks(event.infamy),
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
