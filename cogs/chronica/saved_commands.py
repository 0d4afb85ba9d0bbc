"""Rolls as the commands that would make them again, for Again and for macros."""

from collections.abc import Sequence
from dataclasses import replace

from rules.chronica.adventuring.checks import Check
from rules.chronica.character.sheet import Table
from rules.chronica.conflict.attacks import Attack
from rules.chronica.conflict.maneuvers import Maneuver
from rules.chronica.rolling.pool_builder import RollRequest
from rules.chronica.rolling.rolls import Attempt
from rules.chronica.rolling.sources import base_die, source_choices
from rules.core import names
from rules.core.names import Choice
from rules.core.saved_commands import SavedCommand
from rules.core.table import crowds


def _in_words(keys: str, choices: Sequence[Choice[object]]) -> str:
    """Menu keys as names, since a key changes with its rank and means nothing to someone reading a macro."""
    words = {choice.key: (choice.name, *choice.aliases)[-1] for choice in choices}
    return "; ".join(words.get(part, part) for part in names.split_known(keys, choices))


def typed_command(attempt: Check | Attack | Maneuver, request: RollRequest) -> SavedCommand:
    own: dict[str, object]
    if isinstance(attempt, Check):
        name, own = "roll", {"vs": attempt.vs, "oppose": attempt.oppose.skill, "oppose_invoke": attempt.oppose.invoke}
        own |= {"harms": attempt.harms, "secret": attempt.secret}
    elif isinstance(attempt, Attack):
        name, own = "attack", {"target": attempt.target, "range": attempt.yards, "extra": attempt.extra}
    else:
        name, own = "maneuver", {"condition": attempt.condition, "target": attempt.target, "vs": attempt.vs}
        own |= {"oppose": attempt.oppose, "hinders": attempt.hinders, "extra": attempt.extra}
    pool = {"skill": request.skill, "tool": request.tool, "invoke": request.invoke, "endure": request.endure}
    return SavedCommand.of(
        name, {**pool, "ignore": request.ignore, **own, "as": attempt.who, "rush": request.rush, "label": request.label}
    )


def built_command(table: Table, attempt: Attempt, request: RollRequest) -> SavedCommand | None:
    """A roll that was built by taps, with names in place of the menus' keys."""
    people = crowds(table.characters())
    named: Check | Attack
    if isinstance(attempt, Check):
        named = replace(attempt, vs=_in_words(attempt.vs, people))
    elif isinstance(attempt, Attack):
        # The builder makes an action an extra one unasked, which a repeat of it must not inherit.
        named = replace(attempt, target=_in_words(attempt.target, people), extra=False)
    else:
        return None
    actor = attempt.actor(table)
    skill = base_die(table, actor, request.skill).skill
    sources = source_choices(table, actor, skill, attempt.situation(table, request))
    chosen = {part: _in_words(getattr(request, part), sources) for part in ("tool", "invoke", "endure", "ignore")}
    return typed_command(replace(named, who=_in_words(named.who, people)), request.but(skill=skill, **chosen))
