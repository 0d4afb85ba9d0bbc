"""A roll that was built by taps, as the command that would make it again."""

from collections.abc import Sequence

from rules import names
from rules.chronica import assembly
from rules.chronica.assembly import Plan
from rules.chronica.checks import Check
from rules.chronica.conflict.attacks import Attack
from rules.chronica.rolls import Attempt
from rules.chronica.sheet import Table
from rules.names import Choice
from rules.recipes import Recipe
from rules.table import crowds


def _in_words(keys: str, choices: Sequence[Choice[object]]) -> str:
    """A menu's keys change with a rank and mean nothing to a reader, so a recipe holds names."""
    words = {choice.key: choice.spellings[-1] for choice in choices}
    return "; ".join(words.get(part, part) for part in names.split_known(keys, choices))


def recipe_of(table: Table, attempted: Attempt, plan: Plan) -> Recipe | None:
    people = crowds(table.characters())
    options: dict[str, object]
    if isinstance(attempted, Check):
        options = {"vs": _in_words(attempted.vs, people), "oppose": attempted.oppose.skill, "secret": attempted.secret}
    elif isinstance(attempted, Attack):
        options = {"target": _in_words(attempted.target, people), "range": attempted.yards}
    else:
        return None
    actor = attempted.actor(table)
    skill = assembly.base_die(table, actor, plan.skill).name
    sources = assembly.source_choices(table, actor, skill, attempted.situation(table, plan))
    chosen = {part: _in_words(getattr(plan, part), sources) for part in ("tool", "invoke", "endure", "ignore")}
    options = {"skill": skill, **chosen, **options, "as": _in_words(attempted.who, people), "rush": plan.rush}
    return Recipe.of("roll" if isinstance(attempted, Check) else "attack", options)
