"""The options of a fight that autocomplete."""

from collections.abc import Mapping

from discord.app_commands import Transform

from bot.ui.shared_options import Suggested
from cogs.common.options import Given, Source
from cogs.seventh_sea.options import Choices, SeaOffer
from rules.core.table import crowds
from rules.seventh_sea.adventuring import conditions, gear
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.content import catalogue
from rules.seventh_sea.skirmish import attacks, blows, powers, soul_spends, stances, turn_actions
from rules.seventh_sea.skirmish.blows import AttackRequest


def _actor(table: SeaTable, given: Given) -> Hero:
    return attacks.attackers(table, given.get("as", ""))[0]


def _targets(table: SeaTable, given: Given) -> Choices:
    unknown = table.is_gm and not given.get("as")
    return crowds(attacks.targets(table, None if unknown else _actor(table, given)))


def _circumstances(table: SeaTable, given: Given) -> Choices:
    hero = _actor(table, given)
    foe = attacks.foes(table, hero, given.get("target", ""))[0]
    request = AttackRequest(given.get("weapon") or "", given.get("maneuver") or "", arrow=given.get("arrow") or "")
    return blows.circumstance_choices(table, blows.declare(table, hero, foe, request))


def _conditions(table: SeaTable, given: Given) -> Choices:
    held = conditions.removable(table.content, filter(table.controls, table.cast()))
    return held if given.get("remove") else catalogue.choices(table.content.conditions.values())


ATTACK_SUGGESTIONS: Mapping[Suggested, Source] = {
    "target": _targets,
    "weapon": lambda table, given: blows.weapons(table.content, _actor(table, given)),
    "maneuver": lambda table, given: blows.maneuvers_known(table.content, _actor(table, given)),
    "arrow": lambda table, given: blows.arrows(table.content, _actor(table, given)),
    "attack about": _circumstances,
}

Targets = Transform[str, SeaOffer(_targets, many=True)]
Weapon = Transform[str, SeaOffer(ATTACK_SUGGESTIONS["weapon"])]
Maneuvers = Transform[str, SeaOffer(ATTACK_SUGGESTIONS["maneuver"], many=True)]
Arrow = Transform[str, SeaOffer(ATTACK_SUGGESTIONS["arrow"])]
Circumstances = Transform[str, SeaOffer(_circumstances, many=True, free=True)]
Stance = Transform[str, SeaOffer(lambda table, given: catalogue.choices(table.content.stances.values()))]
Position = Transform[str, SeaOffer(lambda table, given: stances.positions(table.content, _actor(table, given)))]
Action = Transform[
    str, SeaOffer(lambda table, given: turn_actions.choices(turn_actions.likely(table.content, _actor(table, given))))
]
Carried = Transform[str, SeaOffer(lambda table, given: gear.carried(table.content, _actor(table, given)))]
Terrain = Transform[str, SeaOffer(lambda table, given: turn_actions.TERRAIN_CHOICES)]
SoulSpend = Transform[str, SeaOffer(lambda table, given: soul_spends.SPENDS)]
Usable = Transform[str, SeaOffer(lambda table, given: powers.usable(table, _actor(table, given)))]
Condition = Transform[str, SeaOffer(_conditions)]
