"""The source marks its text in ways that can be gathered, and that cannot fail when they are shown."""

import re

import pytest

from bot.host.translations.calls import calls_in
from rules.language.placeholders import placeholders
from tests import pseudo


def faults(call):
    if call.at_import and call.function not in ("Message", "book_name"):
        yield "translated at import"
    if None in call.texts.values():
        yield "not a literal"
    elif call.texts and call.function != "book_name":
        texts = [text for part, text in call.texts.items() if part != "context"]
        named = {re.sub(r"^\{|(:.*)?\}$", "", each) for text in texts for each in placeholders(text)}
        if not all(name.isidentifier() for name in named):
            yield "a placeholder is not a plain name"
        elif call.function != "Message" and None not in call.values:
            counted = {"count"} if call.function == "tr_plural" else set()
            if named - counted != set(call.values):
                yield "values and placeholders differ"


def test_every_call_is_sound():
    assert len(pseudo.source_calls()) > 3_000
    assert [f"{call.path}:{call.line} {fault}" for call in pseudo.source_calls() for fault in faults(call)] == []


def test_no_text_is_counted_in_two_ways():
    """gettext knows a counted message by its singular, so a second use would get the first one's translation."""
    plurals = {}
    for call in pseudo.source_calls():
        if call.texts and call.function != "book_name" and ("plural" in call.texts or "context" not in call.texts):
            plurals.setdefault(call.texts["english"], {})[call.texts.get("plural")] = f"{call.path}:{call.line}"
    assert {english: uses for english, uses in plurals.items() if len(uses) > 1} == {}


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ("X = tr('Roll')", "translated at import"),
        ("class A:\n    label = tr_name('Climb')", "translated at import"),
        ("def f(what=tr('name')): ...", "translated at import"),
        ("def f(x): return tr(x)", "not a literal"),
        ("def f(x): return tr(f'{x} rolls')", "not a literal"),
        ("X = Message('a die', plural=DICE)", "not a literal"),
        ("X = Message('{hero.name} rolls')", "a placeholder is not a plain name"),
        ("def f(x): return tr('{} rolls')", "a placeholder is not a plain name"),
        ("def f(x): return f\"{tr('{hero} rolls', name=x)}\"", "values and placeholders differ"),
        ("def f(x): return tr_plural('a die', '{count} dice', 2, hero=x)", "values and placeholders differ"),
    ],
)
def test_a_faulty_call_is_found(source, fault):
    assert [found for call in calls_in(source, "rules/x.py") for found in faults(call)] == [fault]
