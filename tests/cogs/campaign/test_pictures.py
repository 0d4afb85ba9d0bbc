from functools import partial

import discord
import pytest

from bot.cards import events
from bot.cards.card import Card
from rules.campaigns import sessions
from rules.core import limits
from tests.cogs.chronicle.test_speech import webhook_posts
from tests.cogs.dice.test_odds import allow_for_workers
from tests.pictures import plain


@pytest.fixture(autouse=True)
def workers(table):
    allow_for_workers(table)


async def stored(table):
    return len(await table.bot.database.read("SELECT id FROM pictures"))


async def plays_on(table, moves):
    """In another thread, so that /undo here passes over them."""
    view = await table.stored()
    elsewhere = view.actor.but(channel=1)
    for _ in range(moves):
        await table.bot.play.commit(view.campaign.id, elsewhere, partial(sessions.pass_days, days=1), None)


def uploads(table):
    return [seen for seen in table.public() if seen.message.attachments]


async def test_an_unused_picture_is_kept_for_as_long_as_undo_can_bring_it_back(table):
    await table.gm.does("note add", title="Map", picture=plain("red"))
    await table.gm.does("note remove", note="Map")
    await plays_on(table, limits.UNDO_DEPTH - 1)
    await table.gm.does("undo")
    await plays_on(table, limits.UNDO_DEPTH + 1)
    assert (await table.gm.does("note show", note="Map")).message.attachments
    await table.gm.does("note edit", note="Map", picture=plain("blue"))
    assert await stored(table) == 2
    await plays_on(table, limits.UNDO_DEPTH + 1)
    assert await stored(table) == 1


async def test_a_refused_note_stores_no_picture_and_a_bad_file_is_refused(table):
    assert "no character or scene" in await table.gm.is_refused(
        "note add", title="X", about="Zed", picture=plain("red")
    )
    assert "not a PNG" in await table.gm.is_refused("note add", title="X", picture=("map.png", b"<svg/>"))
    assert "10 MiB" in await table.gm.is_refused("note add", title="X", picture=("map.png", bytes(10 * 2**20 + 1)))
    assert await stored(table) == 0


async def test_a_portrait_is_posted_once_and_again_when_that_post_is_lost(table, dice):
    async def byline():
        dice.will(5)
        await table.wat.does("roll", skill="Swim")
        view = await table.stored()
        card = Card("Success", byline=events.byline(view, view.find("Wat").id, "Wat"))
        return table.bot.render(card, view.campaign.id)["embeds"][0].author.icon_url

    def address():
        [post] = uploads(table)
        return post.file.url.partition("?")[0]

    posts = len(table.public())
    await table.wat.does("portrait", picture=plain("red"))
    assert len(table.public()) == posts + 1
    first, picture = address(), await uploads(table)[0].file.read()
    assert await byline() == first
    await table.restart()
    assert await byline() == first == address()

    await table.bot.get_channel(table.channel.id).get_partial_message(uploads(table)[0].id).delete()
    await table.env.settle()
    await table.wat.does("say", words="Still me")
    assert webhook_posts(table)[-1].json["avatar_url"] == address() != first
    assert await byline() == address() and await uploads(table)[0].file.read() == picture

    # Deleted while the bot was not listening.
    del table.env.backend.messages[table.channel.id][uploads(table)[0].id]
    await table.restart()
    await byline()
    assert await byline() == address()

    await table.wat.does("portrait", link="https://example.org/wat.png")
    assert await byline() == "https://example.org/wat.png"


async def test_a_hidden_characters_portrait_is_posted_when_they_appear(table):
    await table.gm.does("npc add", name="Assassin", die="d8", hidden=True)
    assert (await table.gm.does("portrait", character="Assassin", picture=plain("black"))).private
    assert not uploads(table)
    await table.gm.does("npc reveal", character="Assassin")
    assert [seen.text for seen in uploads(table)] == ["Assassin"]


async def test_without_attach_files_a_handout_still_has_its_words(table):
    await table.gm.does("note add", title="Map", text="North is up", picture=plain("red"))
    channel = table.bot.get_channel(table.channel.id)
    await channel.set_permissions(channel.guild.me, overwrite=discord.PermissionOverwrite(attach_files=False))
    await table.env.settle()
    handout = await table.gm.does("note reveal", note="Map")
    assert "North is up" in handout and not uploads(table)
    assert "Attach Files" in handout.message.embeds[0].footer.text


async def test_a_7th_sea_template_keeps_its_portrait_in_the_store(table):
    gm = table.gm.at(table.new_channel("harbor"))
    await gm.does("campaign start", game="seventh-sea")
    await gm.does("npc add", name="Bosun", sheet="Attack 5k3; Damage 4k2; Armor TN 20; Wounds 30")
    await gm.does("portrait", character="Bosun", picture=plain("blue"))
    await gm.does("npc save", character="Bosun")
    await gm.does("npc remove", character="Bosun")
    assert await table.bot.database.read("SELECT unused_since FROM pictures") == [(None,)]
