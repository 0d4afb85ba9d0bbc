"""The card of a naval combat, and its buttons."""

from bot.cards import text
from bot.cards.card import Button, Card, Menu, Option, Row
from bot.ui import replies
from bot.ui.actions import Interaction, action, chosen
from bot.ui.forms import Field, show_form
from bot.ui.moves import play
from cogs.seventh_sea.cards import naval
from cogs.seventh_sea.naval.rounds import choose_reroll, heroes_stage, latest, numbers, picked, reroll_button
from rules.core import names
from rules.core.table import ref
from rules.language.translate import headed, tr, tr_context, tr_plural
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.naval import attacks, blanks, crews, rounds, tactics
from rules.seventh_sea.naval.combat import (
    Attack,
    NavalCombat,
    Station,
    current,
    decided,
    enemies,
    fighting,
    ship_at,
)
from rules.seventh_sea.naval.events import Arm
from rules.seventh_sea.rolling import plans
from rules.seventh_sea.wording import naval as wording

Question = tuple[list[str], list[Row]]

_RAISES = 5
_TOPIC = "Naval combat"


def _ship_lines(table: SeaTable, combat: NavalCombat) -> list[str]:
    """In the order of their turns, with a mark on the one that is up."""
    able, now = fighting(table, combat), current(table, combat)
    lines: list[str] = []
    for station in (*able, *(each for each in combat.stations if each not in able)):
        ship = ship_at(table, station)
        state = wording.fate(crews.fate(table, ship)) or naval.hull_gauge(crews.hull_damage(table, ship))
        lines.append(text.join("▸ " if station == now else "", text.bold(ship.name), " ", state))
        # Translators: The side that a ship is on, as is Enemy.
        facts = [tr("Ours") if station.ours else tr("Enemy")] if len(combat.stations) > 2 else []
        facts += [tactics.name(table, station.tactic)] if station.tactic else []
        facts.append(tr("Discipline {discipline} · Size {size}", discipline=ship.discipline, size=ship.size))
        lines.append(text.quiet(" · ".join(facts)))
    return lines


def _ship_names(table: SeaTable, stations: list[Station]) -> str:
    return names.listing([ship_at(table, station).name for station in stations])


def _tactics_menu(table: SeaTable, combat: NavalCombat, placeholder: str) -> Menu:
    return Menu(
        placeholder,
        adopt(combat.id),
        [Option(each.label, key, wording.note(table, key)) for key, each in table.content.tactics.items()],
    )


def _turn(table: SeaTable, combat: NavalCombat, now: Station) -> Question:
    ship, key, revision = ship_at(table, now), combat.id, combat.revision
    foes = [ship_at(table, foe) for foe in enemies(table, combat, now)]
    shots, parties = attacks.left(table, now, "cannon"), attacks.left(table, now, "boarders")
    ways: list[tuple[str, Arm, str]] = [(tr_context("shoot", "Fire"), "cannon", "")] if shots else []
    ways += [(tactics.name(table, shot), "cannon", shot) for shot in attacks.carried_shot(table.content, ship) if shots]
    if parties:
        ways.append((tr_context("send boarders", "Board"), "boarders", ""))
    rows: list[Row] = []
    if len(foes) == 1:
        rows.append([Button(label, attack(key, revision, arm, shot), "primary") for label, arm, shot in ways])
    else:
        items = [Option(headed(label, foe.name), f"{arm}/{shot}/{foe.id}") for label, arm, shot in ways for foe in foes]
        rows += [Menu(tr("Attack"), aim(key, revision), items[at : at + 25]) for at in range(0, len(items), 25)]
    fresh = not (now.shots or now.boardings)
    buttons = [Button(tr("End turn"), end_turn(key, revision, False))]
    if fresh:
        rows.append(
            _tactics_menu(table, combat, tr("Change Tactic ({tactic})", tactic=tactics.name(table, now.tactic)))
        )
        if sum(not station.acted for station in fighting(table, combat)) > 1:
            buttons.append(Button(tr("Delay"), end_turn(key, revision, True)))
    means = [tr_plural("{count} cannon attack", "{count} cannon attacks", shots)] if shots else []
    means += [tr_plural("{count} boarding attack", "{count} boarding attacks", parties)] if parties else []
    question = [
        tr("{ship} is up, with {attacks}.", ship=ship.name, attacks=names.listing(means))
        if means
        else tr("{ship} is up, with no attack.", ship=ship.name),
        # Translators: Said of a ship. A hex is a space on the map.
        tr_plural("It can sail {count} hex.", "It can sail {count} hexes.", tactics.hexes(table, ship, now.tactic)),
    ]
    return question, [*rows, buttons]


