"""Chronica in another language: names are typed and shown in it, and records keep them in English."""

import pytest

from rules.campaigns import scenes
from rules.chronica.adventuring import calls, cast, gear, orders, sheet_entry
from rules.chronica.adventuring.cast import NpcRequest
from rules.chronica.adventuring.checks import Check
from rules.chronica.character import aspects, creation, hands
from rules.chronica.character.sheet import OUTNUMBERED
from rules.chronica.game import CHRONICA
from rules.chronica.rolling import conditions
from rules.chronica.rolling.pool_builder import RollRequest
from rules.chronica.rolling.sources import skill_choices, source_choices
from rules.house import editing
from rules.language.languages import speaking
from tests import pseudo
from tests.moves import PureTable
from tests.pseudo import mark


@pytest.fixture
def table(dice):
    table = PureTable(CHRONICA, dice)
    table.wat.does(creation.create, "Wat", "knight; thief; sailor", "Roof-runner; In debt; Small")
    table.gm.does(scenes.start, "The mill")
    with pseudo.installed(), speaking(pseudo.CODE):
        table.gm.does(lambda move: move.change(move.settings, language=pseudo.CODE))
        yield table


def test_a_typed_sheet_reads_the_same_as_in_english(table):
    typed = "{} d10, {}: Bold d6; {}: {} d10; {}; {}: {}; {} 5, 7 {}"
    words = ("Ride", "aspect", "tools", "sword", "bow", "remove", "purse", "Ardor", "coins")
    blank = table.sheet("Wat").but(aspects=(), tools=(CHRONICA.house.book.tool("purse"),))
    with speaking("en"):
        english = sheet_entry.written(table.gm.view, blank, typed.format(*words))
    assert ([tool.name for tool in english.tools], english.ardor, english.coins) == (["sword", "bow"], 5, 7)
    assert sheet_entry.written(table.gm.view, blank, typed.format(*map(mark, words))) == english
    assert sheet_entry.written(table.gm.view, blank, typed.format(*words)) == english


def test_a_tool_typed_in_translation_is_the_books(table):
    told = table.wat.does(gear.add, f"{mark('mace')}; {mark('mace')}")
    assert [tool.name for tool in table.sheet("Wat").tools[-2:]] == ["mace", "mace #2"]
    assert f"{mark('mace')} #2" in told
    table.wat.does(gear.edit, f"{mark('mace')} #2", name=mark("club"))
    table.wat.does(gear.add, "Yew d8", kind=mark("missile"), ammunition=mark("arrows"))
    club, yew = table.sheet("Wat").tools[-2:]
    assert (club.name, yew.kind, yew.ammunition) == ("club", "missile", "arrows")


def test_keywords_are_understood_in_translation(table):
    assert calls.read_danger(f"Soaked d8 {mark('condition')}").kind == "condition"
    table.wat.does(orders.give, reaction=mark("dodge"), injury=mark("to stay in"))
    given = table.sheet("Wat").orders
    assert (given.reaction, given.injury) == ("Reflex", "to stay in")
    table.gm.does(editing.write, "tools", "Pavise", {"die": "d8", "kind": mark("shield")})
    table.gm.does(editing.write, "skills", "Gamble", {"arena": mark("parley")})
    content = table.gm.view.content
    assert (content.tools["Pavise"].kind, content.skills["Gamble"].arena) == ("shield", "parley")


def test_menus_have_the_same_keys_in_every_language(table):
    table.gm.does(aspects.set_on_scene, "Smoke")
    table.gm.does(conditions.add, mark(OUTNUMBERED), "Wat")

    def offered():
        view, wat = table.wat.view, table.sheet("Wat")
        choices = [*skill_choices(view, wat), *source_choices(view, wat, "Climb"), *view.content.tool_choices]
        return {choice.key: choice.label for choice in choices}

    translated = offered()
    with speaking("en"):
        english = offered()
    assert list(translated) == list(english)
    shown = {english[key]: label for key, label in translated.items()}
    assert shown["Smoke d6 (the scene)"] == f"Smoke d6 ({mark('the scene')})"
    assert shown["Outnumbered d6"] == f"{mark('Outnumbered')} d6"


def test_a_roll_keeps_english_names_and_leaves_a_players_words_alone(table):
    table.dice.faces.extend([5, 5, 5])
    told = table.wat.does(Check().make, RollRequest(skill=mark("Climb"), tool=mark("none"), invoke="Small"))
    assert {thrown.name for thrown in told.move.events[0].roll.dice} == {"Climb", "Small"}
    assert told.startswith(f"Wat {mark('climbs')}: ")
    assert "Small d8" in told
    assert mark("Climb") in told


def test_a_templates_aspects_become_its_own_words(table):
    table.gm.does(cast.add, NpcRequest("Hob", template=mark("bowman")))
    hob = table.sheet("Hob")
    assert [aspect.name for aspect in hob.aspects] == [mark("Keeps a sharp watch")]
    assert hob.tools[0].name == "bow"
    assert aspects.of(table.gm.view, hob, "Keeps a sharp") == hob.aspects[0]


def test_what_fits_in_the_hands_does_not_depend_on_the_language(table):
    content = table.gm.view.content
    assert not hands.fit([content.tool("longbow"), content.tool("buckler")], table.sheet("Wat"))
