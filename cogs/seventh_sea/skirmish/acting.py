"""The private card behind Act, on which a turn is taken by taps."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, cast

from bot.cards import text
from bot.cards.card import MENU_SIZE, ROW_SIZE, Button, Card, Menu, Option, Row, menus, note, options
from bot.cards.events import byline
from bot.ui import replies
from bot.ui.actions import Interaction, action, chosen, filled
from bot.ui.forms import show_form
from bot.ui.moves import perform, play
from bot.ui.prompts import read_prompt
from cogs.common import menu_commands
from cogs.common.waits import waiting_on_me
from cogs.seventh_sea.cards.health import gauge
from cogs.seventh_sea.skirmish import attack_builder
from cogs.seventh_sea.skirmish.menus import JOIN
from cogs.seventh_sea.skirmish.turn_choices import (
    CAST,
    actions_left,
    form_fields,
    other_options,
    power_options,
    priced_label,
    stance_options,
    usable_techniques,
    weapon_note,
)
from cogs.seventh_sea.status import conditions_and_effects, points_left, public_status
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.names import Choice
from rules.core.table import choices, ref
from rules.dice.labels import label_lines, read_label
from rules.language.translate import tr
from rules.seventh_sea.adventuring import actions, gear
from rules.seventh_sea.character.sheet import Hero, Item
from rules.seventh_sea.character.state import SeaMove, SeaTable
from rules.seventh_sea.effects import defences, wounds
from rules.seventh_sea.skirmish import attacks, blows, grapples, initiative, powers, soul_spends, turn_actions, turns
from rules.seventh_sea.skirmish.blows import AttackRequest
from rules.seventh_sea.skirmish.exchanges import Exchange
from rules.seventh_sea.skirmish.turn_actions import ActionRequest

_TARGET_BUTTONS = 5
_GANG = 0
"""In a button's id, the gang whose turn it is, in place of one character."""


class _Label(NamedTuple):
    """The `label:` of the command that opened the card, kept for the attack, action or technique chosen on it."""

    words: str = ""
    token: str = ""
    """Stands for the words in a button's id, which has no room for them."""


_NO_LABEL = _Label()


def _hold_label(interaction: Interaction, typed: str) -> _Label:
    words = read_label(typed)
    return _Label(words, interaction.client.hold(words)) if words else _NO_LABEL


def _held_label(interaction: Interaction, token: str) -> _Label:
    words = interaction.client.held.get(token)
    return _Label(words, token) if isinstance(words, str) else _NO_LABEL


def _members(table: SeaTable) -> tuple[list[Hero], list[Hero]]:
    """Of the gang that is up and can still act, those who act together, and those whose plight sets them apart."""
    turn = turns.current(table)
    if turn is None:
        raise Refusal(tr("That turn is over. The tracker shows whose it is now."))
    able = attacks.attackers(table, "; ".join(map(ref, turn.actors)))
    alike: dict[tuple[bool, tuple[str, ...]], list[Hero]] = {}
    for hero in able:
        alike.setdefault((hero.fight.grapple is not None, tuple(turn_actions.pressing(hero))), []).append(hero)
    together = alike[min(alike)]
    return together, [hero for hero in able if hero not in together]


def _actors(table: SeaTable, key: int) -> str:
    return "; ".join(ref(hero.id) for hero in _members(table)[0]) if key == _GANG else ref(key)


def _apart_line(table: SeaTable, hero: Hero) -> str:
    state = [*public_status(table, hero), *conditions_and_effects(table.content, hero)]
    return tr("{hero} acts alone: {state}", hero=hero.name, state=", ".join(dict.fromkeys(state)) or actions_left(hero))


def _status(table: SeaTable, hero: Hero) -> list[str]:
    hurt = [gauge(table, hero.id, wounds.health(table, hero))] if hero.wounds else []
    figures = [tr("Armor TN {total}", total=defences.armor_tn(table.content, hero).total), *points_left(table, hero)]
    return [
        *hurt,
        *filter(None, [", ".join(conditions_and_effects(table.content, hero))]),
        text.quiet(" · ".join(figures)),
    ]


