"""The commands that the tracker's buttons offer, so that nobody needs to learn one."""

from dataclasses import replace

from bot.ui import replies
from bot.ui.actions import Interaction, action
from cogs.common import menus as shared
from cogs.common.menu_commands import MenuCommand, Moment
from cogs.common.menus import Topic, Topics, asking
from cogs.seventh_sea.advancement import AWARD, SPEND
from cogs.seventh_sea.skirmish.menus import END, JOIN
from rules.language.translate import Message

_CONDITION = MenuCommand(
    Message("Set or end a condition"), "sea condition", ask=("condition", "character", "days", "remove")
)
_REST = MenuCommand(Message("Rest for the night"), "sea rest", when=Moment.BETWEEN_SCENES)
_LONG_REST = MenuCommand(Message("Rest for several nights"), "sea rest", ask=("nights",))
_GOODS = ("item", "count", "amount", "coin")
_STORES = [
    MenuCommand(Message("See the party's store and the holds"), "store show"),
    MenuCommand(Message("Pay or strike off from the store"), "store spend", ask=_GOODS),
    MenuCommand(Message("Pay or strike off from a hold"), "store spend", pick=("ship",), ask=_GOODS),
]
_SORCERY = [
    MenuCommand(Message("Work sorcery"), "sea cast"),
    MenuCommand(Message("End a working of sorcery"), "sea dispel", ask=("working",)),
]

PLAYERS: Topics = {
    Topic.FIGHTS: [
        MenuCommand(Message("Attack"), "sea attack"),
        MenuCommand(Message("Take a stance"), "sea stance", ask=("stance",), when=Moment.FIGHT),
        MenuCommand(
            Message("Spend Soul on defence or Initiative"), "sea soul", ask=("spend", "with"), when=Moment.FIGHT
        ),
        MenuCommand(Message("Use a technique or Advantage"), "sea use", when=Moment.IN_PLAY),
        MenuCommand(Message("Move over rough ground"), "skirmish act", ask=("action", "terrain")),
        MenuCommand(Message("Step in with a delayed turn"), "skirmish resume"),
        JOIN,
        MenuCommand(Message("Leave the skirmish"), "skirmish leave", when=Moment.FIGHT),
    ],
    Topic.ROLLS: [
        MenuCommand(Message("Roll: alone, helped or in a contest"), "sea roll"),
        asking(shared.ODDS, "skill", "vs", "raises"),
        MenuCommand(Message("Read someone's Integrity"), "hero discern", pick=("target",)),
        MenuCommand(Message("Recognise someone"), "hero recognise", pick=("target",)),
    ],
    Topic.DRAMA: [
        MenuCommand(Message("Reroll my last roll (1 Drama)"), "drama reroll", when=Moment.IN_PLAY),
        MenuCommand(
            Message("Change a detail of the scene (1 Drama)"), "drama spend", ask=("detail",), when=Moment.SCENE
        ),
        MenuCommand(Message("Call on my Virtue"), "arcana use"),
        MenuCommand(Message("Set off a villain's Flaw (1 Drama)"), "arcana tempt", ask=("character", "how")),
        MenuCommand(Message("Buy off my Hubris (1 Drama)"), "arcana end"),
    ],
    Topic.HEALTH: [
        MenuCommand(
            Message("Treat Wounds"),
            "sea heal",
            ask=("patient", "raises", "soul"),
            when=Moment.SCENE | Moment.BETWEEN_SCENES,
        ),
        MenuCommand(Message("Take or heal Wounds"), "sea wounds", ask=("take", "heal", "reduced")),
        _CONDITION,
        _REST,
        _LONG_REST,
        MenuCommand(Message("Pray, to regain Soul"), "sea devotion"),
        MenuCommand(Message("Preach a sermon"), "sea sermon", ask=("flock", "size", "raises", "noise")),
        MenuCommand(Message("Hear a confession"), "hero confession", pick=("sinner",), ask=("sin",)),
    ],
    Topic.GEAR: [
        MenuCommand(Message("Draw, wear or put away"), "gear ready", ask=("item", "where")),
        MenuCommand(Message("Buy"), "gear buy", when=Moment.BETWEEN),
        MenuCommand(Message("Pack or pick up"), "gear add", ask=("item", "count")),
        MenuCommand(Message("Hand over"), "gear give", ask=("item", "to")),
        MenuCommand(Message("Lose or use up"), "gear remove", ask=("item",)),
        MenuCommand(Message("Pay"), "gear pay", ask=("amount", "to", "coin")),
        MenuCommand(Message("Put in the party's store or a hold"), "store put", ask=(*_GOODS, "ship")),
        MenuCommand(Message("Take from the party's store"), "store take", ask=_GOODS),
        MenuCommand(Message("Take from a ship's hold"), "store take", pick=("ship",), ask=_GOODS),
        *_STORES,
    ],
    Topic.SORCERY: _SORCERY,
    Topic.SHIPS: [
        MenuCommand(Message("See the ships"), "ship show"),
        MenuCommand(Message("Roll for the crew"), "ship roll", ask=("tn", "trait", "bonus")),
        MenuCommand(Message("Set the range to a ship"), "ship range", ask=("target", "distance")),
        MenuCommand(Message("Make the party's ship"), "ship add", ask=("name", "traits")),
        MenuCommand(Message("Refit or repair the ship"), "ship edit", ask=("traits", "captain")),
        MenuCommand(Message("See or change the fleets"), "fleet show"),
        MenuCommand(Message("Make the party's fleet"), "fleet add", ask=("name", "units")),
    ],
    Topic.CHARACTER: [
        asking(shared.OWN_ORDERS, "away", "stance", "parry", "soul"),
        replace(SPEND, when=Moment.BETWEEN),
        MenuCommand(Message("Type in a hero from paper"), "character create", ask=("name", "sheet")),
        MenuCommand(Message("Bring one in from a file"), "character import", ask=("file", "name")),
        MenuCommand(Message("Correct my sheet"), "character edit", ask=("name", "sheet")),
    ],
}

