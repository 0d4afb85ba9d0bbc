"""A campaign that goes through a file comes back the same, for every reader."""

import json
import random
from functools import partial
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from bot.pictures.shrinking import shrunk
from bot.store import campaigns
from bot.transfer import downloading, exporting
from bot.ui import progress
from cogs.common import files
from rules.campaigns import notes, speech
from rules.campaigns.notes import NoteChanges
from rules.core import limits
from tests.cogs.dice.test_odds import allow_for_workers
from tests.explorer import Explorer
from tests.pictures import plain
from tests.stages import STAGES


async def files_of(person, answer):
    """Each file that came from one answer on, by name."""
    cards = [seen for seen in person.sees() if seen.id >= answer.id and seen.message.attachments]
    return {card.file.filename: await card.file.read() for card in cards}


async def exported(gm):
    return await files_of(gm, await gm.does("campaign export"))


async def delete(gm):
    await gm.presses(await gm.does("campaign delete"), "Delete for good")


async def chronicle(person, form="markdown"):
    return (await (await person.does("log", file=form)).file.read()).decode()


async def views(people):
    return [
        [await chronicle(one), await chronicle(one, "html"), (await one.does("log")).text]
        + [(await one.does(command)).text for command in ("stats", "macro list")]
        for one in people
    ]


async def recap(table):
    await table.gm.does("session start")
    text = next(card.text for card in reversed(table.public()) if "Previously" in card)
    await table.gm.does("undo")
    return text


async def hand_back(gm, **players):
    for name, player in players.items():
        await gm.does("character assign", character=name, user=player)


async def chatter(table, count):
    """Speeches that do not compress well."""
    stored, chance = await table.stored(table.wat), random.Random(1)
    for _ in range(count):
        words = chance.randbytes(200).hex()
        await table.bot.play.commit(stored.campaign.id, stored.actor, lambda m, w=words: speech.say(m, w), None)


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("game", STAGES)
async def test_after_random_play_every_view_is_the_same(server, dice, game, seed):
    dice.loose = random.Random(seed)
    gm, people = server.gm, (server.gm, server.wat, server.hawise)
    await STAGES[game](server, fighting=seed == 1)
    await server.wat.does("macro save", name="Scramble", roll="d8 d6")
    await server.wat.does("say", words="Over the wall.")
    await Explorer(server, game, seed).wander(50, wildness=0)
    # Random play may have deleted the first.
    await server.wat.does("macro save", name="Vault", roll="d8 d6")
    await gm.does("say", words="Night falls.")
    story = await recap(server)
    before, [file] = await views(people), (await exported(gm)).items()
    assert "Over the wall" in before[2][0] and "Vault" in before[1][-1] and before[0][0] != before[1][0]

    await gm.presses(await gm.does("campaign import", file=file), "Replace")
    assert await views(people) == before
    assert await recap(server) == story

    await delete(gm)
    await gm.does("campaign import", file=file)
    assert await views([gm]) == before[:1]


async def test_a_player_gets_their_macros_and_secret_rolls_back_with_their_character_and_can_erase_them(table, dice):
    dice.will(5, 5)
    await table.wat.does("roll", skill="Climb", secret=True)
    await table.wat.does("say", words="I live at the mill.")
    await table.wat.does("macro save", name="Scramble", roll="d8 d6")
    [file] = (await exported(table.gm)).items()
    await delete(table.gm)
    await table.gm.does("campaign import", file=file)

    await hand_back(table.gm, Wat=table.stranger)
    await table.gm.does("undo")
    await hand_back(table.gm, Wat=table.wat, Hawise=table.hawise)
    assert "Scramble" in await table.wat.does("macro list") and "holds secrets" in await chronicle(table.wat)
    for other in (table.hawise, table.stranger):
        assert "Scramble" not in await other.does("macro list") and "holds secrets" not in await chronicle(other)

    card = await table.wat.does("privacy")
    assert b"the mill" in await (await table.wat.presses(card, "Download")).file.read()
    await table.wat.presses(card, "Erase")
    await table.wat.presses(card, "Leave my characters")
    assert "the mill" not in await chronicle(table.gm)


