"""Discord is told of each command in every language."""

from gettext import NullTranslations

import pytest

from bot import command_translator
from bot.command_translator import WHOLE_COMMAND, CommandTranslator
from rules.language.languages import ENGLISH, LANGUAGES, Language
from tests import pseudo


@pytest.fixture
def spanish(monkeypatch):
    """The only language beside English, with the made-up one's descriptions."""
    descriptions = pseudo.language().commands
    for code in set(LANGUAGES) - {ENGLISH.code}:
        monkeypatch.delitem(LANGUAGES, code)
    monkeypatch.setitem(LANGUAGES, "es", language := Language("es"))
    language.commands = descriptions
    return language


def nodes(node):
    yield node
    for child in (*node.get("options", ()), *node.get("choices", ())):
        yield from nodes(child)


def in_spanish(english):
    marked = pseudo.mark(english)
    return {} if marked == english else {"es-ES": marked, "es-419": marked}


async def test_descriptions_choices_and_menus_are_translated_and_names_are_not(spanish):
    tree, choices = pseudo.tree(), 0
    for command in tree.get_commands():
        for node in nodes(await CommandTranslator().payload(command, tree)):
            is_named_in_english = "description" in node
            choices += "value" in node
            assert node.get("name_localizations", {}) == ({} if is_named_in_english else in_spanish(node["name"]))
            assert node.get("description_localizations", {}) == in_spanish(node.get("description", ""))
    assert choices > 20
    assert "messages" not in vars(spanish) and "names" not in vars(spanish)


async def test_a_new_translation_is_registered_at_the_next_start_and_only_then(table, monkeypatch):
    def sent():
        return [call.json for call in table.env.http_requests if call.method == "PUT" and "/commands" in call.path]

    before = len(sent())
    monkeypatch.setitem(LANGUAGES, "it", italian := Language("it"))
    italian.commands = pseudo.language().commands
    await table.restart()
    await table.restart()
    everywhere, here = ({command["name"]: command for command in payload} for payload in sent()[before:])
    for command in (everywhere["r"], here["ardor"]):
        assert command["description_localizations"]["it"] == pseudo.mark(command["description"])


def test_only_the_longest_translation_of_each_text_counts():
    choice = {"name": "ab", "value": 12, "name_localizations": {"de": "abcde", "fr": "abc"}}
    option = {"name": "x", "description": "abcd", "description_localizations": {"de": "a"}, "choices": [choice]}
    assert command_translator.size({"name": "r", "description": "ab", "options": [option]}) == 1 + 2 + 1 + 4 + 5 + 2


async def test_a_command_that_would_be_too_long_loses_its_wordiest_translations(spanish, monkeypatch, caplog):
    spanish.commands = NullTranslations()
    spanish.commands.gettext = lambda english: pseudo.mark(english)[: command_translator.DESCRIPTION]
    command, translator = pseudo.tree().get_command("roll"), CommandTranslator()
    whole = await translator.payload(command, pseudo.tree())
    assert command_translator.size(whole) < WHOLE_COMMAND
    monkeypatch.setattr(command_translator, "WHOLE_COMMAND", room := command_translator.size(whole) - 1)
    monkeypatch.setattr(command_translator, "_translated", {})
    [fitted] = await translator.fitting_payloads([command], pseudo.tree())
    assert command_translator.size(fitted) <= room and "/roll is 1 characters too long" in caplog.text
    assert sum(cut != kept for cut, kept in zip(fitted["options"], whole["options"], strict=True)) == 1


@pytest.mark.parametrize("text", ["x" * 101, " "])
async def test_a_description_that_discord_would_refuse_stays_in_english(spanish, text):
    command = pseudo.tree().get_command("r")
    spanish.commands = NullTranslations()
    spanish.commands.gettext = lambda english: text if english == command.description else "bien"
    [fitted] = await CommandTranslator().fitting_payloads([command], pseudo.tree())
    assert not fitted.get("description_localizations")
    assert fitted["options"][0]["description_localizations"]["es-ES"] == "bien"
