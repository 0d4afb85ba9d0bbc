import pickle
from importlib.resources import files

import pytest

from rules.campaigns import sessions
from rules.forecast.simulations import ForecastRequest
from rules.house import adoption, editing, entries, toml_files
from rules.house.events import EntryInUse
from rules.house.reading import Faults
from rules.seventh_sea.adventuring import shopping
from rules.seventh_sea.character.state import table_options
from rules.seventh_sea.content.book import BOOK
from rules.seventh_sea.creation import drafts, purchases, sheet_entry, sheet_text, shelves
from rules.seventh_sea.creation.shelves import Shelf
from rules.seventh_sea.effects import house_rules, triggers
from rules.seventh_sea.effects.triggers import EffectsSkipped
from rules.seventh_sea.forecast.simulation import set_up_fight
from rules.seventh_sea.game import SEVENTH_SEA
from rules.seventh_sea.house import blanks
from rules.seventh_sea.house.blanks import RuleRequest
from rules.seventh_sea.naval import blanks as naval
from rules.seventh_sea.rolling import roll_requests
from tests.rules.chronica.forecast.test_forecast import Seeded
from tests.rules.seventh_sea.quay import Quay

EXAMPLE = (files("rules.seventh_sea.content") / "data" / "example_setting.toml").read_bytes()
HERON = "Saltmarch; Punting 3; Spears 2 (Eel Spear); Eel Spear; Marsh Legs; Heron Apprentice"


def read(data):
    return toml_files.outline(SEVENTH_SEA, toml_files.parse(data))


def table_with(setting=EXAMPLE, anne=""):
    quay = Quay()
    quay.gm.does(editing.import_file, read(setting))
    quay.gm.does(lambda move: move.put(sheet_text.written(move.content, move.find("Anne"), anne)))
    return quay


def bought(quay, typed, who="Anne"):
    """The price of a purchase at creation, and the code of each rule that it breaks."""
    hero, breaches = quay.sheet(who), []

    def require(allowed, message, breach):
        breaches.extend([] if allowed or breach.code == purchases.NOT_ENOUGH_XP else [breach.code])

    return hero.xp - purchases.buy(quay.gm.view.content, hero, typed, require, creating=True).xp, breaches


def on_shelf(quay, shelf, who):
    return {offer.typed for offer in shelves.offers(quay.gm.view.content, quay.sheet(who), shelf, creating=True)}


def test_the_example_changes_rolls_and_stays_out_of_the_book():
    quay = table_with(anne=HERON)
    anne = quay.sheet("Anne")
    assert (anne.integrity, anne.emphases, anne.at("hand").name) == (45, {"Spears": ("Eel Spear",)}, "Eel Spear")
    assert quay.gm.view.content.tongue("Saltmarch") == "Vendel"
    assert str(quay.plan("Punting").pool) == "6k2+5"
    assert "Heron" not in BOOK.schools and "Eel Spear" not in BOOK.skills["Spears"].emphases


def test_a_school_has_its_own_prices_and_prerequisites():
    quay = table_with(anne="Saltmarch; Punting 1; Spears 2")
    assert bought(quay, "Heron Apprentice") == (8, [])
    assert bought(quay, "Heron 2") == (18, ["needs-insight"])
    quay.set("Rook", nation="Eisen")
    assert bought(quay, "Heron", "Rook") == (8, ["needs-skill", "needs-skill", "foreign-school"])
    quay.gm.does(editing.write, "schools", "Heron", {"costs": "none", "skills": "none", "needs": "Marsh"})
    assert bought(quay, "Heron") == (10, ["needs-advantage"])


