"""A name with two meanings has an entry for each, and each is shown and read in its own place."""

from typing import get_args

import pytest

from bot.host.translations import catalogues, checks, gathering
from bot.host.translations.gathering import Entry
from rules.chronica.game import CHRONICA
from rules.core import names
from rules.language import languages
from rules.language.languages import LANGUAGES, Language, speaking
from rules.language.translate import BookWord, name_key, tr_name
from rules.seventh_sea.character.lore import Strand
from rules.seventh_sea.content import catalogue, labels
from rules.seventh_sea.game import SEVENTH_SEA
from rules.seventh_sea.skirmish import turn_actions
from rules.seventh_sea.skirmish.turn_actions import TurnAction
from tests import pseudo

ALIAS = "another name for a topic"
ITALIAN = {
    ("", "Guard"): "Guardia",
    ("action", "Guard"): "Proteggere",
    ("", "Reload"): "Ricaricare",
    ("", "Staves"): "Aste",
    ("suit", "Staves"): "Bastoni",
    ("", "Merchant"): "Mercante",
    ("group of skills", "Merchant"): "Merchant",
    ("", "Fleet"): "Veloce",
    (ALIAS, "Fleet"): "Flotta",
    ("", "Drawing"): "Disegno",
    (ALIAS, "Drawing"): "Sguainare",
}


@pytest.fixture
def italian(tmp_path, monkeypatch):
    gathered = {entry.key for entry in pseudo.entries()["names"]}
    assert ITALIAN.keys() <= gathered
    made = [catalogues.Translation(Entry(name, context=context), [word]) for (context, name), word in ITALIAN.items()]
    path = catalogues.path_of(tmp_path, "it", "names").with_suffix(".mo")
    path.parent.mkdir(parents=True)
    path.write_bytes(catalogues.compiled(catalogues.blank("it"), made))
    monkeypatch.setattr(languages, "LOCALES", tmp_path)
    for code in {*LANGUAGES, "it"} - {"en"}:
        monkeypatch.setitem(LANGUAGES, code, Language(code))
    with speaking("it"):
        yield


def test_each_meaning_is_shown_by_its_own_word(italian):
    assert (tr_name("Guard"), TurnAction.GUARD.label) == ("Guardia", "Proteggere")
    assert (tr_name("Staves"), Strand(suit="Staves", ends=("Anne", "Rook")).label[:7]) == ("Aste", "Bastoni")


def test_the_rest_of_a_list_needs_no_second_entry(italian):
    assert TurnAction.RELOAD.label == "Ricaricare"


def test_a_second_meaning_may_be_spelt_as_in_english(italian):
    assert "Merchant" in [choice.label for choice in catalogue.words(get_args(catalogue.Group), labels.GROUP)]


@pytest.mark.parametrize("code", ["it", "en"])
@pytest.mark.parametrize("typed", ["proteggere", "guard"])
def test_a_second_meaning_is_read_in_any_language(italian, code, typed):
    with speaking(code):
        assert names.pick(typed, turn_actions.choices(TurnAction), "action") is TurnAction.GUARD


@pytest.mark.parametrize(
    ("game", "right", "wrong", "topic"),
    [(SEVENTH_SEA, "Flotta", "Veloce", "Fleets"), (CHRONICA, "Sguainare", "Disegno", "Hands")],
)
def test_a_topic_does_not_answer_to_the_other_meaning_of_its_alias(italian, game, right, wrong, topic):
    assert [found.name for found in game.reference.named(right)] == [topic]
    assert game.reference.named(wrong) == []


def test_a_clash_is_laid_to_the_entry_that_its_list_shows():
    words = [BookWord("Staves", "suit", context="suit"), BookWord("Cups", "suit")]
    suit = name_key("Staves", "suit")
    assert checks.name_faults(words, {"Staves": "Coppe", suit: "Bastoni", "Cups": "Coppe"}) == {}
    assert checks.name_faults(words, {"Staves": "Aste", suit: "Coppe", "Cups": "Coppe"}).keys() == {suit, "Cups"}


def test_only_a_name_with_another_meaning_has_a_context():
    keys = {entry.key for entry in pseudo.entries()["names"]}
    assert any(word.context for word in gathering.book_words())
    assert [name for context, name in keys if context and ("", name) not in keys] == []
