"""`chronicler translations`, on catalogues of the tests' own."""

import gettext

import pytest

from bot.host import cli
from bot.host.settings import HostError
from bot.host.translations import catalogues, checks, gathering, update
from bot.host.translations.calls import calls_in
from bot.host.translations.gathering import Entry
from rules.language.translate import BookWord
from tests import pseudo

SOURCE = """
REFLEXES = book_name("Reflexes")
_DICE = Message("{count} die", plural="{count} dice")
_NEAR = Message("Close", context="distance")

def card(hero, odds):
    # Translators: To shut
    # a card.
    button = Button(tr("Close"), route)
    return f"**{tr('{hero} has a 50% chance, or {odds:.1%}.', hero=hero.name, odds=odds)}**"
"""
CHANCE = "{hero} has a 50% chance, or {odds:.1%}."
WORDS = [BookWord("Climb", "skill"), BookWord("Swim", "skill"), BookWord("rope", "tool")]


def english(source=SOURCE):
    words = [*WORDS, BookWord("{character} swims", "A verb", is_name=False)]
    entries = gathering.gather(calls_in(source, "rules/cards.py"), words, pseudo.tree())
    entries["commands"] = entries["commands"][:3]
    return update.Originals(entries, words, pseudo.command_words())


@pytest.fixture
def locales(tmp_path):
    list(update.update(tmp_path, english(), add="de"))
    return tmp_path


def translate(locales, domain, translations, source=SOURCE):
    """Edit the German catalogue and run the command. Gives what it printed, and what the bot would then read."""
    catalog = catalogues.read(path := catalogues.path_of(locales, "de", domain))
    for original, translation in translations.items():
        catalog[original].string = translation
    catalogues.write(path, catalog)
    printed = "\n".join(update.update(locales, english(source)))
    with path.with_suffix(".mo").open("rb") as compiled:
        return printed, gettext.GNUTranslations(compiled)


def test_a_translator_is_told_where_and_how_each_text_is_shown(locales):
    template = (locales / "messages.pot").read_text("utf-8")
    button = "#. To shut a card.\n#. Shown as a button.\n#: rules/cards.py\n#, max-length:80, python-brace-format\n"
    assert f'{button}msgid "Close"' in template
    assert f'#. {{hero}}: hero.name\n#: rules/cards.py\n#, python-brace-format\nmsgid "{CHANCE}"' in template
    assert 'msgctxt "distance"\nmsgid "Close"' in template and 'msgid_plural "{count} dice"' in template
    assert '#. A verb\n#, python-brace-format\nmsgid "{character} swims"' in template
    names = (locales / "names.pot").read_text("utf-8")
    assert 'msgid "Reflexes"' in names and '#. skill\nmsgid "Climb"' in names


def test_translations_are_compiled_and_counted_and_a_second_run_changes_nothing(locales):
    made = {"Close": "Schließen", "{count} die": ("ein Würfel", "{count} Würfel")}
    printed, german = translate(locales, "messages", made)
    assert printed == "de      16%  messages 2 of 5, names 0 of 4, commands 0 of 3"
    assert (german.gettext("Close"), german.pgettext("distance", "Close")) == ("Schließen", "Close")
    assert [german.ngettext("{count} die", "{count} dice", count) for count in (1, 2)] == list(made["{count} die"])

    before = {path: path.read_bytes() for path in locales.rglob("*.*")}
    list(update.update(locales, english()))
    assert {path: path.read_bytes() for path in locales.rglob("*.*")} == before


def test_a_reworded_message_is_in_english_and_its_translation_is_kept_for_its_return(locales):
    reworded = SOURCE.replace('tr("Close")', 'tr("Shut")')
    printed, german = translate(locales, "messages", {"Close": "Schließen"}, reworded)
    assert "messages 0 of 5" in printed and german.gettext("Shut") == "Shut"
    assert translate(locales, "messages", {})[1].gettext("Close") == "Schließen"


def test_a_changed_plural_becomes_a_draft(locales):
    made = {"{count} die": ("{count} Würfel", "{count} Würfel")}
    printed, _ = translate(locales, "messages", made, SOURCE.replace("{count} dice", "{count} more dice"))
    assert "messages 0 of 5" in printed
    assert catalogues.read(catalogues.path_of(locales, "de", "messages"))["{count} die"].fuzzy


def test_a_slip_is_reported_and_left_in_english_and_stays_in_the_file_to_be_mended(locales):
    printed, german = translate(locales, "messages", {CHANCE: "{held}: {odds:.1%}", "Close": "Zu"})
    assert "de/LC_MESSAGES/messages.po" in printed and "has {held}" in printed and "lacks {hero}" in printed
    assert (german.gettext(CHANCE), german.gettext("Close")) == (CHANCE, "Zu")
    assert "{held}" in catalogues.path_of(locales, "de", "messages").read_text("utf-8")


@pytest.mark.parametrize(
    ("made", "used"),
    [
        ({"Climb": "Klettern", "Swim": "klettern", "rope": "Klettern"}, ["Climb", "Swim", "Klettern"]),
        ({"Climb": "Swim", "Swim": "Schwimmen"}, ["Climb", "Schwimmen", "rope"]),
        ({"Climb": "Climb", "Swim": "Schwimmen"}, ["Climb", "Schwimmen", "rope"]),
    ],
)
def test_a_name_cannot_be_taken_for_another_in_its_list(locales, made, used):
    printed, german = translate(locales, "names", made)
    assert [german.gettext(word.english) for word in WORDS] == used
    assert ("is also the name of" in printed) == (made["Climb"] != "Climb")


