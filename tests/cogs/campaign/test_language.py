"""Which language the bot speaks, wherever it shows words."""

import json
from random import Random
from unittest.mock import patch

import pytest

from bot.workers import Workers
from rules.core import limits
from tests.language import leaks
from tests.language.replay import OWN_WORDS, in_this_process
from tests.menus import by_topic
from tests.pseudo import mark, unmark
from tests.stages import STAGES

HOUR = 3_600
NO_CAMPAIGN = "There is no campaign in this channel"


async def language(table, person=None):
    return (await table.stored(person)).settings.language


def tracker(table, channel=None):
    [pinned] = [seen for seen in table.public(channel) if {"GM…", mark("GM…")} & {*seen.buttons}]
    return pinned


@pytest.fixture
async def elsewhere(table, made_up):
    """The channel of a second campaign, which is in the made-up language."""
    channel = table.new_channel("elsewhere")
    await table.gm.at(channel).does("campaign start", game="chronica", language=made_up)
    await table.wat.at(channel).does("character create", name="Odo", mentors="thief; hunter; sailor", aspects="A; B; C")
    return channel


@pytest.mark.parametrize(
    ("user", "guild", "community", "expected"),
    [
        ("en-US", "en-US", False, "en"),
        ("de", "en-US", False, "de"),
        ("de", "en-US", True, "en"),
        ("de", "en-GB", True, "en"),
        ("de", "es-419", True, "es"),
        ("pt-BR", "ja", True, "pt-BR"),
        ("ja", "ja", True, "en"),
    ],
)
async def test_a_campaign_starts_in_the_language_its_server_chose_or_else_in_its_gms(
    server, user, guild, community, expected
):
    server.bot.get_guild(server.guild.id).features = ["COMMUNITY"] * community
    with server.locales(user, guild):
        await server.gm.does("campaign start", game="chronica")
    assert await language(server) == expected


async def test_a_language_is_offered_by_its_own_name_and_can_be_typed_in_several_ways(server):
    offered = await server.gm.is_offered("campaign start", "language")
    assert {"English", "Español", "Français", "Deutsch", "Português (Brasil)"} <= offered.keys()
    assert "no language called" in await server.gm.is_refused("campaign start", game="chronica", language="Klingon")
    await server.gm.does("campaign start", game="chronica", language=offered["Português (Brasil)"])
    assert await language(server) == "pt-BR"
    for typed, code in (("es", "es"), ("francais", "fr"), ("German", "de"), ("PT-br", "pt-BR"), ("en", "en")):
        await server.gm.does("campaign options", language=typed)
        assert await language(server) == code
    assert "Only the GM" in await server.wat.is_refused("campaign options", language="es")


async def test_the_first_card_offers_the_other_languages_to_the_gm_and_follows_the_pick(server, made_up):
    first = await server.gm.does("campaign start", game="chronica")
    assert "Only the GM" in await server.refuses(server.wat.picks(first, "Language: English", "Español"))
    await server.gm.picks(first, "Language: English", "Ṁ")
    assert await language(server) == made_up
    assert mark("Make a character") in first.buttons and mark("GM…") in tracker(server).buttons


async def test_the_language_is_changed_by_taps_where_the_other_options_are(table):
    await table.gm.picks(await by_topic(table.gm, "GM…", "Scenes", "Change the language"), "Choose", "Deutsch")
    assert await language(table) == "de"
    card = await table.gm.does("campaign options")
    await table.gm.picks(card, "", "English")
    assert await language(table) == "en" and not (await table.wat.does("campaign options")).menus


async def test_the_welcome_is_in_the_servers_language_and_its_gm_can_pick_another(server, made_up):
    guild = server.env.create_guild(preferred_locale=made_up)
    hall = server.new_channel("hall", guild)
    await server.restart()
    [welcome], ann = server.public(hall), server.new_person("ann", guild, hall)
    assert mark("I am") in welcome
    with server.locales("en-US", "fr"):
        games = await ann.presses(welcome, mark("Start"))
        assert "Which game?" in games
        await ann.picks(games, "Language: Français", "Ṁ")
        assert mark("Which game?") in games
        guide = await ann.presses(games, "Chronica")
    assert mark("You are the GM") in guide and await language(server, ann) == made_up


