import pytest

from rules.chronica.adventuring import gear
from rules.chronica.character import creation
from rules.chronica.character.creation import Draft
from rules.chronica.content.book import BOOK

# Each mentor's three skills and gifts, from the book.
MENTORS = {
    "archer": ("Aim Fitness Sense", {"longbow": 8, "quiver of arrows": 10}),
    "artisan": ("Entice Reflex Sense", {"toolkit": 6}),
    "courtier": ("Command Deceive Entice", {"expensive gown or robes": 6}),
    "doctor": ("Command Heal Will", {"surgeon's kit": 6, "bandages": 4}),
    "guard": ("Fitness Parry Sense", {"spear": 8, "round shield": 10, "leather jerkin": 4}),
    "hunter": ("Aim Hide Hunt", {"bow": 6, "quiver of arrows": 10, "snare trap": 4}),
    "knight": ("Fitness Ride Strike", {"helm": 6, "horse": 20, "kite shield": 12, "mail hauberk": 8, "sword": 8}),
    "merchant": ("Deceive Entice Ride", {"cart": 8, "mule": 10}),
    "minstrel": ("Dash Entice Perform", {"musical instrument": 8}),
    "monk": ("Fitness Sense Will", {"habit": 6, "stylus and ink": 6}),
    "nun": ("Empathy Heal Will", {"habit": 6, "prayer rope": 4}),
    "outlaw": ("Brawl Fitness Hide", {"club": 6}),
    "peasant": ("Fitness Climb Sense", {"hand tool": 6, "hard shoes": 6}),
    "priest": ("Command Entice Perform", {"crucifix": 6, "vestments": 6}),
    "sailor": ("Boat Navigate Swim", {"map": 6, "rope": 6}),
    "soldier": ("Fitness Parry Strike", {"battle ax": 8, "boots": 6, "helm": 6, "leather cuirass": 6}),
    "thief": ("Climb Sneak Steal", {"dark cloak": 6, "lock picks": 6, "soft shoes": 6}),
}


def raised(character):
    return {skill: die for skill, die in character.skills.items() if die > 4}


def tools(character):
    return {tool.name: tool.die for tool in character.tools}


def create(table, mentors, aspects="A; B; C", backgrounds=""):
    table.stranger.does(creation.create, "Edith", mentors, aspects, backgrounds)
    return table.sheet("Edith")


def test_there_are_17_mentors():
    assert BOOK.mentors.keys() == MENTORS.keys()
    assert len(MENTORS) == 17


@pytest.mark.parametrize("mentor", MENTORS)
def test_one_mentor_three_times_gives_d10s_and_one_set_of_gifts(table, mentor):
    skills, gifts = MENTORS[mentor]
    edith = create(table, "; ".join([mentor] * 3))
    assert raised(edith) == dict.fromkeys(skills.split(), 10)
    assert tools(edith) == {**gifts, "purse": 4}


@pytest.mark.parametrize(
    ("mentors", "d6", "d8"),
    [
        ("courtier; minstrel; nun", "Command Dash Deceive Empathy Heal Perform Will", "Entice"),
        ("Soldier, THIEF , outlaw", "Brawl Climb Hide Parry Sneak Steal Strike", "Fitness"),
        ("monk; courtier; knight", "Command Deceive Entice Ride Sense Strike Will", "Fitness"),
    ],
)
def test_the_books_three_worked_characters(table, mentors, d6, d8):
    edith = create(table, mentors)
    assert raised(edith) == {**dict.fromkeys(d6.split(), 6), d8: 8}
    gifts = [MENTORS[name.strip()][1] for name in mentors.lower().replace(",", ";").split(";")]
    assert tools(edith) == {**gifts[0], **gifts[1], **gifts[2], "purse": 4}
    assert (len(edith.skills), [a.die for a in edith.aspects], edith.ardor, edith.full_vigor) == (24, [8, 8, 8], 3, 3)


def test_the_minstrel_and_the_peasant_pick_a_gift(table):
    assert tools(create(table, "minstrel (Lute); peasant (scythe); thief")).items() >= {"lute": 8, "scythe": 6}.items()
    assert table.wat.refused(creation.create, "X", "minstrel (tuba); nun; nun", "A; B; C") == "unknown-name"
    assert table.wat.refused(creation.create, "X", "nun (lute); nun; nun", "A; B; C") == "gifts-fixed"


def test_tools_can_be_renamed_or_given_up_the_purse_included(table):
    table.wat.does(gear.edit, "rope", name="Grapnel line")
    table.wat.does(gear.drop, "purse")
    assert tools(table.sheet("Wat")).keys() & {"rope", "purse", "Grapnel line"} == {"Grapnel line"}


