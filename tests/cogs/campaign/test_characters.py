import json


def upload(data):
    return ("character.json", data if isinstance(data, bytes) else json.dumps(data).encode())


async def test_editing_switching_assigning_and_retiring(table, dice):
    await table.wat.does("character create", name="Edith", mentors="nun; nun; nun", aspects="A; B; C")
    assert "d10 Empathy" in await table.wat.does("sheet")
    await table.wat.does("character switch", character="wat")
    await table.wat.does("character edit", name="Walter")
    await table.restart()
    assert (await table.wat.does("sheet")).text.startswith("Walter")
    assert "not your character" in await table.wat.is_refused("character switch", character="Hawise")
    await table.gm.does("character assign", character="Edith", user=table.stranger)
    dice.will(1)
    assert "Edith\nFailure\n(1) · Heal" in await table.stranger.does("roll", skill="Heal")
    await table.stranger.does("character retire")
    assert "Edith" not in table.tracker and "/character create" in await table.stranger.is_refused("sheet")
    await table.stranger.does("character switch", character="Edith")
    assert "Edith" in table.tracker


async def test_a_player_asks_the_gm_to_overrule_a_rule(table):
    refusal = await table.wat.is_refused("character edit", skill="Climb", die="d12")
    await table.wat.presses(refusal, "Ask the GM")
    appeal = table.last
    assert "asks the GM to overrule" in appeal.message.content and appeal.text.count("asks the GM") == 1
    assert "Only the GM" in await table.refuses(table.wat.presses(appeal, "Overrule"))
    await table.gm.presses(appeal, "Overrule")
    assert (await table.sheet("Wat")).skills["Climb"] == 12 and "The GM overruled" in table.last


async def test_same_and_similar_names(table):
    for name in ("Guard", "Guard", "Dan", "Daniel", "Éloïse d'Arc"):
        await table.gm.does("npc add", name=name, die="d6")
    assert list(await table.gm.is_offered("sheet", "character", "gua")) == ["Guard", "Guard 2"]
    assert "could be Guard or Guard 2" in await table.gm.is_refused("sheet", character="Gua")
    for typed, name in (("dan", "Dan\n"), ("ELOISE D’ARC", "Éloïse"), ("eloise darc", "Éloïse")):
        assert (await table.gm.does("sheet", character=typed)).text.startswith(name)
    await table.gm.does("npc edit", character="Dan", name="Hob", die="d10")
    await table.gm.does("npc remove", character="Guard 2, Daniel")
    listed = await table.gm.does("npc list")
    assert "(3)" in listed and "Hob: simple, d10 for everything" in listed


async def test_names_stay_text_and_never_ping(table, dice):
    for name in ("@everyone", "<@&1234>", "*Anne*", "d_Arc_", "||Hob||", "```", "# Sir", "[a](b)", "Éloïse 🏴‍☠️"):
        await table.gm.does("npc add", name=name, die="d6")
        dice.will(4)
        card = await table.gm.does("roll", skill="Hide", as_=name)
        assert card.raw.startswith(f"{name}\n") and "Hide against" in card and name in table.tracker
        assert not card.message.content
        assert (f"**{name}**" in table.tracker.raw) == (name[0] == "É")
    assert table.bot.allowed_mentions.to_dict() == {"parse": []}


async def test_long_lists_page_and_limits_are_named(table):
    for group in ("A", "B"):
        await table.gm.does("scene start")
        await table.gm.does("npc add", name=group * 76, die="d6", count=40)
    assert "at most 60" in await table.gm.is_refused("npc add", name="More", die="d6", count=20)
    assert "limit is 80" in await table.gm.is_refused("npc add", name="N" * 81, die="d6")
    page = await table.gm.does("npc list")
    seen = page.text
    while not page.button("Next").get("disabled"):
        await table.gm.presses(page, "Next")
        seen += page.text
    assert seen.count("d6 for everything") == 80


async def test_a_hidden_character_leaves_no_trace_for_a_player(table, dice):
    dice.will(1, 1)
    await table.gm.does("npc add", name="Assassin", die="d10", hidden=True, aspects="Poisoner")
    await table.gm.does("roll", skill="Sneak", as_="Assassin", vs="Wat")
    await table.gm.does("vigor lose", character="Assassin")
    await table.gm.does("undo")
    seen = [await table.wat.is_refused("sheet", character="Asasin"), await table.wat.is_refused("undo")]
    for command, option in (("sheet", "character"), ("roll", "vs"), ("roll", "invoke"), ("maneuver", "target")):
        seen.append(await table.wat.is_offered(command, option))
    trace = repr([*seen, *table.wat.sees()])
    assert "Assassin" not in trace and "Poisoner" not in trace
    await table.gm.does("npc reveal", character="Assassin")
    assert "Assassin" in table.tracker


async def test_a_character_moves_between_campaigns_however_its_file_was_saved(table):
    await table.wat.does("injury", name="Cut arm", hinders="Climb")
    data = await (await table.wat.does("character export")).file.read()
    original, text = await table.sheet("Wat"), data.decode()
    by_hand = text.replace('"Climb": 6', '" clîmb.": "d6"').replace('"chronica"', '"Chronica"')
    assert by_hand != text
    other = table.hawise.at(table.new_channel("other"))
    await other.does("campaign start", game="chronica")
    for saved in (data, text.replace("\n", "\r\n").encode("utf-8-sig"), text.encode("utf-16"), by_hand.encode()):
        await other.does("character import", file=upload(saved))
        copy = (await table.stored(other)).subject(None)
        assert (copy.skills, copy.aspects, copy.tools) == (original.skills, original.aspects, original.tools)


async def test_a_wrong_file_is_refused_naming_the_field(table):
    good = json.loads(await (await table.wat.does("character export")).file.read())

    def with_(**fields):
        return {**good, "character": {**good["character"], **fields}}

    for document, cause in (
        (with_(skills={"Climb": 7}), "character.skills.Climb"),
        (with_(skills={"Juggle": 6}), "Juggle"),
        (with_(ardor=-1), "character.ardor"),
        (with_(aspects=[{"name": "Huge", "die": 20}]), "character.aspects.0.die"),
        ({**good, "game": "seventh-sea"}, "game"),
        ({**good, "format": 99}, "format"),
        (b'{"format": 1,', "line 1"),
    ):
        assert cause in await table.wat.is_refused("character import", file=upload(document))


async def test_a_description_is_set_by_command_or_from_the_sheet_and_by_nobody_else(table):
    await table.wat.does("character edit", name="Walter", description=" Thin,\n  and quick ")
    assert (await table.sheet("Walter")).description == "Thin, and quick"
    await table.hawise.is_refused("character edit", character="Walter", description="Slow")
    assert "1,000" in await table.wat.is_refused("character edit", description="x" * 1001)
    assert "Describe" not in (await table.hawise.does("sheet", character="Walter")).buttons

    await table.wat.fills(await table.wat.presses(await table.wat.does("sheet"), "Describe"), description="Grey")
    assert (await table.sheet("Walter")).description == "Grey"
    await table.wat.does("character edit", description="None")
    assert (await table.sheet("Walter")).description == ""
