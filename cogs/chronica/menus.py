"""The commands that the tracker's buttons offer, so that nobody needs to learn a command."""

from dataclasses import replace

from cogs.common import menus as shared
from cogs.common.menu_commands import MenuCommand, Moment
from cogs.common.menus import Topic, Topics, asking
from rules.chronica.content.skills import Arena
from rules.language.translate import Message

MANEUVER = MenuCommand(
    Message("Maneuver: create a condition"), "maneuver", pick=("as",), ask=("condition", "target", "hinders")
)
NEGATE = MenuCommand(Message("Negate a condition"), "condition negate", pick=("as", "condition"))
CURSE = MenuCommand(
    Message("Curse someone"),
    "curse",
    pick=("as",),
    ask=("target", "curse", "terms", "sacrifice", "brand"),
    given={"build": "yes"},
)
COMPEL = MenuCommand(
    Message("Compel someone"), "compel", pick=("character",), ask=("aspect", "complication"), when=Moment.IN_PLAY
)
STAGE = MenuCommand(Message("Open the next stage"), "conflict stage")
AWARD = MenuCommand(
    Message("Award an aspect"), "aspect award", ask=("character", "name", "die"), when=Moment.BETWEEN_SESSIONS
)

_ROW = MenuCommand(Message("Row a longship"), "conflict row", pick=("as", "crew"))
_IN_COMBAT = [
    MenuCommand(Message("Make a long move"), "conflict move", pick=("as",), given={"build": "yes"}),
    MenuCommand(Message("Draw a weapon or shield"), "tool ready", pick=("character",), ask=("tool",)),
    MenuCommand(Message("Load a crossbow"), "tool load", pick=("character",)),
]
INITIATIVE = MenuCommand(Message("Roll initiative"), "conflict initiative", pick=("as",), given={"build": "yes"})
_AT_ANY_TIME = [
    MenuCommand(
        Message("Make an opponent endure (1 Ardor)"),
        "ardor hinder",
        pick=("as", "character", "endure"),
        ask=("skill",),
        when=Moment.FIGHT,
    ),
    MenuCommand(Message("Roll outside the turn"), "roll", when=Moment.FIGHT),
    MenuCommand(Message("Join, or change sides"), "conflict join", pick=("character",), ask=("side",)),
    MenuCommand(Message("Concede"), "conflict concede", pick=("as",), when=Moment.FIGHT),
]


def off_turn(arena: Arena) -> list[MenuCommand]:
    return [_ROW if arena == "chase" else INITIATIVE, *_AT_ANY_TIME]


def on_turn(arena: Arena, *, extra: bool = False) -> list[MenuCommand]:
    entries = [MANEUVER, NEGATE, *(_IN_COMBAT if arena == "combat" else ()), CURSE]
    return [replace(entry, given={**entry.given, "extra": "yes"}) for entry in entries] if extra else entries


PLAYERS: Topics = {
    Topic.ROLLS: [asking(shared.ODDS, "vs", pick=("as", "skill"))],
    Topic.ASPECTS: [
        replace(MANEUVER, when=Moment.SCENE),
        NEGATE,
        MenuCommand(Message("Pass a free invocation"), "condition pass", pick=("condition", "to"), when=Moment.FIGHT),
        MenuCommand(Message("End a condition"), "condition remove", pick=("condition",)),
        COMPEL,
        MenuCommand(Message("Declare a fact"), "declare", pick=("as",), ask=("aspect", "fact"), when=Moment.SCENE),
        MenuCommand(Message("Say what an aspect hinders"), "aspect edit", pick=("aspect",), ask=("hinders",)),
        MenuCommand(Message("Suggest an aspect for the scene"), "scene aspect", ask=("name", "die")),
        MenuCommand(Message("Spend Ardor"), "ardor spend", pick=("character",), ask=("amount",)),
        CURSE,
    ],
    Topic.HEALTH: [
        MenuCommand(
            Message("Treat an injury"),
            "heal",
            pick=("as", "injury"),
            given={"build": "yes"},
            when=Moment.BETWEEN_SCENES,
        ),
    ],
    Topic.GEAR: [
        MenuCommand(Message("Buy"), "buy", pick=("character", "item"), when=Moment.BETWEEN),
        MenuCommand(
            Message("Buy something else, or with coins"), "buy", pick=("character",), ask=("item", "die", "price")
        ),
        MenuCommand(Message("Pack or pick up"), "tool add", pick=("character", "name")),
        MenuCommand(
            Message("Gain some other tool"), "tool add", pick=("character",), ask=("name", "die", "skills", "kind")
        ),
        MenuCommand(Message("Hand over"), "tool give", pick=("character",), ask=("tool", "to")),
        MenuCommand(Message("Rename a tool"), "tool rename", pick=("character",), ask=("tool", "name")),
        MenuCommand(
            Message("Say what a tool helps or hinders"),
            "tool edit",
            pick=("character",),
            ask=("tool", "skills", "hinders"),
        ),
        MenuCommand(Message("Ready a tool"), "tool ready", pick=("character",), ask=("tool",)),
        MenuCommand(Message("Stow a tool"), "tool stow", pick=("character", "tool")),
        MenuCommand(Message("Load a crossbow"), "tool load", pick=("character",)),
        MenuCommand(Message("Lose or use up"), "tool drop", pick=("character", "tool")),
        MenuCommand(Message("Count coins"), "tool coins", pick=("character",), ask=("change",)),
    ],
    Topic.CHARACTER: [
        asking(shared.OWN_ORDERS, "away", "reaction", "injury", pick=("character",)),
        MenuCommand(
            Message("Train a skill"), "train", pick=("character",), ask=("skill", "teacher"), when=Moment.BETWEEN
        ),
        MenuCommand(Message("Make my alteration"), "alter", when=Moment.BETWEEN_SESSIONS),
        MenuCommand(Message("Type in a character from paper"), "character create", ask=("name", "sheet")),
        MenuCommand(Message("Correct my sheet"), "character edit", pick=("character",), ask=("sheet",)),
        MenuCommand(Message("Bring one in from a file"), "character import", ask=("file", "name")),
        MenuCommand(Message("Rename my character"), "character edit", pick=("character",), ask=("name",)),
    ],
}

