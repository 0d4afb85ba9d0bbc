"""The words that say what a roll is for."""

import re

from rapidfuzz import fuzz, process

from rules.core import limits
from rules.core.errors import Refusal
from rules.core.move import AnyMove
from rules.language.translate import tr

_COMMENT = re.compile(r"\s(?:#|//(?= ?(?!df)[^\W\d]{2}))", re.IGNORECASE)
_NOTATION = re.compile(
    r"""
    \b\d*[dw](\d|%|f\b) | \dk\d | [-+*/<>=]\ ?[\d(] | \b(vs|versus|against|tn|dc|raises?)[ .:=]*\d | \d\ ?raises?\b
    | \b(adv|dis|(dis)?advantage|disadv|emphasis|unskilled|mastery)\b
    | ^([a-z]$ | [a-z]{1,3}\d | (tn|dc|raises?|plus|minus|times|divided)\b | re-?roll | explod)
    | ^(keep|drop)\ (the\ )?(\d|high|low|best|worst)
    """,
    re.IGNORECASE | re.VERBOSE,
)
_KEYWORDS = ("advantage", "disadvantage", "emphasis", "unskilled")
_NEARLY = 85


def split(typed: str) -> tuple[str, str]:
    """`5k3 # keep watch` is the dice and a label, which may then hold anything."""
    dice, *label = _COMMENT.split(limits.text(typed.replace("\n", ";"), tr("notation")), maxsplit=1)
    return dice, "".join(label).strip()


def trailing(words: str) -> str:
    """Unmarked words after the dice, unless they may have been meant to change the roll."""
    misspelt = process.extractOne(words.split()[0].lower(), _KEYWORDS, scorer=fuzz.ratio, score_cutoff=_NEARLY)
    if misspelt or _NOTATION.search(words):
        raise Refusal(
            tr(
                "“{words}” looks like part of the roll. Put the roll first, and a # before its label.",
                words=words[: limits.NAME],
            ),
            "notation-in-label",
        )
    return words


def read_label(typed: str) -> str:
    """What a game's roll, attack or call is for. It may be empty."""
    return limits.text(typed, tr("label"), limits.NAME)


def label_lines(label: str) -> list[str]:
    # Translators: what a roll is for, in the roller's words. Give it your language's quotation marks.
    return [tr("“{label}”", label=label)] if label else []


def tell_label(move: AnyMove, typed: str, *, secret: bool = False) -> None:
    """Say a label once, for a command that may throw several rolls or none."""
    for line in label_lines(read_label(typed)):
        move.tell(line, secret=secret)
