"""Content is a value: its entries can be renamed, and one campaign can have entries that another lacks."""

import json
from dataclasses import replace

import pytest

from rules.campaigns import roster
from rules.core.errors import Refusal
from rules.saving import exports, imports
from rules.seventh_sea.adventuring import conditions, shopping
from rules.seventh_sea.arcana import virtues
from rules.seventh_sea.character import arms
from rules.seventh_sea.content import book
from rules.seventh_sea.content.book import BOOK
from rules.seventh_sea.content.catalogue import Advantage, Skill
from rules.seventh_sea.content.effects import StatEffect
from rules.seventh_sea.content.roll_and_keep import Pool
from rules.seventh_sea.creation import advancement, drafts, sheet_entry
from rules.seventh_sea.effects import defences
from rules.seventh_sea.game import SEVENTH_SEA, SeventhSea
from rules.seventh_sea.house import blanks
from rules.seventh_sea.naval import fleets
from rules.seventh_sea.rolling import checks, rolls
from rules.seventh_sea.skirmish import attacks, lifecycle, powers, turn_actions, turns
from rules.seventh_sea.skirmish.blows import AttackRequest
from rules.seventh_sea.sorcery import casting
from rules.seventh_sea.sorcery.power_handlers import Cast
from tests.moves import PureTable, import_character
from tests.rules.chronica.forecast.test_forecast import Seeded
from tests.rules.seventh_sea.renaming import MARK, RENAMED

ANA = (
    "Castille; Noble; Traits 4; Swordsmanship 5 (Rapier); Lore: Law 2; Aldana Master; Able Drinker; Luck 1; "
    "Virtue: Worldly; Sorcerous Heritage: Lærdom; Krieg 3; Rapier; Light Armor; Guilders 50; XP 20"
)


def game_with(content):
    game = SeventhSea()
    game.house = replace(game.house, book=content)
    return game


def story(sea):
    """Moves that touch most catalogues. They type first names, as a saved macro would."""
    ready = BOOK.ready_made["Musketeer"]
    yield sea.wat.does(sheet_entry.create, "Ana", ANA)
    yield sea.hawise.does(drafts.begin, "Bo", ready.choices, ready.buy)
    yield sea.gm.does(sheet_entry.add_opponents, "Cat", template="Snow Leopard")
    yield sea.gm.does(blanks.add_effect, "Torres Apprentice", "Stat", "Armor TN + Swordsmanship", "holding Rapier")
    yield sea.gm.does(sheet_entry.edit, "Ana", sheet="Torres Apprentice")
    yield sea.wat.does(advancement.spend, "Ana", "Lore: Law 3; Krieg 4; Languages: Eisen")
    yield sea.wat.does(shopping.buy, "Ana", "Buckler")
    yield sea.gm.does(conditions.mark, "Bo", "Fatigued")
    yield sea.hawise.does(checks.roll, "Bo", "Guns (Musket)")
    yield sea.wat.does(virtues.use, "Ana", "Sailing")
    yield sea.wat.does(checks.roll, "Ana", "Sailing")
    yield sea.wat.does(casting.cast, "Ana", Cast(power="Invoke Krieg"))
    yield sea.gm.does(fleets.add, "Armada", "2 Medium Ships; Marines")
    yield sea.gm.does(lifecycle.start, "Ana; Cat")
    if sea.sheet("Ana").fight.turn != "own":
        yield sea.gm.does(turns.end_turn)
    yield sea.wat.does(turn_actions.take_stance, "Ana", "Full Attack")
    yield sea.wat.does(powers.use, "Ana", "Aldana Master", number=1)
    yield sea.wat.does(attacks.attack, "Ana", "Cat", AttackRequest(maneuver="Feint"))


def unmarked(values):
    return [value.model_dump_json().replace(f"{MARK} ", "") for value in values]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("renamed_after", [0, 7, 15])
def test_renaming_every_entry_changes_nothing_but_names_even_in_a_campaign_under_way(seed, renamed_after):
    plain, twin = (PureTable(SEVENTH_SEA, Seeded(seed)) for _ in range(2))
    moves = story(twin)
    for at, expected in enumerate(story(plain)):
        if at == renamed_after:
            twin.game = game_with(RENAMED)
        assert unmarked(next(moves).move.events) == unmarked(expected.move.events)
        assert unmarked(twin.campaign.records()) == unmarked(plain.campaign.records())
    assert twin.gm.view.content is RENAMED
    ana, same = twin.sheet("Ana"), plain.sheet("Ana")
    assert ana.used["skirmish"] == {"Aldana Master": 1}
    assert (ana.skills, ana.advantages, ana.items, ana.sorcery) == (
        same.skills,
        same.advantages,
        same.items,
        same.sorcery,
    )


def test_a_new_name_is_typed_and_the_id_is_stored(dice):
    sea = PureTable(game_with(RENAMED), dice)
    typed = (
        "Eisen",
        "Lore: Law 2",
        "Able Drinker",
        "Drexel",
        "Greatsword",
        "Sorcerous Heritage: Olde Porté",
        "Bring 1",
    )
    sea.wat.does(sheet_entry.create, "Ana", "; ".join(f"{MARK} {each}" for each in typed))
    ana = sea.sheet("Ana")
    assert (ana.nation, ana.skills, ana.sorcery.knacks) == ("Eisen", {"Lore: Law": 2}, {"Bring": 1})
    assert [item.name for item in ana.items] == ["Greatsword"]
    assert [(held.name, held.detail) for held in ana.advantages] == [
        ("Able Drinker", ""),
        ("Swordsman Training", "Drexel"),
        ("Sorcerous Heritage", "Porté"),
    ]