GMS: Topics = {
    Topic.FIGHTS: [
        MenuCommand(
            Message("Start a combat"),
            "conflict start",
            ask=("stakes", "who", "against", "drawn"),
            given={"arena": "combat"},
            when=Moment.SCENE,
        ),
        MenuCommand(
            Message("Start a parley"), "conflict start", ask=("stakes", "who", "against"), given={"arena": "parley"}
        ),
        MenuCommand(
            Message("Start a subterfuge"),
            "conflict start",
            ask=("stakes", "who", "against", "players", "stages"),
            given={"arena": "subterfuge"},
        ),
        MenuCommand(
            Message("Start a chase"),
            "conflict start",
            ask=("stakes", "who", "against", "players"),
            given={"arena": "chase"},
        ),
        STAGE,
        MenuCommand(Message("Change the stakes, or injuries"), "conflict stakes", ask=("stakes", "injuries")),
        MenuCommand(Message("Corner someone"), "conflict corner", ask=("character", "cornered")),
        MenuCommand(Message("Skip a turn"), "conflict pass", pick=("as",), when=Moment.FIGHT),
        MenuCommand(Message("Add or drop someone"), "conflict cast", pick=("character",)),
        MenuCommand(Message("End the conflict"), "conflict end", ask=("winner", "compromise"), when=Moment.FIGHT),
    ],
    Topic.ROLLS: [asking(shared.CALL, "skill", "who", "vs", "danger", "secret")],
    Topic.ASPECTS: [
        COMPEL,
        MenuCommand(Message("Give Ardor"), "ardor give", ask=("character", "amount"), when=Moment.IN_PLAY),
        MenuCommand(Message("Set Ardor"), "ardor set", ask=("character", "amount")),
        MenuCommand(
            Message("Add a condition"),
            "condition add",
            ask=("condition", "target", "die", "hinders", "free"),
            when=Moment.FIGHT,
        ),
        MenuCommand(
            Message("Reword, rank or reveal an aspect"),
            "aspect edit",
            pick=("aspect",),
            ask=("name", "die", "hinders", "hidden"),
        ),
        MenuCommand(
            Message("Mark a curse's terms as met"), "aspect edit", pick=("aspect",), given={"fulfilled": "yes"}
        ),
        MenuCommand(Message("Remove an aspect"), "aspect remove", pick=("aspect",)),
    ],
    Topic.HEALTH: [
        MenuCommand(Message("Set Vigor"), "vigor set", ask=("character", "amount"), when=Moment.FIGHT),
        MenuCommand(
            Message("Record an injury"),
            "injury",
            pick=("character",),
            ask=("name", "die", "hinders", "mental", "permanent"),
        ),
    ],
    Topic.CAST: [
        asking(shared.ADD_NPCS, "name", "die", "count", "hidden", "scene"),
        MenuCommand(
            Message("Add from a template"), "npc add", pick=("template",), ask=("name", "count", "hidden", "scene")
        ),
        MenuCommand(
            Message("Add an antagonist, mentor or animal"), "npc add", ask=("name", "kind", "die", "skills", "aspects")
        ),
        asking(shared.EDIT_NPC, "name", "die", "kind", "skills", "hidden", pick=("character",)),
        MenuCommand(Message("Give an animal a master"), "npc edit", pick=("character", "master")),
        asking(shared.ORDERS, "character", "away", "reaction", "injury", "ask"),
    ],
    Topic.SHEETS: [
        AWARD,
        MenuCommand(
            Message("Correct a sheet"),
            "character edit",
            pick=("character",),
            ask=("skill", "die", "backgrounds", "sheet"),
        ),
    ],
    Topic.SCENES: [
        MenuCommand(Message("Set a scene aspect"), "scene aspect", ask=("name", "die", "hinders", "hidden", "scene"))
    ],
    Topic.SETTING: [
        MenuCommand(
            Message("Add or change a skill"), "house skill", ask=("name", "part", "arena", "opposed_by", "use")
        ),
        MenuCommand(Message("Add or change a tool"), "house tool", ask=("name", "die", "kind", "skills", "ammunition")),
        MenuCommand(
            Message("Say how a tool handles"), "house tool", ask=("name", "hinders", "two_handed", "slow_to_load")
        ),
        MenuCommand(Message("Add or change a mentor"), "house mentor", ask=("name", "skills", "gifts", "aspects")),
        MenuCommand(
            Message("Add or change a template"), "house template", ask=("name", "kind", "dice", "skills", "tools")
        ),
        MenuCommand(
            Message("Add or change an animal"), "house animal", ask=("name", "kind", "dice", "skills", "lends")
        ),
    ],
    Topic.RULES: [MenuCommand(Message("Bar or suggest mentors"), "premise", ask=("barred", "suggested"))],
}
