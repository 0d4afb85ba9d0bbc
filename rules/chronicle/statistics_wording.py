"""The statistics in words."""

from rules.chronicle.statistics import Figures, Summary, TableSummary
from rules.core.table import AnyTable
from rules.language.formats import joined, number
from rules.language.translate import headed, tr, tr_name, tr_plural


def _rolls(figures: Figures) -> str:
    line = tr_plural("{count:,} roll", "{count:,} rolls", figures.rolls)
    if figures.rerolls:
        line += ", " + tr_plural("{count:,} reroll", "{count:,} rerolls", figures.rerolls)
    if tested := figures.outcomes.total():
        line += "; " + tr_plural(
            "{count:,} of {rolls:,} succeeded ({share:.1%})",
            "{count:,} of {rolls:,} succeeded ({share:.1%})",
            figures.succeeded,
            rolls=tested,
            share=figures.succeeded / tested,
        )
    return line


def _tokens(table: AnyTable, figures: Figures) -> list[str]:
    return [
        tr(
            "{token}: {earned:,} earned, {spent:,} spent",
            token=tr_name(token),
            earned=max(0, figures.earned[token]),
            spent=max(0, figures.spent[token]),
        )
        for token in table.game.statistics.tokens
        if figures.earned[token] > 0 or figures.spent[token] > 0
    ]


def _used(heading: str, counts: list[tuple[str, int]]) -> list[str]:
    return [headed(heading, "; ".join(f"{name} ({number(times)})" for name, times in counts))] if counts else []


def in_brief(table: AnyTable, figures: Figures) -> list[str]:
    return [_rolls(figures), *_tokens(table, figures)]


def in_full(table: AnyTable, summary: Summary) -> list[str]:
    game, (figures, aspects, skills) = table.game.statistics, summary
    lines = [_rolls(figures)]
    if outcomes := sorted(figures.outcomes.items()):
        lines.append(", ".join(f"{game.outcomes[successes]} {number(times)}" for successes, times in outcomes))
    if figures.dice:
        average, fair = figures.average_face, figures.fair_average
        lines.append(
            tr_plural(
                "Average face {average:.1f} (fair dice: {fair:.1f}), from {count:,} thrown",
                "Average face {average:.1f} (fair dice: {fair:.1f}), from {count:,} thrown",
                figures.dice,
                average=average,
                fair=fair,
            )
        )
    blocks = [
        _tokens(table, figures)
        or [tr("No {tokens} earned or spent", tokens=joined([*map(tr_name, game.tokens)], "or"))],
        [*_used(tr("Aspects most used"), aspects.most), *_used(tr("Aspects least used"), aspects.least)],
        [*_used(tr("Skills most used"), skills.most), *_used(tr("Skills least used"), skills.least)],
    ]
    return lines + [line for block in blocks if block for line in ("", *block)]


def sections(table: AnyTable, summary: TableSummary) -> list[tuple[str, list[str]]]:
    """Headings with their lines: the players together, then each alone, then the GM."""
    return [
        (tr("The players"), in_full(table, summary.players)),
        *((character.name, in_brief(table, figures)) for character, figures in summary.each),
        (tr("The GM"), in_brief(table, summary.gm)),
    ]