def suggestion_button(table: SeaTable) -> list[Button]:
    return (
        [Button(tr("Use the suggested rules"), use_suggested_rules(), "success")] if blanks.suggestions(table) else []
    )


def _ruling(table: SeaTable, combat: NavalCombat, made: Attack) -> Question:
    key, revision = combat.id, combat.revision
    losses = Button(tr("Enter losses"), ask_losses(key, revision), "primary" if made.arm == "boarders" else "secondary")
    suggested = suggestion_button(table)
    if made.hit:
        return [tr("GM, the boarders are over the side. What are the losses?")], [[losses], suggested]
    hit = [Button(tr("Hit: roll Cannons"), rule(key, revision, True), "primary")] if made.arm == "cannon" else []
    question = tr("GM, does it hit? The book has no roll for that.")
    ours = [text.quiet(tr("The suggested rules are Chronicler's own, not the book's."))] if suggested else []
    return [question, *ours], [[*hit, losses, Button(tr("Miss"), rule(key, revision, False))], suggested]


def _with_soul(raises: int) -> str:
    return tr_plural("{count} Raise, and 1 Soul for +1k1", "{count} Raises, and 1 Soul for +1k1", raises)


def _morale(table: SeaTable, combat: NavalCombat) -> Question:
    waiting = [station for station in fighting(table, combat) if station.morale is None]
    items = [
        Option(_with_soul(count) if soul else plans.raises_text(count), f"{count} {soul}")
        for count in range(_RAISES + 1)
        for soul in (0, 1)
        if count or soul
    ]
    question = tr("{ships}, roll for morale. Each Raise moves 1 more Discipline.", ships=_ship_names(table, waiting))
    rows: list[Row] = [Menu(tr("Roll with Raises or Soul"), roll_morale_with(combat.id), items)]
    return [question], [*rows, [Button(tr("Roll morale"), roll_morale(combat.id), "primary")]]


def _rally(table: SeaTable, combat: NavalCombat) -> Question:
    winner = rounds.morale_winner(table, combat)
    if winner is None:
        return [tr("Nobody wins the morale roll.")], [[Button(tr("Next round"), rally(combat.id, 0), "primary")]]
    ranks, name = 1 + winner.raises, ship_at(table, winner).name
    # Translators: To raise its crew's Discipline. To Shake an enemy ship is to lower its Discipline.
    buttons = [Button(tr("Rally {ship} +{ranks}", ship=name, ranks=ranks), rally(combat.id, winner.ship), "success")]
    for foe in enemies(table, combat, winner):
        buttons.append(
            Button(
                tr("Shake {ship} -{ranks}", ship=ship_at(table, foe).name, ranks=ranks),
                rally(combat.id, foe.ship),
                "danger",
            )
        )
    question = tr("{ship} wins the morale roll. Raise its Discipline, or lower an enemy's?", ship=name)
    return [question], [*filter(None, [buttons[:5], buttons[5:]]), []]


def _question(table: SeaTable, combat: NavalCombat) -> Question:
    able = fighting(table, combat)
    if combat.attack:
        return _ruling(table, combat, combat.attack)
    if decided(table, combat):
        question = tr("Only one side can fight on. GM, is that the end?") if able else tr("No ship can fight on.")
        return [question], [[Button(tr("End the combat"), end(combat.id), "primary")]]
    if undeclared := [station for station in able if station.tactic is None]:
        question = tr("{ships}, choose a Tactic.", ships=_ship_names(table, undeclared))
        return [question], [_tactics_menu(table, combat, tr("Choose a Tactic")), []]
    if now := current(table, combat):
        return _turn(table, combat, now)
    if combat.stage == "heroes":
        asked, rows = heroes_stage(table, combat)
        return asked, [*rows, [Button(tr("GM: on to morale"), skip_heroes(combat.id))]]
    return _morale(table, combat) if combat.stage == "morale" else _rally(table, combat)


