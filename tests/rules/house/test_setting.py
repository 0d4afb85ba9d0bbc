import pickle
from importlib.resources import files

import pytest

from rules.chronica.adventuring import cast, gear
from rules.chronica.adventuring.cast import NpcRequest
from rules.chronica.adventuring.checks import Check
from rules.chronica.character import creation
from rules.chronica.character.supplies import SupplyRolled
from rules.chronica.conflict import chase, legs, staging, state
from rules.chronica.conflict.attacks import Attack, attack_skills
from rules.chronica.conflict.defence import Threat
from rules.chronica.conflict.exchange import Exchange
from rules.chronica.conflict.staging import ConflictRequest
from rules.chronica.content.book import BOOK
from rules.chronica.forecast.simulation import set_up_fight
from rules.chronica.game import CHRONICA
from rules.chronica.rolling.pool_builder import RollRequest
from rules.chronica.rolling.sources import skill_choices
from rules.core.errors import Refusal
from rules.forecast.simulations import ForecastRequest
from rules.house import editing, entries, toml_files
from rules.house.events import EntryInUse, SettingChanged
from rules.house.reading import Faults
from rules.saving import exports
from rules.undo import moves as undo
from tests.harness import ScriptedDice
from tests.moves import PureTable

EXAMPLE = (files("rules.chronica.content") / "data" / "example_setting.toml").read_bytes()


def read(data):
    return toml_files.outline(CHRONICA, toml_files.parse(data))


def new_table(setting=None):
    table = PureTable(CHRONICA, ScriptedDice(loose=True))
    if setting:
        table.gm.does(editing.import_file, read(setting))
    return table


@pytest.fixture
def table():
    table = new_table(EXAMPLE)
    table.wat.does(creation.create, "Dick", "highwayman; highwayman; coachman", "A; B; C")
    table.gm.does(cast.add, NpcRequest("Wild", template="thief-taker"))
    return table


def setting(table):
    return entries.setting_of(table.campaign)


def test_the_book_is_the_content_until_there_is_a_setting_and_a_move_keeps_the_same_value(table):
    assert new_table().gm.view.content is BOOK
    before = table.gm.view.content
    table.wat.does(gear.add, "rope")
    assert table.gm.view.content is before


def test_what_is_exported_imports_as_the_same_setting(table):
    table.gm.does(editing.rename, "highwayman", "gentleman of the road")
    table.gm.does(editing.write, "skills", "Aim", {"opposed_by": "none"})
    table.gm.does(editing.write, "tools", "é" * 80, {"die": "d6"})
    copy = new_table(editing.export_file(table.gm.view))
    assert setting(copy) == setting(table) and copy.gm.view.content.skills["Aim"].opposed_by is None
    assert entries.name_of(copy.campaign) == "The Turnpike Road"


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace(" = ", " =\xa0").encode(),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("[[mentors]]", "[[Mentor]]").replace("die = 8", 'Die = "d8"').encode(),
        lambda text: text.replace('["Parry", "Strike"]', '"parry, strike"').replace('"missile"', '"Missile"').encode(),
    ],
)
def test_a_file_as_people_save_or_type_it_reads_alike(save):
    text = EXAMPLE.decode().replace("rake", "roué")
    assert setting(new_table(save(text))) == setting(new_table(text.encode()))


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"#" * (entries.FILE_BYTES + 1), "file-too-large"),
        (b"a" + b".a" * 60_000 + b" = 1", "file-too-large"),
        (b"a = " + b"[" * 60_000, "file-too-large"),
        (b"[[skills]]\nname = 'x'\n" * 501, "too-many-entries"),
        (b"".join(b"k%d = 1\n" % n for n in range(501)), "too-many-entries"),
        (b"game = 'seventh-sea'", "other-game"),
        (b"name = Edo", "not-toml"),
        ("name = 'roué'".encode("cp1252"), "not-unicode"),
        (b"", "empty"),
    ],
    ids=range(9),
)
def test_a_file_past_a_limit_or_of_another_sort_is_refused(data, code):
    with pytest.raises(Refusal) as refusal:
        new_table(b"\n" + data)
    assert refusal.value.code == code


@pytest.mark.parametrize(
    "wrong",
    [
        "skills = [{name = 'Odd; one'}]",
        "skills = [{name = 'Odd', part = 'Perform'}]",
        "skills = [{name = 'Odd', use = 1720-01-01}]",
        "skills = [{name = 'Odd'}, {name = 'odd'}]",
        "skills = [{name = 'Odd', colour = 'red'}]",
        "skills = [{id = 'Aim', name = 'Odd'}, {id = 'Own', name = 'odd', barred = 'perhaps'}]",
        "tools = [{name = 'Odd', die = 6, in_hand = true}]",
        "tools = [{id = 'purse', name = 'Odd', kind = 'gear'}]",
        "mentors = [{name = 'Odd', skills = ['Aim', 'Aim', 'Hide']}]",
        "mentors = [{name = 'Odd', skills = ['Aim', 'Hunt', 'Hide'], gifts = ['bow d7']}]",
        "mentors = [{name = 'Odd', skills = ['Aim', 'Hunt', 'Hide'], choice = 'bow'}]",
        "templates = [{name = 'Odd', dice = [6, 6]}]",
        "templates = [{name = 'Odd', skills = {Aim = 20}}]",
        "templates = [{name = 'Odd', animal = true, skills = {Aim = 6}}]",
        "templates = [{name = 'Odd', aspects = ['Same', 'same d10']}]",
    ],
)
def test_an_entry_that_the_rules_could_not_play_is_one_fault_that_names_it(wrong):
    with pytest.raises(Faults) as refusal:
        new_table(wrong.encode())
    [fault] = refusal.value.faults
    assert fault.lower().startswith("odd")


