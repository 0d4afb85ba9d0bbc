"""Sorcery and ships in the made-up language: what is typed in it is understood, and what is stored stays English."""

import random
from contextlib import suppress

import pytest

from rules.core.errors import Refusal
from rules.language.languages import speaking
from rules.language.translate import tr_name
from rules.seventh_sea.content.book import BOOK
from rules.seventh_sea.naval import blanks, fleets, ships
from rules.seventh_sea.sorcery import powers, undoing, working_text
from tests import pseudo
from tests.rules.seventh_sea.sorcery.circle import Circle, mage
from tests.rules.seventh_sea.sorcery.test_any_order import any_cast, sorcerer


@pytest.fixture(autouse=True)
def made_up_language():
    with pseudo.installed():
        yield


def playing_in(circle, language):
    circle.gm.does(lambda move: move.change(move.settings, language=language))
    return speaking(language)


def after_casting_at_random(school, language):
    pick = random.Random(1)
    circle = Circle(sorcerer(school, pick))
    circle.gm.does(ships.add, "Gull", "Wounds 20")
    circle.dice.loose = pick
    with playing_in(circle, language):
        for _ in range(25):
            with suppress(Refusal):
                any_cast(circle, pick, "Ana")
            circle.put("Ana", wounds=0, soul_spent=0)
        table = circle.gm.view
        menus = [each.key for each in (*powers.offers(table, circle["Ana"]), *undoing.endable(table, None))]
    return [circle[name].sorcery for name in ("Ana", "Bo", "Rook")], menus, pick.random()


@pytest.mark.parametrize("school", ["Druidism", "Glamour", "Lærdom", "Porté", "Sorte"])
def test_sorcery_leaves_the_same_sheets_and_menu_values_in_any_language(school):
    assert after_casting_at_random(school, pseudo.CODE) == after_casting_at_random(school, "en")


@pytest.mark.parametrize(
    ("legend", "power", "given", "stored", "shown"),
    [
        ("Jack", "Jack Apprentice", {"choice": "Rock", "number": 3}, "Rock ×3", "{Rock} ×3"),
        (
            "Jack",
            "Jack Master",
            {"text": "Inn (old)", "choice": "No ageing"},
            "Inn (old) (No ageing)",
            "Inn (old) ({No ageing})",
        ),
        ("St. Rogers", "Bestow", {"choice": "Reputation", "number": 20}, "Gull, Reputation 2", "Gull, {Reputation} 2"),
        ("St. Rogers", "Bestow", {"choice": "Steers"}, "Gull, Steers itself", "Gull, {Steers itself}"),
    ],
)
def test_what_a_power_writes_on_a_sheet_follows_a_change_of_language(legend, power, given, stored, shown):
    circle = mage(legend)
    circle.gm.does(ships.add, "Gull", captain="Ana")
    circle.cast(power, **given)
    [working] = circle["Ana"].sorcery.workings
    assert working_text.shown(BOOK, working) == working.text == stored
    before, english, after = shown.replace("}", "{").split("{")
    with playing_in(circle, pseudo.CODE):
        assert working_text.shown(BOOK, working) == before + pseudo.mark(english) + after


def test_a_ship_and_its_mage_are_paired_by_translated_traits():
    circle = mage("St. Rogers", "Stamina 4")
    circle.gm.does(ships.add, "Gull", "Hull 3", captain="Ana")
    with playing_in(circle, pseudo.CODE):
        circle.cast("St. Rogers Master", text=pseudo.mark("Hull with Stamina"))
    assert circle.only(ships.Ship).hull == 4


@pytest.mark.parametrize("name", blanks.BLANKS)
def test_a_naval_rule_is_typed_as_it_is_shown_and_stored_in_english(name):
    circle, blank = Circle("Traits 2"), blanks.BLANKS[name]
    rule = blank.example or blank.words[1]
    with playing_in(circle, pseudo.CODE):
        assert blanks.shown(rule) == pseudo.mark(rule)
        circle.gm.does(blanks.fill, tr_name(name), blanks.shown(rule))
        assert blanks.entered(circle.gm.view) == {name: rule}
        circle.gm.does(blanks.fill, name, pseudo.mark("none"))
        assert not blanks.entered(circle.gm.view)


def test_a_fleets_miscounted_unit_is_not_answered_with_a_ships_example():
    refusal = Circle("Traits 2").gm.refusal(fleets.add, "North", "Marines -2")
    assert "Type it as Crewmen 4." in str(refusal)