def combat_card(table: SeaTable, combat: NavalCombat) -> Card:
    title = tr("Naval combat, round {round}", round=combat.round)
    if combat.outcome or not combat.waits:
        return Card(title, latest(table, combat), details=True, topic=_TOPIC)
    question, (*rows, last) = _question(table, combat)
    assert not isinstance(last, Menu)
    lines = [*(told := latest(table, combat)), *([""] if told else []), *_ship_lines(table, combat)]
    rows = [*filter(None, rows), [*last, *reroll_button(table, combat)]]
    optional = [choose_reroll.name, skip_heroes.name]
    if all(station.tactic for station in fighting(table, combat)):
        optional.append(adopt.name)
    return Card(title, lines, rows, "asking", question, news=question[0], details=True, topic=_TOPIC, optional=optional)


@action("sea.ship.adopt")
async def adopt(interaction: Interaction, key: int) -> None:
    await play(interaction, rounds.set_tactic, chosen(interaction)[0], key=key)


@action("sea.ship.attack")
async def attack(interaction: Interaction, key: int, revision: int, arm: Arm, shot: str) -> None:
    await play(interaction, attacks.attack, arm, shot=shot, key=key, revision=revision)


@action("sea.ship.aim")
async def aim(interaction: Interaction, key: int, revision: int) -> None:
    way, shot, target = chosen(interaction)[0].split("/")
    arm: Arm = "cannon" if way == "cannon" else "boarders"
    await play(interaction, attacks.attack, arm, ref(int(target)), shot, key=key, revision=revision)


@action("sea.ship.end-turn")
async def end_turn(interaction: Interaction, key: int, revision: int, delay: bool) -> None:
    await play(interaction, rounds.end_turn, key, revision, delay=delay)


@action("sea.ship.rule")
async def rule(interaction: Interaction, key: int, revision: int, hit: bool) -> None:
    await play(interaction, attacks.rule, key, revision, hit=hit)


@action("sea.ship.suggested-rules")
async def use_suggested_rules(interaction: Interaction) -> None:
    await play(interaction, attacks.use_suggested_rules)


@action("sea.ship.ask-losses")
async def ask_losses(interaction: Interaction, key: int, revision: int) -> None:
    attacks.pending(await replies.current_table(interaction), key, revision)
    await show_form(
        interaction,
        tr("What the attack does"),
        enter_losses(key, revision),
        Field("wounds", tr("Wounds to the ship"), tr("Before Hull Plating"), required=False),
        Field("size", tr("Size that the crew loses"), tr("A rank is about 10 men"), required=False),
    )


@action("sea.ship.losses")
async def enter_losses(interaction: Interaction, key: int, revision: int) -> None:
    wounds, size = numbers(interaction, ("wounds", "size"))
    await play(interaction, attacks.rule, key, revision, hit=True, harm=(wounds, size))


@action("sea.ship.skip-heroes")
async def skip_heroes(interaction: Interaction, key: int) -> None:
    await play(interaction, rounds.skip_heroes, key)


@action("sea.ship.morale")
async def roll_morale(interaction: Interaction, key: int) -> None:
    await play(interaction, rounds.roll_morale, key)


@action("sea.ship.morale-with")
async def roll_morale_with(interaction: Interaction, key: int) -> None:
    raises, soul = picked(interaction)
    await play(interaction, rounds.roll_morale, key, raises, soul=bool(soul))


@action("sea.ship.rally")
async def rally(interaction: Interaction, key: int, ship: int) -> None:
    await play(interaction, rounds.rally, key, ship or None)


@action("sea.ship.end")
async def end(interaction: Interaction, key: int) -> None:
    await play(interaction, rounds.end, key)