def test_what_is_barred_or_removed_is_kept_by_its_holder_and_offered_to_nobody():
    for withdraw in (editing.bar, editing.remove):
        quay = table_with(anne=HERON)
        told = quay.gm.does(withdraw, "Heron; Punting; Eel Spear; Marsh Legs; Saltmarch")
        assert [event.holders for event in told.all(EntryInUse)] == [("Anne",)] * 5
        content = quay.gm.view.content
        assert str(quay.plan("Punting").pool) == "6k2+5" and bought(quay, "Punting 4") == (4, [])
        assert "Heron Journeyman" in on_shelf(quay, Shelf.SCHOOLS, "Anne")
        assert "Heron Apprentice" not in on_shelf(quay, Shelf.SCHOOLS, "Rook")
        assert "Punting 1" not in on_shelf(quay, Shelf.SKILLS, "Rook")
        offered = (*shopping.price_list(content), *roll_requests.rollable(content, quay.sheet("Rook")))
        assert not {"Eel Spear", "Punting"} & {choice.value for choice in offered}
        assert not {"Heron", "Heron Master"} & {topic.id for topic in SEVENTH_SEA.reference.topics(quay.gm.view)}
        for entry in HERON.split("; "):
            if "(" not in entry:
                assert quay.hawise.refused(sheet_entry.create, "Bess", entry) == "barred-entry"


def test_a_renamed_school_renames_its_techniques_and_keeps_its_students():
    quay = table_with(anne="Castille; Aldana 1")
    quay.gm.does(editing.rename, "Aldana", "Seguidilla")
    technique = quay.gm.view.content.techniques["Aldana Master"]
    assert (technique.name, technique.effects) == ("Seguidilla Master", BOOK.techniques["Aldana Master"].effects)
    assert "Seguidilla Journeyman" in on_shelf(quay, Shelf.SCHOOLS, "Anne")


def test_every_entry_of_the_book_can_be_barred():
    quay = Quay()
    setting = {ref: entries.Entry(kind=ref.kind, key=ref.key, barred=True) for ref in editing.every(quay.gm.view)}
    assert SEVENTH_SEA.house.is_sound(setting)


def test_a_change_that_would_break_a_sheet_is_refused():
    quay = table_with(anne="Luck 3; Punting 1 (Racing)")
    assert quay.gm.refused(editing.write, "advantages", "Luck", {"costs": "3 6"}) == "breaks-a-sheet"
    assert quay.gm.refused(editing.write, "skills", "Punting", {"emphases": "Eels"}) == "breaks-a-sheet"


def test_a_half_made_hero_goes_back_to_the_question_that_lost_its_answer():
    quay = table_with()
    quay.hawise.does(drafts.begin, "Bess", "Saltmarch; Agility; Noble")
    quay.gm.does(editing.write, "nations", "Saltmarch", {"traits": "Stamina or Willpower"})
    view = quay.hawise.view
    assert drafts.question(view, drafts.current(view)).subject == "trait"


def test_effects_and_terms_are_given_to_entries_and_cleared():
    quay = table_with(anne=HERON)
    quay.gm.does(blanks.add_effect, "Heron App", "Roll", "+1k1", "Punting")
    quay.gm.does(blanks.write, RuleRequest("Marsh Legs", uses=2, per="day"))
    assert str(quay.plan("Punting").pool) == "7k3+5" and quay.gm.view.content.advantages["Marsh Legs"].uses == 2
    quay.gm.does(blanks.write, RuleRequest("Marsh Legs", uses=0))
    quay.gm.does(editing.remove, "Heron; Marsh Legs", only_effects=True)
    assert str(quay.plan("Punting").pool) == "5k2+5" and quay.gm.view.content.advantages["Marsh Legs"].uses is None


@pytest.mark.parametrize(
    ("entry", "sheet"),
    [
        ('[advantages.Gift]\ncosts = 1\ndetail = "giver"\neffects = {}', "Gift: Mother"),
        ('[skills.Gift]\ngroups = "Low"\ntrait = "Agility"\nmasteries.1 = {}', "Gift 1"),
        ("[schools.Gift]\ntechniques = [{{ effects = {} }}, {{}}, {{}}]", "Gift 1"),
    ],
)
def test_a_settings_effects_are_within_the_budget(entry, sheet, monkeypatch):
    monkeypatch.setattr(triggers, "HERO_BUDGET", 3)
    effects = "[" + '{ kind = "roll", flat = 1, lasts = "ever", on = "session" },' * 5 + "]"
    quay = table_with(entry.format(effects).encode(), sheet)
    assert quay.gm.does(sessions.start).one(EffectsSkipped).name == "Anne"
    assert len(quay.sheet("Anne").lasting) == 3