def _powers_card(table: SeaTable, hero: Hero, label: _Label) -> Card:
    if items := power_options(table, hero):
        rows = menus(tr("Choose"), other(hero.id, label.token), items)[:5]
        return Card(tr("What does {hero} use?", hero=hero.name), label_lines(label.words), rows)
    return note(
        tr(
            "{hero} has nothing to use at this moment. A technique that follows a blow is on that blow's card.",
            hero=hero.name,
        )
    )


def _attack_rows(table: SeaTable, gang: Sequence[Hero], key: int, weapon: str, token: str) -> tuple[str, list[Row]]:
    """The targets, under the question that they answer. If none can be attacked, it says why instead."""
    others = [one for one in attacks.targets(table, gang[0]) if not wounds.is_out(table, one)]
    foes = attacks.enemies(table, gang[0]) or others
    if not foes:
        return tr("Nobody is left to attack."), []
    if why := attacks.hindrance(table, gang, foes, weapon):
        return str(why), []
    said, spreads = tr("Whom do you attack?"), len(gang) > 1 and len(foes) > 1
    if len(foes) <= _TARGET_BUTTONS and not spreads:
        return said, [[Button(foe.name, aim(key, weapon, foe.id, token), "danger") for foe in foes]]
    placeholder = tr("Attack one or several") if spreads else tr("Attack")
    return said, menus(placeholder, aim(key, weapon, 0, token), options(choices(others)), many=spreads)[:3]


def _urgent_buttons(table: SeaTable, hero: Hero, key: int, weapon: Choice[Item], token: str) -> list[Button]:
    """Buttons for the actions that the situation calls for, which saves looking for them in the menu."""
    buttons = [Button(name.label, pick(key, "deed", name, token), "primary") for name in turn_actions.pressing(hero)]
    caught = [foe for foe in grapples.others(table, hero) if grapples.has_caught_the_whip(hero, foe)]
    for foe in caught:
        said = tr("Disarm") if len(caught) == 1 else tr("Disarm {foe}", foe=foe.name)
        buttons.append(Button(said, disarm(key, foe.id, token), "danger"))
    if hero.fight.round and actions.ready_cost(table.content, hero, weapon.value):
        buttons.append(
            Button(tr("Ready {weapon}", weapon=weapon.label), pick(key, "ready", weapon.key, token), "primary")
        )
    for choice in usable_techniques(table, hero):
        buttons.append(
            Button(priced_label(table.content, hero, choice), pick(key, "use", choice.key, token), "success")
        )
    return buttons


