"""Reading the faces that a player threw by hand."""

import re

from rules.core.errors import Refusal
from rules.language.translate import Message, tr, tr_plural

NOTE = Message("Real dice, typed in")


def numbers(typed: str, count: int) -> list[int]:
    """One number for each die. A die that was thrown again may be typed as its sum or as `10+4`."""
    parts = re.split(r"[\s,;/]+", re.sub(r"\s*\+\s*", "+", typed.strip(" ,;.")))
    if not all(re.fullmatch(r"[0-9]{1,3}(\+[0-9]{1,3}){0,20}", part) for part in parts):
        raise Refusal(tr("Faces are numbers, separated by spaces or commas."), "faces-not-numbers")
    if len(parts) != count:
        raise Refusal(
            tr_plural(
                "That is {count} face, and the throw needs {needed}.",
                "That is {count} faces, and the throw needs {needed}.",
                len(parts),
                needed=count,
            ),
            "wrong-number-of-faces",
        )
    return [sum(map(int, part.split("+"))) for part in parts]
