"""A defender's question on an exchange's card, and the buttons that answer it."""

from bot.cards import text
from bot.cards.card import MENU_SIZE, Button, Card, Menu, Option, Row
from bot.ui import replies
from bot.ui.actions import Interaction, action, chosen
from bot.ui.moves import play
from cogs.chronica.builder import open_builder, roll_now
from cogs.chronica.cards import exchanges as exchange_text
from cogs.chronica.cards.sheet import token_line
from rules.chronica.character.aspects import Held
from rules.chronica.character.sheet import Table
from rules.chronica.conflict import answers, damage
from rules.chronica.conflict.answers import RUSH, Defence
from rules.chronica.conflict.defence import Threat
from rules.chronica.conflict.exchange import Exchange, question
from rules.chronica.rolling import odds
from rules.chronica.rolling.pool_builder import RollRequest
from rules.language.translate import Message, colon, headed, tr, tr_context


def _additions(threat: Threat, room: int = MENU_SIZE) -> list[Option]:
    defender, planned = threat.defender, answers.added(threat.blow)
    items = []
    for choice in threat.additions()[: room - 1]:
        free = isinstance(choice.value, Held) and choice.value.aspect.free_for == defender.id
        items.append(
            Option(
                f"{choice.label}, {tr_context('costs nothing', 'free') if free else tr('1 Ardor')}",
                choice.key,
                selected=choice.key in planned,
            )
        )
    if threat.fighter and (items or threat.rush_helps()):
        items.append(
            Option(tr("Vigor Rush"), RUSH, tr("No Vigor limit or penalty; lose 1 Vigor if it fails"), RUSH in planned)
        )
    return items


def _additions_placeholder(exchange: Exchange) -> str:
    return tr("If it gets through, add…") if exchange.purpose == "attack" else tr("Add to the roll…")


def _switch_label(item: Option) -> str:
    # Translators: take an aspect or a tool back out of a defence.
    return tr("drop {addition}", addition=item.label) if item.selected else item.label


