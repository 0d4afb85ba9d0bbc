"""A name that someone makes up is not taken for a word of a language that the campaign does not speak."""

from tests import pseudo
from tests.pseudo import mark


async def test_a_foreign_templates_name_is_a_new_name(table):
    with pseudo.installed():
        assert "needs a die or a template" in await table.gm.is_refused("npc add", name=mark("knight"))
        assert not (await table.gm.does("npc add", name="knight")).private


async def test_a_walk_on_may_have_the_narrators_foreign_name(table):
    with pseudo.installed():
        assert mark("Narrator") in await table.gm.does("say", words="Halt!", as_=mark("Narrator"))


async def test_a_background_may_be_a_foreign_word_for_none(table):
    with pseudo.installed():
        await table.gm.does("character edit", character="Wat", backgrounds=mark("none"))
    assert (await table.sheet("Wat")).backgrounds == (mark("none"),)


async def test_an_unlisted_purchase_keeps_its_name(server):
    await server.gm.does("campaign start", game="seventh-sea")
    await server.wat.does("character create", name="Ana", sheet="Castille; Guilders 500")
    with pseudo.installed():
        await server.wat.does("gear buy", item=mark("Rapier"), price=100)
    assert [item.name for item in (await server.sheet("Ana")).items] == [mark("Rapier")]
