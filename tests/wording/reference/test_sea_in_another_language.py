import re

import pytest

from rules.core.errors import Refusal
from rules.language.languages import LANGUAGES, speaking
from rules.language.translate import tr_name
from rules.seventh_sea.adventuring import gear
from rules.seventh_sea.character import arms
from rules.seventh_sea.character.sheet import Held, Hero, Item
from rules.seventh_sea.content import catalogue, labels
from rules.seventh_sea.content.book import BOOK
from rules.seventh_sea.content.effects import Feature
from rules.seventh_sea.effects.effective_stats import EffectiveStats
from rules.seventh_sea.game import SEVENTH_SEA
from rules.seventh_sea.house import house_effects
from tests import pseudo
from tests.pseudo import mark


@pytest.fixture
def abroad():
    with pseudo.installed(), speaking(pseudo.CODE):
        yield


def test_no_topic_has_english_left_in_it(abroad):
    shown = [text for topic in SEVENTH_SEA.reference.topics() for text in (topic.label, topic.ruling, *topic.lines)]
    assert len(shown) > 3_000
    # The made-up language joins its lists as English does, and the k of dice stays beside a formula.
    shown = [re.sub(r" (?:and|or) |\)k|k\(", " ", text) for text in shown]
    assert [text for text in shown if mark(text) != text] == []


@pytest.mark.parametrize("name", ["Aldana Master", "Virtue: Focused", "Lore: Law 3", "Iron Meg Adept", "Caught Whip"])
def test_a_name_that_is_made_of_others_is_translated_from_its_parts(abroad, name):
    assert labels.shown(name) == mark(name)


def test_a_tables_own_name_is_not_taken_for_one_that_is_made_of_others(abroad):
    assert labels.shown("Caught Napping") == "Caught Napping"


def test_a_field_that_is_typed_in_translation_is_kept_in_english(abroad):
    assert catalogue.skill_named(BOOK.skills["Lore"], mark("Law")) == "Lore: Law"
    assert BOOK.skill_name("Lore: Law") == mark("Lore: Law")
    assert BOOK.skill_name("Lore: Rope") == mark("Lore") + ": Rope"


def test_a_cloak_is_known_by_its_name_in_the_language_in_which_it_was_gained():
    def is_cloak(name, language):
        with speaking(language):
            [item] = gear.stowed(BOOK, Hero(id=1, name="Ana"), Item(name=name)).items
        return "Cloak" in arms.words(BOOK, item)

    foreign = f"{mark('cloak')} of Ana's"
    with pseudo.installed():
        assert is_cloak(foreign, pseudo.CODE) and is_cloak("Wool cloak", pseudo.CODE)
        assert not is_cloak(foreign, "en") and not is_cloak("Cloak pin", "en")


def test_the_sources_of_a_sheet_follow_a_change_of_language():
    hero = Hero(id=1, name="Ana", skills={"Courtier": 3}, advantages=(Held(name="Weakness", detail="Strength"),))
    with pseudo.installed(), speaking(pseudo.CODE):
        assert EffectiveStats(BOOK, hero).named("Insight") == [mark("Courtier 3")]
        assert mark("Weakness: Strength") in [source.feature.label for source in EffectiveStats(BOOK, hero).sources]
    assert EffectiveStats(BOOK, hero).named("Insight") == ["Courtier 3"]
    assert "Weakness: Strength" in [source.feature.label for source in EffectiveStats(BOOK, hero).sources]


@pytest.mark.parametrize(
    ("kind", "what", "when", "on", "lasts"),
    [
        ("Stat", "Armor TN + Insight Rank", "holding Rapier; Defense stance", "On a hit", "The round"),
        ("Action", "reload Free", "with Musket", "", ""),
        ("Override", "explode on 9", "damage; Unarmed", "", ""),
        ("Check", "Willpower 20", "Prone", "When used", ""),
    ],
)
def test_an_effect_is_the_same_whichever_language_names_its_parts(kind, what, when, on, lasts):
    def effects(*typed):
        return house_effects.added(BOOK, Feature(name="It"), *typed)[0].effects

    typed = (kind, what, when, on, lasts)
    in_english = effects(*typed)
    with pseudo.installed(), speaking(pseudo.CODE):
        assert effects(*map(mark, typed)) == effects(*typed) == in_english


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize(
    ("kind", "name", "amount"),
    [
        ("Stat", "Armor TN", " +5"),
        ("Stat", "Base Armor TN", "-5"),
        ("Stat", "Armor TN", " - Insight Rank"),
        ("Roll", "TN", " -5"),
        ("Override", "DR", " 3k2"),
    ],
)
def test_an_effects_hyphenated_names_and_abbreviations_are_read_in_each_language(code, kind, name, amount):
    def effects(what):
        return house_effects.added(BOOK, Feature(name="It"), kind, what, "", "", "")[0].effects

    in_english = effects(name + amount)
    with speaking(code):
        assert effects(tr_name(name) + amount) == in_english


def test_a_wrong_field_of_an_effect_is_named_by_its_label_and_its_option(abroad):
    with pytest.raises(Refusal) as refusal:
        house_effects.added(BOOK, Feature(name="Rat"), "Roll", "+1k0", "", "Always", "The scene")
    assert str(refusal.value).count(f"{mark('Lasts')} (lasts)") == 2