@pytest.mark.parametrize("elsewhere", [False, True])
async def test_what_was_played_where_players_cannot_look_stays_from_them(table, elsewhere):
    backstage, thread = table.new_channel("backstage", view_channel=True), await table.new_thread("cellar")
    channel = table.bot.get_channel(backstage.id)
    await channel.set_permissions(await channel.guild.fetch_member(table.wat.id), view_channel=False)
    await table.gm.at(backstage).does("campaign link")
    await table.gm.at(thread).does("scene start", name="The cellar")
    for place, words in ((backstage, "Muttered"), (thread, "Whispered"), (table.channel, "Shouted")):
        await table.gm.at(place).does("say", words=words)
    before = [await chronicle(person) for person in (table.gm, table.wat)]
    assert "Muttered" in before[0] and "Muttered" not in before[1] and "Whispered" in before[1]
    [file] = (await exported(table.gm.at(backstage if elsewhere else table.channel))).items()
    await delete(table.gm)

    gm, wat = table.gm, table.wat
    if elsewhere:
        guild = table.env.create_guild()
        gm, wat = (table.new_person(name, guild, table.new_channel(name, guild)) for name in ("new gm", "new wat"))
    await gm.does("campaign import", file=file)
    assert [await chronicle(gm), await chronicle(wat.at(gm.channel))] == before


@pytest.mark.parametrize("name", ["The Salt Road", "Renamed since"])
async def test_a_replacement_leaves_each_character_with_its_present_player(table, name):
    for who in ("Second", "Third"):
        await table.wat.does("character create", name=who, mentors="thief; hunter; sailor", aspects="A; B; C")
    [file] = (await exported(table.gm)).items()
    await hand_back(table.gm, Wat=table.stranger, Third=table.hawise)
    await table.hawise.presses(await table.hawise.does("privacy"), "Erase")
    await table.hawise.presses(table.hawise.sees()[-1], "Leave my characters")
    await table.gm.does("campaign options", name=name)
    await table.gm.presses(await table.gm.does("campaign import", file=file), "Replace")

    stored = await table.stored()
    players = {character.name: stored.campaign.user(character.seat) for character in stored.characters()}
    assert players == {"Wat": table.stranger.id, "Second": table.wat.id, "Third": None, "Hawise": None}
    assert "Waiting for a player: Hawise and Third" in table.last


async def test_a_long_campaign_goes_in_parts_through_workers_and_nothing_changes_until_the_last(table, monkeypatch):
    allow_for_workers(table)
    monkeypatch.setattr(files, "upload_limit", lambda _: 24_000)
    monkeypatch.setattr(exporting, "SMALL", 0)
    await chatter(table, 200)
    sent = await exported(table.gm)
    records, parts = json.loads(sent.pop("campaign-without-log.json")), list(sent.items())
    assert len(parts) == 3 and all(len(data) <= 24_000 for _, data in parts)
    assert [sheet["name"] for sheet in records["characters"]] == ["Wat", "Hawise"] and "journal" not in records
    assert any("Part 1 of 3. Keep them all" in seen for seen in table.gm.sees())

    gm = table.stranger.at(table.new_channel("new"))
    for part, wanted in ((parts[2], 1), (parts[2], 1), (parts[0], 2)):
        assert f"Send part {wanted}" in await gm.does("campaign import", file=part)
        assert await table.bot.database.read("SELECT count(*) FROM campaigns") == [(1,)]
    monkeypatch.undo()
    monkeypatch.setattr(progress, "REDRAW", 0)
    await gm.does("campaign import", file=parts[1])
    assert await chronicle(gm) == await chronicle(table.gm)
    assert not list(table.database.parent.glob("*.transfer-*"))


async def test_work_in_many_steps_gives_what_one_step_would(table, monkeypatch):
    await table.gm.does("session start")
    await chatter(table, 30)

    async def both():
        download = await table.wat.presses(await table.wat.does("privacy"), "Download")
        return await exported(table.gm), await download.file.read()

    at_once = await both()
    for module, size in ((exporting, "STEP"), (downloading, "STEP"), (campaigns, "MOVES_ERASED_AT_ONCE")):
        monkeypatch.setattr(module, size, 7)
    assert await both() == at_once

    await table.wat.presses(await table.wat.does("privacy"), "Erase")
    await table.wat.presses(table.wat.sees()[-1], "Leave my characters")
    assert await table.bot.database.read("SELECT count(*), max(events) FROM journal WHERE speech") == [(30, "[]")]


