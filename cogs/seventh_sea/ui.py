"""Legend of the 7th Sea on Discord: its cards, its cogs and its part in the shared commands."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, get_args

from bot.cards.card import Button, Card, Row
from bot.cards.text import bold
from bot.ui.actions import Interaction
from bot.ui.moves import play
from bot.ui.shared_options import (
    AttackGiven,
    CallGiven,
    CharacterEdit,
    HealGiven,
    NewCharacter,
    NewNpcs,
    NpcEdit,
    OrdersEdit,
    RollGiven,
    SceneAspectEdit,
    Suggested,
)
from cogs.common.approvals import approval_card
from cogs.common.cog import Cog
from cogs.common.menus import CREATE, LOG, PACE
from cogs.seventh_sea import (
    advancement,
    arcana,
    creation,
    drama,
    gear,
    house,
    recovery,
    reputation,
    setting,
    shared_rolls,
)
from cogs.seventh_sea.cards.story import story
from cogs.seventh_sea.menus import gms_menu, more
from cogs.seventh_sea.naval import battle, combat, fleets, ships, stores
from cogs.seventh_sea.options import Choices
from cogs.seventh_sea.rolling import calls, rerolls
from cogs.seventh_sea.rolling.commands import SeaRolling
from cogs.seventh_sea.sheet import sheet_card
from cogs.seventh_sea.skirmish import exchanges, gangs, techniques
from cogs.seventh_sea.skirmish.commands import Skirmishes
from cogs.seventh_sea.skirmish.turn_card import turn_card
from cogs.seventh_sea.sorcery import buttons as sorcery
from cogs.seventh_sea.sorcery.casting import Casting
from cogs.seventh_sea.status import skill_labels
from cogs.seventh_sea.tracker import tracker_card
from rules.campaigns import scenes
from rules.campaigns.administration import CampaignStarted
from rules.campaigns.sessions import SessionEnded
from rules.core.campaign import Prompt
from rules.core.events import Event
from rules.core.move import AnyMove
from rules.language.translate import tr, tr_name
from rules.seventh_sea.adventuring import orders, scene_details
from rules.seventh_sea.adventuring.drama import Bid
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.content import catalogue, labels
from rules.seventh_sea.content.catalogue import Group
from rules.seventh_sea.creation import sheet_entry
from rules.seventh_sea.game import SEVENTH_SEA
from rules.seventh_sea.house.unusual import HeroApproval
from rules.seventh_sea.naval.combat import NavalCombat
from rules.seventh_sea.naval.fleet_battle import FleetBattle
from rules.seventh_sea.rolling.checks import Call
from rules.seventh_sea.skirmish.exchanges import Exchange, GangAttack
from rules.seventh_sea.skirmish.turns import Turn

_CARDS: Mapping[type[Prompt], Callable[[SeaTable, Any], Card]] = {
    Bid: drama.bid_card,
    Call: calls.call_card,
    Exchange: exchanges.exchange_card,
    FleetBattle: battle.battle_card,
    GangAttack: gangs.gang_card,
    NavalCombat: combat.combat_card,
    Turn: turn_card,
    HeroApproval: approval_card,
}
_FOLLOW_UPS = (
    recovery.follow_ups,
    rerolls.follow_ups,
    arcana.follow_ups,
    techniques.after_wounds,
    sorcery.follow_ups,
    house.follow_ups,
)
_INSTEAD = {
    "maneuver": "/sea attack",
    "ardor": "/drama",
    "declare": "/drama spend",
    "compel": "/arcana tempt",
    "vigor": "/sea wounds",
    "injury": "/sea wounds",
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


class SeaUI:
    game = SEVENTH_SEA
    cogs: Sequence[type[Cog]] = (
        SeaRolling,
        advancement.Experience,
        drama.Drama,
        gear.SeaGear,
        recovery.Rest,
        reputation.Reputation,
        arcana.Arcana,
        Skirmishes,
        Casting,
        fleets.Fleets,
        ships.Ships,
        stores.Stores,
        house.HouseRules,
        setting.SeaSetting,
    )
    own_options = frozenset(
        {
            "about",
            "arrow",
            "bonus",
            "buy",
            "choices",
            "cover",
            "free_raises",
            "gentle",
            "helpers",
            "lowest",
            "maneuver",
            "parry",
            "raises",
            "reach",
            "sheet",
            "soul",
            "stance",
            "task",
            "tn",
            "together",
            "trait",
            "villain",
            "weapon",
        }
    )

    def tracker(self, table: SeaTable) -> Card:
        return tracker_card(table)

    def menu_buttons(self) -> Sequence[Button]:
        return [Button(tr("More…"), more()), Button(tr("GM…"), gms_menu())]

    def prompt_card(self, table: SeaTable, prompt: Prompt) -> Card:
        return _CARDS[type(prompt)](table, prompt)

    def story(self, table: SeaTable, events: Sequence[Event]) -> Card:
        return story(table, events)

    def follow_ups(self, table: SeaTable, events: Sequence[Event]) -> list[Row]:
        if any(isinstance(event, CampaignStarted) for event in events):
            return [[Button(CREATE.label(), CREATE.route, "primary"), PACE.button]]
        if any(isinstance(event, SessionEnded) for event in events):
            award, spend = (
                Button(tr("Award XP (GM)"), advancement.AWARD.route),
                Button(tr("Spend XP"), advancement.SPEND.route),
            )
            return [[award, spend, LOG.button]]
        # The fifth row is kept for Peek and Read all.
        return [row for offer in _FOLLOW_UPS for row in offer(table, events) if row][:4]

    def sheet(self, table: SeaTable, character: Hero) -> Card:
        return sheet_card(table, character)

    def summary(self, table: SeaTable, character: Hero) -> str:
        attack = character.profile.attack
        return ", ".join(skill_labels(table.content, character)) or (
            tr("attack {dice}", dice=attack) if attack else tr("no skills")
        )

    def guide(self) -> list[str]:
        return [
            bold(tr("Players")),
            tr("/character create walks you through nation, Background, Profession and 50 XP."),
            tr(
                "{example} is a whole roll. /roll alone shows the pool and its chance first.",
                example=f"/roll skill:{tr_name('Athletics')} tn:15",
            ),
            tr(
                "You roll Trait + skill in dice and keep as many as the Trait. A ten adds another throw to its own die."
            ),
            tr("Before a roll, a Soul Point adds 1k1. After it, a Drama Point throws it again."),
            "",
            bold(tr("The GM")),
            tr(
                "/call asks for a roll, and {example} makes a gang.", example=f"/npc add name:{tr_name('Thug')} count:6"
            ),
            tr("React to a player's message with the campaign's emoji (🪙 at first) to give 1 Drama Point."),
            tr("/session start resets Drama, /skirmish start begins a fight, and /sea xp award: gives XP."),
        ]

    def instead(self, command: str) -> str:
        return _INSTEAD.get(command.split()[0]) or tr("/help to see what this game has")

    def suggestions(self, table: SeaTable, option: Suggested, given: Mapping[str, Any]) -> Choices:
        if source := shared_rolls.SUGGESTIONS.get(option):
            return source(table, given)
        scene = given.get("scene")
        sources: Mapping[Suggested, Callable[[], Choices]] = {
            "template": lambda: sheet_entry.templates(table),
            "scene aspect": lambda: scene_details.of(table, scenes.chosen(table, scene)),
            "skill group": lambda: catalogue.words(get_args(Group), labels.GROUP),
            "stance": lambda: orders.stances(table.content),
            "parry": lambda: orders.PARRIES,
            "soul": lambda: orders.SOULS,
        }
        return sources.get(option, list)()

    def standing_orders(self, table: SeaTable, character: Hero) -> Sequence[str]:
        return orders.describe(table.content, character)

    async def roll(self, interaction: Interaction, given: RollGiven) -> None:
        await shared_rolls.roll(interaction, given)

    async def attack(self, interaction: Interaction, given: AttackGiven) -> None:
        await shared_rolls.attack(interaction, given)

    async def call(self, interaction: Interaction, given: CallGiven) -> None:
        await shared_rolls.call(interaction, given)

    async def heal(self, interaction: Interaction, given: HealGiven) -> None:
        await shared_rolls.heal(interaction, given)

    async def create_character(self, interaction: Interaction, given: NewCharacter) -> None:
        await creation.create(interaction, given.name, given.choices, given.buy, given.sheet)

    def edit_character(self, move: AnyMove, given: CharacterEdit) -> None:
        sheet_entry.edit(move, given.character, name=given.name, sheet=given.sheet)

    async def add_npcs(self, interaction: Interaction, given: NewNpcs) -> None:
        if given.villain:
            sheet_entry.must_be_one_villain(given.template or given.sheet or given.scene, given.count)
            await creation.create_villain(interaction, given.name, given.hidden)
            return
        await play(
            interaction,
            sheet_entry.add_opponents,
            given.name,
            template=given.template,
            sheet=given.sheet,
            count=given.count,
            hidden=given.hidden,
            scene=given.scene,
        )

    async def edit_npcs(self, interaction: Interaction, given: NpcEdit) -> None:
        await play(
            interaction,
            sheet_entry.edit_opponents,
            given.character,
            name=given.name,
            sheet=given.sheet,
            hidden=given.hidden,
        )

    async def give_orders(self, interaction: Interaction, given: OrdersEdit) -> None:
        await play(
            interaction,
            orders.give,
            given.character,
            away=given.away,
            stance=given.stance,
            parry=given.parry,
            soul=given.soul,
            ask=given.ask,
        )

    async def set_scene_aspect(self, interaction: Interaction, given: SceneAspectEdit) -> None:
        await play(
            interaction,
            scene_details.describe_scene,
            given.name,
            hidden=given.hidden,
            remove=given.remove,
            scene=given.scene,
        )

    async def save_template(self, interaction: Interaction, character: str, name: str, *, remove: bool) -> None:
        await play(interaction, sheet_entry.save_template, character, name, remove=remove)
