"""The words for dice, rolls and contests."""

from typing import Any

from rules.core import names
from rules.core.narration import Wording
from rules.core.table import AnyTable
from rules.dice.labels import label_lines
from rules.language.translate import Message, headed, tr, tr_name, tr_plural
from rules.seventh_sea.effects.amount_dice import AmountThrown
from rules.seventh_sea.rolling.checks import GroupRolled
from rules.seventh_sea.rolling.plans import Part, Plan
from rules.seventh_sea.rolling.rolls import ContestDecided, Rethrow, Rolled
from rules.seventh_sea.wording.dice import throw_lines

_OVERTURNED = {
    None: Message("{arcanum}: thrown again, in place of {was}"),
    "success": Message("{arcanum}: it succeeds, in place of {was}"),
    "failure": Message("{arcanum}: it fails, in place of {was}"),
}


def _source(part: Part) -> str:
    """A count of Raises is in brackets, so that it does not run into the amount before it."""
    return f"({part.label})" if part.kind in ("raises", "free raises") else part.label


def working(plan: Plan) -> list[str]:
    """Where a roll's dice and its TN come from, and then its notes."""
    dice = ", ".join(f"{each.dice} {_source(each)}" for each in plan.parts if each.dice).removeprefix("+")
    lines = [headed(plan.pool, dice)]
    if shifts := [f"{each.tn:+} {_source(each)}" for each in plan.parts if each.tn]:
        lines.append(tr("TN {tn}: {working}", tn=plan.tn, working=", ".join([str(plan.base_tn), *shifts])))
    return lines + list(plan.notes)


def rethrown(rethrow: Rethrow, *, dice: bool = True) -> str:
    """Why a roll was thrown again. `dice` lists those of a throw that was no better."""
    if rethrow.remark:
        return rethrow.remark
    if rethrow.cause == "arcanum":
        return _OVERTURNED[rethrow.decree](arcanum=tr_name(rethrow.source), was=rethrow.was)
    if discarded := rethrow.discarded:
        made = f"{discarded.total} ({'; '.join(throw_lines(discarded))})" if dice else discarded.total
        if rethrow.cause == "second chance":
            return tr("Berek's luck made {total}, so the first roll stands", total=made)
        return tr("The reroll made {total}, so the first roll stands", total=made)
    if rethrow.cause == "integrity":
        return tr("An Integrity Roll, in place of {was}", was=rethrow.was)
    if rethrow.cause == "second chance":
        return tr("Berek's luck: rerolled from {was}", was=rethrow.was)
    return tr("Rerolled from {was}", was=rethrow.was)


def _outcome(event: Rolled) -> list[str]:
    roll, plan = event.roll, event.roll.plan
    verdict = {None: str(roll.total), True: tr("Success"), False: tr("Failure")}[roll.success]
    lines = [headed(f"{plan.name} {plan.title}", verdict), *label_lines(plan.label)]
    if plan.tn is not None:
        lines.append(tr("{total} against TN {tn}", total=roll.total, tn=plan.tn))
    if event.rethrow:
        lines.append(rethrown(event.rethrow))
    return lines


def brief(event: Rolled) -> tuple[str, str]:
    """A roll in two short parts: its outcome, and its kept dice with their working."""
    return "; ".join(_outcome(event)), "; ".join([*throw_lines(event.roll.throw)[:1], *working(event.roll.plan)])


def _rolled(_: AnyTable, event: Rolled) -> list[str]:
    if event.brief:
        return ["; ".join(brief(event))]
    return [*_outcome(event), *throw_lines(event.roll.throw), *working(event.roll.plan)]


def _contest_decided(_: AnyTable, event: ContestDecided) -> list[str]:
    first, second = event.totals
    match event.outcome:
        case "first":
            return [tr("{winner} wins, {high} to {low}", winner=event.names[0], high=first, low=second)]
        case "second":
            return [tr("{winner} wins, {high} to {low}", winner=event.names[1], high=second, low=first)]
        case "tie":
            return [tr("A tie at {total}", total=first)]
        case "short of the Raises":
            return [
                tr("Nobody wins, {first} to {second}: the lead falls short of the Raises", first=first, second=second)
            ]


def _group_rolled(_: AnyTable, event: GroupRolled) -> list[str]:
    return [
        tr_plural(
            "Together: {names} fell short",
            "Together: {names} fell short",
            len(event.failed),
            names=names.listing(event.failed),
        )
        if event.failed
        else tr("Together: Success")
    ]


def _amount_thrown(_: AnyTable, event: AmountThrown) -> list[str]:
    dice = throw_lines(event.throw)
    match event.cause:
        case "feature":
            return [headed(f"{event.source} {event.pool}", "; ".join(dice))]
        case "mishap":
            return [
                tr("{name} suffers {pool}: {total}", name=event.name, pool=event.pool, total=max(0, event.throw.total)),
                "; ".join(dice),
            ]
        case "sorcery":
            return [headed(f"{event.source}, {event.pool}", "; ".join(dice))]
        case "battle table":
            return [tr("Wounds {pool}: {dice}", pool=event.pool, dice=dice[0])]


WORDINGS: tuple[Wording[Any], ...] = (
    Wording(AmountThrown, _amount_thrown),
    Wording(ContestDecided, _contest_decided),
    Wording(GroupRolled, _group_rolled),
    Wording(Rolled, _rolled, lambda event: _outcome(event)[0]),
)
