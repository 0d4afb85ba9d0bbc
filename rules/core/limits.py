"""The stated limits, and the checks that hold typed input to them."""

import re

from rules.core.errors import Refusal
from rules.language.translate import tr

NAME = 80
FREE_TEXT = 1_000
DICE = 100
CHARACTERS = 1_000
IN_SCENE = 60
PLAYED = 25
"""One player's characters in a campaign, retired ones included."""
APPROVALS = 5
"""One player's sheets and changes that wait for the GM."""
AMOUNT = 1_000
ON_SHEET = 100
TYPED_SHEET = 4_000
UNDO_DEPTH = 50
FARTHEST = 10_000
RANGES = 120
"""Pairs in one scene whose range is remembered."""
ENDED_SCENES = 20
"""The latest, which can be reopened."""

# Imports. A value is one number, text, list or object of the JSON.
CHARACTER_BYTES = 2 * 2**20
FILE_BYTES = 25 * 2**20
FILE_PARTS = 100
UNZIPPED_BYTES = 2 * 2**30
ZIP_MEMBERS = 10_000
RECORDS = 50_000
MOVES = 1_000_000
CHANNELS_IN_A_JOURNAL = 10_000
VALUES_IN_A_RECORD = 20_000
VALUES_IN_A_MOVE = 50_000
VALUES_IN_A_CAMPAIGN = 3_000_000

# Control characters, and the overrides that would reverse the text around a name.
_INVISIBLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")


def one_line(typed: str) -> str:
    return " ".join(_INVISIBLE.sub(" ", typed).split())


def text(typed: str, what: str = "", limit: int = FREE_TEXT) -> str:
    """Tidy free text, which may be empty. `what` is a bare noun for it, in the current language."""
    tidy = one_line(typed)
    if len(tidy) > limit:
        raise Refusal(
            # Translators: {what} is a bare noun, such as "name". Set it off with brackets if the grammar needs that.
            tr(
                "That {what} has {count:,} characters, and the limit is {limit:,}. Shorten it.",
                what=what or tr("text"),
                count=len(tidy),
                limit=limit,
            ),
            "too-long",
        )
    return tidy


def name(typed: str, what: str = "") -> str:
    """Tidy a name, which may not be empty."""
    what = what or tr("name")
    if tidy := text(typed, what, NAME):
        return tidy
    raise Refusal(tr("That {what} is empty. Type 1 to {limit} characters.", what=what, limit=NAME), "empty")


def amount(number: int, what: str = "", *, least: int = 1, most: int = AMOUNT) -> int:
    if not least <= number <= most:
        raise Refusal(
            tr(
                "The {what} must be from {least:,} to {most:,}, not {number:,}. Give a number in that range.",
                what=what or tr("amount"),
                least=least,
                most=most,
                number=number,
            ),
            "out-of-range",
        )
    return number
