"""What on a sheet, or in a change that a player makes to it, waits for the GM."""

from collections.abc import Iterator

from rules.campaigns.approvals import Approval, Unusual
from rules.chronica.character import aspects
from rules.chronica.character.sheet import HIGHEST_SKILL, Character, Table
from rules.chronica.content.tools import Tool
from rules.core import names
from rules.language.translate import tr, tr_name, tr_plural

MOST_ARDOR = 20
MOST_COINS = 10_000
"""More than a newcomer would bring from play. The book sets no ceiling on either."""


class SheetApproval(Approval):
    tag = "SheetApproval"

    sheet: Character
    before: Character | None


def _outranks_the_book(table: Table, tool: Tool) -> bool:
    """Only a few tools, such as a horse, rank above any person's skill. One of those may have been renamed."""
    listed = ((each.kind, each.die, each.skills) for each in table.content.tools.values())
    return tool.die > HIGHEST_SKILL and (tool.kind, tool.die, tool.skills) not in listed


def _purse_ranks(sheet: Character) -> int:
    return sum(tool.die for tool in sheet.tools if tool.kind == "purse")


def _on_a_newcomer(table: Table, sheet: Character) -> Iterator[Unusual]:
    # An animal's ranks may later pass a person's. An agent's sheet has nothing that a protagonist's could not.
    if sheet.animal:
        yield Unusual(code="animal", text=tr("The sheet is an animal's"))
    for skill, die in sheet.skills.items():
        if die > HIGHEST_SKILL:
            yield Unusual(
                code="rank",
                text=tr("{skill} d{die}, past the book's ranks", skill=table.content.skill_name(skill), die=die),
            )
    if sheet.ardor > MOST_ARDOR:
        yield Unusual(code="tokens", text=tr("{ardor:,} Ardor", ardor=sheet.ardor))
    if sheet.coins > MOST_COINS:
        yield Unusual(code="money", text=tr_plural("{count:,} coin", "{count:,} coins", sheet.coins))


def _unearned(table: Table, before: Character, after: Character) -> Iterator[Unusual]:
    """What otherwise changes only through play."""
    for skill, die in after.skills.items():
        if die > (had := before.skill(skill)):
            yield Unusual(
                code="unearned",
                text=tr("{skill} from d{before} to d{die}", skill=table.content.skill_name(skill), before=had, die=die),
            )
    for aspect in after.aspects:
        if aspect not in before.aspects:
            yield Unusual(code="unearned", text=tr("A new or changed aspect: {aspect}", aspect=aspect))
    for aspect in before.aspects:
        if not aspects.named(after, aspect.name):
            yield Unusual(code="unearned", text=tr("{aspect} removed", aspect=aspect))
    if after.backgrounds != before.backgrounds:
        yield Unusual(
            code="unearned",
            text=tr("Backgrounds: {backgrounds}", backgrounds="; ".join(after.backgrounds) or tr_name(names.NONE)),
        )
    # A purse or a supply rises when another is merged with it.
    ranks = {tool.name: tool.die for tool in before.tools if tool.kind not in ("purse", "supply")}
    for tool in after.tools:
        if tool.die > ranks.get(tool.name, tool.die):
            yield Unusual(
                code="unearned",
                text=tr("The {tool} from d{before} to d{die}", tool=tool.label, before=ranks[tool.name], die=tool.die),
            )


def _self_given(table: Table, before: Character, after: Character) -> Iterator[Unusual]:
    yield from _unearned(table, before, after)
    if after.ardor > before.ardor:
        yield Unusual(code="tokens", text=tr("{ardor:,} more Ardor", ardor=after.ardor - before.ardor))
    if after.coins > before.coins:
        yield Unusual(
            code="money", text=tr_plural("{count:,} more coin", "{count:,} more coins", after.coins - before.coins)
        )
    if _purse_ranks(after) > _purse_ranks(before):
        yield Unusual(code="money", text=tr("A purse of d{die}", die=_purse_ranks(after)))


def unusual(table: Table, before: Character | None, after: Character) -> Iterator[Unusual]:
    yield from _self_given(table, before, after) if before else _on_a_newcomer(table, after)
    for tool in after.tools:
        if _outranks_the_book(table, tool) and not (before and tool in before.tools):
            yield Unusual(code="rank", text=tr("The tool {tool}, past the book's ranks", tool=tool))
