"""Rolls and attacks as the commands that would make them again, for Again and for macros."""

from dataclasses import asdict

from rules.core.saved_commands import SavedCommand
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.rolling.plans import RollRequest
from rules.seventh_sea.rolling.roll_requests import RollOptions
from rules.seventh_sea.skirmish.blows import AttackRequest


def typed_bonus(request: RollRequest) -> str:
    return next((part.dice for part in request.parts if part.kind == "bonus"), "")


def roll_command(who: str, skill: str, options: RollOptions, against: str = "") -> SavedCommand:
    given: dict[str, object] = {
        "skill": skill,
        "trait": options.trait,
        "raises": options.raises or None,
        "soul": options.soul,
        "about": options.about,
        "bonus": options.bonus,
        "free_raises": options.free_raises or None,
        "helpers": options.helpers,
        "secret": options.secret,
        "as": who,
        "label": options.label,
    }
    if against:
        return SavedCommand.of("sea contest", given | {"against": against, "their_skill": options.their_skill})
    return SavedCommand.of("sea roll", given | {"tn": options.tn, "task": options.task, "lowest": options.lowest})


def check_command(table: SeaTable, hero: Hero, request: RollRequest) -> SavedCommand:
    """A roll that was built by taps, with names in place of ids."""
    own = table.active(table.seat)
    options = RollOptions(
        trait=request.trait if request.skill else "",
        tn=request.tn,
        raises=request.raises,
        free_raises=request.free_raises,
        soul=request.soul,
        about="; ".join(request.about),
        bonus=typed_bonus(request),
        lowest=request.lowest,
        secret=request.secret,
        helpers="; ".join(table.character(key).name for key in request.helpers),
        task=request.task,
        their_skill=request.their_skill,
        label=request.label,
    )
    against = table.character(request.target).name if request.target else ""
    return roll_command("" if own and own.id == hero.id else hero.name, request.typed(table.content), options, against)


def attack_command(who: str, target: str, request: AttackRequest) -> SavedCommand:
    given = {"target": target, **asdict(request), "as": who}
    given["range"], given["reach"] = given.pop("feet"), given.pop("cramped")
    return SavedCommand.of("sea attack", {name: value or None for name, value in given.items()})
