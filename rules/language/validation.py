"""What pydantic found wrong with a field, in the current language."""

from pydantic_core import ErrorDetails

from rules.language.translate import Message

_REASONS = {
    "missing": Message("Field required"),
    "extra_forbidden": Message("Extra inputs are not permitted"),
    "int_type": Message("Input should be a valid integer"),
    "int_parsing": Message("Input should be a valid integer, unable to parse string as an integer"),
    "int_from_float": Message("Input should be a valid integer, got a number with a fractional part"),
    "bool_type": Message("Input should be a valid boolean"),
    "bool_parsing": Message("Input should be a valid boolean, unable to interpret input"),
    "string_type": Message("Input should be a valid string"),
    "list_type": Message("Input should be a valid list"),
    "tuple_type": Message("Input should be a valid tuple"),
    "dict_type": Message("Input should be a valid dictionary"),
}
_WITH_A_BOUND = {
    "greater_than": ("gt", Message("Input should be greater than {count}")),
    "greater_than_equal": ("ge", Message("Input should be greater than or equal to {count}")),
    "less_than": ("lt", Message("Input should be less than {count}")),
    "less_than_equal": ("le", Message("Input should be less than or equal to {count}")),
    "string_too_short": (
        "min_length",
        Message("String should have at least {count} character", "String should have at least {count} characters"),
    ),
    "string_too_long": (
        "max_length",
        Message("String should have at most {count} character", "String should have at most {count} characters"),
    ),
}
_ONE_OF = Message("Input should be {choices}")
_EITHER = Message("Input should be {choices} or {last}")


def reason(error: ErrorDetails) -> str:
    """With no full stop. A rare kind of error keeps pydantic's English."""
    kind, context = error["type"], error.get("ctx", {})
    if kind in _REASONS:
        return _REASONS[kind]()
    if kind in _WITH_A_BOUND:
        bound, message = _WITH_A_BOUND[kind]
        return message(count=context[bound])
    if kind in ("literal_error", "enum"):
        choices, _, last = context["expected"].rpartition(" or ")
        return _EITHER(choices=choices, last=last) if choices else _ONE_OF(choices=last)
    return error["msg"].removeprefix("Value error, ").rstrip(".")