def test_a_name_cannot_be_that_of_another_entry(table):
    assert table.gm.refused(editing.rename, "Shoot", "aim") == "setting-faults"
    assert table.wat.refused(editing.rename, "Shoot", "Guns") == "gm-only"


def test_a_change_says_who_has_the_entry_and_keeps_the_gms_characters_secret(table):
    told = table.gm.does(editing.rename, "Shoot", "Guns")
    public, secret = told.all(EntryInUse)
    assert "Dick" in public.holders and "Wild" not in public.holders and not public.secret
    assert secret.holders == ("Wild",) and secret.secret
    assert table.sheet("Dick").skill("Shoot") == 10 and table.gm.view.content.read_skill("guns") == "Shoot"


def test_a_removed_entry_stays_on_sheets_travels_with_them_and_goes_once_nothing_has_it(table):
    table.gm.does(editing.remove, "Drive; Gamble; rake; marked cards; coachman; mail coach")
    content = table.gm.view.content
    assert "Gamble" not in content.skills and not content.offers("skills", "Drive")
    assert "Drive d6" in [choice.label for choice in skill_choices(table.wat.view, table.sheet("Dick"))]
    assert CHRONICA.checked(table.campaign, table.sheet("Dick")).skill("Drive") == 6
    assert {"name": "Drive"}.items() <= exports.character(table.wat.view, table.sheet("Dick"))["setting"]["skills"][
        1
    ].items()
    assert table.gm.does(editing.write, "skills", "Drive", {}).one(SettingChanged).changes[0].verb == "added"


def test_removing_puts_the_books_entry_back_and_never_takes_it_out(table):
    table.gm.does(editing.remove, "Charm; knight")
    assert table.gm.view.content.skills["Entice"] == BOOK.skills["Entice"]
    assert BOOK.mentors["knight"] in creation.allowed(table.gm.view)
    assert table.gm.refused(editing.remove, "knight") == "entry-of-the-book"


def test_an_undo_cannot_take_a_mentor_from_a_half_made_character():
    table = new_table(EXAMPLE)
    table.wat.does(creation.create, "Dick", "rake")
    assert table.gm.refused(undo.undo, table.history) == "relied-on"


def test_a_skill_with_a_part_attacks_spends_ammunition_and_is_evaded_as_the_books_is(table):
    table.wat.does(gear.load)
    table.gm.does(staging.start, ConflictRequest("combat"))
    view = table.wat.view
    assert attack_skills(view.content, state.under_way(view), table.sheet("Dick"))[0] == "Shoot"
    assert table.wat.does(Attack("Wild").make, RollRequest()).one(SupplyRolled).supply == "powder and shot"
    assert Threat.of(table.gm.view, table.only(Exchange), 0).reaction_skills() == ["Parry", "Dash"]


def test_a_skill_with_a_part_crosses_that_parts_terrain(table):
    content, dick = table.gm.view.content, table.sheet("Dick")
    assert legs.skills_on(content, chase.read_terrain(content, "Turnpike Drive d6"), dick) == ["Drive", "Ride", "Dash"]
    assert legs.skills_on(content, chase.read_terrain(content, "Heath d6"), dick) == ["Dash", "Ride", "Drive"]


def test_a_forecasts_worker_plays_with_the_setting(table):
    simulation = pickle.loads(pickle.dumps(set_up_fight(table.gm.view, ForecastRequest())))
    for _ in range(5):
        simulation.play(ScriptedDice(loose=True))
    assert "Shoot" in {turn.skill for sheet in simulation._sheets[0] for turn in sheet.turns.values()}


@pytest.mark.parametrize("arena", ["combat", "parley", "subterfuge"])
def test_with_every_skill_and_the_purse_barred_characters_are_still_made_and_still_fight(arena):
    table = new_table()
    table.gm.does(editing.bar, "; ".join([*BOOK.skills, "purse"]))
    table.wat.does(creation.create, "Wat", "thief; thief; thief", "A; B; C")
    assert any(tool.kind == "purse" for tool in table.sheet("Wat").tools)
    assert table.wat.refused(Check().make, RollRequest(skill="Boat")) == "skill-barred"
    table.gm.does(cast.add, NpcRequest("Hob", die="d6"))
    simulation = set_up_fight(table.gm.view, ForecastRequest(arena=arena))
    assert simulation.play(ScriptedDice(loose=True)).winner is not None


def test_an_import_from_a_stale_preview_keeps_what_was_added_meanwhile():
    table, file = new_table(), read(EXAMPLE)
    preview = editing.preview_import(table.gm.view, file)
    table.gm.does(editing.write, "skills", "Juggle", {})
    added = set(setting(table))
    table.gm.does(editing.import_file, file, preview)
    assert added and set(setting(table)) == added | set(preview.after)


def test_a_preview_does_not_let_a_player_import():
    table, file = new_table(), read(EXAMPLE)
    with pytest.raises(Refusal) as refused:
        table.wat.does(editing.import_file, file, editing.preview_import(table.gm.view, file))
    assert refused.value.code == "gm-only"