@pytest.mark.parametrize(
    "wrong",
    [
        '[nations.X]\ntraits = ["Agility", "Agility"]\nintegrity = 40\nlanguages = "Eisen"',
        '[nations.X]\ntraits = "Agility; Soul"\nintegrity = 40\nlanguages = [1]',
        '[skills.Luck]\ngroups = "Low"\ntrait = "Agility"',
        '[skills.Lore]\nfields = "none"',
        '[weapons.X]\nskill = "Lore"\nsize = "small"',
        '[weapons.X]\nskill = "Guns"\nsize = "small"\ndr = "-1k1"',
        '[advantages.X]\ncosts = [1]\ndetail = "language"',
        '[advantages.X]\ncosts = [1]\neffects = [{ kind = "pool", on = "bought", pool = "Soul", amount = "Wind" }]',
        '[advantages.X]\ncosts = [1]\neffects = [{ kind = "condition", on = "use", condition = "Sleepy" }]',
        '[advantages."Swordsman Training"]\ncosts = [5]',
        '[advantages.X]\ncosts = [1]\neffects = [{ kind = "check", on = "use", roll = "Juggling", tn = 5 }]',
        "[disadvantages.Luck]\ncosts = [1]",
        "[schools.X]\ntechniques = [1, 2, 3]",
        "[schools.X]\ncosts = [10, 20]",
        '[schools."Sword Master"]\nguild = false',
        '[house_rules.X]\nnote = "No kind"',
        '[house_rules.X]\nkind = "technique"\nsoul = -1',
        '[naval_rules]\n"Cannon attack" = "plenty"',
        "[options]\nwounds = 9",
        "options = 3",
    ],
)
def test_a_wrong_entry_is_one_fault(wrong):
    with pytest.raises(Faults) as refusal:
        editing.imported(Quay().gm.view, read(wrong.encode()))
    assert len(refusal.value.faults) == 1


def test_house_rules_naval_rules_and_options_travel_with_the_setting():
    quay = table_with()
    quay.gm.does(blanks.write, RuleRequest("Flair", kind="Advantage", xp=3, uses=2))
    quay.gm.does(blanks.add_effect, "Flair", "Check", "Punting 15")
    quay.gm.does(blanks.add_effect, "Flair", "Override", "DR 3k2", "", "If the check succeeds")
    quay.gm.does(blanks.add_effect, "Loyal", "Roll", "+1k1")
    quay.gm.does(naval.take_suggestions)
    quay.options(odd_die=True, wounds=3)
    file = editing.export_file(quay.gm.view)
    there = table_with(file).gm.view
    assert [rule.but(id=0) for rule in house_rules.rules(there)] == [
        rule.but(id=0) for rule in house_rules.rules(quay.gm.view)
    ]
    assert naval.entered(there) == naval.entered(quay.gm.view)
    assert (table_options(there).odd_die_pays, table_options(there).wound_multiplier) == (True, 3)
    assert editing.preview_import(there, read(file)).changes == []
    [change] = editing.preview_import(there, read(file.replace(b"xp = 3", b"xp = 4"))).changes
    assert (change.name, change.replaces) == ("Flair", True)


def test_a_forecast_in_a_worker_fights_with_the_tables_own_entries():
    def outcomes(sheet, *, thorough):
        quay = table_with(anne=sheet)
        fight = pickle.loads(pickle.dumps(set_up_fight(quay.gm.view, ForecastRequest(thorough=thorough))))
        return [fight.play(Seeded(seed)) for seed in range(4)]

    assert outcomes(HERON, thorough=False) == outcomes(HERON, thorough=True)
    assert outcomes(HERON, thorough=False) != outcomes(HERON.removesuffix("; Heron Apprentice"), thorough=False)


def test_a_hero_carries_the_entries_that_its_school_needs():
    quay = table_with(anne="Heron 1")
    carried = adoption.read(SEVENTH_SEA, adoption.carried(quay.gm.view, quay.sheet("Anne")))
    assert {entry.key for entry in carried} == {"Heron", "Saltmarch", "Punting"}
