"""Reading JSON that anyone may have written. It is bounded before it is validated, and the first fault ends it."""

import json
from collections.abc import Mapping
from itertools import pairwise
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from rules.core import limits
from rules.core.campaign import Campaign
from rules.core.errors import Refusal, WrongField
from rules.core.game import AnyGame, R
from rules.language import validation
from rules.language.translate import tr
from rules.saving.upgrades.chain import FORMAT, Malformed, Upgrade
from rules.saving.upgrades.conversions import Body

M = TypeVar("M", bound=BaseModel)

_DEEPEST = 40
_LONGEST_TEXT = 10_000
_MOST_FIELDS = 2_000


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise Refusal(
            tr("That file is over the limit of {limit} MiB. Send the export itself.", limit=limit // 2**20),
            "file-too-large",
        )


def _number(text: str) -> float:
    """Some programs write every whole number with a point."""
    number = float(text)
    return int(number) if number.is_integer() else number


def parse(data: bytes, most_objects: int = limits.VALUES_IN_A_CAMPAIGN) -> object:
    objects = 0

    def fields(pairs: list[tuple[str, object]]) -> Body:
        nonlocal objects
        if (objects := objects + 1) > most_objects:
            raise Refusal(
                tr(
                    "That file has over the limit of {limit:,} entries. Send the export itself.",
                    limit=most_objects,
                ),
                "file-too-large",
            )
        body = dict(pairs)
        if len(body) < len(pairs):
            keys = sorted(key for key, _ in pairs)
            twice = next(key for key, after in pairwise(keys) if key == after)
            raise Refusal(
                tr("That file gives “{field}” twice in one place. Keep one of them.", field=twice[: limits.NAME]),
                "field-given-twice",
            )
        return body

    try:
        return json.loads(data, object_pairs_hook=fields, parse_float=_number)
    except json.JSONDecodeError as error:
        raise Refusal(
            tr(
                "That file is not valid JSON: {error} at line {line}, column {column}. Mend it there.",
                error=error.msg,
                line=error.lineno,
                column=error.colno,
            ),
            "not-json",
        ) from None
    except UnicodeDecodeError:
        raise Refusal(tr("That file is not Unicode text. Save it as UTF-8 and send it again."), "not-unicode") from None
    except (ValueError, RecursionError):
        raise Refusal(
            tr("That file nests too deeply or holds a huge number. Send the export itself."), "file-too-large"
        ) from None


def top_level(document: object) -> Body:
    """An export's fields, with `format` as a number."""
    if isinstance(document, dict):
        for number in range(1, FORMAT + 1):
            if word(document, "format") in (f"{number}", f"{number}.0"):
                return {**document, "format": number}
    raise Refusal(
        tr(
            "The field format must be from 1 to {format}. Send a file from this Chronicler or an older one.",
            format=FORMAT,
        ),
        "unknown-format",
    )


def word(document: Mapping[str, object], field: str) -> str:
    value = document.get(field)
    return "" if isinstance(value, list | dict) else str(value).strip().lower()


def bound(value: object, where: str, most: int = limits.VALUES_IN_A_RECORD) -> int:
    """Refuse what is larger than play could make it. Gives its count of values."""
    level, count = [value], 1
    for _ in range(_DEEPEST):
        inner: list[object] = []
        for each in level:
            if isinstance(each, str) and len(each) > _LONGEST_TEXT:
                raise wrong(where, tr("it holds a text of over {limit:,} characters", limit=_LONGEST_TEXT))
            if isinstance(each, dict) and len(each) > _MOST_FIELDS:
                raise wrong(where, tr("it holds an object of over {limit:,} fields", limit=_MOST_FIELDS))
            if isinstance(each, list | dict):
                if (count := count + len(each)) > most:
                    raise wrong(where, tr("it holds over {limit:,} values", limit=most))
                inner += each.values() if isinstance(each, dict) else each
        if not (level := inner):
            return count
    raise wrong(where, tr("it nests too deeply"))


def not_as_exported(where: str) -> Refusal:
    return Refusal(
        tr("The field {field} is not as it was exported. Send the export itself.", field=where), "wrong-field"
    )


def upgrade_record(upgrade: Upgrade, tag: str, body: Body, where: str) -> str:
    """Bring one record of a file up to today's format, in place. Gives its tag."""
    try:
        return upgrade.record(tag, body)
    except Malformed:
        raise not_as_exported(where) from None


def validated(kind: type[M], body: object, within: str) -> M:
    try:
        value = kind.model_validate(body)
    except ValidationError as error:
        first = error.errors(include_url=False, include_input=False)[0]
        field = ".".join(str(part)[: limits.NAME] for part in (within, *first["loc"]) if part not in ("", "[key]"))
        raise wrong(field, validation.reason(first)) from None
    try:
        value.model_dump_json()
    except ValueError:
        raise wrong(within, tr("it holds half of a Unicode character")) from None
    return value


def wrong(field: str, reason: str) -> Refusal:
    return Refusal(
        # Translators: {reason} is a clause such as "it nests too deeply", in which "it" is the field.
        tr("The field {field} is wrong: {reason}. Mend it and send the file again.", field=field, reason=reason),
        "wrong-field",
    )


def checked(game: AnyGame, campaign: Campaign, record: R, within: str) -> R:
    """Refuse a record that names something which the campaign's content does not have."""
    try:
        return game.checked(campaign, record)
    except WrongField as error:
        raise wrong(f"{within}.{error.path}", str(error)) from None