async def test_the_users_language_is_spoken_outside_a_campaign_and_never_inside_one(table, made_up):
    outside = table.wat.at(table.new_channel("lobby"))
    with table.locales(made_up):
        assert mark(NO_CAMPAIGN) in await outside.does("sheet")
        assert mark("Rules at hand") in await outside.does("rule")
        assert "Nothing waits on you" in await table.wat.does("todo")
    assert NO_CAMPAIGN in await outside.does("sheet")


@pytest.mark.parametrize("game", STAGES)
async def test_the_tracker_and_open_questions_follow_a_change_and_its_undoing(server, made_up, game):
    await STAGES[game](server, fighting=False)
    [question] = [seen for seen in server.public() if seen.raw.startswith(f"<@{server.wat.id}>")]
    before = question.message.embeds[0].to_dict(), question.buttons, server.tracker.text

    assert mark("Language") in await server.gm.does("campaign options", language=made_up)
    assert question.buttons != before[1] == [*map(unmark, question.buttons)] and mark("Waiting") in tracker(server)

    assert (await server.gm.does("undo")).buttons == ["Redo"]
    assert (question.message.embeds[0].to_dict(), question.buttons, server.tracker.text) == before

    await server.gm.does("redo")
    assert question.buttons != before[1] and mark("Waiting") in tracker(server)


async def test_buttons_menus_and_forms_from_before_a_change_still_work(table, made_up, dice):
    compel = await table.gm.does("compel", character="Wat", aspect="In debt")
    accept, ardor = compel.button("Accept"), (await table.sheet("Wat")).ardor
    builder, form = await table.wat.does("roll"), await by_topic(table.wat, "More…", "Notes", "Write a note")
    topics = await table.wat.presses(table.tracker, "More…")
    await table.gm.does("campaign options", language=made_up)

    await table.wat.presses_old(compel, accept)
    assert (await table.sheet("Wat")).ardor == ardor + 1
    assert (
        mark("For its writer and the GM") in (await table.wat.fills(form, title="Tolls")).message.embeds[0].footer.text
    )
    await table.wat.picks(builder, "Choose a skill", "Climb")
    dice.will(5, 3)
    await table.wat.presses(builder, mark("Roll"))
    assert mark("Climb") in table.latest(1)[0]
    await table.wat.picks(topics, "Everything", "Notes")
    new = (await table.wat.picks(topics, mark("Choose"), mark("Search the notes"))).result.modal
    [field] = new["components"]
    assert (new["title"], field["description"]) == (mark("Search the notes"), mark("Words to look for"))
    assert field["label"] == mark("Search")


async def test_autocomplete_shows_the_campaigns_names_and_sends_what_any_language_reads(table, made_up):
    await table.gm.does("campaign options", language=made_up)
    [(shown, sent)] = (await table.gm.is_offered("scene aspect", "hinders", mark("Climb"))).items()
    assert (shown, sent) == (mark("Climb"), "Climb")


async def test_two_campaigns_are_each_served_in_their_own_language_at_once(table, elsewhere, dice):
    dice.will(*[5] * 8)
    rolls = (wat.does("roll", skill="Climb") for wat in (table.wat, table.wat.at(elsewhere)) * 2)
    await table.at_once(*rolls)
    for channel, words in ((table.channel, "Climb against"), (elsewhere, mark("Climb against"))):
        assert [words in card for card in table.public(channel)[-2:]] == [True, True]


async def test_what_no_interaction_asked_for_is_in_its_campaigns_language(table, elsewhere):
    await table.restart()
    await table.gm.at(elsewhere).reacts(await table.wat.at(elsewhere).says("Over the wall."))
    assert mark("Ardor") in table.public(elsewhere)[-1]
    table.env.backend.delete_message(elsewhere.id, tracker(table, elsewhere).id)
    await table.env.settle()
    assert mark("GM…") in tracker(table, elsewhere).buttons