def shared_additions(table: Table, exchange: Exchange, waiting: list[int]) -> Menu:
    """There is one row for everyone's additions, so each pick switches one on or off."""
    items = []
    for threat in (Threat.of(table, exchange, index) for index in waiting):
        if threat.blow.stage == "defend" and threat.blow.free:
            items += [
                Option(
                    headed(threat.defender.name[:20], _switch_label(item)),
                    f"{threat.blow.revision} {item.value}",
                    item.note,
                )
                for item in _additions(threat, MENU_SIZE // len(waiting))
            ]
    return Menu(_additions_placeholder(exchange), switch(exchange.id), items)


def _defence_buttons(threat: Threat, prefix: str) -> list[Button]:
    key, revision = threat.exchange.id, threat.blow.revision
    buttons = []
    for built in threat.useful_reactions() if threat.is_attack else threat.possible_reactions():
        dice = " ".join(f"d{die}" for die in built.pool.dice)
        chance = odds.percent(threat.chance_in_all(built))
        label = ", ".join(
            [headed(f"{prefix}{built.skill_name} {dice}", chance), *([tr("1 Ardor")] if built.cost else [])]
        )
        buttons.append(Button(label, react(key, revision, built.skill), "primary"))
    if threat.blow.free:
        built = threat.planned_passive(threat.blow.passive_plan)
        armour = threat.exchange.arena == "combat" and threat.is_attack and built.wielded
        if armour:
            name = tr("Armour only")
        else:
            name = tr("{skill} only", skill=built.skill_name) if threat.is_attack else built.skill_name
        label = headed(f"{prefix}{name}", odds.percent(threat.chance(built)))
    else:
        label = prefix + tr("Let it pass")
    buttons.append(Button(label, stand(key, revision), "secondary" if buttons else "primary"))
    return [*buttons, Button(tr("More…"), more(key, revision))]


def _to_stop(threat: Threat, *, named: bool) -> text.Markup:
    needed = text.bold(str(threat.blow.primary + 1))
    if not named:
        return text.sentence(Message("Roll {number} or more to stop it."), number=needed)
    said = Message("{defender}, roll {number} or more to stop {attacker}.")
    return text.sentence(said, defender=threat.defender.name, number=needed, attacker=threat.attacker.name)


def _loss(way: damage.Damage) -> str:
    if way.injury:
        return tr("Lose {vigor} and take a d{die} injury", vigor=way.vigor, die=way.injury)
    return tr("Lose {vigor} Vigor", vigor=way.vigor)


def defenders_question(table: Table, exchange: Exchange, index: int, *, alone: bool) -> tuple[list[str], list[Row]]:
    """One defender's question and its rows. Beside others, it takes one row and names its defender."""
    threat = Threat.of(table, exchange, index)
    blow, defender = threat.blow, threat.defender
    prefix = "" if alone else defender.name[:20] + colon()
    if blow.stage == "injure":
        buttons = [
            Button(prefix + _loss(way), take(exchange.id, blow.revision, way.vigor), "primary")
            for way in damage.ways_open(table, exchange, index)
        ]
        return [
            tr("How does {defender} take a hit for {hits}?", defender=defender.name, hits=blow.hits),
            token_line(table, defender),
        ], [buttons]
    queued = sum(other.defender == defender.id and other.stage == "queued" for other in exchange.blows)
    said: list[str] = [
        _to_stop(threat, named=len(exchange.blows) > 1 or blow.defender != blow.target),
        token_line(table, defender),
    ]
    if queued:
        said.append(
            text.quiet(
                tr("One answer meets both.")
                if queued == 1
                else tr("One answer meets all {attacks}.", attacks=queued + 1)
            )
        )
    if blow.free and (planned := threat.planned_passive(blow.passive_plan)).pool.wasted:
        said.append(
            tr(
                "Warning: the Vigor limit drops {dice}, unless you add a Vigor Rush.",
                dice=planned.listed(planned.pool.wasted),
            )
        )
    items = _additions(threat) if alone and blow.free else []
    additions = (
        [Menu(_additions_placeholder(exchange), add(exchange.id, blow.revision), items, 0, MENU_SIZE)] if items else []
    )
    return said, [*additions, _defence_buttons(threat, prefix)]


@action("chronica.defend.react")
async def react(interaction: Interaction, exchange: int, revision: int, skill: str) -> None:
    await roll_now(interaction, Defence(exchange, revision, reacting=True, for_all=True), RollRequest(skill=skill))


@action("chronica.defend.stand")
async def stand(interaction: Interaction, exchange: int, revision: int) -> None:
    await play(interaction, Defence(exchange, revision, reacting=False, for_all=True).make, None)


@action("chronica.defend.add")
async def add(interaction: Interaction, exchange: int, revision: int) -> None:
    await play(interaction, answers.add_to_passive, exchange, revision, chosen(interaction))


@action("chronica.defend.switch")
async def switch(interaction: Interaction, exchange: int) -> None:
    revision, key = chosen(interaction)[0].split()
    await play(interaction, answers.switch_addition, exchange, int(revision), key)


@action("chronica.defend.more")
async def more(interaction: Interaction, exchange_id: int, revision: int) -> None:
    table = await replies.current_table(interaction)
    exchange, index, defender = question(table, exchange_id, revision)
    threat = Threat.of(table, exchange, index)
    ways = [
        *(
            [Button(tr("Build a reaction"), build(exchange_id, revision, True), "primary")]
            if threat.reaction_skills()
            else []
        ),
        *([Button(tr("Build the passive defence"), build(exchange_id, revision, False))] if threat.blow.free else []),
    ]
    if len(ways) == 1:
        await build.run(interaction, exchange_id, revision, bool(threat.reaction_skills()))
    else:
        said = [tr("Choose a tool, invoke, endure or Rush. Building the passive defence declines to react.")]
        await replies.whisper(interaction, Card(tr("{defender}'s defence", defender=defender.name), said, [ways]))


@action("chronica.defend.build")
async def build(interaction: Interaction, exchange_id: int, revision: int, reacting: bool) -> None:
    exchange, index, _ = question(await replies.current_table(interaction), exchange_id, revision)
    request = RollRequest() if reacting else exchange.blows[index].passive_plan
    await open_builder(interaction, Defence(exchange_id, revision, reacting), request)


@action("chronica.defend.for")
async def answer_for(interaction: Interaction, exchange_id: int) -> None:
    table = await replies.current_table(interaction)
    exchange, index, _ = question(table, exchange_id, int(chosen(interaction)[0]))
    said, rows = defenders_question(table, exchange, index, alone=True)
    await replies.whisper(interaction, Card(exchange_text.title(exchange), said, rows))


@action("chronica.defend.take")
async def take(interaction: Interaction, exchange: int, revision: int, lost: int) -> None:
    await play(interaction, answers.take_damage, exchange, revision, lost)
