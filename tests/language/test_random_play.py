"""Both games at random, in English and in a made-up language. `benchmarks.languages` runs it for longer."""

import pytest

from bot.cards import text
from bot.cards.card import Button, note
from bot.cards.routes import Route
from bot.ui import replies
from cogs.chronicle import log
from rules.core.errors import Refusal
from rules.language.translate import tr, tr_name
from tests import pseudo
from tests.language.replay import compare
from tests.stages import STAGES


@pytest.mark.parametrize("game", STAGES)
async def test_play_is_the_same_in_any_language_and_shows_no_english(tmp_path, game):
    async def play(watcher):
        await watcher.wander(100, wildness=0)
        await watcher.read_the_story()

    found = await compare(tmp_path, game, 1, play)
    assert not found.report(), found.report()
    assert found.moves >= 10 and found.texts >= 200


def test_the_made_up_language_is_longer_and_can_be_read_back():
    english = "\n".join(entry.english for entry in pseudo.entries()["messages"])
    marked = pseudo.mark(english)
    assert len(marked) > 1.25 * len(english) and pseudo.unmark(marked) == english
    assert pseudo.mark("{hero} has 2d6 vs 7k3: /roll skill:") == "{hero} ḣȧṡə 2d6 vs 7k3: /roll skill:"


def is_translated():
    return tr_name("Climb") != "Climb"


async def shows_english(interaction):
    return note(tr("Did you mean {near}?", near="Climb"))


async def shows_a_name_that_is_not_gathered(interaction):
    return note(tr_name("Juggle"))


async def outgrows_a_button(interaction):
    return note("Wat", Button(tr("Previous") * 10, Route("help", ())))


async def throws_another_die(interaction):
    return note(str(interaction.client.play.dice.roll(8 if is_translated() else 6)))


async def refuses(interaction):
    if is_translated():
        raise Refusal(tr("Previous"))
    return note("Wat")


async def stores_a_translation(interaction):
    table = await replies.current_table(interaction)

    def describe(move):
        move.put(move.find("Wat").but(description=tr_name("Climb")))

    await interaction.client.play.commit(table.campaign.id, table.actor, describe, None)
    return note("Wat")


@pytest.mark.parametrize(
    ("slip", "kind", "said"),
    [
        (shows_english, "leaks", "Climb"),
        (shows_a_name_that_is_not_gathered, "leaks", "Juggle"),
        (outgrows_a_button, "faults", "HTTP 400, code 50035"),
        (throws_another_die, "differences", "the dice differ"),
        (refuses, "differences", "the refusals differ"),
        (stores_a_translation, "differences", "Character.description differs"),
    ],
)
async def test_each_kind_of_slip_is_found(tmp_path, monkeypatch, slip, kind, said):
    async def show(interaction, *_):
        card = await slip(interaction)
        with monkeypatch.context() as patched:
            patched.setattr(text, "fit", lambda words, _: words)
            await replies.show(interaction, card)

    monkeypatch.setattr(log, "_show", show)
    found = await compare(tmp_path, "chronica", 2, lambda watcher: watcher.run(watcher.table.gm, "log", {}))
    [only] = getattr(found, kind)
    assert said in only


async def test_a_ready_made_aspect_is_stored_as_it_was_played(tmp_path):
    async def play(watcher):
        await watcher.run(watcher.table.gm, "npc add", {"name": "Zork", "template": "knight"})
        assert (await watcher.table.sheet("Zork")).aspects

    found = await compare(tmp_path, "chronica", 2, play)
    assert not found.report(), found.report()