async def test_reminders_and_deadlines_that_fall_due_together_keep_their_languages(table, elsewhere):
    for channel, character, aspect in ((elsewhere, "Odo", "A"), (table.channel, "Wat", "In debt")):
        await table.gm.at(channel).does("campaign options", remind=1, deadline=2)
        await table.gm.at(channel).does("compel", character=character, aspect=aspect)
    for words in ("Still waiting", "standing orders answer"):
        await table.env.advance_time(HOUR + 60)
        assert any(words in seen for seen in table.public())
        assert any(mark(words) in seen for seen in table.public(elsewhere))


async def test_an_export_keeps_the_language_and_one_that_this_host_lacks_is_played_in_english(table, made_up):
    await table.gm.does("campaign options", language=made_up)
    saved = json.dumps(await table.export())
    for code, words in ((made_up, mark("from a file")), ("tlh", "from a file")):
        gm = table.gm.at(table.new_channel(code))
        await gm.does("campaign import", file=("campaign.json", saved.replace(made_up, code).encode()))
        assert await language(table, gm) == code and words in table.public(gm.channel)[0]


async def test_a_forms_refusal_calls_a_field_by_the_label_that_it_was_shown_under(table, made_up):
    form = await by_topic(table.gm, "GM…", "Scenes", "Reminders")
    await table.gm.does("campaign options", language=made_up)
    assert mark("The deadline must be a whole number") in await table.gm.fills(form, deadline="soon")


async def test_a_macro_typed_in_another_language_still_runs_in_english(table, made_up, dice):
    await table.gm.does("npc add", name="Guard", die="d6", count=2)
    await table.gm.does("campaign options", language=made_up)
    await table.hawise.does("macro save", name="Sweep", roll=f"/attack target:Guard {mark('(all)')}")
    await table.gm.does("campaign options", language="en")
    dice.loose = Random(1)
    await table.gm.does("conflict start", arena="combat")
    card = await table.hawise.does("macro run", name="Sweep")
    assert "Hawise attacks Guard 1, 2" in card


async def test_a_topic_is_found_by_the_label_that_english_offers(table, made_up):
    await table.gm.does("campaign options", language=made_up)
    [label] = [each for each in await table.gm.is_offered("rule", "topic", "Rapier") if mark("Rapier (") in each][:1]
    card = await table.gm.does("rule", topic=unmark(label))
    assert " · " in label and card.message.embeds[0].title == label


async def test_a_settings_faults_are_translated(table, made_up):
    await table.gm.does("campaign options", language=made_up)
    assert mark("a rank is d4") in await table.gm.does("house template", name="Ox", dice="d7")
    assert mark("three different skills") in await table.gm.does("house mentor", name="Ox", skills="Aim; Hide")


async def test_a_condition_that_nobody_has_is_refused_by_its_translated_name(server, made_up):
    await STAGES["seventh-sea"](server, fighting=False)
    await server.gm.does("campaign options", language=made_up)
    assert f"“{mark('Prone')}”" in await server.wat.does("sea condition", condition="Prone", remove=True)


@pytest.mark.parametrize("game", STAGES)
async def test_odds_and_forecasts_are_in_the_campaigns_language(server, made_up, dice, game):
    dice.loose = Random(1)
    await STAGES[game](server, fighting=True)
    await server.gm.does("campaign options", language=made_up)
    with patch.object(Workers, "run", in_this_process):
        cards = [await server.wat.does("odds", dice=dice) for dice in ("d8 d6 vs 4", "7k3 tn 25", "2d6+3 vs 8")]
        cards.append(await server.gm.does("forecast"))
    assert "%" in cards[-1]
    assert [words for card in cards for words, _ in leaks.english_in(card.text, OWN_WORDS)] == []


async def test_a_naval_rule_is_listed_in_translation_and_may_be_longer_there(server, made_up):
    await server.gm.does("campaign start", game="seventh-sea", language=made_up)
    rule = " + ".join(["Rudder"] * 9)
    assert len(rule) <= limits.NAME < len(mark(rule))
    await server.gm.does("ship rule", blank="Ship Armor TN", rule=mark(rule))
    assert mark(rule) in await server.gm.does("house list")


async def test_a_worker_process_answers_in_a_shipped_language(table):
    await table.gm.does("campaign options", language="de")
    assert "81,2" in await table.wat.does("odds", dice="d8 d6 vs 4")
