"""Legend of the 7th Sea as the process and the shared commands see it."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from bot.ui import replies
from bot.ui.actions import Interaction, action
from bot.ui.cards import Button, Card, Row
from bot.ui.moves import play
from bot.ui.text import bold
from cogs import deeds
from cogs.deeds import Deed
from cogs.desk import Cog, Given
from cogs.seventh_sea import advancement, arcana, creation, drama, gear, house, menus, recovery, rolling, standing
from cogs.seventh_sea.chapter import Chapter
from cogs.seventh_sea.naval import chapter as naval
from cogs.seventh_sea.options import Choices
from cogs.seventh_sea.sheet import sheet_card, skill_list
from cogs.seventh_sea.skirmish import chapter as skirmish
from cogs.seventh_sea.sorcery import chapter as sorcery
from cogs.seventh_sea.tracker import tracker_card
from rules import scenes
from rules.administration import CampaignStarted
from rules.campaign import Prompt
from rules.events import Event
from rules.sessions import SessionEnded
from rules.seventh_sea import details, notation, orders, paper
from rules.seventh_sea.checks import Call
from rules.seventh_sea.drama import Bid
from rules.seventh_sea.game import SEVENTH_SEA
from rules.seventh_sea.oddsmaker import SeaOddsmaker
from rules.seventh_sea.reference.index import REFERENCE
from rules.seventh_sea.sheet import Hero
from rules.seventh_sea.state import SeaTable
from rules.sums import Formula

_BASICS = Chapter(
    cogs=(rolling.SeaRolling, advancement.Experience, drama.Drama, gear.Belongings, recovery.Rest, standing.Standing),
    cards={Bid: drama.bid_card, Call: rolling.call_card},
    follow_ups=rolling.follow_ups,
    players=menus.PLAYERS,
    gms=menus.GMS,
)
_ARCANA = Chapter(cogs=(arcana.Arcana,), follow_ups=arcana.follow_ups, sheet=arcana.sheet)
_HOUSE_RULES = Chapter(cogs=(house.HouseRules,), follow_ups=house.follow_ups)
CHAPTERS = (_BASICS, _ARCANA, skirmish.CHAPTER, sorcery.CHAPTER, naval.CHAPTER, _HOUSE_RULES)
_CARDS = {kind: draw for chapter in CHAPTERS for kind, draw in chapter.cards.items()}

_RULES: Mapping[str, Callable[..., None]] = {
    "character edit": paper.edit,
    "npc add": paper.add_opponents,
    "npc edit": paper.edit_opponents,
    "npc save": paper.save_template,
    "orders": orders.give,
    "scene aspect": details.describe_scene,
}

_INSTEAD = {
    "roll": "/sea roll",
    "call": "/sea call",
    "attack": "/sea attack",
    "maneuver": "/sea attack",
    "ardor": "/drama",
    "declare": "/drama spend",
    "compel": "/arcana tempt",
    "vigor": "/sea wounds",
    "injury": "/sea wounds",
    "heal": "/sea heal",
    "condition": "/sea condition",
    "aspect": "/scene aspect",
    "conflict": "/skirmish",
    "chase": "/sea contest",
    "curse": "/sea cast",
    "tool": "/gear",
    "buy": "/gear buy",
    "train": "/sea xp",
    "alter": "/sea xp",
}


def _menus(groups: Iterable[Mapping[str, Sequence[Deed]]]) -> list[Row]:
    merged: dict[str, list[Deed]] = {}
    for group in groups:
        for name, listed in group.items():
            merged.setdefault(name, []).extend(listed)
    return [deeds.menu(name, listed) for name, listed in merged.items()]


@action("sea.more")
async def more(interaction: Interaction) -> None:
    await replies.show(interaction, Card("What do you do?", rows=_menus(chapter.players for chapter in CHAPTERS)))


@action("sea.gm")
async def gms_menu(interaction: Interaction) -> None:
    (await replies.look(interaction)).gm_only("open the GM's menu")
    await replies.show(interaction, Card("The GM's menu", rows=_menus(chapter.gms for chapter in CHAPTERS)))


class SeaDesk:
    game = SEVENTH_SEA
    reference = REFERENCE
    oddsmaker = SeaOddsmaker()
    cogs: Sequence[type[Cog]] = tuple(cog for chapter in CHAPTERS for cog in chapter.cogs)
    options = frozenset({"sheet", "choices", "buy", "villain", "stance", "parry", "soul"})

    def tracker(self, table: SeaTable) -> Card:
        return tracker_card(table, CHAPTERS, more(), gms_menu())

    def prompt_card(self, table: SeaTable, prompt: Prompt) -> Card:
        return _CARDS[type(prompt)](table, prompt)

    def follow_ups(self, table: SeaTable, events: Sequence[Event]) -> list[Row]:
        if any(isinstance(event, CampaignStarted) for event in events):
            return [[Button(rolling.CREATE.label, rolling.CREATE.route, "primary")]]
        if any(isinstance(event, SessionEnded) for event in events):
            return [[Button("Award XP (GM)", advancement.AWARD.route), Button("Spend XP", advancement.SPEND.route)]]
        # The fifth row is kept for Peek and Read all.
        return [row for chapter in CHAPTERS for row in chapter.follow_ups(table, events) if row][:4]

    def sheet(self, table: SeaTable, character: Hero) -> Card:
        return sheet_card(table, character, CHAPTERS)

    def summary(self, table: SeaTable, character: Hero) -> str:
        attack = character.profile.attack
        return skill_list(character) or (f"attack {attack}" if attack else "no skills")

    def guide(self) -> list[str]:
        return [
            bold("Players"),
            "/character create walks you through nation, Background, Profession and 50 XP.",
            "/sea roll skill:Athletics tn:15 is a whole roll. /sea roll alone shows the pool and its chance first.",
            "You roll Trait + skill in dice and keep as many as the Trait. A ten adds another throw to its own die.",
            "Before a roll, a Soul Point adds 1k1. After it, a Drama Point throws it again.",
            "",
            bold("The GM"),
            "/sea call asks for a roll, and /npc add name:Thug count:6 makes a gang.",
            "React to a player's message with the campaign's emoji (🪙 at first) to give 1 Drama Point.",
            "/session start resets Drama, /skirmish start begins a fight, and /sea xp award: gives XP.",
        ]

    def instead(self, command: str) -> str:
        return _INSTEAD.get(command.split()[0], "/help to see what this game has")

    def read_notation(self, text: str) -> Formula | None:
        return notation.read(text)

    def suggestions(self, table: SeaTable, option: str, given: Given) -> Choices:
        sources: Mapping[str, Callable[[], Choices]] = {
            "template": lambda: paper.templates(table),
            "scene aspect": lambda: details.of(table, scenes.chosen(table, given.get("scene"))),
            "stance": lambda: orders.STANCES,
            "parry": lambda: orders.PARRIES,
            "soul": lambda: orders.SOULS,
        }
        return sources.get(option, list)()

    async def handle(self, interaction: Interaction, command: str, given: Given) -> None:
        if command == "character create":
            await creation.create(interaction, **given)
        elif given.get("villain"):
            paper.must_be_one_villain(given["template"] or given["sheet"] or given["scene"], given["count"])
            await creation.create_villain(interaction, given["name"], given["hidden"])
        elif command == "orders" and all(value in (None, "") for key, value in given.items() if key != "character"):
            hero = (await replies.look(interaction)).acting(given["character"])
            await replies.show(interaction, Card(f"{hero.name}'s standing orders", orders.describe(hero)))
        else:
            await play(interaction, _RULES[command], **{key: value for key, value in given.items() if key != "villain"})
