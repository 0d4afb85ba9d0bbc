"""Installs the last commit outside the checkout, from a wheel and from a git URL, and plays both games with each.

Run: python -m tests.loopback.installed   (it downloads the dependencies, so the test suite leaves it out)
"""

import asyncio
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.loopback.process import WAT, running, start_chronica, start_seventh_sea
from tests.loopback.stand_in import stand_in

CHECKOUT = Path(__file__).parents[2]
GAMES = ((start_chronica, "roll", "Climb"), (start_seventh_sea, "sea roll", "Athletics"))


def run(folder, *command):
    environment = {"DISCORD_TOKEN": "a.b.c"} if Path(command[0]).name == "chronicler" else None
    return subprocess.run(command, cwd=folder, env=environment, check=True, stdout=subprocess.PIPE, text=True).stdout


async def plays(folder, python):
    async with stand_in() as discord:
        places = [discord.new_place() for _ in GAMES]
        async with running(discord, folder, python=python) as bot:
            for place, (start, roll, skill) in zip(places, GAMES, strict=True):
                await start(discord, place)
                assert skill in (await discord.does(place, WAT, roll, skill=skill)).text
                assert (await discord.does(place, WAT, "log", file="html")).messages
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