def zipped(members):
    with ZipFile(data := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return "campaign.zip", data.getvalue()


async def test_a_bad_journal_or_zip_is_refused_with_its_cause_and_leaves_nothing(table):
    allow_for_workers(table)
    await table.wat.does("say", words="Hello")
    saved, gm = await table.export(), table.stranger.at(table.new_channel("new"))
    last = len(saved["journal"]) - 1

    def ending(**fields):
        journal = [*saved["journal"][:-1], saved["journal"][-1] | fields]
        return "campaign.json", json.dumps(saved | {"journal": journal}).encode()

    for file, cause in (
        (ending(events=[["Shouted", {}]]), f"journal.{last}.events.0 is wrong: it is not a kind of event"),
        (ending(events=[["Said", {"name": "Wat"}]]), f"journal.{last}.events.0.words"),
        (ending(events=[["Said", {"name": "Wat", "words": "a" * 10_001}]]), "over 10,000 characters"),
        (ending(events=[["Said", {"name": "Wat", "words": "\ud800"}]]), f"journal.{last}"),
        (ending(events=[0] * 50_000), "over 50,000 values"),
        (ending(seat=table.wat.id), f"journal.{last}.seat"),
        (ending(at=10**15), f"journal.{last}.at"),
        (("campaign.json", json.dumps(saved | {"journal": []}).encode()), "has 0 moves"),
        (("campaign.zip", zipped({"campaign.json": json.dumps(saved)})[1][:-30]), "cut short"),
        (zipped({"campaign.json": b" " * (limits.FILE_BYTES + 1)}), "25 MiB"),
        (zipped({"notes.txt": "Hello"}), "holds 0"),
        (zipped({"part.json": "{}"}), "has been changed"),
    ):
        answer = await gm.does("campaign import", file=file)
        assert answer.private and cause in answer
        assert await table.bot.database.read("SELECT count(DISTINCT campaign) FROM records") == [(1,)]

    by_a_mac = {"Game/campaign.json": json.dumps(saved), "__MACOSX/Game/._campaign.json": b"\0\5"}
    await gm.does("campaign import", file=zipped(by_a_mac))
    assert "Hello" in await chronicle(gm)


async def test_an_oversized_sheet_is_refused_before_it_is_validated(table):
    for tools in ([{}] * 300_000, [0] * 300_000):
        sheet = json.dumps({"format": 2, "game": "chronica", "character": {"name": "Big", "tools": tools}})
        assert "20,000" in await table.wat.is_refused("character import", file=("big.json", sheet.encode()))


async def test_a_start_finishes_what_a_crash_left_half_deleted(table):
    await table.bot.play.store.unlist((await table.stored()).campaign.id)
    (leftover := table.database.with_name("chronicler.db.transfer-old")).mkdir()
    await table.restart()
    for name in ("campaigns", "records", "journal", "messages"):
        assert await table.bot.database.read(f"SELECT count(*) FROM {name}") == [(0,)]
    assert not leftover.exists()


async def test_pictures_are_exported_imported_erased_and_deleted(table):
    allow_for_workers(table)
    for person, colour in ((table.wat, "red"), (table.gm, "blue"), (table.gm, "green")):
        stored, changes = await table.stored(person), NoteChanges(colour, picture=shrunk(plain(colour)[1], 60))
        await table.bot.play.commit(stored.campaign.id, stored.actor, partial(notes.add, changes=changes), None)
    await table.bot.play.commit(stored.campaign.id, stored.actor, partial(notes.remove, typed="green"), None)
    database = table.bot.database
    red, blue, _ = await database.read("SELECT id, data FROM pictures ORDER BY id")
    [file] = (await exported(table.gm)).items()
    await table.gm.presses(await table.gm.does("campaign import", file=file), "Replace")
    assert await database.read("SELECT id, data FROM pictures ORDER BY id") == [red, blue]
    await table.wat.presses(await table.wat.does("privacy"), "Erase")
    await table.wat.presses(table.wat.sees()[-1], "Leave my characters")
    assert await database.read("SELECT id, data FROM pictures") == [blue]
    await delete(table.gm)
    assert await database.read("SELECT id FROM pictures") == []
