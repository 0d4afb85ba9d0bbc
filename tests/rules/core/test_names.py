import pytest

from rules.core import names
from rules.core.errors import Refusal

DIFFERENT = [("Attack -1", "Attack 1"), ("李明", "黎明"), ("José", "Josè"), ("Иван", "Ivan"), ("O'Neil", "Oneil")]


@pytest.mark.parametrize("pair", DIFFERENT)
def test_names_that_differ_are_different_and_the_exact_one_wins(pair):
    assert not names.same(*pair)
    for name in pair:
        assert names.pick(name.upper(), names.plain(pair), "name") == name
    assert names.called(pair[0], names.plain(pair[1:])) is None


@pytest.mark.parametrize(("one", "other"), [("wat  tyler", "Wat Tyler"), ("O’Neil", "O'Neil"), ("Jose\u0301", "José")])
def test_case_spacing_and_the_keyboard_make_no_other_name(one, other):
    assert names.same(one, other)


def test_a_loose_match_counts_only_when_it_is_alone():
    assert names.exactly("jose", names.plain(["José", "Josephine"])) == "José"
    assert names.exactly("jose", names.plain(["José", "Josè"])) is None
    with pytest.raises(Refusal) as refusal:
        names.pick("jose", names.plain(["José", "Josè"]), "name")
    assert refusal.value.code == "ambiguous-name"


@pytest.mark.parametrize(("typed", "only"), DIFFERENT[:2])
def test_another_sign_or_character_is_no_loose_match(typed, only):
    assert not names.matches(typed, names.plain([only]))


def test_a_guess_is_near_or_is_not_made():
    assert names.nearest("Fencing", names.plain(["Acting", "Hunting"])) is None
    assert names.nearest("Wta", names.plain(["Hawise", "Wat"])).value == "Wat"


@pytest.mark.parametrize(("typed", "found"), [("lamp 2", ["lamp #2"]), ("lamp #2", ["lamp #2"]), ("#2", [])])
def test_a_numbered_name_is_found_without_its_sign(typed, found):
    assert [choice.name for choice in names.matches(typed, names.plain(["lamp", "lamp #2"]))] == found
