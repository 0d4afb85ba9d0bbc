import random

from tests.cogs.chronicle.test_documents import Page
from tests.pictures import plain

PICTURE = plain("red")


async def book(person, **options):
    return Page("html", await (await person.does("log", file="html", **options)).file.read())


async def test_chronicas_turning_points_open_the_next_session_and_fill_the_book(table):
    gm, wat = table.gm, table.wat
    await gm.does("session start")
    await gm.does("scene start", name="An empty room")
    await gm.does("scene start", name="The ford")
    await wat.does("portrait", picture=PICTURE)
    await wat.does("say", words="It is ||Odo||, *surely*.")
    for name in ("Odo", "Assassin"):
        await gm.does("npc add", name=name, die="d8", hidden=True)
    await gm.does("npc reveal", character="Odo")
    await gm.does("injury", character="Assassin", name="Limp", die="d8")
    await gm.does("note add", title="The letter", text="Come **alone**.", picture=PICTURE)
    await gm.does("note add", title="The truth", text="The abbot did it.")
    await gm.does("note reveal", note="The letter")
    await gm.presses(await wat.does("declare", aspect="In debt", fact="The ferryman owes me"), "Approve")
    table.dice.will(5)
    await wat.does("roll", skill="Swim", label="to the far bank")
    table.dice.loose = random.Random(1)
    await gm.does("conflict start", arena="combat", stakes="the salt wagon")
    await gm.does("injury", character="Wat", name="Cut arm", die="d8")
    await gm.does("conflict end", winner="Wat")

    await gm.does("session end")
    form = await gm.presses(gm.sees()[-1], "Write a summary")
    assert "empty" in await table.refuses(gm.fills(form, summary=" "))
    await gm.fills(await gm.presses(gm.sees()[-2], "Write a summary"), summary="A first try.")
    assert "Only the GM" in await wat.is_refused("session end", summary="Wat won.")
    assert "limit is 1,000" in await gm.is_refused("session end", summary="a" * 1_001)
    await gm.does("session end", summary="They crossed **at last**.")
    await gm.does("session start")
    assert table.last.text.split("\n\n")[:2] == [
        "Previously\nThey crossed at last.\nScenes: An empty room and The ford",
        "Turning points\n"
        "• Odo appears\n"
        "• Handout: The letter\n"
        "• Wat declares: The ferryman owes me\n"
        "• Wat is injured: Cut arm\n"
        "• The combat goes to Wat and Hawise · At stake: the salt wagon",
    ]

    page = await book(table.hawise)
    for words in ("The cast", "They crossed at last.", "It is Odo, surely.", "Come alone.", "to the far bank"):
        assert words in page.words
    for words in ("Assassin", "abbot", "An empty room", "first try", "Ardor", "Mentors", "/session", "Order:"):
        assert words not in page.words
    assert ("b", {"class": "die d6"}) in page.tags and "script" not in dict(page.tags)
    [source] = [attributes["src"] for _, attributes in page.tags if "src" in attributes]
    assert source.startswith("data:image/webp;") and page.words.count("url(") == page.words.count("url(data:") == 1
    assert "Assassin is injured: Limp" in (await book(gm)).words
    assert "Assassin" not in (await book(gm, secrets=False)).words


async def test_the_7th_sea_has_its_own_turning_points(server):
    gm, ines = server.gm, server.wat
    server.dice.loose = random.Random(1)
    await gm.does("campaign start", game="seventh-sea")
    await ines.does("character create", name="Inés", sheet="Agility 3; Athletics 2")
    await gm.does("session start")
    await gm.does("npc add", name="Thug")
    await gm.presses(await ines.does("drama spend", detail="A chandelier hangs overhead"), "Allow")
    await gm.does("skirmish start", stakes="the chart")
    await gm.does("skirmish end")
    await gm.does("skirmish start")
    await gm.does("skirmish end", winner="Thug")
    await gm.does("skirmish start", stakes="the ship")
    await gm.does("skirmish leave", character="Thug")
    for amount in (17, 4):
        await gm.does("sea wounds", character="Inés", take=str(amount))
    await gm.does("session end")
    await gm.does("session start")
    assert server.last.text.split("\n\n")[0].splitlines()[1:] == [
        "Turning points",
        "• Inés declares: A chandelier hangs overhead",
        "• The skirmish ends · At stake: the chart",
        "• The skirmish goes to Thug",
        "• The skirmish goes to Inés · At stake: the ship",
        "• Inés is wounded: Hurt",
    ]
    words = (await book(ines)).words
    assert "The skirmish goes to Inés" in words and "Initiative" not in words and "Drama" not in words


async def test_a_first_evening_that_was_never_started_keeps_its_summary(table):
    await table.gm.does("session end", summary="A first try.")
    await table.gm.does("session end", summary="They reached the ford.")
    words = (await book(table.wat)).words
    assert words.count("They reached the ford.") == 1 and "first try" not in words


async def test_a_reroll_is_in_the_book_only_if_it_stands(server):
    await server.gm.does("campaign start", game="seventh-sea")
    await server.wat.does("character create", name="Inés", sheet="Agility 2")
    server.dice.will(5, 4, 2, 2, 9, 8)
    await server.wat.does("sea roll", skill="Agility", tn=15)
    for _ in range(2):
        await server.wat.does("drama reroll")
    words = (await book(server.wat)).words
    assert words.count("9 against 15") == 1 and "17 against 15, on a second throw" in words
