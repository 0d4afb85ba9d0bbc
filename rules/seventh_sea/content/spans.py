"""How often something may be used, in words."""

from collections.abc import Mapping

from rules.language.translate import Message
from rules.seventh_sea.content.effects import Span

_EACH_TURN = Message("{uses} a turn")
_USES: Mapping[Span, Message] = {
    "turn": _EACH_TURN,
    "this turn": _EACH_TURN,
    "next turn": _EACH_TURN,
    # Translators: how many times something may be used. {uses} is a number, or a formula such as Insight Rank.
    "round": Message("{uses} a round"),
    "skirmish": Message("{uses} a skirmish"),
    "scene": Message("{uses} a scene"),
    "day": Message("{uses} a day"),
    "session": Message("{uses} a session"),
    "ever": Message("{uses} in all"),
}
_NO_USES_LEFT: Mapping[Span, Message] = {
    "turn": Message("{hero} has no uses of {feature} left this turn. Wait for the next."),
    "round": Message("{hero} has no uses of {feature} left this round. Wait for the next."),
    "skirmish": Message("{hero} has no uses of {feature} left this skirmish. Wait for the next."),
    "scene": Message("{hero} has no uses of {feature} left this scene. Wait for the next."),
    "day": Message("{hero} has no uses of {feature} left this day. Wait for the next."),
    "session": Message("{hero} has no uses of {feature} left this session. Wait for the next."),
    "ever": Message("{hero} has no uses of {feature} left."),
}
_TOO_FEW_USES: Mapping[Span, Message] = {
    "turn": Message(
        "{hero} has {count} use of {feature} left this turn. Use fewer.",
        "{hero} has {count} uses of {feature} left this turn. Use fewer.",
    ),
    "round": Message(
        "{hero} has {count} use of {feature} left this round. Use fewer.",
        "{hero} has {count} uses of {feature} left this round. Use fewer.",
    ),
    "skirmish": Message(
        "{hero} has {count} use of {feature} left this skirmish. Use fewer.",
        "{hero} has {count} uses of {feature} left this skirmish. Use fewer.",
    ),
    "scene": Message(
        "{hero} has {count} use of {feature} left this scene. Use fewer.",
        "{hero} has {count} uses of {feature} left this scene. Use fewer.",
    ),
    "day": Message(
        "{hero} has {count} use of {feature} left this day. Use fewer.",
        "{hero} has {count} uses of {feature} left this day. Use fewer.",
    ),
    "session": Message(
        "{hero} has {count} use of {feature} left this session. Use fewer.",
        "{hero} has {count} uses of {feature} left this session. Use fewer.",
    ),
    "ever": Message(
        "{hero} has {count} use of {feature} left. Use fewer.", "{hero} has {count} uses of {feature} left. Use fewer."
    ),
}


def uses_text(uses: int | str, per: Span) -> str:
    """Such as `3 a day`."""
    return _USES[per](uses=uses)


def too_few_uses(hero: str, feature: str, per: Span, left: int = 0) -> str:
    """The refusal of a technique, a Virtue or a power that has fewer uses left than are needed."""
    span: Span = "turn" if per in ("this turn", "next turn") else per
    return (_TOO_FEW_USES if left else _NO_USES_LEFT)[span](hero=hero, feature=feature, count=left)
