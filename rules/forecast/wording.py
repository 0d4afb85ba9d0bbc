"""A forecast's results in words."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.core import names
from rules.core.campaign import Character
from rules.dice.odds import percent
from rules.forecast.results import Losses, Results, add_up, groups
from rules.forecast.simulations import MOST_ROUNDS, Outcome, Scenario
from rules.language.formats import number, upper_first
from rules.language.translate import headed, tr, tr_plural


class Report(NamedTuple):
    headline: str
    chances: list[str]
    tolls: list[str]
    caveats: list[str]


def _label(members: Sequence[Character]) -> str:
    return f"{members[0].group} ×{len(members)}" if len(members) > 1 else members[0].name


def _losses(scenario: Scenario, losses: Losses) -> str:
    who = tr("{group}, each", group=_label(losses.members)) if len(losses.members) > 1 else _label(losses.members)
    figures = [f"{scenario.out} {percent(losses.out)}"]
    if losses.marked:
        figures.append(f"{scenario.marked} {percent(losses.marked)}")
    figures.append(f"{number(losses.harm, '.1f')} {scenario.harm}")
    return headed(who, ", ".join(figures))


def _length(few: int, usual: int, many: int) -> str:
    about = tr_plural("About {count} round", "About {count} rounds", usual)
    return about if few == many else ", ".join([about, tr("usually {few} to {many}", few=few, many=many)])


def _headline(scenario: Scenario, results: Results, first_side: str) -> str:
    theirs = [at for at, side in enumerate(scenario.sides) if any(one.is_players for one in side)]
    chance = percent(results.wins[theirs[0] if len(theirs) == 1 else 0] / results.fights)
    if len(theirs) == 1:
        return scenario.fight.goes_to_players(percent=chance)
    return scenario.fight.goes_to_side(percent=chance, side=first_side)


def report(scenario: Scenario, outcomes: Sequence[Outcome]) -> Report:
    results = add_up(scenario.sides, outcomes)
    fights = results.fights
    labels = [names.listing([_label(group) for group in groups(side)]) for side in scenario.sides]
    chances = [headed(label, percent(won / fights)) for label, won in zip(labels, results.wins, strict=True)]
    if results.undecided:
        chances.append(
            tr(
                "No winner in {limit} rounds: {percent}",
                limit=MOST_ROUNDS,
                percent=percent(results.undecided / fights),
            )
        )
    chances += [
        tr_plural(
            "Give or take {margin:.1f} points, from {count:,} fight",
            "Give or take {margin:.1f} points, from {count:,} fights",
            fights,
            margin=results.margin,
        ),
        _length(*results.rounds),
    ]
    caveats = [
        tr("As played: {tactics}", tactics=scenario.tactics),
        tr("Left out: {rules}", rules=scenario.left_out),
    ]
    if scenario.unfollowed:
        caveats.append(
            tr(
                "Also left out, unless you play every rule: {features}.",
                features=names.listing(scenario.unfollowed),
            )
        )
    return Report(
        upper_first(_headline(scenario, results, labels[0])),
        chances,
        [_losses(scenario, losses) for losses in results.losses],
        caveats,
    )
