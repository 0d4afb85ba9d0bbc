"""Giving effects and terms of use to the setting's Advantages, weapons and techniques."""

from collections.abc import Iterator
from typing import NamedTuple

from pydantic import JsonValue

from rules.core import limits
from rules.core.errors import Refusal
from rules.core.names import Choice
from rules.house import editing
from rules.house.entries import Ref
from rules.language.translate import tr
from rules.seventh_sea.character.state import SeaMove, SeaTable
from rules.seventh_sea.content import labels
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.effects import Feature
from rules.seventh_sea.content.swordsman_schools import RANKS
from rules.seventh_sea.house import house_effects

_TERMS = ("note", "effects", "soul", "drama", "actions", "uses", "per")


class Target(NamedTuple):
    """Something in a catalogue that can have effects."""

    ref: Ref
    technique: int = 0
    """Which of a school's, counting from 0."""


def targets_in(ref: Ref) -> list[Target]:
    if ref.kind == "schools":
        return [Target(ref, at) for at in range(len(RANKS))]
    return [Target(ref)] if ref.kind in ("advantages", "disadvantages", "weapons") else []


def feature_of(content: Content, target: Target) -> Feature:
    kind, key = target.ref
    if kind == "schools":
        return content.schools[key].techniques[target.technique]
    return content.weapons[key] if kind == "weapons" else content.qualities[key]


def _choices(content: Content, ref: Ref) -> Iterator[Choice[Target]]:
    for target in targets_in(ref):
        feature = feature_of(content, target)
        yield labels.choice(feature.name, target, feature.other_names)


def targets(table: SeaTable) -> list[Choice[Target]]:
    """The table's own first, then the book's."""
    return [choice for ref in editing.every(table) for choice in _choices(table.content, ref)]


def _write_techniques(move: SeaMove, key: str, techniques: list[Feature]) -> None:
    rows: list[JsonValue] = [
        each.model_dump(mode="json", exclude_defaults=True, exclude={"name", "id"}) for each in techniques
    ]
    editing.write(move, "schools", key, {"techniques": rows})


def change(move: SeaMove, target: Target, changed: Feature) -> None:
    """Store a changed copy of what `feature_of` gave."""
    kind, key = target.ref
    if kind == "schools":
        techniques = list(move.content.schools[key].techniques)
        techniques[target.technique] = changed
        _write_techniques(move, key, techniques)
        return
    old = feature_of(move.content, target)
    terms = {term for term in _TERMS if getattr(changed, term) != getattr(old, term)}
    fields = changed.model_dump(mode="json", include=terms)
    if "effects" in terms:
        fields["effects"] = [each.model_dump(mode="json", exclude_defaults=True) for each in changed.effects]
    editing.write(move, kind, key, {term: "none" if value is None else value for term, value in fields.items()})


def add_effect(
    move: SeaMove, target: Target, kind: str, what: str, when: str = "", on: str = "", lasts: str = ""
) -> None:
    move.gm_only(tr("Only the GM can change the setting."))
    feature = feature_of(move.content, target)
    limits.amount(len(feature.effects) + 1, tr("number of effects in an entry"), most=20)
    changed, said = house_effects.added(move.content, feature, kind, what, when, on, lasts)
    change(move, target, changed)
    move.tell(tr("{feature} gains an effect. {effect}", feature=feature.label, effect=said))


def clear_effects(move: SeaMove, ref: Ref) -> None:
    """A school loses those of all three techniques."""
    if not (listed := targets_in(ref)):
        raise Refusal(tr("A nation or a skill has no effects to clear. Leave only_effects: out."), "not-a-house-rule")
    cleared = [feature_of(move.content, target).but(effects=()) for target in listed]
    if ref.kind == "schools":
        _write_techniques(move, ref.key, cleared)
    else:
        change(move, listed[0], cleared[0])