@pytest.mark.parametrize("names", [("Climb", "Swim"), ("sword", "rope"), ("monk", "nun"), ("Lance", "Rapier")])
def test_the_books_own_lists_are_checked(names):
    assert set(checks.name_faults(gathering.book_words(), dict.fromkeys(names, "Ding"))) == set(names)


@pytest.mark.parametrize("names", [("Mount", "Dismount"), ("On a hit", "When hit"), ("Cups", "Staves")])
def test_the_lists_in_the_source_are_checked(names):
    words = gathering.listed_names(pseudo.source_calls())
    assert set(checks.name_faults(words, dict.fromkeys(names, "Ding"))) == set(names)


def test_the_example_settings_are_offered_to_translators():
    gathered = {entry.english for entries in pseudo.entries().values() for entry in entries}
    assert {"blunderbuss", "Never robs a widow", "Eel Spear", "Mud and planks are as good as a floor."} <= gathered


def test_a_name_cannot_gain_the_punctuation_of_a_typed_list(locales):
    printed, german = translate(locales, "names", {"Climb": "Klettern, Steigen", "Swim": "Stil 2", "rope": "Hanf-Seil"})
    assert [german.gettext(word.english) for word in WORDS] == ["Climb", "Swim", "Hanf-Seil"]
    assert "has “,”" in printed and "has “2”" in printed


ROLLS = Entry("{hero} rolls {total:,}.", has_values=True)
COUNTED = Entry("{hero} has a die", "{hero} has {count} dice", has_values=True)


@pytest.mark.parametrize(
    ("entry", "forms", "fault"),
    [
        (ROLLS, ["{total:,} für {hero}."], ""),
        (ROLLS, ["{hero} {total:,} {hero.__class__}"], "has {hero.__class__}"),
        (ROLLS, ["{hero} {total:,} {hero[0]}"], "has {hero[0]}"),
        (ROLLS, ["{hero} {total:,} {}"], "has {}"),
        (ROLLS, ["{hero!r} {total:,}"], "has {hero!r}"),
        (ROLLS, ["{hero:d} {total:,}"], "has {hero:d}"),
        (ROLLS, ["{hero} {total:,"], "brace"),
        (ROLLS, ["{hero} würfelt."], "lacks {total:,}"),
        (ROLLS, [" "], "needs one translation"),
        (COUNTED, ["{hero}: {count} Würfel"] * 2, ""),
        (COUNTED, ["{hero}: ein Würfel", "{hero}: Würfel"], "lacks {count}"),
        (COUNTED, ["ein Würfel", "{hero}: {count} Würfel"], "lacks {hero}"),
        (COUNTED, ["{hero}: ein Würfel", ""], "needs 2 plural forms"),
        (Entry("Use /campaign start game:."), ["Nimm /campaign start game:."], ""),
        (Entry("Use /campaign start."), ["Nimm /campaign beginnen."], "must keep “/campaign start”"),
        (Entry("Leave skill: out."), ["Lass Fertigkeit: weg."], "must keep “skill:”"),
        (Entry("Name them in target:."), ["Nenne sie in Ziel:."], "must keep “target:”"),
        (Entry("Choose a skill: any one and/or none"), ["Wähle eine Fertigkeit"], ""),
        (Entry("Roll", limit=100), ["ü" * 100], ""),
        (Entry("Roll", limit=100), ["ü" * 101], "has 101 characters"),
    ],
)
def test_what_a_translation_must_keep(entry, forms, fault):
    found = "; ".join(checks.faults(entry, forms, 2, pseudo.command_words()))
    assert fault in found and bool(fault) == bool(found)


@pytest.mark.parametrize(("typed", "said"), [("klingon!", "not the code"), ("DE", "already"), ("../x", "not the code")])
def test_only_a_new_language_can_be_added(locales, typed, said):
    with pytest.raises(HostError, match=said):
        list(update.update(locales, english(), add=typed))
    assert [folder.name for folder in locales.iterdir() if folder.is_dir()] == ["de"]


@pytest.mark.parametrize(
    ("sound", "spoiled", "said"),
    [
        (b'msgid "Close"', b'msgit "Close"', "cannot be read"),
        (b"To shut", b"To sh\xfct", "cannot be read"),
        (b"(n != 1)", b"(n !=)", "Plural-Forms"),
        (b"(n != 1)", b"n", "Plural-Forms"),
    ],
)
def test_a_spoiled_file_is_named_and_left_as_it_is(locales, sound, spoiled, said):
    path = catalogues.path_of(locales, "de", "messages")
    path.write_bytes(written := path.read_bytes().replace(sound, spoiled))
    with pytest.raises(HostError, match=said) as error:
        list(update.update(locales, english()))
    assert str(path) in str(error.value) and path.read_bytes() == written


def test_the_program_starts_a_language_with_no_token(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(update, "LOCALES", tmp_path)
    monkeypatch.setattr(update.calls, "all_calls", lambda: calls_in(SOURCE, "rules/cards.py"))
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    cli.main(["translations", "--add", "pl"])
    assert capsys.readouterr().out.startswith("pl       0%  messages 0 of ")
    assert "nplurals=3" in catalogues.path_of(tmp_path, "pl", "messages").read_text("utf-8")
    commands = catalogues.read(catalogues.path_of(tmp_path, "pl", "commands"))
    assert "max-length:32" in commands["Undo move"].flags
    assert "max-length:100" in commands[pseudo.tree().get_command("r").description].flags