def test_a_renamed_entrys_topic_keeps_its_id_its_button_and_its_ruling(dice):
    def lasting(topics):
        return {(topic.key, topic.id, topic.kind, topic.ruling) for topic in topics}

    view = PureTable(game_with(RENAMED), dice).gm.view
    renamed = [topic for topic in SEVENTH_SEA.reference.topics(view) if topic.name.startswith(MARK)]
    assert {topic.id for topic in renamed} >= {*BOOK.qualities, *BOOK.skills, *BOOK.gear, *BOOK.schools, *BOOK.powers}
    assert lasting(renamed) <= lasting(SEVENTH_SEA.reference.topics())


def test_the_data_files_give_every_entry_an_id_of_its_own():
    data = book.tables()
    drinker = data["advantages"]["Able Drinker"]
    with pytest.raises(ValueError, match="advantages"):
        book.read(data | {"advantages": {**data["advantages"], "Toper": drinker}})
    del drinker["id"]
    with pytest.raises(KeyError):
        book.read(data)


OWN = replace(
    BOOK,
    skills={**BOOK.skills, "juggling": Skill(id="juggling", name="Toss Juggling", groups=("Civil",), trait="Agility")},
    advantages={
        **BOOK.advantages,
        "Able Drinker": Advantage(
            name="Able Drinker", costs=(1,), effects=(StatEffect(kind="stat", stat="Armor TN", add=7),)
        ),
    },
    weapons={**BOOK.weapons, "Rapier": BOOK.weapons["Rapier"].but(dr=Pool(rolled=5, kept=5))},
)


class WithSettings(SeventhSea):
    """Campaign 2 plays with its own content."""

    def content(self, campaign):
        return OWN if campaign.id == 2 else BOOK


@pytest.fixture
def campaigns():
    game = WithSettings()
    usual, own = PureTable(game, Seeded(1)), PureTable(game, Seeded(1))
    own.campaign = replace(own.campaign, id=2)
    return usual, own


def test_a_campaigns_own_skill_is_bought_and_rolled_there_and_nowhere_else(campaigns):
    usual, own = campaigns
    for sea in campaigns:
        sea.wat.does(sheet_entry.create, "Ana", "Agility 3; XP 10")
    own.wat.does(advancement.spend, "Ana", "Toss Juggling 2")
    assert (own.sheet("Ana").skills, own.sheet("Ana").xp) == ({"juggling": 2}, 7)
    assert own.wat.does(checks.roll, "Ana", "toss").one(rolls.Rolled).roll.plan.pool == Pool(rolled=5, kept=3)
    assert usual.wat.refused(advancement.spend, "Ana", "Toss Juggling 2") == "unknown-name"
    assert SEVENTH_SEA.reference.named("Toss Juggling", own.gm.view)[0].id == "juggling"
    assert not SEVENTH_SEA.reference.named("Toss Juggling", usual.gm.view)


def test_what_is_worked_out_for_one_content_is_not_reused_for_another(campaigns):
    usual, _ = campaigns
    usual.wat.does(sheet_entry.create, "Ana", "Able Drinker; Rapier")
    ana = usual.sheet("Ana")
    assert [defences.armor_tn(content, ana).total for content in (BOOK, OWN, BOOK)] == [15, 22, 15]
    assert [arms.weapon(content, ana.items[0]).dr.kept for content in (BOOK, OWN, BOOK)] == [1, 5, 1]


def test_a_file_is_checked_against_the_content_of_the_campaign_that_takes_it(campaigns):
    usual, own = campaigns
    own.wat.does(sheet_entry.create, "Ana", "Toss Juggling 2")
    file = json.dumps(exports.character(own.wat.view, own.sheet("Ana"))).encode()
    own.gm.does(roster.rename, own.sheet("Ana"), "Anabel")
    own.hawise.does(import_character, file)
    assert own.sheet("Ana").skills == {"juggling": 2}
    assert usual.wat.refusal(import_character, file).__context__.path == "skills.juggling"


@pytest.mark.parametrize(
    ("kind", "change", "field"),
    [
        ("Template", lambda body: body["sheet"].update(nation="Atlantis"), "sheet.nation"),
        ("Fleet", lambda body: body["units"].update(Kraken=1), "units"),
        (
            "Exchange",
            lambda body: body["blow"]["weapon"].update(modifications=["Laser"]),
            "blow.weapon.modifications.0",
        ),
        ("Hero", lambda body: body["conditions"].update(Smitten=1), "conditions.Smitten"),
        ("Hero", lambda body: body["sorcery"].update(become="Bring"), "sorcery.become"),
        ("Hero", lambda body: body["sorcery"].update(workings=[{"name": "Fireball"}]), "sorcery.workings.0.name"),
        ("Hero", lambda body: body.update(profession_skills=["Juggling"]), "profession_skills.0"),
    ],
)
def test_every_record_of_an_imported_campaign_is_checked(kind, change, field):
    sea = PureTable(SEVENTH_SEA, Seeded(0))
    list(story(sea))
    sea.gm.does(sheet_entry.save_template, "Cat")
    file, games = exports.campaign(sea.gm.view), {SEVENTH_SEA.key: SEVENTH_SEA}
    assert imports.read(json.loads(json.dumps(file)), games).records
    change(next((each["body"] for each in file["records"] if each["kind"] == kind), file["characters"][0]))
    with pytest.raises(Refusal) as refusal:
        imports.read(file, games)
    assert (refusal.value.code, refusal.value.__context__.path) == ("wrong-field", field)
