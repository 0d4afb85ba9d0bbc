"""The one place where the process meets the cogs and the games."""

from pathlib import Path

from bot.client import Chronicler
from cogs.campaigns import Campaigns
from cogs.characters import Characters
from cogs.chronica.desk import ChronicaDesk
from cogs.chronicle.log import Log
from cogs.chronicle.stats import Stats
from cogs.desk import Cog, Desk
from cogs.forecasts import Forecasts
from cogs.free_rolls import FreeRolls
from cogs.macros import Macros
from cogs.npcs import Npcs
from cogs.odds import Chances
from cogs.privacy import Privacy
from cogs.reactions import Reactions
from cogs.recovery import Recovery
from cogs.reference import Rules
from cogs.scenes import Scenes
from cogs.seventh_sea.desk import SeaDesk
from cogs.speech import Speech
from cogs.welcome import Welcome
from rules.dice import Dice, SystemDice

_SHARED = (
    Campaigns,
    Chances,
    Characters,
    Forecasts,
    FreeRolls,
    Log,
    Macros,
    Npcs,
    Privacy,
    Reactions,
    Recovery,
    Rules,
    Scenes,
    Speech,
    Stats,
    Welcome,
)


def assemble(database: Path, dice: Dice | None) -> Chronicler:
    desks: list[Desk] = [ChronicaDesk(), SeaDesk()]
    cogs: list[type[Cog]] = [*_SHARED, *(cog for desk in desks for cog in desk.cogs)]
    return Chronicler(Path(database), SystemDice() if dice is None else dice, desks, cogs)