def _turn_menu(table: SeaTable, key: int, label: _Label, weapon: str = "") -> Card:
    gang = attacks.attackers(table, _actors(table, key))
    hero, turn = gang[0], turns.current(table)
    if table.open_scene().skirmish and not hero.fight.round:
        return note(tr("{hero} is not in this skirmish.", hero=hero.name), Button(tr("Join"), JOIN.route, "primary"))
    own = turn is not None and hero.id in turn.actors
    weapons = blows.weapons(table.content, hero)[:MENU_SIZE]
    held = next((choice for choice in weapons if choice.key == weapon), weapons[0])
    apart = _members(table)[1] if key == _GANG else []
    lines = label_lines(label.words)
    lines += [actions_left(hero)] if hero.fight.round else []
    lines += [*_status(table, hero), *(_apart_line(table, one) for one in apart[:ROW_SIZE])]
    rows: list[Row] = []
    said = ""
    if hero.fight.grapple:
        leader = grapples.controller(table, hero)
        lines.append(
            tr("{hero} controls the grapple.", hero=leader.name) if leader else tr("Nobody controls the grapple.")
        )
    elif own or hero.fight.attacks or not hero.fight.round:
        said, rows = _attack_rows(table, gang, key, held.key if held.key == weapon else "", label.token)
        if len(weapons) > 1 and len(rows) < 2:
            items = [
                Option(tr("With {item}", item=c.label), c.key, weapon_note(table.content, hero, c.value), c is held)
                for c in weapons
            ]
            rows.append(Menu(tr("With which weapon?"), arm(key, label.token), items))
    last = _urgent_buttons(table, hero, key, held, label.token) if own or not hero.fight.round else []
    last += [Button(tr("Act for {hero}", hero=one.name), member(one.id, label.token), "primary") for one in apart]
    last += (
        [Button(tr("The rest of the gang"), member(_GANG, label.token))]
        if turn and own and key != _GANG and turn.actors[1:]
        else []
    )
    last = last[: ROW_SIZE - 1]
    last += [Button(tr("Pass"), pass_turn(turn.id))] if turn and own else []
    rows += [
        Menu(
            tr("In the {stance} stance. Change it?", stance=table.content.stances[hero.fight.stance].label),
            stance(key, label.token),
            stance_options(table.content, hero),
        )
    ]
    rows += [Menu(tr("Something else"), other(key, label.token), other_options(table, hero)), last]
    name = initiative.label(gang)
    title = tr("Your turn") if own else tr("Waiting for {name}", name=turn.name) if turn else tr("What do you do?")
    shown = [row for row in rows if (row.options if isinstance(row, Menu) else row)]
    return Card(title, lines, shown[:5], question=[said] if said else [], byline=byline(table, hero.id, name))


async def show_turn(interaction: Interaction, who: str, label: str = "") -> None:
    table = await replies.current_table(interaction)
    gang, turn = attacks.attackers(table, who), turns.current(table)
    whole = turn is not None and len(turn.actors) > 1 and gang[0].id in turn.actors and (len(gang) > 1 or not who)
    await replies.show(interaction, _turn_menu(table, _GANG if whole else gang[0].id, _hold_label(interaction, label)))


async def show_powers(interaction: Interaction, who: str, label: str) -> None:
    table = await replies.current_table(interaction)
    await replies.show(interaction, _powers_card(table, turns.actor(table, who), _hold_label(interaction, label)))


@action("sea.act")
async def act(interaction: Interaction) -> None:
    """Show this person the attack that waits for their answer, or else their turn."""
    table = await replies.current_table(interaction)
    scene = table.open_scene()
    asked = [prompt for prompt, _ in waiting_on_me(table) if isinstance(prompt, Exchange) and prompt.scene == scene.id]
    await (read_prompt.run(interaction, asked[0].shown_on, 0) if asked else show_turn(interaction, ""))


@action("sea.act.member")
async def member(interaction: Interaction, key: int, token: str = "") -> None:
    table = await replies.current_table(interaction)
    await replies.show(interaction, _turn_menu(table, key, _held_label(interaction, token)))


@action("sea.act.arm")
async def arm(interaction: Interaction, key: int, token: str = "") -> None:
    table = await replies.current_table(interaction)
    await replies.show(interaction, _turn_menu(table, key, _held_label(interaction, token), chosen(interaction)[0]))


async def _build_attack(interaction: Interaction, key: int, target: str, given: AttackRequest, token: str) -> None:
    who = _actors(await replies.current_table(interaction), key)
    given = replace(given, label=_held_label(interaction, token).words)
    await attack_builder.open_builder(interaction, who, target, given, member(key, token))


@action("sea.act.aim")
async def aim(interaction: Interaction, key: int, weapon: str, target: int, token: str = "") -> None:
    targets = ref(target) if target else "; ".join(chosen(interaction))
    await _build_attack(interaction, key, targets, AttackRequest(weapon), token)


