"""A skirmish on the tracker."""

from itertools import groupby

from bot.cards import text
from bot.cards.card import Button
from cogs.seventh_sea.skirmish import acting
from cogs.seventh_sea.status import conditions_and_effects, points_left, tracker_row
from rules.core.name_lists import grouped_names
from rules.language.translate import tr
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.content import catalogue
from rules.seventh_sea.effects import defences, wounds
from rules.seventh_sea.skirmish import turns
from rules.seventh_sea.skirmish.initiative import initiative, order

_USUAL_STANCE = "Attack"
_TURN_MARKS = {"own": "▸ ", "acted": "✓ "}


def in_play(table: SeaTable, hero: Hero) -> list[str]:
    """Whatever is not as usual about a fighter."""
    fight = hero.fight
    marks = []
    if fight.stance != _USUAL_STANCE:
        marks.append(tr("{stance} stance", stance=table.content.stances[fight.stance].label))
    if fight.position:
        marks.append(tr("{position} Position", position=catalogue.name_of(fight.position, table.content.positions)))
    if fight.bind:
        marks.append(tr("in a Bind"))
    if fight.grapple and fight.grapple.leads:
        marks.append(tr("controls the grapple"))
    if fight.delayed and fight.turn == "waiting":
        marks.append(tr("delaying"))
    if hero.away:
        marks.append(tr("away"))
    return [*marks, *conditions_and_effects(table.content, hero)]


def order_lines(table: SeaTable) -> list[str]:
    """Highest Initiative first. Members of a gang share their lines for as long as they are alike."""

    def likeness(hero: Hero) -> tuple[object, ...]:
        place = (hero.group or hero.id, initiative(table.content, hero), hero.fight.turn)
        return place, hero.wounds, facts(hero), in_play(table, hero)

    def facts(hero: Hero) -> list[str]:
        return [tr("TN {tn}", tn=defences.armor_tn(table.content, hero).total), *points_left(table, hero)]

    lines: list[str] = []
    for _, alike in groupby(order(table, table.open_scene()), likeness):
        first, *_ = members = list(alike)
        name = ", ".join(grouped_names(hero.name for hero in members))
        if wounds.is_out(table, first):
            lines.append(text.join(text.struck(name), " ", wounds.level(table, first).label))
        else:
            heading = text.join(
                _TURN_MARKS.get(first.fight.turn, ""), f"{initiative(table.content, first)} ", text.bold(name)
            )
            lines += tracker_row(table, first, heading, facts(first), in_play(table, first))
    return lines


def buttons(table: SeaTable) -> list[Button]:
    turn = turns.current(table)
    return [Button(tr("Act"), acting.act(), "primary"), Button(tr("Pass"), acting.pass_turn(turn.id))] if turn else []
