"""Checking that home-made effects from a file name only what the rules can look up when they go off."""

from collections.abc import Iterable

from rules.core.errors import Refusal, WrongField
from rules.language.translate import tr
from rules.seventh_sea.character import validation
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.content import catalogue, traits
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.effects import CheckEffect, ConditionEffect, Effect
from rules.seventh_sea.rolling import roll_requests

_ANYONE = Hero(id=0, name="Anyone")


def is_by_id(content: Content, check: CheckEffect) -> bool:
    """Whether it names its skill, Trait or Ring exactly."""
    ranks = {*traits.TRAITS, *traits.RINGS}
    if check.roll in ranks:
        return not check.trait
    return check.roll in content.skills and (not check.trait or check.trait in ranks)


def check_effects(content: Content, effects: Iterable[Effect], field: str, holder: Hero = _ANYONE) -> None:
    for at, effect in enumerate(effects):
        if isinstance(effect, ConditionEffect):
            try:
                catalogue.pick(effect.condition, content.conditions, tr("condition"))
            except Refusal:
                reason = tr("there is no condition called “{condition}”", condition=effect.condition)
                raise WrongField(f"{field}.{at}.condition", reason) from None
        elif isinstance(effect, CheckEffect):
            try:
                if not is_by_id(content, effect):  # Matching a typed name is slow, and a file may hold thousands.
                    roll_requests.named(content, holder, effect.roll, effect.trait)
            except Refusal:
                reason = tr(
                    "“{roll}” with its trait is not a skill, Trait or Ring that can be rolled", roll=effect.roll
                )
                raise WrongField(f"{field}.{at}.roll", reason) from None
            check_effects(content, effect.success, f"{field}.{at}.success", holder)
            check_effects(content, effect.failure, f"{field}.{at}.failure", holder)


def check_sheet(content: Content, hero: Hero, within: str = "") -> None:
    """`within` is the path to a sheet that another record holds."""
    try:
        validation.check_sheet(content, hero)
        for at, feature in enumerate(hero.features):
            check_effects(content, feature.effects, f"features.{at}.effects", hero)
    except WrongField as wrong:
        raise WrongField(within + wrong.path, str(wrong)) from None
