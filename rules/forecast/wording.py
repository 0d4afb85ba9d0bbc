"""A forecast's results in words."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.core import names
from rules.core.campaign import Character
from rules.dice.odds import percent
from rules.forecast.results import Losses, add_up, groups
from rules.forecast.simulations import MOST_ROUNDS, Outcome, Scenario
from rules.language.translate import tr


class Report(NamedTuple):
    headline: str
    chances: list[str]
    tolls: list[str]
    caveats: list[str]


def _label(members: Sequence[Character]) -> str:
    return f"{members[0].group} ×{len(members)}" if len(members) > 1 else members[0].name


def _losses(scenario: Scenario, losses: Losses) -> str:
    who = tr("{label}, each", label=_label(losses.members)) if len(losses.members) > 1 else _label(losses.members)
    figures = [f"{scenario.out} {percent(losses.out)}"]
    if losses.marked:
        figures.append(f"{scenario.marked} {percent(losses.marked)}")
    figures.append(f"{losses.harm:.1f} {scenario.harm}")
    return f"{who}: {', '.join(figures)}"


def _length(few: int, usual: int, many: int) -> str:
    about = tr("About 1 round") if usual == 1 else tr("About {usual} rounds", usual=usual)
    return about if few == many else tr("{about}, usually {few} to {many}", about=about, few=few, many=many)


def report(scenario: Scenario, outcomes: Sequence[Outcome]) -> Report:
    results = add_up(scenario.sides, outcomes)
    fights = results.fights
    labels = [names.listing([_label(group) for group in groups(side)]) for side in scenario.sides]
    chances = [f"{label}: {percent(won / fights)}" for label, won in zip(labels, results.wins, strict=True)]
    if results.undecided:
        chances.append(
            tr(
                "No winner in {most_rounds} rounds: {percent}",
                most_rounds=MOST_ROUNDS,
                percent=percent(results.undecided / fights),
            )
        )
    chances += [
        tr("Give or take {margin:.1f} points, from {fights:,} fights", margin=results.margin, fights=fights),
        _length(*results.rounds),
    ]
    caveats = [
        tr("As played: {tactics}", tactics=scenario.tactics),
        tr("Left out: {left_out}", left_out=scenario.left_out),
    ]
    if scenario.unfollowed:
        caveats.append(
            tr(
                "Also left out, unless you play every rule: {unfollowed}.",
                unfollowed=names.listing(scenario.unfollowed),
            )
        )
    theirs = [number for number, side in enumerate(scenario.sides) if any(one.is_players for one in side)]
    side, subject = (theirs[0], tr("the players")) if len(theirs) == 1 else (0, labels[0])
    headline = tr(
        "{percent} that the {fight} goes to {subject}",
        percent=percent(results.wins[side] / fights).capitalize(),
        fight=scenario.fight,
        subject=subject,
    )
    return Report(headline, chances, [_losses(scenario, losses) for losses in results.losses], caveats)