@action("sea.act.disarm")
async def disarm(interaction: Interaction, key: int, target: int, token: str = "") -> None:
    await _build_attack(interaction, key, ref(target), AttackRequest(maneuver="Disarm"), token)


async def _play_and_redraw(
    interaction: Interaction, key: int, label: _Label, rule: Callable[[SeaMove, str], None]
) -> None:
    """Make a move, and draw the turn again for as long as it lasts."""
    table = await replies.current_table(interaction)
    who, before = (
        "; ".join(ref(hero.id) for hero in attacks.attackers(table, _actors(table, key))),
        turns.current(table),
    )

    def then(after: SeaTable) -> Card:
        turn = turns.current(after)
        over = before is not None and not (turn and turn.id == before.id)
        return replies.receipt(interaction) if over or after.scene is None else _turn_menu(after, key, label)

    await perform(interaction, lambda move: rule(move, who), then=then)


@action("sea.act.stance")
async def stance(interaction: Interaction, key: int, token: str = "") -> None:
    name, table = chosen(interaction)[0], await replies.current_table(interaction)
    which = (name, "") if name in table.content.stances else ("", name)
    label = _held_label(interaction, token)
    await _play_and_redraw(interaction, key, label, lambda move, who: turn_actions.take_stance(move, who, *which))


@action("sea.act.other")
async def other(interaction: Interaction, key: int, token: str = "") -> None:
    kind, _, name = chosen(interaction)[0].partition(":")
    await pick.run(interaction, key, kind, name, token)


@action("sea.act.pick")
async def pick(interaction: Interaction, key: int, kind: str, name: str, token: str = "") -> None:
    table = await replies.current_table(interaction)
    hero = attacks.attackers(table, _actors(table, key))[0]
    if kind == "cast":
        await menu_commands.start(interaction, CAST)
    elif fields := form_fields(table, hero, kind, name):
        await show_form(interaction, hero.name, do(key, kind, name, token), *fields)
    else:
        await do.run(interaction, key, kind, name, token)


def _number(form: dict[str, str], field: str) -> int:
    try:
        return int(form.get(field, "").strip() or 0)
    except ValueError:
        raise Refusal(
            tr("“{typed}” is not a whole number. Type it in digits.", typed=form[field][: limits.NAME])
        ) from None


@action("sea.act.do")
async def do(interaction: Interaction, key: int, kind: str, name: str, token: str = "") -> None:
    form, label = filled(interaction), _held_label(interaction, token)
    target, number = form.get("target", ""), _number(form, "number")
    if kind == "far":
        given = AttackRequest(
            form["weapon"], feet=_number(form, "feet"), cover=form["cover"], cramped=_number(form, "reach")
        )
        await _build_attack(interaction, key, target, given, token)
        return

    def rule(move: SeaMove, who: str) -> None:
        if kind == "deed":
            turn_actions.act(move, who, ActionRequest(name, target=target, tn=number or None, label=label.words))
            return
        for at, one in enumerate(ref(hero.id) for hero in move.find_all(who)):
            if kind == "use":
                powers.use(move, one, name, target, number, "" if at else label.words)
            elif kind == "soul":
                soul_spends.spend_soul(move, one, soul_spends.AT_ROUND_START[int(name)], target)
            elif kind == "ready":
                gear.equip(move, one, name)
            else:
                gear.equip(move, one, form["item"], cast(Any, form["where"]))

    await _play_and_redraw(interaction, key, _NO_LABEL if kind in ("deed", "use") else label, rule)


@action("sea.shrug-off")
async def shrug_off(interaction: Interaction, hero: int, feature: str) -> None:
    if feature:
        await play(interaction, powers.use, ref(hero), feature)
    else:
        await play(interaction, soul_spends.spend_soul, ref(hero), soul_spends.SoulSpend.CANCEL_WOUNDS)


@action("sea.pass")
async def pass_turn(interaction: Interaction, turn: int) -> None:
    await play(interaction, turns.end_turn, turn)
