"""The words for the GM's own rules."""

from typing import Any

from rules.core.narration import Wording
from rules.language.translate import tr
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.content import labels
from rules.seventh_sea.effects.house_rules import RuleWritten
from rules.seventh_sea.effects.triggers import EffectsSkipped


def _skipped(_: SeaTable, event: EffectsSkipped) -> list[str]:
    if event.refusal is None:
        return [
            tr(
                "{name}'s {feature} sets off more effects than one move allows. The rest are skipped.",
                name=event.name,
                feature=event.feature,
            )
        ]
    return [
        tr("{name}'s {feature} could not take effect.", name=event.name, feature=event.feature),
        event.refusal,
    ]


WORDINGS: tuple[Wording[Any], ...] = (
    Wording(EffectsSkipped, _skipped),
    Wording(RuleWritten, lambda _, event: [tr("House rule: {rule}", rule=labels.shown(event.name)), *event.terms]),
)
