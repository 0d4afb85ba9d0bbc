"""What the private card behind Act offers, and what each choice still has to ask."""

from collections.abc import Sequence

from bot.cards.card import MENU_SIZE, Option, options
from bot.ui.forms import Field
from cogs.common.menu_commands import MenuCommand
from rules.core import names
from rules.core.names import Choice
from rules.core.table import choices
from rules.language.translate import Message, tr, tr_name, tr_text
from rules.seventh_sea.adventuring import actions, gear
from rules.seventh_sea.character.sheet import Hero, Item, Place
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.effects import points
from rules.seventh_sea.effects.effective_stats import EffectiveStats
from rules.seventh_sea.skirmish import blows, grapples, powers, soul_spends, stances, turn_actions
from rules.seventh_sea.skirmish.powers import Power
from rules.seventh_sea.skirmish.turn_actions import TurnAction

CAST = MenuCommand(Message("Work sorcery"), "sea cast")

_WHOM: dict[str, Message] = {TurnAction.HIT: Message("Hit whom?"), TurnAction.THROW: Message("Throw whom?")}
_MOVE_TO: dict[Place, Message] = {
    "hand": Message("To the hand"),
    "off hand": Message("To the off hand"),
    "pack": Message("To the pack"),
    "ground": Message("To the ground"),
}


def actions_left(hero: Hero) -> str:
    free_attack = hero.fight.attacks
    match hero.fight.actions:
        case 0:
            return tr("No action left, and a free attack") if free_attack else tr("No action left")
        case 1:
            return tr("One Simple Action left, and a free attack") if free_attack else tr("One Simple Action left")
    if free_attack:
        return tr("One Complex or two Simple Actions, and a free attack")
    return tr("One Complex or two Simple Actions")


def usable_techniques(table: SeaTable, hero: Hero) -> list[Choice[Power]]:
    return [choice for choice in powers.usable(table, hero) if choice.value.feature.id in table.content.techniques]


def priced_label(content: Content, hero: Hero, choice: Choice[Power]) -> str:
    price = powers.price(content, hero, choice.value.source)
    return f"{choice.label} ({price})" if price else choice.label


def power_options(table: SeaTable, hero: Hero) -> list[Option]:
    return [
        Option(priced_label(table.content, hero, c), f"use:{c.key}", tr_text(c.value.feature.note))
        for c in powers.usable(table, hero)
    ]


def other_options(table: SeaTable, hero: Hero) -> list[Option]:
    items = power_options(table, hero)
    if soul_spends.at_round_start(table, hero) and not points.soul_bar(EffectiveStats(table.content, hero)):
        items += [
            Option(tr("Soul: {spend}", spend=tr_name(spend.value)), f"soul:{at}")
            for at, spend in enumerate(soul_spends.AT_ROUND_START)
        ]
    items += [Option(name.label, f"deed:{name}") for name in turn_actions.likely(table.content, hero)]
    items += [Option(tr("Ready or drop an item"), "gear:"), Option(tr("Attack at range, or through cover"), "far:")]
    sorcerer = hero.has("Sorcerous Heritage") or hero.has("Druidic Training")
    if sorcerer:
        items.insert(0, Option(CAST.label(), "cast:"))
    return items[:MENU_SIZE]


def stance_options(content: Content, hero: Hero) -> list[Option]:
    held, known = hero.fight, stances.positions(content, hero) if stances.may_take_position(hero) else []
    open_ones = [each for each in content.stances.values() if not stances.bar(content, hero, each.id)]
    items = [
        Option(tr("{stance} stance", stance=each.label), each.id, tr_text(each.note))
        for each in open_ones
        if each.id != held.stance
    ]
    return items + [
        Option(tr("{position} Position", position=c.label), c.value.id, tr_text(c.value.note))
        for c in known
        if c.value.id != held.position
    ]


def weapon_note(content: Content, hero: Hero, item: Item) -> str:
    if item not in hero.items:
        return ""
    described, cost = gear.describe(content, item), actions.ready_cost(content, hero, item)
    if not cost:
        return described
    ready = tr("a Simple Action to ready") if cost == actions.SIMPLE else tr("a Complex Action to ready")
    return f"{described}; {ready}"


def _target_field(table: SeaTable, hero: Hero, label: str, among: Sequence[Hero] = ()) -> Field:
    others = options(choices(one for one in among or table.cast() if one.id != hero.id and not one.hidden))
    return Field("target", label, options=others if len(others) <= MENU_SIZE else ())


def form_fields(table: SeaTable, hero: Hero, kind: str, name: str) -> Sequence[Field]:
    """The form that a choice in the menu needs filled in, if any."""
    if kind == "use":
        power = names.pick(name, powers.usable(table, hero), tr("feature to use"))
        most = powers.most_number(EffectiveStats(table.content, hero), power.source)
        number = (
            [Field("number", tr("How many? From 1 to {most}", most=most), tr_text(power.feature.note))]
            if most > 1
            else []
        )
        return [*([_target_field(table, hero, tr("On whom?"))] if power.targeted else []), *number]
    if kind == "gear":
        places = [Option(label(), place) for place, label in _MOVE_TO.items()]
        carried = options(gear.carried(table.content, hero))
        return [
            Field("item", tr("Which item?"), options=carried if len(carried) <= MENU_SIZE else ()),
            Field("where", tr("Where?"), options=places),
        ]
    if kind == "far":
        return [
            _target_field(table, hero, tr("Attack whom?")),
            Field(
                "weapon",
                tr("With what?"),
                required=False,
                options=options(blows.weapons(table.content, hero))[:MENU_SIZE],
            ),
            Field("feet", tr("Range in feet"), required=False),
            Field(
                "cover", tr("Cover or darkness"), tr("The GM's Armor TN, or TN/Reduction such as 10/3"), required=False
            ),
            Field("reach", tr("Penalty for Reach"), tr("The GM's TN penalty, if there is one"), required=False),
        ]
    if name in _WHOM and len(foes := grapples.opponents(table, hero)) > 1:
        return [_target_field(table, hero, _WHOM[name](), foes)]
    asked = {
        ("deed", TurnAction.GUARD): _target_field(table, hero, tr("Guard whom?")),
        ("deed", TurnAction.STRUGGLE): Field("number", tr("The GM's TN")),
        ("soul", str(soul_spends.AT_ROUND_START.index(soul_spends.SoulSpend.SWAP))): _target_field(
            table, hero, tr("Swap with whom?")
        ),
    }
    return [asked[kind, name]] if (kind, name) in asked else []
