"""The parts that the topics of all catalogue entries share."""

from collections.abc import Iterable

from rules.language.translate import Message
from rules.reference.topics import Topic
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.effects import Feature
from rules.seventh_sea.reference import effect_descriptions


def bare_entry(feature: Feature, kind: str, lines: list[str], see: Iterable[str] = ()) -> Topic:
    """`kind` and `see` are in English."""
    return Topic(feature.name, kind, lines, feature.other_names, see=tuple(see), id=feature.id, shown_as=feature.label)


def entry(content: Content, feature: Feature, kind: str, *facts: str, rank: str = "", see: Iterable[str] = ()) -> Topic:
    """A feature's topic: the facts of its kind, then whatever any feature can have."""
    return bare_entry(feature, kind, [*filter(None, facts), *effect_descriptions.lines(content, feature, rank)], see)


def listed(sentence: Message, items: Iterable[str], between: str = ", ") -> str:
    """A sentence about some `items`, or nothing if there are none."""
    said = between.join(items)
    return said and sentence(items=said)