def test_backgrounds_have_no_rank_and_number_at_most_three(table):
    assert create(table, "nun; nun; nun", backgrounds="Latin; Widow").backgrounds == ("Latin", "Widow")
    assert table.wat.refused(creation.create, "X", "nun; nun; nun", "A; B; C", "a; b; c; d") == "too-many-phrases"


@pytest.mark.parametrize(
    ("mentors", "aspects", "code"),
    [
        ("nun; nun; nun; nun", "A; B; C", "too-many-mentors"),
        ("nun; nun; wizard", "A; B; C", "unknown-name"),
        ("nun; nun; nun", "A; B; C; D", "too-many-phrases"),
        ("nun; nun; nun", "A; B; a", "repeated-phrase"),
        ("nun; nun; nun", "A; B; C d12", "bad-rank"),
        ("nun; nun; nun", "A; B; " + "C" * 81, "too-long"),
    ],
)
def test_a_wrong_character_is_refused_with_its_cause(table, mentors, aspects, code):
    assert table.wat.refused(creation.create, "X", mentors, aspects) == code


def test_the_premise_bars_and_suggests_mentors(table):
    assert table.wat.refused(creation.set_premise, "knight") == "gm-only"
    table.gm.does(creation.set_premise, "knight; nun", "thief")
    offered = [mentor.name for mentor in creation.allowed(table.wat.view)]
    assert (offered[0], len(offered)) == ("thief", 15)
    assert table.wat.refused(creation.create, "X", "knight; monk; monk", "A; B; C") == "mentor-barred"
    table.wat.is_allowed(creation.create, "X", "knight; monk; monk", "A; B; C")
    assert table.sheet("X").skill("Ride") == 6
    table.gm.does(creation.set_premise, "none")
    assert len(creation.allowed(table.wat.view)) == 17


def test_a_mentor_is_a_ready_made_character(table):
    table.stranger.does(creation.create, "Edith")
    assert table.stranger.refused(creation.finish) == "draft-incomplete"
    assert table.stranger.refused(creation.take_ready_made) == "no-mentor"
    table.stranger.does(creation.choose_mentor, 1, "archer")
    table.stranger.does(creation.take_ready_made)
    table.stranger.does(creation.finish)
    edith = table.sheet("Edith")
    assert (raised(edith), len(edith.aspects)) == ({"Aim": 10, "Fitness": 10, "Sense": 10}, 3)
    assert not table.gm.view.all(Draft)


def test_ready_made_aspects_keep_the_mentors_chosen_and_never_repeat(table):
    table.stranger.does(creation.create, "Edith", "thief; courtier; knight")
    table.stranger.does(creation.write, "Edith", ["Raised to arms", "Sworn to a lord"], "")
    table.stranger.does(creation.take_ready_made)
    draft = table.only(Draft)
    assert draft.mentors == ("thief", "courtier", "knight")
    assert draft.aspects == ("Raised to arms", "Sworn to a lord", BOOK.mentors["knight"].aspects[2])


def test_a_draft_is_built_in_any_order_and_can_be_discarded(table):
    edith = table.stranger
    edith.does(creation.create, "Edith", "peasant", "Pious")
    edith.does(creation.choose_gift, "peasant", "flail")
    edith.does(creation.choose_mentor, 2, "nun")
    edith.does(creation.create, "Edyth")
    draft = table.only(Draft)
    assert (draft.name, draft.mentors, draft.aspects) == ("Edyth", ("peasant", None, "nun"), ("Pious",))
    assert "flail" in tools(creation.sheet(BOOK, draft))
    edith.does(creation.write, "Ede", ["A", "B", "C d8"], "Latin")
    assert edith.refused(creation.finish) == "draft-incomplete"
    assert (table.only(Draft).aspects, table.only(Draft).backgrounds) == (("A", "B", "C"), ("Latin",))
    edith.does(creation.discard)
    assert edith.refused(creation.finish) == "no-draft"


@pytest.mark.parametrize(("name", "drafts"), [("edith", 0), ("Agnes", 1)])
def test_creating_at_once_ends_only_a_draft_of_the_same_name(table, name, drafts):
    table.stranger.does(creation.create, name)
    create(table, "nun; nun; nun")
    assert len(table.gm.view.all(Draft)) == drafts


@pytest.mark.parametrize("pick", [-1, 3])
def test_a_draft_has_no_fourth_pick(table, pick):
    table.stranger.does(creation.create, "Edith")
    assert table.stranger.refused(creation.choose_mentor, pick, "nun") == "out-of-range"
