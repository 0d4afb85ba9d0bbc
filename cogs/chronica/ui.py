"""Chronica Feudalis on Discord: its cards, its cogs and its part in the shared commands."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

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
from cogs.chronica import advancement, compels, creation, gear, house, menus, rolling, shared_rolls
from cogs.chronica.ardor import Ardor
from cogs.chronica.aspects import Aspects
from cogs.chronica.cards.sheet import sheet_card
from cogs.chronica.cards.stories import story_card
from cogs.chronica.conditions import Conditions
from cogs.chronica.conflict import acting, chases, exchanges, staging
from cogs.chronica.conflict.commands import Conflicts
from cogs.chronica.options import RANKS, ROLL_SUGGESTIONS, Choices
from cogs.chronica.tracker import gms_menu, more, tracker_card
from cogs.chronica.vigor import Vigor
from cogs.common.approvals import approval_card
from cogs.common.cog import Cog
from cogs.common.menus import CREATE, END_SESSION, LOG, PACE, START_SCENE
from rules.campaigns import scenes
from rules.campaigns.administration import CampaignStarted
from rules.campaigns.sessions import SessionEnded
from rules.chronica.adventuring import cast, orders, sheet_entry
from rules.chronica.adventuring.calls import Call
from rules.chronica.adventuring.cast import NpcChanges, NpcRequest
from rules.chronica.adventuring.purse import Bargain
from rules.chronica.adventuring.unusual import SheetApproval
from rules.chronica.character import aspects
from rules.chronica.character import creation as creation_rules
from rules.chronica.character.alterations import Alteration
from rules.chronica.character.compels import Compel, Declaration
from rules.chronica.character.sheet import Character, Table
from rules.chronica.conflict.events import InitiativeOrdered
from rules.chronica.conflict.exchange import Exchange
from rules.chronica.conflict.legs import Leg
from rules.chronica.conflict.state import Conflict
from rules.chronica.content.labels import from_books
from rules.chronica.content.skills import ARENAS, PARTS
from rules.chronica.game import CHRONICA
from rules.chronica.rolling.training import Lesson
from rules.core import names
from rules.core.campaign import Prompt
from rules.core.events import Event
from rules.core.move import AnyMove
from rules.language.formats import joined
from rules.language.translate import tr, tr_name

_CARDS: Mapping[type[Prompt], Callable[[Table, Any], Card]] = {
    Alteration: advancement.alteration_card,
    Bargain: gear.bargain_card,
    Call: rolling.call_card,
    Compel: compels.compel_card,
    Conflict: staging.conflict_card,
    Declaration: compels.declaration_card,
    Exchange: exchanges.exchange_card,
    Leg: chases.leg_card,
    Lesson: advancement.lesson_card,
    SheetApproval: approval_card,
}

_INSTEAD = {
    "sea roll": "/roll",
    "sea call": "/call",
    "sea attack": "/attack",
    "sea wounds": "/vigor /injury",
    "sea xp": "/train /alter",
    "sea heal": "/heal",
    "sea condition": "/condition",
    "sea cast": "/curse",
    "drama spend": "/declare",
    "drama": "/ardor",
    "arcana tempt": "/compel",
    "gear buy": "/buy",
    "gear": "/tool",
    "skirmish": "/conflict",
}


def _mentors(table: Table) -> Choices:
    return [
        names.from_book(mentor.name, mentor, tuple(table.content.skill_names(mentor.skills)))
        for mentor in creation_rules.allowed(table)
    ]


def _scene_aspects(table: Table, prepared: str | None) -> Choices:
    scene = scenes.chosen(table, prepared)
    return aspects.name_choices(aspect.name for aspect in scene.aspects if table.visible(aspect))


class ChronicaUI:
    game = CHRONICA
    cogs: Sequence[type[Cog]] = (
        advancement.Advancement,
        Aspects,
        compels.Compels,
        Conditions,
        Conflicts,
        creation.Creation,
        house.Setting,
        gear.Gear,
        Ardor,
        Vigor,
    )
    own_options = frozenset(
        {
            "aspects",
            "backgrounds",
            "build",
            "danger",
            "die",
            "endure",
            "extra",
            "harms",
            "hinders",
            "ignore",
            "injury",
            "invoke",
            "kind",
            "master",
            "mentors",
            "oppose_invoke",
            "reaction",
            "rush",
            "skill",
            "skills",
            "tool",
        }
    )

    def tracker(self, table: Table) -> Card:
        return tracker_card(table)

    def menu_buttons(self) -> Sequence[Button]:
        return [Button(tr("More…"), more()), Button(tr("GM…"), gms_menu())]

    def prompt_card(self, table: Table, prompt: Prompt) -> Card:
        return _CARDS[type(prompt)](table, prompt)

    def story(self, table: Table, events: Sequence[Event]) -> Card:
        return story_card(table, events)

    def follow_ups(self, table: Table, events: Sequence[Event]) -> list[Row]:
        if any(isinstance(event, CampaignStarted) for event in events):
            return [[Button(CREATE.label(), CREATE.route, "primary"), PACE.button]]
        if any(isinstance(event, InitiativeOrdered) for event in events):
            return [[Button(tr("Act"), acting.act(), "primary"), menus.INITIATIVE.button]]
        # With no scene there is no tracker, so the way on is here.
        onward = [] if table.scene else [START_SCENE.button]
        if any(isinstance(event, SessionEnded) for event in events):
            alter = Button(tr("Alter"), advancement.choose_change(0), "primary")
            return [[alter, Button(tr("Award (GM)"), menus.AWARD.route), LOG.button, *onward]]
        if onward and any(isinstance(event, scenes.SceneEnded) for event in events):
            return [[*onward, END_SESSION.button]]
        return []

    def sheet(self, table: Table, character: Character) -> Card:
        return sheet_card(table, character)

    def summary(self, table: Table, character: Character) -> str:
        return f"{tr_name(character.kind)}, {cast.skill_summary(table.content, character)}"

    def guide(self) -> list[str]:
        return [
            bold(tr("Players")),
            tr("/character create walks you through three mentors and three aspects."),
            tr(
                "/roll skill:{skill} is a whole roll. /roll alone shows the pool and its chance first.",
                skill=tr_name("Climb"),
            ),
            tr("Your highest die must reach the target, usually 4."),
            tr("Invoke an aspect to add its die for 1 Ardor. Endure one to lose a die and earn 1."),
            "",
            bold(tr("The GM")),
            tr("/call asks for a roll, and /npc add name:Guard die:d6 makes an opponent."),
            tr("React to a player's message with the campaign's emoji (🪙 at first) to give 1 Ardor."),
            tr("/scene start refills Vigor, /session start resets Ardor, and /conflict start begins a fight."),
        ]

    def instead(self, command: str) -> str:
        if command == "sea contest":
            # Translators: it follows "Use".
            return tr("/roll with vs:")
        if commands := _INSTEAD.get(command) or _INSTEAD.get(command.split()[0]):
            return joined(commands.split(), "or")
        # Translators: it follows "Use".
        return tr("/help to see what this game has")

    def suggestions(self, table: Table, option: Suggested, given: Mapping[str, Any]) -> Choices:
        if source := ROLL_SUGGESTIONS.get(option):
            return source(table, given)
        scene = given.get("scene")
        sources: Mapping[Suggested, Callable[[], Choices]] = {
            "mentors": lambda: _mentors(table),
            "template": lambda: cast.templates(table),
            "skill": lambda: table.content.skill_choices,
            "arena": lambda: from_books((*ARENAS, names.NONE)),
            "part": lambda: from_books((*map(table.content.english_name, PARTS), names.NONE)),
            "die": lambda: RANKS,
            "kind": lambda: from_books(cast.KINDS),
            "scene aspect": lambda: _scene_aspects(table, scene),
            "reaction": lambda: orders.reactions(table.content),
            "injury": lambda: orders.INJURIES,
        }
        return sources.get(option, list)()

    def standing_orders(self, table: Table, character: Character) -> Sequence[str]:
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
        if given.sheet:
            built = bool(given.mentors or given.aspects or given.backgrounds)
            await play(interaction, sheet_entry.create, given.name, given.sheet, built=built)
        else:
            await creation.create(interaction, given.name, given.mentors, given.aspects, given.backgrounds)

    def edit_character(self, move: AnyMove, given: CharacterEdit) -> None:
        # The sheet comes first, while the name that was typed is still the character's.
        if given.sheet:
            sheet_entry.edit(move, given.character, given.sheet)
        if not given.sheet or given != CharacterEdit(given.character, sheet=given.sheet):
            cast.correct(
                move, given.character, name=given.name, skill=given.skill, die=given.die, backgrounds=given.backgrounds
            )

    async def add_npcs(self, interaction: Interaction, given: NewNpcs) -> None:
        await play(
            interaction,
            cast.add,
            NpcRequest(
                given.name,
                template=given.template,
                die=given.die,
                kind=given.kind,
                skills=given.skills,
                aspects=given.aspects,
                count=given.count,
                hidden=given.hidden,
                scene=given.scene,
            ),
        )

    async def edit_npcs(self, interaction: Interaction, given: NpcEdit) -> None:
        await play(
            interaction,
            cast.edit,
            given.character,
            NpcChanges(
                name=given.name,
                die=given.die,
                kind=given.kind,
                skills=given.skills,
                hidden=given.hidden,
                master=given.master,
            ),
        )

    async def give_orders(self, interaction: Interaction, given: OrdersEdit) -> None:
        await play(
            interaction,
            orders.give,
            given.character,
            away=given.away,
            reaction=given.reaction,
            injury=given.injury,
            ask=given.ask,
        )

    async def set_scene_aspect(self, interaction: Interaction, given: SceneAspectEdit) -> None:
        await play(
            interaction,
            aspects.set_on_scene,
            given.name,
            die=given.die,
            hinders=given.hinders,
            hidden=given.hidden,
            remove=given.remove,
            scene=given.scene,
        )

    async def save_template(self, interaction: Interaction, character: str, name: str, *, remove: bool) -> None:
        await play(interaction, cast.save, character, name, remove=remove)
