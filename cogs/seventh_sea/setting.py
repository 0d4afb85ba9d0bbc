"""7th Sea's share of /house: nations, weapons, Advantages and schools."""

from discord import app_commands
from discord.app_commands import Transform

from bot.ui.actions import Interaction
from cogs.campaign.house import entry_names, house_group, write
from cogs.common.cog import command
from cogs.seventh_sea import options as offer
from rules.seventh_sea.content import catalogue, traits
from rules.seventh_sea.content.catalogue import Size
from rules.seventh_sea.content.content import Changeable


def _offered(kind: Changeable, *, many: bool = False) -> app_commands.Transformer:
    """The entries of one catalogue that are not barred. The word none is as good as any."""
    return offer.SeaOffer(
        lambda table, given: catalogue.ids(
            entry for key, entry in getattr(table.content, kind).items() if table.content.offers(kind, key)
        ),
        many=many,
        free=True,
    )


NationName = Transform[str, entry_names("nations")]
WeaponName = Transform[str, entry_names("weapons")]
AdvantageName = Transform[str, entry_names("advantages")]
DisadvantageName = Transform[str, entry_names("disadvantages")]
SchoolName = Transform[str, entry_names("schools")]
Nation = Transform[str, _offered("nations")]
Skill = Transform[str, _offered("skills")]
Skills = Transform[str, _offered("skills", many=True)]
Advantages = Transform[str, _offered("advantages", many=True)]
Traits = Transform[str, offer.SeaOffer(lambda table, given: traits.BUYABLE, many=True)]
Language = Transform[str, offer.SeaOffer(lambda table, given: catalogue.words(table.content.languages))]

_NAME = "A new name, or one to change"
_NEEDS = "Advantages that it needs, separated by ; (or none)"
_NOTE = "What it is, in words"


class SeaSetting(offer.SeaCog):
    house = house_group()

    @command(house)
    @app_commands.describe(
        name=_NAME,
        traits="Two Traits, of which a hero raises one",
        integrity="Where Integrity starts, such as 4.5",
        languages="Its native tongue, which sets the price of the others",
        note=_NOTE,
    )
    async def nation(
        self,
        interaction: Interaction,
        name: NationName,
        traits: Traits = "",
        integrity: str = "",
        languages: Language = "",
        note: str = "",
    ) -> None:
        """7th Sea: add a nation to the setting, or change one (GM)."""
        fields = {"traits": traits, "integrity": integrity, "languages": languages, "note": note}
        await write(interaction, "nations", name, fields)

    @command(house)
    @app_commands.describe(
        name=_NAME,
        skill="The skill that wields it",
        dr="Its Damage Rating, such as 2k2",
        size="Its size",
        price="In guilders",
        keywords="Such as Fencing or Reach, separated by ; (or none)",
        range="In feet, if it shoots",
        thrown="In feet, if it can be thrown",
        reload="The Simple Actions that loading takes",
    )
    async def weapon(
        self,
        interaction: Interaction,
        name: WeaponName,
        skill: Skill = "",
        dr: str = "",
        size: Size | None = None,
        price: int | None = None,
        keywords: str = "",
        range: int | None = None,
        thrown: int | None = None,
        reload: int | None = None,
    ) -> None:
        """7th Sea: add a weapon to the setting, or change one (GM)."""
        fields = {"skill": skill, "dr": dr, "size": size, "price": price, "keywords": keywords}
        await write(interaction, "weapons", name, {**fields, "range": range, "thrown": thrown, "reload": reload})

    @command(house)
    @app_commands.describe(
        name=_NAME,
        costs="Its XP, or the whole price at each rank, such as 2 4 6",
        note=_NOTE,
        nation="The only nation that may take it (or none)",
        needs=_NEEDS,
    )
    async def advantage(
        self,
        interaction: Interaction,
        name: AdvantageName,
        costs: str = "",
        note: str = "",
        nation: Nation = "",
        needs: Advantages = "",
    ) -> None:
        """7th Sea: add an Advantage to the setting, or change one (GM)."""
        await write(interaction, "advantages", name, {"costs": costs, "note": note, "nation": nation, "needs": needs})

    @command(house)
    @app_commands.describe(name=_NAME, costs="The XP that it pays, or the whole at each rank", note=_NOTE)
    async def disadvantage(
        self, interaction: Interaction, name: DisadvantageName, costs: str = "", note: str = ""
    ) -> None:
        """7th Sea: add a Disadvantage to the setting, or change one (GM)."""
        await write(interaction, "disadvantages", name, {"costs": costs, "note": note})

    @command(house)
    @app_commands.describe(
        name=_NAME,
        nation="Others need the GM's leave to join (or none)",
        costs="The whole price at each of its three ranks (default: 10 20 30)",
        skills="Skills that it needs, such as Swordsmanship 2; Athletics 1 (or none)",
        needs=_NEEDS,
        guild="Whether it is in the Swordsman's Guild (default: yes)",
        note=_NOTE,
    )
    async def school(
        self,
        interaction: Interaction,
        name: SchoolName,
        nation: Nation = "",
        costs: str = "",
        skills: Skills = "",
        needs: Advantages = "",
        guild: bool | None = None,
        note: str = "",
    ) -> None:
        """7th Sea: add a swordsman school to the setting, or change one (GM)."""
        fields = {"nation": nation, "costs": costs, "skills": skills, "needs": needs, "guild": guild, "note": note}
        await write(interaction, "schools", name, fields)
