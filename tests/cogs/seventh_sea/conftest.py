import pytest

INES = "Castille; Agility 3; Reflexes 3; Swordsmanship 3 (Rapier); Athletics 2; Defense 1; Rapier; Integrity 4.5"
BRAM = "Eisen; Strength 3; Stamina 3; Heavy Weapons 2; Guns 2; Medicine 1; Mace; Pistol; Light Armor; Guilders 20"


@pytest.fixture
async def sea(server):
    """A 7th Sea campaign with two heroes: `sea.ines` plays Inés, a fencer, and `sea.bram` plays Bram, a soldier."""
    server.ines, server.bram = server.wat, server.hawise
    await server.gm.does("campaign start", game="seventh-sea", name="The Widow's Wake")
    await server.ines.does("character create", name="Inés", sheet=INES)
    await server.bram.does("character create", name="Bram", sheet=BRAM)
    return server
