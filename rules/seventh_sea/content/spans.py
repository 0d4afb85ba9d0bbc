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


def uses_text(uses: int | str, per: Span) -> str:
    """Such as `3 a day`."""
    return _USES[per](uses=uses)