GMS: Topics = {
    Topic.FIGHTS: [
        MenuCommand(Message("Start a skirmish"), "skirmish start", when=Moment.SCENE),
        MenuCommand(
            Message("Start one with an ambush, stakes, or aboard"),
            "skirmish start",
            ask=("who", "ambush", "aboard", "stakes"),
        ),
        MenuCommand(Message("Name the winner, and end it"), "skirmish end", ask=("winner",)),
        MenuCommand(Message("Skip a turn"), "skirmish pass", when=Moment.FIGHT),
        MenuCommand(Message("Bring someone in"), "skirmish join", ask=("character",), when=Moment.FIGHT),
        MenuCommand(Message("Take someone out"), "skirmish leave", ask=("character",)),
        MenuCommand(Message("Set a stance"), "sea stance", ask=("as", "stance")),
        MenuCommand(Message("Say who is aboard ship"), "skirmish aboard", ask=("aboard", "who")),
        replace(END, when=Moment.FIGHT),
    ],
    Topic.ROLLS: [
        asking(shared.CALL, "skill", "who", "tn", "secret", "together"),
        MenuCommand(Message("Call for a roll against Fear"), "sea fear", ask=("rating", "who")),
        MenuCommand(Message("Set a cumulative task"), "sea task", ask=("name", "tn", "least")),
    ],
    Topic.DRAMA: [
        MenuCommand(Message("Give Drama"), "drama give", ask=("character", "amount", "gm"), when=Moment.IN_PLAY),
        MenuCommand(Message("Set Drama"), "drama set", ask=("character", "amount", "gm")),
        MenuCommand(Message("Spend the GM's Drama"), "drama spend", ask=("detail",)),
        MenuCommand(Message("Set off a Hubris (1 Drama)"), "arcana tempt", ask=("character", "how"), when=Moment.SCENE),
        MenuCommand(Message("Say that a Hubris or Flaw is met"), "arcana end", pick=("character",)),
        MenuCommand(Message("Call on a Wile"), "arcana use", pick=("as",)),
    ],
    Topic.HEALTH: [
        MenuCommand(
            Message("Deal, heal or set Wounds"),
            "sea wounds",
            ask=("character", "take", "heal", "set", "reduced"),
            when=Moment.FIGHT,
        ),
        replace(_CONDITION, when=Moment.FIGHT),
        _REST,
        _LONG_REST,
    ],
    Topic.SORCERY: _SORCERY,
    Topic.SHIPS: [
        MenuCommand(Message("Make a ship"), "ship add", ask=("name", "traits", "captain", "officer", "hidden")),
        MenuCommand(Message("See the ships"), "ship show"),
        MenuCommand(Message("Change a ship"), "ship edit", ask=("ship", "traits", "captain", "officer")),
        MenuCommand(Message("Start a naval combat"), "ship fight", ask=("ours", "theirs")),
        MenuCommand(Message("Set the range between ships"), "ship range", ask=("ship", "target", "distance")),
        MenuCommand(Message("End the naval combat"), "ship end"),
        MenuCommand(Message("Fill in a naval rule"), "ship rule", ask=("blank", "rule")),
        MenuCommand(Message("Make a fleet"), "fleet add", ask=("name", "units", "admiral", "officer", "hidden")),
        MenuCommand(Message("See or change the fleets"), "fleet show"),
        MenuCommand(
            Message("Set a fleet's admiral or limits"),
            "fleet edit",
            ask=("fleet", "admiral", "officer", "budget", "level"),
        ),
        MenuCommand(Message("Start a fleet battle"), "fleet battle", ask=("ours", "theirs")),
        MenuCommand(Message("End the fleet battle"), "fleet end"),
    ],
    Topic.CAST: [
        asking(shared.ADD_NPCS, "name", "template", "sheet", "count", "hidden"),
        MenuCommand(Message("Build a villain"), "npc add", ask=("name", "villain", "hidden")),
        asking(shared.EDIT_NPC, "character", "sheet", "name", "hidden"),
        asking(shared.ORDERS, "character", "stance", "parry", "soul", "ask"),
    ],
    Topic.GEAR: [MenuCommand(Message("Add loot or cargo to a store"), "store add", ask=(*_GOODS, "ship")), *_STORES],
    Topic.SHEETS: [
        replace(AWARD, when=Moment.BETWEEN_SESSIONS),
        MenuCommand(Message("Change Integrity"), "hero integrity", ask=("character", "act", "points", "virtue")),
        MenuCommand(
            Message("Change Reputation or Infamy"), "hero reputation", ask=("character", "event", "number", "infamy")
        ),
        MenuCommand(Message("Hand out money"), "gear earn", ask=("character", "amount", "coin")),
        MenuCommand(Message("Hand out gear"), "gear add", ask=("character", "item", "count", "dr", "dracheneisen")),
    ],
    Topic.SCENES: [
        MenuCommand(Message("Note a detail of the scene"), "scene aspect", ask=("name", "hidden", "remove"))
    ],
    Topic.SETTING: [
        MenuCommand(
            Message("Add or change a nation"), "house nation", ask=("name", "traits", "integrity", "languages", "note")
        ),
        MenuCommand(Message("Add or change a skill"), "house skill", ask=("name", "groups", "trait", "emphases")),
        MenuCommand(Message("Add or change a weapon"), "house weapon", ask=("name", "skill", "dr", "size", "price")),
        MenuCommand(
            Message("Say how a weapon handles"), "house weapon", ask=("name", "keywords", "range", "thrown", "reload")
        ),
        MenuCommand(
            Message("Add or change an Advantage"), "house advantage", ask=("name", "costs", "note", "nation", "needs")
        ),
        MenuCommand(Message("Add or change a Disadvantage"), "house disadvantage", ask=("name", "costs", "note")),
        MenuCommand(
            Message("Add or change a school"), "house school", ask=("name", "nation", "costs", "skills", "needs")
        ),
        MenuCommand(Message("Describe a school"), "house school", ask=("name", "note", "guild")),
        MenuCommand(Message("Give something an effect"), "house effect", ask=("rule", "kind", "what", "when", "on")),
        MenuCommand(
            Message("Say what using something costs"), "house rule", ask=("name", "soul", "drama", "uses", "per")
        ),
    ],
    Topic.RULES: [
        MenuCommand(Message("Fill a blank in the book"), "house rule", ask=("name", "note", "drama", "uses", "per")),
        MenuCommand(
            Message("Make an Advantage or technique"), "house rule", ask=("name", "kind", "xp", "note", "soul")
        ),
        MenuCommand(Message("Withdraw a house rule"), "house remove", ask=("rule", "only_effects")),
        MenuCommand(
            Message("Choose the optional rules"), "house options", ask=("odd_die", "counter_rerolls", "wounds")
        ),
    ],
}


async def _in_skirmish(interaction: Interaction) -> bool:
    scene = (await replies.current_table(interaction)).scene
    return bool(scene and scene.skirmish)


@action("sea.more")
async def more(interaction: Interaction) -> None:
    await shared.show_more(interaction, PLAYERS, more(), fighting=await _in_skirmish(interaction))


@action("sea.gm")
async def gms_menu(interaction: Interaction) -> None:
    await shared.show_gms(interaction, GMS, gms_menu(), fighting=await _in_skirmish(interaction))
