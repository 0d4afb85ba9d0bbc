"""Installs the last commit outside the checkout, from a wheel and from a git URL, and plays both games with each.

Run: python -m tests.loopback.installed   (it downloads the dependencies, so the test suite leaves it out)
"""

import asyncio
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.pictures.emoji import SUBJECTS
from rules.language.languages import LANGUAGES, speaking
from rules.language.translate import tr_name
from tests.loopback.process import GM, WAT, running, start_chronica, start_seventh_sea
from tests.loopback.stand_in import stand_in, until

CHECKOUT = Path(__file__).parents[2]
GAMES = (
    (start_chronica, "roll", "Climb", "The Turnpike Road"),
    (start_seventh_sea, "sea roll", "Athletics", "The Saltmarch"),
)


def run(folder, *command):
    environment = {"DISCORD_TOKEN": "a.b.c"} if Path(command[0]).name == "chronicler" else None
    return subprocess.run(command, cwd=folder, env=environment, check=True, stdout=subprocess.PIPE, text=True).stdout


async def shows_pictures(discord, place, roll, skill):
    rolled = await discord.does(place, WAT, roll, skill=skill)
    assert skill in rolled.text and re.search(r"<:\w+:\d+>", rolled.text), rolled.text
    assert (await discord.does(place, WAT, "log", file="html")).messages


async def takes_up_the_example_setting(discord, place, name):
    [offer] = (await discord.does(place, GM, "house example")).messages
    answer = await (await discord.presses(place, GM, offer, "Play it as it is")).result()
    if "Import it?" in answer.text:
        await (await discord.presses(place, GM, answer.messages[0], "Import")).result()
    assert name in (await discord.does(place, GM, "house list")).text


async def speaks_each_language(discord, place, roll, skill):
    for code in LANGUAGES:
        await discord.does(place, GM, "campaign options", language=code)
        with speaking(code):
            assert tr_name(skill) in (await discord.does(place, WAT, roll, skill=skill)).text


async def plays(folder, python):
    async with stand_in() as discord:
        places = [discord.new_place() for _ in GAMES]
        # So that the installed copy has to draw them.
        discord.emoji.clear()
        async with running(discord, folder, python=python) as bot:
            await until(lambda: discord.emoji.keys() == SUBJECTS.keys(), "the pictures of dice")
            for place, (start, roll, skill, setting) in zip(places, GAMES, strict=True):
                await start(discord, place)
                await shows_pictures(discord, place, roll, skill)
                await takes_up_the_example_setting(discord, place, setting)
                await speaks_each_language(discord, place, roll, skill)
            await bot.says("Backed up")
            assert await bot.stop() == 0 and "ERROR" not in bot.output, bot.output


def main():
    with TemporaryDirectory() as name:
        url = f"git+{CHECKOUT.as_uri()}@{run(CHECKOUT, 'git', 'rev-parse', 'HEAD').strip()}"
        run(name, sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", url)
        for number, source in enumerate((*Path(name).glob("*.whl"), url)):
            folder = Path(name) / str(number)
            programs = folder / "bin"
            run(name, sys.executable, "-m", "venv", folder)
            run(folder, programs / "pip", "install", "-q", "--no-compile", "-c", CHECKOUT / "constraints.txt", source)
            asyncio.run(plays(folder, programs / "python"))
            assert "2 campaigns" in run(folder, programs / "chronicler", "doctor")
            print(f"Played both games, installed from {source}")


if __name__ == "__main__":
    main()
