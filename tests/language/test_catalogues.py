"""The catalogues that are shipped. Each is held only to the English in it, so one that lags the source still passes."""

from io import BytesIO

import pytest
from babel.messages.mofile import read_mo

from bot import command_translator
from bot.host.translations import catalogues, gathering
from rules.language.languages import ENGLISH, LANGUAGES, LOCALES
from tests import pseudo

CODES = [code for code in LANGUAGES if code != ENGLISH.code]


def held(compiled):
    catalog = read_mo(BytesIO(compiled))
    return catalog.plural_forms, {
        (message.context, str(message.id)): message.string for message in catalog if message.id
    }


@pytest.mark.parametrize("domain", ["messages", "names", "commands"])
@pytest.mark.parametrize("code", CODES)
def test_each_translation_is_sound_and_compiled(code, domain):
    catalog = catalogues.read(path := catalogues.path_of(LOCALES, code, domain))
    words = [*gathering.book_words(), *gathering.listed_names(pseudo.source_calls())] if domain == "names" else ()
    sound, faults = catalogues.sift(catalog, pseudo.command_words(), words)
    assert faults == []
    shipped = path.with_suffix(".mo").read_bytes()
    assert held(shipped) == held(catalogues.compiled(catalog, sound)), "run: chronicler translations"


@pytest.mark.parametrize(("code", "forms"), [("es", "1011"), ("de", "1011"), ("fr", "0011"), ("pt-BR", "0011")])
def test_a_count_gets_the_form_that_its_language_uses(code, forms):
    assert "".join(str(LANGUAGES[code].messages.plural(count)) for count in (0, 1, 2, 21)) == forms


async def test_each_command_has_room_for_all_its_translations():
    translator, tree = command_translator.CommandTranslator(), pseudo.tree()
    sizes = {each.name: command_translator.size(await translator.payload(each, tree)) for each in tree.get_commands()}
    assert {name: size for name, size in sizes.items() if size > command_translator.WHOLE_COMMAND} == {}
