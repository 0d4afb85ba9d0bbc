"""Whatever has been done to the catalogues, play goes on, in English if need be."""

import pytest
from babel.messages import Catalog
from babel.messages.mofile import write_mo

from rules.core import names
from rules.language.languages import codes_in, speaking
from rules.language.translate import Message, tr, tr_name, tr_plural


@pytest.mark.parametrize(
    "damage",
    [
        lambda file: file.unlink(),
        lambda file: file.write_bytes(b""),
        lambda file: file.write_bytes(file.read_bytes()[:60]),
        lambda file: file.write_text("msgid is for .po files"),
        lambda file: file.write_bytes(
            file.read_bytes().replace(b"Trepar", b"Tr\xe9par").replace(b"Cerrar", b"C\xe9rrar")
        ),
    ],
    ids=["missing", "empty", "cut short", "text", "another encoding"],
)
def test_a_damaged_catalogue_leaves_its_text_in_english(tmp_path, damage):
    for file in tmp_path.glob("es/LC_MESSAGES/*.mo"):
        damage(file)
    with speaking("es"):
        assert (tr("Close"), tr_name("Climb")) == ("Close", "Climb")
    assert names.in_english("Grimper") == ("Climb",)


def test_a_rule_for_plurals_that_fails_leaves_the_text_in_english(tmp_path, caplog):
    file = tmp_path / "fr/LC_MESSAGES/messages.mo"
    file.write_bytes(file.read_bytes().replace(b"(n > 1)", b"(1 / n)"))
    with speaking("fr"):
        assert tr_plural("{count} round", "{count} rounds", 0) == "0 rounds"
    assert "messages.mo cannot be read" in caplog.text


def test_a_folder_that_is_not_named_for_a_language_is_left_out(tmp_path, caplog):
    for folder in ("es.old", "es copy", "Spanish", "xx", "en", "pt-PT", "pt_BR"):
        (tmp_path / folder / "LC_MESSAGES").mkdir(parents=True)
    assert codes_in(tmp_path) == ["de", "es", "fr", "pt-BR"]
    assert "es.old is left out" in caplog.text


@pytest.mark.parametrize("wrong", ["Tira {nombre}", "Tira {name", "Tira {}", "Tira {name:d}", "Tira {name.x}", " "])
def test_a_translation_with_a_wrong_value_is_shown_in_english(tmp_path, wrong):
    catalogue = Catalog(locale="es")
    catalogue.add("{name} rolls", wrong)
    catalogue.add(("{name} wins", "{name} win"), (wrong, wrong))
    catalogue.add("Close", "Cerrar")
    with (tmp_path / "es/LC_MESSAGES/messages.mo").open("wb") as file:
        write_mo(file, catalogue)
    with speaking("es"):
        assert (tr("{name} rolls", name="Wat"), Message("{name} rolls").template()) == ("Wat rolls", "{name} rolls")
        assert (tr_plural("{name} wins", "{name} win", 2, name="We"), tr("Close")) == ("We win", "Cerrar")
